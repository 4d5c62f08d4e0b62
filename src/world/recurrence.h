/* Whether a pattern comes back, as a still life, an oscillator or a spaceship does. Every search
 * for a period compares cells through cw_world_has_come_back. */
#ifndef CW_WORLD_RECURRENCE_H
#define CW_WORLD_RECURRENCE_H

#include "world/world.h"

/* What is needed to run copies and pieces of a pattern, within the limits of whoever asked. */
typedef struct {
    cw_automaton *automaton;
    size_t memory; /* as in cw_world_options */
    cw_watcher watcher;
    cw_diags *diags;
} cw_runner;

/* With the world's automaton, limit on memory and watcher. */
cw_runner cw_runner_of(const cw_world *world, cw_diags *diags);
/* Both make a world from a copy of the start, to be looked at after every step. The second needs
 * flat cells, and runs them on the unbounded plane whatever their grid or map. */
cw_status cw_runner_open(const cw_runner *runner, const cw_pattern *start, cw_world **world);
cw_status cw_runner_open_on_plane(const cw_runner *runner, const cw_pattern *start,
                                  cw_world **world);

typedef struct {
    uint64_t period; /* the least; 0 if it did not come back */
    int64_t dx, dy;
} cw_recurrence;

static inline bool cw_recurrence_moves(cw_recurrence recurrence)
{
    return recurrence.dx != 0 || recurrence.dy != 0;
}

/* Whether `cells` are `start` moved, and if so how far. They are left where they were. */
bool cw_is_moved_copy(const cw_cells *start, cw_cells *cells, cw_recurrence *found);
/* The same for a world whose cells are flat, `steps` after they were `start`. On a torus a move may
 * cross the seam, and the shortest is given. The polygons of a map cannot move. The period is
 * `steps` if the cells are back, and otherwise 0. It fails only for memory. */
cw_status cw_world_has_come_back(cw_world *world, const cw_cells *start, uint64_t steps,
                                 cw_recurrence *found);
/* Whether the world stores its cells inverted in some generations, as Golly does under B0. */
static inline bool cw_world_is_inverted(const cw_world *world)
{
    return cw_world_stepped_rule(world) != cw_world_rule(world);
}

/* After how many generations the rule takes the same turn again: by each `generation % N` in its
 * words, and by the stencil of the rule or base that is not in words. */
uint64_t cw_period_of_turns(const cw_rule *rule);

typedef struct {
    uint64_t most_steps;
    uint64_t most_cells; /* summed over all phases: a pattern that grows is given up sooner */
    /* Sees each phase, from the start to the one that is the start again. May be NULL. */
    cw_status (*visit)(void *context, const cw_pattern *phase);
    void *context;
    cw_watcher watcher; /* for the world that cw_find_period makes */
} cw_period_search;

/* Steps the world until its cells are back. It compares the cells themselves, not a hash. */
cw_status cw_world_find_period(cw_world *world, const cw_period_search *search, cw_diags *diags,
                               cw_recurrence *found);
/* The same on a copy of the pattern. */
cw_status cw_find_period(cw_automaton *automaton, const cw_pattern *pattern,
                         const cw_period_search *search, cw_diags *diags, cw_recurrence *found);

/* torus.c. For a torus without shifts. */
cw_status cw_find_move_on_torus(const cw_grid *grid, const cw_cells *start, const cw_cells *now,
                                cw_recurrence *found, bool *is_back);

#endif
