/* Puts the nodes that are needed in order, and gives each a register.
 *
 * The nodes that serve only the second operand of one CW_DO_AND or the like are its region. If
 * they are costly, they come just before it, behind an instruction that skips them. Regions nest.
 */
#include <stdlib.h>

#include "kernel/general/nodes.h"

/* In picoseconds for a cell. */
enum { COST_OF_A_BYTE = 7, LEAST_COST_SKIPPED = 4 * COST_OF_A_BYTE };

/* A region has the number of the node that it serves. This is the one round all others. */
enum { OUTERMOST = 0 };

typedef struct {
    bool is_needed, is_phase;
    cw_node_number region;
    uint32_t depth;      /* of its own region */
    uint32_t size, cost; /* of its own region, with the inner ones */
    uint32_t position;   /* among the instructions */
    uint32_t cursor;     /* of its own region, which is filled from the end */
    uint32_t guard;      /* of its own region */
} placing;

typedef struct {
    cw_node_graph *graph;
    cw_general_program *program;
    placing *nodes;
    size_t count;
} scheduler;

static bool varies(const scheduler *self, cw_node_number node)
{
    return self->graph->facts[node].frequency == CW_FOR_CELL;
}

static uint32_t cost_of(const scheduler *self, cw_lane_operation operation)
{
    enum { DRAW = 50, GATHER = 250, FUNCTION = 1500, TERM = 20000, BASE = 10000 };
    switch (operation.op) {
    case CW_DO_CELLS:
    case CW_DO_ABSENT:
    case CW_DO_LAYER:
    case CW_DO_PHASE:
        return 0;
    case CW_DO_LOOKUP_JOINTLY:
        return 3 * COST_OF_A_BYTE;
    case CW_DO_SUM:
        return cw_summation_cost(&self->program->sums[operation.index].summation);
    case CW_DO_DRAW:
    case CW_DO_PICK:
    case CW_DO_RANDOM:
        return DRAW;
    case CW_DO_BASE:
        return (uint32_t)CW_MIN(BASE * self->program->expression->size, INT32_MAX);
    case CW_DO_TERM:
        return TERM;
    case CW_DO_SQRT:
    case CW_DO_EXP:
    case CW_DO_LOG:
        return FUNCTION;
    case CW_DO_STEP:
    case CW_DO_DIVIDE:
        return GATHER;
    default:
        return operation.op == CW_DO_LOOKUP && operation.lanes != CW_BYTES
                   ? GATHER
                   : COST_OF_A_BYTE * (uint32_t)CW_MAX(cw_lane_size(operation.lanes),
                                                       cw_lane_size(operation.from_lanes));
    }
}

static cw_node_number common_region(const scheduler *self, cw_node_number a, cw_node_number b)
{
    while (a != b) {
        if (self->nodes[a].depth >= self->nodes[b].depth)
            a = self->nodes[a].region;
        else
            b = self->nodes[b].region;
    }
    return a;
}

static void need(const scheduler *self, cw_node_number node, cw_node_number region)
{
    placing *needed = &self->nodes[node];
    if (varies(self, node))
        needed->region = needed->is_needed ? common_region(self, needed->region, region) : region;
    needed->is_needed = true;
}

static void find_regions(const scheduler *self)
{
    for (cw_node_number node = (cw_node_number)self->count; node-- > 1;) {
        placing *each = &self->nodes[node];
        const cw_lane_operation operation = cw_operation_of(self->graph, node);
        each->is_phase = operation.op == CW_DO_PHASE;
        each->depth = self->nodes[each->region].depth + 1;
        for (unsigned i = 0; each->is_needed && i < CW_OPERANDS; i++)
            need(self, operation.operands[i],
                 i == 1 && operation.op >= CW_DO_AND ? node : each->region);
    }
}

static bool is_skipped(const placing *node)
{
    return node->cost >= LEAST_COST_SKIPPED || node->is_phase;
}

/* Sets where each part of the program starts. */
static void measure_regions(const scheduler *self)
{
    size_t counts[CW_FOR_CELL] = {0};
    for (cw_node_number node = 0; node < self->count; node++) {
        const placing *each = &self->nodes[node];
        if (each->is_needed && !varies(self, node)) {
            counts[self->graph->facts[node].frequency]++;
        } else if (each->is_needed) {
            placing *region = &self->nodes[each->region];
            const uint64_t cost = (uint64_t)region->cost + each->cost +
                                  cost_of(self, cw_operation_of(self->graph, node));
            region->size += 1 + each->size + is_skipped(each);
            region->cost = (uint32_t)CW_MIN(cost, INT32_MAX);
        }
    }
    cw_general_program *program = self->program;
    program->first_for_row = counts[CW_FOR_AREA];
    program->first_for_piece = program->first_for_row + counts[CW_FOR_ROW];
    program->count = program->first_for_piece + self->nodes[OUTERMOST].size;
    program->cost = self->nodes[OUTERMOST].cost;
}

