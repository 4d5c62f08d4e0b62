/* Notices that a pattern that is not hashed has come back, so that whole cycles can be skipped.
 * It compares the cells with a copy that is renewed after 1, 2, 4, ... looks (Brent's method). */
#ifndef CW_ENGINE_CYCLE_H
#define CW_ENGINE_CYCLE_H

#include "pattern/cells.h"

/* A look costs about as much as 50 generations. The number is even, so parity comes back too. */
enum { CW_STEPS_BETWEEN_LOOKS = 1024 };

/* Starts as all zero. */
typedef struct {
    cw_cells copy;
    uint64_t looks, copied_at;
} cw_cycle_watch;

/* Takes the cells over. Returns a number of steps after which they are the same again, or 0. */
uint64_t cw_cycle_look(cw_cycle_watch *watch, cw_cells *cells);
void cw_cycle_watch_clear(cw_cycle_watch *watch);

#endif
