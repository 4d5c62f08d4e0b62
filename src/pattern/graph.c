#include "pattern/graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

cw_graph *cw_graph_share(cw_graph *graph)
{
    if (graph)
        graph->owners++;
    return graph;
}

static void destroy(cw_graph *graph)
{
    cw_lists_clear(&graph->given);
    cw_polygons_free(graph->polygons);
    free(graph->squares);
    free(graph->places);
    free(graph);
}

void cw_graph_release(cw_graph *graph)
{
    if (graph && --graph->owners == 0)
        destroy(graph);
}

/* A graph whose nodes are in one row, and have no neighbours yet. NULL without memory. */
static cw_graph *create(size_t count)
{
    cw_graph *graph = malloc(sizeof *graph);
    uint32_t *places = calloc(count, sizeof *places);
    if (!graph || !places) {
        free(graph);
        free(places);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        places[i] = i;
    *graph = (cw_graph){1, count, .width = (int64_t)count, .height = 1, .places = places};
    return graph;
}

static cw_status allocate_lists(cw_lists *lists, size_t count, size_t items)
{
    *lists = (cw_lists){calloc(count + 1, sizeof(uint32_t)), calloc(items + 1, sizeof(uint32_t))};
    return lists->starts && lists->items ? CW_OK : CW_ERR_MEMORY;
}

static cw_status take_lists(cw_graph *graph, const uint64_t starts[], const int64_t items[],
                            cw_diags *diags)
{
    const size_t count = graph->count;
    CW_TRY(allocate_lists(&graph->given, count, (size_t)starts[count]));
    for (size_t node = 0; node < count; node++) {
        if (starts[0] != 0 || starts[node] > starts[node + 1] || starts[node + 1] > starts[count])
            return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                            "the offsets of the neighbour lists must start at 0 and never fall");
        for (uint64_t i = starts[node]; i < starts[node + 1]; i++) {
            if (items[i] < 0 || (uint64_t)items[i] >= count)
                return cw_error(diags, CW_DIAG_OUTSIDE_GRID, CW_NOWHERE,
                                "cell %zu has the neighbour %" PRId64
                                ", and the cells are numbered from 0 to %zu",
                                node, items[i], count - 1);
            graph->given.items[i] = (uint32_t)items[i];
        }
        graph->given.starts[node + 1] = (uint32_t)starts[node + 1];
    }
    return CW_OK;
}

static cw_status hand_over(cw_graph *graph, cw_status status, cw_graph **out)
{
    if (graph && status != CW_OK)
        destroy(graph);
    *out = status == CW_OK ? graph : NULL;
    return status;
}

cw_status cw_graph_of_lists(size_t count, const uint64_t starts[], const int64_t items[],
                            cw_diags *diags, cw_graph **out)
{
    *out = NULL;
    if (count == 0)
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE, "a graph needs at least one cell");
    if (count > CW_MAX_NEIGHBOR_PAIRS || starts[count] > 2 * CW_MAX_NEIGHBOR_PAIRS)
        return cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE,
                        "a graph has at most 2^28 cells, and 2^29 entries in its lists");
    cw_graph *graph = create(count);
    return hand_over(graph, graph ? take_lists(graph, starts, items, diags) : CW_ERR_MEMORY, out);
}

cw_status cw_graph_of_polygons(cw_polygons *polygons, bool rook, cw_graph **out)
{
    cw_graph *graph = create(polygons->count);
    if (!graph) {
        cw_polygons_free(polygons);
        return hand_over(NULL, CW_ERR_MEMORY, out);
    }
    cw_lattice lattice;
    const cw_status status = cw_polygons_find_lattice(polygons, &lattice);
    graph->polygons = polygons;
    graph->rook = rook;
    graph->columns = lattice.columns;
    graph->rows = lattice.rows;
    graph->is_lattice = lattice.squares && (size_t)(lattice.columns * lattice.rows) == graph->count;
    if (graph->is_lattice) {
        free(graph->places);
        graph->places = lattice.squares;
        graph->width = lattice.columns;
        graph->height = lattice.rows;
    } else {
        graph->squares = lattice.squares;
    }
    return hand_over(graph, status, out);
}

cw_status cw_graph_neighbors(const cw_graph *graph, cw_watcher watcher, cw_place place,
                             cw_diags *diags, cw_lists *neighbors)
{
    if (graph->polygons) {
        const cw_status status =
            cw_polygons_find_neighbors(graph->polygons, graph->rook, watcher, neighbors);
        return status == CW_ERR_LIMIT ? cw_error(diags, CW_DIAG_LIMIT, place,
                                                 "too many of the polygons meet at one place")
                                      : status;
    }
    const size_t items = graph->given.starts[graph->count];
    CW_TRY(allocate_lists(neighbors, graph->count, items));
    memcpy(neighbors->starts, graph->given.starts, (graph->count + 1) * sizeof(uint32_t));
    memcpy(neighbors->items, graph->given.items, items * sizeof(uint32_t));
    return CW_OK;
}

size_t cw_graph_search_bytes(const cw_graph *graph)
{
    enum { BYTES_FOR_A_VERTEX = 64 };
    return graph->polygons ? graph->polygons->vertex_count * BYTES_FOR_A_VERTEX : 0;
}

cw_status cw_graph_to_cells(const cw_graph *graph, const uint8_t states[], cw_rect frame,
                            cw_cells *cells)
{
    uint8_t *rows = calloc(graph->count, 1);
    if (!rows)
        return CW_ERR_MEMORY;
    for (size_t i = 0; i < graph->count; i++)
        rows[graph->places[i]] = states[i];
    cw_status status = CW_OK;
    for (int64_t row = 0; status == CW_OK && row < graph->height; row++)
        status = cw_cells_append(cells, frame.x, frame.y + row, rows + row * graph->width,
                                 (size_t)graph->width);
    free(rows);
    return status;
}

void cw_graph_from_cells(const cw_graph *graph, const cw_cells *cells, cw_rect frame,
                         uint8_t states[])
{
    for (size_t i = 0; i < graph->count; i++)
        states[i] = cw_cells_at(cells, frame.x + graph->places[i] % graph->width,
                                frame.y + graph->places[i] / graph->width);
}
