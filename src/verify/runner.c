#include "verify/runner.h"

/* Where the top-left of an expected matrix goes. One of the grid's size is what `run` would write,
 * and covers the grid; any other lies over the start's frame. */
static cw_rect frame_for_matrix(const cw_pattern *start, cw_rect matrix)
{
    const cw_rect grid = cw_grid_rect(&start->grid);
    return matrix.width == grid.width && matrix.height == grid.height ? grid : start->frame;
}

static cw_status lay_over(const cw_case *tested, cw_pattern *expected, const cw_pattern *actual,
                          cw_diags *diags)
{
    const cw_pattern *start = &tested->start.pattern;
    const cw_comparison comparison = tested->settings.comparison;
    const bool has_place = expected->framed || expected->placed;
    cw_rect from = expected->frame;
    cw_rect to = from;
    if (comparison == CW_COMPARE_SHAPE || (comparison == CW_COMPARE_AUTO && !has_place)) {
        from = cw_cells_bounds(&expected->cells);
        to = cw_cells_bounds(&actual->cells);
    } else if (expected->framed) {
        to = frame_for_matrix(start, from);
    } else if (!expected->placed) {
        to = cw_grid_place(&start->grid, from.width, from.height);
    }
    return cw_pattern_move(expected, to.x - from.x, to.y - from.y, diags);
}

static cw_status check(const cw_expectation *expectation, const cw_pattern *current,
                       cw_diags *diags, cw_outcome *outcome)
{
    cw_outcome_clear(outcome);
    CW_TRY(cw_pattern_copy(&outcome->actual, current));
    CW_TRY(cw_pattern_rename(&outcome->actual, &outcome->tested->settings.renaming, diags));
    CW_TRY(cw_pattern_copy(&outcome->expected, &expectation->expected.pattern));
    CW_TRY(cw_pattern_flatten(&outcome->actual, diags));
    CW_TRY(cw_pattern_flatten(&outcome->expected, diags));
    CW_TRY(lay_over(outcome->tested, &outcome->expected, &outcome->actual, diags));
    outcome->difference = cw_cells_compare(&outcome->expected.cells, &outcome->actual.cells);
    outcome->failed = outcome->difference.count > 0 ? expectation : NULL;
    return CW_OK;
}

static cw_status step_through(cw_simulation *simulation, cw_diags *diags, cw_outcome *outcome)
{
    const cw_case *tested = outcome->tested;
    mpz_t steps;
    mpz_init(steps);
    cw_status status = CW_OK;
    for (size_t i = 0; status == CW_OK && !outcome->failed && i < tested->expectation_count; i++) {
        mpz_add(steps, tested->start.pattern.generation, tested->expectations[i].steps);
        mpz_sub(steps, steps, simulation->pattern->generation);
        status = cw_simulation_advance(simulation, steps, diags);
        if (status == CW_OK)
            status = cw_simulation_sync(simulation, diags);
        if (status == CW_OK)
            status = check(&tested->expectations[i], simulation->pattern, diags, outcome);
    }
    mpz_clear(steps);
    return status;
}

static cw_status find_plan(cw_case *tested, const char *replacement, cw_rule_cache *rules,
                           cw_diags *diags, const cw_plan **plan)
{
    cw_rule_request request;
    CW_TRY(cw_loaded_override(&tested->start, &tested->settings.overrides, diags, &request));
    if (replacement) {
        const cw_overrides overrides = {.rule = cw_slice_of(replacement),
                                        .grid = tested->settings.overrides.grid};
        CW_TRY(cw_loaded_override(&tested->start, &overrides, diags, &request));
        request.beside[0] = tested->settings.overrides.folder;
    }
    return cw_rule_cache_get(rules, &request, diags, plan);
}

cw_status cw_case_run(cw_case *tested, const cw_runner_options *options, cw_rule_cache *rules,
                      cw_diags *diags, cw_outcome *outcome)
{
    *outcome = (cw_outcome){.tested = tested};
    cw_pattern_init(&outcome->expected);
    cw_pattern_init(&outcome->actual);
    const cw_plan *plan;
    CW_TRY(find_plan(tested, options->rule, rules, diags, &plan));

    cw_pattern current;
    cw_pattern_init(&current);
    cw_simulation *simulation = NULL;
    cw_status status = cw_pattern_copy(&current, &tested->start.pattern);
    if (status == CW_OK)
        status = cw_simulation_create(plan, &current, &options->simulation, diags, &simulation);
    if (status == CW_OK)
        status = step_through(simulation, diags, outcome);
    if (status != CW_OK)
        cw_note(diags, CW_DIAG_BAD_SUITE, tested->place, "the case '%s' could not be run",
                tested->name);
    cw_simulation_free(simulation);
    cw_pattern_clear(&current);
    return status;
}

void cw_outcome_clear(cw_outcome *outcome)
{
    cw_pattern_clear(&outcome->expected);
    cw_pattern_clear(&outcome->actual);
}
