/* Moves cells between a simulation's pattern and its engine. On the way they are held twice, and
 * flat cells can take far more memory than any engine, so each move is watched. */
#include <stdlib.h>

#include "engine/simulation.h"

typedef struct {
    cw_simulation *simulation;
    cw_watcher outer;
    bool is_too_large;
} transfer;

/* An engine that has reached the limit must still be able to hand its cells on, so a move may pass
 * the limit a little. */
static bool has_room_for(cw_simulation *self, size_t bytes)
{
    enum { SPARE_BYTES = 8 << 20, SPARE_SHARE = 8 };
    bytes += self->setup.memory_held;
    bytes -= CW_MIN(bytes, self->given_bytes + SPARE_BYTES);
    bytes -= bytes / (SPARE_SHARE + 1);
    return bytes <= cw_engine_memory_limit(&self->setup, bytes);
}

static bool go_on(void *context, double done)
{
    transfer *self = context;
    self->is_too_large =
        !has_room_for(self->simulation, cw_pattern_cell_bytes(self->simulation->pattern));
    return !self->is_too_large && cw_go_on(&self->outer, done);
}

static cw_status watch(cw_simulation *simulation, cw_status (*move)(cw_simulation *))
{
    cw_engine_setup *setup = &simulation->setup;
    transfer self = {simulation, setup->watcher, false};
    setup->watcher = (cw_watcher){go_on, &self};
    const cw_status status = move(simulation);
    setup->watcher = self.outer;
    setup->past_memory_limit |= self.is_too_large;
    return self.is_too_large ? CW_ERR_LIMIT : status;
}

static cw_status read_engine(cw_simulation *self)
{
    self->cells_current = false;
    cw_pattern_drop_cells(self->pattern);
    const cw_status status = self->engine->read(self->state, self->pattern);
    if (status != CW_OK)
        cw_pattern_drop_cells(self->pattern);
    return status;
}

cw_status cw_simulation_peek(cw_simulation *self)
{
    return watch(self, read_engine);
}

cw_status cw_simulation_read(cw_simulation *self)
{
    if (self->cells_current)
        return CW_OK;
    CW_TRY(read_engine(self));
    CW_TRY(cw_simulation_gather_cells(self));
    self->cells_current = true;
    return CW_OK;
}

void cw_simulation_end_engine(cw_simulation *self)
{
    if (self->state)
        self->engine->clear(self->state);
    free(self->state);
    self->state = NULL;
    self->setup.memory_held = 0;
}

cw_status cw_simulation_unload(cw_simulation *self)
{
    if (!self->state)
        return CW_OK;
    CW_TRY(watch(self, cw_simulation_read));
    cw_simulation_end_engine(self);
    self->changes++;
    self->changed_at = self->steps;
    return CW_OK;
}

/* Cells that are not flat are counted first, as there may be no end to listing them. */
static cw_status flatten(cw_simulation *self)
{
    size_t count;
    CW_TRY(cw_pattern_count_unlisted(self->pattern, &count));
    if (count == 0 || has_room_for(self, count))
        return cw_pattern_make_flat(self->pattern, self->setup.watcher);
    self->setup.past_memory_limit = true;
    return CW_ERR_LIMIT;
}

cw_status cw_simulation_flatten(cw_simulation *self)
{
    return watch(self, flatten);
}

cw_status cw_simulation_load(cw_simulation *self, const cw_engine *engine)
{
    self->engine = engine;
    CW_TRY(engine->kind == CW_LEAPS ? CW_OK : cw_simulation_flatten(self));
    self->state = calloc(1, engine->size);
    if (!self->state)
        return CW_ERR_MEMORY;
    const cw_status status = watch(self, cw_simulation_start_engine);
    if (status != CW_OK)
        cw_simulation_end_engine(self);
    else
        self->setup.past_memory_limit = false;
    return status;
}
