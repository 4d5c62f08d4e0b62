/* The bit-plane kernel: a compiled adder, then the rule's circuit, interpreted. */
#include "kernel/vector/steps.h"

#include "kernel/vector/vector.h"

/* The interpreter's accumulator is this many vectors: half the registers of an x86-64, or a grain.
 */
enum { BATCH = CW_MIN(8, CW_GRAIN / VECTOR_BYTES), BATCH_BYTES = BATCH * VECTOR_BYTES };

typedef struct {
    vector low, high;
} two_bits;

ALWAYS_INLINE two_bits add_two(vector a, vector b)
{
    return (two_bits){a ^ b, a & b};
}

ALWAYS_INLINE two_bits add_three(vector a, vector b, vector c)
{
    const vector odd = a ^ b;
    return (two_bits){odd ^ c, choose_bits(odd, a, c)};
}

/* Adds the sums of three rows, and writes each bit of the count into a batch of its own. */
ALWAYS_INLINE void store_count(two_bits above, two_bits beside, two_bits below, bool eights,
                               uint8_t *count)
{
    const two_bits ones = add_three(above.low, beside.low, below.low);
    const two_bits twos = add_three(above.high, beside.high, below.high);
    const two_bits carried = add_two(twos.low, ones.high);
    const two_bits fours = add_two(twos.high, carried.high);
    store(count, ones.low);
    store(count + BATCH_BYTES, carried.low);
    store(count + 2 * (size_t)BATCH_BYTES, fours.low);
    if (eights)
        store(count + 3 * (size_t)BATCH_BYTES, fours.high);
}

/* For each cell of a plane, the sum of itself and the two beside it. Three rows need that sum, so
 * it is worked out once, beforehand. */
typedef struct {
    uint8_t *low, *high;
} row_sums;

ALWAYS_INLINE void sum_vector(const uint8_t *plane, ptrdiff_t at, bool carries, row_sums sums)
{
    const two_bits sum =
        add_three(load_west(plane + at, carries), load_east(plane + at, carries), load(plane + at));
    store(sums.low + at, sum.low);
    store(sums.high + at, sum.high);
}

ALWAYS_INLINE void sum_rows(const uint8_t *plane, cw_stretch stretch, bool carries, row_sums sums)
{
    const ptrdiff_t first = -(ptrdiff_t)stretch.row_bytes;
    const ptrdiff_t last = (ptrdiff_t)(stretch.length + stretch.row_bytes) - VECTOR_BYTES;
    sum_vector(plane, first, carries, sums);
#pragma GCC unroll 2
    for (ptrdiff_t at = first / VECTOR_BYTES * VECTOR_BYTES; at < last; at += VECTOR_BYTES)
        sum_vector(plane, at, carries, sums);
    sum_vector(plane, last, carries, sums);
}

ALWAYS_INLINE two_bits load_sum(row_sums sums, ptrdiff_t at)
{
    return (two_bits){load(sums.low + at), load(sums.high + at)};
}

ALWAYS_INLINE two_bits less_one(two_bits sum, vector centre)
{
    const vector low = sum.low ^ centre;
    return (two_bits){low, and_not(sum.high, low & centre)};
}

ALWAYS_INLINE row_sums moved(row_sums sums, ptrdiff_t bytes)
{
    return (row_sums){sums.low + bytes, sums.high + bytes};
}

ALWAYS_INLINE void count_rows(const uint8_t *plane, row_sums here, ptrdiff_t row_bytes, bool eights,
                              uint8_t *count)
{
    const row_sums above = moved(here, -row_bytes);
    const row_sums below = moved(here, row_bytes);
    /* Unrolled in full, GCC works out every address on its own and runs out of registers. */
#pragma GCC unroll 4
    for (ptrdiff_t at = 0; at < BATCH_BYTES; at += VECTOR_BYTES)
        store_count(load_sum(above, at), less_one(load_sum(here, at), load(plane + at)),
                    load_sum(below, at), eights, count + at);
}

/* Counts for a rule that ignores some neighbours. `keep` has all ones for those that count. */
static void count_some(const uint8_t *plane, size_t row_bytes, const vector keep[CW_CELLS],
                       uint8_t *count)
{
    for (size_t at = 0; at < BATCH_BYTES; at += VECTOR_BYTES) {
        const uint8_t *row = plane + at;
        const uint8_t *up = row - row_bytes;
        const uint8_t *down = row + row_bytes;
        store_count(add_three(load_west(up, true) & keep[CW_NW], load(up) & keep[CW_N],
                              load_east(up, true) & keep[CW_NE]),
                    add_two(load_west(row, true) & keep[CW_W], load_east(row, true) & keep[CW_E]),
                    add_three(load_west(down, true) & keep[CW_SW], load(down) & keep[CW_S],
                              load_east(down, true) & keep[CW_SE]),
                    false, count + at);
    }
}

