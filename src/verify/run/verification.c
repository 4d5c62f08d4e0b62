#include "verify/run/verification.h"

#include <stdlib.h>
#include <string.h>

#include "input/read.h"
#include "os/pool.h"
#include "os/walk.h"
#include "rule/mutant.h"
#include "verify/run/attempt.h"

/* A case must give the same result in every run, and so needs a seed. */
static cw_status prepare_for_chance(cw_outcome *outcome)
{
    cw_case *tested = outcome->tested;
    if (tested->periodicity.place.source || tested->transition.count > 0)
        return cw_error(&outcome->diags, CW_DIAG_UNSUITABLE, tested->place,
                        "the rule has chance, so it has no periods and no fixed transitions");
    cw_moment *moment = &tested->start.pattern.moment;
    if (tested->settings.has_seed) {
        moment->has_seed = true;
        moment->seed = tested->settings.seed;
    }
    return moment->has_seed ? CW_OK
                            : cw_error(&outcome->diags, CW_DIAG_BAD_SUITE, tested->place,
                                       "the rule has chance, so the case needs a 'seed'");
}

static cw_status find_equal_rule(const cw_verification *run, cw_outcome *outcome)
{
    cw_loaded named;
    cw_loaded_init(&named);
    cw_status status = cw_loaded_override(&named, &outcome->tested->equals, &outcome->diags);
    if (status == CW_OK)
        status = cw_open_suite_rule(&run->rules, &named, &outcome->diags, &outcome->equal_rule);
    cw_loaded_clear(&named);
    return status;
}

static cw_status find_rule(cw_verification *run, cw_outcome *outcome)
{
    cw_case *tested = outcome->tested;
    const cw_overrides *own = &tested->settings.overrides;
    CW_TRY(cw_loaded_override(&tested->start, own, &outcome->diags));
    if (run->options.rule)
        CW_TRY(cw_loaded_override(&tested->start,
                                  &(cw_overrides){.rule = cw_slice_of(run->options.rule),
                                                  .folder = own->folder,
                                                  .grid = own->grid},
                                  &outcome->diags));
    CW_TRY(cw_suite_give_layers(outcome->suite, tested, &outcome->diags));
    CW_TRY(cw_rule_cache_get(&run->rules, &tested->start, &outcome->diags, &outcome->rule));
    cw_cached_rule *rule = outcome->rule;
    CW_TRY(tested->equals.rule.at ? find_equal_rule(run, outcome) : CW_OK);
    CW_TRY(cw_fit_transition(&tested->transition, cw_rule_stencil(rule->rule)));
    if (tested->transition.count > 0 && !rule->index)
        CW_TRY(cw_rule_index(rule->rule, &rule->index));
    const bool takes_steps = tested->has_start || tested->transition.count > 0;
    return cw_rule_traits_of(rule->rule).has_chance && takes_steps ? prepare_for_chance(outcome)
                                                                   : CW_OK;
}

static cw_status add_outcome(cw_verification *run, cw_outcome outcome)
{
    const cw_status status =
        CW_RESERVE(run->outcomes, run->outcome_capacity, run->outcome_count + 1);
    if (status == CW_OK)
        run->outcomes[run->outcome_count++] = outcome;
    else
        cw_outcome_clear(&outcome);
    return status;
}

static bool is_chosen(cw_verification *run, const cw_case *each)
{
    const cw_verification_options *options = &run->options;
    if (options->program.command && each->expectation_count == 0 && each->transition.count == 0) {
        run->cases_without_grids++;
        return false;
    }
    if (options->filter && !strstr(each->name, options->filter))
        return false;
    return run->cases_found++ % CW_MAX(options->shards, 1U) == options->shard;
}

static cw_status read_suite(const cw_verification *run, cw_outcome *whole, cw_suite **suite)
{
    const cw_suite_options options = {run->options.search, run->options.update, run->options.rule,
                                      run->options.symbols};
    if (!run->options.random_suite)
        return cw_suite_read(whole->path, &options, &whole->diags, suite);
    cw_source *source;
    CW_TRY(cw_source_from_bytes(whole->path, cw_slice_of(run->options.random_suite), &whole->diags,
                                &source));
    return cw_suite_parse(whole->path, source, &options, &whole->diags, suite);
}

