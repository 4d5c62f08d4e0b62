/* Whether two rules are the same, exactly; and if not, how they differ. */
#ifndef CW_AUTHORING_DIFF_DIFF_H
#define CW_AUTHORING_DIFF_DIFF_H

#include "base/watcher.h"
#include "diagram/states.h"
#include "format/load.h"
#include "pattern/rename.h"

/* Does the first rule, with its states renamed, behave as the second? */
typedef struct {
    const cw_rule *first, *second;
    cw_renaming renaming;
    const cw_states *states; /* of the first rule, that are asked about; NULL for all of both */
} cw_diff_question;

/* What one of the rules comes to for the cell that is compared. */
typedef struct {
    const cw_rule *phase;
    int dy; /* to the row that it reads: -1 where a rule that goes row by row writes, else 0 */
} cw_diff_side;

typedef struct {
    cw_diff_side sides[2];     /* of the example */
    cw_stencil stencil;        /* has the offsets of both */
    cw_offset *joined_offsets; /* the stencil's, unless they are one rule's */
    uint8_t *seen;             /* room for what one side sees of some cells */
    bool *absent;              /* likewise */

    mpz_t differing;      /* neighbourhoods; those with a state that one rule lacks count too */
    cw_states undecided;  /* centre states that were too much work; `differing` is then a minimum */
    uint8_t *example;     /* the simplest surroundings in that stencil, if any differ */
    bool example_lacking; /* the example has a state that one rule lacks */
    /* If the rules differ only next to the outside: which cells of the example lie there, and
     * whether that is off a mask and not beyond a plane. Such differences are not counted. */
    bool *example_outside;
    bool is_off_mask;
    bool has_sampled_edges; /* no such difference was found, but that is not proved */
    /* Rules with a period are compared in each phase, and the counts added up. It is 0 if they
     * depend on the place or the generation and do not repeat, so that only a sample is tried. */
    unsigned phases;
    struct {
        unsigned x, y, generation;
    } place; /* of the example, from the anchor */
    /* If just one of the rules goes row by row, the count is of one kind of row. */
    enum { CW_IN_ANY_ROW, CW_IN_UNWRITTEN_ROWS, CW_IN_WRITTEN_ROW } rows;
} cw_diff;

/* Why the rule cannot be compared, as in "uses chance"; or NULL. */
const char *cw_diff_obstacle(const cw_rule *rule);
/* It is an error if no difference is found though some states are undecided, and a warning if one
 * is. The answer is the caller's to clear even after a failure. */
cw_status cw_diff_rules(const cw_diff_question *question, cw_watcher watcher, cw_diags *diags,
                        cw_diff *diff);
void cw_diff_clear(cw_diff *diff);

/* Compares only cells that have all their neighbours. It reports nothing: CW_ERR_INPUT if the rules
 * differ, and CW_ERR_LIMIT if that cannot be settled. */
cw_status cw_prove_equal(const cw_rule *first, const cw_rule *second, cw_watcher watcher);

static inline bool cw_diff_is_equal(const cw_diff *diff)
{
    return mpz_sgn(diff->differing) == 0 && cw_states_count(&diff->undecided) == 0;
}

/* edges.c. Whether the rules' `outside` lines, if they have any, come to the same. */
bool cw_have_same_outside(const cw_diff_question *question);
/* Whether the rule is plainly meant for cells that lack a neighbour: it has an `outside` line, or
 * it or a base asks how many neighbours there are. */
bool cw_rule_minds_edges(const cw_rule *rule);

/* write.c. NULL without memory. */
json_t *cw_diff_json(const cw_diff_question *question, const cw_diff *diff);
/* Makes a pattern of the example. `example` must be as cw_loaded_init left it. */
cw_status cw_diff_example(const cw_diff_question *question, const cw_diff *diff, cw_diags *diags,
                          cw_loaded *example);

#endif
