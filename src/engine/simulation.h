/* A pattern that is being run: what all engines need, written once. */
#ifndef CW_ENGINE_SIMULATION_H
#define CW_ENGINE_SIMULATION_H

#include "engine/engine.h"
#include "engine/hash_budget.h"
#include "engine/surroundings.h"

/* All zero leaves every choice open. */
typedef struct {
    const char *engine; /* auto, tiles, hash or reference */
    bool keeps_flat;    /* never hash, as the caller looks at every generation */
    unsigned threads;
    size_t memory; /* the most bytes that the engine may hold */
    cw_watcher watcher;
} cw_simulation_options;

typedef struct {
    cw_engine_setup setup;
    cw_pattern *pattern;
    cw_watcher watcher;
    bool is_map; /* the cells or their neighbours are not those of the pattern's grid */
    /* The graph of the pattern, if its nodes are run as the squares of a masked grid; else NULL. */
    const cw_graph *squares;
    cw_space space_of_squares;

    const cw_engine *allowed[CW_ENGINE_KINDS]; /* the best of each kind that may be used, or NULL */
    const cw_engine *engine;                   /* the latest; NULL until the first step */
    void *state;                               /* of that engine; NULL unless it has the cells */
    bool cells_current;                        /* the pattern has the cells of its generation */
    size_t given_bytes; /* of the cells that the caller gave, which come on top of the limit */

    unsigned stride_bits; /* a stride is at most two to this power */
    double stepping;      /* seconds so far */
    double steps, work;   /* so far; see work.h */
    double loading;       /* the work that the engine took to start */
    double measuring;     /* the work that the hash engine last took to find its extent */
    double excess;        /* the work that sparse tiles have lately done beyond that of a sweep */
    double counted_at;    /* `work` when a sweep's active cells were last counted */
    cw_hash_budget budget;
    unsigned changes;  /* of engine */
    double changed_at; /* `steps` at the last change */
} cw_simulation;

/* Checks that the rule can run the pattern on its grid, and names the rule in the pattern.
 *
 * The plan and the pattern are borrowed until the simulation is freed. Advancing keeps the
 * pattern's generation up to date but empties its cells, so that they are not held twice;
 * cw_simulation_sync brings them back, flat or not. After CW_ERR_STOPPED it is at some whole
 * generation; after any other failure it can only be freed. */
cw_status cw_simulation_create(const cw_plan *plan, cw_pattern *pattern,
                               const cw_simulation_options *options, cw_diags *diags,
                               cw_simulation **out);
cw_status cw_simulation_advance(cw_simulation *simulation, const mpz_t steps, cw_diags *diags);
cw_status cw_simulation_sync(cw_simulation *simulation, cw_diags *diags);
/* Adds the cells in each live state to `counts` without a sync, or returns false if the engine
 * cannot. */
bool cw_simulation_count(const cw_simulation *simulation, uint64_t counts[CW_MAX_STATES]);
/* Shows the visitor what cells see, on any space: the one at `only` or, if that is NULL, those that
 * cw_visit_surroundings would. `cells` are the pattern's, or at least those within reach of `only`.
 */
cw_status cw_simulation_visit(cw_simulation *simulation, const cw_cells *cells,
                              const cw_point *only, cw_surroundings_visitor *visit, void *context,
                              cw_diags *diags);
void cw_simulation_free(cw_simulation *simulation);

/* choice.c. Settles which engines may be used, or says why none can run the pattern. */
cw_status cw_simulation_choose(cw_simulation *simulation, const cw_simulation_options *options,
                               cw_diags *diags);

/* strides.c. Takes the steps, and changes engine on the way where that pays. It does not report a
 * CW_ERR_LIMIT. */
cw_status cw_simulation_stride(cw_simulation *simulation, const mpz_t steps);

/* squares.c. Whether the cells have other neighbours than the rule would give them on a grid. */
bool cw_needs_graph_engine(const cw_space *space, const cw_plan *plan);
/* If they do not, this gives the space that engines see: the pattern's own, or a masked grid. */
cw_status cw_simulation_find_grid(cw_simulation *simulation, cw_diags *diags,
                                  const cw_space **space);
/* These cross between the two spaces: the first gives the pattern's cells to a new engine, the
 * second puts cells that were read from an engine where the pattern has them, and the third does
 * the work of cw_simulation_visit. */
cw_status cw_simulation_start_engine(cw_simulation *simulation);
cw_status cw_simulation_gather_cells(cw_simulation *simulation);
cw_status cw_simulation_visit_grid(const cw_simulation *simulation, cw_scene scene,
                                   const cw_point *only, bool whole, cw_surroundings_visitor *visit,
                                   void *context);

/* transfer.c. These move cells, and lose none if they fail. All but the first keep to the limit on
 * memory, and can be stopped by the setup's watcher. None reports a CW_ERR_LIMIT. */

/* Brings the cells back into the pattern, for the caller. */
cw_status cw_simulation_read(cw_simulation *simulation);
/* Copies the cells into the pattern as they lie on the engine's grid, for a look at them. */
cw_status cw_simulation_peek(cw_simulation *simulation);
/* Brings the cells back into the pattern, and ends the engine. */
cw_status cw_simulation_unload(cw_simulation *simulation);
/* Ends the engine, if there is one, and drops its cells. */
void cw_simulation_end_engine(cw_simulation *simulation);
/* Makes the pattern's cells flat. */
cw_status cw_simulation_flatten(cw_simulation *simulation);
/* Starts an engine with the pattern's cells. */
cw_status cw_simulation_load(cw_simulation *simulation, const cw_engine *engine);

#endif
