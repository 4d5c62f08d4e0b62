/* The lines of @LOGIC that have expressions: sets, lets, and those with an arrow. */
#include "base/array.h"
#include "rule/logic/reader.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_TERMS_OF_ALL_VARIANTS = 1 << 18 };

void cw_logic_end_line(cw_logic_reader *reader)
{
    reader->states_failed |= reader->line_failed && !reader->has_states;
    reader->line_failed = reader->status == CW_ERR_MEMORY; /* a set may be missing then */
    reader->line_has_parameter = false;
    reader->phrase_count = reader->let_phrases;
    reader->argument_count = reader->loop_count = reader->bound_loops = 0;
}

/* Begins the terms of a variant, or terms that are only looked at and then dropped. */
static void begin_terms(cw_logic_reader *reader, int own, bool notes_tests)
{
    reader->term_count = 0;
    reader->own = own;
    reader->notes_tests = notes_tests;
    reader->uses = 0;
}

static int32_t fixed_value(cw_logic_reader *reader, cw_term_number number, bool is_state)
{
    const unsigned n_states = reader->logic->n_states;
    const cw_term *term = &reader->terms[number];
    if (n_states == 0)
        cw_logic_refuse(reader, term->text, "the 'states' line must come first");
    else if (term->kind != CW_TERM_CONSTANT)
        cw_logic_refuse(reader, term->text,
                        is_state ? "this must be a state, a range of states or a set"
                                 : "this must be the same for every cell");
    else if (!cw_is_index(CW_MAX(term->number, -term->number), CW_LARGEST_WHOLE))
        cw_logic_refuse(reader, term->text, "this must be a whole number below 2^28");
    else if (is_state && !cw_is_index(term->number, n_states))
        cw_logic_refuse(reader, term->text, "there is no state %d: states run from 0 to %u",
                        (int)term->number, n_states - 1);
    return reader->line_failed ? 0 : (int32_t)term->number;
}

/* The members of a constant list, in the order written. */
typedef struct {
    int32_t *values;
    size_t count, capacity;
} members;

static void add_members(cw_logic_reader *reader, cw_term_number item, bool are_states,
                        members *found)
{
    enum { MOST_MEMBERS = 1 << 20 };
    const cw_term term = reader->terms[item];
    const bool is_set = term.kind == CW_TERM_SET;
    const int32_t first =
        is_set ? 0 : fixed_value(reader, term.kind == CW_TERM_RANGE ? term.left : item, are_states);
    const int32_t last =
        is_set ? CW_MAX_STATES - 1
               : fixed_value(reader, term.kind == CW_TERM_RANGE ? term.right : item, are_states);
    if (first > last)
        cw_logic_refuse(reader, term.text, "this range is empty; the lower state comes first");
    if ((int64_t)found->count + last - first > MOST_MEMBERS)
        cw_logic_refuse(reader, term.text, "this list is too long");
    for (int32_t value = first;
         value <= last && !reader->line_failed &&
         cw_logic_check(reader, CW_RESERVE(found->values, found->capacity, found->count + 1));
         value++)
        if (!is_set || reader->logic->program.expression.tables[term.table].of[value])
            found->values[found->count++] = value;
}

/* The values are the caller's to free. */
static members members_of(cw_logic_reader *reader, cw_phrase_number phrase, bool are_states)
{
    members found = {0};
    begin_terms(reader, -1, false);
    cw_term_number list = cw_logic_lower(reader, phrase);
    for (cw_term_number item; cw_logic_take_item(reader, &list, &item);)
        add_members(reader, item, are_states, &found);
    return found;
}

static cw_states states_of(cw_logic_reader *reader, cw_phrase_number phrase)
{
    const members found = members_of(reader, phrase, true);
    cw_states states = {{0}};
    for (size_t i = 0; i < found.count; i++)
        cw_states_add(&states, (unsigned)found.values[i]);
    free(found.values);
    return states;
}

void cw_logic_add_set(cw_logic_reader *reader, cw_slice name, cw_phrase_number list)
{
    cw_logic_check_new_name(reader, name);
    const cw_states states = states_of(reader, list);
    if (reader->has_states) /* even if wrong, so that its uses are not blamed too */
        cw_logic_declare(reader, CW_SET_NAME, name, cw_logic_add_states(reader, states));
}

static bool names_neighbor(const cw_phrase *phrase)
{
    for (unsigned cell = CW_C + 1; cell < CW_CELLS; cell++)
        if (phrase->kind == CW_PHRASE_NAME && cw_slice_is(phrase->text, cw_directions[cell].name))
            return true;
    return false;
}

static bool is_difference_of_numbers(const cw_phrase phrases[], const cw_phrase *phrase)
{
    return phrase->kind == CW_PHRASE_JOIN && phrase->operation == CW_TERM_SUBTRACT &&
           phrases[phrase->left].kind == CW_PHRASE_NUMBER &&
           phrases[phrase->right].kind == CW_PHRASE_NUMBER;
}

