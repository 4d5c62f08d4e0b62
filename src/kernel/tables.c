/* Prepares the two kernels that look each cell up: in one flat table, or layer by layer. */
#include <stdlib.h>

#include "kernel/vector/steps.h"

/* Past the size of a second-level cache, a flat table is no faster than the walk. */
enum { LARGEST_TABLE = 1 << 19 };

/* The centre's state is the highest digit of the index, and then each layer's class in turn. */
static uint8_t *fill_table(const cw_layers *layers, unsigned layer, uint32_t node, uint8_t *entry)
{
    if (layer == layers->depth) {
        *entry = (uint8_t)node;
        return entry + 1;
    }
    for (unsigned class = 0; class < layers->n_classes; class ++)
        entry = fill_table(layers, layer + 1, layers->steps[node + class], entry);
    return entry;
}

static cw_status prepare_lookup(cw_kernel *kernel)
{
    enum { COST = 600 };
    const cw_layers *layers = &kernel->layers;
    size_t size = layers->n_states;
    for (unsigned layer = 0; layer < layers->depth && size <= LARGEST_TABLE; layer++)
        size *= layers->n_classes;
    if (!kernel->rule->has_diagram || size > LARGEST_TABLE)
        return CW_ERR_LIMIT;
    uint8_t *entry = malloc(size);
    kernel->program = entry;
    if (!entry)
        return CW_ERR_MEMORY;
    for (unsigned state = 0; state < layers->n_states; state++)
        entry = fill_table(layers, 0, layers->first[state], entry);
    kernel->step = kernel->instruction_set->lookup;
    kernel->cost = COST;
    return CW_OK;
}

static cw_status prepare_walk(cw_kernel *kernel)
{
    enum { COST_OF_A_LAYER = 400 };
    kernel->step = kernel->instruction_set->walk;
    kernel->cost = COST_OF_A_LAYER * (kernel->layers.depth + 1);
    return kernel->rule->has_diagram ? CW_OK : CW_ERR_LIMIT;
}

/* Room for the class of every cell that is read. */
static size_t workspace_size(const cw_kernel *kernel, size_t length, size_t row_bytes)
{
    return kernel->layers.n_classes < kernel->layers.n_states ? length + 2 * (row_bytes + 1) : 0;
}

const cw_kernel_kind cw_kernel_lookup = {
    .name = "lookup",
    .suits = "rules whose table of all neighbourhoods fits the cache",
    .prepare = prepare_lookup,
    .workspace_size = workspace_size,
};

const cw_kernel_kind cw_kernel_walk = {
    .name = "walk",
    .suits = "rules whose diagram is small enough to build",
    .prepare = prepare_walk,
    .workspace_size = workspace_size,
};
