/* The squares that the hash engine knows, each stored once, within the limit on memory.
 *
 * Making room may collect garbage. What must survive that has to be reachable from the root, or be
 * held in a frame of the store's own descent. */
#ifndef CW_ENGINE_HASH_STORE_H
#define CW_ENGINE_HASH_STORE_H

#include "engine/hash/leaf_shape.h"
#include "engine/hash/records.h"
#include "engine/threads.h"

/* The number of a node or, with the top bit set, of a leaf. 0 is empty space, on any level. */
typedef uint32_t cw_square;

#define CW_SQUARE_IS_LEAF UINT32_C(0x80000000)

/* A node's result, which is its middle some generations on, in the low half; and in the high half a
 * stamp that says how many (see stamp_for in descent.c). 0 is no result. */
typedef uint64_t cw_outcome;

/* Added to an outcome that was found shortly before a collection, which then spares the node. */
#define CW_RECENT ((cw_outcome)1 << 63)
/* The outcome of a node that is being worked on. */
#define CW_CLAIMED ((cw_outcome)1 << 62)

typedef struct {
    cw_square parts[CW_QUADRANTS];
    _Atomic cw_outcome outcome;
} cw_hash_node;

/* For each node of a batch, a frame holds the node, its nine squares and their results, and its
 * four squares and their results. One stage of the work makes at most nine squares for a node. */
enum { CW_NINE = 9, CW_SQUARES_OF_A_NODE = 1 + 2 * CW_NINE + 2 * CW_QUADRANTS };

/* The work in hand on one level: what a recursion would keep on the stack. */
typedef struct {
    /* The level above asks for the results of these nodes. */
    const cw_square *asked;
    cw_square *results;
    /* The places in `asked` that had no result. Those from `first` to `next` wait for the batch. */
    uint16_t *waiting;
    unsigned waiting_count, first, next;
    /* The batch: `count` distinct nodes, followed by their other squares. */
    cw_square *squares;
    unsigned count;
    enum { CW_NO_BATCH, CW_GATHERED, CW_FIRST_HALF, CW_SECOND_HALF, CW_FINISHED, CW_BLOCKED } stage;
    /* For foreseeing the work of a batch: the count of results when this one began; and, for the
     * recent batches, their nodes and the results that they took on this level and all below. */
    uint64_t results_before, recent_nodes, recent_results;
} cw_frame;

typedef struct {
    cw_outcome before;
    cw_square node;
} cw_claim;

typedef struct cw_hash_store cw_hash_store;

/* One thread's way down through the levels. */
typedef struct {
    cw_hash_store *store;
    cw_worker *worker;
    cw_engine_usage *usage;
    cw_record_supply nodes, leaves;
    cw_frame *frames; /* by level, in one block with their arrays and `keys` */
    cw_square *keys;  /* the parts of the next nodes to make */
    size_t bytes;     /* of that block */
    cw_status status;
    /* Only while threads share the store: the list of this thread's claims has room up to
     * `claims_end`, and a thread that has to give up tells the others by `abandoned`. */
    cw_claim *claims, *claims_end;
    atomic_bool *abandoned;
} cw_descent;

struct cw_hash_store {
    cw_engine_setup *setup;
    const cw_layout *layout;
    const cw_leaf_shape *shape;
    cw_record_table nodes, leaves;
    size_t other_bytes; /* that the engine holds besides, which count towards the limit */
    size_t frames_budget;
    bool has_collected;
    cw_square root; /* centred on the origin, like a cw_quadtree's */
    unsigned level;
    unsigned bottom; /* the level above the leaves */

    /* Of the leap in hand. */
    unsigned exponent, parity;
    size_t frame_count;
    size_t width;        /* the most nodes in a batch */
    cw_square *to_visit; /* the collector's stack, with CW_QUADRANTS + 1 places for each frame */
    /* The highest level with a result, and the collections since that rose. */
    unsigned level_reached, collections_on_level;
    cw_descent own; /* of the caller's thread */
};

/* The store is the caller's to clear even after a failure. */
cw_status cw_hash_store_init(cw_hash_store *store, cw_engine_setup *setup);
void cw_hash_store_clear(cw_hash_store *store);
size_t cw_hash_store_bytes(const cw_hash_store *store);
/* The part of a limit on memory that the store leaves to further threads, whether or not there are
 * any, so that nothing that the store does depends on their number. */
size_t cw_hash_bytes_for_threads(size_t limit);
/* Makes ready for a leap, with an empty frame for each level from 0 to `level`. */
cw_status cw_hash_store_prepare(cw_hash_store *store, unsigned level);
/* The bytes that a descent needs for the leap in hand, and gives it that many empty frames. */
size_t cw_hash_frames_bytes(const cw_hash_store *store);
cw_status cw_hash_set_frames(cw_descent *descent);

/* The most squares of each kind that one stage of a batch makes. */
static inline size_t cw_hash_room_needed(const cw_hash_store *store)
{
    return CW_NINE * store->width;
}

/* Results count as recent once the room in a table is less than this. */
static inline size_t cw_hash_low_room(const cw_hash_store *store, const cw_record_table *table)
{
    return store->has_collected ? table->capacity / 8 : 0;
}

/* Sees to it that the store's own descent has that room. If not, its status says why. */
bool cw_hash_make_room(cw_hash_store *store);

static inline bool cw_hash_has_room(cw_hash_store *store)
{
    return CW_MIN(store->own.nodes.room, store->own.leaves.room) >= cw_hash_room_needed(store) ||
           cw_hash_make_room(store);
}

/* Valid until room is next made. Empty space has empty parts. */
static inline cw_hash_node *cw_hash_node_of(const cw_hash_store *store, cw_square node)
{
    return (cw_hash_node *)store->nodes.records.at + node;
}

/* All planes, one after the other. */
static inline const uint8_t *cw_hash_leaf_of(const cw_hash_store *store, cw_square leaf)
{
    return cw_record_at(&store->leaves, leaf & ~CW_SQUARE_IS_LEAF);
}

/* There must be room for the squares. The nodes are on `level`. */
void cw_hash_make_nodes(cw_descent *descent, unsigned level, const cw_square parts[], size_t count,
                        cw_square nodes[]);
void cw_hash_make_leaves(cw_descent *descent, const uint8_t *cells, size_t count,
                         cw_square leaves[]);

/* tree.c. Loading needs a new store, and turns flat cells into a tree. The others are as cw_engine
 * has them. */
cw_status cw_hash_store_load(cw_hash_store *store, cw_pattern *pattern);
cw_status cw_hash_store_read(void *context, cw_pattern *pattern);
cw_status cw_hash_store_measure(const void *context, cw_pattern_size *size);
bool cw_hash_has_tree(const cw_pattern *pattern);

#endif
