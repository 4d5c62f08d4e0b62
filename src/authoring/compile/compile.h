/* Writes a rule in another form. A new form is one function in writers.h, and one row in compile.c.
 */
#ifndef CW_AUTHORING_COMPILE_COMPILE_H
#define CW_AUTHORING_COMPILE_COMPILE_H

#include "authoring/diff/changes.h"

typedef struct cw_form cw_form;

/* NULL past the last. */
const char *cw_form_name(size_t index);
/* Reports an unknown name. */
cw_status cw_form_named(const char *name, cw_diags *diags, const cw_form **form);
/* With its dot. */
const char *cw_form_extension(const cw_form *form);
/* Whether the form is a rule file that keeps all the sections and comments of its source, and so
 * may overwrite it. */
bool cw_form_keeps_source(const cw_form *form);

/* Writes the rule under that name, with '_' for each '/'. After a failure nothing has been written.
 * A form that cellwright can read is first read back and proved equal to the rule. */
cw_status cw_compile(const cw_rule *rule, const cw_form *form, cw_slice name, cw_watcher watcher,
                     cw_diags *diags, FILE *stream);

typedef struct {
    const cw_changes *changes;
    const char *base; /* the text of the `base` line; NULL if the first rule cannot be named */
    const char *path; /* of the file */
    cw_watcher watcher;
} cw_changed_rule;

/* changed.c. Writes a rule file that has the base and the changes, and is proved equal to the rule
 * that they lead to. Where no such file can be, a note says why, and that rule is written whole. */
cw_status cw_write_changed_rule(const cw_changed_rule *asked, cw_diags *diags, FILE *stream);

/* The text that cw_compile writes in the form of that name, for the caller to free; NULL after a
 * failure. */
cw_status cw_compile_to_text(const cw_rule *rule, const char *form_name, const char *name,
                             cw_diags *diags, char **text);
/* The same rule as a table, for the caller to free. */
cw_status cw_compile_to_table(const cw_rule *rule, cw_diags *diags, cw_rule **table);

/* proof.c. Reads a text in place of the rule's file, as cw_rule_from_edit does. It reports nothing.
 */
cw_status cw_read_edited(const cw_rule *rule, const char *text, cw_rule **again);

#endif
