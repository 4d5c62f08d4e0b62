#include "world/until.h"

#include "base/choices.h"
#include "pattern/digest.h"
#include "pattern/measure.h"
#include "world/recurrence.h"
#include <inttypes.h>

enum { MOST_REMEMBERED = 1 << 26 };

/* Under a rule with a period, the same cells at another point of that period are no repeat. */
static uint64_t hash_of(const cw_event_watch *self)
{
    const cw_cells *cells = &cw_world_pattern(self->world)->cells;
    const cw_rect bounds = cw_cells_bounds(cells);
    const uint64_t in_place =
        cw_hash_word(cw_hash_word(cw_cells_digest(cells), (uint64_t)bounds.x), (uint64_t)bounds.y);
    return cw_hash_word(in_place, self->steps % self->period);
}

/* Equal hashes are no proof, so the earlier generation is run again and compared. */
static cw_status confirm(cw_event_watch *self, uint64_t earlier, cw_diags *diags)
{
    cw_world *again;
    const cw_runner runner = cw_runner_of(self->world, diags);
    CW_TRY(cw_world_create(runner.automaton, &self->start,
                           &(cw_world_options){.memory = runner.memory, .watcher = runner.watcher},
                           diags, &again));
    const cw_status status = cw_world_step(again, earlier, diags);
    self->has_come = status == CW_OK && cw_cells_compare(&cw_world_pattern(again)->cells,
                                                         &cw_world_pattern(self->world)->cells)
                                                .count == 0;
    cw_world_free(again);
    return status;
}

/* A table that is two thirds full is about to double, and for a moment takes three times its
 * size. */
static cw_status check_room(const cw_event_watch *self, cw_diags *diags)
{
    const size_t memory = cw_runner_of(self->world, diags).memory;
    const size_t limit = memory ? memory : self->usual_memory;
    if (self->steps == MOST_REMEMBERED)
        return cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE,
                        "a repeat is looked for among at most %d generations", MOST_REMEMBERED);
    if (3 * self->seen.count >= 2 * self->seen.capacity &&
        3 * self->seen.capacity * sizeof(cw_map_slot) > limit)
        return cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE,
                        "no generation has repeated in %" PRIu64 " steps, and remembering more of "
                        "them would pass the limit of %s of memory",
                        self->steps, cw_size_text(limit).text);
    return CW_OK;
}

static cw_status check_for_event(cw_event_watch *self, cw_diags *diags)
{
    if (self->event == CW_UNTIL_EMPTY) {
        self->has_come = cw_world_pattern(self->world)->cells.strip_count == 0;
        return CW_OK;
    }
    uint64_t hash = hash_of(self);
    for (uint32_t earlier; !self->has_come && cw_map_get(&self->seen, hash, &earlier); hash++)
        CW_TRY(confirm(self, earlier, diags));
    if (self->has_come)
        return CW_OK;
    CW_TRY(check_room(self, diags));
    return cw_map_put(&self->seen, hash, (uint32_t)self->steps);
}

cw_status cw_event_watch_begin(cw_event_watch *self, cw_world *world, cw_event event,
                               cw_diags *diags)
{
    *self = (cw_event_watch){world, .event = event, .usual_memory = cw_world_default_memory()};
    self->period =
        cw_common_multiple(cw_world_least_period(world), cw_period_of_turns(cw_world_rule(world)));
    cw_pattern_init(&self->start);
    CW_TRY(cw_world_step(world, 0, diags));
    CW_TRY(cw_pattern_copy(&self->start, cw_world_pattern(world)));
    self->start.placed = true;
    return check_for_event(self, diags);
}

cw_status cw_event_watch_advance(cw_event_watch *self, uint64_t steps, cw_diags *diags)
{
    for (; steps > 0 && !self->has_come; steps--) {
        CW_TRY(cw_world_step(self->world, 1, diags));
        self->steps++;
        CW_TRY(check_for_event(self, diags));
    }
    return CW_OK;
}

void cw_event_watch_clear(cw_event_watch *self)
{
    if (self->world)
        cw_pattern_clear(&self->start);
    cw_map_clear(&self->seen);
}

cw_status cw_event_named(const char *name, cw_diags *diags, cw_event *event)
{
    cw_choices choices = {.suggestion.typed = cw_slice_of(name)};
    *event = cw_choices_offer(&choices, "repeat") ? CW_UNTIL_REPEAT : CW_UNTIL_EMPTY;
    if (*event == CW_UNTIL_REPEAT || cw_choices_offer(&choices, "empty"))
        return CW_OK;
    return cw_choices_refuse(&choices, "event", CW_DIAG_USAGE, CW_NOWHERE, diags);
}
