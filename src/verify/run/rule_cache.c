#include "verify/run/rule_cache.h"

#include <stdlib.h>

#include "base/array.h"

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void free_rule(cw_cached_rule *cached)
{
    for (size_t i = 0; i < cached->mutation.survivor_count; i++) {
        free(cached->mutation.survivors[i].change);
        free(cached->mutation.survivors[i].suggested_case);
    }
    free(cached->mutation.survivors);
    free(cached->index);
    cw_coverage_clear(&cached->coverage);
    cw_automaton_release(cached->automaton);
    free(cached);
}

/* Takes the rule over. `content` is its name and its text. */
static cw_status add(cw_rule_cache *cache, cw_rule *rule, const char *content, cw_diags *diags)
{
    cw_automaton *automaton;
    CW_TRY(cw_automaton_create(rule, &cache->options, diags, &automaton));
    cw_cached_rule *added = malloc(sizeof *added);
    if (!added) {
        cw_automaton_release(automaton);
        return CW_ERR_MEMORY;
    }
    *added = (cw_cached_rule){.automaton = automaton, .rule = rule};
    cache->rules[cache->count++] = added;
    return cw_dictionary_put(&cache->contents, cw_slice_of(content), cache->count - 1);
}

static cw_status load(cw_rule_cache *cache, const cw_loaded *start, cw_diags *diags, size_t *index)
{
    CW_TRY(CW_RESERVE(cache->rules, cache->capacity, cache->count + 1));
    cw_rule *rule;
    CW_TRY(cw_open_suite_rule(cache, start, diags, &rule));
    const cw_source *file = cw_rule_source(rule);
    /* The same text can have another base in another folder. */
    char *content = cw_sprintf("%s\n%s\n%s", cw_rule_name(rule), file ? file->text : "",
                               file && cw_rule_base(rule) ? file->name : "");
    cw_status status = content ? CW_OK : CW_ERR_MEMORY;
    *index = cache->count;
    if (content && !cw_dictionary_get(&cache->contents, cw_slice_of(content), index))
        status = add(cache, rule, content, diags);
    else
        cw_rule_free(rule);
    free(content);
    return status;
}

static cw_status answer(cw_rule_cache *cache, cw_slice key, const cw_loaded *start, cw_diags *diags,
                        size_t *index)
{
    size_t refusal;
    if (cw_dictionary_get(&cache->requests, key, index))
        return CW_OK;
    if (cw_dictionary_get(&cache->refusals, key, &refusal))
        return (cw_status)refusal;
    const cw_status status = load(cache, start, diags, index);
    return status == CW_OK ? cw_dictionary_put(&cache->requests, key, *index)
                           : cw_worse(status, cw_dictionary_put(&cache->refusals, key, status));
}

cw_status cw_rule_cache_get(cw_rule_cache *cache, const cw_loaded *start, cw_diags *diags,
                            cw_cached_rule **found)
{
    const cw_rule_request request = cw_loaded_rule_request(start);
    /* A path means the same whatever folders a name would be looked for in. */
    const bool is_path = request.path_base && cw_is_rule_path(request.text);
    const cw_bundled_rule *bundled = cw_bundle_find(request.bundle, request.text);
    char *key = cw_sprintf("%s\n%.*s\n%s\n%s\n%s", bundled ? bundled->bytes : "",
                           (int)request.text.length, request.text.at, or_empty(request.path_base),
                           is_path ? "" : or_empty(request.beside[0]),
                           is_path ? "" : or_empty(request.beside[1]));
    size_t index = 0;
    const cw_status status =
        key ? answer(cache, cw_slice_of(key), start, diags, &index) : CW_ERR_MEMORY;
    *found = status == CW_OK ? cache->rules[index] : NULL;
    free(key);
    return status;
}

void cw_rule_cache_clear(cw_rule_cache *cache)
{
    cw_dictionary_clear(&cache->requests);
    cw_dictionary_clear(&cache->contents);
    cw_dictionary_clear(&cache->refusals);
    for (size_t i = 0; i < cache->count; i++)
        free_rule(cache->rules[i]);
    free(cache->rules);
}
