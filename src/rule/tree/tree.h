/* A Golly rule tree: a decision diagram like those of diagram.h, but with the cells in another
 * order and the centre last. It is kept as written, and reordered for its diagram. */
#ifndef CW_RULE_TREE_TREE_H
#define CW_RULE_TREE_TREE_H

#include "diagram/diagram.h"
#include "rule/syntax.h"

/* All zero is an empty tree. */
typedef struct {
    unsigned n_states;
    const cw_neighborhood *neighborhood;
    uint32_t *values; /* n_states for each node: next states on level 1, else earlier nodes */
    size_t node_count, value_capacity; /* the last node is the root */
    cw_slice background_line;          /* the node that decides a dead cell among dead cells */
} cw_tree;

/* Reports every fault of the section. The tree is the caller's to clear even after a failure. */
cw_status cw_tree_read(const cw_syntax *syntax, const cw_section *section, cw_diags *diags,
                       cw_tree *tree);

/* The cell that a node on `level` asks about; level 1 is the centre. */
unsigned cw_tree_cell(unsigned level);

#endif
