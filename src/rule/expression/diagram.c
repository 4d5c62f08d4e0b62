#include "rule/expression/diagram.h"

#include <math.h>

#include "diagram/region.h"
#include "rule/diagrammed.h"

/* A leaf holds a whole number plus BIAS; or for a real term, the index of its value among the
 * case's reals; or else a fault, with the index of the term at fault. */
enum { BIAS = CW_LARGEST_WHOLE, FAULT = 1 << 30, NO_STATE = 1 << 29 };

/* A sum of reals can have another value for nearly every neighbourhood. The diagram's budget does
 * not count them, and would let them fill gigabytes. */
enum { MOST_REALS = 1 << 17 };

static cw_node leaf_of(int32_t value)
{
    return cw_leaf((uint32_t)(value + BIAS));
}

static bool is_fault(cw_node node)
{
    return cw_is_leaf(node) && node & FAULT;
}

/* One case on its way to a diagram. */
typedef struct {
    const cw_expression *expression;
    cw_diagram *diagram;
    const cw_rule_case *built;
    const cw_term *terms, *term; /* the case's, and the one in hand */
    cw_interner *reals;
} builder;

static cw_node fault_in(const builder *self, const cw_term *term, uint32_t flags)
{
    return cw_leaf(FAULT | flags | (uint32_t)(term - self->expression->terms));
}

static cw_node encode(const builder *self, double value)
{
    if (isnan(value))
        return fault_in(self, self->term, 0);
    if (!self->term->is_real)
        return leaf_of((int32_t)value);
    uint32_t index = 0;
    const cw_status status =
        self->reals->count < MOST_REALS ? cw_intern(self->reals, &value, &index) : CW_ERR_LIMIT;
    return cw_diagram_check(self->diagram, status) ? cw_leaf(index) : CW_UNDEFINED;
}

static double decode(const builder *self, cw_term_number term, cw_node leaf)
{
    return self->terms[term].is_real
               ? *(const double *)cw_interned(self->reals, cw_leaf_value(leaf))
               : (int32_t)cw_leaf_value(leaf) - BIAS;
}

static bool settle_operation(const void *context, cw_node a, cw_node b, cw_node *result)
{
    const builder *self = context;
    if (!cw_is_leaf(a) || is_fault(a)) {
        *result = a;
        return cw_is_leaf(a);
    }
    const double left = decode(self, self->term->left, a);
    const bool needs_right = cw_term_needs_right(self->expression, self->term, left);
    if (needs_right && (!cw_is_leaf(b) || is_fault(b))) {
        *result = b;
        return cw_is_leaf(b);
    }
    const double right = needs_right ? decode(self, self->term->right, b) : 0;
    *result = encode(self, cw_term_apply(self->expression, self->term, left, right));
    return true;
}

/* Combines a case's condition and result into a state, a fault, or CW_UNDEFINED if it is false. */
static bool settle_case(const void *context, cw_node condition, cw_node value, cw_node *result)
{
    const builder *self = context;
    const cw_rule_case *built = self->built;
    if (!cw_is_leaf(condition))
        return false;
    if (is_fault(condition) || decode(self, built->condition, condition) == 0) {
        *result = is_fault(condition) ? condition : CW_UNDEFINED;
        return true;
    }
    if (!cw_is_leaf(value) || is_fault(value)) {
        *result = value;
        return cw_is_leaf(value);
    }
    const double state = decode(self, built->result, value);
    *result = cw_is_index(state, self->expression->n_states)
                  ? cw_leaf(self->expression->tables[built->result_table].of[(int)state])
                  : fault_in(self, &self->terms[built->result], NO_STATE);
    return true;
}

typedef struct {
    cw_diagram *diagram;
    const uint8_t *table;
    int32_t weights[CW_CELLS];
    cw_map made; /* by cell and sum */
} adder;

/* The diagram of the whole sum, given that the cells before `cell` have added up to `sum`. */
static cw_node sum_from(adder *self, unsigned cell, int32_t sum)
{
    while (cell < CW_CELLS && self->weights[cell] == 0)
        cell++;
    if (cell == CW_CELLS)
        return leaf_of(sum);
    cw_node node = CW_UNDEFINED;
    if (cw_map_get(&self->made, cw_pair(cell, (uint32_t)sum), &node) ||
        !cw_diagram_spend(self->diagram, self->diagram->n_states))
        return node;
    cw_node children[CW_MAX_STATES];
    for (unsigned state = 0; state < self->diagram->n_states; state++)
        children[state] =
            state > 0 && self->table[state] == self->table[state - 1]
                ? children[state - 1]
                : sum_from(self, cell + 1, sum + self->weights[cell] * self->table[state]);
    node = cw_diagram_node(self->diagram, cell, children);
    cw_diagram_check(self->diagram, cw_map_put(&self->made, cw_pair(cell, (uint32_t)sum), node));
    return node;
}

