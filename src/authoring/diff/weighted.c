/* Each sum() is evaluated for one neighbour at a time, in each state. If all of them add the same,
 * and that is a weight for the place times a worth for the state, the lines are evaluated for every
 * value of that sum. Here CW_ERR_LIMIT means that the rule is of another form, or too large. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "authoring/diff/comparers.h"
#include "base/array.h"
#include "base/number.h"
#include "rule/expression/evaluate.h"

/* In terms evaluated: about a second. */
#define MOST_WORK 200000000.0

typedef struct {
    cw_expression expression; /* a copy that owns its terms, so that its sums can be set */
    const cw_term *terms;     /* as they were */
    const cw_sums *base;
    double *added; /* what each offset adds in each state, by rows of states; NaN until known */
    uint8_t *states;
    bool *absent;
    cw_evaluation evaluation;
} finder;

static bool is_sum(const cw_term *term)
{
    return term->kind == CW_TERM_TOTAL || term->kind == CW_TERM_SUM;
}

static bool is_about_one_neighbor(const cw_term *term)
{
    return term->per_neighbor || term->kind == CW_TERM_CONSTANT;
}

/* Whether neighbours are read only inside sums, and each adds an amount that nothing else sways. */
static bool reads_only_sums(const cw_expression *expression, const cw_rule_case *each)
{
    const cw_term *terms = expression->terms + each->first_term;
    for (const cw_term *term = terms; term < terms + each->term_count; term++) {
        if (term->kind == CW_TERM_CELL && !term->per_neighbor && (term->dx != 0 || term->dy != 0))
            return false;
        if (cw_term_has_operands(term) && (term->per_neighbor || is_sum(term)) &&
            !(is_about_one_neighbor(&terms[term->left]) &&
              is_about_one_neighbor(&terms[term->right])))
            return false;
    }
    return true;
}

static cw_status measure_neighbor(finder *self, size_t offset, unsigned state)
{
    const cw_expression *expression = &self->expression;
    const cw_site site = {self->states, expression->size, .absent = self->absent};
    double *values = self->evaluation.values;
    double *added = &self->added[offset * expression->n_states + state];
    const cw_offset at = expression->offsets[offset];
    *added = self->base
                 ? (double)cw_neighbor_weight(self->base, at.dx, at.dy) * self->base->worth[state]
                 : NAN;
    memset(self->absent, true, expression->size);
    self->absent[offset] = false;
    self->states[offset] = (uint8_t)state;
    for (size_t i = 0; i < expression->case_count; i++) {
        const cw_rule_case *each = &expression->cases[i];
        cw_evaluate_case(expression, each, &(cw_situation){.site = &site}, values);
        for (size_t k = 0; k < each->term_count; k++) {
            if (!is_sum(&self->terms[each->first_term + k]))
                continue;
            *added = isnan(*added) ? values[k] : *added;
            CW_TRY(*added == values[k] ? CW_OK : CW_ERR_LIMIT);
        }
    }
    return cw_is_index(fabs(*added), (unsigned)(CW_LARGEST_WHOLE / expression->size))
               ? CW_OK
               : CW_ERR_LIMIT;
}

/* The worths are the first row of `added` that is not all 0, in lowest terms. */
static cw_status split_into_weights(const finder *self, cw_sums *sums)
{
    const cw_expression *expression = &self->expression;
    const unsigned n_states = sums->n_states = expression->n_states;
    size_t first = 0;
    while (first < expression->size * n_states && self->added[first] == 0)
        first++;
    CW_TRY(first < expression->size * n_states ? CW_OK : CW_ERR_LIMIT);
    const size_t counted = first % n_states; /* a state that is worth something */
    const double *row = self->added + first - counted;
    uint64_t divisor = 0;
    for (unsigned state = 0; state < n_states; state++)
        divisor = cw_common_divisor((uint64_t)fabs(row[state]), divisor);
    for (unsigned state = 0; state < n_states; state++)
        sums->worth[state] = (uint32_t)(fabs(row[state]) / (double)divisor);
    for (size_t i = 0; i < expression->size; i++) {
        row = self->added + i * n_states;
        const int64_t weight = (int64_t)(row[counted] / sums->worth[counted]);
        for (unsigned state = 0; state < n_states; state++)
            CW_TRY(row[state] == (double)weight * sums->worth[state] ? CW_OK : CW_ERR_LIMIT);
        CW_TRY(
            cw_sums_add_offset(sums, expression->offsets[i].dx, expression->offsets[i].dy, weight));
    }
    return CW_OK;
}

