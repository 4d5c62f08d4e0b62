#include "engine/hash/sharing.h"

#include <stdlib.h>

#include "engine/hash/descent.h"

/* Counts of results, each of which takes about a tenth of a microsecond. */
enum {
    LEAST_BEFORE_THREADS = 1 << 15, /* starting a thread takes as long as a thousand */
    LEAST_SHARED = 256,
    LONGEST_PAUSE = 1 << 22,
    MOST_QUOTA = 1 << 16,
    LEAST_QUOTA = 256,
};

/* A look that only tells when to go on. It orders no other reads. */
#define PEEK(atomic) atomic_load_explicit(&(atomic), memory_order_relaxed)

enum { BUSY = 0, RESERVED = -1 };

struct cw_hash_share {
    /* BUSY; or RESERVED while another thread hands it nodes on `given_level`; or, while it is idle,
     * the level below which it can take nodes. */
    _Alignas(64) atomic_int state;
    unsigned given_level;
    _Alignas(64) cw_descent descent; /* no two threads write to one line of the cache */
    cw_engine_usage usage;
    cw_claim *claims;                     /* with room for the quota, as the next two have */
    uint32_t *added_nodes, *added_leaves; /* in one block with the claims */
};

enum { BYTES_FOR_QUOTA = sizeof(cw_claim) + 2 * sizeof(uint32_t) };

static void free_shares(cw_hash_sharing *self)
{
    for (unsigned i = 0; i < self->share_count; i++) {
        free(self->shares[i].descent.frames);
        free(self->shares[i].claims);
    }
    free(self->shares);
    self->shares = NULL;
    self->share_count = 0;
}

void cw_hash_sharing_clear(cw_hash_sharing *self)
{
    free_shares(self);
    cw_threads_clear(&self->team);
}

/* The watcher is not asked while threads work, so even a slow kernel must get through it soon. */
static size_t largest_quota(const cw_hash_store *store)
{
    const double longest = 1e11; /* picoseconds */
    const double updates = 1U << (3 * store->bottom - 2);
    return (size_t)CW_MIN(longest / (updates * (store->setup->plan->kernels[0].cost + 1)),
                          (double)MOST_QUOTA);
}

static cw_status set_up_share(cw_hash_sharing *self, unsigned number)
{
    cw_hash_share *share = &self->shares[number];
    share->descent = (cw_descent){
        .store = self->store, .worker = &self->team.workers[number], .usage = &share->usage};
    share->claims = malloc(self->quota * BYTES_FOR_QUOTA);
    if (!share->claims)
        return CW_ERR_MEMORY;
    share->added_nodes = (uint32_t *)(share->claims + self->quota);
    share->added_leaves = share->added_nodes + self->quota;
    return cw_hash_set_frames(&share->descent);
}

/* Starts as many threads as are wanted and fit the memory, with frames for the leap in hand. */
static cw_status set_up(cw_hash_sharing *self)
{
    cw_hash_store *store = self->store;
    cw_engine_setup *setup = store->setup;
    if (cw_threads_allowed(&self->team) < 2)
        return CW_ERR_LIMIT;
    const size_t limit = cw_engine_memory_limit(setup, SIZE_MAX);
    const size_t bytes =
        CW_MIN(cw_hash_bytes_for_threads(limit), limit - CW_MIN(cw_hash_store_bytes(store), limit));
    const size_t fixed = cw_hash_frames_bytes(store) + cw_threads_memory(&self->team);
    const size_t threads = CW_MIN(cw_threads_allowed(&self->team),
                                  bytes / (fixed + (size_t)LEAST_QUOTA * BYTES_FOR_QUOTA));
    if (threads < 2)
        return CW_ERR_LIMIT;
    self->quota = CW_MIN((bytes / threads - fixed) / BYTES_FOR_QUOTA, largest_quota(store));
    self->bytes = threads * (fixed + self->quota * BYTES_FOR_QUOTA);
    const cw_status status = cw_threads_start(&self->team, (unsigned)threads);
    store->own.worker = self->team.workers; /* they may have moved, and the pool may be new */
    store->nodes.pool = store->leaves.pool = NULL;
    CW_TRY(status);
    const unsigned count = CW_MIN((unsigned)threads, cw_pool_workers(self->team.pool));
    self->shares = cw_allocate_lines(count * sizeof *self->shares);
    if (!self->shares)
        return CW_ERR_MEMORY;
    while (self->share_count < count)
        CW_TRY(set_up_share(self, self->share_count++));
    return count > 1 ? CW_OK : CW_ERR_LIMIT;
}

