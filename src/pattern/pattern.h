/* A pattern: cells, the space that they are in, the moment that they show, a rule, and notes.
 *
 * The cells are either flat (cells.h) or, if they may be too many for that, a quadtree. Functions
 * named cw_pattern_ accept both; code that needs flat cells calls cw_pattern_flatten first. */
#ifndef CW_PATTERN_PATTERN_H
#define CW_PATTERN_PATTERN_H

#include "base/number.h"
#include "pattern/notes.h"
#include "pattern/quadtree/quadtree.h"
#include "pattern/space.h"
#include "rule/bundle.h"
#include "rule/notation.h"
#include "rule/rule.h"

/* The rule of a pattern that names none. */
#define CW_DEFAULT_RULE "B3/S23"

/* All that a run depends on beyond the rule, the cells and their space. */
typedef struct {
    mpz_t generation;
    bool has_seed;
    uint64_t seed; /* of a rule with chance; below 2^63 */
    /* Under B0 the cells are the true ones, and the rule runs as written. Otherwise they follow
     * Golly's convention, and are inverted while the background is alive. */
    bool literal_b0;
} cw_moment;

/* Adds all of the moment to a hash. */
uint64_t cw_moment_hash(uint64_t hash, const cw_moment *moment);

typedef struct {
    cw_cells cells;
    cw_quadtree *tree; /* if not NULL, this has the cells, and `cells` is empty */
    cw_space space;
    cw_moment moment;
    cw_notes notes;

    cw_rect frame;    /* the rectangle that the file drew or declared */
    bool framed;      /* the frame is a matrix's, so its dead border is part of the pattern */
    bool keeps_frame; /* RLE is written with the whole frame, not only the live cells */
    bool placed;      /* the file gave a position, so a change of grid does not move it */

    char *rule;            /* without the grid suffix; NULL if none is named */
    cw_rule_traits traits; /* of that rule, once it has been found */
    char *rule_file;       /* the file that it was then read from, or NULL */
    cw_bundle rules;       /* the rule files that came with the pattern */
    unsigned n_states;     /* of the rule that the pattern is being run under; else 0 */
    bool has_colours;      /* from MCell: under a rule of two states, any higher state is alive */
    bool many_states;      /* the rule has more than two, as far as is known */
    bool moves;            /* the pattern comes back in another place after `period` */
    uint64_t period;       /* 0 unless it has been worked out */

    char *origin; /* the file that it came from, for messages; or NULL */
} cw_pattern;

void cw_pattern_init(cw_pattern *pattern);
void cw_pattern_clear(cw_pattern *pattern);
/* `copy` must be as cw_pattern_init left it, and is the caller's to clear even after a failure. */
cw_status cw_pattern_copy(cw_pattern *copy, const cw_pattern *pattern);
void cw_pattern_swap(cw_pattern *first, cw_pattern *second);

static inline const char *cw_pattern_rule(const cw_pattern *pattern)
{
    return pattern->rule ? pattern->rule : CW_DEFAULT_RULE;
}

/* Records the traits of the pattern's rule, and the name of that rule's file. */
cw_status cw_pattern_learn_rule(cw_pattern *pattern, const cw_rule *rule);

/* Marks the cells as those of an array that covers `area`: they stay where they are, their dead
 * border counts, and under B0 they are the true cells. */
static inline void cw_pattern_frame_as_array(cw_pattern *pattern, cw_rect area)
{
    pattern->frame = cw_rect_is_empty(area) ? (cw_rect){0} : area;
    pattern->framed = pattern->placed = pattern->moment.literal_b0 = true;
}

static inline bool cw_pattern_is_tree(const cw_pattern *pattern)
{
    return pattern->tree != NULL;
}

/* forms.c. The first five change the cells, and leave everything else as it was. Those that fail do
 * so as cw_cells_append does. The copy must have no cells yet, and to[0] must be 0. */
void cw_pattern_drop_cells(cw_pattern *pattern);
cw_status cw_pattern_copy_cells(cw_pattern *copy, const cw_pattern *pattern);
cw_status cw_pattern_move_cells(cw_pattern *pattern, int64_t dx, int64_t dy);
cw_status cw_pattern_keep_area(cw_pattern *pattern, cw_rect area);
cw_status cw_pattern_rename_live(cw_pattern *pattern, const uint8_t to[CW_MAX_STATES]);
unsigned cw_pattern_highest_state(const cw_pattern *pattern);
/* Turns a tree into flat cells, or refuses at once if they would be too many. */
cw_status cw_pattern_flatten(cw_pattern *pattern, cw_diags *diags);

