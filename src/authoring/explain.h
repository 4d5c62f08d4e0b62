/* Why a cell did what it did, as text and as JSON. */
#ifndef CW_AUTHORING_EXPLAIN_H
#define CW_AUTHORING_EXPLAIN_H

#include "world/world.h"

/* All zero is none. It borrows its rule. */
typedef struct {
    const cw_rule *rule;
    uint8_t *surroundings; /* as a cw_site has them */
    bool *absent;          /* likewise; may be NULL */
    size_t size;
    bool is_graph;
    bool is_bare; /* only the states were given, and no cell of a pattern */
    cw_reasons reasons;
} cw_explanation;

/* Reports a state that the rule lacks or, with that code, a count that is not the size of its
 * stencil. */
cw_status cw_check_surroundings(const cw_rule *rule, const uint8_t surroundings[], size_t count,
                                cw_code code, cw_place place, cw_diags *diags);

/* Each fills in an explanation that is all zero, for the caller to clear even after a failure. The
 * surroundings are in the order of the rule's stencil; as text they are numbers or names of states
 * with commas between, or else digits. */
cw_status cw_explain(const cw_rule *rule, const uint8_t surroundings[],
                     cw_explanation *explanation);
cw_status cw_explain_text(const cw_rule *rule, cw_slice surroundings, cw_diags *diags,
                          cw_explanation *explanation);
cw_status cw_explain_site(const cw_rule *rule, const cw_site *site, cw_explanation *explanation);
/* What the next step makes of a cell. */
cw_status cw_explain_cell(cw_world *world, int64_t x, int64_t y, cw_diags *diags,
                          cw_explanation *explanation);
void cw_explanation_clear(cw_explanation *explanation);

/* Every line of text starts with `indent`. The second writes only what decides, or that nothing
 * does. */
void cw_explanation_write(const cw_explanation *explanation, const char *indent, FILE *stream);
void cw_explanation_write_decision(const cw_explanation *explanation, const char *indent,
                                   FILE *stream);
json_t *cw_explanation_json(const cw_explanation *explanation);
json_t *cw_states_json(const uint8_t states[], size_t count);

#endif
