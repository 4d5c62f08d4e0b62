/* Cuts a number of steps into strides. Between two of them the pattern is at a whole generation:
 * the watcher can stop there, the engine can be changed, and a cycle can be noticed. Every
 * choice goes by counted work (work.h); the clock is read only for the statistics. */
#include <stdlib.h>

#include "engine/activity.h"
#include "engine/cycle.h"
#include "engine/simulation.h"
#include "engine/work.h"

enum { FIRST_STRIDE_BITS = 2, LONGEST_STRIDE_BITS = 60, MEASURINGS_IN_A_LEAP = 20 };
enum { FAR_AHEAD = 16 }; /* times as fast as tiles */

/* Of one call of cw_simulation_stride. */
typedef struct {
    cw_simulation *simulation;
    mpz_t left, stride;
    double total;           /* steps */
    double earlier_work;    /* of the simulation, before this progress */
    cw_engine_usage before; /* as it was before the stride in hand */
    double allowance;       /* the work after which the leap in hand is given up; 0 for none */
    bool was_cut;           /* the last try at the leap in hand was given up */
    bool stopped;           /* by the watcher */
    cw_cycle_watch cycle;
    uint64_t until_look; /* steps until the next look for a cycle; 0 if none is looked for */
} progress;

static bool is_allowed(const cw_simulation *simulation)
{
    return simulation->allowed[simulation->engine->kind] != NULL;
}

static bool may_tile(const cw_simulation *simulation)
{
    return simulation->allowed[CW_STEPS_ACTIVE] || simulation->allowed[CW_STEPS_ALL];
}

/* The first kind of engine that is allowed, or CW_ENGINE_KINDS. */
static cw_engine_kind any_allowed(const cw_simulation *simulation)
{
    cw_engine_kind kind = CW_STEPS_ACTIVE;
    while (kind < CW_ENGINE_KINDS && !simulation->allowed[kind])
        kind++;
    return kind;
}

/* A kind of engine that the cells do not fit into is given up, and another takes its place. */
static cw_status change_engine(cw_simulation *simulation, cw_engine_kind kind)
{
    cw_status status = cw_simulation_unload(simulation);
    if (status == CW_ERR_LIMIT && is_allowed(simulation)) {
        simulation->allowed[kind] = NULL;
        simulation->setup.past_memory_limit = false;
        return CW_OK;
    }
    CW_TRY(status);
    simulation->stride_bits = FIRST_STRIDE_BITS;
    simulation->excess = 0;
    status = CW_ERR_LIMIT;
    for (; kind < CW_ENGINE_KINDS; kind = any_allowed(simulation)) {
        status = cw_simulation_load(simulation, simulation->allowed[kind]);
        if (status != CW_ERR_LIMIT)
            break;
        simulation->allowed[kind] = NULL;
    }
    simulation->loading = cw_work_of_loading((double)simulation->pattern->cells.state_count);
    return status;
}

/* As a double, cut at a number that is more than any run could take one by one. */
static double roughly(const mpz_t steps)
{
    return mpz_sizeinbase(steps, 2) > 200 ? 0x1p200 : mpz_get_d(steps);
}

/* Leaps double in length, so their share of the steps stays near 0 until the very end. Progress is
 * then shown by the binary digits of the leap, against those of the steps that are left. */
static bool ask_watcher(progress *self)
{
    const cw_simulation *simulation = self->simulation;
    const double done = self->total - roughly(self->left);
    const bool leaps = simulation->engine && simulation->engine->kind == CW_LEAPS;
    const double by_digits = simulation->stride_bits / (double)mpz_sizeinbase(self->left, 2) / 2;
    const double share = CW_MAX(done / self->total, leaps ? CW_MIN(by_digits, 0.5) : 0);
    self->stopped = self->stopped || !cw_go_on(&simulation->watcher, share);
    return !self->stopped;
}

static double work_of_stride(const progress *self)
{
    const cw_simulation *simulation = self->simulation;
    return cw_work_since(&simulation->setup, simulation->engine, &self->before,
                         roughly(self->stride));
}