/* For a caller that keeps to a limit on memory. None of the next three reports a CW_ERR_LIMIT. The
 * first counts the live cells that flattening would have to list, which are none if they are flat
 * already. The others change the form of the cells, and lose none if they fail or are stopped. */
cw_status cw_pattern_count_unlisted(const cw_pattern *pattern, size_t *count);
cw_status cw_pattern_make_flat(cw_pattern *pattern, cw_watcher watcher);
cw_status cw_pattern_make_tree(cw_pattern *pattern, cw_watcher watcher);
/* Reports that the cells are too many, or too far out, to be held flat. */
cw_status cw_pattern_refuse_size(const cw_pattern *pattern, cw_diags *diags);
/* The memory that the cells take, in either form. */
size_t cw_pattern_cell_bytes(const cw_pattern *pattern);

/* The rule that is to be written after the pattern's RLE, or NULL. */
const cw_bundled_rule *cw_pattern_embedded_rule(const cw_pattern *pattern);

/* Moves the cells and the frame. */
cw_status cw_pattern_move(cw_pattern *pattern, int64_t dx, int64_t dy, cw_diags *diags);

/* Moves the cells so that the top-left of the frame is at x, y. */
cw_status cw_pattern_put_at(cw_pattern *pattern, int64_t x, int64_t y, cw_diags *diags);

static inline cw_placement cw_pattern_placement(const cw_pattern *pattern)
{
    return cw_placement_under(cw_slice_of(cw_pattern_rule(pattern)));
}

/* Where a frame of that size goes on the pattern's grid if the file gives no position. Rules with
 * blocks, triangles or single rows have places of their own. */
cw_rect cw_pattern_default_place(const cw_pattern *pattern, int64_t width, int64_t height);
/* Changes the grid. A pattern that is not `placed` moves to its default place. */
cw_status cw_pattern_set_grid(cw_pattern *pattern, const cw_grid *grid, cw_diags *diags);
/* Where a pattern with no position goes depends on its family of rule, which the reader has guessed
 * from the rule's name. This puts right the guess for an alias, and for a file that is named like a
 * rule string. */
cw_status cw_pattern_place_for_rule(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags);
cw_status cw_pattern_choose_grid(cw_pattern *pattern, const cw_grid_choice *choice,
                                 cw_diags *diags);

/* Takes the rule from "RULE" or "RULE:SUFFIX", as a file gives it. The cells do not move. */
cw_status cw_pattern_set_rule(cw_pattern *pattern, cw_slice text, cw_place place, cw_diags *diags);

/* nodes.c. The first puts the pattern on that graph, with a state for each node, and takes the
 * graph over, also on failure. The second makes the graph too, as cw_graph_of_lists does. */
cw_status cw_pattern_set_graph(cw_pattern *pattern, cw_graph *graph, const uint8_t states[],
                               cw_diags *diags);
cw_status cw_pattern_set_neighbor_lists(cw_pattern *pattern, const uint8_t states[], size_t count,
                                        const uint64_t starts[], const int64_t neighbors[],
                                        cw_diags *diags);

/* Returns the number of nodes, which is 0 on a grid, and copies their states if there is room. */
size_t cw_pattern_node_states(const cw_pattern *pattern, uint8_t states[], size_t room);
/* For a pattern on a graph. Refuses a count that is not the number of its nodes. */
cw_status cw_pattern_set_node_states(cw_pattern *pattern, const uint8_t states[], size_t count,
                                     cw_diags *diags);
/* Finds the cell that holds a node's state. The nodes are numbered from `first`. */
cw_status cw_pattern_locate_node(const cw_pattern *pattern, int64_t number, int64_t first,
                                 cw_diags *diags, cw_point *cell);

/* Refuses a graph that is no lattice. `what` names, for the message, the thing that needs rows. */
cw_status cw_pattern_need_grid(const cw_pattern *pattern, const char *what, cw_diags *diags);
/* "map", "graph", "raster" or "grid". */
const char *cw_pattern_kind_of_space(const cw_pattern *pattern);
/* The shape in which cells are drawn: the rule's, but plain squares where there are no rows. */
cw_tiling cw_pattern_tiling(const cw_pattern *pattern, const cw_rule *rule);

typedef struct {
    char text[120];
} cw_cell_name;

/* Names a cell for a message: "x,y", with the row and column too in a matrix; or, where there are
 * no rows, the number of the feature or node. */
cw_cell_name cw_pattern_name_cell(const cw_pattern *pattern, int64_t x, int64_t y);

#endif
