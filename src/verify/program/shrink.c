/* Makes the start on which a program fails as small as it can be, and shows it. */
#include "authoring/explain.h"
#include "base/bytes.h"
#include "verify/program/program.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const cw_program_test *test;
    cw_trial *trial;
    cw_reply *reply;
    bool has_shrunk;
} shrinker;

static cw_status expected_result(const cw_program_test *test, const cw_trial *trial,
                                 cw_board *expected)
{
    return cw_trial_result(test->automaton, trial, test->renaming, test->diags, expected);
}

/* A trial that the rule refuses, or on which the program hangs, does not count as failed. */
static cw_status fails(const cw_program_test *test, const cw_trial *trial, cw_reply *reply,
                       bool *failed)
{
    cw_time_limit limit = {cw_seconds() + test->timeout, test->watcher};
    cw_program_test timed = *test;
    timed.watcher = (cw_watcher){cw_is_in_time, &limit};
    cw_board expected;
    cw_status status = expected_result(test, trial, &expected);
    if (status == CW_OK)
        status = cw_program_run(&timed, trial, reply);
    cw_board_rename(reply->board, test->renaming);
    *failed = status == CW_OK && (reply->failure || !cw_boards_same(expected, reply->board));
    free(expected.cells);
    return status == CW_ERR_MEMORY || !cw_go_on(&test->watcher, 0) ? status : CW_OK;
}

/* Keeps the smaller start if the program fails on it in the same way, and otherwise frees it. A
 * program that gives wrong cells may also crash on a tiny grid, but that is a different fault. */
static cw_status try_start(shrinker *self, cw_board start, uint64_t steps, bool *taken)
{
    const cw_trial trial = {start, self->trial->topology, steps};
    cw_reply reply = {0};
    *taken = false;
    const cw_status status = start.cells ? fails(self->test, &trial, &reply, taken) : CW_ERR_MEMORY;
    *taken = *taken && !reply.failure == !self->reply->failure;
    free(*taken ? self->trial->start.cells : start.cells);
    cw_reply_clear(*taken ? self->reply : &reply);
    if (*taken) {
        *self->trial = trial;
        *self->reply = reply;
        self->has_shrunk = true;
    }
    return status;
}

/* Tries the next generation as the start. Its states are renamed, since the program may know only
 * those. */
static cw_status try_later_start(shrinker *self, bool *taken)
{
    cw_board next;
    CW_TRY(expected_result(self->test, &(cw_trial){self->trial->start, self->trial->topology, 1},
                           &next));
    return try_start(self, next, self->trial->steps - 1, taken);
}

static cw_status drop_steps(shrinker *self)
{
    for (bool taken = true; taken && self->trial->steps > 1;) {
        taken = false;
        for (uint64_t steps = 1; !taken && steps < self->trial->steps;
             steps = steps + 1 == self->trial->steps ? steps + 1
                                                     : CW_MIN(2 * steps, self->trial->steps - 1))
            CW_TRY(try_start(self, cw_board_copy(self->trial->start), steps, &taken));
        CW_TRY(taken ? CW_OK : try_later_start(self, &taken));
    }
    return CW_OK;
}

static cw_board without_lines(cw_board board, bool rows, int64_t first, int64_t count)
{
    const cw_board less =
        cw_board_new(board.width - (rows ? 0 : count), board.height - (rows ? count : 0));
    for (int64_t y = 0; less.cells && y < less.height; y++)
        for (int64_t x = 0; x < less.width; x++)
            less.cells[y * less.width + x] =
                board.cells[(rows && y >= first ? y + count : y) * board.width +
                            (!rows && x >= first ? x + count : x)];
    return less;
}

/* Large pieces are tried first. */
static cw_status drop_lines(shrinker *self, bool rows)
{
    const int64_t *length = rows ? &self->trial->start.height : &self->trial->start.width;
    for (int64_t count = *length / 2; count > 0; count /= 2) {
        for (int64_t first = 0; first + count <= *length && count < *length;) {
            bool taken;
            CW_TRY(try_start(self, without_lines(self->trial->start, rows, first, count),
                             self->trial->steps, &taken));
            first += taken ? 0 : count;
        }
    }
    return CW_OK;
}

static cw_status drop_cells(shrinker *self)
{
    const size_t size = cw_board_size(self->trial->start);
    for (size_t count = CW_MAX(size / 4, 1); count > 0; count /= 2) {
        for (size_t first = 0; first < size; first += count) {
            const size_t length = CW_MIN(count, size - first);
            if (cw_leading_zeros(self->trial->start.cells + first, length) == length)
                continue;
            const cw_board start = cw_board_copy(self->trial->start);
            if (start.cells)
                memset(start.cells + first, 0, length);
            CW_TRY(try_start(self, start, self->trial->steps, &(bool){false}));
        }
    }
    return CW_OK;
}

