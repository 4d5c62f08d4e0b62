/* A graph: cells that each have a list of neighbours. The lists are given, or are found from the
 * polygons of a map.
 *
 * The states of the nodes are ordinary cells of the pattern. A lattice (equal rectangles that fill
 * a larger one) lies in the frame, north up, and any other graph in one row, in the order of its
 * nodes. A graph never changes, so copies of a pattern share it. */
#ifndef CW_PATTERN_GRAPH_H
#define CW_PATTERN_GRAPH_H

#include <stdatomic.h>

#include "pattern/cells.h"
#include "pattern/map/polygons.h"

typedef struct {
    atomic_uint owners;
    size_t count;          /* of nodes */
    cw_lists given;        /* the neighbours, unless there are polygons */
    cw_polygons *polygons; /* one for each node; or NULL */
    bool rook;             /* polygons are neighbours if they share an edge, not just a vertex */

    bool is_lattice;
    int64_t width, height;
    uint32_t *places; /* each node's index, in reading order, among width by height cells */

    /* For a map whose squares are only a part of a lattice: each node's index, in reading order, in
     * the whole lattice of `columns` by `rows`. Otherwise NULL. The states of such a map still lie
     * in one row, because stored digests depend on that. */
    uint32_t *squares;
    int64_t columns, rows;
} cw_graph;

/* The neighbours of node i are items[starts[i]] up to items[starts[i + 1]], which are checked and
 * copied. A node may list another that does not list it, itself, or one node twice. */
cw_status cw_graph_of_lists(size_t count, const uint64_t starts[], const int64_t items[],
                            cw_diags *diags, cw_graph **out);
/* Takes the polygons over, also on failure. */
cw_status cw_graph_of_polygons(cw_polygons *polygons, bool rook, cw_graph **out);
/* Graphs count their owners. Both accept NULL. */
cw_graph *cw_graph_share(cw_graph *graph);
void cw_graph_release(cw_graph *graph);

/* Whether nodes that only meet at a corner are neighbours. */
static inline bool cw_graph_joins_corners(const cw_graph *graph)
{
    return graph->polygons && !graph->rook;
}

/* The end of a remedy: how the nodes can be given fewer neighbours, or "". */
static inline const char *cw_graph_thinning_hint(const cw_graph *graph)
{
    return cw_graph_joins_corners(graph) ? "; rook contiguity gives polygons fewer" : "";
}

/* Lists each node's neighbours, for the caller to clear even after a failure. */
cw_status cw_graph_neighbors(const cw_graph *graph, cw_watcher watcher, cw_place place,
                             cw_diags *diags, cw_lists *neighbors);
/* Roughly the most memory that cw_graph_neighbors takes. */
size_t cw_graph_search_bytes(const cw_graph *graph);

/* Convert between a state for each node and the cells of a frame. `cells` starts empty. */
cw_status cw_graph_to_cells(const cw_graph *graph, const uint8_t states[], cw_rect frame,
                            cw_cells *cells);
void cw_graph_from_cells(const cw_graph *graph, const cw_cells *cells, cw_rect frame,
                         uint8_t states[]);

#endif
