/* The loop of the two kernels that look each cell up in memory. It works a grain at a time and a
 * stage at a time, so that no load waits for the one before it.
 *
 * Bytes are widened where they lie, with no shuffles: a vector of cells becomes QUARTERS vectors of
 * 32-bit numbers, of which the first has cells 0, 4, 8..., the second 1, 5, 9..., and so on. */
#include "kernel/vector/steps.h"

#include "kernel/vector/look_up.h"

enum { QUARTERS = 4, GRAIN_VECTORS = QUARTERS * CW_GRAIN / VECTOR_BYTES };

/* The classes of a stage's neighbours, as the digits of one number for each cell. */
ALWAYS_INLINE void read_digits(const uint8_t *const neighbors[], size_t count, size_t at,
                               uint16_t base, vector_of_quads digits[QUARTERS])
{
    vector_of_pairs both = {0};
    vector_of_pairs odd = {0};
    for (size_t i = 0; i < count; i++) {
        const vector_of_pairs classes = (vector_of_pairs)load(neighbors[i] + at);
        both = both * base + classes;
        odd = odd * base + (classes >> 8);
    }
    const vector_of_pairs even = both - (odd << 8);
    digits[0] = (vector_of_quads)even & UINT16_MAX;
    digits[1] = (vector_of_quads)odd & UINT16_MAX;
    digits[2] = (vector_of_quads)even >> 16;
    digits[3] = (vector_of_quads)odd >> 16;
}

/* Replaces each offset by the four bytes there. Gathers were measured to be slower. So are vectors
 * that are built a lane at a time, as GCC would without `volatile`. */
ALWAYS_INLINE void fetch(const uint8_t *table, volatile uint32_t offsets[CW_GRAIN])
{
#pragma GCC unroll 16
    for (size_t i = 0; i < CW_GRAIN; i++) {
        uint32_t found;
        memcpy(&found, table + offsets[i], sizeof found);
        offsets[i] = found;
    }
}

/* Takes a grain through one stage. Bits of `nodes` beyond the table's `node_mask` are ignored. */
ALWAYS_INLINE void take_stage(const cw_walk_program *program, cw_walk_table table,
                              const uint8_t *const neighbors[], size_t at, uint16_t base,
                              vector_of_quads nodes[GRAIN_VECTORS])
{
    for (vector_of_quads *some = nodes; some < nodes + GRAIN_VECTORS;
         some += QUARTERS, at += VECTOR_BYTES) {
        vector_of_quads digits[QUARTERS];
        read_digits(neighbors + table.first_layer, table.layers, at, base, digits);
        FOR_EACH(QUARTERS, some[i] = ((some[i] & table.node_mask) * table.branches + digits[i])
                                     << table.entry_shift)
    }
    fetch(program->entries + table.start, (uint32_t *)nodes);
}

void CW_FOR_THIS_ISA(cw_step_walk)(const cw_kernel *kernel, void *workspace,
                                   const cw_stretch *stretch)
{
    const cw_walk_program *program = kernel->program;
    const cw_layers *layers = &kernel->layers;
    const uint8_t *neighbors[CW_CELLS - 1] = {0};
    find_neighbors(layers, &program->classes, workspace, stretch, neighbors);

    for (size_t at = 0; at < stretch->length; at += CW_GRAIN) {
        vector_of_quads nodes[GRAIN_VECTORS];
        for (size_t n = 0; n < CW_GRAIN / VECTOR_BYTES; n++) {
            const vector centres = load(stretch->from + at + n * VECTOR_BYTES);
            FOR_EACH(QUARTERS, nodes[QUARTERS * n + i] = (vector_of_quads)centres >> 8 * i)
        }
        for (unsigned stage = 0; stage < program->stages; stage++)
            take_stage(program, program->tables[stage], neighbors, at, (uint16_t)layers->n_classes,
                       nodes);
        for (size_t n = 0; n < CW_GRAIN / VECTOR_BYTES; n++) {
            vector_of_quads next = {0};
            FOR_EACH(QUARTERS, next |= (nodes[QUARTERS * n + i] & UINT8_MAX) << 8 * i)
            store(stretch->to + at + n * VECTOR_BYTES, (vector)next);
        }
    }
}
