#include "pattern/summary.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pattern/digest.h"
#include "pattern/measure.h"

static void for_each_number(cw_summary *summary, void (*action)(mpz_ptr))
{
    action(summary->population);
    for (size_t i = 0; i < CW_COUNT(summary->bounds); i++)
        action(summary->bounds[i]);
    for (size_t state = 0; state < CW_MAX_STATES; state++)
        action(summary->states[state]);
}

void cw_summary_init(cw_summary *summary)
{
    for_each_number(summary, mpz_init);
    summary->digest = NULL;
}

static void set_counts(mpz_t states[], const uint64_t counts[CW_MAX_STATES])
{
    for (size_t state = 1; state < CW_MAX_STATES; state++)
        if (counts[state] > 0)
            cw_number_set_uint64(states[state], counts[state]);
}

cw_status cw_pattern_far_bounds(const cw_pattern *pattern, mpz_t bounds[])
{
    if (pattern->tree)
        return cw_quadtree_bounds(pattern->tree, bounds);
    cw_number_set_rect(bounds, cw_cells_bounds(&pattern->cells));
    return CW_OK;
}

/* The counts start at 0. */
static cw_status count_states(const cw_pattern *pattern, mpz_t states[])
{
    if (pattern->tree)
        return cw_quadtree_headcount(pattern->tree, states);
    uint64_t counts[CW_MAX_STATES] = {0};
    for (size_t i = 0; i < pattern->cells.state_count; i++)
        counts[pattern->cells.states[i]]++;
    set_counts(states, counts);
    return CW_OK;
}

static void add_up(mpz_t total, mpz_t states[])
{
    for (size_t state = 1; state < CW_MAX_STATES; state++)
        mpz_add(total, total, states[state]);
}

cw_status cw_pattern_summarise(const cw_pattern *pattern, cw_summary *summary)
{
    cw_summary_init(summary);
    CW_TRY(count_states(pattern, summary->states));
    add_up(summary->population, summary->states);
    CW_TRY(cw_pattern_far_bounds(pattern, summary->bounds));
    uint64_t sum = cw_cells_digest(&pattern->cells);
    CW_TRY(pattern->tree ? cw_quadtree_digest(pattern->tree, summary->bounds, &sum) : CW_OK);
    char *population = cw_number_text(summary->population);
    summary->digest = population ? cw_sprintf("%s:%" PRIx64, population, sum) : NULL;
    free(population);
    return summary->digest ? CW_OK : CW_ERR_MEMORY;
}

cw_status cw_pattern_population(const cw_pattern *pattern, int64_t *population)
{
    *population = (int64_t)cw_cells_population(&pattern->cells);
    if (!pattern->tree)
        return CW_OK;
    cw_headcount count;
    cw_status status = cw_pattern_headcount(pattern, &count);
    mpz_t total;
    mpz_init(total);
    add_up(total, count.states);
    if (status == CW_OK && !cw_number_get_int64(total, population))
        status = CW_ERR_LIMIT;
    mpz_clear(total);
    cw_headcount_clear(&count);
    return status;
}

cw_status cw_pattern_bounds(const cw_pattern *pattern, cw_rect *bounds)
{
    *bounds = (cw_rect){0};
    int64_t *const sides[] = {&bounds->x, &bounds->y, &bounds->width, &bounds->height};
    cw_summary summary;
    cw_summary_init(&summary);
    cw_status status = cw_pattern_far_bounds(pattern, summary.bounds);
    for (size_t i = 0; status == CW_OK && i < CW_COUNT(sides); i++)
        status = cw_number_get_int64(summary.bounds[i], sides[i]) ? CW_OK : CW_ERR_LIMIT;
    cw_summary_clear(&summary);
    return status;
}

void cw_summary_clear(cw_summary *summary)
{
    for_each_number(summary, mpz_clear);
    free(summary->digest);
}

void cw_headcount_init(cw_headcount *headcount, const uint64_t counts[CW_MAX_STATES])
{
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        mpz_init(headcount->states[state]);
    set_counts(headcount->states, counts);
}

cw_status cw_pattern_headcount(const cw_pattern *pattern, cw_headcount *headcount)
{
    cw_headcount_init(headcount, (const uint64_t[CW_MAX_STATES]){0});
    return count_states(pattern, headcount->states);
}

void cw_headcount_clear(cw_headcount *headcount)
{
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        mpz_clear(headcount->states[state]);
}