typedef struct {
    cw_hash_sharing *sharing;
    unsigned level;
    const cw_frame *frame;
    atomic_bool abandoned, is_done;
} shared_batch;

/* Gives half of a batch that has just been gathered to an idle thread, if there is one. */
static void offer_half(cw_hash_sharing *self, unsigned level, cw_frame *frame)
{
    enum { LEAST_AT_BOTTOM = 32, MOST_DOUBLINGS = 3 }; /* a higher node is more work */
    if (frame->count << CW_MIN(level - self->store->bottom, (unsigned)MOST_DOUBLINGS) <
        LEAST_AT_BOTTOM)
        return;
    for (cw_hash_share *share = self->shares; share < self->shares + self->share_count; share++) {
        int state = PEEK(share->state);
        if (state <= (int)level || !atomic_compare_exchange_strong(&share->state, &state, RESERVED))
            continue;
        const unsigned given = frame->count / 2;
        frame->count -= given;
        cw_descent_take(&share->descent, level, frame->squares + frame->count, given);
        share->given_level = level;
        share->state = BUSY;
        return;
    }
}

/* Waits until the node has a result or, for node 0, until the whole batch has. Meanwhile the frames
 * below `level` are free for other threads' work. Returns the level on which to go on. */
static unsigned stand_by(shared_batch *batch, cw_hash_share *share, unsigned level, cw_square node)
{
    enum { LOOKS_BETWEEN_YIELDS = 1024 };
    const cw_hash_node *awaited = cw_hash_node_of(share->descent.store, node);
    share->state = (int)level;
    for (unsigned looks = 1; PEEK(share->state) != BUSY; looks++) {
        const bool is_over = PEEK(batch->abandoned) ||
                             (node ? PEEK(awaited->outcome) != CW_CLAIMED : PEEK(batch->is_done));
        if (is_over && atomic_compare_exchange_strong(&share->state, &(int){(int)level}, BUSY))
            return level;
        if (looks % LOOKS_BETWEEN_YIELDS == 0)
            cw_yield();
    }
    (void)atomic_load(&share->state); /* after which the nodes that were handed over can be read */
    return share->given_level;
}

/* Works until nothing is left to do on the batch's level or below. */
static void work_from(shared_batch *batch, cw_hash_share *share, unsigned at)
{
    cw_descent *descent = &share->descent;
    while (at <= batch->level) {
        cw_frame *frame = &descent->frames[at];
        if (frame->stage == CW_GATHERED)
            offer_half(batch->sharing, at, frame);
        else if (frame->stage == CW_BLOCKED)
            at = stand_by(batch, share, at, frame->asked[frame->waiting[frame->first]]);
        at = cw_descent_work(descent, at);
    }
    if (descent->nodes.ran_out || descent->leaves.ran_out)
        batch->abandoned = true;
}

/* The first thread starts on the whole batch, and the others get their work from offers. */
static void work_on_share(void *context, unsigned worker, unsigned workers)
{
    (void)workers;
    shared_batch *batch = context;
    if (worker >= batch->sharing->share_count)
        return;
    cw_hash_share *share = &batch->sharing->shares[worker];
    if (worker == 0) {
        cw_square *unused_results = share->descent.store->own.keys;
        work_from(batch, share,
                  cw_descent_ask(&share->descent, batch->level, batch->frame->squares,
                                 batch->frame->count, unused_results));
        batch->is_done = true;
    }
    while (!batch->is_done && !batch->abandoned)
        work_from(batch, share, stand_by(batch, share, batch->level + 1, 0));
}

