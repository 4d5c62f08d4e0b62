/* Turns a phase of a table into a summing rule, which has a vector kernel. The sum is a number
 * whose digits are the neighbours' classes or, if their order makes no difference, the count of
 * each class. States that no line tells apart are of one class. */
#include "base/array.h"
#include "rule/sums/sums.h"
#include "rule/tiled/tiled.h"

enum { MOST_SUMS = 1 << 16, MOST_LINES_TRIED = 6000000, MOST_CLASSES_COUNTED = 4 };

cw_decision cw_tiled_decide(const cw_table *table, const uint8_t inputs[], unsigned output)
{
    cw_match match;
    if (!cw_table_match(table, inputs, &match))
        return (cw_decision){inputs[output], CW_NO_CLAUSE, false};
    /* An image moves a block's outputs as it moves the inputs. */
    for (unsigned i = 0; i + 1 < table->layout->outputs; i++)
        if (match.image.input_of[i] == output)
            match.next = cw_output_state(&match.transition->inputs[CW_CORNERS + i], match.values);
    return (cw_decision){match.next, (size_t)(match.transition - table->transitions), false};
}

static cw_state_classes find_classes(const cw_table *table)
{
    const unsigned n_states = table->n_states;
    const unsigned first_neighbor = table->layout->outputs == 1;
    cw_state_classes self = {.count = 1};
    cw_states alone = {{0}};
    for (size_t i = 0; i < table->transition_count; i++) {
        for (unsigned input = first_neighbor; input < table->layout->inputs; input++) {
            const cw_entry *entry = &table->transitions[i].inputs[input];
            const cw_states set = cw_entry_states(table, entry, NULL);
            if (entry->variable == CW_NO_VARIABLE || entry->binding != CW_NOT_BOUND)
                cw_states_unite(&alone, &set);
            else
                cw_state_classes_split(&self, n_states, &set);
        }
    }
    for (unsigned state = 0; state < n_states; state++) {
        const cw_states set = cw_states_only(state);
        if (cw_states_has(&alone, state))
            cw_state_classes_split(&self, n_states, &set);
    }
    return self;
}

typedef struct {
    cw_table *table;
    const cw_stencil *stencil;
    const uint8_t *input_of;
    cw_state_classes classes;
    bool counts;
} tabulator;

/* Sets the neighbours to an example of that sum. False if there is none. */
static bool decode(const tabulator *self, size_t sum, uint8_t inputs[])
{
    const size_t size = self->stencil->size;
    for (size_t i = 0; i < size; i++) {
        if (i == self->stencil->centre)
            continue;
        size_t kind = self->counts ? sum > 0 : sum % self->classes.count;
        size_t worth = kind;
        for (; self->counts && worth > 0 && sum / worth % size == 0; worth *= size)
            kind++;
        sum = self->counts ? sum - worth : sum / self->classes.count;
        inputs[self->input_of[i]] = self->classes.lowest[kind];
    }
    return sum == 0;
}

/* The table from the first to the last line that can be for a cell in that state. */
static cw_table lines_for(const cw_table *table, unsigned own)
{
    cw_table part = *table;
    if (table->layout->outputs > 1) /* any input of a block can be the cell */
        return part;
    part.transition_count = 0;
    for (size_t i = 0; i < table->transition_count; i++) {
        const cw_states centres = cw_entry_states(table, table->transitions[i].inputs, NULL);
        if (!cw_states_has(&centres, own))
            continue;
        part.transitions = part.transition_count ? part.transitions : &table->transitions[i];
        part.transition_count = (size_t)(&table->transitions[i] - part.transitions) + 1;
    }
    return part;
}

static cw_status add_rungs(const tabulator *self, size_t end, cw_sums *sums)
{
    const unsigned own_input = self->input_of[self->stencil->centre];
    uint8_t inputs[CW_MAX_INPUTS];
    for (unsigned own = 0; own < sums->n_states; own++) {
        inputs[own_input] = (uint8_t)own;
        const cw_table part = lines_for(self->table, own);
        for (size_t sum = 0; sum < end; sum++) {
            if (!decode(self, sum, inputs))
                continue;
            const cw_decision decision = cw_tiled_decide(&part, inputs, own_input);
            if (decision.clause != CW_NO_CLAUSE)
                part.transitions[decision.clause].is_dead = false;
            CW_TRY(cw_sums_add_rung(sums, own, (int64_t)sum, decision.next));
        }
    }
    return CW_OK;
}

static size_t power(size_t base, size_t exponent)
{
    size_t value = 1;
    for (; exponent > 0 && value <= MOST_SUMS; exponent--)
        value *= base;
    return value;
}

cw_status cw_tiled_tabulate(cw_table *table, const cw_stencil *stencil, const uint8_t input_of[],
                            cw_sums *sums)
{
    tabulator self = {table, stencil, input_of, find_classes(table), false};
    const unsigned count = self.classes.count;
    self.counts = table->symmetry->permute && count <= MOST_CLASSES_COUNTED;
    sums->n_states = table->n_states;
    const size_t end =
        self.counts ? power(stencil->size, count - 1) : power(count, stencil->size - 1);
    size_t lines = 0;
    for (unsigned own = 0; own < table->n_states; own++)
        lines += CW_MAX(lines_for(table, own).transition_count, 1);
    if (end > MOST_SUMS || end * lines > MOST_LINES_TRIED) {
        for (size_t i = 0; i < table->transition_count; i++)
            table->transitions[i].is_dead = false;
        return CW_OK;
    }
    for (unsigned state = 0; state < sums->n_states; state++) {
        const unsigned kind = self.classes.of[state];
        sums->worth[state] =
            (uint8_t)(self.counts && kind > 0 ? power(stencil->size, kind - 1) : kind);
    }
    for (size_t digit = 0, i = 0; i < stencil->size; i++)
        CW_TRY(cw_sums_add_offset(sums, stencil->offsets[i].dx, stencil->offsets[i].dy,
                                  i == stencil->centre ? 0
                                  : self.counts        ? 1
                                                       : (int64_t)power(count, digit++)));
    return add_rungs(&self, end, sums);
}
