/* A map that is no lattice, as pixels. North is up, and coordinates are taken as they are. */
#ifndef CW_PICTURE_OUTLINE_H
#define CW_PICTURE_OUTLINE_H

#include "pattern/pattern.h"
#include "picture/canvas.h"

/* Gives the canvas its columns and rows, which are pixels. With a `scale` of 0 the longer side has
 * `liked_side` of them; otherwise a polygon is that many across on average. */
void cw_outline_size(const cw_polygons *polygons, int64_t scale, int64_t liked_side,
                     cw_canvas *canvas);

/* Fills in a panel with the states of the polygons, and their borders if they are large enough. */
cw_status cw_outline_draw(const cw_pattern *map, const cw_canvas *canvas, uint8_t *units);

#endif
