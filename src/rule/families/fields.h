/* The fields of a rule string as grammar/family_parser.y finds them, before they are checked or
 * given a meaning; and the steps from there to a rule that the families share. */
#ifndef CW_RULE_FAMILIES_FIELDS_H
#define CW_RULE_FAMILIES_FIELDS_H

#include "rule/sums/sums.h"

typedef enum {
    CW_RANGE_NOTATION,
    CW_HEX_RANGE_NOTATION,
    CW_MARGOLUS_NOTATION,
    CW_WEIGHTED_LIFE_NOTATION,
    CW_WEIGHTED_GENERATIONS_NOTATION,
    CW_RULES_TABLE_NOTATION,
    CW_GENERAL_BINARY_NOTATION,
    CW_DIGITS_NOTATION,
    CW_CYCLIC_NOTATION,
    CW_LINE_BINARY_NOTATION,
    CW_LINE_TOTALISTIC_NOTATION,
} cw_family_notation;

/* A number, or a span of them, as it was written. One that was left out is all zero. */
typedef struct {
    int64_t least, most;
    cw_slice text;
} cw_literal;

typedef struct {
    cw_literal *items;
    size_t count, capacity;
} cw_literals;

/* Starts as all zero but for the first members. */
typedef struct {
    cw_slice text;   /* the whole rule, for messages */
    cw_slice parsed; /* the part of that to be parsed, with no blanks round it */
    cw_place place;
    cw_diags *diags;
    cw_family_notation notation;

    cw_literal range, states, middle, threshold;
    cw_literal places[9]; /* the weights of the 3x3 block, in reading order */
    cw_literals birth, survival, entries, state_weights;
    cw_slice digits, worths; /* runs of digits, such as a mask, and the states' weights */
    char shape, tiling;      /* their letters, or 0 */
    bool has_lists;          /* it is in HROT's notation */
    cw_slice masks[2];       /* of births and survivals, in Catagolue's hexadecimal notation */
    bool is_excitable;       /* GH in a cyclic rule: every state but 0 always moves on */

    /* What the fields come to. */
    cw_sums sums;
    cw_sum_shape outline;
    char *name, *parts[2]; /* for the outline, if they had to be allocated */
    cw_spans living[2];    /* the sums at which state 0 and state 1 are alive next */

    /* The parser's own. */
    cw_slice unread, fault;
    cw_literals *list; /* the one that is being read */
    char expected[400];
    cw_status status;
} cw_rule_fields;

static inline cw_literal cw_literal_span(cw_literal first, cw_literal last)
{
    return (cw_literal){first.least, last.most,
                        cw_slice_between(first.text.at, cw_slice_end(last.text))};
}

cw_status cw_literals_add(cw_literals *literals, cw_literal literal);

/* Reports a bad rule string, with a caret under `fault` if that is a part of its text. */
cw_status cw_fields_refuse(const cw_rule_fields *fields, cw_slice fault, const char *format, ...)
    CW_PRINTF(3, 4);
/* Refuses a literal that runs backwards, or beyond those bounds. `what` names it: "the range". */
cw_status cw_fields_check(const cw_rule_fields *fields, cw_literal literal, int64_t least,
                          int64_t most, const char *what);
/* Sets the number of states from its field, where 0 and 1 mean 2. State 1 is worth 1. */
cw_status cw_fields_take_states(cw_rule_fields *fields, unsigned most);
/* Adds the sums of `birth` and `survival`, of which none may be above `most`, to `living`. */
cw_status cw_fields_take_living(cw_rule_fields *fields, int64_t most);
/* Makes the rule; on triangles, with a phase for each way that they point. If `sums` has no rungs
 * yet, cells are born and survive at the sums in `living`, and decay otherwise. `explain` then
 * names those sums as "B3" and "S2-3", unless the outline's wording has other names for them. */
cw_status cw_fields_make_rule(cw_rule_fields *fields, cw_rule **out);
void cw_fields_clear(cw_rule_fields *fields);

/* The value of a hexadecimal digit. */
static inline unsigned cw_digit_value(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : cw_lower(digit) - 'a' + 10);
}

#endif
