/* Gates: demands on the run as a whole, such as a least coverage. Every report shows the gates that
 * are not met. */
#include "rule/mutant.h"
#include "verify/run/verification.h"

cw_status cw_add_gate(cw_verification *run, const char *name, const char *path, cw_result result,
                      const char *format, ...)
{
    CW_TRY(CW_RESERVE(run->outcomes, run->outcome_capacity, run->outcome_count + 1));
    va_list arguments;
    va_start(arguments, format);
    char *headline = cw_vsprintf(format, arguments);
    va_end(arguments);
    if (!headline)
        return CW_ERR_MEMORY;
    run->gate_count++;
    run->outcomes[run->outcome_count++] =
        (cw_outcome){.path = path, .gate = name, .result = result, .headline = headline};
    return CW_OK;
}

static cw_status judge_rule(cw_verification *run, const cw_cached_rule *cached, cw_diags *diags)
{
    const double percent = cw_tally_percent(cw_coverage_tally(&cached->coverage));
    const cw_mutation *mutation = &cached->mutation;
    if (percent < run->options.least_coverage) {
        const char *file = cw_rule_source(cached->rule)->name;
        CW_TRY(cw_add_gate(run, "coverage", file, CW_FAILED,
                           "%g%% of the rule's lines are reached, and %g%% are required", percent,
                           run->options.least_coverage));
        cw_warn(diags, CW_DIAG_LOW_COVERAGE, cw_in_file(file), "%s",
                run->outcomes[run->outcome_count - 1].headline);
    }
    if (mutation->survivor_count == 0)
        return CW_OK;
    return cw_add_gate(run, "mutants", cw_rule_source(cached->rule)->name, CW_FAILED,
                       "no case catches %zu of the rule's mutants, the first on line %zu",
                       mutation->survivor_count, mutation->survivors[0].line);
}

/* A gate that applies to none of the rules is an error, so that it cannot pass unchecked. */
static cw_status refuse_gate(cw_verification *run, const char *name, const char *why,
                             cw_diags *diags)
{
    cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE, "%s", why);
    cw_advise(diags, CW_ADVICE_MAKE_TABLE, NULL);
    return cw_add_gate(run, name, run->paths.items[0], CW_BROKEN, "%s", why);
}

cw_status cw_apply_gates(cw_verification *run, cw_diags *diags)
{
    if (run->counts[CW_BROKEN] > 0)
        return CW_OK;
    bool has_lines = false;
    bool has_table = false;
    for (size_t i = 0; i < run->rules.count; i++) {
        const cw_cached_rule *cached = run->rules.rules[i];
        has_lines |= cached->coverage.count > 0;
        has_table |= cw_rule_has_mutants(cached->rule);
        CW_TRY(judge_rule(run, cached, diags));
    }
    if (run->options.mutate && !has_table)
        return refuse_gate(run, "mutants",
                           "no case uses a rule in words or a table of the 3x3 block, so there is "
                           "nothing to mutate",
                           diags);
    if (run->options.demands_coverage && !has_lines)
        return refuse_gate(run, "coverage",
                           "no case uses a rule with lines, so there is nothing to cover", diags);
    return CW_OK;
}
