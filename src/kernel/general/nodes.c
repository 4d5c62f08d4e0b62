#include "kernel/general/nodes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

void cw_node_graph_init(cw_node_graph *self, cw_general_program *program)
{
    *self = (cw_node_graph){program, .operations.record_size = sizeof(cw_lane_operation),
                            .tables.record_size = sizeof(cw_value_table)};
    cw_node_constant(self, 1);
    cw_node_constant(self, 0);
}

void cw_node_graph_clear(cw_node_graph *self)
{
    cw_interner_clear(&self->operations);
    cw_interner_clear(&self->tables);
    free(self->facts);
}

cw_lane_type cw_lanes_for(cw_node_facts facts)
{
    if (!facts.is_whole || facts.least < INT32_MIN || facts.most > INT32_MAX)
        return CW_DOUBLES;
    return facts.least >= 0 && facts.most <= UINT8_MAX           ? CW_BYTES
           : facts.least >= INT16_MIN && facts.most <= INT16_MAX ? CW_SHORTS
                                                                 : CW_INTS;
}

static cw_frequency frequency_of(const cw_node_graph *self, const cw_lane_operation *operation)
{
    if (operation->op == CW_DO_CONSTANT || operation->op == CW_DO_GENERATION)
        return CW_FOR_AREA;
    if (operation->op <= CW_DO_BASE)
        return operation->op == CW_DO_Y ? CW_FOR_ROW : CW_FOR_CELL;
    cw_frequency frequency = CW_FOR_AREA;
    for (unsigned i = 0; i < CW_OPERANDS; i++)
        frequency = CW_MAX(frequency, self->facts[operation->operands[i]].frequency);
    return frequency;
}

cw_node_number cw_node_add(cw_node_graph *self, cw_lane_operation operation, cw_node_facts facts)
{
    const size_t count = self->operations.count;
    cw_node_number node = CW_NODE_FALSE;
    if (self->status == CW_OK)
        self->status = count < CW_MAX_GENERAL_OPERATIONS
                           ? CW_RESERVE(self->facts, self->capacity, count + 1)
                           : CW_ERR_LIMIT;
    if (self->status == CW_OK)
        self->status = cw_intern(&self->operations, &operation, &node);
    if (self->status == CW_OK && node == count)
        self->facts[node] = (cw_node_facts){facts.least, facts.most, facts.is_whole,
                                            .frequency = frequency_of(self, &operation)};
    return node;
}

cw_node_number cw_node_constant(cw_node_graph *self, double number)
{
    const cw_node_facts facts = {number, number, .is_whole = number == floor(number)};
    return cw_node_add(self,
                       (cw_lane_operation){number == 0 ? 0 : number, .op = CW_DO_CONSTANT,
                                           .lanes = cw_lanes_for(facts)},
                       facts);
}

static cw_node_number converted(cw_node_graph *self, cw_node_number node, cw_lane_type lanes)
{
    const cw_lane_operation from = cw_operation_of(self, node);
    if (from.lanes == lanes)
        return node;
    const cw_lane_operation constant = {from.number, .op = CW_DO_CONSTANT, .lanes = lanes};
    const cw_lane_operation conversion = {
        .operands = {node}, .op = CW_DO_CONVERT, .lanes = lanes, .from_lanes = from.lanes};
    return cw_node_add(self, from.op == CW_DO_CONSTANT ? constant : conversion, self->facts[node]);
}

cw_node_number cw_node_in_lanes(cw_node_graph *self, cw_node_number node, cw_lane_type lanes)
{
    if (cw_operation_of(self, node).lanes == CW_FLOATS)
        node = converted(self, node, CW_DOUBLES);
    return converted(self, node, lanes);
}

cw_node_number cw_node_unary(cw_node_graph *self, cw_lane_operation operation, cw_node_number a,
                             cw_node_facts facts)
{
    operation.operands[0] = cw_node_in_lanes(self, a, operation.from_lanes);
    return cw_node_add(self, operation, facts);
}

