#include "authoring/compile/embed.h"

#include <stdlib.h>
#include <string.h>

#include "authoring/compile/compile.h"
#include "authoring/compile/writers.h"
#include "format/load.h"
#include "rule/kinds.h"

/* Whether the rule follows its @LOGIC, for want of a table or tree that agrees with it. */
static bool is_only_words(const cw_rule *rule)
{
    return cw_rule_logic(rule) && cw_rule_is_in_clauses(rule) && !cw_rule_table(rule);
}

/* Leaves `*text` NULL, with CW_OK, if the rule fits neither a table nor a tree. */
static cw_status compile_for_golly(const cw_rule *rule, const char *name, char **text)
{
    cw_diags ignored = {0};
    cw_status status = cw_compile_to_text(rule, "table", name, &ignored, text);
    if (status != CW_OK && status != CW_ERR_MEMORY)
        status = cw_compile_to_text(rule, "tree", name, &ignored, text);
    cw_diags_clear(&ignored);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

static cw_status embed_named(cw_pattern *pattern, const cw_rule *rule, const char *name,
                             cw_diags *diags)
{
    char *compiled = NULL;
    CW_TRY(is_only_words(rule) ? compile_for_golly(rule, name, &compiled) : CW_OK);
    if (is_only_words(rule) && !compiled)
        cw_warn(diags, CW_DIAG_GOLLY_REFUSES, cw_in_file(cw_rule_source(rule)->name),
                "Golly will not load the embedded rule: its @LOGIC fits no table or tree");
    if (!is_only_words(rule) && cw_has_tiled_table(rule))
        cw_warn(
            diags, CW_DIAG_GOLLY_REFUSES, cw_in_file(cw_rule_source(rule)->name),
            "Golly will not load the embedded rule: it runs a table of blocks or triangles only "
            "once its script RuleTableToTree has converted it");
    if (compiled && cw_rule_outside_as_seen(rule, false) != 0)
        cw_warn(diags, CW_DIAG_LOSSY, cw_in_file(cw_rule_source(rule)->name),
                "Golly will ignore the 'outside' line, and take the cells beyond a bounded plane "
                "for state 0");
    const cw_status status = cw_embed_rule_as(pattern, rule, name, compiled);
    free(compiled);
    return status;
}

cw_status cw_embed_for_golly(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags)
{
    if (!cw_rule_source(rule))
        return cw_embed_rule(pattern, rule, diags);
    char *name = strdup(cw_rule_name(rule));
    if (!name)
        return CW_ERR_MEMORY;
    for (char *at = name; (at = strpbrk(at, " \t")) != NULL;)
        *at = '_';
    const cw_status status = embed_named(pattern, rule, name, diags);
    free(name);
    return status;
}
