#include "engine/surroundings.h"

#include <stdlib.h>

typedef struct {
    const cw_scene *scene;
    cw_surroundings_visitor *visit;
    void *context;
    uint8_t *states; /* this and the next two are the arrays of a site */
    bool *absent;
    double *layers;
    cw_rect *spans; /* that are yet to be visited, and may overlap */
    size_t count, capacity;
} tour;

static cw_status add_span(tour *self, cw_rect span)
{
    CW_TRY(CW_RESERVE(self->spans, self->capacity, self->count + 1));
    self->spans[self->count] = span;
    self->count += !cw_rect_is_empty(span);
    return CW_OK;
}

/* Adds the cells of `row` that are in the grid or, if `beyond`, the cells that the others stand
 * for. */
static cw_status add_row(tour *self, cw_rect row, bool beyond)
{
    const cw_grid *grid = &self->scene->setup->grid;
    const cw_rect inside = cw_rect_overlap(row, cw_grid_rect(grid));
    CW_TRY(cw_engine_poll_row(self->scene->setup, (size_t)row.width));
    if (!beyond)
        return add_span(self, inside);
    for (int64_t x = row.x; x < row.x + row.width; x++) {
        cw_rect cell = {x, row.y, 1, 1};
        if (cw_rect_has(inside, x, row.y))
            x += inside.width - 1;
        else if (cw_grid_resolve(grid, &cell.x, &cell.y))
            CW_TRY(add_span(self, cell));
    }
    return CW_OK;
}

/* On every grid, the cells that have a cell within reach are those within reach of it. */
static cw_status list_within_reach(tour *self, const cw_strip *strip, bool beyond)
{
    const int64_t reach = cw_rule_stencil(self->scene->setup->rule)->reach;
    const uint8_t *states = cw_strip_states(self->scene->cells, strip);
    for (int64_t first = 0, last = 0, at = 1; at <= strip->length; at++) {
        if (at < strip->length && states[at] == 0)
            continue;
        if (at == strip->length || at - last > 2 * reach) {
            const cw_rect near =
                cw_rect_grown((cw_rect){strip->x + first, strip->y, last - first + 1, 1}, reach);
            for (int64_t y = near.y; y < near.y + near.height; y++)
                CW_TRY(add_row(self, (cw_rect){near.x, y, near.width, 1}, beyond));
            first = at;
        }
        last = at;
    }
    return CW_OK;
}

