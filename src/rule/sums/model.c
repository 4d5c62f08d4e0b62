/* A summing rule as a kind of rule. Its expression is one sum and the ladders of its states. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "rule/expression/diagram.h"
#include "rule/model.h"
#include "rule/sums/sums.h"

/* Weights and states can be chosen to make a diagram of any size. */
#define DIAGRAM_BUDGET UINT64_C(30000000)

typedef struct {
    cw_sums sums;
    cw_sum_shape shape; /* its name and parts are the rule's own copies */
    char *parts[2];
    cw_expression expression;
} summing;

/* The terms of each case. */
enum { OWN, SUM, NEXT, ALWAYS, TERMS };
enum { WITHOUT_COLOUR }; /* the first table */

/* One case does for all cells, unless what a neighbour is worth depends on the cell. */
static cw_status add_case(cw_expression *expression, unsigned own)
{
    const cw_sums *sums = expression->sums;
    cw_rule_case added = {.term_count = TERMS, ALWAYS, NEXT, WITHOUT_COLOUR};
    cw_state_table worths;
    for (unsigned state = 0; state < CW_MAX_STATES; state++) {
        const unsigned plain = expression->tables[WITHOUT_COLOUR].of[state];
        worths.of[state] = (uint8_t)cw_sums_worth(sums, own, plain);
        if (!sums->chases || plain == own)
            cw_states_add(&added.centres, state);
    }
    const cw_term terms[TERMS] = {
        [OWN] = {CW_TERM_CELL, .index = (uint32_t)sums->centre, .table = WITHOUT_COLOUR},
        [SUM] = {CW_TERM_SUM, .table = (uint32_t)expression->table_count},
        [NEXT] = {CW_TERM_LADDER, .left = OWN, .right = SUM},
        [ALWAYS] = {CW_TERM_CONSTANT, .number = 1},
    };
    CW_TRY(cw_expression_add_table(expression, &worths));
    return cw_expression_add_case(expression, added, terms);
}

static cw_status lower(const cw_sums *sums, cw_expression *expression)
{
    *expression = (cw_expression){sums->n_states, .offsets = sums->offsets, .size = sums->size,
                                  .centre = sums->centre, .sums = sums};
    /* A state beyond the rule's is one of MCell's colours for a live cell. */
    cw_state_table without_colour;
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        without_colour.of[state] = (uint8_t)(state < sums->n_states ? state : 1);
    CW_TRY(cw_expression_add_table(expression, &without_colour));
    for (unsigned own = 0; own < (sums->chases ? sums->n_states : 1); own++)
        CW_TRY(add_case(expression, own));
    return CW_OK;
}

static void evaluate(const cw_rule *rule, const uint8_t cells[], cw_evaluation *found)
{
    const summing *self = rule->definition;
    const cw_sums *sums = &self->sums;
    /* A rule with a neighbourhood is given the whole 3x3 block, which has another order. */
    uint8_t states[CW_CELLS];
    for (size_t i = 0; rule->neighborhood && i < sums->size; i++)
        states[i] = cells[cw_cell_at(sums->offsets[i].dx, sums->offsets[i].dy)];
    cw_evaluate_site(&self->expression,
                     &(cw_site){rule->neighborhood ? states : cells, .size = sums->size}, found);
}

static cw_decision decide(const cw_rule *rule, const void *index, const uint8_t cells[])
{
    (void)index;
    cw_evaluation found;
    evaluate(rule, cells, &found);
    return (cw_decision){found.next, CW_NO_CLAUSE, false};
}

static cw_status give_reasons(const cw_rule *rule, const uint8_t cells[], cw_reasons *reasons)
{
    const summing *self = rule->definition;
    const cw_sum_wording *wording = &self->shape.wording;
    cw_evaluation found;
    evaluate(rule, cells, &found);
    const unsigned own = (unsigned)found.values[OWN];
    const unsigned next = reasons->decision.next;
    const int64_t sum = (int64_t)found.values[SUM];
    reasons->facts = json_pack("{sI}", "sum", (json_int_t)sum);
    if (!wording->sum)
        reasons->how = strdup("this step writes another row, so the cell stays as it is");
    else if (own > 1 && wording->parts[0])
        reasons->how = strdup("a cell past state 1 decays, whatever its neighbours are");
    else if (wording->parts[0])
        reasons->how = cw_sprintf("%s is %" PRId64 ", which is %s %s", wording->sum, sum,
                                  next == 1 ? "within" : "outside", wording->parts[own]);
    else
        reasons->how = cw_sprintf("%s is %" PRId64 ", which takes a cell from state %u to %u",
                                  wording->sum, sum, own, next);
    return reasons->facts && reasons->how ? CW_OK : CW_ERR_MEMORY;
}

static bool is_symmetric(const cw_rule *rule, cw_offset east, cw_offset south)
{
    if (rule->neighborhood)
        return cw_block_rule_is_symmetric(rule, east, south);
    return cw_sums_are_symmetric(rule->sums, east, south) &&
           (!rule->stencil.row_by_row || (east.dy == 0 && south.dy == 1));
}

static cw_node build_diagram(const cw_rule *rule, const cw_cube *within, cw_diagram *diagram)
{
    (void)within;
    const summing *self = rule->definition;
    return cw_expression_diagram(&(cw_evaluator){&self->expression, NULL, diagram}, false);
}

