/* The var lines of a table, and the words that stand for a variable or a state. */
#include "rule/table/reader.h"

#include "base/array.h"

/* The latest definition of `name`, or CW_NO_VARIABLE. */
static int32_t find_variable(const cw_table_reader *reader, cw_slice name)
{
    size_t index;
    return cw_dictionary_get(&reader->variables.numbers, name, &index) ? (int32_t)index
                                                                       : CW_NO_VARIABLE;
}

static void report_unknown(cw_table_reader *reader, cw_slice word)
{
    cw_error(reader->diags, CW_DIAG_UNKNOWN_VARIABLE, cw_table_place(reader, word),
             "'%.*s' is neither a state nor a variable defined above", CW_SHOW(word));
    cw_suggestion suggestion = {.typed = word};
    cw_names_suggest(&reader->variables, &suggestion);
    if (word.at[0] == '{')
        cw_remedy(reader->diags, "a set cannot stand in a transition; name it in a var line");
    else if (cw_slice_only(word, "->:=;"))
        cw_remedy(reader->diags, "remove it: only commas and blanks separate entries");
    else
        cw_did_you_mean(reader->diags, &suggestion);
}

static void warn_of_junk(const cw_table_reader *reader, cw_slice word, cw_slice junk,
                         unsigned state)
{
    cw_warn(reader->diags, CW_DIAG_NUMBER_JUNK, cw_table_place(reader, word),
            "'%.*s' is read as state %u; '%.*s' is dropped", CW_SHOW(word), state, CW_SHOW(junk));
    if (junk.at[0] == '\t')
        cw_remedy(reader->diags, "a tab separates nothing in a var line; use a comma");
    else if (junk.at[0] == '-' || cw_slice_starts(junk, ".."))
        cw_remedy(reader->diags, "there are no ranges; list each state");
    else
        cw_remedy(reader->diags, "write %u, or put in the comma that is missing", state);
}

bool cw_table_read_state(cw_table_reader *reader, cw_slice word, uint8_t *state)
{
    cw_slice junk = word;
    int64_t written;
    if (!cw_take_integer(&junk, &written)) {
        report_unknown(reader, word);
        return false;
    }
    const uint32_t value = written == -INT64_MAX ? UINT32_MAX : (uint32_t)written; /* Golly wraps */
    const cw_place place = cw_table_place(reader, word);
    if (value >= CW_MAX(reader->states_in_force, reader->table->n_states)) {
        cw_error(reader->diags, CW_DIAG_STATE_RANGE, place,
                 "state %.*s is out of range: states run from 0 to %u",
                 CW_SHOW(cw_slice_trim(cw_slice_between(word.at, junk.at))),
                 reader->table->n_states - 1);
        return false;
    }
    if (value >= reader->states_in_force)
        cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, place,
                "Golly will not take state %u before n_states is raised", value);
    if (cw_slice_trim(junk).length > 0)
        warn_of_junk(reader, word, junk, value);
    else if (value != written)
        cw_warn(reader->diags, CW_DIAG_NUMBER_JUNK, place, "'%.*s' wraps round to state %u",
                CW_SHOW(word), value);
    *state = (uint8_t)value;
    return true;
}

/* Golly keeps the tabs of a var line as parts of its names. If that leaves a word undefined, its
 * writer must have meant the variable whose name differs only in tabs. */
static int32_t find_despite_tabs(const cw_table_reader *reader, cw_slice word)
{
    size_t index;
    if (!cw_dictionary_get(&reader->without_tabs, cw_slice_trim(word), &index))
        return CW_NO_VARIABLE;
    cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, cw_table_place(reader, word),
            "Golly will not find this variable: in a var line, a tab is part of the name");
    cw_remedy(reader->diags, "use spaces in var lines");
    return (int32_t)index;
}

