/* Steps a dense finite grid as one array, from top to bottom.
 *
 * A ring of ghost cells around the grid holds copies of whatever the topology puts there, and is
 * renewed after each generation. Rows are padded to whole words. What the kernel makes of the
 * padding reaches only ghosts, and so does no harm. */
#include "engine/tiles/dense.h"

/* A few rows are stepped and have their sides joined while they are in the cache. Rows are whole
 * words, so this many of them are a whole number of grains. */
enum { ROWS_TOGETHER = CW_GRAIN / 8 };
/* Bytes around each plane, for the kernel to read and for the last rows to run over. */
enum { SLACK = CW_GRAIN + CW_CACHE_LINE };

static double estimate(const cw_engine_setup *setup)
{
    return setup->plan->kernels[0].cost;
}

static void join_ends(const cw_dense *self)
{
    for (unsigned plane = 0; !self->copies && plane < self->layout->planes; plane++) {
        uint8_t *top = self->now + plane * self->plane_bytes;
        uint8_t *bottom = top + (self->height + 1) * self->row_bytes;
        if (self->setup->grid.topology == CW_TORUS) {
            memcpy(top, bottom - self->row_bytes, self->row_bytes);
            memcpy(bottom, top + self->row_bytes, self->row_bytes);
        } else {
            memset(bottom, 0, self->row_bytes);
        }
    }
}

static void step_rows(void *context, cw_worker *worker, size_t first, size_t end)
{
    cw_dense *self = context;
    for (size_t part = first;
         part < end && cw_worker_go_on(&self->team, worker, ROWS_TOGETHER * self->width); part++) {
        const size_t row = 1 + part * ROWS_TOGETHER;
        const size_t rows = CW_MIN((size_t)ROWS_TOGETHER, self->height + 1 - row);
        const cw_stretch stretch = {
            .from = self->now + row * self->row_bytes,
            .to = self->next + row * self->row_bytes,
            .length = cw_round_up(rows * self->row_bytes, CW_GRAIN),
            .row_bytes = self->row_bytes,
            .plane_bytes = self->plane_bytes,
        };
        cw_worker_step(worker, self->setup->plan, self->setup->generation, &stretch);
        cw_dense_finish_rows(self, self->next, row, rows, cw_layout_cells_per_byte(self->layout));
    }
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    cw_dense *self = context;
    cw_dense_init(self, setup, cw_plan_layout(setup->plan));
    self->first_row = 1;
    self->first_column = self->across; /* on a byte, with its ghost just before */
    self->band_rows = self->height + 2;
    self->row_bytes = cw_round_up(self->across + self->width + 1, 8 * self->across) / self->across;
    self->plane_bytes =
        cw_round_up(self->band_rows * self->row_bytes + 2 * (size_t)SLACK, CW_CACHE_LINE);
    self->team.row_bytes = self->row_bytes;
    self->team.longest_stretch =
        cw_round_up(CW_MIN(self->height, (size_t)ROWS_TOGETHER) * self->row_bytes, CW_GRAIN);
    self->step = step_rows;
    self->parts = (self->height + ROWS_TOGETHER - 1) / ROWS_TOGETHER;
    self->join_ends = join_ends;
    CW_TRY(cw_dense_allocate(self, SLACK));
    CW_TRY(cw_dense_load(self, &pattern->cells));
    cw_dense_finish_rows(self, self->now, 1, self->height, self->across);
    cw_dense_join(self);
    return CW_OK;
}

const cw_engine cw_engine_sweep = {
    .name = "tiles (one sweep)",
    .kind = CW_STEPS_ALL,
    .needs = CW_BLOCK_KERNEL | CW_FITS_ARRAY,
    .estimate = estimate,
    .size = sizeof(cw_dense),
    .create = create,
    .advance = cw_dense_advance,
    .read = cw_dense_read,
    .count = cw_dense_count,
    .clear = cw_dense_clear,
};
