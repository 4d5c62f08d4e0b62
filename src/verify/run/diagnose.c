/* Why a generation is not what was expected. */
#include <inttypes.h>
#include <stdlib.h>

#include "authoring/explain.h"
#include "os/stream.h"
#include "pattern/transform.h"
#include "verify/run/attempt.h"
#include "world/recurrence.h"

typedef struct {
    const cw_attempt *attempt;
    const cw_case *tested;
    const cw_expectation *expectation;
    cw_compared *compared;
    FILE *details;
    cw_diags ignored; /* a hint whose computation fails is just left out */
} diagnosis;

static void tell_if_turned(const diagnosis *self)
{
    static const struct {
        cw_turn turn;
        const char *how;
    } turns[CW_TURNS] = {
        {0, "shifted"},
        {CW_FLIP_X, "mirrored left to right"},
        {CW_FLIP_Y, "mirrored top to bottom"},
        {CW_TURN_90, "turned 90 degrees clockwise"},
        {CW_TURN_180, "turned 180 degrees"},
        {CW_TURN_270, "turned 90 degrees anticlockwise"},
        {CW_SWAP_AXES, "mirrored in a diagonal"},
        {CW_SWAP_AXES | CW_TURN_180, "mirrored in a diagonal"},
    };
    bool found = false;
    for (size_t i = 0; i < CW_TURNS && !found; i++) {
        cw_cells turned = {0};
        cw_recurrence shift;
        found = cw_cells_turn(&self->compared->expected.cells, turns[i].turn, &turned) == CW_OK &&
                cw_is_moved_copy(&turned, &self->compared->actual.cells, &shift);
        if (found && i == 0)
            fprintf(self->details,
                    "the result is the expected one, shifted by %" PRId64 ",%" PRId64 "\n",
                    shift.dx, shift.dy);
        else if (found)
            fprintf(self->details, "the result is the expected one, %s\n", turns[i].how);
        cw_cells_clear(&turned);
    }
}

/* Whether that generation is the start, or had all of its cells checked. */
static bool is_known_right(const diagnosis *self, const mpz_t steps)
{
    if (mpz_sgn(steps) == 0)
        return true;
    if (self->expectation == self->tested->expectations)
        return false;
    const cw_expectation *before = self->expectation - 1;
    return mpz_cmp(before->steps, steps) == 0 && !cw_is_partial(before) &&
           (before->pattern_field.value || before->figures[CW_DIGEST]);
}

static void explain_first_cell(diagnosis *self, cw_world *before)
{
    const cw_point cell = self->compared->difference.first;
    cw_explanation explanation = {0};
    if (cw_explain_cell(before, cell.x, cell.y, &self->ignored, &explanation) == CW_OK) {
        fprintf(self->details,
                "the cell at %" PRId64 ",%" PRId64
                " should be %u; in the generation before it saw:\n",
                cell.x, cell.y, cw_cells_at(&self->compared->expected.cells, cell.x, cell.y));
        cw_explanation_write(&explanation, "  ", self->details);
    }
    cw_explanation_clear(&explanation);
}

static void tell_if_it_holds(diagnosis *self, const cw_pattern *generation, const mpz_t steps,
                             const char *when)
{
    cw_compared other;
    if (cw_compare_generation(self->tested, self->expectation, generation, &self->ignored,
                              &other) == CW_OK &&
        other.holds)
        gmp_fprintf(self->details, "what is expected holds a generation %s, in generation %Zd\n",
                    when, steps);
    cw_compared_clear(&other);
}

/* Failures are rare, so the generation before is computed again rather than kept each time. */
static void look_before_and_after(diagnosis *self)
{
    mpz_t steps;
    mpz_init(steps);
    mpz_sub_ui(steps, self->expectation->steps, 1);
    cw_world *world;
    const bool began = cw_attempt_world(self->attempt, &self->ignored, &world) == CW_OK;
    const bool has_before = mpz_sgn(steps) >= 0;
    const bool reached =
        began && (!has_before || cw_world_reach(world, steps, &self->ignored) == CW_OK);
    if (reached && has_before) {
        if (self->compared->difference.count > 0 && is_known_right(self, steps))
            explain_first_cell(self, world);
        tell_if_it_holds(self, cw_world_pattern(world), steps, "earlier");
    }
    mpz_add_ui(steps, steps, 2);
    if (reached && cw_world_reach(world, steps, &self->ignored) == CW_OK)
        tell_if_it_holds(self, cw_world_pattern(world), steps, "later");
    cw_world_free(world);
    mpz_clear(steps);
}

static void write_headline(const cw_expectation *expectation, const cw_compared *compared,
                           FILE *stream)
{
    const cw_difference *difference = &compared->difference;
    gmp_fprintf(stream, "generation %Zd", expectation->steps);
    if (!cw_rect_is_empty(expectation->window))
        fputs(", in its window,", stream);
    if (difference->count > 0)
        fprintf(
            stream, " differs in %" PRIu64 " %s, first at %s", difference->count,
            difference->count == 1 ? "cell" : "cells",
            cw_pattern_name_cell(&compared->actual, difference->first.x, difference->first.y).text);
    else if (!compared->pattern_holds)
        fputs(" is blank", stream);
    const char *separator = compared->pattern_holds ? " has" : "; it has";
    for (unsigned figure = 0; figure < CW_FIGURES; figure++) {
        if (compared->figure_holds[figure])
            continue;
        const char *expected = expectation->figures[figure];
        fprintf(stream, "%s %s %s, not %s", separator, cw_figure_name(figure),
                compared->figures[figure], expected ? expected : "blank");
        separator = ";";
    }
}

cw_status cw_fail_generation(cw_outcome *outcome, const cw_expectation *expectation,
                             const cw_compared *compared)
{
    if (compared->difference.count > 0)
        outcome->excerpt = cw_take_excerpt(compared, &compared->expected, &compared->actual);
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    write_headline(expectation, compared, builder.stream);
    char *headline;
    CW_TRY(cw_text_end(&builder, &headline));
    const cw_status status = cw_outcome_fail(outcome, expectation->place, "%s", headline);
    free(headline);
    return status;
}

cw_status cw_diagnose(const cw_attempt *attempt, const cw_expectation *expectation,
                      cw_compared *compared)
{
    cw_outcome *outcome = attempt->outcome;
    CW_TRY(cw_fail_generation(outcome, expectation, compared));
    cw_text_builder details;
    CW_TRY(cw_text_begin(&details));
    diagnosis self = {attempt, outcome->tested, expectation, compared, .details = details.stream};
    look_before_and_after(&self);
    if (compared->difference.count > 0)
        tell_if_turned(&self);
    cw_suggest_map(attempt, self.details);
    if (attempt->on_failure == CW_ON_FAILURE_RECORD)
        fputs("the result is not recorded: the old one is shared by an alias, contains a comment "
              "or an anchor, or has '?' cells that cannot be kept\n",
              self.details);
    cw_diags_clear(&self.ignored);
    return cw_text_end(&details, &outcome->details);
}
