/* Runs what the solver found on the reference engine, which shares no code with the clauses. */
#include "authoring/find/search.h"
#include "pattern/measure.h"
#include "world/recurrence.h"

static cw_status confirm_periodic(const cw_find_plan *plan, const cw_pattern *start, bool *holds)
{
    const cw_find_request *request = plan->request;
    cw_pattern *now = cw_world_pattern(plan->worlds[0]);
    cw_recurrence found = {0};
    bool has_changed = false;
    const uint64_t steps = CW_MAX(request->steps, plan->still_steps);
    for (uint64_t time = 1; time <= steps && found.period == 0; time++) {
        CW_TRY(cw_world_step(plan->worlds[0], 1, plan->diags));
        has_changed |= cw_cells_compare(&start->cells, &now->cells).count > 0;
        /* On a grid with edges, only a return to the same place counts. */
        if (cw_is_moved_copy(&start->cells, &now->cells, &found) &&
            !(cw_recurrence_moves(found) && cw_grid_has_edges(&plan->space->grid)) &&
            cw_rule_allows_shift(plan->rule, found.dx, found.dy, time))
            found.period = cw_world_true_period(plan->worlds[0], time, has_changed);
    }
    *holds = start->cells.strip_count > 0 && found.period == request->steps &&
             found.dx == request->dx && found.dy == request->dy;
    return CW_OK;
}

static cw_status confirm_before(const cw_find_plan *plan, bool *holds)
{
    const cw_cells *wildcards = plan->request->wildcards;
    cw_cells reached = {0};
    CW_TRY(cw_world_step(plan->worlds[0], plan->request->steps, plan->diags));
    cw_status status = cw_cells_append_area(&reached, &cw_world_pattern(plan->worlds[0])->cells,
                                            cw_rect_everywhere());
    if (status == CW_OK && wildcards)
        status = cw_cells_erase(&reached, wildcards, &(bool){false});
    *holds = cw_cells_compare(&reached, &plan->target).count == 0;
    cw_cells_clear(&reached);
    return status;
}

/* Takes the first world's cells, renamed, and either starts the second world or compares them. */
static cw_status show_to_second(const cw_find_plan *plan, bool starts, bool *differ)
{
    cw_pattern renamed;
    cw_pattern_init(&renamed);
    cw_status status = cw_pattern_copy(&renamed, cw_world_pattern(plan->worlds[0]));
    if (status == CW_OK)
        status = cw_pattern_rename(&renamed, &plan->request->renaming, plan->diags);
    if (status == CW_OK)
        status = starts ? cw_world_restart(plan->worlds[1], &renamed, plan->diags)
                        : cw_world_step(plan->worlds[1], 1, plan->diags);
    *differ = status == CW_OK && !starts &&
              cw_cells_compare(&renamed.cells, &cw_world_pattern(plan->worlds[1])->cells).count > 0;
    cw_pattern_clear(&renamed);
    return status;
}

static cw_status confirm_unlike(const cw_find_plan *plan, uint64_t *differs_at, bool *holds)
{
    CW_TRY(cw_world_step(plan->worlds[0], 0, plan->diags));
    CW_TRY(show_to_second(plan, true, holds));
    for (*differs_at = 0; !*holds && *differs_at < plan->request->steps; ++*differs_at) {
        CW_TRY(cw_world_step(plan->worlds[0], 1, plan->diags));
        CW_TRY(show_to_second(plan, false, holds));
    }
    return CW_OK;
}

cw_status cw_confirm(const cw_find_plan *plan, cw_find_answer *answer)
{
    const cw_find_goal goal = plan->request->goal;
    bool holds = false;
    CW_TRY(cw_world_restart(plan->worlds[0], &answer->pattern, plan->diags));
    CW_TRY(goal == CW_FIND_PERIODIC ? confirm_periodic(plan, &answer->pattern, &holds)
           : goal == CW_FIND_BEFORE ? confirm_before(plan, &holds)
                                    : confirm_unlike(plan, &answer->differs_at, &holds));
    return holds ? CW_OK : cw_refuse_unconfirmed(plan->diags);
}
