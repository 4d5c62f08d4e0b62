#include "kernel/plan.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/choices.h"
#include "rule/expression/expression.h"

const cw_kernel_kind *const cw_kernel_kinds[] = {
    &cw_kernel_planes,
    &cw_kernel_bit_shuffle,
    &cw_kernel_shuffle,
    &cw_kernel_lookup,
    &cw_kernel_walk,
    &cw_kernel_match,
    NULL,
};

static cw_status choose_instruction_set(const char *highest, cw_diags *diags,
                                        const cw_instruction_set **chosen)
{
    cw_choices choices = {.suggestion.typed = cw_slice_of(highest ? highest : "")};
    for (const cw_instruction_set *const *each = cw_instruction_sets; *each; each++) {
        if ((*each)->available())
            *chosen = *each;
        if (highest && cw_choices_offer(&choices, (*each)->name))
            return CW_OK;
    }
    return highest
               ? cw_choices_refuse(&choices, "instruction set", CW_DIAG_USAGE, CW_NOWHERE, diags)
               : CW_OK;
}

static unsigned estimate_as(const cw_plan *plan, const cw_kernel_kind *kind)
{
    unsigned highest = 0;
    for (unsigned phase = 0; phase < plan->phases; phase++) {
        const cw_kernel *kernel = &plan->kernels[phase];
        const bool is_possible = cw_rule_diagram(kernel->rule) || kind == &cw_kernel_match;
        const unsigned cost = is_possible ? kind->estimate(kernel) : CW_UNSUITABLE;
        highest = CW_MAX(highest, cost);
    }
    return highest;
}

/* Undoes what a kind's `prepare` has set. */
static void unprepare(cw_kernel *kernel)
{
    free(kernel->program);
    cw_code_remove(&kernel->for_windows.pages);
    *kernel = (cw_kernel){kernel->rule, kernel->layers, kernel->instruction_set,
                          .layout = cw_layout_of_bytes};
}

static cw_status prepare_as(cw_plan *plan, const cw_kernel_kind *kind, unsigned cost)
{
    if (cost >= CW_UNSUITABLE)
        return CW_ERR_LIMIT;
    for (unsigned phase = 0; phase < plan->phases; phase++) {
        cw_kernel *kernel = &plan->kernels[phase];
        unprepare(kernel);
        kernel->kind = kind;
        kernel->cost = cost;
        CW_TRY(kind->prepare(kernel));
        if (memcmp(kernel->layout.code_of, cw_plan_layout(plan)->code_of,
                   sizeof kernel->layout.code_of) != 0)
            return CW_ERR_LIMIT;
    }
    return CW_OK;
}

static cw_status prepare_fastest(cw_plan *plan)
{
    enum { KINDS = CW_COUNT(cw_kernel_kinds) - 1 };
    unsigned costs[KINDS];
    for (size_t kind = 0; kind < KINDS; kind++)
        costs[kind] = estimate_as(plan, cw_kernel_kinds[kind]);
    for (;;) {
        size_t best = 0;
        for (size_t kind = 1; kind < KINDS; kind++)
            best = costs[kind] < costs[best] ? kind : best;
        const cw_status status = prepare_as(plan, cw_kernel_kinds[best], costs[best]);
        if (status != CW_ERR_LIMIT)
            return status;
        costs[best] = CW_UNSUITABLE;
    }
}

/* It is prepared for each space (general/program.h), and so is none of cw_kernel_kinds. */
static const cw_kernel_kind general = {.name = "general", .suits = "rules in words"};

static cw_status refuse_kind(const cw_plan *plan, const cw_kernel_kind *kind, cw_diags *diags)
{
    return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                    "the %s kernel cannot run %s: it runs only %s", kind->name,
                    cw_rule_name(plan->rule),
                    plan->phases || kind == &general
                        ? kind->suits
                        : "rules that depend on nothing but the states in the 3x3 block");
}

