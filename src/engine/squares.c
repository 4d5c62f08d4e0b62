/* Maps that run on the engines for grids. A full lattice is a grid already. Squares that are only a
 * part of a lattice lie in one row in the pattern, so here they are spread over a masked grid for
 * the engine, and gathered again afterwards. */
#include <stdlib.h>
#include <string.h>

#include "engine/simulation.h"

bool cw_needs_graph_engine(const cw_space *space, const cw_plan *plan)
{
    const cw_graph *graph = space->graph;
    if (!graph)
        return false;
    if (!graph->is_lattice && !graph->squares)
        return true;
    const cw_stencil *stencil = cw_rule_stencil(plan->rule);
    for (size_t i = 0; !cw_graph_joins_corners(graph) && i < stencil->size; i++)
        if (stencil->offsets[i].dx != 0 && stencil->offsets[i].dy != 0)
            return true;
    return false;
}

/* Fills `spread`, which is empty, with the state that each node has in `cells`, and with `absent`
 * where the lattice has no node. */
static cw_status spread_cells(const cw_simulation *self, const cw_cells *cells, uint8_t absent,
                              cw_cells *spread)
{
    const cw_graph *graph = self->squares;
    const cw_rect area = cw_grid_rect(&self->space_of_squares.grid);
    uint8_t *states = malloc(graph->count + (size_t)cw_rect_area(area));
    if (!states)
        return CW_ERR_MEMORY;
    uint8_t *squares = memset(states + graph->count, absent, (size_t)cw_rect_area(area));
    cw_graph_from_cells(graph, cells, self->pattern->frame, states);
    for (size_t i = 0; i < graph->count; i++)
        squares[graph->squares[i]] = states[i];
    const cw_status status = cw_cells_paste(spread, area, squares);
    free(states);
    return status;
}

cw_status cw_simulation_find_grid(cw_simulation *self, cw_diags *diags, const cw_space **space)
{
    const cw_space *own = *space = &self->pattern->space;
    if (cw_space_has_rows(own))
        return CW_OK;
    const cw_graph *graph = self->squares = own->graph;
    cw_space *masked = &self->space_of_squares;
    *space = masked;
    CW_TRY(cw_grid_of_size(CW_PLANE, (cw_rect){0, 0, graph->columns, graph->rows}, diags,
                           &masked->grid));
    for (size_t i = 0; i < own->layer_count; i++) {
        if (!cw_space_fits_layer(own, own->layers[i]))
            continue;
        CW_TRY(cw_space_put_layer(masked, cw_layer_share(own->layers[i])));
        CW_TRY(cw_layer_spread(&masked->layers[masked->layer_count - 1], graph->squares,
                               graph->columns, graph->rows));
    }
    return spread_cells(self, &(cw_cells){0}, 1, &masked->outside);
}

cw_status cw_simulation_start_engine(cw_simulation *self)
{
    if (!self->squares)
        return self->engine->create(self->state, &self->setup, self->pattern);
    cw_pattern on_grid = *self->pattern; /* it borrows all but its cells */
    on_grid.cells = (cw_cells){0};
    cw_status status = spread_cells(self, &self->pattern->cells, 0, &on_grid.cells);
    if (status == CW_OK)
        status = self->engine->create(self->state, &self->setup, &on_grid);
    cw_cells_clear(&on_grid.cells);
    return status;
}

static cw_point square_of(const cw_simulation *self, size_t node)
{
    const cw_rect area = cw_grid_rect(&self->setup.grid);
    const int64_t square = self->squares->squares[node];
    return (cw_point){area.x + square % area.width, area.y + square / area.width, 0};
}

cw_status cw_simulation_gather_cells(cw_simulation *self)
{
    const cw_graph *graph = self->squares;
    if (!graph)
        return CW_OK;
    cw_cells *cells = &self->pattern->cells;
    uint8_t *states = malloc(graph->count);
    if (!states)
        return CW_ERR_MEMORY;
    for (size_t i = 0; i < graph->count; i++) {
        const cw_point square = square_of(self, i);
        states[i] = cw_cells_at(cells, square.x, square.y);
    }
    cw_cells_clear(cells);
    const cw_status status = cw_graph_to_cells(graph, states, self->pattern->frame, cells);
    free(states);
    return status;
}

cw_status cw_simulation_visit_grid(const cw_simulation *self, cw_scene scene, const cw_point *only,
                                   bool whole, cw_surroundings_visitor *visit, void *context)
{
    if (!self->squares)
        return cw_visit_surroundings(&scene, only, whole, visit, context);
    const cw_point cell = square_of(self, only ? (size_t)(only->x - self->pattern->frame.x) : 0);
    cw_cells spread = {0};
    cw_status status = spread_cells(self, scene.cells, 0, &spread);
    scene.cells = &spread;
    if (status == CW_OK)
        status = cw_visit_surroundings(&scene, only ? &cell : NULL, true, visit, context);
    cw_cells_clear(&spread);
    return status;
}