static bool go_on(void *context, double done)
{
    (void)done;
    progress *self = context;
    return ask_watcher(self) && (self->allowance == 0 || work_of_stride(self) < self->allowance);
}

/* If the engine stops short, the stride becomes the steps that were taken. */
static cw_status take_stride(progress *self, double *work)
{
    cw_simulation *simulation = self->simulation;
    cw_engine_setup *setup = &simulation->setup;
    cw_pattern *pattern = simulation->pattern;
    const bool leaps = simulation->engine->kind == CW_LEAPS;
    cw_pattern_drop_cells(pattern);
    simulation->cells_current = false;
    self->before = setup->usage;
    const uint64_t first = setup->generation = cw_number_low_bits(pattern->moment.generation);
    const double began = cw_seconds();
    const cw_status status = simulation->engine->advance(
        simulation->state, leaps ? mpz_scan1(self->stride, 0) : cw_number_low_bits(self->stride));
    simulation->stepping += cw_seconds() - began;
    *work = work_of_stride(self);
    simulation->work += *work;
    if (leaps)
        CW_TRY(status);
    else
        cw_number_set_uint64(self->stride, setup->generation - first);
    mpz_add(pattern->moment.generation, pattern->moment.generation, self->stride);
    mpz_sub(self->left, self->left, self->stride);
    simulation->steps += roughly(self->stride);
    return status;
}

/* Tells the budget how large the hash engine's pattern is, and so how slow tiles would be. */
static cw_status measure_extent(cw_simulation *simulation, cw_pattern_size *size)
{
    CW_TRY(simulation->engine->measure(simulation->state, size));
    simulation->measuring = cw_work_of_measuring((double)size->nodes);
    cw_hash_budget_set_extent(
        &simulation->budget, size->cells,
        cw_work_of_cell(&simulation->setup, simulation->allowed[CW_STEPS_ACTIVE]));
    return CW_OK;
}

static cw_status change_to_hash(cw_simulation *simulation)
{
    CW_TRY(change_engine(simulation, CW_LEAPS));
    return simulation->engine->kind == CW_LEAPS && may_tile(simulation)
               ? measure_extent(simulation, &(cw_pattern_size){0})
               : CW_OK;
}

/* Unlike hashing, tiles store every cell, and their coordinates must fit a machine word. */
static bool would_fit_tiles(cw_simulation *simulation, cw_pattern_size size)
{
    /* While hashing can go on, there must be room to grow too. */
    const size_t copies = simulation->allowed[CW_LEAPS] ? 8 : 2;
    const cw_layout *layout = cw_plan_layout(simulation->setup.plan);
    if (size.cells > CW_MAX_EXPANDED_CELLS || size.level >= LONGEST_STRIDE_BITS)
        return false;
    const size_t bytes =
        (size_t)size.cells * copies * layout->planes / cw_layout_cells_per_byte(layout);
    return bytes <= cw_engine_memory_limit(&simulation->setup, bytes);
}

/* Hashing has used up its credit or, if `status` is CW_ERR_LIMIT, its memory. */
static cw_status review_hashing(progress *self, cw_status status)
{
    cw_simulation *simulation = self->simulation;
    cw_pattern_size size;
    CW_TRY(measure_extent(simulation, &size));
    if (status == CW_ERR_LIMIT)
        simulation->allowed[CW_LEAPS] = NULL;
    else if (cw_hash_budget_credit(&simulation->budget, roughly(self->left)) > 0)
        return CW_OK;
    if (would_fit_tiles(simulation, size) && mpz_sizeinbase(self->left, 2) < LONGEST_STRIDE_BITS)
        return change_engine(simulation, CW_STEPS_ACTIVE);
    simulation->allowed[CW_STEPS_ACTIVE] = NULL;
    return status == CW_ERR_LIMIT ? status : CW_OK;
}