static void find_positions(const scheduler *self)
{
    const cw_general_program *program = self->program;
    size_t ends[CW_FOR_CELL] = {program->first_for_row, program->first_for_piece};
    self->nodes[OUTERMOST].cursor = (uint32_t)program->count;
    for (cw_node_number node = (cw_node_number)self->count; node-- > 1;) {
        placing *each = &self->nodes[node];
        placing *region = &self->nodes[each->region];
        if (each->is_needed && !varies(self, node)) {
            each->position = (uint32_t)--ends[self->graph->facts[node].frequency];
        } else if (each->is_needed) {
            each->cursor = each->position = --region->cursor;
            region->cursor -= each->size + is_skipped(each);
            each->guard =
                is_skipped(each) ? cw_operation_of(self->graph, node).operands[0] : region->guard;
        }
    }
}

static uint16_t stride_of(const scheduler *self, cw_node_number node)
{
    const size_t size = cw_lane_size(cw_operation_of(self->graph, node).lanes);
    return varies(self, node) ? (uint16_t)(CW_BLOCK_CELLS * size) : 0;
}

static void write_instruction(const scheduler *self, cw_node_number node)
{
    const placing *each = &self->nodes[node];
    const cw_node_number guard = self->nodes[each->region].guard;
    cw_lane_instruction *written = &self->program->instructions[each->position];
    *written =
        (cw_lane_instruction){cw_operation_of(self->graph, node), self->nodes[guard].position,
                              .guard_stride = stride_of(self, guard)};
    for (unsigned i = 0; i < CW_OPERANDS; i++) {
        uint32_t *operand = &written->operation.operands[i];
        written->strides[i] = stride_of(self, *operand);
        *operand = self->nodes[*operand].position;
    }
    if (node != OUTERMOST && is_skipped(each))
        self->program->instructions[each->position - each->size - 1] =
            (cw_lane_instruction){{.operands = {written->operation.operands[0]},
                                   .index = each->position,
                                   .op = CW_DO_SKIP},
                                  .strides = {written->strides[0]}};
}

static cw_status keep_table(const scheduler *self, cw_lane_operation *lookup, uint32_t *kept)
{
    cw_general_program *program = self->program;
    const cw_value_table *values = cw_interned(&self->graph->tables, lookup->index);
    const size_t count = (size_t)lookup->number;
    if (!*kept || program->tables[*kept - 1].bytes.count < count) {
        CW_TRY(CW_RESERVE(program->tables, program->table_capacity, program->table_count + 1));
        cw_lookup_table *table = &program->tables[program->table_count++];
        uint8_t bytes[CW_BYTE_ENTRIES];
        for (unsigned i = 0; i < CW_BYTE_ENTRIES; i++)
            bytes[i] = cw_is_index(values->of[i], CW_BYTE_ENTRIES) ? (uint8_t)values->of[i] : 0;
        table->bytes = cw_shuffle_table_of(bytes, count);
        memcpy(table->doubles, values->of, sizeof table->doubles);
        *kept = (uint32_t)program->table_count;
    }
    lookup->index = *kept - 1;
    return CW_OK;
}

static cw_status note_inputs(const scheduler *self)
{
    cw_general_program *program = self->program;
    uint32_t *kept = calloc(self->graph->tables.count + 1, sizeof *kept); /* numbers, plus one */
    cw_status status = kept ? CW_OK : CW_ERR_MEMORY;
    for (size_t i = 0; status == CW_OK && i < program->count; i++) {
        cw_lane_operation *each = &program->instructions[i].operation;
        const uint64_t layer = each->op == CW_DO_LAYER ? UINT64_C(1) << each->index : 0;
        program->layers_read |= layer;
        program->layers_read_beside |= each->dx || each->dy ? layer : 0;
        program->reads_absent |=
            each->op == CW_DO_ABSENT ||
            (each->op == CW_DO_SUM && program->sums[each->index].counts_absent);
        if (each->op == CW_DO_LOOKUP || each->op == CW_DO_LOOKUP_JOINTLY)
            status = keep_table(self, each, &kept[each->index]);
    }
    free(kept);
    return status;
}

