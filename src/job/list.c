/* The job of the command `list`. */
#include <stdlib.h>
#include <string.h>

#include "base/choices.h"
#include "job/job.h"
#include "os/path.h"
#include "rule/aliases.h"

typedef struct {
    cw_context *context;
    FILE *stream;
    json_t *answer; /* for --json */
    json_t *list;   /* of the section in hand */
    cw_aliases aliases;
} listing;

static void add_row(listing *self, cw_slice name, cw_slice rule, cw_slice about)
{
    enum { NAME_WIDTH = 22, RULE_WIDTH = 20 };
    if (cw_setting(self->context, CW_SET_JSON)) {
        self->list =
            cw_json_append(self->list, json_pack("{so so so}", "name", cw_json_text(name), "rule",
                                                 cw_json_text(rule), "about", cw_json_text(about)));
        return;
    }
    fprintf(self->stream, "  %-*.*s %-*.*s%s", NAME_WIDTH, CW_SHOW(name),
            about.length ? RULE_WIDTH : 0, CW_SHOW(rule), about.length ? " " : "");
    for (cw_slice line; cw_take_line(&about, &line); fputs(about.length ? " " : "", self->stream))
        cw_put_visible(line, self->stream);
    fputc('\n', self->stream);
}

static cw_slice first_sentence(cw_slice text)
{
    text = cw_slice_trim(text);
    for (size_t i = 1; i < text.length; i++)
        if (text.at[i - 1] == '.' && (text.at[i] == ' ' || text.at[i] == '\n'))
            return (cw_slice){text.at, i};
    return text;
}

static cw_status add_rule_file(listing *self, const char *path)
{
    cw_rule *rule;
    CW_TRY(cw_context_load_rule(self->context, path, CW_READ_ALL, &self->context->diags, &rule));
    const cw_section *prose = cw_syntax_section(cw_rule_syntax(rule), CW_SECTION_RULE);
    add_row(self, cw_slice_of(cw_rule_name(rule)), cw_slice_of(cw_path_name(path)),
            first_sentence(prose ? prose->body : cw_slice_of("")));
    cw_rule_free(rule);
    return CW_OK;
}

static bool has_file(const cw_aliases *aliases, const char *name)
{
    for (size_t i = 0; i < aliases->names.count; i++)
        if (strcmp(aliases->names.items[i], name) == 0 &&
            cw_is_rule_path(cw_slice_of(aliases->meanings.items[i])))
            return true;
    return false;
}

static cw_status list_rules(listing *self)
{
    const cw_strings *names = &self->aliases.names;
    char *const *meanings = self->aliases.meanings.items;
    for (size_t i = 0; i < names->count; i++)
        CW_TRY(cw_is_rule_path(cw_slice_of(meanings[i])) ? add_rule_file(self, meanings[i])
                                                         : CW_OK);
    for (size_t i = 0; i < names->count; i++)
        if (!has_file(&self->aliases, names->items[i]) &&
            (i == 0 || strcmp(meanings[i], meanings[i - 1]) != 0))
            add_row(self, cw_slice_of(names->items[i]), cw_slice_of(meanings[i]), cw_slice_of(""));
    return CW_OK;
}

/* A matrix names no rule, but its folder does. */
static cw_slice rule_of_folder(const listing *self, const char *name)
{
    const char *file = cw_aliases_find(&self->aliases, (cw_slice){name, strcspn(name, "/")});
    return !file                                ? cw_slice_of("")
           : cw_is_rule_path(cw_slice_of(file)) ? cw_path_stem(file)
                                                : cw_slice_of(file);
}

static cw_status add_pattern(listing *self, const char *name)
{
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    const cw_pattern *pattern = &loaded.pattern;
    char *path;
    cw_status status = cw_find_shipped_pattern(&self->context->search, name, &path);
    if (status == CW_OK && path)
        status = cw_load_file(path, &(cw_load_options){0}, &self->context->diags, &loaded);
    if (status == CW_OK)
        add_row(self, cw_slice_of(name),
                pattern->rule ? cw_slice_of(pattern->rule) : rule_of_folder(self, name),
                first_sentence(cw_slice_of(
                    pattern->notes.comments.count ? pattern->notes.comments.items[0] : "")));
    free(path);
    cw_loaded_clear(&loaded);
    return status;
}

static cw_status list_patterns(listing *self)
{
    cw_strings names = {0};
    cw_status status = cw_list_shipped_patterns(&self->context->search, true, &names);
    for (size_t i = 0; status == CW_OK && i < names.count; i++)
        status = add_pattern(self, names.items[i]);
    cw_strings_clear(&names);
    return status;
}

static cw_status add_section(listing *self, const char *name, cw_status (*add_rows)(listing *))
{
    if (!cw_setting(self->context, CW_SET_JSON)) {
        fprintf(self->stream, "%s:\n", name);
        return add_rows(self);
    }
    self->list = json_array();
    const cw_status status = add_rows(self);
    self->answer = cw_json_put(self->answer, name, self->list);
    return status;
}

static cw_status list(cw_context *context)
{
    const bool both = context->operands.count == 0;
    cw_choices choices = {.suggestion.typed = cw_slice_of(both ? "" : context->operands.items[0])};
    const bool rules = both || cw_choices_offer(&choices, "rules");
    const bool patterns = both || cw_choices_offer(&choices, "patterns");
    if (!rules && !patterns)
        return cw_choices_refuse(&choices, "list of", CW_DIAG_USAGE, CW_NOWHERE, &context->diags);
    if (!cw_path_is_folder(context->search.shipped))
        return cw_error(&context->diags, CW_DIAG_CANNOT_READ, cw_in_file(context->search.shipped),
                        "the shipped rules and patterns are not there");
    cw_output output;
    CW_TRY(cw_open_results(context, NULL, &output));
    listing self = {context, output.stream, cw_setting(context, CW_SET_JSON) ? json_object() : NULL,
                    .list = NULL};
    cw_status status = cw_aliases_read(context->search.shipped, &context->diags, &self.aliases);
    status = cw_worse(status,
                      rules && status == CW_OK ? add_section(&self, "rules", list_rules) : CW_OK);
    status =
        cw_worse(status, patterns && status == CW_OK ? add_section(&self, "patterns", list_patterns)
                                                     : CW_OK);
    cw_aliases_clear(&self.aliases);
    if (cw_setting(context, CW_SET_JSON))
        status = cw_worse(status, cw_json_write_line(self.answer, output.stream));
    return cw_close_results(context, &output, status);
}

const cw_job cw_job_list = {
    .name = "list",
    .most_operands = 1,
    .settings = {CW_SET_JSON},
    .perform = list,
};
