/* Grids that are drawn inside a frame, or below a ruler that numbers their columns. */
#include <stdlib.h>
#include <string.h>

#include "os/stream.h"
#include "verify/import/shape.h"

#define DIGITS "0123456789"

static bool is_bar(cw_slice character)
{
    return cw_slice_find(cw_slice_of("|│║┃"), character) != NULL;
}

/* The top or the bottom of a frame, or a line between two of its rows. */
static bool is_border(cw_slice line)
{
    const cw_slice signs = cw_slice_of("+-=─━═┌┐└┘┬┴┼├┤╔╗╚╝╦╩╬╠╣╭╮╰╯┏┓┗┛");
    line = cw_slice_trim(line);
    const bool is_long_enough = line.length >= 3;
    while (line.length > 0)
        if (!cw_slice_find(signs, cw_take_character(&line)))
            return false;
    return is_long_enough;
}

/* How many columns a ruler such as "1 2 3" or "012345678901" numbers; 0 for any other line. */
static int64_t ruler_length(cw_slice line)
{
    line = cw_slice_trim(line);
    if (line.length == 0 || (line.at[0] != '0' && line.at[0] != '1'))
        return 0;
    const int64_t first = line.at[0] - '0';
    const bool is_spaced = !cw_slice_only(line, DIGITS);
    int64_t count = 0;
    for (; line.length > 0; count++) {
        int64_t number;
        if (!is_spaced)
            number = *cw_take_character(&line).at - '0';
        else if (!cw_take_integer(&line, &number))
            return 0;
        if (number != first + count && number != (first + count) % 10)
            return 0;
    }
    return count >= 3 ? count : 0;
}

/* Takes the number off the front of row `y`, counted from 0 or from 1. */
static bool take_row_number(cw_slice *row, int64_t y)
{
    cw_slice rest = *row;
    int64_t number;
    if (!cw_take_integer(&rest, &number) || (number != y && number != y + 1) || rest.length == 0)
        return false;
    cw_take_prefix(&rest, ":");
    *row = cw_slice_trim(rest);
    return true;
}

/* Takes the bars off both ends of a row. False if it has none on its left. */
static bool take_sides(cw_slice *row)
{
    cw_slice rest = *row;
    if (rest.length == 0 || !is_bar(cw_take_character(&rest)))
        return false;
    for (*row = rest; rest.length > 0;) {
        const cw_slice character = cw_take_character(&rest);
        row->length -= rest.length == 0 && is_bar(character) ? character.length : 0;
    }
    return true;
}

static bool starts_with_side(cw_slice rows)
{
    cw_slice row = cw_first_line(rows);
    take_row_number(&row, 0);
    return take_sides(&row);
}

/* Takes the text up to the next bar, and the bar. */
static cw_slice take_compartment(cw_slice *row)
{
    const cw_slice whole = *row;
    while (row->length > 0) {
        const cw_slice character = cw_take_character(row);
        if (is_bar(character))
            return cw_slice_between(whole.at, character.at);
    }
    return whole;
}

/* Whether each cell of the row has a box of its own. */
static bool has_compartments(cw_slice row)
{
    const size_t length = row.length;
    return take_compartment(&row).length < length;
}

static bool holds_only_cells(cw_slice row, cw_slice symbols)
{
    const bool is_divided = has_compartments(row);
    while (row.length > 0) {
        const cw_slice part = cw_slice_trim(take_compartment(&row));
        if (part.length > 0 &&
            (!cw_is_grid_row(part, symbols) ||
             (is_divided && cw_count_cells(part) > 1 && !cw_slice_only(part, DIGITS))))
            return false;
    }
    return true;
}

/* Copies the rows without their numbers and sides. False if they make no grid. Rows of numbers
 * below a ruler need row numbers too, since the ruler could otherwise be a row of states. */
