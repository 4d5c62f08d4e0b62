/* Runs a rule's cases under each of its mutants. */
#include <stdlib.h>

#include "authoring/pin/mutants.h"
#include "os/stream.h"
#include "verify/run/attempt.h"
#include "verify/run/verification.h"
#include "verify/suite/yaml_write.h"

typedef struct {
    const cw_verification *run;
    cw_cached_rule *cached;
    const cw_case_settings *settings; /* of the first case */
    const cw_outcome **cases;         /* the quickest first, since one failure is enough */
    size_t case_count;
    bool has_pin;    /* a pin catches every mutant that is not proved to be the same rule */
    bool has_equals; /* `equals` also catches changes to lines that no case reaches */
} tester;

static int by_time(const void *first, const void *second)
{
    const cw_outcome *a = *(const cw_outcome *const *)first;
    const cw_outcome *b = *(const cw_outcome *const *)second;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

/* A mutant may grow without end where the original did not. So a case also catches a mutant that
 * cannot be run, or that takes far longer than a slower kernel would explain. */
static cw_status notices(const tester *self, cw_automaton *mutant, const cw_outcome *original,
                         bool *noticed)
{
    const double least_limit = 10;
    const double most_slowdown = 1000;
    cw_world_options stepping = self->run->options.stepping;
    stepping.watcher = self->run->options.interruption;
    return cw_case_fails_under(original, mutant, stepping,
                               least_limit + most_slowdown * original->seconds, noticed);
}

static cw_status is_caught(const tester *self, const cw_mutant *mutant, bool *caught)
{
    const cw_coverage *coverage = &self->cached->coverage;
    const bool is_out_of_reach = mutant->confined_to != CW_NO_CLAUSE &&
                                 coverage->lines[mutant->confined_to].cells == 0 &&
                                 !coverage->partial && !self->has_equals;
    *caught = self->has_pin;
    if (*caught || is_out_of_reach)
        return CW_OK;
    cw_diags ignored = {0};
    cw_automaton *automaton;
    cw_status status =
        cw_automaton_borrow(mutant->rule, &(cw_world_options){0}, &ignored, &automaton);
    for (size_t i = 0; status == CW_OK && !*caught && i < self->case_count; i++)
        status = notices(self, automaton, self->cases[i], caught);
    cw_automaton_release(automaton);
    cw_diags_clear(&ignored);
    return status;
}

static cw_status write_suggested_case(const tester *self, const cw_mutant *mutant, char **text)
{
    const cw_rule *rule = self->cached->rule;
    const cw_case_settings *settings = self->settings;
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    fprintf(builder.stream, "{name: line %zu, rule: ", mutant->line);
    cw_yaml_write_text(settings->overrides.rule.at ? settings->overrides.rule
                                                   : cw_slice_of(cw_rule_name(rule)),
                       builder.stream);
    fprintf(builder.stream, ", %stransition: [%s], next: %u}",
            cw_renaming_is_identity(&settings->renaming) ? "" : "map: {}, ",
            cw_stencil_list(cw_rule_stencil(rule), mutant->example).text,
            cw_rule_next(rule, mutant->example));
    return cw_text_end(&builder, text);
}

static cw_status try_mutant(void *context, const cw_mutant *mutant)
{
    const tester *self = context;
    cw_mutation *mutation = &self->cached->mutation;
    bool caught = false;
    if (mutant->verdict != CW_MUTANT_SAME)
        CW_TRY(is_caught(self, mutant, &caught));
    mutation->caught += caught;
    mutation->equivalent += mutant->verdict == CW_MUTANT_SAME;
    mutation->undecided += !caught && mutant->verdict == CW_MUTANT_UNDECIDED;
    if (caught || mutant->verdict != CW_MUTANT_DIFFERS)
        return CW_OK;
    CW_TRY(
        CW_RESERVE(mutation->survivors, mutation->survivor_capacity, mutation->survivor_count + 1));
    cw_survivor *survivor = &mutation->survivors[mutation->survivor_count++];
    *survivor = (cw_survivor){.line = mutant->line};
    CW_TRY(cw_set_string(&survivor->change, cw_slice_of(mutant->change)));
    return mutant->example ? write_suggested_case(self, mutant, &survivor->suggested_case) : CW_OK;
}

static bool goes_on(void *context, double done)
{
    const cw_verification_options *options = &((const tester *)context)->run->options;
    return cw_go_on(&options->stepping.watcher, done) && cw_go_on(&options->interruption, 0);
}

cw_status cw_mutate(const cw_verification *run, cw_cached_rule *cached, cw_diags *diags)
{
    tester self = {run, cached, .cases = calloc(run->outcome_count, sizeof(cw_outcome *))};
    if (!self.cases)
        return CW_ERR_MEMORY;
    bool all_passed = true;
    for (const cw_outcome *each = run->outcomes; each < run->outcomes + run->outcome_count;
         each++) {
        if (each->rule != cached)
            continue;
        self.settings = self.settings ? self.settings : &each->tested->settings;
        self.cases[self.case_count++] = each;
        self.has_pin |= each->tested->pinned != NULL;
        self.has_equals |= each->equal_rule != NULL;
        all_passed &= each->result == CW_PASSED;
    }
    qsort(self.cases, self.case_count, sizeof(cw_outcome *), by_time);
    cw_status status = CW_OK;
    if (all_passed)
        status = cw_visit_compared_mutants(cached->rule, (cw_watcher){goes_on, &self}, try_mutant,
                                           &self);
    else
        cw_note(diags, CW_DIAG_UNSUITABLE, cw_in_file(cw_rule_source(cached->rule)->name),
                "the rule is not mutated until its cases pass");
    cached->mutation.done = all_passed;
    free(self.cases);
    return status;
}
