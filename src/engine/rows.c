/* Steps a rule that draws its history row by row on a finite grid, as MCell's 1-D games do. A
 * generation is one row, so this goes a cell at a time, straight from the rule. */
#include "base/number.h"
#include "engine/tiles/dense.h"

typedef struct {
    cw_dense board;  /* its `next` is the row that is written, until that is whole */
    size_t row;      /* that the next generation reads */
    uint8_t *padded; /* the row that is read, with what lies beyond each end */
    uint8_t *surroundings;
} engine;

static cw_status step(engine *self)
{
    const cw_dense *board = &self->board;
    cw_engine_setup *setup = board->setup;
    const cw_stencil *stencil = cw_rule_stencil(setup->rule);
    const int64_t width = board->area.width;
    const uint8_t *from = board->now + self->row * board->width;
    const bool wraps = setup->grid.topology == CW_TORUS;
    for (int64_t x = -stencil->reach; x < width + stencil->reach; x++)
        self->padded[x + stencil->reach] =
            wraps || (x >= 0 && x < width) ? from[cw_modulo(x, width)] : 0;
    const double cost = cw_estimate_without_kernel(setup);
    for (int64_t x = 0; x < width; x++) {
        CW_TRY(cw_engine_poll(setup, cost));
        for (size_t i = 0; i < stencil->size; i++)
            self->surroundings[i] = self->padded[x + stencil->reach + stencil->offsets[i].dx];
        board->next[x] = (uint8_t)cw_rule_next(setup->rule, self->surroundings);
    }
    self->row = (self->row + 1) % board->height;
    uint8_t *to = memcpy(board->now + self->row * board->width, board->next, board->width);
    if (setup->traits & CW_MASK) {
        cw_cells_row(&setup->outside, board->area.x, board->area.y + (int64_t)self->row,
                     board->width, board->next);
        setup->plan->instruction_set->mask(to, board->next, board->width);
    }
    setup->usage.cell_updates += (double)width;
    return CW_OK;
}

static cw_status advance(void *context, uint64_t steps)
{
    engine *self = context;
    for (; steps > 0; steps--, self->board.setup->generation++)
        CW_TRY(step(self));
    return CW_OK;
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    engine *self = context;
    cw_dense *board = &self->board;
    cw_dense_init(board, setup, &cw_layout_of_bytes);
    const cw_stencil *stencil = cw_rule_stencil(setup->rule);
    const size_t padded = board->width + 2 * (size_t)stencil->reach;
    const size_t bytes = cw_rect_area(board->area) + board->width + padded + stencil->size;
    CW_TRY(cw_engine_hold(setup, bytes));
    CW_TRY(cw_pages_grow(board->memory, bytes));
    board->now = board->memory->at;
    board->next = board->now + cw_rect_area(board->area);
    self->padded = board->next + board->width;
    self->surroundings = self->padded + padded;
    self->row = mpz_fdiv_ui(pattern->moment.generation, (unsigned long)board->height);
    return cw_dense_load(board, &pattern->cells);
}

const cw_engine cw_engine_rows = {
    .name = "rows",
    .kind = CW_STEPS_ALL,
    .needs = CW_ROW_BY_ROW | CW_FITS_ARRAY,
    .estimate = cw_estimate_without_kernel,
    .size = sizeof(engine),
    .create = create,
    .advance = advance,
    .read = cw_dense_read,
    .clear = cw_dense_clear,
};
