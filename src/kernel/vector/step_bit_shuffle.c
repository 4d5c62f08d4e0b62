/* The kernel for any rule of two states. Cells stay bits; each of eight rounds takes one bit of
 * every byte, and looks its neighbourhood up with shuffles. */
#include "kernel/vector/steps.h"

#include "base/bytes.h"
#include "kernel/vector/vector.h"

typedef struct {
    vector west, east;
} row;

ALWAYS_INLINE row load_row(const uint8_t *at, bool carries)
{
    return (row){load_west(at, carries), load_east(at, carries)};
}

/* The cell at `bit` of each byte with its west and east neighbours, moved to the three bits from
 * `place` up. One of the two shifted copies of the row has all three within the byte. */
ALWAYS_INLINE vector move_three(row cells, size_t bit, size_t place)
{
    if (bit < place)
        return cells.west << (place - bit);
    return bit < 6 ? cells.west >> (bit - place) : cells.east >> (bit - 2 - place);
}

#ifdef CW_WIDE_TABLES
typedef struct {
    wide_table by_two_rows, bit_of;
} tables;

ALWAYS_INLINE tables load_tables(const cw_bit_shuffle_program *program)
{
    uint8_t bit_of[CW_WIDE_ENTRIES];
    FOR_EACH(CW_WIDE_ENTRIES / 8, cw_store_word(bit_of + 8 * i, UINT64_C(0x8040201008040201)))
    return (tables){load_wide_table(program->by_two_rows), load_wide_table(bit_of)};
}

ALWAYS_INLINE vector with_next_at(const tables *rule, const row rows[3], size_t bit, vector next)
{
    const vector index = choose_bits((vector){0} + CW_EACH_BYTE(7), move_three(rows[1], bit, 3),
                                     move_three(rows[0], bit, 0));
    return set_where_shared(next, (uint8_t)(1U << bit), permute(rule->by_two_rows, index),
                            permute(rule->bit_of, move_three(rows[2], bit, 0)));
}

ALWAYS_INLINE vector next_of(const tables *rule, const row rows[3], vector centres)
{
    (void)centres;
    vector next = {0};
    FOR_EACH(8, next = with_next_at(rule, rows, i, next))
    return next;
}
#else
typedef struct {
    vector by_east_and_west[2][2], bit_of;
} tables;

ALWAYS_INLINE tables load_tables(const cw_bit_shuffle_program *program)
{
    static const uint8_t bit_of[CW_SHUFFLE_ENTRIES] = {1, 2, 4, 8, 16, 32, 64, 128};
    tables rule = {.bit_of = load_table(bit_of)};
    FOR_EACH(4, rule.by_east_and_west[i / 2][i % 2] =
                    load_table(program->by_east_and_west[i / 2][i % 2]))
    return rule;
}

ALWAYS_INLINE vector three_around(row cells, size_t bit)
{
    return move_three(cells, bit, 0) & CW_EACH_BYTE(7);
}

/* All ones in each byte whose cell at that bit is alive next. */
ALWAYS_INLINE vector next_at(const tables *rule, const row rows[3], vector centres, size_t bit)
{
    const vector centre = (bit < 3 ? centres << (3 - bit) : centres >> (bit - 3)) & CW_EACH_BYTE(8);
    const vector index = three_around(rows[0], bit) | centre;
    vector by_east[2];
    FOR_EACH(2, by_east[i] =
                    choose(rows[1].west << (7 - bit), shuffle(rule->by_east_and_west[i][0], index),
                           shuffle(rule->by_east_and_west[i][1], index)))
    const vector by_below = choose(rows[1].east << (7 - bit), by_east[0], by_east[1]);
    const vector below = shuffle(rule->bit_of, three_around(rows[2], bit));
    return (vector)((vector_of_bytes)(by_below & below) == (vector_of_bytes)below);
}

ALWAYS_INLINE vector next_of(const tables *rule, const row rows[3], vector centres)
{
    vector_of_bytes next = {0};
    /* A live result is all ones, or -1, so this shifts `next` left and adds the new bit. */
    FOR_EACH(8, next = next + next - (vector_of_bytes)next_at(rule, rows, centres, 7 - i))
    return (vector)next;
}
#endif

ALWAYS_INLINE void step_all(const tables *rule, cw_stretch stretch, bool carries)
{
    for (size_t at = 0; at < stretch.length; at += VECTOR_BYTES) {
        const uint8_t *here = stretch.from + at;
        const row rows[] = {load_row(here - stretch.row_bytes, carries), load_row(here, carries),
                            load_row(here + stretch.row_bytes, carries)};
        store(stretch.to + at, next_of(rule, rows, load(here)));
    }
}

void CW_FOR_THIS_ISA(cw_step_bit_shuffle)(const cw_kernel *kernel, void *workspace,
                                          const cw_stretch *stretch)
{
    (void)workspace;
    const tables rule = load_tables(kernel->program);
    if (rows_span_words(stretch->row_bytes))
        step_all(&rule, *stretch, true);
    else
        step_all(&rule, *stretch, false);
}
