/* The bit-plane kernel: a compiled adder, then the rule's circuit, interpreted. */
#include "kernel/vector/steps.h"

#include "kernel/vector/vector.h"

/* The interpreter's accumulator is this many vectors: half the registers of an x86-64. */
enum { BATCH = 8, BATCH_BYTES = BATCH * VECTOR_BYTES };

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
    return (two_bits){odd ^ c, (a & b) | (odd & c)};
}

/* What the adder is told. The flags are constants at each call, so each mix gets its own loop. */
typedef struct {
    size_t row_bytes;
    bool carries;       /* rows span words, so bits must be carried from one to the next */
    bool masked;        /* some neighbours do not count */
    const vector *keep; /* for each cell, all ones if it does */
} adder;

ALWAYS_INLINE vector neighbor(adder self, const uint8_t *row, int dx, unsigned cell)
{
    const vector bits = dx < 0   ? load_west(row, self.carries)
                        : dx > 0 ? load_east(row, self.carries)
                                 : load(row);
    return self.masked ? bits & self.keep[cell] : bits;
}

/* Writes the four bits of the count for one batch, each into a batch of its own. */
ALWAYS_INLINE void count_batch(adder self, const uint8_t *plane, uint8_t *count)
{
    for (size_t at = 0; at < BATCH_BYTES; at += VECTOR_BYTES) {
        const uint8_t *row = plane + at;
        const uint8_t *up = row - self.row_bytes;
        const uint8_t *down = row + self.row_bytes;
        const two_bits above = add_three(neighbor(self, up, -1, CW_NW), neighbor(self, up, 0, CW_N),
                                         neighbor(self, up, 1, CW_NE));
        const two_bits beside =
            add_two(neighbor(self, row, -1, CW_W), neighbor(self, row, 1, CW_E));
        const two_bits below =
            add_three(neighbor(self, down, -1, CW_SW), neighbor(self, down, 0, CW_S),
                      neighbor(self, down, 1, CW_SE));
        const two_bits ones = add_three(above.low, beside.low, below.low);
        const two_bits twos = add_three(above.high, beside.high, below.high);
        const two_bits carried = add_two(twos.low, ones.high);
        const two_bits fours = add_two(twos.high, carried.high);
        store(count + at, ones.low);
        store(count + at + BATCH_BYTES, carried.low);
        store(count + at + 2 * (size_t)BATCH_BYTES, fours.low);
        store(count + at + 3 * (size_t)BATCH_BYTES, fours.high);
    }
}

static inline void count(adder self, const uint8_t *plane, uint8_t *bits)
{
    if (self.masked)
        count_batch((adder){self.row_bytes, true, true, self.keep}, plane, bits);
    else if (self.carries)
        count_batch((adder){self.row_bytes, true, false, NULL}, plane, bits);
    else
        count_batch((adder){self.row_bytes, false, false, NULL}, plane, bits);
}

/* `signals` has where each signal's batch is. Only those that are not inputs get written. */
static inline void interpret(const cw_circuit *circuit, uint8_t *const signals[])
{
    vector sum[BATCH] = {0};
    const cw_instruction *end = circuit->instructions + circuit->length;
    for (const cw_instruction *next = circuit->instructions; next < end; next++) {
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
            FOR_EACH(BATCH, sum[i] &= ~load(operand + i * VECTOR_BYTES))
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
        }
    }
}

void CW_FOR_THIS_ISA(cw_step_planes)(const cw_kernel *kernel, cw_workspace *workspace,
                                     const cw_stretch *stretch)
{
    const cw_circuit *circuit = kernel->program;
    const unsigned planes = kernel->layout.planes;
    const unsigned counted = kernel->layers.n_classes - 1;
    vector keep[CW_CELLS] = {0};
    for (unsigned layer = 0; layer < kernel->layers.depth; layer++)
        keep[kernel->layers.cells[layer]] = ~(vector){0};
    const adder counter = {stretch->row_bytes, rows_span_words(stretch->row_bytes),
                           kernel->layers.depth < CW_CELLS - 1, keep};

    uint8_t *signals[CW_MAX_SIGNALS];
    for (unsigned signal = 0; signal < circuit->signal_count; signal++)
        signals[signal] = (uint8_t *)workspace->memory + signal * (size_t)BATCH_BYTES;
    uint8_t *counts = (uint8_t *)workspace->memory + planes * (size_t)BATCH_BYTES;
    for (size_t at = 0; at < stretch->length; at += BATCH_BYTES) {
        for (unsigned plane = 0; plane < planes; plane++) {
            signals[plane] = stretch->from + plane * stretch->plane_bytes + at;
            signals[circuit->input_count + plane] = stretch->to + plane * stretch->plane_bytes + at;
        }
        for (unsigned class = 0; class < counted; class ++)
            count(counter, stretch->from + class * stretch->plane_bytes + at,
                  counts + class * (size_t)(CW_COUNT_BITS * BATCH_BYTES));
        interpret(circuit, signals);
    }
}
