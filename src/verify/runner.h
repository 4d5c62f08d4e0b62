/* Runs one case and says how it went. */
#ifndef CW_VERIFY_RUNNER_H
#define CW_VERIFY_RUNNER_H

#include "engine/simulation.h"
#include "pattern/measure.h"
#include "verify/rule_cache.h"
#include "verify/suite.h"

typedef struct {
    const cw_case *tested;
    const cw_expectation *failed; /* the first that does not hold, or NULL */
    cw_pattern expected, actual;  /* there, laid over each other as they were compared */
    cw_difference difference;
} cw_outcome;

typedef struct {
    const char *rule; /* replaces the rule of every case; or NULL */
    cw_simulation_options simulation;
} cw_runner_options;

/* A case that fails is still CW_OK; one that cannot be run is not. The case's start is put on its
 * grid. The outcome is the caller's to clear even after a failure. */
cw_status cw_case_run(cw_case *tested, const cw_runner_options *options, cw_rule_cache *rules,
                      cw_diags *diags, cw_outcome *outcome);
void cw_outcome_clear(cw_outcome *outcome);

/* Names a case that failed, and draws what was expected beside what came. */
void cw_outcome_write(const cw_outcome *outcome, FILE *stream);

#endif
