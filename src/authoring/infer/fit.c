/* Tests each family of rules against the evidence. */
#include "authoring/infer/guess.h"
#include "base/choices.h"
#include "rule/string/rulestring.h"
#include <stdlib.h>
#include <string.h>

static const char *const family_names[CW_FAMILIES] = {"totalistic", "isotropic", "map",
                                                      "generations", "table"};

/* The least and the greatest rule string that have the entries that are forced. */
static void write_bounds(const cw_template *shape, const cw_entry entries[],
                         cw_inference *inference)
{
    const unsigned n_states = shape->n_states;
    cw_rulestring least = {.neighborhood = &cw_moore,
                           n_states > 2 ? &cw_generations : &cw_two_state,
                           n_states,
                           shape->family == CW_MAP ? CW_NOTATION_MAP : CW_NOTATION_COUNTS};
    cw_rulestring greatest = least;
    for (unsigned bits = 0; bits < CW_BINARY_BLOCKS; bits++) {
        uint8_t block[CW_CELLS];
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            block[cell] = bits >> cell & 1;
        const cw_entry *entry = &entries[cw_entry_of(shape, block)];
        least.on[bits] = entry->is_forced && entry->next == 1;
        greatest.on[bits] = entry->is_forced ? entry->next == 1 : bits > 0 || n_states == 2;
    }
    cw_rulestring_format(&least, inference->least);
    cw_rulestring_format(&greatest, inference->greatest);
}

/* A rule string has a choice only for cells in states 0 and 1, so no other entries are read. */
static void describe(const cw_template *shape, const cw_entry entries[], cw_inference *inference)
{
    const bool is_string = shape->family != CW_TABLE && shape->n_states == shape->shown;
    const size_t count = is_string ? 2 * (size_t)shape->view_count : cw_entry_count(shape);
    for (size_t i = 0; i < count; i++) {
        const bool is_entry =
            shape->class_of[i % shape->view_count] == (int)(i % shape->view_count);
        inference->transitions += is_entry;
        inference->free += is_entry && !entries[i].is_forced;
    }
    if (is_string)
        write_bounds(shape, entries, inference);
}

/* Fits a rule string of the family to the single steps. With more than two states, that is a
 * Generations rule whose births and survivals are of the family. */
static cw_conflict fit_string(const cw_evidence *evidence, cw_rule_family family,
                              cw_inference *inference)
{
    cw_template shape;
    cw_make_template(evidence, family, 0, 0, &shape);
    cw_entry entries[CW_BINARY_BLOCKS] = {{0}};
    const cw_witness *first_seen[CW_BINARY_BLOCKS] = {NULL};
    for (size_t i = 0; i < evidence->blocks.count; i++) {
        const cw_witness *cell = &evidence->witnesses[i];
        const cw_states possible = cw_generations_results(
            shape.n_states, cell->block[CW_C], memchr(cell->block + CW_N, 1, CW_CELLS - 1) != NULL);
        if (!cw_states_has(&possible, cell->next))
            return (cw_conflict){1, {*cell}};
        if (cell->block[CW_C] > 1)
            continue;
        const size_t entry = cw_entry_of(&shape, cell->block);
        first_seen[entry] = first_seen[entry] ? first_seen[entry] : cell;
        if (first_seen[entry]->next != cell->next)
            return (cw_conflict){2, {*first_seen[entry], *cell}};
        entries[entry] = (cw_entry){cell->next, .is_forced = true};
    }
    describe(&shape, entries, inference);
    return (cw_conflict){0};
}

static void fit(const cw_evidence *evidence, cw_rule_family family, cw_inference *inference)
{
    *inference = (cw_inference){family_names[family], .conflict = evidence->conflict};
    if (family != CW_TABLE && evidence->conflict.count == 0) {
        inference->conflict = fit_string(evidence, family, inference);
        if (family == CW_GENERATIONS && inference->conflict.count > 0)
            inference->conflict = fit_string(evidence, CW_ISOTROPIC, inference);
    }
    inference->fits = inference->conflict.count == 0;
}

