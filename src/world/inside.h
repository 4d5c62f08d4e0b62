/* The insides of automata and worlds, for this folder alone. */
#ifndef CW_WORLD_INSIDE_H
#define CW_WORLD_INSIDE_H

#include <stdatomic.h>

#include "engine/simulation.h"
#include "world/world.h"

struct cw_automaton {
    atomic_uint owners;
    cw_rule *own_rule; /* NULL if the plan's is borrowed */
    cw_plan *plan;
    cw_automaton *base; /* of which this is a variant, and which has its rule; or NULL */
};

/* automaton.c. Gives the variant of the automaton that suits a pattern, for the caller to release.
 * Variants differ in whether B0 runs as written or as Golly stores it, and in whether an elementary
 * rule stays in one row or grows downwards. */
cw_status cw_automaton_for(cw_automaton *any, const cw_pattern *pattern, cw_diags *diags,
                           cw_automaton **out);

struct cw_world {
    cw_automaton *automaton;
    char engine[24], kernel[24], instruction_set[24]; /* the names in `options` */
    cw_world_options options;
    cw_loaded now;
    cw_simulation *simulation; /* of `now` */
    bool is_broken;            /* the engine has failed, and there was no memory to rewind */
    mpz_t first_generation;
    unsigned long deferred_steps; /* steps that cw_world_advance_soon has put off */
    double compiling;             /* seconds that the automaton took, if the world made it */

    /* Only if the world rewinds. The checkpoint is a little before the generation that was last
     * gone back to, so that going back further is quick. */
    cw_pattern start, checkpoint;
    bool has_checkpoint;

    unsigned edge_checks;
    bool edge_reached;
};

/* edge.c. As cw_simulation_advance, with a note the first time that a step starts with life at the
 * edge. */
cw_status cw_advance_watching_edge(cw_world *world, const mpz_t steps, cw_diags *diags);

#endif
