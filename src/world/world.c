/* Making a world, and taking it through time. */
#include "world/world.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "format/layers.h"
#include "os/process.h"
#include "pattern/measure.h"
#include "world/inside.h"

static void choose_seed(const cw_world_options *asked, cw_moment *moment, cw_diags *diags)
{
    if (asked->has_seed) {
        moment->seed = asked->seed;
    } else if (!moment->has_seed) {
        moment->seed = cw_random_seed();
        char number[24];
        sprintf(number, "%" PRIu64, moment->seed);
        cw_note(diags, CW_DIAG_RANDOM_SEED, CW_NOWHERE,
                "the rule has chance, and the seed %s was chosen", number);
        cw_advise(diags, CW_ADVICE_GIVE_SEED, number);
    }
    moment->has_seed = true;
}

/* `*variant` is the variant of `any` that suits the pattern. It is the caller's to release even
 * after a failure. */
static cw_status start_simulation(const cw_world *self, cw_automaton *any, cw_pattern *pattern,
                                  cw_diags *diags, cw_automaton **variant, cw_simulation **out)
{
    const cw_world_options *asked = &self->options;
    const cw_simulation_options options = {asked->engine, asked->step_by_step,
                                           asked->step_by_step ? 1 : asked->threads, asked->memory,
                                           asked->watcher};
    *variant = NULL;
    pattern->traits = cw_rule_traits_of(cw_automaton_rule(any));
    CW_TRY(cw_choose_b0_convention(pattern, asked->b0, diags));
    CW_TRY(cw_automaton_for(any, pattern, diags, variant));
    CW_TRY(cw_pattern_learn_rule(pattern, cw_automaton_rule(*variant)));
    if (pattern->traits.needs_one_row && !cw_space_is_one_row(&pattern->space)) {
        cw_error(diags, CW_DIAG_BAD_RULE_STRING, cw_in_file(pattern->origin),
                 "%s runs only on a grid of one row: to grow downwards, the number must be even",
                 cw_rule_name(cw_automaton_rule(any)));
        cw_remedy(diags, "a ring of 100 cells is the grid T100,1");
        return CW_ERR_INPUT;
    }
    CW_TRY(cw_settle_layers(pattern, cw_automaton_rule(*variant), diags));
    if (pattern->traits.has_chance)
        choose_seed(asked, &pattern->moment, diags);
    return cw_simulation_create((*variant)->plan, pattern, &options, diags, out);
}

/* Goes on from a copy of `from`, under `automaton`. After a failure the world is as it was. */
static cw_status resume(cw_world *self, cw_automaton *automaton, const cw_pattern *from,
                        cw_diags *diags)
{
    cw_pattern copy;
    cw_pattern_init(&copy);
    cw_simulation *simulation = NULL;
    cw_automaton *spare = NULL;
    cw_status status = cw_pattern_copy(&copy, from);
    if (status == CW_OK)
        status = start_simulation(self, automaton, &copy, diags, &spare, &simulation);
    if (status == CW_OK) {
        cw_simulation_free(self->simulation);
        cw_pattern_swap(&self->now.pattern, &copy);
        self->simulation = simulation;
        self->is_broken = false;
        self->deferred_steps = 0;
        simulation->pattern = &self->now.pattern;
        cw_automaton *old = self->automaton;
        self->automaton = spare;
        spare = old;
    }
    cw_automaton_release(spare);
    cw_pattern_clear(&copy);
    return status;
}

cw_status cw_world_restart(cw_world *self, const cw_pattern *start, cw_diags *diags)
{
    cw_pattern kept;
    cw_pattern_init(&kept);
    cw_status status = self->options.rewinds ? cw_pattern_copy(&kept, start) : CW_OK;
    if (status == CW_OK)
        status = resume(self, self->automaton, start, diags);
    if (status == CW_OK) {
        kept.moment.has_seed = self->now.pattern.moment.has_seed; /* it may just have been chosen */
        kept.moment.seed = self->now.pattern.moment.seed;
        cw_pattern_swap(&self->start, &kept);
        mpz_set(self->first_generation, self->now.pattern.moment.generation);
        self->has_checkpoint = false;
    }
    cw_pattern_clear(&kept);
    return status;
}

static const char *keep_name(const char *name, char kept[], size_t room)
{
    snprintf(kept, room, "%s", name ? name : "");
    return name ? kept : NULL;
}

/* NULL without memory. */
static cw_world *allocate(const cw_world_options *options)
{
    cw_world *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->options = *options;
    self->options.engine = keep_name(options->engine, self->engine, sizeof self->engine);
    self->options.kernel = keep_name(options->kernel, self->kernel, sizeof self->kernel);
    self->options.instruction_set =
        keep_name(options->instruction_set, self->instruction_set, sizeof self->instruction_set);
    cw_loaded_init(&self->now);
    self->now.format = &cw_format_rle;
    mpz_init(self->first_generation);
    cw_pattern_init(&self->start);
    cw_pattern_init(&self->checkpoint);
    return self;
}

