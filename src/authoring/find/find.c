/* The course of a search: a formula for each placement of the box, solved once or, for the least
 * population, again and again with a lower bound. */
#include "authoring/find/find.h"

#include <inttypes.h>
#include <stdlib.h>

#include "authoring/find/search.h"
#include "authoring/sat/tally.h"
#include "base/array.h"
#include "pattern/measure.h"

enum { MOST_SPLITTERS = 32 };

typedef struct {
    const cw_find_plan *plan;
    cw_formula formula;
    cw_sat_board start;
    cw_solver *solver;
    /* Whether each of the start's central cells lives. The first few of these split the search
     * among shards, and the next few among threads. */
    cw_literal splitters[MOST_SPLITTERS];
    size_t splitter_count;
    cw_tally population;
    bool is_counted;
} attempt;

/* Lists at most that many cells of the area, ring by ring from its centre. Returns how many. */
static size_t cells_from_centre(cw_rect area, cw_point cells[], size_t most)
{
    size_t count = 0;
    cw_rect listed = {0};
    cw_rect ring = {area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2,
                    2 - area.width % 2, 2 - area.height % 2};
    for (; count < most && !cw_rect_covers(listed, area); ring = cw_rect_grown(ring, 1)) {
        const cw_rect part = cw_rect_overlap(ring, area);
        for (size_t i = 0; i < cw_rect_area(part) && count < most; i++) {
            cells[count] = cw_nth_cell(part, i);
            count += !cw_rect_has(listed, cells[count].x, cells[count].y);
        }
        listed = part;
    }
    return count;
}

static void choose_splitters(attempt *self)
{
    cw_point cells[8 * MOST_SPLITTERS];
    const size_t count = cells_from_centre(self->start.area, cells, CW_COUNT(cells));
    for (size_t i = 0; i < count && self->splitter_count < MOST_SPLITTERS; i++) {
        const cw_literal lives =
            cw_unknown_lives(&self->formula, cw_sat_board_at(&self->start, cells[i].x, cells[i].y));
        bool is_new = abs(lives) != CW_TRUE;
        for (size_t known = 0; known < self->splitter_count; known++)
            is_new &= self->splitters[known] != lives;
        if (is_new)
            self->splitters[self->splitter_count++] = lives;
    }
}

/* The ways to set the first few splitters are dealt out to the shards in turn. This forbids those
 * of the other shards, and returns how many splitters it has used. */
static size_t keep_to_shard(attempt *self)
{
    enum { CASES_FOR_SHARD = 4 };
    const cw_find_request *request = self->plan->request;
    size_t used = 0;
    if (request->shards <= 1)
        return 0;
    while (used < self->splitter_count &&
           (size_t)1 << used < (size_t)request->shards * CASES_FOR_SHARD)
        used++;
    for (size_t number = 0; number < (size_t)1 << used; number++) {
        if (number % request->shards == request->shard)
            continue;
        for (size_t i = 0; i < used; i++)
            cw_formula_put(&self->formula,
                           number >> i & 1 ? -self->splitters[i] : self->splitters[i]);
        cw_formula_end(&self->formula);
    }
    return used;
}

/* The first bound is the highest, so the cells need be counted only that far. */
static void require_fewer_than(attempt *self, uint64_t population)
{
    cw_formula *formula = &self->formula;
    if (!self->is_counted) {
        const size_t size = (size_t)cw_rect_area(self->start.area);
        cw_tally *cells = cw_formula_array(formula, size + 1, sizeof *cells);
        if (!cells)
            return;
        cells[0] = cw_tally_of(formula, CW_FALSE, 0); /* the box may have no room for a start */
        for (size_t i = 0; i < size; i++)
            cells[i] = cw_tally_of(formula, cw_unknown_lives(formula, self->start.cells[i]), 1);
        self->population = cw_tally_total(formula, cells, size, (int64_t)population);
        self->is_counted = true;
    }
    CW_CLAUSE(formula, -cw_tally_reaches(formula, self->population, (int64_t)population));
}

