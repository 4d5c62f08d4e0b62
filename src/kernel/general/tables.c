/* Nodes that depend only on one small number, or on a few tiny ones together, are kept as tables.
 * Any chain of operations on such nodes then costs one lookup. */
#include <math.h>

#include "kernel/general/nodes.h"

static cw_node_number root_of(const cw_node_graph *self, cw_node_number node)
{
    if (self->facts[node].root)
        return self->facts[node].root;
    return cw_lanes_for(self->facts[node]) == CW_BYTES ? node : 0;
}

static uint32_t table_number(cw_node_graph *self, const cw_value_table *table)
{
    uint32_t number = 0;
    if (self->status == CW_OK)
        self->status = self->tables.count < CW_MAX_GENERAL_TABLES
                           ? cw_intern(&self->tables, table, &number)
                           : CW_ERR_LIMIT;
    return number;
}

/* A joint root numbers the combinations of its parts, which are other roots. */
typedef struct {
    cw_node_number of[CW_OPERANDS];
    unsigned count;
} root_parts;

static root_parts parts_of(const cw_node_graph *self, cw_node_number root)
{
    const cw_lane_operation joint = cw_operation_of(self, root);
    if (joint.op != CW_DO_LOOKUP_JOINTLY || self->facts[root].root)
        return (root_parts){{root}, 1};
    return (root_parts){{joint.operands[0], joint.operands[1], joint.operands[2]},
                        joint.operands[2] == joint.operands[1] ? 2 : 3};
}

static unsigned values_of(const cw_node_graph *self, cw_node_number root)
{
    return (unsigned)self->facts[root].most + 1;
}

static bool is_state(const cw_node_graph *self, cw_node_number node)
{
    return cw_operation_of(self, node).op == CW_DO_CELLS;
}

/* Only a state or a count is joined. Anything else may be costly, and so better skipped, or may
 * hold nonsense where there is a fault. A count is a sum, less what the cell itself adds to that.
 */
static bool can_be_joined(const cw_node_graph *self, cw_node_number node)
{
    const cw_lane_operation part = cw_operation_of(self, node);
    if (part.op != CW_DO_SUBTRACT)
        return is_state(self, node) || (part.op == CW_DO_SUM && part.lanes == CW_BYTES);
    return part.lanes == CW_BYTES && cw_operation_of(self, part.operands[0]).op == CW_DO_SUM &&
           is_state(self, root_of(self, part.operands[1]));
}

static bool add_part(const cw_node_graph *self, root_parts *parts, cw_node_number added)
{
    for (unsigned i = 0; i < parts->count; i++)
        if (parts->of[i] == added)
            return true;
    if (parts->count == CW_OPERANDS || !can_be_joined(self, added))
        return false;
    unsigned at = parts->count++;
    for (; at > 0 && parts->of[at - 1] > added; at--)
        parts->of[at] = parts->of[at - 1];
    parts->of[at] = added;
    return true;
}

static cw_node_number joint_root(cw_node_graph *self, cw_node_number first, cw_node_number second)
{
    const root_parts given[] = {parts_of(self, first), parts_of(self, second)};
    root_parts parts = {0};
    for (unsigned k = 0; k < CW_COUNT(given); k++)
        for (unsigned i = 0; i < given[k].count; i++)
            if (!add_part(self, &parts, given[k].of[i]))
                return 0;
    const unsigned sizes[] = {values_of(self, parts.of[0]), values_of(self, parts.of[1]),
                              parts.count > 2 ? values_of(self, parts.of[2]) : 1};
    const unsigned count = sizes[0] * sizes[1] * sizes[2];
    if (count > CW_WIDE_ENTRIES)
        return 0;
    cw_value_table itself = {{0}};
    for (unsigned i = 0; i < count; i++)
        itself.of[i] = i;
    const cw_lane_operation joint = {count,
                                     {parts.of[0], parts.of[1], parts.of[parts.count - 1]},
                                     table_number(self, &itself),
                                     .dx = (int16_t)sizes[1],
                                     .dy = (int16_t)sizes[2],
                                     .op = CW_DO_LOOKUP_JOINTLY};
    const cw_node_number root = cw_node_add(self, joint, cw_whole_from(0, count - 1));
    return self->status == CW_OK ? root : 0;
}

