/* Chooses and prepares the kernels for a rule. A plan never changes, so threads may share it. */
#ifndef CW_KERNEL_PLAN_H
#define CW_KERNEL_PLAN_H

#include "kernel/kernel.h"

/* All zero picks the fastest. */
typedef struct {
    const char *kernel;          /* the name of the kind to use */
    const char *instruction_set; /* the name of the highest to use */
    bool literal_b0;             /* run a B0 string as written, not as Golly stores it */
} cw_plan_options;

/* There is a kernel for each generation of the stepped rule's period, all with the same layout. */
typedef struct {
    const cw_rule *rule;
    const cw_rule *stepped; /* the rule as it is stored, or else as it is written */
    const cw_instruction_set *instruction_set;
    bool is_general; /* only the general kernel is to run it, whose program depends on the space */
    const char *forced; /* the name of the kernel that was asked for, or NULL */
    unsigned phases;    /* 0 if the rule has no diagram for each generation */
    cw_kernel kernels[2];
    cw_sum_program *sums; /* for each phase of a summing rule that needs more than those; or NULL */
    size_t sum_count;
} cw_plan;

/* `rule` must outlive the plan. */
cw_status cw_plan_create(const cw_rule *rule, const cw_plan_options *options, cw_diags *diags,
                         cw_plan **out);
void cw_plan_free(cw_plan *plan);

static inline const cw_kernel *cw_plan_kernel(const cw_plan *plan, uint64_t generation)
{
    return &plan->kernels[generation & (plan->phases - 1)];
}

/* The program for a cell, counted from the anchor. */
const cw_sum_program *cw_plan_sums(const cw_plan *plan, int64_t x, int64_t y, uint64_t generation);

/* A stack of windows is stepped in multiples of this many bytes. */
static inline size_t cw_plan_window_grain(const cw_plan *plan)
{
    enum { GENERATED_GRAIN = 64 };
    return plan->kernels[0].for_windows.step && plan->kernels[plan->phases - 1].for_windows.step
               ? GENERATED_GRAIN
               : CW_GRAIN;
}

static inline const cw_layout *cw_plan_layout(const cw_plan *plan)
{
    return &plan->kernels[0].layout;
}

#endif