/* The pattern is moved to the origin, unless a target, an edge or the rule's blocks make its place
 * matter. */
static cw_status frame_pattern(const cw_find_plan *plan, cw_pattern *pattern)
{
    const cw_rect bounds = cw_cells_bounds(&pattern->cells);
    const bool has_edges = cw_grid_has_edges(&plan->space->grid);
    const bool has_target = plan->request->goal == CW_FIND_BEFORE;
    if (has_target && pattern->framed) {
        cw_notes_crop(&pattern->notes, pattern->frame, cw_rect_union(pattern->frame, bounds));
        pattern->frame = cw_rect_union(pattern->frame, bounds);
    } else {
        pattern->frame = bounds;
    }
    pattern->placed =
        has_target || has_edges || cw_rule_stencil(plan->rule)->period.x > 1 ||
        (plan->worlds[1] && cw_rule_stencil(cw_world_rule(plan->worlds[1]))->period.x > 1);
    return pattern->placed ? CW_OK : cw_pattern_put_at(pattern, 0, 0, plan->diags);
}

/* The answer changes only if the solution is confirmed. */
static cw_status take_solution(const attempt *self, cw_find_answer *answer)
{
    cw_find_answer better = {.found = true};
    cw_pattern_init(&better.pattern);
    cw_status status = cw_pattern_copy(&better.pattern, &self->plan->blank);
    if (status == CW_OK)
        status = cw_sat_board_read(&self->start, self->solver, &better.pattern.cells);
    status = status == CW_OK ? frame_pattern(self->plan, &better.pattern) : status;
    status = status == CW_OK ? cw_confirm(self->plan, &better) : status;
    better.population = cw_cells_population(&better.pattern.cells);
    cw_pattern_clear(status == CW_OK ? &answer->pattern : &better.pattern);
    if (status == CW_OK)
        *answer = better;
    return status;
}

static cw_status solve(attempt *self, cw_find_answer *answer)
{
    const cw_find_plan *plan = self->plan;
    choose_splitters(self);
    const size_t used = keep_to_shard(self);
    const cw_solver_options options = {plan->request->threads, self->splitters + used,
                                       .splitter_count = self->splitter_count - used};
    CW_TRY(cw_solver_create(&self->formula, &options, &self->solver));
    cw_solution outcome;
    do {
        if (answer->found)
            require_fewer_than(self, answer->population);
        const cw_status status = cw_solve(self->solver, CW_TRUE, 0, &outcome);
        CW_TRY(cw_solver_explain(status, plan->memory, plan->diags));
        CW_TRY(outcome == CW_SOLVED ? take_solution(self, answer) : CW_OK);
    } while (outcome == CW_SOLVED && plan->request->smallest);
    return CW_OK;
}

static cw_status search_placement(const cw_find_plan *plan, const cw_box_placement *placement,
                                  cw_find_answer *answer)
{
    attempt self = {.plan = plan};
    cw_formula_init(&self.formula, plan->n_states, plan->memory, plan->request->watcher);
    self.start = cw_sat_board_of_symmetric(&self.formula, plan->space, placement->start_box,
                                           &plan->start_states, &placement->group);
    if (plan->request->goal == CW_FIND_PERIODIC)
        cw_require_periodic(&self.formula, plan, placement, &self.start);
    else if (plan->request->goal == CW_FIND_BEFORE)
        cw_require_before(&self.formula, plan, &self.start);
    else
        cw_require_unlike(&self.formula, plan, &self.start);
    const cw_status status = solve(&self, answer);
    cw_solver_free(self.solver);
    cw_formula_clear(&self.formula);
    return status;
}

