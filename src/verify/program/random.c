#include "verify/program/random.h"
#include "rule/chance.h"
#include "verify/suite/yaml_write.h"
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    cw_automaton *automaton;
    const cw_random_cases *request;
    cw_diags *diags;
    FILE *stream;
    uint64_t random_state;
    uint8_t live[CW_MAX_STATES];
    unsigned live_count;
} maker;

static int64_t below(maker *self, int64_t limit)
{
    return (int64_t)(cw_draw_mix(self->random_state++) % (uint64_t)limit);
}

static cw_status write_case(const maker *self, const char *name, const cw_trial *trial)
{
    cw_board result;
    CW_TRY(cw_trial_result(self->automaton, trial, &self->request->renaming, self->diags, &result));
    fprintf(self->stream, "  - name: %s\n    start: ", name);
    cw_yaml_write_board(trial->start, 6, self->stream);
    fprintf(self->stream, "    expect:\n      %" PRIu64 ": ", trial->steps);
    cw_yaml_write_board(result, 8, self->stream);
    free(result.cells);
    return CW_OK;
}

/* Sides are long enough for the stencil, and even if the rule has a period. */
static int64_t pick_side(maker *self)
{
    const cw_stencil *stencil = cw_rule_stencil(cw_automaton_rule(self->automaton));
    const int64_t side = 2 * stencil->reach + 1 + below(self, 10);
    return side + side % stencil->period.x;
}

static cw_status write_random_case(maker *self, uint64_t number)
{
    static const uint8_t step_counts[] = {1, 2, 1, 3, 1, 5, 2, 8};
    const cw_random_cases *request = self->request;
    const int64_t width = request->width ? request->width : pick_side(self);
    cw_trial trial = {cw_board_new(width, request->height ? request->height : pick_side(self)),
                      request->topology, step_counts[number % CW_COUNT(step_counts)]};
    const int64_t percent_alive = 15 + below(self, 70);
    for (size_t i = 0; trial.start.cells && i < cw_board_size(trial.start); i++)
        trial.start.cells[i] =
            below(self, 100) < percent_alive ? self->live[below(self, self->live_count)] : 0;
    char name[32];
    sprintf(name, "random %" PRIu64, number + 1);
    const cw_status status = trial.start.cells ? write_case(self, name, &trial) : CW_ERR_MEMORY;
    free(trial.start.cells);
    return status;
}

cw_status cw_random_suite(cw_automaton *automaton, const cw_random_cases *request,
                          const cw_trial *extra, cw_diags *diags, char **suite)
{
    enum { USUAL_SIDE = 12, MOST_CELLS = 1 << 26 };
    const cw_rule *rule = cw_automaton_rule(automaton);
    const int64_t side = USUAL_SIDE + 2 * cw_rule_stencil(rule)->reach;
    maker self = {automaton, request, diags, .random_state = cw_draw_mix(request->seed)};
    for (unsigned state = 1; state < cw_rule_states(rule); state++)
        if (request->renaming.to[state] == state)
            self.live[self.live_count++] = (uint8_t)state;
    *suite = NULL;
    if (self.live_count == 0)
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "no cases can be made: the map leaves no live state as it is");
    if (cw_rule_irregularity(rule))
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE, "no cases can be made: the rule %s",
                        cw_rule_irregularity(rule));
    const double cells =
        request->width ? (double)request->width * (double)request->height : (double)(side * side);
    if ((double)request->count * cells > MOST_CELLS)
        return cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE, "random cases may have %d cells in all",
                        MOST_CELLS);
    char source[64];
    snprintf(source, sizeof source, "made from the rule with the seed %" PRIu64, request->seed);
    const cw_suite_heading heading = {source, request->rule,
                                      request->topology == CW_TORUS ? "T" : "P",
                                      .renaming = &request->renaming};
    cw_text_builder builder;
    CW_TRY(cw_yaml_begin_suite(&heading, &builder));
    self.stream = builder.stream;
    fputs("cases:\n", self.stream);
    cw_status status = extra ? write_case(&self, "the smallest failure", extra) : CW_OK;
    for (uint64_t number = 0; status == CW_OK && number < request->count; number++)
        status = write_random_case(&self, number);
    return cw_worse(status, cw_text_end(&builder, suite));
}
