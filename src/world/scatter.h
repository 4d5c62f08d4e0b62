/* Finds random places for boxes, so that none is near another. */
#ifndef CW_WORLD_SCATTER_H
#define CW_WORLD_SCATTER_H

#include "base/twister.h"
#include "pattern/cells.h"

typedef struct {
    const cw_cells *taken;
    cw_rect area;
    int64_t gap;
    cw_twister *twister;
} cw_scattering;

/* Sets each box's x and y to a place in `area`, with at least `gap` dead cells between it and both
 * the other boxes and the cells in `taken`. False if they do not all fit. */
bool cw_scatter(const cw_scattering *scattering, cw_rect boxes[], size_t count);

#endif
