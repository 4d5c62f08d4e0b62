/* The threads of one engine, each with its workspaces. They are started only once they pay. */
#ifndef CW_ENGINE_THREADS_H
#define CW_ENGINE_THREADS_H

#include <stdatomic.h>

#include "engine/engine.h"
#include "os/pool.h"

typedef struct {
    uint8_t *scratch;      /* `scratch_bytes` for the engine's own use */
    uint8_t *for_phase[2]; /* the kernels' workspaces, in one block with that */
    cw_first_fault fault;
} cw_worker;

/* Starts as all zero but for the first six members. */
typedef struct {
    cw_engine_setup *setup;
    size_t longest_stretch, row_bytes;
    size_t scratch_bytes, own_bytes; /* for the latter, see tiles/area.h */
    unsigned upkeep; /* the picoseconds that a cell costs the engine, beyond the plan's kernel */

    unsigned most_threads;
    cw_pool *pool;
    cw_worker *workers;
    size_t worker_count, worker_capacity;

    /* Of the workload in hand. */
    bool is_long; /* so the watcher is asked while it is being done */
    atomic_bool stopped;
    atomic_uint finished; /* threads */
} cw_threads;

typedef struct {
    size_t parts;    /* how many pieces the work can be split into */
    double cells;    /* how many cells it updates */
    uint64_t rounds; /* how many such workloads are still to come */
} cw_workload;

/* Does the parts of a workload from `first` up to, but not including, `end`. */
typedef void cw_threads_job(void *context, cw_worker *worker, size_t first, size_t end);

/* As many threads as were asked for, or else one for each processor. */
unsigned cw_threads_allowed(cw_threads *team);
/* Raises `worker_count` to `threads`, even if the system would not start that many. */
cw_status cw_threads_start(cw_threads *team, unsigned threads);
/* How many threads pay; at least one. */
unsigned cw_threads_needed(cw_threads *team, cw_workload load);
/* Whether the workload is done by one call of its job, which is never stopped half way. */
bool cw_threads_is_brief_and_alone(cw_threads *team, cw_workload load);
/* After CW_ERR_STOPPED any part of the workload may have been done. If a worker has noted a fault,
 * this gives the setup the first of them, and returns CW_ERR_INPUT. */
cw_status cw_threads_run(cw_threads *team, cw_workload load, cw_threads_job *job, void *context);
/* Adds a worker with no thread, for an engine that calls cw_worker_step by itself. */
cw_status cw_threads_add_worker(cw_threads *team);
/* The bytes of one worker. Only those count towards the limit, so no choice depends on threads. */
size_t cw_threads_memory(const cw_threads *team);
void cw_threads_clear(cw_threads *team);

static inline double cw_threads_cell_time(const cw_threads *team)
{
    return (double)team->setup->plan->kernels[0].cost + team->upkeep;
}

/* A job calls this before each piece of its work, which updates that many cells, and returns at
 * once if the answer is false. Only the caller's own thread asks the watcher. */
static inline bool cw_worker_go_on(cw_threads *team, const cw_worker *worker, size_t cells)
{
    if (!team->is_long)
        return true;
    const double cost = cw_threads_cell_time(team);
    if (worker == team->workers && cw_engine_poll(team->setup, (double)cells * cost) != CW_OK)
        team->stopped = true;
    return !team->stopped;
}

static inline void cw_worker_step(cw_worker *worker, const cw_plan *plan, uint64_t generation,
                                  const cw_stretch *stretch)
{
    const cw_kernel *kernel = cw_plan_kernel(plan, generation);
    kernel->step(kernel, worker->for_phase[kernel - plan->kernels], stretch);
}

/* Steps back and forth between `from` and `to`, and returns the one that holds the result. */
static inline uint8_t *cw_worker_step_often(cw_worker *worker, const cw_plan *plan,
                                            uint64_t generation, unsigned steps, cw_stretch stretch)
{
    for (unsigned done = 0; done < steps; done++) {
        cw_worker_step(worker, plan, generation + done, &stretch);
        uint8_t *result = stretch.to;
        stretch.to = stretch.from;
        stretch.from = result;
    }
    return stretch.from;
}

#endif
