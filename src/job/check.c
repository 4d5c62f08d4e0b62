/* The job of the command `check`. */
#include <stdlib.h>
#include <string.h>

#include "authoring/check.h"
#include "authoring/fix.h"
#include "base/choices.h"
#include "base/json.h"
#include "base/limits.h"
#include "job/job.h"
#include "os/file.h"
#include "os/path.h"
#include "os/walk.h"

typedef struct {
    cw_context *context;
    bool allowed[CW_CODE_COUNT];
    cw_output output;
    json_t *found; /* for --json */
} work;

static cw_status allow(work *self, cw_slice name)
{
    cw_choices choices = {.suggestion.typed = name};
    for (cw_code code = 0; code < CW_CODE_COUNT; code++) {
        if (cw_choices_offer(&choices, cw_code_name(code))) {
            self->allowed[code] = true;
            return CW_OK;
        }
    }
    cw_usage_error(self->context, "there is no code '%.*s'", CW_SHOW(name));
    return cw_did_you_mean(&self->context->diags, &choices.suggestion);
}

static bool is_allowed(const cw_diag *diag, const void *data)
{
    const work *self = data;
    return self->allowed[diag->code] ||
           (diag->severity == CW_NOTE && cw_setting(self->context, CW_SET_QUIET));
}

static bool is_any(const cw_diag *diag, const void *data)
{
    (void)diag, (void)data;
    return true;
}

/* The warnings are this job's results. Errors are not, and go where errors always do. It fails
 * if memory ran out for one, since the answer is then not known. */
static cw_status report(work *self, cw_diags *diags)
{
    const bool ran_out = diags->dropped > 0 && diags->capacity < CW_MAX_DIAGNOSTICS;
    cw_context *context = self->context;
    const cellwright_console *console = &context->console;
    cw_diags_drop(diags, 0, is_allowed, self);
    cw_spell_remedies(context, diags);
    for (size_t i = 0; i < diags->count; i++) {
        const cw_diag *diag = &diags->items[i];
        context->answer_is_no |= diag->severity == CW_WARNING;
        if (cw_setting(context, CW_SET_JSON))
            self->found = cw_json_append(self->found, cw_diag_json(diag));
        /* Not through the output, which would take the colours for control characters. */
        else if (diag->severity != CW_ERROR)
            cw_diag_write(diag, console->colors_results, console->results);
    }
    context->answer_is_no |= diags->dropped > 0;
    cw_diags_drop(diags, 0, is_any, NULL);
    cw_diags_move(&context->diags, diags);
    cw_show_diagnostics(context);
    return ran_out ? CW_ERR_MEMORY : CW_OK;
}

static bool failed_with(const cw_diags *diags, cw_code code)
{
    return diags->errors == 1 && diags->count > 0 && diags->items[diags->count - 1].code == code;
}

/* Replaces the rule, and what was said of it, by those of the file as it then is. */
static cw_status fix(cw_context *context, const char *name, cw_diags *diags, cw_rule **rule)
{
    const char *path = cw_rule_source(*rule) ? cw_rule_source(*rule)->name : NULL;
    if (!path || !cw_is_same_file(path, name) || cw_path_is_gzip(path))
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "--fix rewrites a file, so it needs the path of a plain one, not '%s'",
                        name);
    cw_buffer saved = {0};
    char *fixed = NULL;
    size_t removed;
    cw_status status = cw_file_read(path, diags, &saved);
    if (status == CW_OK)
        status = cw_fix_table(*rule, cw_buffer_slice(&saved), cw_context_watcher(context), diags,
                              &fixed, &removed);
    if (fixed && (status = cw_rewrite_file(context, path, fixed)) == CW_OK) {
        cw_rule_free(*rule);
        cw_diags_clear(diags);
        status = cw_context_load_rule(context, name, CW_READ_ALL, diags, rule);
        cw_note(diags, CW_DIAG_FIXED, cw_in_file(name),
                "%zu useless %s taken out, and the rule is proved to be the same", removed,
                removed == 1 ? "line was" : "lines were");
    }
    free(saved.bytes);
    free(fixed);
    return status;
}

