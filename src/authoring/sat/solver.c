#include "authoring/sat/solver.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/array.h"
#include "os/pool.h"
#include "os/solver_heap.h"

#ifdef HAVE_CADICAL
#include <ccadical.h>
#endif

/* One thread's copy of CaDiCaL, which keeps what it has learnt from one case to the next. */
typedef struct {
    cw_solver *team;
    cw_solver_heap heap;
    struct CCaDiCaL *cadical;
    size_t literals_read;
    bool asks_watcher; /* it runs on the caller's thread */
} member;

struct cw_solver {
    const cw_formula *formula;
    cw_solver_options options;
    cw_pool *pool;
    unsigned split_count; /* of the splitters in use; there are two to that power cases */
    bool *values;         /* of the variables, in the last solution */
    size_t value_capacity;

    cw_literal assumed;
    int most_conflicts;
    atomic_uint cases_taken, cases_refuted, members_done;
    atomic_bool must_stop, is_satisfied;

    unsigned member_count;
    member members[];
};

cw_status cw_solver_create(const cw_formula *formula, const cw_solver_options *options,
                           cw_solver **out)
{
    /* Cases repeat much of each other's work: with many, two threads can be slower than one. */
    enum { CASES_FOR_THREAD = 2 };
    cw_pool *pool = NULL;
    *out = NULL;
    /* With several members, the caller's thread does nothing but ask the watcher. */
    CW_TRY(options->threads > 1 ? cw_pool_create(options->threads + 1, &pool) : CW_OK);
    const unsigned count = CW_MAX(cw_pool_workers(pool) - 1, 1);
    cw_solver *self = *out = calloc(1, sizeof *self + count * sizeof(member));
    if (!self) {
        cw_pool_free(pool);
        return CW_ERR_MEMORY;
    }
    self->formula = formula;
    self->options = *options;
    self->pool = pool;
    self->member_count = count;
    while (count > 1 && self->split_count < options->splitter_count &&
           1U << self->split_count < count * CASES_FOR_THREAD)
        self->split_count++;
    const size_t spent = CW_MIN(formula->length * sizeof(cw_literal), formula->memory);
    for (unsigned i = 0; i < count; i++) {
        self->members[i].team = self;
        self->members[i].heap.most = (formula->memory - spent) / count;
    }
    return CW_OK;
}

void cw_solver_free(cw_solver *self)
{
    if (!self)
        return;
    for (unsigned i = 0; i < self->member_count; i++)
        cw_solver_heap_clear(&self->members[i].heap);
    cw_pool_free(self->pool);
    free(self->values);
    free(self);
}

static void ask_watcher(void *context)
{
    cw_solver *self = context;
    if (!cw_go_on(&self->formula->watcher, (double)self->cases_refuted / (1U << self->split_count)))
        self->must_stop = true;
}

#ifdef HAVE_CADICAL

bool cw_has_solver(void)
{
    return true;
}

static int should_stop(void *context)
{
    const member *self = context;
    if (self->asks_watcher)
        cw_solver_heap_run(NULL, ask_watcher, self->team);
    return self->team->must_stop;
}

static void start_cadical(member *self)
{
    self->cadical = ccadical_init();
    ccadical_set_option(self->cadical, "quiet", 1);
    ccadical_set_option(self->cadical, "phase", 0);
    ccadical_set_option(self->cadical, "reverse", self->team->options.decides_in_order);
    ccadical_set_terminate(self->cadical, self, should_stop);
    ccadical_add(self->cadical, CW_TRUE);
    ccadical_add(self->cadical, 0);
    for (unsigned i = 0; i < self->team->split_count; i++)
        ccadical_freeze(self->cadical, self->team->options.splitters[i]);
}

/* A request to stop is heeded only between clauses, so none is left half read. */
static void read_new_clauses(member *self)
{
    enum { CLAUSES_BETWEEN_POLLS = 1 << 12 };
    const cw_formula *formula = self->team->formula;
    for (size_t clauses = 0; self->literals_read < formula->length;) {
        const cw_literal literal = formula->literals[self->literals_read++];
        ccadical_add(self->cadical, literal);
        if (literal == 0 && ++clauses % CLAUSES_BETWEEN_POLLS == 0 && should_stop(self))
            return;
    }
}

