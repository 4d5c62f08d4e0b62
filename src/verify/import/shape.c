#include "verify/import/shape.h"

#include <string.h>

#include "format/matrix/matrix.h"
#include "format/notes.h"
#include "os/stream.h"
#include "verify/import/label.h"

#define DIGITS "0123456789"

static bool has_any(cw_slice text, const char *characters)
{
    for (; *characters; characters++)
        if (cw_slice_has(text, *characters))
            return true;
    return false;
}

/* Letters beyond ASCII, as in Greek and Chinese, by the first byte of their UTF-8. Blocks, dots and
 * emoji begin with other bytes. */
static bool has_foreign_letters(cw_slice line)
{
    for (size_t i = 0; i < line.length; i++) {
        const unsigned char byte = (unsigned char)line.at[i];
        if (byte >= 0xc3 && byte <= 0xed && byte != 0xe2)
            return true;
    }
    return false;
}

static bool has_one_symbol(cw_slice line)
{
    const cw_slice first = cw_take_character(&line);
    while (line.length > 0) {
        const cw_slice next = cw_take_character(&line);
        if (!cw_is_blank(next.at[0]) && !cw_slice_same(next, first))
            return false;
    }
    return true;
}

static size_t count_characters(cw_slice text)
{
    size_t count = 0;
    for (; text.length > 0; count++)
        cw_take_character(&text);
    return count;
}

/* Takes the next word that is not an arrow. */
static bool take_entry(cw_slice *rest, cw_slice *word)
{
    while (cw_take_word(rest, word))
        if (cw_find_arrow(*word).length != word->length)
            return true;
    return false;
}

/* Whether the line could be a row of a picture: its words are of one length, and use few letters.
 */
static bool is_picture_row(cw_slice line)
{
    size_t length = 0;
    bool only_letters = true;
    cw_slice word;
    for (cw_slice rest = line; take_entry(&rest, &word); length = count_characters(word)) {
        if ((length > 0 && count_characters(word) != length) || cw_is_title(word) ||
            has_any(word, ":=(){}[]\"'"))
            return false;
        for (size_t i = 0; i < word.length; i++)
            only_letters &= cw_is_letter(word.at[i]);
    }
    return length > 0 &&
           (only_letters ? cw_slice_only(line, "OoXx \t") : length > 1 || !cw_is_title(line));
}

static bool is_numbers(cw_slice line)
{
    cw_slice word;
    for (cw_slice rest = line; take_entry(&rest, &word);)
        if (!cw_slice_only(word, DIGITS ",;|"))
            return false;
    return has_any(line, DIGITS);
}

/* "[0, 1, 0]," as a program prints one row at a time. */
static cw_slice without_row_brackets(cw_slice line)
{
    const cw_slice row = cw_slice_trim(line);
    const char *close = cw_slice_find_last(row, ']');
    if (!cw_slice_starts(row, "[") || !close ||
        !cw_slice_only(cw_slice_between(close + 1, cw_slice_end(row)), ","))
        return line;
    const cw_slice inside = cw_slice_between(row.at + 1, close);
    return cw_slice_only(inside, DIGITS ", ") ? inside : line;
}

bool cw_looks_dead(cw_slice character)
{
    return cw_slice_find(cw_slice_of("0.-_!·□░⬜⚪○◻▢"), character) != NULL;
}

static bool is_horizontal_rule(cw_slice line)
{
    return line.length >= 3 && (cw_slice_only(line, "-") || cw_slice_only(line, "="));
}

/* A line of dashes can be a row of a picture as wide, unless that draws dead cells as dots. */
static bool is_row_of_dashes(cw_slice line, cw_slice neighbor, cw_slice symbols)
{
    return neighbor.length == line.length &&
           (!cw_slice_has(neighbor, '.') || cw_is_row_in(line, symbols));
}

bool cw_is_grid_row(cw_slice line, cw_slice symbols)
{
    if (line.length == 0)
        return false;
    if (cw_is_row_in(line, symbols) || is_numbers(without_row_brackets(line)))
        return true;
    return cw_find_arrow(line).length != line.length && !has_foreign_letters(line) &&
           !has_any(line, "(){}[]\"'") && !cw_slice_starts(line, "=") &&
           (has_one_symbol(line) || is_picture_row(line));
}

bool cw_starts_rle(cw_slice text)
{
    cw_slice line = cw_first_line(text);
    if (cw_slice_starts(line, "#CXRLE") || (cw_slice_has(line, '$') && !cw_slice_has(line, ' ')) ||
        (line.length > 1 && cw_slice_only(line, DIGITS "bo!") && line.at[line.length - 1] == '!'))
        return true;
    return cw_take_prefix(&line, "x") && cw_take_prefix(&line, "=") &&
           cw_take_integer(&line, &(int64_t){0}) && cw_take_prefix(&line, ",");
}

