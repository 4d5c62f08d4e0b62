/* What can be seen of a world at one generation, and how its cells are edited. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/number.h"
#include "engine/rows.h"
#include "format/b0.h"
#include "pattern/sample.h"
#include "world/inside.h"

cw_automaton *cw_world_automaton(const cw_world *self)
{
    return self->automaton;
}

const cw_rule *cw_world_rule(const cw_world *self)
{
    return cw_automaton_rule(self->automaton);
}

const cw_rule *cw_world_stepped_rule(const cw_world *self)
{
    return self->simulation->setup.rule;
}

bool cw_world_is_map(const cw_world *self)
{
    return self->simulation->is_map;
}

cw_pattern *cw_world_pattern(cw_world *self)
{
    return &self->now.pattern;
}

cw_loaded *cw_world_loaded(cw_world *self)
{
    return &self->now;
}

cw_status cw_world_paste(cw_world *self, cw_rect area, uint8_t states[], cw_diags *diags)
{
    if (!cw_rect_covers(cw_grid_rect(&self->now.pattern.space.grid), area))
        return cw_error(diags, CW_DIAG_OUTSIDE_GRID, CW_NOWHERE, "%s outside the grid",
                        cw_rect_area(area) == 1 ? "that cell is" : "that area reaches");
    CW_TRY(cw_world_step(self, 0, diags));
    cw_translate_area(&self->now.pattern, area, states);
    cw_pattern edited = self->now.pattern; /* it borrows all but its cells */
    edited.cells = (cw_cells){0};
    edited.placed = true;
    cw_status status = cw_cells_copy(&edited.cells, &self->now.pattern.cells);
    if (status == CW_OK)
        status = cw_cells_explain(cw_cells_paste(&edited.cells, area, states), CW_NOWHERE, diags);
    if (status == CW_OK)
        status = cw_cells_erase(&edited.cells, &edited.space.outside, &(bool){false});
    if (status == CW_OK)
        status = cw_world_restart(self, &edited, diags);
    cw_cells_clear(&edited.cells);
    return status;
}

cw_status cw_world_check_cell(const cw_world *self, int64_t x, int64_t y, cw_diags *diags)
{
    const cw_grid *grid = &self->now.pattern.space.grid;
    if (cw_cells_at(&self->now.pattern.space.outside, x, y) != 0)
        return cw_error(diags, CW_DIAG_OUTSIDE_GRID, CW_NOWHERE,
                        "%" PRId64 ",%" PRId64 " is outside the map, so it never changes", x, y);
    if (cw_rect_has(cw_grid_rect(grid), x, y))
        return CW_OK;
    cw_error(diags, CW_DIAG_OUTSIDE_GRID, CW_NOWHERE,
             "%" PRId64 ",%" PRId64 " is outside the grid %s", x, y, cw_grid_format(grid).text + 1);
    return cw_remedy(diags, "0,0 is the middle of a bounded grid");
}

static cw_status copy_area(const cw_pattern *pattern, cw_rect area, cw_cells *cells)
{
    uint8_t *states = malloc((size_t)(area.width * area.height));
    cw_status status = states ? cw_pattern_copy_area(pattern, area, 0, states) : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = cw_cells_paste(cells, area, states);
    free(states);
    return status;
}

cw_status cw_world_visit_cell(cw_world *self, int64_t x, int64_t y, cw_surroundings_visitor *visit,
                              void *context, cw_diags *diags)
{
    cw_pattern *pattern = &self->now.pattern;
    CW_TRY(cw_world_check_cell(self, x, y, diags));
    CW_TRY(cw_world_sync(self, diags));
    const cw_engine_setup *setup = &self->simulation->setup;
    /* Across an edge a cell may see any other. With no edges, the whole may be too large to list.
     */
    const bool has_edges = setup->traits & CW_EDGES;
    const cw_rect seen = cw_rect_grown((cw_rect){x, y, 1, 1}, cw_rule_stencil(setup->rule)->reach);
    cw_cells near = {0};
    cw_status status = has_edges
                           ? cw_pattern_flatten(pattern, diags)
                           : cw_cells_explain(copy_area(pattern, seen, &near), CW_NOWHERE, diags);
    if (status == CW_OK)
        status = cw_simulation_visit(self->simulation, has_edges ? &pattern->cells : &near,
                                     &(cw_point){x, y, 0}, visit, context, diags);
    cw_cells_clear(&near);
    return status;
}

cw_status cw_world_visit_cells(cw_world *self, cw_surroundings_visitor *visit, void *context,
                               cw_diags *diags)
{
    return cw_simulation_visit(self->simulation, &self->now.pattern.cells, NULL, visit, context,
                               diags);
}

cw_world_statistics cw_world_statistics_of(const cw_world *self)
{
    const cw_simulation *simulation = self->simulation;
    const cw_engine_usage *usage = &simulation->setup.usage;
    const cw_plan *plan = self->automaton->plan;
    const char *kernel =
        simulation->engine ? cw_engine_kernel(simulation->engine, &simulation->setup) : NULL;
    const cw_diagram *diagram = cw_rule_diagram(cw_world_rule(self));
    return (cw_world_statistics){
        .engine = simulation->engine ? simulation->engine->name : "none",
        .kernel = kernel ? kernel : "none",
        .instruction_set = kernel ? plan->instruction_set->name : "none",
        .has_diagram = diagram != NULL,
        .diagram_nodes = diagram ? diagram->nodes.count : 0,
        .changes = simulation->changes,
        .changed_at = simulation->changed_at,
        .threads = usage->threads,
        .memory = usage->memory,
        .collections = usage->collections,
        .compiling = self->compiling,
        .stepping = simulation->stepping,
        .cell_updates = usage->cell_updates,
    };
}

size_t cw_world_default_memory(void)
{
    return cw_default_memory_limit();
}

unsigned cw_world_least_period(const cw_world *self)
{
    const cw_engine_setup *setup = &self->simulation->setup;
    return cw_rows_in_period(setup) * cw_rule_stencil(setup->rule)->period.time;
}

uint64_t cw_world_true_period(const cw_world *self, uint64_t steps, bool has_changed)
{
    return has_changed || cw_world_stepped_rule(self) != cw_world_rule(self) ? steps : 1;
}
