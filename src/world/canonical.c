#include "world/canonical.h"

#include <stdlib.h>
#include <string.h>

#include "format/apgcode.h"
#include "pattern/measure.h"

enum { LONGEST_PERIOD = 10000, MOST_CELLS = 20000000, LARGEST_AREA = 1 << 22 };

/* Visits the points, which are already turned, at each offset within the rule's period in space at
 * which they behave now as they would in place after `wait` more steps. */
static cw_status visit_places(const cw_form_visitor *self, cw_point_span points, uint64_t wait)
{
    const cw_rule_period period = cw_rule_stencil(self->rule)->period;
    const cw_rect bounds = cw_points_bounds(points);
    for (unsigned i = 0; i < period.x * period.y; i++) {
        const int64_t dx = i % period.x;
        const int64_t dy = i / period.x;
        const int64_t left = (int64_t)((uint64_t)(bounds.x + dx) % period.x);
        const int64_t top = (int64_t)((uint64_t)(bounds.y + dy) % period.y);
        const cw_rect box = {bounds.x - left, bounds.y - top, bounds.width + left,
                             bounds.height + top};
        if (cw_rule_allows_shift(self->rule, dx, dy, wait))
            CW_TRY(self->visit(self->context, points, box));
    }
    return CW_OK;
}

cw_status cw_visit_forms(const cw_form_visitor *self, const cw_cells *phase, uint64_t generation)
{
    const unsigned time = cw_rule_stencil(self->rule)->period.time;
    cw_points points = {0};
    cw_status status = CW_OK;
    for (size_t turn = 0; status == CW_OK && turn < self->symmetries->count; turn++) {
        points.count = 0;
        status = cw_points_add_cells(&points, phase);
        for (size_t i = 0; i < points.count; i++)
            points.items[i] = cw_point_along(points.items[i], self->symmetries->items[turn]);
        if (status == CW_OK)
            status = visit_places(self, cw_all_points(&points), time - generation % time);
    }
    free(points.items);
    return status;
}

typedef struct {
    cw_form_visitor forms;
    cw_cells start;
    bool has_changed;
    char *best; /* the body of the code */
} namer;

static cw_status consider_form(void *context, cw_point_span points, cw_rect box)
{
    namer *self = context;
    char *body;
    if (cw_rect_area(box) > LARGEST_AREA)
        return CW_OK;
    CW_TRY(cw_encode_points(points, box, &body));
    const bool is_better = !self->best || strlen(body) < strlen(self->best) ||
                           (strlen(body) == strlen(self->best) && strcmp(body, self->best) < 0);
    free(is_better ? self->best : body);
    self->best = is_better ? body : self->best;
    return CW_OK;
}

static cw_status consider_phase(void *context, const cw_pattern *phase)
{
    namer *self = context;
    self->has_changed =
        self->has_changed || cw_cells_compare(&self->start, &phase->cells).count > 0;
    return cw_visit_forms(&self->forms, &phase->cells,
                          cw_number_low_bits(phase->moment.generation));
}

static cw_status name(namer *self, cw_world *world, uint64_t most_steps, cw_diags *diags,
                      cw_object *object)
{
    const cw_period_search search = {most_steps, UINT64_MAX, consider_phase, .context = self};
    cw_recurrence *found = &object->recurrence;
    CW_TRY(cw_world_step(world, 0, diags));
    CW_TRY(cw_cells_copy(&self->start, &cw_world_pattern(world)->cells));
    CW_TRY(cw_world_find_period(world, &search, diags, found));
    if (found->period == 0)
        return CW_OK;
    found->period = cw_world_true_period(world, found->period, self->has_changed);
    object->population = cw_cells_population(&self->start);
    if (!self->best)
        return CW_OK;
    const cw_apgcode_prefix prefix =
        cw_apgcode_prefix_of(cw_rule_states(self->forms.rule) > 2, found->period,
                             cw_recurrence_moves(*found), object->population);
    object->code = cw_sprintf("%s_%s", prefix.text, self->best);
    return object->code ? CW_OK : CW_ERR_MEMORY;
}

cw_status cw_name_object(cw_world *world, const cw_symmetries *symmetries, uint64_t most_steps,
                         cw_diags *diags, cw_object *object)
{
    namer self = {.forms = {cw_world_stepped_rule(world), symmetries, consider_form, &self}};
    *object = (cw_object){0};
    const cw_status status = name(&self, world, most_steps, diags, object);
    cw_cells_clear(&self.start);
    free(self.best);
    return status;
}

static cw_status find_and_name(cw_world *world, uint64_t most_steps, cw_diags *diags,
                               cw_object *object)
{
    const cw_period_search search = {CW_MIN(most_steps, LONGEST_PERIOD), .most_cells = MOST_CELLS};
    cw_recurrence found;
    cw_symmetries symmetries;
    CW_TRY(cw_world_find_period(world, &search, diags, &found));
    CW_TRY(cw_rule_symmetries(cw_world_rule(world), &symmetries));
    return found.period > 0 ? cw_name_object(world, &symmetries, found.period, diags, object)
                            : CW_OK;
}

cw_status cw_find_object(const cw_runner *runner, const cw_pattern *pattern, uint64_t most_steps,
                         cw_object *object)
{
    const cw_rule *rule = cw_automaton_rule(runner->automaton);
    *object = (cw_object){0};
    if (cw_rule_irregularity(rule) || cw_rule_needs_finite_grid(rule))
        return cw_error(runner->diags, CW_DIAG_UNSUITABLE, cw_in_file(pattern->origin),
                        "no pattern has an apgcode under %s, which %s", cw_rule_name(rule),
                        cw_rule_irregularity(rule) ? cw_rule_irregularity(rule)
                                                   : "needs a finite grid");
    CW_TRY(cw_pattern_need_grid(pattern, "an apgcode", runner->diags));
    cw_world *world;
    CW_TRY(cw_runner_open_on_plane(runner, pattern, &world));
    const cw_status status = find_and_name(world, most_steps, runner->diags, object);
    cw_world_free(world);
    return status;
}

cw_status cw_canonicalise_for_apgcode(cw_automaton *automaton, cw_pattern *pattern, cw_diags *diags)
{
    const cw_rule *rule = cw_automaton_rule(automaton);
    const cw_place place = cw_in_file(pattern->origin);
    cw_object object;
    CW_TRY(cw_pattern_flatten(pattern, diags));
    CW_TRY(cw_find_object(&(cw_runner){automaton, .diags = diags}, pattern, UINT64_MAX, &object));
    if (object.recurrence.period == 0)
        return cw_error(
            diags, CW_DIAG_UNSUITABLE, place,
            "only a still life, oscillator or spaceship has an apgcode, and under %s this "
            "pattern was not seen to repeat",
            cw_rule_name(rule));
    if (!object.code)
        return cw_error(diags, CW_DIAG_LIMIT, place, "the pattern is too large for an apgcode");
    cw_pattern_drop_cells(pattern);
    pattern->space.grid = (cw_grid){0};
    pattern->frame = (cw_rect){0, 0, 1, 1}; /* the code's corner */
    pattern->keeps_frame = true;
    pattern->many_states = cw_rule_states(rule) > 2;
    pattern->period = object.recurrence.period;
    pattern->moves = cw_recurrence_moves(object.recurrence);
    const cw_status status = cw_decode_apgcode(object.code, &pattern->cells);
    free(object.code);
    return status;
}