/* After `in`, 2-3 is how a rule string writes a range. Nobody means it as -1. */
static void refuse_dashed_ranges(cw_logic_reader *reader, const cw_phrase *list)
{
    const cw_phrase *phrases = reader->phrases;
    for (bool has_more = true; has_more; list = &phrases[list->left]) {
        has_more = list->kind == CW_PHRASE_JOIN && list->operation == CW_TERM_LIST;
        const cw_phrase *item = has_more ? &phrases[list->right] : list;
        int64_t first;
        int64_t last;
        if (is_difference_of_numbers(phrases, item) &&
            cw_slice_integer(phrases[item->left].text, &first) &&
            cw_slice_integer(phrases[item->right].text, &last) && first < last &&
            cw_logic_refuse(reader, item->text, "this is a subtraction, not a range"))
            cw_remedy(reader->diags, "write %d..%d for the range, or %d for the number", (int)first,
                      (int)last, (int)(first - last));
    }
}

static cw_doubt doubt_about(const cw_phrase phrases[], const cw_phrase *phrase)
{
    const cw_phrase *right = &phrases[phrase->right];
    if (phrase->kind == CW_PHRASE_IN && is_difference_of_numbers(phrases, right))
        return (cw_doubt){right->text, "this is a subtraction, so it is one number",
                          "a range has two dots: 2..3"};
    bool lists_cells = phrase->function == CW_CALLS_COUNT && phrase->first < phrase->left;
    for (const cw_phrase *inner = &phrases[phrase->first]; lists_cells && inner < phrase; inner++)
        lists_cells = names_neighbor(inner) ||
                      (inner->kind == CW_PHRASE_JOIN && inner->operation == CW_TERM_LIST);
    if (lists_cells)
        return (cw_doubt){phrase->text,
                          "this counts every neighbour whose state is that of one of these cells, "
                          "and not the live ones among them",
                          "to count the edges that are in state 1, write around(N = 1)"};
    return (cw_doubt){0};
}

static void note_doubts(cw_logic_reader *reader)
{
    cw_logic *logic = reader->logic;
    for (size_t i = reader->let_phrases; i < reader->phrase_count && !reader->line_failed; i++) {
        if (reader->phrases[i].kind == CW_PHRASE_IN)
            refuse_dashed_ranges(reader, &reader->phrases[reader->phrases[i].right]);
        const cw_doubt doubt = doubt_about(reader->phrases, &reader->phrases[i]);
        if (doubt.finding && cw_logic_check(reader, CW_RESERVE(logic->doubts, logic->doubt_capacity,
                                                               logic->doubt_count + 1)))
            logic->doubts[logic->doubt_count++] = doubt;
    }
}

static void add_parameter(cw_logic_reader *reader, cw_slice name, cw_phrase_number meaning)
{
    cw_logic_check_new_name(reader, name);
    if (reader->line_failed)
        return;
    const cw_phrase *phrase = &reader->phrases[meaning];
    cw_term value = {CW_TERM_CONSTANT, phrase->is_real, .text = name};
    begin_terms(reader, -1, false);
    const cw_term_number term = cw_logic_lower(reader, meaning);
    if (phrase->kind == CW_PHRASE_STRING)
        value = (cw_term){CW_TERM_STRING, .text = {phrase->text.at + 1, phrase->text.length - 2}};
    else if (!reader->line_failed && reader->terms[term].kind == CW_TERM_CONSTANT)
        value.number = reader->terms[term].number;
    else
        cw_logic_refuse(reader, phrase->text, "a parameter is one number, state or quoted text");
    cw_logic_declare_parameter(reader, name, phrase->text, value);
}

void cw_logic_add_let(cw_logic_reader *reader, cw_slice keyword, cw_slice name,
                      cw_phrase_number meaning)
{
    if (cw_slice_is_any_case(keyword, "param")) {
        add_parameter(reader, name, meaning);
        return;
    }
    if (!cw_slice_is_any_case(keyword, "let")) {
        cw_logic_refuse(reader, keyword, "a name is given its meaning by 'let', 'set' or 'param'");
        return;
    }
    cw_logic_check_new_name(reader, name);
    for (size_t i = reader->let_phrases; i < reader->phrase_count; i++)
        if (reader->phrases[i].kind == CW_PHRASE_NAME &&
            cw_slice_same(reader->phrases[i].text, name))
            cw_logic_refuse(reader, reader->phrases[i].text, "'%.*s' cannot be defined by itself",
                            CW_SHOW(name));
    /* It is lowered once here, so that its faults are found even if it is never used. */
    begin_terms(reader, -1, false);
    cw_logic_lower(reader, meaning);
    note_doubts(reader);
    reader->let_phrases = reader->phrase_count;
    cw_logic_declare(reader, CW_LET_NAME, name, reader->line_failed ? CW_FAILED_LET : meaning);
}

void cw_logic_add_loop(cw_logic_reader *reader, cw_slice keyword, cw_slice name,
                       cw_phrase_number list)
{
    if (!cw_slice_is_any_case(keyword, "for"))
        cw_logic_refuse(reader, keyword, "only 'if' and 'for' may follow the result");
    if (reader->loop_count == CW_MOST_LOOPS)
        cw_logic_refuse(reader, keyword, "a line may have 'for' %d times", CW_MOST_LOOPS);
    cw_logic_check_new_name(reader, name);
    if (!reader->line_failed)
        reader->loops[reader->loop_count++] = (cw_loop){name, list, 0};
}

