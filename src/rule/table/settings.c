/* n_states, neighborhood and symmetries. They may repeat, and the last governs the whole table. */
#include "rule/table/reader.h"

#include "base/choices.h"

typedef enum { N_STATES, NEIGHBORHOOD, SYMMETRIES, SETTINGS } setting;

static const struct {
    const char *keyword, *example;
} settings[SETTINGS] = {
    [N_STATES] = {"n_states:", "2"},
    [NEIGHBORHOOD] = {"neighborhood:", "Moore"},
    [SYMMETRIES] = {"symmetries:", "none"},
};

static setting setting_of(const cw_line *line)
{
    return cw_slice_starts_any_case(line->keyword, "n_")  ? N_STATES
           : cw_slice_starts_any_case(line->keyword, "n") ? NEIGHBORHOOD
                                                          : SYMMETRIES;
}

static cw_slice value_of(const cw_syntax *syntax, const cw_line *line)
{
    return line->word_count ? cw_line_words(syntax, line)[0]
                            : (cw_slice){cw_slice_end(line->keyword), 0};
}

static void warn_of_spelling(const cw_table_reader *reader, cw_slice typed, const char *exact)
{
    cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, cw_table_place(reader, typed),
            "Golly will not take '%.*s'", CW_SHOW(typed));
    cw_remedy(reader->diags, "write '%s'", exact);
}

static unsigned count_in(cw_slice value)
{
    int64_t count;
    return cw_take_integer(&value, &count) && count >= 2 && count <= CW_MAX_STATES ? (unsigned)count
                                                                                   : 0;
}

static void read_n_states(const cw_table_reader *reader, cw_slice value)
{
    reader->table->n_states = count_in(value);
    if (reader->table->n_states == 0)
        cw_error(reader->diags, CW_DIAG_BAD_SETTING, cw_table_place(reader, value),
                 "n_states must be a number from 2 to %d", CW_MAX_STATES);
    else if (!cw_slice_integer(value, &(int64_t){0}))
        cw_warn(reader->diags, CW_DIAG_NUMBER_JUNK, cw_table_place(reader, value),
                "'%.*s' is read as %u; the rest is dropped", CW_SHOW(value),
                reader->table->n_states);
}

static void read_neighborhood(const cw_table_reader *reader, cw_slice value, bool after_transition)
{
    const cw_neighborhood *named = NULL;
    for (size_t i = 0; i < CW_NEIGHBORHOODS; i++)
        if (cw_slice_resembles(value, cw_neighborhoods[i]->name))
            named = cw_neighborhoods[i];
    const cw_neighborhood *before = reader->table->neighborhood;
    if (!named) {
        cw_error(reader->diags, CW_DIAG_BAD_SETTING, cw_table_place(reader, value),
                 "there is no neighborhood '%.*s'", CW_SHOW(value));
        cw_remedy(reader->diags,
                  "choose Moore, vonNeumann, hexagonal or oneDimensional; or for the "
                  "whole table Margolus, triangularVonNeumann or triangularMoore");
    } else if (after_transition && before && before != named) {
        cw_error(reader->diags, CW_DIAG_BAD_SETTING, cw_table_place(reader, value),
                 "the neighborhood cannot change after a transition; it is %s above", before->name);
        return;
    } else if (!cw_slice_is(value, named->name)) {
        warn_of_spelling(reader, value, named->name);
    }
    reader->table->neighborhood = named;
    reader->table->input_count = named ? named->size : 0;
}

static void read_symmetry(const cw_table_reader *reader, cw_slice value)
{
    cw_table *table = reader->table;
    table->symmetry_text = value;
    cw_choices choices = {.suggestion.typed = cw_slice_of("")};
    for (const cw_symmetry *each = table->neighborhood->symmetries; each->name; each++) {
        cw_choices_offer(&choices, each->name);
        if (cw_slice_resembles(value, each->name))
            table->symmetry = each;
    }
    if (!table->symmetry) {
        cw_error(reader->diags, CW_DIAG_BAD_SETTING, cw_table_place(reader, value),
                 "the %s neighborhood has no symmetry '%.*s'", table->neighborhood->name,
                 CW_SHOW(value));
        cw_remedy(reader->diags, "choose one of %s", choices.listed);
        return;
    }
    if (!cw_slice_is(value, table->symmetry->name))
        warn_of_spelling(reader, value, table->symmetry->name);
    table->image_count = cw_symmetry_images(table->symmetry, table->neighborhood, table->images);
}

typedef struct {
    const cw_line *last[SETTINGS];
    bool after_variable, after_transition;
} progress;

