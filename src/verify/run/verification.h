/* One run of the verifier: its suites, their rules, and how each case went.
 *
 * All suites are read first, and each distinct rule is made ready once. Threads then take a case
 * each, and run it in a world of its own. What is left is an outcome for each case, which ../report
 * writes out. */
#ifndef CW_VERIFY_RUN_VERIFICATION_H
#define CW_VERIFY_RUN_VERIFICATION_H

#include "verify/run/outcome.h"

/* With only `search` set, every case is run once. */
typedef struct {
    const cw_search *search;
    const char *rule;   /* replaces the rule of every case; or NULL */
    cw_slice symbols;   /* for suites that give none */
    const char *filter; /* a part of the names of the cases to run; or NULL */
    /* Of the cases, only every `shards`th is run, from number `shard`, which counts from 0. */
    unsigned shard, shards;
    double timeout; /* for each case, in seconds */
    bool update;    /* does not go with `rule` or `program` */
    bool coverage, mutate;
    bool demands_coverage; /* of each rule's lines, at least `least_coverage` percent */
    double least_coverage;
    bool own_rules;           /* a shipped rule is refused */
    cw_program program;       /* if it has a command, it is tested instead of the rule */
    const char *random_suite; /* the text of a suite that is run in place of files; or NULL */
    cw_watcher interruption;  /* is asked by every thread while a program runs */
    /* Here `threads` is how many cases run at once, and the watcher sees the whole run. */
    cw_world_options stepping;
} cw_verification_options;

typedef struct {
    cw_verification_options options;
    cw_strings paths;
    cw_suite **suites; /* one for each path; NULL where it could not be read */
    cw_rule_cache rules;
    /* In the order of the paths, and of the cases in each; and then the gates that are not met. */
    cw_outcome *outcomes;
    size_t outcome_count, outcome_capacity;
    size_t counts[CW_RESULTS]; /* of the cases */
    size_t gate_count;
    size_t cases_found;         /* by the filter, in all shards */
    size_t cases_without_grids; /* which a program cannot be tested on */
    cw_trial smallest;          /* the program's smallest failure, if `smallest_in_words` is set */
    char *smallest_in_words;
} cw_verification;

/* Runs the suites, and those in and below the folders. It is CW_OK if there is something to report,
 * even if cases are broken; their diagnostics are added too. Clear it even after a failure. */
cw_status cw_verify(const cw_strings *operands, const cw_verification_options *options,
                    cw_diags *diags, cw_verification *run);
void cw_verification_clear(cw_verification *run);

/* How many outcomes from number `first` on are of the same suite, or are gates. */
size_t cw_outcomes_of_suite(const cw_verification *run, size_t first);

/* The worst result of any case or gate. */
cw_result cw_verification_result(const cw_verification *run);

/* gates.c. Adds a gate that is not met, which may move the outcomes. The name and the path are
 * borrowed. */
cw_status cw_add_gate(cw_verification *run, const char *name, const char *path, cw_result result,
                      const char *format, ...) CW_PRINTF(5, 6);
/* Checks the coverage and the mutants of every rule against the options. */
cw_status cw_apply_gates(cw_verification *run, cw_diags *diags);

/* update.c. Applies the edits of these outcomes, which are all of one suite, to the suite's file as
 * it was saved. The new bytes are checked by reading them as a suite, and are the caller's to free.
 */
cw_status cw_update_suite(const cw_outcome outcomes[], size_t count, cw_diags *diags, char **bytes);

/* smallest.c. Sets `smallest`, once all cases have run. */
cw_status cw_shrink_first_failure(cw_verification *run);

/* mutate.c. Runs the rule's cases under each of its mutants. The coverage must be known. If a
 * case has not passed, there is only a note. */
cw_status cw_mutate(const cw_verification *run, cw_cached_rule *cached, cw_diags *diags);

#endif
