/* The whole difference between two rules, as lines of @LOGIC that make the one into the other. */
#include "authoring/diff/changes.h"

#include <stdlib.h>

#include "authoring/diff/comparers.h"
#include "authoring/minimise/words.h"
#include "base/array.h"
#include "diagram/region.h"
#include "os/stream.h"
#include "rule/diagrammed.h"
#include "rule/state_turns.h"

#define BUILDING_BUDGET UINT64_C(300000000)

static cw_node build_own(const cw_rule *rule, const cw_translation *how, cw_diagram *diagram)
{
    if (cw_rule_diagram(rule))
        return cw_diagram_translate(diagram, cw_rule_diagram(rule), cw_rule_root(rule), how);
    cw_diagram own;
    cw_diagram_init(&own, cw_rule_states(rule), BUILDING_BUDGET);
    own.watcher = diagram->watcher;
    const cw_node root = cw_rule_build_diagram(rule, NULL, &own);
    cw_diagram_check(diagram, own.status);
    const cw_node node = cw_diagram_translate(diagram, &own, root, how);
    cw_diagram_clear(&own);
    return node;
}

/* How the states of the two rules match, in the second rule's numbers. */
typedef struct {
    cw_cube known;                   /* the neighbourhoods for which the first rule has a result */
    cw_cube asked;                   /* those that are asked about */
    uint8_t in_first[CW_MAX_STATES]; /* the first rule's number for each state, or 0 */
} state_match;

/* False if the renaming makes two states into one. `match` starts as all zero. */
static bool match_states(const cw_comparison *comparison, const cw_neighborhood *neighborhood,
                         state_match *match)
{
    const cw_diff_question *question = comparison->question;
    cw_states shared = {{0}};
    for (unsigned i = 0; i < comparison->state_count; i++) {
        const uint8_t renamed = question->renaming.to[comparison->states[i]];
        cw_states_add(&shared, renamed);
        match->in_first[renamed] = comparison->states[i];
    }
    match->asked = cw_whole_cube(cw_rule_states(question->second));
    if (question->states || !cw_renaming_is_identity(&question->renaming))
        for (unsigned input = 0; input < neighborhood->size; input++)
            match->asked.of[neighborhood->cells[input]] = shared;
    /* Were a neighbour in a new state unknown to the first rule, all its lines would count as
     * changed wherever there is one. */
    match->known = match->asked;
    match->known.of[CW_C] = shared;
    return cw_states_count(&shared) == comparison->state_count;
}

static cw_status cover_blocks(const cw_diff_question *question, cw_watcher watcher,
                              cw_changes *changes, cw_cover *cover)
{
    const cw_neighborhood *first = cw_rule_neighborhood(question->first);
    const cw_neighborhood *second = cw_rule_neighborhood(question->second);
    const cw_neighborhood *neighborhood = first->size < second->size ? second : first;
    const cw_comparison comparison = cw_comparison_of(question, watcher);
    state_match match = {0};
    if (!match_states(&comparison, neighborhood, &match)) {
        changes->obstacle = "the renaming makes two states into one";
        return CW_OK;
    }
    changes->has_new_states = !cw_states_same(&match.asked.of[CW_C], &match.known.of[CW_C]);
    changes->neighborhood = neighborhood == first ? NULL : neighborhood->name;
    cw_diagram diagram;
    cw_diagram_init(&diagram, cw_rule_states(question->second), BUILDING_BUDGET);
    diagram.watcher = watcher;
    const cw_node before = build_own(
        question->first,
        &(cw_translation){.inputs = match.in_first, .outputs = question->renaming.to}, &diagram);
    const cw_node after = build_own(question->second, &(cw_translation){0}, &diagram);
    const cw_node base = cw_region_within(&diagram, before, cw_region_of(&diagram, &match.known));
    const cw_node function =
        cw_region_within(&diagram, after, cw_region_of(&diagram, &match.asked));
    uint8_t turned[CW_MAX_STATES];
    const bool has_turns =
        cw_rule_states(question->first) == diagram.n_states &&
        cw_renaming_is_identity(&question->renaming) &&
        cw_rule_state_turns(question->first, turned, (uint8_t[CW_MAX_STATES]){0});
    const cw_cover_task task = {.diagram = &diagram,
                                .function = function,
                                .neighborhood = neighborhood,
                                .base = &base,
                                .base_turns = has_turns ? turned : NULL,
                                .watcher = watcher};
    const cw_status status = diagram.status == CW_OK ? cw_minimise(&task, cover) : diagram.status;
    cw_diagram_clear(&diagram);
    changes->obstacle = status == CW_ERR_LIMIT ? "the rules are too large" : NULL;
    return status == CW_ERR_LIMIT ? CW_OK : status;
}

