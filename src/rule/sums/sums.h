/* Putting a summing rule together. A cw_sums starts as all zero but for its number of states. */
#ifndef CW_RULE_SUMS_SUMS_H
#define CW_RULE_SUMS_SUMS_H

#include "rule/summing.h"

typedef struct {
    int64_t least, most;
} cw_span;

/* A set of sums. All zero is the empty one. */
typedef struct {
    cw_span *items;
    size_t count, capacity;
} cw_spans;

cw_status cw_spans_add(cw_spans *spans, int64_t least, int64_t most);
/* Sorts the spans, and joins those that touch. */
void cw_spans_tidy(cw_spans *spans);
/* The prefix and then "2,4-6", for the caller to free; NULL without memory. */
char *cw_spans_format(const cw_spans *spans, const char *prefix);

/* Offsets come in reading order, with 0,0 among them. Another with no weight is passed over. */
cw_status cw_sums_add_offset(cw_sums *sums, int64_t dx, int64_t dy, int64_t weight);
/* Rungs come in order of state, and then of sum. A state's first rung holds for all lower sums. */
cw_status cw_sums_add_rung(cw_sums *sums, unsigned own, int64_t least, unsigned next);
/* Adds every rung: 0 is born and 1 survives within those tidy sets, and any other cell that is not
 * dead goes on to the next state. */
cw_status cw_sums_add_decay(cw_sums *sums, const cw_spans living[2]);
void cw_sums_clear(cw_sums *sums);
/* As cw_rule_is_symmetric. */
bool cw_sums_are_symmetric(const cw_sums *sums, cw_offset east, cw_offset south);

/* How a summing rule is spoken of. */
typedef struct {
    const char *noun;     /* as cw_rule_noun */
    const char *sum;      /* "the count of neighbours in state 1"; NULL for cw_rule_idle */
    const char *parts[2]; /* of the rule's text, for birth and for survival; or NULL */
} cw_sum_wording;

typedef struct {
    const char *name;
    cw_sum_wording wording;
    int64_t reach;
    cw_tiling tiling;
    bool is_phase;   /* of a rule with a period in space */
    bool row_by_row; /* as in cw_stencil */
    bool upside_down;
    /* For two states, of which 0 is worth nothing: cells are stored inverted round the step. */
    bool inverted_before, inverted_after;
} cw_sum_shape;

/* Copies the sums, upside down or inverted as the shape says. The copy starts as all zero, and is
 * the caller's to clear even after a failure. */
cw_status cw_sums_copy(cw_sums *copy, const cw_sums *sums, const cw_sum_shape *shape);

/* check.c. Reports the sums that the rule names and that no cell can have. */
cw_status cw_sums_check(const cw_sums *sums, const cw_sum_wording *wording, cw_diags *diags);

/* Makes a rule of a copy of the sums. One that looks no further than the 3x3 block, and is no phase
 * and not row by row, gets a diagram too. */
cw_status cw_summing_rule(const cw_sums *sums, const cw_sum_shape *shape, cw_rule **out);
/* For a rule of two states, with summing phases or none, that brings empty space to life: adds the
 * rule that is applied to its cells as they are stored. */
cw_status cw_summing_rule_add_stored(cw_rule *rule);

#endif
