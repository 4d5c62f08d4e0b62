#include "authoring/sat/step.h"

#include <stdlib.h>

#include "authoring/sat/cell.h"
#include "rule/diagrammed.h"

/* The clauses for one phase of a rule that repeats in space or time; most rules have just one
 * phase. Either `by_sum` or `by_diagram` is set. */
typedef struct {
    const cw_rule *rule;
    cw_layers layers;
    cw_sum_clauses *by_sum;
    cw_diagram_clauses *by_diagram;
} phase;

struct cw_encoder {
    const cw_rule *rule;
    size_t phase_count;
    phase phases[];
};

static cw_status refuse(const cw_rule *rule, const char *reason, cw_diags *diags)
{
    return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE, "cannot search under %.*s: %s",
                    CW_SHOW(cw_slice_of(cw_rule_name(rule))), reason);
}

static cw_status prepare_phase(const cw_rule *whole, const cw_rule *rule, cw_diags *diags,
                               phase *self)
{
    const cw_sums *sums = cw_rule_sums(rule);
    self->rule = rule;
    if (cw_rule_partial_stepping(whole))
        return refuse(whole, cw_rule_partial_stepping(whole), diags);
    if (sums && cw_sums_are_small(sums))
        return cw_sum_clauses_create(sums, &self->by_sum);
    if (!cw_rule_diagram(rule))
        return refuse(whole,
                      sums
                          ? "the sum of its neighbours has too many values"
                          : "it looks at too many cells for a decision diagram, and does more than "
                            "add them up",
                      diags);
    CW_TRY(cw_layers_build(cw_rule_diagram(rule), cw_rule_root(rule), &self->layers));
    return self->layers.n_classes == 2 && cw_layers_only_count(&self->layers)
               ? cw_sum_clauses_of_count(&self->layers, &self->by_sum)
               : cw_diagram_clauses_create(&self->layers, &self->by_diagram);
}

cw_status cw_encoder_create(const cw_rule *rule, cw_diags *diags, cw_encoder **out)
{
    const cw_rule_period period = cw_rule_stencil(rule)->period;
    const size_t count = (size_t)period.x * period.y * period.time;
    cw_encoder *self = *out = calloc(1, sizeof *self + count * sizeof(phase));
    if (!self)
        return CW_ERR_MEMORY;
    *self = (cw_encoder){rule, count};
    for (unsigned i = 0; i < count; i++)
        CW_TRY(prepare_phase(
            rule,
            cw_rule_phase(rule, i % period.x, i / period.x % period.y, i / period.x / period.y),
            diags, &self->phases[i]));
    return CW_OK;
}

void cw_encoder_free(cw_encoder *self)
{
    for (size_t i = 0; self && i < self->phase_count; i++) {
        cw_sum_clauses_free(self->phases[i].by_sum);
        cw_diagram_clauses_free(self->phases[i].by_diagram);
        cw_layers_clear(&self->phases[i].layers);
    }
    free(self);
}

cw_rect cw_encoder_spread(const cw_encoder *self, const cw_grid *grid, cw_rect area)
{
    return cw_rule_changes_background(self->rule, &(cw_place){0})
               ? cw_grid_rect(grid)
               : cw_area_within_reach(grid, area, cw_rule_stencil(self->rule)->reach);
}

static void encode_cell(cw_formula *formula, const cw_encoder *self, const cw_step *step,
                        cw_point at)
{
    const cw_rect anchor = cw_grid_anchor(&step->now->space->grid);
    const cw_rule *rule =
        cw_rule_phase(self->rule, at.x - anchor.x, at.y - anchor.y, step->generation);
    const phase *used = self->phases;
    while (used->rule != rule)
        used++;
    cw_stepped_cell cell = {step->now, at.x, at.y, .own = cw_sat_board_at(step->now, at.x, at.y),
                            .next = cw_sat_board_at(step->next, at.x, at.y)};
    cell.beyond = cw_rule_stencil(self->rule)->sees_itself_outside ? cell.own : 0;
    if (used->by_sum)
        cw_encode_by_sum(formula, used->by_sum, &cell);
    else
        cw_encode_by_diagram(formula, used->by_diagram, &cell);
}

void cw_encode_step(cw_formula *formula, const cw_encoder *self, const cw_step *step)
{
    const cw_space *space = step->now->space;
    const cw_rect all =
        cw_rect_union(cw_encoder_spread(self, &space->grid, step->now->area), step->next->area);
    const cw_rect stepped = cw_rect_is_empty(step->area) ? all : step->area;
    cw_unknown newest = 0;
    for (size_t i = 0; i < cw_rect_area(stepped) && formula->status == CW_OK; i++) {
        const cw_point at = cw_nth_cell(stepped, i);
        const cw_unknown next = cw_sat_board_at(step->next, at.x, at.y);
        const bool is_image = step->skips_images && next >= formula->n_states && next <= newest;
        newest = CW_MAX(newest, next);
        if (!is_image && !cw_is_off_map(space, at.x, at.y))
            encode_cell(formula, self, step, at);
        /* The formula asks the watcher as clauses are added, but known cells add none. */
        if (i % 64 == 0 && !cw_go_on(&formula->watcher, 0))
            cw_formula_check(formula, CW_ERR_STOPPED);
    }
}
