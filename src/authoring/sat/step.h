/* The clauses that say that one generation follows from another under a rule. */
#ifndef CW_AUTHORING_SAT_STEP_H
#define CW_AUTHORING_SAT_STEP_H

#include "authoring/sat/board.h"
#include "rule/rule.h"

/* A rule, made ready to be written as clauses. */
typedef struct cw_encoder cw_encoder;

/* Refuses a rule that cannot be written as clauses. The rule is borrowed. It must come from
 * cw_world_stepped_rule, and have no cw_rule_irregularity. The encoder is the caller's to free even
 * after a failure. */
cw_status cw_encoder_create(const cw_rule *rule, cw_diags *diags, cw_encoder **out);
void cw_encoder_free(cw_encoder *encoder);

/* A rectangle round all cells that can be alive one generation after those of `area` were. */
cw_rect cw_encoder_spread(const cw_encoder *encoder, const cw_grid *grid, cw_rect area);

typedef struct {
    const cw_sat_board *now, *next;
    uint64_t generation; /* of `now` */
    cw_rect area;        /* the cells to step; empty for all that can matter */
    /* Set this if the rule and `now` share a symmetry, under which cells of `next` with the same
     * number are images of each other. Only the first of those cells then needs clauses. */
    bool skips_images;
} cw_step;

void cw_encode_step(cw_formula *formula, const cw_encoder *encoder, const cw_step *step);

#endif
