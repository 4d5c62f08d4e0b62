#include "format/raster/raster.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "format/dense.h"
#include "format/notes.h"
#include "pattern/measure.h"

cw_status cw_raster_check_size(const cw_reading *reading, int64_t width, int64_t height,
                               uint64_t most_cells)
{
    if (width <= 0 || height <= 0)
        return cw_reading_fail(reading, CW_DIAG_BAD_PATTERN, "the raster has no cells");
    const uint64_t cells = cw_rect_area((cw_rect){0, 0, width, height});
    if (cells > CW_MAX_RASTER_CELLS)
        return cw_reading_fail(reading, CW_DIAG_LIMIT,
                               "the header promises %" PRId64 " by %" PRId64
                               " cells, and the limit for a raster is 2^28",
                               width, height);
    return cells <= most_cells
               ? CW_OK
               : cw_reading_fail(reading, CW_DIAG_CUT_SHORT,
                                 "the file is cut short: it is too small for the %" PRId64
                                 " by %" PRId64 " cells that its header promises",
                                 width, height);
}

static cw_status append_states(cw_pattern *pattern, int64_t row, cw_raster_row cells, size_t width)
{
    CW_TRY(cw_cells_append(&pattern->cells, 0, row, cells.states, width));
    return cw_cells_append(&pattern->space.outside, 0, row, cells.outside, width);
}

static cw_status append_numbers(cw_layer *layer, cw_raster_row cells, size_t width)
{
    const size_t first =
        CW_MIN(cw_leading_zeros(cells.states, width), cw_leading_zeros(cells.outside, width));
    for (size_t i = first; i < width; i++)
        if (cells.outside[i] || cells.states[i])
            cells.numbers[i] = cells.outside[i] ? (double)NAN : cells.states[i];
    const cw_status status = cw_layer_append(layer, cells.numbers, width);
    memset(cells.numbers, 0, width * sizeof *cells.numbers);
    return status;
}

cw_status cw_raster_read(const cw_reading *reading, int64_t width, int64_t height,
                         cw_row_reader *read_row, void *context)
{
    cw_pattern *pattern = reading->pattern;
    cw_layer *layer = NULL;
    if (reading->layer) {
        layer = cw_layer_create(reading->layer, reading->source->name, width, height);
        CW_TRY(layer ? cw_space_put_layer(&pattern->space, layer) : CW_ERR_MEMORY);
    }
    const size_t count = (size_t)width;
    uint8_t *states = malloc(2 * count);
    double *numbers = layer ? calloc(count, sizeof *numbers) : NULL;
    cw_status status = states && (numbers || !layer) ? CW_OK : CW_ERR_MEMORY;
    for (int64_t row = 0; status == CW_OK && row < height; row++) {
        const cw_raster_row cells = {memset(states, 0, 2 * count), states + count, numbers};
        status = read_row(context, row, cells);
        if (status == CW_OK)
            status = layer ? append_numbers(layer, cells, count)
                           : append_states(pattern, row, cells, count);
    }
    free(states);
    free(numbers);
    CW_TRY(status);
    pattern->frame = (cw_rect){0, 0, width, height};
    pattern->framed = pattern->space.grid_assumed = true;
    return cw_grid_of_size(CW_PLANE, pattern->frame, reading->diags, &pattern->space.grid);
}

cw_status cw_raster_keep_notes(const cw_reading *reading, const cw_raster_notes *notes,
                               size_t metadata_room)
{
    reading->pattern->notes.raster = malloc(sizeof *notes + metadata_room);
    if (!reading->pattern->notes.raster)
        return CW_ERR_MEMORY;
    *reading->pattern->notes.raster = *notes;
    return CW_OK;
}

void cw_raster_add_metadata(const cw_reading *reading, cw_slice bytes)
{
    cw_raster_notes *notes = reading->pattern->notes.raster;
    memcpy(notes->metadata + notes->metadata_length, bytes.at, bytes.length);
    notes->metadata_length += bytes.length;
}

cw_status cw_raster_refuse_several(const cw_reading *reading, const char *noun)
{
    cw_reading_fail(reading, CW_DIAG_SEVERAL_INPUTS,
                    "the file has more than one %s, and only one can be read as a pattern", noun);
    return cw_remedy(reading->diags, "save each %s as a file of its own", noun);
}

