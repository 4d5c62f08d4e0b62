/* What an engine must do. Checks, limits and the count of generations are in simulation.c. */
#ifndef CW_ENGINE_ENGINE_H
#define CW_ENGINE_ENGINE_H

#include "base/watcher.h"
#include "kernel/plan.h"
#include "pattern/cells.h"
#include "pattern/grid.h"

typedef struct {
    unsigned threads;    /* the most that were used */
    size_t memory;       /* the most bytes of cells and workspace that were held */
    double cell_updates; /* that were computed, not counting those that were known in advance */
} cw_engine_usage;

/* It outlives the engine. */
typedef struct {
    const cw_plan *plan;
    cw_grid grid;
    bool background_changes; /* then the grid is finite, and small enough to step in full */
    unsigned threads;        /* 0 leaves it to the engine */
    cw_engine_usage usage;   /* kept up to date by the engine */
} cw_engine_setup;

/* Functions fail only for memory, or as cw_cells_append does. */
typedef struct {
    const char *name;
    /* The cells are in the grid and in the rule's states. `*self` is for `destroy` even after a
     * failure. */
    cw_status (*create)(cw_engine_setup *setup, const cw_cells *cells, void **self);
    /* Of the current generation's number, only the parity is given. */
    cw_status (*advance)(void *self, unsigned parity, uint64_t steps);
    cw_status (*read)(const void *self, cw_cells *cells);
    void (*destroy)(void *self);
} cw_engine;

/* The `tiles` engine is two: one for dense finite grids, and one for everything else. */
extern const cw_engine cw_engine_reference, cw_engine_sweep, cw_engine_sparse;

/* Whether a grid is finite, and within CW_MAX_AREA once its rows are padded. */
bool cw_sweep_can_hold(const cw_grid *grid);

#endif
