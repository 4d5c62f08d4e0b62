/* Range rules: Larger than Life and HROT. */
#include <string.h>

#include "base/array.h"
#include "rule/families/families.h"
#include "rule/model.h"

static cw_status take_worths(cw_rule_fields *fields)
{
    const cw_slice digits = fields->worths;
    if (digits.at && digits.length != fields->sums.n_states)
        return cw_fields_refuse(fields, digits, "there are %zu weights for %u states",
                                digits.length, fields->sums.n_states);
    for (size_t state = 0; digits.at && state < digits.length; state++)
        fields->sums.worth[state] = (uint8_t)cw_digit_value(digits.at[state]);
    return CW_OK;
}

/* The lowest bit of a mask stands for one neighbour, and the highest for all of them. */
static cw_status take_mask(cw_rule_fields *fields, cw_slice mask, cw_literals *counts)
{
    const size_t needed = (fields->sums.size - 1) / 4;
    if (mask.at && mask.length != needed)
        return cw_fields_refuse(fields, mask,
                                "at this range 'b' and 's' are each followed by %zu hexadecimal "
                                "digits, not %zu",
                                needed, mask.length);
    for (size_t bit = 0; bit < 4 * mask.length; bit++) {
        const char *digit = cw_slice_end(mask) - 1 - bit / 4;
        const int64_t count = (int64_t)bit + 1;
        if (cw_digit_value(*digit) >> bit % 4 & 1)
            CW_TRY(cw_literals_add(counts, (cw_literal){count, count, {digit, 1}}));
    }
    return CW_OK;
}

/* The greatest number that the rule's text may have. */
static int64_t greatest_sum(const cw_rule_fields *fields)
{
    const cw_sums *sums = &fields->sums;
    int64_t weight = 0;
    for (size_t i = 0; i < sums->size; i++)
        weight += CW_MAX(sums->offsets[i].weight, 0);
    int64_t worth = 0;
    for (unsigned state = 0; state < sums->n_states; state++)
        worth = CW_MAX(worth, sums->worth[state]);
    return weight * worth + (fields->shape == 'W' ? fields->middle.least : 0);
}

static char *format_part(const cw_rule_fields *fields, unsigned own)
{
    const cw_spans *spans = &fields->living[own];
    const char *letter = own ? "S" : "B";
    return fields->has_lists ? cw_spans_format(spans, letter)
                             : cw_sprintf("%s%lld..%lld", letter, (long long)spans->items->least,
                                          (long long)spans->items->most);
}

/* As Golly writes it. NULL without memory. */
static char *canonical_name(const cw_rule_fields *fields, char *const parts[2])
{
    const unsigned states = fields->sums.n_states;
    const char *middle = fields->has_lists ? "" : fields->middle.least ? "M1," : "M0,";
    const cw_slice digits = strchr("@W", fields->shape) ? fields->digits : cw_slice_of("");
    const cw_slice worths = fields->worths.at ? fields->worths : cw_slice_of("");
    const char shape[] = {',', 'N', fields->shape, '\0'};
    char *name = cw_sprintf("R%d,C%u,%s%s,%s%s%.*s%s%.*s%.1s", (int)fields->range.least,
                            states > 2 ? states : 0, middle, parts[1], parts[0],
                            fields->has_lists && fields->shape == 'M' ? "" : shape,
                            (int)digits.length, digits.at, worths.length ? "," : "",
                            (int)worths.length, worths.at, &fields->tiling);
    for (char *at = name; at && *at; at++)
        *at = (char)(*at >= 'a' && *at <= 'f' ? *at - 'a' + 'A' : *at);
    return name;
}

cw_status cw_allow_for_b0(const cw_rule_fields *fields, cw_rule *rule)
{
    if (!rule->fills_space || fields->sums.worth[0] > 0)
        return CW_OK;
    cw_slice fault = {0};
    for (size_t i = 0; i < fields->birth.count; i++)
        fault = fields->birth.items[i].least == 0 ? fields->birth.items[i].text : fault;
    return rule->n_states > 2 ? cw_fields_refuse(fields, fault, "B0 needs a rule of two states")
                              : cw_summing_rule_add_stored(rule);
}

static const char *name_of_sum(const cw_rule_fields *fields)
{
    if (fields->worths.at)
        return "the sum of the cells, weighted by place and by state,";
    if (strchr("GW", fields->shape))
        return "the weighted sum of the cells in state 1";
    return fields->middle.least ? "the count of cells in state 1, with the cell itself,"
                                : "the count of cells in state 1, without the cell itself,";
}

cw_status cw_make_range_rule(cw_rule_fields *fields, cw_rule **out)
{
    CW_TRY(cw_add_shape(fields));
    CW_TRY(cw_fields_take_states(fields, CW_MAX_STATES));
    CW_TRY(take_worths(fields));
    CW_TRY(take_mask(fields, fields->masks[0], &fields->birth));
    CW_TRY(take_mask(fields, fields->masks[1], &fields->survival));
    CW_TRY(cw_fields_take_living(fields, greatest_sum(fields)));
    char **parts = fields->parts;
    parts[0] = format_part(fields, 0);
    parts[1] = format_part(fields, 1);
    fields->name = parts[0] && parts[1] ? canonical_name(fields, parts) : NULL;
    fields->outline.name = fields->name;
    fields->outline.wording =
        (cw_sum_wording){"a range rule", name_of_sum(fields), {parts[0], parts[1]}};
    CW_TRY(fields->name ? cw_fields_make_rule(fields, out) : CW_ERR_MEMORY);
    return cw_allow_for_b0(fields, *out);
}
