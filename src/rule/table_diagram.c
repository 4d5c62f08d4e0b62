/* The diagram of a table: a small one for each line and each value of its bound variables, merged
 * in Golly's order so that the first that is defined wins. */
#include "rule/table.h"

typedef struct {
    const cw_table *table;
    const cw_transition *transition;
    cw_diagram *diagram;
    uint8_t values[CW_MAX_BOUND];
    cw_states accepts[CW_CELLS]; /* by entry, under those values */
    cw_node output;
    cw_merger merger;
} line_builder;

static cw_node image_diagram(const line_builder *self, const cw_image *image)
{
    const cw_neighborhood *neighborhood = self->table->neighborhood;
    const cw_states *at_cell[CW_CELLS] = {0};
    for (unsigned entry = 1; entry < neighborhood->size; entry++)
        at_cell[neighborhood->cells[image->input_of[entry]]] = &self->accepts[entry];
    cw_node node = self->output;
    for (unsigned cell = CW_CELLS - 1; cell > CW_C; cell--)
        if (at_cell[cell])
            node = cw_diagram_guard(self->diagram, cell, at_cell[cell], node);
    return node;
}

static cw_node any_image(const line_builder *self)
{
    cw_merger merger = {0};
    for (unsigned i = 0; i < self->table->image_count; i++)
        cw_merger_add(&merger, self->diagram, image_diagram(self, &self->table->images[i]));
    return cw_merger_finish(&merger, self->diagram);
}

/* Entries that accept the same states can stand in for each other, so only the first is tried. */
static bool has_earlier_twin(const line_builder *self, unsigned entries, unsigned entry)
{
    for (unsigned other = 1; other < entry; other++)
        if (entries >> other & 1 && cw_states_same(&self->accepts[other], &self->accepts[entry]))
            return true;
    return false;
}

/* Where the `cells` can be paired off with the `entries`, both given as bits. There are at most 256
 * sets of entries against 40,320 orders. `known` has each set's node plus one, or 0. */
static cw_node any_pairing(const line_builder *self, unsigned cells, unsigned entries,
                           cw_node known[1 << CW_CELLS])
{
    if (entries == 0 || self->diagram->status != CW_OK)
        return self->output;
    if (known[entries] != 0)
        return known[entries] - 1;
    const unsigned cell = (unsigned)__builtin_ctz(cells);
    cw_node node = CW_UNDEFINED;
    for (unsigned entry = 1; entry < CW_CELLS; entry++) {
        if (!(entries >> entry & 1) || has_earlier_twin(self, entries, entry))
            continue;
        const cw_node rest = any_pairing(self, cells & (cells - 1), entries ^ 1U << entry, known);
        node = cw_diagram_first(self->diagram, node,
                                cw_diagram_guard(self->diagram, cell, &self->accepts[entry], rest));
    }
    known[entries] = node + 1;
    return node;
}

static cw_node assignment_diagram(line_builder *self)
{
    const cw_table *table = self->table;
    const unsigned size = table->neighborhood->size;
    for (unsigned entry = 0; entry < size; entry++)
        self->accepts[entry] =
            cw_entry_states(table, &self->transition->inputs[entry], self->values);
    self->output = cw_leaf(cw_transition_output(self->transition, self->values));

    const cw_node neighbors = table->symmetry->permute
                                  ? any_pairing(self, cw_neighbor_bits(table->neighborhood),
                                                (1U << size) - 2, (cw_node[1 << CW_CELLS]){0})
                                  : any_image(self);
    return cw_diagram_guard(self->diagram, CW_C, &self->accepts[0], neighbors);
}

/* Runs through the values of the first `unset` bound variables, the last of them slowest. */
static void add_assignments(line_builder *self, unsigned unset)
{
    if (unset == 0) {
        cw_merger_add(&self->merger, self->diagram, assignment_diagram(self));
        return;
    }
    const cw_variable *variable = &self->table->variables[self->transition->bound[unset - 1]];
    for (unsigned i = 0; i < variable->count && cw_diagram_spend(self->diagram, 1); i++) {
        self->values[unset - 1] = variable->values[i];
        add_assignments(self, unset - 1);
    }
}

cw_node cw_transition_diagram(const cw_table *table, const cw_transition *transition,
                              cw_diagram *diagram)
{
    line_builder self = {.table = table, .transition = transition, .diagram = diagram};
    add_assignments(&self, transition->bound_count);
    return cw_merger_finish(&self.merger, diagram);
}

cw_node cw_table_diagram(const cw_table *table, cw_diagram *diagram)
{
    cw_merger merger = {0};
    for (size_t i = 0; i < table->transition_count && diagram->status == CW_OK; i++)
        cw_merger_add(&merger, diagram,
                      cw_transition_diagram(table, &table->transitions[i], diagram));
    cw_merger_add(&merger, diagram, cw_diagram_state_of(diagram, CW_C));
    return cw_merger_finish(&merger, diagram);
}
