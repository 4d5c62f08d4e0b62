/* A formula for a SAT solver, as a list of clauses, with cells whose states are unknown.
 *
 * Once the solver would need more than `memory`, an allocation fails or the watcher asks to stop,
 * `status` says so and nothing more is added; callers check it when they have finished. */
#ifndef CW_AUTHORING_SAT_FORMULA_H
#define CW_AUTHORING_SAT_FORMULA_H

#include "base/intern.h"
#include "base/map.h"
#include "base/watcher.h"
#include "diagram/states.h"

/* A variable's number, or minus that for its negation. Variable 1 is always true. */
typedef int cw_literal;
enum { CW_TRUE = 1, CW_FALSE = -1 };

/* A cell of the formula, by number. A number below `n_states` is a cell that is known to be in that
 * state. Any other cell has a literal for each state. */
typedef uint32_t cw_unknown;

/* The literal is true if a sum is at least `value`. */
typedef struct {
    int64_t value;
    cw_literal reached;
} cw_threshold;

typedef struct {
    unsigned n_states;
    size_t memory;
    cw_watcher watcher;
    cw_status status;

    cw_literal *literals; /* each clause is ended by 0 */
    size_t length, capacity;
    size_t open_length; /* of the unfinished clause that follows them */
    bool open_is_true;  /* that clause has CW_TRUE in it, and will be dropped */
    size_t clause_count;
    int variable_count;

    cw_literal *cells; /* for each cell and state, whether the cell is in that state */
    size_t cell_count, cell_capacity;
    cw_interner sets;   /* of states, that cw_unknown_in was asked about */
    cw_map memberships; /* the results of cw_unknown_in, by cell and number of set */

    cw_threshold *thresholds; /* of all tallies (tally.h) */
    size_t threshold_count, threshold_capacity;
    cw_interner recipes; /* what each tally was made from, so that it is made only once */
    size_t *tally_ends;  /* among the thresholds */
    size_t tally_capacity;

    void **arrays; /* from cw_formula_array */
    size_t array_count, array_capacity;
} cw_formula;

void cw_formula_init(cw_formula *formula, unsigned n_states, size_t memory, cw_watcher watcher);
void cw_formula_clear(cw_formula *formula);
/* Records a failure, and returns whether building may go on. */
bool cw_formula_check(cw_formula *formula, cw_status status);
/* An array that is all zero, and lasts as long as the formula. NULL if the formula has failed. */
void *cw_formula_array(cw_formula *formula, size_t count, size_t item_size);

cw_literal cw_formula_variable(cw_formula *formula);
/* A clause is put together a literal at a time, and then ended. No other may be added meanwhile. */
void cw_formula_put(cw_formula *formula, cw_literal literal);
void cw_formula_end(cw_formula *formula);
/* Adds the clause of these literals. */
#define CW_CLAUSE(formula, ...) cw_formula_clause(formula, (const cw_literal[]){__VA_ARGS__, 0})
void cw_formula_clause(cw_formula *formula, const cw_literal literals[]);

/* A literal that is true exactly if `a` or `b` is. */
cw_literal cw_formula_either(cw_formula *formula, cw_literal a, cw_literal b);

/* A cell that is in one of these states. There must be at least one. */
cw_unknown cw_unknown_among(cw_formula *formula, const cw_states *states);

static inline cw_literal cw_unknown_is(const cw_formula *formula, cw_unknown cell, unsigned state)
{
    return cell < formula->n_states
               ? (cell == state ? CW_TRUE : CW_FALSE)
               : formula->cells[(size_t)(cell - formula->n_states) * formula->n_states + state];
}

static inline cw_literal cw_unknown_lives(const cw_formula *formula, cw_unknown cell)
{
    return -cw_unknown_is(formula, cell, 0);
}

cw_literal cw_unknown_in(cw_formula *formula, cw_unknown cell, const cw_states *states);
/* A cell that is in the state `to[s]` when this one is in state s. */
cw_unknown cw_unknown_renamed(cw_formula *formula, cw_unknown cell, const uint8_t to[]);

#endif