static cw_status add_suite(cw_verification *run, size_t number, cw_diags *diags)
{
    cw_outcome whole = {.path = run->paths.items[number]};
    const cw_status status = read_suite(run, &whole, &run->suites[number]);
    if (status != CW_OK) {
        cw_outcome_break(&whole, status);
        return add_outcome(run, whole);
    }
    cw_diags_move(diags, &whole.diags);
    const cw_suite *suite = run->suites[number];
    for (cw_case *each = suite->cases; each != CW_END(suite->cases, suite->case_count); each++) {
        if (!is_chosen(run, each))
            continue;
        cw_outcome outcome = {whole.path, suite, each,
                              .line =
                                  cw_source_locate(each->place.source, each->place.text.at).line};
        const cw_status found = find_rule(run, &outcome);
        if (found != CW_OK)
            cw_outcome_break(&outcome, found);
        CW_TRY(add_outcome(run, outcome));
    }
    return CW_OK;
}

static void run_case(const cw_verification *run, cw_outcome *outcome)
{
    const cw_verification_options *options = &run->options;
    cw_attempt attempt = {outcome->rule->automaton,
                          options->stepping,
                          options->update ? CW_ON_FAILURE_RECORD : CW_ON_FAILURE_EXPLAIN,
                          outcome,
                          outcome->equal_rule,
                          options->program.command ? &options->program : NULL};
    attempt.stepping.watcher = options->interruption;
    if (run->outcome_count > 1)
        attempt.stepping.threads = 1;
    const double began = cw_seconds();
    cw_status status = cw_attempt_within(&attempt, options->timeout);
    outcome->seconds = cw_seconds() - began;
    if (status == CW_ERR_STOPPED && cw_go_on(&options->interruption, 0))
        status = cw_error(&outcome->diags, CW_DIAG_TIME_LIMIT, outcome->tested->place,
                          "this takes longer than the limit of %g s", options->timeout);
    if (status == CW_OK)
        status = cw_coverage_follow(&outcome->rule->coverage, attempt.automaton, outcome->tested,
                                    &outcome->diags);
    if (status != CW_OK)
        cw_outcome_break(outcome, status);
}

typedef struct {
    const cw_verification *run;
    atomic_size_t next;
    atomic_bool stopped;
} queue;

/* Only the caller's own thread talks to the watcher. */
static void take_cases(void *context, unsigned worker, unsigned workers)
{
    (void)workers;
    queue *self = context;
    const cw_verification *run = self->run;
    for (size_t i; !self->stopped && (i = self->next++) < run->outcome_count;) {
        if (!cw_go_on(worker == 0 ? &run->options.stepping.watcher : &(cw_watcher){0},
                      (double)i / (double)run->outcome_count) ||
            !cw_go_on(&run->options.interruption, 0))
            self->stopped = true;
        else if (run->outcomes[i].result != CW_BROKEN)
            run_case(run, &run->outcomes[i]);
    }
}

static cw_status run_cases(cw_verification *run)
{
    const unsigned asked = run->options.stepping.threads;
    const size_t threads =
        CW_MIN(asked ? asked : cw_processor_count(), CW_MAX(run->outcome_count, 1));
    cw_pool *pool;
    CW_TRY(cw_pool_create((unsigned)threads, &pool));
    size_t *memory = &run->options.stepping.memory;
    const size_t in_all = *memory ? *memory : cw_world_default_memory();
    *memory = CW_MAX(in_all / threads, 1);
    queue cases = {.run = run};
    cw_pool_run(pool, take_cases, &cases);
    cw_pool_free(pool);
    *memory = in_all;
    return cases.stopped || !cw_go_on(&run->options.interruption, 0) ? CW_ERR_STOPPED : CW_OK;
}

/* The examples beside a pin may not fit a rule that has changed: it may have lost a state, or
 * gained chance. They have then failed, and the suite is not at fault. */
static void fail_examples_of_changed_rule(cw_outcome outcomes[], size_t count)
{
    const cw_outcome *pin = NULL;
    for (const cw_outcome *each = outcomes; each < outcomes + count; each++)
        if (each->result == CW_FAILED && each->tested->pinned)
            pin = each;
    for (cw_outcome *each = outcomes; pin && each < outcomes + count; each++) {
        each->is_beside_failed_pin = each != pin;
        if (each->rule != pin->rule || each->result != CW_BROKEN || each->status != CW_ERR_INPUT)
            continue;
        each->result = CW_FAILED;
        cw_diags_clear(&each->diags);
        free(each->details);
        each->details = NULL;
    }
}

