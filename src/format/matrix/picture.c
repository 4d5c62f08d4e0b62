/* Matrices that are drawn with two symbols. */
#include <string.h>

#include "format/matrix/matrix.h"
#include "format/matrix/reader.h"

static const char dead_symbols[] = ".-_·□▢▫◻◽⬜☐○◯⚪◇☆░";
static const char live_symbols[] = "#Xx@+*•■▪◼◾⬛●⬤⚫◆★█▓";

typedef struct {
    cw_slice symbols[3]; /* a third is kept for the error message */
    size_t count;
    bool spaced;  /* no two symbols touch, so what is between them only separates */
    char between; /* that separator, or 0 */
    cw_slice alive;
    int64_t width; /* of the longest row */
} picture;

/* The variation selector that follows an emoji is not a cell. */
static cw_slice take_symbol(cw_slice *row)
{
    const cw_slice symbol = cw_take_character(row);
    if (cw_slice_starts(*row, "\ufe0f"))
        cw_take_character(row);
    return symbol;
}

static size_t count_symbols(cw_slice row)
{
    size_t count = 0;
    for (; row.length > 0; count++)
        take_symbol(&row);
    return count;
}

static bool is_separator(cw_slice symbol)
{
    return strchr(" \t,;", symbol.at[0]) != NULL;
}

static void survey_row(picture *self, cw_slice row)
{
    row = cw_slice_trim(row);
    int64_t cells = 0;
    for (bool after_symbol = false; row.length > 0 && self->count < CW_COUNT(self->symbols);) {
        const cw_slice symbol = take_symbol(&row);
        self->spaced &= !after_symbol || is_separator(symbol);
        after_symbol = !is_separator(symbol);
        cells += after_symbol;
        self->width = CW_MAX(self->width, cells);
        if (!after_symbol && !self->between)
            self->between = symbol.at[0];
        size_t known = 0;
        while (known < self->count && !cw_slice_same(self->symbols[known], symbol))
            known++;
        if (after_symbol && known == self->count)
            self->symbols[self->count++] = symbol;
    }
}

bool cw_is_picture_row(cw_slice row)
{
    picture survey = {0};
    survey_row(&survey, row);
    return survey.count == 1 || survey.count == 2;
}

static bool is_among(cw_slice symbol, const char *symbols)
{
    return symbol.length == 0 || cw_slice_find(cw_slice_of(symbols), symbol) != NULL;
}

/* Whether it is clear that `alive` is alive and `dead` is dead. Either may be empty. */
static bool is_known_pair(cw_slice alive, cw_slice dead)
{
    const bool as_plaintext = is_among(alive, "Oo") && cw_slice_is(dead, ".");
    return (is_among(alive, live_symbols) && is_among(dead, dead_symbols)) || as_plaintext;
}

bool cw_style_needs_live_symbol(const cw_style *style)
{
    const cw_slice alive = cw_slice_of(style->alive);
    return count_symbols(alive) == 1 && !is_known_pair(alive, cw_slice_of(style->dead));
}

static cw_status choose_alive(const cw_reading *reading, picture *self)
{
    const cw_slice first = self->symbols[0];
    const cw_slice second = self->count == 2 ? self->symbols[1] : cw_slice_of("");
    const cw_place place = cw_reading_place(reading, first);
    if (reading->options->alive) {
        self->alive = cw_slice_of(reading->options->alive);
        if (self->count == 1 || cw_slice_same(self->alive, first) ||
            cw_slice_same(self->alive, second))
            return CW_OK;
        return cw_error(reading->diags, CW_DIAG_BAD_PATTERN, place,
                        "the picture is drawn with '%.*s' and '%.*s', and has no '%s'",
                        CW_SHOW(first), CW_SHOW(second), reading->options->alive);
    }
    self->alive = is_known_pair(first, second) ? first : second;
    if (is_known_pair(first, second) || is_known_pair(second, first))
        return CW_OK;
    cw_error(reading->diags, CW_DIAG_BAD_PATTERN, place,
             "it is not clear whether '%.*s' is a live cell or a dead one", CW_SHOW(first));
    return cw_advise(reading->diags, CW_ADVICE_LIVE_SYMBOL, NULL);
}

