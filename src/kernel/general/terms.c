/* Turns one operation of an expression into nodes. Whatever is quicker must give the very bits of
 * cw_term_apply, and CW_DO_TERM falls back on that. */
#include <float.h>
#include <math.h>

#include "kernel/general/nodes.h"

typedef struct {
    cw_node_graph *graph;
    const cw_term *term;
    cw_node_number a, b;
    cw_node_facts facts; /* of the result */
    bool may_fault;      /* although the operands have values */
} operation;

static cw_interval interval_of(const cw_node_graph *graph, cw_node_number node)
{
    return (cw_interval){graph->facts[node].least, graph->facts[node].most, false};
}

static bool is_small_whole(const cw_node_graph *graph, cw_node_number node)
{
    const cw_node_facts facts = graph->facts[node];
    return facts.is_whole && facts.least > -CW_LARGEST_WHOLE && facts.most < CW_LARGEST_WHOLE;
}

static bool fits_sixteen_bits(const cw_node_graph *graph, cw_node_number node)
{
    const cw_node_facts facts = graph->facts[node];
    return facts.is_whole && facts.least >= 0 && facts.most <= UINT16_MAX;
}

/* Gives the fault of a node that may be beyond the term's type, or not a number at all. */
static cw_lowered checked(const operation *self, cw_node_number node)
{
    cw_node_graph *graph = self->graph;
    if (!self->may_fault)
        return cw_faultless(node);
    const cw_lane_operation test = {
        self->term->is_real ? (double)INFINITY : CW_LARGEST_WHOLE, .op = CW_DO_BEYOND,
        .from_lanes = !self->term->is_real && cw_operation_of(graph, node).lanes <= CW_INTS
                          ? CW_INTS
                          : CW_DOUBLES};
    const cw_node_number fault = cw_node_unary(graph, test, node, cw_whole_from(0, 1));
    return (cw_lowered){self->term->is_real
                            ? node
                            : cw_node_narrowed(graph, node, self->facts.least, self->facts.most),
                        fault};
}

static cw_lowered cell_by_cell(const operation *self)
{
    const cw_lane_operation term = {self->term->is_real, .index = self->term->kind,
                                    .op = CW_DO_TERM, .lanes = CW_DOUBLES,
                                    .from_lanes = CW_DOUBLES};
    return checked(self, cw_node_binary(self->graph, term, self->a, self->b, self->facts));
}

/* The node may be shared with a real term, so its bounds are not those of a whole one. */
static cw_lowered arithmetic(const operation *self, cw_action op)
{
    cw_node_graph *graph = self->graph;
    cw_node_facts facts = self->facts;
    if (self->may_fault) {
        const cw_interval range = cw_operation_range(
            graph->program->expression, &(cw_term){self->term->kind, .is_real = true},
            interval_of(graph, self->a), interval_of(graph, self->b));
        facts.least = range.least;
        facts.most = range.most;
    }
    return checked(self, cw_node_arithmetic(graph, op, self->a, self->b, facts));
}

static bool is_power_of_two(double number, int *exponent)
{
    const bool is_one = frexp(number, exponent) == 0.5;
    --*exponent;
    return is_one;
}

static cw_node_number shifted(cw_node_graph *graph, cw_lane_type lanes, cw_node_number node,
                              int bits, cw_node_facts facts)
{
    const cw_lane_operation shift = {bits, .op = CW_DO_SHIFT, .lanes = lanes, .from_lanes = lanes};
    return cw_node_unary(graph, shift, node, facts);
}

/* 0 unless some factor turns the division into a multiplication for all these dividends. */
static cw_node_number quotient_by_multiplying(const operation *self, cw_node_facts facts)
{
    cw_node_graph *graph = self->graph;
    const double most = graph->facts[self->a].most;
    const double divisor = graph->facts[self->b].least;
    if (graph->facts[self->a].least < 0 || most > INT16_MAX)
        return 0;
    for (int shift = 0; shift < 16; shift++) {
        const double scale = ldexp(1, 16 + shift);
        const double factor = ceil(scale / divisor);
        if (factor > UINT16_MAX || (factor * divisor - scale) * most >= scale)
            continue;
        const cw_node_number product = cw_node_binary(
            graph, cw_all_in(CW_SHORTS, CW_DO_HIGH_HALF), self->a, cw_node_constant(graph, factor),
            shift == 0 ? facts : cw_whole_from(0, floor(most * factor / 0x1p16)));
        return shift == 0 ? product : shifted(graph, CW_SHORTS, product, shift, facts);
    }
    return 0;
}

