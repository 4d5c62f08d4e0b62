/* Copies of a table with a mistake in one line, or with less symmetry. */
#include <stdlib.h>

#include "diagram/region.h"
#include "rule/table/model.h"

/* Of more outputs or members than this, only two are tried. */
enum { MOST_TRIED_IN_FULL = 4 };
#define COMPARING_BUDGET UINT64_C(30000000)

typedef struct {
    const cw_rule *original;
    const cw_table *table;
    const cw_transition *line;
    cw_rule copy;     /* shares all with the original but its table */
    cw_table changed; /* and that has transitions and variables of its own */
    cw_cube cube;     /* of the line */
    cw_diagram diagram;
    cw_node before; /* the original, within the cube */
    cw_mutant_visitor *visit;
    void *context;
} mutator;

static size_t line_index(const mutator *self)
{
    return (size_t)(self->line - self->table->transitions);
}

/* A mutant matches no more than its line did, and every line has the table's symmetry. So if it
 * differs at all, it does so within the cube of that line as it is written. */
static cw_status compare(mutator *self, cw_mutant *mutant, uint8_t example[CW_CELLS])
{
    cw_diagram *diagram = &self->diagram;
    diagram->work_left = COMPARING_BUDGET;
    const cw_node after = cw_table_diagram(&self->changed, &self->cube, false, diagram);
    const cw_node region = cw_region_differing(diagram, self->before, after);
    const cw_node within = cw_region_within(diagram, region, cw_region_of(diagram, &self->cube));
    mutant->verdict = diagram->status == CW_ERR_LIMIT ? CW_MUTANT_UNDECIDED : CW_MUTANT_SAME;
    if (within != CW_UNDEFINED && diagram->status == CW_OK) {
        mutant->verdict = CW_MUTANT_DIFFERS;
        return cw_region_simplest(diagram, within, example);
    }
    return mutant->verdict == CW_MUTANT_UNDECIDED ? CW_OK : diagram->status;
}

/* With no diagram to be had, some of the line's own neighbourhoods may still show a difference. */
static void try_members(const mutator *self, cw_mutant *mutant, uint8_t example[CW_CELLS])
{
    enum { TRIES = 64 };
    for (unsigned try = 0; try < TRIES && mutant->verdict == CW_MUTANT_UNDECIDED; try++) {
        cw_transition_member(self->table, self->line, try, example);
        if (cw_block_next(self->original, NULL, example) !=
            cw_block_next(&self->copy, NULL, example))
            mutant->verdict = CW_MUTANT_DIFFERS;
    }
}

/* Takes the description over, and undoes the change afterwards. */
static cw_status offer(mutator *self, char *change)
{
    cw_mutant mutant = {&self->copy, cw_rule_line_number(self->original, self->line->text), change,
                        .confined_to = line_index(self)};
    uint8_t block[CW_CELLS] = {0};
    cw_status status = change ? compare(self, &mutant, block) : CW_ERR_MEMORY;
    try_members(self, &mutant, block);
    const cw_block_surroundings example = cw_surroundings_in(self->table->neighborhood, block);
    mutant.example = mutant.verdict == CW_MUTANT_DIFFERS ? example.states : NULL;
    if (status == CW_OK)
        status = self->visit(self->context, &mutant);
    free(change);
    const cw_table *table = self->table;
    self->changed.transition_count = table->transition_count;
    memcpy(self->changed.transitions, table->transitions,
           table->transition_count * sizeof *table->transitions);
    return status;
}

static cw_status drop_line(mutator *self)
{
    cw_transition *line = &self->changed.transitions[line_index(self)];
    memmove(line, line + 1, (--self->changed.transition_count - line_index(self)) * sizeof *line);
    return offer(self, strdup("without this line"));
}

static cw_status change_output(mutator *self)
{
    const unsigned n_states = self->original->n_states;
    const cw_entry *output = &self->line->output;
    for (unsigned state = 0; state < n_states; state++) {
        const bool is_same = output->binding == CW_NOT_BOUND && state == output->state;
        if (is_same || (n_states > MOST_TRIED_IN_FULL && state != 0 &&
                        state != (output->state + 1U) % n_states))
            continue;
        self->changed.transitions[line_index(self)].output =
            (cw_entry){output->text, CW_NO_VARIABLE, CW_NOT_BOUND, (uint8_t)state};
        CW_TRY(offer(self, cw_sprintf("with the output %u", state)));
    }
    return CW_OK;
}