/* A row drawn in many symbols could also be a word. It counts as a row if the line beside it has
 * the same width. */
static bool could_be_row_beside(cw_slice line, cw_slice neighbor)
{
    const cw_slice bare = cw_bare_words(line);
    size_t letters = 0;
    for (size_t i = 0; i < bare.length; i++)
        letters += cw_is_letter(bare.at[i]);
    return line.length > 2 && line.length == neighbor.length && !has_any(line, " \t:=(){}[]\"',") &&
           !has_foreign_letters(line) && letters < line.length &&
           (letters < 4 || letters < bare.length) && cw_read_label(line).kind == CW_LABEL_NONE;
}

bool cw_starts_grid(cw_slice line, cw_slice rest, cw_slice symbols)
{
    const cw_slice below = cw_first_line(rest);
    if (is_horizontal_rule(line) && !is_row_of_dashes(line, below, symbols))
        return false;
    return cw_is_grid_row(line, symbols) || cw_starts_rle(line) ||
           (could_be_row_beside(line, below) && could_be_row_beside(below, line));
}

/* Whether the line is a row like the one above, and then a remark: ".#.#  (2 cells)". A run of
 * marks that Markdown uses is not taken for one. */
static bool is_row_with_remark(cw_slice above, cw_slice line, cw_slice symbols)
{
    cw_slice row;
    return cw_take_word(&line, &row) && row.length > 3 && row.length == above.length &&
           !cw_slice_only(row, "#") && !cw_slice_only(row, "*") && !cw_slice_only(row, "-") &&
           cw_is_grid_row(row, symbols) && cw_read_label(line).kind == CW_LABEL_NONE;
}

/* Whether the line is the next row of a grid. A line of dashes is a row below a picture of the same
 * width or below a line of sizes, and otherwise a horizontal rule. A row with a typing
 * error or a remark still counts, so that the error is reported. */
static bool goes_on(cw_slice above, cw_slice line, cw_slice symbols)
{
    if (is_horizontal_rule(line))
        return is_numbers(above) ? !cw_slice_only(above, "01 \t,")
                                 : is_row_of_dashes(line, above, symbols);
    return cw_is_grid_row(line, symbols) || could_be_row_beside(line, above) ||
           is_row_with_remark(above, line, symbols) ||
           (is_numbers(above) && line.length == above.length && cw_is_digit(line.at[0]) &&
            !has_any(line, ":."));
}

/* Text that is copied from a browser may have a blank line after every row. */
static bool take_spaced_row(cw_slice first, cw_slice symbols, cw_slice *rest, cw_slice *line)
{
    cw_slice after = *rest;
    const cw_slice gap = cw_slice_trim(cw_take_until(&after, '\n'));
    const cw_slice next = cw_take_until(&after, '\n');
    const cw_slice row = cw_slice_trim(next);
    if (gap.length > 0 || row.length != cw_slice_trim(first).length || is_horizontal_rule(row) ||
        !cw_is_grid_row(row, symbols) || cw_is_grid_row(cw_first_line(after), symbols) ||
        (cw_slice_has(row, ' ') && has_one_symbol(row) && !is_numbers(row)))
        return false;
    *rest = after;
    *line = next;
    return true;
}

cw_slice cw_take_rows(cw_slice first, cw_slice symbols, cw_slice *rest)
{
    const bool is_rle = cw_starts_rle(first);
    cw_slice last = first;
    while (!is_rle && take_spaced_row(first, symbols, rest, &last))
        continue;
    cw_slice line;
    for (cw_slice after = *rest; cw_take_line(&after, &line); *rest = after, last = line) {
        const cw_slice row = cw_slice_trim(line);
        if (is_rle ? cw_slice_has(last, '!') || row.length == 0 ||
                         (cw_slice_has(row, ' ') && !cw_starts_rle(row))
                   : !goes_on(cw_slice_trim(last), row, symbols))
            break;
    }
    return cw_slice_between(first.at, cw_slice_end(last));
}

/* The length of the number, truth value or quoted row at the front of the text, or 0. */
static size_t entry_length(cw_slice text)
{
    static const char *const truths[] = {"true", "false"};
    for (size_t i = 0; i < CW_COUNT(truths); i++)
        if (cw_slice_starts_any_case(text, truths[i]))
            return strlen(truths[i]);
    const size_t digits = cw_slice_span(text, DIGITS);
    if (digits > 0 && text.at[digits] == '.') /* as NumPy prints a float */
        return digits + 1 + cw_slice_span(cw_slice_skip(text, digits + 1), "0");
    if (text.at[0] != '"' && text.at[0] != '\'')
        return digits;
    const size_t length = strcspn(text.at + 1, "\"'\n");
    const cw_slice inside = {text.at + 1, length};
    return text.at[length + 1] == text.at[0] &&
                   (cw_slice_only(inside, " ") ||
                    cw_is_grid_row(cw_slice_trim(inside), (cw_slice){"", 0}))
               ? length + 2
               : 0;
}

