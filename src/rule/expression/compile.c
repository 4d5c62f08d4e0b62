#include "rule/expression/compile.h"

#include <stdlib.h>

#include "diagram/symmetry.h"
#include "rule/expression/faults.h"
#include "rule/expression/ranges.h"
#include "rule/expression/survey.h"
#include "rule/model.h"
#include "rule/sums/sums.h"

typedef struct {
    cw_rule *rule;
    cw_program *program;
    const cw_source *source;
    cw_diags *diags;
    cw_diagram scratch;
    cw_map outcomes; /* by node */
    cw_map faults;   /* that have been reported */
    bool has_too_many_outcomes;
} compiler;

static cw_status report_faults(compiler *self, const cw_evaluator *evaluator, cw_node result)
{
    for (cw_node leaf = CW_UNDEFINED;
         (result = cw_where_faulty(&self->scratch, result, leaf)) != CW_UNDEFINED;) {
        cw_situation example;
        CW_TRY(cw_find_situation(evaluator, result, &example, &leaf));
        const cw_fault fault = cw_fault_of(evaluator->expression, leaf);
        /* The copies of a line share its text, and one report serves them all. */
        const uint64_t key = cw_pair((uint32_t)(fault.term->text.at - self->source->text),
                                     (uint32_t)fault.term->text.length * 2 + fault.is_no_state);
        if (cw_map_get(&self->faults, key, &(uint32_t){0}))
            continue;
        CW_TRY(cw_map_put(&self->faults, key, 0));
        char *text = cw_situation_text(evaluator->expression, &example);
        if (!text)
            return CW_ERR_MEMORY;
        cw_report_possible_fault(evaluator->expression, fault, text, self->source, self->diags);
        free(text);
    }
    return CW_OK;
}

/* The outcome (chance.h) for a node that asks about nothing but draws. */
static uint8_t outcome_of(compiler *self, cw_node node)
{
    cw_chance *chance = &self->program->chance;
    uint32_t number = cw_leaf_value(node);
    if (cw_is_leaf(node) || self->has_too_many_outcomes ||
        cw_map_get(&self->outcomes, node, &number))
        return (uint8_t)number;
    const cw_node_record *record = cw_diagram_record(&self->scratch, node);
    const uint8_t if_false = outcome_of(self, record->children[0]);
    const cw_question question = {(uint8_t)(record->cell - CW_CELLS), if_false,
                                  outcome_of(self, record->children[1])};
    number = chance->first_question + chance->question_count;
    self->has_too_many_outcomes |= number == CW_MAX_STATES;
    if (!self->has_too_many_outcomes)
        chance->questions[chance->question_count++] = question;
    cw_diagram_check(&self->scratch, cw_map_put(&self->outcomes, node, number));
    return (uint8_t)number;
}

static bool settle_outcome(const void *context, cw_node node, cw_node unused, cw_node *result)
{
    (void)unused;
    compiler *self = *(compiler *const *)context;
    if (cw_diagram_cell(&self->scratch, node) < CW_CELLS)
        return false;
    *result = cw_leaf(outcome_of(self, node));
    return true;
}

static cw_status keep_outcomes(compiler *self, cw_node root)
{
    root = cw_diagram_apply(&self->scratch, root, CW_UNDEFINED, settle_outcome, &self);
    if (self->has_too_many_outcomes || self->scratch.status != CW_OK)
        return CW_OK;
    cw_rule *outcomes = self->program->chance.outcomes = calloc(1, sizeof *outcomes);
    if (!outcomes)
        return CW_ERR_MEMORY;
    cw_rule_set_neighborhood(outcomes, self->rule->n_states,
                             self->program->expression.neighborhood);
    return cw_rule_keep_diagram(outcomes, &self->scratch, root);
}

static bool is_empty_space(const cw_situation *situation)
{
    bool is_empty = situation->cells[CW_C] == 0;
    for (unsigned i = 0; i < situation->group_count; i++)
        is_empty &= situation->groups[i].state == 0 || situation->groups[i].weight == 0;
    return is_empty;
}

