/* Turns an expression into the nodes of a general program. */
#include <math.h>
#include <stdlib.h>

#include "kernel/general/nodes.h"
#include "kernel/sums/program.h"
#include "rule/diagrammed.h"

typedef struct {
    cw_node_graph graph;
    const cw_expression *expression;
    const cw_general_space *space;
    unsigned period, phase; /* the generation is `phase`, apart from multiples of `period` */
    bool is_empty;          /* every cell that exists is in state 0 */
    const cw_term *terms;   /* of the case in hand */
    cw_lowered *lowered;    /* for each of those */
} lowering;

/* The one that a sum() has in hand. */
typedef struct {
    cw_offset offset;
    uint32_t ordinal;
} neighbor;

static cw_node_number stored_state(lowering *self, int dx, int dy)
{
    if (self->is_empty)
        return CW_NODE_FALSE;
    return cw_node_add(&self->graph,
                       (cw_lane_operation){.dx = (int16_t)dx, .dy = (int16_t)dy, .op = CW_DO_CELLS},
                       cw_whole_from(0, self->expression->n_states - 1));
}

static cw_node_number absence(lowering *self, int dx, int dy)
{
    return cw_node_add(
        &self->graph, (cw_lane_operation){.dx = (int16_t)dx, .dy = (int16_t)dy, .op = CW_DO_ABSENT},
        cw_whole_from(0, UINT8_MAX));
}

static cw_node_number state_at(lowering *self, int dx, int dy)
{
    const cw_node_number stored = stored_state(self, dx, dy);
    if (self->space->outside <= 0 || (dx == 0 && dy == 0))
        return stored;
    const cw_node_number outside = cw_node_constant(&self->graph, self->space->outside);
    return cw_node_select(&self->graph, absence(self, dx, dy), outside, stored);
}

static cw_node_number by_table(lowering *self, cw_node_number state, const uint8_t entries[])
{
    cw_node_graph *graph = &self->graph;
    if (cw_node_is_constant(graph, state))
        return cw_node_constant(graph, entries[(unsigned)graph->facts[state].least]);
    const cw_node_number root = cw_common_root(graph, &state, 1);
    cw_value_table table = {{0}};
    for (unsigned i = (unsigned)graph->facts[root].least; i <= graph->facts[root].most; i++)
        table.of[i] = entries[(unsigned)cw_node_entry(graph, state, root, i)];
    return cw_node_look_up(graph, root, &table);
}

static cw_node_number layer_at(lowering *self, uint32_t number, cw_offset offset)
{
    static const cw_lane_type lanes[] = {[CW_LAYER_BYTES] = CW_BYTES,
                                         [CW_LAYER_SHORTS] = CW_SHORTS,
                                         [CW_LAYER_FLOATS] = CW_FLOATS,
                                         [CW_LAYER_DOUBLES] = CW_DOUBLES};
    const cw_layer *layer = self->space->layers[number];
    const cw_lane_operation read = {.index = number,
                                    .dx = offset.dx,
                                    .dy = offset.dy,
                                    .op = CW_DO_LAYER,
                                    .lanes = lanes[layer->type]};
    return cw_node_add(&self->graph, read,
                       (cw_node_facts){layer->least, layer->most, .is_whole = layer->is_whole});
}

/* ---- Sums in which a neighbour's worth depends on its state alone. ---- */

static cw_status find_summation(cw_general_program *program, const cw_sums *sums,
                                bool counts_absent, uint32_t *number)
{
    for (*number = 0; *number < program->sum_count; ++*number) {
        const cw_general_sum *known = &program->sums[*number];
        if (known->counts_absent == counts_absent && known->offsets == sums->offsets &&
            memcmp(known->summation.worth, sums->worth, sizeof sums->worth) == 0)
            return CW_OK;
    }
    CW_TRY(CW_RESERVE(program->sums, program->sum_capacity, program->sum_count + 1));
    program->sums[program->sum_count++] =
        (cw_general_sum){.offsets = sums->offsets, .counts_absent = counts_absent};
    return cw_summation_plan(sums, &program->sums[*number].summation);
}

