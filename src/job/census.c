/* The job of the command `census`. */
#include "behaviour/census/comparison.h"
#include "job/job.h"
#include "os/path.h"
#include "picture/page/page.h"
#include <inttypes.h>

#define MOST_SOUPS (UINT64_C(1) << 50)

typedef struct {
    cw_context *context;
    cw_watcher progress;
    cw_census census;
    cw_strings rules; /* with their ranges spelt out */
    bool compares;    /* the answer is `comparison`, with a row for each rule, and not `census` */
    cw_rule_comparison comparison;
} work;

static bool go_on(void *data, double done)
{
    work *self = data;
    cw_show_diagnostics(self->context); /* the seed is told when the search starts */
    return cw_go_on(&self->progress, done);
}

static cw_status search_soups(work *self, uint64_t most_steps)
{
    cw_context *context = self->context;
    cw_census_options options = {.rule = self->rules.items[0],
                                 .seed = cw_setting(context, CW_SET_SEED),
                                 .most_steps = most_steps,
                                 .watcher = {go_on, self}};
    CW_TRY(cw_soup_settings(context, &options.shape));
    CW_TRY(cw_count_setting(context, CW_SET_SOUPS, 1, MOST_SOUPS, &options.soups));
    CW_TRY(cw_threads_setting(context, &options.threads));
    CW_TRY(cw_shard_setting(context, &options.shard, &options.shards));
    options.others = cw_offer_rescue(context);
    if (self->compares)
        return cw_compare_rules(&context->search, &self->rules, options, &context->diags,
                                &self->comparison);
    return cw_take_census(&context->search, &options, &context->diags, &self->census);
}

/* Nothing is rescued, since part of one pattern's census would say nothing. */
static cw_status count_pattern(work *self, uint64_t most_steps)
{
    cw_context *context = self->context;
    cw_world *world;
    CW_TRY(
        cw_context_open_world(context, context->operands.items[0], (cw_world_options){0}, &world));
    const cw_status status = cw_census_of_world(world, most_steps, &context->diags, &self->census);
    cw_world_free(world);
    return status;
}

static cw_status take_census(work *self, uint64_t most_steps)
{
    cw_context *context = self->context;
    if (cw_setting(context, CW_SET_MERGE))
        return cw_merge_censuses(&context->search, &context->operands, &context->diags,
                                 &self->census);
    return context->operands.count > 0 ? count_pattern(self, most_steps)
                                       : search_soups(self, most_steps);
}

static cw_status check_usage(cw_context *context)
{
    static const cw_setting_id for_soups[] = {CW_SET_SOUPS, CW_SET_SEED, CW_SET_SYMMETRY,
                                              CW_SET_SHARD, CW_SET_SIZE, CW_SET_RANDOM,
                                              CW_SET_CSV};
    const bool merges = cw_setting(context, CW_SET_MERGE) != NULL;
    for (size_t i = 0; (merges || context->operands.count > 0) && i < CW_COUNT(for_soups); i++)
        if (cw_setting(context, for_soups[i]))
            return cw_usage_error(context,
                                  "--%s is for soups, and goes with neither a pattern nor --merge",
                                  cw_setting_name(for_soups[i]));
    if (merges ? context->operands.count > 0 && !cw_setting(context, CW_SET_RULE)
               : context->operands.count == !cw_setting(context, CW_SET_SOUPS))
        return CW_OK;
    cw_usage_error(context,
                   "census needs --soups, or one pattern, or --merge with files and no rule");
    return cw_remedy(&context->diags, "for example: cellwright census -r B36/S23 --soups 1000");
}

static bool has_extension(const char *path, const char *extension)
{
    return path && cw_slice_is_any_case(cw_path_extension(path), extension);
}

static bool wants_csv(const cw_context *context)
{
    return cw_setting(context, CW_SET_CSV) ||
           has_extension(cw_setting(context, CW_SET_OUTPUT), ".csv");
}

