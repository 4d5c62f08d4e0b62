/* The diagram of a table: a small one for each line and each value of its bound variables, merged
 * in Golly's order so that the first that is defined wins. */
#include "rule/table/table.h"

/* The work that is charged for trying one value of a bound variable, even if no node is made. */
enum { ASSIGNMENT_WORK = 8 };

typedef struct {
    const cw_table *table;
    const cw_transition *transition;
    cw_diagram *diagram;
    cw_line_scope scope;
    uint8_t values[CW_MAX_BOUND];
    cw_states accepts[CW_CELLS]; /* what each entry accepts, given `values` */
    cw_node output;
    cw_merger merger;
} line_builder;

static cw_node guard(const line_builder *self, unsigned cell, unsigned entry, cw_node then)
{
    const cw_states states = cw_states_common(&self->accepts[entry], &self->scope.within->of[cell]);
    return cw_diagram_guard(self->diagram, cell, &states, then);
}

static bool meets(const line_builder *self, unsigned cell, unsigned entry)
{
    return cw_states_meet(&self->accepts[entry], &self->scope.within->of[cell]);
}

static bool image_meets(const line_builder *self, const cw_image *image)
{
    const cw_neighborhood *neighborhood = self->table->neighborhood;
    for (unsigned entry = 0; entry < neighborhood->size; entry++)
        if (!meets(self, neighborhood->cells[image->input_of[entry]], entry))
            return false;
    return true;
}

/* Under `permute` this asks only that each entry, and each neighbour, has some partner. */
static bool may_meet(const line_builder *self)
{
    const cw_table *table = self->table;
    const unsigned size = table->neighborhood->size;
    for (unsigned i = 0; !table->symmetry->permute && i < table->image_count; i++)
        if (image_meets(self, &table->images[i]))
            return true;
    if (!table->symmetry->permute || !meets(self, CW_C, 0))
        return false;
    unsigned entries_met = 1;
    unsigned inputs_met = 1;
    for (unsigned entry = 1; entry < size; entry++) {
        for (unsigned input = 1; input < size; input++) {
            const bool met = meets(self, table->neighborhood->cells[input], entry);
            entries_met |= (unsigned)met << entry;
            inputs_met |= (unsigned)met << input;
        }
    }
    return (entries_met & inputs_met) == (1U << size) - 1;
}

static bool take_values(line_builder *self, const uint8_t *values)
{
    for (unsigned entry = 0; entry < self->table->neighborhood->size; entry++)
        self->accepts[entry] =
            cw_entry_states(self->table, &self->transition->inputs[entry], values);
    return may_meet(self);
}

static cw_node image_diagram(const line_builder *self, const cw_image *image)
{
    const cw_neighborhood *neighborhood = self->table->neighborhood;
    unsigned entry_at[CW_CELLS] = {0};
    for (unsigned entry = 1; entry < neighborhood->size; entry++)
        entry_at[neighborhood->cells[image->input_of[entry]]] = entry;
    cw_node node = image_meets(self, image) ? self->output : CW_UNDEFINED;
    for (unsigned cell = CW_CELLS - 1; cell > CW_C; cell--)
        if (entry_at[cell])
            node = guard(self, cell, entry_at[cell], node);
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

/* The line's output wherever the `cells` can be paired off with the `entries`, both sets of bits.
 * There are only 256 sets of entries, against 40,320 orders. `known` has each set's node plus 1. */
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
        if (!(entries >> entry & 1) || has_earlier_twin(self, entries, entry) ||
            !meets(self, cell, entry))
            continue;
        const cw_node rest = any_pairing(self, cells & (cells - 1), entries ^ 1U << entry, known);
        node = cw_diagram_first(self->diagram, node, guard(self, cell, entry, rest));
    }
    known[entries] = node + 1;
    return node;
}

static cw_node assignment_diagram(line_builder *self)
{
    const cw_table *table = self->table;
    const unsigned size = table->neighborhood->size;
    const uint8_t output = cw_output_state(&self->transition->output, self->values);
    if ((self->scope.outputs && !cw_states_has(self->scope.outputs, output)) ||
        !take_values(self, self->values))
        return CW_UNDEFINED;
    self->output = cw_leaf(output);

    const cw_node neighbors = table->symmetry->permute
                                  ? any_pairing(self, cw_neighbor_bits(table->neighborhood),
                                                (1U << size) - 2, (cw_node[1 << CW_CELLS]){0})
                                  : any_image(self);
    return guard(self, CW_C, 0, neighbors);
}

/* Runs through the values of the first `unset` bound variables, the last of them slowest. */
static void add_assignments(line_builder *self, unsigned unset)
{
    if (unset == 0) {
        cw_merger_add(&self->merger, self->diagram, assignment_diagram(self));
        return;
    }
    const cw_variable *variable = &self->table->variables[self->transition->bound[unset - 1]];
    for (unsigned i = 0; i < variable->count && cw_diagram_spend(self->diagram, ASSIGNMENT_WORK);
         i++) {
        self->values[unset - 1] = variable->values[i];
        add_assignments(self, unset - 1);
    }
}

cw_cube cw_transition_cube(const cw_table *table, const cw_transition *transition)
{
    cw_cube cube = cw_whole_cube(table->n_states);
    for (unsigned entry = 0; entry < table->neighborhood->size; entry++)
        cube.of[table->neighborhood->cells[entry]] =
            cw_entry_states(table, &transition->inputs[entry], NULL);
    return cube;
}

bool cw_transition_may_meet(const cw_table *table, const cw_transition *transition,
                            const cw_cube *cube)
{
    const cw_states centres = cw_entry_states(table, &transition->inputs[0], NULL);
    return cw_states_meet(&centres, &cube->of[CW_C]) &&
           take_values(
               &(line_builder){.table = table, .transition = transition, .scope.within = cube},
               NULL);
}

cw_node cw_transition_diagram(const cw_table *table, const cw_transition *transition,
                              cw_line_scope scope, cw_diagram *diagram)
{
    if (!cw_diagram_spend(diagram, 1) || !cw_transition_may_meet(table, transition, scope.within))
        return CW_UNDEFINED;
    line_builder self = {
        .table = table, .transition = transition, .diagram = diagram, .scope = scope};
    add_assignments(&self, transition->bound_count);
    return cw_merger_finish(&self.merger, diagram);
}

cw_node cw_table_diagram(const cw_table *table, const cw_cube *within, bool tags,
                         cw_diagram *diagram)
{
    cw_merger merger = {0};
    for (size_t i = 0; i < table->transition_count && diagram->status == CW_OK; i++) {
        const cw_node line = cw_transition_diagram(table, &table->transitions[i],
                                                   (cw_line_scope){within, NULL}, diagram);
        cw_merger_add(&merger, diagram,
                      tags ? cw_diagram_tag(diagram, line, (uint32_t)i + 1) : line);
    }
    cw_merger_add(&merger, diagram, cw_diagram_state_of(diagram, CW_C));
    return cw_merger_finish(&merger, diagram);
}
