#include "engine/engine.h"

#include <stdlib.h>

#include "os/memory.h"

bool cw_engine_suits(const cw_engine *engine, const cw_engine_setup *setup)
{
    return (setup->traits & (engine->needs | engine->cannot)) == engine->needs &&
           engine->estimate(setup) > 0;
}

const char *cw_engine_kernel(const cw_engine *engine, const cw_engine_setup *setup)
{
    if (engine->needs & CW_WIDE_KERNEL)
        return setup->general ? "general" : "sums";
    return engine->needs & CW_BLOCK_KERNEL ? setup->plan->kernels[0].kind->name : NULL;
}

double cw_estimate_without_kernel(const cw_engine_setup *setup)
{
    const double for_a_neighbor = 10000;
    return for_a_neighbor * (double)cw_rule_stencil(setup->rule)->size;
}

size_t cw_engine_memory_limit(cw_engine_setup *setup, size_t wanted)
{
    enum { ALWAYS_ALLOWED = 8 << 20 };
    if (setup->memory_limit == 0 && wanted <= ALWAYS_ALLOWED)
        return SIZE_MAX;
    if (setup->memory_limit == 0)
        setup->memory_limit = cw_default_memory_limit();
    return setup->memory_limit;
}

/* The rest is for the pattern on its way in and out, and for other programs. */
size_t cw_default_memory_limit(void)
{
    return cw_memory_available() / 2;
}

cw_status cw_engine_hold(cw_engine_setup *setup, size_t bytes)
{
    setup->past_memory_limit = bytes > cw_engine_memory_limit(setup, bytes);
    if (setup->past_memory_limit)
        return CW_ERR_LIMIT;
    setup->memory_held = bytes;
    setup->usage.memory = CW_MAX(setup->usage.memory, bytes);
    return CW_OK;
}

void *cw_allocate_lines(size_t size)
{
    size = cw_round_up(CW_MAX(size, (size_t)1), CW_CACHE_LINE);
    void *memory = aligned_alloc(CW_CACHE_LINE, size);
    return memory ? memset(memory, 0, size) : NULL;
}