static cw_node_number rounded_down(cw_node_graph *graph, cw_node_number node, cw_node_facts facts)
{
    const cw_lane_operation rounding = {
        .op = CW_DO_FLOOR, .lanes = CW_INTS, .from_lanes = CW_DOUBLES};
    return cw_node_unary(graph, rounding, node, facts);
}

/* Whole numbers that are not 0 make no dividend larger. */
static cw_node_number real_quotient(const operation *self)
{
    cw_node_graph *graph = self->graph;
    const cw_interval a = interval_of(graph, self->a);
    cw_interval b = interval_of(graph, self->b);
    b.least += b.least == 0 && graph->facts[self->b].is_whole;
    cw_interval range = cw_operation_range(graph->program->expression,
                                           &(cw_term){CW_TERM_DIVIDE, .is_real = true}, a, b);
    if (b.least <= 0 && b.most >= 0 && graph->facts[self->b].is_whole)
        range = (cw_interval){CW_MIN(a.least, -a.most), CW_MAX(a.most, -a.least), false};
    const cw_node_facts facts = {range.least, range.most, .is_whole = false};
    int exponent;
    if (cw_node_is_constant(graph, self->b) && is_power_of_two(b.most, &exponent) &&
        exponent > DBL_MIN_EXP && exponent < -DBL_MIN_EXP)
        return cw_node_arithmetic(graph, CW_DO_MULTIPLY, self->a,
                                  cw_node_constant(graph, 1 / b.most), facts);
    return cw_node_arithmetic(graph, CW_DO_DIVIDE, self->a, self->b, facts);
}

static cw_node_number whole_quotient(const operation *self)
{
    cw_node_graph *graph = self->graph;
    const cw_node_number real = real_quotient(self);
    const cw_node_facts facts =
        cw_whole_from(floor(graph->facts[real].least), floor(graph->facts[real].most));
    const double divisor = graph->facts[self->b].least;
    int exponent;
    if (facts.least == facts.most)
        return cw_node_constant(graph, facts.least);
    if (!cw_node_is_constant(graph, self->b) || divisor <= 0)
        return rounded_down(graph, real, facts);
    const cw_lane_type lanes = CW_MAX(cw_lanes_for(graph->facts[self->a]), CW_SHORTS);
    if (is_power_of_two(divisor, &exponent))
        return shifted(graph, lanes, self->a, exponent, facts);
    const cw_node_number quick = quotient_by_multiplying(self, facts);
    return quick ? quick : rounded_down(graph, real, facts);
}

static cw_node_number is_zero(cw_node_graph *graph, cw_node_number node)
{
    return cw_node_not(graph, cw_node_truth(graph, node));
}

static cw_lowered divide(const operation *self)
{
    cw_node_graph *graph = self->graph;
    const bool is_remainder = self->term->kind == CW_TERM_REMAINDER;
    if (cw_node_truth(graph, self->b) == CW_NODE_FALSE)
        return (cw_lowered){CW_NODE_FALSE, CW_NODE_TRUE};
    if (self->term->is_real && !is_remainder)
        return graph->facts[self->b].is_whole
                   ? (cw_lowered){real_quotient(self), is_zero(graph, self->b)}
                   : checked(self, real_quotient(self));
    if (!is_small_whole(graph, self->a) || !is_small_whole(graph, self->b))
        return cell_by_cell(self);
    cw_node_number node = whole_quotient(self);
    if (is_remainder) {
        const cw_node_facts a = graph->facts[self->a];
        const cw_node_facts b = graph->facts[self->b];
        const cw_node_facts rest = cw_whole_from(CW_MIN(b.least + 1, 0), CW_MAX(b.most - 1, 0));
        const cw_node_number multiple =
            cw_node_arithmetic(graph, CW_DO_MULTIPLY, node, self->b,
                               cw_whole_from(a.least - rest.most, a.most - rest.least));
        node = cw_node_arithmetic(graph, CW_DO_SUBTRACT, self->a, multiple, rest);
    }
    return (cw_lowered){node, is_zero(graph, self->b)};
}

