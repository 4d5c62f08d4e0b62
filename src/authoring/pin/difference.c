#include "authoring/pin/difference.h"

#include <stdlib.h>

#include "authoring/diff/changes.h"
#include "authoring/diff/comparers.h"
#include "rule/chance.h"
#include "rule/diagrammed.h"
#include "rule/expression/same.h"

static bool have_same_offsets(const cw_stencil *a, const cw_stencil *b)
{
    bool same = a->size == b->size;
    for (size_t i = 0; same && i < a->size; i++)
        same = cw_offsets_in_reading_order(&a->offsets[i], &b->offsets[i]) == 0;
    return same;
}

/* Writes how the rules differ. The second rule is the expected one, so the changes are listed from
 * it to the first. With renamed states they are listed the other way, as the renaming goes. */
static cw_status write_difference(const cw_diff_question *question, const cw_diff *diff,
                                  cw_watcher watcher, FILE *report)
{
    const cw_diff_question reversed = {
        .first = question->second, .second = question->first, .renaming = question->renaming};
    const bool is_plain = cw_renaming_is_identity(&question->renaming) && !question->states;
    cw_changes changes;
    cw_status status = cw_find_changes(is_plain ? &reversed : question, watcher, &changes);
    if (status == CW_OK)
        status = cw_diff_write_whole(question, diff, &changes, CW_FEW_CHANGES, report);
    cw_changes_clear(&changes);
    return status;
}

static cw_status refuse_edges(cw_diags *diags)
{
    return cw_error(
        diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
        "no difference was found, but the rules cannot be compared in full where a cell "
        "lacks a neighbour");
}

static cw_status compare_without_chance(const cw_diff_question *question, cw_watcher watcher,
                                        FILE *report, cw_diags *diags,
                                        cw_rule_difference *difference)
{
    cw_diff diff;
    cw_status status = cw_diff_rules(question, watcher, diags, &diff);
    difference->exists = status == CW_OK && !cw_diff_is_equal(&diff);
    if (status == CW_OK && diff.has_sampled_edges)
        status = refuse_edges(diags);
    if (difference->exists && report)
        status = write_difference(question, &diff, watcher, report);
    if (difference->exists && !diff.example_lacking && !diff.example_outside && diff.phases == 1 &&
        diff.rows == CW_IN_ANY_ROW &&
        have_same_offsets(&diff.stencil, cw_rule_stencil(question->first))) {
        difference->example = diff.example;
        diff.example = NULL;
    }
    cw_diff_clear(&diff);
    return status;
}

/* In a rule with chance, a cell's surroundings give an outcome: either a state, or a question that
 * a random draw answers (chance.h). Two such rules are compared by their outcomes, once the same
 * questions have the same numbers in both. */

static const cw_chance *chance_of(const cw_rule *rule)
{
    static const cw_chance none = {.first_question = CW_MAX_STATES};
    return cw_rule_chance(rule) ? cw_rule_chance(rule) : &none;
}

/* The rule whose diagram or sums give the outcomes. */
static const cw_rule *outcomes_of(const cw_rule *rule)
{
    return chance_of(rule)->outcomes ? chance_of(rule)->outcomes : rule;
}

/* Gives each question of the first rule the number that it has in the second, or else one that the
 * second does not use. False if there is no such number to spare. */
static bool match_questions(const cw_chance *first, const cw_chance *second, unsigned n_states,
                            cw_renaming *renaming)
{
    for (unsigned i = 0; i < first->question_count; i++) {
        const cw_question own = first->questions[i];
        unsigned k = 0;
        for (; k < second->question_count; k++) {
            const cw_question other = second->questions[k];
            if (other.use == own.use && second->odds[own.use] == first->odds[own.use] &&
                other.if_false == renaming->to[own.if_false] &&
                other.if_true == renaming->to[own.if_true])
                break;
        }
        if (n_states + k >= CW_MAX_STATES)
            return false;
        renaming->to[n_states + i] = (uint8_t)(n_states + k);
    }
    return true;
}

static unsigned outcome_in_example(const cw_rule *rule, const cw_diff *diff)
{
    const cw_sums *sums = cw_rule_diagram(rule) ? NULL : cw_rule_sums(rule);
    const unsigned own = diff->example[diff->stencil.centre];
    uint8_t block[CW_CELLS] = {0};
    int64_t sum = 0;
    for (size_t i = 0; i < diff->stencil.size; i++) {
        const cw_offset at = diff->stencil.offsets[i];
        if (sums)
            sum += (int64_t)cw_neighbor_weight(sums, at.dx, at.dy) *
                   cw_sums_worth(sums, own, diff->example[i]);
        else if (abs(at.dx) <= 1 && abs(at.dy) <= 1)
            block[cw_cell_at(at.dx, at.dy)] = diff->example[i];
    }
    if (sums)
        return cw_next_at_sum(sums, own, sum);
    return cw_leaf_value(cw_diagram_follow(cw_rule_diagram(rule), cw_rule_root(rule), block));
}

static void write_odds(const cw_rule *rule, const cw_diff *diff, FILE *report)
{
    const cw_chance *chance = chance_of(rule);
    double shares[CW_MAX_STATES] = {0};
    shares[outcome_in_example(outcomes_of(rule), diff)] = 1;
    for (unsigned i = chance->question_count; i-- > 0;) {
        const cw_question question = chance->questions[i];
        const double share = shares[chance->first_question + i];
        const double if_true = share * chance->odds[question.use] / 0x1p32;
        shares[question.if_true] += if_true;
        shares[question.if_false] += share - if_true;
    }
    cw_put_visible(cw_slice_of(cw_rule_name(rule)), report);
    const char *lead = " makes it";
    for (unsigned state = 0; state < cw_rule_states(rule); state++) {
        if (shares[state] > 0) {
            cw_fprintf(report, "%s %u (%g%%)", lead, state, 100 * shares[state]);
            lead = " or";
        }
    }
    fputc('\n', report);
}

