#include "pattern/pen.h"

#include <string.h>

cw_status cw_pen_flush(cw_pen *pen)
{
    const size_t length = pen->filled;
    pen->filled = 0;
    pen->x += (int64_t)length;
    return cw_cells_append(pen->cells, pen->x - (int64_t)length, pen->y, pen->pending, length);
}

static cw_status skip(int64_t *coordinate, int64_t count)
{
    if (count > CW_MAX_COORDINATE - *coordinate)
        return CW_ERR_LIMIT;
    *coordinate += count;
    return CW_OK;
}

cw_status cw_pen_run(cw_pen *pen, uint8_t state, int64_t count)
{
    if (state == 0 && count > 2 * (int64_t)CW_PEN_SHORT_RUN) {
        CW_TRY(cw_pen_flush(pen));
        return skip(&pen->x, count);
    }
    pen->expanded += count > CW_PEN_SHORT_RUN ? (uint64_t)count : 0;
    if (pen->expanded > CW_MAX_EXPANDED_CELLS)
        return CW_ERR_LIMIT;
    for (size_t left = (size_t)count; left > 0;) {
        if (pen->filled >= CW_PEN_ROOM)
            CW_TRY(cw_pen_flush(pen));
        const size_t length = CW_MIN(left, CW_PEN_ROOM - pen->filled);
        memset(pen->pending + pen->filled, state, length);
        pen->filled += length;
        left -= length;
    }
    return pen->filled >= CW_PEN_ROOM ? cw_pen_flush(pen) : CW_OK;
}

cw_status cw_pen_next_row(cw_pen *pen, int64_t rows)
{
    CW_TRY(cw_pen_flush(pen));
    pen->x = 0;
    return skip(&pen->y, rows);
}
