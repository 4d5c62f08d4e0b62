/* Rules that replace blocks of 2x2 cells, seen a whole block at a time. */
#ifndef CW_AUTHORING_MARGOLUS_H
#define CW_AUTHORING_MARGOLUS_H

#include "rule/rule.h"

/* Notes whether the rule is reversible, and whether it conserves cells. A rule of another kind gets
 * no notes. It fails only for memory. */
cw_status cw_check_margolus(const cw_rule *rule, cw_diags *diags);

/* These write what the rule does to blocks of states 0 and 1: as a table, from its neighborhood
 * line on, and as a rule string. They return false, and write nothing, for a rule of another kind,
 * and so does the second if the blocks have more states. */
bool cw_write_lines_if_margolus(const cw_rule *rule, FILE *stream);
bool cw_write_string_if_margolus(const cw_rule *rule, FILE *stream);

#endif
