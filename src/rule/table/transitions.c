/* The transitions of a table. */
#include "rule/table/reader.h"

#include "base/array.h"
#include "rule/diagrammed.h"

enum { MOST_ENTRIES = CW_CELLS + 1, MOST_STATES_IN_A_DIGIT = 10 };

typedef struct {
    cw_slice words[MOST_ENTRIES];
    size_t count;
    cw_slice surplus;
    bool digits; /* written without separators, so no word is a variable */
} entries;

static entries split_digits(cw_slice text, size_t needed)
{
    entries split = {.count = CW_MIN(text.length, needed), .digits = true};
    for (size_t i = 0; i < split.count; i++)
        split.words[i] = (cw_slice){text.at + i, 1};
    split.surplus = cw_slice_trim(cw_slice_skip(text, needed));
    return split;
}

static entries split_words(const cw_table_reader *reader, const cw_line *line, size_t needed)
{
    const cw_slice *words = cw_line_words(reader->syntax, line);
    entries split = {.count = CW_MIN(line->word_count, needed)};
    memcpy(split.words, words, split.count * sizeof *words);
    if (line->word_count > needed)
        split.surplus = cw_slice_between(words[needed].at, cw_slice_end(line->content));
    return split;
}

/* Entries are either separated or digits run together. Golly decides which from the lines above; we
 * also take a line in the other form, with a warning, if it is exactly one transition. */
static entries split_line(const cw_table_reader *reader, const cw_line *line, size_t needed)
{
    const bool may_be_digits =
        reader->states_in_force <= MOST_STATES_IN_A_DIGIT && !cw_slice_has(line->content, ',');
    const bool golly_reads_digits = may_be_digits && reader->table->variable_count == 0;
    const size_t digits = cw_slice_span(line->content, "0123456789");
    const cw_place place = cw_table_place(reader, line->content);

    if (golly_reads_digits && (digits >= needed || digits == line->content.length))
        return split_digits(line->content, needed);
    if (may_be_digits && digits == needed && digits == line->content.length) {
        cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, place,
                "Golly wants commas in every transition after the first variable");
        return split_digits(line->content, needed);
    }
    if (golly_reads_digits && line->word_count >= needed)
        cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, place,
                "Golly wants commas here, or the digits run together");
    return split_words(reader, line, needed);
}

static void report_short(const cw_table_reader *reader, const cw_line *line, size_t count)
{
    const cw_neighborhood *neighborhood = reader->table->neighborhood;
    cw_error(reader->diags, CW_DIAG_TOO_FEW_ENTRIES, cw_table_place(reader, line->content),
             "this line has %zu %s, and a %s transition needs %u", count,
             count == 1 ? "entry" : "entries", neighborhood->name, neighborhood->size + 1);
    cw_remedy(reader->diags, "the entries are %s and the next state",
              cw_block_order(neighborhood).text);
}

/* A state that was in range where it stands may have been cut off by a later, lower n_states. */
static bool is_in_range(const cw_table_reader *reader, const cw_entry *entry)
{
    const cw_table *table = reader->table;
    const cw_states states = cw_entry_states(table, entry, NULL);
    for (unsigned word = table->n_states / 64; word < CW_COUNT(states.words); word++) {
        const unsigned first = word == table->n_states / 64 ? table->n_states % 64 : 0;
        if (states.words[word] >> first == 0)
            continue;
        cw_error(reader->diags, CW_DIAG_STATE_RANGE, cw_table_place(reader, entry->text),
                 "'%.*s' is out of range, because the last n_states lowers the count to %u",
                 CW_SHOW(entry->text), table->n_states);
        return false;
    }
    return true;
}

static bool read_entries(cw_table_reader *reader, const entries *split, cw_entry read[MOST_ENTRIES])
{
    bool good = true;
    for (size_t i = 0; i < split->count; i++) {
        read[i] = (cw_entry){split->words[i], CW_NO_VARIABLE, CW_NOT_BOUND, 0};
        const bool known = split->digits ? cw_table_read_state(reader, read[i].text, &read[i].state)
                                         : cw_table_read_entry(reader, read[i].text, &read[i]);
        good &= known && is_in_range(reader, &read[i]);
    }
    return good;
}

