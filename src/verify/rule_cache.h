/* The rules of one run of the verifier, each compiled once however many cases use it. */
#ifndef CW_VERIFY_RULE_CACHE_H
#define CW_VERIFY_RULE_CACHE_H

#include "kernel/plan.h"
#include "rule/lookup.h"

typedef struct {
    char *key; /* the request, as text */
    cw_status status;
    cw_rule *rule;
    cw_plan *plan;
} cw_cached_rule;

/* Starts as all zero but for the first two members. */
typedef struct {
    const cw_search *search;
    cw_plan_options plan_options;
    cw_cached_rule *rules;
    size_t count, capacity;
} cw_rule_cache;

/* A rule that cannot be had is reported the first time only. The plan belongs to the cache. */
cw_status cw_rule_cache_get(cw_rule_cache *cache, const cw_rule_request *request, cw_diags *diags,
                            const cw_plan **plan);
void cw_rule_cache_clear(cw_rule_cache *cache);

#endif
