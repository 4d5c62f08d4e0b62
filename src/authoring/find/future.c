/* The clauses for a start whose future is asked about: it becomes a given pattern, or differs
 * between two rules. */
#include "authoring/find/search.h"

/* The generation after `now` under rule 0 or 1. */
static cw_sat_board advance(cw_formula *formula, const cw_find_plan *plan, size_t which,
                            uint64_t time, const cw_sat_board *now)
{
    const cw_rect area = cw_encoder_spread(plan->encoders[which], &plan->space->grid, now->area);
    const cw_sat_board next = cw_sat_board_of_unknowns(
        formula, plan->space, area, cw_rule_states(cw_world_rule(plan->worlds[which])));
    cw_encode_step(formula, plan->encoders[which],
                   &(cw_step){now, &next, .generation = plan->generation + time});
    return next;
}

/* The last step. `area` is as in cw_step. */
static void step_to_target(cw_formula *formula, const cw_find_plan *plan,
                           const cw_sat_board *parent, cw_rect area)
{
    const cw_states states = cw_states_below(plan->n_states);
    const cw_cells *wildcards = plan->request->wildcards;
    const cw_sat_board target =
        cw_sat_board_of_cells(formula, plan->space, plan->target_area, &plan->target);
    for (size_t i = 0; wildcards && i < cw_rect_area(target.area); i++) {
        const cw_point at = cw_nth_cell(target.area, i);
        if (cw_cells_at(wildcards, at.x, at.y))
            target.cells[i] = cw_unknown_among(formula, &states);
    }
    const uint64_t generation = plan->generation + plan->request->steps - 1;
    cw_encode_step(formula, plan->encoders[0],
                   &(cw_step){parent, &target, generation, .area = area});
}

void cw_require_before(cw_formula *formula, const cw_find_plan *plan, const cw_sat_board *start)
{
    cw_sat_board now = *start;
    for (uint64_t time = 0; time + 1 < plan->request->steps; time++)
        now = advance(formula, plan, 0, time, &now);
    step_to_target(formula, plan, &now, (cw_rect){0});
}

void cw_require_any_predecessor(cw_formula *formula, const cw_find_plan *plan)
{
    const cw_rect area =
        cw_encoder_spread(plan->encoders[0], &plan->space->grid, plan->target_area);
    const cw_sat_board parent =
        cw_sat_board_of_unknowns(formula, plan->space, area, plan->n_states);
    step_to_target(formula, plan, &parent, plan->target_area);
}

static cw_sat_board rename_board(cw_formula *formula, const cw_find_plan *plan,
                                 const cw_sat_board *board)
{
    const cw_sat_board renamed = cw_sat_board_of_dead(formula, plan->space, board->area);
    for (size_t i = 0; i < cw_rect_area(renamed.area); i++)
        renamed.cells[i] = cw_unknown_renamed(formula, board->cells[i], plan->request->renaming.to);
    return renamed;
}

/* Up to the first difference the second rule has the first one's cells, renamed. So it needs no
 * history of its own: it takes one step from each generation of the first. */
void cw_require_unlike(cw_formula *formula, const cw_find_plan *plan, const cw_sat_board *start)
{
    cw_sat_board first = *start;
    cw_sat_board renamed = rename_board(formula, plan, start);
    cw_literal ever_differ = CW_FALSE;
    for (uint64_t time = 0; time < plan->request->steps; time++) {
        first = advance(formula, plan, 0, time, &first);
        const cw_sat_board second = advance(formula, plan, 1, time, &renamed);
        renamed = rename_board(formula, plan, &first);
        ever_differ = cw_formula_either(formula, ever_differ,
                                        cw_sat_boards_differ(formula, &renamed, &second));
    }
    CW_CLAUSE(formula, ever_differ);
}
