#include "behaviour/collection/key.h"
#include "base/map.h"
#include "behaviour/plane.h"
#include "pattern/digest.h"
#include "pattern/measure.h"
#include "pattern/summary.h"
#include "rule/chance.h"
#include "world/canonical.h"
#include <inttypes.h>
#include <stdlib.h>

/* A larger pattern is hashed only in its own orientation and phase. */
enum { MOST_CELLS = 1 << 22 };

static uint64_t add_number(uint64_t sum, uint64_t number)
{
    return cw_draw_mix(sum + number);
}

static uint64_t add_text(uint64_t sum, const char *text)
{
    for (; *text; text++)
        sum = add_number(sum, (uint8_t)*text);
    return sum;
}

static cw_pattern_key key_from(uint64_t sum)
{
    cw_pattern_key key;
    snprintf(key.text, sizeof key.text, "%016" PRIx64, sum);
    return key;
}

/* Adds where the cells are and, for a map, where on the earth that is. */
static uint64_t add_space(uint64_t sum, const cw_pattern *pattern)
{
    const cw_space *space = &pattern->space;
    const cw_rect mask = cw_cells_bounds(&space->outside);
    sum = add_text(sum, cw_grid_format(&space->grid).text);
    sum = add_number(add_number(sum, (uint64_t)mask.x), (uint64_t)mask.y);
    sum = add_number(sum, cw_cells_digest(&space->outside));
    sum = add_text(sum, cw_space_map_text(space));
    sum = add_text(sum, pattern->notes.projection ? pattern->notes.projection : "");
    return add_text(sum, pattern->notes.raster ? pattern->notes.raster->header : "");
}

typedef struct {
    const cw_watcher *watcher;
    uint64_t least;
} hashing;

/* Hashes one orientation of one phase. The cells' hashes are added up, so their order does not
 * matter. */
static cw_status consider_form(void *context, cw_point_span points, cw_rect box)
{
    hashing *self = context;
    uint64_t sum = 0;
    for (const cw_point *cell = points.items; cell != CW_END(points.items, points.count); cell++)
        sum += add_number(add_number(cw_draw_mix(cell->state), (uint64_t)(cell->x - box.x)),
                          (uint64_t)(cell->y - box.y));
    self->least = CW_MIN(self->least, sum);
    return cw_go_on(self->watcher, 0) ? CW_OK : CW_ERR_STOPPED;
}

static cw_status consider_phase(void *context, const cw_pattern *phase)
{
    return cw_visit_forms(context, &phase->cells, cw_number_low_bits(phase->moment.generation));
}

/* Adds the least hash over all orientations and, if `period` is not 0, all phases. */
static cw_status add_forms(cw_world *world, uint64_t period, cw_diags *diags, uint64_t *sum)
{
    const cw_runner runner = cw_runner_of(world, diags);
    hashing hashes = {&runner.watcher, UINT64_MAX};
    cw_symmetries symmetries;
    cw_form_visitor forms = {cw_world_stepped_rule(world), &symmetries, consider_form, &hashes};
    const cw_period_search search = {period, UINT64_MAX, consider_phase, .context = &forms};
    CW_TRY(cw_rule_symmetries(cw_world_rule(world), &symmetries));
    CW_TRY(cw_world_step(world, 0, diags));
    CW_TRY(period > 0 ? cw_world_find_period(world, &search, diags, &(cw_recurrence){0})
                      : cw_visit_forms(&forms, &cw_world_pattern(world)->cells, 0));
    *sum = cw_draw_mix(*sum) + hashes.least;
    return CW_OK;
}

/* Adds the cells in their own orientation and phase and, if `is_placed`, their position. */
static uint64_t add_exact_cells(uint64_t sum, const cw_pattern *pattern, const cw_summary *summary,
                                bool is_placed)
{
    for (size_t axis = 0; is_placed && axis < 2; axis++)
        sum = add_number(sum, cw_number_low_bits(summary->bounds[axis]));
    return add_space(add_text(sum, summary->digest), pattern);
}

static bool is_small(const cw_summary *summary)
{
    bool small = mpz_cmp_ui(summary->population, MOST_CELLS) <= 0;
    for (size_t i = 0; i < CW_COUNT(summary->bounds); i++)
        small = small && mpz_sizeinbase(summary->bounds[i], 2) < 59;
    return small;
}