static cw_status prepare_named(cw_plan *plan, cw_slice name, cw_diags *diags)
{
    cw_choices choices = {.suggestion.typed = name};
    for (const cw_kernel_kind *const *each = cw_kernel_kinds; *each; each++) {
        if (!cw_choices_offer(&choices, (*each)->name))
            continue;
        plan->forced = (*each)->name;
        const cw_status status =
            plan->phases ? prepare_as(plan, *each, estimate_as(plan, *each)) : CW_ERR_LIMIT;
        return status == CW_ERR_LIMIT ? refuse_kind(plan, *each, diags) : status;
    }
    if (!cw_choices_offer(&choices, general.name))
        return cw_choices_refuse(&choices, "kernel", CW_DIAG_USAGE, CW_NOWHERE, diags);
    plan->forced = general.name;
    return plan->is_general ? CW_OK : refuse_kind(plan, &general, diags);
}

static cw_status prepare_sums(cw_plan *plan)
{
    const cw_rule_period period = cw_rule_stencil(plan->stepped)->period;
    plan->sums = calloc((size_t)period.x * period.y * period.time, sizeof *plan->sums);
    for (unsigned time = 0; plan->sums && time < period.time; time++)
        for (unsigned place = 0; place < period.x * period.y; place++)
            CW_TRY(cw_sum_program_build(cw_rule_sums(cw_rule_phase(plan->stepped, place % period.x,
                                                                   place / period.x, time)),
                                        &plan->sums[plan->sum_count++]));
    return plan->sums ? CW_OK : CW_ERR_MEMORY;
}

const cw_sum_program *cw_plan_sums(const cw_plan *plan, int64_t x, int64_t y, uint64_t generation)
{
    const cw_sums *sums = cw_rule_sums(cw_rule_phase(plan->stepped, x, y, generation));
    const cw_sum_program *program = plan->sums;
    while (program->sums != sums)
        program++;
    return program;
}

static cw_status fill(cw_plan *plan, const cw_plan_options *options, cw_diags *diags)
{
    const cw_slice asked = cw_slice_of(options->kernel ? options->kernel : "auto");
    CW_TRY(choose_instruction_set(options->instruction_set, diags, &plan->instruction_set));
    plan->stepped = options->literal_b0 ? plan->rule : cw_rule_as_stored(plan->rule);
    plan->is_general = cw_rule_expression(plan->stepped) &&
                       (cw_rule_is_general(plan->stepped) || cw_rule_chance(plan->stepped) ||
                        cw_slice_is_any_case(asked, general.name));
    if (!plan->is_general && cw_rule_neighborhood(cw_rule_phase(plan->stepped, 0, 0, 0)))
        plan->phases = cw_rule_stencil(plan->stepped)->period.time;
    for (unsigned phase = 0; phase < plan->phases; phase++) {
        cw_kernel *kernel = &plan->kernels[phase];
        const cw_rule *rule = cw_rule_phase(plan->stepped, 0, 0, phase);
        *kernel = (cw_kernel){.rule = rule, .instruction_set = plan->instruction_set};
        if (cw_rule_diagram(rule))
            CW_TRY(cw_layers_build(cw_rule_diagram(rule), cw_rule_root(rule), &kernel->layers));
    }
    const cw_stencil *stencil = cw_rule_stencil(plan->stepped);
    if (!plan->is_general && cw_rule_sums(cw_rule_phase(plan->stepped, 0, 0, 0)) &&
        !cw_rule_partial_stepping(plan->stepped) &&
        (plan->phases == 0 || stencil->sees_itself_outside))
        CW_TRY(prepare_sums(plan));
    if (!cw_slice_is_any_case(asked, "auto"))
        return prepare_named(plan, asked, diags);
    return plan->phases ? prepare_fastest(plan) : CW_OK;
}

cw_status cw_plan_create(const cw_rule *rule, const cw_plan_options *options, cw_diags *diags,
                         cw_plan **out)
{
    *out = NULL;
    cw_plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return CW_ERR_MEMORY;
    plan->rule = rule;
    const cw_status status = fill(plan, options, diags);
    if (status == CW_OK)
        *out = plan;
    else
        cw_plan_free(plan);
    return status;
}

void cw_plan_free(cw_plan *plan)
{
    for (unsigned phase = 0; plan && phase < plan->phases; phase++) {
        cw_layers_clear(&plan->kernels[phase].layers);
        unprepare(&plan->kernels[phase]);
    }
    for (size_t i = 0; plan && i < plan->sum_count; i++)
        cw_sum_program_clear(&plan->sums[i]);
    free(plan ? plan->sums : NULL);
    free(plan);
}
