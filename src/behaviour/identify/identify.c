#include "behaviour/identify/identify.h"

#include <inttypes.h>
#include <stdlib.h>

#include "behaviour/identify/growth.h"
#include "behaviour/plane.h"
#include "behaviour/population_log.h"
#include "pattern/measure.h"

/* A pattern that keeps growing could take hours to reach the limit on steps, so the work is limited
 * too: to CELLS_FOR_A_STEP for each step of that limit, or of LEAST_STEPS_PAID_FOR if that is more.
 */
enum { CELLS_FOR_A_STEP = 200000, LEAST_STEPS_PAID_FOR = 100000 };

/* The cells of a pattern with more than SMALL of them are looked at only every so many steps. */
enum { SMALL = 64, STEPS_BETWEEN_LOOKS = 32 };

typedef struct {
    const cw_watcher *watcher; /* the caller's; the runner has one that reports to it */
    cw_runner runner;
    cw_diags *diags;
    cw_identity *identity;
    uint64_t limit;
    double cells_allowed, cells_seen;
    size_t bytes; /* of the cells, when they were last looked at */

    cw_world *world;
    const cw_pattern *now; /* the world's */
    uint64_t steps, next_review;
    cw_population_log log;
    cw_cells start;
    cw_cells earlier; /* renewed after 1, 2, 4, ... steps, to find a cycle (Brent's method) */
    uint64_t earlier_steps;
    bool has_changed; /* since the start */
    cw_shape_cache shapes;
    bool watches_edge; /* the grid was only assumed, and life has not come near its edge yet */
    bool meets_edge;   /* life has come near that edge */
} identifier;

static bool go_on(void *context, double done)
{
    (void)done;
    const identifier *self = context;
    return cw_go_on(self->watcher, CW_MAX((double)self->steps / (double)self->limit,
                                          self->cells_seen / self->cells_allowed));
}

static void look_at_edge(identifier *self)
{
    const cw_rect bounds = self->log.steps[self->steps].bounds;
    const int64_t reach = cw_rule_stencil(cw_world_rule(self->world))->reach;
    if (self->watches_edge && !cw_rect_is_empty(bounds) &&
        !cw_rect_covers(cw_grid_rect(&self->now->space.grid), cw_rect_grown(bounds, reach))) {
        self->watches_edge = false;
        self->meets_edge = true;
    }
}

/* Taking the cells out of the engine costs far more than a step, so the bounds of a large pattern
 * are renewed only now and then. */
static cw_status take_step(identifier *self)
{
    look_at_edge(self);
    const cw_log_entry last = self->log.steps[self->steps++];
    const bool looks =
        self->watches_edge || last.population <= SMALL || self->steps % STEPS_BETWEEN_LOOKS == 0;
    uint64_t population;
    CW_TRY(looks ? cw_world_step(self->world, 1, self->diags)
                 : cw_world_advance_soon(self->world, 1, self->diags));
    CW_TRY(cw_world_population(self->world, self->diags, &population));
    self->bytes = looks ? cw_cells_bytes(&self->now->cells) : self->bytes;
    self->cells_seen += (double)self->bytes;
    return cw_log_step(&self->log, population,
                       looks ? cw_cells_bounds(&self->now->cells) : last.bounds);
}

static cw_status fetch_cells(identifier *self)
{
    return cw_world_step(self->world, 0, self->diags);
}

static void add_landmark(identifier *self, uint64_t steps)
{
    self->identity->landmarks[self->identity->landmark_count++] =
        (cw_landmark){steps, self->log.steps[steps].population};
}

/* Records that the pattern dies (period 0) or settles. The log must reach a whole period past the
 * step from which everything repeats. */
static void set_final_fate(identifier *self, cw_fate fate, uint64_t period)
{
    cw_identity *identity = self->identity;
    identity->fate = fate;
    identity->recurrence.period = period;
    identity->lifespan = period ? cw_periodic_since(&self->log, period) : self->steps;
    if (identity->lifespan > 0)
        add_landmark(self, identity->lifespan - 1);
    add_landmark(self, identity->lifespan);
    if (period > 0)
        add_landmark(self, identity->lifespan + period);
}

