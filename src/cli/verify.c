/* cellwright verify */
#include "cli/sink.h"
#include "verify/runner.h"

typedef struct {
    cli *call;
    cw_runner_options options;
    cw_rule_cache rules;
    cw_output report;
    size_t passed, failed, broken;
} job;

static cw_status run_case(job *self, cw_case *each)
{
    cw_outcome outcome;
    const cw_status status =
        cw_case_run(each, &self->options, &self->rules, &self->call->diags, &outcome);
    if (status == CW_OK && outcome.failed)
        cw_outcome_write(&outcome, self->report.stream);
    ++*(status != CW_OK ? &self->broken : outcome.failed ? &self->failed : &self->passed);
    cw_outcome_clear(&outcome);
    return status;
}

static cw_status run_suite(job *self, const char *path)
{
    const char *filter = cli_value(self->call, OPT_FILTER);
    cw_suite *suite;
    CW_TRY(cw_suite_read(path, &self->call->search, &self->call->diags, &suite));
    cw_status status = CW_OK;
    for (size_t i = 0; i < suite->case_count; i++)
        if (!filter || strstr(suite->cases[i].name, filter))
            status = cw_worse(status, run_case(self, &suite->cases[i]));
    cw_suite_free(suite);
    return status;
}

static cw_status run_suites(job *self, const cw_strings *paths)
{
    cli *call = self->call;
    cw_status status = CW_OK;
    for (size_t i = 0; i < paths->count; i++) {
        status = cw_worse(status, run_suite(self, paths->items[i]));
        cli_show_diagnostics(call);
    }
    if (self->passed + self->failed + self->broken == 0)
        return status != CW_OK
                   ? status
                   : cw_error(&call->diags, CW_DIAG_NO_CASES, CW_NOWHERE, "no case was found");
    fprintf(self->report.stream, "%zu passed, %zu failed%s\n", self->passed, self->failed,
            status == CW_OK ? "" : "; others could not be run");
    call->answer_is_no = self->failed > 0;
    return status;
}

static cw_status perform(job *self, cw_strings *paths)
{
    cli *call = self->call;
    CW_TRY(cli_simulation_options(call, &self->options.simulation));
    for (size_t i = 0; i < call->operands.count; i++)
        CW_TRY(cw_suite_discover(call->operands.items[i], &call->diags, paths));
    CW_TRY(cli_output_open(call, cli_value(call, OPT_OUTPUT), &self->report));
    return cli_output_close(call, &self->report, run_suites(self, paths));
}

static cw_status verify(cli *call)
{
    job self = {
        .call = call,
        .options.rule = cli_value(call, OPT_RULE),
        .rules = {.search = &call->search, .plan_options = cli_plan_options(call)},
    };
    cw_strings paths = {0};
    const cw_status status = perform(&self, &paths);
    cw_strings_clear(&paths);
    cw_rule_cache_clear(&self.rules);
    return status;
}

const cli_command cli_verify = {
    .name = "verify",
    .operands = "SUITE|DIR...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "check generations against those that suites expect",
    .description = "Runs every case of the suites, and of the .yaml files in and below the "
                   "folders. The status\n"
                   "is 1 if a case fails. --rule replaces the rule of every case.",
    .example = "cellwright verify rules patterns",
    .options = {OPT_RULE, OPT_SEARCH, OPT_OUTPUT, OPT_FILTER, OPT_THREADS, OPT_ENGINE, OPT_KERNEL,
                OPT_ISA},
    .run = verify,
};
