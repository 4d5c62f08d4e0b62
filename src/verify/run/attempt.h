/* What the parts that run one case share. */
#ifndef CW_VERIFY_RUN_ATTEMPT_H
#define CW_VERIFY_RUN_ATTEMPT_H

#include "verify/run/compare.h"
#include "verify/run/outcome.h"
#include "world/world.h"

typedef enum {
    CW_ON_FAILURE_EXPLAIN,
    CW_ON_FAILURE_STOP,   /* only the result is wanted */
    CW_ON_FAILURE_RECORD, /* record the actual result as an edit of the suite, and pass */
} cw_on_failure;

typedef struct {
    cw_automaton *automaton;
    cw_world_options stepping;
    cw_on_failure on_failure;
    cw_outcome *outcome;       /* receives the result; its `tested` is the case to run */
    const cw_rule *equal_rule; /* that the case's `equals` names, or NULL */
    const cw_program *program; /* that is tested instead of the rule; or NULL */
} cw_attempt;

/* A world at the start of the case. */
static inline cw_status cw_attempt_world(const cw_attempt *attempt, cw_diags *diags,
                                         cw_world **world)
{
    return cw_world_create(attempt->automaton, &attempt->outcome->tested->start.pattern,
                           &attempt->stepping, diags, world);
}

/* runner.c. Runs the case. A failing case still gives CW_OK, and only one that cannot be run gives
 * an error. After `seconds` it gives CW_ERR_STOPPED; 0 is no limit. */
cw_status cw_attempt_within(const cw_attempt *attempt, double seconds);
/* Runs a case again under another rule, and reports nothing. An error or the time limit counts as a
 * failure. */
cw_status cw_case_fails_under(const cw_outcome *original, cw_automaton *automaton,
                              cw_world_options stepping, double seconds, bool *fails);
/* recurrence.c. Checks the case's period and displacement. */
cw_status cw_attempt_period(const cw_attempt *attempt);
/* program.c. Checks the case's generations and its transition on the attempt's program. */
cw_status cw_attempt_program(const cw_attempt *attempt);
cw_program cw_program_for(const cw_program *program, const cw_case *tested);

/* diagnose.c. Both mark the case as failed. The second also looks for the cause. */
cw_status cw_fail_generation(cw_outcome *outcome, const cw_expectation *expectation,
                             const cw_compared *compared);
cw_status cw_diagnose(const cw_attempt *attempt, const cw_expectation *expectation,
                      cw_compared *compared);
/* remap.c. Writes a line if another `map` would make all the generations of the case hold. */
void cw_suggest_map(const cw_attempt *attempt, FILE *details);
/* record.c. Adds the edits that make the expectation hold; `*done` is false if no edit can. */
cw_status cw_record(cw_outcome *outcome, const cw_expectation *expectation, cw_compared *compared,
                    bool *done);

#endif