cw_node_number cw_common_root(cw_node_graph *self, const cw_node_number nodes[], size_t count)
{
    cw_node_number common = 0;
    for (size_t i = 0; i < count; i++) {
        if (cw_node_is_constant(self, nodes[i]))
            continue;
        const cw_node_number root = root_of(self, nodes[i]);
        common = root && common && root != common ? joint_root(self, common, root) : root;
        if (!common)
            return 0;
    }
    return common;
}

/* The value of `part`, which is the root or one of its parts, where the root is `index`. */
static unsigned part_at(const cw_node_graph *self, cw_node_number part, cw_node_number root,
                        unsigned index)
{
    const root_parts parts = parts_of(self, root);
    for (unsigned i = parts.count - 1; i > 0 && parts.of[i] != part; i--)
        index /= values_of(self, parts.of[i]);
    return CW_MAX(index % values_of(self, part), (unsigned)self->facts[part].least);
}

double cw_node_entry(const cw_node_graph *self, cw_node_number node, cw_node_number root,
                     unsigned index)
{
    const cw_node_facts *facts = &self->facts[node];
    if (cw_node_is_constant(self, node))
        return facts->least;
    const root_parts parts = parts_of(self, root_of(self, node));
    unsigned own = 0;
    for (unsigned i = 0; i < parts.count; i++)
        own = own * values_of(self, parts.of[i]) + part_at(self, parts.of[i], root, index);
    return facts->root ? ((const cw_value_table *)cw_interned(&self->tables, facts->table))->of[own]
                       : own;
}

cw_node_facts cw_facts_of_table(const cw_node_graph *self, cw_node_number root,
                                const cw_value_table *table)
{
    cw_node_facts facts = cw_whole_from(INFINITY, -INFINITY);
    for (unsigned i = (unsigned)self->facts[root].least; i <= self->facts[root].most; i++) {
        if (isnan(table->of[i]))
            continue;
        facts.least = CW_MIN(facts.least, table->of[i]);
        facts.most = CW_MAX(facts.most, table->of[i]);
        facts.is_whole &= table->of[i] == floor(table->of[i]);
    }
    return facts.least > facts.most ? cw_whole_from(0, 0) : facts;
}

void cw_node_set_table(cw_node_graph *self, cw_node_number node, cw_node_number root,
                       const cw_value_table *table)
{
    const uint32_t number = table_number(self, table);
    if (self->status == CW_OK && node > root && !self->facts[node].root &&
        !cw_node_is_constant(self, node)) {
        self->facts[node].root = root;
        self->facts[node].table = number;
    }
}

/* The root itself, or a comparison of it, if that is what the table comes to; or else 0. */
static cw_node_number without_lookup(cw_node_graph *self, cw_node_number root,
                                     const cw_value_table *table)
{
    const unsigned least = (unsigned)self->facts[root].least;
    const unsigned most = (unsigned)self->facts[root].most;
    unsigned counts[2] = {0};
    unsigned last[2] = {0};
    bool is_root = true;
    for (unsigned i = least; i <= most; i++) {
        is_root &= table->of[i] == i;
        if (table->of[i] == 0 || table->of[i] == 1)
            counts[table->of[i] == 1]++, last[table->of[i] == 1] = i;
    }
    if (is_root || counts[0] + counts[1] != most - least + 1)
        return is_root ? root : 0;
    if (counts[1] == 1 || counts[0] == 1)
        return cw_node_compare(self, counts[1] == 1 ? CW_DO_EQUAL : CW_DO_UNEQUAL, root,
                               cw_node_constant(self, last[counts[1] == 1]));
    if (last[0] == least + counts[0] - 1)
        return cw_node_compare(self, CW_DO_LESS, cw_node_constant(self, last[0]), root);
    return last[1] == least + counts[1] - 1
               ? cw_node_compare(self, CW_DO_AT_MOST, root, cw_node_constant(self, last[1]))
               : 0;
}