/* Whether the two rules have the same states, and find the same sum for any neighbours. */
static bool add_alike(const cw_sums *a, const cw_sums *b)
{
    bool is_so = a->n_states == b->n_states && a->size == b->size && a->chases == b->chases;
    for (size_t i = 0; is_so && i < a->size; i++) {
        is_so = cw_offsets_in_reading_order(&a->offsets[i], &b->offsets[i]) == 0;
        for (unsigned state = 0; i != a->centre && state < a->n_states; state++)
            is_so &= (int64_t)a->offsets[i].weight * cw_sums_worth(a, 0, state) ==
                     (int64_t)b->offsets[i].weight * cw_sums_worth(b, 0, state);
    }
    return is_so;
}

/* Whether lines about one sum can tell the difference. */
static bool differ_by_sums(const cw_diff_question *question, const cw_sums *const sums[2])
{
    return cw_is_worded_by_sums(question->first, sums[0]) &&
           cw_is_worded_by_sums(question->second, sums[1]) && add_alike(sums[0], sums[1]) &&
           !question->states && cw_renaming_is_identity(&question->renaming);
}

static cw_status cover_changes(const cw_diff_question *question, const cw_sums *const sums[2],
                               const cw_vocabulary *words, cw_watcher watcher, cw_changes *changes,
                               cw_cover *cover)
{
    if (cw_rule_irregularity(question->first) || cw_rule_irregularity(question->second)) {
        changes->obstacle = "one of the rules depends on the place or the generation";
        return CW_OK;
    }
    /* The lines are found for cells that have all their neighbours. */
    if (cw_rule_outside_as_seen(question->second, !cw_have_same_outside(question)) == CW_ABSENT) {
        changes->obstacle = "the second rule can tell where a neighbour is missing";
        return CW_OK;
    }
    if (differ_by_sums(question, sums)) {
        /* Over a rule in words with a mask, count() would take in the cells outside the mask. */
        const bool by_count =
            cw_weighs_neighbors_alike(sums[1]) && !cw_rule_is_general(question->first);
        return cw_cover_sums(&(cw_sum_task){sums[1], sums[0], by_count, words}, cover);
    }
    if (cw_rule_neighborhood(question->first) && cw_rule_neighborhood(question->second))
        return cover_blocks(question, watcher, changes, cover);
    changes->obstacle =
        "that needs two rules of the 3x3 block, or two that add up the same neighbours";
    return CW_OK;
}

static cw_status add_lines(const cw_vocabulary *words, const cw_cover *cover, cw_changes *changes)
{
    changes->symmetry = cw_cover_symmetry_name(cover);
    CW_TRY(cw_copy_string(&changes->definitions, cover->definitions));
    for (size_t i = 0; i < cover->count; i++) {
        cw_text_builder builder;
        char *line;
        CW_TRY(cw_text_begin(&builder));
        cw_write_cover_line(words, cover, &cover->lines[i], builder.stream);
        CW_TRY(cw_text_end(&builder, &line));
        CW_TRY(cw_strings_take(&changes->lines, line));
    }
    return CW_OK;
}

static void choose_words(const cw_changes *changes, cw_vocabulary *words)
{
    const unsigned n_states = cw_rule_states(changes->to);
    cw_vocabulary_init(words, n_states, cw_rule_appearance(changes->to));
    if (!words->has_names && changes->may_borrow_names)
        cw_vocabulary_init(words, n_states, cw_rule_appearance(changes->from));
}

