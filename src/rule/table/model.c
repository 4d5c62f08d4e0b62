#include "rule/table/model.h"

#include <stdlib.h>

#include "rule/table/reader.h"

cw_slice cw_table_clause(const cw_rule *rule, size_t number)
{
    const cw_table *table = (rule->whole ? rule->whole : rule)->definition;
    return table->transitions[number].text;
}

static cw_node build_diagram(const cw_rule *rule, const cw_cube *within, cw_diagram *diagram)
{
    return cw_table_diagram(rule->definition, within, false, diagram);
}

static cw_node build_tagged_diagram(const cw_rule *rule, cw_diagram *diagram)
{
    const cw_cube whole = cw_whole_cube(rule->n_states);
    return cw_table_diagram(rule->definition, &whole, true, diagram);
}

void cw_table_clear(void *definition)
{
    cw_table *table = definition;
    free(table->variables);
    free(table->transitions);
}

static const cw_model model = {
    .noun = "a table",
    .decide = cw_table_decide,
    .index = cw_table_index,
    .reasons = cw_table_reasons,
    .is_symmetric = cw_block_rule_is_symmetric,
    .clause = cw_table_clause,
    .prove_dead = cw_table_prove_dead,
    .visit_mutants = cw_table_visit_mutants,
    .build_diagram = build_diagram,
    .build_tagged_diagram = build_tagged_diagram,
    .clear = cw_table_clear,
};

cw_status cw_table_define(cw_rule *rule, const cw_section *section, cw_diags *diags)
{
    static const cw_table_form form = {cw_table_read_settings, cw_table_read_transition};
    cw_table *table = cw_rule_define(rule, &model, sizeof *table);
    CW_TRY(table ? cw_table_read(rule, section, &form, diags) : CW_ERR_MEMORY);
    cw_rule_set_neighborhood(rule, table->n_states, table->neighborhood);
    rule->symmetry = table->symmetry;
    return CW_OK;
}

const cw_table *cw_rule_table(const cw_rule *rule)
{
    return rule->model == &model ? rule->definition : NULL;
}
