/* Plaintext (.cells): comment lines that start with '!', and rows of '.' and 'O', 'o' or '*'. */
#include "format/dense.h"
#include "format/notes.h"
#include "pattern/measure.h"
#include "pattern/pen.h"

#define LIVE "Oo*"

enum { ALL_NOTES = CW_NOTE_RULE | CW_NOTE_POSITION | CW_NOTE_GENERATION };

static bool is_comment(cw_slice line)
{
    return cw_slice_starts(cw_slice_trim(line), "!");
}

/* The text from the first row on. */
static cw_slice find_rows(const cw_source *source)
{
    cw_slice rows = cw_source_text(source);
    cw_slice line;
    for (cw_slice rest = rows; cw_take_line(&rest, &line); rows = rest)
        if (cw_slice_trim(line).length > 0 && !is_comment(line) && !cw_is_title(line))
            break;
    return rows;
}

static bool recognise(const cw_source *source)
{
    if (is_comment(cw_source_text(source)))
        return true;
    const cw_slice rows = find_rows(source);
    const bool dotted = cw_slice_has(rows, '.');
    cw_slice line;
    for (cw_slice rest = rows; cw_take_line(&rest, &line);)
        if (!is_comment(line) && !cw_slice_only(cw_slice_trim(line), dotted ? "." LIVE : " " LIVE))
            return false;
    /* With no dots, one of two symbols may well be the dead one. */
    return rows.length > 0 && (dotted || cw_slice_has(rows, '!') || !cw_slice_has(rows, '*') ||
                               !(cw_slice_has(rows, 'o') || cw_slice_has(rows, 'O')));
}

typedef struct {
    const cw_reading *reading;
    cw_keyed_notes notes;
    cw_pen pen;
    bool dotted;   /* dead cells are dots, so blanks are only layout; else they are spaces */
    size_t indent; /* the blanks that all rows start with */
    bool rectangular;
} reader;

static void survey_rows(reader *self, cw_slice rows)
{
    self->indent = SIZE_MAX;
    self->rectangular = true;
    size_t width = 0;
    for (cw_slice line; cw_take_line(&rows, &line);) {
        if (is_comment(line) || cw_slice_trim(line).length == 0)
            continue;
        self->rectangular &= width == 0 || width == cw_slice_trim(line).length;
        width = cw_slice_trim(line).length;
        self->dotted |= cw_slice_has(line, '.');
        self->indent = CW_MIN(self->indent, cw_slice_span(line, " \t"));
    }
}

static cw_status read_row(reader *self, cw_slice line)
{
    const cw_reading *reading = self->reading;
    cw_slice row = cw_slice_trim(line);
    if (self->dotted && !self->rectangular && row.length > 0 && row.at != line.at + self->indent)
        return cw_reading_refuse(reading, row,
                                 "this row is indented more than another; if the blanks are dead "
                                 "cells, write them as '.'");
    if (!self->dotted && row.length > 0)
        row = cw_slice_between(line.at + self->indent, cw_slice_end(row));
    cw_rect *frame = &reading->pattern->frame;
    *frame = cw_rect_union(*frame, (cw_rect){0, self->pen.y, (int64_t)row.length, 1});

    cw_status status = CW_OK;
    while (status == CW_OK && row.length > 0) {
        const size_t live = cw_slice_span(row, LIVE);
        const size_t run = live ? live : cw_slice_span(row, self->dotted ? "." : " ");
        if (run == 0) {
            const cw_slice stray = cw_take_character(&row);
            return cw_reading_refuse(
                reading, stray,
                "'%.*s' is not a cell: plaintext has '.' for dead and 'O' for alive",
                CW_SHOW(stray));
        }
        status = cw_pen_run(&self->pen, live > 0, (int64_t)run);
        row = cw_slice_skip(row, run);
    }
    return cw_cells_explain(status == CW_OK ? cw_pen_next_row(&self->pen, 1) : status,
                            cw_reading_place(reading, line), reading->diags);
}

static cw_status read_plaintext(const cw_reading *reading)
{
    reader self = {
        .reading = reading, .notes.keys = ALL_NOTES, .pen.cells = &reading->pattern->cells};
    const cw_slice rows = find_rows(reading->source);
    survey_rows(&self, rows);
    reading->pattern->space.grid_assumed = true;
    cw_slice line;
    for (cw_slice rest = cw_source_text(reading->source); cw_take_line(&rest, &line);) {
        if (is_comment(line)) {
            reading->pattern->space.grid_assumed = false;
            cw_take_prefix(&line, "!");
            CW_TRY(cw_notes_read_keyed(reading, line, &self.notes));
        } else if (line.at >= rows.at) {
            CW_TRY(read_row(&self, line));
        } else if (cw_slice_trim(line).length > 0) {
            CW_TRY(cw_keep_title(reading, line));
        }
    }
    /* A '!' on its own is only the mark of the format. */
    cw_strings *comments = &reading->pattern->notes.comments;
    if (comments->count == 1 && comments->items[0][0] == '\0')
        cw_strings_clear(comments);
    return cw_notes_place(reading, &self.notes);
}

static cw_status write_plaintext(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    const cw_rect bounds = cw_cells_bounds(&pattern->cells);
    CW_TRY(cw_dense_check(pattern, bounds, diags));
    const cw_keyed_notes notes = {ALL_NOTES, !cw_is_default_place(pattern, bounds), bounds.x,
                                  bounds.y};
    if (!cw_notes_write_keyed(pattern, "!", &notes, stream))
        fputs("!\n", stream); /* other programs know the format by this mark */
    if (!cw_rect_is_empty(bounds))
        cw_dense_write(&pattern->cells, bounds, &(cw_style){.dead = ".", .alive = "O"}, stream);
    return CW_OK;
}

const cw_format cw_format_plaintext = {
    .name = "cells",
    .summary = "plaintext, drawn with . and O",
    .extensions = {".cells"},
    .highest_state = 1,
    .holds = CW_HOLDS_A_RUN,
    .for_golly = true,
    .recognise = recognise,
    .read = read_plaintext,
    .write = write_plaintext,
};
