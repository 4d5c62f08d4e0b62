/* The arithmetic of a pattern's digest. Suites store digests, so none of this may ever change.
 *
 * The digest is the sum of state * (A - 1) * A^x * B^y over all cells, modulo the prime 2^61 - 1,
 * with the bounding box moved to the origin. Being a sum, it can be taken over strips or over the
 * nodes of a tree alike. */
#ifndef CW_PATTERN_DIGEST_H
#define CW_PATTERN_DIGEST_H

#include "pattern/cells.h"

#define CW_DIGEST_PRIME ((UINT64_C(1) << 61) - 1)
#define CW_DIGEST_A UINT64_C(0x1D2C3B4A59687765)
#define CW_DIGEST_B UINT64_C(0x0F1E2D3C4B5A6979)

static inline uint64_t cw_digest_add(uint64_t a, uint64_t b)
{
    return a + b >= CW_DIGEST_PRIME ? a + b - CW_DIGEST_PRIME : a + b;
}

uint64_t cw_digest_multiply(uint64_t a, uint64_t b);
uint64_t cw_digest_power(uint64_t base, uint64_t exponent);

uint64_t cw_cells_digest(const cw_cells *cells);

#endif
