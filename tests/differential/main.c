#include "differential/differential.h"

static void advance(cw_simulation *simulation, const unsigned strides[])
{
    cw_diags diags = {0};
    mpz_t steps;
    mpz_init(steps);
    for (; *strides > 0; strides++) {
        mpz_set_ui(steps, *strides);
        must_succeed(cw_simulation_advance(simulation, steps, &diags), &diags);
    }
    mpz_clear(steps);
    must_succeed(cw_simulation_sync(simulation, &diags), &diags);
}

bool step_by(const method *how, const cw_rule *rule, const cw_pattern *start,
             const unsigned strides[], cw_pattern *result)
{
    cw_diags diags = {0};
    cw_plan *plan;
    cw_pattern_init(result);
    if (cw_plan_create(rule, &how->plan, &diags, &plan) != CW_OK) {
        ck_assert_int_eq(diags.items[0].code, CW_DIAG_UNSUITABLE);
        cw_diags_clear(&diags);
        return false;
    }
    ck_assert_int_eq(cw_pattern_copy(result, start), CW_OK);
    cw_simulation *simulation;
    const cw_simulation_options options = {.threads = how->threads,
                                           .memory = how->memory,
                                           .engine = !how->engine         ? "auto"
                                                     : how->engine->leaps ? "hash"
                                                                          : "tiles"};
    must_succeed(cw_simulation_create(plan, result, &options, &diags, &simulation), &diags);
    const bool suits = how->engine == &cw_engine_sweep ? cw_sweep_can_hold(&start->grid)
                       : how->engine == &cw_engine_sparse
                           ? !simulation->setup.background_changes
                           : how->engine != &cw_engine_hash || !cw_grid_has_edges(&start->grid);
    if (how->engine && suits)
        simulation->engine = how->engine;
    if (suits)
        advance(simulation, strides);
    flatten(result);
    if (how->usage)
        *how->usage = simulation->setup.usage;
    cw_diags_clear(&diags);
    cw_simulation_free(simulation);
    cw_plan_free(plan);
    return suits;
}

int main(void)
{
    Suite *against_bgolly = bgolly_suite();
    if (!against_bgolly)
        puts("# bgolly is not installed, so nothing is held against it");
    fflush(stdout);
    return run_suites((Suite *[]){kernel_suite(), hashing_suite(), against_bgolly, NULL});
}
