/* Puts known patterns together into a start. */
#ifndef CW_WORLD_PIECES_H
#define CW_WORLD_PIECES_H

#include "format/load.h"
#include "pattern/random_fill.h"
#include "world/scatter.h"

typedef struct {
    const cw_search *search; /* finds the pieces by name */
    const cw_load_options *loading;
    cw_pattern *pattern; /* if it has no rule, it takes that of the first piece that has one */
    bool rule_is_chosen; /* so a piece with another rule needs no warning */
    cw_diags *diags;
} cw_composition;

/* Puts a piece within `room`: its top-left at `corner` or, if that is NULL, in the middle of the
 * frame. `label` is what a message calls it. */
cw_status cw_place_piece(const cw_composition *composition, cw_slice name, const char *label,
                         const cw_point *corner, cw_rect room);
/* Puts the pieces at random within the frame, apart from each other and from the live cells. */
cw_status cw_scatter_pieces(const cw_composition *composition, const cw_strings *names,
                            cw_twister *twister);

#endif
