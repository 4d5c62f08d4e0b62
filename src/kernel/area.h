/* A rectangle of cells, a byte each, that is to be stepped by a kernel that may look far or need to
 * know where it is: `sums` or `general`. */
#ifndef CW_KERNEL_AREA_H
#define CW_KERNEL_AREA_H

#include "pattern/layer.h"

enum { CW_CACHE_LINE = 64 };

/* Rows are written in whole multiples of this many cells. */
enum { CW_AREA_GRAIN = 256 };
/* This many bytes before the first cell that a rule sees, and after the last, may be read too. */
enum { CW_AREA_SLACK = 16 * CW_AREA_GRAIN };

/* A value for each cell of the area, and for those round it as far as the rule looks. */
typedef struct {
    const uint8_t *start; /* at the top-left cell of the area */
    ptrdiff_t row_bytes;
} cw_window;

static inline const uint8_t *cw_window_row(cw_window window, ptrdiff_t row)
{
    return window.start + row * window.row_bytes;
}

/* For an engine that steps only what may change. */
typedef struct {
    uint8_t *rows, *columns; /* the byte of each in which a cell changes is made other than 0 */
    bool counts_life;        /* every live cell counts as changed, and no dead one does */
} cw_area_changes;

typedef struct {
    cw_rect area;   /* counted from the grid's anchor; it starts in an even column */
    cw_rect grid;   /* the cells that exist, counted likewise */
    cw_window from; /* the cells; those that do not exist are in state 0 */
    uint8_t *to;
    size_t to_row_bytes;
    /* For each column, all ones if it is to be written. If this is NULL, there is no `changes`, and
     * the cells after each row, up to a whole grain, are overwritten. */
    const uint8_t *wanted;
    cw_area_changes changes;
    uint64_t generation;

    /* For the general kernel alone. */
    cw_window absent;        /* 255 for each cell that does not exist, and else 0 */
    const cw_window *layers; /* for each of the rule's, in that layer's own type */
    int64_t anchor_x, anchor_y;
    uint64_t seed;
} cw_area_task;

typedef struct cw_general_program cw_general_program; /* general/program.h */

/* False if some cell gets no state. `*fault` is then the first such, counted as the area is. */
typedef bool cw_general_step_function(const cw_general_program *program, const cw_area_task *task,
                                      uint8_t *workspace, cw_point *fault);

#endif
