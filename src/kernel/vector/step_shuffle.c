/* The kernel for narrow diagrams: a node is a byte, and a vector of cells walks them together. */
#include "kernel/vector/steps.h"

#include "kernel/vector/look_up.h"

void CW_FOR_THIS_ISA(cw_step_shuffle)(const cw_kernel *kernel, void *workspace,
                                      const cw_stretch *stretch)
{
    const cw_shuffle_program *program = kernel->program;
    const cw_layers *layers = &kernel->layers;
    const uint8_t *neighbors[CW_CELLS - 1] = {0};
    find_neighbors(layers, &program->classes, workspace, stretch, neighbors);
    /* Indices stay below 256, so two at a time can be multiplied as one 16-bit number. */
    const uint16_t base = (uint16_t)layers->n_classes;

    for (size_t at = 0; at < stretch->length; at += BATCH_BYTES) {
        vector nodes[BATCH];
        FOR_EACH(BATCH, nodes[i] = load(stretch->from + at + i * VECTOR_BYTES))
        for (unsigned layer = 0, stage = 0; stage < program->stages.count; stage++) {
            for (; layer < program->stages.ends[stage]; layer++)
                FOR_EACH(BATCH, nodes[i] = (vector)((vector_of_pairs)nodes[i] * base) +
                                           load(neighbors[layer] + at + i * VECTOR_BYTES))
            look_up(&program->tables[stage], nodes);
        }
        FOR_EACH(BATCH, store(stretch->to + at + i * VECTOR_BYTES, nodes[i]))
    }
}
