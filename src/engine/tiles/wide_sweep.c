/* Steps a dense finite grid with a wide kernel, as one array of a byte a cell.
 *
 * A margin as wide as the rule's reach holds copies of whatever the topology puts there, and is
 * renewed after each generation. Coordinates count from the grid's top-left cell. */
#include "engine/tiles/area.h"
#include "engine/tiles/dense.h"

/* Threads take this many rows together, and the sides are copied in whole chunks. */
enum { ROWS_TOGETHER = 8, CHUNK = 16 };

static size_t side_bytes_of(const cw_engine_setup *setup)
{
    return cw_round_up((size_t)cw_rule_stencil(setup->rule)->reach, CHUNK);
}

static size_t row_bytes_of(const cw_engine_setup *setup)
{
    const size_t width = (size_t)setup->grid.width.length;
    const size_t side = side_bytes_of(setup);
    return cw_round_up(CW_MAX(cw_round_up(width, CW_AREA_GRAIN), width + side) + side,
                       CW_CACHE_LINE);
}

static double estimate(const cw_engine_setup *setup)
{
    return cw_area_cost(setup) * (double)row_bytes_of(setup) / (double)setup->grid.width.length;
}

static uint8_t *cell_in(const cw_dense *self, uint8_t *buffer, int64_t x, int64_t y)
{
    return buffer + (self->first_row + (size_t)y) * self->row_bytes + x;
}

static bool has_simple_sides(const cw_dense *self)
{
    const cw_grid *grid = &self->setup->grid;
    return grid->topology == CW_PLANE ||
           (cw_grid_is_plain_torus(grid) && self->width >= side_bytes_of(self->setup));
}

static void join_simple_sides(const cw_dense *self, uint8_t *buffer, cw_rect rows)
{
    const bool is_torus = self->setup->grid.topology == CW_TORUS;
    const size_t side_bytes = has_simple_sides(self) ? side_bytes_of(self->setup) : 0;
    const size_t width = self->width;
    const size_t row_bytes = self->row_bytes;
    for (size_t at = 0; at < side_bytes; at += CHUNK) {
        uint8_t *row = cell_in(self, buffer, 0, rows.y);
        for (int64_t left = rows.height; left > 0; left--, row += row_bytes) {
            if (is_torus) {
                memcpy(row - at - CHUNK, row + width - at - CHUNK, CHUNK);
                memcpy(row + width + at, row + at, CHUNK);
            } else {
                memset(row + width + at, 0, CHUNK);
            }
        }
    }
}

static void read_rect(const void *context, cw_rect rect, uint8_t *to, size_t row_bytes)
{
    const cw_dense *self = context;
    for (int64_t y = rect.y; y < rect.y + rect.height; y++, to += row_bytes)
        memcpy(to, cell_in(self, self->now, rect.x, y), (size_t)rect.width);
}

static void join_ends(const cw_dense *self)
{
    const cw_grid *grid = &self->setup->grid;
    if (grid->topology == CW_PLANE)
        return;
    const cw_rect cells = cw_anchored_grid(grid);
    const cw_rect seen = cw_area_in_sight(self->setup, cells);
    const cw_rect margins[] = {{seen.x, seen.y, seen.width, -seen.y},
                               {seen.x, cells.height, seen.width, -seen.y},
                               {seen.x, 0, -seen.x, cells.height},
                               {cells.width, 0, -seen.x, cells.height}};
    const size_t count = has_simple_sides(self) ? 2 : 4;
    for (const cw_rect *margin = margins; margin < margins + count; margin++)
        cw_copy_across_edges(grid, &(cw_grid_values){read_rect, self, 1, 0}, *margin,
                             cell_in(self, self->now, margin->x, margin->y), self->row_bytes);
}

static void step_rows(void *context, cw_worker *worker, size_t first, size_t end)
{
    cw_dense *self = context;
    const int64_t top = (int64_t)first * ROWS_TOGETHER;
    const cw_rect rows = {0, top, self->area.width,
                          CW_MIN((int64_t)end * ROWS_TOGETHER, self->area.height) - top};
    if (cw_rect_is_empty(rows))
        return;
    const cw_window from = {cell_in(self, self->now, 0, top), (ptrdiff_t)self->row_bytes};
    cw_step_area(&self->team, worker,
                 (cw_area_task){rows, .from = from, .to = cell_in(self, self->next, 0, top),
                                .to_row_bytes = self->row_bytes});
    join_simple_sides(self, self->next, rows);
}

static cw_status make_buffer(const cw_dense *self, cw_pages *memory, uint8_t **buffer)
{
    CW_TRY(cw_pages_grow(memory, self->plane_bytes));
    *buffer = cw_first_cache_line(memory->at) + CW_AREA_SLACK;
    return CW_OK;
}

/* While cells are loaded or read they are also in the pattern. So the buffer for the next
 * generation has memory of its own, which is taken late and, if it is large, given back. */
static cw_pages *memory_of_next(cw_dense *self)
{
    const bool first_is_in_use =
        (uintptr_t)self->now - (uintptr_t)self->memory->at < self->memory->size;
    return &self->memory[first_is_in_use];
}

static cw_status advance(void *context, uint64_t steps)
{
    cw_dense *self = context;
    CW_TRY(make_buffer(self, memory_of_next(self), &self->next));
    return cw_dense_advance(self, steps);
}

static cw_status read_cells(void *context, cw_pattern *pattern)
{
    enum { LARGE = 32 << 20 };
    cw_dense *self = context;
    if (self->plane_bytes > LARGE)
        cw_pages_clear(memory_of_next(self));
    return cw_dense_read(self, pattern);
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    cw_dense *self = context;
    const cw_rect cells = cw_anchored_grid(&setup->grid);
    const cw_rect seen = cw_area_in_sight(setup, cells);
    cw_dense_init(self, setup, &cw_layout_of_bytes);
    self->first_row = (size_t)-seen.y;
    self->band_rows = (size_t)seen.height;
    self->row_bytes = row_bytes_of(setup);
    const uint64_t bytes =
        (uint64_t)seen.height * self->row_bytes + 2 * (size_t)CW_AREA_SLACK + CW_CACHE_LINE;
    self->plane_bytes = (size_t)CW_MIN(bytes, SIZE_MAX / 4);
    self->team = cw_area_threads(setup, self->width, 0);
    self->step = step_rows;
    self->parts = (self->height + ROWS_TOGETHER - 1) / ROWS_TOGETHER;
    self->join_ends = join_ends;
    CW_TRY(cw_engine_hold(setup, 2 * self->plane_bytes + self->team.scratch_bytes));
    CW_TRY(make_buffer(self, self->memory, &self->now));
    CW_TRY(cw_dense_load(self, &pattern->cells));
    join_simple_sides(self, self->now, cells);
    join_ends(self);
    return CW_OK;
}

const cw_engine cw_engine_wide_sweep = {
    .name = "tiles (one wide sweep)",
    .kind = CW_STEPS_ALL,
    .needs = CW_WIDE_KERNEL | CW_FITS_ARRAY,
    .estimate = estimate,
    .size = sizeof(cw_dense),
    .create = create,
    .advance = advance,
    .read = read_cells,
    .count = cw_dense_count,
    .clear = cw_dense_clear,
};
