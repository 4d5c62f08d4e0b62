/* The job of the command `compile`. */
#include <stdlib.h>
#include <string.h>

#include "authoring/compile/compile.h"
#include "job/batch.h"
#include "os/file.h"
#include "os/path.h"
#include "os/walk.h"
#include "rule/rule_file.h"

/* A base is looked for beside the rule's file, so a file in another folder needs a copy of it. */
static cw_status carry_base(cw_context *context, const cw_rule *rule, const char *path,
                            FILE *stream)
{
    const cw_source *base = cw_rule_base(rule) ? cw_rule_source(cw_rule_base(rule)) : NULL;
    const char *shipped = context->search.shipped;
    if (!base || !cw_names_file(path) || cw_syntax_section(cw_rule_syntax(rule), CW_SECTION_BASE) ||
        (shipped && cw_slice_starts(cw_slice_of(base->name), shipped)))
        return CW_OK;
    char *folder = cw_path_folder(path);
    char *beside = folder ? cw_path_join(folder, cw_path_name(cw_rule_source(rule)->name)) : NULL;
    const cw_status status = beside ? CW_OK : CW_ERR_MEMORY;
    if (beside && !cw_is_same_file(beside, cw_rule_source(rule)->name)) {
        fputc('\n', stream);
        cw_write_base_section(rule, stream);
    }
    free(folder);
    free(beside);
    return status;
}

static cw_status write_rule(cw_context *context, const cw_rule *rule, const cw_form *form,
                            const char *path)
{
    /* Golly wants a rule to be named as its file is. */
    const bool is_rule_file = path && cw_slice_is(cw_path_extension(path), ".rule");
    const cw_slice name = is_rule_file ? cw_path_stem(path) : cw_slice_of(cw_rule_name(rule));
    const cw_source *source = cw_form_keeps_source(form) ? cw_rule_source(rule) : NULL;
    const bool is_derived = cw_setting(context, CW_SET_OUT_DIR) != NULL;
    cw_output output;
    CW_TRY(is_derived ? cw_batch_make_folders(context, path) : CW_OK);
    CW_TRY(cw_open_target(context, (cw_target){path, source ? source->name : NULL}, &output));
    output.spares_other_content = is_derived && !cw_setting(context, CW_SET_FORCE);
    cw_status status = cw_compile(rule, form, name, cw_begin_stage(context, "compiling"),
                                  &context->diags, output.stream);
    if (status == CW_OK && source)
        status = carry_base(context, rule, path, output.stream);
    cw_pause_progress(context);
    return cw_close_results(context, &output, status);
}

static cw_status compile_one(cw_context *context, const cw_form *form, const char *input,
                             const char *path)
{
    cw_rule *rule;
    CW_TRY(cw_context_load_rule(context, input, CW_READ_LOGIC_FIRST, &context->diags, &rule));
    const cw_status status = write_rule(context, rule, form, path);
    cw_rule_free(rule);
    return status;
}

/* A file that only shares its colours or icons with other rules has none to compile. */
static bool holds_rule(const char *path)
{
    return cw_is_rule_path(cw_slice_of(path)) && !strstr(cw_path_name(path), "-shared.");
}

static cw_status find_rules(const char *operand, cw_diags *diags, cw_strings *inputs)
{
    return cw_find_files(operand, holds_rule, diags, inputs);
}

/* A rule that is given as a string or a name is written under that, with '_' for each '/'. */
static char *output_name(const cw_batch *batch, const char *name, const char *input)
{
    const char *extension = cw_form_extension(*(const cw_form *const *)batch->data);
    if (cw_path_is_file(input))
        return cw_sprintf("%.*s%s", (int)(cw_path_inner_extension(name).at - name), name,
                          extension);
    char *output = cw_sprintf("%s%s", input, extension);
    for (char *at = output; at && (at = strchr(at, '/')) != NULL;)
        *at = '_';
    return output;
}

static cw_status compile_named(cw_batch *batch, const char *input, const char *output)
{
    return compile_one(batch->context, *(const cw_form *const *)batch->data, input, output);
}

static cw_status compile(cw_context *context)
{
    if (!cw_setting(context, CW_SET_TO))
        return cw_usage_error(context, "compile needs --to, with a form such as table or logic");
    const cw_form *form;
    CW_TRY(cw_form_named(cw_setting(context, CW_SET_TO), &context->diags, &form));
    if (cw_setting(context, CW_SET_OUT_DIR))
        return cw_run_batch(
            &(cw_batch){context, "compiled", find_rules, output_name, compile_named, &form, 0});
    if (context->operands.count > 1)
        return cw_usage_error(context, "several rules need --out-dir");
    return compile_one(context, form, context->operands.items[0],
                       cw_setting(context, CW_SET_OUTPUT));
}

const cw_job cw_job_compile = {
    .name = "compile",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .settings = {CW_SET_TO, CW_SET_SEARCH, CW_SET_OUTPUT, CW_SET_OUT_DIR, CW_SET_FORCE},
    .perform = compile,
};
