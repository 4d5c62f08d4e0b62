#include "rule/rule.h"

#include <assert.h>
#include <stdlib.h>

#include "base/array.h"
#include "rule/expression/expression.h"
#include "rule/model.h"

void *cw_rule_define(cw_rule *rule, const cw_model *model, size_t size)
{
    rule->model = model;
    return rule->definition = calloc(1, size);
}

cw_status cw_rule_name_as_string(cw_rule *rule, const char *name)
{
    cw_appearance_read(&rule->syntax, rule->n_states, &rule->appearance);
    if (rule->n_states == 2)
        rule->appearance.colors[1] = (cw_color){255, 255, 255};
    return cw_set_string(&rule->name, cw_slice_of(name));
}

cw_status cw_rule_hand_over(cw_rule *rule, cw_status status, cw_rule **out)
{
    if (status != CW_OK)
        cw_rule_free(rule);
    *out = status == CW_OK ? rule : NULL;
    return status;
}

void cw_rule_free(cw_rule *rule)
{
    if (!rule)
        return;
    for (size_t i = 0; i < CW_MOST_PHASES; i++)
        cw_rule_free(rule->phases[i]);
    cw_rule_free(rule->stored);
    cw_rule_free(rule->in_one_row);
    cw_rule_free(rule->idle);
    cw_rule_free(rule->logic);
    if (rule->definition && rule->model->clear)
        rule->model->clear(rule->definition);
    free(rule->definition);
    cw_diagram_clear(&rule->diagram);
    cw_syntax_clear(&rule->syntax);
    cw_source_free(rule->source);
    free(rule->name);
    free(rule);
}

static const cw_rule *whole_of(const cw_rule *rule)
{
    return rule->whole ? rule->whole : rule;
}

const char *cw_rule_name(const cw_rule *rule)
{
    return whole_of(rule)->name;
}

const char *cw_rule_noun(const cw_rule *rule)
{
    return rule->noun ? rule->noun : rule->model->noun;
}

unsigned cw_rule_states(const cw_rule *rule)
{
    return rule->n_states;
}

const cw_stencil *cw_rule_stencil(const cw_rule *rule)
{
    return &rule->stencil;
}

const cw_appearance *cw_rule_appearance(const cw_rule *rule)
{
    return &whole_of(rule)->appearance;
}

const cw_source *cw_rule_source(const cw_rule *rule)
{
    return whole_of(rule)->source;
}

const cw_syntax *cw_rule_syntax(const cw_rule *rule)
{
    return &rule->syntax;
}

bool cw_rule_is_mcell_game(const cw_rule *rule)
{
    return rule->is_mcell_game;
}

bool cw_rule_takes_any_neighbors(const cw_rule *rule)
{
    return rule->takes_any_neighbors;
}

unsigned cw_rule_block_states(const cw_rule *rule)
{
    return rule->block_states;
}

const cw_sums *cw_rule_sums(const cw_rule *rule)
{
    return rule->sums;
}

const cw_chance *cw_rule_chance(const cw_rule *rule)
{
    return rule->chance;
}

const cw_expression *cw_rule_expression(const cw_rule *rule)
{
    return rule->expression;
}

const cw_rule *cw_rule_base(const cw_rule *rule)
{
    const cw_expression *expression = (rule->logic ? rule->logic : rule)->expression;
    return expression ? expression->base : NULL;
}

bool cw_rule_is_general(const cw_rule *rule)
{
    return rule->is_general;
}

bool cw_rule_sees_absence(const cw_rule *rule)
{
    return rule->expression && rule->expression->reads & CW_READS_ABSENCE;
}

size_t cw_rule_layer_count(const cw_rule *rule)
{
    return rule->layer_names ? rule->layer_names->count : 0;
}

const char *cw_rule_layer_name(const cw_rule *rule, size_t layer)
{
    return rule->layer_names->items[layer];
}

cw_place cw_rule_layer_place(const cw_rule *rule, size_t layer)
{
    return rule->layer_places[layer];
}

const cw_rule *cw_rule_idle(const cw_rule *rule)
{
    return rule->idle;
}

const cw_rule *cw_rule_as_stored(const cw_rule *rule)
{
    return rule->stored ? rule->stored : rule;
}

const cw_rule *cw_rule_in_one_row(const cw_rule *rule)
{
    return rule->in_one_row ? rule->in_one_row : rule;
}