/* The sum as a summation gives it, with its own bias and weight for the centre. */
static cw_node_number summation_of(cw_node_graph *graph, const cw_sums *sums, bool counts_absent)
{
    uint32_t number = 0;
    if (graph->status == CW_OK)
        graph->status = find_summation(graph->program, sums, counts_absent, &number);
    if (graph->status != CW_OK)
        return CW_NODE_FALSE;
    const cw_summation *summation = &graph->program->sums[number].summation;
    const cw_node_facts facts = cw_whole_from(0, (double)summation->most);
    return cw_node_add(
        graph, (cw_lane_operation){.index = number, .op = CW_DO_SUM, .lanes = cw_lanes_for(facts)},
        facts);
}

static double total_weight(const cw_expression *expression)
{
    double total = 0;
    for (size_t i = 0; i < expression->size; i++)
        total += expression->offsets[i].weight;
    return total;
}

/* Over the stored states or over what is absent. The worths are whole, and 0 is the least. */
static cw_node_number add_up(lowering *self, const cw_value_table *worths, bool counts_absent)
{
    cw_node_graph *graph = &self->graph;
    const cw_expression *expression = self->expression;
    const cw_node_number own = counts_absent ? CW_NODE_FALSE : stored_state(self, 0, 0);
    const double most = counts_absent ? 1 : cw_facts_of_table(graph, own, worths).most;
    if (most == 0 || graph->status != CW_OK)
        return CW_NODE_FALSE;
    cw_sums sums = {counts_absent ? CW_MAX_STATES : expression->n_states, .size = expression->size,
                    .centre = expression->centre};
    memcpy(&sums.offsets, &expression->offsets, sizeof(void *)); /* they are only read */
    for (unsigned state = 0; state < sums.n_states; state++)
        sums.worth[state] = (uint32_t)worths->of[state];
    const cw_node_number sum = summation_of(graph, &sums, counts_absent);
    if (graph->status != CW_OK ||
        graph->program->sums[cw_operation_of(graph, sum).index].summation.centre_weight == 0)
        return sum;
    return cw_node_arithmetic(graph, CW_DO_SUBTRACT, sum, cw_node_look_up(graph, own, worths),
                              cw_whole_from(0, most * total_weight(expression)));
}

/* The entries are whole, and any sum of them is within CW_LARGEST_WHOLE. */
static cw_node_number sum_by_state(lowering *self, const cw_value_table *entries)
{
    static const cw_value_table absent_counts = {.of[UINT8_MAX] = 1};
    cw_node_graph *graph = &self->graph;
    const int outside = self->space->outside;
    const double weight = total_weight(self->expression);
    const cw_node_facts each = cw_facts_of_table(graph, stored_state(self, 0, 0), entries);
    cw_value_table worths = {{0}};
    for (unsigned state = 0; state < self->expression->n_states; state++)
        worths.of[state] = entries->of[state] - each.least;
    cw_node_number sum = add_up(self, &worths, false);
    sum = cw_node_arithmetic(graph, CW_DO_ADD, sum, cw_node_constant(graph, each.least * weight),
                             cw_whole_from(each.least * weight, each.most * weight));
    /* An absent neighbour is stored in state 0, and has been added as that. */
    const double of_absent = outside == CW_ABSENT ? 0 : entries->of[outside];
    const double excess = of_absent - entries->of[0];
    if (excess == 0)
        return sum;
    const cw_node_number absent = add_up(self, &absent_counts, true);
    const cw_node_number correction =
        cw_node_arithmetic(graph, CW_DO_MULTIPLY, absent, cw_node_constant(graph, fabs(excess)),
                           cw_whole_from(0, fabs(excess) * weight));
    return cw_node_arithmetic(graph, excess > 0 ? CW_DO_ADD : CW_DO_SUBTRACT, sum, correction,
                              cw_whole_from(CW_MIN(each.least, of_absent) * weight,
                                            CW_MAX(each.most, of_absent) * weight));
}

/* ---- Terms. ---- */

static cw_node_number place(lowering *self, cw_action op, int64_t first, int64_t count)
{
    const cw_node_facts facts = cw_whole_from((double)first, (double)first + (double)count - 1);
    const cw_lane_type lanes = CW_MAX(cw_lanes_for(facts), CW_INTS);
    return cw_node_add(&self->graph, (cw_lane_operation){.op = op, .lanes = lanes}, facts);
}

static cw_node_number generation(cw_node_graph *graph)
{
    return cw_node_add(graph, (cw_lane_operation){.op = CW_DO_GENERATION, .lanes = CW_DOUBLES},
                       cw_whole_from(0, 0x1p64));
}