/* The length of the list of cells, or of such lists, at the front of the text; or 0. */
static size_t list_length(cw_slice text)
{
    size_t entries = 0;
    int depth = 0;
    for (cw_slice rest = text; rest.length > 0 && depth <= 2;) {
        const size_t length = entry_length(rest);
        const bool is_fraction = length > 0 && cw_is_digit(rest.at[length]);
        if (is_fraction || (length == 0 && !strchr("[]{},; \t\n", rest.at[0])))
            break;
        entries += length > 0 || (depth == 1 && strchr("[{", rest.at[0]));
        depth += length > 0 ? 0 : strchr("[{", rest.at[0]) ? 1 : strchr("]}", rest.at[0]) ? -1 : 0;
        rest = cw_slice_skip(rest, CW_MAX(length, 1));
        if (depth == 0)
            return entries > 1 ? (size_t)(rest.at - text.at) : 0;
    }
    return 0;
}

/* "[]" is the empty grid where it ends a line and is no part of a type, as in "int[]". */
cw_slice cw_find_bracketed_grid(cw_slice line, cw_slice page)
{
    for (const char *at = line.at; at < cw_slice_end(line); at++) {
        if (*at != '[' && *at != '{')
            continue;
        const size_t length = list_length(cw_slice_between(at, cw_slice_end(page)));
        if (length > 0)
            return (cw_slice){at, length};
        const cw_slice end = cw_slice_trim(cw_slice_between(at, cw_slice_end(line)));
        if ((cw_slice_is(end, "[]") || cw_slice_is(end, "[[]]")) &&
            (at == line.at || at[-1] == ' '))
            return end;
    }
    return (cw_slice){0};
}

static size_t count_entries(cw_slice row)
{
    size_t count = 0;
    for (cw_slice word; take_entry(&row, &word);)
        count++;
    return count;
}

int64_t cw_count_cells(cw_slice row)
{
    const size_t words = count_entries(row);
    return (int64_t)(words > 1 ? words : count_characters(cw_slice_trim(row)));
}

/* Up to four numbers from the lines above and below a grid: its sizes, and the steps. */
typedef struct {
    int64_t items[4];
    size_t count;
} numbers;

static bool take_numbers(cw_slice line, numbers *found)
{
    for (cw_slice word; cw_take_word(&line, &word); found->count++)
        if (found->count == CW_COUNT(found->items) || !cw_slice_only(word, DIGITS) ||
            (word.length > 1 && word.at[0] == '0') ||
            !cw_slice_integer(word, &found->items[found->count]))
            return false;
    return true;
}

static bool remove_number(numbers *found, int64_t number)
{
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i] == number) {
            found->items[i] = found->items[--found->count];
            return true;
        }
    }
    return false;
}

/* The size of rows that are all of one width; else all zero. */
static cw_rect measure(cw_slice rows)
{
    cw_rect size = {0};
    for (cw_slice row; cw_take_line(&rows, &row); size.height++) {
        if (size.height > 0 && cw_count_cells(row) != size.width)
            return (cw_rect){0};
        size.width = cw_count_cells(row);
    }
    return size;
}

/* Whether a line of numbers could be the grid's first row, and not its sizes. If the line is as
 * wide as the rows, it is sizes only if it has a number above 1 and the rows have none. */
static bool could_be_row(cw_slice line, cw_slice rows, cw_rect size)
{
    if (cw_count_cells(line) != size.width || !has_any(rows, DIGITS))
        return false;
    return !cw_slice_only(rows, "01 \t\n") || cw_slice_only(line, "01 \t");
}

/* Removes the grid's height and width from the numbers, and says whether they were there. One size
 * is enough for a square, or if it is the only number. A single number above a picture that is not
 * its height is left as the steps. */
static bool remove_sizes(numbers *found, cw_rect size, cw_slice rows)
{
    const bool is_alone = found->count == 1;
    const bool has_height = remove_number(found, size.height);
    const bool has_width = remove_number(found, size.width);
    return has_height ? has_width || size.width == size.height || is_alone
                      : is_alone && !has_any(rows, DIGITS);
}

/* The rows without their last line, if that line is one number and cannot be a row. The number is
 * added to `found`. */
static cw_slice without_last_number(cw_slice rows, numbers *found)
{
    const char *line_end = cw_slice_find_last(rows, '\n');
    if (!line_end)
        return rows;
    const cw_slice above = cw_slice_between(rows.at, line_end);
    const cw_slice last = cw_slice_between(line_end + 1, cw_slice_end(rows));
    numbers own = {0};
    const bool could_be_short_row = cw_slice_only(rows, "01\n") && !cw_slice_is(last, "1");
    if (measure(rows).height > 0 || could_be_short_row || !take_numbers(last, &own) ||
        own.count != 1)
        return rows;
    return measure(above).height > 0 && take_numbers(last, found) ? above : rows;
}

