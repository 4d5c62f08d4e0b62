#include "authoring/compile/compile.h"

#include <stdlib.h>

#include "authoring/compile/writers.h"
#include "base/array.h"
#include "base/choices.h"
#include "format/b0.h"
#include "os/stream.h"
#include "rule/parameters.h"

typedef enum {
    FOR_PROGRAMS, /* cellwright cannot read it back */
    RULE_STRING,
    GOLLY_SECTION, /* of a rule file, into which the rule's other sections are carried */
    LOGIC_SECTION, /* the same, but it replaces the rule's @LOGIC too */
} form_kind;

struct cw_form {
    const char *name;
    form_kind kind;
    cw_form_writer *write;
    const char *extension;
    /* Whether it takes a rule that is not of the 3x3 block; NULL if it takes none. */
    bool (*takes)(const cw_rule *rule);
};

static bool may_have_string(const cw_rule *rule)
{
    return !cw_rule_irregularity(rule) && !cw_rule_is_general(rule);
}

static const cw_form forms[] = {
    {"table", GOLLY_SECTION, cw_write_table, ".rule", cw_has_tiled_table},
    {"tree", GOLLY_SECTION, cw_write_tree, ".rule", NULL},
    {"logic", LOGIC_SECTION, cw_write_logic, ".rule", cw_has_words},
    {"rulestring", RULE_STRING, cw_write_rule_string, ".txt", may_have_string},
    {"map", RULE_STRING, cw_write_map, ".txt", NULL},
    {"lut", FOR_PROGRAMS, cw_write_lookup_table, ".lut", NULL},
    {"c", FOR_PROGRAMS, cw_write_c, ".c", NULL},
    {"dot", FOR_PROGRAMS, cw_write_dot, ".dot", NULL},
};

bool cw_form_keeps_source(const cw_form *form)
{
    return form->kind == GOLLY_SECTION;
}

const char *cw_form_extension(const cw_form *form)
{
    return form->extension;
}

const char *cw_form_name(size_t index)
{
    return index < CW_COUNT(forms) ? forms[index].name : NULL;
}

cw_status cw_form_named(const char *name, cw_diags *diags, const cw_form **form)
{
    cw_choices choices = {.suggestion.typed = cw_slice_of(name)};
    for (*form = forms; *form < forms + CW_COUNT(forms); ++*form)
        if (cw_choices_offer(&choices, (*form)->name))
            return CW_OK;
    return cw_choices_refuse(&choices, "form", CW_DIAG_USAGE, CW_NOWHERE, diags);
}

static cw_status prove(const cw_compilation *job, const cw_form *form, const char *text)
{
    const cw_status status = cw_prove_written(job, form->kind == RULE_STRING, text);
    if (status == CW_OK || status >= CW_ERR_STOPPED)
        return status;
    if (status == CW_ERR_INPUT && form->kind == RULE_STRING)
        return cw_refuse_rule_string(job);
    return cw_error(job->diags, CW_DIAG_UNDECIDED, cw_compilation_place(job),
                    "the result of compiling to '%s' could not be proved equal to the rule, so it "
                    "is not written",
                    form->name);
}

static cw_status write_form(const cw_compilation *job, const cw_form *form, FILE *stream)
{
    if (form->kind == FOR_PROGRAMS)
        return form->write(job, stream);
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    cw_status status =
        form->kind == RULE_STRING
            ? form->write(job, builder.stream)
            : cw_write_rule_file(job, form->write, form->kind == LOGIC_SECTION, builder.stream);
    char *text;
    status = cw_worse(status, cw_text_end(&builder, &text));
    if (status == CW_OK && !(form->kind == LOGIC_SECTION && cw_keeps_own_words(job->rule)))
        status = prove(job, form, text);
    if (status == CW_OK)
        fprintf(stream, "%.*s\n", (int)cw_slice_trim(cw_slice_of(text)).length, text);
    free(text);
    return status;
}

/* For a rule that was too large for a diagram when it was read. A rule cannot be changed, so a copy
 * is read, and its diagram is built with a larger budget. */
static cw_status copy_with_diagram(const cw_compilation *job, cw_rule **copy)
{
    const cw_source *original = cw_rule_source(job->rule);
    if (original) {
        CW_TRY(cw_read_edited(job->rule, original->text, copy) == CW_OK ? CW_OK : CW_ERR_MEMORY);
        CW_TRY(cw_rule_compile(*copy, CW_COMPILING_BUDGET, job->watcher));
    }
    return original && cw_rule_diagram(*copy)
               ? CW_OK
               : cw_error(
                     job->diags, CW_DIAG_LIMIT, cw_compilation_place(job),
                     "the rule's diagram is too large to build, so it can be run but not compiled");
}

/* Why the form cannot hold a rule that has no diagram. */
static const char *obstacle_to(const cw_rule *rule, const cw_form *form)
{
    const cw_stencil *stencil = cw_rule_stencil(rule);
    if (cw_has_tiled_table(rule))
        return "only a table or a rule string can hold blocks or triangles";
    if (cw_rule_is_general(rule))
        return "its words read single cells beyond the nearest eight, or tell too many "
               "neighbourhoods apart to list them";
    if (cw_rule_is_alternating(rule))
        return "only a rule string can hold two rules that take turns";
    if (cw_rule_partial_stepping(rule))
        return cw_rule_partial_stepping(rule);
    if (stencil->tiling == CW_TRIANGLES)
        return "only a rule string can hold triangles with weights, or with over 12 neighbours";
    if (form->kind == LOGIC_SECTION)
        return "its mask or weights have too many cells to be spelt out in words";
    return NULL;
}