static cw_status hand_over(cw_world *self, cw_status status, cw_world **out)
{
    if (status != CW_OK)
        cw_world_free(self);
    *out = status == CW_OK ? self : NULL;
    return status;
}

/* Takes the pattern over, and copies it only if the world has to keep its start. */
static cw_status adopt(cw_world *self, const cw_search *search, cw_loaded *loaded, cw_diags *diags)
{
    const cw_loaded empty = self->now;
    self->now = *loaded;
    *loaded = empty;
    const double began = cw_seconds();
    cw_automaton *found;
    CW_TRY(cw_automaton_of(search, &self->now, &self->options, diags, &found));
    self->compiling = cw_seconds() - began;
    cw_warn_of_unused_layers(&self->now.pattern, cw_automaton_rule(found), diags);
    mpz_set(self->first_generation, self->now.pattern.moment.generation);
    const cw_status status = start_simulation(self, found, &self->now.pattern, diags,
                                              &self->automaton, &self->simulation);
    cw_automaton_release(found);
    CW_TRY(status);
    return self->options.rewinds ? cw_pattern_copy(&self->start, &self->now.pattern) : CW_OK;
}

cw_status cw_world_open(const cw_search *search, cw_loaded *loaded, const cw_world_options *options,
                        cw_diags *diags, cw_world **out)
{
    cw_world *self = allocate(options);
    return hand_over(self, self ? adopt(self, search, loaded, diags) : CW_ERR_MEMORY, out);
}

cw_status cw_world_create(cw_automaton *automaton, const cw_pattern *start,
                          const cw_world_options *options, cw_diags *diags, cw_world **out)
{
    cw_world *self = allocate(options);
    if (self)
        self->automaton = cw_automaton_share(automaton);
    return hand_over(self, self ? cw_world_restart(self, start, diags) : CW_ERR_MEMORY, out);
}

void cw_world_free(cw_world *self)
{
    if (!self)
        return;
    cw_simulation_free(self->simulation);
    cw_automaton_release(self->automaton);
    cw_loaded_clear(&self->now);
    cw_pattern_clear(&self->start);
    cw_pattern_clear(&self->checkpoint);
    mpz_clear(self->first_generation);
    free(self);
}

/* Goes back to the checkpoint or, if that is later than `generation`, to the start. */
static cw_status rewind_to(cw_world *self, const mpz_t generation, cw_diags *diags)
{
    assert(self->options.rewinds);
    const bool is_near =
        self->has_checkpoint && mpz_cmp(self->checkpoint.moment.generation, generation) <= 0;
    return resume(self, self->automaton, is_near ? &self->checkpoint : &self->start, diags);
}

/* An engine that has failed has lost its cells, so a world that can rewind does so. */
static cw_status recover(cw_world *self, cw_status status, cw_diags *diags)
{
    if (status == CW_OK || status == CW_ERR_STOPPED || !self->options.rewinds)
        return status;
    const cw_status rewound = rewind_to(self, self->now.pattern.moment.generation, diags);
    self->is_broken = rewound != CW_OK;
    return cw_worse(status, rewound);
}

static cw_status advance_by(cw_world *self, uint64_t steps, cw_diags *diags)
{
    mpz_t count;
    mpz_init(count);
    cw_number_set_uint64(count, steps);
    mpz_add_ui(count, count, self->deferred_steps);
    self->deferred_steps = 0;
    const cw_status status = cw_world_advance(self, count, diags);
    mpz_clear(count);
    return status;
}

/* Takes the steps that cw_world_advance_soon has put off. The caller was told that they were taken,
 * so the watcher may not stop them. */
static cw_status take_deferred_steps(cw_world *self, cw_diags *diags)
{
    if (self->deferred_steps == 0)
        return self->is_broken ? CW_ERR_MEMORY : CW_OK;
    self->simulation->watcher = (cw_watcher){0};
    const cw_status status = advance_by(self, 0, diags);
    self->simulation->watcher = self->options.watcher;
    return status;
}

cw_status cw_world_advance(cw_world *self, const mpz_t steps, cw_diags *diags)
{
    CW_TRY(take_deferred_steps(self, diags));
    return recover(self,
                   self->options.watches_edge
                       ? cw_advance_watching_edge(self, steps, diags)
                       : cw_simulation_advance(self->simulation, steps, diags),
                   diags);
}

cw_status cw_world_advance_soon(cw_world *self, uint64_t steps, cw_diags *diags)
{
    enum { WORTH_A_PASS = 8 };
    /* The first step is never put off, since it is the one that finds out what does not suit. */
    if (steps >= WORTH_A_PASS || !self->simulation->state) {
        CW_TRY(take_deferred_steps(self, diags));
        return advance_by(self, steps, diags);
    }
    self->deferred_steps += (unsigned long)steps;
    if (self->deferred_steps < WORTH_A_PASS)
        return CW_OK;
    CW_TRY(take_deferred_steps(self, diags));
    return cw_go_on(&self->options.watcher, 1) ? CW_OK : CW_ERR_STOPPED;
}

