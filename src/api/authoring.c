/* Questions about rules, and answers as text. */
#include <stdlib.h>

#include "api/objects.h"
#include "authoring/check.h"
#include "authoring/compile/compile.h"
#include "authoring/diff/changes.h"
#include "authoring/explain.h"
#include "os/stream.h"

cw_status cw_api_answer(cw_answer_writer *write, const void *question, cellwright_notation notation,
                        cw_diags *diags, char **answer, size_t *length)
{
    *answer = NULL;
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    cw_status status = write(question, notation, diags, builder.stream);
    status = cw_worse(status, cw_text_end(&builder, answer));
    if (status != CW_OK) {
        free(*answer);
        *answer = NULL;
    }
    if (length)
        *length = *answer ? builder.length : 0;
    return status;
}

cellwright_status cellwright_rule_check(cellwright_context *context, const cellwright_rule *rule)
{
    return cw_api_end(
        context, cw_check_rule(rule->rule, cw_context_watcher(context), cw_context_begin(context)));
}

typedef struct {
    cw_diff_question question;
    cw_watcher watcher;
    bool *equal;
} comparison;

static cw_status write_diff(const void *question, cellwright_notation notation, cw_diags *diags,
                            FILE *stream)
{
    const comparison *self = question;
    cw_diff diff;
    cw_status status = cw_diff_rules(&self->question, self->watcher, diags, &diff);
    cw_changes changes = {0};
    if (status == CW_OK && !cw_diff_is_equal(&diff))
        status = cw_find_changes(&self->question, self->watcher, &changes);
    if (status == CW_OK)
        status =
            notation == CELLWRIGHT_JSON
                ? cw_json_write_line(
                      cw_changes_add_json(cw_diff_json(&self->question, &diff), &changes), stream)
                : cw_diff_write_whole(&self->question, &diff, &changes, SIZE_MAX, stream);
    cw_changes_clear(&changes);
    *self->equal = status == CW_OK && cw_diff_is_equal(&diff);
    cw_diff_clear(&diff);
    return status;
}

cellwright_status cellwright_rule_diff(cellwright_context *context, const cellwright_rule *first,
                                       const cellwright_rule *second, const char *map,
                                       cellwright_notation notation, bool *equal, char **answer)
{
    cw_diags *diags = cw_context_begin(context);
    comparison self = {{first->rule, second->rule, cw_renaming_identity(), NULL},
                       cw_context_watcher(context),
                       equal};
    *equal = false;
    *answer = NULL;
    const cw_status status =
        map ? cw_renaming_parse(cw_slice_of(map),
                                &(cw_legend){.known = cw_rule_appearance(first->rule)},
                                &(cw_legend){.known = cw_rule_appearance(second->rule)}, diags,
                                &self.question.renaming)
            : CW_OK;
    return cw_api_end(context, status == CW_OK
                                   ? cw_api_answer(write_diff, &self, notation, diags, answer, NULL)
                                   : status);
}

cw_status cw_api_write_explanation(const void *explanation, cellwright_notation notation,
                                   cw_diags *diags, FILE *stream)
{
    (void)diags;
    if (notation == CELLWRIGHT_JSON)
        return cw_json_write_line(cw_explanation_json(explanation), stream);
    cw_explanation_write(explanation, "", stream);
    return CW_OK;
}

cellwright_status cellwright_rule_explain(cellwright_context *context, const cellwright_rule *rule,
                                          cellwright_place place, const uint8_t *states,
                                          size_t count, cellwright_notation notation, char **answer)
{
    cw_diags *diags = cw_context_begin(context);
    const cw_rule *phase = cw_rule_phase(rule->rule, place.x, place.y, place.generation);
    *answer = NULL;
    cw_explanation explanation = {0};
    cw_status status =
        cw_check_surroundings(phase, states, count, CW_DIAG_USAGE, CW_NOWHERE, diags);
    const cw_rule_traits traits = cw_rule_traits_of(phase);
    const cw_site site = {states, count, .x = place.x, .y = place.y,
                          .generation = place.generation};
    if (status == CW_OK) /* a place does not tell draws or layers, and the answer then says so */
        status = traits.has_chance || traits.uses_layers
                     ? cw_explain(phase, states, &explanation)
                     : cw_explain_site(phase, &site, &explanation);
    if (status == CW_OK)
        status =
            cw_api_answer(cw_api_write_explanation, &explanation, notation, diags, answer, NULL);
    cw_explanation_clear(&explanation);
    return cw_api_end(context, status);
}

typedef struct {
    const cw_rule *rule;
    const char *form;
    cw_watcher watcher;
} compilation;

static cw_status write_compiled(const void *question, cellwright_notation notation, cw_diags *diags,
                                FILE *stream)
{
    (void)notation;
    const compilation *self = question;
    const cw_form *form;
    CW_TRY(cw_form_named(self->form, diags, &form));
    return cw_compile(self->rule, form, cw_slice_of(cw_rule_name(self->rule)), self->watcher, diags,
                      stream);
}

cellwright_status cellwright_rule_compile(cellwright_context *context, const cellwright_rule *rule,
                                          const char *form, char **answer, size_t *length)
{
    const compilation asked = {rule->rule, form, cw_context_watcher(context)};
    return cw_api_end(context, cw_api_answer(write_compiled, &asked, CELLWRIGHT_TEXT,
                                             cw_context_begin(context), answer, length));
}