static cw_status read_symbols(cw_matrix_reader *reader, cw_slice row, const void *context)
{
    const picture *self = context;
    const cw_reading *reading = reader->reading;
    bool ends_alive = false;
    for (row = cw_slice_trim(row); row.length > 0;) {
        const cw_slice symbol = take_symbol(&row);
        if (!is_separator(symbol)) {
            ends_alive = cw_slice_same(symbol, self->alive);
            CW_TRY(cw_matrix_add_state(reader, ends_alive));
        } else if (!self->spaced) {
            return cw_reading_refuse(
                reading, symbol, "this row has a gap, but other cells have nothing between them");
        }
    }
    /* A row may stop at its last live cell, or be one dead cell. Any other short row is an error.
     */
    if (ends_alive || reader->column == 1) {
        reader->filled = cw_rect_union(reader->filled, (cw_rect){0, reader->pen.y, self->width, 1});
        reader->column = self->width;
    }
    return CW_OK;
}

/* A spreadsheet in which the live cells are marked and the dead ones left empty. */
static cw_status read_marks(cw_matrix_reader *reader, cw_slice row, const void *context)
{
    const picture *self = context;
    for (cw_slice entry; cw_matrix_take_entry(&row, self->between, &entry);)
        CW_TRY(cw_matrix_add_state(reader, cw_slice_trim(entry).length > 0));
    return CW_OK;
}

/* With one symbol only, spaces are the dead cells. Editors drop spaces at the ends of lines, so the
 * rows may be of any length. */
static cw_status read_among_spaces(cw_matrix_reader *reader, cw_slice text, const picture *self)
{
    size_t width = 0;
    cw_slice row;
    text = cw_slice_between(text.at, cw_slice_end(cw_slice_trim(text)));
    for (cw_slice rest = text; cw_take_line(&rest, &row);)
        width = CW_MAX(width, count_symbols(row));
    for (cw_slice rest = text; cw_take_line(&rest, &row);) {
        cw_slice left = row;
        for (size_t column = 0; column < width; column++)
            CW_TRY(cw_matrix_add_state(reader, left.length > 0 &&
                                                   cw_slice_same(take_symbol(&left), self->alive)));
        CW_TRY(cw_matrix_end_row(reader, row));
    }
    return CW_OK;
}

static void note_style(const picture *self, cw_style *style)
{
    cw_slice dead = cw_slice_of(".");
    for (size_t i = 0; i < self->count; i++)
        if (!cw_slice_same(self->symbols[i], self->alive))
            dead = self->symbols[i];
    const cw_slice alive = self->alive.length ? self->alive : cw_slice_of("#");
    snprintf(style->dead, sizeof style->dead, "%.*s", CW_SHOW(dead));
    snprintf(style->alive, sizeof style->alive, "%.*s", CW_SHOW(alive));
    style->separator[0] = (char)(self->spaced && self->count == 2 ? self->between : '\0');
}

cw_status cw_matrix_read_picture(cw_matrix_reader *reader, cw_slice text)
{
    const cw_reading *reading = reader->reading;
    picture self = {.spaced = true};
    cw_slice row;
    for (cw_slice rest = text; cw_take_line(&rest, &row);)
        survey_row(&self, row);
    if (self.count > 2) {
        cw_reading_refuse(
            reading, self.symbols[2], "'%.*s' is a third symbol in a picture of '%.*s' and '%.*s'",
            CW_SHOW(self.symbols[2]), CW_SHOW(self.symbols[0]), CW_SHOW(self.symbols[1]));
        return cw_advise(reading->diags, CW_ADVICE_GIVE_SYMBOLS, NULL);
    }
    CW_TRY(choose_alive(reading, &self));
    note_style(&self, &reading->pattern->notes.style);
    const bool only_live = self.count == 1 && cw_slice_same(self.symbols[0], self.alive);
    /* If no row has two marks, only the tabs at the ends of the rows show the empty cells. */
    if (!self.between && cw_slice_find(text, cw_slice_of("\t\n")))
        self.between = '\t';
    if (only_live && self.spaced && self.between && self.between != ' ') {
        reader->has_tabbed_cells = self.between == '\t';
        return cw_matrix_read_rows(reader, text, read_marks, &self);
    }
    if (only_live && cw_slice_has(text, ' ') && !cw_slice_has(text, '\t'))
        return read_among_spaces(reader, text, &self);
    /* Where dead cells have a symbol, empty rows round the picture are only padding. */
    text = cw_slice_skip(text, cw_slice_span(text, ",; \t\n"));
    while (text.length > 0 && strchr(",; \t\n", text.at[text.length - 1]))
        text.length--;
    return cw_matrix_read_rows(reader, text, read_symbols, &self);
}
