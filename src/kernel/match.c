/* The kernel for rules that have no diagram: each neighbourhood is matched against the rule's text
 * when it is first met, and the answer is cached. */
#include <stdlib.h>

#include "base/array.h"
#include "kernel/kernel.h"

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
    return (uint8_t)cw_block_next(kernel->rule, kernel->program, cells);
}

static uint32_t four_bytes(uint32_t first, uint32_t second, uint32_t third, uint32_t fourth)
{
    return first | second << 8 | third << 16 | fourth << 24;
}

static void step(const cw_kernel *kernel, void *workspace, const cw_stretch *stretch)
{
    const cw_neighborhood *neighborhood = cw_rule_neighborhood(kernel->rule);
    uint64_t heeded = 0;
    for (unsigned input = 1; input < neighborhood->size; input++)
        heeded |= UINT64_C(0xff) << 8 * (neighborhood->cells[input] - 1);
    cache_entry *cache = workspace;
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

static unsigned estimate(const cw_kernel *kernel)
{
    (void)kernel;
    enum { COST = 5000 };
    return COST;
}

static cw_status prepare(cw_kernel *kernel)
{
    kernel->step = step;
    kernel->fixed_workspace = sizeof(cache_entry) << CACHE_BITS;
    return cw_rule_index(kernel->rule, &kernel->program);
}

const cw_kernel_kind cw_kernel_match = {
    .name = "match",
    .suits = "all rules that look at the 3x3 block",
    .estimate = estimate,
    .prepare = prepare,
};
