/* Steps only the slices of tiles in which something happens.
 *
 * A visit takes every awake slice a few generations on. Each tile has two buffers, which visits
 * write in turn, so the one about to be written holds the tile as it was two visits ago. If nothing
 * within a slice's margin differs from two visits ago, that buffer already has the answer, and the
 * slice sleeps: still lifes and blinkers cost nothing. */
#include "engine/threads.h"
#include "engine/tiles/schedule.h"

/* The slices of several tiles are stacked and given to the kernel together, to make its vectors
 * long. The stack has spare bytes on each side, since kernels read past both ends. */
enum { STACK_BYTES = 4096, SLACK = 64 };
_Static_assert(STACK_BYTES + 2 * SLACK <= CW_WINDOW_PLANE_BYTES, "a stack fits its plane");

/* Picoseconds, for gathering, keeping and waking. */
enum { UPKEEP_OF_A_CELL = 40 };

typedef struct {
    cw_engine_setup *setup;
    cw_tile_map map;
    cw_tile_map mask; /* all zero if there is none */
    cw_schedule schedule;
    uint64_t visits;
    size_t prune_at;      /* the count of tiles at which empty ones are next dropped */
    unsigned current;     /* which buffer of each tile holds this generation */
    unsigned depth;       /* generations in a visit */
    unsigned full_visits; /* how many of the next visits must wake every tile */

    cw_threads team;
} engine;

static double estimate(const cw_engine_setup *setup)
{
    enum { FOR_A_BIT = 25, FOR_A_BIT_WITH_EDGES = 120, FOR_A_BYTE = 500 };
    const cw_layout *layout = cw_plan_layout(setup->plan);
    const unsigned for_bits =
        setup->traits & (CW_EDGES | CW_MASK) ? FOR_A_BIT_WITH_EDGES : FOR_A_BIT;
    const unsigned upkeep = layout->bits ? for_bits * layout->planes : FOR_A_BYTE;
    return 1.5 * setup->plan->kernels[0].cost + upkeep;
}

/* The cells of the lowest slice of a set, with its margins. */
static cw_rect slice_rect(const engine *self, const cw_tile *tile, cw_slices slices)
{
    const cw_rect own = cw_slice_rect(&self->map, tile->place, slices);
    return (cw_rect){own.x - self->map.shape->margin, own.y, CW_WINDOW_WIDTH, own.height};
}

typedef struct {
    const engine *engine;
    cw_rect area;
    uint8_t *cells;
} stacked_slice;

static void copy_ghost(void *context, int64_t x, int64_t y, int64_t original_x, int64_t original_y)
{
    const stacked_slice *slice = context;
    const cw_tile_map *map = &slice->engine->map;
    const uint8_t state = cw_tile_map_state(map, slice->engine->current, original_x, original_y);
    const cw_row row = {slice->cells + (size_t)(y - slice->area.y) * map->shape->row_bytes,
                        CW_WINDOW_PLANE_BYTES};
    if (state != 0)
        cw_layout_put(map->layout, row, (size_t)(x - slice->area.x), &state, 1);
}

static void add_ghosts(const engine *self, const cw_tile *tile, uint8_t *stack)
{
    for (cw_slices left = cw_slices_around(tile->awake); left;
         left &= left - 1, stack += self->map.shape->slice_bytes) {
        stacked_slice slice = {self, slice_rect(self, tile, left), NULL};
        slice.cells = stack;
        cw_grid_visit_ghosts(&self->setup->grid, slice.area, copy_ghost, &slice);
    }
}

/* Kills what has been born outside the grid, in one plane. */
static void clip(const engine *self, const cw_tile *tile, uint8_t *row)
{
    const cw_tile_shape *shape = self->map.shape;
    for (cw_slices left = cw_slices_around(tile->awake); left; left &= left - 1) {
        const cw_rect area = slice_rect(self, tile, left);
        const cw_rect inside = cw_rect_overlap(area, self->map.grid);
        for (int64_t y = area.y; y < area.y + area.height; y++, row += shape->row_bytes)
            shape->clip(row, (unsigned)(inside.x - area.x),
                        cw_rect_has(inside, inside.x, y) ? (unsigned)inside.width : 0);
    }
}

