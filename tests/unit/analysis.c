/* The exact analyses against plain enumeration, on random tables that are small enough for it. */
#include "authoring/compile/compile.h"
#include "authoring/minimise/words.h"
#include "authoring/pin/pin.h"
#include "diagram/region.h"
#include "os/stream.h"
#include "rule/pin/diagram_text.h"
#include "rule/table/inquiry.h"
#include "unit/suites.h"
#include "verify/draft/cases.h"
#include "verify/suite/suite.h"

enum { MOST_NEIGHBORHOODS = 20000, MOST_LINES = 16 };

static uint64_t neighborhood_count(const cw_rule *rule)
{
    uint64_t count = 1;
    for (unsigned input = 0; input < rule->neighborhood->size; input++)
        count *= rule->n_states;
    return count;
}

static char *small_table(chance *dice, unsigned kind)
{
    for (;;) {
        char *text = random_table(dice, (table_wish){kind, true});
        cw_rule *rule = rule_of(text);
        const bool small = neighborhood_count(rule) <= MOST_NEIGHBORHOODS;
        cw_rule_free(rule);
        if (small)
            return text;
        free(text);
    }
}

/* In the order of a lookup table: the last input changes fastest. */
static void nth_neighborhood(const cw_rule *rule, uint64_t number, uint8_t cells[CW_CELLS])
{
    memset(cells, 0, CW_CELLS);
    for (unsigned input = rule->neighborhood->size; input-- > 0; number /= rule->n_states)
        cells[rule->neighborhood->cells[input]] = number % rule->n_states;
}

START_TEST(a_line_is_shadowed_exactly_if_it_decides_nothing)
{
    chance dice = chance_for(_i);
    char *text = small_table(&dice, _i);
    cw_rule *rule = rule_of(text);
    const cw_table *table = cw_rule_table(rule);
    bool decides[MOST_LINES] = {false};
    for (uint64_t number = 0; number < neighborhood_count(rule); number++) {
        uint8_t cells[CW_CELLS];
        nth_neighborhood(rule, number, cells);
        cw_match match;
        if (cw_table_match(table, cells, &match))
            decides[match.transition - table->transitions] = true;
    }
    cw_inquiry inquiry;
    ck_assert_int_eq(cw_inquiry_begin(rule, &inquiry), CW_OK);
    for (size_t i = 0; i < table->transition_count; i++) {
        cw_finding finding;
        ck_assert_int_eq(cw_find_decided(&inquiry, &table->transitions[i], &finding), CW_OK);
        ck_assert_msg(finding.found == decides[i], "transition %zu of\n%s", i + 1, text);
        ck_assert((cw_rule_decide(rule, NULL,
                                  cw_surroundings_in(rule->neighborhood, finding.cells).states)
                       .clause == i) == finding.found);
    }
    cw_inquiry_end(&inquiry);
    cw_rule_free(rule);
    free(text);
}
END_TEST

/* Returns whether the rules differ. */
static bool assert_diff_counts(const cw_rule *first, const cw_rule *second)
{
    uint64_t differing = 0;
    for (uint64_t number = 0; number < neighborhood_count(first); number++) {
        uint8_t cells[CW_CELLS];
        nth_neighborhood(first, number, cells);
        differing += cw_block_next(first, NULL, cells) != cw_block_next(second, NULL, cells);
    }
    cw_diff diff;
    const cw_diff_question question = {first, second, cw_renaming_identity(), NULL};
    ck_assert_int_eq(cw_diff_rules(&question, (cw_watcher){0}, &(cw_diags){0}, &diff), CW_OK);
    ck_assert_uint_eq(mpz_get_ui(diff.differing), differing);
    ck_assert(cw_diff_is_equal(&diff) == (differing == 0));
    if (differing > 0)
        ck_assert_uint_ne(cw_rule_next(first, diff.example), cw_rule_next(second, diff.example));
    cw_diff_clear(&diff);
    return differing > 0;
}