bool cw_table_read_entry(cw_table_reader *reader, cw_slice word, cw_entry *entry)
{
    *entry = (cw_entry){word, find_variable(reader, word), CW_NOT_BOUND, 0};
    cw_slice rest = word;
    if (entry->variable == CW_NO_VARIABLE && !cw_take_integer(&rest, &(int64_t){0}))
        entry->variable = find_despite_tabs(reader, word);
    if (entry->variable == CW_NO_VARIABLE)
        return cw_table_read_state(reader, word, &entry->state);
    reader->table->variables[entry->variable].used = true;
    return true;
}

static void add_value(cw_variable *variable, uint8_t value)
{
    variable->several |= variable->count > 0;
    if (!cw_states_has(&variable->states, value))
        variable->values[variable->count++] = value;
    cw_states_add(&variable->states, value);
}

static void add_member(cw_table_reader *reader, cw_variable *variable, cw_slice word)
{
    cw_entry member;
    if (cw_slice_only(word, "\t;")) {
        cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, cw_table_place(reader, word),
                "Golly will not take a stray %s in a var line",
                cw_slice_has(word, ';') ? "semicolon" : "tab");
    } else if (!cw_table_read_entry(reader, word, &member)) {
        add_value(variable, 0); /* so that the lines which use it are not blamed too */
    } else if (member.variable == CW_NO_VARIABLE) {
        add_value(variable, member.state);
    } else {
        const cw_variable *copied = &reader->table->variables[member.variable];
        for (unsigned i = 0; i < copied->count; i++)
            add_value(variable, copied->values[i]);
        variable->several |= copied->several;
    }
}

static void check_name(const cw_table_reader *reader, const cw_line *line,
                       const cw_variable *variable)
{
    const cw_slice name = variable->name;
    const cw_place place = cw_table_place(reader, name);
    const char after = *cw_slice_end(name);
    if (line->keyword.at[3] != ' ' || (after != ' ' && after != '='))
        cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, place,
                "Golly wants a space before the name, and a space or '=' after it");
    if (cw_slice_integer(name, &(int64_t){0})) {
        cw_warn(reader->diags, CW_DIAG_NUMERIC_VARIABLE, place,
                "from here on '%.*s' is this variable, not a state", CW_SHOW(name));
        cw_remedy(reader->diags, "give it a name that starts with a letter");
    }
    const int32_t index = find_variable(reader, name);
    const cw_variable *old = index == CW_NO_VARIABLE ? NULL : &reader->table->variables[index];
    if (old &&
        (old->count != variable->count || memcmp(old->values, variable->values, old->count) != 0)) {
        cw_warn(reader->diags, CW_DIAG_REDEFINED_VARIABLE, place,
                "'%.*s' has other members from here on than it got on line %zu", CW_SHOW(name),
                cw_source_locate(reader->syntax->source, old->name.at).line);
        cw_remedy(reader->diags, "give it a new name");
    }
}

cw_status cw_table_read_variable(cw_table_reader *reader, const cw_line *line)
{
    const cw_slice *words = cw_line_words(reader->syntax, line);
    cw_variable variable = {0};
    for (size_t i = 1; i < line->word_count; i++)
        add_member(reader, &variable, words[i]);
    if (variable.count == 0) {
        cw_error(reader->diags, CW_DIAG_BAD_VARIABLE, cw_table_place(reader, line->content),
                 "a variable needs a name and at least one member");
        cw_remedy(reader->diags, "write it like this: var a={1,2}");
        add_value(&variable, 0);
    }
    if (line->word_count == 0)
        return CW_OK;
    variable.name = words[0];
    if (line->word_count > 1)
        check_name(reader, line, &variable);

    cw_table *table = reader->table;
    CW_TRY(CW_RESERVE(table->variables, table->variable_capacity, table->variable_count + 1));
    const size_t index = table->variable_count++;
    table->variables[index] = variable;
    CW_TRY(cw_dictionary_put(&reader->without_tabs, cw_slice_trim(variable.name), index));
    return cw_dictionary_put(&reader->variables.numbers, variable.name, index);
}