/* Whether every place is like every other, but for the rule's own period. */
static bool is_uniform(const cw_rule *rule, const cw_space *space)
{
    return cw_is_open_plane(space) && !cw_rule_irregularity(rule);
}

static cw_status key_in_world(cw_world *world, const cw_pattern *pattern, const cw_summary *summary,
                              uint64_t period, cw_diags *diags, cw_pattern_key *key)
{
    const cw_rule *rule = cw_world_rule(world);
    const cw_stencil *stencil = cw_rule_stencil(rule);
    const bool moves_freely = is_uniform(rule, &pattern->space);
    const bool has_forms = moves_freely && is_small(summary);
    uint64_t sum = cw_rule_fingerprint(rule);
    if (cw_world_is_inverted(world) || stencil->sees_itself_outside)
        sum = add_number(sum, cw_world_is_inverted(world));
    if (cw_rule_irregularity(rule))
        sum = cw_moment_hash(sum, &pattern->moment);
    if (!has_forms || period == 0)
        sum += mpz_fdiv_ui(pattern->moment.generation, CW_MAX(cw_world_least_period(world), 1));
    if (has_forms)
        CW_TRY(add_forms(world, period, diags, &sum));
    else
        sum = add_exact_cells(cw_draw_mix(sum), pattern, summary,
                              !moves_freely || stencil->period.x * stencil->period.y > 1);
    *key = key_from(sum);
    return CW_OK;
}

cw_status cw_key_of(const cw_runner *runner, const cw_pattern *pattern, uint64_t period,
                    cw_pattern_key *key)
{
    cw_summary summary;
    cw_world *world;
    CW_TRY(cw_runner_open(runner, pattern, &world));
    /* Only a world knows where the rule puts a pattern that has no position. */
    cw_status status = cw_pattern_summarise(cw_world_pattern(world), &summary);
    if (status == CW_OK)
        status = key_in_world(world, pattern, &summary, period, runner->diags, key);
    cw_world_free(world);
    cw_summary_clear(&summary);
    return status;
}

/* Nothing is known of a rule that cannot be run, so all that could matter is in the key. */
static cw_pattern_key key_without_running(const cw_automaton *automaton, const cw_pattern *pattern,
                                          const cw_summary *summary)
{
    uint64_t sum = cw_moment_hash(add_text(0, cw_pattern_rule(pattern)), &pattern->moment);
    sum = add_number(sum, automaton ? cw_rule_fingerprint(cw_automaton_rule(automaton)) : 0);
    for (size_t i = 0; i < pattern->rules.count; i++)
        sum = add_text(sum, pattern->rules.rules[i].bytes);
    return key_from(add_exact_cells(sum, pattern, summary, true));
}

cw_status cw_find_key(const cw_search *search, const cw_loaded *loaded, cw_watcher watcher,
                      cw_pattern_key *key)
{
    enum { MOST_STEPS = 4096, MOST_CELLS_SEEN = 1 << 23 };
    const cw_pattern *pattern = &loaded->pattern;
    const cw_period_search limits = {MOST_STEPS, MOST_CELLS_SEEN, .watcher = watcher};
    cw_diags ignored = {0};
    cw_runner runner = {.watcher = watcher, &ignored};
    cw_recurrence found = {0};
    cw_status status =
        cw_automaton_of(search, loaded, &(cw_world_options){0}, &ignored, &runner.automaton);
    cw_summary summary;
    status = cw_worse(status, cw_pattern_summarise(pattern, &summary));
    if (status == CW_OK && is_small(&summary) &&
        is_uniform(cw_automaton_rule(runner.automaton), &pattern->space))
        status = cw_find_period(runner.automaton, pattern, &limits, &ignored, &found);
    status = status == CW_OK ? cw_key_of(&runner, pattern, found.period, key) : status;
    const bool cannot_run = status != CW_OK && status != CW_ERR_MEMORY && status != CW_ERR_STOPPED;
    if (cannot_run)
        *key = key_without_running(runner.automaton, pattern, &summary);
    cw_summary_clear(&summary);
    cw_automaton_release(runner.automaton);
    cw_diags_clear(&ignored);
    return cannot_run ? CW_OK : status;
}
