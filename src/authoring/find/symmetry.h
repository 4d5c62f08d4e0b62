/* The symmetries that a pattern may be asked to have, and boards that have them. */
#ifndef CW_AUTHORING_FIND_SYMMETRY_H
#define CW_AUTHORING_FIND_SYMMETRY_H

#include "authoring/sat/board.h"
#include "pattern/points.h"

/* A group of turns and mirrorings of the square, about one point. */
typedef struct {
    cw_symmetries images;
    int64_t twice_x, twice_y; /* that point, doubled, since it may lie between cells */
} cw_point_group;

/* The group of that name, or C1 for NULL, about the centre of the box. It lies half a cell off that
 * centre if the name's parity asks for it. `turned` gives it a quarter turn from how soups have it.
 */
cw_status cw_point_group_named(const char *name, bool turned, cw_rect box, cw_diags *diags,
                               cw_point_group *group);
bool cw_point_group_are_same(const cw_point_group *a, const cw_point_group *b);

bool cw_symmetries_have(const cw_symmetries *symmetries, cw_axes axes);
/* Whether each of the symmetries leaves a step of dx,dy as it is. */
bool cw_symmetries_keep(const cw_symmetries *symmetries, int64_t dx, int64_t dy);
cw_point cw_point_group_image(const cw_point_group *group, size_t number, cw_point cell);

/* A board of cells in any of the states, in which the images of a cell are the same unknown. A cell
 * is dead if one of its images is outside the area or off the map; if state 0 is not allowed, the
 * formula then has no solution. */
cw_sat_board cw_sat_board_of_symmetric(cw_formula *formula, const cw_space *space, cw_rect area,
                                       const cw_states *states, const cw_point_group *group);

#endif