/* Sets `*is_none`, unless that is NULL, and reports nothing, if loading fails with the code `none`.
 */
static cw_status check_rule(work *self, const char *name, cw_code none, bool *is_none)
{
    cw_diags diags = {0};
    cw_rule *rule;
    cw_status status = cw_context_load_rule(self->context, name, CW_READ_ALL, &diags, &rule);
    if (status == CW_OK && cw_setting(self->context, CW_SET_FIX))
        status = fix(self->context, name, &diags, &rule);
    if (status == CW_OK)
        status = cw_check_rule(rule, cw_context_watcher(self->context), &diags);
    if (is_none && status == CW_ERR_INPUT && failed_with(&diags, none)) {
        *is_none = true;
        status = CW_OK;
    } else {
        status = cw_worse(status, report(self, &diags));
    }
    cw_diags_clear(&diags);
    cw_rule_free(rule);
    return status;
}

static bool is_rule_file(const char *path)
{
    return cw_is_rule_path(cw_slice_of(path)) && strcmp(path, "-") != 0;
}

/* A file that only shares its colours or icons with other rules is passed over. */
static cw_status check_folder(work *self, const char *folder)
{
    cw_strings paths = {0};
    cw_status status = cw_find_files(folder, is_rule_file, &self->context->diags, &paths);
    size_t rules = 0;
    for (size_t i = 0; i < paths.count; i++) {
        bool is_hollow = false;
        const bool is_shared = strstr(cw_path_name(paths.items[i]), "-shared.") != NULL;
        status = cw_worse(status, check_rule(self, paths.items[i], CW_DIAG_NO_TABLE,
                                             is_shared ? &is_hollow : NULL));
        rules += !is_hollow;
    }
    cw_strings_clear(&paths);
    if (status != CW_OK || rules > 0)
        return status;
    return cw_error(&self->context->diags, CW_DIAG_RULE_NOT_FOUND, cw_in_file(folder),
                    "there is no .rule, .table or .tree file with a rule in this folder");
}

/* A rule comes before a folder of its name, unless a slash ends the name. */
static cw_status check_one(work *self, const char *name)
{
    if (!cw_path_is_folder(name))
        return check_rule(self, name, CW_DIAG_RULE_NOT_FOUND, NULL);
    bool is_folder = name[strlen(name) - 1] == '/';
    if (!is_folder)
        CW_TRY(check_rule(self, name, CW_DIAG_RULE_NOT_FOUND, &is_folder));
    return is_folder ? check_folder(self, name) : CW_OK;
}

static cw_status check(cw_context *context)
{
    work self = {.context = context};
    for (size_t i = 0; i < context->settings[CW_SET_ALLOW].count; i++)
        for (cw_slice rest = cw_slice_of(context->settings[CW_SET_ALLOW].items[i]);
             rest.length > 0;)
            CW_TRY(allow(&self, cw_take_until(&rest, ',')));
    CW_TRY(cw_open_results(context, NULL, &self.output));
    self.found = cw_setting(context, CW_SET_JSON) ? json_array() : NULL;
    cw_status status = CW_OK;
    for (size_t i = 0; i < context->operands.count; i++)
        status = cw_worse(status, check_one(&self, context->operands.items[i]));
    if (cw_setting(context, CW_SET_JSON)) {
        json_t *answer = json_pack("{sb so}", "clean", status == CW_OK && !context->answer_is_no,
                                   "diagnostics", self.found);
        status = cw_worse(status, cw_json_write_line(answer, self.output.stream));
    }
    return cw_close_results(context, &self.output, status);
}

const cw_job cw_job_check = {
    .name = "check",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .settings = {CW_SET_SEARCH, CW_SET_ALLOW, CW_SET_FIX, CW_SET_JSON},
    .refuses_stale_tables = true,
    .perform = check,
};