cw_node_number cw_node_binary(cw_node_graph *self, cw_lane_operation operation, cw_node_number a,
                              cw_node_number b, cw_node_facts facts)
{
    operation.operands[0] = cw_node_in_lanes(self, a, operation.from_lanes);
    operation.operands[1] = cw_node_in_lanes(self, b, operation.from_lanes);
    return cw_node_add(self, operation, facts);
}

cw_node_number cw_node_narrowed(cw_node_graph *self, cw_node_number node, double least, double most)
{
    const cw_node_facts facts = cw_whole_from(least, most);
    if (self->facts[node].is_whole && self->facts[node].least >= least &&
        self->facts[node].most <= most)
        return node;
    const cw_lane_type held = cw_operation_of(self, node).lanes;
    /* The bounds are no part of what it does, but keep it apart from other conversions. */
    const cw_lane_operation conversion = {most,
                                          .index = (uint32_t)(int32_t)least,
                                          .neighbor = 1,
                                          .op = CW_DO_CONVERT,
                                          .lanes = cw_lanes_for(facts),
                                          .from_lanes = held == CW_FLOATS ? CW_DOUBLES : held};
    return cw_node_unary(self, conversion, node, facts);
}

static cw_lane_type lanes_for_both(const cw_node_graph *self, cw_node_number a, cw_node_number b)
{
    return CW_MAX(cw_lanes_for(self->facts[a]), cw_lanes_for(self->facts[b]));
}

static bool is_number(const cw_node_graph *self, cw_node_number node, double number)
{
    return cw_node_is_constant(self, node) && self->facts[node].least == number;
}

cw_node_number cw_node_arithmetic(cw_node_graph *self, cw_action op, cw_node_number a,
                                  cw_node_number b, cw_node_facts facts)
{
    const double neutral = op == CW_DO_MULTIPLY;
    const bool wraps_well = op <= CW_DO_MULTIPLY;
    if (facts.least == facts.most && fabs(facts.least) < DBL_MAX)
        return cw_node_constant(self, facts.least);
    if (wraps_well && is_number(self, b, neutral))
        return a;
    if (wraps_well && op != CW_DO_SUBTRACT && is_number(self, a, neutral))
        return b;
    /* A sum or a product that fits the lanes comes out right even if its operands do not fit. */
    const cw_lane_type operands = lanes_for_both(self, a, b);
    const cw_lane_type lanes = op == CW_DO_DIVIDE || operands == CW_DOUBLES ? CW_DOUBLES
                               : wraps_well                                 ? cw_lanes_for(facts)
                                                                            : operands;
    return cw_node_binary(self, cw_all_in(lanes, op), a, b, facts);
}

cw_node_number cw_node_compare(cw_node_graph *self, cw_action op, cw_node_number a,
                               cw_node_number b)
{
    const cw_lane_operation test = {.op = op, .from_lanes = lanes_for_both(self, a, b)};
    return cw_node_binary(self, test, a, b, cw_whole_from(0, 1));
}

cw_node_number cw_node_truth(cw_node_graph *self, cw_node_number node)
{
    const cw_node_facts facts = self->facts[node];
    if (facts.least > 0 || facts.most < 0)
        return CW_NODE_TRUE;
    if (facts.is_whole && facts.least == 0 && facts.most <= 1)
        return facts.most == 0 ? CW_NODE_FALSE : cw_node_in_lanes(self, node, CW_BYTES);
    return cw_node_compare(self, CW_DO_UNEQUAL, node, CW_NODE_FALSE);
}

cw_node_number cw_node_not(cw_node_graph *self, cw_node_number test)
{
    if (test <= CW_NODE_FALSE)
        return test == CW_NODE_TRUE ? CW_NODE_FALSE : CW_NODE_TRUE;
    return cw_node_compare(self, CW_DO_EQUAL, test, CW_NODE_FALSE);
}
