/* Prepares the two kernels that look each cell up in memory: in one flat table, or in stages. */
#include <stdlib.h>

#include "base/array.h"
#include "kernel/vector/steps.h"

/* Larger tables are left to `walk`. */
enum { LARGEST_TABLE = CW_MOST_BRANCHES };
enum { COST_OF_A_LOOKUP = 450 };

/* All layers as one stage. Its count of entries stops growing once past LARGEST_TABLE. */
static cw_stages whole_table(const cw_layers *layers)
{
    cw_stages stages = {.count = 1, .ends = {layers->depth}, .entries = {layers->n_states}};
    for (unsigned layer = 0; layer < layers->depth && stages.entries[0] <= LARGEST_TABLE; layer++)
        stages.entries[0] *= layers->n_classes;
    return stages;
}

static unsigned cost_of_indices(const cw_kernel *kernel)
{
    enum { COST_OF_A_VECTOR_OF_DIGITS = 1000, NARROWEST = 16 };
    const unsigned lanes = CW_MAX(kernel->instruction_set->shuffle_lanes, (unsigned)NARROWEST);
    return COST_OF_A_VECTOR_OF_DIGITS * kernel->layers.depth / lanes + cw_cost_of_classes(kernel);
}

/* Entries are as narrow as they can be, so that more of them stay in the cache. */
static unsigned entry_shift_for(size_t values)
{
    return values <= UINT8_MAX + 1 ? 0 : values <= UINT16_MAX + 1 ? 1 : 2;
}

static cw_status prepare_stages(cw_kernel *kernel, cw_stages stages)
{
    const cw_layers *layers = &kernel->layers;
    cw_walk_program head = {.classes = cw_shuffle_table_of(layers->class_of, layers->n_states),
                            .stages = stages.count};
    size_t bytes = 0;
    for (unsigned stage = 0; stage < stages.count; stage++) {
        const size_t nodes = cw_stage_nodes(layers, &stages, stage);
        const unsigned first_layer = stage > 0 ? stages.ends[stage - 1] : 0;
        head.tables[stage] = (cw_walk_table){
            .start = bytes,
            .first_layer = first_layer,
            .layers = stages.ends[stage] - first_layer,
            .node_mask = UINT32_MAX >> (32 - (8U << entry_shift_for(nodes))),
            .branches = (uint32_t)(stages.entries[stage] / nodes),
            .entry_shift = stage + 1 < stages.count
                               ? entry_shift_for(cw_stage_nodes(layers, &stages, stage + 1))
                               : 0,
        };
        bytes += stages.entries[stage] << head.tables[stage].entry_shift;
    }
    cw_walk_program *program = calloc(1, sizeof head + bytes + sizeof(uint32_t));
    kernel->program = program;
    if (!program)
        return CW_ERR_MEMORY;
    *program = head;
    for (unsigned stage = 0; stage < stages.count; stage++)
        cw_stage_fill(layers, &stages, stage, (size_t)1 << head.tables[stage].entry_shift,
                      program->entries + head.tables[stage].start);
    kernel->step = kernel->instruction_set->walk;
    kernel->plane_copies = layers->n_classes < layers->n_states;
    return CW_OK;
}

static unsigned estimate_lookup(const cw_kernel *kernel)
{
    if (whole_table(&kernel->layers).entries[0] > LARGEST_TABLE)
        return CW_UNSUITABLE;
    return COST_OF_A_LOOKUP + cost_of_indices(kernel);
}

static cw_status prepare_lookup(cw_kernel *kernel)
{
    return prepare_stages(kernel, whole_table(&kernel->layers));
}

/* A large table misses the cache, and takes time to fill. */
static unsigned cost_of_a_stage(size_t entries)
{
    enum { ENTRIES_FOR_A_PICOSECOND = 1024 };
    return COST_OF_A_LOOKUP + (unsigned)(entries / ENTRIES_FOR_A_PICOSECOND);
}

static unsigned estimate_walk(const cw_kernel *kernel)
{
    enum { MOST = 4000 }; /* no walk is slower than matching the lines */
    const unsigned cost = cw_stages_plan(&kernel->layers, cost_of_a_stage).cost;
    return CW_MIN(cost + cost_of_indices(kernel), (unsigned)MOST);
}

static cw_status prepare_walk(cw_kernel *kernel)
{
    return prepare_stages(kernel, cw_stages_plan(&kernel->layers, cost_of_a_stage));
}

const cw_kernel_kind cw_kernel_lookup = {
    .name = "lookup",
    .suits = "rules with at most 65,536 different neighbourhoods",
    .estimate = estimate_lookup,
    .prepare = prepare_lookup,
};

const cw_kernel_kind cw_kernel_walk = {
    .name = "walk",
    .suits = "rules whose diagram is small enough to build",
    .estimate = estimate_walk,
    .prepare = prepare_walk,
};
