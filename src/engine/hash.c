/* HashLife, for any rule.
 *
 * The result of a node on level L is its middle, a level down, up to 2^(L-2) generations on: as far
 * as nothing from outside the node can reach there. It is put together from results on the level
 * below. Nine overlapping squares give theirs, which are joined into four, which give theirs. Equal
 * squares are one node, and a node keeps its result, so whatever recurs in space or in time is
 * worked out once.
 *
 * A leap of 2^k generations takes both halves of that on the levels up to k + 2. Above, the nine
 * give just their middles. At the bottom, nodes of four leaves go to the rule's kernel.
 */
#include <stdlib.h>

#include "engine/crew.h"
#include "engine/hash_store.h"

/* Bytes around the stack of windows, for the kernel to read and to run over. */
enum { SLACK = CW_GRAIN };
enum { NODES_BETWEEN_POLLS = 2048 };

typedef struct {
    cw_hash_store store;
    cw_crew crew;
    size_t window_bytes, stack_bytes; /* of one plane */
    unsigned bottom;                  /* the level above the leaves */
    unsigned exponent, parity;        /* of the leap in hand */
    unsigned since_poll;
} engine;

static cw_parts parts_of(const engine *self, cw_square node)
{
    return cw_hash_node_of(&self->store, node)->parts;
}

/* Results on the levels that go at full speed hold for any longer leap too. Every part of a leap
 * starts at the parity that the leap does. */
static uint32_t stamp_for(const engine *self, unsigned level)
{
    return 1 + 2 * CW_MIN(self->exponent, level - 2) + self->parity;
}

/* Gives the middles of some nodes at the bottom, that many generations on. */
static void run_kernel(engine *self, const cw_square nodes[], size_t count, unsigned generations,
                       cw_square middles[])
{
    cw_hash_store *store = &self->store;
    const cw_leaf_shape *shape = store->shape;
    const unsigned planes = store->layout->planes;
    cw_worker *worker = &self->crew.workers[0];
    cw_stretch stretch = {
        .from = worker->scratch + SLACK,
        .to = worker->scratch + SLACK + planes * self->stack_bytes,
        .length = cw_round_up(count * self->window_bytes, CW_GRAIN),
        .row_bytes = 2 * shape->row_bytes,
        .plane_bytes = self->stack_bytes,
    };
    for (size_t i = 0; i < count; i++) {
        for (unsigned plane = 0; plane < planes; plane++) {
            const uint8_t *leaves[CW_QUADRANTS];
            for (unsigned part = 0; part < CW_QUADRANTS; part++)
                leaves[part] = cw_hash_leaf_of(store, parts_of(self, nodes[i]).of[part]) +
                               plane * shape->bytes;
            shape->join(leaves, stretch.from + plane * self->stack_bytes + i * self->window_bytes);
        }
    }
    const uint8_t *stepped =
        cw_worker_step_often(worker, store->setup->plan, self->parity, generations, stretch);
    uint8_t cells[CW_MOST_SQUARES * CW_LARGEST_LEAF_BYTES];
    for (size_t i = 0; i < count; i++)
        for (unsigned plane = 0; plane < planes; plane++)
            shape->take_middle(stepped + plane * self->stack_bytes + i * self->window_bytes,
                               cells + (i * planes + plane) * shape->bytes);
    store->setup->usage.cell_updates += (double)(count * generations << 2 * self->bottom);
    cw_hash_make_leaves(store, cells, count, middles);
}

/* The results that are not known yet go to the kernel together, to make its vectors long. */
static void find_bottom_results(engine *self, const cw_square nodes[], size_t count,
                                cw_square results[])
{
    const uint32_t stamp = stamp_for(self, self->bottom);
    cw_square unknown[CW_MOST_SQUARES];
    size_t unknown_count = 0;
    for (size_t i = 0; i < count; i++) {
        unknown[unknown_count] = nodes[i];
        unknown_count +=
            (nodes[i] != 0) & (cw_hash_node_of(&self->store, nodes[i])->stamp != stamp);
    }
    /* These are held in the frame before anything is made, which could make them unknown again. */
    for (size_t i = 0; i < count; i++)
        results[i] = cw_hash_node_of(&self->store, nodes[i])->result;
    if (unknown_count == 0)
        return;
    cw_square found[CW_MOST_SQUARES];
    run_kernel(self, unknown, unknown_count, 1U << CW_MIN(self->exponent, self->bottom - 2), found);
    for (size_t i = 0, next = 0; next < unknown_count && self->store.status == CW_OK; i++) {
        if (nodes[i] != unknown[next])
            continue;
        cw_hash_node *node = cw_hash_node_of(&self->store, nodes[i]);
        node->result = results[i] = found[next++];
        node->stamp = stamp;
    }
}

