/* A rule, from whichever front end. Once made it never changes, so threads may share it. */
#ifndef CW_RULE_RULE_H
#define CW_RULE_RULE_H

#include "rule/appearance.h"
#include "rule/rulestring.h"
#include "rule/table.h"
#include "rule/tree.h"

typedef enum { CW_RULE_TABLE, CW_RULE_TREE, CW_RULE_STRING } cw_rule_kind;

typedef struct cw_rule {
    char *name; /* as a pattern file should give it */
    unsigned n_states;
    const cw_neighborhood *neighborhood;
    cw_appearance appearance;

    cw_rule_kind kind; /* which of the next three is filled in */
    cw_table table;
    cw_tree tree;
    cw_rulestring string;
    cw_source *source; /* NULL for a rule string */
    cw_syntax syntax;

    bool has_diagram; /* false if it would have taken too long to build */
    cw_diagram diagram;
    cw_node root;

    struct cw_rule *stored_steps[2]; /* of a B0 string, by the generation's parity; else NULL */
} cw_rule;

/* Takes `source` over, also on failure. */
cw_status cw_rule_from_source(cw_source *source, cw_slice name, cw_diags *diags, cw_rule **out);
/* The rule is named by the file's stem. */
cw_status cw_rule_from_file(const char *path, cw_diags *diags, cw_rule **out);
cw_status cw_rule_from_string(const cw_rulestring *string, cw_rule **out);
void cw_rule_free(cw_rule *rule);

/* The next state of the centre, straight from the rule's text and without its diagram. */
unsigned cw_rule_next(const cw_rule *rule, const uint8_t cells[CW_CELLS]);

/* Builds the rule anew in any diagram with the same number of states. */
cw_node cw_rule_build_diagram(const cw_rule *rule, cw_diagram *diagram);

/* Whether a dead cell among dead cells comes to life. If so, `*place` is the line that does it. */
bool cw_rule_changes_background(const cw_rule *rule, cw_place *place);

#endif