static cw_status list_rules(work *self)
{
    cw_context *context = self->context;
    const cw_strings *given = &context->settings[CW_SET_RULE];
    for (size_t i = 0; i < CW_MAX(given->count, 1); i++)
        CW_TRY(cw_expand_rule_ranges(given->count ? given->items[i] : CW_DEFAULT_RULE,
                                     &context->diags, &self->rules));
    if (self->rules.count > 1 && !cw_setting(context, CW_SET_SOUPS))
        return cw_usage_error(context,
                              "several rules are compared on soups, so this needs --soups");
    self->compares =
        cw_setting(context, CW_SET_SOUPS) && (self->rules.count > 1 || wants_csv(context));
    if (self->rules.count > 1 && cw_setting(context, CW_SET_SHARD))
        return cw_usage_error(context, "--shard is for one rule; to share out a comparison, give "
                                       "each machine some of the rules");
    return CW_OK;
}

static cw_status write_census(const work *self, const char *path, FILE *stream)
{
    const cw_automaton *automaton = self->census.automaton;
    const bool is_json = cw_setting(self->context, CW_SET_JSON) || has_extension(path, ".json");
    const bool is_page = has_extension(path, ".html") || has_extension(path, ".htm");
    if (is_json)
        return cw_json_write_line(self->compares ? cw_comparison_json(&self->comparison)
                                                 : cw_census_json(&self->census),
                                  stream);
    if (self->compares)
        return is_page ? cw_write_comparison_page(&self->comparison, stream)
                       : cw_comparison_write(&self->comparison, wants_csv(self->context), stream);
    if (is_page)
        return cw_write_census_page(&self->census, automaton ? cw_automaton_rule(automaton) : NULL,
                                    stream);
    return cw_census_write(&self->census, stream);
}

static cw_status perform(work *self)
{
    cw_context *context = self->context;
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    uint64_t most_steps = 0;
    cw_output output;
    CW_TRY(check_usage(context));
    CW_TRY(list_rules(self));
    CW_TRY(cw_count_setting(context, CW_SET_GENERATIONS, 1, CW_MAX_IDENTIFY_STEPS, &most_steps));
    /* A search may take days, so a file that cannot be written is found out first. */
    CW_TRY(cw_open_results(context, path, &output));
    cw_status status = take_census(self, most_steps);
    cw_pause_progress(self->context);
    const bool is_partial = status == CW_ERR_STOPPED;
    if (status == CW_OK || is_partial)
        status = cw_worse(status, write_census(self, path, output.stream));
    CW_TRY(cw_close_or_rescue(context, path, &output, status));
    if (is_partial && self->compares)
        return cw_error(&context->diags, CW_DIAG_INTERRUPTED, CW_NOWHERE,
                        "interrupted; the table has %zu of the %zu rules", self->comparison.count,
                        self->rules.count);
    return is_partial
               ? cw_error(&context->diags, CW_DIAG_INTERRUPTED, CW_NOWHERE,
                          "interrupted; the census is of %" PRIu64 " soups", self->census.soups)
               : CW_OK;
}

static cw_status census(cw_context *context)
{
    work self = {context, .progress = cw_begin_stage(context, "counting")};
    const cw_status status = perform(&self);
    cw_census_clear(&self.census);
    cw_rule_comparison_clear(&self.comparison);
    cw_strings_clear(&self.rules);
    return status;
}

const cw_job cw_job_census = {
    .name = "census",
    .most_operands = SIZE_MAX,
    .settings = {CW_FILE_SETTINGS, CW_SET_RULE, CW_SET_SOUPS, CW_SET_SEED, CW_SET_SYMMETRY,
                 CW_SET_MERGE, CW_SET_GENERATIONS, CW_SET_SHARD, CW_SET_COLORS, CW_SET_OUTPUT,
                 CW_SET_THREADS, CW_SET_JSON, CW_SET_SIZE, CW_SET_RANDOM, CW_SET_CSV},
    .perform = census,
};