/* Checks whether the cells are those of the earlier step, in place or moved. If not, `found` is
 * left as it is. */
static cw_status find_return(identifier *self, const cw_cells *earlier, uint64_t earlier_steps,
                             cw_recurrence *found)
{
    const cw_log_entry *steps = self->log.steps;
    if (steps[earlier_steps].population != steps[self->steps].population)
        return CW_OK;
    CW_TRY(fetch_cells(self));
    return cw_world_has_come_back(self->world, earlier, self->steps - earlier_steps, found);
}

/* Whether the space looks the same from the new place, so that the move can go on for good. */
static bool can_keep_moving(const cw_space *space, cw_recurrence move)
{
    const cw_grid *grid = &space->grid;
    if (cw_space_has_mask(space))
        return !cw_recurrence_moves(move);
    return cw_grid_is_plain_torus(grid) || ((move.dx == 0 || grid->width.length == 0) &&
                                            (move.dy == 0 || grid->height.length == 0));
}

/* A move round a torus ends where it began. */
static bool returns_to_place(const cw_space *space, cw_recurrence move)
{
    const cw_grid *grid = &space->grid;
    const bool wraps = cw_grid_is_plain_torus(grid) && !cw_space_has_mask(space);
    return (move.dx == 0 || (wraps && grid->width.length > 0)) &&
           (move.dy == 0 || (wraps && grid->height.length > 0));
}

static cw_status look_for_return(identifier *self)
{
    const cw_pattern *now = self->now;
    cw_recurrence found = {0};
    cw_recurrence cycle = {0};
    CW_TRY(find_return(self, &self->start, 0, &found));
    CW_TRY(find_return(self, &self->earlier, self->earlier_steps, &cycle));
    /* Under a rule with a period, what stays as it is comes back only after that period. */
    CW_TRY(self->has_changed ? CW_OK : fetch_cells(self));
    self->has_changed = self->has_changed || cw_cells_compare(&self->start, &now->cells).count > 0;
    if (found.period > 0) {
        self->identity->steps_to_return = found.period;
        found.period = cw_world_true_period(self->world, found.period, self->has_changed);
        self->identity->recurrence = found;
        self->identity->fate = cw_recurrence_moves(found) ? CW_SPACESHIP
                               : found.period > 1         ? CW_OSCILLATOR
                                                          : CW_STILL_LIFE;
        if (cw_space_has_mask(&now->space) && cw_recurrence_moves(found))
            cw_note(self->diags, CW_DIAG_ASSUMED_GRID, cw_in_file(now->origin),
                    "it moves, and may not survive when it reaches the edge of the map");
        else if (!can_keep_moving(&now->space, found))
            cw_note(self->diags, CW_DIAG_ASSUMED_GRID, cw_in_file(now->origin),
                    "it moves, and may not survive when it reaches the edge of the grid %s",
                    cw_grid_format(&now->space.grid).text + 1);
    } else if (self->earlier_steps > 0 && cycle.period > 0 && can_keep_moving(&now->space, cycle)) {
        set_final_fate(self, CW_SETTLES, cycle.period);
    } else if (self->steps >= 2 * self->earlier_steps) {
        self->earlier_steps = self->steps;
        cw_cells_clear(&self->earlier);
        CW_TRY(fetch_cells(self));
        return cw_cells_copy(&self->earlier, &now->cells);
    }
    return CW_OK;
}