cw_status cw_raster_take_value(const cw_reading *reading, double value, cw_slice text,
                               cw_point cell, cw_raster_row row)
{
    if (row.numbers) {
        row.numbers[cell.x] = value;
        return CW_OK;
    }
    if (value >= 0 && value < CW_MAX_STATES && value == (int)value) {
        row.states[cell.x] = (uint8_t)value;
        return CW_OK;
    }
    return cw_error(reading->diags, CW_DIAG_BAD_PATTERN,
                    text.at ? cw_reading_place(reading, text) : cw_in_file(reading->source->name),
                    "the value in row %" PRId64 ", column %" PRId64
                    " is %s, and a state is a whole number from 0 to 255",
                    cell.y + 1, cell.x + 1, cw_decimal_text(value, 10).text);
}

/* As GRASS, R and the C library of Windows write "no value". strtod knows "nan" itself. */
static bool is_word_for_nan(cw_slice word)
{
    cw_take_prefix(&word, "-");
    return cw_slice_is_any_case(word, "null") || cw_slice_is_any_case(word, "none") ||
           cw_slice_is(word, "NA") || cw_slice_is(word, "*") || cw_slice_starts(word, "1.#QNAN") ||
           cw_slice_starts(word, "1.#IND");
}

bool cw_raster_number(cw_slice word, double *value)
{
    int64_t whole;
    cw_slice fraction = word;
    if (cw_take_integer(&fraction, &whole) &&
        (fraction.length == 0 ||
         ((cw_take_prefix(&fraction, ".") || cw_take_prefix(&fraction, ",")) &&
          cw_slice_only(fraction, "0")))) {
        *value = (double)whole;
        return true;
    }
    char copy[CW_LONGEST_DECIMAL];
    if (word.length > sizeof copy)
        return false;
    for (size_t i = 0; i < word.length; i++)
        copy[i] = (char)(word.at[i] == ',' ? '.' : word.at[i]);
    if (cw_decimal_parse((cw_slice){copy, word.length}, value))
        return true;
    *value = NAN;
    return is_word_for_nan(word);
}

/* A grid of 32-bit floats may have more digits in its cells than in its header, or fewer. The
 * lowest float, which is a usual NODATA value, is even written as -3.4e38. */
bool cw_raster_is_nodata(double value, double nodata)
{
    const double float_precision = 1e-6;
    const double huge = 1e38;
    if (fabs(nodata) > huge && fabs(value) > huge)
        return (value < 0) == (nodata < 0);
    return isnan(value) ||
           (isfinite(nodata) && fabs(value - nodata) <= float_precision * fabs(nodata));
}

/* Whether a cell on the map has this value as its state, so that it cannot stand for no data. */
static bool is_taken(const cw_pattern *pattern, cw_rect area, double value)
{
    const cw_cells *cells = &pattern->cells;
    if (value == 0)
        return cw_cells_population(cells) + cw_cells_population(&pattern->space.outside) <
               cw_rect_area(area);
    return value > 0 && value < CW_MAX_STATES && value == (int)value && cells->state_count > 0 &&
           memchr(cells->states, (int)value, cells->state_count);
}

bool cw_raster_own_nodata(const cw_pattern *pattern, cw_rect area, cw_diags *diags, double *value)
{
    cw_slice line = cw_slice_of(pattern->notes.raster ? pattern->notes.raster->nodata : "");
    cw_take_any_word(&line);
    if (!cw_raster_number(cw_take_any_word(&line), value))
        return false;
    if (!is_taken(pattern, area, *value))
        return true;
    cw_note(diags, CW_DIAG_LOSSY, cw_in_file(pattern->origin),
            "the NODATA value %d is now the state of some cells, so %d stands for no data instead",
            (int)*value, CW_USUAL_NODATA);
    return false;
}

cw_status cw_raster_area(const cw_pattern *pattern, cw_diags *diags, cw_rect *area)
{
    *area = cw_dense_area(pattern);
    return cw_rect_area(*area) <= CW_MAX_RASTER_CELLS
               ? CW_OK
               : cw_error(diags, CW_DIAG_LIMIT, cw_in_file(pattern->origin),
                          "%" PRId64 " by %" PRId64 " cells are too many for a raster", area->width,
                          area->height);
}
