#include "world/automaton.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "rule/notation.h"
#include "world/inside.h"

const char *cw_kernel_name(size_t index)
{
    return cw_kernel_kinds[index] ? cw_kernel_kinds[index]->name : NULL;
}

const char *cw_instruction_set_name(size_t index)
{
    return cw_instruction_sets[index] ? cw_instruction_sets[index]->name : NULL;
}

cw_status cw_open_rule(const cw_search *search, const char *name, const char *beside,
                       cw_rule_reading reading, cw_diags *diags, cw_rule **out)
{
    const cw_rule_request request = {.text =
                                         cw_split_grid_suffix(cw_slice_of(name), &(cw_slice){0}),
                                     .path_base = ".",
                                     .beside = {beside},
                                     .reading = reading};
    return cw_rule_find(search, &request, diags, out);
}

cw_status cw_open_rule_of(const cw_search *search, const cw_loaded *loaded, cw_diags *diags,
                          cw_rule **out)
{
    const cw_rule_request request = cw_loaded_rule_request(loaded);
    return cw_rule_find(search, &request, diags, out);
}

cw_status cw_try_rule_of(const cw_search *search, const cw_loaded *loaded, cw_diags *diags,
                         cw_rule **out)
{
    cw_diags ignored = {0};
    const cw_status status = cw_open_rule_of(search, loaded, &ignored, out);
    cw_diags_move_files(diags, &ignored);
    cw_diags_clear(&ignored);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

cw_status cw_learn_rule_of(const cw_search *search, cw_loaded *loaded, cw_diags *diags)
{
    cw_rule *rule;
    CW_TRY(cw_try_rule_of(search, loaded, diags, &rule));
    const cw_status status = rule ? cw_pattern_learn_rule(&loaded->pattern, rule) : CW_OK;
    cw_rule_free(rule);
    return status;
}

cw_status cw_make_comparable(const cw_search *search, cw_loaded *first, cw_loaded *second,
                             cw_diags *diags)
{
    const cw_pattern *alone = cw_alone_in_golly_convention(&first->pattern, &second->pattern);
    if (!alone)
        return CW_OK;
    cw_loaded *gollys = alone == &first->pattern ? first : second;
    CW_TRY(cw_learn_rule_of(search, gollys, diags));
    return cw_set_b0_convention(&gollys->pattern, true, diags);
}

/* The name of a rule may have blanks, but text with several, or with one and a small first letter,
 * is more likely a sentence. */
static bool may_be_prose(const char *rule)
{
    const char *blank = strchr(rule, ' ');
    return blank && (strchr(blank + 1, ' ') || (rule[0] >= 'a' && rule[0] <= 'z')) &&
           !cw_is_mcell_rule(cw_slice_of(rule), &(cw_slice){0}, &(cw_slice){0});
}

/* Plaintext has its rule in a comment, and "!Rule: found in 1970" is no more than a comment. Only
 * looking for a rule of that name can tell. */
static cw_status drop_prose_rule(const cw_search *search, cw_loaded *loaded, cw_diags *diags)
{
    cw_pattern *pattern = &loaded->pattern;
    if (loaded->format != &cw_format_plaintext || !pattern->rule || !may_be_prose(pattern->rule) ||
        cw_grid_has_edges(&pattern->space.grid))
        return CW_OK;
    cw_diags said = {0};
    cw_rule *rule = NULL;
    const cw_status status = cw_open_rule_of(search, loaded, &said, &rule);
    const bool is_prose = said.count > 0 && said.items[0].code == CW_DIAG_RULE_NOT_FOUND;
    cw_rule_free(rule);
    cw_diags_clear(&said);
    if (!is_prose || status == CW_ERR_MEMORY)
        return status == CW_ERR_MEMORY ? status : CW_OK;
    cw_warn(diags, CW_DIAG_SKIPPED_TEXT, cw_in_file(pattern->origin),
            "no rule is named '%.*s', so that line is taken as a comment",
            CW_SHOW(cw_slice_of(pattern->rule)));
    CW_TRY(cw_strings_take(&pattern->notes.comments, cw_sprintf("Rule: %s", pattern->rule)));
    free(pattern->rule);
    pattern->rule = NULL;
    return CW_OK;
}

cw_status cw_open_pattern(const cw_search *search, const char *name, const cw_load_options *options,
                          cw_diags *diags, cw_loaded *loaded)
{
    CW_TRY(cw_load_named(search, name, options, diags, loaded));
    return drop_prose_rule(search, loaded, diags);
}

static cw_status plan_automaton(const cw_rule *rule, cw_plan_options asked, cw_diags *diags,
                                cw_automaton **out)
{
    *out = NULL;
    cw_plan *plan;
    CW_TRY(cw_plan_create(rule, &asked, diags, &plan));
    *out = malloc(sizeof **out);
    if (!*out) {
        cw_plan_free(plan);
        return CW_ERR_MEMORY;
    }
    **out = (cw_automaton){.owners = 1, .plan = plan};
    return CW_OK;
}

cw_status cw_automaton_borrow(const cw_rule *rule, const cw_world_options *options, cw_diags *diags,
                              cw_automaton **out)
{
    return plan_automaton(rule, (cw_plan_options){options->kernel, options->instruction_set, false},
                          diags, out);
}

cw_status cw_automaton_for(cw_automaton *any, const cw_pattern *pattern, cw_diags *diags,
                           cw_automaton **out)
{
    cw_automaton *base = any->base ? any->base : any;
    const cw_rule *own = cw_automaton_rule(base);
    const cw_rule *rule = cw_space_is_one_row(&pattern->space) ? cw_rule_in_one_row(own) : own;
    const cw_rule *stepped = cw_rule_for_cells(rule, &pattern->moment);
    if (any->plan->stepped == stepped || base->plan->stepped == stepped) {
        *out = cw_automaton_share(any->plan->stepped == stepped ? any : base);
        return CW_OK;
    }
    const cw_plan_options like_base = {base->plan->forced, base->plan->instruction_set->name,
                                       stepped == rule};
    CW_TRY(plan_automaton(rule, like_base, diags, out));
    (*out)->base = cw_automaton_share(base);
    return CW_OK;
}

cw_status cw_automaton_create(cw_rule *rule, const cw_world_options *options, cw_diags *diags,
                              cw_automaton **out)
{
    const cw_status status = cw_automaton_borrow(rule, options, diags, out);
    if (*out)
        (*out)->own_rule = rule;
    else
        cw_rule_free(rule);
    return status;
}

cw_status cw_automaton_of(const cw_search *search, const cw_loaded *loaded,
                          const cw_world_options *options, cw_diags *diags, cw_automaton **out)
{
    *out = NULL;
    cw_rule *rule;
    CW_TRY(cw_open_rule_of(search, loaded, diags, &rule));
    return cw_automaton_create(rule, options, diags, out);
}

cw_automaton *cw_automaton_share(cw_automaton *automaton)
{
    automaton->owners++;
    return automaton;
}

void cw_automaton_release(cw_automaton *automaton)
{
    if (!automaton || --automaton->owners > 0)
        return;
    cw_plan_free(automaton->plan);
    cw_rule_free(automaton->own_rule);
    cw_automaton_release(automaton->base);
    free(automaton);
}

const cw_rule *cw_automaton_rule(const cw_automaton *automaton)
{
    return automaton->plan->rule;
}

const cw_rule *cw_automaton_stepped_rule(const cw_automaton *automaton)
{
    return automaton->plan->stepped;
}

cw_status cw_automaton_step_array(const cw_automaton *automaton, cw_rect area, bool wraps,
                                  const uint8_t *states, uint8_t *next, bool *is_done)
{
    cw_array_step step = {(size_t)area.width, (size_t)area.height, wraps, .states = states};
    step.next = next;
    const cw_status status = cw_can_step_array(automaton->plan, &step)
                                 ? cw_step_array(automaton->plan, &step)
                                 : CW_ERR_INPUT;
    *is_done = status == CW_OK;
    return status == CW_ERR_INPUT ? CW_OK : status;
}