static cw_status review_settling(identifier *self, uint64_t most_steps)
{
    cw_settlement settlement;
    const cw_status status = cw_prove_settled(&self->shapes, self->world,
                                              (cw_settling_search){most_steps, true}, &settlement);
    const uint64_t period = settlement.period;
    cw_settlement_clear(&settlement);
    CW_TRY(status);
    if (period == 0 || period > self->limit)
        return CW_OK;
    /* On the way, the whole may turn out to come back. */
    for (uint64_t left = period; left > 0 && self->identity->fate == CW_UNKNOWN; left--) {
        CW_TRY(take_step(self));
        CW_TRY(look_for_return(self));
    }
    if (self->identity->fate == CW_UNKNOWN)
        set_final_fate(self, CW_SETTLES, period);
    return CW_OK;
}

static cw_status review_growth(identifier *self, const cw_snapshot *snapshot, const cw_trend *trend,
                               uint64_t most_steps)
{
    cw_growth growth = {
        .period = trend->period, .gain = (uint64_t)trend->gain, .most_steps = most_steps};
    const uint64_t last = CW_MIN(
        cw_round_up(trend->since + 2 * trend->period,
                    self->log.steps[trend->since].population > SMALL ? STEPS_BETWEEN_LOOKS : 1),
        self->steps);
    for (uint64_t step = trend->since; step <= last; step++)
        growth.origin = cw_rect_union(growth.origin, self->log.steps[step].bounds);
    cw_recurrence source;
    CW_TRY(cw_find_source(snapshot, &growth, &source));
    if (source.period == 0)
        return CW_OK;
    self->identity->fate = cw_recurrence_moves(source) ? CW_PUFFER : CW_GUN;
    self->identity->recurrence = source;
    for (uint64_t periods = 0; periods < CW_COUNT(self->identity->landmarks); periods++)
        add_landmark(self, trend->since + periods * trend->period);
    return CW_OK;
}

/* A strict trend that has only just begun may hide a flickering one that has lasted longer. */
static cw_trend longer_trend(const identifier *self, cw_trend brief)
{
    const cw_trend flickering = cw_find_flickering_trend(&self->log);
    return flickering.period > 0 ? flickering : brief;
}

/* Looks for a fate that the population suggests. On the unbounded plane the whole need never come
 * back, as when a glider escapes. */
static cw_status review(identifier *self)
{
    enum { FIRST_REVIEWS = 32, LEAST_STEPS = 64, MOST_PERIODS = 16 };
    self->next_review = CW_MIN(self->steps + CW_MAX(self->steps / 4, FIRST_REVIEWS), self->limit);
    cw_trend trend;
    CW_TRY(cw_find_trend(&self->log, &trend));
    trend = trend.period > 0 && trend.since <= self->steps - self->steps / 8
                ? trend
                : longer_trend(self, trend);
    CW_TRY(fetch_cells(self));
    cw_shape_cache_begin(&self->shapes, self->world);
    const cw_snapshot snapshot = {self->now, &self->shapes, &self->runner};
    if (trend.period == 0 || trend.gain < 0)
        return cw_find_explosion(&snapshot, &self->log, &self->identity->is_explosive);
    const uint64_t lasted = self->steps - trend.since;
    const uint64_t most_steps =
        CW_MAX(LEAST_STEPS, CW_MIN(lasted, CW_MAX(MOST_PERIODS * trend.period, lasted / 8)));
    return trend.gain == 0 ? review_settling(self, most_steps)
                           : review_growth(self, &snapshot, &trend, most_steps);
}

/* The log has an entry for every step, and so counts against the limit on memory. It may be
 * held twice while it grows. */
static bool has_reached_limit(const identifier *self, size_t memory)
{
    return self->steps >= self->limit || self->cells_seen > self->cells_allowed ||
           self->steps >= memory / 2 / sizeof(cw_log_entry);
}