static bool copy_insides(cw_slice *text, bool has_ruler, cw_slice symbols, FILE *stream)
{
    bool is_divided = false;
    bool is_numbered = has_ruler;
    bool has_sides = false;
    bool is_closed = false;
    int64_t y = 0;
    cw_slice row;
    for (cw_slice rest = *text; cw_take_line(&rest, &row); *text = rest) {
        row = cw_slice_trim(row);
        /* Among rows that have no sides, a line of dashes is a row of dead cells. */
        if (is_border(row) && (y == 0 ? starts_with_side(rest) : has_sides)) {
            if (is_closed)
                break;
            is_closed = y > 0;
            continue;
        }
        const bool has_number = is_numbered && take_row_number(&row, y);
        is_numbered = y == 0 ? has_number : is_numbered;
        has_sides = take_sides(&row);
        if ((is_closed && !is_divided) || row.length == 0 || has_number != is_numbered ||
            !(has_sides || has_number || (has_ruler && !cw_is_digit(row.at[0]))) ||
            !holds_only_cells(row, symbols))
            break;
        is_divided = has_compartments(row);
        is_closed = false;
        y++;
        fprintf(stream, "%.*s\n", (int)row.length, row.at);
    }
    return y > 1 && (has_ruler || is_closed);
}

/* Spaces are dead cells if the only other character draws a live one. */
static bool are_spaces_cells(cw_slice rows)
{
    cw_slice first = {0};
    while (rows.length > 0) {
        const cw_slice character = cw_take_character(&rows);
        if (strchr(" \n", *character.at))
            continue;
        first = first.at ? first : character;
        if (!cw_slice_same(first, character) || is_bar(first) || cw_looks_dead(first))
            return false;
    }
    return true;
}

/* Writes the rows as an ordinary matrix or picture, with `dead` for each blank cell. */
static void write_cells(cw_slice rows, cw_slice dead, bool spaces_are_cells, FILE *stream)
{
    const char *separator = strpbrk(rows.at, DIGITS) && !spaces_are_cells ? " " : "";
    for (cw_slice row; cw_take_line(&rows, &row); fputc('\n', stream)) {
        const bool is_divided = has_compartments(row);
        for (const char *lead = ""; row.length > 0; lead = separator) {
            cw_slice cell = is_divided ? cw_slice_trim(take_compartment(&row)) : cw_slice_of("");
            if (spaces_are_cells)
                cell = cw_slice_trim(cw_take_character(&row));
            else if (!is_divided && !cw_take_word(&row, &cell))
                break;
            fprintf(stream, "%s%.*s", lead, (int)(cell.length ? cell : dead).length,
                    (cell.length ? cell : dead).at);
        }
    }
}

static cw_status rewrite_rows(const char *insides, cw_slice symbols, cw_framed_grid *grid)
{
    const cw_slice dead = symbols.length > 0 ? cw_take_character(&symbols)
                                             : cw_slice_of(strpbrk(insides, DIGITS) ? "0" : ".");
    grid->has_blank_cells = strchr(insides, ' ') && are_spaces_cells(cw_slice_of(insides));
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    write_cells(cw_slice_of(insides), dead, grid->has_blank_cells, builder.stream);
    return cw_text_end(&builder, &grid->rows);
}

cw_status cw_take_framed_grid(cw_slice *text, cw_slice symbols, cw_framed_grid *grid)
{
    *grid = (cw_framed_grid){0};
    cw_slice rest = *text;
    const cw_slice first = cw_take_until(&rest, '\n');
    const int64_t columns = ruler_length(first);
    if (columns == 0 && (!is_border(first) || cw_slice_has(symbols, '|')))
        return CW_OK;
    cw_text_builder builder;
    char *insides;
    CW_TRY(cw_text_begin(&builder));
    const bool is_grid = copy_insides(&rest, columns > 0, symbols, builder.stream);
    CW_TRY(cw_text_end(&builder, &insides));
    const cw_status status = is_grid ? rewrite_rows(insides, symbols, grid) : CW_OK;
    free(insides);
    if (grid->rows && columns > 0 &&
        cw_count_cells((cw_slice){grid->rows, strcspn(grid->rows, "\n")}) != columns) {
        free(grid->rows);
        grid->rows = NULL;
    }
    *text = grid->rows ? rest : *text;
    return status;
}
