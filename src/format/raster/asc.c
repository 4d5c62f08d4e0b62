/* ESRI's ASCII grid: lines of a key and a number, and then the values from north to south. */
#include "format/raster/raster.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/notes.h"
#include "format/raster/georeference.h"

#define USUAL_NODATA "NODATA_value -9999"

typedef enum {
    NCOLS,
    NROWS,
    XLLCORNER,
    YLLCORNER,
    XLLCENTER,
    YLLCENTER,
    CELLSIZE,
    DX,
    DY,
    NODATA,
    NO_KEY
} key;

static const char *const key_names[NO_KEY] = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                              "xllcenter", "yllcenter",   "cellsize",  "dx",
                                              "dy",        "nodata_value"};

typedef struct {
    const cw_reading *reading;
    cw_slice rest;
    cw_raster_notes *notes;
    bool has_key[NO_KEY];
    double nodata;
} reader;

static key key_of(cw_slice word)
{
    key found = 0;
    while (found < NO_KEY && !cw_slice_is_any_case(word, key_names[found]))
        found++;
    return found;
}

/* From the first line of the header, which a title may be above; empty if there is none. The keys
 * may come in any order, and a size must be among them. */
static cw_slice from_header(const cw_source *source)
{
    enum { MOST_LINES = 20 };
    const char *end = cw_slice_end(cw_source_text(source));
    const char *start = NULL;
    cw_slice rest = cw_source_text(source);
    cw_slice line;
    for (unsigned i = 0; i < MOST_LINES && cw_take_nonblank_line(&rest, &line); i++) {
        cw_slice word = {0};
        cw_take_word(&line, &word);
        const key found = key_of(word);
        start = found == NO_KEY ? NULL : start ? start : word.at;
        if ((found == NCOLS || found == NROWS) && cw_take_integer(&line, &(int64_t){0}))
            return cw_slice_between(start, end);
    }
    return (cw_slice){end, 0};
}

static bool recognise(const cw_source *source)
{
    return from_header(source).length > 0;
}

static cw_status read_header_line(reader *self, cw_slice name)
{
    cw_raster_notes *notes = self->notes;
    const key found = key_of(name);
    const cw_slice text = cw_take_any_word(&self->rest);
    const cw_slice line = cw_slice_between(name.at, cw_slice_end(text));
    const bool is_size = found == NCOLS || found == NROWS;
    int64_t *size = found == NCOLS ? &notes->window.width : &notes->window.height;
    double value;
    if (cw_slice_has(line, '\n') || !cw_raster_number(text, &value) ||
        (is_size && !cw_slice_integer(text, size)))
        return cw_reading_refuse(self->reading, name, "this key needs a %snumber after it",
                                 is_size ? "whole " : "");
    if (self->has_key[found])
        return cw_reading_refuse(self->reading, name, "the header has this key twice");
    self->has_key[found] = true;
    self->nodata = found == NODATA ? value : self->nodata;
    char *end = found == NODATA ? notes->nodata : strchr(notes->header, '\0');
    const size_t room = found == NODATA ? sizeof notes->nodata
                                        : (size_t)(notes->header + sizeof notes->header - end);
    if (line.length + 2 > room)
        return cw_reading_refuse(self->reading, line, "the header is too long");
    snprintf(end, room, "%.*s%s", (int)line.length, line.at, found == NODATA ? "" : "\n");
    return CW_OK;
}

static cw_status read_row(void *context, int64_t row, cw_raster_row cells)
{
    reader *self = context;
    for (int64_t column = 0; column < self->notes->window.width; column++) {
        const cw_slice word = cw_take_any_word(&self->rest);
        double value;
        if (word.length == 0)
            return cw_reading_fail(self->reading, CW_DIAG_CUT_SHORT,
                                   "the file is cut short: its values end in row %" PRId64
                                   " of %" PRId64,
                                   row + 1, self->notes->window.height);
        if (!cw_raster_number(word, &value))
            return cw_reading_refuse(self->reading, word,
                                     "this is neither a number nor the NODATA value");
        cells.outside[column] = cw_raster_is_nodata(value, self->nodata);
        if (!cells.outside[column])
            CW_TRY(cw_raster_take_value(self->reading, value, word, (cw_point){column, row, 0},
                                        cells));
    }
    return CW_OK;
}

/* The number that the header has for a key, or `otherwise`. */
static double header_value(const cw_raster_notes *notes, key wanted, double otherwise)
{
    double value = otherwise;
    for (cw_slice rest = cw_slice_of(notes->header), line; cw_take_line(&rest, &line);)
        if (key_of(cw_take_any_word(&line)) == wanted)
            cw_raster_number(cw_take_any_word(&line), &value);
    return value;
}

static cw_georeference georeference_of(const cw_raster_notes *notes)
{
    const double dx = header_value(notes, DX, header_value(notes, CELLSIZE, 1));
    const double dy = header_value(notes, DY, header_value(notes, CELLSIZE, 1));
    const double west =
        header_value(notes, XLLCORNER, header_value(notes, XLLCENTER, NAN) - dx / 2);
    const double south =
        header_value(notes, YLLCORNER, header_value(notes, YLLCENTER, NAN) - dy / 2);
    return (cw_georeference){isfinite(west + south + dx + dy), west,
                             south + (double)notes->window.height * dy, .across_x = dx,
                             .down_y = -dy};
}