static cw_status refuse_form(const cw_rule *rule, const cw_form *form, cw_diags *diags)
{
    const char *irregularity = cw_rule_irregularity(rule);
    const char *obstacle = obstacle_to(rule, form);
    char reason[200];
    if (irregularity)
        snprintf(reason, sizeof reason, "it %s, which only a rule in words can do", irregularity);
    else if (obstacle)
        snprintf(reason, sizeof reason, "%s", obstacle);
    else
        sprintf(reason, "that form sees only the eight nearest cells, and this rule has range %d",
                (int)cw_rule_stencil(rule)->reach);
    return cw_error(diags, CW_DIAG_NOT_EXPRESSIBLE, CW_NOWHERE, "cannot compile %.*s to '%s': %s",
                    CW_SHOW(cw_slice_of(cw_rule_name(rule))), form->name, reason);
}

static void warn_of_edges(const cw_rule *rule, const cw_form *form, cw_diags *diags)
{
    if (cw_rule_stencil(rule)->sees_itself_outside && cw_rule_neighborhood(rule))
        cw_warn(diags, CW_DIAG_LOSSY, CW_NOWHERE,
                "at the edge of a bounded plane the result counts the cells outside as state 0, "
                "while %s does not count them",
                cw_rule_name(rule));
    if (cw_rule_outside_as_seen(rule, false) != 0)
        cw_warn(diags, CW_DIAG_LOSSY, CW_NOWHERE,
                "a %s cannot hold the 'outside' line, so it takes the cells beyond a bounded "
                "plane for state 0",
                form->name);
    else if (form->kind != GOLLY_SECTION && cw_rule_outside_as_seen(rule, true) != 0)
        cw_diags_add(diags, cw_rule_minds_edges(rule) ? CW_WARNING : CW_NOTE, CW_DIAG_LOSSY,
                     CW_NOWHERE,
                     "next to a mask or on a map the result takes a missing neighbour for state 0, "
                     "while %s does not count it",
                     cw_rule_name(rule));
}

cw_status cw_compile(const cw_rule *rule, const cw_form *form, cw_slice name, cw_watcher watcher,
                     cw_diags *diags, FILE *stream)
{
    const bool is_taken = form->takes && form->takes(rule);
    const bool is_words = form->kind == LOGIC_SECTION && is_taken;
    if (!cw_rule_neighborhood(rule) && !is_taken)
        return refuse_form(rule, form, diags);
    char *plain_name = cw_slice_copy(cw_split_parameters(name, NULL));
    for (char *at = plain_name; at && (at = strchr(at, '/')) != NULL;)
        *at = '_';
    cw_compilation job = {rule, plain_name, diags, watcher, cw_rule_base(rule)};
    cw_rule *copy = NULL;
    const bool lacks_diagram = cw_rule_neighborhood(rule) && !cw_rule_diagram(rule) &&
                               !(is_words && cw_keeps_own_words(rule));
    cw_status status = plain_name ? CW_OK : CW_ERR_MEMORY;
    if (status == CW_OK && lacks_diagram)
        status = copy_with_diagram(&job, &copy);
    job.rule = copy ? copy : rule;
    if (status == CW_OK)
        status = write_form(&job, form, stream);
    const bool keeps_words =
        is_words ? cw_keeps_own_words(rule) : form->kind == GOLLY_SECTION && cw_rule_source(rule);
    if (status == CW_OK && !keeps_words && cw_rule_in_one_row(rule) != rule &&
        form->write != cw_write_rule_string)
        cw_note(
            diags, CW_DIAG_LOSSY, CW_NOWHERE,
            "the result grows downwards, and does not step a grid of one row in place as %s does",
            cw_rule_name(rule));
    if (status == CW_OK && (is_words || form->kind == GOLLY_SECTION))
        cw_note_b0_of_string(rule, diags);
    if (status == CW_OK && !is_words)
        warn_of_edges(rule, form, diags);
    if (status == CW_OK && is_words && cw_rule_stencil(rule)->sees_itself_outside)
        cw_note(diags, CW_DIAG_LOSSY, CW_NOWHERE,
                "next to a mask the result does not count the cells outside, while %s counts them "
                "as state 0",
                cw_rule_name(rule));
    cw_rule_free(copy);
    free(plain_name);
    return status;
}

cw_status cw_compile_to_text(const cw_rule *rule, const char *form_name, const char *name,
                             cw_diags *diags, char **text)
{
    const cw_form *form;
    cw_text_builder builder;
    *text = NULL;
    CW_TRY(cw_form_named(form_name, diags, &form));
    CW_TRY(cw_text_begin(&builder));
    const cw_status status =
        cw_compile(rule, form, cw_slice_of(name), (cw_watcher){0}, diags, builder.stream);
    CW_TRY(cw_text_end(&builder, text));
    if (status != CW_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}

cw_status cw_compile_to_table(const cw_rule *rule, cw_diags *diags, cw_rule **table)
{
    char *text;
    *table = NULL;
    CW_TRY(cw_compile_to_text(rule, "table", "compiled", diags, &text));
    const cw_status status = cw_read_written(cw_rule_base(rule), text, diags, table);
    free(text);
    return status;
}
