/* Steps the live part of a grid with a wide kernel, on large tiles of a byte a cell.
 *
 * Each tile has two buffers, which generations write in turn. Where nothing within reach differs
 * from two generations ago, the buffer about to be written has the answer already. So a tile steps
 * only the rectangle round the last changes, and sleeps if there were none. Under a rule that
 * varies in time nothing sleeps, and all that is alive counts as changed.
 *
 * Coordinates here count from the grid's anchor. */
#include <stdlib.h>

#include "base/bytes.h"
#include "base/intern.h"
#include "base/number.h"
#include "engine/tiles/area.h"

typedef struct {
    int64_t x, y;    /* of its top-left cell */
    uint8_t *cells;  /* both buffers; NULL while all are dead */
    cw_rect due;     /* to be stepped next; empty while the tile sleeps */
    cw_rect changed; /* by its last step */
    cw_rect lately;  /* if the rule varies in time: `changed` as it was a step before */
    cw_rect used;    /* no cell outside is alive in either buffer */
} tile;

typedef struct {
    uint32_t *numbers;
    size_t count, capacity;
} tile_list;

typedef struct {
    cw_engine_setup *setup;
    cw_rect anchor, grid;
    int64_t side, reach;
    cw_interner places; /* gives each tile its number */
    tile *tiles;
    size_t capacity, held; /* of `tiles`; and how many have cells */
    tile_list awake, stepped;
    unsigned current; /* which buffer holds this generation */
    /* The other buffer does not have the answer for cells that see no change: no step has been
     * taken, the last was stopped, or the rule does not repeat after two. So all that is alive is
     * stepped. */
    bool is_fresh;
    size_t tile_bytes;
    cw_threads team;
} engine;

/* Each tile is copied, with its margin, before it is stepped. */
static double estimate(const cw_engine_setup *setup)
{
    enum { COST_OF_COPYING = 80 };
    return 1.25 * cw_area_cost(setup) + COST_OF_COPYING;
}

static uint8_t *cell_in(const engine *self, const tile *in, unsigned buffer, int64_t x, int64_t y)
{
    return in->cells + ((int64_t)buffer * self->side + y - in->y) * self->side + x - in->x;
}

static cw_rect rect_of(const engine *self, const tile *each)
{
    return cw_rect_overlap((cw_rect){each->x, each->y, self->side, self->side}, self->grid);
}

static void read_rect(const void *context, cw_rect rect, uint8_t *to, size_t row_bytes)
{
    const engine *self = context;
    for (int64_t y = rect.y - cw_modulo(rect.y, self->side); y < rect.y + rect.height;
         y += self->side) {
        for (int64_t x = rect.x - cw_modulo(rect.x, self->side); x < rect.x + rect.width;
             x += self->side) {
            const cw_rect part = cw_rect_overlap(rect, (cw_rect){x, y, self->side, self->side});
            uint32_t number;
            const bool is_held = cw_interner_find(&self->places, (int64_t[]){x, y}, &number) &&
                                 self->tiles[number].cells;
            for (int64_t row = part.y; row < part.y + part.height; row++) {
                uint8_t *cells = to + (size_t)(row - rect.y) * row_bytes + (part.x - rect.x);
                if (is_held)
                    memcpy(cells, cell_in(self, &self->tiles[number], self->current, part.x, row),
                           (size_t)part.width);
                else
                    memset(cells, 0, (size_t)part.width);
            }
        }
    }
}

/* Narrows a span of bytes to the part outside which all are 0. */
static void narrow_span(const uint8_t *bytes, int64_t *first, int64_t *count)
{
    const size_t end = cw_without_trailing_zeros(bytes, (size_t)*count);
    const size_t start = cw_leading_zeros(bytes, end);
    *first += (int64_t)start;
    *count = (int64_t)(end - start);
}

/* A worker's scratch has three rows, for the columns that are wanted and for the changes. Then
 * comes a window, for the cells that are stepped and those round them. */
static size_t window_row_bytes(const engine *self)
{
    return cw_round_up((size_t)(self->side + 2 * self->reach), CW_CACHE_LINE);
}

static size_t scratch_bytes(const engine *self)
{
    return 3 * (size_t)self->side + 2 * (size_t)CW_AREA_SLACK +
           window_row_bytes(self) * (size_t)(self->side + 2 * self->reach);
}

