#include "authoring/pin/pin.h"

#include <stdlib.h>

#include "authoring/pin/difference.h"
#include "base/array.h"
#include "os/stream.h"
#include "rule/kinds.h"
#include "rule/lookup.h"
#include "rule/pin/diagram_text.h"

/* In bytes. A longer diagram gives way to the rule's own text, if that is shorter. */
enum { LONGEST_PREFERRED_DIAGRAM = 256 << 10 };

static const char pinned_name[] = "the pinned rule";

/* NULL for a rule that has no file. A table or tree beside @LOGIC is known to equal it. */
static const cw_section *defining_section(const cw_rule *rule)
{
    const cw_syntax *syntax = cw_rule_syntax(rule);
    const cw_section *logic = cw_syntax_section(syntax, CW_SECTION_LOGIC);
    const cw_section *table = cw_syntax_section(syntax, CW_SECTION_TABLE);
    const cw_section *tree = cw_syntax_section(syntax, CW_SECTION_TREE);
    /* Of a table and a tree, only one is read, and only a table has clauses. */
    const bool is_table = !tree || cw_rule_is_in_clauses(rule);
    return logic ? logic : is_table ? table : tree;
}

/* Leaves out the lines that are empty or only a comment. */
static cw_status write_definition(const cw_rule *rule, const cw_section *section, char **text)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    fputs(section->kind == CW_SECTION_LOGIC   ? "@LOGIC\n"
          : section->kind == CW_SECTION_TABLE ? "@TABLE\n"
                                              : "@TREE\n",
          builder.stream);
    cw_slice line;
    for (cw_slice rest = section->body; cw_take_line(&rest, &line);) {
        line = cw_slice_trim(line);
        if (line.length > 0 && line.at[0] != '#')
            cw_write_line_of_copy(rule, line, builder.stream);
    }
    cw_write_base_section(rule, builder.stream);
    return cw_text_end(&builder, text);
}

cw_status cw_pin_write(const cw_rule *rule, cw_pin_form *form, char **text)
{
    *form = CW_PIN_DIAGRAM;
    CW_TRY(cw_rule_diagram_text(rule, text));
    const cw_section *section = defining_section(rule);
    const size_t own_length = section ? section->body.length : 0;
    const bool diagram_says_all = !cw_rule_has_outside_line(rule) && !cw_rule_sees_absence(rule) &&
                                  cw_rule_in_one_row(rule) == rule;
    if (*text && diagram_says_all &&
        strlen(*text) <= CW_MAX(own_length, (size_t)LONGEST_PREFERRED_DIAGRAM))
        return CW_OK;
    free(*text);
    *text = NULL;
    *form = section ? CW_PIN_DEFINITION : CW_PIN_STRING;
    return section ? write_definition(rule, section, text)
                   : cw_set_string(text, cw_slice_of(cw_rule_name(rule)));
}

static cw_status read_string(const cw_source *source, cw_diags *diags, cw_rule **pinned)
{
    const cw_slice text = cw_slice_trim(cw_source_text(source));
    CW_TRY(cw_rule_from_string(text, cw_at(source, text), diags, pinned));
    return *pinned ? CW_OK
                   : cw_error(diags, CW_DIAG_BAD_SUITE, cw_at(source, text),
                              "'%.*s' is not a rule string", CW_SHOW(text));
}

static bool is_no_error(const cw_diag *diag, const void *unused)
{
    (void)unused;
    return diag->severity != CW_ERROR;
}

cw_status cw_pin_read(cw_pin_form form, unsigned n_states, cw_source *source, cw_diags *diags,
                      cw_rule **pinned)
{
    const size_t first_diagnostic = diags->count;
    cw_status status;
    if (form == CW_PIN_DEFINITION) {
        status = cw_rule_from_source(source, cw_slice_of(pinned_name), CW_READ_ALL, diags, pinned);
    } else {
        status = form == CW_PIN_STRING
                     ? read_string(source, diags, pinned)
                     : cw_rule_from_diagram_text(source, n_states, pinned_name, diags, pinned);
        cw_source_free(source);
    }
    /* Advice on how a rule is written belongs with the rule, not with its copy. */
    cw_diags_drop(diags, first_diagnostic, is_no_error, NULL);
    return status;
}

static cw_status are_written_alike(const cw_rule *a, const cw_rule *b, bool *alike)
{
    cw_pin_form forms[2];
    char *texts[2] = {NULL, NULL};
    const cw_status status =
        cw_worse(cw_pin_write(a, &forms[0], &texts[0]), cw_pin_write(b, &forms[1], &texts[1]));
    *alike = status == CW_OK && forms[0] == forms[1] && texts[0] && texts[1] &&
             strcmp(texts[0], texts[1]) == 0;
    free(texts[0]);
    free(texts[1]);
    return status;
}

/* Compares the rules, and then what they mean on a grid of one row, if that is something else. */
static cw_status find_change(const cw_rule *rule, const cw_rule *pinned, cw_watcher watcher,
                             FILE *report, cw_diags *diags, bool *has_changed)
{
    cw_diff_question question = {rule, pinned, .renaming = cw_renaming_identity()};
    cw_rule_difference difference;
    cw_status status = cw_find_difference(&question, watcher, report, diags, &difference);
    question.first = cw_rule_in_one_row(rule);
    question.second = cw_rule_in_one_row(pinned);
    if (status == CW_OK && !difference.exists &&
        (question.first != rule || question.second != pinned)) {
        status = cw_find_difference(&question, watcher, NULL, diags, &difference);
        if (difference.exists && report)
            fputs("the rules differ in how they step a grid of one row\n", report);
    }
    free(difference.example);
    *has_changed = difference.exists;
    return status;
}

cw_status cw_pin_check(const cw_rule *rule, const cw_rule *pinned, cw_watcher watcher, FILE *report,
                       cw_diags *diags, bool *has_changed)
{
    *has_changed =
        cw_rule_stencil(rule)->sees_itself_outside != cw_rule_stencil(pinned)->sees_itself_outside;
    if (*has_changed) {
        if (report)
            fputs("the rules differ in what a cell sees beyond the edge of a plane\n", report);
        return CW_OK;
    }
    cw_diags messages = {0};
    cw_status status = find_change(rule, pinned, watcher, report, &messages, has_changed);
    /* A rule that is too large to be compared is still the same while its text is. */
    bool alike = false;
    if (status != CW_OK && status != CW_ERR_STOPPED && status != CW_ERR_MEMORY)
        status = cw_worse(status, are_written_alike(rule, pinned, &alike));
    if (messages.errors > 0 && !alike) {
        cw_diags_move(diags, &messages);
        cw_remedy(diags, "review the change to the rule, and then pin it again");
    }
    cw_diags_clear(&messages);
    return alike ? CW_OK : status;
}