static int in_reading_order(const void *first, const void *second)
{
    const cw_rect *a = first;
    const cw_rect *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* The rule for a cell. `*y` becomes the row from which its stencil is counted. */
static const cw_rule *rule_at(const cw_scene *scene, int64_t x, int64_t *y)
{
    const cw_engine_setup *setup = scene->setup;
    const cw_rect anchor = cw_grid_anchor(&setup->grid);
    const cw_rule *phase = cw_rule_phase(setup->rule, x - anchor.x, *y - anchor.y,
                                         cw_number_low_bits(scene->generation));
    if (!(setup->traits & CW_ROW_BY_ROW))
        return phase;
    const int64_t rows = setup->grid.height.length;
    const int64_t read = (int64_t)mpz_fdiv_ui(scene->generation, (unsigned long)rows);
    if (*y - anchor.y != (read + 1) % rows)
        return cw_rule_idle(phase);
    *y = anchor.y + read;
    return phase;
}

/* Fills in what the site has for one of its offsets, which leads to x, y. */
static void look_at(const tour *self, size_t size, size_t number, int64_t x, int64_t y,
                    uint8_t beyond)
{
    const cw_engine_setup *setup = self->scene->setup;
    const cw_rect grid = cw_grid_rect(&setup->grid);
    const bool exists = cw_grid_resolve(&setup->grid, &x, &y);
    const bool is_outside =
        setup->outside_state != 0 && (!exists || cw_cells_at(&setup->outside, x, y) != 0);
    self->absent[number] = is_outside && setup->outside_state == CW_ABSENT;
    self->states[number] = is_outside ? (uint8_t)CW_MAX(setup->outside_state, 0)
                           : exists   ? cw_cells_at(self->scene->cells, x, y)
                                      : beyond;
    for (size_t layer = 0; layer < CW_MOST_LAYERS && setup->layers[layer]; layer++)
        self->layers[layer * size + number] =
            exists ? cw_layer_value(setup->layers[layer],
                                    (size_t)((y - grid.y) * grid.width + x - grid.x))
                   : 0;
}

static cw_status visit_cell(const tour *self, int64_t x, int64_t y)
{
    const cw_scene *scene = self->scene;
    cw_engine_setup *setup = scene->setup;
    CW_TRY(cw_engine_poll(setup, cw_estimate_without_kernel(setup)));
    if (setup->traits & CW_MASK && cw_cells_at(&setup->outside, x, y) != 0)
        return CW_OK;
    int64_t seen_from = y;
    const cw_rule *phase = rule_at(scene, x, &seen_from);
    const cw_stencil *stencil = cw_rule_stencil(phase);
    const uint8_t beyond = stencil->sees_itself_outside ? cw_cells_at(scene->cells, x, y) : 0;
    for (size_t i = 0; i < stencil->size; i++)
        look_at(self, stencil->size, i, x + stencil->offsets[i].dx,
                seen_from + stencil->offsets[i].dy, beyond);
    const cw_rect anchor = cw_grid_anchor(&setup->grid);
    const uint64_t generation = cw_number_low_bits(scene->generation);
    const cw_site site = {.states = self->states,
                          .size = stencil->size,
                          .absent = setup->outside_state == CW_ABSENT ? self->absent : NULL,
                          .layers = self->layers,
                          .x = x - anchor.x,
                          .y = y - anchor.y,
                          .generation = generation,
                          .is_seeded = true,
                          .moment = cw_draw_moment(setup->seed, generation),
                          .draw_x = x,
                          .draw_y = y};
    return self->visit(self->context, &(cw_sight){x, y, phase, site});
}

/* Visits the spans that start above row `end`, and takes them off the list. */
static cw_status visit_spans(tour *self, int64_t end)
{
    if (self->count == 0)
        return CW_OK;
    qsort(self->spans, self->count, sizeof *self->spans, in_reading_order);
    cw_point next = {INT64_MIN, INT64_MIN, 0}; /* all cells before it have been visited */
    size_t done = 0;
    for (; done < self->count && self->spans[done].y < end; done++) {
        const cw_rect area = self->spans[done];
        for (int64_t y = area.y; y < area.y + area.height; y++) {
            next = (cw_point){y == next.y ? CW_MAX(next.x, area.x) : area.x, y, 0};
            for (; next.x < area.x + area.width; next.x++)
                CW_TRY(visit_cell(self, next.x, y));
        }
    }
    self->count -= done;
    memmove(self->spans, self->spans + done, self->count * sizeof *self->spans);
    return CW_OK;
}

/* Rows that no later strip can reach are visited on the way, which keeps the list short. */
static cw_status list_all_within_reach(tour *self)
{
    const cw_cells *cells = self->scene->cells;
    const cw_engine_setup *setup = self->scene->setup;
    for (size_t i = 0; setup->grid.topology != CW_PLANE && i < cells->strip_count; i++)
        CW_TRY(list_within_reach(self, &cells->strips[i], true));
    for (size_t i = 0, kept = 0; i < cells->strip_count; i++) {
        if (self->count > 2 * kept) {
            CW_TRY(visit_spans(self, cells->strips[i].y - cw_rule_stencil(setup->rule)->reach));
            kept = self->count;
        }
        CW_TRY(list_within_reach(self, &cells->strips[i], false));
    }
    return CW_OK;
}

cw_status cw_visit_surroundings(const cw_scene *scene, const cw_point *only, bool whole,
                                cw_surroundings_visitor *visit, void *context)
{
    const cw_rule *rule = scene->setup->rule;
    const size_t size = cw_rule_stencil(rule)->size;
    tour self = {scene,
                 visit,
                 context,
                 .states = malloc(size),
                 .absent = calloc(size, sizeof(bool)),
                 .layers = calloc(size * cw_rule_layer_count(rule) + 1, sizeof(double))};
    const cw_rect area =
        only ? (cw_rect){only->x, only->y, 1, 1} : cw_grid_rect(&scene->setup->grid);
    cw_status status = self.states && self.absent && self.layers ? CW_OK : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = only || whole ? add_span(&self, area) : list_all_within_reach(&self);
    if (status == CW_OK)
        status = visit_spans(&self, INT64_MAX);
    free(self.spans);
    free(self.states);
    free(self.absent);
    free(self.layers);
    return status;
}
