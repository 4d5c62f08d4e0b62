/* Writes a result as a matrix, in the notation that its suite uses. */
#ifndef CW_VERIFY_RUN_GRID_TEXT_H
#define CW_VERIFY_RUN_GRID_TEXT_H

#include "verify/suite/suite.h"

typedef struct {
    const cw_cells *cells;
    const cw_cells *wildcards; /* are written as `?` */
    cw_rect frame;
    const cw_style *style; /* for its symbols, which are used if they can show every state */
    bool is_inverted;      /* the cells are stored inverted, and a matrix has the true ones */
} cw_result_grid;

/* A row on each line. */
void cw_write_grid_lines(const cw_result_grid *grid, FILE *stream);
/* As [0 1; 1 0], with a line end. */
void cw_write_grid_in_brackets(const cw_result_grid *grid, FILE *stream);
/* As a YAML list, laid out like the one that it replaces. */
void cw_write_grid_as_list(const cw_result_grid *grid, const cw_yaml *old, FILE *stream);

#endif
