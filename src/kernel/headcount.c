/* Counts cells by state where they lie, in a kernel's layout. */
#include "base/bytes.h"
#include "kernel/layout.h"

/* With more planes, a pass for each code costs more than a look at each live cell. */
enum { MOST_PLANES_BY_CODE = 5 };

#define ALWAYS_INLINE inline __attribute__((always_inline))

/* The bits of the word at `at` that are before `end`. */
static uint64_t bits_before(size_t at, size_t end)
{
    return end - at < 8 ? (UINT64_C(1) << 8 * (end - at)) - 1 : UINT64_MAX;
}

static ALWAYS_INLINE uint64_t count_in_word(cw_row row, unsigned planes, unsigned code, size_t at,
                                            uint64_t cells)
{
    for (unsigned plane = 0; plane < planes; plane++)
        cells &= cw_load_word(row.start + plane * row.plane_bytes + at) ^
                 ((uint64_t)(code >> plane & 1) - 1);
    return (uint64_t)__builtin_popcountll(cells);
}

static ALWAYS_INLINE uint64_t count_code(cw_row row, unsigned planes, unsigned code, size_t bytes,
                                         uint64_t wanted)
{
    uint64_t count = 0;
    size_t at = 0;
#pragma GCC unroll 4
    for (; at < bytes - bytes % 8; at += 8)
        count += count_in_word(row, planes, code, at, wanted);
    if (at < bytes)
        count += count_in_word(row, planes, code, at, wanted & bits_before(at, bytes));
    return count;
}

/* The commonest numbers of planes are given as constants, for loops of their own. */
static ALWAYS_INLINE void count_by_code(const cw_layout *layout, cw_row row, size_t bytes,
                                        uint64_t wanted, uint64_t counts[])
{
    const unsigned planes = layout->planes;
    for (unsigned code = 1; code < 1U << planes; code++)
        if (layout->state_of[code] != 0)
            counts[layout->state_of[code]] += planes == 1 ? count_code(row, 1, 1, bytes, wanted)
                                              : planes == 2
                                                  ? count_code(row, 2, code, bytes, wanted)
                                                  : count_code(row, planes, code, bytes, wanted);
}

#ifdef HAVE_X86_KERNELS
__attribute__((target("popcnt"))) static void count_by_code_popcnt(const cw_layout *layout,
                                                                   cw_row row, size_t bytes,
                                                                   uint64_t wanted,
                                                                   uint64_t counts[])
{
    count_by_code(layout, row, bytes, wanted, counts);
}
#endif

static void count_by_cell(const cw_layout *layout, cw_row row, size_t bytes, uint64_t wanted,
                          uint64_t counts[])
{
    for (size_t at = 0; at < bytes; at += 8) {
        uint64_t live = 0;
        for (unsigned plane = 0; plane < layout->planes; plane++)
            live |= cw_load_word(row.start + plane * row.plane_bytes + at);
        for (live &= wanted & bits_before(at, bytes); live; live &= live - 1)
            counts[cw_layout_state(layout, row, 8 * at + (size_t)__builtin_ctzll(live))]++;
    }
}

static void count_bytes(const uint8_t *states, size_t count, uint64_t counts[])
{
    for (size_t at = 0; at < count; at += 8) {
        const uint64_t word = cw_load_word(states + at) & bits_before(at, count);
        for (uint64_t live = cw_nonzero_bytes(word); live; live &= live - 1)
            counts[word >> __builtin_ctzll(live) & 0xff]++;
    }
}

void cw_layout_headcount(const cw_layout *layout, cw_row row, size_t bytes, uint8_t wanted,
                         uint64_t counts[CW_MAX_STATES])
{
    if (!layout->bits)
        count_bytes(row.start, bytes, counts);
    else if (layout->planes > MOST_PLANES_BY_CODE)
        count_by_cell(layout, row, bytes, CW_EACH_BYTE(wanted), counts);
#ifdef HAVE_X86_KERNELS
    else if (__builtin_cpu_supports("popcnt"))
        count_by_code_popcnt(layout, row, bytes, CW_EACH_BYTE(wanted), counts);
#endif
    else
        count_by_code(layout, row, bytes, CW_EACH_BYTE(wanted), counts);
}