static cw_status judge_leap(progress *self, cw_status status, double work)
{
    cw_simulation *simulation = self->simulation;
    /* Tiles are judged by the pattern's present size, if that is cheap to find and could matter. */
    const bool is_far_ahead = FAR_AHEAD * work < roughly(self->stride) * simulation->budget.pace;
    if (status == CW_OK && !is_far_ahead && work > MEASURINGS_IN_A_LEAP * simulation->measuring)
        CW_TRY(measure_extent(simulation, &(cw_pattern_size){0}));
    /* A leap that ran out of its allowance has taken no steps, but its results are kept and speed
     * up the next try. So the budget credits the first failed try with half of the leap's steps,
     * further failed tries with none, and the try that succeeds with the other half. */
    const double share = ((status == CW_OK) + !self->was_cut) / 2.0;
    self->was_cut = status != CW_OK;
    cw_hash_budget_hash_took(&simulation->budget, work, share * roughly(self->stride));
    if (status == CW_OK && cw_hash_budget_credit(&simulation->budget, roughly(self->left)) > 0)
        return CW_OK;
    return review_hashing(self, status);
}

/* Each leap is twice as long as the last, unless an interruption would then lose too much work. A
 * number of steps is taken from its lowest bit up, so the short leaps come while the pattern is
 * small. */
static cw_status leap(progress *self)
{
    const double short_enough = 1;
    const double largest_share = 1.0 / 8;
    cw_simulation *simulation = self->simulation;
    const cw_hash_budget *budget = &simulation->budget;
    const unsigned bits = CW_MIN(simulation->stride_bits, (unsigned)mpz_scan1(self->left, 0));
    mpz_ui_pow_ui(self->stride, 2, bits);
    simulation->setup.bits_left = mpz_sizeinbase(self->left, 2);
    const double steps = roughly(self->stride);
    const double credit = cw_hash_budget_credit(budget, roughly(self->left));
    self->allowance = may_tile(simulation) ? credit + steps * budget->pace : 0;

    double work;
    const cw_status status = take_stride(self, &work);
    self->allowance = 0;
    if (status == CW_OK && bits == simulation->stride_bits &&
        (work < short_enough || work < largest_share * simulation->work))
        simulation->stride_bits++;
    if (!may_tile(simulation) || self->stopped || status == CW_ERR_MEMORY ||
        mpz_sgn(self->left) == 0)
        return status;
    return judge_leap(self, status, work);
}

static cw_status look_for_cycle(progress *self)
{
    enum { MOST_BYTES_WATCHED = 4 << 20 }; /* of the engine; flat copies take up to 8 times that */
    cw_simulation *simulation = self->simulation;
    self->until_look = 0;
    if (simulation->setup.usage.memory > MOST_BYTES_WATCHED)
        return CW_OK;
    const cw_status status = cw_simulation_peek(simulation);
    if (status != CW_OK)
        return status == CW_ERR_LIMIT ? CW_OK : status;
    const uint64_t period = cw_cycle_look(&self->cycle, &simulation->pattern->cells);
    if (period == 0) {
        self->until_look = CW_STEPS_BETWEEN_LOOKS;
        return CW_OK;
    }
    mpz_ptr generation = simulation->pattern->moment.generation;
    cw_number_set_uint64(self->stride, period);
    mpz_add(generation, generation, self->left);
    mpz_mod(self->left, self->left, self->stride);
    mpz_sub(generation, generation, self->left);
    return CW_OK;
}

static bool wants_hashing(const progress *self, double work)
{
    enum { LOADS_FOR_A_CHANGE = 48 }; /* hashing takes that much longer to load than tiles */
    cw_simulation *simulation = self->simulation;
    const size_t memory = simulation->setup.usage.memory;
    return cw_hash_budget_tiles_took(&simulation->budget, work, roughly(self->stride),
                                     roughly(self->left),
                                     LOADS_FOR_A_CHANGE * simulation->loading) ||
           (simulation->changes == 0 &&
            memory > cw_engine_memory_limit(&simulation->setup, 2 * memory) / 2);
}

/* Whether the grid can be run both by a sweep and on sparse tiles. */
static bool has_two_ways(const cw_simulation *simulation)
{
    return simulation->allowed[CW_STEPS_ACTIVE] && simulation->allowed[CW_STEPS_ALL];
}

