#include "rule/expression/faults.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "rule/chance.h"
#include "rule/expression/ranges.h"

cw_decimal cw_value_words(double value)
{
    cw_decimal words = {"undefined"};
    for (int digits = 15; !isnan(value) && digits <= 17; digits++) {
        words = cw_decimal_text(value + 0.0, digits);
        double read;
        if (cw_decimal_parse(cw_slice_of(words.text), &read) && read == value)
            break;
    }
    return words;
}

cw_code cw_fault_code(cw_fault fault)
{
    return fault.is_no_state ? CW_DIAG_STATE_RANGE : CW_DIAG_BAD_ARITHMETIC;
}

/* Each completes "this can ...". */
static const char *possible_fault_of(const cw_term *term)
{
    switch (term->kind) {
    case CW_TERM_DIVIDE:
    case CW_TERM_REMAINDER:
        return cw_slice_starts_any_case(term->text, "choose") ? "have weights that are all 0"
               : term->is_real ? "divide by zero, or by too small a number"
                               : "divide by zero";
    case CW_TERM_SQRT:
        return "take the square root of a negative number";
    case CW_TERM_LOG:
        return "take the logarithm of a number that is not above 0";
    case CW_TERM_WEIGHT:
        return "have a negative weight";
    case CW_TERM_POWER:
        return term->is_real ? "be a power that does not exist, or that reaches 10^308"
                             : "be a power that does not exist, or that reaches 2^28";
    default:
        return term->is_real ? "reach 10^308, which is too large"
                             : "reach 2^28, which is too large";
    }
}

cw_status cw_report_possible_fault(const cw_expression *expression, cw_fault fault,
                                   const char *example, const cw_source *source, cw_diags *diags)
{
    const cw_place place = cw_at(source, fault.term->text);
    if (fault.is_no_state)
        cw_error(diags, cw_fault_code(fault), place,
                 "this can be something other than a state from 0 to %u", expression->n_states - 1);
    else
        cw_error(diags, cw_fault_code(fault), place, "this can %s", possible_fault_of(fault.term));
    if (fault.is_no_state && fault.term->is_real)
        cw_remedy(diags, "arithmetic with a decimal or a fraction such as 3/8 is not rounded");
    return cw_remedy(diags, "for example with %s", example);
}

char *cw_fault_text(const cw_expression *expression, const cw_evaluation *found)
{
    const cw_term *term = found->fault.term;
    const double left = found->values[term->left];
    const double right = found->values[term->right];
    if (found->fault.is_no_state)
        return cw_sprintf("the result is %s, which is no state from 0 to %u",
                          cw_value_words(found->values[found->deciding->result]).text,
                          expression->n_states - 1);
    if (term->kind == CW_TERM_POWER)
        return cw_sprintf("%s to the power of %s does not exist, or is too large",
                          cw_value_words(left).text, cw_value_words(right).text);
    if (term->kind == CW_TERM_SQRT || term->kind == CW_TERM_LOG)
        return cw_sprintf("%s has no %s", cw_value_words(left).text,
                          term->kind == CW_TERM_LOG ? "logarithm" : "square root");
    if (term->kind == CW_TERM_WEIGHT)
        return cw_sprintf("a weight is %s, and none may be negative", cw_value_words(left).text);
    if ((term->kind == CW_TERM_DIVIDE || term->kind == CW_TERM_REMAINDER) && right == 0)
        return strdup(cw_slice_starts_any_case(term->text, "choose") ? "the weights are all 0"
                                                                     : "this divides by zero");
    return cw_sprintf("this reaches %s, which is too large", term->is_real ? "10^308" : "2^28");
}

/* Whether a fault that a sample met would come with any layers, place and generation. If not, the
 * user's own may avoid it, and the rule must not be refused. */
static bool is_certain(const cw_expression *expression, const cw_evaluation *found,
                       cw_interval ranges[])
{
    if (!(expression->reads & (CW_READS_LAYERS | CW_READS_PLACE | CW_READS_GENERATION)))
        return true;
    const cw_input_ranges inputs = cw_widest_input_ranges(expression);
    cw_case_ranges(expression, found->deciding, &inputs, ranges);
    const cw_interval result = ranges[found->deciding->result];
    return found->fault.is_no_state &&
           (result.most < 0 || result.least > expression->n_states - 1 ||
            ceil(result.least) > result.most);
}

/* The first samples have one state everywhere. The later ones scatter another over it, or any. */
static void fill_sample(const cw_expression *expression, uint64_t number, uint8_t states[],
                        double layers[], size_t layer_count)
{
    const unsigned n_states = expression->n_states;
    assert(n_states >= 2);
    const uint64_t plan = cw_draw_mix(number);
    const uint64_t density = number < n_states ? 0 : plan % 9;
    const bool scatters_any = plan >> 8 & 1;
    for (size_t i = 0; i < expression->size; i++) {
        const uint64_t bits = cw_draw_mix(plan + i);
        const uint64_t scattered = (scatters_any ? bits : plan) >> 16;
        states[i] = (uint8_t)((bits % 8 < density ? scattered : number) % n_states);
        for (size_t layer = 0; layer < layer_count; layer++)
            layers[layer * expression->size + i] =
                ldexp((double)(cw_draw_mix(bits + layer) % 9), (int)((plan >> 32) % 3 * 5) - 3);
    }
    if (number >= n_states)
        states[expression->centre] = (uint8_t)((plan >> 40) % n_states);
}

static size_t layers_read(const cw_expression *expression)
{
    size_t count = 0;
    for (size_t i = 0; i < expression->term_count; i++)
        if (expression->terms[i].kind == CW_TERM_LAYER)
            count = CW_MAX(count, expression->terms[i].table + (size_t)1);
    return count;
}

cw_status cw_search_for_fault(const cw_expression *expression, const cw_stencil *stencil,
                              const cw_source *source, cw_diags *diags)
{
    enum { MOST_SAMPLES = 1024, MOST_WORK = 1 << 21 };
    const size_t size = expression->size;
    const size_t layer_count = layers_read(expression);
    const size_t samples = CW_MIN(MOST_WORK / size / (expression->term_count + 1), MOST_SAMPLES);
    if (samples == 0)
        return CW_OK;
    uint8_t *states = malloc(size);
    double *layers = calloc(layer_count * size + 1, sizeof *layers);
    cw_interval *ranges = cw_new_ranges();
    cw_status status = states && layers && ranges ? CW_OK : CW_ERR_MEMORY;
    for (uint64_t number = 0; status == CW_OK && number < samples; number++) {
        fill_sample(expression, number, states, layers, layer_count);
        const cw_site site = {states,
                              size,
                              .layers = layers,
                              .x = (int64_t)number % 37,
                              .y = (int64_t)number % 41,
                              .generation = number % 43,
                              .is_seeded = true,
                              .moment = number};
        cw_evaluation found;
        cw_evaluate_site(expression, &site, &found);
        if (!found.fault.term || !is_certain(expression, &found, ranges))
            continue;
        char *example = cw_sprintf("these cells:\n%s", cw_stencil_picture(stencil, states).text);
        status = example ? cw_report_possible_fault(expression, found.fault, example, source, diags)
                         : CW_ERR_MEMORY;
        free(example);
    }
    free(states);
    free(layers);
    free(ranges);
    return status;
}