static void clear(void *definition)
{
    summing *self = definition;
    cw_sums_clear(&self->sums);
    cw_expression_clear(&self->expression);
    free(self->parts[0]);
    free(self->parts[1]);
}

static cw_status check(const cw_rule *rule, cw_diags *diags)
{
    const summing *self = rule->definition;
    return cw_sums_check(&self->sums, &self->shape.wording, diags);
}

static const cw_model model = {
    .noun = "a rule that adds up its neighbours",
    .decide = decide,
    .reasons = give_reasons,
    .is_symmetric = is_symmetric,
    .check = check,
    .build_diagram = build_diagram,
    .clear = clear,
};

static cw_status add_diagram(cw_rule *rule, summing *self)
{
    unsigned used = 0;
    for (const cw_offset *at = self->sums.offsets; at < self->sums.offsets + self->sums.size; at++)
        used |= 1U << cw_cell_at(at->dx, at->dy) & ~(1U << CW_C);
    const cw_neighborhood *smaller =
        self->shape.tiling == CW_HEXAGONS ? &cw_hexagonal : &cw_von_neumann;
    cw_rule_set_neighborhood(rule, rule->n_states,
                             used & ~cw_neighbor_bits(smaller) ? &cw_moore : smaller);
    rule->stencil.tiling = self->shape.tiling;
    rule->stencil.sees_itself_outside = self->sums.skips_outside;
    return cw_rule_compile(rule, DIAGRAM_BUDGET, (cw_watcher){0});
}

static cw_status define(cw_rule *rule, const cw_sums *sums, const cw_sum_shape *shape)
{
    summing *self = rule ? cw_rule_define(rule, &model, sizeof *self) : NULL;
    CW_TRY(self ? cw_sums_copy(&self->sums, sums, shape) : CW_ERR_MEMORY);
    CW_TRY(lower(&self->sums, &self->expression));
    rule->sums = &self->sums;
    rule->n_states = sums->n_states;
    rule->noun = shape->wording.noun;
    CW_TRY(cw_rule_name_as_string(rule, shape->name));
    self->shape = *shape;
    self->shape.name = rule->name;
    for (size_t i = 0; shape->wording.parts[0] && i < CW_COUNT(self->parts); i++) {
        CW_TRY(cw_set_string(&self->parts[i], cw_slice_of(shape->wording.parts[i])));
        self->shape.wording.parts[i] = self->parts[i];
    }
    rule->stencil =
        (cw_stencil){self->sums.offsets, sums->size,    self->sums.centre, shape->reach,
                     {1, 1, 1},          shape->tiling, shape->row_by_row, sums->skips_outside};
    const int64_t in_space = cw_sums_total_weight(rule->sums) * cw_sums_worth(rule->sums, 0, 0);
    rule->fills_space = cw_ladder_next(cw_sums_ladder(rule->sums, 0), in_space) != 0;
    return shape->reach == 1 && !shape->is_phase && !shape->row_by_row ? add_diagram(rule, self)
                                                                       : CW_OK;
}

static cw_status add_idle(cw_rule *rule)
{
    cw_sums sums = {.n_states = rule->n_states};
    cw_status status = cw_sums_add_offset(&sums, 0, 0, 0);
    for (unsigned own = 0; status == CW_OK && own < sums.n_states; own++)
        status = cw_sums_add_rung(&sums, own, INT64_MIN, own);
    if (status == CW_OK)
        status = define(rule->idle = calloc(1, sizeof *rule), &sums,
                        &(cw_sum_shape){rule->name, {rule->noun, NULL, {NULL}}, .is_phase = true});
    cw_sums_clear(&sums);
    return status;
}

cw_status cw_summing_rule(const cw_sums *sums, const cw_sum_shape *shape, cw_rule **out)
{
    cw_rule *rule = calloc(1, sizeof *rule);
    const cw_status status = define(rule, sums, shape);
    return cw_rule_hand_over(rule, status == CW_OK && shape->row_by_row ? add_idle(rule) : status,
                             out);
}

/* Empty space comes to life. If a cell among live cells survives, space then stays alive and cells
 * are always stored inverted. Otherwise it blinks, and they are stored inverted in odd generations.
 */
static bool space_stays_alive(const cw_rule *rule)
{
    const cw_sums *first = cw_rule_sums(cw_rule_phase(rule, 0, 0, 0));
    return cw_ladder_next(cw_sums_ladder(first, 1), cw_sums_total_weight(first) * first->worth[1]);
}

static cw_status make_stored_phase(const void *rule, cw_phase_place at, cw_rule **out)
{
    const summing *self = cw_rule_phase(rule, at.x, at.y, at.time)->definition;
    const bool stays_alive = space_stays_alive(rule);
    cw_sum_shape shape = self->shape;
    shape.upside_down = false;
    shape.inverted_before = stays_alive || at.time == 1;
    shape.inverted_after = stays_alive || at.time == 0;
    shape.wording.parts[0] = shape.wording.parts[1] = NULL;
    if (shape.inverted_before)
        shape.wording.sum = "the sum of the cells as they are stored, inverted,";
    return cw_summing_rule(&self->sums, &shape, out);
}

cw_status cw_summing_rule_add_stored(cw_rule *rule)
{
    cw_rule_period period = rule->stencil.period;
    period.time = space_stays_alive(rule) ? period.time : 2;
    return cw_rule_of_phases(period, make_stored_phase, rule, &rule->stored);
}
