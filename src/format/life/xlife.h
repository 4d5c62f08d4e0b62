/* Xlife's named blocks, each between "#B name" and "#E", and the "#I" lines that place them. */
#ifndef CW_FORMAT_LIFE_XLIFE_H
#define CW_FORMAT_LIFE_XLIFE_H

#include "base/dictionary.h"
#include "format/format.h"
#include "pattern/points.h"

/* All zero has no blocks. */
typedef struct {
    struct cw_xlife_block *blocks;
    struct cw_xlife_include *includes;
    size_t block_count, block_capacity, include_count, include_capacity;
    cw_dictionary numbers; /* of the blocks, by name */
    cw_points points;      /* of all blocks; the reader adds to them while a block is open */
    cw_slice open;         /* the #B line of the open block; `at` is NULL outside blocks */
} cw_xlife;

/* Whether a trimmed line is a #B, #E or #I, rather than a comment with such a letter. */
bool cw_is_xlife_line(cw_slice line);
cw_status cw_xlife_read_line(cw_xlife *self, const cw_reading *reading, cw_slice line);
/* Adds the cells that the #I lines outside blocks stand for. */
cw_status cw_xlife_expand(cw_xlife *self, const cw_reading *reading, cw_points *cells);
void cw_xlife_clear(cw_xlife *self);

/* Adds a live cell, or reports that `text` puts it too far out. */
cw_status cw_add_live_cell(cw_points *points, const cw_reading *reading, cw_slice text, int64_t x,
                           int64_t y);

#endif
