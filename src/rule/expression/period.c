#include "rule/expression/period.h"

#include <math.h>

#include "base/number.h"
#include "rule/expression/expression.h"

enum { NEVER = CW_LONGEST_PERIOD + 1 };

/* How a term changes with one input. Unless it grows, its value repeats after `length`. If it does,
 * its remainder by any m repeats after m times `length`. */
typedef struct {
    uint16_t length;
    bool grows;
} repetition;

static uint16_t capped(double length)
{
    return (uint16_t)CW_MIN(length, NEVER);
}

static uint16_t common_length(unsigned a, unsigned b)
{
    return capped((double)cw_common_multiple(a, b));
}

static repetition of_operation(const cw_term terms[], const cw_term *term, const repetition known[])
{
    const repetition left = known[term->left];
    const repetition right = known[term->right];
    const uint16_t length = common_length(left.length, right.length);
    if (!left.grows && !right.grows)
        return (repetition){length, false};
    const double divisor =
        terms[term->right].kind == CW_TERM_CONSTANT ? fabs(terms[term->right].number) : 0;
    const bool has_divisor = divisor >= 1 && divisor == floor(divisor);
    if (has_divisor &&
        (term->kind == CW_TERM_REMAINDER || (term->kind == CW_TERM_DIVIDE && !term->is_real)))
        return (repetition){capped(length * divisor), term->kind == CW_TERM_DIVIDE};
    const bool keeps_remainders =
        !term->is_real && (term->kind == CW_TERM_ADD || term->kind == CW_TERM_SUBTRACT ||
                           term->kind == CW_TERM_MULTIPLY);
    return (repetition){keeps_remainders ? length : NEVER, true};
}

static unsigned length_of_case(const cw_expression *expression, const cw_rule_case *wanted,
                               cw_term_kind input)
{
    const cw_term *terms = expression->terms + wanted->first_term;
    repetition known[CW_MOST_TERMS_IN_A_CASE];
    for (size_t i = 0; i < wanted->term_count; i++)
        known[i] = cw_term_has_operands(&terms[i]) ? of_operation(terms, &terms[i], known)
                                                   : (repetition){1, terms[i].kind == input};
    const repetition condition = known[wanted->condition];
    const repetition result = known[wanted->result];
    return condition.grows || result.grows ? NEVER : common_length(condition.length, result.length);
}

static unsigned length_along(const cw_rule *rule, cw_term_kind input, unsigned of_phases)
{
    unsigned length = of_phases;
    for (const cw_expression *words; rule && (words = cw_rule_expression(rule)); rule = words->base)
        for (size_t i = 0; i < words->case_count; i++)
            length = common_length(length, length_of_case(words, &words->cases[i], input));
    return length < NEVER ? length : 0;
}

cw_rule_period cw_rule_full_period(const cw_rule *rule)
{
    const cw_rule_period phases = cw_rule_traits_of(rule).period;
    return (cw_rule_period){length_along(rule, CW_TERM_X, phases.x),
                            length_along(rule, CW_TERM_Y, phases.y),
                            length_along(rule, CW_TERM_GENERATION, phases.time)};
}
