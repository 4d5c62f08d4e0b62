/* Life 1.05, which has blocks of '.' and '*', each after a "#P x y" line; and Life 1.06, which has
 * the x and y of each live cell. One reader serves both, because files mix the two, and it serves
 * Xlife, from which both come. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "format/life/xlife.h"
#include "format/notes.h"
#include "pattern/measure.h"

static cw_slice find_header(const cw_source *source)
{
    const cw_slice header = cw_find_header(source, "#Life");
    return header.at ? header : cw_find_header(source, "# Life");
}

static bool gives_version(cw_slice line, const char *version)
{
    return cw_take_prefix(&line, "#") && cw_take_prefix(&line, "Life") &&
           cw_take_prefix(&line, version);
}

typedef struct {
    const cw_reading *reading;
    cw_keyed_notes notes;
    cw_point row;    /* where the next row of a block starts */
    size_t indent;   /* of the block's first row, plus one; 0 before that row */
    cw_point offset; /* of the coordinates after Xlife's "#R x y" */
    cw_points points;
    cw_xlife xlife;
    bool has_header;
} reader;

static cw_status add_point(reader *self, cw_slice text, int64_t x, int64_t y)
{
    return cw_add_live_cell(self->xlife.open.at ? &self->xlife.points : &self->points,
                            self->reading, text, x, y);
}

static cw_status read_row(reader *self, cw_slice row)
{
    size_t indent = 1;
    for (const char *at = row.at; at > self->reading->source->text && cw_is_blank(at[-1]); at--)
        indent++;
    if (self->indent != 0 && indent != self->indent)
        return cw_reading_refuse(
            self->reading, row,
            "this row is not indented like the one above; write dead cells as '.'");
    self->indent = indent;
    for (int64_t x = self->row.x; row.length > 0; x++) {
        const cw_slice cell = cw_take_character(&row);
        if (strchr("*Oo", cell.at[0]))
            CW_TRY(add_point(self, cell, x, self->row.y));
        else if (cell.at[0] != '.')
            return cw_reading_refuse(
                self->reading, cell,
                "'%.*s' is not a cell: a row has '.' for dead and '*' for alive", CW_SHOW(cell));
    }
    self->row.y++;
    return CW_OK;
}

static bool take_tag(cw_slice *line, char letter)
{
    const bool tagged = line->length >= 2 && cw_lower(line->at[1]) == letter &&
                        (line->length == 2 || !cw_is_letter(line->at[2]));
    if (tagged)
        *line = cw_slice_skip(*line, line->length > 2 && line->at[2] == ' ' ? 3 : 2);
    return tagged;
}

/* What follows a tag: an x and a y, or nothing for the origin. */
static bool read_offset(cw_slice text, cw_point *offset)
{
    *offset = (cw_point){0};
    return text.length == 0 || (cw_read_position(text, &offset->x, &offset->y) &&
                                cw_is_coordinate(offset->x) && cw_is_coordinate(offset->y));
}

/* Xlife's "#A" or "#R", which coordinates follow. */
static bool opens_coordinates(cw_slice line, cw_point *offset)
{
    return (take_tag(&line, 'a') || take_tag(&line, 'r')) && read_offset(line, offset);
}

/* Life 1.05 has no #I, so under its header "#I 1994" is a comment. */
static bool is_for_xlife(const reader *self, cw_slice line)
{
    return cw_is_xlife_line(line) &&
           (!self->has_header || line.at[1] != 'I' || cw_slice_has(line, ':'));
}

static cw_status read_hash_line(reader *self, cw_slice line)
{
    const cw_reading *reading = self->reading;
    cw_slice rest = line;
    cw_point offset;
    if (opens_coordinates(line, &offset)) {
        self->offset = offset;
        return CW_OK;
    }
    if (is_for_xlife(self, line)) {
        self->row = self->offset = (cw_point){0};
        self->indent = 0;
        return cw_xlife_read_line(&self->xlife, reading, line);
    }
    if (take_tag(&rest, 'p')) {
        self->indent = 0;
        return read_offset(rest, &self->row)
                   ? CW_OK
                   : cw_reading_refuse(reading, line, "#P needs an x and a y, each within 2^60");
    }
    if (take_tag(&rest, 'r'))
        return cw_pattern_set_rule(reading->pattern, rest, cw_reading_place(reading, line),
                                   reading->diags);
    if (take_tag(&rest, 'd'))
        return cw_notes_read_keyed(reading, rest, &self->notes);
    /* #N on its own says "normal rules". */
    if (cw_slice_is_any_case(line, "#N") || gives_version(line, "1.0"))
        return CW_OK;
    return cw_notes_read_lettered(reading->pattern, line);
}

static cw_status read_line(reader *self, cw_slice line)
{
    if (line.at[0] == '#')
        return read_hash_line(self, line);
    if (!cw_is_digit(line.at[0]) && line.at[0] != '-' && line.at[0] != '+')
        return read_row(self, line);
    int64_t x;
    int64_t y;
    if (!cw_read_position(line, &x, &y))
        return cw_reading_refuse(self->reading, line, "a cell needs two whole numbers, x and y");
    const bool is_near = cw_is_coordinate(x) && cw_is_coordinate(y);
    return add_point(self, line, is_near ? x + self->offset.x : x,
                     is_near ? y + self->offset.y : y);
}

