/* One generation in a formula: a rectangle of cells, round which all are dead. */
#ifndef CW_AUTHORING_SAT_BOARD_H
#define CW_AUTHORING_SAT_BOARD_H

#include "authoring/sat/solver.h"
#include "pattern/space.h"

typedef struct {
    const cw_space *space;
    cw_rect area;
    cw_unknown *cells; /* in reading order; the formula owns them */
} cw_sat_board;

/* Both give an empty board if the formula fails. The first makes every cell dead. In the second,
 * each cell that is on the map may be in any of the first `n_states` states. */
cw_sat_board cw_sat_board_of_dead(cw_formula *formula, const cw_space *space, cw_rect area);
cw_sat_board cw_sat_board_of_unknowns(cw_formula *formula, const cw_space *space, cw_rect area,
                                      unsigned n_states);
/* The cells within the area, all known. */
cw_sat_board cw_sat_board_of_cells(cw_formula *formula, const cw_space *space, cw_rect area,
                                   const cw_cells *cells);

/* Counted in reading order. */
static inline cw_point cw_nth_cell(cw_rect area, size_t index)
{
    return (cw_point){area.x + (int64_t)index % area.width, area.y + (int64_t)index / area.width,
                      0};
}

static inline cw_unknown cw_sat_board_at(const cw_sat_board *board, int64_t x, int64_t y)
{
    return cw_rect_has(board->area, x, y)
               ? board->cells[(y - board->area.y) * board->area.width + x - board->area.x]
               : 0;
}

static inline bool cw_is_off_map(const cw_space *space, int64_t x, int64_t y)
{
    return cw_space_has_mask(space) && cw_cells_at(&space->outside, x, y) != 0;
}

/* The cell that a neighbour sees at x,y, across the grid's edges; `beyond` if there is none. */
cw_unknown cw_sat_board_seen_at(const cw_sat_board *board, int64_t x, int64_t y, cw_unknown beyond);

/* A rectangle round the cells of the grid that are within `reach` of `area`. */
cw_rect cw_area_within_reach(const cw_grid *grid, cw_rect area, int64_t reach);

/* A literal that can be true only if the two differ in some cell. */
cw_literal cw_sat_boards_differ(cw_formula *formula, const cw_sat_board *a, const cw_sat_board *b);

/* Adds the cells of the last solution. */
cw_status cw_sat_board_read(const cw_sat_board *board, const cw_solver *solver, cw_cells *cells);

#endif