/* Registers are used again as soon as they are free, so that few are in the cache. The array of
 * last uses also links the free ones, through the instructions that last had them. */
static cw_status assign_registers(cw_general_program *program)
{
    uint32_t *last_use = calloc(program->count, sizeof *last_use);
    if (!last_use)
        return CW_ERR_MEMORY;
    for (uint32_t i = 0; i < program->count; i++)
        for (unsigned k = 0; k < CW_OPERANDS; k++)
            last_use[program->instructions[i].operation.operands[k]] = i;
    last_use[program->fault] = UINT32_MAX;
    uint32_t first_free[CW_LANE_TYPES] = {0};
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < program->count; i++) {
        cw_lane_instruction *each = &program->instructions[i];
        const cw_lane_type lanes = each->operation.lanes;
        if (each->operation.op <= CW_DO_SUM || each->operation.op == CW_DO_SKIP)
            continue;
        each->offset =
            first_free[lanes] ? program->instructions[first_free[lanes]].offset : (uint32_t)bytes;
        if (first_free[lanes])
            first_free[lanes] = last_use[first_free[lanes]] & INT32_MAX;
        else
            bytes += i < program->first_for_piece
                         ? CW_BLOCK_CELLS * cw_lane_size(lanes)
                         : CW_PIECE_CELLS * cw_lane_size(lanes) + CW_CACHE_LINE;
        for (unsigned k = 0; k < CW_OPERANDS; k++) {
            const uint32_t used = each->operation.operands[k];
            const cw_lane_operation *source = &program->instructions[used].operation;
            if (used < program->first_for_piece || last_use[used] != i || source->op <= CW_DO_SUM)
                continue;
            last_use[used] = first_free[source->lanes] | ~(uint32_t)INT32_MAX;
            first_free[source->lanes] = used;
        }
    }
    free(last_use);
    /* An operand that has been skipped may be read from the start. */
    program->register_bytes = (size_t)CW_MAX(bytes, CW_PIECE_CELLS * sizeof(double));
    return bytes <= INT32_MAX ? CW_OK : CW_ERR_LIMIT;
}

/* The node as a whole piece of bytes that an instruction has written. */
static cw_node_number written_out(cw_node_graph *graph, cw_node_number node)
{
    node = cw_node_in_lanes(graph, node, CW_BYTES);
    if (graph->facts[node].frequency == CW_FOR_CELL && cw_operation_of(graph, node).op > CW_DO_SUM)
        return node;
    const cw_node_number cells =
        cw_node_add(graph, (cw_lane_operation){.op = CW_DO_CELLS}, cw_whole_from(0, UINT8_MAX));
    return cw_node_add(graph,
                       (cw_lane_operation){.operands = {cells, node, node}, .op = CW_DO_SELECT},
                       graph->facts[node]);
}

cw_node_number cw_node_phase(cw_node_graph *graph, unsigned phase, cw_node_number is_due,
                             cw_node_number next_state, cw_node_number others)
{
    next_state = written_out(graph, next_state);
    cw_lane_operation result = cw_operation_of(graph, next_state);
    result.result_of = phase + 1;
    next_state = cw_node_add(graph, result, graph->facts[next_state]);
    return cw_node_add(
        graph, (cw_lane_operation){.operands = {is_due, next_state, others}, .op = CW_DO_PHASE},
        cw_whole_from(0, 1));
}

static cw_status schedule(const scheduler *self, cw_node_number phases, cw_node_number fault)
{
    cw_general_program *program = self->program;
    need(self, CW_NODE_TRUE, OUTERMOST);
    need(self, phases, OUTERMOST);
    need(self, fault, OUTERMOST);
    find_regions(self);
    measure_regions(self);
    find_positions(self);
    program->instructions = calloc(program->count, sizeof *program->instructions);
    if (!program->instructions)
        return CW_ERR_MEMORY;
    for (cw_node_number node = 0; node < self->count; node++)
        if (self->nodes[node].is_needed)
            write_instruction(self, node);
    program->fault = self->nodes[fault].position;
    CW_TRY(note_inputs(self));
    return assign_registers(program);
}

cw_status cw_schedule_nodes(cw_node_graph *graph, cw_node_number phases, cw_node_number fault)
{
    fault = fault == CW_NODE_FALSE ? 0 : written_out(graph, fault);
    CW_TRY(graph->status);
    const size_t count = graph->operations.count;
    const scheduler self = {graph, graph->program, calloc(count, sizeof(placing)), count};
    const cw_status status = self.nodes ? schedule(&self, phases, fault) : CW_ERR_MEMORY;
    free(self.nodes);
    return status;
}