/* A suite that several operands lead to is run once. */
static cw_status find_suites(const cw_strings *operands, cw_diags *diags, cw_strings *paths)
{
    cw_dictionary seen = {0};
    cw_status status = CW_OK;
    for (size_t i = 0; status == CW_OK && i < operands->count; i++) {
        cw_strings found = {0};
        status = cw_find_files(operands->items[i], cw_is_suite_name, diags, &found);
        for (size_t k = 0; status == CW_OK && k < found.count; k++) {
            const cw_slice path = cw_slice_of(found.items[k]);
            if (!cw_dictionary_get(&seen, path, NULL))
                status = cw_worse(cw_dictionary_put(&seen, path, 0), cw_strings_add(paths, path));
        }
        cw_strings_clear(&found);
    }
    cw_dictionary_clear(&seen);
    return status;
}

static cw_status collect(const cw_strings *operands, cw_diags *diags, cw_verification *run)
{
    CW_TRY(run->options.random_suite ? cw_strings_add(&run->paths, cw_slice_of("<random>"))
                                     : find_suites(operands, diags, &run->paths));
    run->suites = calloc(run->paths.count + 1, sizeof(cw_suite *));
    if (!run->suites)
        return CW_ERR_MEMORY;
    for (size_t i = 0; i < run->paths.count; i++)
        CW_TRY(add_suite(run, i, diags));
    if (run->cases_found + run->outcome_count == 0)
        return cw_error(diags, CW_DIAG_NO_CASES, CW_NOWHERE, "no case was found");
    return CW_OK;
}

cw_status cw_verify(const cw_strings *operands, const cw_verification_options *options,
                    cw_diags *diags, cw_verification *run)
{
    *run = (cw_verification){*options, .rules = {.search = options->search,
                                                 .options = options->stepping,
                                                 .own_only = options->own_rules,
                                                 .named_by_user = options->rule != NULL}};
    CW_TRY(collect(operands, diags, run));
    const size_t followed = options->coverage || options->mutate ? run->rules.count : 0;
    for (size_t i = 0; i < followed; i++)
        CW_TRY(cw_coverage_begin(&run->rules.rules[i]->coverage, run->rules.rules[i]->rule));
    CW_TRY(run_cases(run));
    for (size_t count, first = 0; first < run->outcome_count; first += count) {
        count = cw_outcomes_of_suite(run, first);
        fail_examples_of_changed_rule(run->outcomes + first, count);
    }
    for (size_t i = 0; i < run->outcome_count; i++) {
        cw_diags_move(diags, &run->outcomes[i].diags);
        run->counts[run->outcomes[i].result]++;
        if (run->outcomes[i].status == CW_ERR_MEMORY)
            return CW_ERR_MEMORY;
    }
    for (size_t i = 0; i < followed; i++) {
        cw_cached_rule *cached = run->rules.rules[i];
        CW_TRY(cw_coverage_end(&cached->coverage, cached->rule));
        if (options->mutate && cw_rule_has_mutants(cached->rule))
            CW_TRY(cw_mutate(run, cached, diags));
    }
    CW_TRY(options->program.command ? cw_shrink_first_failure(run) : CW_OK);
    return cw_apply_gates(run, diags);
}

cw_result cw_verification_result(const cw_verification *run)
{
    cw_result worst = CW_PASSED;
    for (size_t i = 0; i < run->outcome_count; i++)
        worst = CW_MAX(worst, run->outcomes[i].result);
    return worst;
}

size_t cw_outcomes_of_suite(const cw_verification *run, size_t first)
{
    if (run->outcomes[first].gate)
        return run->gate_count;
    size_t end = first;
    while (end < run->outcome_count - run->gate_count &&
           run->outcomes[end].path == run->outcomes[first].path)
        end++;
    return end - first;
}

void cw_verification_clear(cw_verification *run)
{
    for (size_t i = 0; i < run->outcome_count; i++)
        cw_outcome_clear(&run->outcomes[i]);
    free(run->outcomes);
    free(run->smallest.start.cells);
    free(run->smallest_in_words);
    cw_rule_cache_clear(&run->rules);
    for (size_t i = 0; run->suites && i < run->paths.count; i++)
        cw_suite_free(run->suites[i]);
    free(run->suites);
    cw_strings_clear(&run->paths);
}