/* The engine has reached the limit on memory, but still has the cells of a whole generation. */
static cw_status leave_full_engine(progress *self)
{
    cw_simulation *simulation = self->simulation;
    self->until_look = self->until_look ? CW_STEPS_BETWEEN_LOOKS : 0;
    cw_cycle_watch_clear(&self->cycle);
    simulation->allowed[simulation->engine->kind] = NULL;
    const cw_engine_kind other = any_allowed(simulation);
    return other < CW_ENGINE_KINDS ? change_engine(simulation, other) : CW_ERR_LIMIT;
}

/* Sparse tiles skip what is the same as two generations ago, so finding the cells that they would
 * step takes two steps. */
static cw_status find_activity(progress *self, cw_activity *activity)
{
    cw_simulation *simulation = self->simulation;
    CW_TRY(cw_activity_init(activity, cw_grid_rect(&simulation->setup.grid)));
    CW_TRY(cw_simulation_peek(simulation));
    cw_activity_enter(activity, &simulation->pattern->cells, 1);
    mpz_set_ui(self->stride, 2);
    CW_TRY(take_stride(self, &(double){0}));
    self->until_look -= self->until_look ? 2 : 0;
    CW_TRY(cw_simulation_peek(simulation));
    cw_activity_enter(activity, &simulation->pattern->cells, -1);
    return CW_OK;
}

/* Changes from sparse tiles to a sweep once they have been slower by as much as the change costs.
 * For the way back the active cells must be counted, which is done at growing intervals, so that
 * counting takes only a few percent of the time. */
static cw_status follow_activity(progress *self)
{
    enum { CHANGES_BETWEEN_COUNTS = 24, CHANGES_AHEAD = 8, CLEAR_WIN = 2 };
    cw_simulation *simulation = self->simulation;
    const cw_engine_setup *setup = &simulation->setup;
    const double sweep = cw_work_of_grid(setup, simulation->allowed[CW_STEPS_ALL]);
    const double changing =
        2 * cw_work_of_loading((double)cw_rect_area(cw_grid_rect(&setup->grid)));
    if (simulation->engine->kind == CW_STEPS_ACTIVE)
        return simulation->excess > changing ? change_engine(simulation, CW_STEPS_ALL) : CW_OK;
    /* Tiles would step all that is alive, and layers would leave little memory for the change. */
    if (setup->traits & CW_VARIES_IN_TIME || setup->layers[0])
        return CW_OK;
    /* A caller that has come back for more steps is likely to do so again. */
    const double ahead = sweep * roughly(self->left) + self->earlier_work;
    if (simulation->work < 1.5 * simulation->counted_at + CHANGES_BETWEEN_COUNTS * changing ||
        ahead < CHANGES_AHEAD * changing || roughly(self->left) <= 2 ||
        (self->until_look > 0 && self->until_look <= 2))
        return CW_OK;
    simulation->counted_at = simulation->work;
    cw_activity activity;
    const cw_status status = find_activity(self, &activity);
    const double cells = status == CW_OK ? cw_activity_cells(&activity) : 0;
    free(activity.sums);
    if (status == CW_ERR_LIMIT) /* there is no room for flat cells, which a change needs too */
        simulation->allowed[CW_STEPS_ACTIVE] = NULL;
    if (status != CW_OK)
        return status == CW_ERR_LIMIT ? CW_OK : status;
    return CLEAR_WIN * cells * cw_work_of_cell(setup, simulation->allowed[CW_STEPS_ACTIVE]) < sweep
               ? change_engine(simulation, CW_STEPS_ACTIVE)
               : CW_OK;
}

