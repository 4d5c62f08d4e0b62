/* The two kernels that look each cell up. They work a grain at a time and a neighbour at a time,
 * so that the compiler can use vectors for the sums and no load waits for the one before it. */
#include "kernel/vector/steps.h"

/* The class of each cell, in the same places as in `stretch->from`. */
static const uint8_t *classes_of(const cw_layers *layers, cw_workspace *workspace,
                                 const cw_stretch *stretch)
{
    if (layers->n_classes == layers->n_states)
        return stretch->from;
    const size_t reach = stretch->row_bytes + 1;
    const size_t length = stretch->length + 2 * reach;
    const uint8_t *restrict states = stretch->from - reach;
    uint8_t *restrict classes = workspace->memory;
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i++)
        classes[i] = layers->class_of[states[i]];
    return classes + reach;
}

static void append_digits(uint32_t *restrict indices, const uint8_t *restrict digits, uint32_t base)
{
    for (size_t i = 0; i < CW_GRAIN; i++)
        indices[i] = indices[i] * base + digits[i];
}

static void append_short_digits(uint16_t *restrict indices, const uint8_t *restrict digits,
                                uint16_t base)
{
    for (size_t i = 0; i < CW_GRAIN; i++)
        indices[i] = (uint16_t)(indices[i] * base + digits[i]);
}

void CW_FOR_THIS_ISA(cw_step_lookup)(const cw_kernel *kernel, cw_workspace *workspace,
                                     const cw_stretch *stretch)
{
    const cw_layers *layers = &kernel->layers;
    const uint8_t *classes = classes_of(layers, workspace, stretch);
    const uint8_t *restrict table = kernel->program;
    for (size_t at = 0; at < stretch->length; at += CW_GRAIN) {
        uint16_t indices[CW_GRAIN];
        for (size_t i = 0; i < CW_GRAIN; i++)
            indices[i] = stretch->from[at + i];
        for (unsigned layer = 0; layer < layers->depth; layer++)
            append_short_digits(indices,
                                classes + at + cw_neighbor_offset(layers->cells[layer], stretch),
                                (uint16_t)layers->n_classes);
        uint8_t *restrict to = stretch->to + at;
#pragma GCC unroll 16
        for (size_t i = 0; i < CW_GRAIN; i++)
            to[i] = table[indices[i]];
    }
}

void CW_FOR_THIS_ISA(cw_step_walk)(const cw_kernel *kernel, cw_workspace *workspace,
                                   const cw_stretch *stretch)
{
    const cw_walk_program *program = kernel->program;
    const cw_layers *layers = &kernel->layers;
    const uint8_t *classes = classes_of(layers, workspace, stretch);
    uint32_t nodes[CW_GRAIN] = {0};
    for (size_t at = 0; at < stretch->length; at += CW_GRAIN) {
        append_digits(nodes, stretch->from + at, 0);
        for (unsigned layer = 0, stage = 0; stage < program->stages.count; stage++) {
            for (; layer < program->stages.ends[stage]; layer++)
                append_digits(nodes,
                              classes + at + cw_neighbor_offset(layers->cells[layer], stretch),
                              layers->n_classes);
            const uint32_t *restrict table = program->entries + program->table_starts[stage];
#pragma GCC unroll 8
            for (size_t i = 0; i < CW_GRAIN; i++)
                nodes[i] = table[nodes[i]];
        }
        uint8_t *restrict to = stretch->to + at;
        for (size_t i = 0; i < CW_GRAIN; i++)
            to[i] = (uint8_t)nodes[i];
    }
}