/* A thread's part of the room that one thread would have used before it grew or collected the
 * table, or began to count results as recent. */
static cw_record_supply share_of(const cw_hash_sharing *self, const cw_record_table *table,
                                 const cw_record_supply *own, uint32_t *added)
{
    const size_t low = cw_hash_low_room(self->store, table);
    const size_t kept = CW_MAX(cw_hash_room_needed(self->store), own->room < low ? 0 : low);
    const size_t spare = own->room - CW_MIN(own->room, kept);
    return (cw_record_supply){.room = (uint32_t)CW_MIN(spare / self->share_count, self->quota),
                              .group = own->group,
                              .added = added};
}

static void hand_out(cw_hash_sharing *self, shared_batch *batch)
{
    cw_hash_store *store = self->store;
    cw_records_release(&store->nodes, &store->own.nodes);
    cw_records_release(&store->leaves, &store->own.leaves);
    for (cw_hash_share *share = self->shares; share < self->shares + self->share_count; share++) {
        cw_descent *descent = &share->descent;
        share->usage = (cw_engine_usage){0};
        descent->status = CW_OK;
        descent->nodes = share_of(self, &store->nodes, &store->own.nodes, share->added_nodes);
        descent->leaves = share_of(self, &store->leaves, &store->own.leaves, share->added_leaves);
        descent->claims = share->claims;
        descent->claims_end = share->claims + self->quota;
        descent->abandoned = &batch->abandoned;
    }
}

/* Counts the threads' work as done. Returns false if that is more than the watcher allows. */
static bool count_work(cw_hash_sharing *self)
{
    cw_engine_setup *setup = self->store->setup;
    const cw_engine_usage before = setup->usage;
    for (cw_hash_share *share = self->shares; share < self->shares + self->share_count; share++) {
        setup->usage.results += share->usage.results;
        setup->usage.squares_sought += share->usage.squares_sought;
        setup->usage.squares_made += share->usage.squares_made;
        setup->usage.cell_updates += share->usage.cell_updates;
    }
    self->is_stopped = !cw_go_on(&setup->watcher, 0);
    if (self->is_stopped)
        setup->usage = before;
    return !self->is_stopped;
}

/* Keeps the records that a thread has added, or takes them out again. */
static void settle_records(cw_record_table *table, cw_record_supply *own, cw_record_supply *shared,
                           const uint32_t *added, bool keep)
{
    cw_records_release(table, shared);
    if (keep) {
        own->room -= (uint32_t)(shared->added - added);
        own->group = shared->added > added ? shared->group : own->group;
        return;
    }
    for (; added < shared->added; added++)
        cw_records_remove(table, *added);
}

static void settle(cw_hash_store *store, cw_hash_share *share, bool keep)
{
    cw_descent *descent = &share->descent;
    for (const cw_claim *claim = share->claims; !keep && claim < descent->claims; claim++)
        atomic_store(&cw_hash_node_of(store, claim->node)->outcome, claim->before);
    settle_records(&store->nodes, &store->own.nodes, &descent->nodes, share->added_nodes, keep);
    settle_records(&store->leaves, &store->own.leaves, &descent->leaves, share->added_leaves, keep);
}

static void set_outcomes(cw_hash_store *store, const cw_frame *frame, cw_outcome outcome)
{
    for (size_t i = 0; i < frame->count; i++)
        cw_hash_node_of(store, frame->squares[i])->outcome = outcome;
}

/* Where the other threads get little of the work, because the pattern has little to do at once or
 * the processors are busy, they only cost time. Unless they were asked for, they then pause, and
 * for twice as long each time. */