cw_node_number cw_node_look_up(cw_node_graph *self, cw_node_number root,
                               const cw_value_table *table)
{
    if (cw_node_is_constant(self, root))
        return cw_node_constant(self, table->of[(unsigned)self->facts[root].least]);
    const cw_node_facts facts = cw_facts_of_table(self, root, table);
    if (facts.least == facts.most)
        return cw_node_constant(self, facts.least);
    const bool is_joint = parts_of(self, root).count > 1;
    cw_node_number node = is_joint ? 0 : without_lookup(self, root, table);
    if (is_joint && cw_lanes_for(facts) == CW_BYTES) {
        cw_lane_operation joint = cw_operation_of(self, root);
        joint.index = table_number(self, table);
        node = cw_node_add(self, joint, facts);
    } else if (!node) {
        const cw_lane_type lanes = cw_lanes_for(facts) == CW_BYTES ? CW_BYTES : CW_DOUBLES;
        const cw_lane_operation lookup = {values_of(self, root), .index = table_number(self, table),
                                          .op = CW_DO_LOOKUP, .lanes = lanes};
        node = cw_node_unary(self, lookup, root, facts);
    }
    cw_node_set_table(self, node, root, table);
    return node;
}

/* The second of the operands where the first is not 0, and else the third. If no table can give
 * that, `otherwise` is added, which comes to the same. */
static cw_node_number choice(cw_node_graph *self, const cw_node_number operands[CW_OPERANDS],
                             cw_lane_operation otherwise)
{
    const cw_node_number root = cw_common_root(self, operands, CW_OPERANDS);
    const cw_node_facts sides[] = {self->facts[operands[1]], self->facts[operands[2]]};
    if (!root || self->facts[root].most >= CW_WIDE_ENTRIES)
        return cw_node_add(self, otherwise,
                           cw_whole_from(CW_MIN(sides[0].least, sides[1].least),
                                         CW_MAX(sides[0].most, sides[1].most)));
    cw_value_table table = {{0}};
    for (unsigned i = (unsigned)self->facts[root].least; i <= self->facts[root].most; i++)
        table.of[i] = cw_node_entry(
            self, operands[cw_node_entry(self, operands[0], root, i) != 0 ? 1 : 2], root, i);
    return cw_node_look_up(self, root, &table);
}

/* A test that is the same all along a row goes first, since it can spare all the work of the other.
 */
cw_node_number cw_node_and(cw_node_graph *self, cw_node_number a, cw_node_number b)
{
    if (a == CW_NODE_FALSE || b == CW_NODE_TRUE || a == b)
        return a;
    if (b == CW_NODE_FALSE || a == CW_NODE_TRUE)
        return b;
    const bool swaps = self->facts[b].frequency < self->facts[a].frequency;
    return choice(self, (cw_node_number[]){a, b, CW_NODE_FALSE},
                  (cw_lane_operation){.operands = {swaps ? b : a, swaps ? a : b}, .op = CW_DO_AND});
}

cw_node_number cw_node_or(cw_node_graph *self, cw_node_number a, cw_node_number b)
{
    if (a == CW_NODE_TRUE || b == CW_NODE_FALSE || a == b)
        return a;
    if (b == CW_NODE_TRUE || a == CW_NODE_FALSE)
        return b;
    return choice(self, (cw_node_number[]){a, CW_NODE_TRUE, b},
                  (cw_lane_operation){.operands = {a, b}, .op = CW_DO_OR});
}

cw_node_number cw_node_select(cw_node_graph *self, cw_node_number test, cw_node_number if_true,
                              cw_node_number if_false)
{
    if (test <= CW_NODE_FALSE || if_true == if_false)
        return test == CW_NODE_TRUE ? if_true : if_false;
    const cw_node_number chosen = cw_node_in_lanes(self, if_true, CW_BYTES);
    const cw_node_number other = cw_node_in_lanes(self, if_false, CW_BYTES);
    return choice(self, (cw_node_number[]){test, if_true, if_false},
                  (cw_lane_operation){.operands = {test, chosen, other}, .op = CW_DO_SELECT});
}