static cw_node_number input(lowering *self, const cw_term *term, neighbor in_hand)
{
    cw_node_graph *graph = &self->graph;
    const cw_offset offset =
        term->per_neighbor ? in_hand.offset : (cw_offset){term->dx, term->dy, 0};
    const cw_lane_operation draw = {.index = term->index,
                                    .neighbor = term->per_neighbor ? in_hand.ordinal : 0,
                                    .op = CW_DO_RANDOM,
                                    .lanes = CW_DOUBLES};
    cw_value_table entries;
    switch (term->kind) {
    case CW_TERM_CONSTANT:
        return cw_node_constant(graph, term->number);
    case CW_TERM_CELL:
        return by_table(self, state_at(self, offset.dx, offset.dy),
                        self->expression->tables[term->table].of);
    case CW_TERM_LAYER:
        return layer_at(self, term->table, offset);
    case CW_TERM_OFFSET:
        return cw_node_constant(graph, cw_offset_value(self->expression, term, offset));
    case CW_TERM_SUM:
        for (unsigned state = 0; state < CW_MAX_STATES; state++)
            entries.of[state] = self->expression->tables[term->table].of[state];
        return sum_by_state(self, &entries);
    case CW_TERM_DRAW:
        return cw_lower_chance(graph, draw, cw_node_constant(graph, ceil(term->number) * 0x1p-32));
    case CW_TERM_RANDOM:
        return cw_node_add(graph, draw, (cw_node_facts){0x1p-32, .most = 1});
    case CW_TERM_X:
        return place(self, CW_DO_X, self->space->cells.x, self->space->cells.width);
    case CW_TERM_Y:
        return place(self, CW_DO_Y, self->space->cells.y, self->space->cells.height);
    default:
        return generation(graph);
    }
}

/* N if the term is `generation % N` for a small N; and else 0. */
static unsigned modulus_of_generation(const cw_term terms[], const cw_term *term)
{
    if (term->kind != CW_TERM_REMAINDER || terms[term->left].kind != CW_TERM_GENERATION)
        return 0;
    const cw_term *modulus = &terms[term->right];
    return modulus->kind == CW_TERM_CONSTANT &&
                   cw_is_index(modulus->number, CW_MOST_GENERAL_PHASES + 1)
               ? (unsigned)modulus->number
               : 0;
}

static cw_lowered lower_term(lowering *self, const cw_term *term, neighbor in_hand)
{
    const unsigned modulus = modulus_of_generation(self->terms, term);
    if (modulus > 0 && self->period % modulus == 0)
        return cw_faultless(cw_node_constant(&self->graph, self->phase % modulus));
    return cw_term_is_operation(term)
               ? cw_lower_operation(&self->graph, term, self->lowered[term->left],
                                    self->lowered[term->right])
               : cw_faultless(input(self, term, in_hand));
}

static cw_lowered summand(lowering *self, const cw_term *total, neighbor in_hand)
{
    for (size_t i = total->index; i <= total->left; i++)
        if (self->terms[i].per_neighbor)
            self->lowered[i] = lower_term(self, &self->terms[i], in_hand);
    return self->lowered[total->left];
}

/* Whether a neighbour adds a whole number that depends on its state alone; and if so, which. */
static bool tabulate_summand(lowering *self, const cw_term *total, cw_value_table *entries)
{
    const cw_expression *expression = self->expression;
    double values[CW_MOST_TERMS_IN_A_CASE];
    for (size_t i = 0; i < expression->size; i++)
        if (expression->offsets[i].weight != 0 && expression->offsets[i].weight != 1)
            return false;
    for (unsigned state = 0; state < expression->n_states; state++) {
        for (size_t i = 0; i <= total->left; i++) {
            const cw_term *term = &self->terms[i];
            const cw_lowered known = self->lowered[i];
            if (!term->per_neighbor)
                values[i] =
                    cw_node_is_constant(&self->graph, known.node) && known.fault == CW_NODE_FALSE
                        ? self->graph.facts[known.node].least
                        : NAN;
            else if (i >= total->index && cw_term_is_operation(term))
                values[i] =
                    cw_term_apply(expression, term, values[term->left], values[term->right]);
            else
                values[i] = term->kind == CW_TERM_CELL
                                ? (double)expression->tables[term->table].of[state]
                                : NAN;
        }
        const double entry = entries->of[state] = values[total->left];
        if (entry != floor(entry) || fabs(entry) * (double)expression->size >= CW_LARGEST_WHOLE)
            return false;
    }
    return true;
}

