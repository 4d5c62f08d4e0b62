/* The ways to compare two rules that have no period. Each looks at the surroundings whose states
 * are all shared, and adds to an answer that has its `sides` and has been laid out. */
#ifndef CW_AUTHORING_DIFF_COMPARERS_H
#define CW_AUTHORING_DIFF_COMPARERS_H

#include "authoring/diff/diff.h"
#include "authoring/summed.h"

typedef struct {
    const cw_diff_question *question;
    cw_watcher watcher;
    /* The states that are asked about: those that both rules have, and those that one lacks. */
    cw_states shared, lacking;
    uint8_t states[CW_MAX_STATES]; /* the shared ones, ascending */
    unsigned state_count;
} cw_comparison;

/* ---- surroundings.c ---- */

cw_comparison cw_comparison_of(const cw_diff_question *question, cw_watcher watcher);
/* Gives the answer a stencil with the offsets of both sides, and an example that is all zero. */
cw_status cw_diff_lay_out(cw_diff *diff);
/* Whether both sides look at the 3x3 block. If not, the stencil is in reading order. */
bool cw_diff_is_of_blocks(const cw_diff *diff);
/* For an offset of a stencil that is in reading order. */
size_t cw_diff_index_of(const cw_diff *diff, cw_offset offset);
/* What one side sees of cells in the answer's stencil, of which its `example_outside` lie outside.
 * The second side sees the states renamed. The site is valid until the next call. */
cw_site cw_diff_site(const cw_diff_question *question, const cw_diff *diff, int side,
                     const uint8_t cells[]);
bool cw_sides_differ(const cw_diff_question *question, const cw_diff *diff, const uint8_t cells[]);
/* The work of that call, in cells read and lines tried. */
double cw_cost_of_trial(const cw_diff *diff);

/* ---- blocks.c ---- */

cw_status cw_compare_blocks(const cw_comparison *comparison, cw_diff *diff);

/* ---- sums.c ---- */

/* For a rule that adds up its neighbours, and another that does so or has a diagram. For any other
 * rules it leaves all the shared states undecided. */
cw_status cw_compare_sums(const cw_comparison *comparison, cw_diff *diff);

/* ---- weighted.c ---- */

/* Recognises a rule in words that depends on its neighbours only through one weighted sum, such as
 * sum(abs(dx) * (it = 1)). It can then be compared exactly, as a range rule can.
 *
 * `*sums` becomes the rule's own sums, or those that are found and put in `storage`, or NULL.
 * `storage` starts as all zero, and is the caller's to clear. It fails only for memory. */
cw_status cw_find_sums(const cw_rule *rule, cw_sums *storage, const cw_sums **sums);

/* ---- trial.c and edges.c ---- */

/* For any rules, where the centre is in one of the answer's `undecided` states. */
cw_status cw_compare_by_trial(const cw_comparison *comparison, cw_diff *diff);
/* For rules that have been found equal wherever a cell has all its neighbours. */
cw_status cw_compare_edges(const cw_comparison *comparison, cw_diags *diags, cw_diff *diff);

/* The lower, the simpler: the fewest live cells, and then the lowest states. */
static inline uint64_t cw_state_complexity(unsigned state)
{
    return state ? (UINT64_C(1) << 32) + state : 0;
}

static inline uint64_t cw_surroundings_complexity(const cw_diff *diff, const uint8_t surroundings[])
{
    uint64_t complexity = 0;
    for (size_t i = 0; i < diff->stencil.size; i++)
        complexity += cw_state_complexity(surroundings[i]);
    return complexity;
}

#endif