/* The line that gives the first rule the outside of the second, if it needs one. */
static cw_status add_outside_line(const cw_diff_question *question, const cw_vocabulary *words,
                                  cw_changes *changes)
{
    if (cw_have_same_outside(question))
        return CW_OK;
    const int outside = cw_rule_outside_as_seen(question->second, false);
    return cw_strings_take(&changes->lines, cw_sprintf("outside %s", words->names[outside]));
}

cw_status cw_find_changes(const cw_diff_question *question, cw_watcher watcher, cw_changes *changes)
{
    *changes = (cw_changes){.from = question->first,
                            .to = question->second,
                            .may_borrow_names = cw_renaming_is_identity(&question->renaming)};
    cw_vocabulary words;
    choose_words(changes, &words);
    cw_cover cover = {0};
    cw_sums storage[2] = {{0}, {0}};
    const cw_sums *sums[2];
    cw_status status = cw_worse(cw_find_sums(question->first, &storage[0], &sums[0]),
                                cw_find_sums(question->second, &storage[1], &sums[1]));
    if (status == CW_OK)
        status = cover_changes(question, sums, &words, watcher, changes, &cover);
    cw_sums_clear(&storage[0]);
    cw_sums_clear(&storage[1]);
    if (status == CW_OK && !changes->obstacle)
        status = add_lines(&words, &cover, changes);
    if (status == CW_OK && !changes->obstacle)
        status = add_outside_line(question, &words, changes);
    cw_cover_clear(&cover);
    return status;
}

void cw_changes_clear(cw_changes *changes)
{
    cw_strings_clear(&changes->lines);
    free(changes->definitions);
}

static void write_lines(const cw_changes *changes, const char *indent, size_t most, FILE *stream)
{
    if (changes->neighborhood)
        fprintf(stream, "%sneighborhood %s\n", indent, changes->neighborhood);
    if (changes->symmetry)
        fprintf(stream, "%ssymmetry %s\n", indent, changes->symmetry);
    cw_slice definitions = cw_slice_of(changes->definitions ? changes->definitions : "");
    for (cw_slice line; cw_take_line(&definitions, &line);)
        fprintf(stream, "%s%.*s\n", indent, (int)line.length, line.at);
    for (size_t i = 0; i < CW_MIN(changes->lines.count, most); i++)
        fprintf(stream, "%s%s\n", indent, changes->lines.items[i]);
}

void cw_changes_write(const cw_changes *changes, const char *heading, size_t most_lines,
                      FILE *stream)
{
    const size_t count = changes->lines.count;
    if (changes->obstacle)
        fprintf(stream, "the changes cannot be put in words: %s\n", changes->obstacle);
    if (count == 0)
        return;
    fprintf(stream, "%s%s:\n", heading, count > 1 ? ", the widest change first" : "");
    write_lines(changes, "  ", most_lines, stream);
    if (count > most_lines)
        fprintf(stream, "  and %zu more\n", count - most_lines);
    if (changes->has_new_states)
        fputs("elsewhere, a neighbour in a new state acts as one in state 0\n", stream);
}

static json_t *add_if_given(json_t *answer, const char *key, const char *text)
{
    return text ? cw_json_put(answer, key, json_string(text)) : answer;
}

json_t *cw_changes_add_json(json_t *answer, const cw_changes *changes)
{
    if (!changes->from)
        return answer;
    json_t *lines = changes->obstacle ? json_null() : json_array();
    for (size_t i = 0; i < changes->lines.count; i++)
        lines = cw_json_append(lines, json_string(changes->lines.items[i]));
    answer = cw_json_put(answer, "changes", lines);
    answer = add_if_given(answer, "definitions", changes->definitions);
    answer = add_if_given(answer, "neighborhood", changes->neighborhood);
    return add_if_given(answer, "symmetry", changes->symmetry);
}

void cw_changes_write_logic(const cw_changes *changes, const char *base, FILE *stream)
{
    const char *quote = strpbrk(base, " \t#") && !strchr(base, '"') ? "\"" : "";
    cw_vocabulary words;
    choose_words(changes, &words);
    fprintf(stream, "@LOGIC\nbase %s%s%s\n", quote, base, quote);
    if (words.has_names)
        cw_write_states_setting(&words, stream);
    write_lines(changes, "", SIZE_MAX, stream);
}
