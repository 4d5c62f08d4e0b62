/* Tries one template after another, the simplest first. To prove that a wrong one cannot fit may
 * take far longer than to find the right one, so each gets a little effort, and more in each round.
 */
#include "authoring/infer/guess.h"

#include <math.h>
#include <stdlib.h>

#include "pattern/measure.h"

enum { FIRST_CONFLICTS = 1000, LAST_ROUND = 10 };

/* The limits of a search that is not patient. Work is counted in conflicts times clauses, and not
 * by the clock, so that the answer is the same on every machine. This much takes a few seconds. */
#define MOST_WORK 2e9
#define MOST_DIFFICULTY 20000

typedef struct {
    const cw_evidence *evidence;
    const cw_infer_options *options;
    const bool *is_tried;
    cw_map dropped; /* the templates that are refuted or too large, by their `place` in the order */
    unsigned round;
    uint64_t place;
    double work_left;
    bool is_any_open, is_any_too_large;
    cw_guess *found;
} guesser;

static void read_entries(const cw_unrolled *unrolled, const cw_solver *solver, cw_guess *guess)
{
    for (size_t i = 0; i < cw_entry_count(&guess->shape); i++) {
        const bool is_fixed = unrolled->entries[i] < guess->shape.n_states;
        guess->entries[i] =
            (cw_entry){cw_solution_state(solver, unrolled->entries[i]), is_fixed, is_fixed};
    }
    for (size_t i = 0; i < unrolled->block_count; i++) {
        uint8_t block[CW_CELLS];
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            block[cell] = cw_solution_state(solver, unrolled->blocks[i][cell]);
        cw_entry *entry = &guess->entries[cw_entry_of(&guess->shape, block)];
        entry->is_used = entry->is_forced = true;
    }
}

/* Looks for a solution in which the literal is true, with twice the effort each time, until the
 * work that is left runs out. */
static cw_status solve_for(guesser *self, const cw_formula *formula, cw_solver *solver,
                           cw_literal literal, cw_solution *outcome)
{
    enum { COST = 4 }; /* these conflicts were measured to take that many times as long */
    if (self->options->is_patient)
        return cw_solve(solver, literal, 0, outcome);
    for (int conflicts = FIRST_CONFLICTS / 4;; conflicts *= 2) {
        CW_TRY(cw_solve(solver, literal, conflicts, outcome));
        if (*outcome != CW_UNDECIDED)
            return CW_OK;
        self->work_left -= (double)formula->clause_count * conflicts * COST;
        if (self->work_left <= 0)
            return CW_OK;
    }
}

/* An entry that no cell used is open. Any other is forced if no solution gives it another result.
 * Once that proves too hard to decide, the entries that remain count as open. */
static cw_status find_forced(guesser *self, cw_unrolled *unrolled, cw_solver *solver)
{
    cw_guess *guess = self->found;
    const size_t count = cw_entry_count(&guess->shape);
    for (size_t i = 0; i < count; i++) {
        const cw_literal as_found =
            cw_unknown_is(&unrolled->formula, unrolled->entries[i], guess->entries[i].next);
        cw_solution other = CW_UNDECIDED;
        if (!guess->entries[i].is_forced || as_found == CW_TRUE)
            continue;
        if (!guess->is_cut_short)
            CW_TRY(solve_for(self, &unrolled->formula, solver, -as_found, &other));
        guess->is_cut_short = other == CW_UNDECIDED;
        guess->entries[i].is_forced = other == CW_REFUTED;
        if (other == CW_REFUTED)
            CW_CLAUSE(&unrolled->formula, as_found);
        for (size_t later = i + 1; other == CW_SOLVED && later < count; later++)
            guess->entries[later].is_forced &=
                cw_solution_state(solver, unrolled->entries[later]) == guess->entries[later].next;
    }
    return CW_OK;
}

static cw_status take_solution(guesser *self, cw_unrolled *unrolled, cw_solver *solver)
{
    self->found =
        calloc(1, sizeof *self->found + cw_entry_count(unrolled->shape) * sizeof(cw_entry));
    if (!self->found)
        return CW_ERR_MEMORY;
    self->found->shape = *unrolled->shape;
    read_entries(unrolled, solver, self->found);
    return find_forced(self, unrolled, solver);
}