static cw_status choose_families(const cw_evidence *evidence, const char *name, cw_diags *diags,
                                 bool is_tried[CW_FAMILIES])
{
    const bool has_two_states = evidence->highest_state < 2;
    cw_choices choices = {.suggestion.typed = cw_slice_of(name ? name : "")};
    bool is_any_tried = false;
    for (cw_rule_family kind = 0; kind < CW_FAMILIES; kind++) {
        is_tried[kind] = name ? cw_choices_offer(&choices, family_names[kind])
                              : has_two_states == (kind <= CW_MAP);
        is_any_tried |= is_tried[kind];
        if (is_tried[kind] && !has_two_states && kind <= CW_MAP)
            return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                            "the family %s has two states, and there are cells in state %u", name,
                            evidence->highest_state);
    }
    return is_any_tried ? CW_OK
                        : cw_choices_refuse(&choices, "family", CW_DIAG_USAGE, CW_NOWHERE, diags);
}

/* `inference` has what the single steps say. It stands if the solver can settle nothing more. */
static cw_status use_solver(const cw_evidence *evidence, const cw_infer_options *options,
                            bool is_tried[CW_FAMILIES], cw_diags *diags, cw_inference *inference)
{
    const bool has_answer = inference->fits && evidence->blocks.count > 0;
    const bool is_needed = !has_answer || options->hidden > 0;
    /* The solver tries only some of the rules in these two families. */
    const bool tries_all = !is_tried[CW_TABLE] && !is_tried[CW_GENERATIONS];
    is_tried[CW_TABLE] |= options->hidden > 0 && !options->family;
    CW_TRY(is_needed ? cw_need_solver("inferring across gaps or with hidden states", diags)
                     : CW_OK);
    cw_guess *guess = NULL;
    const cw_status status =
        cw_has_solver() ? cw_guess_rule(evidence, options, is_tried, &guess) : CW_ERR_LIMIT;
    if (guess) {
        *inference = (cw_inference){family_names[guess->shape.family], true, .guess = guess};
        describe(&guess->shape, guess->entries, inference);
        if (guess->is_cut_short) {
            cw_warn(
                diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                "the rule fits, but a short search could not tell whether the cases settle some "
                "of its transitions, so those are counted as open");
            cw_advise(diags, CW_ADVICE_SEARCH_LONGER, NULL);
        }
    } else if (status == CW_ERR_LIMIT && is_needed && !options->is_patient) {
        cw_error(
            diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
            "the gaps are too hard for a short search, so it is not known whether a rule fits");
        return cw_advise(diags, CW_ADVICE_SEARCH_LONGER, NULL);
    } else if (status > CW_ERR_LIMIT || (status == CW_ERR_LIMIT && is_needed)) {
        return cw_solver_explain(status, options->memory, diags);
    } else if (has_answer && (evidence->gap_count == 0 || status != CW_OK || !tries_all)) {
        if (evidence->gap_count > 0)
            cw_warn(diags, CW_DIAG_UNDECIDED, CW_NOWHERE,
                    "no rule was found that also fits across the gaps, so only generations that "
                    "follow each other are used");
    } else {
        *inference = (cw_inference){inference->family, .conflict = inference->conflict,
                                    .hidden_tried = options->hidden};
    }
    return CW_OK;
}

cw_status cw_infer(const cw_evidence *evidence, const cw_infer_options *options, cw_diags *diags,
                   cw_inference *inference)
{
    *inference = (cw_inference){0};
    if (evidence->blocks.count == 0 && evidence->leg_count == 0)
        return cw_error(diags, CW_DIAG_NO_CASES, CW_NOWHERE,
                        "no two generations of a run are given in full, with their places");
    bool is_tried[CW_FAMILIES] = {false};
    CW_TRY(choose_families(evidence, options->family, diags, is_tried));
    for (cw_rule_family kind = 0; kind < CW_FAMILIES && !inference->fits; kind++)
        if (is_tried[kind])
            fit(evidence, kind, inference);
    if (evidence->leg_count > 0 && (inference->fits || options->hidden > 0))
        CW_TRY(use_solver(evidence, options, is_tried, diags, inference));
    return inference->fits && (inference->guess || options->wants_words)
               ? cw_word_inference(evidence, options, diags, inference)
               : CW_OK;
}

void cw_inference_clear(cw_inference *inference)
{
    free(inference->guess);
    free(inference->text);
}
