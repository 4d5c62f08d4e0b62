/* The job of the command `diff`. */
#include "authoring/compile/compile.h"
#include "authoring/diff/changes.h"
#include "job/job.h"
#include "os/path.h"
#include "rule/parameters.h"
#include "verify/run/pattern_diff.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    cw_context *context;
    cw_diff_question question;
    cw_states states;
    cw_diff diff;
    cw_changes changes;
    cw_watcher watcher;
} work;

static cw_status save_example(const work *self, const char *path)
{
    cw_loaded example;
    cw_loaded_init(&example);
    cw_status status =
        cw_diff_example(&self->question, &self->diff, &self->context->diags, &example);
    if (status == CW_OK)
        status = cw_write_pattern(self->context, path, &example, NULL);
    cw_loaded_clear(&example);
    return status;
}

static bool is_installed(const cw_search *search, const char *path)
{
    bool is_so = search->shipped && cw_slice_starts(cw_slice_of(path), search->shipped);
    for (size_t i = 0; i < search->last_folders.count; i++)
        is_so |= cw_slice_starts(cw_slice_of(path), search->last_folders.items[i]);
    return is_so;
}

/* How a rule file at `path` must name the first rule. A string or an installed rule keeps its name,
 * unless the new file would hide that. Any other is named by its path from the new file's folder.
 */
static cw_status name_base(const work *self, const char *path, char **base)
{
    const cw_source *source = cw_rule_source(self->question.first);
    const cw_slice given =
        cw_split_grid_suffix(cw_slice_of(self->context->operands.items[0]), &(cw_slice){0});
    cw_slice parameters = {0};
    const cw_slice name = cw_split_parameters(given, &parameters);
    *base = NULL;
    if (!source || (!cw_is_rule_path(name) && !cw_slice_same(name, cw_path_stem(path)) &&
                    is_installed(&self->context->search, source->name)))
        return cw_set_string(base, given);
    if (!cw_path_is_file(source->name) || cw_path_is_special(source->name))
        return CW_OK;
    char *folder = cw_path_folder(path);
    char *file = !folder                  ? NULL
                 : source->name[0] == '/' ? strdup(source->name)
                                          : cw_path_seen_from(folder, source->name);
    *base = file ? cw_name_with_parameters(cw_slice_of(file), parameters) : NULL;
    free(folder);
    free(file);
    return *base ? CW_OK : CW_ERR_MEMORY;
}

static cw_status save_rule(const work *self, const char *path)
{
    cw_context *context = self->context;
    if (self->question.states || cw_setting(context, CW_SET_MAP))
        return cw_usage_error(context, "with --map or --states the changes are not a whole rule, "
                                       "so -o can only save the example, as a pattern");
    char *base;
    CW_TRY(name_base(self, path, &base));
    cw_output output;
    cw_status status = cw_open_results(context, path, &output);
    if (status == CW_OK) {
        const cw_changes none = {.from = self->question.first, .to = self->question.second};
        const cw_changed_rule asked = {self->changes.from ? &self->changes : &none, base, path,
                                       self->watcher};
        status = cw_close_results(context, &output,
                                  cw_write_changed_rule(&asked, &context->diags, output.stream));
    }
    free(base);
    return status;
}

static cw_status report(const work *self)
{
    cw_context *context = self->context;
    const cw_diff *diff = &self->diff;
    context->answer_is_no = !cw_diff_is_equal(diff);
    if (context->answer_is_no &&
        cw_rule_states(self->question.first) != cw_rule_states(self->question.second) &&
        !self->question.states && !cw_setting(context, CW_SET_MAP))
        cw_note(&context->diags, CW_DIAG_STATE_RANGE, CW_NOWHERE,
                "the rules have %u and %u states, and every neighbourhood with a state that one "
                "lacks is counted; see --states and --map",
                cw_rule_states(self->question.first), cw_rule_states(self->question.second));
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    if (path && cw_slice_is_any_case(cw_path_extension(path), ".rule"))
        CW_TRY(save_rule(self, path));
    else if (path && context->answer_is_no && diff->example_outside)
        cw_note(&context->diags, CW_DIAG_UNSUITABLE, cw_in_file(path),
                "this is not written, since the example has cells outside the grid");
    else if (path && context->answer_is_no)
        CW_TRY(save_example(self, path));
    cw_pause_progress(context);
    if (cw_setting(context, CW_SET_JSON))
        return cw_write_json_results(
            context, cw_changes_add_json(cw_diff_json(&self->question, diff), &self->changes));
    const size_t most_lines = cw_results_are_on_terminal(context) ? CW_FEW_CHANGES : SIZE_MAX;
    cw_output output;
    CW_TRY(cw_open_results(context, NULL, &output));
    return cw_close_results(
        context, &output,
        cw_diff_write_whole(&self->question, diff, &self->changes, most_lines, output.stream));
}

