/* The last resort of a comparison: both rules decide the same surroundings, one after another. If
 * those are few, all are tried and the answer is exact. Otherwise a sample can show a difference,
 * but cannot prove that there is none. */
#include <math.h>
#include <stdlib.h>

#include "authoring/diff/comparers.h"
#include "base/map.h"
#include "rule/expression/same.h"
#include "rule/kinds.h"

/* In cells read and lines tried, over all phases: a few seconds. */
#define MOST_WORK 200000000.0
#define WORK_BETWEEN_CHECKS 1000000.0

typedef struct {
    const cw_comparison *comparison;
    cw_diff *diff;
    uint8_t *cells; /* the surroundings on trial */
    uint64_t random;
} trial;

/* Whether the rules have the same words, or the same table of blocks or triangles. */
static bool are_written_alike(const cw_diff_question *question)
{
    const cw_section *first = cw_syntax_section(cw_rule_syntax(question->first), CW_SECTION_TABLE);
    const cw_section *second =
        cw_syntax_section(cw_rule_syntax(question->second), CW_SECTION_TABLE);
    const bool have_same_table =
        cw_rule_stencil(question->first)->period.x > 1 &&
        cw_rule_stencil(question->second)->period.x > 1 && first && second &&
        cw_slice_same(cw_slice_trim(first->body), cw_slice_trim(second->body));
    return cw_renaming_is_identity(&question->renaming) &&
           (have_same_table || cw_have_same_expression(question->first, question->second));
}

static void try_cells(const trial *self)
{
    cw_diff *diff = self->diff;
    if (!cw_sides_differ(self->comparison->question, diff, self->cells))
        return;
    if (mpz_sgn(diff->differing) == 0 || cw_surroundings_complexity(diff, self->cells) <
                                             cw_surroundings_complexity(diff, diff->example))
        memcpy(diff->example, self->cells, diff->stencil.size);
    mpz_add_ui(diff->differing, diff->differing, 1);
}

static void pick_numbered(trial *self, uint64_t number)
{
    const unsigned base = self->comparison->state_count;
    for (size_t i = 0; i < self->diff->stencil.size; i++, number /= base)
        self->cells[i] = self->comparison->states[number % base];
}

static unsigned roll(trial *self, unsigned sides)
{
    self->random = cw_hash_word(self->random, 1);
    return (unsigned)(self->random % sides);
}

/* Each sample has its own density and its own few states, so that all sums come up. */
static void pick_at_random(trial *self)
{
    enum { MOST_KINDS = 4, FULL = 1 << 20 };
    const cw_comparison *shared = self->comparison;
    uint8_t kinds[MOST_KINDS];
    for (unsigned i = 0; i < MOST_KINDS; i++)
        kinds[i] = shared->states[roll(self, shared->state_count)];
    const unsigned kind_count = 1 + roll(self, MOST_KINDS);
    const unsigned density = roll(self, FULL) >> (roll(self, 2) ? 0 : roll(self, 16));
    for (size_t i = 0; i < self->diff->stencil.size; i++)
        self->cells[i] =
            roll(self, FULL) <= density ? kinds[roll(self, kind_count)] : shared->states[0];
    self->cells[self->diff->stencil.centre] = shared->states[roll(self, shared->state_count)];
}

/* A column, row or generation, which is as often small as large. It stays in the same phase of both
 * sides, whose periods are powers of two. */
static unsigned roll_place(trial *self, unsigned last, unsigned period, unsigned other_period)
{
    enum { MOST_BITS = 16 };
    const unsigned longer = CW_MAX(period, other_period);
    return last % longer + longer * roll(self, 1U << roll(self, MOST_BITS));
}

static void pick_place(trial *self, cw_rule_traits a, cw_rule_traits b)
{
    cw_diff *diff = self->diff;
    if (a.uses_place || b.uses_place) {
        diff->place.x = roll_place(self, diff->place.x, a.period.x, b.period.x);
        diff->place.y = roll_place(self, diff->place.y, a.period.y, b.period.y);
    }
    if (a.uses_generation || b.uses_generation)
        diff->place.generation =
            roll_place(self, diff->place.generation, a.period.time, b.period.time);
}

/* A line of a large table may match so little that no random sample meets it. */
static void lay_line_over(trial *self, int side, uint64_t number)
{
    const cw_rule *phase = self->diff->sides[side].phase;
    uint8_t *seen = self->diff->seen;
    if (!cw_tiled_line_example(phase, number, seen))
        return;
    const cw_stencil *own = cw_rule_stencil(phase);
    for (size_t i = 0; i < own->size; i++)
        if (cw_states_has(&self->comparison->shared, seen[i]))
            self->cells[cw_diff_index_of(self->diff, own->offsets[i])] = seen[i];
}

static cw_status run(trial *self)
{
    cw_diff *diff = self->diff;
    const double cost = cw_cost_of_trial(diff);
    /* Rules that never repeat cannot be proved equal, so the search gives up sooner. */
    const double affordable = MOST_WORK / (diff->phases > 0 ? diff->phases : 4) / cost;
    const double all = pow(self->comparison->state_count, (double)diff->stencil.size);
    const bool tries_all = all <= affordable && diff->phases > 0;
    const uint64_t tries = (uint64_t)(tries_all ? all : affordable);
    const cw_rule_traits first = cw_rule_traits_of(self->comparison->question->first);
    const cw_rule_traits second = cw_rule_traits_of(self->comparison->question->second);
    const uint64_t between_checks = 1 + (uint64_t)(WORK_BETWEEN_CHECKS / cost);
    for (uint64_t i = 0; i < tries && (tries_all || mpz_sgn(diff->differing) == 0); i++) {
        if (i % between_checks == 0 &&
            !cw_go_on(&self->comparison->watcher, (double)i / (double)tries))
            return CW_ERR_STOPPED;
        if (tries_all)
            pick_numbered(self, i);
        else
            pick_at_random(self);
        if (!tries_all && i % 3 < 2)
            lay_line_over(self, (int)(i % 3), i / 3);
        if (diff->phases == 0)
            pick_place(self, first, second);
        try_cells(self);
    }
    if (tries_all)
        diff->undecided = (cw_states){{0}};
    return CW_OK;
}

cw_status cw_compare_by_trial(const cw_comparison *comparison, cw_diff *diff)
{
    if (are_written_alike(comparison->question)) {
        diff->undecided = (cw_states){{0}};
        return CW_OK;
    }
    trial self = {comparison, diff, .cells = malloc(diff->stencil.size)};
    const cw_status status = self.cells ? run(&self) : CW_ERR_MEMORY;
    free(self.cells);
    return status;
}
