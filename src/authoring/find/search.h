/* What the files of this folder share. */
#ifndef CW_AUTHORING_FIND_SEARCH_H
#define CW_AUTHORING_FIND_SEARCH_H

#include "authoring/find/find.h"
#include "authoring/find/symmetry.h"
#include "authoring/sat/step.h"

/* A request that has been checked, with all that follows from it. */
typedef struct {
    const cw_find_request *request;
    cw_diags *diags;
    size_t memory;

    cw_world *worlds[2]; /* on the reference engine, under the rule and under the other rule */
    cw_encoder *encoders[2];
    const cw_rule *rule; /* the first rule as it is stepped, which differs under B0 */
    cw_symmetries rule_symmetries;
    /* A still life stays as it is for this many generations, which are all of the rule's period. It
     * is 0 if none can: for a spaceship, or where Golly's convention for B0 would hide a change. */
    unsigned still_steps;
    unsigned n_states; /* of the rule that has more */

    cw_pattern blank; /* a start with no cells */
    const cw_space *space;
    uint64_t generation; /* of the start; only its low bits */
    cw_cells target;
    cw_rect target_area; /* its frame, its live cells and its wildcards */
    cw_rect box;
    cw_states start_states;
} cw_find_plan;

/* One way to place the box and the symmetry. A search takes them one after another. */
typedef struct {
    cw_rect box;
    cw_rect start_box; /* the part of the box that a spaceship's move keeps inside the box */
    cw_point_group group;
} cw_box_placement;

/* prepare.c. The plan starts as all zero, and is the caller's to clear even after a failure. */
cw_status cw_find_plan_prepare(cw_find_plan *plan, const cw_find_request *request, cw_diags *diags);
void cw_find_plan_clear(cw_find_plan *plan);

/* periodic.c and future.c. Each adds the clauses that say that `start` is an answer. */
void cw_require_periodic(cw_formula *formula, const cw_find_plan *plan,
                         const cw_box_placement *placement, const cw_sat_board *start);
void cw_require_before(cw_formula *formula, const cw_find_plan *plan, const cw_sat_board *start);
void cw_require_unlike(cw_formula *formula, const cw_find_plan *plan, const cw_sat_board *start);
/* future.c. The clauses that some cells, with anything at all round them, lead to the target's. */
void cw_require_any_predecessor(cw_formula *formula, const cw_find_plan *plan);

/* confirm.c. Runs the answer's pattern on the reference engine, and fails if it is no answer. */
cw_status cw_confirm(const cw_find_plan *plan, cw_find_answer *answer);

#endif
