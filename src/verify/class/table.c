/* Writes the marks of a class. */
#include <stdlib.h>

#include "base/json.h"
#include "os/stream.h"
#include "verify/class/marks.h"

cw_status cw_write_marks_text(const cw_marks *marks, FILE *stream)
{
    for (size_t i = 0; i < marks->count; i++) {
        if (!marks->marks[i].failure)
            continue;
        cw_put_visible(cw_slice_of(marks->marks[i].name), stream);
        fputs(":\n", stream);
        cw_slice line;
        for (cw_slice rest = cw_slice_of(marks->marks[i].failure); cw_take_line(&rest, &line);)
            fprintf(stream, "  %.*s\n", (int)line.length, line.at);
        fputc('\n', stream);
    }
    fputs("passed  failed  program\n", stream);
    for (size_t i = 0; i < marks->count; i++) {
        fprintf(stream, "%6zu  %6zu  ", marks->marks[i].passed, marks->marks[i].failed);
        cw_put_visible(cw_slice_of(marks->marks[i].name), stream);
        fputc('\n', stream);
    }
    return CW_OK;
}

/* Each program has one line of the file, so the lines of its failure are joined by slashes. */
static cw_status write_failure_field(const char *failure, FILE *stream)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    const char *joint = "";
    cw_slice line;
    for (cw_slice rest = cw_slice_of(failure); cw_take_line(&rest, &line);) {
        line = cw_slice_trim(line);
        fprintf(builder.stream, "%s%.*s", joint, (int)line.length, line.at);
        joint = line.length > 0 && line.at[line.length - 1] == ':' ? " " : " / ";
    }
    char *text;
    CW_TRY(cw_text_end(&builder, &text));
    cw_put_csv_text(cw_slice_of(text), stream);
    free(text);
    return CW_OK;
}

cw_status cw_write_marks_csv(const cw_marks *marks, FILE *stream)
{
    fputs("program,passed,failed,timed_out,failure\n", stream);
    for (size_t i = 0; i < marks->count; i++) {
        const cw_mark *mark = &marks->marks[i];
        cw_put_csv_text(cw_slice_of(mark->name), stream);
        fprintf(stream, ",%zu,%zu,%zu,", mark->passed, mark->failed, mark->timed_out);
        CW_TRY(mark->failure ? write_failure_field(mark->failure, stream) : CW_OK);
        fputc('\n', stream);
    }
    return CW_OK;
}

cw_status cw_write_marks_json(const cw_marks *marks, FILE *stream)
{
    json_t *programs = json_array();
    for (size_t i = 0; i < marks->count; i++) {
        const cw_mark *mark = &marks->marks[i];
        programs = cw_json_append(
            programs,
            json_pack("{so sI sI sI so}", "program", cw_json_text(cw_slice_of(mark->name)),
                      "passed", (json_int_t)mark->passed, "failed", (json_int_t)mark->failed,
                      "timed_out", (json_int_t)mark->timed_out, "failure",
                      mark->failure ? cw_json_text(cw_slice_of(mark->failure)) : json_null()));
    }
    return cw_json_write_line(json_pack("{sb so}", "ok", !marks->has_failure, "programs", programs),
                              stream);
}
