/* Reads the grid that a program prints. Its size is known, which settles what a file could not:
 * whether blank lines are rows, and where a picture with spaces for dead cells ends. */
#include "pattern/measure.h"
#include "verify/grid/json.h"
#include "verify/import/shape.h"
#include "verify/program/program.h"
#include <stdlib.h>

cw_status cw_reply_fail(cw_reply *reply, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reply->failure = cw_vsprintf(format, arguments);
    va_end(arguments);
    return reply->failure ? CW_OK : CW_ERR_MEMORY;
}

void cw_reply_clear(cw_reply *reply)
{
    free(reply->board.cells);
    free(reply->failure);
    free(reply->errors);
    *reply = (cw_reply){0};
}

static bool take_row(cw_slice *rest, cw_slice *row)
{
    if (!cw_take_line(rest, row))
        return false;
    row->length -= row->length > 0 && row->at[row->length - 1] == '\r';
    return true;
}

static int64_t count_filled_lines(cw_slice text)
{
    int64_t count = 0;
    for (cw_slice line; take_row(&text, &line);)
        count += line.length > 0;
    return count;
}

/* The live state that a character draws, or 0. Without symbols, the picture's first visible
 * character is state 1, unless it is a digit or a usual sign for a dead cell. */
static uint8_t live_state_of(cw_slice character, cw_slice symbols, cw_slice first)
{
    if (symbols.length == 0)
        return cw_slice_same(character, first) && !cw_is_digit(first.at[0]) &&
               !cw_looks_dead(first);
    for (unsigned state = 0; symbols.length > 0; state++)
        if (cw_slice_same(cw_take_character(&symbols), character))
            return (uint8_t)state;
    return 0;
}

/* Fills in an empty board from a picture with spaces for dead cells, in which a cell takes
 * `columns` characters. The second of two is a space, or repeats the first. Blank cells and rows
 * may be left off the end, but if all the rows are there, an empty line is none. False if the text
 * is no such picture, or is too large. */
static bool read_among_spaces(cw_slice text, cw_slice symbols, int64_t columns, cw_board board)
{
    cw_slice first = cw_slice_trim(text);
    first = first.length > 0 ? cw_take_character(&first) : first;
    int64_t y = 0;
    const bool has_all_rows = count_filled_lines(text) == board.height;
    for (cw_slice row; take_row(&text, &row); y++) {
        y -= has_all_rows && row.length == 0;
        for (int64_t x = 0; row.length > 0; x++) {
            const cw_slice character = cw_take_character(&row);
            const uint8_t state =
                cw_slice_is(character, " ") ? 0 : live_state_of(character, symbols, first);
            if (x >= board.width * columns || (!state && !cw_slice_is(character, " ")) ||
                (state && y >= board.height))
                return false;
            if (!state)
                continue;
            uint8_t *cell = &board.cells[y * board.width + x / columns];
            if (x % columns != 0 && *cell != state)
                return false;
            *cell = state;
        }
    }
    return true;
}

/* The part of the printed pattern that is the grid. A matrix has its own size. */
static cw_rect printed_area(const cw_pattern *printed, cw_board start)
{
    if (printed->framed)
        return printed->frame;
    const cw_rect corner = !printed->placed ? printed->frame
                           : cw_grid_is_finite(&printed->space.grid)
                               ? cw_grid_rect(&printed->space.grid)
                               : (cw_rect){0};
    return (cw_rect){corner.x, corner.y, start.width, start.height};
}

static cw_status take_board(cw_pattern *printed, cw_board start, cw_diags *messages,
                            cw_reply *reply)
{
    CW_TRY(cw_pattern_flatten(printed, messages));
    const cw_rect area = printed_area(printed, start);
    const cw_rect bounds = cw_cells_bounds(&printed->cells);
    if (!cw_rect_covers(area, bounds))
        return cw_reply_fail(reply, "the program prints live cells outside the grid");
    reply->board = cw_board_of(&printed->cells, area);
    reply->is_shape = !printed->framed && !printed->placed && !cw_rect_is_empty(bounds) &&
                      bounds.x == area.x && bounds.y == area.y &&
                      !cw_rect_covers(printed->frame, area);
    return reply->board.cells ? CW_OK : CW_ERR_MEMORY;
}

/* Rows of '.' and 'O' pass for plaintext, which has no size. But rows of one length that are more
 * than the box round the live cells are a whole grid, as they would be in any other symbols. */
static bool is_whole_picture(const cw_loaded *printed, cw_slice text)
{
    const cw_rect frame = printed->pattern.frame;
    size_t cells = 0;
    for (size_t i = 0; i < text.length; i++)
        cells += !strchr(" \t\r\n", text.at[i]);
    return printed->format == &cw_format_plaintext && cells == cw_rect_area(frame) &&
           !cw_slice_has(text, '!') &&
           !cw_rect_covers(cw_cells_bounds(&printed->pattern.cells), frame);
}

static cw_status read_pattern(const cw_program *program, cw_slice text, cw_board start,
                              cw_reply *reply)
{
    cw_diags messages = {0};
    cw_loaded printed;
    cw_loaded_init(&printed);
    char name[] = "the program's output";
    const cw_load_options options = {.reading.symbols = cw_slice_of(program->style.symbols)};
    cw_status status =
        cw_load_text(&(cw_source){.name = name}, text, &options, &messages, &printed);
    if (status == CW_OK) {
        printed.pattern.framed |= is_whole_picture(&printed, text);
        status = take_board(&printed.pattern, start, &messages, reply);
    }
    if (status != CW_OK && status != CW_ERR_MEMORY && messages.count > 0) {
        const cw_diag *fault = &messages.items[messages.count - 1];
        status = cw_reply_fail(reply, "the program's output is not a grid: in line %zu, %s",
                               CW_MAX(fault->line, 1), fault->message);
    }
    cw_loaded_clear(&printed);
    cw_diags_clear(&messages);
    return status;
}

/* A program that reads the sizes first may print them first too, on one line more than the grid
 * has. */
static cw_slice without_size_line(cw_slice text, cw_board start)
{
    cw_slice rows = text;
    cw_slice line;
    int64_t first;
    int64_t second;
    if (!take_row(&rows, &line) || !cw_take_integer(&line, &first) ||
        !cw_slice_integer(line, &second) ||
        CW_MIN(first, second) != CW_MIN(start.width, start.height) ||
        CW_MAX(first, second) != CW_MAX(start.width, start.height))
        return text;
    return count_filled_lines(rows) == start.height ? rows : text;
}

static cw_status read_rows(const cw_program *program, cw_slice text, cw_board start,
                           cw_reply *reply)
{
    text = without_size_line(text, start);
    for (int64_t columns = 1; columns <= 2; columns++) {
        const cw_board board = cw_board_new(start.width, start.height);
        CW_TRY(board.cells ? CW_OK : CW_ERR_MEMORY);
        if (read_among_spaces(text, cw_slice_of(program->style.symbols), columns, board)) {
            reply->board = board;
            return CW_OK;
        }
        free(board.cells);
    }
    return cw_slice_trim(text).length > 0 ? read_pattern(program, text, start, reply)
                                          : cw_reply_fail(reply, "the program prints nothing");
}

cw_status cw_reply_read(const cw_program *program, cw_slice text, cw_board start, cw_reply *reply)
{
    if (text.length == 0)
        return cw_reply_fail(reply, "the program prints nothing");
    char *rows;
    CW_TRY(cw_only_json_grid(text, &rows));
    const cw_status status = read_rows(program, rows ? cw_slice_of(rows) : text, start, reply);
    free(rows);
    return status;
}