static void check_placing(const cw_table_reader *reader, const progress *seen, const cw_line *line)
{
    const setting which = setting_of(line);
    const cw_place place = cw_table_place(reader, line->content);
    const cw_line *earlier = seen->last[which];
    if (!cw_slice_is_any_case(line->keyword, settings[which].keyword))
        warn_of_spelling(reader, line->keyword, settings[which].keyword);
    if (earlier &&
        !cw_slice_same(value_of(reader->syntax, earlier), value_of(reader->syntax, line)))
        cw_warn(reader->diags, CW_DIAG_REPEATED_SETTING, place,
                "this replaces '%.*s' for the whole table, the lines above included",
                CW_SHOW(earlier->content));
    else if (!earlier && (seen->after_variable || seen->after_transition))
        cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, place,
                "Golly wants this before the first variable or transition");
    else if (which == SYMMETRIES && !seen->last[NEIGHBORHOOD])
        cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, place,
                "Golly wants the neighborhood before the symmetries");
}

static void read_setting(cw_table_reader *reader, progress *seen, const cw_line *line)
{
    const setting which = setting_of(line);
    check_placing(reader, seen, line);
    if (which == N_STATES)
        read_n_states(reader, value_of(reader->syntax, line));
    if (which == N_STATES && !seen->last[N_STATES])
        reader->states_in_force = reader->table->n_states;
    if (which == NEIGHBORHOOD)
        read_neighborhood(reader, value_of(reader->syntax, line), seen->after_transition);
    seen->last[which] = line;
}

static void report_missing(const cw_table_reader *reader, const progress *seen)
{
    for (setting which = 0; which < SETTINGS; which++) {
        if (seen->last[which])
            continue;
        cw_error(reader->diags, CW_DIAG_MISSING_SETTING,
                 cw_table_place(reader, reader->section->header), "the table has no '%s' line",
                 settings[which].keyword);
        cw_remedy(reader->diags, "add one at its top, such as %s%s", settings[which].keyword,
                  settings[which].example);
    }
}

static progress find_settings(const cw_syntax *syntax, const cw_section *section)
{
    progress seen = {0};
    for (size_t i = section->first_line; i < section->first_line + section->line_count; i++)
        if (syntax->lines[i].kind == CW_LINE_SETTING)
            seen.last[setting_of(&syntax->lines[i])] = &syntax->lines[i];
    return seen;
}

cw_slice cw_table_neighborhood_name(const cw_syntax *syntax, const cw_section *section)
{
    const cw_line *line = find_settings(syntax, section).last[NEIGHBORHOOD];
    return line ? value_of(syntax, line) : cw_slice_of("");
}

bool cw_table_read_tiled_settings(cw_table_reader *reader, cw_slice *symmetry)
{
    const progress seen = find_settings(reader->syntax, reader->section);
    report_missing(reader, &seen);
    if (!seen.last[N_STATES] || !seen.last[SYMMETRIES])
        return false;
    read_n_states(reader, value_of(reader->syntax, seen.last[N_STATES]));
    reader->states_in_force = reader->table->n_states;
    *symmetry = value_of(reader->syntax, seen.last[SYMMETRIES]);
    return reader->states_in_force != 0;
}

bool cw_table_read_settings(cw_table_reader *reader)
{
    /* Comments count towards a line's length, and the syntax has no line for those. */
    for (cw_slice line, rest = reader->section->body; cw_take_line(&rest, &line);)
        if (line.length > CW_GOLLYS_LONGEST_LINE)
            cw_warn(reader->diags, CW_DIAG_GOLLY_REFUSES, cw_table_place(reader, line),
                    "Golly will not take a line of more than %d characters",
                    CW_GOLLYS_LONGEST_LINE);
    progress seen = {0};
    for (size_t i = 0; i < reader->section->line_count; i++) {
        const cw_line *line = &reader->syntax->lines[reader->section->first_line + i];
        if (line->kind == CW_LINE_SETTING)
            read_setting(reader, &seen, line);
        seen.after_variable |= line->kind == CW_LINE_VARIABLE;
        seen.after_transition |= line->kind == CW_LINE_ENTRIES;
    }
    report_missing(reader, &seen);
    if (seen.last[SYMMETRIES] && reader->table->neighborhood)
        read_symmetry(reader, value_of(reader->syntax, seen.last[SYMMETRIES]));
    return reader->table->n_states != 0 && reader->table->neighborhood != NULL;
}

void cw_table_pass_setting(cw_table_reader *reader, const cw_line *line)
{
    if (setting_of(line) == N_STATES)
        reader->states_in_force = count_in(value_of(reader->syntax, line));
}