/* The symmetry is tried as soups have it, and then a quarter turn from that. */
static cw_status search_box(const cw_find_plan *plan, cw_rect box, cw_find_answer *answer)
{
    const cw_find_request *request = plan->request;
    const cw_rect moved_back = {box.x - request->dx, box.y - request->dy, box.width, box.height};
    cw_box_placement placements[2] = {{box, .start_box = cw_rect_overlap(box, moved_back)}};
    placements[1] = placements[0];
    bool allows_move = false;
    for (size_t turned = 0; turned < 2 && (request->smallest || !answer->found); turned++) {
        cw_box_placement *placement = &placements[turned];
        CW_TRY(cw_point_group_named(request->symmetry, turned, placement->start_box, plan->diags,
                                    &placement->group));
        if (!cw_symmetries_keep(&placement->group.images, request->dx, request->dy) ||
            (turned && cw_point_group_are_same(&placements[0].group, &placement->group)))
            continue;
        allows_move = true;
        CW_TRY(search_placement(plan, placement, answer));
    }
    return allows_move ? CW_OK
                       : cw_error(plan->diags, CW_DIAG_USAGE, CW_NOWHERE,
                                  "the symmetry %s would change a move of %" PRId64 ",%" PRId64
                                  "; a spaceship can have only a mirror along its path",
                                  request->symmetry, request->dx, request->dy);
}

/* Under a rule of blocks or triangles it matters where on the plane the box lies. */
static cw_status search_each_alignment(const cw_find_plan *plan, cw_find_answer *answer)
{
    const bool may_move =
        plan->request->goal != CW_FIND_BEFORE && !cw_grid_has_edges(&plan->space->grid);
    cw_rule_period period = {1, 1, 1};
    for (size_t i = 0; may_move && i < 2 && plan->worlds[i]; i++) {
        const cw_rule_period own = cw_rule_stencil(cw_world_stepped_rule(plan->worlds[i]))->period;
        period.x *= period.x % own.x == 0 ? 1 : own.x;
        period.y *= period.y % own.y == 0 ? 1 : own.y;
    }
    for (unsigned i = 0; i < period.x * period.y && (plan->request->smallest || !answer->found);
         i++) {
        cw_rect box = plan->box;
        box.x += i % period.x;
        box.y += i / period.x;
        CW_TRY(search_box(plan, box, answer));
    }
    return CW_OK;
}

/* The box is known to hold no predecessor. Unless the search covered every parent that there could
 * be, this tries briefly to prove that no cells at all lead to the target. */
static bool proves_garden_of_eden(const cw_find_plan *plan)
{
    enum { MOST_CONFLICTS = 200000 };
    const cw_find_request *request = plan->request;
    if (request->steps == 1 && !request->states && !request->symmetry &&
        cw_rect_covers(plan->box, cw_grid_rect(&plan->space->grid)))
        return true;
    cw_formula formula;
    cw_solver *solver;
    cw_solution outcome = CW_UNDECIDED;
    cw_formula_init(&formula, plan->n_states, plan->memory, plan->request->watcher);
    cw_require_any_predecessor(&formula, plan);
    if (cw_solver_create(&formula, &(cw_solver_options){0}, &solver) == CW_OK)
        cw_solve(solver, CW_TRUE, MOST_CONFLICTS, &outcome);
    cw_solver_free(solver);
    cw_formula_clear(&formula);
    return outcome == CW_REFUTED;
}

cw_status cw_find(const cw_find_request *request, cw_diags *diags, cw_find_answer *answer)
{
    cw_find_plan plan = {0};
    *answer = (cw_find_answer){0};
    cw_pattern_init(&answer->pattern);
    cw_status status = cw_find_plan_prepare(&plan, request, diags);
    status = status == CW_OK ? search_each_alignment(&plan, answer) : status;
    answer->box = plan.box;
    answer->start_states = plan.start_states;
    answer->is_smallest = status == CW_OK && answer->found && request->smallest;
    answer->is_garden_of_eden = status == CW_OK && !answer->found &&
                                request->goal == CW_FIND_BEFORE && request->shards <= 1 &&
                                proves_garden_of_eden(&plan);
    cw_find_plan_clear(&plan);
    return status;
}
