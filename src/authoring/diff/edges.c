/* Two rules that agree wherever a cell has all its neighbours can still differ next to the edge of
 * a plane or a mask. This looks for such a cell: among all that there are if those are few, and
 * otherwise in a sample. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "authoring/diff/comparers.h"
#include "base/map.h"
#include "rule/expression/expression.h"
#include "rule/expression/same.h"

/* In cells read and lines tried: about a second. */
#define MOST_WORK 30000000.0
#define LITTLE_WORK 1000000.0

bool cw_rule_minds_edges(const cw_rule *rule)
{
    bool minds = cw_rule_has_outside_line(rule);
    for (const cw_expression *words; rule && (words = cw_rule_expression(rule));
         rule = words->base) {
        for (size_t i = 0; i < words->term_count; i++) {
            const cw_term *term = &words->terms[i];
            const uint8_t *worth = term->kind == CW_TERM_SUM ? words->tables[term->table].of : NULL;
            minds |= worth && worth[0] && memcmp(worth, worth + 1, words->n_states - 1) == 0;
        }
    }
    return minds;
}

static bool see_same_outside(const cw_diff_question *question)
{
    for (int is_masked = 0; is_masked < 2; is_masked++) {
        const int first = cw_rule_outside_as_seen(question->first, is_masked);
        if ((first == CW_ABSENT ? first : question->renaming.to[first]) !=
            cw_rule_outside_as_seen(question->second, is_masked))
            return false;
    }
    return true;
}

bool cw_have_same_outside(const cw_diff_question *question)
{
    return see_same_outside(question) || (!cw_rule_has_outside_line(question->first) &&
                                          !cw_rule_has_outside_line(question->second));
}

/* Whether the cells that are not outside fill a rectangle, as those of a plane do. */
static bool fits_plane(const cw_diff *diff)
{
    const cw_offset *offsets = diff->stencil.offsets;
    cw_rect inside = {0, 0, 1, 1};
    for (size_t i = 0; i < diff->stencil.size; i++)
        if (!diff->example_outside[i])
            inside = cw_rect_union(inside, (cw_rect){offsets[i].dx, offsets[i].dy, 1, 1});
    for (size_t i = 0; i < diff->stencil.size; i++)
        if (diff->example_outside[i] && cw_rect_has(inside, offsets[i].dx, offsets[i].dy))
            return false;
    return true;
}

/* The number has a digit for each cell: one of the states or, for a neighbour, the outside. */
static void pick_numbered(const cw_comparison *self, uint64_t number, cw_diff *diff)
{
    const unsigned choices = self->state_count + 1;
    diff->example_outside[diff->stencil.centre] = false;
    diff->example[diff->stencil.centre] = self->states[number % self->state_count];
    number /= self->state_count;
    for (size_t i = 0; i < diff->stencil.size; i++) {
        if (i == diff->stencil.centre)
            continue;
        diff->example_outside[i] = number % choices == self->state_count;
        diff->example[i] = diff->example_outside[i] ? 0 : self->states[number % choices];
        number /= choices;
    }
}

/* Two states are scattered over a third. The outside is scattered too, or lies beyond two edges. */
static void pick_at_random(const cw_comparison *self, uint64_t number, cw_diff *diff)
{
    const uint64_t plan = cw_hash_word(number, 1);
    const uint64_t margins = (uint64_t)diff->stencil.reach + 1;
    for (size_t i = 0; i < diff->stencil.size; i++) {
        const cw_offset at = diff->stencil.offsets[i];
        const uint64_t bits = cw_hash_word(plan, i);
        const bool is_beyond = (plan & 1 ? at.dx : -at.dx) > (int)((plan >> 8) % margins) ||
                               (plan & 2 ? at.dy : -at.dy) > (int)((plan >> 20) % margins);
        const bool is_scattered = (bits >> 8) % 64 < (plan >> 32) % 64;
        const uint64_t kind = i == diff->stencil.centre ? 3 : is_scattered ? 1 + bits % 2 : 0;
        diff->example_outside[i] =
            diff->is_off_mask ? kind != 3 && (bits >> 32) % 8 <= (plan >> 44) % 8 : is_beyond;
        const uint64_t choice = kind == 0 && plan & 4 ? 0 : cw_hash_word(~plan, kind);
        diff->example[i] = diff->example_outside[i] ? 0 : self->states[choice % self->state_count];
    }
}

/* Each cell is tried as the answer's example, and `differing` becomes 1 once the rules differ in
 * one. A plane is tried before a mask. */
static cw_status search(const cw_comparison *self, double work, cw_diff *diff, bool *tried_all)
{
    const double affordable = work / cw_cost_of_trial(diff);
    const double all =
        self->state_count * pow(self->state_count + 1, (double)diff->stencil.size - 1);
    *tried_all = all <= affordable && diff->phases == 1;
    const uint64_t tries = (uint64_t)(*tried_all ? all : affordable / 4);
    for (uint64_t i = 0; i < 2 * tries && mpz_sgn(diff->differing) == 0; i++) {
        diff->is_off_mask = i >= tries;
        if (i % 64 == 0 && !cw_go_on(&self->watcher, (double)i / 2 / (double)tries))
            return CW_ERR_STOPPED;
        if (*tried_all)
            pick_numbered(self, i % tries, diff);
        else
            pick_at_random(self, i, diff);
        if ((diff->is_off_mask || fits_plane(diff)) &&
            cw_sides_differ(self->question, diff, diff->example))
            mpz_set_ui(diff->differing, 1);
    }
    return CW_OK;
}

