/* Golly's tables for blocks of 2x2 cells and for triangles. Golly runs them only through a script
 * that packs them into a rule for the 3x3 block; here they are rules with a period, in their own
 * states. */
#ifndef CW_RULE_TILED_TILED_H
#define CW_RULE_TILED_TILED_H

#include "rule/table/reader.h"

enum { CW_CORNERS = 4 };

typedef struct cw_tiled_layout {
    const char *name;
    unsigned inputs, outputs;
    unsigned steps;     /* after which the blocks are back where they were; 1 for triangles */
    uint8_t origins[4]; /* of the blocks at each step, as x + 2y */
} cw_tiled_layout;

/* layouts.c. NULL if no such neighbourhood has that name. */
const cw_tiled_layout *cw_tiled_layout_named(cw_slice name);
/* Sets the images of a table that has its layout. */
cw_status cw_tiled_set_symmetry(cw_table *table, cw_place name, cw_diags *diags);
/* Where an input lies, seen from that corner of a block, or from a triangle that points down (0) or
 * up (1). */
cw_offset cw_tiled_offset(const cw_tiled_layout *layout, unsigned role, unsigned input);

/* read.c. For a table that has its layout. */
extern const cw_table_form cw_tiled_form;

/* tabulate.c. `inputs` are in the order of a line, and `output` is the one that is wanted. */
cw_decision cw_tiled_decide(const cw_table *table, const uint8_t inputs[], unsigned output);
/* Writes one phase as a summing rule, and takes `is_dead` off the lines that decide in it. Leaves
 * `sums` without rungs if that would be too much work. `input_of` is for each of the offsets. */
cw_status cw_tiled_tabulate(cw_table *table, const cw_stencil *stencil, const uint8_t input_of[],
                            cw_sums *sums);

#endif
