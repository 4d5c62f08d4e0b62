/* Runs a program on a trial. */
#include "verify/program/program.h"
#include "format/matrix/matrix.h"
#include "os/child.h"
#include "pattern/measure.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static cw_status take_result(const cw_program_test *test, const cw_child_result *result,
                             size_t most_output, cw_board start, cw_reply *reply)
{
    if (result->errors.length > 0)
        CW_TRY(cw_set_string(&reply->errors, cw_buffer_slice(&result->errors)));
    if (result->printed_too_much)
        return cw_reply_fail(reply, "the program prints more than %zu bytes, which is far too much",
                             most_output);
    if (result->signal != 0)
        return cw_reply_fail(reply, "the program was ended by signal %d", result->signal);
    if (result->exit_status != 0)
        return cw_reply_fail(reply, "the program exits with status %d", result->exit_status);
    return cw_reply_read(test->program, cw_buffer_slice(&result->output), start, reply);
}

/* The box round the cells that are alive once they are renamed. */
static cw_rect live_bounds(cw_board board, const cw_renaming *renaming)
{
    cw_rect bounds = {0};
    for (int64_t i = 0; i < board.width * board.height; i++)
        if (renaming->to[board.cells[i]] != 0)
            bounds = cw_rect_union(bounds, (cw_rect){i % board.width, i / board.width, 1, 1});
    return bounds;
}

/* For a reply with no position: moves its cells from the board's top left to where the rule has its
 * live cells, or as near as they fit. */
static cw_status place_shape(const cw_program_test *test, const cw_trial *trial, cw_board board)
{
    cw_board expected;
    const cw_renaming identity = cw_renaming_identity();
    CW_TRY(cw_trial_result(test->automaton, trial, &identity, test->diags, &expected));
    const cw_rect to = live_bounds(expected, test->renaming);
    free(expected.cells);
    const cw_rect shown = live_bounds(board, test->renaming);
    const cw_rect whole = live_bounds(board, &identity);
    const int64_t dx = CW_MAX(CW_MIN(to.x - shown.x, board.width - whole.width), 0);
    const int64_t dy = CW_MAX(CW_MIN(to.y - shown.y, board.height - whole.height), 0);
    const size_t shift = (size_t)(dy * board.width + dx);
    memmove(board.cells + shift, board.cells, cw_board_size(board) - shift);
    memset(board.cells, 0, shift);
    return CW_OK;
}

static cw_status run_once(const cw_program_test *test, const cw_trial *trial, cw_reply *reply)
{
    enum { BYTES_FOR_A_CELL = 64, SPARE_BYTES = 1 << 20 };
    const size_t most_output = BYTES_FOR_A_CELL * cw_board_size(trial->start) + SPARE_BYTES;
    char *command = NULL;
    char *input = NULL;
    cw_child_result result = {0};
    cw_status status = cw_worse(cw_program_command(test->program, trial->steps, &command),
                                cw_program_input(test->program, trial, &input));
    if (status == CW_OK)
        status = cw_run_child(
            &(cw_child_job){command, cw_slice_of(input), most_output, test->watcher}, &result);
    if (status == CW_ERR_IO)
        cw_error(test->diags, CW_DIAG_CANNOT_READ, CW_NOWHERE, "the program cannot be run: %s",
                 strerror(errno));
    if (status == CW_OK)
        status = take_result(test, &result, most_output, trial->start, reply);
    if (status == CW_OK && reply->is_shape)
        status = place_shape(test, trial, reply->board);
    free(result.output.bytes);
    free(result.errors.bytes);
    free(command);
    free(input);
    return status;
}

/* What the program printed is its next input, in the style that it reads. */
static cw_status take_one_more_step(const cw_program_test *test, cw_topology topology,
                                    cw_reply *reply)
{
    const cw_trial trial = {reply->board, topology, 1};
    reply->board = (cw_board){0};
    reply->is_shape = false;
    unsigned highest = 0;
    for (size_t i = 0; i < cw_board_size(trial.start); i++)
        highest = CW_MAX(highest, trial.start.cells[i]);
    const cw_status status =
        highest <= cw_style_highest_state(&test->program->style)
            ? run_once(test, &trial, reply)
            : cw_reply_fail(reply, "the program prints state %u, which its input cannot hold",
                            highest);
    free(trial.start.cells);
    return status;
}

cw_status cw_program_run(const cw_program_test *test, const cw_trial *trial, cw_reply *reply)
{
    if (cw_program_takes_steps(test->program))
        return run_once(test, trial, reply);
    reply->board = cw_board_copy(trial->start);
    CW_TRY(reply->board.cells ? CW_OK : CW_ERR_MEMORY);
    for (uint64_t done = 0; done < trial->steps && reply->board.width == trial->start.width &&
                            reply->board.height == trial->start.height;
         done++)
        CW_TRY(take_one_more_step(test, trial->topology, reply));
    return CW_OK;
}
