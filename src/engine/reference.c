/* The reference engine: a cell at a time, straight from the rule's text, with no diagram and no
 * kernel. It is slow on purpose, and everything else is tested against it. */
#include "engine/surroundings.h"

/* Up to this size every cell of a grid is stepped; past it, those within reach of a live one. */
enum { SMALL_GRID = 1 << 20 };

typedef struct {
    cw_engine_setup *setup;
    cw_cells cells, next;
    mpz_t generation;
} engine;

static cw_status step_cell(void *context, const cw_sight *cell)
{
    engine *self = context;
    const cw_decision decision = cw_rule_decide_at(cell->phase, NULL, &cell->site);
    if (decision.is_fault)
        return cw_rule_report_fault(cell->phase, &cell->site, self->setup->diags);
    const uint8_t state = (uint8_t)decision.next;
    self->setup->usage.cell_updates++;
    CW_TRY(cw_cells_append(&self->next, cell->x, cell->y, &state, 1));
    return cw_engine_hold(self->setup, cw_cells_bytes(&self->cells) + cw_cells_bytes(&self->next));
}

static cw_status advance(void *context, uint64_t steps)
{
    engine *self = context;
    cw_engine_setup *setup = self->setup;
    const bool whole = setup->traits & CW_BACKGROUND_CHANGES ||
                       cw_rule_partial_stepping(setup->rule) ||
                       cw_rect_area(cw_grid_rect(&setup->grid)) <= SMALL_GRID;
    for (; steps > 0; steps--, setup->generation++) {
        cw_cells_clear(&self->next);
        CW_TRY(cw_engine_poll_row(setup, 0)); /* there may be no cell to visit */
        CW_TRY(cw_visit_surroundings(&(cw_scene){setup, &self->cells, self->generation}, NULL,
                                     whole, step_cell, self));
        cw_cells_replace(&self->cells, &self->next);
        mpz_add_ui(self->generation, self->generation, 1);
    }
    return CW_OK;
}

static cw_status copy_cells(cw_engine_setup *setup, const cw_cells *from, cw_cells *to)
{
    for (size_t i = 0; i < from->strip_count; i++) {
        const cw_strip *strip = &from->strips[i];
        CW_TRY(cw_engine_poll_row(setup, strip->length));
        CW_TRY(
            cw_cells_append(to, strip->x, strip->y, cw_strip_states(from, strip), strip->length));
    }
    return CW_OK;
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    engine *self = context;
    self->setup = setup;
    mpz_init_set(self->generation, pattern->moment.generation);
    CW_TRY(cw_engine_hold(setup, cw_cells_bytes(&pattern->cells)));
    return copy_cells(setup, &pattern->cells, &self->cells);
}

static cw_status read_cells(void *context, cw_pattern *pattern)
{
    const engine *self = context;
    return copy_cells(self->setup, &self->cells, &pattern->cells);
}

static void clear(void *context)
{
    engine *self = context;
    cw_cells_clear(&self->cells);
    cw_cells_clear(&self->next);
    mpz_clear(self->generation);
}

const cw_engine cw_engine_reference = {
    .name = "reference",
    .kind = CW_STEPS_ACTIVE,
    .is_reference = true,
    .cannot = CW_GRAPH,
    .estimate = cw_estimate_without_kernel,
    .size = sizeof(engine),
    .create = create,
    .advance = advance,
    .read = read_cells,
    .clear = clear,
};
