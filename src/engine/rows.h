/* Rules that draw their history row by row on a finite grid, as MCell's 1-D games do: their engine,
 * and what a simulation does differently for them. */
#ifndef CW_ENGINE_ROWS_H
#define CW_ENGINE_ROWS_H

#include "engine/engine.h"

/* Refuses a grid on which such a rule cannot draw. */
cw_status cw_rows_check_grid(const cw_engine_setup *setup, const cw_pattern *pattern,
                             cw_diags *diags);

/* The next two take any rule. The first drops the cells beyond the sides of the board, with a
 * warning, since some of MCell's own 1-D files have a row that is wider than their board. */
cw_status cw_rows_drop_overhang(const cw_engine_setup *setup, cw_pattern *pattern, cw_diags *diags);
/* The generations after which the same row is written again; 1 if every row always is. */
unsigned cw_rows_in_period(const cw_engine_setup *setup);

#endif
