/* The functions that a line can call. */
#include <math.h>

#include "base/array.h"
#include "base/choices.h"
#include "rule/logic/reader.h"

static const char *const names[] = {
    [CW_CALLS_COUNT] = "count",   [CW_CALLS_AT] = "at",         [CW_CALLS_CHANCE] = "chance",
    [CW_CALLS_CHOOSE] = "choose", [CW_CALLS_AROUND] = "around", [CW_CALLS_SUM] = "sum",
    [CW_CALLS_MIN] = "min",       [CW_CALLS_MAX] = "max",       [CW_CALLS_ABS] = "abs",
    [CW_CALLS_FLOOR] = "floor",   [CW_CALLS_SQRT] = "sqrt",     [CW_CALLS_EXP] = "exp",
    [CW_CALLS_LOG] = "log",
};

static cw_slice function_name(const cw_phrase *call)
{
    return cw_slice_trim(cw_take_until(&(cw_slice){call->text.at, call->text.length}, '('));
}

cw_function cw_logic_function(const cw_logic_reader *reader, const cw_phrase *call)
{
    const cw_slice name = function_name(call);
    if (cw_logic_find(reader, CW_LAYER_NAME, name, NULL))
        return CW_CALLS_LAYER;
    for (unsigned function = CW_CALLS_COUNT; function < CW_COUNT(names); function++)
        if (cw_slice_is_any_case(name, names[function]))
            return (cw_function)function;
    return CW_CALLS_UNKNOWN;
}

static cw_term_number refuse_unknown(cw_logic_reader *reader, const cw_phrase *call)
{
    cw_choices choices = {.suggestion.typed = function_name(call)};
    for (unsigned function = CW_CALLS_COUNT; function < CW_COUNT(names); function++)
        cw_choices_offer(&choices, names[function]);
    return cw_logic_check(reader, cw_choices_refuse(&choices, "function", CW_DIAG_BAD_LOGIC,
                                                    cw_at(reader->source, choices.suggestion.typed),
                                                    reader->diags));
}

/* The probability times 2^32, rounded down. A quotient of two whole numbers is taken exactly, since
 * the nearest double can give 1 more, and stored seeds must go on giving the same draws. */
static uint32_t odds_of(const cw_term terms[], const cw_term *probability)
{
    const double numerator = terms[probability->left].number;
    const double denominator = terms[probability->right].number;
    if (probability->index == CW_TERM_DIVIDE && cw_is_index(numerator, CW_LARGEST_WHOLE) &&
        cw_is_index(denominator, CW_LARGEST_WHOLE))
        return (uint32_t)(((uint64_t)numerator << 32) / (uint64_t)denominator);
    return (uint32_t)(probability->number * 0x1p32);
}

/* Takes the next use of chance. */
static cw_term_number add_draw(cw_logic_reader *reader, const cw_phrase *call, cw_term_kind kind,
                               double odds)
{
    return cw_logic_add_term(reader, (cw_term){kind, kind == CW_TERM_RANDOM,
                                               .index = reader->uses++, .number = odds,
                                               .per_neighbor = call->in_sum, .text = call->text});
}

/* Whether the argument is one name, or is made of numbers alone. A probability outside 0 to 1 is
 * then a mistake, while that of a formula is clamped. A `let` counts as what it names. */
static bool is_plain(const cw_logic_reader *reader, const cw_phrase *argument)
{
    const cw_phrase *phrases = reader->phrases;
    size_t meaning;
    while (argument->kind == CW_PHRASE_NAME &&
           cw_logic_find(reader, CW_LET_NAME, argument->text, &meaning) &&
           &phrases[meaning] < argument)
        argument = &phrases[meaning];
    for (const cw_phrase *each = &phrases[argument->first]; each < argument; each++)
        if (each->kind == CW_PHRASE_NAME)
            return false;
    return true;
}

static cw_term_number call_chance(cw_logic_reader *reader, const cw_phrase *call)
{
    const cw_phrase *argument = &reader->phrases[call->left];
    if (!cw_logic_need_value(reader, argument->term))
        return 0;
    const cw_term given = reader->terms[argument->term];
    if (given.kind != CW_TERM_CONSTANT)
        return cw_logic_join(reader, call->text, CW_TERM_AT_MOST,
                             add_draw(reader, call, CW_TERM_RANDOM, 0), argument->term);
    if ((given.number < 0 || given.number > 1) && !given.is_own_state && is_plain(reader, argument))
        return cw_logic_refuse(reader, argument->text,
                               "a probability is from 0 to 1, such as 0.25 or 1/4");
    if (given.number <= 0 || given.number >= 1)
        return cw_logic_constant(reader, call->text, given.number >= 1);
    return add_draw(reader, call, CW_TERM_DRAW, odds_of(reader->terms, &given));
}

