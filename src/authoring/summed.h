/* Questions about the sum of a summing rule that its writers, proofs and clauses all ask. */
#ifndef CW_AUTHORING_SUMMED_H
#define CW_AUTHORING_SUMMED_H

#include "rule/sums/sums.h"

/* 0 for a cell that the rule does not count, and for the cell itself. */
int32_t cw_neighbor_weight(const cw_sums *sums, int64_t dx, int64_t dy);
/* What the cell itself adds to the sum. */
int64_t cw_own_share(const cw_sums *sums, unsigned own);
int64_t cw_highest_worth(const cw_sums *sums);
/* The least and the most that the neighbours can add up to. */
cw_span cw_possible_sums(const cw_sums *sums);
/* The next state if the neighbours add up to `run->least`. It lowers `run->most` to the last sum
 * of the same rung. */
unsigned cw_next_over_run(const cw_sums *sums, unsigned own, cw_span *run);

static inline unsigned cw_next_at_sum(const cw_sums *sums, unsigned own, int64_t sum)
{
    return cw_next_over_run(sums, own, &(cw_span){sum, sum});
}

/* Whether every neighbour has the weight 1. */
bool cw_weighs_neighbors_alike(const cw_sums *sums);
/* Whether state 1 is worth 1, and every other nothing. */
bool cw_counts_state_one(const cw_sums *sums);

#endif
