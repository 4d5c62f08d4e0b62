/* Golly's order of matching, applied to one neighbourhood, block or triangle. This is the
 * definition of a table: diagrams and kernels are tested against it. */
#include "rule/table/table.h"

typedef struct {
    const cw_table *table;
    const cw_transition *line;
    const uint8_t *states;        /* of the inputs */
    unsigned fits[CW_MAX_INPUTS]; /* for each entry, a bit for each input that it accepts */
    cw_match *match;
} matcher;

cw_states cw_entry_states(const cw_table *table, const cw_entry *entry, const uint8_t *values)
{
    if (entry->variable == CW_NO_VARIABLE)
        return cw_states_only(entry->state);
    if (entry->binding != CW_NOT_BOUND && values)
        return cw_states_only(values[entry->binding]);
    return table->variables[entry->variable].states;
}

/* A bit for each input that the entry accepts, whatever is bound. The centre's entry is for the
 * centre alone. */
static unsigned accepted_by(const matcher *self, unsigned number)
{
    const cw_entry *entry = &self->line->inputs[number];
    const cw_states states = cw_entry_states(self->table, entry, NULL);
    const bool has_centre = !self->table->lacks_centre;
    const unsigned end = has_centre && number == 0 ? 1 : self->table->input_count;
    unsigned bits = 0;
    for (unsigned input = has_centre && number > 0; input < end; input++)
        bits |= (unsigned)cw_states_has(&states, self->states[input]) << input;
    return bits;
}

/* Finds a neighbour for `entry`, and moves earlier entries to other neighbours if it must. That is
 * an augmenting path, as in bipartite matching. `entry_at` has each neighbour's entry, or 0 if it
 * is free. */
static bool assign(const matcher *self, unsigned entry, unsigned *tried, uint8_t entry_at[])
{
    for (unsigned input = 1; input < self->table->input_count; input++) {
        if (!(self->fits[entry] & ~*tried & 1U << input))
            continue;
        *tried |= 1U << input;
        if (entry_at[input] == 0 || assign(self, entry_at[input], tried, entry_at)) {
            entry_at[input] = (uint8_t)entry;
            return true;
        }
    }
    return false;
}

static bool some_pairing_fits(const matcher *self)
{
    uint8_t entry_at[CW_MAX_INPUTS] = {0};
    for (unsigned entry = 1; entry < self->table->input_count; entry++)
        if (!assign(self, entry, &(unsigned){0}, entry_at))
            return false;
    for (unsigned input = 0; input < self->table->input_count; input++)
        self->match->image.input_of[entry_at[input]] = (uint8_t)input;
    return true;
}

static bool some_image_fits(const matcher *self)
{
    for (unsigned i = 0; i < self->table->image_count; i++) {
        const cw_image *image = &self->table->images[i];
        unsigned entry = 0;
        while (entry < self->table->input_count && self->fits[entry] >> image->input_of[entry] & 1)
            entry++;
        if (entry == self->table->input_count) {
            self->match->image = *image;
            return true;
        }
    }
    return false;
}

/* Gives a bound variable a value, by leaving its entries only the inputs that are in that state.
 * False if those are too few. */
static bool set_value(matcher *self, unsigned binding, uint8_t value)
{
    unsigned holding = 0;
    int spare = 0;
    for (unsigned input = 0; input < self->table->input_count; input++) {
        holding |= (unsigned)(self->states[input] == value) << input;
        spare += self->states[input] == value;
    }
    for (unsigned entry = 0; entry < self->table->input_count; entry++)
        if (self->line->inputs[entry].binding == (int)binding &&
            (--spare < 0 || (self->fits[entry] &= holding) == 0))
            return false;
    self->match->values[binding] = value;
    return true;
}

/* Tries the values of the first `unset` bound variables, the last of them in the outermost loop. If
 * the line does not fit while they are free, none of their values is tried. */
static bool bind(const matcher *self, unsigned unset)
{
    if (!(self->table->symmetry->permute ? some_pairing_fits(self) : some_image_fits(self)))
        return false;
    if (unset == 0)
        return true;
    const cw_variable *variable = &self->table->variables[self->line->bound[unset - 1]];
    for (unsigned i = 0; i < variable->count; i++) {
        if (!memchr(self->states, variable->values[i], self->table->input_count))
            continue;
        matcher narrowed = *self;
        if (set_value(&narrowed, unset - 1, variable->values[i]) && bind(&narrowed, unset - 1))
            return true;
    }
    return false;
}

static void read_inputs(const cw_table *table, const uint8_t cells[], uint8_t states[])
{
    for (unsigned input = 0; input < table->input_count; input++)
        states[input] = cells[cw_cell_of_input(table, input)];
}

static bool line_fits(const cw_table *table, const cw_transition *line, const uint8_t states[],
                      cw_match *match)
{
    matcher self = {table, line, states, .match = match};
    for (unsigned entry = 0; entry < table->input_count; entry++)
        if ((self.fits[entry] = accepted_by(&self, entry)) == 0)
            return false;
    if (!bind(&self, line->bound_count))
        return false;
    match->transition = line;
    match->next = cw_output_state(&line->output, match->values);
    return true;
}

bool cw_transition_match(const cw_table *table, const cw_transition *transition,
                         const uint8_t cells[], cw_match *match)
{
    uint8_t states[CW_MAX_INPUTS];
    read_inputs(table, cells, states);
    return line_fits(table, transition, states, match);
}

bool cw_table_match(const cw_table *table, const uint8_t cells[], cw_match *match)
{
    uint8_t states[CW_MAX_INPUTS];
    read_inputs(table, cells, states);
    for (size_t i = 0; i < table->transition_count; i++)
        if (line_fits(table, &table->transitions[i], states, match))
            return true;
    return false;
}

cw_image cw_transition_best_pairing(const cw_table *table, const cw_transition *transition,
                                    const uint8_t cells[CW_CELLS])
{
    uint8_t states[CW_MAX_INPUTS];
    read_inputs(table, cells, states);
    matcher self = {table, transition, .states = states};
    uint8_t entry_at[CW_MAX_INPUTS] = {0};
    unsigned left_over = 0;
    for (unsigned entry = 1; entry < table->input_count; entry++) {
        self.fits[entry] = accepted_by(&self, entry);
        left_over |= (unsigned)!assign(&self, entry, &(unsigned){0}, entry_at) << entry;
    }
    cw_image image = {{0}};
    for (unsigned input = 1; input < table->input_count; input++) {
        const unsigned entry =
            entry_at[input] ? entry_at[input] : (unsigned)__builtin_ctz(left_over);
        left_over &= ~(1U << entry);
        image.input_of[entry] = (uint8_t)input;
    }
    return image;
}

void cw_transition_member(const cw_table *table, const cw_transition *transition, uint64_t number,
                          uint8_t cells[])
{
    memset(cells, 0, CW_CELLS);
    for (unsigned input = 0; input < table->input_count; input++) {
        const cw_entry *entry = &transition->inputs[input];
        const unsigned chooser =
            entry->binding == CW_NOT_BOUND ? input : CW_CELLS + (unsigned)entry->binding;
        const uint64_t random = cw_hash_word(cw_hash_word(1, number), chooser);
        /* Early numbers leave most variables at their first value, so that examples are simple. */
        const bool varies = (random >> 32) % 32 < number;
        const cw_variable *variable =
            entry->variable == CW_NO_VARIABLE ? NULL : &table->variables[entry->variable];
        cells[cw_cell_of_input(table, input)] =
            variable ? variable->values[varies ? random % variable->count : 0] : entry->state;
    }
}
