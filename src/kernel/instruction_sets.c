#include "kernel/vector/steps.h"

static bool always(void)
{
    return true;
}

static const cw_instruction_set portable = {
    .name = "portable",
    .available = always,
    .planes = cw_step_planes_portable,
    .lookup = cw_step_lookup_portable,
    .walk = cw_step_walk_portable,
};

#ifdef HAVE_AVX2_KERNELS
static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2");
}

static const cw_instruction_set avx2 = {
    .name = "avx2",
    .available = has_avx2,
    .planes = cw_step_planes_avx2,
    .lookup = cw_step_lookup_avx2,
    .walk = cw_step_walk_avx2,
};
#endif

const cw_instruction_set *const cw_instruction_sets[] = {
    &portable,
#ifdef HAVE_AVX2_KERNELS
    &avx2,
#endif
    NULL,
};