cw_slice cw_without_sizes(cw_slice rows, int64_t *steps)
{
    numbers left = {0};
    cw_slice grid = without_last_number(rows, &left);
    numbers before = {0};
    cw_slice line;
    for (cw_slice rest = rows;
         cw_take_line(&rest, &line) && take_numbers(line, &before) && rest.length > 0;) {
        numbers found = before;
        const cw_slice below = without_last_number(rest, &found);
        const cw_rect size = measure(below);
        if (size.height == 0 || could_be_row(line, below, size) ||
            !remove_sizes(&found, size, below))
            continue;
        left = found;
        grid = below;
        break;
    }
    *steps = left.count == 0   ? CW_STEPS_NOT_GIVEN
             : left.count == 1 ? left.items[0]
                               : CW_STEPS_UNCLEAR;
    return grid;
}

cw_slice cw_take_sized_grid(cw_slice *rows)
{
    cw_slice below = *rows;
    cw_slice line;
    numbers sizes = {0};
    if (!cw_take_line(&below, &line) || !take_numbers(line, &sizes))
        return (cw_slice){0};
    for (size_t i = 0; i < CW_MIN(sizes.count, (size_t)2); i++) {
        cw_slice rest = below;
        int64_t height = 0;
        while (height < sizes.items[i] && cw_take_line(&rest, &line))
            height++;
        if (height == 0 || height < sizes.items[i])
            continue;
        const cw_slice grid = cw_slice_between(rows->at, cw_slice_end(line));
        if (cw_without_sizes(grid, &(int64_t){0}).at == below.at) {
            *rows = rest;
            return grid;
        }
    }
    return (cw_slice){0};
}

/* Counts the grids with sizes at the front of the rows. `*end` is what comes after them. */
static int64_t count_sized_grids(cw_slice rows, cw_slice *end)
{
    int64_t count = 0;
    for (*end = rows; cw_take_sized_grid(end).at;)
        count++;
    return count;
}

cw_slice cw_find_batch(cw_slice rows)
{
    cw_slice below = rows;
    cw_slice end;
    int64_t stated;
    if (cw_slice_integer(cw_take_until(&below, '\n'), &stated) && stated > 0 &&
        count_sized_grids(below, &end) == stated && end.length == 0)
        return below;
    const int64_t count = count_sized_grids(rows, &end);
    if (end.length == 0)
        return count > 1 ? rows : (cw_slice){0};
    const bool ends_in_zeros = count > 0 && cw_slice_only(end, "0 ") && count_entries(end) > 1;
    return ends_in_zeros ? cw_slice_between(rows.at, end.at) : (cw_slice){0};
}

/* Each grid has an equal share of the row's words. */
static cw_slice column_of(cw_slice row, size_t column, size_t columns)
{
    const size_t share = count_entries(row) / columns;
    cw_slice word = {row.at, 0};
    for (size_t i = 0; i < column * share; i++)
        take_entry(&row, &word);
    const char *begin = take_entry(&row, &word) ? word.at : row.at;
    for (size_t i = 1; i < share; i++)
        take_entry(&row, &word);
    return share > 0 ? cw_slice_between(begin, cw_slice_end(word)) : (cw_slice){begin, 0};
}

bool cw_has_columns(cw_slice rows, size_t columns)
{
    for (cw_slice row; cw_take_line(&rows, &row);)
        for (size_t i = 1; i < columns; i++)
            if (count_entries(row) % columns != 0 || cw_count_cells(column_of(row, 0, columns)) !=
                                                         cw_count_cells(column_of(row, i, columns)))
                return false;
    return true;
}

bool cw_has_one_arrow(cw_slice rows)
{
    size_t arrows = 0;
    for (cw_slice row; cw_take_line(&rows, &row);)
        arrows += cw_find_arrow(row).at != NULL;
    return arrows == 1;
}

cw_status cw_copy_rows(cw_slice rows, size_t column, size_t columns, char **text)
{
    size_t indent = SIZE_MAX;
    cw_slice row;
    for (cw_slice rest = rows; cw_take_line(&rest, &row);)
        if (cw_slice_trim(row).length > 0)
            indent = CW_MIN(indent, cw_slice_span(row, " \t"));
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    while (cw_take_line(&rows, &row)) {
        if (cw_slice_trim(row).length == 0)
            continue;
        row = columns == 1 ? without_row_brackets(cw_slice_skip(row, indent))
                           : column_of(row, column, columns);
        fwrite(row.at, 1, row.length, builder.stream);
        fputc('\n', builder.stream);
    }
    return cw_text_end(&builder, text);
}