/* Empty space may come to life, everywhere or only beside what is outside, so that is tried. */
static cw_status look_for_death(identifier *self)
{
    if (self->log.steps[self->steps].population > 0)
        return CW_OK;
    cw_world *world;
    uint64_t born = 0;
    CW_TRY(fetch_cells(self));
    CW_TRY(cw_runner_open(&self->runner, self->now, &world));
    cw_status status = CW_OK;
    for (unsigned left = cw_world_least_period(world); status == CW_OK && born == 0 && left > 0;
         left--) {
        status = cw_world_advance_soon(world, 1, self->diags);
        status = status == CW_OK ? cw_world_population(world, self->diags, &born) : status;
    }
    cw_world_free(world);
    if (status == CW_OK && born == 0)
        set_final_fate(self, CW_DIES, 0);
    return status;
}

static cw_status follow(identifier *self)
{
    const cw_pattern *now = self->now;
    CW_TRY(cw_world_step(self->world, 0, self->diags));
    CW_TRY(cw_cells_copy(&self->start, &now->cells));
    CW_TRY(cw_log_step(&self->log, cw_cells_population(&now->cells), cw_cells_bounds(&now->cells)));
    const size_t memory = self->runner.memory ? self->runner.memory : cw_world_default_memory();
    self->watches_edge = cw_has_assumed_edges(&now->space) &&
                         cw_runs_on_open_plane(cw_world_stepped_rule(self->world));
    CW_TRY(look_for_death(self));
    while (self->identity->fate == CW_UNKNOWN && !has_reached_limit(self, memory) &&
           !self->identity->is_explosive) {
        CW_TRY(take_step(self));
        CW_TRY(look_for_return(self));
        if (self->identity->fate == CW_UNKNOWN && self->steps >= self->next_review &&
            cw_is_open_plane(&now->space))
            CW_TRY(review(self));
        CW_TRY(self->identity->fate == CW_UNKNOWN ? look_for_death(self) : CW_OK);
    }
    return CW_OK;
}

/* Runs the start twice, a period apart, from the step at which the population begins to repeat. */
static cw_status search_transient(const identifier *self, cw_world *const worlds[2])
{
    cw_identity *identity = self->identity;
    const uint64_t period = identity->recurrence.period;
    for (uint64_t step = identity->lifespan; step + period <= self->steps; step++) {
        const bool is_first = step == identity->lifespan;
        cw_recurrence found = {0};
        CW_TRY(cw_world_step(worlds[0], is_first ? step : 1, self->diags));
        CW_TRY(cw_world_step(worlds[1], is_first ? step + period : 1, self->diags));
        CW_TRY(
            cw_world_has_come_back(worlds[1], &cw_world_pattern(worlds[0])->cells, period, &found));
        identity->transient = step;
        identity->has_transient = found.period > 0 && returns_to_place(&self->now->space, found);
        if (identity->has_transient)
            break;
    }
    return CW_OK;
}

static cw_status find_transient(identifier *self, const cw_pattern *start)
{
    cw_identity *identity = self->identity;
    identity->transient = identity->lifespan;
    identity->has_transient =
        identity->fate == CW_DIES || (cw_fate_is_periodic(identity->fate) &&
                                      returns_to_place(&self->now->space, identity->recurrence));
    if (identity->fate != CW_SETTLES)
        return CW_OK;
    cw_world *worlds[2] = {NULL, NULL};
    cw_status status = CW_OK;
    for (size_t i = 0; status == CW_OK && i < CW_COUNT(worlds); i++)
        status = cw_runner_open(&self->runner, start, &worlds[i]);
    if (status == CW_OK)
        status = search_transient(self, worlds);
    cw_world_free(worlds[0]);
    cw_world_free(worlds[1]);
    return status;
}

/* A pattern that repeats only thanks to the edges of its grid has no apgcode, and that is no
 * failure. */
static cw_status find_apgcode(const identifier *self, const cw_pattern *start)
{
    cw_diags ignored = {0};
    cw_runner quiet = self->runner;
    quiet.diags = &ignored;
    cw_object object;
    const cw_status status =
        cw_find_object(&quiet, start, self->identity->steps_to_return, &object);
    if (status == CW_OK && object.recurrence.period == self->identity->recurrence.period)
        self->identity->apgcode = object.code;
    else
        free(object.code);
    cw_diags_clear(&ignored);
    return status == CW_ERR_MEMORY || status == CW_ERR_STOPPED ? status : CW_OK;
}

