#include "world/recurrence.h"

#include "pattern/measure.h"
#include "rule/expression/expression.h"
#include "rule/likeness.h"
#include "world/inside.h"

cw_runner cw_runner_of(const cw_world *world, cw_diags *diags)
{
    return (cw_runner){world->automaton, world->options.memory, world->options.watcher, diags};
}

cw_status cw_runner_open(const cw_runner *self, const cw_pattern *start, cw_world **world)
{
    const cw_world_options options = {
        .memory = self->memory, .watcher = self->watcher, .step_by_step = true};
    return cw_world_create(self->automaton, start, &options, self->diags, world);
}

cw_status cw_runner_open_on_plane(const cw_runner *self, const cw_pattern *start, cw_world **world)
{
    /* It borrows all but its cells. The grid's anchor becomes that of the plane. */
    cw_pattern plane = {.moment = start->moment, .placed = true, .origin = start->origin};
    const cw_rect anchor = cw_grid_anchor(&start->space.grid);
    *world = NULL;
    cw_status status = cw_cells_copy(&plane.cells, &start->cells);
    status = status == CW_OK ? cw_cells_move(&plane.cells, -anchor.x, -anchor.y) : status;
    status = status == CW_OK ? cw_runner_open(self, &plane, world) : status;
    cw_cells_clear(&plane.cells);
    return status;
}

/* The cells can be back only after a multiple of this. A rule that steps only some cells in each
 * generation has to get through them all. */
static unsigned least_stride(const cw_world *world)
{
    return cw_rule_partial_stepping(cw_world_rule(world)) ? cw_world_least_period(world) : 1;
}

/* N if the term is `generation % N`, and otherwise 1. */
static uint64_t modulus_of_generation(const cw_term terms[], const cw_term *term)
{
    if (term->kind != CW_TERM_REMAINDER || terms[term->left].kind != CW_TERM_GENERATION)
        return 1;
    const cw_term *modulus = &terms[term->right];
    return modulus->kind == CW_TERM_CONSTANT && cw_is_index(modulus->number, CW_LARGEST_WHOLE)
               ? CW_MAX((uint64_t)modulus->number, 1)
               : 1;
}

uint64_t cw_period_of_turns(const cw_rule *rule)
{
    uint64_t period = 1;
    for (const cw_expression *words; rule && (words = cw_rule_expression(rule));
         rule = words->base) {
        for (size_t i = 0; i < words->case_count; i++) {
            const cw_term *terms = words->terms + words->cases[i].first_term;
            for (size_t k = 0; k < words->cases[i].term_count; k++)
                period = cw_common_multiple(period, modulus_of_generation(terms, &terms[k]));
        }
    }
    return rule ? cw_common_multiple(period, cw_rule_stencil(rule)->period.time) : period;
}

bool cw_is_moved_copy(const cw_cells *start, cw_cells *cells, cw_recurrence *found)
{
    const cw_rect from = cw_cells_bounds(start);
    const cw_rect to = cw_cells_bounds(cells);
    found->dx = to.x - from.x;
    found->dy = to.y - from.y;
    if (from.width != to.width || from.height != to.height ||
        cw_cells_move(cells, -found->dx, -found->dy) != CW_OK)
        return false;
    const bool same = cw_cells_compare(start, cells).count == 0;
    cw_cells_move(cells, found->dx, found->dy);
    return same;
}

cw_status cw_world_has_come_back(cw_world *world, const cw_cells *start, uint64_t steps,
                                 cw_recurrence *found)
{
    cw_pattern *now = cw_world_pattern(world);
    bool is_back = steps % least_stride(world) == 0;
    if (is_back && cw_grid_is_plain_torus(&now->space.grid))
        CW_TRY(cw_find_move_on_torus(&now->space.grid, start, &now->cells, found, &is_back));
    else if (is_back)
        is_back = cw_is_moved_copy(start, &now->cells, found) &&
                  (!cw_recurrence_moves(*found) || !cw_world_is_map(world));
    is_back =
        is_back && cw_rule_allows_shift(cw_world_stepped_rule(world), found->dx, found->dy, steps);
    *found = is_back ? (cw_recurrence){steps, found->dx, found->dy} : (cw_recurrence){0};
    return CW_OK;
}

static cw_status follow(cw_world *world, cw_cells *start, const cw_period_search *search,
                        cw_diags *diags, cw_recurrence *found)
{
    const cw_pattern *now = cw_world_pattern(world);
    CW_TRY(cw_world_step(world, 0, diags));
    CW_TRY(cw_cells_copy(start, &now->cells));
    CW_TRY(search->visit ? search->visit(search->context, now) : CW_OK);
    const unsigned stride = least_stride(world);
    uint64_t cells_seen = 0;
    for (uint64_t steps = stride;
         found->period == 0 && steps <= search->most_steps && cells_seen <= search->most_cells;
         steps += stride) {
        CW_TRY(cw_world_step(world, stride, diags));
        CW_TRY(search->visit ? search->visit(search->context, now) : CW_OK);
        CW_TRY(cw_world_has_come_back(world, start, steps, found));
        cells_seen += steps % cw_world_least_period(world) == 0 ? cw_cells_bytes(&now->cells) : 0;
        if (now->cells.strip_count == 0 && start->strip_count > 0 &&
            !cw_grid_has_edges(&now->space.grid))
            break; /* it has died */
    }
    return CW_OK;
}

cw_status cw_world_find_period(cw_world *world, const cw_period_search *search, cw_diags *diags,
                               cw_recurrence *found)
{
    cw_cells start = {0};
    *found = (cw_recurrence){0};
    const cw_status status = follow(world, &start, search, diags, found);
    cw_cells_clear(&start);
    return status;
}

cw_status cw_find_period(cw_automaton *automaton, const cw_pattern *pattern,
                         const cw_period_search *search, cw_diags *diags, cw_recurrence *found)
{
    *found = (cw_recurrence){0};
    cw_world *world;
    CW_TRY(cw_runner_open(&(cw_runner){automaton, 0, search->watcher, diags}, pattern, &world));
    const cw_status status = cw_world_find_period(world, search, diags, found);
    cw_world_free(world);
    return status;
}
