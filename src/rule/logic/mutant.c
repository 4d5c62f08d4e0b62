/* The mutants of a rule in words. Each is made as an author would make the mistake: one piece of
 * the text is changed, and the section is read again. An edit that gives no valid rule is passed
 * over. */
#include <stdlib.h>
#include <string.h>

#include "input/read.h"
#include "os/stream.h"
#include "rule/logic/mutant_tokens.h"
#include "rule/logic/words.h"

/* Of more states than this, only the first and the last are tried. */
enum { MOST_TRIED_IN_FULL = 4 };

static const char arrows[] = "-> →";
static const char comparisons[] = "= == != < <= > >= ≠ ≤ ≥ in";

typedef struct {
    const cw_rule *original;
    cw_slice section;   /* the body of its @LOGIC */
    cw_slice statement; /* that is being changed */
    cw_mutant_visitor *visit;
    void *context;
} mutator;

/* Reads the section with `new_text` in place of `old`. The rule is NULL if that is not valid. */
static cw_status read_edited(const mutator *self, cw_slice old, const char *new_text,
                             cw_rule **rule)
{
    *rule = NULL;
    const char *after = cw_slice_end(old);
    char *text =
        cw_sprintf("@LOGIC\n%.*s%s%.*s", (int)(old.at - self->section.at), self->section.at,
                   new_text, (int)(cw_slice_end(self->section) - after), after);
    cw_diags ignored = {0};
    cw_source *source = NULL;
    cw_status status = text ? cw_source_from_bytes(cw_rule_source(self->original)->name,
                                                   cw_slice_of(text), &ignored, &source)
                            : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = cw_rule_from_edit(self->original, source, CW_READ_LOGIC_FIRST, &ignored, rule);
    cw_diags_clear(&ignored);
    free(text);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

/* Takes over both strings: the text that replaces `old`, and the change in words. */
static cw_status offer(const mutator *self, cw_slice old, char *new_text, char *change)
{
    cw_rule *rule = NULL;
    cw_status status = new_text && change ? read_edited(self, old, new_text, &rule) : CW_ERR_MEMORY;
    if (rule)
        status =
            self->visit(self->context, &(cw_mutant){rule, cw_rule_line_number(self->original, old),
                                                    change, .confined_to = CW_NO_CLAUSE});
    cw_rule_free(rule);
    free(new_text);
    free(change);
    return status;
}

static cw_status drop_statement(const mutator *self)
{
    return offer(self, self->statement, strdup(""), strdup("without this line"));
}

static bool is_symmetry(cw_slice statement)
{
    cw_slice keyword;
    return cw_take_logic_token(&statement, &keyword) &&
           cw_token_is_among(keyword, "symmetry symmetries");
}

/* ---- Lists of states: sets, and what is left of an arrow ---- */

/* A list may have names, ranges and sets in it. To learn its members, the lines with an arrow are
 * replaced by one that is for just those states. */
static cw_status find_members(const mutator *self, cw_slice list, cw_states *members)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    for (cw_slice statement, rest = self->section; cw_take_logic_statement(&rest, &statement);)
        if (cw_split_logic_at(statement, arrows).found.length == 0 && !is_symmetry(statement))
            fprintf(builder.stream, "%.*s\n", (int)statement.length, statement.at);
    fprintf(builder.stream, "%.*s -> 0\n", (int)list.length, list.at);
    char *text;
    CW_TRY(cw_text_end(&builder, &text));
    cw_rule *probe;
    const cw_status status = read_edited(self, self->section, text, &probe);
    *members = probe ? probe->expression->cases[0].centres : (cw_states){{0}};
    cw_rule_free(probe);
    free(text);
    return status;
}

/* Adds the state to the list, or takes it out if it is a member. */
static cw_status toggle_member(const mutator *self, cw_slice list, cw_states members,
                               unsigned state)
{
    const bool was_member = cw_states_has(&members, state);
    (was_member ? cw_states_remove : cw_states_add)(&members, state);
    if (cw_states_count(&members) == 0)
        return CW_OK;
    char numbers[CW_MAX_STATES * sizeof "255, "];
    size_t length = 0;
    for (unsigned each = 0; each < CW_MAX_STATES; each++)
        if (cw_states_has(&members, each))
            length += (size_t)snprintf(numbers + length, sizeof numbers - length, "%s%u",
                                       length ? ", " : "", each);
    const cw_slice name = cw_rule_appearance(self->original)->names[state];
    const char *verb = was_member ? "taken out of" : "added to";
    return offer(self, list, strdup(numbers),
                 name.length ? cw_sprintf("with %.*s %s '%.*s'", CW_SHOW(name), verb, CW_SHOW(list))
                             : cw_sprintf("with %u %s '%.*s'", state, verb, CW_SHOW(list)));
}

