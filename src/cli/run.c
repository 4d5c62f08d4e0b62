/* cellwright run */
#include <time.h>

#include "cli/edge_watch.h"
#include "cli/sink.h"

typedef struct {
    cli *call;
    mpz_t left, every, stride; /* in steps; `every` is 0 without --every */
    cw_loaded loaded;
    cw_rule *rule;
    cw_plan *plan;
    cw_simulation *simulation;
    cli_edge_watch watch;
    cli_sink sink;
    double compiling, stepping; /* in seconds */
} job;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static cw_status prepare(job *self)
{
    cli *call = self->call;
    cw_simulation_options options;
    CW_TRY(cli_number(call, OPT_GENERATIONS, 0, self->left));
    CW_TRY(cli_number(call, OPT_EVERY, 1, self->every));
    CW_TRY(cli_simulation_options(call, &options));
    cw_rule_request request;
    CW_TRY(cli_load_pattern(call, call->operands.items[0], &self->loaded, &request));

    const double began = seconds_now();
    const cw_plan_options plan_options = cli_plan_options(call);
    CW_TRY(cw_rule_find(&call->search, &request, &call->diags, &self->rule));
    CW_TRY(cw_plan_create(self->rule, &plan_options, &call->diags, &self->plan));
    self->compiling = seconds_now() - began;
    if (cli_value(call, OPT_EMBED_RULE))
        CW_TRY(cw_embed_rule(&self->loaded.pattern, self->rule, &call->diags));
    return cw_simulation_create(self->plan, &self->loaded.pattern, &options, &call->diags,
                                &self->simulation);
}

static cw_status write_generation(job *self)
{
    CW_TRY(cw_simulation_sync(self->simulation, &self->call->diags));
    return cli_sink_write(self->call, &self->sink, &self->loaded.pattern);
}

static cw_status step_and_write(job *self)
{
    const bool in_stages = mpz_sgn(self->every) > 0;
    if (in_stages || mpz_sgn(self->left) == 0)
        CW_TRY(write_generation(self));
    while (mpz_sgn(self->left) > 0) {
        mpz_set(self->stride,
                in_stages && mpz_cmp(self->every, self->left) < 0 ? self->every : self->left);
        const double began = seconds_now();
        CW_TRY(
            cli_advance_watching(&self->watch, self->simulation, self->stride, &self->call->diags));
        self->stepping += seconds_now() - began;
        mpz_sub(self->left, self->left, self->stride);
        CW_TRY(write_generation(self));
    }
    return CW_OK;
}

static void show_statistics(const job *self)
{
    const cw_kernel *kernel = &self->plan->kernels[0];
    const cw_engine_usage *usage = &self->simulation->setup.usage;
    const cw_engine *engine = self->simulation->engine;
    const bool uses_kernel = engine != &cw_engine_reference;
    fprintf(stderr, "rule: %u states, ", self->rule->n_states);
    if (self->rule->has_diagram)
        fprintf(stderr, "%zu diagram nodes", self->rule->diagram.nodes.count);
    else
        fputs("too large for a diagram", stderr);
    fprintf(stderr, ", compiled in %.1f ms\n", 1e3 * self->compiling);
    fprintf(stderr, "engine: %s\n", engine ? engine->name : "none");
    fprintf(stderr, "kernel: %s\n", uses_kernel ? kernel->kind->name : "none");
    fprintf(stderr, "instruction set: %s\n", uses_kernel ? kernel->instruction_set->name : "none");
    fprintf(stderr, "threads: %u\n", usage->threads);
    fprintf(stderr, "memory: %.2f MB\n", (double)usage->memory / 1e6);
    fprintf(stderr, "stepping: %.1f ms, %.3g cell updates a second\n", 1e3 * self->stepping,
            self->stepping > 0 ? usage->cell_updates / self->stepping : 0);
}

static cw_status perform(job *self)
{
    cli *call = self->call;
    CW_TRY(prepare(self));
    cli_show_diagnostics(call);
    CW_TRY(
        cli_sink_open(call, cli_value(call, OPT_OUTPUT), &self->loaded, self->plan, &self->sink));
    CW_TRY(cli_output_close(call, &self->sink.output, step_and_write(self)));
    if (cli_value(call, OPT_STATS))
        show_statistics(self);
    return CW_OK;
}

static cw_status run(cli *call)
{
    job self = {.call = call};
    mpz_inits(self.left, self.every, self.stride, NULL);
    mpz_set_ui(self.left, 1);
    cw_loaded_init(&self.loaded);
    const cw_status status = perform(&self);
    cw_simulation_free(self.simulation);
    cw_plan_free(self.plan);
    cw_rule_free(self.rule);
    cw_loaded_clear(&self.loaded);
    mpz_clears(self.left, self.every, self.stride, NULL);
    return status;
}

const cli_command cli_run = {
    .name = "run",
    .operands = "PATTERN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "step a pattern and write the result",
    .description =
        "Takes N steps (1 by default) from the pattern's own generation. PATTERN is a file, - for\n"
        "standard input, or the name of a shipped pattern. With no rule anywhere, it is Life.",
    .example = "cellwright run glider -g 100 --to cells",
    .options = {OPT_RULE, OPT_GENERATIONS, OPT_GRID, OPT_EVERY, OPT_LITERAL_B0, OPT_SEARCH,
                OPT_FROM, OPT_ALIVE, OPT_OUTPUT, OPT_TO, OPT_STYLE, OPT_MAP, OPT_LOSSY,
                OPT_EMBED_RULE, OPT_THREADS, OPT_ENGINE, OPT_KERNEL, OPT_ISA, OPT_STATS},
    .run = run,
};
