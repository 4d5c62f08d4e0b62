/* The writers of the forms, and what they are given. */
#ifndef CW_AUTHORING_COMPILE_WRITERS_H
#define CW_AUTHORING_COMPILE_WRITERS_H

#include "authoring/minimise/words.h"
#include "rule/diagrammed.h"
#include "rule/kinds.h"

typedef struct {
    const cw_rule *rule; /* it has a diagram, unless a writer below says otherwise */
    const char *name;    /* that the written rule gets */
    cw_diags *diags;
    cw_watcher watcher;
    const cw_rule *base; /* the rule that a written `base` line stands for; or NULL */
} cw_compilation;

typedef cw_status cw_form_writer(const cw_compilation *job, FILE *stream);

cw_form_writer cw_write_table, cw_write_tree, cw_write_lookup_table, cw_write_c, cw_write_dot;

/* Someone who asks for a compilation will wait a few seconds for it. */
#define CW_COMPILING_BUDGET UINT64_C(300000000)

/* proof.c. Reads a rule file whose `base` line, if it has one, means `base`. */
cw_status cw_read_written(const cw_rule *base, const char *text, cw_diags *diags, cw_rule **rule);
/* Compares a rule file or a rule string with the job's rule, as cw_prove_equal does. */
cw_status cw_prove_written(const cw_compilation *job, bool is_string, const char *text);

/* tiled.c. Whether the rule is of blocks or triangles, and one of Golly's tables for those holds
 * it. */
bool cw_has_tiled_table(const cw_rule *rule);
cw_form_writer cw_write_tiled_table;

/* logic.c. Whether @LOGIC can say the rule; it then needs no diagram if it adds up neighbours. */
bool cw_has_words(const cw_rule *rule);
cw_form_writer cw_write_logic;

/* own_lines.c. Writes the same part of a @LOGIC section as cw_write_cover. Where two images of a
 * line give different results, words and tables may choose differently, so the caller must prove
 * the lines equal to the table. */
void cw_write_own_lines(const cw_table *table, cw_vocabulary *words, FILE *stream);

/* string.c. cw_write_rule_string needs no diagram. */
cw_form_writer cw_write_rule_string, cw_write_map;
/* The letter that a rule string has for the shape of the neighbourhood, or else W for weights. */
char cw_shape_letter(const cw_sums *sums, const cw_stencil *stencil);
/* Reports that no string is the same as the rule. */
cw_status cw_refuse_rule_string(const cw_compilation *job);

/* rule_file.c. Writes the header of a new table or tree, and the comments of those that it
 * replaces. */
void cw_begin_definition(const cw_compilation *job, const char *header, FILE *stream);
/* Whether the rule is in words that are kept: it stands alone, or it can tell where a neighbour is
 * missing, which lines that are found from its diagram could not. */
bool cw_keeps_own_words(const cw_rule *rule);
/* Writes the rule's own @TABLE in place of a new one. */
void cw_copy_own_table(const cw_compilation *job, FILE *stream);
/* Writes the comments that stand above the first line of the rule's definition. */
void cw_copy_opening_comments(const cw_rule *rule, FILE *stream);
/* Writes the rule's file again, with the section that `write` makes for its table or tree and, if
 * it is `in_words`, for its @LOGIC too. */
cw_status cw_write_rule_file(const cw_compilation *job, cw_form_writer *write, bool in_words,
                             FILE *stream);

static inline cw_place cw_compilation_place(const cw_compilation *job)
{
    return cw_in_file(cw_rule_source(job->rule) ? cw_rule_source(job->rule)->name : NULL);
}

/* Reports, if building has stopped at its budget, that the form would be too large. */
static inline cw_status cw_compilation_check(const cw_compilation *job, cw_status status,
                                             const char *form)
{
    if (status != CW_ERR_LIMIT)
        return status;
    return cw_error(job->diags, CW_DIAG_LIMIT, cw_compilation_place(job),
                    "as a %s, this rule would be too large", form);
}

#endif
