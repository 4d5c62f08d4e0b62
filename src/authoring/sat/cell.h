/* The two ways in which step.c can write the step of one cell as clauses. */
#ifndef CW_AUTHORING_SAT_CELL_H
#define CW_AUTHORING_SAT_CELL_H

#include "authoring/sat/board.h"
#include "authoring/summed.h"
#include "kernel/layers.h"

/* The cell that is being stepped: its place, and its states now and next. */
typedef struct {
    const cw_sat_board *board;
    int64_t x, y;
    cw_unknown own, next;
    cw_unknown beyond; /* what it sees past the edge of a plane */
} cw_stepped_cell;

static inline cw_unknown cw_neighbor_of(const cw_stepped_cell *cell, int dx, int dy)
{
    return cw_sat_board_seen_at(cell->board, cell->x + dx, cell->y + dy, cell->beyond);
}

/* ---- by_sum.c: for a rule that adds up its neighbours. ---- */

typedef struct cw_sum_clauses cw_sum_clauses;

/* Whether the sum has few enough values to be written as clauses. */
bool cw_sums_are_small(const cw_sums *sums);
cw_status cw_sum_clauses_create(const cw_sums *sums, cw_sum_clauses **out);
/* For a diagram with two classes of states, that only counts the neighbours in the second. */
cw_status cw_sum_clauses_of_count(const cw_layers *layers, cw_sum_clauses **out);
void cw_sum_clauses_free(cw_sum_clauses *clauses);
void cw_encode_by_sum(cw_formula *formula, const cw_sum_clauses *clauses,
                      const cw_stepped_cell *cell);

/* ---- by_diagram.c: for any rule that has a diagram. ---- */

typedef struct cw_diagram_clauses cw_diagram_clauses;

/* The layers are borrowed. */
cw_status cw_diagram_clauses_create(const cw_layers *layers, cw_diagram_clauses **out);
void cw_diagram_clauses_free(cw_diagram_clauses *clauses);
void cw_encode_by_diagram(cw_formula *formula, const cw_diagram_clauses *clauses,
                          const cw_stepped_cell *cell);

#endif