static void step_tile(engine *self, tile *each, cw_worker *worker)
{
    const size_t side = (size_t)self->side;
    const cw_rect due = each->due;
    const int64_t x = due.x - (due.x - each->x) % CW_AREA_GRAIN;
    const cw_rect area = {x, due.y, due.x + due.width - x, due.height};
    const cw_rect seen = cw_area_in_sight(self->setup, area);
    uint8_t *wanted = memset(worker->scratch, 0, 3 * side);
    const cw_area_changes changes = {wanted + side, wanted + 2 * side,
                                     self->setup->traits & CW_VARIES_IN_TIME};
    memset(wanted, UINT8_MAX, (size_t)area.width);
    const size_t row_bytes = window_row_bytes(self);
    uint8_t *window = wanted + 3 * side + CW_AREA_SLACK;
    cw_copy_across_edges(&self->setup->grid, &(cw_grid_values){read_rect, self, 1, 0}, seen,
                         window - self->reach, row_bytes);
    cw_step_area(&self->team, worker,
                 (cw_area_task){
                     area,
                     .from = {window + (size_t)(area.y - seen.y) * row_bytes, (ptrdiff_t)row_bytes},
                     .to = cell_in(self, each, !self->current, x, due.y), .to_row_bytes = side,
                     .wanted = wanted, .changes = changes});
    each->changed = area;
    narrow_span(changes.columns, &each->changed.x, &each->changed.width);
    narrow_span(changes.rows, &each->changed.y, &each->changed.height);
}

static void step_tiles(void *context, cw_worker *worker, size_t first, size_t end)
{
    engine *self = context;
    for (size_t i = first; i < end && cw_worker_go_on(&self->team, worker, 0); i++)
        step_tile(self, &self->tiles[self->awake.numbers[i]], worker);
}

static cw_status hold(const engine *self)
{
    return cw_engine_hold(self->setup, self->held * self->tile_bytes +
                                           self->places.count * 2 * sizeof(tile) +
                                           self->team.scratch_bytes);
}

/* Finds or makes the tile that has the cell, and allocates its buffers if it has none. */
static cw_status make_tile(engine *self, int64_t x, int64_t y, uint32_t *number)
{
    const int64_t place[] = {x - cw_modulo(x, self->side), y - cw_modulo(y, self->side)};
    const size_t known = self->places.count;
    CW_TRY(CW_RESERVE(self->tiles, self->capacity, known + 1));
    CW_TRY(cw_intern(&self->places, place, number));
    tile *made = &self->tiles[*number];
    if (*number == known)
        *made = (tile){.x = place[0], .y = place[1]};
    if (made->cells)
        return CW_OK;
    self->held++;
    CW_TRY(hold(self));
    made->cells = cw_allocate_lines(self->tile_bytes);
    return made->cells ? CW_OK : CW_ERR_MEMORY;
}

static cw_status wake_area(engine *self, cw_rect area)
{
    area = cw_rect_overlap(area, self->grid);
    for (int64_t y = area.y; area.width > 0 && y < area.y + area.height;
         y += self->side - cw_modulo(y, self->side)) {
        for (int64_t x = area.x; x < area.x + area.width;
             x += self->side - cw_modulo(x, self->side)) {
            uint32_t number;
            CW_TRY(make_tile(self, x, y, &number));
            CW_TRY(CW_RESERVE(self->awake.numbers, self->awake.capacity, self->awake.count + 1));
            tile *each = &self->tiles[number];
            self->awake.numbers[self->awake.count] = number;
            self->awake.count += cw_rect_is_empty(each->due);
            each->due = cw_rect_union(each->due, cw_rect_overlap(area, rect_of(self, each)));
        }
    }
    return CW_OK;
}

typedef struct {
    engine *engine;
    cw_status status;
} waking;

static void wake_original(void *context, int64_t x, int64_t y, int64_t original_x,
                          int64_t original_y)
{
    (void)x, (void)y;
    waking *self = context;
    const cw_rect anchor = self->engine->anchor;
    if (self->status == CW_OK)
        self->status =
            wake_area(self->engine, (cw_rect){original_x - anchor.x, original_y - anchor.y, 1, 1});
}

