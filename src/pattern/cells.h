/* Live cells, held flat: strips of one byte for each cell, in reading order. A dense row is one
 * strip, and empty space between strips costs nothing. This is what readers, engines and writers
 * exchange.
 *
 * Functions that add cells fail with CW_ERR_LIMIT, and no diagnostic, past CW_MAX_FLAT_CELLS or
 * CW_MAX_COORDINATE; cw_cells_explain reports that. */
#ifndef CW_PATTERN_CELLS_H
#define CW_PATTERN_CELLS_H

#include "base/diag.h"
#include "base/rect.h"

/* Cells side by side in a row. The first and last are alive, and no two strips touch. */
typedef struct {
    int64_t x, y;
    uint32_t offset, length; /* within `states` */
} cw_strip;

/* All zero is empty space. At least eight bytes after the last state can be read. */
typedef struct {
    cw_strip *strips;
    size_t strip_count, strip_capacity;
    uint8_t *states;
    size_t state_count, state_capacity;
} cw_cells;

typedef struct {
    int64_t x, y;
    uint8_t state;
} cw_point;

static inline const uint8_t *cw_strip_states(const cw_cells *cells, const cw_strip *strip)
{
    return cells->states + strip->offset;
}

static inline cw_rect cw_strip_rect(const cw_strip *strip)
{
    return (cw_rect){strip->x, strip->y, strip->length, 1};
}

/* The memory that the cells take, which is also a rough measure of the time to go through them. */
static inline size_t cw_cells_bytes(const cw_cells *cells)
{
    return cells->state_count + cells->strip_count * sizeof(cw_strip);
}

void cw_cells_clear(cw_cells *cells);
/* Clears `cells`, and hands it the contents of `other`, which is left empty. */
void cw_cells_replace(cw_cells *cells, cw_cells *other);

/* Adds part of a row, which must come after all earlier cells in reading order. */
cw_status cw_cells_append(cw_cells *cells, int64_t x, int64_t y, const uint8_t *states,
                          size_t length);
/* Adds the cells of `from` that lie in `area`. */
cw_status cw_cells_append_area(cw_cells *cells, const cw_cells *from, cw_rect area);
static inline cw_status cw_cells_copy(cw_cells *empty, const cw_cells *from)
{
    return cw_cells_append_area(empty, from, cw_rect_everywhere());
}

/* Sorts the points into reading order. */
void cw_points_sort(cw_point *points, size_t count);
/* Sorts the points and adds them. Of several at one place, the highest state stays. */
cw_status cw_cells_append_points(cw_cells *cells, cw_point *points, size_t count);
/* Removes the cells outside the area. */
cw_status cw_cells_crop(cw_cells *cells, cw_rect area);
/* Puts each live cell in state s into state to[s]; to[0] must be 0. */
cw_status cw_cells_rename(cw_cells *cells, const uint8_t to[CW_MAX_STATES]);
/* Lays the live cells of `top` over `cells`. */
cw_status cw_cells_overlay(cw_cells *cells, const cw_cells *top);
/* Kills the cells that are in state 1 in `mask`. `*any` tells whether there were such. */
cw_status cw_cells_erase(cw_cells *cells, const cw_cells *mask, bool *any);
/* Replaces an area of at most CW_MAX_FLAT_CELLS cells by `states`, which are in reading order and
 * are left unchanged. */
cw_status cw_cells_paste(cw_cells *cells, cw_rect area, uint8_t states[]);
cw_status cw_cells_move(cw_cells *cells, int64_t dx, int64_t dy);

/* Returns `status`, having added the diagnostic if it is a CW_ERR_LIMIT from a function above. */
cw_status cw_cells_explain(cw_status status, cw_place place, cw_diags *diags);

/* The smallest rectangle around the live cells; all zero if there are none. */
cw_rect cw_cells_bounds(const cw_cells *cells);
/* Copies `width` cells of a row, dead ones included. */
void cw_cells_row(const cw_cells *cells, int64_t x, int64_t y, size_t width, uint8_t *states);
uint8_t cw_cells_at(const cw_cells *cells, int64_t x, int64_t y);
bool cw_cells_any_in(const cw_cells *cells, cw_rect area);

#endif
