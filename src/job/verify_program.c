#include "job/verify_program.h"
#include "format/matrix/matrix.h"
#include "job/job.h"
#include "os/path.h"
#include "os/process.h"
#include "verify/class/marks.h"
#include <inttypes.h>
#include <stdlib.h>

static cw_status read_request(cw_context *context, cw_random_cases *request)
{
    enum { MOST_CASES = 1000000 };
    const cw_slice grid =
        cw_slice_of(cw_setting(context, CW_SET_GRID) ? cw_setting(context, CW_SET_GRID) : "P");
    cw_rect size = {0};
    if (!cw_setting(context, CW_SET_RULE) || context->operands.count > 0 ||
        strchr(cw_setting(context, CW_SET_RULE), ':'))
        return cw_usage_error(context, "--random makes its cases from the rule that -r names, and "
                                       "takes no suite and no grid suffix");
    if (!cw_slice_is_any_case(grid, "P") && !cw_slice_is_any_case(grid, "T"))
        return cw_usage_error(context, "--grid takes P or T here, and --size the size");
    CW_TRY(cw_setting(context, CW_SET_SIZE) ? cw_size_setting(context, &size) : CW_OK);
    *request = (cw_random_cases){.seed = cw_random_seed(),
                                 size.width,
                                 size.height,
                                 cw_slice_is_any_case(grid, "T") ? CW_TORUS : CW_PLANE,
                                 .rule = cw_setting(context, CW_SET_RULE)};
    CW_TRY(cw_count_setting(context, CW_SET_RANDOM, 1, MOST_CASES, &request->count));
    CW_TRY(cw_count_setting(context, CW_SET_SEED, 0, INT64_MAX, &request->seed));
    if (!cw_setting(context, CW_SET_SEED) && cw_setting(context, CW_SET_SHARD))
        return cw_usage_error(context, "shards of random cases need one --seed");
    if (!cw_setting(context, CW_SET_SEED))
        cw_note(&context->diags, CW_DIAG_RANDOM_SEED, CW_NOWHERE,
                "--seed %" PRIu64 " makes these cases again", request->seed);
    return cw_renaming_setting(context, &context->legend, &context->legend, &request->renaming);
}

static cw_status make_cases(cw_context *context, cw_verification_options *options,
                            cw_random_run *made)
{
    cw_rule *rule;
    CW_TRY(read_request(context, &made->request));
    CW_TRY(cw_context_load_rule(context, made->request.rule, CW_READ_ALL, &context->diags, &rule));
    CW_TRY(cw_automaton_create(rule, &(cw_world_options){0}, &context->diags, &made->automaton));
    CW_TRY(cw_random_suite(made->automaton, &made->request, NULL, &context->diags, &made->suite));
    options->random_suite = made->suite;
    options->symbols = (cw_slice){0}; /* the cases are in numbers, whatever the program reads */
    return CW_OK;
}

static cw_status refuse_misplaced(cw_context *context)
{
    static const cw_setting_id for_random[] = {CW_SET_SEED, CW_SET_SIZE, CW_SET_GRID, CW_SET_SAVE,
                                               CW_SET_MAP};
    static const cw_setting_id for_programs[] = {CW_SET_RANDOM, CW_SET_STYLE, CW_SET_STDIN,
                                                 CW_SET_EACH};
    static const cw_setting_id for_rules[] = {CW_SET_UPDATE, CW_SET_MUTATE, CW_SET_COVERAGE,
                                              CW_SET_MIN_COVERAGE, CW_SET_LCOV};
    const bool has_program = cw_setting(context, CW_SET_EXEC) != NULL;
    for (size_t i = 0; i < CW_COUNT(for_random); i++)
        if (cw_setting(context, for_random[i]) && !cw_setting(context, CW_SET_RANDOM))
            return cw_usage_error(
                context, "--%s goes with --random; for a suite, set it in the suite's file",
                cw_setting_name(for_random[i]));
    for (size_t i = 0; i < (has_program ? CW_COUNT(for_rules) : CW_COUNT(for_programs)); i++) {
        const cw_setting_id option = has_program ? for_rules[i] : for_programs[i];
        if (cw_setting(context, option))
            return cw_usage_error(context, "--%s %s --exec", cw_setting_name(option),
                                  has_program ? "is for rules, and does not go with" : "goes with");
    }
    if (context->operands.count > 0 || cw_setting(context, CW_SET_RANDOM))
        return CW_OK;
    cw_usage_error(context, "verify needs SUITE|DIR...");
    return cw_remedy(&context->diags, "for example: cellwright verify tests");
}