static bool has_sums_or_diagram(const cw_rule *rule)
{
    return cw_rule_sums(rule) || cw_rule_diagram(rule);
}

static cw_status compare_outcomes(const cw_diff_question *whole, cw_watcher watcher, cw_diff *diff)
{
    const unsigned n_states = cw_rule_states(whole->first);
    const cw_states states = cw_states_below(n_states);
    cw_diff_question question = {outcomes_of(whole->first), outcomes_of(whole->second),
                                 cw_renaming_identity(), &states};
    if (!has_sums_or_diagram(question.first) || !has_sums_or_diagram(question.second) ||
        !match_questions(chance_of(whole->first), chance_of(whole->second), n_states,
                         &question.renaming))
        return CW_ERR_LIMIT;
    const cw_comparison comparison = cw_comparison_of(&question, watcher);
    diff->sides[0].phase = question.first;
    diff->sides[1].phase = question.second;
    CW_TRY(cw_diff_lay_out(diff));
    CW_TRY((cw_diff_is_of_blocks(diff) ? cw_compare_blocks : cw_compare_sums)(&comparison, diff));
    return mpz_sgn(diff->differing) > 0 || cw_diff_is_equal(diff) ? CW_OK : CW_ERR_LIMIT;
}

/* The outcomes are those of cells that have all their neighbours. */
static bool has_other_outcomes_at_edges(const cw_rule *rule)
{
    return cw_rule_minds_edges(rule) && cw_rule_outside_as_seen(rule, true) == CW_ABSENT;
}

static cw_status compare_with_chance(const cw_diff_question *question, cw_watcher watcher,
                                     FILE *report, cw_diags *diags, cw_rule_difference *difference)
{
    cw_diff diff = {.phases = 1};
    mpz_init(diff.differing);
    cw_status status = compare_outcomes(question, watcher, &diff);
    difference->exists = status == CW_OK && !cw_diff_is_equal(&diff);
    if (status == CW_ERR_LIMIT)
        status = cw_error(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                          "these rules have chance, and cannot be compared in full");
    if (status == CW_OK && !difference->exists &&
        (has_other_outcomes_at_edges(question->first) ||
         has_other_outcomes_at_edges(question->second)))
        status = refuse_edges(diags);
    if (difference->exists && report) {
        fprintf(report,
                "the rules differ in their odds, or in the draws that they use, here:\n%s\n",
                cw_stencil_picture(&diff.stencil, diff.example).text);
        write_odds(question->first, &diff, report);
        write_odds(question->second, &diff, report);
    }
    cw_diff_clear(&diff);
    return status;
}

/* A difference between the rules that shows without looking at any cells; or NULL. */
static const char *difference_in_kind(const cw_diff_question *question)
{
    const cw_stencil *a = cw_rule_stencil(question->first);
    const cw_stencil *b = cw_rule_stencil(question->second);
    if (!cw_rule_partial_stepping(question->first) != !cw_rule_partial_stepping(question->second) ||
        memcmp(&a->period, &b->period, sizeof a->period) != 0)
        return "only one of the rules depends on a cell's place or generation";
    if (cw_rule_states(question->first) != cw_rule_states(question->second))
        return "the rules differ in their number of states";
    return NULL;
}

/* Such a rule has no outcomes to compare. */
static bool is_general_and_irregular(const cw_rule *rule)
{
    return cw_rule_is_general(rule) && cw_rule_irregularity(rule);
}

static cw_status differ(const char *how, FILE *report, cw_rule_difference *difference)
{
    difference->exists = true;
    if (report)
        fprintf(report, "%s\n", how);
    return CW_OK;
}

cw_status cw_find_difference(const cw_diff_question *question, cw_watcher watcher, FILE *report,
                             cw_diags *diags, cw_rule_difference *difference)
{
    *difference = (cw_rule_difference){0};
    /* Of other rules, compare_without_chance finds out whether the outside makes a difference. */
    const bool has_same_outside = cw_have_same_outside(question);
    const bool has_obstacle =
        cw_diff_obstacle(question->first) || cw_diff_obstacle(question->second);
    if (!has_same_outside && has_obstacle)
        return differ("the rules differ in what lies outside a bounded plane or a mask", report,
                      difference);
    if (has_same_outside && cw_renaming_is_identity(&question->renaming) &&
        cw_have_same_expression(question->first, question->second))
        return CW_OK;
    if (!has_obstacle)
        return compare_without_chance(question, watcher, report, diags, difference);
    const cw_rule *general =
        is_general_and_irregular(question->first) ? question->first : question->second;
    if (is_general_and_irregular(general))
        return cw_error(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                        "the rules do not have the same lines, and a rule that %s in this way "
                        "cannot be compared by its results",
                        cw_rule_irregularity(general));
    if (!cw_renaming_is_identity(&question->renaming))
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "rules with chance cannot be compared with their states renamed");
    const char *in_kind = difference_in_kind(question);
    return in_kind ? differ(in_kind, report, difference)
                   : compare_with_chance(question, watcher, report, diags, difference);
}
