/* Finds the line of a table that decides a neighbourhood, without trying every line: bit sets pick
 * out the few that may. */
#include <stdlib.h>

#include "rule/table/model.h"

/* Bit c of bits[slot][state] says that candidate c accepts that state in that slot.
 *
 * With `by_input`, a candidate is one image of a line and a slot is an input. Without it (for
 * `permute`, or where the images are too many) a candidate is a line and a slot is one of its
 * entries, which any neighbour may meet. */
typedef struct {
    bool by_input;
    unsigned images; /* candidates for each line */
    unsigned n_states;
    size_t words;
    uint64_t bits[];
} sieve;

static size_t first_word(const sieve *self, unsigned slot, unsigned state)
{
    return ((size_t)slot * self->n_states + state) * self->words;
}

static void add_candidate(sieve *self, const cw_table *table, size_t candidate)
{
    const cw_transition *line = &table->transitions[candidate / self->images];
    const cw_image *image = &table->images[candidate % self->images];
    for (unsigned entry = 0; entry < table->neighborhood->size; entry++) {
        const cw_states states = cw_entry_states(table, &line->inputs[entry], NULL);
        for (unsigned state = 0; state < table->n_states; state++)
            if (cw_states_has(&states, state))
                self->bits[first_word(self, image->input_of[entry], state) + candidate / 64] |=
                    UINT64_C(1) << candidate % 64;
    }
}

void *cw_table_index(const cw_rule *rule)
{
    const cw_table *table = rule->definition;
    const size_t most_bits_per_slot = (size_t)1 << 23;
    const bool by_input =
        !table->symmetry->permute &&
        table->transition_count * table->image_count <= most_bits_per_slot / table->n_states;
    const unsigned images = by_input ? table->image_count : 1;
    const size_t candidates = table->transition_count * images;
    const size_t words = (candidates + 63) / 64;
    sieve *self = calloc(1, sizeof *self + words * CW_CELLS * table->n_states * sizeof(uint64_t));
    if (!self)
        return NULL;
    *self = (sieve){by_input, images, table->n_states, words};
    for (size_t candidate = 0; candidate < candidates; candidate++)
        add_candidate(self, table, candidate);
    return self;
}

static uint64_t sift_by_input(const sieve *self, const uint8_t inputs[], unsigned size, size_t word)
{
    uint64_t passed = UINT64_MAX;
    for (unsigned input = 0; input < size && passed; input++)
        passed &= self->bits[first_word(self, input, inputs[input]) + word];
    return passed;
}

/* Every entry must accept some neighbour, and every neighbour be accepted by some entry. */
static uint64_t sift_by_entry(const sieve *self, const uint8_t inputs[], unsigned size, size_t word)
{
    uint64_t passed = sift_by_input(self, inputs, 1, word);
    uint64_t accepted[CW_CELLS] = {0};
    for (unsigned entry = 1; entry < size && passed; entry++) {
        uint64_t accepts = 0;
        for (unsigned input = 1; input < size; input++) {
            const uint64_t bits = self->bits[first_word(self, entry, inputs[input]) + word];
            accepts |= bits;
            accepted[input] |= bits;
        }
        passed &= accepts;
    }
    for (unsigned input = 1; input < size; input++)
        passed &= accepted[input];
    return passed;
}

static cw_decision sift(const sieve *self, const cw_table *table, const uint8_t cells[])
{
    const unsigned size = table->neighborhood->size;
    uint8_t inputs[CW_CELLS] = {0};
    for (unsigned input = 0; input < size; input++)
        inputs[input] = cells[table->neighborhood->cells[input]];
    for (size_t word = 0; word < self->words; word++) {
        uint64_t passed = self->by_input ? sift_by_input(self, inputs, size, word)
                                         : sift_by_entry(self, inputs, size, word);
        for (; passed; passed &= passed - 1) {
            const size_t number = (word * 64 + (size_t)__builtin_ctzll(passed)) / self->images;
            const cw_transition *line = &table->transitions[number];
            const bool certain = self->by_input && line->bound_count == 0;
            cw_match match;
            if (certain || cw_transition_match(table, line, cells, &match))
                return (cw_decision){certain ? line->output.state : match.next, number, false};
        }
    }
    return (cw_decision){cells[CW_C], CW_NO_CLAUSE, false};
}

cw_decision cw_table_decide(const cw_rule *rule, const void *index, const uint8_t cells[])
{
    const cw_table *table = rule->definition;
    if (index)
        return sift(index, table, cells);
    cw_match match;
    return cw_table_match(table, cells, &match)
               ? (cw_decision){match.next, (size_t)(match.transition - table->transitions), false}
               : (cw_decision){cells[CW_C], CW_NO_CLAUSE, false};
}