static bool sorts_before(cw_slice a, cw_slice b)
{
    const int order = memcmp(a.at, b.at, CW_MIN(a.length, b.length));
    return order != 0 ? order < 0 : a.length < b.length;
}

/* Golly's tables for the 3x3 block try the variables in the order of their names. The others try
 * them in the order of use, the last fastest. */
static void add_bound(const cw_table *table, int32_t variable, cw_transition *line)
{
    unsigned at = line->bound_count++;
    for (; at > 0 && (table->layout || sorts_before(table->variables[variable].name,
                                                    table->variables[line->bound[at - 1]].name));
         at--)
        line->bound[at] = line->bound[at - 1];
    line->bound[at] = variable;
}

cw_transition cw_table_bind(const cw_table *table, cw_slice text, cw_entry read[], size_t count)
{
    cw_transition line = {.text = text};
    unsigned repeats = 0; /* a bit for each entry that has the variable of an earlier one */
    for (size_t i = 0; i + 1 < count && i < table->input_count; i++) {
        const unsigned before = repeats;
        for (size_t j = i + 1; read[i].variable != CW_NO_VARIABLE && j < count; j++)
            if (read[j].variable == read[i].variable)
                repeats |= 1U << j;
        if (repeats != before)
            add_bound(table, read[i].variable, &line);
    }
    for (size_t i = 0; i < count; i++) {
        for (unsigned binding = 0; binding < line.bound_count; binding++)
            if (read[i].variable == line.bound[binding])
                read[i].binding = (int8_t)binding;
        if (read[i].variable != CW_NO_VARIABLE && read[i].binding == CW_NOT_BOUND)
            read[i].state = table->variables[read[i].variable].values[0];
    }
    memcpy(line.inputs, read, (count - 1) * sizeof *read);
    line.output = read[count - 1];
    return line;
}

cw_status cw_table_add_transition(cw_table *table, const cw_transition *transition)
{
    CW_TRY(CW_RESERVE(table->transitions, table->transition_capacity, table->transition_count + 1));
    table->transitions[table->transition_count++] = *transition;
    return CW_OK;
}

static bool settle_output(cw_table_reader *reader, cw_entry *output)
{
    if (output->variable == CW_NO_VARIABLE || output->binding != CW_NOT_BOUND ||
        !reader->table->variables[output->variable].several)
        return true;
    cw_slice rest = output->text;
    if (cw_take_integer(&rest, &(int64_t){0})) {
        output->variable = CW_NO_VARIABLE;
        return cw_table_read_state(reader, output->text, &output->state) &&
               is_in_range(reader, output);
    }
    cw_error(reader->diags, CW_DIAG_UNBOUND_OUTPUT, cw_table_place(reader, output->text),
             "the output '%.*s' has several members, and no input says which",
             CW_SHOW(output->text));
    cw_remedy(reader->diags, "use the same variable among the inputs, or give one state");
    return false;
}

cw_status cw_table_read_transition(cw_table_reader *reader, const cw_line *line)
{
    cw_table *table = reader->table;
    const size_t needed = table->neighborhood->size + 1;
    const entries split = split_line(reader, line, needed);
    if (split.count < needed) {
        report_short(reader, line, split.count);
        return CW_OK;
    }
    cw_entry read[MOST_ENTRIES];
    if (!read_entries(reader, &split, read))
        return CW_OK;
    if (split.surplus.length > 0) {
        cw_warn(reader->diags, CW_DIAG_EXTRA_ENTRIES, cw_table_place(reader, split.surplus),
                "this is dropped: a %s transition has %zu entries, so the output is '%.*s'",
                table->neighborhood->name, needed, CW_SHOW(split.words[needed - 1]));
        cw_remedy(reader->diags, "remove the entry that is too many, or put # before a remark");
    }
    cw_transition transition = cw_table_bind(table, line->content, read, needed);
    return settle_output(reader, &transition.output) ? cw_table_add_transition(table, &transition)
                                                     : CW_OK;
}
