/* The families of rules that are written as strings, beyond Life-like ones: what each makes of its
 * fields. A maker may leave a rule in `*out` even when it fails. */
#ifndef CW_RULE_FAMILIES_FAMILIES_H
#define CW_RULE_FAMILIES_FAMILIES_H

#include "rule/families/fields.h"
#include "rule/string/spelling.h"

cw_status cw_make_range_rule(cw_rule_fields *fields, cw_rule **out);
/* Fields that have a name already are of MCell's game, in which cells are never stored inverted,
 * and states above 1 are walls. */
cw_status cw_make_margolus_rule(cw_rule_fields *fields, cw_rule **out);
cw_status cw_make_triangular_rule(cw_rule_fields *fields, const cw_spelling *spelling,
                                  cw_rule **out);

/* For a shape whose offsets all count once, by its letter. */
bool cw_is_in_shape(char letter, int64_t dx, int64_t dy, int64_t range);
/* Adds the offsets of the fields' shape at their range, and sets the reach and the tiling. */
cw_status cw_add_shape(cw_rule_fields *fields);
/* If empty space comes to life, adds the rule for cells that are stored inverted, or refuses. */
cw_status cw_allow_for_b0(const cw_rule_fields *fields, cw_rule *rule);

typedef struct {
    const char *name;
    cw_family_notation notation;
    cw_status (*add_sums)(cw_rule_fields *fields); /* NULL for Margolus */
    cw_sum_wording wording;
} cw_mcell_game;

/* NULL if there is no such game, or it is not supported. */
const cw_mcell_game *cw_mcell_game_named(cw_slice name);

#endif