/* An earlier input is the same bound variable or, where order does not matter, the same set. */
static bool repeats_earlier_input(const mutator *self, unsigned input)
{
    const cw_table *table = self->table;
    const cw_entry *entry = &self->line->inputs[input];
    for (unsigned earlier = 0; earlier < input; earlier++) {
        const cw_entry *other = &self->line->inputs[earlier];
        if (other->variable == CW_NO_VARIABLE || other->binding != entry->binding)
            continue;
        if (entry->binding != CW_NOT_BOUND ||
            (table->symmetry->permute && earlier > 0 &&
             cw_states_same(&table->variables[other->variable].states,
                            &table->variables[entry->variable].states)))
            return true;
    }
    return false;
}

/* The narrowed variable goes in the spare place after the table's own. */
static cw_status remove_member(mutator *self, unsigned input, unsigned member)
{
    const cw_entry *entry = &self->line->inputs[input];
    const int32_t spare = (int32_t)self->table->variable_count;
    cw_variable *narrow = &self->changed.variables[spare];
    *narrow = self->table->variables[entry->variable];
    const unsigned state = narrow->values[member];
    cw_states_remove(&narrow->states, state);
    memmove(narrow->values + member, narrow->values + member + 1, --narrow->count - member);
    cw_transition *line = &self->changed.transitions[line_index(self)];
    for (unsigned each = 0; each < self->original->neighborhood->size; each++)
        if (each == input ||
            (entry->binding != CW_NOT_BOUND && line->inputs[each].binding == entry->binding))
            line->inputs[each].variable = spare;
    if (entry->binding != CW_NOT_BOUND)
        line->bound[entry->binding] = spare;
    return offer(self, cw_sprintf("with %u taken out of %.*s", state, CW_SHOW(entry->text)));
}

static cw_status narrow_variables(mutator *self)
{
    for (unsigned input = 0; input < self->original->neighborhood->size; input++) {
        const int32_t variable = self->line->inputs[input].variable;
        if (variable == CW_NO_VARIABLE || repeats_earlier_input(self, input))
            continue;
        const unsigned count = self->table->variables[variable].count;
        for (unsigned member = 0; count > 1 && member < count; member++)
            if (count <= MOST_TRIED_IN_FULL || member == 0 || member == count - 1)
                CW_TRY(remove_member(self, input, member));
    }
    return CW_OK;
}

static cw_status mutate_line(mutator *self)
{
    const cw_table *table = self->table;
    if (!self->changed.transitions || !self->changed.variables)
        return CW_ERR_MEMORY;
    memcpy(self->changed.transitions, table->transitions,
           table->transition_count * sizeof *table->transitions);
    if (table->variable_count > 0)
        memcpy(self->changed.variables, table->variables,
               table->variable_count * sizeof *table->variables);
    self->changed.variable_count++;
    self->before = cw_rule_build_diagram(self->original, &self->cube, &self->diagram);
    CW_TRY(drop_line(self));
    CW_TRY(change_output(self));
    return narrow_variables(self);
}

static cw_status offer_symmetry(mutator *self, const cw_symmetry *symmetry)
{
    cw_table *table = &self->changed;
    table->symmetry = self->copy.symmetry = symmetry;
    table->image_count = cw_symmetry_images(symmetry, table->neighborhood, table->images);
    char change[64];
    sprintf(change, "with the symmetry %s", symmetry->name);
    const size_t line = cw_rule_line_number(self->original, table->symmetry_text);
    return self->visit(self->context,
                       &(cw_mutant){&self->copy, line, change, .confined_to = CW_NO_CLAUSE});
}

/* Tries no symmetry at all, and the one that is next smaller than the table's. */
static cw_status lessen_symmetry(mutator *self)
{
    const cw_symmetry *none = self->table->neighborhood->symmetries;
    const cw_symmetry *own = self->table->symmetry;
    CW_TRY(own > none ? offer_symmetry(self, none) : CW_OK);
    return own > none + 1 ? offer_symmetry(self, own - 1) : CW_OK;
}

cw_status cw_table_visit_mutants(const cw_rule *rule, size_t line, cw_mutant_visitor *visit,
                                 void *context)
{
    const cw_table *table = rule->definition;
    mutator self = {rule, table, .copy = *rule, *table, .visit = visit, context};
    self.copy.definition = &self.changed;
    self.copy.has_diagram = false;
    if (line == table->transition_count)
        return lessen_symmetry(&self);
    self.line = &table->transitions[line];
    self.cube = cw_transition_cube(table, self.line);
    self.changed.transitions = calloc(table->transition_count, sizeof *table->transitions);
    self.changed.variables = calloc(table->variable_count + 1, sizeof *table->variables);
    cw_diagram_init(&self.diagram, rule->n_states, COMPARING_BUDGET);
    const cw_status status = mutate_line(&self);
    cw_diagram_clear(&self.diagram);
    free(self.changed.transitions);
    free(self.changed.variables);
    return status;
}
