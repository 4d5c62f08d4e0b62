/* The files in this folder are compiled once for each instruction set, with CW_ISA set to its name.
 * They use the compiler's vector types and no intrinsics, so one source serves all. */
#ifndef CW_KERNEL_VECTOR_STEPS_H
#define CW_KERNEL_VECTOR_STEPS_H

#include "kernel/kernel.h"

#ifndef CW_ISA
#define CW_ISA portable
#endif

#define CW_JOIN(name, isa) name##_##isa
#define CW_EXPAND_AND_JOIN(name, isa) CW_JOIN(name, isa)
#define CW_FOR_THIS_ISA(name) CW_EXPAND_AND_JOIN(name, CW_ISA)

cw_step_function cw_step_planes_portable, cw_step_lookup_portable, cw_step_walk_portable;
cw_step_function cw_step_planes_avx2, cw_step_lookup_avx2, cw_step_walk_avx2;

/* The circuit's inputs are the centre's planes, and then this many bits of each class's count. */
enum { CW_COUNT_BITS = 4 };

#endif
