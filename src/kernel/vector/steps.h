/* The kernels' inner loops, and the programs that the folder above prepares for them. Each file
 * here is compiled once for each instruction set, named by CW_ISA; only vector.h knows the
 * differences. */
#ifndef CW_KERNEL_VECTOR_STEPS_H
#define CW_KERNEL_VECTOR_STEPS_H

#include "base/array.h"
#include "kernel/kernel.h"

#ifndef CW_ISA
#define CW_ISA portable
#endif

#define CW_JOIN(name, isa) name##_##isa
#define CW_EXPAND_AND_JOIN(name, isa) CW_JOIN(name, isa)
#define CW_FOR_THIS_ISA(name) CW_EXPAND_AND_JOIN(name, CW_ISA)

#define CW_DECLARE_STEPS(isa) \
    cw_sum_row_function cw_sum_row_##isa; \
    cw_general_step_function cw_step_general_##isa; \
    cw_mask_function cw_mask_##isa; \
    cw_pack_function cw_pack_##isa; \
    cw_unpack_function cw_unpack_##isa; \
    cw_sum_step_function cw_step_sums_##isa; \
    cw_step_function cw_step_planes_##isa, cw_step_bit_shuffle_##isa, cw_step_shuffle_##isa, \
        cw_step_walk_##isa

CW_DECLARE_STEPS(portable);
CW_DECLARE_STEPS(ssse3);
CW_DECLARE_STEPS(avx2);
CW_DECLARE_STEPS(avx512);
CW_DECLARE_STEPS(neon);

/* The circuit's inputs are the centre's planes, and then this many bits of each class's count. */
enum { CW_COUNT_BITS = 4, CW_MOST_COUNTED_CLASSES = 4 };

typedef struct {
    cw_circuit circuit;
    bool reads_eights; /* the top bit of a count, which most rules can do without */
} cw_planes_program;

typedef struct {
    cw_stages stages;
    cw_shuffle_table classes, tables[CW_CELLS];
} cw_shuffle_program;

/* An entry has a bit for each value of the row below. In a row, the westmost cell is bit 0. */
typedef struct {
    /* By the east cell, the west cell, and the row above with the centre as bit 3. */
    uint8_t by_east_and_west[2][2][CW_SHUFFLE_ENTRIES];
    /* By the row above, with the centre's row as bits 3 to 5. */
    uint8_t by_two_rows[CW_WIDE_ENTRIES];
} cw_bit_shuffle_program;

/* One stage's table. */
typedef struct {
    size_t start; /* in the program's `entries` */
    unsigned first_layer, layers;
    uint32_t node_mask;   /* all ones, as wide as an entry of the stage before */
    uint32_t branches;    /* the entries for each node */
    unsigned entry_shift; /* an entry has 2 to this power bytes */
} cw_walk_table;

typedef struct {
    cw_shuffle_table classes;
    unsigned stages;
    cw_walk_table tables[CW_CELLS];
    uint8_t entries[]; /* four bytes can be read at each entry */
} cw_walk_program;

/* The picoseconds for each cell that finding the classes takes. */
unsigned cw_cost_of_classes(const cw_kernel *kernel);

#endif
