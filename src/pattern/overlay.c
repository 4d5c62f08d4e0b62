/* Changes cells that are already there, in one pass over them. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "pattern/cells.h"

/* How far a merge has got through one set of cells. */
typedef struct {
    const cw_cells *cells;
    size_t strip;
    int64_t done; /* cells already taken from that strip */
} cursor;

static cw_strip rest_of(const cursor *self)
{
    if (self->strip == self->cells->strip_count)
        return (cw_strip){INT64_MAX, INT64_MAX, 0, 0};
    const cw_strip *strip = &self->cells->strips[self->strip];
    return (cw_strip){strip->x + self->done, strip->y, strip->offset + (uint32_t)self->done,
                      strip->length - (uint32_t)self->done};
}

static const uint8_t *take(cursor *self, int64_t count)
{
    const cw_strip rest = rest_of(self);
    self->done += count;
    if (count == rest.length)
        *self = (cursor){self->cells, self->strip + 1, 0};
    return self->cells->states + rest.offset;
}

/* With `opaque`, the dead cells within the strips above hide what is below them too. */
static cw_status merge(cursor below, cursor above, bool opaque, cw_cells *merged)
{
    for (;;) {
        const cw_strip low = rest_of(&below);
        const cw_strip high = rest_of(&above);
        if (low.length == 0 && high.length == 0)
            return CW_OK;
        if (low.y == high.y && low.x == high.x) {
            const uint8_t *states[] = {take(&below, 1), take(&above, 1)};
            CW_TRY(cw_cells_append(merged, low.x, low.y, states[opaque || *states[1] != 0], 1));
            continue;
        }
        const bool is_low = low.y != high.y ? low.y < high.y : low.x < high.x;
        const cw_strip first = is_low ? low : high;
        const int64_t length =
            low.y == high.y ? CW_MIN(first.length, llabs(low.x - high.x)) : first.length;
        CW_TRY(cw_cells_append(merged, first.x, first.y, take(is_low ? &below : &above, length),
                               (size_t)length));
    }
}

static cw_status lay_over(cw_cells *cells, const cw_cells *top, bool opaque)
{
    cw_cells merged = {0};
    const cw_status status =
        merge((cursor){.cells = cells}, (cursor){.cells = top}, opaque, &merged);
    if (status == CW_OK)
        cw_cells_replace(cells, &merged);
    cw_cells_clear(&merged);
    return status;
}

cw_status cw_cells_overlay(cw_cells *cells, const cw_cells *top)
{
    return lay_over(cells, top, false);
}

cw_status cw_cells_paste(cw_cells *cells, cw_rect area, uint8_t states[])
{
    if (cw_rect_is_empty(area))
        return CW_OK;
    cw_cells rows = {calloc((size_t)area.height, sizeof(cw_strip)),
                     .strip_count = (size_t)area.height};
    rows.states = states;
    for (int64_t y = 0; rows.strips && y < area.height; y++)
        rows.strips[y] =
            (cw_strip){area.x, area.y + y, (uint32_t)(y * area.width), (uint32_t)area.width};
    const cw_status status = rows.strips ? lay_over(cells, &rows, true) : CW_ERR_MEMORY;
    free(rows.strips);
    return status;
}

cw_status cw_cells_crop(cw_cells *cells, cw_rect area)
{
    cw_cells kept = {0};
    const cw_status status = cw_cells_append_area(&kept, cells, area);
    cw_cells_replace(cells, &kept);
    return status;
}

/* After cells were killed in place: a copy's strips again begin and end with a live cell. */
static cw_status trim_strips(cw_cells *cells)
{
    return cw_cells_crop(cells, cw_rect_everywhere());
}

cw_status cw_cells_rename(cw_cells *cells, const uint8_t to[CW_MAX_STATES])
{
    for (size_t i = 0; i < cells->state_count; i++)
        cells->states[i] = to[cells->states[i]];
    return trim_strips(cells);
}

/* Returns whether any cell of the strip was killed. */
static bool erase_strip(uint8_t states[], const cw_strip *strip, const cw_cells *mask)
{
    enum { PIECE = 2048 };
    uint8_t covered[PIECE];
    uint8_t killed = 0;
    for (size_t done = 0; done < strip->length; done += PIECE) {
        const size_t count = CW_MIN(strip->length - done, (size_t)PIECE);
        const int64_t x = strip->x + (int64_t)done;
        cw_cells_row(mask, x, strip->y, count, covered);
        for (uint8_t *at = memchr(covered, 1, count); at && at < covered + count; at++) {
            uint8_t *state = states + done + (at - covered);
            killed |= *at ? *state : 0;
            *state = *at ? 0 : *state;
        }
    }
    return killed != 0;
}

cw_status cw_cells_erase(cw_cells *cells, const cw_cells *mask, bool *any)
{
    *any = false;
    for (size_t i = 0; mask->strip_count > 0 && i < cells->strip_count; i++)
        *any |= erase_strip(cells->states + cells->strips[i].offset, &cells->strips[i], mask);
    return *any ? trim_strips(cells) : CW_OK;
}
