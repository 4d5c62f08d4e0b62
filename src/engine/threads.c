#include "engine/threads.h"

#include <stdlib.h>

/* In a worker's memory; after the last phase, the size of that. */
static size_t workspace_start(const cw_threads *team, unsigned phase)
{
    size_t start = cw_round_up(team->scratch_bytes, CW_CACHE_LINE);
    for (unsigned before = 0; before < phase; before++)
        start += cw_kernel_workspace(&team->setup->plan->kernels[before], team->longest_stretch,
                                     team->row_bytes);
    return start;
}

size_t cw_threads_memory(const cw_threads *team)
{
    return workspace_start(team, team->setup->plan->phases);
}

cw_status cw_threads_add_worker(cw_threads *team)
{
    CW_TRY(CW_RESERVE(team->workers, team->worker_capacity, team->worker_count + 1));
    uint8_t *memory = cw_allocate_lines(cw_threads_memory(team));
    if (!memory)
        return CW_ERR_MEMORY;
    team->workers[team->worker_count++] =
        (cw_worker){memory, .for_phase = {memory + workspace_start(team, 0),
                                          memory + workspace_start(team, 1)}};
    return CW_OK;
}

static const double long_time = 1e10; /* a hundredth of a second, in picoseconds */

/* In picoseconds, on one thread. */
static double time_of(const cw_threads *team, cw_workload load)
{
    return load.cells * cw_threads_cell_time(team);
}

unsigned cw_threads_allowed(cw_threads *team)
{
    if (team->setup->threads > 0)
        return team->setup->threads;
    if (team->most_threads == 0)
        team->most_threads = CW_MIN(cw_processor_count(), (unsigned)CW_MAX_THREADS);
    return team->most_threads;
}

unsigned cw_threads_needed(cw_threads *team, cw_workload load)
{
    /* In picoseconds: handing a job to a thread takes a few microseconds, starting one far more. */
    const double least_share = 20e6;
    const double least_in_all = 3e9;
    const unsigned asked = team->setup->threads;
    const size_t parts = CW_MAX(load.parts, (size_t)1);
    if (asked > 0)
        return (unsigned)CW_MIN(asked, parts);
    const double time = time_of(team, load);
    if (time < 2 * least_share || (!team->pool && time * (double)load.rounds < least_in_all))
        return 1;
    const double shares = CW_MIN(time / least_share, (double)parts);
    return (unsigned)CW_MIN(shares, cw_threads_allowed(team));
}

bool cw_threads_is_brief_and_alone(cw_threads *team, cw_workload load)
{
    return time_of(team, load) <= long_time && cw_threads_needed(team, load) == 1;
}

cw_status cw_threads_start(cw_threads *team, unsigned threads)
{
    if (threads <= team->worker_count)
        return CW_OK;
    while (team->worker_count < threads)
        CW_TRY(cw_threads_add_worker(team));
    cw_pool_free(team->pool);
    team->pool = NULL;
    if (threads > 1)
        CW_TRY(cw_pool_create(threads, &team->pool));
    team->setup->usage.threads = cw_pool_workers(team->pool);
    return CW_OK;
}

typedef struct {
    cw_threads *team;
    size_t parts;
    cw_threads_job *job;
    void *context;
} assignment;

/* The caller's thread has done its share, and other threads may still need to be told to stop. */
static void watch_others(cw_threads *team, unsigned workers)
{
    const struct timespec pause = {.tv_nsec = 100000};
    while (team->finished < workers && !team->stopped) {
        team->stopped = !cw_go_on(&team->setup->watcher, 0);
        nanosleep(&pause, NULL);
    }
}

static void do_share(void *context, unsigned worker, unsigned workers)
{
    const assignment *self = context;
    self->job(self->context, &self->team->workers[worker], self->parts * worker / workers,
              self->parts * (worker + 1) / workers);
    if (self->team->is_long && ++self->team->finished < workers && worker == 0)
        watch_others(self->team, workers);
}

cw_status cw_threads_run(cw_threads *team, cw_workload load, cw_threads_job *job, void *context)
{
    const double time = time_of(team, load);
    CW_TRY(cw_engine_poll(team->setup, time));
    const unsigned threads = cw_threads_needed(team, load);
    CW_TRY(cw_threads_start(team, threads));
    team->setup->usage.cell_updates += load.cells;
    team->is_long = time > long_time;
    if (team->is_long) {
        team->stopped = false;
        team->finished = 0;
    }
    cw_pool_run(threads > 1 ? team->pool : NULL, do_share,
                &(assignment){team, load.parts, job, context});
    cw_first_fault fault = {0};
    for (cw_worker *each = team->workers; each < team->workers + team->worker_count; each++) {
        if (each->fault.is_found)
            cw_fault_note(&fault, each->fault.x, each->fault.y);
        each->fault.is_found = false;
    }
    if (team->is_long && team->stopped)
        return CW_ERR_STOPPED;
    team->setup->fault = fault;
    return fault.is_found ? CW_ERR_INPUT : CW_OK;
}

void cw_threads_clear(cw_threads *team)
{
    cw_pool_free(team->pool);
    for (size_t i = 0; i < team->worker_count; i++)
        free(team->workers[i].scratch);
    free(team->workers);
}
