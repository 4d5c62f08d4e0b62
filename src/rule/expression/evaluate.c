#include "rule/expression/evaluate.h"

#include <assert.h>
#include <math.h>

#include "rule/chance.h"
#include "rule/diagrammed.h"

static size_t size_of(const cw_expression *expression, const cw_situation *situation)
{
    return situation->site ? situation->site->size : expression->size;
}

/* 0 for the cell itself, and for a neighbour that is not there. */
static int32_t weight_of(const cw_expression *expression, const cw_site *site, size_t number)
{
    if (site && site->absent && site->absent[number])
        return 0;
    return site && site->is_graph ? number > 0 : expression->offsets[number].weight;
}

static uint8_t state_of(const cw_expression *expression, const cw_situation *situation,
                        size_t number)
{
    if (situation->site)
        return situation->site->states[number];
    const cw_offset offset = expression->offsets[number];
    return situation->cells[cw_cell_at(offset.dx, offset.dy)];
}

static double sum_of(const cw_expression *expression, const uint8_t table[],
                     const cw_situation *situation)
{
    int64_t sum = 0;
    if (!situation->site && situation->group_count > 0)
        for (unsigned i = 0; i < situation->group_count; i++)
            sum += (int64_t)situation->groups[i].weight * table[situation->groups[i].state];
    else
        for (size_t i = 0; i < size_of(expression, situation); i++)
            sum += (int64_t)weight_of(expression, situation->site, i) *
                   table[state_of(expression, situation, i)];
    return (double)sum;
}

/* `ordinal` counts the neighbours from 1, and is 0 for a draw that is not made for a neighbour. */
static double draw(const cw_term *term, const cw_situation *situation, size_t ordinal)
{
    const cw_site *site = situation->site;
    if (!site || !site->is_seeded) {
        const uint64_t draws = site ? 0 : situation->draws;
        return term->kind == CW_TERM_RANDOM ||
               (term->index < CW_MOST_DRAWS && draws >> term->index & 1);
    }
    const uint32_t number =
        cw_draw_number(site->moment, cw_draw_use(term->index, ordinal), site->draw_x, site->draw_y);
    return term->kind == CW_TERM_DRAW ? number < term->number : (number + 1.0) * 0x1p-32;
}

/* `neighbor` is the number of the offset that a `per_neighbor` term is about. */
static double input_value(const cw_expression *expression, const cw_term *term,
                          const cw_situation *situation, size_t neighbor, size_t ordinal)
{
    const cw_site *site = situation->site;
    const size_t number = term->per_neighbor ? neighbor : site && site->is_graph ? 0 : term->index;
    switch (term->kind) {
    case CW_TERM_CONSTANT:
        return term->number;
    case CW_TERM_CELL:
        return expression->tables[term->table].of[state_of(expression, situation, number)];
    case CW_TERM_LAYER:
        return site && site->layers ? site->layers[term->table * site->size + number] : 0;
    case CW_TERM_OFFSET:
        return site && site->is_graph
                   ? 0
                   : cw_offset_value(expression, term, expression->offsets[number]);
    case CW_TERM_SUM:
        return sum_of(expression, expression->tables[term->table].of, situation);
    case CW_TERM_X:
        return site ? (double)site->x : 0;
    case CW_TERM_Y:
        return site ? (double)site->y : 0;
    case CW_TERM_GENERATION:
        return site ? (double)site->generation : 0;
    default:
        return draw(term, situation, ordinal);
    }
}

double cw_input_value(const cw_expression *expression, const cw_term *term,
                      const cw_situation *situation)
{
    return input_value(expression, term, situation, 0, 0);
}

/* It stops at a fault, so that the values are those of the neighbour that caused it. */
static double total_of(const cw_expression *expression, const cw_term terms[], const cw_term *total,
                       const cw_situation *situation, double values[])
{
    const cw_site *site = situation->site;
    const cw_term addition = {CW_TERM_ADD, .is_real = total->is_real};
    double sum = 0;
    for (size_t i = 0, ordinal = 0; i < size_of(expression, situation) && !isnan(sum); i++) {
        ordinal += site && site->is_graph ? i > 0 : expression->offsets[i].weight != 0;
        if (weight_of(expression, site, i) == 0)
            continue;
        for (size_t number = total->index; number <= total->left; number++) {
            const cw_term *term = &terms[number];
            if (term->per_neighbor)
                values[number] =
                    cw_term_is_operation(term)
                        ? cw_term_apply(expression, term, values[term->left], values[term->right])
                        : input_value(expression, term, situation, i, ordinal);
        }
        sum = cw_term_apply(expression, &addition, sum, values[total->left]);
    }
    return sum;
}

