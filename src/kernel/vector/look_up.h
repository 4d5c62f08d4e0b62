/* Tables of up to 256 bytes, looked up in vectors. */
#ifndef CW_KERNEL_VECTOR_LOOK_UP_H
#define CW_KERNEL_VECTOR_LOOK_UP_H

#include "kernel/vector/steps.h"
#include "kernel/vector/vector.h"

enum { BATCH = 4, BATCH_BYTES = BATCH * VECTOR_BYTES };

#ifdef CW_WIDE_TABLES
/* Replaces each byte by its entry in the table. */
ALWAYS_INLINE void look_up(const cw_shuffle_table *table, vector values[BATCH])
{
    vector found[BATCH];
    wide_table piece = load_wide_table(table->entries);
    FOR_EACH(BATCH, found[i] = permute(piece, values[i]))
    for (size_t first = CW_WIDE_ENTRIES; first < table->count; first += CW_WIDE_ENTRIES) {
        piece = load_wide_table(table->entries + first);
        FOR_EACH(BATCH, found[i] = permute_further(found[i], piece, (uint8_t)first, values[i]))
    }
    FOR_EACH(BATCH, values[i] = found[i])
}
#else
/* Replaces each byte by its entry in the table. A shuffle gives 0 for a negative index, and the
 * index drops by 16 for each piece, so the XOR takes in every piece up to the index's own and the
 * differences that they hold add up to the entry. That covers 128 entries; more take a second
 * half. */
ALWAYS_INLINE void look_up(const cw_shuffle_table *table, vector values[BATCH])
{
    enum { HALF = CW_BYTE_ENTRIES / 2 };
    vector found[BATCH] = {0};
    for (unsigned first = 0; first < table->count; first += HALF) {
        vector_of_bytes left[BATCH];
        FOR_EACH(BATCH,
                 left[i] = (vector_of_bytes)(values[i] | (vector)((vector_of_signed)values[i] < 0)))
        for (unsigned at = first; at < CW_MIN(first + HALF, table->count);
             at += CW_SHUFFLE_ENTRIES) {
            const vector entries = load_table(table->differences + at);
            FOR_EACH(BATCH, found[i] ^= shuffle(entries, (vector)left[i]))
            FOR_EACH(BATCH, left[i] -= CW_SHUFFLE_ENTRIES)
        }
        FOR_EACH(BATCH, values[i] ^= CW_EACH_BYTE(0x80))
    }
    FOR_EACH(BATCH, values[i] = found[i])
}
#endif

/* `length` must be at least BATCH_BYTES. */
ALWAYS_INLINE void look_up_all(const cw_shuffle_table *table, const uint8_t *restrict from,
                               uint8_t *restrict to, size_t length)
{
#if defined CW_WIDE_TABLES || defined __SSSE3__
    for (size_t done = 0; done < length; done += BATCH_BYTES) {
        const size_t at = CW_MIN(done, length - BATCH_BYTES);
        vector values[BATCH];
        FOR_EACH(BATCH, values[i] = load(from + at + i * VECTOR_BYTES))
        look_up(table, values);
        FOR_EACH(BATCH, store(to + at + i * VECTOR_BYTES, values[i]))
    }
#else
    FOR_EACH(length, to[i] = table->entries[from[i]])
#endif
}

/* For each layer, finds the classes of that neighbour of the stretch's cells. Unless each state is
 * a class of its own, they are put into the workspace. */
ALWAYS_INLINE void find_neighbors(const cw_layers *layers, const cw_shuffle_table *class_of,
                                  uint8_t *workspace, const cw_stretch *stretch,
                                  const uint8_t *neighbors[])
{
    const size_t reach = stretch->row_bytes + 1;
    const uint8_t *classes = stretch->from;
    if (layers->n_classes < layers->n_states) {
        look_up_all(class_of, stretch->from - reach, workspace, stretch->length + 2 * reach);
        classes = workspace + reach;
    }
    for (unsigned layer = 0; layer < layers->depth; layer++) {
        const cw_direction *where = &cw_directions[layers->cells[layer]];
        neighbors[layer] = classes + where->dy * (ptrdiff_t)stretch->row_bytes + where->dx;
    }
}

#endif