static cw_lowered lower_total(lowering *self, const cw_term *total)
{
    cw_node_graph *graph = &self->graph;
    cw_value_table entries = {{0}};
    if (tabulate_summand(self, total, &entries))
        return cw_faultless(sum_by_state(self, &entries));
    cw_lowered sum = cw_faultless(CW_NODE_FALSE);
    neighbor each = {0};
    for (size_t i = 0; i < self->expression->size && graph->status == CW_OK; i++) {
        each.offset = self->expression->offsets[i];
        if (each.offset.weight == 0)
            continue;
        each.ordinal++;
        cw_lowered part = summand(self, total, each);
        if (self->space->outside == CW_ABSENT)
            part = cw_lower_where(
                graph, cw_node_not(graph, absence(self, each.offset.dx, each.offset.dy)), part);
        sum = cw_lower_operation(graph, &(cw_term){CW_TERM_ADD, .is_real = total->is_real}, sum,
                                 part);
    }
    return sum;
}

/* ---- Cases. ---- */

/* The term's value as a byte. Where it is no state, that is a fault. */
static cw_lowered as_state(lowering *self, cw_lowered value)
{
    cw_node_graph *graph = &self->graph;
    const cw_lowered byte = cw_faultless(cw_node_narrowed(graph, value.node, 0, UINT8_MAX));
    const cw_lowered states = cw_faultless(cw_node_constant(graph, self->expression->n_states));
    cw_node_number fault =
        cw_lower_operation(graph, &(cw_term){.kind = CW_TERM_AT_MOST}, states, byte).node;
    if (byte.node != value.node)
        fault =
            cw_node_or(graph, fault, cw_node_compare(graph, CW_DO_UNEQUAL, byte.node, value.node));
    return (cw_lowered){byte.node, cw_node_or(graph, value.fault, cw_node_truth(graph, fault))};
}

/* A table that changes no state is not applied to what may be no state. */
static cw_node_number turned_result(lowering *self, const cw_rule_case *each, cw_node_number result)
{
    const uint8_t *table = self->expression->tables[each->result_table].of;
    for (unsigned state = 0; state < self->expression->n_states; state++)
        if (table[state] != state)
            return by_table(self, result, table);
    return result;
}

/* `later` is what the cases after this one come to. */
static cw_lowered lower_case(lowering *self, const cw_rule_case *each, cw_lowered later)
{
    cw_node_graph *graph = &self->graph;
    uint8_t is_centre[CW_MAX_STATES];
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        is_centre[state] = cw_states_has(&each->centres, state);
    const cw_node_number fits = by_table(self, stored_state(self, 0, 0), is_centre);
    self->terms = self->expression->terms + each->first_term;
    for (size_t i = 0; i < each->term_count; i++)
        if (!self->terms[i].per_neighbor)
            self->lowered[i] = self->terms[i].kind == CW_TERM_TOTAL
                                   ? lower_total(self, &self->terms[i])
                                   : lower_term(self, &self->terms[i], (neighbor){0});
    const cw_lowered condition = self->lowered[each->condition];
    const cw_node_number applies = cw_node_and(graph, fits, cw_node_truth(graph, condition.node));
    const cw_lowered result = as_state(self, self->lowered[each->result]);
    const cw_node_number next = turned_result(self, each, result.node);
    const cw_node_number fault = cw_node_select(graph, applies, result.fault, later.fault);
    return (cw_lowered){cw_node_select(graph, applies, next, later.node),
                        cw_node_or(graph, cw_node_and(graph, fits, condition.fault), fault)};
}

/* ---- The base. ---- */