cw_inversion cw_rule_inversion(const cw_rule *rule)
{
    if (!rule->stored)
        return CW_NEVER_INVERTED;
    return rule->stored->stencil.period.time == 1 ? CW_ALWAYS_INVERTED : CW_INVERTED_WHEN_ODD;
}

cw_rule_traits cw_rule_traits_of(const cw_rule *rule)
{
    /* Words on blocks or triangles read the place, and repeat as their base does. */
    const cw_rule *lowest = rule;
    while (cw_rule_base(lowest))
        lowest = cw_rule_base(lowest);
    cw_rule_traits traits = {.is_known = true,
                             .period = lowest->stencil.period,
                             .tiling = rule->stencil.tiling,
                             .has_chance = rule->chance != NULL,
                             .needs_one_row = rule->needs_one_row,
                             .has_b0 = rule->stored != NULL};
    const unsigned reads = cw_rule_expression(rule) ? cw_rule_expression(rule)->reads : 0;
    traits.uses_place = reads & CW_READS_PLACE;
    traits.uses_generation = reads & CW_READS_GENERATION;
    traits.uses_layers = reads & CW_READS_LAYERS;
    traits.depends_on_place = traits.period.x > 1 || traits.uses_place || traits.has_chance;
    traits.depends_on_time = traits.period.time > 1 || traits.uses_generation ||
                             traits.has_chance || rule->stencil.row_by_row;
    traits.inversion = rule->n_states == 2 ? cw_rule_inversion(rule) : CW_NEVER_INVERTED;
    traits.has_sliding_period = rule->block_states > 0 && !rule->is_alternating;
    return traits;
}

const char *cw_rule_irregularity(const cw_rule *rule)
{
    const cw_rule_traits traits = cw_rule_traits_of(rule);
    return traits.has_chance        ? "uses chance"
           : traits.uses_layers     ? "uses layers"
           : traits.uses_place      ? "depends on a cell's position"
           : traits.uses_generation ? "depends on the generation"
                                    : NULL;
}

const char *cw_rule_partial_stepping(const cw_rule *rule)
{
    return rule->stencil.row_by_row
               ? "it writes one row in each generation, and does not step all cells at once"
               : NULL;
}

bool cw_rule_is_uniform(const cw_rule *rule)
{
    const cw_rule_traits traits = cw_rule_traits_of(rule);
    return !traits.depends_on_place && !traits.depends_on_time && !traits.uses_layers;
}

bool cw_rule_needs_finite_grid(const cw_rule *rule)
{
    return rule->stencil.row_by_row || cw_rule_layer_count(rule) > 0;
}

bool cw_rule_allows_move(const cw_rule *rule, int64_t dx, int64_t dy)
{
    const cw_stencil *stencil = &rule->stencil;
    const cw_rule_traits traits = cw_rule_traits_of(rule);
    if (traits.uses_place || traits.uses_layers)
        return dx == 0 && dy == 0;
    if (stencil->tiling == CW_TRIANGLES)
        return (dx + dy) % 2 == 0;
    return stencil->row_by_row ? dy == 0
                               : dx % stencil->period.x == 0 && dy % stencil->period.y == 0;
}

bool cw_rule_changes_background(const cw_rule *rule, cw_place *place)
{
    *place = CW_NOWHERE;
    if (!rule->neighborhood)
        return rule->fills_space;
    const cw_decision decision = cw_rule_decide(rule, NULL, (const uint8_t[CW_CELLS]){0});
    *place = cw_at(rule->source, decision.clause == CW_NO_CLAUSE
                                     ? rule->background_line
                                     : cw_rule_clause(rule, decision.clause));
    return decision.next != 0;
}

bool cw_rule_is_symmetric(const cw_rule *rule, cw_offset east, cw_offset south)
{
    assert(rule->n_states == 2 || !rule->neighborhood);
    return rule->model->is_symmetric(rule, east, south);
}

cw_status cw_rule_index(const cw_rule *rule, void **index)
{
    *index = rule->model->index ? rule->model->index(rule) : NULL;
    return *index || !rule->model->index ? CW_OK : CW_ERR_MEMORY;
}

