/* Hands the soups out to threads, in order. */
#include "behaviour/census/worker.h"
#include "behaviour/plane.h"
#include "os/pool.h"
#include "os/process.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Where a soup is put. The engine's tiles are tall and meet at y = 0, so a soup in the middle of
 * one has fewer tiles stepped. */
enum { SOUP_X = 4, SOUP_Y = 116 };

typedef struct searcher searcher;

typedef struct {
    cw_census_worker worker;
    searcher *shared;
    cw_diags diags;
    cw_status status;
    uint64_t index;   /* of the soup in hand, which is not counted if `status` is CW_ERR_STOPPED */
    double next_look; /* when the watcher is to be asked again */
    double gives_up_at; /* 0 until the search is stopped */
} thread;

struct searcher {
    const cw_census_options *options;
    const cw_census *census; /* has the rule and the limit on steps */
    const cw_soup_recipe *recipe;
    cw_soup_range soups;
    thread *threads;
    unsigned thread_count;
    _Atomic uint64_t taken;
    uint64_t end; /* of the round */
    atomic_bool stops;
};

/* After the search is stopped, each running soup gets a moment to finish, so that the counted soups
 * are nearly always the first ones, with no gap. */
static bool go_on(void *context, double done)
{
    (void)done;
    const double between_looks = 0.01;
    const double time_left = 0.3;
    thread *self = context;
    searcher *shared = self->shared;
    const double now = cw_seconds();
    if (now < self->next_look)
        return true;
    const cw_watcher *watcher =
        self == shared->threads ? &shared->options->watcher : &shared->options->others;
    if (!shared->stops && !cw_go_on(watcher, (double)self->index / (double)shared->soups.count))
        shared->stops = true;
    if (!shared->stops)
        self->next_look = now + between_looks;
    else if (self->gives_up_at == 0)
        self->gives_up_at = now + time_left;
    return self->gives_up_at == 0 || now < self->gives_up_at;
}

static cw_status run_soup(thread *self)
{
    const cw_soup_range *soups = &self->shared->soups;
    const cw_census *census = self->shared->census;
    char *soup = cw_sprintf("%s%" PRIu64, soups->seed, soups->first + self->index * soups->step);
    cw_pattern start;
    cw_pattern_init(&start);
    start.placed = true;
    cw_status status =
        soup ? cw_make_soup(soup, self->shared->recipe, &start.cells) : CW_ERR_MEMORY;
    status = status == CW_OK ? cw_cells_move(&start.cells, SOUP_X, SOUP_Y) : status;
    self->worker.keeps_view = self->index == 0;
    if (status == CW_OK)
        status = cw_follow_soup(&self->worker, &start, soup, census->most_steps);
    cw_pattern_clear(&start);
    free(soup);
    return status;
}

static void work(void *context, unsigned worker, unsigned workers)
{
    (void)workers;
    searcher *shared = context;
    thread *self = &shared->threads[worker];
    while (!shared->stops && (self->index = shared->taken++) < shared->end) {
        self->status = run_soup(self);
        if (self->status != CW_OK)
            shared->stops = true;
    }
}

/* Whether much work has gone into soups of which none has settled. */
static bool is_hopeless(const searcher *self)
{
    const double much = 1e10;
    double cells = 0;
    for (unsigned i = 0; i < self->thread_count; i++) {
        if (self->threads[i].worker.settled > 0)
            return false;
        cells += self->threads[i].worker.cells_stepped;
    }
    return cells > much && self->options->most_steps == 0;
}

/* The soups are run in rounds of doubling size. The search gives up only between rounds, so that
 * the result does not depend on the threads. */
static cw_status run_rounds(searcher *self, cw_diags *diags)
{
    enum { FIRST_ROUND = 32, LAST_ROUND = 1 << 16 };
    const uint64_t count = self->soups.count;
    cw_pool *pool = NULL;
    CW_TRY(self->thread_count > 1 ? cw_pool_create(self->thread_count, &pool) : CW_OK);
    while (!self->stops && self->end < count && !is_hopeless(self)) {
        self->taken = self->end;
        self->end =
            self->end < LAST_ROUND ? CW_MIN(CW_MAX(2 * self->end, FIRST_ROUND), count) : count;
        cw_pool_run(pool, work, self);
    }
    cw_pool_free(pool);
    if (!self->stops && self->end < count)
        cw_warn(diags, CW_DIAG_CUT_SHORT, CW_NOWHERE,
                "none of the first %" PRIu64 " soups settles under %s, so the search ends there",
                self->end, self->census->rule);
    return CW_OK;
}