static cw_lowered floor_of(const operation *self)
{
    const cw_node_facts a = self->graph->facts[self->a];
    if (a.is_whole)
        return checked(self, self->a);
    if (a.least <= INT32_MIN || a.most >= INT32_MAX)
        return cell_by_cell(self);
    return checked(
        self, rounded_down(self->graph, self->a, cw_whole_from(floor(a.least), floor(a.most))));
}

static cw_lowered weight_of(const operation *self)
{
    cw_node_graph *graph = self->graph;
    if (!self->term->is_real && !is_small_whole(graph, self->a))
        return cell_by_cell(self);
    if (graph->facts[self->a].least >= 0)
        return cw_faultless(self->a);
    return (cw_lowered){self->a, cw_node_compare(graph, CW_DO_LESS, self->a, CW_NODE_FALSE)};
}

cw_node_number cw_lower_chance(cw_node_graph *graph, cw_lane_operation draw,
                               cw_node_number probability)
{
    const cw_node_facts facts = graph->facts[probability];
    if (facts.least >= 1 || facts.most < 0x1p-32)
        return facts.least >= 1 ? CW_NODE_TRUE : CW_NODE_FALSE;
    draw = (cw_lane_operation){.index = draw.index, .neighbor = draw.neighbor};
    if (cw_node_is_constant(graph, probability)) {
        draw.op = CW_DO_DRAW;
        draw.number = floor(facts.least * 0x1p32);
        return cw_node_add(graph, draw, cw_whole_from(0, 1));
    }
    if (facts.divisor) {
        const cw_node_facts picks =
            cw_whole_from(0, CW_MAX(graph->facts[facts.divisor].most, 2) - 1);
        draw.op = CW_DO_PICK;
        draw.from_lanes = draw.lanes =
            cw_lanes_for(graph->facts[facts.divisor]) == CW_BYTES ? CW_BYTES : CW_INTS;
        return cw_node_compare(graph, CW_DO_LESS, cw_node_unary(graph, draw, facts.divisor, picks),
                               facts.dividend);
    }
    draw.op = CW_DO_RANDOM;
    draw.lanes = CW_DOUBLES;
    return cw_node_compare(graph, CW_DO_AT_MOST,
                           cw_node_add(graph, draw, (cw_node_facts){0x1p-32, .most = 1}),
                           probability);
}

static cw_node_number test(const operation *self)
{
    cw_node_graph *graph = self->graph;
    const cw_term_kind kind = self->term->kind;
    const cw_lane_operation a = cw_operation_of(graph, self->a);
    const cw_lane_operation b = cw_operation_of(graph, self->b);
    if (kind == CW_TERM_AT_MOST && a.op == CW_DO_RANDOM)
        return cw_lower_chance(graph, a, self->b);
    if (kind == CW_TERM_LESS && b.op == CW_DO_RANDOM)
        return cw_node_not(graph, cw_lower_chance(graph, b, self->a));
    if (kind < CW_TERM_AND)
        return cw_node_compare(graph, (cw_action)(CW_DO_EQUAL + (kind - CW_TERM_EQUAL)), self->a,
                               self->b);
    const cw_node_number left = cw_node_truth(graph, self->a);
    return (kind == CW_TERM_AND ? cw_node_and : cw_node_or)(graph, left,
                                                            cw_node_truth(graph, self->b));
}

/* A number is in no table unless it fits a byte. */
static cw_node_number look_up_any_number(const operation *self)
{
    cw_node_graph *graph = self->graph;
    const cw_node_number index = cw_node_narrowed(graph, self->a, 0, UINT8_MAX);
    cw_value_table table;
    for (unsigned i = 0; i < CW_BYTE_ENTRIES; i++)
        table.of[i] = graph->program->expression->tables[self->term->table].of[i];
    const cw_node_number fits = cw_node_compare(graph, CW_DO_EQUAL, index, self->a);
    return cw_node_select(graph, fits, cw_node_look_up(graph, index, &table), CW_NODE_FALSE);
}

