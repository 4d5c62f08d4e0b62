/* Someone else's program, which takes a grid and prints a later one. */
#ifndef CW_VERIFY_PROGRAM_PROGRAM_H
#define CW_VERIFY_PROGRAM_PROGRAM_H

#include "verify/grid/board.h"

typedef struct {
    const char *command; /* for sh; NULL if there is no program */
    cw_style style;      /* of its input; its symbols serve for its output too */
    const char *input; /* a template such as "{height} {width}\n{grid}"; NULL for the grid alone */
    const char *file;  /* what {file} in the command stands for; or NULL */
} cw_program;

/* template.c. Refuses templates that cannot work. `has_file` says whether {file} is to be filled.
 */
cw_status cw_program_check(const cw_program *program, bool has_file, cw_diags *diags);
/* Whether the program is told the number of steps, and so takes them all in one run. */
bool cw_program_takes_steps(const cw_program *program);
/* Each gives its template filled in, for the caller to free. */
cw_status cw_program_command(const cw_program *program, uint64_t steps, char **command);
cw_status cw_program_input(const cw_program *program, const cw_trial *trial, char **input);

/* What a program printed. All zero is an empty reply. */
typedef struct {
    cw_board board; /* its `cells` are NULL if the program failed */
    char *failure;  /* how the program failed, in one line; or NULL */
    char *errors;   /* what it wrote to standard error, or NULL */
    bool is_shape;  /* it printed only the box round its live cells, with no position */
} cw_reply;

/* reply.c. Reads what a program printed for `start`. A shape is put at the board's top left. */
cw_status cw_reply_read(const cw_program *program, cw_slice text, cw_board start, cw_reply *reply);
/* Says how the program failed. It is CW_OK unless memory is short. */
cw_status cw_reply_fail(cw_reply *reply, const char *format, ...) CW_PRINTF(2, 3);
void cw_reply_clear(cw_reply *reply);

/* The context of a watcher that stops at a deadline, or when the outer watcher does. */
typedef struct {
    double deadline;
    cw_watcher outer;
} cw_time_limit;

static inline bool cw_is_in_time(void *context, double done)
{
    const cw_time_limit *limit = context;
    return cw_seconds() < limit->deadline && cw_go_on(&limit->outer, done);
}

/* A program, and the rule that its results are checked against. */
typedef struct {
    const cw_program *program;
    cw_automaton *automaton;
    const cw_renaming *renaming; /* applied to the program's result and to the rule's */
    double timeout;              /* for each trial while a failure is shrunk, in seconds */
    cw_watcher watcher;
    cw_diags *diags;
} cw_program_test;

/* program.c. Runs the program once if it takes the steps, and otherwise once for each step. A shape
 * is put where the rule has its live cells. A program that fails is still CW_OK. The reply is the
 * caller's to clear in any case. */
cw_status cw_program_run(const cw_program_test *test, const cw_trial *trial, cw_reply *reply);

enum { CW_MOST_SAMPLE_CELLS = 1 << 14, CW_MOST_SAMPLE_STEPS = 64 };

/* A trial within those limits, and the program's result for it, renamed. */
typedef struct {
    cw_trial trial;
    cw_board result;
} cw_program_sample;

/* shrink.c. Removes steps, rows, columns and live cells from the trial, as long as the program
 * still fails in the same way. `reply` must be empty. It gets the reply to the smallest trial, and
 * stays empty if the program passes the original one. */
cw_status cw_shrink(const cw_program_test *test, cw_trial *trial, cw_reply *reply);
/* Draws the trial with both results, and explains the first wrong cell in counts and states. */
cw_status cw_write_trial(const cw_program_test *test, const cw_trial *trial, const cw_reply *reply,
                         FILE *stream);

/* mistakes.c. Writes a line for the first common mistake that accounts for all the samples, if
 * any does. */
void cw_write_likely_mistake(const cw_program_test *test, const cw_program_sample samples[],
                             size_t count, FILE *stream);

#endif