static cw_node_number walk_diagram(lowering *self, const cw_layers *layers)
{
    cw_node_graph *graph = &self->graph;
    const cw_node_facts any = cw_whole_from(0, INT32_MAX);
    cw_value_table first = {{0}};
    for (unsigned state = 0; state < layers->n_states; state++)
        first.of[state] = layers->first[state];
    cw_node_number node = cw_node_look_up(graph, stored_state(self, 0, 0), &first);
    for (unsigned layer = 0; layer < layers->depth; layer++) {
        const cw_direction *where = &cw_directions[layers->cells[layer]];
        const cw_node_number branch =
            by_table(self, state_at(self, where->dx, where->dy), layers->class_of);
        node = cw_node_arithmetic(graph, CW_DO_ADD, node, branch, any);
        node = cw_node_unary(graph, cw_all_in(CW_INTS, CW_DO_STEP), node, any);
    }
    return cw_node_narrowed(graph, node, 0, layers->n_states - 1);
}

static cw_node_number climb_ladders(lowering *self, const cw_sum_program *ladders)
{
    cw_node_graph *graph = &self->graph;
    const cw_node_number own = stored_state(self, 0, 0);
    const cw_node_number sum = summation_of(graph, ladders->sums, false);
    uint8_t lowest[CW_MAX_STATES];
    for (unsigned state = 0; state < ladders->sums->n_states; state++)
        lowest[state] = ladders->ladders[state].rungs->next;
    cw_node_number next = by_table(self, own, lowest);
    for (unsigned state = 0; state < ladders->sums->n_states; state++) {
        const cw_ladder ladder = ladders->ladders[state];
        const cw_node_number fits =
            cw_node_compare(graph, CW_DO_EQUAL, own, cw_node_constant(graph, state));
        for (const cw_rung *rung = ladder.rungs + 1; rung < ladder.rungs + ladder.count; rung++) {
            const cw_node_number reached = cw_node_compare(
                graph, CW_DO_AT_MOST, cw_node_constant(graph, (double)rung->least), sum);
            next = cw_node_select(graph, cw_node_and(graph, fits, reached),
                                  cw_node_constant(graph, rung->next), next);
        }
    }
    return next;
}

static cw_node_number lower_summing_base(lowering *self, const cw_sums *sums)
{
    cw_sum_program ladders = {0};
    self->graph.status = cw_sum_program_build(sums, &ladders);
    const cw_node_number next =
        self->graph.status == CW_OK ? climb_ladders(self, &ladders) : CW_NODE_FALSE;
    cw_sum_program_clear(&ladders);
    return next;
}

/* What a cell comes to if no case applies. */
static cw_node_number lower_base(lowering *self)
{
    cw_node_graph *graph = &self->graph;
    cw_general_program *program = graph->program;
    const cw_rule *base = self->expression->base;
    while (base && cw_rule_expression(base))
        base = cw_rule_expression(base)->base;
    program->base = base;
    program->expression = self->expression;
    if (!base)
        return stored_state(self, 0, 0);
    if (self->is_empty)
        return cw_node_constant(graph, self->space->outside > 0 ||
                                           cw_rule_changes_background(base, &(cw_place){0}));
    if (cw_rule_diagram(base) && cw_rule_phase(base, 0, 0, 0) == base) {
        graph->status =
            cw_layers_build(cw_rule_diagram(base), cw_rule_root(base), &program->base_layers);
        return graph->status == CW_OK ? walk_diagram(self, &program->base_layers) : CW_NODE_FALSE;
    }
    if (cw_rule_sums(base) && !cw_rule_sums(base)->chases && self->space->outside <= 0)
        return lower_summing_base(self, cw_rule_sums(base));
    graph->status = cw_rule_index(base, &program->base_index);
    program->reads_absent = self->space->outside > 0;
    return cw_node_add(graph, (cw_lane_operation){.op = CW_DO_BASE},
                       cw_whole_from(0, self->expression->n_states - 1));
}

static const cw_expression *base_in_words(const cw_expression *expression)
{
    return expression->base ? cw_rule_expression(expression->base) : NULL;
}

/* Goes from the last base in words to the rule itself, and in each from the last case to the first.
 */
static cw_lowered lower_cases(lowering *self, const cw_expression *whole, cw_node_number by_base)
{
    cw_general_program *program = self->graph.program;
    cw_lowered next = cw_faultless(by_base);
    for (const cw_expression *done = NULL; done != whole; done = self->expression) {
        self->expression = whole;
        while (base_in_words(self->expression) != done)
            self->expression = base_in_words(self->expression);
        program->expression = self->expression;
        for (size_t i = self->expression->case_count; i-- > 0 && self->graph.status == CW_OK;)
            next = lower_case(self, &self->expression->cases[i], next);
    }
    return next;
}