/* Whether the rule takes all the neighbours in the answer's stencil alike. */
static bool only_counts(const cw_rule *rule, const cw_diff *diff)
{
    const cw_expression *words = cw_rule_expression(rule);
    const cw_stencil *own = cw_rule_stencil(rule);
    if (own->size != diff->stencil.size || cw_rule_takes_any_neighbors(rule))
        return own->size == diff->stencil.size;
    bool does = words && !words->base && !(words->reads & CW_READS_DIRECTIONS);
    for (size_t i = 0; does && i < words->size; i++)
        does = i == words->centre || words->offsets[i].weight == 1;
    return does;
}

/* Whether counts_differ covers a plane as well as a mask, and has few enough cells to try. */
static bool can_try_counts(const cw_comparison *self, const cw_diff *diff)
{
    double all = self->state_count;
    for (size_t i = 1; i < diff->stencil.size; i++)
        all *= (double)(self->state_count + i) / (double)i;
    return self->state_count > 1 && all * cw_cost_of_trial(diff) <= MOST_WORK &&
           diff->phases == 1 && see_same_outside(self->question) &&
           only_counts(self->question->first, diff) && only_counts(self->question->second, diff);
}

/* Gives the cells from `cell` on the digits of pick_numbered until the rules differ. Those of the
 * neighbours rise from `least`, since their order makes no difference. */
static bool counts_differ(const cw_comparison *self, size_t cell, unsigned least, cw_diff *diff)
{
    if (cell == diff->stencil.size)
        return cw_sides_differ(self->question, diff, diff->example);
    const bool is_neighbor = cell != diff->stencil.centre;
    for (unsigned digit = is_neighbor ? least : 0; digit < self->state_count + is_neighbor;
         digit++) {
        diff->example_outside[cell] = digit == self->state_count;
        diff->example[cell] = diff->example_outside[cell] ? 0 : self->states[digit];
        if (counts_differ(self, cell + 1, is_neighbor ? digit : least, diff))
            return true;
    }
    return false;
}

/* Cells outside that are in a state are like any others. Absent ones are not, and `count(0)` then
 * differs from `8 - count(1)`. */
static bool must_agree(const cw_diff_question *question)
{
    return see_same_outside(question) &&
           cw_rule_stencil(question->first)->sees_itself_outside ==
               cw_rule_stencil(question->second)->sees_itself_outside &&
           (cw_rule_outside_as_seen(question->first, true) != CW_ABSENT ||
            (cw_renaming_is_identity(&question->renaming) &&
             cw_have_same_expression(question->first, question->second)));
}

static cw_status compare_at_edges(const cw_comparison *comparison, cw_diags *diags, cw_diff *diff)
{
    const cw_diff_question *question = comparison->question;
    const bool by_counts = can_try_counts(comparison, diff);
    /* The counts settle the matter, but a short search comes first, for an example on a plane. */
    bool tried_all;
    CW_TRY(search(comparison, by_counts ? LITTLE_WORK : MOST_WORK, diff, &tried_all));
    if (tried_all || !cw_diff_is_equal(diff))
        return CW_OK;
    if (by_counts) {
        diff->is_off_mask = true;
        mpz_set_ui(diff->differing, counts_differ(comparison, 0, 0, diff));
        return CW_OK;
    }
    if (!cw_have_same_outside(question) && !cw_rule_stencil(question->first)->sees_itself_outside &&
        !cw_rule_stencil(question->second)->sees_itself_outside)
        return cw_error(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                        "no difference was found, but the rules' 'outside' lines differ, and there "
                        "are too many neighbourhoods at an edge to try them all");
    diff->has_sampled_edges = true;
    cw_note(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
            "of the cells next to an edge or a mask, only a sample was compared");
    return CW_OK;
}

/* To one who has no masks, `count(0) = 5` is a fair rewrite of `count(1) = 3`. */
static cw_status note_masks(const cw_comparison *comparison, cw_diags *diags, cw_diff *diff)
{
    CW_TRY(search(comparison, LITTLE_WORK, diff, &(bool){false}));
    if (cw_diff_is_equal(diff))
        return CW_OK;
    mpz_set_ui(diff->differing, 0);
    cw_note(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
            "the rules still differ next to a mask or on a map, where a missing neighbour is not "
            "counted as state 0");
    cw_remedy(
        diags, "for example, with - for a cell outside:\n%s",
        cw_stencil_picture_with_gaps(&diff->stencil, diff->example, diff->example_outside).text);
    return CW_OK;
}

cw_status cw_compare_edges(const cw_comparison *comparison, cw_diags *diags, cw_diff *diff)
{
    const cw_diff_question *question = comparison->question;
    if (comparison->state_count == 0 || must_agree(question))
        return CW_OK;
    diff->example_outside = calloc(diff->stencil.size, sizeof(bool));
    if (!diff->example_outside)
        return CW_ERR_MEMORY;
    const bool minds =
        cw_rule_minds_edges(question->first) || cw_rule_minds_edges(question->second);
    CW_TRY(minds ? compare_at_edges(comparison, diags, diff) : CW_OK);
    const bool first_skips = cw_rule_stencil(question->first)->sees_itself_outside;
    if (first_skips == cw_rule_stencil(question->second)->sees_itself_outside)
        return !minds && question->renaming.to[0] == 0 ? note_masks(comparison, diags, diff)
                                                       : CW_OK;
    if (cw_diff_is_equal(diff))
        cw_note(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE, "the rules can still differ %s, where %s %s",
                minds ? "next to a mask" : "at the edge of a bounded plane",
                cw_rule_name(first_skips ? question->first : question->second),
                minds ? "counts the cells outside as state 0" : "does not count the cells outside");
    return CW_OK;
}