static void find_middles(engine *self, unsigned level, const cw_square nodes[], size_t count,
                         cw_square middles[])
{
    if (level == self->bottom) {
        run_kernel(self, nodes, count, 0, middles);
        return;
    }
    cw_parts inner[CW_MOST_SQUARES];
    for (size_t i = 0; i < count; i++)
        for (unsigned part = 0; part < CW_QUADRANTS; part++)
            inner[i].of[part] =
                parts_of(self, parts_of(self, nodes[i]).of[part]).of[CW_QUADRANTS - 1 - part];
    cw_hash_make_nodes(&self->store, inner, count, middles);
}

static cw_square work_out(engine *self, unsigned level, cw_square node);

static inline void find_results(engine *self, unsigned level, const cw_square nodes[], size_t count,
                                cw_square results[])
{
    if (level == self->bottom) {
        find_bottom_results(self, nodes, count, results);
        return;
    }
    const uint32_t stamp = stamp_for(self, level);
    for (size_t i = 0; i < count; i++) {
        const cw_hash_node *node = cw_hash_node_of(&self->store, nodes[i]);
        results[i] =
            nodes[i] == 0 || node->stamp == stamp ? node->result : work_out(self, level, nodes[i]);
    }
}

/* The five squares between the four parts come first; then the parts. */
enum { TOP, LEFT, MIDDLE, RIGHT, BOTTOM, NW, NE, SW, SE };

static inline void cut_into_nine(engine *self, cw_square node, cw_square nine[9])
{
    const cw_parts parts = parts_of(self, node);
    const cw_square *nw = cw_hash_node_of(&self->store, parts.of[CW_QUAD_NW])->parts.of;
    const cw_square *ne = cw_hash_node_of(&self->store, parts.of[CW_QUAD_NE])->parts.of;
    const cw_square *sw = cw_hash_node_of(&self->store, parts.of[CW_QUAD_SW])->parts.of;
    const cw_square *se = cw_hash_node_of(&self->store, parts.of[CW_QUAD_SE])->parts.of;
    const cw_parts between[] = {
        [TOP] = {{nw[1], ne[0], nw[3], ne[2]}},    [LEFT] = {{nw[2], nw[3], sw[0], sw[1]}},
        [MIDDLE] = {{nw[3], ne[2], sw[1], se[0]}}, [RIGHT] = {{ne[2], ne[3], se[0], se[1]}},
        [BOTTOM] = {{sw[1], se[0], sw[3], se[2]}},
    };
    cw_hash_make_nodes(&self->store, between, CW_COUNT(between), nine);
    memcpy(nine + NW, parts.of, sizeof parts);
}

static inline void join_into_four(engine *self, const cw_square nine[9], cw_square four[])
{
    const cw_parts quarters[] = {
        {{nine[NW], nine[TOP], nine[LEFT], nine[MIDDLE]}},
        {{nine[TOP], nine[NE], nine[MIDDLE], nine[RIGHT]}},
        {{nine[LEFT], nine[MIDDLE], nine[SW], nine[BOTTOM]}},
        {{nine[MIDDLE], nine[RIGHT], nine[BOTTOM], nine[SE]}},
    };
    cw_hash_make_nodes(&self->store, quarters, CW_QUADRANTS, four);
}

static cw_square work_out(engine *self, unsigned level, cw_square node)
{
    cw_hash_store *store = &self->store;
    if (++self->since_poll % NODES_BETWEEN_POLLS == 0 && store->status == CW_OK &&
        !cw_go_on(&store->setup->watcher, 0))
        store->status = CW_ERR_STOPPED;
    if (store->status != CW_OK)
        return 0;
    cw_frame *frame = &store->frames[level];
    cut_into_nine(self, node, frame->nine);
    if (self->exponent >= level - 2)
        find_results(self, level - 1, frame->nine, CW_COUNT(frame->nine), frame->halfway);
    else
        find_middles(self, level - 1, frame->nine, CW_COUNT(frame->nine), frame->halfway);
    join_into_four(self, frame->halfway, frame->four);
    find_results(self, level - 1, frame->four, CW_QUADRANTS, frame->parts.of);
    const cw_square result = cw_hash_make_node(store, frame->parts);
    if (store->status == CW_OK) {
        cw_hash_node_of(store, node)->result = result;
        cw_hash_node_of(store, node)->stamp = stamp_for(self, level);
    }
    return result;
}

static bool has_empty_rim(const engine *self, cw_square node)
{
    cw_square rim = 0;
    for (unsigned part = 0; part < CW_QUADRANTS; part++)
        for (unsigned corner = 0; corner < CW_QUADRANTS; corner++)
            if (corner != CW_QUADRANTS - 1 - part)
                rim |= parts_of(self, parts_of(self, node).of[part]).of[corner];
    return rim == 0;
}

