/* Turning, mirroring and cropping patterns. */
#ifndef CW_PATTERN_TRANSFORM_H
#define CW_PATTERN_TRANSFORM_H

#include "pattern/pattern.h"

/* One of the eight symmetries of a square: first the axes are swapped, and then flipped. */
typedef unsigned cw_turn;

enum {
    CW_SWAP_AXES = 1,
    CW_FLIP_X = 2, /* swaps left and right */
    CW_FLIP_Y = 4,
    CW_TURNS = 8,
    CW_TURN_90 = CW_SWAP_AXES | CW_FLIP_X, /* clockwise */
    CW_TURN_180 = CW_FLIP_X | CW_FLIP_Y,
    CW_TURN_270 = CW_SWAP_AXES | CW_FLIP_Y,
};

/* Turns about the cell (0, 0). */
cw_point cw_turned_point(cw_point point, cw_turn turn);
cw_rect cw_turned_rect(cw_rect rect, cw_turn turn);
/* Adds the turned cells to `turned`, which must be empty. Fails as cw_cells_append does. */
cw_status cw_cells_turn(const cw_cells *cells, cw_turn turn, cw_cells *turned);

/* Whether the seams of the grid join the same cells after every turn. */
static inline bool cw_grid_can_turn(const cw_grid *grid)
{
    return grid->topology != CW_SPHERE &&
           !(grid->topology == CW_KLEIN_BOTTLE && (grid->width.shift || grid->height.shift));
}

/* A bounded grid turns with its cells and layers. Elsewhere the top-left of the pattern stays in
 * place. */
cw_status cw_pattern_turn(cw_pattern *pattern, cw_turn turn, cw_diags *diags);

/* Whether cropping shrinks the grid too. It does for a matrix whose grid was only assumed. */
static inline bool cw_crop_shrinks_grid(const cw_pattern *pattern)
{
    return pattern->framed && pattern->space.grid_assumed;
}

cw_status cw_pattern_crop(cw_pattern *pattern, cw_rect area, cw_diags *diags);

#endif
