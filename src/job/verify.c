/* The job of the command `verify`. */
#include <stdlib.h>

#include "base/choices.h"
#include "job/job.h"
#include "job/verify_program.h"
#include "os/path.h"
#include "verify/report/report.h"

typedef struct {
    cw_context *context;
    cw_verification_options options;
    const cw_report *report;
    cw_verification run;
    cw_random_run made;
} work;

static cw_status choose_report(work *self)
{
    cw_context *context = self->context;
    const char *name = cw_report_setting(context);
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    cw_choices choices = {.suggestion.typed = cw_slice_of(name ? name : "")};
    for (self->report = cw_reports; self->report->name; self->report++)
        if (name ? cw_choices_offer(&choices, self->report->name)
                 : path && cw_slice_is_any_case(cw_path_extension(path), self->report->extension))
            return CW_OK;
    self->report = cw_reports;
    return name ? cw_choices_refuse(&choices, "report", CW_DIAG_USAGE, CW_NOWHERE, &context->diags)
                : CW_OK;
}

static cw_status read_options(work *self)
{
    cw_context *context = self->context;
    self->options = (cw_verification_options){
        .search = &context->search,
        .rule = cw_setting(context, CW_SET_RULE),
        .filter = cw_setting(context, CW_SET_FILTER),
        .update = cw_setting(context, CW_SET_UPDATE) != NULL,
        .coverage = cw_setting(context, CW_SET_COVERAGE) ||
                    cw_setting(context, CW_SET_MIN_COVERAGE) || cw_setting(context, CW_SET_LCOV),
        .mutate = cw_setting(context, CW_SET_MUTATE) != NULL,
        .demands_coverage = cw_setting(context, CW_SET_MIN_COVERAGE) != NULL,
        .own_rules = cw_setting(context, CW_SET_OWN_RULES) != NULL,
    };
    if (self->options.update && self->options.mutate)
        return cw_usage_error(context, "record results with --update first, and then use --mutate");
    if (self->options.update && self->options.rule)
        return cw_usage_error(context,
                              "--update records what the suite's own rule does, so it does "
                              "not go with -r; name the rule in the suite");
    CW_TRY(cw_world_settings(context, &self->options.stepping));
    /* With --random, the seed is that of the cases. */
    self->options.stepping.has_seed &= !cw_setting(context, CW_SET_RANDOM);
    CW_TRY(cw_real_setting(context, CW_SET_TIMEOUT, 0.001, 1e9, &self->options.timeout));
    CW_TRY(cw_real_setting(context, CW_SET_MIN_COVERAGE, 0, 100, &self->options.least_coverage));
    CW_TRY(cw_symbols_setting(context, &self->options.symbols));
    if (cw_setting(context, CW_SET_SHARD) &&
        (self->options.update || self->options.mutate || self->options.demands_coverage))
        return cw_usage_error(context,
                              "--update, --mutate and --min-coverage need all cases, not a shard");
    CW_TRY(cw_shard_setting(context, &self->options.shard, &self->options.shards));
    return cw_prepare_program(context, &self->options, &self->made);
}

static cw_status update_suite(work *self, cw_outcome outcomes[], size_t count)
{
    size_t edits = 0;
    for (size_t i = 0; i < count; i++)
        edits += outcomes[i].edit_count;
    if (edits == 0)
        return CW_OK;
    char *bytes;
    cw_status status = cw_update_suite(outcomes, count, &self->context->diags, &bytes);
    if (status == CW_OK)
        status = cw_rewrite_file(self->context, outcomes->path, bytes);
    free(bytes);
    if (status == CW_OK)
        return CW_OK;
    for (size_t i = 0; i < count; i++)
        outcomes[i].recorded = 0;
    return cw_worse(status, cw_add_gate(&self->run, "update", outcomes->path, CW_BROKEN,
                                        "the results could not be recorded"));
}

static cw_status write_report(const work *self, const char *path, cw_report_writer *write)
{
    cw_output output;
    CW_TRY(cw_open_results(self->context, path, &output));
    return cw_close_results(self->context, &output, write(&self->run, output.stream));
}