cw_status cw_prepare_program(cw_context *context, cw_verification_options *options,
                             cw_random_run *made)
{
    const double usual_timeout = 10;
    CW_TRY(refuse_misplaced(context));
    if (!cw_setting(context, CW_SET_EXEC))
        return CW_OK;
    cw_program *program = &options->program;
    *program = (cw_program){
        .command = cw_setting(context, CW_SET_EXEC),
        .style = options->symbols.length > 0 ? cw_style_of_symbols(options->symbols)
                                             : cw_styles[0].style,
        .input = cw_setting(context, CW_SET_STDIN),
    };
    CW_TRY(cw_program_check(program, cw_setting(context, CW_SET_EACH) != NULL, &context->diags));
    program->style.required = options->symbols.length > 0;
    if (cw_setting(context, CW_SET_STYLE))
        CW_TRY(cw_style_named(cw_setting(context, CW_SET_STYLE), &context->diags, &program->style));
    options->timeout = options->timeout > 0 ? options->timeout : usual_timeout;
    CW_TRY(cw_setting(context, CW_SET_RANDOM) ? make_cases(context, options, made) : CW_OK);
    options->interruption = cw_offer_rescue(context);
    return CW_OK;
}

cw_status cw_save_random_cases(cw_context *context, const cw_random_run *made,
                               const cw_trial *smallest)
{
    const char *path = cw_setting(context, CW_SET_SAVE);
    cw_random_cases request = made->request;
    char *rule;
    char *suite = NULL;
    CW_TRY(cw_rule_seen_from_suite(request.rule, path, &rule));
    request.rule = rule;
    cw_status status =
        cw_random_suite(made->automaton, &request, smallest, &context->diags, &suite);
    if (status == CW_OK)
        status = cw_write_results(context, path, suite);
    free(suite);
    free(rule);
    return status;
}

const char *cw_report_setting(const cw_context *context)
{
    const char *name = cw_setting(context, CW_SET_REPORT);
    return !name && cw_setting(context, CW_SET_JSON) ? "json" : name;
}

static cw_status choose_marks_writer(cw_context *context, cw_marks_writer **write)
{
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    cw_slice name = cw_slice_skip(cw_path_inner_extension(path ? path : ""), 1);
    if (cw_report_setting(context))
        name = cw_slice_of(cw_report_setting(context));
    *write = cw_write_marks_text;
    if (cw_slice_is_any_case(name, "csv"))
        *write = cw_write_marks_csv;
    else if (cw_slice_is_any_case(name, "json"))
        *write = cw_write_marks_json;
    else if (name.length > 0 && !cw_slice_is_any_case(name, "text") &&
             !cw_slice_is_any_case(name, "txt"))
        return cw_usage_error(context, "--each writes its marks as text, csv or json, not as %.*s",
                              CW_SHOW(name));
    return CW_OK;
}

/* After an interrupt the marks go to a ".partial" file beside the output. */
static cw_status write_marks(cw_context *context, const cw_marks *marks, cw_marks_writer *write,
                             bool is_whole)
{
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    cw_output output;
    CW_TRY(cw_open_results(context, path, &output));
    cw_status status = write(marks, output.stream);
    status = status == CW_OK && !is_whole && output.aside
                 ? cw_rescue_partial(context, &output)
                 : cw_close_results(context, &output, status);
    return status == CW_OK && cw_names_file(path) && cw_remarks(context)
               ? cw_write_marks_text(marks, cw_remarks(context))
               : status;
}

cw_status cw_mark_class(cw_context *context, cw_verification_options options,
                        const cw_random_run *made)
{
    cw_marks_writer *write;
    CW_TRY(choose_marks_writer(context, &write));
    const char *output = cw_setting(context, CW_SET_OUTPUT);
    options.stepping.watcher = cw_begin_stage(context, "marking");
    cw_marks marks;
    cw_status status = cw_mark_programs(cw_setting(context, CW_SET_EACH),
                                        write != cw_write_marks_text ? output : NULL,
                                        &context->operands, options, &context->diags, &marks);
    cw_pause_progress(context);
    const cw_target targets[] = {{output, NULL}, {cw_setting(context, CW_SET_SAVE), NULL}};
    status = status == CW_OK ? cw_guard_inputs(context, targets, CW_COUNT(targets)) : status;
    if (status == CW_OK || (status == CW_ERR_STOPPED && marks.count > 0))
        status = cw_worse(status, write_marks(context, &marks, write, status == CW_OK));
    if (status == CW_OK && cw_setting(context, CW_SET_SAVE))
        status = cw_save_random_cases(context, made, NULL);
    context->answer_is_no = marks.has_failure;
    cw_marks_clear(&marks);
    return status;
}

void cw_random_run_clear(cw_random_run *made)
{
    cw_automaton_release(made->automaton);
    free(made->suite);
}
