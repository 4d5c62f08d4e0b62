/* Checks a request, and works out its rules, its box and its start. */
#include <inttypes.h>
#include <stdlib.h>

#include "authoring/find/search.h"
#include "world/recurrence.h"

/* The clauses take all that is beyond an edge, or off the map, to be in state 0. */
static cw_status check_outside(const cw_rule *rule, const cw_space *space, cw_diags *diags)
{
    const bool has_rim = cw_grid_has_edges(&space->grid) && space->grid.topology == CW_PLANE;
    for (int is_masked = 0; is_masked < 2; is_masked++) {
        if ((is_masked ? cw_space_has_mask(space) : has_rim) &&
            cw_rule_outside_as_seen(rule, is_masked) != 0)
            return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                            "cannot search under %.*s on this grid: the rule does not treat what "
                            "is %s as state 0",
                            CW_SHOW(cw_slice_of(cw_rule_name(rule))),
                            is_masked ? "off the map" : "beyond the edge");
    }
    return CW_OK;
}

static cw_status open_rule(cw_find_plan *self, size_t which, cw_automaton *automaton,
                           const cw_pattern *setting)
{
    const cw_world_options options = {.engine = "reference",
                                      .memory = self->memory,
                                      .watcher = self->request->watcher,
                                      .step_by_step = true};
    const char *irregularity = cw_rule_irregularity(cw_automaton_rule(automaton));
    if (irregularity)
        return cw_error(
            self->diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
            "cannot search under %.*s: it %s, so a cell's neighbours do not settle its next state",
            CW_SHOW(cw_slice_of(cw_rule_name(cw_automaton_rule(automaton)))), irregularity);
    CW_TRY(check_outside(cw_automaton_rule(automaton), &setting->space, self->diags));
    CW_TRY(cw_world_create(automaton, setting, &options, self->diags, &self->worlds[which]));
    const cw_rule *rule = cw_world_stepped_rule(self->worlds[which]);
    self->n_states = CW_MAX(self->n_states, cw_rule_states(rule));
    return cw_encoder_create(rule, self->diags, &self->encoders[which]);
}

/* Splits the request's pattern into the target and a blank start. The start's generation is the
 * target's less the steps, but at least 0. */
static cw_status make_blank(cw_find_plan *self)
{
    const cw_find_request *request = self->request;
    cw_pattern *blank = &self->blank;
    CW_TRY(cw_world_step(self->worlds[0], 0, self->diags));
    CW_TRY(cw_pattern_copy(blank, cw_world_pattern(self->worlds[0])));
    cw_cells_replace(&self->target, &blank->cells);
    self->space = &blank->space;
    self->target_area = cw_rect_union(blank->frame, cw_cells_bounds(&self->target));
    if (request->wildcards)
        self->target_area = cw_rect_union(self->target_area, cw_cells_bounds(request->wildcards));
    self->target_area = cw_rect_overlap(self->target_area, cw_grid_rect(&self->space->grid));
    mpz_sub_ui(blank->moment.generation, blank->moment.generation, request->steps);
    if (mpz_sgn(blank->moment.generation) < 0)
        mpz_set_ui(blank->moment.generation, 0);
    self->generation = cw_number_low_bits(blank->moment.generation);
    cw_strings_clear(&blank->notes.comments);
    free(blank->notes.name);
    free(blank->notes.author);
    blank->notes.name = blank->notes.author = NULL;
    return CW_OK;
}

static cw_status need_state(const cw_rule *rule, unsigned state, cw_diags *diags)
{
    return state < cw_rule_states(rule)
               ? CW_OK
               : cw_error(diags, CW_DIAG_STATE_RANGE, CW_NOWHERE, "%.*s has no state %u",
                          CW_SHOW(cw_slice_of(cw_rule_name(rule))), state);
}

static cw_status open_other_rule(cw_find_plan *self)
{
    const cw_find_request *request = self->request;
    const cw_rule *other = cw_automaton_rule(request->other);
    CW_TRY(open_rule(self, 1, request->other, &self->blank));
    if (cw_rule_inversion(cw_automaton_rule(request->automaton)) != cw_rule_inversion(other))
        return cw_error(self->diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "the rules already differ on empty space, which is alive under one of them "
                        "while it is dead under the other");
    if (request->renaming.to[0] != 0)
        return cw_error(self->diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "state 0 is the space round the box, so it cannot be renamed");
    for (unsigned state = 0; state < cw_rule_states(self->rule); state++)
        if (request->renaming.to[state] != state)
            CW_TRY(need_state(other, request->renaming.to[state], self->diags));
    return CW_OK;
}

/* Unless states are asked for, a start has those that both rules can run. */
static cw_status choose_start_states(cw_find_plan *self)
{
    const cw_find_request *request = self->request;
    const cw_rule *first = cw_automaton_rule(request->automaton);
    const cw_rule *second = self->worlds[1] ? cw_automaton_rule(request->other) : first;
    for (unsigned state = 0; state < CW_MAX_STATES; state++) {
        const unsigned renamed = self->worlds[1] ? request->renaming.to[state] : state;
        if (request->states ? !cw_states_has(request->states, state)
                            : state >= cw_rule_states(first) || renamed >= cw_rule_states(second))
            continue;
        CW_TRY(need_state(first, state, self->diags));
        CW_TRY(need_state(second, renamed, self->diags));
        cw_states_add(&self->start_states, state);
    }
    /* A pattern may be smaller than its box, so state 0 is allowed unless the box is the grid. */
    if (!cw_rect_covers(self->box, cw_grid_rect(&self->space->grid)) ||
        cw_states_count(&self->start_states) == 0)
        cw_states_add(&self->start_states, 0);
    return CW_OK;
}

