/* The clauses for a still life, an oscillator or a spaceship. */
#include <stdlib.h>

#include "authoring/find/search.h"

typedef struct {
    cw_formula *formula;
    const cw_find_plan *plan;
    const cw_box_placement *placement;
    size_t period;
    cw_sat_board *phases; /* from 0 to the period. The first and last have the start's cells. */
} cycle;

static cw_sat_board moved(const cw_sat_board *board, int64_t dx, int64_t dy)
{
    const cw_rect area = board->area;
    return (cw_sat_board){
        board->space, {area.x + dx, area.y + dy, area.width, area.height}, board->cells};
}

/* If the rule and the grid have the symmetry that is asked of the start, every phase has it. */
static bool rule_has_symmetry(const cycle *self)
{
    const cw_symmetries *asked = &self->placement->group.images;
    for (size_t i = 0; i < asked->count; i++)
        if (!cw_symmetries_have(&self->plan->rule_symmetries, asked->items[i]))
            return false;
    return !cw_grid_has_edges(&self->plan->space->grid);
}

static void link_phases(cycle *self)
{
    const cw_find_plan *plan = self->plan;
    const cw_states states = cw_states_below(plan->n_states);
    const bool stays_symmetric = rule_has_symmetry(self);
    cw_point_group group = self->placement->group;
    group.images.count = stays_symmetric ? group.images.count : 1;
    for (size_t time = 1; time < self->period; time++)
        self->phases[time] = cw_sat_board_of_symmetric(self->formula, plan->space,
                                                       self->placement->box, &states, &group);
    for (size_t time = 0; time < CW_MAX(self->period, plan->still_steps); time++) {
        const cw_sat_board *before = &self->phases[time % self->period];
        cw_encode_step(self->formula, plan->encoders[0],
                       &(cw_step){before, before + 1, plan->generation + time,
                                  .skips_images = stays_symmetric});
    }
}

/* Under a rule with a period, a still life is first back in step after that period, as an
 * oscillator would be. */
static void forbid_still_lifes(const cycle *self)
{
    cw_literal has_changed = CW_FALSE;
    for (size_t time = 1; time < self->period; time++) {
        const cw_literal earlier = has_changed;
        has_changed = cw_formula_variable(self->formula);
        CW_CLAUSE(self->formula, -has_changed, earlier,
                  cw_sat_boards_differ(self->formula, &self->phases[0], &self->phases[time]));
    }
    CW_CLAUSE(self->formula, has_changed);
}

/* Any shorter period divides period / p for some prime p, so the pattern must differ from its start
 * at just those times. */
static void forbid_shorter_periods(const cycle *self)
{
    const cw_find_request *request = self->plan->request;
    int64_t rest = (int64_t)self->period;
    for (int64_t prime = 2; rest > 1; prime++) {
        if (rest % prime != 0)
            continue;
        while (rest % prime == 0)
            rest /= prime;
        const size_t time = self->period / (size_t)prime;
        const int64_t dx = request->dx / prime;
        const int64_t dy = request->dy / prime;
        if (dx * prime != request->dx || dy * prime != request->dy ||
            !cw_rule_allows_shift(self->plan->rule, dx, dy, time))
            continue;
        const cw_sat_board repeated = moved(&self->phases[0], dx, dy);
        CW_CLAUSE(self->formula,
                  cw_sat_boards_differ(self->formula, &repeated, &self->phases[time]));
    }
}

/* A literal that is true exactly if one of the first `count` phases has a live cell in the area. */
static cw_literal lives_in(const cycle *self, cw_rect area, size_t count)
{
    const cw_literal any = cw_formula_variable(self->formula);
    /* First a clause for each cell: if it lives, `any`. Then one long clause: if `any`, some cell.
     */
    for (int is_long_clause = 0; is_long_clause < 2; is_long_clause++) {
        for (size_t i = 0; i < cw_rect_area(area) * count; i++) {
            const cw_point at = cw_nth_cell(area, i / count);
            const cw_literal lives = cw_unknown_lives(
                self->formula, cw_sat_board_at(&self->phases[i % count], at.x, at.y));
            if (is_long_clause)
                cw_formula_put(self->formula, lives);
            else
                CW_CLAUSE(self->formula, -lives, any);
        }
    }
    CW_CLAUSE(self->formula, -any);
    return any;
}

/* ---- Each pattern has many copies in the box: moved, mirrored, or in another phase. A proof would
 * have to refute them all, so clauses leave only some of them. ---- */

/* Whether the pattern ever touches each edge of the box. */
typedef struct {
    cw_literal left, right, top, bottom;
} contacts;