/* On every grid, the cells that have a cell within reach are those within reach of it. */
static cw_status wake_round(engine *self, cw_rect changed)
{
    const cw_grid *grid = &self->setup->grid;
    const cw_rect seen = cw_area_in_sight(self->setup, changed);
    const bool wraps = cw_grid_is_plain_torus(grid);
    const int64_t copies_across = wraps && grid->width.length > 0;
    const int64_t copies_down = wraps && grid->height.length > 0;
    if (cw_rect_is_empty(changed))
        return CW_OK;
    for (int64_t down = -copies_down; down <= copies_down; down++)
        for (int64_t across = -copies_across; across <= copies_across; across++)
            CW_TRY(wake_area(self, (cw_rect){seen.x + across * self->grid.width,
                                             seen.y + down * self->grid.height, seen.width,
                                             seen.height}));
    waking ghosts = {self, CW_OK};
    if (!wraps && grid->topology != CW_PLANE)
        cw_grid_visit_ghosts(
            grid,
            (cw_rect){seen.x + self->anchor.x, seen.y + self->anchor.y, seen.width, seen.height},
            wake_original, &ghosts);
    return ghosts.status;
}

static void drop_if_dead(engine *self, tile *each)
{
    const cw_rect used = each->used;
    for (int64_t row = 0; row < 2 * used.height; row++)
        if (cw_without_trailing_zeros(cell_in(self, each, row % 2 == 1, used.x, used.y + row / 2),
                                      (size_t)used.width) > 0)
            return;
    free(each->cells);
    *each = (tile){.x = each->x, .y = each->y};
    self->held--;
}

static cw_status follow_changes(engine *self)
{
    const bool varies = self->setup->traits & CW_VARIES_IN_TIME;
    const tile_list stepped = self->awake;
    self->awake = (tile_list){self->stepped.numbers, 0, self->stepped.capacity};
    self->stepped = stepped;
    for (size_t i = 0; i < stepped.count; i++) {
        tile *each = &self->tiles[stepped.numbers[i]];
        each->used = cw_rect_union(varies ? each->lately : each->used, each->changed);
        each->lately = each->changed;
        each->changed = self->is_fresh ? each->used : each->changed;
        each->due = (cw_rect){0};
    }
    self->is_fresh = varies || cw_rule_stencil(self->setup->rule)->period.time > 2;
    for (size_t i = 0; i < stepped.count; i++)
        CW_TRY(wake_round(self, self->tiles[stepped.numbers[i]].changed));
    for (size_t i = 0; i < stepped.count; i++)
        if (cw_rect_is_empty(self->tiles[stepped.numbers[i]].due))
            drop_if_dead(self, &self->tiles[stepped.numbers[i]]);
    return CW_OK;
}

static cw_status step_awake_tiles(engine *self, uint64_t steps_left)
{
    /* In this order a tile stays with one thread, and in its cache. */
    cw_sort_numbers(self->awake.numbers, self->awake.count);
    cw_workload load = {self->awake.count, 0, steps_left};
    for (size_t i = 0; i < self->awake.count; i++)
        load.cells += (double)cw_rect_area(self->tiles[self->awake.numbers[i]].due);
    const cw_status status = cw_threads_run(&self->team, load, step_tiles, self);
    /* The step will be taken again, and cannot then tell what it has changed. */
    for (size_t i = 0; status != CW_OK && i < self->awake.count; i++) {
        tile *each = &self->tiles[self->awake.numbers[i]];
        each->used = cw_rect_union(each->used, each->due);
        self->is_fresh = true;
    }
    return status;
}

static cw_status advance(void *context, uint64_t left)
{
    engine *self = context;
    for (; left > 0 && self->awake.count > 0; left--) {
        CW_TRY(step_awake_tiles(self, left));
        self->current = !self->current;
        self->setup->generation++;
        CW_TRY(follow_changes(self));
        CW_TRY(hold(self));
    }
    self->current ^= left & 1;
    self->setup->generation += left;
    return CW_OK;
}

