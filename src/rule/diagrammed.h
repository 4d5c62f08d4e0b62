/* Rules that look at no more than the 3x3 block, and so can be turned into a decision diagram. This
 * is for the kernels, and for proofs about rules. A "block" is all nine states, in the order of
 * cw_cell, whichever of them the rule's stencil has. */
#ifndef CW_RULE_DIAGRAMMED_H
#define CW_RULE_DIAGRAMMED_H

#include "diagram/diagram.h"
#include "rule/rule.h"

/* NULL if the rule looks further, or has a period. The functions below are not for such a rule. */
const cw_neighborhood *cw_rule_neighborhood(const cw_rule *rule);
/* The symmetry that the rule's text states, or NULL if its kind states none. */
const cw_symmetry *cw_rule_symmetry(const cw_rule *rule);

/* NULL, for any rule, if there is none or it would have taken too long to build. */
const cw_diagram *cw_rule_diagram(const cw_rule *rule);
cw_node cw_rule_root(const cw_rule *rule);

/* Gives a rule its diagram, if it has none and that can be done within the budget. This changes the
 * rule, so it must come before the rule is shared. */
cw_status cw_rule_compile(cw_rule *rule, uint64_t budget, cw_watcher watcher);
/* Builds the rule in any diagram with the same number of states. If `within` is not NULL, what is
 * outside that cube may come out as anything; that can bring a rule with no diagram within reach.
 */
cw_node cw_rule_build_diagram(const cw_rule *rule, const cw_cube *within, cw_diagram *diagram);

/* The next state, as cw_rule_decide finds it. */
unsigned cw_block_next(const cw_rule *rule, const void *index, const uint8_t block[CW_CELLS]);

/* Where a cell goes when a step east becomes `east`, and a step south `south`. It must stay within
 * the block. */
cw_cell cw_turn_cell(unsigned cell, cw_offset east, cw_offset south);

const cw_stencil *cw_stencil_of(const cw_neighborhood *neighborhood);

typedef struct {
    uint8_t states[CW_CELLS];
} cw_block_surroundings;

/* The states of a block that the neighbourhood's stencil has, in the stencil's order. */
cw_block_surroundings cw_surroundings_in(const cw_neighborhood *neighborhood,
                                         const uint8_t block[CW_CELLS]);
/* As cw_stencil_order, cw_stencil_list and cw_stencil_picture. */
cw_stencil_text cw_block_order(const cw_neighborhood *neighborhood);
cw_stencil_text cw_block_inputs(const cw_neighborhood *neighborhood, const uint8_t block[CW_CELLS]);
cw_stencil_text cw_block_picture(const cw_neighborhood *neighborhood,
                                 const uint8_t block[CW_CELLS]);

#endif