static cw_status try_template(guesser *self, const cw_template *shape)
{
    if (cw_map_get(&self->dropped, ++self->place, &(uint32_t){0}))
        return CW_OK;
    if (self->work_left <= 0)
        return CW_ERR_LIMIT;
    const int conflicts = self->round < LAST_ROUND ? FIRST_CONFLICTS << 2 * self->round : 0;
    cw_unrolled unrolled;
    cw_solver *solver;
    cw_solution outcome = CW_UNDECIDED;
    cw_unroll(self->evidence, shape, self->options, &unrolled);
    cw_status status = cw_solver_create(&unrolled.formula,
                                        &(cw_solver_options){.decides_in_order = true}, &solver);
    if (status == CW_OK)
        status = cw_solve(solver, CW_TRUE, conflicts, &outcome);
    self->work_left -=
        (double)unrolled.formula.clause_count *
        (outcome == CW_UNDECIDED ? FIRST_CONFLICTS + conflicts : FIRST_CONFLICTS / 4.0);
    self->is_any_too_large |= status == CW_ERR_LIMIT;
    if (status == CW_ERR_LIMIT || (status == CW_OK && outcome == CW_REFUTED))
        status = cw_map_put(&self->dropped, self->place, 0);
    else if (status == CW_OK && outcome == CW_SOLVED)
        status = take_solution(self, &unrolled, solver);
    else
        self->is_any_open = true;
    cw_solver_free(solver);
    cw_unrolled_clear(&unrolled);
    return status;
}

static cw_status try_family(guesser *self, cw_rule_family family, unsigned hidden)
{
    cw_template shape;
    if (!self->is_tried[family] || (hidden == 0 && self->evidence->conflict.count > 0))
        return CW_OK;
    for (unsigned number = 0;
         !self->found && cw_make_template(self->evidence, family, hidden, number, &shape); number++)
        CW_TRY(try_template(self, &shape));
    return CW_OK;
}

/* Rules that count come first, even with hidden states, since one that sees each neighbour apart
 * can be made to fit a few cases by chance. Such a rule gets hidden states only if it was asked
 * for. */
static cw_status try_each(guesser *self)
{
    static const cw_rule_family counting[] = {CW_TOTALISTIC, CW_GENERATIONS, CW_TABLE};
    const unsigned most_hidden = self->options->hidden;
    self->place = 0;
    for (unsigned hidden = 0; hidden <= most_hidden; hidden++)
        for (size_t i = 0; i < CW_COUNT(counting); i++)
            CW_TRY(try_family(self, counting[i], hidden));
    for (unsigned hidden = 0; hidden <= (self->options->family ? most_hidden : 0); hidden++) {
        CW_TRY(try_family(self, CW_ISOTROPIC, hidden));
        CW_TRY(try_family(self, CW_MAP, hidden));
    }
    return CW_OK;
}

/* The solver needs somewhere to begin: single steps, or one gap that is small or short. A gap is
 * harder for each cell and live state, and much harder for each generation that was not seen. */
static bool is_hopeless(const cw_evidence *evidence)
{
    for (const cw_leg *leg = evidence->legs; leg < CW_END(evidence->legs, evidence->leg_count);
         leg++) {
        const uint64_t cells = cw_rect_area(
            cw_rect_union(cw_cells_bounds(&leg->before), cw_cells_bounds(&leg->after)));
        const uint64_t unseen = leg->steps - 1;
        if (cells * CW_MAX(evidence->highest_state, 1) * unseen * unseen <= MOST_DIFFICULTY)
            return false;
    }
    return evidence->blocks.count == 0;
}

cw_status cw_guess_rule(const cw_evidence *evidence, const cw_infer_options *options,
                        const bool is_tried[CW_FAMILIES], cw_guess **guess)
{
    guesser self = {evidence, options, is_tried,
                    .work_left = options->is_patient ? INFINITY : MOST_WORK, .is_any_open = true};
    cw_status status = !options->is_patient && is_hopeless(evidence) ? CW_ERR_LIMIT : CW_OK;
    for (; status == CW_OK && !self.found && self.is_any_open; self.round++) {
        self.is_any_open = false;
        status = try_each(&self);
    }
    cw_map_clear(&self.dropped);
    if (status != CW_OK)
        free(self.found);
    *guess = status == CW_OK ? self.found : NULL;
    return status == CW_OK && !*guess && self.is_any_too_large ? CW_ERR_LIMIT : status;
}