/* Stacks as many of the tiles as surely fit, and returns how many those are. */
static size_t gather(const engine *self, cw_tile *const tiles[], size_t count, cw_stretch *stretch)
{
    const cw_tile_map *map = &self->map;
    cw_gather_function *const gather_plane = map->shape->gather;
    const size_t planes = map->layout->planes;
    const size_t buffer = self->current * map->buffer_bytes;
    const uint8_t *last_start =
        stretch->from + STACK_BYTES - (CW_TILE_SLICES + 2) * map->shape->slice_bytes;
    uint8_t *stack = stretch->from;
    size_t taken = 0;
    for (; taken < count && stack <= last_start; taken++) {
        cw_tile *tile = tiles[taken];
        const cw_slices slices = cw_slices_around(tile->awake);
        uint8_t *end = gather_plane(tile, buffer, slices, stack);
        for (size_t plane = 1; plane < planes; plane++)
            gather_plane(tile, buffer + plane * map->plane_bytes, slices,
                         stack + plane * CW_WINDOW_PLANE_BYTES);
        if (tile->on_border)
            add_ghosts(self, tile, stack);
        tile->stacked_bytes = (unsigned)(end - stack);
        stack = end;
    }
    stretch->length =
        cw_round_up((size_t)(stack - stretch->from), cw_plan_window_grain(self->setup->plan));
    return taken;
}

/* Kills what has been born outside the map. */
static void apply_mask(const engine *self, cw_tile *const tiles[], size_t count, uint8_t *stack)
{
    _Alignas(CW_TILE_ALIGNMENT) uint8_t outside[STACK_BYTES];
    for (size_t i = 0; i < count; stack += tiles[i++]->stacked_bytes) {
        const cw_tile *mask = cw_tile_map_find(&self->mask, tiles[i]->place);
        if (mask == self->mask.nothing)
            continue;
        self->mask.shape->gather(mask, 0, cw_slices_around(tiles[i]->awake), outside);
        for (size_t plane = 0; plane < self->map.layout->planes; plane++)
            self->setup->plan->instruction_set->mask(stack + plane * CW_WINDOW_PLANE_BYTES, outside,
                                                     tiles[i]->stacked_bytes);
    }
}

static void keep(const engine *self, cw_tile *const tiles[], size_t count, uint8_t *stack)
{
    const cw_tile_map *map = &self->map;
    cw_keep_function *const keep_plane = map->shape->keep;
    const size_t planes = map->layout->planes;
    const size_t buffer = !self->current * map->buffer_bytes;
    for (size_t i = 0; i < count; i++) {
        cw_tile *tile = tiles[i];
        const cw_slices stacked = cw_slices_around(tile->awake);
        for (size_t plane = 0; tile->on_border && plane < planes; plane++)
            clip(self, tile, stack + plane * CW_WINDOW_PLANE_BYTES);
        tile->changed = (cw_changes){0};
        keep_plane(stack, stacked, tile->awake, tile->cells + buffer, &tile->changed);
        for (size_t plane = 1; plane < planes; plane++)
            keep_plane(stack + plane * CW_WINDOW_PLANE_BYTES, stacked, tile->awake,
                       tile->cells + buffer + plane * map->plane_bytes, &tile->changed);
        tile->used |= tile->changed.any;
        stack += tile->stacked_bytes;
    }
}

static void visit_shares(void *context, cw_worker *worker, size_t first, size_t end)
{
    engine *self = context;
    const size_t updates_per_byte = cw_layout_cells_per_byte(self->map.layout) * self->depth;
    cw_stretch stretch = {
        .from = worker->scratch + SLACK,
        .to = worker->scratch + SLACK + self->map.layout->planes * (size_t)CW_WINDOW_PLANE_BYTES,
        .row_bytes = self->map.shape->row_bytes,
        .plane_bytes = CW_WINDOW_PLANE_BYTES,
    };
    for (cw_share *share = self->schedule.shares + first; share < self->schedule.shares + end;
         share++) {
        for (size_t taken, done = 0; done < share->awake.count; done += taken) {
            cw_tile *const *tiles = share->awake.tiles + done;
            taken = gather(self, tiles, share->awake.count - done, &stretch);
            if (!cw_worker_go_on(&self->team, worker, stretch.length * updates_per_byte))
                return;
            uint8_t *stepped = cw_worker_step_often(worker, self->setup->plan,
                                                    self->setup->generation, self->depth, stretch);
            if (self->mask.tile_count > 0)
                apply_mask(self, tiles, taken, stepped);
            keep(self, tiles, taken, stepped);
        }
        cw_schedule_follow(&self->schedule, share);
    }
}

/* Judged by the last visit. */
static cw_workload next_workload(const engine *self, uint64_t visits_left)
{
    const cw_tile_shape *shape = self->map.shape;
    const size_t tiles = cw_schedule_awake_tiles(&self->schedule);
    size_t bytes = 0;
    for (size_t i = 0; i < self->schedule.share_count; i++)
        bytes += self->schedule.shares[i].stacked_bytes;
    const size_t rows = CW_MAX(bytes / shape->row_bytes, tiles * shape->margin);
    return (cw_workload){tiles, (double)rows * shape->width * self->depth, visits_left};
}