static cw_status conclude(work *self)
{
    cw_context *context = self->context;
    const cw_verification *run = &self->run;
    const char *output = cw_setting(context, CW_SET_OUTPUT);
    const char *lcov = cw_setting(context, CW_SET_LCOV);
    const char *save = cw_setting(context, CW_SET_SAVE);
    const cw_target targets[] = {{output, NULL}, {lcov, NULL}, {save, NULL}};
    CW_TRY(cw_guard_inputs(context, targets, CW_COUNT(targets)));
    cw_status status = cw_verification_result(run) == CW_BROKEN ? CW_ERR_INPUT : CW_OK;
    for (size_t count, first = 0; first < run->outcome_count; first += count) {
        count = cw_outcomes_of_suite(run, first);
        status = cw_worse(status, update_suite(self, run->outcomes + first, count));
    }
    const cw_trial *smallest = run->smallest_in_words ? &run->smallest : NULL;
    if (save)
        status = cw_worse(status, cw_save_random_cases(context, &self->made, smallest));
    const cw_status lcov_status = lcov ? cw_check_lcov(run, &context->diags) : CW_OK;
    const size_t skipped = run->cases_without_grids;
    if (skipped > 0)
        cw_note(&context->diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                "%zu %s no grid that a program could print, and so %s skipped", skipped,
                skipped == 1 ? "case expects" : "cases expect", skipped == 1 ? "is" : "are");
    cw_show_diagnostics(context);
    context->answer_is_no = cw_verification_result(run) == CW_FAILED;
    status = cw_worse(status, write_report(self, output, self->report->write));
    if (output && context->console.messages)
        cw_write_failures(run, context->console.messages);
    if (output && cw_remarks(context)) {
        cw_write_totals(run, cw_remarks(context));
        fputc('\n', cw_remarks(context));
    }
    if (lcov && lcov_status == CW_OK)
        status = cw_worse(status, write_report(self, lcov, cw_write_lcov));
    return cw_worse(status, lcov_status);
}

static cw_status run_and_report(work *self)
{
    cw_context *context = self->context;
    CW_TRY(choose_report(self));
    self->options.stepping.watcher = cw_begin_stage(context, "verifying");
    const cw_status status =
        cw_verify(&context->operands, &self->options, &context->diags, &self->run);
    cw_pause_progress(context);
    return status == CW_OK ? conclude(self) : status;
}

static cw_status verify(cw_context *context)
{
    work self = {.context = context};
    cw_status status = read_options(&self);
    if (status == CW_OK)
        status = cw_setting(context, CW_SET_EACH) ? cw_mark_class(context, self.options, &self.made)
                                                  : run_and_report(&self);
    if (status == CW_ERR_STOPPED)
        status = cw_error(&context->diags, CW_DIAG_INTERRUPTED, CW_NOWHERE, "interrupted%s",
                          self.options.program.command ? ", and the program has been ended" : "");
    cw_verification_clear(&self.run);
    cw_random_run_clear(&self.made);
    return status;
}

const cw_job cw_job_verify = {
    .name = "verify",
    .most_operands = SIZE_MAX,
    .settings = {CW_SET_RULE,     CW_SET_SEARCH,       CW_SET_OWN_RULES, CW_SET_SYMBOLS,
                 CW_SET_OUTPUT,   CW_SET_REPORT,       CW_SET_JSON,      CW_SET_EXEC,
                 CW_SET_STDIN,    CW_SET_EACH,         CW_SET_RANDOM,    CW_SET_SEED,
                 CW_SET_SIZE,     CW_SET_GRID,         CW_SET_SAVE,      CW_SET_STYLE,
                 CW_SET_MAP,      CW_SET_FILTER,       CW_SET_SHARD,     CW_SET_TIMEOUT,
                 CW_SET_COVERAGE, CW_SET_MIN_COVERAGE, CW_SET_LCOV,      CW_SET_MUTATE,
                 CW_SET_UPDATE,   CW_SET_THREADS,      CW_SET_ENGINE,    CW_SET_MEMORY,
                 CW_SET_KERNEL,   CW_SET_ISA},
    .reads_cases = true,
    .refuses_stale_tables = true,
    .perform = verify,
};