static cw_status compile_situation(void *context, const cw_evaluator *evaluator, int64_t sum)
{
    compiler *self = context;
    const cw_node result = cw_expression_diagram(evaluator, false);
    CW_TRY(report_faults(self, evaluator, result));
    if (self->faults.count > 0 || self->scratch.status != CW_OK)
        return CW_OK;
    cw_node in_empty_space = result;
    for (unsigned cell = 0; cell < CW_CELLS; cell++)
        in_empty_space = cw_diagram_child(&self->scratch, in_empty_space, cell, 0);
    self->rule->fills_space |= in_empty_space != cw_leaf(0) &&
                               (!evaluator->situation || is_empty_space(evaluator->situation));
    if (evaluator->situation)
        return cw_sums_add_rung(&self->program->sums, evaluator->situation->cells[CW_C], sum,
                                outcome_of(self, result));
    return self->program->chance.count > 0
               ? keep_outcomes(self, result)
               : cw_rule_keep_diagram(self->rule, &self->scratch, result);
}

static unsigned what_term_reads(const cw_expression *expression, const cw_term *term)
{
    const unsigned direction = term->dx != 0 || term->dy != 0 ? CW_READS_DIRECTIONS : 0;
    switch (term->kind) {
    case CW_TERM_CELL:
        return direction;
    case CW_TERM_LAYER:
        return direction | CW_READS_LAYERS;
    case CW_TERM_OFFSET:
        return CW_READS_DIRECTIONS;
    case CW_TERM_SUM:
        return expression->tables[term->table].of[0] ? CW_READS_ABSENCE : 0;
    case CW_TERM_TOTAL:
        return CW_READS_ABSENCE;
    case CW_TERM_X:
    case CW_TERM_Y:
        return CW_READS_PLACE;
    default:
        return term->kind == CW_TERM_GENERATION ? CW_READS_GENERATION : 0;
    }
}

/* Whether the base takes the same neighbours as the expression, in any order. */
static cw_status base_only_counts(const cw_expression *expression, bool *answer)
{
    const cw_rule *base = expression->base;
    const cw_symmetry *symmetry = base->symmetry;
    *answer = base->stencil.size == expression->size;
    if (!*answer || base->takes_any_neighbors || !expression->neighborhood)
        return CW_OK;
    if (cw_rule_diagram(base))
        CW_TRY(cw_largest_symmetry(&base->diagram, base->root, base->neighborhood, (cw_watcher){0},
                                   &symmetry));
    *answer = symmetry && symmetry->permute;
    return CW_OK;
}

static unsigned what_is_read(const cw_expression *expression)
{
    const cw_rule *base = expression->base;
    unsigned reads = base && cw_rule_expression(base) ? cw_rule_expression(base)->reads : 0;
    if (base && base->stencil.period.time > 1)
        reads |= CW_READS_GENERATION;
    if (base && base->stencil.period.x * base->stencil.period.y > 1)
        reads |= CW_READS_PLACE | CW_READS_DIRECTIONS;
    for (size_t i = 0; i < expression->term_count; i++)
        reads |= what_term_reads(expression, &expression->terms[i]);
    return reads;
}

static bool can_survey_base(const cw_expression *expression)
{
    const cw_rule *base = expression->base;
    if (expression->neighborhood)
        return base->neighborhood != NULL;
    const cw_sums *sums = base->sums;
    bool is_plain = sums && !base->chance && !sums->chases;
    for (size_t i = 0; is_plain && i < sums->size; i++)
        is_plain = i == sums->centre || sums->offsets[i].weight == 1;
    return is_plain;
}

static bool can_survey(const cw_expression *expression)
{
    const bool at_range = !expression->neighborhood;
    const unsigned beyond = CW_READS_LAYERS | CW_READS_PLACE | CW_READS_GENERATION |
                            (at_range ? CW_READS_DIRECTIONS : 0);
    bool can = !(expression->reads & beyond) && expression->draw_count <= CW_MOST_DRAWS &&
               (!expression->base || can_survey_base(expression));
    for (size_t i = 0; can && i < expression->term_count; i++) {
        const cw_term *term = &expression->terms[i];
        can = term->kind != CW_TERM_RANDOM && !(term->kind == CW_TERM_DRAW && term->per_neighbor) &&
              !(term->kind == CW_TERM_TOTAL && at_range);
    }
    return can;
}