static void prune_now_and_then(engine *self)
{
    enum { FEWEST_PRUNED = 16 };
    if (self->map.tile_count < self->prune_at)
        return;
    cw_tile_map_prune(&self->map);
    self->prune_at = self->map.tile_count + self->map.tile_count / 2 + FEWEST_PRUNED;
}

static cw_status visit(engine *self, uint64_t visits_left)
{
    enum { VISITS_BETWEEN_DIVISIONS = 64 };
    cw_workload load = next_workload(self, visits_left);
    if (self->visits++ % VISITS_BETWEEN_DIVISIONS == 0) {
        const unsigned threads = cw_threads_needed(&self->team, load);
        CW_TRY(threads + self->schedule.share_count > 2
                   ? cw_schedule_divide(&self->schedule, threads)
                   : CW_OK);
    }
    load.parts = self->schedule.share_count;
    CW_TRY(cw_schedule_reserve(&self->schedule));
    CW_TRY(cw_threads_run(&self->team, load, visit_shares, self));
    self->current = !self->current;
    self->setup->generation += self->depth;
    CW_TRY(cw_schedule_finish(&self->schedule));
    prune_now_and_then(self);
    return CW_OK;
}

static cw_status run_visits(engine *self, unsigned depth, uint64_t visits)
{
    /* After a change of depth, no tile may sleep until both its buffers have been written again. */
    if (visits > 0 && depth != self->depth) {
        self->depth = depth;
        self->full_visits = 2;
    }
    for (; visits > 0; visits--) {
        if (self->full_visits > 0) {
            self->full_visits--;
            CW_TRY(cw_schedule_wake_all(&self->schedule));
        } else if (cw_schedule_awake_tiles(&self->schedule) == 0) {
            self->current ^= visits & 1;
            self->setup->generation += visits * depth;
            break;
        }
        CW_TRY(visit(self, visits));
    }
    return CW_OK;
}

static cw_status advance(void *context, uint64_t steps)
{
    engine *self = context;
    /* A mask is applied after each generation. Ghosts hold for one generation only: across a twist
     * they would evolve as mirror images. */
    const unsigned depth = self->setup->traits & (CW_EDGES | CW_MASK) ? 1 : self->map.shape->margin;
    cw_status status = run_visits(self, depth, steps / depth);
    if (status == CW_OK)
        status = run_visits(self, (unsigned)(steps % depth), steps % depth != 0);
    /* A visit that was stopped has spoilt the other buffer, just as a change of depth does. */
    if (status != CW_OK)
        self->depth = 0;
    return status;
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    engine *self = context;
    self->setup = setup;
    const cw_layout *layout = cw_plan_layout(setup->plan);
    CW_TRY(cw_tile_map_init(&self->map, setup, layout));
    CW_TRY(setup->traits & CW_MASK ? cw_tile_map_init(&self->mask, setup, cw_layout_of_mask(layout))
                                   : CW_OK);
    CW_TRY(cw_tile_map_write(&self->mask, 0, &setup->outside));
    self->team = (cw_threads){
        .setup = setup,
        .upkeep = UPKEEP_OF_A_CELL,
        .longest_stretch = STACK_BYTES,
        .row_bytes = self->map.shape->row_bytes,
        .scratch_bytes = 2 * (size_t)CW_WINDOW_PLANE_BYTES * layout->planes,
    };
    self->map.other_memory =
        self->mask.tile_count * self->mask.tile_bytes + cw_threads_memory(&self->team);
    self->schedule = (cw_schedule){.setup = setup, .map = &self->map};
    CW_TRY(cw_schedule_divide(&self->schedule, 1));
    CW_TRY(cw_tile_map_write(&self->map, self->current, &pattern->cells));
    self->prune_at = 2 * self->map.tile_count;
    return CW_OK;
}

static cw_status read_cells(void *context, cw_pattern *pattern)
{
    const engine *self = context;
    return cw_tile_map_read(&self->map, self->current, &pattern->cells);
}

static void count_cells(const void *context, uint64_t counts[CW_MAX_STATES])
{
    const engine *self = context;
    cw_tile_map_count(&self->map, self->current, counts);
}

static void clear(void *context)
{
    engine *self = context;
    cw_threads_clear(&self->team);
    cw_tile_map_clear(&self->map);
    cw_tile_map_clear(&self->mask);
    cw_schedule_clear(&self->schedule);
}

const cw_engine cw_engine_sparse = {
    .name = "tiles (sparse)",
    .kind = CW_STEPS_ACTIVE,
    .needs = CW_BLOCK_KERNEL,
    .cannot = CW_BACKGROUND_CHANGES,
    .estimate = estimate,
    .size = sizeof(engine),
    .create = create,
    .advance = advance,
    .read = read_cells,
    .count = count_cells,
    .clear = clear,
};
