/* The syntax tree of a line, and how it is lowered to terms. */
#include "base/array.h"
#include "rule/logic/reader.h"

enum { MOST_NESTED_LETS = 64 };

/* Whether a phrase and its operands are one piece of arithmetic, which is wholly in doubles or not
 * at all. A test, count(), chance() and choose() give a whole number whatever is inside them. */
static bool is_arithmetic(const cw_phrase *phrase)
{
    if (phrase->kind == CW_PHRASE_JOIN)
        return phrase->operation < CW_TERM_EQUAL || phrase->operation >= CW_TERM_KINDS;
    return phrase->kind == CW_PHRASE_CALL && phrase->function >= CW_CALLS_AROUND;
}

/* Whether a phrase is digits, with or without a minus. `*size` is without the minus. */
static bool is_written_number(const cw_phrase phrases[], const cw_phrase *phrase, int64_t *size)
{
    if (phrase->kind == CW_PHRASE_JOIN && phrases[phrase->left].kind == CW_PHRASE_ZERO)
        phrase = &phrases[phrase->right];
    return phrase->kind == CW_PHRASE_NUMBER && cw_slice_integer(phrase->text, size);
}

static bool is_real(const cw_logic_reader *reader, const cw_phrase *phrase)
{
    const cw_phrase *phrases = reader->phrases;
    size_t meaning;
    if (phrase->kind == CW_PHRASE_NAME &&
        cw_logic_find(reader, CW_LET_NAME, phrase->text, &meaning))
        return meaning != CW_FAILED_LET && phrases[meaning].is_real;
    if (phrase->kind == CW_PHRASE_NAME) {
        const cw_term *parameter = cw_logic_parameter(reader, phrase->text);
        return parameter ? parameter->is_real
                         : cw_logic_find(reader, CW_LAYER_NAME, phrase->text, NULL);
    }
    if (phrase->function == CW_CALLS_LAYER || phrase->function >= CW_CALLS_SQRT)
        return true;
    if (!is_arithmetic(phrase))
        return phrase->kind == CW_PHRASE_DECIMAL;
    const cw_phrase *left = &phrases[phrase->left];
    const cw_phrase *right = &phrases[phrase->right];
    int64_t numerator;
    int64_t denominator;
    if (phrase->operation == CW_TERM_DIVIDE && is_written_number(phrases, left, &numerator) &&
        is_written_number(phrases, right, &denominator))
        return denominator != 0 && numerator % denominator != 0;
    return left->is_real || right->is_real;
}

cw_phrase_number cw_logic_phrase(cw_logic_reader *reader, cw_phrase phrase)
{
    if (!cw_logic_check(
            reader, CW_RESERVE(reader->phrases, reader->phrase_capacity, reader->phrase_count + 1)))
        return 0;
    phrase.first = phrase.kind < CW_PHRASE_CALL ? (cw_phrase_number)reader->phrase_count
                                                : CW_MIN(reader->phrases[phrase.left].first,
                                                         reader->phrases[phrase.right].first);
    if (phrase.kind == CW_PHRASE_CALL)
        phrase.function = cw_logic_function(reader, &phrase);
    phrase.is_real = is_real(reader, &phrase);
    reader->phrases[reader->phrase_count] = phrase;
    return (cw_phrase_number)reader->phrase_count++;
}

/* Tells the operands of a phrase whether they are worked out in doubles, and within a sum. */
static void pass_type_down(cw_phrase phrases[], const cw_phrase *phrase)
{
    cw_phrase *left = &phrases[phrase->left];
    cw_phrase *right = &phrases[phrase->right];
    const bool joins_tests = phrase->operation == CW_TERM_AND || phrase->operation == CW_TERM_OR;
    const bool draws = phrase->function == CW_CALLS_CHANCE || phrase->function == CW_CALLS_CHOOSE;
    const bool both = is_arithmetic(phrase)
                          ? phrase->in_doubles
                          : draws || (!joins_tests && (left->is_real || right->is_real));
    left->in_sum = right->in_sum =
        phrase->function == CW_CALLS_SUM || (phrase->in_sum && phrase->function != CW_CALLS_COUNT);
    left->in_doubles = both || left->is_real;
    right->in_doubles = both || right->is_real;
}

static cw_term_number lower(cw_logic_reader *reader, cw_phrase_number number, const cw_phrase *use);

static cw_slice name_of_cell(unsigned cell)
{
    return cw_slice_of(cell == CW_C ? "self" : cw_directions[cell].name);
}

/* CW_CELLS if there is none. */
static unsigned cell_named(cw_slice name)
{
    unsigned cell = 0;
    while (cell < CW_CELLS && !cw_slice_same(name, name_of_cell(cell)))
        cell++;
    return cell;
}

