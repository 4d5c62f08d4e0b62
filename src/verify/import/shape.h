/* Tells grids from prose by their shape alone. */
#ifndef CW_VERIFY_IMPORT_SHAPE_H
#define CW_VERIFY_IMPORT_SHAPE_H

#include "base/text.h"

/* The first line of the text, trimmed. */
static inline cw_slice cw_first_line(cw_slice text)
{
    return cw_slice_trim(cw_take_until(&text, '\n'));
}

/* Whether a line with no blanks at its ends is a row of numbers or of symbols. The symbols are
 * those that the user gave, or empty. */
bool cw_is_grid_row(cw_slice line, cw_slice symbols);
/* The words of a row or, if it is one word, its characters. */
int64_t cw_count_cells(cw_slice row);
/* Whether the character is a usual sign for a dead cell. */
bool cw_looks_dead(cw_slice character);
/* Whether the text starts as RLE does. */
bool cw_starts_rle(cw_slice text);
/* Whether a trimmed line is the first row of a grid. `rest` is the text below the line. */
bool cw_starts_grid(cw_slice line, cw_slice rest, cw_slice symbols);
/* Removes from `rest` the rows that follow the row `first`, and returns them together with `first`.
 */
cw_slice cw_take_rows(cw_slice first, cw_slice symbols, cw_slice *rest);

/* The first grid in brackets that begins on `line`, and may go on to the end of `page`. Its `at` is
 * NULL if there is none. */
cw_slice cw_find_bracketed_grid(cw_slice line, cw_slice page);

/* Returns the rows without the lines of numbers that a programming contest puts above and below
 * them. A number there that is not a size becomes `*steps`. */
cw_slice cw_without_sizes(cw_slice rows, int64_t *steps);

/* Takes a line of sizes and the rows that it announces. `at` is NULL if the rows start otherwise.
 */
cw_slice cw_take_sized_grid(cw_slice *rows);
/* A contest may put several such grids in one input, below their number or above a line of zeros.
 * Returns them without those two lines; `at` is NULL if the rows are anything else. */
cw_slice cw_find_batch(cw_slice rows);

/* Whether the rows could be those of that many grids of one size, side by side. */
bool cw_has_columns(cw_slice rows, size_t columns);
/* Whether exactly one of the rows has an arrow, as between two grids side by side. */
bool cw_has_one_arrow(cw_slice rows);
/* The rows of one of those grids, without their common indent, for the caller to free. */
cw_status cw_copy_rows(cw_slice rows, size_t column, size_t columns, char **text);

typedef struct {
    char *rows;           /* the cells alone, for free(); NULL if there is no such grid */
    bool has_blank_cells; /* each space inside the frame was read as a dead cell */
} cw_framed_grid;

/* frame.c. If `*text` starts with a grid that is drawn inside a frame, or below a ruler that
 * numbers its columns, this removes its lines from `*text`. */
cw_status cw_take_framed_grid(cw_slice *text, cw_slice symbols, cw_framed_grid *grid);

#endif