typedef struct {
    cw_clause clause;
    cw_phrase_number centres, result, condition;
    size_t term_count; /* of its variants so far */
} line;

static void refuse_outside_sum(cw_logic_reader *reader, cw_term_number number)
{
    if (!cw_logic_need_value(reader, number) || !reader->terms[number].per_neighbor)
        return;
    const cw_term *term = &reader->terms[number];
    while (cw_term_is_operation(term))
        term = &reader->terms[reader->terms[term->left].per_neighbor ? term->left : term->right];
    cw_logic_refuse(reader, term->text, "'%.*s' has a meaning only inside sum()",
                    CW_SHOW(term->text));
}

/* Whether a line at a range needs a variant for each state left of its arrow. There are two
 * reasons. Each such state has draws of its own, and stored seeds depend on that. And a count such
 * as count(self + 1) becomes a plain sum once `self` is known. */
static bool is_made_for_each_state(cw_logic_reader *reader, const line *self)
{
    if (reader->logic->range == 0)
        return false;
    begin_terms(reader, -1, false);
    cw_logic_lower(reader, self->result);
    cw_logic_lower(reader, self->condition);
    bool has_total = false;
    bool has_self = false;
    for (size_t i = 0; i < reader->term_count; i++) {
        const cw_term *term = &reader->terms[i];
        has_total |= term->kind == CW_TERM_TOTAL;
        has_self |= term->kind == CW_TERM_CELL && cw_slice_is(term->text, "self");
    }
    return reader->uses > 0 || (has_total && has_self);
}

static void add_variant(cw_logic_reader *reader, line *self, cw_states centres, int own)
{
    cw_logic *logic = reader->logic;
    begin_terms(reader, own, true);
    cw_variant variant = {.first_test = logic->test_count};
    cw_rule_case written = {centres, .clause = (uint32_t)logic->clause_count};
    written.result = cw_logic_lower(reader, self->result);
    written.condition = cw_logic_lower(reader, self->condition);
    for (size_t i = 0; i < reader->loop_count; i++)
        variant.values[i] = reader->loops[i].value;
    self->clause.test_count = logic->test_count - variant.first_test;
    self->term_count += reader->term_count;
    if (self->term_count > MOST_TERMS_OF_ALL_VARIANTS)
        cw_logic_refuse(reader, self->clause.text,
                        "this line stands for too many lines; shorten the lists after 'for'");
    refuse_outside_sum(reader, written.result);
    refuse_outside_sum(reader, written.condition);
    if (cw_logic_check(
            reader, CW_RESERVE(logic->variants, logic->variant_capacity, logic->variant_count + 1)))
        logic->variants[logic->variant_count++] = variant;
    cw_logic_add_cases(reader, &self->clause, written);
}

static void add_variants(cw_logic_reader *reader, line *self)
{
    if (reader->bound_loops < reader->loop_count) {
        cw_loop *loop = &reader->loops[reader->bound_loops];
        const members found = members_of(reader, loop->list, false);
        reader->bound_loops++;
        for (size_t i = 0; i < found.count && !reader->line_failed; i++) {
            loop->value = found.values[i];
            add_variants(reader, self);
        }
        reader->bound_loops--;
        free(found.values);
        return;
    }
    const cw_states centres = states_of(reader, self->centres);
    const bool for_each_state = is_made_for_each_state(reader, self);
    if (!for_each_state)
        add_variant(reader, self, centres, -1);
    for (unsigned own = 0; for_each_state && own < CW_MAX_STATES; own++)
        if (cw_states_has(&centres, own))
            add_variant(reader, self, cw_states_only(own), (int)own);
}

void cw_logic_add_clause(cw_logic_reader *reader, cw_slice text, cw_phrase_number centres,
                         cw_phrase_number result, cw_phrase_number condition)
{
    cw_logic *logic = reader->logic;
    if (reader->line_failed)
        return;
    const cw_phrase *asked = &reader->phrases[condition];
    if (asked->kind == CW_PHRASE_JOIN && asked->operation == CW_TERM_LIST &&
        cw_logic_refuse(reader, asked->text, "a condition cannot have a comma outside brackets"))
        cw_remedy(
            reader->diags,
            "put a list in brackets, as in count(1) in (2, 3); join conditions with 'and' or 'or'");
    line self = {{cw_slice_trim(cw_take_until(&text, '\n')), logic->program.expression.case_count,
                  logic->variant_count, logic->test_count, .symmetry = reader->symmetry},
                 centres,
                 result,
                 condition,
                 0};
    for (size_t i = 0; i < reader->loop_count; i++)
        self.clause.loops[i] = reader->loops[i].name;
    add_variants(reader, &self);
    self.clause.has_parameter = reader->line_has_parameter;
    note_doubts(reader);
    if (cw_logic_check(reader,
                       CW_RESERVE(logic->clauses, logic->clause_capacity, logic->clause_count + 1)))
        logic->clauses[logic->clause_count++] = self.clause;
}
