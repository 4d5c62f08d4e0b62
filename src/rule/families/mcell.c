/* MCell's games. None is ever stored inverted. */
#include "base/array.h"
#include "rule/families/families.h"

enum { BLOCK = 9, MOST_WEIGHT = 256, LONGEST_RANGE = 10 };

static const char count_of_ones[] = "the count of cells in state 1";

/* The weights are in reading order. */
static cw_status weigh_block(cw_rule_fields *fields, const int64_t weights[BLOCK])
{
    for (int i = 0; i < BLOCK; i++)
        CW_TRY(cw_sums_add_offset(&fields->sums, i % 3 - 1, i / 3 - 1, weights[i]));
    return CW_OK;
}

static cw_status add_weighted_life(cw_rule_fields *fields)
{
    int64_t weights[BLOCK];
    for (size_t i = 0; i < BLOCK; i++) {
        CW_TRY(cw_fields_check(fields, fields->places[i], -MOST_WEIGHT, MOST_WEIGHT, "a weight"));
        weights[i] = fields->places[i].least;
    }
    CW_TRY(cw_fields_take_states(fields, CW_MAX_STATES));
    CW_TRY(cw_fields_take_living(fields, MOST_WEIGHT));
    /* RB0 has no effect, and a negative sum counts as 0. */
    cw_spans *birth = &fields->living[0];
    if (birth->count > 0 && birth->items[0].least == 0 &&
        birth->items[0].least++ == birth->items[0].most)
        birth->items[0] = birth->items[--birth->count];
    int64_t lowest = 0;
    for (size_t i = 0; i < BLOCK; i++)
        lowest += CW_MIN(weights[i], 0);
    if (fields->living[1].count > 0 && fields->living[1].items[0].least == 0)
        fields->living[1].items[0].least = lowest;
    return weigh_block(fields, weights);
}

static cw_status check_length(const cw_rule_fields *fields, const cw_literals *list, size_t length,
                              const char *field)
{
    if (list->count == length)
        return CW_OK;
    return cw_fields_refuse(fields,
                            list->count
                                ? cw_literal_span(list->items[0], list->items[list->count - 1]).text
                                : (cw_slice){0},
                            "%s needs %zu weights, not %zu", field, length, list->count);
}

static cw_status add_weighted_generations(cw_rule_fields *fields)
{
    enum { MOST_STATES = 16 };
    CW_TRY(cw_fields_take_states(fields, MOST_STATES));
    CW_TRY(check_length(fields, &fields->state_weights, fields->sums.n_states, "SW"));
    CW_TRY(check_length(fields, &fields->entries, BLOCK - 1, "PW"));
    for (unsigned state = 0; state < fields->sums.n_states; state++) {
        CW_TRY(cw_fields_check(fields, fields->state_weights.items[state], 0, UINT8_MAX,
                               "a state's weight"));
        fields->sums.worth[state] = (uint8_t)fields->state_weights.items[state].least;
    }
    int64_t weights[BLOCK] = {0};
    for (size_t i = 0; i < BLOCK - 1; i++) {
        CW_TRY(cw_fields_check(fields, fields->entries.items[i], -MOST_WEIGHT, MOST_WEIGHT,
                               "a weight"));
        weights[i + (i >= BLOCK / 2)] = fields->entries.items[i].least;
    }
    CW_TRY(cw_fields_take_living(fields, INT32_MAX));
    return weigh_block(fields, weights);
}

static cw_status add_rules_table(cw_rule_fields *fields)
{
    enum { SETTINGS = 3, COLUMNS = 10 };
    const cw_literal *literals = fields->entries.items;
    if (fields->entries.count < SETTINGS ||
        fields->entries.count > SETTINGS + COLUMNS * CW_MAX_STATES)
        return cw_fields_refuse(
            fields, (cw_slice){0},
            "a table has three settings, and then ten entries for each of up to 256 states");
    CW_TRY(cw_fields_check(fields, literals[0], 1, 2, "the neighbourhood"));
    CW_TRY(cw_fields_check(fields, literals[1], 0, 1, "whether the cell counts itself"));
    CW_TRY(cw_fields_check(fields, literals[2], 0, 1, "whether all odd states count"));
    const cw_literal *table = literals + SETTINGS;
    const size_t count = fields->entries.count - SETTINGS;
    cw_sums *sums = &fields->sums;
    sums->n_states = (unsigned)CW_MAX((count + COLUMNS - 1) / COLUMNS, 2);
    for (size_t i = 1; i < count; i++) {
        CW_TRY(cw_fields_check(fields, table[i], 0, CW_MAX_STATES - 1, "a state"));
        sums->n_states = CW_MAX(sums->n_states, (unsigned)table[i].least + 1);
    }
    for (size_t i = 0; i < (size_t)COLUMNS * sums->n_states; i++) {
        const unsigned own = (unsigned)(i / COLUMNS);
        sums->worth[own] = literals[2].least ? own % 2 == 1 : own == 1;
        CW_TRY(cw_sums_add_rung(sums, own, (int64_t)(i % COLUMNS),
                                i > 0 && i < count ? (unsigned)table[i].least : 0));
    }
    if (literals[2].least)
        fields->outline.wording.sum = "the count of cells in odd states";
    const int64_t corner = literals[0].least == 1;
    return weigh_block(fields,
                       (int64_t[]){corner, 1, corner, 1, literals[1].least, 1, corner, 1, corner});
}

