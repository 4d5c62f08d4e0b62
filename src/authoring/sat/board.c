#include "authoring/sat/board.h"

cw_sat_board cw_sat_board_of_dead(cw_formula *formula, const cw_space *space, cw_rect area)
{
    cw_unknown *cells = cw_formula_array(formula, (size_t)cw_rect_area(area), sizeof *cells);
    return (cw_sat_board){space, cells && !cw_rect_is_empty(area) ? area : (cw_rect){0}, cells};
}

cw_sat_board cw_sat_board_of_unknowns(cw_formula *formula, const cw_space *space, cw_rect area,
                                      unsigned n_states)
{
    const cw_states states = cw_states_below(n_states);
    const cw_sat_board board = cw_sat_board_of_dead(formula, space, area);
    for (size_t i = 0; i < cw_rect_area(board.area); i++) {
        const cw_point at = cw_nth_cell(area, i);
        board.cells[i] = cw_is_off_map(space, at.x, at.y) ? 0 : cw_unknown_among(formula, &states);
    }
    return board;
}

cw_sat_board cw_sat_board_of_cells(cw_formula *formula, const cw_space *space, cw_rect area,
                                   const cw_cells *cells)
{
    const cw_sat_board board = cw_sat_board_of_dead(formula, space, area);
    for (size_t i = 0; i < cw_rect_area(board.area); i++) {
        const cw_point at = cw_nth_cell(area, i);
        board.cells[i] = cw_cells_at(cells, at.x, at.y);
    }
    return board;
}

cw_unknown cw_sat_board_seen_at(const cw_sat_board *board, int64_t x, int64_t y, cw_unknown beyond)
{
    return cw_grid_resolve(&board->space->grid, &x, &y) ? cw_sat_board_at(board, x, y) : beyond;
}

cw_rect cw_area_within_reach(const cw_grid *grid, cw_rect area, int64_t reach)
{
    const cw_rect all = cw_grid_rect(grid);
    cw_rect near = cw_rect_grown(area, reach);
    if (cw_rect_is_empty(area))
        return area;
    if (grid->topology == CW_PLANE || cw_rect_covers(all, near))
        return cw_rect_overlap(near, all);
    if (grid->width.length > 0)
        near = (cw_rect){all.x, near.y, all.width, near.height};
    if (grid->height.length > 0)
        near = (cw_rect){near.x, all.y, near.width, all.height};
    return near;
}

cw_literal cw_sat_boards_differ(cw_formula *formula, const cw_sat_board *a, const cw_sat_board *b)
{
    const cw_rect both = cw_rect_union(a->area, b->area);
    const cw_literal differ = cw_formula_variable(formula);
    for (size_t i = 0; i < cw_rect_area(both); i++) {
        const cw_point at = cw_nth_cell(both, i);
        const cw_unknown first = cw_sat_board_at(a, at.x, at.y);
        const cw_unknown second = cw_sat_board_at(b, at.x, at.y);
        const cw_literal here = first != second ? cw_formula_variable(formula) : CW_FALSE;
        for (unsigned state = 0; state < formula->n_states; state++)
            CW_CLAUSE(formula, -here, -cw_unknown_is(formula, first, state),
                      -cw_unknown_is(formula, second, state));
    }
    /* The variables of the single cells are all those that came after `differ`. */
    for (cw_literal here = differ + 1; here <= formula->variable_count; here++)
        cw_formula_put(formula, here);
    CW_CLAUSE(formula, -differ);
    return differ;
}

cw_status cw_sat_board_read(const cw_sat_board *board, const cw_solver *solver, cw_cells *cells)
{
    for (size_t i = 0; i < cw_rect_area(board->area); i++) {
        const cw_point at = cw_nth_cell(board->area, i);
        CW_TRY(cw_cells_append(cells, at.x, at.y,
                               &(uint8_t){cw_solution_state(solver, board->cells[i])}, 1));
    }
    return CW_OK;
}
