#include "analysis/period.h"

#include "pattern/measure.h"

/* Whether `cells` are `start` moved, and if so how far. They are left where they were. */
static bool is_moved_copy(const cw_cells *start, cw_cells *cells, cw_recurrence *found)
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

static cw_status follow(cw_simulation *simulation, const cw_cells *start,
                        const cw_period_search *search, cw_diags *diags, cw_recurrence *found)
{
    cw_cells *cells = &simulation->pattern->cells;
    const cw_plan *plan = simulation->setup.plan;
    /* Where the stored cells are inverted in odd generations, they can repeat only in even steps.
     */
    const bool alternates = plan->phases == 2 && !plan->rule->string.on[CW_BLOCKS - 1];
    uint64_t cells_seen = 0;
    for (uint64_t steps = 1; steps <= search->most_steps && cells_seen <= search->most_cells;
         steps++) {
        if (search->visit && (!alternates || steps % 2 == 1))
            CW_TRY(search->visit(search->context, cells));
        CW_TRY(cw_simulation_step(simulation, diags));
        if ((!alternates || steps % 2 == 0) && is_moved_copy(start, cells, found)) {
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
    cw_pattern current;
    cw_pattern_init(&current);
    cw_cells start = {0};
    cw_simulation *simulation = NULL;
    cw_status status = cw_pattern_copy(&current, pattern);
    if (status == CW_OK)
        status = cw_pattern_flatten(&current, diags);
    if (status == CW_OK)
        status = cw_cells_append_area(&start, &current.cells, cw_rect_everywhere());
    if (status == CW_OK)
        status =
            cw_simulation_create(plan, &current, &(cw_simulation_options){0}, diags, &simulation);
    if (status == CW_OK)
        status = follow(simulation, &start, search, diags, found);
    cw_simulation_free(simulation);
    cw_cells_clear(&start);
    cw_pattern_clear(&current);
    return status;
}
