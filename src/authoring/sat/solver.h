/* Solves a formula with CaDiCaL, on one thread or several. */
#ifndef CW_AUTHORING_SAT_SOLVER_H
#define CW_AUTHORING_SAT_SOLVER_H

#include "authoring/sat/formula.h"
#include "base/diag.h"

typedef struct cw_solver cw_solver;

/* All zero is one thread that solves the whole formula. */
typedef struct {
    unsigned threads;
    /* Each way to make the first few of these literals true or false is a "case", and the threads
     * share the cases out. The array is borrowed. */
    const cw_literal *splitters;
    size_t splitter_count;
    bool decides_in_order; /* the variables that were made first are tried first */
} cw_solver_options;

bool cw_has_solver(void);
/* Refuses the work that `what` names, in a build that has no solver. */
cw_status cw_need_solver(const char *what, cw_diags *diags);

/* The solver keeps to the formula's memory and watcher. Clauses may be added between solutions. */
cw_status cw_solver_create(const cw_formula *formula, const cw_solver_options *options,
                           cw_solver **out);
void cw_solver_free(cw_solver *solver);

typedef enum { CW_SOLVED, CW_REFUTED, CW_UNDECIDED } cw_solution;

/* Looks for a solution in which `assumed` is true. The outcome is CW_UNDECIDED after a failure, or
 * after `most_conflicts` conflicts unless that is 0. A formula that has failed gives its status.
 * No diagnostic comes with CW_ERR_LIMIT. */
cw_status cw_solve(cw_solver *solver, cw_literal assumed, int most_conflicts, cw_solution *outcome);
/* The error for a solution that turns out wrong on the reference engine. */
cw_status cw_refuse_unconfirmed(cw_diags *diags);
/* Returns `status`, having added the diagnostic if it is a CW_ERR_LIMIT from solving. */
cw_status cw_solver_explain(cw_status status, size_t memory, cw_diags *diags);

/* In the last solution that was found. */
uint8_t cw_solution_state(const cw_solver *solver, cw_unknown cell);

#endif
