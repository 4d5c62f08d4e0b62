#include "engine/tiles/dense.h"

#include <stdlib.h>

#include "base/bytes.h"

/* Cells are loaded and read this many at a time: few, so that a long dead stretch is not stored. */
enum { PIECE = 35 * CW_LANES };

static bool is_banded(const cw_dense *self)
{
    return self->layout->bits && self->across == 1;
}

void cw_dense_init(cw_dense *self, cw_engine_setup *setup, const cw_layout *layout)
{
    const cw_rect area = cw_grid_rect(&setup->grid);
    *self = (cw_dense){
        setup, layout, area, (size_t)area.width, (size_t)area.height, .team.setup = setup};
    self->across = cw_layout_cells_per_byte(layout);
    self->band_rows = self->height;
    self->row_bytes = self->width;
}

cw_spot cw_dense_spot(const cw_dense *self, int64_t x, int64_t y)
{
    const size_t row = self->first_row + (size_t)(y - self->area.y);
    const size_t column = self->first_column + (size_t)(x - self->area.x);
    return (cw_spot){row % self->band_rows * self->row_bytes + column / self->across,
                     (unsigned)(row / self->band_rows + column % self->across)};
}

static void add_copy(void *context, int64_t x, int64_t y, int64_t original_x, int64_t original_y)
{
    cw_dense *self = context;
    const cw_spot ghost = cw_dense_spot(self, x, y);
    const cw_spot original = cw_dense_spot(self, original_x, original_y);
    self->copies[self->copy_count][0] = 8 * ghost.byte + ghost.bit;
    self->copies[self->copy_count++][1] = 8 * original.byte + original.bit;
}

cw_status cw_dense_allocate(cw_dense *self, size_t lead)
{
    cw_engine_setup *setup = self->setup;
    const size_t buffer_bytes = self->layout->planes * self->plane_bytes;
    const size_t mask_bytes = setup->traits & CW_MASK ? self->plane_bytes : 0;
    const size_t bytes = 2 * buffer_bytes + mask_bytes + 2 * (size_t)CW_CACHE_LINE;
    const size_t ghosts = setup->traits & CW_ODD_EDGES ? 2 * (self->width + self->height + 2) : 0;
    CW_TRY(cw_engine_hold(setup,
                          bytes + ghosts * sizeof *self->copies + cw_threads_memory(&self->team)));
    CW_TRY(cw_pages_grow(self->memory, bytes));
    self->now = cw_first_cache_line(self->memory->at) + lead;
    self->next = self->now + buffer_bytes;
    self->mask = mask_bytes ? self->next + buffer_bytes : NULL;
    if (ghosts == 0)
        return CW_OK;
    self->copies = calloc(ghosts, sizeof *self->copies);
    if (!self->copies)
        return CW_ERR_MEMORY;
    cw_grid_visit_ghosts(&setup->grid, cw_rect_grown(self->area, 1), add_copy, self);
    return CW_OK;
}

void cw_dense_join(const cw_dense *self)
{
    const unsigned cell = self->layout->bits ? 1 : UINT8_MAX;
    for (unsigned plane = 0; self->copies && plane < self->layout->planes; plane++) {
        uint8_t *cells = self->now + plane * self->plane_bytes;
        for (size_t i = 0; i < self->copy_count; i++) {
            const size_t ghost = self->copies[i][0];
            const size_t original = self->copies[i][1];
            const unsigned value = cells[original / 8] >> original % 8 & cell;
            cells[ghost / 8] =
                (uint8_t)((cells[ghost / 8] & ~(cell << ghost % 8)) | value << ghost % 8);
        }
    }
    self->join_ends(self);
}

cw_status cw_dense_advance(void *context, uint64_t steps)
{
    cw_dense *self = context;
    cw_workload load = cw_dense_workload(self, steps);
    for (; load.rounds > 0; load.rounds--, self->setup->generation++) {
        CW_TRY(cw_threads_run(&self->team, load, self->step, self));
        uint8_t *stepped = self->next;
        self->next = self->now;
        self->now = stepped;
        cw_dense_join(self);
    }
    return CW_OK;
}

/* Adds bit `from_bit` of each byte to the same byte of `to`, as its bit `to_bit`. */
static inline void move_bits(const uint8_t *from, unsigned from_bit, uint8_t *to, unsigned to_bit,
                             size_t count)
{
#pragma GCC unroll 2
    for (size_t at = 0; at < count; at += CW_LANES) {
        const cw_lane_words bits = (cw_lane_words)cw_load_lanes(from + at) >> from_bit;
        cw_store_lanes(to + at,
                       cw_load_lanes(to + at) | (cw_lanes)((bits & CW_EACH_BYTE(1)) << to_bit));
    }
}

