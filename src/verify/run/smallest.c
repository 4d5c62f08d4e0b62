/* Shrinks a program's first failure to the smallest start that still fails, and names the likely
 * mistake. */
#include <string.h>

#include "os/stream.h"
#include "verify/run/attempt.h"
#include "verify/run/verification.h"

enum { MOST_SAMPLES = 64 };

static cw_status describe(cw_verification *run, const cw_program_test *test,
                          const cw_outcome *failed, const cw_reply *reply)
{
    cw_program_sample samples[MOST_SAMPLES] = {{run->smallest, reply->board}};
    size_t count = reply->board.cells != NULL;
    for (size_t i = 0; count > 0 && count < MOST_SAMPLES && i < run->outcome_count; i++) {
        const cw_outcome *each = &run->outcomes[i];
        if (each->sample.result.cells && each->rule == failed->rule &&
            memcmp(&each->tested->settings.renaming, test->renaming, sizeof(cw_renaming)) == 0)
            samples[count++] = each->sample;
    }
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    const cw_status status = cw_write_trial(test, &run->smallest, reply, builder.stream);
    cw_write_likely_mistake(test, samples, count, builder.stream);
    return cw_worse(status, cw_text_end(&builder, &run->smallest_in_words));
}

cw_status cw_shrink_first_failure(cw_verification *run)
{
    const cw_outcome *failed = run->outcomes;
    while (failed < run->outcomes + run->outcome_count &&
           (failed->result != CW_FAILED || !failed->sample.trial.start.cells ||
            failed->sample.trial.topology > CW_TORUS))
        failed++;
    if (failed == run->outcomes + run->outcome_count ||
        cw_rule_traits_of(failed->rule->rule).has_chance)
        return CW_OK;
    /* Smaller starts are judged by the rule, so the rule must itself pass the case. */
    bool rule_fails;
    CW_TRY(cw_case_fails_under(failed, failed->rule->automaton, (cw_world_options){0}, 0,
                               &rule_fails));
    if (rule_fails)
        return CW_OK;
    const cw_program program = cw_program_for(&run->options.program, failed->tested);
    cw_diags ignored = {0};
    const cw_program_test test = {&program,
                                  failed->rule->automaton,
                                  &failed->tested->settings.renaming,
                                  run->options.timeout,
                                  run->options.interruption,
                                  &ignored};
    run->smallest = failed->sample.trial;
    run->smallest.start = cw_board_copy(run->smallest.start);
    cw_reply reply = {0};
    cw_status status =
        run->smallest.start.cells ? cw_shrink(&test, &run->smallest, &reply) : CW_ERR_MEMORY;
    if (status == CW_OK && (reply.board.cells || reply.failure))
        status = describe(run, &test, failed, &reply);
    cw_reply_clear(&reply);
    cw_diags_clear(&ignored);
    return status;
}
