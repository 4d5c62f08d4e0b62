/* Runs a case on someone else's program. */
#include "format/b0.h"
#include "format/dense.h"
#include "format/matrix/matrix.h"
#include "os/stream.h"
#include "verify/run/attempt.h"
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_CELLS = 1 << 26 };

/* Unless the user has chosen a style, a program is given the symbols that the start was drawn in.
 */
cw_program cw_program_for(const cw_program *program, const cw_case *tested)
{
    cw_program suited = *program;
    if (!program->style.required && tested->start.pattern.notes.style.symbols[0] != '\0')
        suited.style = tested->start.pattern.notes.style;
    return suited;
}

static cw_status remember(cw_outcome *outcome, const cw_trial *trial, cw_board result)
{
    if (cw_board_size(trial->start) > CW_MOST_SAMPLE_CELLS || trial->steps > CW_MOST_SAMPLE_STEPS)
        return CW_OK;
    cw_program_sample *seen = &outcome->sample;
    free(seen->trial.start.cells);
    free(seen->result.cells);
    *seen = (cw_program_sample){{cw_board_copy(trial->start), trial->topology, trial->steps},
                                result.cells ? cw_board_copy(result) : result};
    cw_board_rename(seen->result, &outcome->tested->settings.renaming);
    return seen->trial.start.cells && !seen->result.cells == !result.cells ? CW_OK : CW_ERR_MEMORY;
}

static cw_status show_errors(cw_outcome *outcome, const char *errors)
{
    cw_text_builder details;
    CW_TRY(cw_text_begin(&details));
    fputs("its standard error:\n", details.stream);
    cw_slice line;
    for (cw_slice rest = cw_slice_of(errors); cw_take_line(&rest, &line);
         fputc('\n', details.stream)) {
        fputs("  ", details.stream);
        cw_put_visible(line, details.stream);
    }
    return cw_text_end(&details, &outcome->details);
}

/* Fails the case unless the program prints a grid of the start's size. */
static cw_status ask(const cw_attempt *attempt, const cw_trial *trial, cw_place place,
                     cw_reply *reply)
{
    cw_outcome *outcome = attempt->outcome;
    const cw_program program = cw_program_for(attempt->program, outcome->tested);
    CW_TRY(trial->start.cells ? CW_OK : CW_ERR_MEMORY);
    for (size_t i = 0; i < cw_board_size(trial->start); i++)
        if (trial->start.cells[i] > cw_style_highest_state(&program.style))
            return cw_error(&outcome->diags, CW_DIAG_LOSSY, place,
                            "the program's style of input cannot hold state %u",
                            trial->start.cells[i]);
    const cw_program_test test = {&program, attempt->automaton, &outcome->tested->settings.renaming,
                                  .watcher = attempt->stepping.watcher, .diags = &outcome->diags};
    CW_TRY(cw_program_run(&test, trial, reply));
    CW_TRY(remember(outcome, trial, reply->board));
    if (reply->failure)
        CW_TRY(cw_outcome_fail(outcome, place, "%s", reply->failure));
    else if (reply->board.width != trial->start.width || reply->board.height != trial->start.height)
        CW_TRY(cw_outcome_fail(outcome, place,
                               "the program prints %" PRId64 " rows of %" PRId64
                               " cells, and was given %" PRId64 " of %" PRId64,
                               reply->board.height, reply->board.width, trial->start.height,
                               trial->start.width));
    return outcome->result == CW_FAILED && reply->errors ? show_errors(outcome, reply->errors)
                                                         : CW_OK;
}

static cw_status judge(cw_outcome *outcome, const cw_expectation *expectation,
                       const cw_reply *reply, cw_rect area)
{
    cw_case tested = *outcome->tested;
    if (reply->is_shape && !cw_is_partial(expectation))
        tested.settings.comparison = CW_COMPARE_SHAPE;
    cw_pattern generation = tested.start.pattern; /* it borrows all but its cells and time */
    generation.cells = (cw_cells){0};
    cw_compared compared;
    mpz_init(generation.moment.generation);
    mpz_add(generation.moment.generation, tested.start.pattern.moment.generation,
            expectation->steps);
    cw_translate_area(&generation, area, reply->board.cells);
    cw_status status = cw_board_to_cells(reply->board, area.x, area.y, &generation.cells);
    if (status == CW_OK) {
        status =
            cw_compare_generation(&tested, expectation, &generation, &outcome->diags, &compared);
        if (status == CW_OK && !compared.holds)
            status = cw_fail_generation(outcome, expectation, &compared);
        cw_compared_clear(&compared);
    }
    cw_cells_clear(&generation.cells);
    mpz_clear(generation.moment.generation);
    return status;
}

/* The cells that the program is given. On an infinite grid they include all that the start could
 * grow into. A program counts blocks and triangles from its top-left cell, so that corner is
 * aligned with the rule's period. */
