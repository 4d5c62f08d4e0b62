/* What the readers of matrices share: those for lines, brackets, pictures and layers. */
#ifndef CW_FORMAT_MATRIX_READER_H
#define CW_FORMAT_MATRIX_READER_H

#include "format/format.h"
#include "pattern/pen.h"

typedef struct {
    const cw_reading *reading;
    cw_pen pen;
    int64_t column;        /* entries so far in this row */
    int64_t width;         /* entries in the first row */
    cw_rect filled;        /* the bounds of the entries that are not empty */
    bool has_zero;         /* some dead cell is written out */
    bool has_tabbed_cells; /* tabs part the entries, which may be empty */
} cw_matrix_reader;

cw_status cw_matrix_add_state(cw_matrix_reader *reader, uint8_t state);
/* A number, true or false, maybe in quotes; or nothing, which is a dead cell. */
cw_status cw_matrix_add_entry(cw_matrix_reader *reader, cw_slice entry);
/* Every character is the digit of a state. */
cw_status cw_matrix_add_digits(cw_matrix_reader *reader, cw_slice digits);
cw_status cw_matrix_end_row(cw_matrix_reader *reader, cw_slice row);

/* Removes the next entry of a row. If `delimiter` is 0, blanks part the entries, and none is empty.
 */
bool cw_matrix_take_entry(cw_slice *row, char delimiter, cw_slice *entry);
/* Without the blanks and quotes round it. */
cw_slice cw_matrix_bare_entry(cw_slice entry);
bool cw_matrix_is_boolean(cw_slice text);
/* Whether the text is a boolean, or a number with no sign. */
bool cw_matrix_is_entry(cw_slice text);

/* Calls `read_row` on each line that is not blank. Rows may be double-spaced, but a single gap
 * would be the start of another matrix, and is refused. */
typedef cw_status cw_matrix_row_reader(cw_matrix_reader *reader, cw_slice row, const void *context);
cw_status cw_matrix_read_rows(cw_matrix_reader *reader, cw_slice text,
                              cw_matrix_row_reader *read_row, const void *context);

/* The readers. `text` starts at the first row, or at the opening bracket. */
cw_status cw_matrix_read_lines(cw_matrix_reader *reader, cw_slice text);
cw_status cw_matrix_read_brackets(cw_matrix_reader *reader, cw_slice text);
cw_status cw_matrix_read_picture(cw_matrix_reader *reader, cw_slice text);

/* Whether a line has one or two different symbols, and so could start a picture. */
bool cw_is_picture_row(cw_slice row);

/* A picture in the symbols of the reading's options. */
cw_status cw_matrix_read_symbols(cw_matrix_reader *reader, cw_slice text);

#endif