static cw_node sum_of_block(const builder *self, const uint8_t table[])
{
    const cw_offset *offsets = self->expression->offsets;
    adder adding = {self->diagram, .table = table};
    for (size_t i = 0; i < self->expression->size; i++)
        adding.weights[cw_cell_at(offsets[i].dx, offsets[i].dy)] = offsets[i].weight;
    const cw_node node = sum_from(&adding, CW_C, 0);
    cw_map_clear(&adding.made);
    return node;
}

/* `at` is where the cell lies that the term is about. */
static cw_node input_diagram(const builder *self, const cw_situation *situation, cw_offset at)
{
    const cw_term *term = self->term;
    if (term->kind == CW_TERM_OFFSET)
        return leaf_of(cw_offset_value(self->expression, term, at));
    const bool is_draw = term->kind == CW_TERM_DRAW;
    if (term->kind == CW_TERM_CONSTANT)
        return encode(self, term->number);
    if (situation && !is_draw)
        return encode(self, cw_input_value(self->expression, term, situation));
    const uint8_t *table = self->expression->tables[term->table].of;
    if (term->kind == CW_TERM_SUM)
        return sum_of_block(self, table);
    cw_node children[CW_MAX_STATES];
    for (unsigned state = 0; state < self->diagram->n_states; state++)
        children[state] = leaf_of(is_draw ? state > 0 : table[state]);
    return cw_diagram_node(self->diagram,
                           is_draw ? CW_CELLS + term->index : cw_cell_at(at.dx, at.dy), children);
}

/* Most operands are leaves, for which cw_diagram_apply would take longer than the operation. */
static inline cw_node combine(const builder *self, cw_settler *settle, cw_node a, cw_node b)
{
    cw_node result;
    return settle(self, a, b, &result) ? result
                                       : cw_diagram_apply(self->diagram, a, b, settle, self);
}

static cw_node term_diagram(const builder *self, const cw_situation *situation, cw_offset at,
                            const cw_node values[])
{
    const cw_term *term = self->term;
    return cw_term_is_operation(term)
               ? combine(self, settle_operation, values[term->left], values[term->right])
               : input_diagram(self, situation, at);
}

/* Adds a neighbour's value, `b`, to the total of the others. */
static bool settle_total(const void *context, cw_node a, cw_node b, cw_node *result)
{
    const builder *self = context;
    const cw_term *total = self->term;
    *result = is_fault(a) ? a : b;
    if (!cw_is_leaf(a) || !cw_is_leaf(b) || is_fault(*result))
        return is_fault(*result);
    *result = encode(self, cw_term_apply(self->expression,
                                         &(cw_term){CW_TERM_ADD, .is_real = total->is_real},
                                         decode(self, (cw_term_number)(total - self->terms), a),
                                         decode(self, total->left, b)));
    return true;
}

/* Whole numbers may be added in any order. From the last cell back, each only puts one level on top
 * of the diagram. */
static cw_node total_diagram(const builder *self, cw_node values[])
{
    const cw_term *total = self->term;
    const size_t size = self->expression->size;
    builder body = *self;
    cw_node sum = encode(self, 0);
    for (size_t i = 0; i < size; i++) {
        const cw_offset at = self->expression->offsets[total->is_real ? i : size - 1 - i];
        if (at.weight == 0)
            continue;
        for (size_t number = total->index; number <= total->left; number++)
            if ((body.term = &self->terms[number])->per_neighbor)
                values[number] = term_diagram(&body, NULL, at, values);
        sum = combine(self, settle_total, sum, values[total->left]);
    }
    return sum;
}