static cw_status read_life(const cw_reading *reading)
{
    const cw_slice header = find_header(reading->source);
    reader self = {
        .reading = reading, .notes.keys = CW_NOTE_GENERATION, .has_header = header.at != NULL};
    cw_slice rest;
    cw_status status = cw_keep_titles_before(reading, header, &rest);
    for (cw_slice line; status == CW_OK && cw_take_nonblank_line(&rest, &line);)
        status = read_line(&self, line);
    if (status == CW_OK)
        status = cw_xlife_expand(&self.xlife, reading, &self.points);
    if (status == CW_OK)
        status = cw_cells_explain(
            cw_cells_append_points(&reading->pattern->cells, self.points.items, self.points.count),
            cw_in_file(reading->source->name), reading->diags);
    reading->pattern->placed = true;
    free(self.points.items);
    cw_xlife_clear(&self.xlife);
    return status;
}

/* Returns whether it named a rule, which it does unless the rule is Life. */
static bool write_header(const cw_pattern *pattern, const char *version, FILE *stream)
{
    fprintf(stream, "#Life %s\n", version);
    cw_notes_write_keyed(pattern, "#D ", &(cw_keyed_notes){.keys = CW_NOTE_GENERATION}, stream);
    if (cw_names_default_rule(pattern))
        return false;
    fputs("#R ", stream);
    cw_write_survival_first(cw_pattern_rule(pattern), stream);
    fprintf(stream, "%s\n", cw_grid_format(&pattern->space.grid).text);
    return true;
}

/* The format allows lines of up to 80 characters. */
enum { BLOCK_WIDTH = 80, BLOCK_HEIGHT = 80 };

/* XLife's files are Life 1.05 without the header. */
static bool starts_with_block(const cw_source *source)
{
    bool placed = false;
    cw_slice line;
    for (cw_slice rest = cw_source_text(source); cw_take_nonblank_line(&rest, &line);) {
        if (line.at[0] != '#')
            return placed && cw_slice_only(line, ".*");
        if (cw_is_xlife_line(line) && line.at[1] == 'I' && cw_slice_has(line, ':'))
            return true;
        placed |= cw_slice_starts(line, "#P ") || cw_slice_is(line, "#P");
    }
    return false;
}

static bool recognise_105(const cw_source *source)
{
    return gives_version(find_header(source), "1.05") || starts_with_block(source);
}

typedef struct {
    const cw_cells *cells;
    FILE *stream;
} writer;

static cw_status write_block(void *context, cw_rect block)
{
    const writer *self = context;
    fprintf(self->stream, "#P %" PRId64 " %" PRId64 "\n", block.x, block.y);
    for (int64_t y = block.y; y < block.y + block.height; y++) {
        uint8_t row[BLOCK_WIDTH + 1];
        cw_cells_row(self->cells, block.x, y, (size_t)block.width, row);
        const size_t length = 1 + cw_without_trailing_zeros(row + 1, (size_t)block.width - 1);
        for (size_t x = 0; x < length; x++)
            row[x] = row[x] ? '*' : '.';
        row[length] = '\n';
        fwrite(row, 1, length + 1, self->stream);
    }
    return CW_OK;
}

static cw_status write_life105(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    (void)diags;
    if (!write_header(pattern, "1.05", stream))
        fputs("#N\n", stream);
    const cw_rect bounds = cw_cells_bounds(&pattern->cells);
    return cw_cells_visit_zones(&pattern->cells,
                                (cw_rect){bounds.x, bounds.y, BLOCK_WIDTH, BLOCK_HEIGHT},
                                write_block, &(writer){&pattern->cells, stream});
}

const cw_format cw_format_life105 = {
    .name = "life105",
    .summary = "Life 1.05: blocks of . and *",
    .extensions = {".lif", ".life"},
    .highest_state = 1,
    .holds = CW_HOLDS_A_RUN,
    .for_golly = true,
    .recognise = recognise_105,
    .read = read_life,
    .write = write_life105,
};

/* Without a header, pairs of numbers are a matrix of two columns, unless Xlife's mark is above them
 * or one is negative. */
static bool lists_coordinates(const cw_source *source)
{
    bool marked = false;
    bool has_negative = false;
    cw_point point;
    cw_slice line;
    for (cw_slice rest = cw_source_text(source); cw_take_nonblank_line(&rest, &line);) {
        if (line.at[0] == '#') {
            marked |= opens_coordinates(line, &point);
            continue;
        }
        if (!cw_read_position(line, &point.x, &point.y))
            return false;
        if (marked)
            return true;
        has_negative |= point.x < 0 || point.y < 0;
    }
    return has_negative;
}

static bool recognise_106(const cw_source *source)
{
    return gives_version(find_header(source), "1.06") || lists_coordinates(source);
}

static cw_status write_life106(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    (void)diags;
    write_header(pattern, "1.06", stream);
    for (size_t i = 0; i < pattern->cells.strip_count && !ferror(stream); i++) {
        const cw_strip *strip = &pattern->cells.strips[i];
        for (uint32_t column = 0; column < strip->length; column++)
            if (cw_strip_states(&pattern->cells, strip)[column] != 0)
                fprintf(stream, "%" PRId64 " %" PRId64 "\n", strip->x + column, strip->y);
    }
    return CW_OK;
}

/* ".lif" is written as Life 1.05, which comes first in the table of formats. */
const cw_format cw_format_life106 = {
    .name = "life106",
    .summary = "Life 1.06: the x and y of each cell",
    .extensions = {".lif"},
    .highest_state = 1,
    .holds = CW_HOLDS_A_RUN,
    .for_golly = true,
    .recognise = recognise_106,
    .read = read_life,
    .write = write_life106,
};
