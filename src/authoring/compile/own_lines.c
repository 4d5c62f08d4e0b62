/* A table's own lines in words, one for one. The minimiser knows no bound variables, so where an
 * author has made good use of them, these lines are fewer than it can find. */
#include "authoring/compile/writers.h"

static const char loop_names[CW_MAX_BOUND + 1] = "pqruv";

typedef struct {
    const cw_table *table;
    const cw_transition *line;
    const cw_vocabulary *words;
    FILE *stream;
    bool has_condition; /* an `if` has been written */
} line_writer;

static void begin_condition(line_writer *self)
{
    fputs(self->has_condition ? " and " : "  if ", self->stream);
    self->has_condition = true;
}

static cw_states states_of(const line_writer *self, unsigned input)
{
    return cw_entry_states(self->table, &self->line->inputs[input], NULL);
}

static unsigned first_input_of(const line_writer *self, int binding)
{
    unsigned input = 0;
    while (self->line->inputs[input].binding != binding)
        input++;
    return input;
}

/* Most bound variables are called by the first cell that has them. A `for` is needed where that
 * cell is not known, as under `permute`, or where the order of the values picks the result. */
static bool needs_loop(const line_writer *self, int binding)
{
    return first_input_of(self, binding) > 0 &&
           (self->table->symmetry->permute ||
            (self->table->image_count > 1 && self->line->output.binding == binding));
}

static void write_bound(const line_writer *self, int binding)
{
    const unsigned input = first_input_of(self, binding);
    if (needs_loop(self, binding))
        fputc(loop_names[binding], self->stream);
    else
        fputs(input == 0 ? "self" : cw_directions[self->table->neighborhood->cells[input]].name,
              self->stream);
}

static void write_neighbors(line_writer *self)
{
    for (unsigned input = 1; input < self->table->neighborhood->size; input++) {
        const int binding = (int)self->line->inputs[input].binding;
        const cw_criterion criterion = {
            {.kind = CW_FEATURE_CELL, .cell = self->table->neighborhood->cells[input]},
            states_of(self, input)};
        if (binding != CW_NOT_BOUND &&
            (needs_loop(self, binding) || first_input_of(self, binding) < input)) {
            begin_condition(self);
            fprintf(self->stream, "%s = ", cw_directions[criterion.feature.cell].name);
            write_bound(self, binding);
        } else if (cw_states_count(&criterion.values) < self->table->n_states) {
            begin_condition(self);
            cw_write_cell_test(self->words, &criterion, self->stream);
        }
    }
}

/* The states that a group of a line's entries accept between them. */
typedef struct {
    cw_states states;   /* of the entries that are not bound variables */
    unsigned bindings;  /* a bit for each bound variable in the group */
    cw_states possible; /* of all the entries, for any values of those variables */
} acceptance;

static acceptance accepted_by(const line_writer *self, unsigned inputs)
{
    acceptance all = {0};
    for (unsigned input = 1; input < self->table->neighborhood->size; input++) {
        const cw_states states = states_of(self, input);
        if (!(inputs >> input & 1))
            continue;
        cw_states_unite(&all.possible, &states);
        if (self->line->inputs[input].binding == CW_NOT_BOUND)
            cw_states_unite(&all.states, &states);
        else
            all.bindings |= 1U << self->line->inputs[input].binding;
    }
    return all;
}

/* A group of entries asks nothing new if it accepts every state, if another entry could join it for
 * free, or if it falls into two groups that share no state. */
static bool asks_something_new(const line_writer *self, unsigned inputs)
{
    const unsigned size = self->table->neighborhood->size;
    const acceptance own = accepted_by(self, inputs);
    for (unsigned input = 1; input < size; input++) {
        const acceptance more = accepted_by(self, inputs | 1U << input);
        if (!(inputs >> input & 1) && more.bindings == own.bindings &&
            cw_states_same(&more.states, &own.states))
            return false;
    }
    unsigned linked = inputs & -inputs;
    for (unsigned before = 0; linked != before;) {
        const acceptance so_far = accepted_by(self, before = linked);
        for (unsigned input = 1; input < size; input++) {
            const cw_states states = states_of(self, input);
            linked |= cw_states_meet(&so_far.possible, &states) ? inputs & 1U << input : 0;
        }
    }
    return linked == inputs && cw_states_count(&own.states) < self->table->n_states;
}

/* By Hall's theorem, the neighbours can be paired with the entries if every group of entries
 * accepts at least as many neighbours as it has members. */
static void write_counts(line_writer *self)
{
    for (unsigned inputs = 2; inputs < 1U << self->table->neighborhood->size; inputs += 2) {
        if (!asks_something_new(self, inputs))
            continue;
        const acceptance accepted = accepted_by(self, inputs);
        begin_condition(self);
        fputs("count(", self->stream);
        unsigned written = cw_write_state_list(self->words, &accepted.states, self->stream);
        for (int binding = 0; binding < CW_MAX_BOUND; binding++) {
            if (accepted.bindings >> binding & 1) {
                fputs(written++ ? ", " : "", self->stream);
                write_bound(self, binding);
            }
        }
        fprintf(self->stream, ") >= %d", __builtin_popcount(inputs));
    }
}

static void write_line(line_writer *self)
{
    const cw_transition *line = self->line;
    const cw_states centres = states_of(self, 0);
    cw_write_state_set(self->words, &centres, self->stream);
    fputs(" -> ", self->stream);
    if (line->output.binding == CW_NOT_BOUND)
        fputs(self->words->names[line->output.state], self->stream);
    else
        write_bound(self, line->output.binding);
    (self->table->symmetry->permute ? write_counts : write_neighbors)(self);
    for (int binding = (int)line->bound_count; binding-- > 0;) {
        const cw_variable *variable = &self->table->variables[line->bound[binding]];
        if (!needs_loop(self, binding))
            continue;
        fprintf(self->stream, "  for %c in (", loop_names[binding]);
        bool ascends = true;
        for (unsigned i = 1; i < variable->count; i++)
            ascends &= variable->values[i - 1] < variable->values[i];
        for (unsigned i = 0; !ascends && i < variable->count; i++)
            fprintf(self->stream, "%s%s", i ? ", " : "", self->words->names[variable->values[i]]);
        if (ascends)
            cw_write_state_list(self->words, &variable->states, self->stream);
        fputc(')', self->stream);
    }
    fputc('\n', self->stream);
}

void cw_write_own_lines(const cw_table *table, cw_vocabulary *words, FILE *stream)
{
    for (size_t i = 0; !table->symmetry->permute && i < table->transition_count; i++) {
        for (unsigned input = 1; input < table->neighborhood->size; input++) {
            const cw_entry *entry = &table->transitions[i].inputs[input];
            const cw_states accepted = cw_entry_states(table, entry, NULL);
            const cw_states listed = cw_shorter_side(words, &accepted);
            if (entry->binding == CW_NOT_BOUND)
                cw_name_set(words, &listed);
        }
    }
    /* A table takes a cell that is off a map for one in state 0, and counts must do so too. */
    if (table->symmetry->permute)
        fprintf(stream, "outside %s\n", words->names[0]);
    cw_write_set_settings(words, stream);
    if (table->image_count > 1)
        fprintf(stream, "symmetry %s\n", table->symmetry->name);
    fputc('\n', stream);
    for (size_t i = 0; i < table->transition_count; i++)
        write_line(&(line_writer){table, &table->transitions[i], words, stream, false});
}