/* CW_ERR_LIMIT, with no diagnostic, if the result would be too large. */
static cw_status tabulate(cw_rule *rule, cw_program *program, const cw_source *source,
                          cw_diags *diags)
{
    cw_expression *expression = &program->expression;
    program->chance.count = expression->draw_count;
    program->chance.first_question = expression->n_states;
    for (size_t i = 0; i < expression->term_count; i++)
        if (expression->terms[i].kind == CW_TERM_DRAW)
            program->chance.odds[expression->terms[i].index] =
                (uint32_t)expression->terms[i].number;
    expression->sums = expression->neighborhood ? NULL : &program->sums;
    CW_TRY(expression->sums ? cw_choose_worths(expression, &program->sums) : CW_OK);

    compiler self = {rule, program, source, .diags = diags};
    cw_diagram_init(&self.scratch, expression->n_states,
                    expression->sums ? 4 * CW_EXPRESSION_BUDGET : CW_EXPRESSION_BUDGET);
    const cw_status status = cw_survey(expression, &self.scratch, compile_situation, &self);
    const bool has_faults = self.faults.count > 0;
    cw_diagram_clear(&self.scratch);
    cw_map_clear(&self.outcomes);
    cw_map_clear(&self.faults);
    if (has_faults && status != CW_ERR_MEMORY)
        return CW_ERR_INPUT;
    return status == CW_OK && self.has_too_many_outcomes ? CW_ERR_LIMIT : status;
}

/* Whether a dead cell among dead cells comes to life for some layers, place, generation or draws.
 * The bounds are not tight, so the answer may be yes when in truth it is no. */
static bool may_fill_space(const cw_expression *expression, cw_interval ranges[])
{
    cw_input_ranges inputs = cw_widest_input_ranges(expression);
    inputs.states = cw_states_only(0);
    for (size_t i = 0; i < expression->case_count; i++) {
        cw_rule_case each = expression->cases[i];
        if (!cw_states_has(&each.centres, 0))
            continue;
        each.centres = inputs.states;
        cw_case_ranges(expression, &each, &inputs, ranges);
        const cw_interval condition = ranges[each.condition];
        const cw_interval result = ranges[each.result];
        const bool stays_dead = result.least == result.most &&
                                cw_is_index(result.least, expression->n_states) &&
                                expression->tables[each.result_table].of[(int)result.least] == 0;
        if ((condition.least != 0 || condition.most != 0) && !stays_dead)
            return true;
        if (condition.least > 0 || condition.most < 0)
            return false;
    }
    return expression->base && cw_rule_changes_background(expression->base, &(cw_place){0});
}

cw_status cw_compile_expression(cw_rule *rule, cw_program *program, const cw_source *source,
                                cw_diags *diags)
{
    cw_expression *expression = &program->expression;
    bool only_counts = true;
    CW_TRY(expression->base ? base_only_counts(expression, &only_counts) : CW_OK);
    expression->reads = what_is_read(expression) | (only_counts ? 0 : CW_READS_DIRECTIONS);
    rule->chance = expression->draw_count > 0 ? &program->chance : NULL;
    const cw_status status =
        can_survey(expression) ? tabulate(rule, program, source, diags) : CW_ERR_LIMIT;
    rule->is_general = status == CW_ERR_LIMIT;
    if (rule->is_general) {
        program->chance.count = program->chance.question_count = 0;
        expression->sums = NULL;
        cw_interval *ranges = cw_new_ranges();
        if (!ranges)
            return CW_ERR_MEMORY;
        rule->fills_space = may_fill_space(expression, ranges);
        free(ranges);
    }
    rule->sums = expression->sums;
    rule->neighborhood = rule->is_general || rule->chance ? NULL : expression->neighborhood;
    return rule->is_general ? cw_search_for_fault(expression, &rule->stencil, source, diags)
                            : status;
}

void cw_program_clear(cw_program *program)
{
    cw_expression_clear(&program->expression);
    cw_sums_clear(&program->sums);
    cw_rule_free(program->chance.outcomes);
}