/* Lists the soups that were handed out, but for those that a thread gave up. */
static cw_status add_ranges(const searcher *self, cw_census *census)
{
    const uint64_t end = CW_MIN(self->taken, self->end);
    for (uint64_t from = 0, gap; from <= end; from = gap + 1) {
        gap = end;
        for (unsigned i = 0; i < self->thread_count; i++)
            if (self->threads[i].status == CW_ERR_STOPPED && self->threads[i].index >= from)
                gap = CW_MIN(gap, self->threads[i].index);
        cw_soup_range range = self->soups;
        range.first += from * range.step;
        range.count = gap - from;
        CW_TRY(range.count > 0 || from == 0 ? cw_census_add_range(census, range) : CW_OK);
    }
    return CW_OK;
}

/* Adds the worker's counts to the census, unless it has failed, and clears it. */
static cw_status end_worker(cw_census_worker *worker, cw_status status, cw_census *census)
{
    status = status == CW_OK ? cw_census_add_counts(census, &worker->census) : status;
    cw_census_clear(&worker->census);
    cw_shape_cache_clear(&worker->cache);
    return status;
}

static cw_status search_soups(const cw_census_options *options, const cw_soup_recipe *recipe,
                              cw_soup_range soups, cw_diags *diags, cw_census *census)
{
    cw_symmetries symmetries;
    CW_TRY(cw_rule_symmetries(cw_automaton_rule(census->automaton), &symmetries));
    const unsigned count = options->threads ? options->threads : cw_processor_count();
    searcher self = {options, census,  recipe, soups, calloc(count, sizeof(thread)),
                     count,   .end = 0};
    if (!self.threads)
        return CW_ERR_MEMORY;
    for (thread *each = self.threads; each < self.threads + count; each++) {
        const size_t memory = options->memory ? CW_MAX(options->memory / count, 1) : 0;
        const cw_runner runner = {census->automaton, memory, {go_on, each}, &each->diags};
        *each = (thread){.worker.cache = {runner, .symmetries = &symmetries}, .shared = &self};
        each->worker.soup_area = options->measures ? cw_soup_area(recipe) : (cw_rect){0};
        each->worker.soup_area.x += SOUP_X;
        each->worker.soup_area.y += SOUP_Y;
    }
    cw_status status = run_rounds(&self, diags);
    status = status == CW_OK ? add_ranges(&self, census) : status;
    for (thread *each = self.threads; each < self.threads + count; each++) {
        const cw_status own = each->status == CW_ERR_STOPPED ? CW_OK : each->status;
        if (own != CW_OK && diags->errors == 0)
            cw_diags_move(diags, &each->diags);
        status = cw_worse(status, end_worker(&each->worker, own, census));
        cw_diags_clear(&each->diags);
    }
    free(self.threads);
    return status == CW_OK && self.stops && census->soups < soups.count ? CW_ERR_STOPPED : status;
}

/* The census has its automaton already. */
static cw_status begin(uint64_t most_steps, cw_diags *diags, cw_census *census)
{
    const cw_rule *rule = cw_automaton_rule(census->automaton);
    if (cw_rule_irregularity(rule))
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "cannot take a census under %s: it %s, so no object is sure to repeat",
                        cw_rule_name(rule), cw_rule_irregularity(rule));
    if (!cw_runs_on_open_plane(cw_automaton_stepped_rule(census->automaton)))
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "a census is taken on the unbounded plane, and %s needs a finite grid",
                        cw_rule_name(rule));
    census->fingerprint = cw_rule_fingerprint(rule);
    census->most_steps = most_steps ? most_steps : CW_USUAL_SOUP_STEPS;
    return cw_set_string(&census->rule, cw_slice_of(cw_rule_name(rule)));
}