static unsigned next_at_sum(finder *self, unsigned own, int64_t sum)
{
    for (size_t i = 0; i < self->expression.term_count; i++)
        if (is_sum(&self->terms[i]))
            self->expression.terms[i] = (cw_term){CW_TERM_CONSTANT, .number = (double)sum};
    cw_evaluate(&self->expression, &(cw_situation){.cells[CW_C] = (uint8_t)own}, &self->evaluation);
    return self->evaluation.deciding || !self->base ? self->evaluation.next
                                                    : cw_next_at_sum(self->base, own, sum);
}

static cw_status find(finder *self, cw_sums *sums)
{
    const cw_expression *expression = &self->expression;
    const double work = (double)expression->n_states * (double)(expression->term_count + 1);
    CW_TRY(work * (double)expression->size <= MOST_WORK / 4 ? CW_OK : CW_ERR_LIMIT);
    for (size_t i = 0; i < expression->case_count; i++)
        CW_TRY(reads_only_sums(expression, &expression->cases[i]) ? CW_OK : CW_ERR_LIMIT);
    for (size_t offset = 0; offset < expression->size; offset++)
        for (unsigned state = 0; state < expression->n_states; state++)
            CW_TRY(measure_neighbor(self, offset, state));
    CW_TRY(split_into_weights(self, sums));
    const cw_span all = cw_possible_sums(sums);
    CW_TRY(work * (double)(all.most - all.least) <= MOST_WORK ? CW_OK : CW_ERR_LIMIT);
    for (unsigned own = 0; own < sums->n_states; own++)
        for (int64_t sum = all.least; sum <= all.most; sum++)
            CW_TRY(cw_sums_add_rung(sums, own, sum, next_at_sum(self, own, sum)));
    return CW_OK;
}

static cw_status find_on_base(const cw_expression *expression, const cw_sums *base, cw_sums *sums)
{
    finder *self = malloc(sizeof *self);
    if (!self)
        return CW_ERR_MEMORY;
    *self = (finder){.expression = *expression,
                     .terms = expression->terms,
                     .base = base,
                     .added = calloc(expression->size * expression->n_states, sizeof(double)),
                     .states = calloc(expression->size, 1),
                     .absent = calloc(expression->size, sizeof(bool))};
    cw_term *terms = self->expression.terms = calloc(expression->term_count + 1, sizeof *terms);
    for (size_t i = 0; terms && i < expression->term_count; i++)
        terms[i] = expression->terms[i];
    const cw_status status =
        terms && self->added && self->states && self->absent ? find(self, sums) : CW_ERR_MEMORY;
    free(terms);
    free(self->added);
    free(self->states);
    free(self->absent);
    free(self);
    return status;
}

/* It recurses through the bases, whose depth is limited when they are read. */
cw_status cw_find_sums(const cw_rule *rule, cw_sums *storage, const cw_sums **sums)
{
    enum { MOST_OFFSETS = 4096 };
    const cw_expression *expression = cw_rule_expression(rule);
    *sums = cw_rule_sums(rule);
    if (!cw_rule_is_general(rule) || cw_rule_irregularity(rule) || expression->neighborhood ||
        expression->size > MOST_OFFSETS)
        return CW_OK;
    cw_sums base_storage = {0};
    const cw_sums *base = NULL;
    cw_status status =
        expression->base ? cw_find_sums(expression->base, &base_storage, &base) : CW_OK;
    if (status == CW_OK)
        status = expression->base && (!base || base->chases)
                     ? CW_ERR_LIMIT
                     : find_on_base(expression, base, storage);
    cw_sums_clear(&base_storage);
    *sums = status == CW_OK ? storage : NULL;
    return status == CW_ERR_LIMIT ? CW_OK : status;
}