cw_status cw_shrink(const cw_program_test *test, cw_trial *trial, cw_reply *reply)
{
    shrinker self = {test, trial, .reply = reply};
    CW_TRY(fails(test, trial, reply, &self.has_shrunk));
    if (!self.has_shrunk)
        cw_reply_clear(reply);
    while (self.has_shrunk) {
        self.has_shrunk = false;
        CW_TRY(drop_steps(&self));
        CW_TRY(drop_lines(&self, true));
        CW_TRY(drop_lines(&self, false));
        CW_TRY(drop_cells(&self));
    }
    return CW_OK;
}

static cw_status write_board(const cw_program_test *test, const char *title, cw_board board,
                             FILE *stream)
{
    fprintf(stream, "%s:\n", title);
    return cw_board_write(board, &test->program->style, stream);
}

static void write_state(const cw_rule *rule, unsigned state, FILE *stream)
{
    const cw_slice name = cw_rule_appearance(rule)->names[state];
    fprintf(stream, "%u", state);
    if (name.length == 0)
        return;
    fputs(" (", stream);
    cw_put_visible(name, stream);
    fputc(')', stream);
}

/* The program's author has not seen the rule's file, so no line of it is quoted. */
static void write_counts(const cw_explanation *explanation, FILE *stream)
{
    const cw_rule *rule = explanation->rule;
    const cw_stencil *stencil = cw_rule_stencil(rule);
    size_t counts[CW_MAX_STATES] = {0};
    for (size_t i = 0; i < stencil->size; i++)
        counts[explanation->surroundings[i]] += i != stencil->centre;
    if (stencil->reach <= CW_MOST_REACH_SHOWN)
        fprintf(stream, "%s\n", cw_stencil_picture(stencil, explanation->surroundings).text);
    fputs("  a cell in state ", stream);
    write_state(rule, explanation->surroundings[stencil->centre], stream);
    const char *joint = " with";
    for (unsigned state = 1; state < CW_MAX_STATES; state++) {
        if (counts[state] == 0)
            continue;
        fprintf(stream, "%s %zu %s in state ", joint, counts[state],
                counts[state] == 1 ? "neighbour" : "neighbours");
        write_state(rule, state, stream);
        joint = " and";
    }
    fputs(counts[0] + 1 == stencil->size ? " with no live neighbour becomes " : " becomes ",
          stream);
    write_state(rule, explanation->reasons.decision.next, stream);
    fputc('\n', stream);
}

static cw_status explain_wrong_cell(const cw_program_test *test, const cw_trial *trial,
                                    cw_board expected, cw_board given, FILE *stream)
{
    int64_t wrong = 0;
    while (expected.cells[wrong] == given.cells[wrong])
        wrong++;
    const cw_point cell = {wrong % expected.width, wrong / expected.width, 0};
    const cw_trial before = {trial->start, trial->topology, trial->steps - 1};
    cw_world *world;
    cw_explanation explanation = {0};
    cw_status status = cw_trial_world(
        test->automaton, &before, &(cw_world_options){.step_by_step = true}, test->diags, &world);
    if (status == CW_OK) {
        const cw_rect grid = cw_grid_rect(&cw_world_pattern(world)->space.grid);
        status =
            cw_explain_cell(world, grid.x + cell.x, grid.y + cell.y, test->diags, &explanation);
    }
    if (status == CW_OK) {
        fprintf(stream,
                "row %" PRId64 ", column %" PRId64
                " should be %u, not %u; before the last step it saw:\n",
                cell.y + 1, cell.x + 1, expected.cells[wrong], given.cells[wrong]);
        write_counts(&explanation, stream);
    }
    cw_explanation_clear(&explanation);
    cw_world_free(world);
    return status;
}

cw_status cw_write_trial(const cw_program_test *test, const cw_trial *trial, const cw_reply *reply,
                         FILE *stream)
{
    fprintf(
        stream, "the smallest failure is %" PRIu64 " %s on a %s of %" PRId64 " by %" PRId64 "\n",
        trial->steps, trial->steps == 1 ? "step" : "steps",
        trial->topology == CW_TORUS ? "torus" : "plane", trial->start.width, trial->start.height);
    CW_TRY(write_board(test, "the start", trial->start, stream));
    if (reply->failure) {
        cw_put_visible(cw_slice_of(reply->failure), stream);
        fputc('\n', stream);
        return CW_OK;
    }
    cw_board expected;
    CW_TRY(expected_result(test, trial, &expected));
    cw_status status = write_board(test, "the rule gives", expected, stream);
    status = cw_worse(status, write_board(test, "the program gives", reply->board, stream));
    if (status == CW_OK && trial->steps > 0 && expected.width == reply->board.width &&
        expected.height == reply->board.height)
        status = explain_wrong_cell(test, trial, expected, reply->board, stream);
    free(expected.cells);
    return status;
}
