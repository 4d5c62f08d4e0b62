/* HashLife as an engine. A leap pads the pattern with empty space, finds the result of the root
 * (descent.h), and trims it again. */
#include "engine/hash/descent.h"
#include "engine/hash/sharing.h"

typedef struct {
    cw_hash_store store; /* comes first, for the functions of tree.c */
    cw_hash_sharing sharing;
} engine;

static const cw_square *parts_of(const cw_hash_store *store, cw_square node)
{
    return cw_hash_node_of(store, node)->parts;
}

static bool has_empty_rim(const cw_hash_store *store, cw_square node)
{
    cw_square rim = 0;
    for (unsigned part = 0; part < CW_QUADRANTS; part++)
        for (unsigned corner = 0; corner < CW_QUADRANTS; corner++)
            if (corner != CW_QUADRANTS - 1 - part)
                rim |= parts_of(store, parts_of(store, node)[part])[corner];
    return rim == 0;
}

static void add_rim(cw_hash_store *store)
{
    cw_square corners[CW_QUADRANTS * CW_QUADRANTS] = {0};
    for (unsigned part = 0; part < CW_QUADRANTS; part++)
        corners[part * CW_QUADRANTS + CW_QUADRANTS - 1 - part] = parts_of(store, store->root)[part];
    cw_square parts[CW_QUADRANTS];
    cw_hash_make_nodes(&store->own, store->level, corners, CW_QUADRANTS, parts);
    cw_hash_make_nodes(&store->own, ++store->level, parts, 1, &store->root);
}

/* An empty rim only wastes time, so a failure to take it off is not reported. */
static void take_off_rim(cw_hash_store *store)
{
    if (store->nodes.lacks_index || store->leaves.lacks_index)
        return;
    while (store->level > store->bottom && has_empty_rim(store, store->root) &&
           store->own.nodes.room > 0)
        cw_descent_find_middles(&store->own, store->level--, &store->root, 1, &store->root);
}

static cw_status advance(void *context, uint64_t exponent)
{
    engine *self = context;
    cw_hash_store *store = &self->store;
    store->exponent = (unsigned)exponent;
    store->parity = (unsigned)store->setup->generation & (store->setup->plan->phases - 1);
    /* The result is half as wide as the root, and must hold all that the pattern can grow into. */
    const unsigned level = CW_MAX(store->level + 2, store->exponent + 3);
    if (level > CW_MAX_TREE_LEVEL)
        return CW_ERR_LIMIT;
    CW_TRY(cw_hash_store_prepare(store, level));
    while (store->level < level && cw_hash_has_room(store))
        add_rim(store);
    cw_square result = 0;
    const cw_status status =
        store->level < level ? store->own.status : cw_hash_sharing_leap(&self->sharing, &result);
    if (status == CW_OK) {
        store->root = result;
        store->level--;
    }
    take_off_rim(store);
    return status;
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    engine *self = context;
    CW_TRY(cw_hash_store_init(&self->store, setup));
    CW_TRY(cw_hash_sharing_init(&self->sharing, &self->store));
    return cw_hash_store_load(&self->store, pattern);
}

static double estimate(const cw_engine_setup *setup)
{
    enum { UPKEEP = 15 }; /* for putting leaves together, and cutting out the middle */
    return setup->plan->kernels[0].cost + UPKEEP;
}

static void clear(void *context)
{
    engine *self = context;
    cw_hash_sharing_clear(&self->sharing);
    cw_hash_store_clear(&self->store);
}

const cw_engine cw_engine_hash = {
    .name = "hash",
    .kind = CW_LEAPS,
    .needs = CW_BLOCK_KERNEL,
    .cannot = CW_EDGES | CW_MASK,
    .estimate = estimate,
    .size = sizeof(engine),
    .create = create,
    .advance = advance,
    .read = cw_hash_store_read,
    .clear = clear,
    .has_its_form = cw_hash_has_tree,
    .measure = cw_hash_store_measure,
};
