/* The symmetry that a rule's diagram really has, whatever its text declares. */
#ifndef CW_DIAGRAM_SYMMETRY_H
#define CW_DIAGRAM_SYMMETRY_H

#include "diagram/diagram.h"

/* Every symmetry is made of at most one turn, one mirroring and one swap of two neighbours. */
typedef enum { CW_MOVE_TURN, CW_MOVE_MIRROR, CW_MOVE_SWAP, CW_SYMMETRY_MOVES } cw_symmetry_move;

/* Fills in where the move takes each cell. False if the symmetry has no move of that kind. */
bool cw_symmetry_moves_cells(const cw_symmetry *symmetry, const cw_neighborhood *neighborhood,
                             cw_symmetry_move kind, uint8_t moved_to[CW_CELLS]);

/* The largest of the neighbourhood's symmetries that the function is proved to have. */
cw_status cw_largest_symmetry(const cw_diagram *diagram, cw_node root,
                              const cw_neighborhood *neighborhood, cw_watcher watcher,
                              const cw_symmetry **largest);

#endif
