/* Life-like and Generations rules on triangles, such as B45/S34L. */
#include <string.h>

#include "base/array.h"
#include "rule/families/families.h"

/* The neighbours of a triangle that points down, in three rows of five. */
static const struct {
    char letter;
    const char *picture;
} shapes[] = {
    {'\0', "##### ##o## .###."}, {'E', "..#.. .#o#. ....."}, {'V', "##.## #.o.# .###."},
    {'I', "#.#.# .#o#. ..#.."},  {'O', ".#.#. #.o.# .#.#."}, {'B', ".###. ##o## .#.#."},
    {'R', "#...# ..o.. ..#.."},
};

static const char count_digits[] = "0123456789XYZ";

static cw_status add_neighbors(cw_sums *sums, char letter)
{
    size_t shape = 0;
    while (shapes[shape].letter != letter)
        shape++;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -2; dx <= 2; dx++)
            CW_TRY(cw_sums_add_offset(sums, dx, dy,
                                      shapes[shape].picture[6 * (dy + 1) + dx + 2] == '#'));
    return CW_OK;
}

/* The first place in the rule's text that has one of the characters, in either case. */
static cw_slice first_of(const cw_rule_fields *fields, const char *characters)
{
    for (cw_slice rest = fields->parsed; rest.length > 0; rest = cw_slice_skip(rest, 1))
        if (strchr(characters, cw_lower(rest.at[0])))
            return (cw_slice){rest.at, 1};
    return (cw_slice){0};
}

/* `part` gets the letter of the part, and then its counts. */
static cw_status take_counts(cw_rule_fields *fields, const cw_conditions *conditions, unsigned own,
                             char part[])
{
    const size_t neighbors = fields->sums.size - 1;
    *part++ = "BS"[own];
    for (unsigned count = 0; count < CW_COUNT(conditions->of_digit); count++) {
        const cw_condition *condition = &conditions->of_digit[count];
        const uint32_t letters = condition->included | condition->excluded;
        if (letters)
            return cw_fields_refuse(
                fields, first_of(fields, (char[]){(char)('a' + __builtin_ctz(letters)), '\0'}),
                "counts of triangles take no letters");
        if (!condition->named)
            continue;
        if (count > neighbors)
            return cw_fields_refuse(
                fields, first_of(fields, (char[]){cw_lower(count_digits[count]), '\0'}),
                "it counts to %u, but a cell has %zu neighbours", count, neighbors);
        CW_TRY(cw_spans_add(&fields->living[own], count, count));
        *part++ = count_digits[count];
    }
    return CW_OK;
}

cw_status cw_make_triangular_rule(cw_rule_fields *fields, const cw_spelling *spelling,
                                  cw_rule **out)
{
    const bool decays = spelling->family == &cw_generations;
    if (!decays && spelling->family != &cw_two_state)
        return cw_fields_refuse(fields, (cw_slice){0}, "there is no %s rule on triangles",
                                spelling->family->suffix);
    const int64_t states = decays ? spelling->n_states : 2;
    fields->states = (cw_literal){states, states, {0}};
    CW_TRY(cw_fields_check(fields, fields->states, 2, CW_MAX_STATES, "the number of states"));
    CW_TRY(cw_fields_take_states(fields, CW_MAX_STATES));
    const char letter = spelling->triangle_letter;
    CW_TRY(add_neighbors(&fields->sums, letter));
    char parts[2][sizeof count_digits + 1] = {"", ""};
    CW_TRY(take_counts(fields, &spelling->birth, 0, parts[0]));
    CW_TRY(take_counts(fields, &spelling->survival, 1, parts[1]));
    char name[2 * sizeof parts];
    if (states > 2)
        sprintf(name, "%s/%s/%dL%.1s", parts[1] + 1, parts[0] + 1, (int)states, &letter);
    else
        sprintf(name, "%s/%sL%.1s", parts[0], parts[1], &letter);
    fields->outline = (cw_sum_shape){
        name,
        {"a triangular rule", "the count of neighbours in state 1", {parts[0], parts[1]}},
        .reach = letter == 'E' ? 1 : 2,
        CW_TRIANGLES};
    CW_TRY(cw_fields_make_rule(fields, out));
    return cw_allow_for_b0(fields, *out);
}
