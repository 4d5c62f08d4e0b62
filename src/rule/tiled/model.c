/* A table of blocks or triangles as a kind of rule. The whole has the table, and each phase looks
 * at it from one corner of a block, or from a triangle that points one way. */
#include <stdlib.h>

#include "rule/sums/sums.h"
#include "rule/tiled/tiled.h"

typedef struct {
    cw_offset offsets[CW_MAX_INPUTS]; /* in reading order */
    uint8_t input_of[CW_MAX_INPUTS];
    cw_sums sums;
} phase_view;

static const cw_table *table_of(const cw_rule *rule)
{
    return (rule->whole ? rule->whole : rule)->definition;
}

static cw_decision decide(const cw_rule *phase, const void *index, const uint8_t cells[])
{
    (void)index;
    const phase_view *self = phase->definition;
    uint8_t inputs[CW_MAX_INPUTS];
    for (size_t i = 0; i < phase->stencil.size; i++)
        inputs[self->input_of[i]] = cells[i];
    return cw_tiled_decide(table_of(phase), inputs, self->input_of[phase->stencil.centre]);
}

static cw_status prove_dead(const cw_rule *rule, bool dead[])
{
    for (size_t i = 0; i < rule->clause_count; i++)
        dead[i] &= table_of(rule)->transitions[i].is_dead;
    return CW_OK;
}

static cw_status check(const cw_rule *rule, cw_diags *diags)
{
    const cw_table *table = table_of(rule);
    for (size_t i = 0; i < table->transition_count; i++)
        if (table->transitions[i].is_dead)
            cw_warn(diags, CW_DIAG_SHADOWED_LINE, cw_at(rule->source, table->transitions[i].text),
                    "this line never decides a cell: earlier lines take all that it matches");
    for (size_t i = 0; i < table->variable_count; i++)
        if (!table->variables[i].used)
            cw_warn(diags, CW_DIAG_UNUSED_VARIABLE, cw_at(rule->source, table->variables[i].name),
                    "this variable is never used");
    cw_note(diags, CW_DIAG_GOLLY_REFUSES, cw_in_file(rule->source->name),
            "Golly runs a %s table only once its script RuleTableToTree has converted it",
            table->layout->name);
    if (!rule->phases[0]->sums)
        cw_note(diags, CW_DIAG_UNDECIDED, cw_in_file(rule->source->name),
                "the table is too large to look for lines that never decide");
    return CW_OK;
}

static void clear_phase_view(void *definition)
{
    cw_sums_clear(&((phase_view *)definition)->sums);
}

static cw_stencil make_stencil(const cw_tiled_layout *layout, unsigned role, phase_view *self)
{
    const bool is_block = layout->outputs == CW_CORNERS;
    cw_stencil stencil = {self->offsets,
                          .reach = layout->inputs > CW_CORNERS ? 2 : 1,
                          {1, 1, 1},
                          is_block ? CW_SQUARES : CW_TRIANGLES};
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            for (unsigned input = 0; input < layout->inputs; input++) {
                const cw_offset offset = cw_tiled_offset(layout, role, input);
                if (offset.dx != dx || offset.dy != dy)
                    continue;
                stencil.centre = dx == 0 && dy == 0 ? stencil.size : stencil.centre;
                self->offsets[stencil.size] = offset;
                self->input_of[stencil.size++] = (uint8_t)input;
            }
        }
    }
    return stencil;
}

static cw_status add_phase(cw_rule *rule, cw_rule_period period, unsigned number)
{
    static const cw_model model = {
        .noun = "a table", .decide = decide, .clause = cw_table_clause, .clear = clear_phase_view};
    cw_table *table = rule->definition;
    const cw_phase_place at = cw_phase_place_of(period, number);
    const unsigned role = table->layout->outputs == CW_CORNERS
                              ? (at.x + 2 * at.y) ^ table->layout->origins[at.time]
                              : at.x != at.y;
    cw_rule *phase = rule->phases[number] = calloc(1, sizeof *phase);
    phase_view *self = phase ? cw_rule_define(phase, &model, sizeof *self) : NULL;
    if (!self)
        return CW_ERR_MEMORY;
    phase->whole = rule;
    phase->n_states = rule->n_states;
    phase->clause_count = rule->clause_count;
    phase->stencil = make_stencil(table->layout, role, self);
    rule->fills_space |= cw_rule_next(phase, (const uint8_t[CW_MAX_INPUTS]){0}) != 0;
    CW_TRY(cw_tiled_tabulate(table, &phase->stencil, self->input_of, &self->sums));
    phase->sums = self->sums.rung_count > 0 ? &self->sums : NULL;
    return CW_OK;
}

bool cw_is_tiled_table(const cw_syntax *syntax, const cw_section *section)
{
    return section->kind == CW_SECTION_TABLE &&
           cw_tiled_layout_named(cw_table_neighborhood_name(syntax, section));
}

cw_status cw_tiled_define(cw_rule *rule, const cw_section *section, cw_diags *diags)
{
    static const cw_model model = {.noun = "a table of triangles",
                                   .is_symmetric = cw_phases_are_symmetric,
                                   .clause = cw_table_clause,
                                   .prove_dead = prove_dead,
                                   .check = check,
                                   .clear = cw_table_clear};
    cw_table *table = cw_rule_define(rule, &model, sizeof *table);
    if (!table)
        return CW_ERR_MEMORY;
    table->layout = cw_tiled_layout_named(cw_table_neighborhood_name(&rule->syntax, section));
    CW_TRY(cw_table_read(rule, section, &cw_tiled_form, diags));
    rule->block_states = table->layout->outputs == CW_CORNERS ? rule->n_states : 0;
    rule->noun = rule->block_states ? "a table of blocks" : NULL;
    const cw_rule_period period = {2, 2, table->layout->steps};
    for (unsigned number = 0; number < cw_phase_count(period); number++)
        CW_TRY(add_phase(rule, period, number));
    rule->stencil = rule->phases[0]->stencil;
    rule->stencil.period = period;
    return CW_OK;
}

bool cw_tiled_line_example(const cw_rule *phase, uint64_t number, uint8_t surroundings[])
{
    if (phase->model->decide != decide || phase->clause_count == 0)
        return false;
    const cw_table *table = table_of(phase);
    const phase_view *self = phase->definition;
    uint8_t inputs[CW_MAX_INPUTS];
    cw_transition_member(table, &table->transitions[number % table->transition_count],
                         number / table->transition_count, inputs);
    for (size_t i = 0; i < phase->stencil.size; i++)
        surroundings[i] = inputs[self->input_of[i]];
    return true;
}