static bool drop_a_line_and_diff(chance *dice, unsigned kind)
{
    char *text = small_table(dice, kind);
    cw_rule *whole = rule_of(text);
    const cw_table *table = cw_rule_table(whole);
    const cw_slice dropped = table->transitions[below(dice, table->transition_count)].text;
    text[dropped.at - whole->source->text] = '#';
    cw_rule *shorter = rule_of(text);
    assert_diff_counts(whole, shorter);
    /* As if it were past the budget. */
    shorter->has_diagram = false;
    const bool differ = assert_diff_counts(whole, shorter);
    cw_rule_free(whole);
    cw_rule_free(shorter);
    free(text);
    return differ;
}

/* A dropped line may have been dead, so it goes on until one was not. */
START_TEST(diff_counts_what_enumeration_does)
{
    chance dice = chance_for(_i);
    for (int tries = 1; !drop_a_line_and_diff(&dice, _i); tries++)
        ck_assert_int_lt(tries, 50);
}
END_TEST

START_TEST(compiled_forms_agree_with_the_lines)
{
    chance dice = chance_for(_i);
    char *text = small_table(&dice, _i);
    cw_rule *rule = rule_of(text);
    char *lookup = compiled_as("lut", rule);
    char *forms[] = {compiled_as("table", rule), compiled_as("tree", rule),
                     compiled_as("logic", rule)};
    for (size_t i = 0; i < CW_COUNT(forms); i++) {
        cw_rule *compiled = rule_of(forms[i]);
        uint64_t wrong = 0;
        for (uint64_t number = 0; number < neighborhood_count(rule); number++) {
            uint8_t cells[CW_CELLS];
            nth_neighborhood(rule, number, cells);
            const unsigned next = cw_block_next(rule, NULL, cells);
            wrong +=
                cw_block_next(compiled, NULL, cells) != next || (uint8_t)lookup[number] != next;
        }
        ck_assert_msg(wrong == 0, "%s\nbecame\n%s", text, forms[i]);
        cw_rule_free(compiled);
        free(forms[i]);
    }
    free(lookup);
    cw_rule_free(rule);
    free(text);
}
END_TEST

/* Takes the last line out of a table. */
static char *shortened(const char *text)
{
    const char *end = text + strlen(text) - 1;
    while (end[-1] != '\n')
        end--;
    return cw_sprintf("%.*s", (int)(end - text), text);
}

START_TEST(changes_on_a_base_give_the_second_rule)
{
    chance dice = chance_for(_i);
    char *texts[] = {small_table(&dice, _i), NULL};
    texts[1] = shortened(texts[0]);
    cw_rule *rules[] = {rule_of(texts[_i % 2]), rule_of(texts[1 - _i % 2])};
    cw_changes changes;
    ck_assert(cw_find_changes(&(cw_diff_question){rules[0], rules[1], cw_renaming_identity(), NULL},
                              (cw_watcher){0}, &changes) == CW_OK);
    cw_text_builder builder;
    char *text;
    ck_assert(cw_text_begin(&builder) == CW_OK);
    fputs("@RULE changed\n", builder.stream);
    cw_changes_write_logic(&changes, "lent", builder.stream);
    ck_assert(cw_text_end(&builder, &text) == CW_OK);
    cw_diags diags = {0};
    cw_rule *changed;
    must_succeed(cw_rule_on_base(source_of("changed.rule", text), cw_slice_of("changed"),
                                 CW_READ_ALL, &(cw_base_finder){.lent = rules[0]}, &diags,
                                 &changed),
                 &diags);
    uint64_t wrong = 0;
    for (uint64_t number = 0; number < neighborhood_count(rules[1]); number++) {
        uint8_t cells[CW_CELLS];
        nth_neighborhood(rules[1], number, cells);
        wrong += cw_block_next(changed, NULL, cells) != cw_block_next(rules[1], NULL, cells);
    }
    ck_assert_msg(wrong == 0, "%s\nchanged by\n%s", texts[_i % 2], text);
    cw_diags_clear(&diags);
    cw_changes_clear(&changes);
    cw_rule_free(changed), cw_rule_free(rules[0]), cw_rule_free(rules[1]);
    free(text), free(texts[0]), free(texts[1]);
}
END_TEST