/* The choice is the number of the shares w0, w0 + w1 ... of the total that the draw is above. */
static cw_term_number call_choose(cw_logic_reader *reader, const cw_phrase *call,
                                  cw_term_number list)
{
    const cw_phrase real = {.text = call->text, .in_doubles = true};
    cw_term_number totals[CW_MOST_TERMS_IN_A_CASE];
    size_t count = 0;
    for (cw_term_number item; cw_logic_take_item(reader, &list, &item); count++) {
        item = cw_logic_calculate(reader, &real, CW_TERM_WEIGHT, item, item);
        totals[count] =
            count ? cw_logic_calculate(reader, &real, CW_TERM_ADD, totals[count - 1], item) : item;
    }
    if (count < 2)
        return cw_logic_refuse(reader, call->text, "choose() takes two or more weights");
    const cw_term_number draw = add_draw(reader, call, CW_TERM_RANDOM, 0);
    cw_term_number choice = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        const cw_term_number share =
            cw_logic_calculate(reader, &real, CW_TERM_DIVIDE, totals[i], totals[count - 1]);
        const cw_term_number is_above =
            cw_logic_join(reader, call->text, CW_TERM_LESS, share, draw);
        choice = i ? cw_logic_join(reader, call->text, CW_TERM_ADD, choice, is_above) : is_above;
    }
    return choice;
}

static cw_term_number call_at(cw_logic_reader *reader, const cw_phrase *call, cw_term_number list)
{
    int offset[2] = {0};
    size_t count = 0;
    bool is_constant = true;
    for (cw_term_number item; cw_logic_take_item(reader, &list, &item); count++) {
        const cw_term *term = &reader->terms[item];
        is_constant &=
            term->kind == CW_TERM_CONSTANT && cw_is_index(fabs(term->number), CW_LARGEST_WHOLE);
        offset[count % 2] = is_constant ? (int)term->number : 0;
    }
    if (count != 2 || !is_constant)
        return cw_logic_refuse(reader, call->text,
                               "at() takes two constant whole numbers, as in at(-2, 0)");
    return cw_logic_cell(reader, call->text, offset[0], offset[1]);
}

static cw_term_number call_layer(cw_logic_reader *reader, const cw_phrase *call,
                                 cw_term_number cell)
{
    const cw_term term = reader->terms[cell];
    if (term.kind != CW_TERM_CELL && !term.is_own_state)
        return cw_logic_refuse(reader, reader->phrases[call->left].text,
                               "a layer is read at a cell, such as N, it or at(2, 0)");
    size_t layer = 0;
    cw_logic_find(reader, CW_LAYER_NAME, function_name(call), &layer);
    return cw_logic_add_term(reader,
                             (cw_term){CW_TERM_LAYER, true, .table = (uint32_t)layer, .dx = term.dx,
                                       term.dy, term.per_neighbor, .text = call->text});
}

static cw_term_number fold_list(cw_logic_reader *reader, const cw_phrase *call, cw_term_kind kind,
                                cw_term_number list)
{
    cw_term_number result = 0;
    cw_logic_take_item(reader, &list, &result);
    cw_logic_need_value(reader, result);
    for (cw_term_number item; cw_logic_take_item(reader, &list, &item);)
        result = cw_logic_calculate(reader, call, kind, result, item);
    return result;
}

cw_term_number cw_logic_call(cw_logic_reader *reader, const cw_phrase *call)
{
    static const cw_term_kind kinds[] = {
        [CW_CALLS_MIN] = CW_TERM_LEAST,   [CW_CALLS_MAX] = CW_TERM_GREATEST,
        [CW_CALLS_FLOOR] = CW_TERM_FLOOR, [CW_CALLS_SQRT] = CW_TERM_SQRT,
        [CW_CALLS_EXP] = CW_TERM_EXP,     [CW_CALLS_LOG] = CW_TERM_LOG};
    const cw_term_number argument = reader->phrases[call->left].term;
    switch (call->function) {
    case CW_CALLS_UNKNOWN:
        return refuse_unknown(reader, call);
    case CW_CALLS_LAYER:
        return call_layer(reader, call, argument);
    case CW_CALLS_COUNT:
        return cw_logic_count(reader, call->text, argument);
    case CW_CALLS_SUM:
        return cw_logic_sum(reader, call->text, argument, call->in_doubles);
    case CW_CALLS_AT:
        return call_at(reader, call, argument);
    case CW_CALLS_CHANCE:
        return call_chance(reader, call);
    case CW_CALLS_CHOOSE:
        return call_choose(reader, call, argument);
    case CW_CALLS_MIN:
    case CW_CALLS_MAX:
        return fold_list(reader, call, kinds[call->function], argument);
    case CW_CALLS_ABS:
        return cw_logic_calculate(reader, call, CW_TERM_GREATEST, argument,
                                  cw_logic_calculate(reader, call, CW_TERM_SUBTRACT,
                                                     cw_logic_constant(reader, call->text, 0),
                                                     argument));
    default:
        return cw_logic_calculate(reader, call, kinds[call->function], argument, argument);
    }
}
