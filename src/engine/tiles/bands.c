/* Steps a dense finite grid with generated code, and without shifting a bit.
 *
 * The grid, with a ring of ghost cells round it, is cut into eight bands of rows that lie on top of
 * one another: each bit of a byte belongs to another band. So all of a cell's neighbours are the
 * same bit of the bytes round it. Above and below the stored rows are two seams, which repeat the
 * nearest row of the next band.
 *
 * The cache is what limits the speed. So if a generation is short and has one thread, it is written
 * over the one before, a few rows higher or lower in turn, into lines that have just been read. */
#include "base/bytes.h"
#include "engine/tiles/dense.h"

enum { BANDS = 8 };
/* Rows that are stepped together share their sums, but need that many more registers and streams.
 */
enum { ROWS_TOGETHER = 4, ROWS_MOVED = ROWS_TOGETHER + 1 };

typedef struct {
    cw_dense grid;
    cw_generated code[2]; /* for each phase of the plan */
    unsigned code_rows;   /* that it steps together */
    bool overwrites;      /* the grid's two buffers overlap */
} engine;

/* In a grid that is narrow or flat, most of what is stepped would be padding. */
static double estimate(const cw_engine_setup *setup)
{
    enum { LEAST_SIDE = 48, MOST_CELLS = 1 << 30 };
    const cw_rect area = cw_grid_rect(&setup->grid);
    for (unsigned phase = 0; phase < setup->plan->phases; phase++)
        if (!setup->plan->kernels[phase].for_windows.step)
            return 0;
    return CW_MIN(area.width, area.height) >= LEAST_SIDE && cw_rect_area(area) <= MOST_CELLS
               ? setup->plan->kernels[0].cost
               : 0;
}

/* For each byte of a row: to = (to & ~replaced) | (from << shift & kept). A negative shift goes to
 * the right. */
static void copy_bits(const cw_dense *self, uint8_t *to, const uint8_t *from, int shift,
                      unsigned kept, unsigned replaced)
{
    const unsigned up = (unsigned)CW_MAX(shift, 0);
    const unsigned down = (unsigned)CW_MAX(-shift, 0);
#pragma GCC unroll 4
    for (const uint8_t *end = from + self->row_bytes; from < end;
         from += sizeof(cw_lane_words), to += sizeof(cw_lane_words))
        *(cw_lane_words *)to = (*(cw_lane_words *)to & ~CW_EACH_BYTE(replaced)) |
                               (*(const cw_lane_words *)from << up >> down & CW_EACH_BYTE(kept));
}

static void copy_row(const cw_dense *self, uint8_t *cells, int64_t ghost_y, int64_t original_y)
{
    const cw_spot ghost = cw_dense_spot(self, self->area.x - 1, ghost_y);
    const cw_spot original = cw_dense_spot(self, self->area.x - 1, original_y);
    const unsigned bit = 1U << ghost.bit;
    copy_bits(self, cells + ghost.byte, cells + original.byte, (int)ghost.bit - (int)original.bit,
              self->setup->grid.topology == CW_TORUS ? bit : 0, bit);
}

/* Renews the seams too. */
static void join_ends(const cw_dense *self)
{
    const int64_t last = self->area.y + self->area.height - 1;
    for (unsigned plane = 0; plane < self->layout->planes; plane++) {
        uint8_t *cells = self->now + plane * self->plane_bytes;
        if (!self->copies) {
            copy_row(self, cells, self->area.y - 1, last);
            copy_row(self, cells, last + 1, self->area.y);
        }
        uint8_t *below = cells + self->band_rows * self->row_bytes;
        copy_bits(self, cells - self->row_bytes, below - self->row_bytes, 1, 0xfe, 0xff);
        copy_bits(self, below, cells, -1, 0x7f, 0xff);
    }
}

static void step_rows(void *context, cw_worker *worker, size_t first, size_t end)
{
    engine *self = context;
    cw_dense *grid = &self->grid;
    const cw_engine_setup *setup = grid->setup;
    const size_t row_bytes = grid->row_bytes;
    const size_t rows = self->code_rows;
    cw_generated_step *step = self->code[setup->generation & (setup->plan->phases - 1)].step;
    const bool goes_up = self->overwrites && grid->next > grid->now;
    for (size_t done = first * ROWS_TOGETHER; done < end * ROWS_TOGETHER; done += rows) {
        const size_t row = goes_up ? grid->band_rows - rows - done : done;
        if (!cw_worker_go_on(&grid->team, worker, BANDS * rows * row_bytes))
            return;
        step(grid->now + row * row_bytes, grid->next + row * row_bytes, row_bytes);
        cw_dense_finish_rows(grid, grid->next, row, rows, 1);
    }
}

/* Code that steps several rows together may need too many registers, so fewer rows are tried. */
static cw_status generate(engine *self)
{
    const cw_plan *plan = self->grid.setup->plan;
    for (self->code_rows = ROWS_TOGETHER; self->code_rows > 0; self->code_rows /= 2) {
        const cw_geometry geometry = {true, self->grid.row_bytes, self->grid.plane_bytes,
                                      self->code_rows};
        bool has_all = true;
        for (unsigned phase = 0; phase < plan->phases; phase++) {
            cw_code_remove(&self->code[phase].pages);
            self->code[phase] = cw_generate(&plan->kernels[phase], &geometry);
            has_all &= self->code[phase].step != NULL;
        }
        if (has_all)
            return CW_OK;
    }
    return CW_ERR_MEMORY;
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    engine *self = context;
    cw_dense *grid = &self->grid;
    cw_dense_init(grid, setup, cw_plan_layout(setup->plan));
    grid->across = grid->first_row = grid->first_column = 1;
    grid->band_rows = cw_round_up(grid->height + 2, (size_t)BANDS * ROWS_TOGETHER) / BANDS;
    grid->row_bytes = cw_round_up(grid->width + 2, CW_CACHE_LINE);
    /* A line is read before the upper seam, and after the lower one. */
    grid->plane_bytes = (grid->band_rows + 2 + ROWS_MOVED) * grid->row_bytes + CW_CACHE_LINE;
    grid->step = step_rows;
    grid->parts = grid->band_rows / ROWS_TOGETHER;
    grid->join_ends = join_ends;
    CW_TRY(cw_dense_allocate(grid, CW_CACHE_LINE + grid->row_bytes));
    self->overwrites =
        cw_threads_is_brief_and_alone(&grid->team, cw_dense_workload(grid, UINT64_MAX));
    if (self->overwrites)
        grid->next = grid->now + ROWS_MOVED * grid->row_bytes;
    CW_TRY(generate(self));
    CW_TRY(cw_dense_load(grid, &pattern->cells));
    cw_dense_finish_rows(grid, grid->now, 0, grid->band_rows, 1);
    cw_dense_join(grid);
    return CW_OK;
}

static void clear(void *context)
{
    engine *self = context;
    for (size_t phase = 0; phase < CW_COUNT(self->code); phase++)
        cw_code_remove(&self->code[phase].pages);
    cw_dense_clear(&self->grid);
}

const cw_engine cw_engine_bands = {
    .name = "tiles (one sweep, in bands)",
    .kind = CW_STEPS_ALL,
    .needs = CW_BLOCK_KERNEL | CW_FITS_ARRAY,
    .estimate = estimate,
    .size = sizeof(engine),
    .create = create,
    .advance = cw_dense_advance,
    .read = cw_dense_read,
    .count = cw_dense_count,
    .clear = clear,
};