START_TEST(words_for_a_partly_known_rule_fit_what_is_known)
{
    enum { KNOWN = 60 };
    chance dice = chance_for(_i);
    char *table = small_table(&dice, _i);
    cw_rule *rule = rule_of(table);
    cw_diagram diagram;
    cw_diagram_init(&diagram, rule->n_states, CW_UNLIMITED_WORK);
    uint8_t blocks[KNOWN][CW_CELLS];
    cw_node known = CW_UNDEFINED;
    for (size_t i = 0; i < KNOWN; i++) {
        nth_neighborhood(rule, below(&dice, (unsigned)neighborhood_count(rule)), blocks[i]);
        cw_cube cube = cw_whole_cube(rule->n_states);
        for (unsigned input = 0; input < rule->neighborhood->size; input++)
            cube.of[rule->neighborhood->cells[input]] =
                cw_states_only(blocks[i][rule->neighborhood->cells[input]]);
        known = cw_diagram_first(&diagram, known,
                                 cw_region_within(&diagram,
                                                  cw_leaf(cw_block_next(rule, NULL, blocks[i])),
                                                  cw_region_of(&diagram, &cube)));
    }
    cw_text_builder builder;
    char *text;
    ck_assert(cw_text_begin(&builder) == CW_OK);
    fputs("@RULE guess\n@LOGIC\n", builder.stream);
    ck_assert(
        cw_write_in_words(&(cw_cover_task){&diagram, known, .neighborhood = rule->neighborhood},
                          builder.stream) == CW_OK);
    ck_assert(cw_text_end(&builder, &text) == CW_OK);
    cw_rule *guess = rule_of(text);
    for (size_t i = 0; i < KNOWN; i++)
        ck_assert_msg(cw_block_next(guess, NULL, blocks[i]) == cw_block_next(rule, NULL, blocks[i]),
                      "%s\nbecame\n%s", table, text);
    cw_diagram_clear(&diagram);
    cw_rule_free(guess), cw_rule_free(rule);
    free(text), free(table);
}
END_TEST

static unsigned count_of(const uint8_t cells[CW_CELLS], unsigned state)
{
    unsigned count = 0;
    for (unsigned cell = CW_C + 1; cell < CW_CELLS; cell++)
        count += cells[cell] == state;
    return count;
}

static unsigned cyclic(const uint8_t cells[CW_CELLS])
{
    const unsigned next = (cells[CW_C] + 1U) % 14;
    return count_of(cells, next) >= 2 ? next : cells[CW_C];
}

static unsigned falling(const uint8_t cells[CW_CELLS])
{
    if (cells[CW_C] == 0)
        return cells[CW_N] >= 1 && cells[CW_N] <= 200 ? cells[CW_N] : 0;
    return cells[CW_C] <= 200 && cells[CW_S] == 0 ? 0 : cells[CW_C];
}

static unsigned arithmetic(const uint8_t cells[CW_CELLS])
{
    if (cells[CW_E] == 1 || (cells[CW_W] != 2 && cells[CW_N] < cells[CW_S]))
        return (cells[CW_C] + 5U) % 6;
    return (cells[CW_N] + cells[CW_S] * 2U) / 3;
}

static const struct {
    const char *text;
    unsigned (*meaning)(const uint8_t cells[CW_CELLS]);
} in_words[] = {
    {"@LOGIC\nstates 14\nany -> (self + 1) % 14 if count((self + 1) % 14) >= 2\n", cyclic},
    {"@LOGIC\nstates 256\nset grains = 1..200\n0 -> N if N in grains\ngrains -> 0 if S = 0\n",
     falling},
    {"@LOGIC\nstates 6\nneighborhood vonNeumann\n"
     "any -> (self - 1) % 6 if E = 1 or not W = 2 and N < S\nany -> (N + S * 2) / 3\n",
     arithmetic},
};

