/* The job of the command `identify`. */
#include <stdlib.h>

#include "behaviour/collection/catalogue.h"
#include "job/job.h"
#include "os/path.h"
#include "verify/draft/identity_suite.h"

static cw_status write_answer(cw_context *context, const cw_identity *found)
{
    if (cw_setting(context, CW_SET_JSON))
        return cw_write_json_results(context, cw_identity_json(found));
    cw_output output;
    CW_TRY(cw_open_results(context, NULL, &output));
    return cw_close_results(context, &output, cw_identity_write(found, output.stream));
}

static cw_status write_suite(cw_context *context, cw_world *world, const cw_identity *found)
{
    const char *given = cw_setting(context, CW_SET_SUITE);
    const char *path = cw_names_file(given) ? given : NULL;
    char *suite;
    cw_status status =
        cw_identity_suite(&context->search, world, found, path, &context->diags, &suite);
    status = status == CW_OK ? cw_write_results(context, path, suite) : status;
    free(suite);
    return status;
}

static cw_status identify_one(cw_context *context, uint64_t limit, cw_world **world,
                              cw_identity *found)
{
    CW_TRY(
        cw_context_open_world(context, context->operands.items[0], (cw_world_options){0}, world));
    const char *suite = cw_setting(context, CW_SET_SUITE);
    CW_TRY(cw_guard_inputs(context, &(cw_target){suite, NULL}, 1));
    const cw_watcher watcher = cw_begin_stage(context, "identifying");
    const cw_status status = cw_identify(*world, limit, &watcher, &context->diags, found);
    cw_pause_progress(context);
    CW_TRY(status);
    if (!suite || cw_names_file(suite))
        CW_TRY(write_answer(context, found));
    return suite ? write_suite(context, *world, found) : CW_OK;
}

static cw_status read_table_options(cw_context *context, const char *path,
                                    cw_catalogue_options *options)
{
    const double a_year = 3e7;
    const cw_slice extension = cw_path_extension(path ? path : "");
    static const cw_setting_id for_one[] = {CW_SET_SUITE, CW_SET_POSITION, CW_SET_GENERATION,
                                            CW_SET_GOLLY_B0};
    for (size_t i = 0; i < CW_COUNT(for_one); i++)
        if (cw_setting(context, for_one[i]))
            return cw_usage_error(context, "--%s is for one pattern, and not for a table",
                                  cw_setting_name(for_one[i]));
    CW_TRY(cw_load_settings(context, &options->loading));
    CW_TRY(cw_overrides_settings(context, &options->overrides));
    CW_TRY(cw_real_setting(context, CW_SET_TIMEOUT, 0, a_year, &options->timeout));
    CW_TRY(cw_world_settings(context, &options->stepping));
    if (cw_setting(context, CW_SET_JSON) || cw_slice_starts_any_case(extension, ".json"))
        options->kind = CW_TABLE_JSON;
    else if (cw_setting(context, CW_SET_CSV) || cw_slice_is_any_case(extension, ".csv"))
        options->kind = CW_TABLE_CSV;
    return CW_OK;
}

static cw_status identify_many(cw_context *context, const cw_strings *paths, uint64_t limit)
{
    const double usual_timeout = 10;
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    const cw_watcher watcher = cw_begin_stage(context, "identifying");
    cw_catalogue_options options = {&context->search, .limit = limit, usual_timeout,
                                    .progress = watcher};
    cw_catalogue_totals totals;
    cw_output output;
    CW_TRY(read_table_options(context, path, &options));
    for (size_t i = 0; i < paths->count; i++)
        CW_TRY(cw_diags_add_file(&context->diags, paths->items[i]));
    CW_TRY(cw_open_results(context, path, &output));
    if (!output.aside && cw_results_are_on_terminal(context))
        cw_begin_stage(context, NULL); /* the rows themselves show the progress */
    options.stepping.watcher = cw_offer_rescue(context);
    const cw_status status = cw_catalogue(paths, &options, output.stream, &context->diags, &totals);
    cw_pause_progress(context);
    CW_TRY(cw_close_or_rescue(context, path, &output, status));
    if (status == CW_ERR_STOPPED)
        return cw_error(&context->diags, CW_DIAG_INTERRUPTED, CW_NOWHERE,
                        "interrupted; the table has the first %zu of %zu patterns", totals.rows,
                        paths->count);
    context->answer_is_no = totals.errors > 0;
    if (totals.errors > 0)
        cw_warn(&context->diags, CW_DIAG_BAD_PATTERN, CW_NOWHERE,
                "%zu of the %zu rows have an error", totals.errors, paths->count);
    return CW_OK;
}

/* Any option of the table asks for one, even of a single pattern. */
static cw_status find_collection(cw_context *context, cw_strings *paths, bool *is_collection)
{
    for (size_t i = 0; i < context->operands.count; i++)
        CW_TRY(cw_find_patterns(context->operands.items[i], &context->diags, paths));
    *is_collection = paths->count != 1 || cw_path_is_folder(context->operands.items[0]) ||
                     cw_setting(context, CW_SET_OUTPUT) || cw_setting(context, CW_SET_CSV) ||
                     cw_setting(context, CW_SET_TIMEOUT);
    return paths->count > 0 ? CW_OK : cw_usage_error(context, "there is nothing to identify");
}

static cw_status identify(cw_context *context)
{
    uint64_t limit = 100000;
    cw_strings paths = {0};
    bool is_collection = false;
    cw_world *world = NULL;
    cw_identity found = {0};
    CW_TRY(cw_count_setting(context, CW_SET_GENERATIONS, 1, CW_MAX_IDENTIFY_STEPS, &limit));
    cw_status status = find_collection(context, &paths, &is_collection);
    if (status == CW_OK)
        status = is_collection ? identify_many(context, &paths, limit)
                               : identify_one(context, limit, &world, &found);
    free(found.apgcode);
    cw_world_free(world);
    cw_strings_clear(&paths);
    return status;
}

const cw_job cw_job_identify = {
    .name = "identify",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .settings = {CW_FILE_SETTINGS, CW_START_SETTINGS, CW_SET_RULE, CW_SET_GENERATIONS,
                 CW_SET_COLORS, CW_SET_SUITE, CW_SET_OUTPUT, CW_SET_CSV, CW_SET_TIMEOUT,
                 CW_SET_THREADS, CW_SET_JSON},
    .perform = identify,
};