static cw_status read_asc(const cw_reading *reading)
{
    cw_raster_notes notes = {0};
    reader self = {reading, from_header(reading->source), &notes, .nodata = CW_USUAL_NODATA};
    CW_TRY(self.rest.length > 0 ? cw_keep_titles_before(reading, self.rest, &self.rest) : CW_OK);
    for (cw_slice ahead = self.rest, name; key_of(name = cw_take_any_word(&ahead)) != NO_KEY;
         ahead = self.rest) {
        self.rest = ahead;
        CW_TRY(read_header_line(&self, name));
    }
    notes.georeference = georeference_of(&notes);
    const cw_rect size = notes.window;
    if (size.width == 0 || size.height == 0)
        return cw_reading_fail(reading, CW_DIAG_BAD_PATTERN,
                               "an ESRI grid needs the lines ncols and nrows, each above 0");
    CW_TRY(cw_raster_check_size(reading, size.width, size.height, self.rest.length / 2));
    CW_TRY(cw_raster_read(reading, size.width, size.height, read_row, &self));
    const cw_slice extra = cw_take_any_word(&self.rest);
    return extra.length > 0
               ? cw_reading_refuse(reading, extra, "there are more values than ncols times nrows")
               : cw_raster_keep_notes(reading, &notes, 0);
}

/* The header that was read, with the size and the corner of `area`. A line whose number is the same
 * stays as it was spelt. */
static void write_georeference(const cw_pattern *pattern, cw_rect area, FILE *stream,
                               cw_diags *diags)
{
    const cw_raster_notes *notes = pattern->notes.raster;
    cw_rect window;
    const bool is_located = cw_raster_window(pattern, area, &window);
    if (!is_located)
        cw_warn(diags, CW_DIAG_LOSSY, cw_in_file(pattern->origin),
                "the grid was turned, flipped or resized, so it has no place on the map any more; "
                "its corner is written as 0, 0");
    const double cell_size = header_value(notes, CELLSIZE, 1);
    const double dx = header_value(notes, DX, cell_size);
    const double dy = header_value(notes, DY, cell_size);
    const double rows_below = header_value(notes, NROWS, 0) - (double)(window.y + window.height);
    for (cw_slice rest = cw_slice_of(notes->header), line; cw_take_line(&rest, &line);) {
        const cw_slice name = cw_take_any_word(&(cw_slice){line.at, line.length});
        const key found = key_of(name);
        const double old = header_value(notes, found, 0);
        double value = old;
        if (found == NCOLS || found == NROWS)
            value = (double)(found == NCOLS ? area.width : area.height);
        else if (found == XLLCORNER || found == XLLCENTER)
            value = is_located ? old + (double)window.x * dx : 0;
        else if (found == YLLCORNER || found == YLLCENTER)
            value = is_located ? old + rows_below * dy : 0;
        else if (found != CELLSIZE && notes->axes_swapped)
            value = found == DX ? dy : dx;
        if (value == old)
            fprintf(stream, "%.*s\n", (int)line.length, line.at);
        else
            cw_fprintf(stream, "%.*s %.15g\n", CW_SHOW(name), value);
    }
}

/* The NODATA line to write, or "" if none is needed. GDAL takes a grid of whole numbers for one of
 * integers, and then reads "nan" as 0, so only a number will do. */
static const char *nodata_line(const cw_pattern *pattern, cw_rect area, cw_diags *diags)
{
    double value;
    if (cw_raster_own_nodata(pattern, area, diags, &value))
        return isfinite(value) ? pattern->notes.raster->nodata : USUAL_NODATA;
    const bool had_nodata = pattern->notes.raster && pattern->notes.raster->nodata[0];
    return had_nodata || cw_space_has_mask(&pattern->space) ? USUAL_NODATA : "";
}

/* Returns what stands for no data. */
static cw_slice write_header(const cw_pattern *pattern, cw_rect area, FILE *stream, cw_diags *diags)
{
    if (pattern->notes.raster && pattern->notes.raster->header[0])
        write_georeference(pattern, area, stream, diags);
    else
        fprintf(stream,
                "ncols %" PRId64 "\nnrows %" PRId64 "\nxllcorner 0\nyllcorner 0\ncellsize 1\n",
                area.width, area.height);
    if (pattern->notes.raster && pattern->notes.raster->georeference.is_known &&
        !pattern->notes.raster->header[0])
        cw_warn(diags, CW_DIAG_LOSSY, cw_in_file(pattern->origin),
                "the raster is not north up, so an ESRI grid cannot hold its place on the map");
    const char *line = nodata_line(pattern, area, diags);
    fprintf(stream, "%s%s", line, line[0] ? "\n" : "");
    cw_slice rest = cw_slice_of(line);
    cw_take_any_word(&rest); /* the key */
    return cw_take_any_word(&rest);
}

static cw_status write_asc(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    cw_rect area;
    CW_TRY(cw_raster_area(pattern, diags, &area));
    const size_t width = (size_t)area.width;
    uint8_t *states = malloc(2 * width);
    if (!states)
        return CW_ERR_MEMORY;
    const cw_slice nodata = write_header(pattern, area, stream, diags);
    for (int64_t y = area.y; y < area.y + area.height && !ferror(stream); y++) {
        cw_cells_row(&pattern->cells, area.x, y, width, states);
        cw_cells_row(&pattern->space.outside, area.x, y, width, states + width);
        for (size_t column = 0; column < width; column++) {
            if (states[width + column])
                fwrite(nodata.at, 1, nodata.length, stream);
            else if (states[column] < 10)
                fputc('0' + states[column], stream);
            else
                fprintf(stream, "%u", states[column]);
            fputc(column + 1 < width ? ' ' : '\n', stream);
        }
    }
    free(states);
    return CW_OK;
}

const cw_format cw_format_asc = {
    .name = "asc",
    .summary = "an ESRI ASCII grid, whose NODATA cells are outside the map",
    .extensions = {".asc"},
    .highest_state = 255,
    .holds = CW_HOLDS_MASK,
    .recognise = recognise,
    .read = read_asc,
    .write = write_asc,
};