static cw_status compare(work *self)
{
    cw_context *context = self->context;
    const char *states = cw_setting(context, CW_SET_STATES);
    const cw_states own = cw_states_below(cw_rule_states(self->question.first));
    if (states && !cw_states_parse(cw_slice_of(states), &self->states))
        return cw_usage_error(context, "--states takes a list such as 0-5 or 0,1,3, not '%s'",
                              states);
    const cw_states common = cw_states_common(&self->states, &own);
    if (!cw_states_same(&common, &self->states))
        return cw_usage_error(context, "--states: the states of %s run from 0 to %u",
                              cw_rule_name(self->question.first),
                              cw_rule_states(self->question.first) - 1);
    self->question.states = states ? &self->states : NULL;
    CW_TRY(cw_renaming_setting(context,
                               &(cw_legend){.known = cw_rule_appearance(self->question.first)},
                               &(cw_legend){.known = cw_rule_appearance(self->question.second)},
                               &self->question.renaming));
    self->watcher = cw_begin_stage(context, "comparing");
    cw_status status = cw_diff_rules(&self->question, self->watcher, &context->diags, &self->diff);
    if (status == CW_OK && !cw_diff_is_equal(&self->diff))
        status = cw_find_changes(&self->question, self->watcher, &self->changes);
    if (status == CW_OK)
        status = report(self);
    cw_changes_clear(&self->changes);
    cw_diff_clear(&self->diff);
    return status;
}

static cw_status report_patterns(cw_context *context, const cw_compared *compared)
{
    context->answer_is_no = compared->difference.count > 0;
    if (cw_setting(context, CW_SET_JSON))
        return cw_write_json_results(context, cw_pattern_diff_json(compared));
    cw_output output;
    CW_TRY(cw_open_results(context, NULL, &output));
    cw_pattern_diff_write(compared, output.stream);
    return cw_close_results(context, &output, CW_OK);
}

static cw_status diff_patterns(cw_context *context)
{
    if (cw_setting(context, CW_SET_OUTPUT) || cw_setting(context, CW_SET_STATES))
        return cw_usage_error(context, "-o and --states are for rules, and these are patterns");
    cw_renaming renaming;
    CW_TRY(cw_renaming_setting(context, NULL, NULL, &renaming));
    cw_loaded patterns[2];
    cw_status status = CW_OK;
    for (size_t i = 0; i < CW_COUNT(patterns); i++) {
        cw_loaded_init(&patterns[i]);
        status = cw_worse(
            status, cw_context_load_pattern(context, context->operands.items[i], &patterns[i]));
    }
    if (status == CW_OK) {
        cw_compared compared;
        status = cw_diff_patterns(&context->search, &patterns[0], &patterns[1], &renaming,
                                  &context->diags, &compared);
        status = status == CW_OK ? report_patterns(context, &compared) : status;
        cw_compared_clear(&compared);
    }
    cw_loaded_clear(&patterns[0]);
    cw_loaded_clear(&patterns[1]);
    return status;
}

static cw_status are_patterns(cw_context *context, bool *found)
{
    char *const *names = context->operands.items;
    cw_operand_kind kinds[2];
    for (size_t i = 0; i < 2; i++)
        CW_TRY(cw_classify_operand(&context->search, names[i], &kinds[i]));
    *found = kinds[0] == CW_NAMES_PATTERN || kinds[1] == CW_NAMES_PATTERN;
    if (*found && (kinds[0] == CW_NAMES_RULE || kinds[1] == CW_NAMES_RULE))
        return cw_usage_error(context, "'%s' is a rule, and '%s' is a pattern",
                              names[kinds[1] == CW_NAMES_RULE], names[kinds[0] == CW_NAMES_RULE]);
    /* Two pipes are patterns. */
    *found |= cw_path_is_special(names[0]) && kinds[1] == CW_NAMES_EITHER;
    return CW_OK;
}

static cw_status diff(cw_context *context)
{
    bool patterns = false;
    CW_TRY(are_patterns(context, &patterns));
    if (patterns)
        return diff_patterns(context);
    cw_rule *rules[2];
    cw_status status = CW_OK;
    for (size_t i = 0; i < 2; i++)
        status = cw_worse(status, cw_context_load_rule(context, context->operands.items[i],
                                                       CW_READ_ALL, &context->diags, &rules[i]));
    if (status == CW_OK)
        status = compare(
            &(work){.context = context, .question = {.first = rules[0], .second = rules[1]}});
    cw_rule_free(rules[0]);
    cw_rule_free(rules[1]);
    return status;
}

const cw_job cw_job_diff = {
    .name = "diff",
    .least_operands = 2,
    .most_operands = 2,
    .settings = {CW_SET_SEARCH, CW_SET_SYMBOLS, CW_SET_OUTPUT, CW_SET_MAP, CW_SET_STATES,
                 CW_SET_JSON},
    .perform = diff,
};
