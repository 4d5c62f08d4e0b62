#include "analysis/period.h"

#include "pattern/measure.h"

bool cw_is_moved_copy(const cw_cells *start, cw_cells *cells, cw_recurrence *found)
{
    const cw_rect from = cw_cells_bounds(start);
    const cw_rect to = cw_cells_bounds(cells);
    found->dx = to.x - from.x;
    found->dy = to.y - from.y;
    if (from.width != to.width || from.height != to.height ||
        cw_cells_move(cells, -found->dx, -found->dy) != CW_OK)
        return false;
    const bool same = cw_cells_compare(start, cells).count == 0;
    cw_cells_move(cells, found->dx, found->dy);
    return same;
}

bool cw_plan_alternates(const cw_plan *plan)
{
    return plan->phases == 2 && !plan->rule->string.on[CW_BLOCKS - 1];
}

static cw_status follow(cw_trial *trial, const cw_cells *start, const cw_period_search *search,
                        cw_diags *diags, cw_recurrence *found)
{
    cw_cells *cells = &trial->pattern.cells;
    const unsigned stride = cw_plan_alternates(trial->simulation->setup.plan) ? 2 : 1;
    uint64_t cells_seen = 0;
    for (uint64_t steps = stride; steps <= search->most_steps && cells_seen <= search->most_cells;
         steps += stride) {
        if (search->visit)
            CW_TRY(search->visit(search->context, cells));
        CW_TRY(cw_trial_step(trial, stride, diags));
        if (cw_is_moved_copy(start, cells, found)) {
            found->period = steps;
            return CW_OK;
        }
        cells_seen += cells->state_count + cells->strip_count * sizeof(cw_strip);
    }
    *found = (cw_recurrence){0};
    return CW_OK;
}

cw_status cw_find_period(const cw_plan *plan, const cw_pattern *pattern,
                         const cw_period_search *search, cw_diags *diags, cw_recurrence *found)
{
    *found = (cw_recurrence){0};
    cw_cells start = {0};
    cw_trial trial;
    const cw_simulation_options options = {
        .engine = "tiles", .threads = 1, .watcher = search->watcher};
    cw_status status = cw_trial_begin(&trial, plan, pattern, &options, diags);
    if (status == CW_OK)
        status = cw_trial_step(&trial, 0, diags);
    if (status == CW_OK)
        status = cw_cells_append_area(&start, &trial.pattern.cells, cw_rect_everywhere());
    if (status == CW_OK)
        status = follow(&trial, &start, search, diags, found);
    cw_trial_end(&trial);
    cw_cells_clear(&start);
    return status;
}
