/* Between the hash engine's squares and a pattern's tree, with one step for each distinct node. */
#include <assert.h>
#include <string.h>

#include "engine/hash/store.h"
#include "pattern/quadtree/fold.h"

/* A leaf, with the spare bytes that cw_layout_put and cw_layout_get may touch. A leaf's rows follow
 * each other without a gap, so both functions can treat it as one long row. */
typedef struct {
    uint8_t cells[CW_LARGEST_LEAF_BYTES + sizeof(uint64_t)];
    uint8_t states[CW_LARGEST_LEAF_SIDE * CW_LARGEST_LEAF_SIDE];
} unpacked_leaf;

typedef struct {
    cw_hash_store *store;
    const cw_quadtree *tree;
} loader;

static cw_square load_leaf(void *context, cw_quad quad)
{
    const loader *self = context;
    const cw_leaf_shape *shape = self->store->shape;
    unpacked_leaf leaf = {0};
    cw_quad_to_cells(self->tree, shape->level, quad, leaf.states);
    cw_layout_put(self->store->layout, (cw_row){leaf.cells, shape->bytes}, 0, leaf.states,
                  (size_t)1 << 2 * shape->level);
    cw_square square = 0;
    if (cw_hash_has_room(self->store))
        cw_hash_make_leaves(&self->store->own, leaf.cells, 1, &square);
    return square;
}

static cw_square load_node(void *context, unsigned level, const cw_square parts[CW_QUADRANTS])
{
    cw_hash_store *store = ((const loader *)context)->store;
    cw_square square = 0;
    if (cw_hash_has_room(store))
        cw_hash_make_nodes(&store->own, level, parts, 1, &square);
    return square;
}

bool cw_hash_has_tree(const cw_pattern *pattern)
{
    return pattern->tree != NULL;
}

cw_status cw_hash_store_load(cw_hash_store *store, cw_pattern *pattern)
{
    assert(store->frame_count == 0); /* so nothing is collected while the tree is half loaded */
    CW_TRY(cw_pattern_make_tree(pattern, store->setup->watcher));
    cw_quadtree *tree = pattern->tree;
    cw_quadtree_resize(tree, store->bottom);
    CW_TRY(tree->status);
    loader self = {store, tree};
    const cw_fold fold = {tree,  store->shape->level,  load_leaf, NULL, load_node,
                          &self, store->setup->watcher};
    store->level = tree->level;
    CW_TRY(cw_fold_tree(&fold, tree->level, tree->root, &store->root));
    return store->own.status;
}

typedef struct {
    const cw_hash_store *store;
    cw_quadtree *tree;
    size_t splits;
} reader;

static void split_square(void *context, unsigned level, cw_square node,
                         cw_square parts[CW_QUADRANTS])
{
    (void)level;
    reader *self = context;
    self->splits++;
    memcpy(parts, cw_hash_node_of(self->store, node)->parts, CW_QUADRANTS * sizeof *parts);
}

static cw_quad read_leaf(void *context, cw_square square)
{
    const reader *self = context;
    const cw_hash_store *store = self->store;
    const cw_leaf_shape *shape = store->shape;
    unpacked_leaf leaf = {0};
    memcpy(leaf.cells, cw_hash_leaf_of(store, square), store->leaves.record_bytes);
    cw_layout_get(store->layout, (cw_row){leaf.cells, shape->bytes}, 0, leaf.states,
                  (size_t)1 << 2 * shape->level);
    return cw_quad_from_cells(self->tree, shape->level, leaf.states);
}

static cw_quad read_node(void *context, unsigned level, const cw_quad parts[CW_QUADRANTS])
{
    return cw_quad_make(((const reader *)context)->tree, level, parts);
}

cw_status cw_hash_store_read(void *context, cw_pattern *pattern)
{
    const cw_hash_store *store = context;
    cw_quadtree *tree = pattern->tree = cw_quadtree_create();
    if (!tree)
        return CW_ERR_MEMORY;
    reader self = {store, tree, 0};
    const cw_fold fold = {NULL,  store->shape->level,  read_leaf, split_square, read_node,
                          &self, store->setup->watcher};
    CW_TRY(cw_fold_tree(&fold, store->level, store->root, &tree->root));
    tree->level = store->level;
    cw_quadtree_resize(tree, 1);
    return tree->status;
}

/* A count can pass any integer, so it goes through the fold as the bits of a float. */
typedef union {
    float count;
    uint32_t bits;
} tally;

static uint32_t count_parts(void *context, cw_square node)
{
    const cw_square *parts = cw_hash_node_of(((const reader *)context)->store, node)->parts;
    return (tally){(float)(!!parts[0] + !!parts[1] + !!parts[2] + !!parts[3])}.bits;
}

static uint32_t add_counts(void *context, unsigned level, const uint32_t counts[CW_QUADRANTS])
{
    (void)context, (void)level;
    tally sum = {0};
    for (unsigned i = 0; i < CW_QUADRANTS; i++)
        sum.count += (tally){.bits = counts[i]}.count;
    return sum.bits;
}

cw_status cw_hash_store_measure(const void *context, cw_pattern_size *size)
{
    const cw_hash_store *store = context;
    reader counter = {.store = store};
    const cw_fold fold = {NULL,     store->shape->level + 1, count_parts, split_square, add_counts,
                          &counter, store->setup->watcher};
    tally leaves;
    CW_TRY(cw_fold_tree(&fold, store->level, store->root, &leaves.bits));
    *size = (cw_pattern_size){(double)leaves.count * (1U << 2 * store->shape->level), store->level,
                              counter.splits};
    return CW_OK;
}