/* `self` has only its settings so far. */
static cw_status find_fate(identifier *self, const cw_pattern *start, bool on_plane)
{
    self->runner.watcher = (cw_watcher){go_on, self};
    self->shapes.runner = self->runner;
    CW_TRY(on_plane ? cw_runner_open_on_plane(&self->runner, start, &self->world)
                    : cw_runner_open(&self->runner, start, &self->world));
    self->now = cw_world_pattern(self->world);
    cw_status status = follow(self);
    if (status == CW_OK && !on_plane)
        status = find_transient(self, start);
    self->identity->steps = self->steps;
    cw_world_free(self->world);
    free(self->log.steps);
    cw_cells_clear(&self->start);
    cw_cells_clear(&self->earlier);
    cw_shape_cache_clear(&self->shapes);
    return status;
}

/* Follows the pattern again without its assumed edges. The result is only for a note, so it gets a
 * fortieth of the work. */
static cw_status find_fate_on_plane(identifier self, const cw_pattern *start)
{
    cw_identity *on_grid = self.identity;
    cw_identity on_plane = {0};
    self.identity = &on_plane;
    self.cells_allowed /= 40;
    CW_TRY(find_fate(&self, start, true));
    on_grid->has_fate_on_plane = true;
    on_grid->fate_on_plane = on_plane.fate;
    on_grid->recurrence_on_plane = on_plane.recurrence;
    const uint64_t period = on_plane.recurrence.period;
    char details[sizeof(cw_speed) + 40] = "";
    if (period > 1)
        sprintf(details, ", period %" PRIu64 "%s%s", period,
                cw_recurrence_moves(on_plane.recurrence) ? ", " : "",
                cw_recurrence_moves(on_plane.recurrence) ? cw_speed_of(on_plane.recurrence).text
                                                         : "");
    cw_note(self.diags, CW_DIAG_ASSUMED_GRID, cw_in_file(start->origin),
            "the pattern meets the edge of the grid %s, which was only assumed; on the unbounded "
            "plane its kind is: %s%s",
            cw_grid_format(&start->space.grid).text + 1, cw_fate_name(on_plane.fate), details);
    cw_advise(self.diags, CW_ADVICE_BOUNDED_FRAME, NULL);
    return CW_OK;
}

cw_status cw_identify(cw_world *world, uint64_t limit, const cw_watcher *watcher, cw_diags *diags,
                      cw_identity *identity)
{
    *identity = (cw_identity){0};
    const char *irregularity = cw_rule_irregularity(cw_world_rule(world));
    if (irregularity)
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "cannot identify a pattern under %s: it %s, so cells that repeat once need "
                        "not repeat again",
                        cw_rule_name(cw_world_rule(world)), irregularity);
    const identifier settings = {.watcher = watcher,
                                 .runner = cw_runner_of(world, diags),
                                 .diags = diags,
                                 .identity = identity,
                                 .limit = limit,
                                 .cells_allowed = CELLS_FOR_A_STEP *
                                                  (double)CW_MAX(limit, LEAST_STEPS_PAID_FOR)};
    const cw_pattern *start = cw_world_pattern(world);
    identifier self = settings;
    CW_TRY(cw_world_step(world, 0, diags));
    CW_TRY(find_fate(&self, start, false));
    identity->has_fate = true;
    CW_TRY(cw_fate_is_periodic(identity->fate) ? find_apgcode(&self, start) : CW_OK);
    if (identity->fate == CW_UNKNOWN && identity->steps < limit && !identity->is_explosive)
        cw_note(diags, CW_DIAG_LIMIT, CW_NOWHERE,
                "the pattern is too large to follow to the limit; a higher limit on generations "
                "allows more work");
    return self.meets_edge ? find_fate_on_plane(settings, start) : CW_OK;
}