static cw_status take_runs(cw_rule_fields *fields, const cw_literals *runs, int64_t length,
                           cw_spans *living)
{
    int64_t done = 0;
    for (size_t i = 0; i < runs->count; done += runs->items[i++].least) {
        const cw_literal run = runs->items[i];
        if (done + run.least > length)
            return cw_fields_refuse(fields, run.text,
                                    "in this neighbourhood a list has at most %d letters",
                                    (int)length);
        CW_TRY(run.most && run.least ? cw_spans_add(living, done, done + run.least - 1) : CW_OK);
    }
    return CW_OK;
}

static cw_status add_general_binary(cw_rule_fields *fields)
{
    static const int64_t square[] = {128, 1, 2, 64, 0, 4, 32, 16, 8};
    static const int64_t diamond[] = {0, 1, 0, 8, 0, 2, 0, 4, 0};
    const bool is_square = fields->shape != 'N';
    CW_TRY(cw_fields_take_states(fields, CW_MAX_STATES));
    CW_TRY(take_runs(fields, &fields->survival, is_square ? 256 : 16, &fields->living[1]));
    CW_TRY(take_runs(fields, &fields->birth, is_square ? 256 : 16, &fields->living[0]));
    return weigh_block(fields, is_square ? square : diamond);
}

static cw_status add_neumann_binary(cw_rule_fields *fields)
{
    const cw_slice digits = fields->digits;
    const int64_t base = digits.at[0] - '0';
    CW_TRY(cw_fields_check(fields, (cw_literal){base, base, {digits.at, 1}}, 2, 3,
                           "the number of states"));
    const int64_t row = base * base * base * base;
    if ((int64_t)digits.length - 1 != base * row)
        return cw_fields_refuse(fields, cw_slice_skip(digits, 1),
                                "%d states need %d digits after the first, not %zu", (int)base,
                                (int)(base * row), digits.length - 1);
    fields->sums = (cw_sums){.n_states = (unsigned)base, .worth = {0, 1, 2}};
    for (int64_t i = 0; i < base * row; i++) {
        const int64_t next = digits.at[i + 1] - '0';
        CW_TRY(cw_fields_check(fields, (cw_literal){next, next, {digits.at + i + 1, 1}}, 0,
                               base - 1, "a state"));
        CW_TRY(cw_sums_add_rung(&fields->sums, (unsigned)(i / row), i % row, (unsigned)next));
    }
    return weigh_block(fields,
                       (int64_t[]){0, base * base * base, 0, 1, 0, base * base, 0, base, 0});
}

static cw_status add_vote(cw_rule_fields *fields)
{
    CW_TRY(cw_fields_take_states(fields, 2));
    for (size_t i = 0; i < 2 * fields->digits.length; i++) {
        const int64_t count = fields->digits.at[i / 2] - '0';
        CW_TRY(cw_spans_add(&fields->living[i % 2], count, count));
    }
    return weigh_block(fields, (int64_t[]){1, 1, 1, 1, 1, 1, 1, 1, 1});
}

static cw_status add_cyclic(cw_rule_fields *fields)
{
    CW_TRY(cw_fields_check(fields, fields->range, 1, LONGEST_RANGE, "the range, after R,"));
    CW_TRY(cw_fields_check(fields, fields->threshold, !fields->threshold.text.at, INT16_MAX,
                           "the threshold, after T,"));
    CW_TRY(cw_fields_take_states(fields, CW_MAX_STATES));
    CW_TRY(cw_add_shape(fields));
    cw_sums *sums = &fields->sums;
    sums->chases = sums->skips_outside = !fields->is_excitable;
    for (unsigned own = 0; own < sums->n_states; own++) {
        if (own == 0 || !fields->is_excitable)
            CW_TRY(cw_sums_add_rung(sums, own, INT64_MIN, own));
        CW_TRY(cw_sums_add_rung(sums, own, fields->threshold.least, (own + 1) % sums->n_states));
    }
    if (fields->is_excitable)
        fields->outline.wording.sum = count_of_ones;
    return CW_OK;
}