static bool is_plain_arithmetic(cw_term_kind kind)
{
    return kind >= CW_TERM_ADD && kind != CW_TERM_DIVIDE && kind != CW_TERM_REMAINDER &&
           kind != CW_TERM_POWER;
}

static cw_lowered calculate(const operation *self)
{
    static const cw_action actions[] = {
        [CW_TERM_SQRT] = CW_DO_SQRT,         [CW_TERM_EXP] = CW_DO_EXP,
        [CW_TERM_LOG] = CW_DO_LOG,           [CW_TERM_ADD] = CW_DO_ADD,
        [CW_TERM_SUBTRACT] = CW_DO_SUBTRACT, [CW_TERM_MULTIPLY] = CW_DO_MULTIPLY,
        [CW_TERM_LEAST] = CW_DO_LEAST,       [CW_TERM_GREATEST] = CW_DO_GREATEST};
    const cw_term_kind kind = self->term->kind;
    if (self->facts.least == self->facts.most && !self->may_fault)
        return cw_faultless(cw_node_constant(self->graph, self->facts.least));
    if (kind >= CW_TERM_EQUAL)
        return cw_faultless(test(self));
    if (is_plain_arithmetic(kind))
        return arithmetic(self, actions[kind]);
    switch (kind) {
    case CW_TERM_LOOKUP:
        return cw_faultless(look_up_any_number(self));
    case CW_TERM_FLOOR:
        return floor_of(self);
    case CW_TERM_WEIGHT:
        return weight_of(self);
    case CW_TERM_SQRT:
    case CW_TERM_EXP:
    case CW_TERM_LOG:
        return checked(self, cw_node_unary(self->graph, cw_all_in(CW_DOUBLES, actions[kind]),
                                           self->a, self->facts));
    case CW_TERM_DIVIDE:
    case CW_TERM_REMAINDER:
        return divide(self);
    default:
        return cell_by_cell(self);
    }
}

/* A short table of bytes takes one shuffle, but a table of other numbers is read a cell at a time.
 */
static bool is_better_looked_up(const operation *self, cw_node_number root, cw_node_facts result)
{
    const cw_node_graph *graph = self->graph;
    const cw_lane_operation a = cw_operation_of(graph, self->a);
    const cw_lane_operation b = cw_operation_of(graph, self->b);
    const bool is_cheap =
        is_plain_arithmetic(self->term->kind) && a.op != CW_DO_LOOKUP && b.op != CW_DO_LOOKUP;
    if (cw_lanes_for(result) == CW_BYTES)
        return graph->facts[root].most < CW_SHUFFLE_ENTRIES || !is_cheap ||
               cw_operation_of(graph, root).op == CW_DO_LOOKUP_JOINTLY || a.lanes != CW_BYTES ||
               b.lanes != CW_BYTES;
    if ((a.op == CW_DO_LOOKUP && a.lanes != CW_BYTES) ||
        (b.op == CW_DO_LOOKUP && b.lanes != CW_BYTES))
        return true;
    return !is_plain_arithmetic(self->term->kind) &&
           !(self->term->kind == CW_TERM_DIVIDE && b.op == CW_DO_CONSTANT);
}

/* The operands depend on nothing but the root, so the result is found for each of its values. */
static cw_lowered tabulate(operation self, cw_node_number root)
{
    cw_node_graph *graph = self.graph;
    const unsigned least = (unsigned)graph->facts[root].least;
    const unsigned most = (unsigned)graph->facts[root].most;
    cw_value_table values = {{0}};
    cw_value_table faults = {{0}};
    for (unsigned i = least; i <= most; i++)
        values.of[i] = cw_term_apply(graph->program->expression, self.term,
                                     cw_node_entry(graph, self.a, root, i),
                                     cw_node_entry(graph, self.b, root, i));
    const cw_node_facts facts = cw_facts_of_table(graph, root, &values);
    bool has_fault = false;
    for (unsigned i = least; i <= most; i++) {
        has_fault |= isnan(values.of[i]);
        faults.of[i] = isnan(values.of[i]) != 0;
        values.of[i] = isnan(values.of[i]) ? facts.least : values.of[i];
    }
    if (has_fault || facts.least == facts.most || is_better_looked_up(&self, root, facts)) {
        const cw_node_number node = cw_node_look_up(graph, root, &values);
        return (cw_lowered){node, cw_node_look_up(graph, root, &faults)};
    }
    self.facts = facts;
    self.may_fault = false;
    const cw_node_number node = calculate(&self).node;
    cw_node_set_table(graph, node, root, &values);
    return cw_faultless(node);
}

