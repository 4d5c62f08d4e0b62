/* From a kernel's circuit to a netlist. */
#include "kernel/generated/generated.h"

#include "kernel/generated/x86.h"
#include "kernel/vector/steps.h"

typedef struct {
    const cw_kernel *kernel;
    const cw_geometry *geometry;
    cw_netlist netlist;
    bool counts[3][3]; /* by dy and dx, from -1 */
} builder;

static ptrdiff_t offset_of(const builder *self, unsigned plane, int row)
{
    return (ptrdiff_t)(plane * self->geometry->plane_bytes) +
           row * (ptrdiff_t)self->geometry->row_bytes;
}

/* The sum of one of the three lines of neighbours. With bytes across, a line is a row, whose sum
 * three rows of cells share. Otherwise it is a column, which is summed in place and then shifted.
 */
static cw_wire_sum sum_line(builder *self, unsigned plane, int row, int line)
{
    /* In this order, the line through the cell reuses a part of another line's sum. */
    static const int order[] = {-1, 1, 0};
    const bool is_row = self->geometry->bytes_across;
    cw_wire cells[3];
    for (size_t i = 0; i < 3; i++) {
        const int dx = is_row ? order[i] : line;
        const int dy = is_row ? line : order[i];
        cells[i] =
            self->counts[dy + 1][dx + 1]
                ? cw_wire_load(&self->netlist, offset_of(self, plane, row + dy) + (is_row ? dx : 0))
                : CW_ZEROS;
    }
    const cw_wire_sum sum = cw_wire_add(&self->netlist, cells[0], cells[1], cells[2]);
    const int shift = is_row ? 0 : -line;
    const cw_wire low = cw_wire_shift(&self->netlist, sum.low, shift);
    return (cw_wire_sum){low, cw_wire_shift(&self->netlist, sum.high, shift)};
}

static void count_neighbors(builder *self, unsigned plane, int row, cw_wire count[CW_COUNT_BITS])
{
    cw_netlist *netlist = &self->netlist;
    cw_wire_sum lines[3];
    for (int line = -1; line <= 1; line++)
        lines[line + 1] = sum_line(self, plane, row, line);
    const cw_wire_sum ones = cw_wire_add(netlist, lines[0].low, lines[1].low, lines[2].low);
    const cw_wire_sum twos = cw_wire_add(netlist, lines[0].high, lines[1].high, lines[2].high);
    const cw_wire_sum carried = cw_wire_add(netlist, twos.low, ones.high, CW_ZEROS);
    const cw_wire_sum fours = cw_wire_add(netlist, twos.high, carried.high, CW_ZEROS);
    count[0] = ones.low;
    count[1] = carried.low;
    count[2] = fours.low;
    count[3] = fours.high;
}

static cw_wire operate(cw_netlist *netlist, cw_operation operation, cw_wire accumulator,
                       cw_wire operand)
{
    static const unsigned tables[] = {
        [CW_OP_AND] = CW_AND, [CW_OP_AND_NOT] = CW_AND_NOT, [CW_OP_OR] = CW_OR};
    switch (operation) {
    case CW_OP_CLEAR:
        return CW_ZEROS;
    case CW_OP_NOT:
        return cw_wire_gate(netlist, CW_XOR, accumulator, CW_ONES);
    case CW_OP_LOAD:
        return operand;
    case CW_OP_OR_NOT:
        return cw_wire_gate(netlist, CW_OR, accumulator,
                            cw_wire_gate(netlist, CW_XOR, operand, CW_ONES));
    default:
        return cw_wire_gate(netlist, tables[operation], accumulator, operand);
    }
}

static void step_row(builder *self, int row)
{
    const cw_circuit *circuit = &((const cw_planes_program *)self->kernel->program)->circuit;
    const unsigned planes = self->kernel->layout.planes;
    cw_wire signals[CW_MAX_SIGNALS] = {0};
    for (unsigned plane = 0; plane + 1 < self->kernel->layers.n_classes; plane++)
        count_neighbors(self, plane, row, &signals[planes + plane * CW_COUNT_BITS]);
    for (unsigned plane = 0; plane < planes; plane++)
        signals[plane] = cw_wire_load(&self->netlist, offset_of(self, plane, row));
    cw_wire accumulator = CW_ZEROS;
    for (const cw_instruction *next = circuit->instructions;
         next < circuit->instructions + circuit->length; next++) {
        const unsigned output = next->operand - circuit->input_count;
        if (next->operation != CW_OP_STORE)
            accumulator =
                operate(&self->netlist, next->operation, accumulator, signals[next->operand]);
        else
            signals[next->operand] = accumulator;
        if (next->operation == CW_OP_STORE && output < planes)
            cw_wire_store(&self->netlist, offset_of(self, output, row), accumulator);
    }
}

cw_generated cw_generate(const cw_kernel *kernel, const cw_geometry *geometry)
{
    const unsigned vector_bytes = kernel->instruction_set->generated_bytes;
    const size_t span =
        kernel->layout.planes * geometry->plane_bytes + (geometry->rows + 2) * geometry->row_bytes;
    if (vector_bytes == 0 || span > INT32_MAX)
        return (cw_generated){0};
    builder self = {kernel, geometry, cw_netlist_create(vector_bytes == 64), {{false}}};
    for (unsigned layer = 0; layer < kernel->layers.depth; layer++) {
        const cw_direction *neighbor = &cw_directions[kernel->layers.cells[layer]];
        self.counts[neighbor->dy + 1][neighbor->dx + 1] = true;
    }
    for (unsigned row = 0; row < geometry->rows; row++)
        step_row(&self, (int)row);
    cw_generated made = {0};
    if (self.netlist.status == CW_OK)
        made.pages = cw_x86_assemble(&self.netlist, vector_bytes);
    /* POSIX lets an address be called, though C has no cast for that. */
    memcpy(&made.step, &made.pages.at, sizeof made.step);
    cw_interner_clear(&self.netlist.parts);
    return made;
}
