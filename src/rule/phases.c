/* Rules with a period in space or time, which are made of a plain rule for each phase. */
#include <stdlib.h>

#include "rule/model.h"

cw_phase_place cw_phase_place_of(cw_rule_period period, unsigned number)
{
    return (cw_phase_place){number % period.x, number / period.x % period.y,
                            number / period.x / period.y};
}

static size_t number_of_phase(cw_rule_period period, int64_t x, int64_t y, uint64_t generation)
{
    return (generation % period.time * period.y + (uint64_t)y % period.y) * period.x +
           (uint64_t)x % period.x;
}

const cw_rule *cw_rule_phase(const cw_rule *rule, int64_t x, int64_t y, uint64_t generation)
{
    return rule->phases[0] ? rule->phases[number_of_phase(rule->stencil.period, x, y, generation)]
                           : rule;
}

/* The phases of one generation are images of each other, so one stands for all. */
static cw_status check(const cw_rule *rule, cw_diags *diags)
{
    for (unsigned time = 0; rule->block_states == 0 && time < rule->stencil.period.time; time++)
        CW_TRY(cw_rule_check_kind(cw_rule_phase(rule, 0, 0, time), diags));
    return CW_OK;
}

/* Turning a rule with a period in space would move its anchor, so none is taken to be symmetric. */
bool cw_phases_are_symmetric(const cw_rule *rule, cw_offset east, cw_offset south)
{
    const cw_rule_period period = rule->stencil.period;
    if (period.x * period.y > 1)
        return east.dx == 1 && east.dy == 0 && south.dx == 0 && south.dy == 1;
    return cw_rule_is_symmetric(rule->phases[0], east, south) &&
           cw_rule_is_symmetric(rule->phases[1], east, south);
}

cw_status cw_rule_of_phases(cw_rule_period period, cw_phase_maker *make, const void *context,
                            cw_rule **out)
{
    static const cw_model model = {
        .noun = "an alternating rule", .is_symmetric = cw_phases_are_symmetric, .check = check};
    const unsigned count = cw_phase_count(period);
    if (count <= 1)
        return make(context, (cw_phase_place){0}, out);
    cw_rule *rule = calloc(1, sizeof *rule);
    cw_status status = rule ? CW_OK : CW_ERR_MEMORY;
    for (unsigned i = 0; status == CW_OK && i < count; i++)
        status = make(context, cw_phase_place_of(period, i), &rule->phases[i]);
    if (status != CW_OK)
        return cw_rule_hand_over(rule, status, out);
    const cw_rule *first = rule->phases[0];
    rule->model = &model;
    rule->noun = first->noun;
    rule->n_states = first->n_states;
    rule->stencil = first->stencil;
    rule->stencil.period = period;
    for (unsigned i = 0; i < count; i++)
        rule->fills_space |= cw_rule_changes_background(rule->phases[i], &(cw_place){0});
    return cw_rule_hand_over(rule, cw_rule_name_as_string(rule, first->name), out);
}

typedef struct {
    cw_rule **halves;
} alternation;

/* Takes the half for that generation or, if it has phases, one of those. */
static cw_status take_half(const void *context, cw_phase_place at, cw_rule **out)
{
    const alternation *self = context;
    cw_rule **taken = &self->halves[at.time];
    if (cw_phase_count((*taken)->stencil.period) > 1)
        taken = &(*taken)->phases[number_of_phase((*taken)->stencil.period, at.x, at.y, at.time)];
    *out = *taken;
    *taken = NULL;
    return CW_OK;
}

cw_status cw_rule_alternating(cw_rule *halves[2], cw_rule **out)
{
    const cw_rule_period period = {halves[0]->stencil.period.x, halves[0]->stencil.period.y, 2};
    const unsigned block_states = halves[0]->block_states;
    char *name = cw_sprintf("%s|%s", halves[0]->name, halves[1]->name);
    const cw_status status =
        name ? cw_rule_of_phases(period, take_half, &(alternation){halves}, out) : CW_ERR_MEMORY;
    free(status == CW_OK ? (*out)->name : name);
    CW_TRY(status);
    (*out)->name = name;
    (*out)->noun = NULL;
    (*out)->is_alternating = true;
    (*out)->block_states = block_states;
    return CW_OK;
}

bool cw_rule_is_alternating(const cw_rule *rule)
{
    return rule->is_alternating;
}