/* Whether the pattern touches the edge from which such a step leads into the box. */
static cw_literal touches_edge_behind(contacts touches, cw_offset step)
{
    if (step.dx != 0)
        return step.dx > 0 ? touches.left : touches.right;
    return step.dy > 0 ? touches.top : touches.bottom;
}

/* Takes the phase at `time`, turned or mirrored by the symmetry `number`. If that copy touches the
 * left and top edges too, the start must not come after it in lexicographic order, so the least of
 * the copies always remains. Only the first cells are compared, since later ones seldom decide. */
static void prefer_start(const cycle *self, const cw_point_group *group, size_t number, size_t time,
                         contacts touches)
{
    enum { MOST_COMPARED = 64 };
    cw_formula *formula = self->formula;
    const cw_axes axes = group->images.items[number];
    cw_literal same_so_far = -cw_formula_either(formula, -touches_edge_behind(touches, axes.east),
                                                -touches_edge_behind(touches, axes.south));
    const cw_sat_board *start = &self->phases[0];
    for (size_t i = 0; i < CW_MIN(cw_rect_area(start->area), MOST_COMPARED); i++) {
        const cw_point image = cw_point_group_image(group, number, cw_nth_cell(start->area, i));
        const cw_literal own = cw_unknown_lives(formula, start->cells[i]);
        const cw_literal other =
            cw_unknown_lives(formula, cw_sat_board_at(&self->phases[time], image.x, image.y));
        if (own == other)
            continue;
        const cw_literal still_same = cw_formula_variable(formula);
        CW_CLAUSE(formula, -same_so_far, -own, other);
        CW_CLAUSE(formula, -same_so_far, -own, still_same);
        CW_CLAUSE(formula, -same_so_far, other, still_same);
        same_so_far = still_same;
    }
}

static void prefer_one_image(const cycle *self, contacts touches)
{
    enum { MOST_PHASES = 64 };
    const cw_find_request *request = self->plan->request;
    const cw_rect box = self->placement->box;
    /* Another phase may have more cells or other states, and a ship's may not fit the box. */
    const bool any_phase_will_do =
        request->dx == 0 && request->dy == 0 && !request->smallest && !request->states;
    const cw_point_group group = {self->plan->rule_symmetries, 2 * box.x + box.width - 1,
                                  2 * box.y + box.height - 1};
    for (size_t number = 0; number < group.images.count; number++) {
        const cw_axes axes = group.images.items[number];
        const cw_point corner = cw_point_along((cw_point){box.width, box.height, 0}, axes);
        const bool is_of_square =
            axes.east.dx * axes.east.dy == 0 && axes.south.dx * axes.south.dy == 0;
        if (!is_of_square || llabs(corner.x) != box.width ||
            !cw_symmetries_keep(&(cw_symmetries){1, {axes}}, request->dx, request->dy))
            continue;
        for (size_t time = 0; time < (any_phase_will_do ? CW_MIN(self->period, MOST_PHASES) : 1);
             time += cw_rule_stencil(self->plan->rule)->period.time)
            prefer_start(self, &group, number, time, touches);
    }
}

/* A pattern is pushed to the left and the top of the box, as far as its symmetry lets it slide. */
static void leave_out_copies(const cycle *self)
{
    const cw_rect box = self->placement->box;
    const cw_symmetries *asked = &self->placement->group.images;
    const size_t all = self->period + 1;
    const contacts touches = {
        lives_in(self, (cw_rect){box.x, box.y, 1, box.height}, all),
        lives_in(self, (cw_rect){box.x + box.width - 1, box.y, 1, box.height}, all),
        lives_in(self, (cw_rect){box.x, box.y, box.width, 1}, all),
        lives_in(self, (cw_rect){box.x, box.y + box.height - 1, box.width, 1}, all)};
    if (cw_symmetries_keep(asked, 1, 0))
        CW_CLAUSE(self->formula, touches.left);
    if (cw_symmetries_keep(asked, 0, 1))
        CW_CLAUSE(self->formula, touches.top);
    if (asked->count == 1)
        prefer_one_image(self, touches);
}

void cw_require_periodic(cw_formula *formula, const cw_find_plan *plan,
                         const cw_box_placement *placement, const cw_sat_board *start)
{
    const size_t period = (size_t)plan->request->steps;
    cycle self = {formula, plan, placement, period,
                  cw_formula_array(formula, period + 1, sizeof *self.phases)};
    if (!self.phases)
        return;
    self.phases[0] = *start;
    self.phases[period] = moved(start, plan->request->dx, plan->request->dy);
    link_phases(&self);
    forbid_shorter_periods(&self);
    if (period > 1 && period == plan->still_steps)
        forbid_still_lifes(&self);
    CW_CLAUSE(formula, lives_in(&self, start->area, 1));
    if (!cw_grid_has_edges(&plan->space->grid))
        leave_out_copies(&self);
}
