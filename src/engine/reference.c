/* The reference engine: a cell at a time, straight from the rule's text, with no diagram and no
 * kernel. It is slow on purpose, and everything else is tested against it. */
#include <stdlib.h>

#include "engine/engine.h"

/* Up to this size every cell of a grid is stepped; past it, those that can see a live one. */
enum { SMALL_GRID = 1 << 20 };

typedef struct {
    cw_engine_setup *setup;
    cw_cells cells;
} engine;

void cw_block_at(const cw_cells *cells, const cw_grid *grid, int64_t x, int64_t y,
                 uint8_t block[CW_CELLS])
{
    for (unsigned cell = 0; cell < CW_CELLS; cell++) {
        int64_t at_x = x + cw_directions[cell].dx;
        int64_t at_y = y + cw_directions[cell].dy;
        block[cell] = cw_grid_resolve(grid, &at_x, &at_y) ? cw_cells_at(cells, at_x, at_y) : 0;
    }
}

static uint8_t next_state(const engine *self, const cw_rule *rule, int64_t x, int64_t y)
{
    uint8_t block[CW_CELLS];
    cw_block_at(&self->cells, &self->setup->grid, x, y, block);
    self->setup->usage.cell_updates++;
    return (uint8_t)cw_rule_next(rule, block);
}

static cw_status step_area(const engine *self, const cw_rule *rule, cw_rect area, cw_cells *next)
{
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            const uint8_t state = next_state(self, rule, x, y);
            CW_TRY(cw_cells_append(next, x, y, &state, 1));
        }
    }
    return CW_OK;
}

typedef struct {
    cw_point *points;
    size_t count, capacity;
} point_list;

static cw_status add_block(const cw_grid *grid, int64_t x, int64_t y, point_list *list)
{
    CW_TRY(CW_RESERVE(list->points, list->capacity, list->count + CW_CELLS));
    for (unsigned cell = 0; cell < CW_CELLS; cell++) {
        cw_point point = {x + cw_directions[cell].dx, y + cw_directions[cell].dy, 1};
        if (cw_grid_resolve(grid, &point.x, &point.y))
            list->points[list->count++] = point;
    }
    return CW_OK;
}

/* On every grid, the cells that see a cell are those that it sees. */
static cw_status find_candidates(const engine *self, cw_cells *candidates)
{
    point_list list = {0};
    cw_status status = CW_OK;
    for (size_t i = 0; i < self->cells.strip_count; i++) {
        const cw_strip *strip = &self->cells.strips[i];
        for (uint32_t column = 0; status == CW_OK && column < strip->length; column++)
            if (cw_strip_states(&self->cells, strip)[column] != 0)
                status = add_block(&self->setup->grid, strip->x + column, strip->y, &list);
    }
    if (status == CW_OK)
        status = cw_cells_append_points(candidates, list.points, list.count);
    free(list.points);
    return status;
}

static cw_status step(const engine *self, const cw_rule *rule, cw_cells *next)
{
    const cw_rect whole = cw_grid_rect(&self->setup->grid);
    if (self->setup->background_changes || cw_rect_area(whole) <= SMALL_GRID)
        return step_area(self, rule, whole, next);
    cw_cells candidates = {0};
    cw_status status = find_candidates(self, &candidates);
    for (size_t i = 0; status == CW_OK && i < candidates.strip_count; i++)
        status = step_area(self, rule, cw_strip_rect(&candidates.strips[i]), next);
    cw_cells_clear(&candidates);
    return status;
}

static cw_status advance(void *context, unsigned parity, uint64_t steps)
{
    engine *self = context;
    cw_engine_usage *usage = &self->setup->usage;
    cw_status status = CW_OK;
    for (uint64_t done = 0; status == CW_OK && done < steps; done++) {
        cw_cells next = {0};
        status = step(self, cw_plan_kernel(self->setup->plan, parity + done)->rule, &next);
        usage->memory = CW_MAX(usage->memory, self->cells.state_capacity + next.state_capacity);
        cw_cells_replace(&self->cells, &next);
    }
    return status;
}

static cw_status create(cw_engine_setup *setup, const cw_cells *cells, void **out)
{
    engine *self = calloc(1, sizeof *self);
    *out = self;
    if (!self)
        return CW_ERR_MEMORY;
    self->setup = setup;
    return cw_cells_append_area(&self->cells, cells, cw_rect_everywhere());
}

static cw_status read_cells(const void *context, cw_cells *cells)
{
    const engine *self = context;
    return cw_cells_append_area(cells, &self->cells, cw_rect_everywhere());
}

static void destroy(void *context)
{
    engine *self = context;
    if (self)
        cw_cells_clear(&self->cells);
    free(self);
}

const cw_engine cw_engine_reference = {
    .name = "reference",
    .create = create,
    .advance = advance,
    .read = read_cells,
    .destroy = destroy,
};