/* `bit` is that of the first cell, in the first byte of `row`. */
static void put_piece(const cw_dense *self, const cw_layout *layout, cw_row row, unsigned bit,
                      const uint8_t *states, size_t count)
{
    if (!is_banded(self)) {
        cw_layout_put(layout, row, bit, states, count);
        return;
    }
    uint8_t codes[PIECE + CW_LANES];
    memcpy(codes, states, count);
    memset(codes + count, 0, CW_LANES);
    cw_layout_translate(layout, layout->code_of, codes, count);
    for (unsigned plane = 0; plane < layout->planes; plane++)
        move_bits(codes, plane, row.start + plane * row.plane_bytes, bit, count);
}

/* Returns the states: where they lie if cells are bytes, and otherwise in `spare`. */
static const uint8_t *get_piece(const cw_dense *self, cw_spot first, uint8_t spare[PIECE],
                                size_t count)
{
    const cw_row row = {self->now + first.byte, self->plane_bytes};
    if (!self->layout->bits)
        return row.start;
    if (!is_banded(self)) {
        cw_layout_get(self->layout, row, first.bit, spare, count);
        return spare;
    }
    memset(spare, 0, cw_round_up(count, CW_LANES));
    for (unsigned plane = 0; plane < self->layout->planes; plane++)
        move_bits(row.start + plane * row.plane_bytes, first.bit, spare, plane, count);
    cw_layout_translate(self->layout, self->layout->state_of, spare, count);
    return spare;
}

static cw_status put_cells(const cw_dense *self, uint8_t *planes, const cw_layout *layout,
                           const cw_cells *cells)
{
    for (size_t i = 0; i < cells->strip_count; i++) {
        const cw_strip *strip = &cells->strips[i];
        CW_TRY(cw_engine_poll_row(self->setup, strip->length));
        for (size_t done = 0; done < strip->length; done += PIECE) {
            const cw_spot first = cw_dense_spot(self, strip->x + (int64_t)done, strip->y);
            put_piece(self, layout, (cw_row){planes + first.byte, self->plane_bytes}, first.bit,
                      cw_strip_states(cells, strip) + done,
                      CW_MIN(strip->length - done, (size_t)PIECE));
        }
    }
    return CW_OK;
}

cw_status cw_dense_load(const cw_dense *self, const cw_cells *cells)
{
    if (self->mask)
        CW_TRY(put_cells(self, self->mask, cw_layout_of_mask(self->layout), &self->setup->outside));
    return put_cells(self, self->now, self->layout, cells);
}

cw_status cw_dense_read(void *context, cw_pattern *pattern)
{
    const cw_dense *self = context;
    const cw_rect area = self->area;
    uint8_t spare[PIECE];
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x += PIECE) {
            const size_t count = (size_t)CW_MIN(area.x + area.width - x, PIECE);
            CW_TRY(cw_engine_poll_row(self->setup, count));
            const uint8_t *states = get_piece(self, cw_dense_spot(self, x, y), spare, count);
            CW_TRY(cw_cells_append(&pattern->cells, x, y, states, count));
        }
    }
    return CW_OK;
}

void cw_dense_count(const void *context, uint64_t counts[CW_MAX_STATES])
{
    const cw_dense *self = context;
    const size_t whole_bytes = self->width / self->across;
    const uint8_t last_cells = (uint8_t)((1U << self->width % self->across) - 1);
    const size_t last_band = (self->first_row + self->height - 1) / self->band_rows;
    const size_t last_row = (self->first_row + self->height - 1) % self->band_rows;
    cw_row cells = {self->now + self->first_column / self->across, self->plane_bytes};
    for (size_t row = 0; row < self->band_rows; row++, cells.start += self->row_bytes) {
        /* A bit for each band in which this row is the grid's, and neither ghosts nor padding. */
        const unsigned bands =
            (1U << (last_band + (row <= last_row))) - 1 - (row < self->first_row);
        if (bands == 0)
            continue;
        cw_layout_headcount(self->layout, cells, whole_bytes,
                            is_banded(self) ? (uint8_t)bands : UINT8_MAX, counts);
        if (last_cells)
            cw_layout_headcount(self->layout,
                                (cw_row){cells.start + whole_bytes, cells.plane_bytes}, 1,
                                last_cells, counts);
    }
}

void cw_dense_clear(void *context)
{
    cw_dense *self = context;
    cw_threads_clear(&self->team);
    cw_pages_clear(&self->memory[0]);
    cw_pages_clear(&self->memory[1]);
    free(self->copies);
}