static cw_status change_members(const mutator *self, cw_slice list)
{
    cw_states members;
    CW_TRY(find_members(self, list, &members));
    const unsigned n_states = cw_rule_states(self->original);
    const unsigned totals[2] = {n_states - cw_states_count(&members), cw_states_count(&members)};
    unsigned seen[2] = {0, 0};
    for (unsigned state = 0; totals[true] > 0 && state < n_states; state++) {
        const bool is_member = cw_states_has(&members, state);
        const unsigned place = ++seen[is_member];
        if (totals[is_member] <= MOST_TRIED_IN_FULL || place == 1 || place == totals[is_member])
            CW_TRY(toggle_member(self, list, members, state));
    }
    return CW_OK;
}

/* ---- Expressions ---- */

static size_t column_of(const mutator *self, cw_slice text)
{
    return cw_source_locate(cw_rule_source(self->original), text.at).column;
}

static cw_status change_number(const mutator *self, cw_slice token)
{
    const char *point = cw_slice_find_last(token, '.');
    if (point && (cw_slice_starts(token, "0.") || point == token.at))
        return offer(self, (cw_slice){point, 1}, strdup(".0"),
                     cw_sprintf("with the %.*s in column %zu ten times smaller", CW_SHOW(token),
                                column_of(self, token)));
    int64_t value;
    if (!cw_is_digit(token.at[0]) || !cw_slice_integer(token, &value) || value >= INT32_MAX)
        return CW_OK;
    for (int step = -1; step <= 1; step += 2)
        CW_TRY(offer(self, token,
                     value + step < 0 ? strdup("(0 - 1)") : cw_sprintf("%d", (int)value + step),
                     cw_sprintf("with the %.*s in column %zu one %s", CW_SHOW(token),
                                column_of(self, token), step < 0 ? "lower" : "higher")));
    return CW_OK;
}

/* The token is a string of shapes, such as "2-a3". */
static cw_status change_shapes(const mutator *self, cw_slice token)
{
    for (const char *at = token.at + 1; at < cw_slice_end(token) - 1; at++)
        CW_TRY(offer(
            self, (cw_slice){at, 1}, strdup(""),
            cw_sprintf("without the %c in column %zu", *at, column_of(self, (cw_slice){at, 1}))));
    return CW_OK;
}

/* Finds the test that `text` starts with: a comparison, or another operand of `if`, `and`, `or` or
 * `not`. It is empty if there is none. `previous` is the token before the text. */
static cw_slice leading_test(cw_slice previous, cw_slice text)
{
    const cw_logic_split operand = cw_split_logic_at(text, "and or ,");
    const bool is_joined =
        cw_token_is_among(previous, "if and or not") || cw_token_is_among(operand.found, "and or");
    cw_slice first = {0};
    cw_take_logic_token(&text, &first);
    const bool compares = cw_split_logic_at(operand.before, comparisons).found.length > 0;
    const bool is_test = !cw_token_is_among(first, "not in") &&
                         (compares || (is_joined && !cw_slice_is(first, "(")));
    return is_test ? operand.before : (cw_slice){0};
}

static cw_status change_test(const mutator *self, cw_slice test)
{
    for (int value = 0; test.length > 0 && value <= 1; value++)
        CW_TRY(offer(self, test, cw_sprintf("%d", value),
                     cw_sprintf("with '%.*s' %s true", CW_SHOW(test), value ? "always" : "never")));
    return CW_OK;
}

/* Drops the item of a list that `text` starts with, along with one of the commas beside it. */
static cw_status drop_item(const mutator *self, cw_slice previous, cw_slice text)
{
    const cw_logic_split item = cw_split_logic_at(text, ",");
    const bool is_first = !cw_slice_is(previous, ",");
    if (item.before.length == 0 || (is_first && item.found.length == 0))
        return CW_OK;
    return offer(self,
                 is_first ? cw_slice_between(item.before.at, cw_slice_end(item.found))
                          : cw_slice_between(previous.at, cw_slice_end(item.before)),
                 strdup(""),
                 cw_sprintf("without the '%.*s' in column %zu", CW_SHOW(item.before),
                            column_of(self, item.before)));
}

/* `previous` is the token before the expression. */
static cw_status change_expression(const mutator *self, cw_slice previous, cw_slice rest)
{
    bool is_first = true;
    cw_slice token;
    for (cw_slice text = rest; cw_take_logic_token(&rest, &token); text = rest) {
        if (is_first || cw_token_is_among(previous, "( { , and or not"))
            CW_TRY(change_test(self, leading_test(previous, text)));
        if (is_first || cw_token_is_among(previous, "( { ,"))
            CW_TRY(drop_item(self, previous, text));
        CW_TRY(token.at[0] == '"' ? change_shapes(self, token) : change_number(self, token));
        previous = token;
        is_first = false;
    }
    return CW_OK;
}

/* ---- Statements ---- */

