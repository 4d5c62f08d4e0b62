/* Runs one case. */
#include <stdlib.h>

#include "authoring/explain.h"
#include "authoring/pin/difference.h"
#include "authoring/pin/pin.h"
#include "os/stream.h"
#include "verify/run/attempt.h"

static cw_status handle_failure(const cw_attempt *attempt, const cw_expectation *expectation,
                                cw_compared *compared)
{
    if (attempt->on_failure == CW_ON_FAILURE_STOP)
        return cw_outcome_fail(attempt->outcome, expectation->place, "it differs");
    bool recorded = false;
    if (attempt->on_failure == CW_ON_FAILURE_RECORD)
        CW_TRY(cw_record(attempt->outcome, expectation, compared, &recorded));
    return recorded ? CW_OK : cw_diagnose(attempt, expectation, compared);
}

static cw_status check_generation(const cw_attempt *attempt, const cw_expectation *expectation,
                                  cw_world *world)
{
    cw_outcome *outcome = attempt->outcome;
    CW_TRY(cw_world_reach(world, expectation->steps, &outcome->diags));
    cw_compared compared;
    cw_status status = cw_compare_generation(outcome->tested, expectation, cw_world_pattern(world),
                                             &outcome->diags, &compared);
    if (status == CW_OK && !compared.holds)
        status = handle_failure(attempt, expectation, &compared);
    cw_compared_clear(&compared);
    return status;
}

static cw_status check_generations(const cw_attempt *attempt)
{
    cw_outcome *outcome = attempt->outcome;
    const cw_case *tested = outcome->tested;
    cw_world *world;
    cw_status status = cw_attempt_world(attempt, &outcome->diags, &world);
    for (size_t i = 0;
         status == CW_OK && outcome->result == CW_PASSED && i < tested->expectation_count; i++)
        status = check_generation(attempt, &tested->expectations[i], world);
    cw_world_free(world);
    return status;
}

static cw_status check_transition(const cw_attempt *attempt)
{
    cw_outcome *outcome = attempt->outcome;
    const cw_expected_transition *transition = &outcome->tested->transition;
    const cw_rule *rule = cw_automaton_rule(attempt->automaton);
    const cw_rule_traits traits = cw_rule_traits_of(rule);
    if (traits.uses_layers || traits.uses_place || traits.uses_generation)
        return cw_error(&outcome->diags, CW_DIAG_BAD_SUITE, transition->place,
                        "a transition has only states, and %s needs more; give the case a start",
                        cw_rule_name(rule));
    const void *index = outcome->rule ? outcome->rule->index : NULL; /* a mutant has none */
    const unsigned next = cw_rule_decide(rule, index, transition->surroundings).next;
    const unsigned mapped = outcome->tested->settings.renaming.to[next];
    if (mapped == transition->next)
        return CW_OK;
    CW_TRY(cw_outcome_fail(outcome, transition->place, "the next state is %u%s, not %u", mapped,
                           mapped == next ? "" : " after the map", transition->next));
    if (attempt->on_failure == CW_ON_FAILURE_STOP)
        return CW_OK;
    cw_text_builder details;
    CW_TRY(cw_text_begin(&details));
    cw_explanation explanation = {0};
    const cw_status status = cw_explain(rule, transition->surroundings, &explanation);
    if (status == CW_OK)
        cw_explanation_write(&explanation, "", details.stream);
    cw_explanation_clear(&explanation);
    return cw_worse(status, cw_text_end(&details, &outcome->details));
}

static cw_status check_equality(const cw_attempt *attempt)
{
    cw_outcome *outcome = attempt->outcome;
    const cw_case *tested = outcome->tested;
    const cw_rule *rule = cw_automaton_rule(attempt->automaton);
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    FILE *report = attempt->on_failure == CW_ON_FAILURE_STOP ? NULL : builder.stream;
    cw_rule_difference difference = {0};
    cw_status status =
        tested->pinned
            ? cw_pin_check(rule, tested->pinned, attempt->stepping.watcher, report, &outcome->diags,
                           &difference.exists)
            : cw_find_difference(&(cw_diff_question){rule, attempt->equal_rule,
                                                     .renaming = tested->settings.renaming},
                                 attempt->stepping.watcher, report, &outcome->diags, &difference);
    free(difference.example);
    char *details;
    status = cw_worse(status, cw_text_end(&builder, &details));
    if (status != CW_OK || !difference.exists) {
        free(details);
        return status;
    }
    outcome->details = details;
    if (tested->pinned)
        return cw_outcome_fail(outcome, tested->place, "the rule has changed since it was pinned");
    return cw_outcome_fail(outcome, tested->equals.rule_place, "the rule is not the same as %s",
                           cw_rule_name(attempt->equal_rule));
}

/* A faulty transition is refused before anything can fail, since coverage looks at it even then. */
static cw_status attempt_case(const cw_attempt *attempt)
{
    cw_outcome *outcome = attempt->outcome;
    const cw_case *tested = outcome->tested;
    const cw_expected_transition *transition = &tested->transition;
    if (transition->count > 0)
        CW_TRY(cw_check_surroundings(cw_automaton_rule(attempt->automaton),
                                     transition->surroundings, transition->count, CW_DIAG_BAD_SUITE,
                                     transition->place, &outcome->diags));
    if (attempt->program)
        return cw_attempt_program(attempt);
    if (attempt->equal_rule || tested->pinned)
        CW_TRY(check_equality(attempt));
    if (transition->count > 0 && outcome->result == CW_PASSED)
        CW_TRY(check_transition(attempt));
    if (tested->expectation_count > 0)
        CW_TRY(check_generations(attempt));
    if (tested->periodicity.place.source && outcome->result == CW_PASSED)
        CW_TRY(cw_attempt_period(attempt));
    return CW_OK;
}

cw_status cw_attempt_within(const cw_attempt *attempt, double seconds)
{
    cw_time_limit limit = {cw_seconds() + seconds, attempt->stepping.watcher};
    cw_attempt timed = *attempt;
    if (seconds > 0)
        timed.stepping.watcher = (cw_watcher){cw_is_in_time, &limit};
    return attempt_case(&timed);
}

cw_status cw_case_fails_under(const cw_outcome *original, cw_automaton *automaton,
                              cw_world_options stepping, double seconds, bool *fails)
{
    cw_outcome outcome = {original->path, original->suite, original->tested, .result = CW_PASSED};
    const cw_attempt attempt = {
        automaton, stepping, CW_ON_FAILURE_STOP, &outcome, original->equal_rule, NULL};
    const cw_status status = cw_attempt_within(&attempt, seconds);
    *fails = status != CW_OK || outcome.result == CW_FAILED;
    cw_outcome_clear(&outcome);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}
