/* A bare picture or matrix does not say what is beyond its frame. That starts to matter when life
 * reaches the edge, and then the user is told what was assumed. */
#ifndef CW_CLI_EDGE_WATCH_H
#define CW_CLI_EDGE_WATCH_H

#include "engine/simulation.h"

/* Starts as all zero. */
typedef struct {
    unsigned looks;
    bool reached;
} cli_edge_watch;

/* As cw_simulation_advance, with a note the first time that a step starts with life at the edge. */
cw_status cli_advance_watching(cli_edge_watch *watch, cw_simulation *simulation, const mpz_t steps,
                               cw_diags *diags);

#endif
