#include "format/matrix/reader.h"

#include <inttypes.h>
#include <string.h>

#include "format/notes.h"

bool cw_matrix_take_entry(cw_slice *row, char delimiter, cw_slice *entry)
{
    if (!row->at)
        return false;
    *entry = delimiter ? cw_take_until(row, delimiter) : cw_take_any_word(row);
    if (cw_slice_end(*entry) == cw_slice_end(*row))
        *row = (cw_slice){0};
    return delimiter || entry->length > 0;
}

cw_slice cw_matrix_bare_entry(cw_slice text)
{
    text = cw_slice_trim(text);
    if (text.length >= 2 && (text.at[0] == '"' || text.at[0] == '\'') &&
        text.at[text.length - 1] == text.at[0])
        return cw_slice_trim((cw_slice){text.at + 1, text.length - 2});
    return text;
}

/* Reads 2, 2.0, 2,0 or 2.000e+00. A number that cannot be a state gives CW_MAX_STATES or more. */
static bool parse_number(cw_slice text, int64_t *value)
{
    const int64_t no_state = CW_MAX_STATES;
    const int64_t largest_mantissa = 1000000;
    if (text.length == 0 || !cw_is_digit(text.at[0]) || !cw_take_integer(&text, value))
        return false;
    cw_slice fraction = {text.at, 0};
    if (cw_slice_starts(text, ".") || cw_slice_starts(text, ",")) {
        fraction = (cw_slice){text.at + 1, cw_slice_span(cw_slice_skip(text, 1), "0123456789")};
        text = cw_slice_skip(text, 1 + fraction.length);
    }
    int64_t exponent = 0;
    if (text.length > 0 &&
        (cw_lower(text.at[0]) != 'e' || !cw_slice_integer(cw_slice_skip(text, 1), &exponent)))
        return false;
    for (; exponent > 0 && *value < largest_mantissa && (*value > 0 || fraction.length > 0);
         exponent--) {
        *value = 10 * *value + (fraction.length > 0 ? fraction.at[0] - '0' : 0);
        fraction = cw_slice_skip(fraction, 1);
    }
    if (!cw_slice_only(fraction, "0") || (exponent < 0 && *value != 0))
        *value = no_state;
    return true;
}

bool cw_matrix_is_boolean(cw_slice text)
{
    return cw_slice_is_any_case(text, "true") || cw_slice_is_any_case(text, "false");
}

bool cw_matrix_is_entry(cw_slice text)
{
    text = cw_matrix_bare_entry(text);
    return cw_matrix_is_boolean(text) || parse_number(text, &(int64_t){0});
}

static cw_status draw(cw_matrix_reader *reader, uint8_t state)
{
    reader->column++;
    reader->pen.pending[reader->pen.filled++] = state;
    if (reader->pen.filled < CW_PEN_ROOM)
        return CW_OK;
    return cw_cells_explain(cw_pen_flush(&reader->pen), cw_in_file(reader->reading->source->name),
                            reader->reading->diags);
}

cw_status cw_matrix_add_state(cw_matrix_reader *reader, uint8_t state)
{
    reader->filled = cw_rect_union(reader->filled, (cw_rect){reader->column, reader->pen.y, 1, 1});
    reader->has_zero |= state == 0;
    return draw(reader, state);
}

static cw_status refuse_entry(const cw_matrix_reader *reader, cw_slice entry)
{
    const cw_reading *reading = reader->reading;
    return cw_reading_refuse(reading, entry,
                             "'%.*s', in row %" PRId64 ", column %" PRId64
                             ", is not a state from 0 to 255",
                             CW_SHOW(entry), reader->pen.y + 1, reader->column + 1);
}

static void note_booleans(cw_style *style, cw_slice word)
{
    const bool capitals = word.at[1] < 'a';
    const bool capitalised = word.at[0] < 'a';
    stpcpy(style->dead, capitals ? "FALSE" : capitalised ? "False" : "false");
    stpcpy(style->alive, capitals ? "TRUE" : capitalised ? "True" : "true");
}

cw_status cw_matrix_add_entry(cw_matrix_reader *reader, cw_slice entry)
{
    if (entry.length == 1 && cw_is_digit(entry.at[0]))
        return cw_matrix_add_state(reader, (uint8_t)(entry.at[0] - '0'));
    entry = cw_matrix_bare_entry(entry);
    if (entry.length == 0)
        return draw(reader, 0);
    if (cw_matrix_is_boolean(entry)) {
        note_booleans(&reader->reading->pattern->notes.style, entry);
        return cw_matrix_add_state(reader, cw_lower(entry.at[0]) == 't');
    }
    /* 010 is more likely three cells that lost their separators than the number ten. */
    const bool leading_zero = entry.length > 2 && entry.at[0] == '0' && cw_is_digit(entry.at[1]);
    int64_t state;
    if (leading_zero || !parse_number(entry, &state) || state >= CW_MAX_STATES)
        return refuse_entry(reader, entry);
    return cw_matrix_add_state(reader, (uint8_t)state);
}

cw_status cw_matrix_add_digits(cw_matrix_reader *reader, cw_slice digits)
{
    while (digits.length > 0) {
        const cw_slice digit = cw_take_character(&digits);
        if (!cw_is_digit(digit.at[0]))
            return refuse_entry(reader, digit);
        CW_TRY(cw_matrix_add_state(reader, (uint8_t)(digit.at[0] - '0')));
    }
    return CW_OK;
}

cw_status cw_matrix_end_row(cw_matrix_reader *reader, cw_slice row)
{
    const cw_reading *reading = reader->reading;
    const cw_place place = cw_reading_place(reading, row);
    if (reader->pen.y == 0)
        reader->width = reader->column;
    if (reader->column != reader->width)
        return cw_error(reading->diags, CW_DIAG_BAD_PATTERN, place,
                        "row %" PRId64 " has %" PRId64 " cells, and row 1 has %" PRId64,
                        reader->pen.y + 1, reader->column, reader->width);
    reader->column = 0;
    return cw_cells_explain(cw_pen_next_row(&reader->pen, 1), place, reading->diags);
}

cw_status cw_matrix_read_rows(cw_matrix_reader *reader, cw_slice text,
                              cw_matrix_row_reader *read_row, const void *context)
{
    const cw_reading *reading = reader->reading;
    bool after_gap = false;
    bool double_spaced = false;
    for (cw_slice line; cw_take_line(&text, &line);) {
        /* A row of a spreadsheet with nothing in it is still a row, and has its tabs. */
        if (cw_slice_trim(line).length == 0 &&
            !(reader->has_tabbed_cells && cw_slice_has(line, '\t'))) {
            after_gap = true;
            continue;
        }
        if (reader->pen.y == 1)
            double_spaced = after_gap;
        if (reader->pen.y > 1 && after_gap != double_spaced) {
            cw_error(reading->diags, CW_DIAG_SEVERAL_INPUTS, cw_reading_place(reading, line),
                     "an empty line splits the rows; is this more than one matrix?");
            return cw_remedy(reading->diags, "remove the empty line, or keep one matrix in a file");
        }
        after_gap = false;
        CW_TRY(read_row(reader, line, context));
        CW_TRY(cw_matrix_end_row(reader, cw_slice_trim(line)));
    }
    return CW_OK;
}
