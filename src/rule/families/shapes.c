/* The shapes of range rules: which offsets count, and how much. */
#include <stdlib.h>
#include <string.h>

#include "rule/families/families.h"

static bool is_in_triangle(int64_t dx, int64_t dy, int64_t range)
{
    return llabs(dx) <= (dy >= 0 ? 2 * range - dy : 2 * range + 1 + dy);
}

bool cw_is_in_shape(char letter, int64_t dx, int64_t dy, int64_t range)
{
    const bool on_axis = dx == 0 || dy == 0;
    switch (letter) {
    case 'N':
        return llabs(dx) + llabs(dy) <= range;
    case 'C':
        return dx * dx + dy * dy <= range * range + range;
    case '2':
        return dx * dx + dy * dy <= range * range;
    case 'B':
        return (dx + dy) % 2 != 0;
    case 'D':
        return (dx + dy) % 2 == 0;
    case '+':
        return on_axis;
    case 'X':
        return llabs(dx) == llabs(dy);
    case '*':
        return on_axis || llabs(dx) == llabs(dy);
    case '#':
        return llabs(dx) == 1 || llabs(dy) == 1;
    case 'H':
        return llabs(dx - dy) <= range;
    case 'A':
        return on_axis || dx == dy;
    case '3':
        return on_axis ? dx + dy < 0 : dx == dy && dx > 0;
    case 'L':
        return is_in_triangle(dx, dy, range);
    default:
        return true;
    }
}

/* A weight of one or two hexadecimal digits, whose top bit is its sign. */
static int64_t written_weight(cw_slice digits, size_t number, size_t count)
{
    const bool is_wide = digits.length > count;
    const unsigned sign = is_wide ? 0x80 : 0x8;
    const unsigned value = is_wide ? cw_digit_value(digits.at[2 * number]) << 4 |
                                         cw_digit_value(digits.at[2 * number + 1])
                                   : cw_digit_value(digits.at[number]);
    return value & sign ? -(int64_t)(value - sign) : value;
}

static int64_t weight_at(const cw_rule_fields *fields, int64_t dx, int64_t dy)
{
    const int64_t range = fields->range.least;
    const int64_t side = 2 * range + 1;
    const int64_t number = (dy + range) * side + dx + range;
    const bool is_centre = dx == 0 && dy == 0;
    const int64_t itself = is_centre ? fields->middle.least : 0;
    if (fields->shape == 'W')
        return written_weight(fields->digits, (size_t)number, (size_t)(side * side));
    if (fields->shape == 'G')
        return (range + 1 - llabs(dx)) * (range + 1 - llabs(dy)) + itself;
    if (is_centre)
        return itself;
    const int64_t bit = number - (number > side * side / 2);
    return fields->shape == '@' ? cw_digit_value(fields->digits.at[bit / 4]) >> (3 - bit % 4) & 1
                                : cw_is_in_shape(fields->shape, dx, dy, range);
}

static cw_status check_shape(const cw_rule_fields *fields)
{
    const char letter = fields->shape;
    CW_TRY(cw_fields_check(fields, fields->range, 1,
                           letter == 'G'   ? CW_MAX_REACH / 10
                           : letter == 'L' ? CW_MAX_REACH / 2
                                           : CW_MAX_REACH,
                           "the range"));
    CW_TRY(cw_fields_check(fields, fields->middle, 0, 1, "M"));
    const size_t side = 2 * (size_t)fields->range.least + 1;
    const size_t digits = fields->digits.length;
    if (letter >= '0' && letter <= '9' && letter != '2' && letter != '3')
        return cw_fields_refuse(fields, fields->digits, "there is no shape '%c'", letter);
    if (letter == '@' && digits != side * side / 4)
        return cw_fields_refuse(fields, fields->digits,
                                "at this range a mask has %zu digits, not %zu", side * side / 4,
                                digits);
    if (letter == 'W' && digits != side * side && digits != 2 * side * side)
        return cw_fields_refuse(fields, fields->digits,
                                "at this range the weights have %zu or %zu digits, not %zu",
                                side * side, 2 * side * side, digits);
    return CW_OK;
}

cw_status cw_add_shape(cw_rule_fields *fields)
{
    cw_sum_shape *shape = &fields->outline;
    if (!fields->shape)
        fields->shape = 'M';
    CW_TRY(check_shape(fields));
    const int64_t range = fields->range.least;
    const int drawn = fields->tiling ? fields->tiling : fields->shape;
    shape->reach = fields->shape == 'L' ? 2 * range : range;
    shape->tiling = drawn == 'L' ? CW_TRIANGLES : strchr("HA3", drawn) ? CW_HEXAGONS : CW_SQUARES;
    for (int64_t dy = -range; dy <= range; dy++)
        for (int64_t dx = -shape->reach; dx <= shape->reach; dx++)
            CW_TRY(cw_sums_add_offset(&fields->sums, dx, dy, weight_at(fields, dx, dy)));
    return CW_OK;
}
