#include <stdlib.h>

#include "authoring/diff/comparers.h"
#include "base/array.h"
#include "base/number.h"
#include "format/b0.h"
#include "rule/expression/period.h"

/* Counts the neighbourhoods that have one of the `lacking` states. */
static void add_lacking(const cw_comparison *comparison, cw_diff *diff)
{
    const cw_states *lacking = &comparison->lacking;
    if (cw_states_count(lacking) == 0)
        return;
    if (mpz_sgn(diff->differing) == 0) {
        diff->example_lacking = true;
        while (!cw_states_has(lacking, diff->example[diff->stencil.centre]))
            diff->example[diff->stencil.centre]++;
    }
    mpz_t count;
    mpz_init(count);
    mpz_ui_pow_ui(count, comparison->state_count + cw_states_count(lacking), diff->stencil.size);
    mpz_add(diff->differing, diff->differing, count);
    mpz_ui_pow_ui(count, comparison->state_count, diff->stencil.size);
    mpz_sub(diff->differing, diff->differing, count);
    mpz_clear(count);
}

static cw_status compare_sides(const cw_comparison *comparison, cw_diff *diff)
{
    CW_TRY(cw_diff_lay_out(diff));
    const bool reads_states_only =
        !cw_rule_irregularity(diff->sides[0].phase) && !cw_rule_irregularity(diff->sides[1].phase);
    if (reads_states_only && cw_diff_is_of_blocks(diff))
        return cw_compare_blocks(comparison, diff);
    if (reads_states_only && diff->sides[0].dy == 0 && diff->sides[1].dy == 0)
        CW_TRY(cw_compare_sums(comparison, diff));
    else
        diff->undecided = comparison->shared;
    if (mpz_sgn(diff->differing) == 0 && !cw_diff_is_equal(diff))
        CW_TRY(cw_compare_by_trial(comparison, diff));
    if (mpz_sgn(diff->differing) == 0)
        memset(diff->example, 0, diff->stencil.size);
    return CW_OK;
}

static uint64_t complexity_of(const cw_diff *diff)
{
    if (mpz_sgn(diff->differing) == 0)
        return UINT64_MAX;
    return diff->example_lacking ? UINT64_MAX - 1 : cw_surroundings_complexity(diff, diff->example);
}

static cw_diff_side side_of(const cw_rule *rule, const cw_diff *part)
{
    if (part->rows == CW_IN_ANY_ROW || !cw_rule_stencil(rule)->row_by_row)
        return (cw_diff_side){
            cw_rule_phase(rule, part->place.x, part->place.y, part->place.generation), 0};
    return part->rows == CW_IN_WRITTEN_ROW ? (cw_diff_side){rule, -1}
                                           : (cw_diff_side){cw_rule_idle(rule), 0};
}

/* Adds the count of one phase to the answer, and keeps the simpler example. */
static cw_status add_phase(const cw_comparison *comparison, unsigned x, unsigned y,
                           unsigned generation, cw_diff *diff)
{
    cw_diff part = {.phases = diff->phases, .place = {x, y, generation}, .rows = diff->rows};
    part.sides[0] = side_of(comparison->question->first, &part);
    part.sides[1] = side_of(comparison->question->second, &part);
    mpz_init(part.differing);
    const cw_status status = compare_sides(comparison, &part);
    if (status == CW_OK)
        add_lacking(comparison, &part);
    if (status == CW_OK && (!diff->example || complexity_of(&part) < complexity_of(diff))) {
        const cw_diff so_far = *diff;
        *diff = part;
        part = so_far;
    }
    mpz_add(diff->differing, diff->differing, part.differing);
    cw_states_unite(&diff->undecided, &part.undecided);
    cw_diff_clear(&part);
    return status;
}

static unsigned common_length(unsigned a, unsigned b)
{
    return a && b ? (unsigned)cw_common_multiple(a, b) : 0;
}

static cw_rule_period common_period(cw_rule_period a, cw_rule_period b)
{
    return (cw_rule_period){common_length(a.x, b.x), common_length(a.y, b.y),
                            common_length(a.time, b.time)};
}

static cw_status add_phases(const cw_comparison *comparison, cw_diff *diff)
{
    const cw_rule *first = comparison->question->first;
    const cw_rule *second = comparison->question->second;
    cw_rule_period period = common_period(cw_rule_full_period(first), cw_rule_full_period(second));
    const uint64_t count = (uint64_t)period.x * period.y * period.time;
    diff->phases = count <= CW_LONGEST_PERIOD ? (unsigned)count : 0;
    if (diff->phases == 0)
        period = common_period(cw_rule_stencil(first)->period, cw_rule_stencil(second)->period);
    for (unsigned i = 0; i < period.x * period.y * period.time; i++)
        CW_TRY(add_phase(comparison, i % period.x, i / period.x % period.y, i / period.x / period.y,
                         diff));
    return CW_OK;
}