void cw_evaluate_case(const cw_expression *expression, const cw_rule_case *wanted,
                      const cw_situation *situation, double values[])
{
    const cw_term *terms = expression->terms + wanted->first_term;
    for (size_t i = 0; i < wanted->term_count; i++) {
        const cw_term *term = &terms[i];
        if (term->per_neighbor)
            values[i] = 0;
        else if (cw_term_is_operation(term))
            values[i] = cw_term_apply(expression, term, values[term->left], values[term->right]);
        else if (term->kind == CW_TERM_TOTAL)
            values[i] = total_of(expression, terms, term, situation, values);
        else
            values[i] = cw_input_value(expression, term, situation);
    }
}

/* Follows a term that has no value down to the one that had none first. */
static const cw_term *origin_of_fault(const cw_expression *expression, const cw_term terms[],
                                      const double values[], cw_term_number number)
{
    for (;;) {
        const cw_term *term = &terms[number];
        if (isnan(values[term->left]))
            number = term->left;
        else if (isnan(values[term->right]) &&
                 cw_term_needs_right(expression, term, values[term->left]))
            number = term->right;
        else
            return term;
    }
}

static void take_result(const cw_expression *expression, const cw_rule_case *deciding,
                        cw_evaluation *found)
{
    const cw_term *terms = expression->terms + deciding->first_term;
    const double *values = found->values;
    const cw_term_number last =
        isnan(values[deciding->condition]) ? deciding->condition : deciding->result;
    found->deciding = deciding;
    if (isnan(values[last]))
        found->fault = (cw_fault){origin_of_fault(expression, terms, values, last), false};
    else if (!cw_is_index(values[last], expression->n_states))
        found->fault = (cw_fault){&terms[last], true};
    else
        found->next = expression->tables[deciding->result_table].of[(int)values[last]];
}

void cw_evaluate(const cw_expression *expression, const cw_situation *situation,
                 cw_evaluation *found)
{
    const bool is_graph = situation->site && situation->site->is_graph;
    found->next = state_of(expression, situation, is_graph ? 0 : expression->centre);
    found->deciding = NULL;
    found->fault = (cw_fault){0};
    for (size_t i = 0; i < expression->case_count && !found->deciding; i++) {
        const cw_rule_case *each = &expression->cases[i];
        if (!cw_states_has(&each->centres, found->next))
            continue;
        cw_evaluate_case(expression, each, situation, found->values);
        if (found->values[each->condition] != 0)
            take_result(expression, each, found);
    }
}

void cw_evaluate_site(const cw_expression *expression, const cw_site *site, cw_evaluation *found)
{
    assert(site); /* so the rest of the situation, which is large, need not be cleared */
    cw_situation situation;
    situation.site = site;
    cw_evaluate(expression, &situation, found);
}

char *cw_situation_text(const cw_expression *expression, const cw_situation *situation)
{
    const cw_neighborhood *neighborhood = expression->neighborhood;
    if (neighborhood)
        return cw_sprintf("%s = %s:\n%s", cw_block_order(neighborhood).text,
                          cw_block_inputs(neighborhood, situation->cells).text,
                          cw_block_picture(neighborhood, situation->cells).text);
    char text[CW_MAX_STATES * sizeof ", 1000000 in state 255" + 64];
    char *end =
        text + sprintf(text, "a cell in state %u, and of its neighbours", situation->cells[CW_C]);
    for (unsigned i = 0, shown = 0; i < situation->group_count; i++)
        if (situation->groups[i].weight > 0)
            end += sprintf(end, "%s %d in state %u", shown++ ? "," : "",
                           situation->groups[i].weight, situation->groups[i].state);
    return strdup(text);
}