static cw_status add_line_binary(cw_rule_fields *fields)
{
    const int64_t range = fields->range.least;
    const cw_slice digits = fields->digits;
    CW_TRY(cw_fields_check(fields, fields->range, 1, 4, "the range"));
    CW_TRY(cw_fields_take_states(fields, 2));
    for (size_t bit = 0; bit < 4 * digits.length; bit++) {
        const char *digit = cw_slice_end(digits) - 1 - bit / 4;
        if (!(cw_digit_value(*digit) >> bit % 4 & 1))
            continue;
        if (bit >> (2 * range + 1))
            return cw_fields_refuse(fields, (cw_slice){digit, 1},
                                    "at this range the number has at most %d bits",
                                    1 << (2 * range + 1));
        CW_TRY(cw_spans_add(&fields->living[0], (int64_t)bit, (int64_t)bit));
        CW_TRY(cw_spans_add(&fields->living[1], (int64_t)bit, (int64_t)bit));
    }
    for (int64_t dx = -range; dx <= range; dx++)
        CW_TRY(cw_sums_add_offset(&fields->sums, dx, 0, INT64_C(1) << (range - dx)));
    fields->outline.reach = range;
    fields->outline.row_by_row = true;
    return CW_OK;
}

static cw_status add_line_totalistic(cw_rule_fields *fields)
{
    const int64_t range = fields->range.least;
    CW_TRY(cw_fields_check(fields, fields->range, 1, LONGEST_RANGE, "the range, after R,"));
    CW_TRY(cw_fields_check(fields, fields->middle, 0, 1, "M"));
    CW_TRY(cw_fields_take_states(fields, CW_MAX_STATES));
    CW_TRY(cw_fields_take_living(fields, INT32_MAX));
    for (int64_t dx = -range; dx <= range; dx++)
        CW_TRY(cw_sums_add_offset(&fields->sums, dx, 0, dx ? 1 : fields->middle.least));
    fields->outline.reach = range;
    fields->outline.row_by_row = true;
    return CW_OK;
}

const cw_mcell_game *cw_mcell_game_named(cw_slice name)
{
    static const cw_mcell_game games[] = {
        {"Weighted Life", CW_WEIGHTED_LIFE_NOTATION, add_weighted_life,
         .wording = {"a Weighted Life rule", .sum = "the weighted sum of the cells in state 1"}},
        {"Weighted Generations", CW_WEIGHTED_GENERATIONS_NOTATION, add_weighted_generations,
         .wording = {"a Weighted Generations rule",
                     .sum = "the sum of the neighbours, weighted by place and by state,"}},
        {"Rules table", CW_RULES_TABLE_NOTATION, add_rules_table,
         .wording = {"an MCell rules table", .sum = count_of_ones}},
        {"General binary", CW_GENERAL_BINARY_NOTATION, add_general_binary,
         .wording = {"a General binary rule",
                     "the number whose bits are the neighbours in state 1, clockwise from north,",
                     .parts = {"the list B", "the list S"}}},
        {"Neumann binary", CW_DIGITS_NOTATION, add_neumann_binary,
         .wording = {"a Neumann binary rule",
                     .sum = "the number whose digits are the states of N, E, S and W"}},
        {"Vote for Life", CW_DIGITS_NOTATION, add_vote,
         .wording = {"a Vote for Life rule", "the count of live cells in the 3x3 block",
                     .parts = {"the rule's digits", "the rule's digits"}}},
        {"Cyclic CA", CW_CYCLIC_NOTATION, add_cyclic,
         .wording = {"a cyclic rule", .sum = "the count of neighbours in the next state"}},
        {"Margolus", CW_MARGOLUS_NOTATION, .add_sums = NULL},
        {"1-D binary", CW_LINE_BINARY_NOTATION, add_line_binary,
         .wording = {"a 1-D binary rule", "the number whose bits are the cells, from the west,",
                     .parts = {"the bits that are set in W", "the bits that are set in W"}}},
        {"1-D totalistic", CW_LINE_TOTALISTIC_NOTATION, add_line_totalistic,
         .wording = {"a 1-D totalistic rule", .sum = count_of_ones}},
    };
    for (size_t i = 0; i < CW_COUNT(games); i++)
        if (cw_slice_is_any_case(name, games[i].name))
            return &games[i];
    return NULL;
}