/* Along one axis: where `length` cells begin if they are centred on the `inner` cells from `first`,
 * and then pushed inside the grid's `side` cells from `edge`. A side of 0 is unbounded. */
static int64_t centred(int64_t length, int64_t first, int64_t inner, int64_t edge, int64_t side)
{
    const int64_t place = first - (length - inner) / 2;
    return side > 0 ? CW_MAX(edge, CW_MIN(place, edge + side - length)) : place;
}

static cw_status choose_box(cw_find_plan *self)
{
    const cw_find_request *request = self->request;
    const cw_grid *grid = &self->space->grid;
    const cw_rect all = cw_grid_rect(grid);
    const bool has_target = request->goal == CW_FIND_BEFORE;
    const cw_rect middle = has_target && !cw_rect_is_empty(self->target_area)
                               ? self->target_area
                               : cw_grid_place(grid, 1, 1);
    if (request->width == 0) {
        const int64_t margin = (int64_t)request->steps * cw_rule_stencil(self->rule)->reach;
        self->box = cw_grid_is_finite(grid) ? all : cw_area_within_reach(grid, middle, margin);
        return has_target || cw_grid_is_finite(grid)
                   ? CW_OK
                   : cw_error(self->diags, CW_DIAG_USAGE, CW_NOWHERE,
                              "the size of the box to search is needed, such as 6x6");
    }
    const int64_t width = CW_MIN(request->width, all.width);
    const int64_t height = CW_MIN(request->height, all.height);
    self->box =
        has_target ? (cw_rect){centred(width, middle.x, middle.width, all.x, grid->width.length),
                               centred(height, middle.y, middle.height, all.y, grid->height.length),
                               width, height}
        : cw_grid_has_edges(grid) ? cw_grid_place(grid, width, height)
                                  : (cw_rect){0, 0, width, height};
    return CW_OK;
}

static cw_status check_size(const cw_find_plan *self)
{
    const cw_find_request *request = self->request;
    const cw_grid *grid = &self->space->grid;
    cw_rect area = cw_rect_union(self->box, self->target_area);
    uint64_t cells = 0;
    for (uint64_t step = 0; step < request->steps && cells <= CW_MAX_SEARCHED_CELLS; step++) {
        const cw_rect from = request->goal == CW_FIND_PERIODIC ? self->box : area;
        area = cw_encoder_spread(self->encoders[0], grid, from);
        if (self->encoders[1])
            area = cw_rect_union(area, cw_encoder_spread(self->encoders[1], grid, from));
        cells += CW_MIN(cw_rect_area(area), CW_MAX_SEARCHED_CELLS + 1);
    }
    if (cells <= CW_MAX_SEARCHED_CELLS)
        return CW_OK;
    cw_error(self->diags, CW_DIAG_LIMIT, CW_NOWHERE,
             "a box of %" PRId64 "x%" PRId64 " is too large: a search steps at most %d cells, over "
             "all its generations",
             self->box.width, self->box.height, CW_MAX_SEARCHED_CELLS);
    return cw_remedy(self->diags, "choose a smaller box, or fewer generations");
}

static cw_status check_period(const cw_find_plan *self)
{
    const cw_find_request *request = self->request;
    if ((request->dx != 0 || request->dy != 0) && cw_grid_has_edges(&self->space->grid))
        return cw_error(self->diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "spaceships are searched for on the unbounded plane, and not on %s",
                        cw_grid_format(&self->space->grid).text + 1);
    if (cw_rule_allows_shift(self->rule, request->dx, request->dy, request->steps) ||
        (request->steps == 1 && self->still_steps > 0))
        return CW_OK;
    const cw_rule_period period = cw_rule_stencil(self->rule)->period;
    return cw_error(self->diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                    "no pattern can have period %" PRIu64 " and move by %" PRId64 ",%" PRId64
                    ": the rule itself repeats only every %ux%u cells and %u generation%s",
                    request->steps, request->dx, request->dy, period.x, period.y, period.time,
                    period.time == 1 ? "" : "s");
}

cw_status cw_find_plan_prepare(cw_find_plan *self, const cw_find_request *request, cw_diags *diags)
{
    self->request = request;
    self->diags = diags;
    self->memory = request->memory ? request->memory : cw_world_default_memory();
    cw_pattern_init(&self->blank);
    CW_TRY(cw_need_solver("finding patterns", diags));
    if (request->setting->space.graph)
        return cw_error(diags, CW_DIAG_UNSUITABLE, cw_in_file(request->setting->origin),
                        "a search needs a grid, and these cells are the polygons of a map");
    CW_TRY(open_rule(self, 0, request->automaton, request->setting));
    self->rule = cw_world_stepped_rule(self->worlds[0]);
    if (request->dx == 0 && request->dy == 0 && !cw_world_is_inverted(self->worlds[0]))
        self->still_steps = cw_rule_stencil(self->rule)->period.time;
    CW_TRY(make_blank(self));
    CW_TRY(request->goal == CW_FIND_UNLIKE ? open_other_rule(self) : CW_OK);
    CW_TRY(request->goal == CW_FIND_PERIODIC ? check_period(self) : CW_OK);
    CW_TRY(choose_box(self));
    CW_TRY(check_size(self));
    CW_TRY(choose_start_states(self));
    return cw_rule_symmetries(self->rule, &self->rule_symmetries);
}

void cw_find_plan_clear(cw_find_plan *self)
{
    for (size_t i = 0; i < CW_COUNT(self->worlds); i++) {
        cw_encoder_free(self->encoders[i]);
        cw_world_free(self->worlds[i]);
    }
    cw_pattern_clear(&self->blank);
    cw_cells_clear(&self->target);
}