/* The cells as the rule's model takes them. `block` is all zero. */
static const uint8_t *cells_for_model(const cw_rule *rule, const uint8_t surroundings[],
                                      uint8_t block[CW_CELLS])
{
    for (unsigned input = 0; rule->neighborhood && input < rule->neighborhood->size; input++)
        block[rule->neighborhood->cells[input]] = surroundings[input];
    return rule->neighborhood ? block : surroundings;
}

cw_decision cw_rule_decide(const cw_rule *rule, const void *index, const uint8_t surroundings[])
{
    rule = rule->phases[0] ? rule->phases[0] : rule;
    return rule->model->decide(rule, index,
                               cells_for_model(rule, surroundings, (uint8_t[CW_CELLS]){0}));
}

cw_decision cw_rule_decide_at(const cw_rule *rule, const void *index, const cw_site *site)
{
    return rule->model->decide_at ? rule->model->decide_at(rule, site)
                                  : cw_rule_decide(rule, index, site->states);
}

static cw_status add_logic_reasons(const cw_rule *logic, const uint8_t block[CW_CELLS],
                                   cw_reasons *reasons)
{
    cw_reasons own;
    const cw_block_surroundings cells = cw_surroundings_in(logic->neighborhood, block);
    const cw_status status =
        cw_rule_reasons(logic, &(cw_site){cells.states, .size = logic->stencil.size}, &own);
    if (own.decider == logic) {
        reasons->logic_line = cw_rule_clause(logic, own.decision.clause);
        reasons->logic_how = own.how;
        own.how = NULL;
    }
    reasons->misses = own.misses;
    reasons->miss_count = own.miss_count;
    reasons->miss_capacity = own.miss_capacity;
    own.misses = NULL;
    own.miss_count = 0;
    cw_reasons_clear(&own);
    return status;
}

cw_status cw_rule_reasons(const cw_rule *rule, const cw_site *site, cw_reasons *reasons)
{
    rule = rule->phases[0] ? rule->phases[0] : rule;
    *reasons = (cw_reasons){cw_rule_decide_at(rule, NULL, site), .decider = rule};
    if (rule->model->decide_at)
        return rule->model->reasons_at ? rule->model->reasons_at(rule, site, reasons) : CW_OK;
    uint8_t block[CW_CELLS] = {0};
    const uint8_t *cells = cells_for_model(rule, site->states, block);
    CW_TRY(rule->logic ? add_logic_reasons(rule->logic, cells, reasons) : CW_OK);
    return rule->model->reasons ? rule->model->reasons(rule, cells, reasons) : CW_OK;
}

void cw_reasons_clear(cw_reasons *reasons)
{
    free(reasons->how);
    free(reasons->logic_how);
    json_decref(reasons->facts);
    for (size_t i = 0; i < reasons->miss_count; i++) {
        free(reasons->misses[i].how);
        json_decref(reasons->misses[i].facts);
    }
    free(reasons->misses);
}

cw_status cw_reasons_add_miss(cw_reasons *reasons, const cw_rule *rule, cw_slice line, char *how,
                              json_t *facts)
{
    if (!how || !facts ||
        CW_RESERVE(reasons->misses, reasons->miss_capacity, reasons->miss_count + 1) != CW_OK) {
        free(how);
        json_decref(facts);
        return CW_ERR_MEMORY;
    }
    reasons->misses[reasons->miss_count++] = (cw_miss){rule, line, how, facts};
    return CW_OK;
}

bool cw_rule_is_in_clauses(const cw_rule *rule)
{
    return rule->model->clause != NULL;
}

size_t cw_rule_clause_count(const cw_rule *rule)
{
    return rule->clause_count;
}

cw_slice cw_rule_clause(const cw_rule *rule, size_t number)
{
    return number == CW_NO_CLAUSE ? (cw_slice){0} : rule->model->clause(rule, number);
}

size_t cw_rule_line_number(const cw_rule *rule, cw_slice text)
{
    return text.at ? cw_source_locate(cw_rule_source(rule), text.at).line : 0;
}

cw_status cw_rule_prove_dead(const cw_rule *rule, bool dead[])
{
    if (rule->model->prove_dead)
        return rule->model->prove_dead(rule, dead);
    memset(dead, false, rule->clause_count);
    return CW_OK;
}

cw_status cw_rule_check_kind(const cw_rule *rule, cw_diags *diags)
{
    CW_TRY(rule->logic ? cw_rule_check_kind(rule->logic, diags) : CW_OK);
    return rule->model->check ? rule->model->check(rule, diags) : CW_OK;
}
