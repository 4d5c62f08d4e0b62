#include "engine/rows.h"

#include "base/number.h"
#include "engine/tiles/dense.h"
#include "pattern/measure.h"

cw_status cw_rows_check_grid(const cw_engine_setup *setup, const cw_pattern *pattern,
                             cw_diags *diags)
{
    if (setup->traits & CW_FITS_ARRAY && !(setup->traits & CW_ODD_EDGES))
        return CW_OK;
    cw_error(diags, CW_DIAG_BAD_GRID, cw_in_file(pattern->origin),
             "%s draws its history on a board, so it needs a finite plane or unshifted torus",
             cw_rule_noun(setup->plan->rule));
    return cw_advise(diags, CW_ADVICE_FINITE_GRID, NULL);
}

cw_status cw_rows_drop_overhang(const cw_engine_setup *setup, cw_pattern *pattern, cw_diags *diags)
{
    if (!(setup->traits & CW_ROW_BY_ROW))
        return CW_OK;
    const cw_rect board = cw_grid_rect(&pattern->space.grid);
    const cw_rect bounds = cw_cells_bounds(&pattern->cells);
    if (cw_rect_covers(board, (cw_rect){bounds.x, board.y, bounds.width, 1}))
        return CW_OK;
    cw_warn(diags, CW_DIAG_OUTSIDE_GRID, cw_in_file(pattern->origin),
            "the cells that hang over the sides of the board are dropped");
    cw_cells kept = {0};
    const cw_status status = cw_cells_append_area(
        &kept, &pattern->cells, (cw_rect){board.x, bounds.y, board.width, bounds.height});
    cw_cells_replace(&pattern->cells, &kept);
    return status;
}

unsigned cw_rows_in_period(const cw_engine_setup *setup)
{
    return setup->traits & CW_ROW_BY_ROW ? (unsigned)setup->grid.height.length : 1;
}

/* A generation is one row, so the engine goes a cell at a time, straight from the rule. */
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