static void judge_help(cw_hash_sharing *self)
{
    enum { LEAST_PART = 5 };
    const cw_engine_setup *setup = self->store->setup;
    uint64_t all = 0;
    uint64_t most = 0;
    for (unsigned i = 0; i < self->share_count; i++) {
        all += self->shares[i].usage.results;
        most = CW_MAX(most, self->shares[i].usage.results);
    }
    const bool helped = setup->threads > 0 || all - most >= all / LEAST_PART;
    self->pause = helped ? 0 : CW_MIN(2 * self->pause + LEAST_SHARED, (uint64_t)LONGEST_PAUSE);
    self->store->nodes.pool = self->store->leaves.pool = helped ? self->team.pool : NULL;
    self->pause_end = setup->usage.results + self->pause;
}

static void share_batch(cw_hash_sharing *self, unsigned level, cw_frame *frame)
{
    cw_hash_store *store = self->store;
    shared_batch batch = {
        .sharing = self,
        .level = level,
        .frame = frame,
    };
    set_outcomes(store, frame, 0);
    hand_out(self, &batch);
    cw_pool_run(self->team.pool, work_on_share, &batch);
    const bool keep = !batch.abandoned && count_work(self);
    for (unsigned i = 0; i < self->share_count; i++)
        settle(store, &self->shares[i], keep);
    if (!keep)
        set_outcomes(store, frame, CW_CLAIMED);
    judge_help(self);
    frame->stage = keep ? CW_FINISHED : CW_GATHERED;
    cw_engine_usage *usage = &store->setup->usage;
    usage->memory = CW_MAX(usage->memory, cw_hash_store_bytes(store) + self->bytes);
}

/* Whether the threads have room in a table for a batch that is expected to take so many results.
 * The capacities tell roughly how many leaves there are to a node. */
static bool likely_fits(const cw_hash_sharing *self, const cw_record_table *table,
                        const cw_record_supply *own, uint64_t results)
{
    enum { CAUTION = 3 };
    const uint64_t room = (uint64_t)share_of(self, table, own, NULL).room * self->share_count;
    return CAUTION * results * table->capacity / self->store->nodes.capacity <= room;
}

/* A batch should be large enough to pay for waking threads, and very likely fit their room. */
static bool is_worth_sharing(cw_hash_sharing *self, const cw_frame *frame)
{
    const cw_hash_store *store = self->store;
    if (self->is_off || self->is_stopped || store->setup->usage.results < self->pause_end ||
        frame->recent_results * frame->count <= LEAST_SHARED * frame->recent_nodes)
        return false;
    self->is_off = !self->shares && set_up(self) != CW_OK;
    const uint64_t results = frame->recent_results * frame->count / frame->recent_nodes;
    return !self->is_off && likely_fits(self, &store->nodes, &store->own.nodes, results) &&
           likely_fits(self, &store->leaves, &store->own.leaves, results);
}

cw_status cw_hash_sharing_init(cw_hash_sharing *self, cw_hash_store *store)
{
    const cw_engine_setup *setup = store->setup;
    *self = (cw_hash_sharing){
        .store = store,
        .team = cw_descent_team(store),
        .is_off = setup->threads == 1,
        .pause_end = setup->threads == 0 ? setup->usage.results + LEAST_BEFORE_THREADS : 0,
    };
    CW_TRY(cw_threads_add_worker(&self->team));
    store->own.worker = self->team.workers;
    store->other_bytes = cw_threads_memory(&self->team);
    return CW_OK;
}

cw_status cw_hash_sharing_leap(cw_hash_sharing *self, cw_square *result)
{
    cw_hash_store *store = self->store;
    cw_descent *own = &store->own;
    self->is_stopped = false;
    unsigned at = cw_descent_ask(own, store->level, &store->root, 1, result);
    while (at <= store->level) {
        cw_frame *frame = &own->frames[at];
        if (frame->stage == CW_GATHERED && own->status == CW_OK && is_worth_sharing(self, frame) &&
            cw_hash_has_room(store))
            share_batch(self, at, frame);
        at = cw_descent_work(own, at);
    }
    free_shares(self);
    return own->status;
}