/* Strides double until they take a noticeable time. */
static cw_status step(progress *self)
{
    const double noticeable = 0.005;
    cw_simulation *simulation = self->simulation;
    CW_TRY(has_two_ways(simulation) ? follow_activity(self) : CW_OK);
    uint64_t steps = UINT64_C(1) << simulation->stride_bits;
    steps = self->until_look ? CW_MIN(steps, self->until_look) : steps;
    cw_number_set_uint64(self->stride, steps);
    const bool is_last = mpz_cmp(self->stride, self->left) >= 0;
    if (is_last)
        mpz_set(self->stride, self->left);

    double work;
    const cw_status status = take_stride(self, &work);
    if (status != CW_OK)
        return status == CW_ERR_LIMIT && simulation->setup.past_memory_limit
                   ? leave_full_engine(self)
                   : status;
    if (has_two_ways(simulation)) {
        const double swept = roughly(self->stride) *
                             cw_work_of_grid(&simulation->setup, simulation->allowed[CW_STEPS_ALL]);
        simulation->excess = CW_MAX(simulation->excess + work - swept, 0);
    }
    if (is_last)
        return CW_OK;

    simulation->stride_bits += work < noticeable && simulation->stride_bits < LONGEST_STRIDE_BITS;
    if (self->until_look && (self->until_look -= steps) == 0)
        return look_for_cycle(self);
    return simulation->allowed[CW_LEAPS] && wants_hashing(self, work) ? change_to_hash(simulation)
                                                                      : CW_OK;
}

/* A sweep is several times as fast for each cell as sparse tiles are on a bounded grid, so it wins
 * unless most of the grid is empty. */
static bool is_dense(const cw_simulation *simulation)
{
    enum { ALWAYS_SWEPT = 1 << 16, LEAST_FILL = 32 };
    const uint64_t area = cw_rect_area(cw_grid_rect(&simulation->setup.grid));
    return area <= ALWAYS_SWEPT || simulation->pattern->cells.state_count >= area / LEAST_FILL;
}

/* Sees to it that an engine which can take the steps has the cells. */
static cw_status start(const progress *self)
{
    cw_simulation *simulation = self->simulation;
    const bool is_running = simulation->state && is_allowed(simulation);
    const cw_engine *hash = simulation->allowed[CW_LEAPS];
    const bool must_hash =
        !may_tile(simulation) || mpz_sizeinbase(self->left, 2) >= LONGEST_STRIDE_BITS;
    if (hash && (is_running ? must_hash && simulation->engine != hash
                            : must_hash || hash->has_its_form(simulation->pattern)))
        return change_to_hash(simulation);
    if (is_running)
        return CW_OK;
    return change_engine(simulation, simulation->allowed[CW_STEPS_ALL] && is_dense(simulation)
                                         ? CW_STEPS_ALL
                                         : any_allowed(simulation));
}

/* Whether equal cells have equal futures, and a look at them costs little beside the steps. */
static bool can_skip_cycles(const cw_simulation *simulation)
{
    const cw_engine_setup *setup = &simulation->setup;
    return !simulation->allowed[CW_LEAPS] && !simulation->engine->is_reference &&
           !(setup->traits & CW_VARIES_IN_TIME);
}

static cw_status take_all_steps(progress *self)
{
    enum { LEAST_STEPS_WATCHED = 1 << 16 };
    cw_simulation *simulation = self->simulation;
    CW_TRY(start(self));
    if (self->total >= LEAST_STEPS_WATCHED && can_skip_cycles(simulation))
        self->until_look = CW_STEPS_BETWEEN_LOOKS;
    while (mpz_sgn(self->left) > 0) {
        if (!ask_watcher(self))
            return CW_ERR_STOPPED;
        CW_TRY(simulation->engine->kind == CW_LEAPS ? leap(self) : step(self));
    }
    return CW_OK;
}

cw_status cw_simulation_stride(cw_simulation *simulation, const mpz_t steps)
{
    progress self = {
        .simulation = simulation, .total = roughly(steps), .earlier_work = simulation->work};
    mpz_init_set(self.left, steps);
    mpz_init(self.stride);
    simulation->setup.watcher = (cw_watcher){go_on, &self};
    const cw_status status = take_all_steps(&self);
    simulation->setup.watcher = simulation->watcher;
    cw_cycle_watch_clear(&self.cycle);
    mpz_clears(self.left, self.stride, NULL);
    return status;
}
