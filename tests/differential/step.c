/* Steps a pattern with exactly the kernel, instruction set and engine that a test asks for. */
#include <stdatomic.h>
#include <stdlib.h>

#include "differential/differential.h"

static cw_step_function *watched_steps[2]; /* for even and for odd generations */
static const cw_plan *watched_plan;
static atomic_bool kernel_was_called;

static void watched_step(const cw_kernel *kernel, void *workspace, const cw_stretch *stretch)
{
    kernel_was_called = true;
    watched_steps[kernel == &watched_plan->kernels[1]](kernel, workspace, stretch);
}

/* Fails if the planner put another kernel in place of the one asked for, and notes any call. */
static void watch_kernels(cw_plan *plan, const cw_plan_options *asked)
{
    watched_plan = plan;
    kernel_was_called = false;
    for (unsigned phase = 0; phase < plan->phases; phase++) {
        cw_kernel *kernel = &plan->kernels[phase];
        if (asked->kernel)
            ck_assert_str_eq(kernel->kind->name, asked->kernel);
        if (asked->instruction_set)
            ck_assert_str_eq(kernel->instruction_set->name, asked->instruction_set);
        watched_steps[phase] = kernel->step;
        kernel->step = watched_step;
    }
}

bool last_run_called_its_kernel(void)
{
    return kernel_was_called;
}

static void advance(cw_simulation *simulation, const unsigned strides[], char **refusal)
{
    cw_diags diags = {0};
    mpz_t steps;
    mpz_init(steps);
    for (; *strides > 0; strides++) {
        mpz_set_ui(steps, *strides);
        const cw_status status = cw_simulation_advance(simulation, steps, &diags);
        if (refusal && status == CW_ERR_INPUT) {
            *refusal = take_messages(&diags);
            break;
        }
        must_succeed(status, &diags);
    }
    mpz_clear(steps);
    must_succeed(cw_simulation_sync(simulation, &diags), &diags);
}

/* The callers hold the cells against the reference engine's, and so the counts too. */
static void check_counts(const cw_simulation *simulation)
{
    uint64_t counts[CW_MAX_STATES] = {0};
    const cw_engine *engine = simulation->engine;
    if (!cw_simulation_count(simulation, counts)) {
        ck_assert(!simulation->state || engine->kind == CW_LEAPS ||
                  !(engine->needs & CW_BLOCK_KERNEL));
        return;
    }
    uint64_t expected[CW_MAX_STATES] = {0};
    const cw_cells *cells = &simulation->pattern->cells;
    for (size_t i = 0; i < cells->state_count; i++)
        expected[cells->states[i]] += cells->states[i] != 0;
    ck_assert_msg(memcmp(counts, expected, sizeof counts) == 0, "%s miscounts %s%s", engine->name,
                  simulation->pattern->rule, cw_grid_format(&simulation->setup.grid).text);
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
    watch_kernels(plan, &how->plan);
    ck_assert_int_eq(cw_pattern_copy(result, start), CW_OK);
    cw_simulation *simulation;
    const cw_simulation_options options = {.threads = how->threads, .memory = how->memory};
    must_succeed(cw_simulation_create(plan, result, &options, &diags, &simulation), &diags);
    const bool suits = !how->engine || cw_engine_suits(how->engine, &simulation->setup);
    for (cw_engine_kind kind = 0; how->engine && kind < CW_ENGINE_KINDS; kind++)
        simulation->allowed[kind] = kind == how->engine->kind ? how->engine : NULL;
    if (suits)
        advance(simulation, strides, how->refusal);
    if (how->engine && suits)
        ck_assert_str_eq(simulation->engine->name, how->engine->name);
    flatten(result);
    check_counts(simulation);
    if (how->usage)
        *how->usage = simulation->setup.usage;
    cw_diags_clear(&diags);
    cw_simulation_free(simulation);
    cw_plan_free(plan);
    return suits;
}

bool gives_cells(const method *how, const cw_rule *rule, const cw_pattern *start,
                 const unsigned strides[], const cw_pattern *expected)
{
    cw_pattern actual;
    const bool ran = step_by(how, rule, start, strides, &actual);
    const cw_source *source = cw_rule_source(rule);
    char *context = cw_sprintf("%s%s on %s, %s", source ? source->text : cw_rule_name(rule),
                               cw_grid_format(&start->space.grid).text,
                               how->engine ? how->engine->name : "auto",
                               how->plan.instruction_set ? how->plan.instruction_set : "any set");
    if (ran)
        assert_same_cells(&expected->cells, &actual.cells, context);
    free(context);
    cw_pattern_clear(&actual);
    return ran;
}