static cw_status report_undecided(const cw_diff *diff, cw_diags *diags)
{
    static const char too_large[] = "too large to compare in full where the centre is in state";
    if (cw_states_count(&diff->undecided) == 0)
        return CW_OK;
    if (diff->phases == 0)
        return mpz_sgn(diff->differing) > 0
                   ? CW_OK
                   : cw_error(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                              "no difference was found, but the rules depend on the place or the "
                              "generation with no short period, so only a sample was compared");
    if (mpz_sgn(diff->differing) == 0)
        return cw_error(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                        "no difference was found, but the rules are %s %s", too_large,
                        cw_states_text(&diff->undecided).text);
    cw_warn(diags, CW_DIAG_UNDECIDED, CW_NOWHERE, "the rules are %s %s", too_large,
            cw_states_text(&diff->undecided).text);
    return CW_OK;
}

const char *cw_diff_obstacle(const cw_rule *rule)
{
    const cw_rule_traits traits = cw_rule_traits_of(rule);
    return traits.has_chance || traits.uses_layers ? cw_rule_irregularity(rule) : NULL;
}

static cw_status refuse_if_no_table(const cw_rule *rule, cw_diags *diags)
{
    if (cw_diff_obstacle(rule))
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "cannot compare %s: it %s, so its neighbours alone do not decide a cell",
                        cw_rule_name(rule), cw_diff_obstacle(rule));
    return CW_OK;
}

/* Compares the cells that have all their neighbours. */
static cw_status compare_inner_cells(const cw_comparison *comparison, cw_diags *diags,
                                     cw_diff *diff)
{
    const cw_rule *first = comparison->question->first;
    const cw_rule *second = comparison->question->second;
    const bool one_goes_by_rows =
        cw_rule_stencil(first)->row_by_row != cw_rule_stencil(second)->row_by_row;
    *diff = (cw_diff){.rows = one_goes_by_rows ? CW_IN_UNWRITTEN_ROWS : CW_IN_ANY_ROW};
    mpz_init(diff->differing);
    CW_TRY(refuse_if_no_table(first, diags));
    CW_TRY(refuse_if_no_table(second, diags));
    CW_TRY(add_phases(comparison, diff));
    if (one_goes_by_rows && cw_diff_is_equal(diff)) {
        diff->rows = CW_IN_WRITTEN_ROW;
        CW_TRY(add_phases(comparison, diff));
    }
    return report_undecided(diff, diags);
}

static cw_status note_one_row(const cw_comparison *comparison, cw_diags *diags)
{
    const cw_diff_question *question = comparison->question;
    const cw_rule *first = cw_rule_in_one_row(question->first);
    const cw_rule *second = cw_rule_in_one_row(question->second);
    if (first == question->first && second == question->second)
        return CW_OK;
    const cw_status status = cw_prove_equal(first, second, comparison->watcher);
    if (status != CW_ERR_INPUT && status != CW_ERR_LIMIT)
        return status;
    cw_note(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
            "the rules can still differ on a grid of one row, which %s steps in place",
            cw_rule_name(first != question->first ? question->first : question->second));
    return CW_OK;
}

cw_status cw_diff_rules(const cw_diff_question *question, cw_watcher watcher, cw_diags *diags,
                        cw_diff *diff)
{
    const cw_comparison comparison = cw_comparison_of(question, watcher);
    CW_TRY(compare_inner_cells(&comparison, diags, diff));
    CW_TRY(cw_diff_is_equal(diff) ? cw_compare_edges(&comparison, diags, diff) : CW_OK);
    if (!cw_diff_is_equal(diff))
        return CW_OK;
    if (!cw_rule_source(question->first) != !cw_rule_source(question->second))
        cw_note_b0_of_string(cw_rule_source(question->first) ? question->second : question->first,
                             diags);
    return note_one_row(&comparison, diags);
}

void cw_diff_clear(cw_diff *diff)
{
    mpz_clear(diff->differing);
    free(diff->example);
    free(diff->example_outside);
    free(diff->joined_offsets);
    free(diff->seen);
    free(diff->absent);
}

cw_status cw_prove_equal(const cw_rule *first, const cw_rule *second, cw_watcher watcher)
{
    const cw_diff_question question = {first, second, .renaming = cw_renaming_identity()};
    const cw_comparison comparison = cw_comparison_of(&question, watcher);
    cw_diags ignored = {0};
    cw_diff diff;
    const cw_status status = compare_inner_cells(&comparison, &ignored, &diff);
    const bool differ = mpz_sgn(diff.differing) != 0;
    cw_diff_clear(&diff);
    cw_diags_clear(&ignored);
    if (status == CW_OK)
        return differ ? CW_ERR_INPUT : CW_OK;
    return cw_worse(status, CW_ERR_LIMIT);
}
