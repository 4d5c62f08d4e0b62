#include "verify/rule_cache.h"

#include <stdlib.h>

#include "base/array.h"

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static cw_status add(cw_rule_cache *cache, const char *key, const cw_rule_request *request,
                     cw_diags *diags)
{
    CW_TRY(CW_RESERVE(cache->rules, cache->capacity, cache->count + 1));
    cw_cached_rule entry = {0};
    CW_TRY(cw_set_string(&entry.key, cw_slice_of(key)));
    entry.status = cw_rule_find(cache->search, request, diags, &entry.rule);
    if (entry.status == CW_OK)
        entry.status = cw_plan_create(entry.rule, &cache->plan_options, diags, &entry.plan);
    cache->rules[cache->count++] = entry;
    return CW_OK;
}

cw_status cw_rule_cache_get(cw_rule_cache *cache, const cw_rule_request *request, cw_diags *diags,
                            const cw_plan **plan)
{
    *plan = NULL;
    /* A path means the same whatever folders a name would be looked for in. */
    const bool is_path = request->path_base && cw_is_rule_path(request->text);
    const cw_bundled_rule *bundled = cw_bundle_find(request->bundle, request->text);
    char *key = cw_sprintf(
        "%s\n%.*s\n%s\n%s\n%s", bundled ? bundled->bytes : "", (int)request->text.length,
        request->text.at, or_empty(request->path_base), is_path ? "" : or_empty(request->beside[0]),
        is_path ? "" : or_empty(request->beside[1]));
    if (!key)
        return CW_ERR_MEMORY;
    size_t index = 0;
    while (index < cache->count && strcmp(cache->rules[index].key, key) != 0)
        index++;
    const cw_status status = index < cache->count ? CW_OK : add(cache, key, request, diags);
    free(key);
    CW_TRY(status);
    *plan = cache->rules[index].plan;
    return cache->rules[index].status;
}

void cw_rule_cache_clear(cw_rule_cache *cache)
{
    for (size_t i = 0; i < cache->count; i++) {
        cw_plan_free(cache->rules[i].plan);
        cw_rule_free(cache->rules[i].rule);
        free(cache->rules[i].key);
    }
    free(cache->rules);
    cache->rules = NULL;
    cache->count = cache->capacity = 0;
}