void cw_logic_check_new_name(cw_logic_reader *reader, cw_slice name)
{
    bool is_taken = cell_named(name) < CW_CELLS || cw_slice_is(name, "any");
    for (cw_name_kind kind = 0; kind < CW_NAME_KINDS; kind++)
        is_taken |= cw_logic_find(reader, kind, name, NULL);
    for (size_t i = 0; i < reader->loop_count; i++)
        is_taken |= cw_slice_same(name, reader->loops[i].name);
    if (is_taken)
        cw_logic_refuse(reader, name, "the name '%.*s' is taken", CW_SHOW(name));
}

static void refuse_unknown(cw_logic_reader *reader, cw_slice name)
{
    if (!cw_logic_refuse(reader, name, "'%.*s' is not a state, a set defined above, or a cell",
                         CW_SHOW(name)))
        return;
    cw_suggestion suggestion = {.typed = name};
    for (unsigned cell = 0; cell < CW_CELLS; cell++)
        cw_suggest(&suggestion, name_of_cell(cell));
    for (cw_name_kind kind = 0; kind < CW_NAME_KINDS; kind++)
        cw_names_suggest(&reader->names[kind], &suggestion);
    cw_suggest(&suggestion, cw_slice_of("generation"));
    cw_suggest(&suggestion, cw_slice_of("neighbors"));
    cw_did_you_mean(reader->diags, &suggestion);
}

static cw_term_number lower_let(cw_logic_reader *reader, const cw_phrase *use,
                                cw_phrase_number meaning)
{
    if (meaning == CW_FAILED_LET) /* that has been reported */
        return cw_logic_check(reader, CW_ERR_INPUT);
    if (reader->let_depth == MOST_NESTED_LETS)
        cw_logic_refuse(reader, use->text, "lets are nested more than %d deep", MOST_NESTED_LETS);
    reader->let_depth++;
    const cw_term_number term = lower(reader, meaning, use);
    reader->let_depth--;
    return term;
}

/* These words are not reserved: they have their meaning only if the rule gives them no other. */
static cw_term_number lower_built_in(cw_logic_reader *reader, cw_phrase *phrase)
{
    const cw_slice name = phrase->text;
    phrase->is_built_in = true;
    if (cw_slice_is(name, "it"))
        return cw_logic_neighbor(reader, name);
    if (cw_slice_is(name, "dx") || cw_slice_is(name, "dy"))
        return cw_logic_offset(reader, name, name.at[1] == 'x' ? CW_OFFSET_DX : CW_OFFSET_DY);
    if (cw_slice_is(name, "neighbors") || cw_slice_is(name, "neighbours"))
        return cw_logic_sum(reader, name, cw_logic_constant(reader, name, 1), false);
    if (cw_slice_is(name, "x") || cw_slice_is(name, "y"))
        return cw_logic_add_term(
            reader, (cw_term){name.at[0] == 'x' ? CW_TERM_X : CW_TERM_Y, .text = name});
    if (cw_slice_is(name, "generation"))
        return cw_logic_add_term(reader, (cw_term){CW_TERM_GENERATION, .text = name});
    refuse_unknown(reader, name);
    return 0;
}

static cw_term_number lower_cell(cw_logic_reader *reader, cw_slice name, unsigned cell)
{
    const cw_neighborhood *neighborhood = reader->logic->neighborhood;
    if (reader->logic->range == 0 && !((cw_neighbor_bits(neighborhood) | 1) >> cell & 1))
        cw_logic_refuse(reader, name, "the %s neighborhood has no %.*s", neighborhood->name,
                        CW_SHOW(name));
    return cw_logic_cell(reader, name, cw_directions[cell].dx, cw_directions[cell].dy);
}

/* What is inside the quotes of a string, which may be a parameter's. */
static cw_slice string_of(const cw_logic_reader *reader, cw_slice text)
{
    const cw_term *parameter = cw_logic_parameter(reader, text);
    return parameter ? parameter->text : (cw_slice){text.at + 1, text.length - 2};
}

static cw_term_number lower_name(cw_logic_reader *reader, cw_phrase *phrase)
{
    const cw_slice name = phrase->text;
    size_t number;
    if (phrase->is_built_in)
        return lower_built_in(reader, phrase);
    if (cw_logic_parameter(reader, name)) {
        cw_term value = *cw_logic_parameter(reader, name);
        value.text = name;
        reader->line_has_parameter = true;
        return cw_logic_add_term(reader, value);
    }
    if (reader->logic->n_states == 0)
        return cw_logic_refuse(reader, name, "the 'states' line must come first");
    if (cell_named(name) < CW_CELLS)
        return lower_cell(reader, name, cell_named(name));
    if (cw_logic_find(reader, CW_STATE_NAME, name, &number))
        return cw_logic_constant(reader, name, (int64_t)number);
    if (cw_logic_find(reader, CW_SET_NAME, name, &number))
        return cw_logic_add_term(reader,
                                 (cw_term){CW_TERM_SET, .table = (uint32_t)number, .text = name});
    if (cw_logic_find(reader, CW_LET_NAME, name, &number))
        return lower_let(reader, phrase, (cw_phrase_number)number);
    if (cw_logic_find(reader, CW_LAYER_NAME, name, &number))
        return cw_logic_add_term(
            reader, (cw_term){CW_TERM_LAYER, true, .table = (uint32_t)number, .text = name});
    for (size_t i = 0; i < reader->bound_loops; i++)
        if (cw_slice_same(name, reader->loops[i].name))
            return cw_logic_constant(reader, name, reader->loops[i].value);
    return lower_built_in(reader, phrase);
}

