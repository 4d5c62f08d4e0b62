/* Rasters: a value for each cell of a rectangle. Like a matrix, each is a bounded plane of its own
 * size. */
#ifndef CW_FORMAT_RASTER_RASTER_H
#define CW_FORMAT_RASTER_RASTER_H

#include "format/format.h"

#define CW_MAX_RASTER_CELLS (UINT64_C(1) << 28)

enum { CW_USUAL_NODATA = -9999 };

/* All start as 0. A cell that is outside the map is marked with 1. `numbers` is NULL unless a layer
 * is being read; a reader that knows only whole numbers up to 255 may fill in `states` anyway. */
typedef struct {
    uint8_t *states, *outside;
    double *numbers;
} cw_raster_row;

/* Fills in one row, counted from the top. */
typedef cw_status cw_row_reader(void *context, int64_t row, cw_raster_row cells);

/* Refuses a size that is empty, past the limit, or more than the `most_cells` that the file can
 * hold. */
cw_status cw_raster_check_size(const cw_reading *reading, int64_t width, int64_t height,
                               uint64_t most_cells);
/* For a size that has been checked. */
cw_status cw_raster_read(const cw_reading *reading, int64_t width, int64_t height,
                         cw_row_reader *read_row, void *context);
/* Gives the pattern a copy of the notes, with no metadata yet but with room for that many bytes. */
cw_status cw_raster_keep_notes(const cw_reading *reading, const cw_raster_notes *notes,
                               size_t metadata_room);
/* The bytes must fit in that room. */
void cw_raster_add_metadata(const cw_reading *reading, cw_slice bytes);
/* For a file that has a second picture or array. */
cw_status cw_raster_refuse_several(const cw_reading *reading, const char *noun);
/* Puts a value into a cell's row. Unless a layer is being read, it must be a state. `text` is the
 * value's place in a source that is text. */
cw_status cw_raster_take_value(const cw_reading *reading, double value, cw_slice text,
                               cw_point cell, cw_raster_row row);
/* Reads a number, which may have a decimal comma. The usual words for "no value" give NaN. */
bool cw_raster_number(cw_slice word, double *value);
/* Whether a value stands for no data, in a file that declares `nodata` for that. NaN always does.
 */
bool cw_raster_is_nodata(double value, double nodata);
/* The value that stood for no data in the pattern's file. False if there was none, or if it is the
 * state of a cell in the area now; a note then says that CW_USUAL_NODATA takes its place. */
bool cw_raster_own_nodata(const cw_pattern *pattern, cw_rect area, cw_diags *diags, double *value);

/* The area to write, if that is within the limit. */
cw_status cw_raster_area(const cw_pattern *pattern, cw_diags *diags, cw_rect *area);

#endif
