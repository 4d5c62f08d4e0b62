#include "verify/class/marks.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "os/path.h"
#include "os/stream.h"

/* Here a case can be broken only by the time limit; see fault_of_suites. */
static cw_status describe_failure(const cw_verification *run, char **text)
{
    if (run->smallest_in_words)
        return cw_copy_string(text, run->smallest_in_words);
    const cw_outcome *first = run->outcomes;
    while (first->result == CW_PASSED)
        first++;
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    cw_put_visible(cw_slice_of(cw_outcome_name(first)), builder.stream);
    fputs(": ", builder.stream);
    if (first->result == CW_BROKEN)
        cw_fprintf(builder.stream, "the program takes longer than %g s", run->options.timeout);
    else
        cw_put_visible(cw_slice_of(first->headline), builder.stream);
    fputc('\n', builder.stream);
    cw_outcome_write_body(first, "  ", builder.stream);
    return cw_text_end(&builder, text);
}

static cw_status add_mark(const cw_verification *run, const char *name, cw_marks *marks)
{
    const size_t timed_out = run->counts[CW_BROKEN];
    cw_mark mark = {name, run->counts[CW_PASSED], run->counts[CW_FAILED] + timed_out, timed_out,
                    NULL};
    CW_TRY(mark.failed > 0 ? describe_failure(run, &mark.failure) : CW_OK);
    marks->has_failure |= mark.failed > 0;
    marks->marks[marks->count++] = mark;
    return CW_OK;
}

/* Any error but the time limit is a fault of the suites, and not of the program. */
static cw_status fault_of_suites(const cw_diags *messages)
{
    for (size_t i = 0; i < messages->count; i++)
        if (messages->items[i].severity == CW_ERROR &&
            messages->items[i].code != CW_DIAG_TIME_LIMIT)
            return CW_ERR_INPUT;
    return CW_OK;
}

typedef struct {
    cw_watcher whole;
    const cw_marks *marks;
} progress;

static bool tell_progress(void *context, double done)
{
    const progress *self = context;
    return cw_go_on(&self->whole,
                    ((double)self->marks->count + done) / (double)self->marks->names.count);
}

static cw_status mark_program(const cw_strings *suites, cw_verification_options options,
                              const char *name, cw_diags *diags, cw_marks *marks)
{
    progress whole = {options.stepping.watcher, marks};
    options.stepping.watcher = (cw_watcher){tell_progress, &whole};
    cw_diags messages = {0};
    cw_verification run;
    cw_status status = cw_verify(suites, &options, &messages, &run);
    status = status == CW_OK ? fault_of_suites(&messages) : status;
    status = status == CW_OK ? add_mark(&run, name, marks) : status;
    for (size_t i = 0; i < run.outcome_count; i++)
        cw_diags_move_files(diags, &run.outcomes[i].diags);
    cw_diags_move_files(diags, &messages);
    /* Warnings about the suites are the same for every program. */
    if (status != CW_OK ? status != CW_ERR_STOPPED : marks->count == 1 && messages.errors == 0)
        cw_diags_move(diags, &messages);
    cw_diags_clear(&messages);
    cw_verification_clear(&run);
    return status;
}

cw_status cw_mark_programs(const char *folder, const char *except, const cw_strings *suites,
                           cw_verification_options options, cw_diags *diags, cw_marks *marks)
{
    *marks = (cw_marks){0};
    cw_status status = cw_path_list(folder, &marks->names);
    if (status == CW_ERR_IO)
        return cw_error(diags, CW_DIAG_CANNOT_READ, cw_in_file(folder), "%s", strerror(errno));
    CW_TRY(status);
    marks->marks = calloc(marks->names.count + 1, sizeof *marks->marks);
    status = marks->marks ? CW_OK : CW_ERR_MEMORY;
    for (size_t i = 0; status == CW_OK && i < marks->names.count; i++) {
        const char *name = marks->names.items[i];
        /* The path always has a '/' and never starts with '-', so a command takes it for a file. */
        char *path = cw_sprintf("%s%s/%s", folder[0] == '-' ? "./" : "", folder, name);
        options.program.file = path;
        if (!path)
            status = CW_ERR_MEMORY;
        else if (!except || !cw_is_same_file(path, except))
            status = cw_worse(cw_diags_add_file(diags, path),
                              mark_program(suites, options, name, diags, marks));
        free(path);
    }
    return status == CW_OK && marks->count == 0
               ? cw_error(diags, CW_DIAG_NO_CASES, cw_in_file(folder),
                          "there is no program in this folder")
               : status;
}

void cw_marks_clear(cw_marks *marks)
{
    for (size_t i = 0; i < marks->count; i++)
        free(marks->marks[i].failure);
    free(marks->marks);
    cw_strings_clear(&marks->names);
}