static cw_status write_strip(engine *self, cw_rect strip, const uint8_t *states)
{
    for (cw_rect part = strip; part.x < strip.x + strip.width; part.x += part.width) {
        uint32_t number;
        CW_TRY(make_tile(self, part.x, strip.y, &number));
        tile *each = &self->tiles[number];
        part = cw_rect_overlap(strip, rect_of(self, each));
        each->lately = each->used = cw_rect_union(each->used, part);
        memcpy(cell_in(self, each, 0, part.x, part.y), states + (part.x - strip.x),
               (size_t)part.width);
    }
    return CW_OK;
}

static void size_up(engine *self)
{
    enum { LEAST_SIDE = 512, REACHES_ACROSS = 2 };
    self->reach = cw_rule_stencil(self->setup->rule)->reach;
    self->side = (int64_t)cw_round_up((size_t)CW_MAX(LEAST_SIDE, REACHES_ACROSS * self->reach),
                                      CW_AREA_GRAIN);
    self->tile_bytes = 2 * (size_t)(self->side * self->side);
    self->team = cw_area_threads(self->setup, (size_t)self->side, scratch_bytes(self));
}

/* Making tiles takes time, so the watcher is asked after each few. */
static cw_status wake_first(engine *self)
{
    for (size_t i = 0, written = self->places.count; i < written; i++) {
        CW_TRY(cw_engine_poll_row(self->setup, self->tile_bytes));
        CW_TRY(wake_round(self, self->tiles[i].used));
    }
    return CW_OK;
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    engine *self = context;
    *self = (engine){setup, cw_grid_anchor(&setup->grid), cw_anchored_grid(&setup->grid),
                     .places.record_size = 2 * sizeof(int64_t), .is_fresh = true};
    size_up(self);
    const cw_cells *cells = &pattern->cells;
    for (size_t i = 0, held = 0; i < cells->strip_count; i++) {
        const cw_strip *strip = &cells->strips[i];
        CW_TRY(cw_engine_poll_row(setup, strip->length + (self->held - held) * self->tile_bytes));
        held = self->held;
        CW_TRY(write_strip(
            self, (cw_rect){strip->x - self->anchor.x, strip->y - self->anchor.y, strip->length, 1},
            cw_strip_states(cells, strip)));
    }
    return wake_first(self);
}

static int in_reading_order(const void *first, const void *second)
{
    const tile *a = first;
    const tile *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* Reads one row of tiles. */
static cw_status read_tiles(const engine *self, const tile tiles[], size_t count, cw_cells *cells)
{
    for (int64_t y = tiles->y; y < tiles->y + self->side; y++) {
        CW_TRY(cw_engine_poll_row(self->setup, count * (size_t)self->side));
        for (const tile *each = tiles; each < tiles + count; each++)
            if (cw_rect_has(each->used, each->used.x, y))
                CW_TRY(cw_cells_append(cells, each->used.x + self->anchor.x, y + self->anchor.y,
                                       cell_in(self, each, self->current, each->used.x, y),
                                       (size_t)each->used.width));
    }
    return CW_OK;
}

static cw_status read_cells(void *context, cw_pattern *pattern)
{
    const engine *self = context;
    tile *sorted = calloc(self->held + 1, sizeof *sorted);
    if (!sorted)
        return CW_ERR_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < self->places.count; i++)
        if (self->tiles[i].cells)
            sorted[count++] = self->tiles[i];
    qsort(sorted, count, sizeof *sorted, in_reading_order);
    cw_status status = CW_OK;
    for (size_t end = 0, first = 0; status == CW_OK && first < count; first = end) {
        while (end < count && sorted[end].y == sorted[first].y)
            end++;
        status = read_tiles(self, sorted + first, end - first, &pattern->cells);
    }
    free(sorted);
    return status;
}

static void clear(void *context)
{
    engine *self = context;
    for (size_t i = 0; i < self->places.count; i++)
        free(self->tiles[i].cells);
    cw_threads_clear(&self->team);
    cw_interner_clear(&self->places);
    free(self->tiles);
    free(self->awake.numbers);
    free(self->stepped.numbers);
}

const cw_engine cw_engine_wide = {
    .name = "tiles (wide)",
    .kind = CW_STEPS_ACTIVE,
    .needs = CW_WIDE_KERNEL,
    .cannot = CW_BACKGROUND_CHANGES,
    .estimate = estimate,
    .size = sizeof(engine),
    .create = create,
    .advance = advance,
    .read = read_cells,
    .clear = clear,
};