cw_node cw_case_diagram(const cw_evaluator *evaluator, const cw_rule_case *wanted,
                        cw_case_diagrams *diagrams)
{
    const cw_situation *situation = evaluator->situation;
    cw_diagram *diagram = evaluator->diagram;
    diagrams->scope = !situation ? cw_diagram_guard(diagram, CW_C, &wanted->centres, cw_leaf(0))
                      : cw_states_has(&wanted->centres, situation->cells[CW_C]) ? cw_leaf(0)
                                                                                : CW_UNDEFINED;
    if (diagrams->scope == CW_UNDEFINED)
        return CW_UNDEFINED;
    cw_interner reals = {.record_size = sizeof(double)};
    builder self = {evaluator->expression, diagram, wanted,
                    evaluator->expression->terms + wanted->first_term, .reals = &reals};
    cw_node *values = diagrams->values;
    for (size_t i = 0; i < wanted->term_count; i++) {
        const cw_term *term = self.term = &self.terms[i];
        if (term->kind == CW_TERM_TOTAL)
            values[i] = total_diagram(&self, values);
        else if (!term->per_neighbor)
            values[i] = term_diagram(&self, situation, (cw_offset){term->dx, term->dy, 1}, values);
    }
    const cw_node condition =
        situation ? values[wanted->condition]
                  : cw_region_within(diagram, values[wanted->condition], diagrams->scope);
    const cw_node result = combine(&self, settle_case, condition, values[wanted->result]);
    cw_interner_clear(&reals);
    return result;
}

/* At a range, the base has sums in which every neighbour has the same weight. */
static cw_node where_no_case_applies(const cw_evaluator *self)
{
    const cw_rule *base = self->expression->base;
    const cw_situation *situation = self->situation;
    if (!situation)
        return base ? cw_rule_build_diagram(base, NULL, self->diagram)
                    : cw_diagram_state_of(self->diagram, CW_C);
    const unsigned own = situation->cells[CW_C];
    if (!base)
        return cw_leaf(own);
    const cw_sums *sums = cw_rule_sums(base);
    int64_t sum = (int64_t)sums->offsets[sums->centre].weight * cw_sums_worth(sums, own, own);
    for (unsigned i = 0; i < situation->group_count; i++)
        sum += (int64_t)situation->groups[i].weight *
               cw_sums_worth(sums, own, situation->groups[i].state);
    return cw_leaf(cw_ladder_next(cw_sums_ladder(sums, own), sum));
}

cw_node cw_expression_diagram(const cw_evaluator *self, bool tags)
{
    cw_case_diagrams diagrams;
    cw_merger merger;
    merger.depth = 0;
    merger.added = 0;
    for (size_t i = 0; i < self->expression->case_count; i++) {
        const cw_rule_case *each = &self->expression->cases[i];
        const cw_node result = cw_case_diagram(self, each, &diagrams);
        if (result != CW_UNDEFINED)
            cw_merger_add(&merger, self->diagram,
                          tags ? cw_diagram_tag(self->diagram, result, each->clause + 1) : result);
    }
    cw_merger_add(&merger, self->diagram, where_no_case_applies(self));
    return cw_merger_finish(&merger, self->diagram);
}

static bool settle_truth(const void *context, cw_node a, cw_node truth, cw_node *result)
{
    (void)context;
    *result = a != CW_UNDEFINED && !is_fault(a) && (a != leaf_of(0)) == (truth != leaf_of(0))
                  ? a
                  : CW_UNDEFINED;
    return cw_is_leaf(a);
}

cw_node cw_where_truth_is(cw_diagram *diagram, cw_node value, bool truth)
{
    return cw_diagram_apply(diagram, value, leaf_of(truth), settle_truth, NULL);
}

static bool settle_faults(const void *context, cw_node a, cw_node b, cw_node *result)
{
    (void)context;
    *result = is_fault(a) && a != b ? a : CW_UNDEFINED;
    return cw_is_leaf(a);
}

cw_node cw_where_faulty(cw_diagram *diagram, cw_node result, cw_node but)
{
    return cw_diagram_apply(diagram, result, but, settle_faults, NULL);
}

cw_fault cw_fault_of(const cw_expression *expression, cw_node leaf)
{
    return (cw_fault){&expression->terms[cw_leaf_value(leaf) & (NO_STATE - 1)], leaf & NO_STATE};
}

cw_status cw_find_situation(const cw_evaluator *self, cw_node region, cw_situation *found,
                            cw_node *value)
{
    *found = self->situation ? *self->situation : (cw_situation){0};
    /* cw_region_simplest cannot deal with draws, so a rule with chance gets any example. */
    const bool is_simplest = !self->situation && self->expression->draw_count == 0;
    CW_TRY(is_simplest ? cw_region_simplest(self->diagram, region, found->cells) : CW_OK);
    while (!cw_is_leaf(region)) {
        const cw_node_record *record = cw_diagram_record(self->diagram, region);
        unsigned state = is_simplest ? found->cells[record->cell] : 0;
        while (record->children[state] == CW_UNDEFINED)
            state++;
        if (record->cell < CW_CELLS)
            found->cells[record->cell] = (uint8_t)state;
        else
            found->draws |= (uint64_t)state << (record->cell - CW_CELLS);
        region = record->children[state];
    }
    *value = region;
    return CW_OK;
}
