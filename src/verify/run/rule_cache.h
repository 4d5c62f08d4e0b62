/* The rules of one run of the verifier, each compiled once however many cases use it. */
#ifndef CW_VERIFY_RUN_RULE_CACHE_H
#define CW_VERIFY_RUN_RULE_CACHE_H

#include "base/dictionary.h"
#include "verify/run/coverage.h"

/* A change to a rule that no case noticed. */
typedef struct {
    size_t line;
    char *change;
    char *suggested_case; /* a case that would catch it, as YAML; NULL if no transition can */
} cw_survivor;

typedef struct {
    bool done;
    size_t caught, equivalent, undecided;
    cw_survivor *survivors;
    size_t survivor_count, survivor_capacity;
} cw_mutation;

typedef struct {
    cw_automaton *automaton;
    const cw_rule *rule; /* the automaton's */
    void *index;         /* of the rule, once a case has a transition; or NULL */
    cw_coverage coverage;
    cw_mutation mutation;
} cw_cached_rule;

/* Starts as all zero but for the first four members. */
typedef struct {
    const cw_search *search;
    cw_world_options options;
    bool own_only;      /* a shipped rule is refused */
    bool named_by_user; /* the rule is named by a setting, so it may come from an installed Golly */
    cw_dictionary requests, contents; /* map to indexes in `rules` */
    cw_dictionary refusals;           /* maps each request that failed to its status */
    cw_cached_rule **rules;           /* one for each distinct rule, however it was asked for */
    size_t count, capacity;
} cw_rule_cache;

/* Finds the rule of a start. The cache owns the rule. One that cannot be loaded is reported only
 * once. */
cw_status cw_rule_cache_get(cw_rule_cache *cache, const cw_loaded *start, cw_diags *diags,
                            cw_cached_rule **found);
/* rule_source.c. Loads the rule without the cache, for the caller to free. */
cw_status cw_open_suite_rule(const cw_rule_cache *cache, const cw_loaded *start, cw_diags *diags,
                             cw_rule **rule);
void cw_rule_cache_clear(cw_rule_cache *cache);

#endif
