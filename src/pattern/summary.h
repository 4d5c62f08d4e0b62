/* Figures that sum up a pattern: its population, bounds, counts of states, and digest. */
#ifndef CW_PATTERN_SUMMARY_H
#define CW_PATTERN_SUMMARY_H

#include "pattern/pattern.h"

typedef struct {
    mpz_t population;
    mpz_t bounds[4];             /* x, y, width and height; all 0 for no cells */
    mpz_t states[CW_MAX_STATES]; /* a count for each live state */
    char *digest;                /* "POPULATION:HEX" */
} cw_summary;

void cw_summary_init(cw_summary *summary);
/* The summary is the caller's to clear even after a failure. */
cw_status cw_pattern_summarise(const cw_pattern *pattern, cw_summary *summary);
void cw_summary_clear(cw_summary *summary);

/* One figure alone, which costs less than a summary. CW_ERR_LIMIT, with no diagnostic, if it is
 * past 64 bits. */
cw_status cw_pattern_population(const cw_pattern *pattern, int64_t *population);
cw_status cw_pattern_bounds(const cw_pattern *pattern, cw_rect *bounds);
/* The bounds at any size, into those of a summary that is as cw_summary_init left it. */
cw_status cw_pattern_far_bounds(const cw_pattern *pattern, mpz_t bounds[]);

/* The cells in each live state, which cost less to find than a whole summary. */
typedef struct {
    mpz_t states[CW_MAX_STATES];
} cw_headcount;

/* Each function makes a headcount, which is the caller's to clear even after a failure. */
void cw_headcount_init(cw_headcount *headcount, const uint64_t counts[CW_MAX_STATES]);
cw_status cw_pattern_headcount(const cw_pattern *pattern, cw_headcount *headcount);
void cw_headcount_clear(cw_headcount *headcount);

#endif
