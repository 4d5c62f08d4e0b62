#include <stdlib.h>

#include "rule/kinds.h"
#include "rule/model.h"

static cw_decision decide(const cw_rule *rule, const void *index, const uint8_t cells[])
{
    (void)index;
    return (cw_decision){cw_rulestring_next(rule->definition, cells), CW_NO_CLAUSE, false};
}

/* On a graph, a count that is higher than a string can list is in neither of its lists. */
static cw_decision decide_at(const cw_rule *rule, const cw_site *site)
{
    const cw_rulestring *string = rule->definition;
    const cw_neighborhood *neighborhood = rule->neighborhood;
    if (!site->is_graph)
        return cw_rule_decide(rule, NULL, site->states);
    size_t count = 0;
    for (size_t i = 1; i < site->size; i++)
        count += site->states[i] == 1;
    uint8_t block[CW_CELLS] = {[CW_C] = site->states[0]};
    if (count >= neighborhood->size)
        return (cw_decision){
            string->family->next(&(cw_verdict){block[CW_C], string->n_states, .on = false}),
            CW_NO_CLAUSE, false};
    for (size_t input = 1; input <= count; input++)
        block[neighborhood->cells[input]] = 1;
    return decide(rule, NULL, block);
}

/* Whether it is a Life-like or Generations string in which only the number of neighbours counts. */
static bool only_counts(const cw_rulestring *string)
{
    const unsigned neighbors = cw_neighbor_bits(string->neighborhood);
    int seen[2][CW_CELLS] = {{0}}; /* by the cell and the count: 1 more than `on`, once known */
    bool counts = string->notation == CW_NOTATION_COUNTS &&
                  (string->family == &cw_two_state || string->family == &cw_generations);
    for (unsigned block = 0; counts && block < CW_BINARY_BLOCKS; block++) {
        int *known = &seen[block & 1][__builtin_popcount(block & neighbors)];
        counts = *known == 0 || *known == 1 + string->on[block];
        *known = 1 + string->on[block];
    }
    return counts;
}

static cw_node build_diagram(const cw_rule *rule, const cw_cube *within, cw_diagram *diagram)
{
    (void)within;
    return cw_rulestring_diagram(rule->definition, diagram);
}

static const cw_model model = {
    .noun = "a rule string",
    .decide = decide,
    .decide_at = decide_at,
    .is_symmetric = cw_block_rule_is_symmetric,
    .build_diagram = build_diagram,
};

static cw_status define(cw_rule *rule, const cw_rulestring *string)
{
    cw_rulestring *copy = rule ? cw_rule_define(rule, &model, sizeof *copy) : NULL;
    if (!copy)
        return CW_ERR_MEMORY;
    *copy = *string;
    rule->takes_any_neighbors = only_counts(string);
    rule->needs_one_row = string->neighborhood == &cw_one_dimensional;
    cw_rule_set_neighborhood(rule, string->n_states, string->neighborhood);
    char name[CW_RULESTRING_SIZE];
    cw_rulestring_format(string, name);
    CW_TRY(cw_rule_name_as_string(rule, name));
    return cw_rule_compile(rule, CW_UNLIMITED_WORK, (cw_watcher){0});
}

static cw_status make_stored_step(const void *string, cw_phase_place at, cw_rule **out)
{
    const cw_rulestring step = cw_rulestring_stored_step(string, at.time);
    cw_rule *rule = calloc(1, sizeof *rule);
    return cw_rule_hand_over(rule, define(rule, &step), out);
}

cw_status cw_elementary_read(cw_slice text, cw_rule **out)
{
    *out = NULL;
    int64_t number;
    if (!cw_take_prefix(&text, "W") || !cw_slice_only(text, "0123456789 ") ||
        !cw_slice_integer(text, &number) || number > UINT8_MAX)
        return CW_OK;
    cw_rulestring string = {.neighborhood = &cw_one_dimensional,
                            .family = &cw_two_state,
                            .n_states = 2,
                            .notation = CW_NOTATION_WOLFRAM};
    for (unsigned block = 0; block < CW_BINARY_BLOCKS; block++)
        string.on[block] = number >> cw_wolfram_index(&string, block) & 1;
    cw_rule *rule = calloc(1, sizeof *rule);
    return cw_rule_hand_over(rule, define(rule, &string), out);
}

cw_status cw_rulestring_read(cw_slice text, cw_place place, cw_diags *diags, cw_rule **out)
{
    *out = NULL;
    bool recognised;
    cw_rulestring string;
    CW_TRY(cw_rulestring_parse(text, place, diags, &recognised, &string));
    if (!recognised)
        return CW_OK;
    cw_rule *rule = calloc(1, sizeof *rule);
    cw_status status = define(rule, &string);
    /* A background that has come to life either stays alive, or blinks. */
    const cw_rule_period period = {1, 1, string.on[CW_BINARY_BLOCKS - 1] ? 1 : 2};
    if (status == CW_OK && string.on[0])
        status = cw_rule_of_phases(period, make_stored_step, &string, &rule->stored);
    if (status == CW_OK && string.notation == CW_NOTATION_WOLFRAM)
        status = cw_elementary_read(cw_slice_of(rule->name), &rule->in_one_row);
    return cw_rule_hand_over(rule, status, out);
}