static cw_lowered apply(const operation *self)
{
    cw_node_graph *graph = self->graph;
    if (cw_node_is_constant(graph, self->a) && cw_node_is_constant(graph, self->b)) {
        const double value =
            cw_term_apply(graph->program->expression, self->term, graph->facts[self->a].least,
                          graph->facts[self->b].least);
        return isnan(value) ? (cw_lowered){CW_NODE_FALSE, CW_NODE_TRUE}
                            : cw_faultless(cw_node_constant(graph, value));
    }
    const cw_node_number root = cw_common_root(graph, (cw_node_number[]){self->a, self->b}, 2);
    return root ? tabulate(*self, root) : calculate(self);
}

cw_lowered cw_lower_operation(cw_node_graph *graph, const cw_term *term, cw_lowered left,
                              cw_lowered right)
{
    const cw_term square = {CW_TERM_MULTIPLY, .is_real = term->is_real};
    if (term->kind == CW_TERM_POWER && right.node == cw_node_constant(graph, 2)) {
        term = &square;
        right.node = left.node;
    }
    const cw_term_kind kind = term->kind;
    const cw_interval range =
        cw_operation_range(graph->program->expression, term, interval_of(graph, left.node),
                           interval_of(graph, right.node));
    const bool keeps_whole = (is_plain_arithmetic(kind) || kind == CW_TERM_WEIGHT) &&
                             graph->facts[left.node].is_whole && graph->facts[right.node].is_whole;
    const bool is_whole =
        !term->is_real || keeps_whole || kind == CW_TERM_FLOOR || kind >= CW_TERM_EQUAL;
    const cw_node_facts facts = {range.least, range.most, .is_whole = is_whole};
    cw_lowered result =
        apply(&(operation){graph, term, left.node, right.node, facts, range.may_fault});
    if (kind == CW_TERM_DIVIDE && term->is_real && !graph->facts[result.node].is_whole &&
        result.fault != CW_NODE_TRUE && right.node != CW_NODE_TRUE &&
        cw_operation_of(graph, result.node).op != CW_DO_LOOKUP &&
        fits_sixteen_bits(graph, left.node) && fits_sixteen_bits(graph, right.node)) {
        graph->facts[result.node].dividend = left.node;
        graph->facts[result.node].divisor = right.node;
    }
    if (kind >= CW_TERM_AND && right.fault != CW_NODE_FALSE) {
        const cw_node_number truth = cw_node_truth(graph, left.node);
        right.fault = cw_node_and(graph, kind == CW_TERM_AND ? truth : cw_node_not(graph, truth),
                                  right.fault);
    }
    result.fault = cw_node_or(graph, cw_node_or(graph, left.fault, right.fault), result.fault);
    return result;
}

cw_lowered cw_lower_where(cw_node_graph *graph, cw_node_number test, cw_lowered value)
{
    cw_node_facts facts = graph->facts[value.node];
    facts.least = CW_MIN(facts.least, 0);
    facts.most = CW_MAX(facts.most, 0);
    const cw_lane_type lanes = cw_lanes_for(facts);
    value.fault = cw_node_and(graph, test, value.fault);
    if (value.node == CW_NODE_FALSE)
        return value;
    cw_lane_operation choice = cw_all_in(lanes, CW_DO_SELECT);
    choice.operands[0] = test;
    choice.operands[1] = cw_node_in_lanes(graph, value.node, lanes);
    choice.operands[2] = cw_node_in_lanes(graph, CW_NODE_FALSE, lanes);
    value.node = cw_node_add(graph, choice, facts);
    return value;
}