START_TEST(logic_means_what_it_says)
{
    chance dice = chance_for(_i);
    cw_rule *rule = rule_of(in_words[_i].text);
    ck_assert(rule->has_diagram);
    unsigned wrong = 0;
    for (unsigned trial = 0; trial < 5000; trial++) {
        uint8_t cells[CW_CELLS];
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            cells[cell] = below(&dice, 3) ? below(&dice, rule->n_states) : 0;
        const unsigned next = in_words[_i].meaning(cells);
        wrong += cw_block_next(rule, NULL, cells) != next ||
                 cw_diagram_follow(&rule->diagram, rule->root, cells) != cw_leaf(next);
    }
    ck_assert_uint_eq(wrong, 0);
    cw_rule_free(rule);
}
END_TEST

static const char *const pinned_rules[] = {
    "@LOGIC\nstates 3\nset alive = 1, 2\n0 -> 1 if count(alive) = 3\n"
    "1 -> 2 if count(alive) in 2..3\n0..2 -> 0\n",
    "@LOGIC\nstates 5\nneighborhood vonNeumann\nturn 1 2 3 4\nlet comes = S = 1\n"
    "symmetry rotate4\n0 -> 1 if comes and count(0) > 1\n1, 2 -> 0 if N = 0\n1 -> 3\n",
    "@LOGIC\nstates 3\nneighborhood hexagonal\n1, 2 -> 0 if count(c) > 3 for c in 1..2\n"
    "0 -> 1 if count(2) = 2\n",
    "@LOGIC\nstates 3\nrange 2\n0 -> 1 if count(1) in 5..7\n1 -> 2 if count(1) < 4\n"
    "1 -> 0 if count(1) < 2\n2 -> 0\n",
    "B36/S125",
    "B2a3/S12c4",
    "345/2/4",
    "R2,C0,M1,S6..9,B7..8,NM",
    "R3,C3,S2-4,7,B3-5,NN",
    "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
};

/* Changes a digit or, in a file, drops a line, repeats it, or swaps it with the next. */
static char *edited(chance *dice, const char *text)
{
    const char *at = text + below(dice, (unsigned)strlen(text));
    const char *end = strchr(at, '\n');
    const unsigned way = end ? below(dice, 6) : 3;
    if (way >= 3) {
        at += strcspn(at, "0123456789");
        return cw_sprintf("%.*s%u%s", (int)(at - text), text, below(dice, 1 + below(dice, 9)),
                          at + (*at != '\0'));
    }
    while (at > text && at[-1] != '\n')
        at--;
    const int length = (int)(++end - at);
    const int next = way == 2 && *end ? (int)strcspn(end, "\n") + 1 : 0;
    return cw_sprintf("%.*s%.*s%.*s%s", (int)(at - text), text, way == 1 ? length : next,
                      way == 1 ? at : end, way == 0 ? 0 : length, at, end + next);
}

/* NULL if the text is no valid rule. */
static cw_rule *rule_if_valid(const char *text)
{
    cw_diags diags = {0};
    cw_rule *rule = NULL;
    if (strchr(text, '\n'))
        cw_rule_from_source(source_of("T.rule", text), cw_slice_of("T"), CW_READ_ALL, &diags,
                            &rule);
    else
        cw_rule_from_string(cw_slice_of(text), CW_NOWHERE, &diags, &rule);
    cw_diags_clear(&diags);
    return rule;
}

static cw_suite *pinning_suite(const cw_rule *rule)
{
    cw_diags diags = {0};
    char *text;
    cw_suite *suite;
    const cw_search nowhere = {0};
    must_succeed(cw_pinning_suite(rule, "T", (cw_watcher){0}, &diags, &text), &diags);
    must_succeed(cw_suite_parse("s.yaml", source_of("s.yaml", text),
                                &(cw_suite_options){.search = &nowhere}, &diags, &suite),
                 &diags);
    free(text);
    return suite;
}

