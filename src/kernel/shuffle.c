/* Prepares the two kernels that keep their tables in vectors, and look up with byte shuffles. */
#include <stdlib.h>

#include "base/array.h"
#include "kernel/vector/steps.h"

/* The time for one cell, from a count of vector operations. On a processor with no shuffle
 * instruction, most of those operations become a loop over the bytes. */
static unsigned picoseconds(const cw_kernel *kernel, unsigned operations)
{
    enum { FOR_AN_OPERATION = 110, FOR_ONE_OF_64_BYTES = 180, EMULATED = 60 };
    const unsigned lanes = kernel->instruction_set->shuffle_lanes;
    if (lanes == 0)
        return operations * EMULATED;
    return operations * (lanes == 64 ? FOR_ONE_OF_64_BYTES : FOR_AN_OPERATION) / lanes;
}

static unsigned operations_to_shuffle(size_t entries)
{
    const size_t pieces = cw_round_up(entries, CW_SHUFFLE_ENTRIES) / CW_SHUFFLE_ENTRIES;
    return entries > CW_BYTE_ENTRIES ? CW_UNSUITABLE : 5 + 3 * (unsigned)pieces;
}

static unsigned operations_to_permute(size_t entries)
{
    const size_t pieces = cw_round_up(entries, CW_WIDE_ENTRIES) / CW_WIDE_ENTRIES;
    return entries > CW_BYTE_ENTRIES ? CW_UNSUITABLE : 4 * (unsigned)pieces - 1;
}

static cw_lookup_cost *operations_to_look_up(const cw_kernel *kernel)
{
    return kernel->instruction_set->wide_tables ? operations_to_permute : operations_to_shuffle;
}

unsigned cw_cost_of_classes(const cw_kernel *kernel)
{
    enum { COST_OF_A_BYTE = 400, LOAD_AND_STORE = 2 };
    const cw_layers *layers = &kernel->layers;
    if (layers->n_classes == layers->n_states)
        return 0;
    return kernel->instruction_set->shuffle_lanes
               ? picoseconds(kernel,
                             LOAD_AND_STORE + operations_to_look_up(kernel)(layers->n_states))
               : COST_OF_A_BYTE;
}

static unsigned estimate_shuffle(const cw_kernel *kernel)
{
    const cw_layers *layers = &kernel->layers;
    const unsigned walking = cw_stages_plan(layers, operations_to_look_up(kernel)).cost;
    return walking >= CW_UNSUITABLE
               ? CW_UNSUITABLE
               : picoseconds(kernel, walking + 3 * layers->depth) + cw_cost_of_classes(kernel);
}

/* Each 16 differences are an XOR with the 16 entries before, within each half; see look_up.h. */
static cw_status prepare_shuffle(cw_kernel *kernel)
{
    const cw_layers *layers = &kernel->layers;
    cw_shuffle_program *program = malloc(sizeof *program);
    kernel->program = program;
    if (!program)
        return CW_ERR_MEMORY;
    program->stages = cw_stages_plan(layers, operations_to_look_up(kernel));
    program->classes = cw_shuffle_table_of(layers->class_of, layers->n_states);
    for (unsigned stage = 0; stage < program->stages.count; stage++) {
        uint8_t entries[CW_BYTE_ENTRIES] = {0};
        cw_stage_fill(layers, &program->stages, stage, 1, entries);
        program->tables[stage] = cw_shuffle_table_of(entries, program->stages.entries[stage]);
    }
    kernel->step = kernel->instruction_set->shuffle;
    kernel->plane_copies = layers->n_classes < layers->n_states;
    return CW_OK;
}

const cw_kernel_kind cw_kernel_shuffle = {
    .name = "shuffle",
    .suits = "rules whose diagram has at most 256 branches for each neighbour",
    .estimate = estimate_shuffle,
    .prepare = prepare_shuffle,
};

static unsigned estimate_bit_shuffle(const cw_kernel *kernel)
{
    const unsigned operations = kernel->instruction_set->wide_tables ? 10 : 26;
    return cw_rule_states(kernel->rule) == 2 ? picoseconds(kernel, operations) : CW_UNSUITABLE;
}

static cw_status prepare_bit_shuffle(cw_kernel *kernel)
{
    static const uint8_t cell_of_bit[CW_CELLS] = {CW_SW, CW_S, CW_SE, CW_NW, CW_N,
                                                  CW_NE, CW_C, CW_W,  CW_E};
    cw_bit_shuffle_program *program = calloc(1, sizeof *program);
    kernel->program = program;
    if (!program)
        return CW_ERR_MEMORY;
    for (unsigned block = 0; block < 1U << CW_CELLS; block++) {
        uint8_t cells[CW_CELLS];
        for (unsigned bit = 0; bit < CW_CELLS; bit++)
            cells[cell_of_bit[bit]] = block >> bit & 1;
        const cw_node next =
            cw_diagram_follow(cw_rule_diagram(kernel->rule), cw_rule_root(kernel->rule), cells);
        const uint8_t bit = (uint8_t)(cw_leaf_value(next) << block % 8);
        const unsigned middle = cells[CW_W] + 2U * cells[CW_C] + 4U * cells[CW_E];
        program->by_east_and_west[cells[CW_E]][cells[CW_W]][block / 8 % CW_SHUFFLE_ENTRIES] |= bit;
        program->by_two_rows[block / 8 % 8 + 8 * middle] |= bit;
    }
    kernel->layout = cw_layout_of_bits;
    kernel->step = kernel->instruction_set->bit_shuffle;
    return CW_OK;
}

const cw_kernel_kind cw_kernel_bit_shuffle = {
    .name = "bit-shuffle",
    .suits = "rules of two states",
    .estimate = estimate_bit_shuffle,
    .prepare = prepare_bit_shuffle,
};
