/* The kernel for rules that have no diagram: each neighbourhood is matched against the rule's text
 * when it is first met, and the answer is cached. For a table, a sieve of bit sets first picks out
 * the few lines worth trying. */
#include <stdlib.h>

#include "base/array.h"
#include "kernel/kernel.h"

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

static sieve *build_sieve(const cw_table *table)
{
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

static uint8_t next_by_sieve(const sieve *self, const cw_table *table,
                             const uint8_t cells[CW_CELLS])
{
    const unsigned size = table->neighborhood->size;
    uint8_t inputs[CW_CELLS] = {0};
    for (unsigned input = 0; input < size; input++)
        inputs[input] = cells[table->neighborhood->cells[input]];
    for (size_t word = 0; word < self->words; word++) {
        uint64_t passed = self->by_input ? sift_by_input(self, inputs, size, word)
                                         : sift_by_entry(self, inputs, size, word);
        for (; passed; passed &= passed - 1) {
            const size_t candidate = word * 64 + (size_t)__builtin_ctzll(passed);
            const cw_transition *line = &table->transitions[candidate / self->images];
            if (self->by_input && line->bound_count == 0)
                return line->output.state; /* the sieve has then said all */
            cw_match match;
            if (cw_transition_match(table, line, cells, &match))
                return match.next;
        }
    }
    return cells[CW_C];
}

enum { CACHE_BITS = 16 };

typedef struct {
    uint64_t neighbors;
    uint8_t centre, next;
    bool used;
} cache_entry;

static uint8_t next_of(const cw_kernel *kernel, uint8_t centre, uint64_t neighbors)
{
    uint8_t cells[CW_CELLS] = {centre};
    memcpy(cells + 1, &neighbors, sizeof neighbors);
    return kernel->program ? next_by_sieve(kernel->program, &kernel->rule->table, cells)
                           : (uint8_t)cw_rule_next(kernel->rule, cells);
}

static uint32_t four_bytes(uint32_t first, uint32_t second, uint32_t third, uint32_t fourth)
{
    return first | second << 8 | third << 16 | fourth << 24;
}

static void step(const cw_kernel *kernel, cw_workspace *workspace, const cw_stretch *stretch)
{
    const cw_neighborhood *neighborhood = kernel->rule->neighborhood;
    uint64_t heeded = 0;
    for (unsigned input = 1; input < neighborhood->size; input++)
        heeded |= UINT64_C(0xff) << 8 * (neighborhood->cells[input] - 1);
    cache_entry *cache = workspace->memory;
    for (size_t i = 0; i < stretch->length; i++) {
        const uint8_t *here = stretch->from + i;
        const uint8_t *above = here - stretch->row_bytes;
        const uint8_t *below = here + stretch->row_bytes;
        const uint64_t east = four_bytes(above[0], above[1], here[1], below[1]);
        const uint64_t west = four_bytes(below[0], below[-1], here[-1], above[-1]);
        const uint64_t neighbors = (east | west << 32) & heeded;
        cache_entry *entry =
            &cache[cw_hash_word(*here * UINT64_C(0x9e3779b1), neighbors) >> (64 - CACHE_BITS)];
        if (!entry->used || entry->neighbors != neighbors || entry->centre != *here)
            *entry = (cache_entry){neighbors, *here, next_of(kernel, *here, neighbors), true};
        stretch->to[i] = entry->next;
    }
}

static cw_status prepare(cw_kernel *kernel)
{
    enum { COST = 5000 };
    kernel->step = step;
    kernel->cost = COST;
    if (kernel->rule->kind != CW_RULE_TABLE)
        return CW_OK;
    kernel->program = build_sieve(&kernel->rule->table);
    return kernel->program ? CW_OK : CW_ERR_MEMORY;
}

static size_t workspace_size(const cw_kernel *kernel, size_t length, size_t row_bytes)
{
    (void)kernel, (void)length, (void)row_bytes;
    return sizeof(cache_entry) << CACHE_BITS;
}

const cw_kernel_kind cw_kernel_match = {
    .name = "match",
    .suits = "all rules",
    .prepare = prepare,
    .workspace_size = workspace_size,
};
