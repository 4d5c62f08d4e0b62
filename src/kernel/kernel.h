/* Kernels: the inner loops that take cells one generation on.
 *
 * A kernel sees memory as one long string of cells. Its west and east neighbours are the cells
 * before and after a cell, and its north and south ones are a fixed number of bytes away. It knows
 * nothing of rows ending, grids or tiles: engines surround what they care about with a margin, and
 * ignore what is computed for that. */
#ifndef CW_KERNEL_KERNEL_H
#define CW_KERNEL_KERNEL_H

#include "kernel/circuit.h"
#include "kernel/generated/generated.h"
#include "kernel/layers.h"
#include "kernel/layout.h"
#include "kernel/stages.h"
#include "kernel/sums/program.h"
#include "rule/chance.h"
#include "rule/diagrammed.h"

/* Kernels work in whole grains of this many bytes. */
enum { CW_GRAIN = 256 };

/* Before and after `from`, a row and eight bytes more are read, and must hold valid states. */
typedef struct {
    uint8_t *from; /* only read */
    uint8_t *to;
    size_t length; /* in bytes of one plane; a multiple of CW_GRAIN */
    size_t row_bytes;
    size_t plane_bytes;
} cw_stretch;

/* Engines that step small windows stack them: in bit planes, in rows of one 32-bit word and with
 * planes this far apart. A kernel may have code of its own for such a stretch. */
enum { CW_WINDOW_ROW_BYTES = 4, CW_WINDOW_PLANE_BYTES = 4416 };

/* `workspace` is the thread's own for this kernel, and is all zero before the first step. */
typedef void cw_step_function(const cw_kernel *kernel, void *workspace, const cw_stretch *stretch);

/* Clears the bits of `cells` that are set in `mask`. */
typedef void cw_mask_function(uint8_t *cells, const uint8_t *mask, size_t length);

/* Between states of 0 or 1 and their bits, for a multiple of CW_PACK_GRAIN cells. Packing returns
 * false if there is a higher state. */
enum { CW_PACK_GRAIN = 64 };
typedef bool cw_pack_function(const uint8_t *states, uint8_t *bits, size_t count);
typedef void cw_unpack_function(const uint8_t *bits, uint8_t *states, size_t count);

/* The kernels that gain from vectors are built once for each instruction set. */
typedef struct {
    const char *name;
    bool (*available)(void);
    unsigned shuffle_lanes;   /* the bytes that one instruction looks up; 0 if there is none */
    bool wide_tables;         /* that instruction takes a table of 64 entries, not 16 */
    unsigned generated_bytes; /* in a vector of generated code; 0 if none is generated */
    cw_step_function *planes, *bit_shuffle, *shuffle, *walk;
    cw_sum_step_function *sums;
    cw_general_step_function *general;
    cw_mask_function *mask;
    cw_pack_function *pack;
    cw_unpack_function *unpack;
} cw_instruction_set;

/* From the plainest up; NULL ends the list. Those of other architectures follow `portable`, and are
 * never available. */
extern const cw_instruction_set *const cw_instruction_sets[];

typedef struct {
    const char *name;
    const char *suits; /* which rules, to end "it runs only ..." */
    /* What `cost` will be, or CW_UNSUITABLE. It is quick, as it is asked of every kind. */
    unsigned (*estimate)(const cw_kernel *kernel);
    /* Fills in the kernel. CW_ERR_LIMIT, with no diagnostic, if the rule does not suit it after
     * all. */
    cw_status (*prepare)(cw_kernel *kernel);
} cw_kernel_kind;

extern const cw_kernel_kind cw_kernel_planes, cw_kernel_bit_shuffle, cw_kernel_shuffle,
    cw_kernel_lookup, cw_kernel_walk, cw_kernel_match;

/* NULL ends the list. The last suits every rule, and the others are asked only about rules with a
 * diagram. */
extern const cw_kernel_kind *const cw_kernel_kinds[];

struct cw_kernel {
    const cw_rule *rule;
    cw_layers layers; /* empty if the rule has no diagram */
    const cw_instruction_set *instruction_set;
    const cw_kernel_kind *kind;
    unsigned cost; /* a rough time for one cell, in picoseconds */

    /* What `prepare` sets. */
    cw_step_function *step;
    cw_layout layout;
    size_t fixed_workspace; /* in bytes */
    unsigned plane_copies;  /* the workspace also has room for a plane of a stretch this often */
    cw_generated for_windows;
    void *program; /* the kind's own, in one allocation */
};

/* The room before and after a copy of a plane: a row and a cell, in whole lines of the cache. */
static inline size_t cw_copy_margin(size_t row_bytes)
{
    return cw_round_up(row_bytes + 1, CW_CACHE_LINE);
}

/* The bytes of workspace for stretches up to that size; whole lines of the cache. */
static inline size_t cw_kernel_workspace(const cw_kernel *kernel, size_t length, size_t row_bytes)
{
    return kernel->fixed_workspace +
           kernel->plane_copies * (length + 2 * cw_copy_margin(row_bytes));
}

#endif
