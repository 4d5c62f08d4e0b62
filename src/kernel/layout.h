/* How a kernel keeps cells in memory. Engines leave them that way between generations.
 *
 * Either a cell is a byte that holds its state, or it is one bit in each of a few planes, the
 * lowest bit of a byte being the westmost. Dead cells are all zero in both. */
#ifndef CW_KERNEL_LAYOUT_H
#define CW_KERNEL_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/limits.h"

enum { CW_MAX_PLANES = 8 };

typedef struct {
    bool bits;
    unsigned planes;
    uint8_t code_of[CW_MAX_STATES];  /* for bits: bit p of a state's code goes into plane p */
    uint8_t state_of[CW_MAX_STATES]; /* the state that has each code */
} cw_layout;

/* A cell is its state, in a byte or in one bit. */
extern const cw_layout cw_layout_of_bytes, cw_layout_of_bits;

/* A row of cells in all planes. The eight bytes after it may be touched, but keep their value. */
typedef struct {
    uint8_t *start;
    size_t plane_bytes; /* from one plane to the next */
} cw_row;

static inline size_t cw_layout_cells_per_byte(const cw_layout *layout)
{
    return layout->bits ? 8 : 1;
}

/* One plane like those of `layout`, in which a cell that is put in state 255 has all bits set. */
static inline const cw_layout *cw_layout_of_mask(const cw_layout *layout)
{
    return layout->bits ? &cw_layout_of_bits : &cw_layout_of_bytes;
}

/* Writes `count` cells from column `x` on, where all must be dead so far. */
void cw_layout_put(const cw_layout *layout, cw_row row, size_t x, const uint8_t *states,
                   size_t count);
void cw_layout_get(const cw_layout *layout, cw_row row, size_t x, uint8_t *states, size_t count);
/* Replaces whole vectors of CW_LANES values by their entries in `code_of` or `state_of`. */
void cw_layout_translate(const cw_layout *layout, const uint8_t table[], uint8_t *values,
                         size_t count);
/* Reads one cell. Unlike cw_layout_get it touches no bytes beyond, which a thread may be
 * writing. */
uint8_t cw_layout_state(const cw_layout *layout, cw_row row, size_t x);

/* headcount.c. Adds the live cells in `bytes` bytes of each plane to `counts`. Where cells are
 * bits, only the bits `wanted` of each byte are counted. */
void cw_layout_headcount(const cw_layout *layout, cw_row row, size_t bytes, uint8_t wanted,
                         uint64_t counts[CW_MAX_STATES]);

#endif
