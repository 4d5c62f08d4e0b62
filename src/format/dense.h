/* Writes a rectangle in full, dead cells included, as plaintext and matrices do. */
#ifndef CW_FORMAT_DENSE_H
#define CW_FORMAT_DENSE_H

#include "format/format.h"

/* A finite grid, or else the frame of what was read as a matrix; and the live cells. */
cw_rect cw_dense_area(const cw_pattern *pattern);

/* Refuses an area that is too large to write. Call it before writing anything. */
cw_status cw_dense_check(const cw_pattern *pattern, cw_rect area, cw_diags *diags);

/* Symbols in the style stand for states 0 and 1, so the cells must then have no others. */
void cw_dense_write(const cw_cells *cells, cw_rect area, const cw_style *style, FILE *stream);

#endif
