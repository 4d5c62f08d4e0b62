/* The job of the command `run`. */
#include <inttypes.h>
#include <string.h>

#include "authoring/compile/embed.h"
#include "base/number.h"
#include "context/series.h"
#include "job/job.h"
#include "world/until.h"

typedef struct {
    cw_context *context;
    mpz_t left, every, stride; /* in steps; `every` is 0 without --every */
    mpz_t goal;                /* the last generation */
    cw_world *world;
    cw_watcher progress;
    double total; /* steps */
    bool has_stepped;
    cw_series series;
    cw_event_watch watch; /* its world is NULL without --until */
} work;

static bool go_on(void *data, double done)
{
    work *self = data;
    const double before = self->total - mpz_get_d(self->left);
    const bool in_stages = mpz_sgn(self->every) > 0;
    return cw_go_on(&self->progress, self->watch.world ? (double)self->watch.steps / self->total
                                     : in_stages
                                         ? (before + done * mpz_get_d(self->stride)) / self->total
                                         : done);
}

static cw_status begin_watch(work *self)
{
    cw_context *context = self->context;
    cw_event event;
    CW_TRY(cw_event_named(cw_setting(context, CW_SET_UNTIL), &context->diags, &event));
    return cw_event_watch_begin(&self->watch, self->world, event, &context->diags);
}

static cw_status prepare(work *self)
{
    cw_context *context = self->context;
    enum { USUAL_LIMIT = 1000000 };
    if (cw_setting(context, CW_SET_UNTIL))
        mpz_set_ui(self->left, USUAL_LIMIT);
    CW_TRY(cw_number_setting(context, CW_SET_GENERATIONS, 0, self->left));
    if (cw_setting(context, CW_SET_GENERATION) && !cw_setting(context, CW_SET_GENERATIONS) &&
        !cw_setting(context, CW_SET_UNTIL))
        cw_warn(&context->diags, CW_DIAG_USAGE, CW_NOWHERE,
                "--generation says which generation the file shows; without -g, one step is taken");
    CW_TRY(cw_number_setting(context, CW_SET_EVERY, 1, self->every));
    CW_TRY(cw_context_open_world(context, context->operands.items[0],
                                 (cw_world_options){.watcher = {go_on, self}, .watches_edge = true},
                                 &self->world));
    self->progress = cw_begin_stage(context, "running");
    self->total = mpz_get_d(self->left);
    CW_TRY(cw_setting(context, CW_SET_UNTIL) ? begin_watch(self) : CW_OK);
    if (self->watch.has_come)
        mpz_set_ui(self->left, 0);
    mpz_add(self->goal, cw_world_pattern(self->world)->moment.generation, self->left);
    return cw_setting(context, CW_SET_EMBED_RULE)
               ? cw_embed_for_golly(cw_world_pattern(self->world), cw_world_rule(self->world),
                                    &context->diags)
               : CW_OK;
}

static cw_status write_generation(work *self)
{
    if (!self->series.output.aside && !self->series.number.at)
        cw_pause_progress(self->context);
    return cw_series_add(&self->series);
}

static cw_status step_and_write(work *self)
{
    const bool in_stages = mpz_sgn(self->every) > 0;
    if (in_stages || mpz_sgn(self->left) == 0)
        CW_TRY(write_generation(self));
    while (mpz_sgn(self->left) > 0) {
        mpz_set(self->stride,
                in_stages && mpz_cmp(self->every, self->left) < 0 ? self->every : self->left);
        int64_t steps = INT64_MAX;
        cw_number_get_int64(self->stride, &steps);
        CW_TRY(self->watch.world
                   ? cw_event_watch_advance(&self->watch, (uint64_t)steps, &self->context->diags)
                   : cw_world_advance(self->world, self->stride, &self->context->diags));
        self->has_stepped = true;
        mpz_sub(self->left, self->left, self->watch.has_come ? self->left : self->stride);
        CW_TRY(write_generation(self));
    }
    return CW_OK;
}

static void show_statistics(const cw_world *world, FILE *stream)
{
    const cw_world_statistics run = cw_world_statistics_of(world);
    fprintf(stream, "rule: %u states, ", cw_rule_states(cw_world_rule(world)));
    if (run.has_diagram)
        fprintf(stream, "%zu diagram nodes", run.diagram_nodes);
    else
        fputs(strcmp(run.kernel, "match") == 0 ? "too large for a diagram" : "no diagram", stream);
    cw_fprintf(stream, ", compiled in %.1f ms\nengine: %s", 1e3 * run.compiling, run.engine);
    if (run.changes > 0)
        fprintf(stream, ", after %u change%s", run.changes, run.changes == 1 ? "" : "s");
    cw_fprintf(stream, "\nkernel: %s\ninstruction set: %s\nthreads: %u\nmemory: %.2f MB\n",
               run.kernel, run.instruction_set, run.threads, (double)run.memory / 1e6);
    if (run.changes > 0)
        cw_fprintf(stream, "last change: after %.15g steps\n", run.changed_at);
    if (run.collections > 0)
        fprintf(stream, "collections: %" PRIu64 "\n", run.collections);
    cw_fprintf(stream, "stepping: %.1f ms, %.3g cell updates a second\n", 1e3 * run.stepping,
               run.stepping > 0 ? run.cell_updates / run.stepping : 0);
}

static cw_status perform(work *self)
{
    cw_context *context = self->context;
    CW_TRY(prepare(self));
    CW_TRY(cw_series_begin(&self->series, context, self->world, mpz_sgn(self->left) > 0));
    cw_show_diagnostics(context);
    const cw_status status = step_and_write(self);
    cw_pause_progress(self->context);
    CW_TRY(cw_series_end(&self->series, status, self->goal, self->has_stepped));
    context->answer_is_no = self->watch.world && !self->watch.has_come;
    if (self->watch.world)
        cw_note(&context->diags, CW_DIAG_STOPPED_AT, CW_NOWHERE, "%s after %" PRIu64 " steps",
                !self->watch.has_come                 ? "the limit was reached first,"
                : self->watch.event == CW_UNTIL_EMPTY ? "no cell is left"
                                                      : "the cells first repeat",
                self->watch.steps);
    if (cw_setting(context, CW_SET_STATS) && context->console.messages)
        show_statistics(self->world, context->console.messages);
    return CW_OK;
}

static cw_status run(cw_context *context)
{
    work self = {.context = context};
    mpz_inits(self.left, self.every, self.stride, self.goal, NULL);
    mpz_set_ui(self.left, 1);
    const cw_status status = perform(&self);
    cw_event_watch_clear(&self.watch);
    cw_world_free(self.world);
    mpz_clears(self.left, self.every, self.stride, self.goal, NULL);
    return status;
}

const cw_job cw_job_run = {
    .name = "run",
    .least_operands = 1,
    .most_operands = 1,
    .settings = {CW_FILE_SETTINGS, CW_START_SETTINGS, CW_SET_RULE,   CW_SET_GENERATIONS,
                 CW_SET_FORCE,     CW_SET_EVERY,      CW_SET_COLORS, CW_SET_SEED,
                 CW_SET_NAMES,     CW_SET_UNTIL,      CW_SET_OUTPUT, CW_SET_TO,
                 CW_SET_STYLE,     CW_SET_MAP,        CW_SET_LOSSY,  CW_SET_EMBED_RULE,
                 CW_SET_THREADS,   CW_SET_ENGINE,     CW_SET_MEMORY, CW_SET_KERNEL,
                 CW_SET_ISA,       CW_SET_STATS},
    .perform = run,
};