static void solve_case(member *self, unsigned number)
{
    enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
    cw_solver *team = self->team;
    if (team->assumed != CW_TRUE)
        ccadical_assume(self->cadical, team->assumed);
    for (unsigned i = 0; i < team->split_count; i++)
        ccadical_assume(self->cadical, (number >> i & 1 ? 1 : -1) * team->options.splitters[i]);
    if (team->most_conflicts > 0)
        ccadical_limit(self->cadical, "conflicts", team->most_conflicts);
    const int result = ccadical_solve(self->cadical);
    if (result == UNSATISFIABLE)
        team->cases_refuted++;
    if (result != SATISFIABLE || atomic_exchange(&team->is_satisfied, true))
        return;
    team->must_stop = true;
    for (int variable = 1; variable <= team->formula->variable_count; variable++)
        team->values[variable] = ccadical_val(self->cadical, variable) > 0;
}

static void solve_cases(void *context)
{
    member *self = context;
    if (!self->cadical)
        start_cadical(self);
    read_new_clauses(self);
    for (unsigned number; !should_stop(self) &&
                          (number = self->team->cases_taken++) >> self->team->split_count == 0;)
        solve_case(self, number);
}

#else

bool cw_has_solver(void)
{
    return false;
}

static void solve_cases(void *context)
{
    (void)context; /* never reached: callers ask cw_need_solver first */
}

#endif

cw_status cw_need_solver(const char *what, cw_diags *diags)
{
    if (cw_has_solver())
        return CW_OK;
    cw_error(diags, CW_DIAG_NOT_BUILT_IN, CW_NOWHERE,
             "%s needs the SAT solver CaDiCaL, and this cellwright was built without it", what);
    return cw_remedy(diags, "install CaDiCaL (libcadical-dev in Debian), and build again");
}

static void do_share(void *context, unsigned worker, unsigned workers)
{
    cw_solver *team = context;
    if (worker == 0 && workers > 1) {
        while (team->members_done < team->member_count) {
            ask_watcher(team);
            nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
        }
        return;
    }
    member *self = &team->members[workers > 1 ? worker - 1 : 0];
    self->asks_watcher = worker == 0;
    if (cw_solver_heap_run(&self->heap, solve_cases, self) != CW_OK)
        team->must_stop = true;
    team->members_done++;
}

cw_status cw_solve(cw_solver *self, cw_literal assumed, int most_conflicts, cw_solution *outcome)
{
    *outcome = CW_UNDECIDED;
    CW_TRY(self->formula->status);
    CW_TRY(
        CW_RESERVE(self->values, self->value_capacity, (size_t)self->formula->variable_count + 1));
    self->assumed = assumed;
    self->most_conflicts = most_conflicts;
    self->cases_taken = self->cases_refuted = self->members_done = 0;
    self->must_stop = self->is_satisfied = false;
    cw_pool_run(self->pool, do_share, self);
    for (unsigned i = 0; i < self->member_count; i++)
        CW_TRY(self->members[i].heap.status);
    if (self->is_satisfied || self->cases_refuted == 1U << self->split_count)
        *outcome = self->is_satisfied ? CW_SOLVED : CW_REFUTED;
    return *outcome == CW_UNDECIDED && (self->must_stop || most_conflicts == 0) ? CW_ERR_STOPPED
                                                                                : CW_OK;
}

cw_status cw_refuse_unconfirmed(cw_diags *diags)
{
    return cw_error(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                    "the solver's answer fails on the reference engine, which is a fault in "
                    "cellwright; please report it");
}

cw_status cw_solver_explain(cw_status status, size_t memory, cw_diags *diags)
{
    if (status != CW_ERR_LIMIT)
        return status;
    cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE, "the search needs more than %zu MB of memory",
             memory >> 20);
    return cw_advise(diags, CW_ADVICE_MORE_MEMORY, NULL);
}

static bool is_true(const cw_solver *self, cw_literal literal)
{
    return self->values[abs(literal)] == (literal > 0);
}

uint8_t cw_solution_state(const cw_solver *self, cw_unknown cell)
{
    unsigned state = 0;
    while (!is_true(self, cw_unknown_is(self->formula, cell, state)))
        state++;
    return (uint8_t)state;
}
