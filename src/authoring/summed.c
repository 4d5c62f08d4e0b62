#include "authoring/summed.h"

#include <stdlib.h>

#include "base/array.h"

int32_t cw_neighbor_weight(const cw_sums *sums, int64_t dx, int64_t dy)
{
    const cw_offset place = {(int16_t)dx, (int16_t)dy, 0};
    const cw_offset *found =
        bsearch(&place, sums->offsets, sums->size, sizeof place, cw_offsets_in_reading_order);
    return found && (dx != 0 || dy != 0) ? found->weight : 0;
}

int64_t cw_own_share(const cw_sums *sums, unsigned own)
{
    return (int64_t)sums->offsets[sums->centre].weight * cw_sums_worth(sums, own, own);
}

int64_t cw_highest_worth(const cw_sums *sums)
{
    int64_t highest = 0;
    for (unsigned state = 0; state < sums->n_states; state++)
        highest = CW_MAX(highest, cw_sums_worth(sums, 0, state));
    return highest;
}

cw_span cw_possible_sums(const cw_sums *sums)
{
    const int64_t worth = cw_highest_worth(sums);
    cw_span all = {0, 0};
    for (size_t i = 0; i < sums->size; i++)
        if (i != sums->centre)
            *(sums->offsets[i].weight < 0 ? &all.least : &all.most) +=
                worth * sums->offsets[i].weight;
    return all;
}

unsigned cw_next_over_run(const cw_sums *sums, unsigned own, cw_span *run)
{
    const int64_t itself = cw_own_share(sums, own);
    const cw_ladder ladder = cw_sums_ladder(sums, own);
    size_t rung = 0;
    for (size_t end = ladder.count; end - rung > 1;) {
        const size_t middle = (rung + end) / 2;
        *(ladder.rungs[middle].least <= run->least + itself ? &rung : &end) = middle;
    }
    if (rung + 1 < ladder.count)
        run->most = CW_MIN(run->most, ladder.rungs[rung + 1].least - itself - 1);
    return ladder.rungs[rung].next;
}

bool cw_weighs_neighbors_alike(const cw_sums *sums)
{
    bool is_so = true;
    for (size_t i = 0; i < sums->size; i++)
        is_so &= i == sums->centre || sums->offsets[i].weight == 1;
    return is_so;
}

bool cw_counts_state_one(const cw_sums *sums)
{
    bool is_so = true;
    for (unsigned state = 0; state < sums->n_states; state++)
        is_so &= sums->worth[state] == (state == 1);
    return is_so;
}