static void set_root(engine *self, cw_square root, unsigned level)
{
    if (self->store.status != CW_OK)
        return;
    self->store.root = root;
    self->store.level = level;
}

static void add_rim(engine *self)
{
    cw_hash_store *store = &self->store;
    cw_parts corners[CW_QUADRANTS] = {{{0}}};
    for (unsigned part = 0; part < CW_QUADRANTS; part++)
        corners[part].of[CW_QUADRANTS - 1 - part] = parts_of(self, store->root).of[part];
    cw_parts *parts = &store->frames[0].parts;
    cw_hash_make_nodes(store, corners, CW_QUADRANTS, parts->of);
    set_root(self, cw_hash_make_node(store, *parts), store->level + 1);
}

static void take_off_rim(engine *self)
{
    cw_hash_store *store = &self->store;
    while (store->status == CW_OK && store->level > self->bottom &&
           has_empty_rim(self, store->root)) {
        cw_square middle;
        find_middles(self, store->level, &store->root, 1, &middle);
        set_root(self, middle, store->level - 1);
    }
}

static cw_status advance(void *context, unsigned parity, const mpz_t steps)
{
    engine *self = context;
    cw_hash_store *store = &self->store;
    self->exponent = (unsigned)mpz_scan1(steps, 0);
    self->parity = parity & (store->setup->plan->phases - 1);
    /* The result is half as wide as the root, and must hold all that the pattern can grow into. */
    const unsigned level = CW_MAX(store->level + 2, self->exponent + 3);
    if (level > CW_MAX_TREE_LEVEL)
        return CW_ERR_LIMIT;
    CW_TRY(cw_hash_store_prepare(store, level));
    while (store->status == CW_OK && store->level < level)
        add_rim(self);
    cw_square result;
    find_results(self, level, &store->root, 1, &result);
    set_root(self, result, level - 1);
    const cw_status status = store->status;
    /* The rim is only a waste, so a failure to take it off does not count. */
    store->status = CW_OK;
    take_off_rim(self);
    return status;
}

static cw_status load_tree(engine *self, cw_quadtree *tree)
{
    cw_quadtree_resize(tree, self->bottom);
    CW_TRY(tree->status);
    return cw_hash_store_load(&self->store, tree);
}

static cw_status load(engine *self, const cw_pattern *pattern)
{
    if (pattern->tree)
        return load_tree(self, pattern->tree);
    cw_quadtree *tree;
    CW_TRY(cw_quadtree_from_cells(&pattern->cells, &tree));
    const cw_status status = load_tree(self, tree);
    cw_quadtree_free(tree);
    return status;
}

static cw_status create(cw_engine_setup *setup, const cw_pattern *pattern, void **out)
{
    engine *self = calloc(1, sizeof *self);
    *out = self;
    if (!self)
        return CW_ERR_MEMORY;
    CW_TRY(cw_hash_store_init(&self->store, setup));
    const cw_leaf_shape *shape = self->store.shape;
    self->bottom = shape->level + 1;
    self->window_bytes = CW_QUADRANTS * shape->bytes;
    const size_t longest = cw_round_up(CW_MOST_SQUARES * self->window_bytes, CW_GRAIN);
    self->stack_bytes = longest + 2 * (size_t)SLACK;
    self->crew = (cw_crew){
        .setup = setup,
        .longest_stretch = longest,
        .row_bytes = 2 * shape->row_bytes,
        .scratch_bytes = 2 * self->stack_bytes * self->store.layout->planes,
    };
    CW_TRY(cw_crew_add_worker(&self->crew));
    self->store.other_bytes = self->crew.memory;
    return load(self, pattern);
}

static cw_status read_tree(const void *context, cw_pattern *pattern)
{
    const engine *self = context;
    pattern->tree = cw_quadtree_create();
    return pattern->tree ? cw_hash_store_read(&self->store, pattern->tree) : CW_ERR_MEMORY;
}

cw_status cw_hash_measure(const void *context, double *cells)
{
    const engine *self = context;
    CW_TRY(cw_hash_store_count_leaves(&self->store, cells));
    *cells *= 1U << 2 * self->store.shape->level;
    return CW_OK;
}

unsigned cw_hash_level(const void *context)
{
    const engine *self = context;
    return self->store.level;
}

static void destroy(void *context)
{
    engine *self = context;
    if (!self)
        return;
    cw_crew_clear(&self->crew);
    cw_hash_store_clear(&self->store);
    free(self);
}

const cw_engine cw_engine_hash = {
    .name = "hash",
    .leaps = true,
    .create = create,
    .advance = advance,
    .read = read_tree,
    .destroy = destroy,
};