static cw_term_number lower_decimal(cw_logic_reader *reader, cw_slice text)
{
    cw_term term = {CW_TERM_CONSTANT, true, .text = text};
    if (!cw_logic_decimal(reader, text, &term.number))
        cw_logic_refuse(reader, text, "decimals must be below 10^308");
    return cw_logic_add_term(reader, term);
}

static cw_term_number call_around(cw_logic_reader *reader, const cw_phrase *call,
                                  cw_term_number sum)
{
    const unsigned turns = reader->turns;
    const unsigned count = cw_around_count(reader->logic);
    const bool notes_tests = reader->notes_tests;
    if (reader->logic->range > 0)
        cw_logic_refuse(reader, call->text, "a rule with 'range' cannot use around()");
    reader->notes_tests = false;
    for (unsigned more = 1; more < count; more++) {
        reader->turns = (turns + more) % count;
        sum = cw_logic_calculate(reader, call, CW_TERM_ADD, sum, lower(reader, call->left, call));
    }
    reader->turns = turns;
    reader->notes_tests = notes_tests;
    return sum;
}

static cw_term_number lower_one(cw_logic_reader *reader, cw_phrase *phrase)
{
    const cw_phrase *left = &reader->phrases[phrase->left];
    const cw_phrase *right = &reader->phrases[phrase->right];
    int64_t number = phrase->kind == CW_PHRASE_ONE;
    switch (phrase->kind) {
    case CW_PHRASE_NAME:
        return lower_name(reader, phrase);
    case CW_PHRASE_DECIMAL:
        return lower_decimal(reader, phrase->text);
    case CW_PHRASE_CALL:
        return phrase->function == CW_CALLS_AROUND ? call_around(reader, phrase, left->term)
                                                   : cw_logic_call(reader, phrase);
    case CW_PHRASE_STRING:
        return cw_logic_add_term(reader, (cw_term){CW_TERM_STRING, .text = phrase->text});
    case CW_PHRASE_IN:
        return reader->terms[right->term].kind == CW_TERM_STRING
                   ? cw_logic_in_shapes(reader, phrase->text, left->term,
                                        string_of(reader, reader->terms[right->term].text),
                                        right->text)
                   : cw_logic_member(reader, phrase->text, left->term, right->term);
    case CW_PHRASE_JOIN:
        return cw_logic_calculate(reader, phrase, phrase->operation, left->term, right->term);
    default:
        if (phrase->kind == CW_PHRASE_NUMBER)
            cw_slice_integer(phrase->text, &number);
        return cw_logic_constant(reader, phrase->text, number);
    }
}

/* The phrases are in postfix order, so a number that ends a test is the phrase before it. */
static void note_test(cw_logic_reader *reader, const cw_phrase *phrase)
{
    cw_logic *logic = reader->logic;
    const bool is_test =
        phrase->kind == CW_PHRASE_IN || (phrase->kind == CW_PHRASE_JOIN && !is_arithmetic(phrase));
    if (!is_test || phrase->in_sum ||
        !cw_logic_check(reader,
                        CW_RESERVE(logic->tests, logic->test_capacity, logic->test_count + 1)))
        return;
    const cw_phrase *last = phrase - 1;
    const bool ends_in_number =
        last->kind == CW_PHRASE_NUMBER && cw_slice_end(last->text) == cw_slice_end(phrase->text);
    logic->tests[logic->test_count++] =
        (cw_test){phrase->term, phrase->text,
                  phrase->operation >= CW_TERM_AND || last->kind == CW_PHRASE_ZERO,
                  ends_in_number ? last->text : (cw_slice){0}};
}

/* `use` is the phrase in whose place this one stands. */
static cw_term_number lower(cw_logic_reader *reader, cw_phrase_number number, const cw_phrase *use)
{
    if (reader->line_failed)
        return 0;
    cw_phrase *last = &reader->phrases[number];
    cw_phrase *first = &reader->phrases[last->first];
    last->in_doubles = use->in_doubles || last->is_real;
    last->in_sum = use->in_sum;
    for (const cw_phrase *each = last; each > first; each--)
        if (each->kind >= CW_PHRASE_CALL)
            pass_type_down(reader->phrases, each);
    for (cw_phrase *each = first; each <= last && !reader->line_failed; each++) {
        each->term = lower_one(reader, each);
        if (reader->notes_tests && reader->let_depth == 0)
            note_test(reader, each);
    }
    return last->term;
}

cw_term_number cw_logic_lower(cw_logic_reader *reader, cw_phrase_number number)
{
    return lower(reader, number, &(cw_phrase){0});
}
