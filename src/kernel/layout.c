#include "kernel/layout.h"

#include "base/array.h"
#include "base/bytes.h"

/* Cells are moved this many at a time, so that they fit one word at any offset within a byte. */
enum { GROUP = 56 };

const cw_layout cw_layout_of_bytes = {.planes = 1};
const cw_layout cw_layout_of_bits = {true, 1, {0, 1}, {0, 1}};

/* With one plane there are two states, and each is its own code. */
static void translate(const cw_layout *layout, const uint8_t table[], const uint8_t *from,
                      uint8_t *to, size_t count)
{
    if (layout->planes == 1) {
        memcpy(to, from, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        to[i] = table[from[i]];
}

static inline cw_lanes change_pair(cw_lanes old, const cw_lanes changed[2],
                                   const cw_lanes changes[2])
{
    return ((cw_lanes)(old == changed[0]) & changes[0]) |
           ((cw_lanes)(old == changed[1]) & changes[1]);
}

/* Where there are few values, comparing a vector with each costs less than looking its lanes up. */
void cw_layout_translate(const cw_layout *layout, const uint8_t table[], uint8_t *values,
                         size_t count)
{
    enum { MOST_COMPARED = 8 };
    cw_lanes changed[MOST_COMPARED];
    cw_lanes changes[MOST_COMPARED];
    size_t compared = 0;
    for (unsigned value = 1; value < 1U << layout->planes; value++) {
        if (table[value] == value)
            continue;
        if (compared == MOST_COMPARED) {
            for (size_t at = 0; at < count; at += 8)
                cw_store_word(values + at, cw_translate_bytes(cw_load_word(values + at), table));
            return;
        }
        changed[compared] = (cw_lanes){0} + (uint8_t)value;
        changes[compared++] = (cw_lanes){0} + (uint8_t)(value ^ table[value]);
    }
    if (compared == 0)
        return;
    if (compared % 2) /* they are taken in pairs */
        changed[compared] = changes[compared] = (cw_lanes){0};
    for (size_t at = 0; at < count; at += CW_LANES) {
        const cw_lanes old = cw_load_lanes(values + at);
        cw_lanes result = old ^ change_pair(old, changed, changes);
        for (size_t i = 2; i < compared; i += 2)
            result ^= change_pair(old, changed + i, changes + i);
        cw_store_lanes(values + at, result);
    }
}

void cw_layout_put(const cw_layout *layout, cw_row row, size_t x, const uint8_t *states,
                   size_t count)
{
    if (!layout->bits) {
        memcpy(row.start + x, states, count);
        return;
    }
    for (size_t done = 0; done < count; done += GROUP) {
        uint8_t codes[GROUP] = {0};
        translate(layout, layout->code_of, states + done, codes,
                  CW_MIN(count - done, (size_t)GROUP));
        for (unsigned plane = 0; plane < layout->planes; plane++) {
            uint64_t bits = 0;
            for (size_t i = 0; i < GROUP; i += 8)
                bits |= (uint64_t)cw_gather_bits(cw_load_word(codes + i) >> plane) << i;
            uint8_t *at = row.start + plane * row.plane_bytes + (x + done) / 8;
            cw_store_word(at, cw_load_word(at) | bits << x % 8);
        }
    }
}

void cw_layout_get(const cw_layout *layout, cw_row row, size_t x, uint8_t *states, size_t count)
{
    if (!layout->bits) {
        memcpy(states, row.start + x, count);
        return;
    }
    for (size_t done = 0; done < count; done += GROUP) {
        uint64_t codes[GROUP / 8] = {0};
        for (unsigned plane = 0; plane < layout->planes; plane++) {
            const uint8_t *at = row.start + plane * row.plane_bytes + (x + done) / 8;
            const uint64_t bits = cw_load_word(at) >> x % 8;
            for (size_t i = 0; i < CW_COUNT(codes); i++)
                codes[i] |= cw_spread_bits((uint8_t)(bits >> 8 * i)) << plane;
        }
        translate(layout, layout->state_of, (const uint8_t *)codes, states + done,
                  CW_MIN(count - done, (size_t)GROUP));
    }
}

uint8_t cw_layout_state(const cw_layout *layout, cw_row row, size_t x)
{
    if (!layout->bits)
        return row.start[x];
    unsigned code = 0;
    for (unsigned plane = 0; plane < layout->planes; plane++)
        code |= (row.start[plane * row.plane_bytes + x / 8] >> x % 8 & 1U) << plane;
    return layout->state_of[code];
}
