#include "format/matrix/symbols.h"

#include <string.h>

#include "format/matrix/reader.h"
#include "format/notes.h"

/* -1 if the symbol is not among the symbols. */
static int state_of(cw_slice symbol, cw_slice symbols)
{
    for (int state = 0; symbols.length > 0; state++)
        if (cw_slice_same(cw_take_character(&symbols), symbol))
            return state;
    return -1;
}

/* The variation selector that follows an emoji is not a cell. */
static bool is_filler(cw_slice symbol)
{
    return strchr(" \t,", symbol.at[0]) || cw_slice_is(symbol, "\ufe0f");
}

bool cw_is_row_in(cw_slice line, cw_slice symbols)
{
    bool has_cell = false;
    while (line.length > 0) {
        const cw_slice symbol = cw_take_character(&line);
        const bool is_cell = state_of(symbol, symbols) >= 0;
        if (!is_cell && !is_filler(symbol))
            return false;
        has_cell |= is_cell;
    }
    return has_cell;
}

/* A line as long as the row below it is a row with a typo, not a title. */
const char *cw_first_row_in(const cw_source *source, cw_slice symbols)
{
    cw_slice line;
    cw_slice above = {0};
    cw_slice rest = cw_source_text(source);
    for (int titles = 0; titles < CW_MOST_TITLE_LINES && cw_take_line(&rest, &line);
         titles++, above = line) {
        if (cw_is_row_in(line, symbols))
            return above.length == line.length && !cw_slice_has(above, ' ') &&
                           !cw_slice_has(above, ':')
                       ? above.at
                       : line.at;
        const bool is_note =
            cw_slice_starts(line, "#") || cw_slice_starts(line, "!"); /* of another format */
        if (is_note && cw_slice_has(line, ' ') && cw_is_letter(line.at[1]))
            break;
    }
    return NULL;
}

bool cw_is_drawn_in(const cw_source *source, cw_slice symbols)
{
    const char *first = cw_first_row_in(source, symbols);
    cw_slice line;
    for (cw_slice rest = cw_slice_of(first ? first : ""); cw_take_nonblank_line(&rest, &line);)
        if (!cw_is_row_in(line, symbols))
            return false;
    return first != NULL;
}

cw_style cw_style_of_symbols(cw_slice symbols)
{
    cw_style style = {0};
    snprintf(style.symbols, sizeof style.symbols, "%.*s", (int)symbols.length, symbols.at);
    return style;
}

static cw_status read_row(cw_matrix_reader *reader, cw_slice row, const void *width)
{
    const cw_reading *reading = reader->reading;
    const cw_slice symbols = reading->options->symbols;
    while (row.length > 0) {
        const cw_slice symbol = cw_take_character(&row);
        const int state = state_of(symbol, symbols);
        if (state >= 0)
            CW_TRY(cw_matrix_add_state(reader, (uint8_t)state));
        else if (!is_filler(symbol))
            return cw_reading_refuse(reading, symbol, "'%.*s' is none of the symbols '%.*s'",
                                     CW_SHOW(symbol), CW_SHOW(symbols));
        else if (reader->pen.y == 0 && reader->column == 1 && symbol.length == 1 &&
                 cw_slice_trim(row).length > 0)
            reading->pattern->notes.style.separator[0] = symbol.at[0];
    }
    while (reader->column < *(const int64_t *)width)
        CW_TRY(cw_matrix_add_state(reader, (uint8_t)state_of(cw_slice_of(" "), symbols)));
    return CW_OK;
}

/* If a space is a symbol, editors may have dropped it from the ends of rows, and an empty line is a
 * row. */
static cw_status read_with_spaces(cw_matrix_reader *reader, cw_slice text)
{
    int64_t width = 0;
    cw_slice row;
    for (cw_slice rest = text; cw_take_line(&rest, &row);) {
        int64_t cells = 0;
        while (row.length > 0)
            cells += state_of(cw_take_character(&row), reader->reading->options->symbols) >= 0;
        width = CW_MAX(width, cells);
    }
    while (text.length > 1 && text.at[text.length - 2] == '\n')
        text.length--;
    while (cw_take_line(&text, &row)) {
        CW_TRY(read_row(reader, row, &width));
        CW_TRY(cw_matrix_end_row(reader, row));
    }
    return CW_OK;
}

cw_status cw_matrix_read_symbols(cw_matrix_reader *reader, cw_slice text)
{
    const cw_slice symbols = reader->reading->options->symbols;
    reader->reading->pattern->notes.style = cw_style_of_symbols(symbols);
    reader->has_zero = true;
    return cw_slice_has(symbols, ' ') ? read_with_spaces(reader, text)
                                      : cw_matrix_read_rows(reader, text, read_row, &(int64_t){0});
}
