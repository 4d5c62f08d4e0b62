/* From the text of a rule file to a rule. */
#ifndef CW_RULE_RULE_FILE_H
#define CW_RULE_RULE_FILE_H

#include "rule/rule.h"

/* What becomes of a table or tree that differs from the @LOGIC beside it. */
typedef enum {
    CW_READ_ALL,            /* it is an error */
    CW_READ_LOGIC_IF_STALE, /* it gets a warning, and the rule is the @LOGIC */
    CW_READ_LOGIC_FIRST,    /* it is not read at all */
} cw_rule_reading;

enum { CW_MOST_BASES = 8 }; /* below one rule */

/* Where the rule comes from that a `base` line names. With all zero it can only be a rule string.
 */
typedef struct {
    /* `name` lies in `source`. The rule that is found passes to the one that is being read. */
    cw_status (*find)(const void *context, const cw_source *source, cw_slice name, cw_diags *diags,
                      cw_rule **out);
    const void *context;
    const cw_rule *lent; /* is taken whatever the line says, and must outlive the new rule */
    unsigned depth;      /* how many @BASE sections the text lies within */
} cw_base_finder;

/* Takes `source` over, also on failure. `name` may end in parameters (parameters.h). */
cw_status cw_rule_from_source(cw_source *source, cw_slice name, cw_rule_reading reading,
                              cw_diags *diags, cw_rule **out);
cw_status cw_rule_on_base(cw_source *source, cw_slice name, cw_rule_reading reading,
                          const cw_base_finder *base, cw_diags *diags, cw_rule **out);
/* For an edited copy of a rule's text. It has the name, the parameters and the base of the
 * original, which must outlive it. */
cw_status cw_rule_from_edit(const cw_rule *original, cw_source *source, cw_rule_reading reading,
                            cw_diags *diags, cw_rule **out);
/* The rule is named by the file's stem and the parameters. `base` may be NULL. */
cw_status cw_rule_from_file(const char *path, cw_slice parameters, cw_rule_reading reading,
                            const cw_base_finder *base, cw_diags *diags, cw_rule **out);

/* If the rule's base is a file, writes a @BASE section with a copy of that file. A text that has
 * the section takes its base from there, and so stands alone. */
void cw_write_base_section(const cw_rule *rule, FILE *stream);
/* Writes a line of the rule's file for a copy that stands alone, and so knows no other names: with
 * the values of its parameters, and the rule string in place of a base such as HighLife. */
void cw_write_line_of_copy(const cw_rule *rule, cw_slice line, FILE *stream);

#endif