/* Runs the circuit on one batch. `signals` points to each signal's batch; inputs are only read. */
ALWAYS_INLINE void interpret(const cw_circuit *circuit, uint8_t *const signals[])
{
    vector sum[BATCH] = {0};
    const cw_instruction *last = circuit->instructions + circuit->length - 1;
    const cw_instruction *next = circuit->instructions;
    /* Nearly every circuit starts with a load, and all end with a store: neither is dispatched. */
    if (next->operation == CW_OP_LOAD) {
        const uint8_t *operand = signals[next++->operand];
        FOR_EACH(BATCH, sum[i] = load(operand + i * VECTOR_BYTES))
    }
    for (; next < last; next++) {
        uint8_t *operand = signals[next->operand];
        switch ((cw_operation)next->operation) {
        case CW_OP_CLEAR:
            FOR_EACH(BATCH, sum[i] = (vector){0})
            break;
        case CW_OP_NOT:
            FOR_EACH(BATCH, sum[i] = ~sum[i])
            break;
        case CW_OP_LOAD:
            FOR_EACH(BATCH, sum[i] = load(operand + i * VECTOR_BYTES))
            break;
        case CW_OP_AND:
            FOR_EACH(BATCH, sum[i] &= load(operand + i * VECTOR_BYTES))
            break;
        case CW_OP_AND_NOT:
            FOR_EACH(BATCH, sum[i] = and_not(sum[i], load(operand + i * VECTOR_BYTES)))
            break;
        case CW_OP_OR:
            FOR_EACH(BATCH, sum[i] |= load(operand + i * VECTOR_BYTES))
            break;
        case CW_OP_OR_NOT:
            FOR_EACH(BATCH, sum[i] |= ~load(operand + i * VECTOR_BYTES))
            break;
        case CW_OP_STORE:
            FOR_EACH(BATCH, store(operand + i * VECTOR_BYTES, sum[i]))
            break;
        default:
            __builtin_unreachable();
        }
    }
    uint8_t *result = signals[last->operand];
    FOR_EACH(BATCH, store(result + i * VECTOR_BYTES, sum[i]))
}

/* The state of one step's adder. The workspace holds the signals first, and then the row sums. */
typedef struct {
    cw_stretch stretch;
    unsigned counted;
    bool all_eight, eights;
    row_sums sums[CW_MOST_COUNTED_CLASSES];
    vector keep[CW_CELLS];
} adder;

ALWAYS_INLINE void prepare_adder(adder *self, const cw_kernel *kernel, uint8_t *memory)
{
    const cw_stretch stretch = self->stretch;
    self->all_eight = kernel->layers.depth == CW_CELLS - 1;
    if (!self->all_eight) {
        memset(self->keep, 0, sizeof self->keep);
        for (unsigned layer = 0; layer < kernel->layers.depth; layer++)
            self->keep[kernel->layers.cells[layer]] = ~(vector){0};
        return;
    }
    const size_t margin = cw_copy_margin(stretch.row_bytes);
    const size_t size = stretch.length + 2 * margin;
    for (size_t class = 0; class < self->counted; class ++) {
        const uint8_t *plane = stretch.from + class * stretch.plane_bytes;
        uint8_t *first = memory + 2 * class * size + margin;
        const row_sums sums = {first, first + size};
        self->sums[class] = sums;
        if (rows_span_words(stretch.row_bytes))
            sum_rows(plane, stretch, true, sums);
        else
            sum_rows(plane, stretch, false, sums);
    }
}

ALWAYS_INLINE void count_batch(const adder *self, size_t at, uint8_t *counts)
{
    for (size_t class = 0; class < self->counted; class ++) {
        const uint8_t *plane = self->stretch.from + class * self->stretch.plane_bytes;
        uint8_t *count = counts + class * CW_COUNT_BITS * BATCH_BYTES;
        const ptrdiff_t row_bytes = (ptrdiff_t)self->stretch.row_bytes;
        if (self->all_eight && self->eights)
            count_rows(plane + at, moved(self->sums[class], (ptrdiff_t)at), row_bytes, true, count);
        else if (self->all_eight)
            count_rows(plane + at, moved(self->sums[class], (ptrdiff_t)at), row_bytes, false,
                       count);
        else
            count_some(plane + at, self->stretch.row_bytes, self->keep, count);
    }
}

ALWAYS_INLINE void step(const cw_kernel *kernel, uint8_t *memory, const cw_stretch *stretch,
                        unsigned planes, unsigned counted)
{
    const cw_planes_program *program = kernel->program;
    const cw_circuit *circuit = &program->circuit;

    uint8_t *signals[CW_MAX_SIGNALS];
    for (unsigned signal = 0; signal < circuit->signal_count; signal++)
        signals[signal] = memory + signal * (size_t)BATCH_BYTES;
    adder counter;
    counter.stretch = *stretch;
    counter.counted = counted;
    counter.eights = program->reads_eights;
    prepare_adder(&counter, kernel, memory + circuit->signal_count * (size_t)CW_GRAIN);

    for (size_t at = 0; at < counter.stretch.length; at += BATCH_BYTES) {
        for (unsigned plane = 0; plane < planes; plane++) {
            signals[plane] = counter.stretch.from + plane * counter.stretch.plane_bytes + at;
            signals[circuit->input_count + plane] =
                counter.stretch.to + plane * counter.stretch.plane_bytes + at;
        }
        count_batch(&counter, at, memory + planes * (size_t)BATCH_BYTES);
        interpret(circuit, signals);
    }
}

/* With two states the loops over planes and classes fall away. */
void CW_FOR_THIS_ISA(cw_step_planes)(const cw_kernel *kernel, void *workspace,
                                     const cw_stretch *stretch)
{
    const unsigned counted = kernel->layers.n_classes - 1;
    if (kernel->layout.planes == 1 && counted == 1)
        step(kernel, workspace, stretch, 1, 1);
    else
        step(kernel, workspace, stretch, kernel->layout.planes, counted);
}