static cw_rect area_for_program(const cw_pattern *start, const cw_stencil *stencil, int64_t steps)
{
    const cw_grid *grid = &start->space.grid;
    const cw_rect area =
        cw_rect_grown(cw_dense_area(start), cw_grid_is_finite(grid) ? 0 : steps * stencil->reach);
    const int64_t left = llabs(area.x % stencil->period.x);
    const int64_t top = llabs(area.y % stencil->period.y);
    const cw_rect aligned = {area.x - left, area.y - top, area.width + left, area.height + top};
    return cw_rect_overlap(aligned, cw_grid_rect(grid));
}

/* A program sees true cells, and takes all that is beyond a plane for dead. */
static cw_status prepare_start(const cw_attempt *attempt)
{
    cw_outcome *outcome = attempt->outcome;
    cw_pattern *start = &outcome->tested->start.pattern;
    const cw_rule *rule = cw_automaton_rule(attempt->automaton);
    const cw_grid *grid = &start->space.grid;
    CW_TRY(cw_pattern_need_grid(start, "a program", &outcome->diags));
    if (cw_space_has_mask(&start->space))
        return cw_error(&outcome->diags, CW_DIAG_UNSUITABLE, outcome->tested->place,
                        "a program cannot be told which cells of the start are off the map");
    start->traits = cw_rule_traits_of(rule);
    if (cw_b0_needs(start) & CW_HOLDS_INVERTED_CELLS ||
        (cw_rule_for_cells(rule, &start->moment) != rule && !cw_grid_is_finite(grid)))
        return cw_error(&outcome->diags, CW_DIAG_UNSUITABLE, outcome->tested->place,
                        "a program cannot be told that the background comes to life; give the "
                        "start as a matrix");
    return cw_pattern_flatten(start, &outcome->diags);
}

static cw_status check_generation(const cw_attempt *attempt, const cw_expectation *expectation)
{
    cw_outcome *outcome = attempt->outcome;
    cw_pattern *start = &outcome->tested->start.pattern;
    CW_TRY(prepare_start(attempt));
    int64_t steps = 0;
    const bool is_near = cw_number_get_int64(expectation->steps, &steps) && steps <= INT32_MAX;
    const cw_stencil *stencil = cw_rule_stencil(cw_automaton_rule(attempt->automaton));
    const cw_rect area = is_near ? area_for_program(start, stencil, steps) : cw_rect_everywhere();
    if (cw_rect_area(area) > MOST_CELLS)
        return cw_error(&outcome->diags, CW_DIAG_LIMIT, expectation->place,
                        "a program is given at most %d cells, and fewer than 2^31 steps",
                        MOST_CELLS);
    const cw_trial trial = {cw_board_of(&start->cells, area), start->space.grid.topology,
                            (uint64_t)steps};
    if (trial.start.cells)
        cw_translate_area(start, area, trial.start.cells);
    cw_reply reply = {0};
    cw_status status = ask(attempt, &trial, expectation->place, &reply);
    if (status == CW_OK && outcome->result == CW_PASSED)
        status = judge(outcome, expectation, &reply, area);
    free(trial.start.cells);
    cw_reply_clear(&reply);
    return status;
}

/* The neighbourhood is a small grid, of which the middle cell is looked at. */
static cw_status check_transition(const cw_attempt *attempt)
{
    cw_outcome *outcome = attempt->outcome;
    const cw_expected_transition *transition = &outcome->tested->transition;
    const cw_stencil *stencil = cw_rule_stencil(cw_automaton_rule(attempt->automaton));
    const int64_t side = 2 * (stencil->reach + stencil->reach % stencil->period.x) + 1;
    const cw_trial trial = {cw_board_of_surroundings(stencil, transition->surroundings, side, side),
                            CW_PLANE, 1};
    cw_reply reply = {0};
    cw_status status = ask(attempt, &trial, transition->place, &reply);
    if (status == CW_OK && outcome->result == CW_PASSED && reply.board.cells) {
        const unsigned next =
            outcome->tested->settings.renaming.to[reply.board.cells[side * side / 2]];
        if (next != transition->next)
            status = cw_outcome_fail(outcome, transition->place,
                                     "the program makes the middle cell %u, not %u", next,
                                     transition->next);
    }
    free(trial.start.cells);
    cw_reply_clear(&reply);
    return status;
}

cw_status cw_attempt_program(const cw_attempt *attempt)
{
    const cw_case *tested = attempt->outcome->tested;
    CW_TRY(tested->transition.count > 0 ? check_transition(attempt) : CW_OK);
    for (size_t i = 0; attempt->outcome->result == CW_PASSED && i < tested->expectation_count; i++)
        CW_TRY(check_generation(attempt, &tested->expectations[i]));
    return CW_OK;
}