/* A rule that takes turns by `generation % N` is lowered once for each turn, since most of its
 * lines then drop out. */
static unsigned period_of(const cw_expression *expression)
{
    unsigned period = 1;
    for (size_t i = 0; i < expression->case_count; i++) {
        const cw_term *terms = expression->terms + expression->cases[i].first_term;
        for (size_t k = 0; k < expression->cases[i].term_count; k++)
            period = CW_MAX(period, modulus_of_generation(terms, &terms[k]));
    }
    return period;
}

static cw_status lower_all(lowering *self)
{
    cw_node_graph *graph = &self->graph;
    CW_TRY(self->lowered ? graph->status : CW_ERR_MEMORY);
    const cw_node_number by_base = lower_base(self);
    self->period = period_of(self->expression);
    const cw_lowered turn = cw_lower_operation(graph, &(cw_term){.kind = CW_TERM_REMAINDER},
                                               cw_faultless(generation(graph)),
                                               cw_faultless(cw_node_constant(graph, self->period)));
    cw_lowered all = cw_faultless(CW_NODE_FALSE);
    for (; self->phase < self->period; self->phase++) {
        cw_lowered next = lower_cases(self, self->expression, by_base);
        graph->program->may_fill_empty_space |= self->is_empty && next.node != CW_NODE_FALSE;
        graph->program->may_fault_in_empty_space |= self->is_empty && next.fault != CW_NODE_FALSE;
        if (self->space->has_mask) {
            next.node = cw_node_select(graph, absence(self, 0, 0), CW_NODE_FALSE, next.node);
            next.fault = cw_node_select(graph, absence(self, 0, 0), CW_NODE_FALSE, next.fault);
        }
        const cw_node_number is_due = self->period == 1
                                          ? CW_NODE_TRUE
                                          : cw_node_compare(graph, CW_DO_EQUAL, turn.node,
                                                            cw_node_constant(graph, self->phase));
        all.node = cw_node_phase(graph, self->phase, is_due, next.node, all.node);
        all.fault = cw_node_select(graph, is_due, next.fault, all.fault);
    }
    return self->is_empty ? graph->status : cw_schedule_nodes(graph, all.node, all.fault);
}

static cw_status lower(const cw_expression *expression, const cw_general_space *space,
                       bool is_empty, cw_general_program *program)
{
    program->outside = space->outside;
    lowering self = {.expression = expression,
                     .space = space,
                     .is_empty = is_empty,
                     .lowered = calloc(CW_MOST_TERMS_IN_A_CASE, sizeof(cw_lowered))};
    cw_node_graph_init(&self.graph, program);
    const cw_status status = lower_all(&self);
    cw_node_graph_clear(&self.graph);
    free(self.lowered);
    return status;
}

cw_status cw_general_program_create(const cw_expression *expression, const cw_general_space *space,
                                    cw_general_program **out)
{
    cw_general_program *program = calloc(1, sizeof *program);
    cw_status status = program ? lower(expression, space, false, program) : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = lower(expression, space, true, program);
    if (status != CW_OK)
        cw_general_program_free(program);
    *out = status == CW_OK ? program : NULL;
    return status;
}

void cw_general_program_free(cw_general_program *program)
{
    if (!program)
        return;
    for (size_t i = 0; i < program->sum_count; i++)
        cw_summation_clear(&program->sums[i].summation);
    cw_layers_clear(&program->base_layers);
    free(program->base_index);
    free(program->sums);
    free(program->tables);
    free(program->instructions);
    free(program);
}

cw_general_room cw_general_room_for(const cw_general_program *program, size_t width)
{
    cw_general_room room = {.values = program->register_bytes};
    room.summers = room.values + cw_round_up(program->count * sizeof(void *), CW_CACHE_LINE);
    room.surroundings =
        room.summers + cw_round_up(program->sum_count * sizeof(cw_summer), CW_CACHE_LINE);
    const cw_rule *base = program->base;
    room.results =
        room.surroundings + (base ? cw_round_up(cw_rule_stencil(base)->size, CW_CACHE_LINE) : 0);
    room.bytes = room.sums = room.results + cw_round_up(width, CW_AREA_GRAIN);
    for (size_t i = 0; i < program->sum_count; i++)
        room.bytes += cw_summer_room(&program->sums[i].summation, width);
    return room;
}
