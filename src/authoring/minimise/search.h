/* What the parts of the minimiser share. The cell's own states are taken one at a time, each in a
 * diagram of its own, so the functions here ask only about neighbours. As in diagram.h, a failure
 * is left in that diagram's `status`. */
#ifndef CW_AUTHORING_MINIMISE_SEARCH_H
#define CW_AUTHORING_MINIMISE_SEARCH_H

#include "authoring/minimise/minimise.h"

/* Values of leaves that are not states, so that no line can give them. */
enum { CW_UNCHANGED = CW_MAX_STATES, CW_IMAGES_DISAGREE };

enum { CW_MOST_COUNTED_SETS = 20 };

typedef struct {
    cw_diagram diagram;
    const cw_cover *cover;
    unsigned centre;

    cw_states counted[CW_MOST_COUNTED_SETS]; /* the sets worth counting, the likeliest first */
    size_t counted_count;
    cw_states alike[CW_MAX_STATES]; /* for each state, those that act as it does in a neighbour */

    cw_interner criteria; /* the criteria whose regions have been built */
    cw_map regions;       /* those regions, by the number of the criterion */
    double *shares;       /* the cache of cw_region_share, by node */
    size_t share_count, share_capacity;
} cw_line_search;

/* How much of a region has each value of some function. */
typedef struct {
    double of[CW_MAX_STATES];
} cw_histogram;

/* ---- features.c ---- */

/* Fills in `counted` and `alike` from the nodes that the diagram has so far. */
void cw_find_state_sets(cw_line_search *search);
/* The set or the rest, whichever lacks state 0. Either count tells as much, but only that one takes
 * a cell that is off a map for one in state 0, as a table does. */
cw_states cw_side_to_count(const cw_line_search *search, cw_states set);
/* Lets the diagram go on after it has run out of work, with that much more. */
void cw_line_search_resume(cw_line_search *search, uint64_t work);
void cw_line_search_clear(cw_line_search *search);

cw_states cw_feature_values(const cw_cover *cover, const cw_feature *feature);
cw_node cw_feature_function(cw_line_search *search, const cw_feature *feature);
cw_node cw_criterion_region(cw_line_search *search, const cw_criterion *criterion);
/* Where the line applies, without its images, and ignoring the criterion numbered `left_out`.
 * CW_MOST_CRITERIA ignores none. */
cw_node cw_line_region(cw_line_search *search, const cw_cover_line *line, unsigned left_out);
cw_node cw_result_function(cw_line_search *search, cw_line_result result);
/* The result where the line or one of its images applies, and undefined elsewhere. */
cw_node cw_line_function(cw_line_search *search, const cw_cover_line *line);

/* The region's share of all neighbourhoods, from 0 to 1. */
double cw_region_share(cw_line_search *search, cw_node region);
cw_histogram cw_histogram_of(cw_line_search *search, cw_node function, cw_node region);
/* The values that the feature has somewhere in the region. */
cw_states cw_values_within(cw_line_search *search, const cw_feature *feature, cw_node region);

/* ---- grow.c ---- */

/* Ways to grow a line, as bits. */
enum {
    CW_GROW_CUBE = 1,    /* start from all the example's neighbours, and widen each */
    CW_GROW_CUBES = 2,   /* the same, with several orders of widening */
    CW_GROW_COUNTS = 4,  /* start from no criteria, and add those that tell most: counts, */
    CW_GROW_SHAPES = 8,  /* shapes, */
    CW_GROW_CELLS = 16,  /* and single neighbours */
    CW_GROW_COPIES = 32, /* also try results that copy a neighbour */
};

/* Gives a line, which has its result and its example, criteria that hold for the example, for as
 * much of `wanted` as can be found, and nowhere in `wrong`. False if those ways find none. */
bool cw_grow_line(cw_line_search *search, unsigned ways, cw_node wanted, cw_node wrong,
                  cw_cover_line *line);
/* Narrows each criterion to the values that occur in `needed`. Unless `always` is set, that is done
 * only where the criterion gets no longer to write. */
void cw_narrow_line(cw_line_search *search, cw_node needed, bool always, cw_cover_line *line);

/* ---- symmetry.c ---- */

/* Sets the cover's neighbourhood, symmetry and turning states. The function must be in `diagram`;
 * where it is undefined, it gains the values that follow from those. */
cw_status cw_choose_symmetry(cw_diagram *diagram, cw_node *function, bool may_turn_states,
                             cw_cover *cover);

/* ---- turns.c ---- */

/* Looks for a way to turn the states with which a quarter turn leaves the function as it is. */
bool cw_find_state_turns(cw_diagram *diagram, cw_node function, uint8_t turned[CW_MAX_STATES]);

/* Whether a quarter turn of the cells, with these turns of the states, leaves the function as it
 * is. */
bool cw_turns_hold(const cw_diagram *diagram, cw_node function, const uint8_t turned[]);

static inline unsigned cw_quarter_turned(unsigned cell)
{
    return cell == CW_C ? CW_C : 1 + (cell + 1) % (CW_CELLS - 1);
}

/* ---- linear.c ---- */

/* If the function is a sum of states modulo their number, gives the cover the line that says so. */
bool cw_cover_linear(cw_diagram *diagram, cw_node function, cw_cover *cover);

/* ---- merge.c ---- */

/* Adds the lines with no criteria that give each state its `usual` result, and makes one line of
 * those that differ only in the cell's own state. */
cw_status cw_merge_lines(cw_cover *cover, const uint8_t usual[], bool may_shift);
void cw_sort_widest_first(cw_cover *cover);

#endif