static cw_status open_rule(const cw_search *search, const char *name, cw_diags *diags,
                           cw_automaton **automaton)
{
    cw_slice grid = {0};
    cw_rule *rule;
    cw_split_grid_suffix(cw_slice_of(name), &grid);
    if (grid.length > 0)
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "a census is taken on the unbounded plane, so the rule can have no grid");
    CW_TRY(cw_open_rule(search, name, ".", CW_READ_LOGIC_IF_STALE, diags, &rule));
    return cw_automaton_create(rule, &(cw_world_options){0}, diags, automaton);
}

static cw_status read_recipe(const cw_census_options *options, cw_diags *diags,
                             cw_soup_recipe *recipe, cw_census *census)
{
    const cw_rule *rule = cw_automaton_rule(census->automaton);
    CW_TRY(cw_read_soup_recipe(&options->shape, &(cw_legend){.known = cw_rule_appearance(rule)},
                               diags, recipe));
    for (unsigned i = 0; i < recipe->weights.count; i++)
        if (recipe->weights.states[i] >= cw_rule_states(rule))
            return cw_error(
                diags, CW_DIAG_STATE_RANGE, CW_NOWHERE,
                "the soups would have cells in state %u, but the states of %s run from 0 to %u",
                recipe->weights.states[i], cw_rule_name(rule), cw_rule_states(rule) - 1);
    census->symmetry = recipe->symmetry;
    return cw_describe_soups(recipe, &census->mix);
}

char *cw_choose_soup_seed(cw_diags *diags)
{
    char *seed = cw_sprintf("s%" PRIx32 "_", cw_random_seed());
    if (seed) {
        cw_note(diags, CW_DIAG_RANDOM_SEED, CW_NOWHERE, "the seed %s was chosen", seed);
        cw_advise(diags, CW_ADVICE_GIVE_SEED, seed);
    }
    return seed;
}

cw_status cw_take_census(const cw_search *search, const cw_census_options *options, cw_diags *diags,
                         cw_census *census)
{
    const unsigned shards = CW_MAX(options->shards, 1);
    if (!options->seed && shards > 1)
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "the shards of a census must all be given one seed");
    CW_TRY(open_rule(search, options->rule ? options->rule : CW_DEFAULT_RULE, diags,
                     &census->automaton));
    CW_TRY(begin(options->most_steps, diags, census));
    cw_soup_recipe recipe;
    CW_TRY(read_recipe(options, diags, &recipe, census));
    char *seed = options->seed ? strdup(options->seed) : cw_choose_soup_seed(diags);
    if (!seed)
        return CW_ERR_MEMORY;
    const uint64_t count = (options->soups + shards - 1 - options->shard) / shards;
    const cw_status status = search_soups(
        options, &recipe, (cw_soup_range){seed, options->shard, shards, count}, diags, census);
    free(seed);
    return status;
}

cw_status cw_census_of_world(cw_world *world, uint64_t most_steps, cw_diags *diags,
                             cw_census *census)
{
    const cw_pattern *pattern = cw_world_pattern(world);
    const cw_space *space = &pattern->space;
    cw_symmetries symmetries;
    census->automaton = cw_automaton_share(cw_world_automaton(world));
    CW_TRY(begin(most_steps, diags, census));
    CW_TRY(cw_rule_symmetries(cw_world_rule(world), &symmetries));
    CW_TRY(cw_world_step(world, 0, diags));
    CW_TRY(cw_pattern_need_grid(pattern, "a census", diags));
    if (!cw_is_open_plane(space) && !cw_has_assumed_edges(space))
        return cw_error(
            diags, CW_DIAG_UNSUITABLE, cw_in_file(pattern->origin),
            "a census is taken on the unbounded plane, and the pattern is on the grid %s",
            cw_grid_format(&space->grid).text + 1);
    cw_census_worker worker = {.cache = {cw_runner_of(world, diags), .symmetries = &symmetries}};
    cw_world *plane;
    CW_TRY(cw_runner_open_on_plane(&worker.cache.runner, pattern, &plane));
    const cw_status status =
        cw_follow_soup(&worker, cw_world_pattern(plane), NULL, census->most_steps);
    cw_world_free(plane);
    return end_worker(&worker, status, census);
}