/* A state may be named `for`, so a loop is known by the `in` that comes after its name. */
static cw_logic_split split_at_loops(cw_slice text)
{
    for (cw_logic_split split = cw_split_logic_at(text, "for"); split.found.length > 0;
         split = cw_split_logic_at(split.after, "for")) {
        cw_slice ahead = split.after;
        cw_slice name;
        cw_slice word;
        if (cw_take_logic_token(&ahead, &name) && cw_take_logic_token(&ahead, &word) &&
            cw_token_is_among(word, "in"))
            return (cw_logic_split){cw_slice_between(text.at, split.found.at), word, ahead};
    }
    return cw_split_logic_at(text, "");
}

static cw_status mutate_clause(const mutator *self)
{
    const cw_logic_split sides = cw_split_logic_at(self->statement, arrows);
    const cw_logic_split loops = split_at_loops(sides.after);
    const cw_logic_split condition = cw_split_logic_at(loops.before, "if");
    const cw_slice result = condition.before;
    CW_TRY(drop_statement(self));
    CW_TRY(offer(self, result,
                 cw_sprintf("((%.*s) + 1) %% %u", (int)result.length, result.at,
                            cw_rule_states(self->original)),
                 strdup("with another result")));
    CW_TRY(change_members(self, sides.before));
    if (!cw_slice_integer(result, &(int64_t){0}))
        CW_TRY(change_expression(self, sides.found, result));
    CW_TRY(change_expression(self, condition.found, condition.after));
    return change_expression(self, loops.found, loops.after);
}

/* Tries no symmetry at all, half as many turns, and the same turns with or without the mirror. */
static cw_status change_symmetry(const mutator *self, cw_slice name)
{
    if (cw_token_is_among(name, "none"))
        return drop_statement(self);
    const char *mirror = cw_slice_find_any_case(name, "reflect");
    const cw_slice turns = cw_slice_between(name.at, mirror ? mirror : cw_slice_end(name));
    CW_TRY(offer(self, name, strdup("none"), strdup("with no symmetry")));
    if (turns.length == 0)
        return CW_OK;
    const char *fewer = cw_slice_is_any_case(turns, "rotate8") ? "rotate4" : "rotate2";
    if (!cw_slice_is_any_case(name, fewer))
        CW_TRY(offer(self, name, strdup(fewer), cw_sprintf("with the symmetry %s", fewer)));
    const char *ending = mirror ? "" : "reflect";
    return offer(self, name, cw_sprintf("%.*s%s", CW_SHOW(turns), ending),
                 cw_sprintf("with the symmetry %.*s%s", CW_SHOW(turns), ending));
}

/* `states` is the list of a `turn` or `mirror` line. */
static cw_status swap_last_states(const mutator *self, cw_slice states)
{
    cw_slice last[2] = {{0}};
    size_t count = 0;
    for (cw_slice token; cw_take_logic_token(&states, &token);) {
        if (cw_token_is_among(token, ", :"))
            continue;
        last[0] = last[1];
        last[1] = token;
        count++;
    }
    return count <= 2 ? CW_OK
                      : offer(self, cw_slice_between(last[0].at, cw_slice_end(last[1])),
                              cw_sprintf("%.*s %.*s", CW_SHOW(last[1]), CW_SHOW(last[0])),
                              cw_sprintf("with %.*s and %.*s swapped", CW_SHOW(last[0]),
                                         CW_SHOW(last[1])));
}

static cw_status mutate_setting(const mutator *self)
{
    cw_slice rest = self->statement;
    cw_slice keyword = {0};
    cw_take_logic_token(&rest, &keyword);
    const cw_logic_split definition = cw_split_logic_at(rest, "=");
    const cw_slice value = cw_slice_trim(definition.after);
    if (cw_token_is_among(keyword, "set"))
        return change_members(self, value);
    if (cw_token_is_among(keyword, "let")) {
        CW_TRY(offer(self, value, cw_sprintf("(%.*s) + 1", (int)value.length, value.at),
                     cw_sprintf("with %.*s one higher", CW_SHOW(definition.before))));
        return change_expression(self, definition.found, value);
    }
    if (cw_token_is_among(keyword, "turn mirror")) {
        CW_TRY(drop_statement(self));
        return swap_last_states(self, rest);
    }
    if (!is_symmetry(self->statement))
        return CW_OK;
    cw_take_prefix(&rest, ":");
    return change_symmetry(self, cw_slice_trim(rest));
}

cw_status cw_words_visit_mutants(const cw_rule *rule, size_t clause, cw_mutant_visitor *visit,
                                 void *context)
{
    mutator self = {rule, cw_syntax_section(cw_rule_syntax(rule), CW_SECTION_LOGIC)->body,
                    .visit = visit, context};
    if (clause < cw_rule_clause_count(rule)) {
        /* The clause's own text is only its first line. */
        cw_slice rest =
            cw_slice_between(cw_rule_clause(rule, clause).at, cw_slice_end(self.section));
        cw_take_logic_statement(&rest, &self.statement);
        return mutate_clause(&self);
    }
    for (cw_slice rest = self.section; cw_take_logic_statement(&rest, &self.statement);)
        if (cw_split_logic_at(self.statement, arrows).found.length == 0)
            CW_TRY(mutate_setting(&self));
    return CW_OK;
}
