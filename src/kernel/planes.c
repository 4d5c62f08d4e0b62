/* Prepares the bit-plane kernel, for rules that count. An adder counts the neighbours in each class
 * but that of state 0, and a circuit turns those counts and the centre into the next state.
 *
 * A state's code starts with a bit for each counted class, so the adder reads its input straight
 * from a plane. The other bits number the state within its class. */
#include <stdlib.h>

#include "kernel/vector/steps.h"

static bool choose_codes(const cw_layers *layers, cw_layout *layout)
{
    const unsigned counted = layers->n_classes - 1;
    unsigned members[CW_MOST_COUNTED_CLASSES + 1] = {0};
    *layout = (cw_layout){.bits = true};
    for (unsigned state = 0; state < layers->n_states; state++) {
        const unsigned class = layers->class_of[state];
        const unsigned code = (1U << class >> 1) | members[class]++ << counted;
        if (code >= 1U << CW_MAX_PLANES)
            return false;
        layout->code_of[state] = (uint8_t)code;
        layout->state_of[code] = (uint8_t)state;
        while (code >> layout->planes != 0)
            layout->planes++;
    }
    return true;
}

typedef struct {
    const cw_kernel *kernel;
    cw_truth_row rows[CW_MAX_TRUTH_ROWS];
    unsigned row_count; /* may pass CW_MAX_TRUTH_ROWS; the excess is not stored */
} truth_table;

/* Adds a row for each way to fill the remaining layers with classes from `lowest` up. */
static void add_rows(truth_table *table, unsigned layer, uint32_t node, unsigned lowest,
                     uint32_t inputs)
{
    const cw_layers *layers = &table->kernel->layers;
    const cw_layout *layout = &table->kernel->layout;
    if (layer == layers->depth) {
        if (table->row_count < CW_MAX_TRUTH_ROWS)
            table->rows[table->row_count] = (cw_truth_row){inputs, layout->code_of[node]};
        table->row_count++;
        return;
    }
    for (unsigned class = lowest; class < layers->n_classes; class ++) {
        const uint32_t one = class ? 1U << (layout->planes + (class - 1) * CW_COUNT_BITS) : 0;
        add_rows(table, layer + 1, layers->steps[node + class], class, inputs + one);
    }
}

static cw_status find_circuit(const cw_kernel *kernel, cw_circuit *circuit)
{
    truth_table *table = malloc(sizeof *table);
    if (!table)
        return CW_ERR_MEMORY;
    table->kernel = kernel;
    table->row_count = 0;
    for (unsigned state = 0; state < kernel->layers.n_states; state++)
        add_rows(table, 0, kernel->layers.first[state], 0, kernel->layout.code_of[state]);
    circuit->input_count = kernel->layout.planes + (kernel->layers.n_classes - 1) * CW_COUNT_BITS;
    circuit->output_count = kernel->layout.planes;
    const cw_status status = table->row_count > CW_MAX_TRUTH_ROWS
                                 ? CW_ERR_LIMIT
                                 : cw_circuit_find(table->rows, table->row_count, circuit);
    free(table);
    return status;
}

/* The circuit is not known yet. It takes a few instructions for each plane, seldom more. */
static unsigned estimate(const cw_kernel *kernel)
{
    enum { COST_OF_A_COUNT = 15, COST_OF_A_PLANE = 6 };
    const cw_layers *layers = &kernel->layers;
    cw_layout layout;
    if (layers->n_classes - 1 > CW_MOST_COUNTED_CLASSES || !cw_layers_only_count(layers) ||
        !choose_codes(layers, &layout))
        return CW_UNSUITABLE;
    return COST_OF_A_COUNT * (layers->n_classes - 1) + COST_OF_A_PLANE * layout.planes;
}

static void step_windows_directly(const cw_kernel *kernel, void *workspace,
                                  const cw_stretch *stretch)
{
    if (stretch->row_bytes == CW_WINDOW_ROW_BYTES && stretch->plane_bytes == CW_WINDOW_PLANE_BYTES)
        kernel->for_windows.step(stretch->from, stretch->to, stretch->length);
    else
        kernel->instruction_set->planes(kernel, workspace, stretch);
}

static cw_status prepare(cw_kernel *kernel)
{
    choose_codes(&kernel->layers, &kernel->layout);
    cw_planes_program *program = calloc(1, sizeof *program);
    kernel->program = program;
    CW_TRY(program ? find_circuit(kernel, &program->circuit) : CW_ERR_MEMORY);
    for (unsigned i = 0; i < program->circuit.length; i++) {
        const unsigned signal = program->circuit.instructions[i].operand;
        program->reads_eights |=
            signal >= kernel->layout.planes && signal < program->circuit.input_count &&
            (signal - kernel->layout.planes) % CW_COUNT_BITS == CW_COUNT_BITS - 1;
    }
    kernel->fixed_workspace = program->circuit.signal_count * (size_t)CW_GRAIN;
    kernel->plane_copies = 2 * (kernel->layers.n_classes - 1); /* two bits of each row sum */
    kernel->for_windows =
        cw_generate(kernel, &(cw_geometry){false, CW_WINDOW_ROW_BYTES, CW_WINDOW_PLANE_BYTES, 1});
    kernel->step =
        kernel->for_windows.step ? step_windows_directly : kernel->instruction_set->planes;
    /* With vectors of 24 bytes, generated code would be level with the interpreter. */
    if (kernel->for_windows.step)
        kernel->cost = kernel->cost * 24 / kernel->instruction_set->generated_bytes;
    return CW_OK;
}

const cw_kernel_kind cw_kernel_planes = {
    .name = "planes",
    .suits = "rules that count the neighbours in a few classes of states",
    .estimate = estimate,
    .prepare = prepare,
};
