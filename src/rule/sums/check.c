/* Finds the sums that a rule names and that no cell can have. */
#include <stdlib.h>
#include <string.h>

#include "rule/sums/sums.h"

/* Adds a neighbour of that weight to the sums that can be had. */
static cw_status add_neighbor(const cw_spans *worths, int64_t weight, cw_spans *possible)
{
    const size_t known = possible->count;
    for (size_t i = 0; i < worths->count; i++)
        for (int64_t worth = worths->items[i].least; worth <= worths->items[i].most; worth++)
            for (size_t j = 0; j < known; j++)
                CW_TRY(cw_spans_add(possible, possible->items[j].least + weight * worth,
                                    possible->items[j].most + weight * worth));
    possible->count -= known;
    memmove(possible->items, possible->items + known, possible->count * sizeof(cw_span));
    cw_spans_tidy(possible);
    return CW_OK;
}

/* The sums of the neighbours, without the cell itself. CW_ERR_LIMIT if they are too scattered. */
static cw_status find_possible(const cw_sums *sums, cw_spans *worths, cw_spans *possible)
{
    enum { MOST_WORK = 20000000 };
    for (unsigned state = 0; state < sums->n_states; state++)
        CW_TRY(cw_spans_add(worths, cw_sums_worth(sums, 0, state), cw_sums_worth(sums, 0, state)));
    cw_spans_tidy(worths);
    size_t worth_count = 0;
    for (size_t i = 0; i < worths->count; i++)
        worth_count += (size_t)(worths->items[i].most - worths->items[i].least + 1);
    CW_TRY(cw_spans_add(possible, 0, 0));
    for (size_t work = 0, i = 0; i < sums->size; i++) {
        work += worth_count * possible->count;
        CW_TRY(work > MOST_WORK ? CW_ERR_LIMIT : CW_OK);
        CW_TRY(i == sums->centre ? CW_OK : add_neighbor(worths, sums->offsets[i].weight, possible));
    }
    return CW_OK;
}

static bool can_occur(const cw_sums *sums, const cw_spans *possible, unsigned own, cw_span span)
{
    const int64_t itself =
        (int64_t)sums->offsets[sums->centre].weight * cw_sums_worth(sums, own, own);
    for (size_t i = 0; i < possible->count; i++)
        if (possible->items[i].least + itself <= span.most &&
            possible->items[i].most + itself >= span.least)
            return true;
    return false;
}

/* Adds the stretches of sums that would give a cell in that state a live next state, and never do.
 * One list may serve both birth and survival, and then a sum needs to occur in only one of them. */
static cw_status list_impossible(const cw_sums *sums, const cw_spans *possible,
                                 const cw_sum_wording *wording, unsigned own, cw_spans *found)
{
    const cw_ladder ladder = cw_sums_ladder(sums, own);
    const bool decays = wording->parts[0] != NULL;
    const bool shares = decays && strcmp(wording->parts[0], wording->parts[1]) == 0;
    for (size_t i = 1; i < ladder.count; i++) {
        const cw_rung *rung = &ladder.rungs[i];
        const cw_span span = {rung->least, i + 1 < ladder.count ? rung[1].least - 1 : INT64_MAX};
        const bool gives_life = decays ? rung->next == 1 : rung->next != 0;
        if (gives_life && !can_occur(sums, possible, own, span) &&
            !(shares && can_occur(sums, possible, !own, span)))
            CW_TRY(
                cw_spans_add(found, span.least, span.most == INT64_MAX ? span.least : span.most));
    }
    return CW_OK;
}

static cw_status report(const cw_sums *sums, const cw_spans *possible,
                        const cw_sum_wording *wording, unsigned own, cw_diags *diags)
{
    cw_spans found = {0};
    cw_status status = list_impossible(sums, possible, wording, own, &found);
    char *list = cw_spans_format(&found, "");
    status = list ? status : CW_ERR_MEMORY;
    if (status == CW_OK && found.count > 0)
        cw_warn(diags, CW_DIAG_IMPOSSIBLE_COUNT, CW_NOWHERE,
                "for a cell in state %u, %s is never %.*s, so that part of the rule has no effect",
                own, wording->sum, CW_SHOW(cw_slice_of(list)));
    free(list);
    free(found.items);
    return status;
}

cw_status cw_sums_check(const cw_sums *sums, const cw_sum_wording *wording, cw_diags *diags)
{
    cw_spans worths = {0};
    cw_spans possible = {0};
    cw_status status = find_possible(sums, &worths, &possible);
    if (status == CW_ERR_LIMIT)
        cw_note(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                "the weights are too many to tell which sums can occur");
    /* Where each state chases the next, all have the same threshold. */
    for (unsigned own = 0; status == CW_OK && own < (sums->chases ? 1 : sums->n_states); own++)
        status = report(sums, &possible, wording, own, diags);
    free(worths.items);
    free(possible.items);
    return status == CW_ERR_LIMIT ? CW_OK : status;
}