/* Two oracles that do not use diff: the stored text, and enumeration where that is quick. */
static void check_verdict(const cw_rule *a, const cw_rule *b, bool differ)
{
    char *texts[2];
    ck_assert(cw_rule_diagram_text(a, &texts[0]) == CW_OK);
    ck_assert(cw_rule_diagram_text(b, &texts[1]) == CW_OK);
    if (texts[0] && texts[1]) {
        ck_assert((strcmp(texts[0], texts[1]) != 0) == differ);
        bool found = a->n_states != b->n_states;
        const bool is_small = a->neighborhood == b->neighborhood && neighborhood_count(a) <= 4000;
        for (uint64_t number = 0; is_small && !found && number < neighborhood_count(a); number++) {
            uint8_t cells[CW_CELLS];
            nth_neighborhood(a, number, cells);
            found = cw_block_next(a, NULL, cells) != cw_block_next(b, NULL, cells);
        }
        ck_assert(!is_small || found == differ);
    }
    free(texts[0]);
    free(texts[1]);
}

/* The rules above, then a table of each kind, then some trees. */
static char *rule_to_pin(chance *dice, unsigned number)
{
    if (number < CW_COUNT(pinned_rules))
        return strdup(pinned_rules[number]);
    char *text = small_table(dice, number);
    if (number < CW_COUNT(pinned_rules) + TABLE_KINDS)
        return text;
    cw_rule *table = rule_of(text);
    free(text);
    text = compiled_as("tree", table);
    cw_rule_free(table);
    return text;
}

START_TEST(a_pin_fails_exactly_if_the_rule_has_changed)
{
    enum { EDITS = 12 };
    chance dice = chance_for(_i);
    char *text = rule_to_pin(&dice, _i);
    cw_rule *original = rule_of(text);
    cw_suite *suite = pinning_suite(original);
    for (unsigned done = 0; done < EDITS;) {
        char *changed = edited(&dice, text);
        cw_rule *rule = strcmp(changed, text) != 0 ? rule_if_valid(changed) : NULL;
        if (rule) {
            cw_diags diags = {0};
            bool fails;
            must_succeed(cw_pin_check(rule, suite->cases[suite->case_count - 1].pinned,
                                      (cw_watcher){0}, NULL, &diags, &fails),
                         &diags);
            ck_assert_msg(cw_prove_equal(original, rule, (cw_watcher){0}) ==
                              (fails ? CW_ERR_INPUT : CW_OK),
                          "%s\nbecame\n%s", text, changed);
            check_verdict(original, rule, fails);
            done++;
        }
        cw_rule_free(rule);
        free(changed);
    }
    cw_suite_free(suite);
    cw_rule_free(original);
    free(text);
}
END_TEST

Suite *analysis_suite(void)
{
    TCase *group;
    Suite *suite = new_suite("analysis", &group);
    tcase_add_loop_test(group, a_line_is_shadowed_exactly_if_it_decides_nothing, 0,
                        2 * TABLE_KINDS);
    tcase_add_loop_test(group, diff_counts_what_enumeration_does, 0, TABLE_KINDS);
    tcase_add_loop_test(group, compiled_forms_agree_with_the_lines, 0, TABLE_KINDS);
    tcase_add_loop_test(group, changes_on_a_base_give_the_second_rule, 0, TABLE_KINDS);
    tcase_add_loop_test(group, words_for_a_partly_known_rule_fit_what_is_known, 0, TABLE_KINDS);
    ADD_TABLE_TEST(group, logic_means_what_it_says, in_words);
    tcase_add_loop_test(group, a_pin_fails_exactly_if_the_rule_has_changed, 0,
                        CW_COUNT(pinned_rules) + TABLE_KINDS + 4);
    return suite;
}