cw_status cw_world_sync(cw_world *self, cw_diags *diags)
{
    CW_TRY(take_deferred_steps(self, diags));
    return recover(self, cw_simulation_sync(self->simulation, diags), diags);
}

cw_status cw_world_headcount(cw_world *self, cw_diags *diags, cw_headcount *headcount)
{
    uint64_t counts[CW_MAX_STATES] = {0};
    cw_status status = take_deferred_steps(self, diags);
    if (status == CW_OK && !cw_simulation_count(self->simulation, counts)) {
        status = cw_world_sync(self, diags);
        if (status == CW_OK)
            return cw_pattern_headcount(&self->now.pattern, headcount);
    }
    cw_headcount_init(headcount, counts);
    return status;
}

cw_status cw_world_population(cw_world *self, cw_diags *diags, uint64_t *population)
{
    uint64_t counts[CW_MAX_STATES] = {0};
    CW_TRY(take_deferred_steps(self, diags));
    if (!cw_simulation_count(self->simulation, counts)) {
        CW_TRY(cw_world_step(self, 0, diags));
        counts[1] = cw_cells_population(&self->now.pattern.cells);
    }
    *population = 0;
    for (unsigned state = cw_rule_states(cw_automaton_rule(self->automaton)) - 1; state > 0;
         state--)
        *population += counts[state];
    return CW_OK;
}

cw_status cw_world_step(cw_world *self, uint64_t steps, cw_diags *diags)
{
    CW_TRY(advance_by(self, steps, diags));
    CW_TRY(cw_world_sync(self, diags));
    return cw_pattern_flatten(&self->now.pattern, diags);
}

/* Stops short of the goal by `short_by` steps, and syncs even if it is stopped sooner. */
static cw_status approach(cw_world *self, const mpz_t goal, unsigned long short_by, cw_diags *diags)
{
    mpz_t steps;
    mpz_init(steps);
    mpz_sub(steps, goal, self->now.pattern.moment.generation);
    mpz_sub_ui(steps, steps, short_by);
    const cw_status status = mpz_sgn(steps) > 0 ? cw_world_advance(self, steps, diags) : CW_OK;
    mpz_clear(steps);
    const cw_status synced =
        status == CW_OK || status == CW_ERR_STOPPED ? cw_world_sync(self, diags) : status;
    return synced == CW_OK ? status : synced;
}

static cw_status go_to(cw_world *self, const mpz_t generation, cw_diags *diags)
{
    enum { RUN_UP = 64 };
    if (mpz_cmp(generation, self->now.pattern.moment.generation) < 0) {
        CW_TRY(rewind_to(self, generation, diags));
        CW_TRY(approach(self, generation, RUN_UP, diags));
        self->has_checkpoint = false;
        cw_pattern_clear(&self->checkpoint);
        CW_TRY(cw_pattern_copy(&self->checkpoint, &self->now.pattern));
        self->has_checkpoint = true;
    }
    return approach(self, generation, 0, diags);
}

cw_status cw_world_reach(cw_world *self, const mpz_t age, cw_diags *diags)
{
    CW_TRY(take_deferred_steps(self, diags));
    mpz_t generation;
    mpz_init(generation);
    mpz_add(generation, self->first_generation, age);
    const cw_status status = go_to(self, generation, diags);
    mpz_clear(generation);
    return status;
}

cw_status cw_world_travel(cw_world *self, const mpz_t steps, cw_diags *diags)
{
    CW_TRY(take_deferred_steps(self, diags));
    mpz_t generation;
    mpz_init(generation);
    mpz_add(generation, self->now.pattern.moment.generation, steps);
    const cw_status status = go_to(
        self, mpz_cmp(generation, self->first_generation) > 0 ? generation : self->first_generation,
        diags);
    mpz_clear(generation);
    return status;
}

cw_status cw_world_reload_rule(cw_world *self, const cw_search *search, cw_diags *diags)
{
    cw_rule *rule;
    cw_automaton *automaton;
    CW_TRY(cw_rule_read_again(search, cw_automaton_rule(self->automaton), diags, &rule));
    CW_TRY(cw_automaton_create(rule, &self->options, diags, &automaton));
    mpz_t generation;
    mpz_init_set(generation, self->now.pattern.moment.generation);
    cw_status status = resume(self, automaton, &self->start, diags);
    self->has_checkpoint = self->has_checkpoint && status != CW_OK;
    if (status == CW_OK)
        status = go_to(self, generation, diags);
    mpz_clear(generation);
    cw_automaton_release(automaton);
    return status;
}
