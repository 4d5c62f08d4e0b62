/* Compares one generation with what a case expects of it. */
#ifndef CW_VERIFY_RUN_COMPARE_H
#define CW_VERIFY_RUN_COMPARE_H

#include "pattern/measure.h"
#include "verify/suite/suite.h"

typedef struct {
    cw_pattern actual;   /* with the case's map applied, and only the cells in the window */
    cw_pattern expected; /* if one is given: aligned with `actual`; both are then flat */
    cw_cells wildcards;  /* aligned likewise; in these cells `expected` has the actual states */
    cw_difference difference;
    char *figures[CW_FIGURES]; /* of `actual`; NULL if not asked for */
    /* These are true for what is not asserted, and false for what is left blank. */
    bool pattern_holds, figure_holds[CW_FIGURES];
    bool holds;
} cw_compared;

/* The result is the caller's to clear even after a failure. */
cw_status cw_compare_generation(const cw_case *tested, const cw_expectation *expectation,
                                const cw_pattern *generation, cw_diags *diags,
                                cw_compared *compared);
void cw_compared_clear(cw_compared *compared);

/* A matrix holds the true cells. This makes them those that Golly stores in that generation of a
 * rule with B0. Any other pattern stays as it is. */
cw_status cw_invert_matrix(cw_pattern *expected, const cw_rule_traits *traits,
                           const mpz_t generation, cw_diags *diags);

/* Moves an expected pattern to where it is compared with `actual`. Both are flat. */
cw_status cw_align_expected(const cw_pattern *start, cw_compare_mode comparison,
                            cw_pattern *expected, const cw_pattern *actual, cw_diags *diags);

#endif
