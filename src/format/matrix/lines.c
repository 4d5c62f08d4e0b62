/* Matrices with a row on each line: digits apart or run together, and CSV. */
#include <string.h>

#include "format/matrix/reader.h"
#include "format/notes.h"

typedef struct {
    char delimiter; /* 0 for blanks */
    bool labelled;  /* each row starts with its number */
} columns;

static cw_status read_entries(cw_matrix_reader *reader, cw_slice row, const void *context)
{
    const columns *layout = context;
    if (layout->labelled)
        cw_matrix_take_entry(&row, layout->delimiter, &(cw_slice){0});
    for (cw_slice entry; cw_matrix_take_entry(&row, layout->delimiter, &entry);)
        CW_TRY(cw_matrix_add_entry(reader, entry));
    return CW_OK;
}

/* Whether the pieces between separators are numbered 0, 1, 2 ... (at least `fewest` of them) or 1,
 * 2, 3 ... (at least three, because "1, 2" could well be cells). */
static bool counts_up(cw_slice text, char separator, int64_t fewest)
{
    int64_t first = 0;
    int64_t count = 0;
    for (text = cw_slice_trim(text); text.length > 0; count++) {
        cw_slice piece = separator ? cw_take_until(&text, separator) : cw_take_any_word(&text);
        int64_t number;
        piece = cw_slice_trim(piece);
        cw_take_prefix(&piece, "\"");
        if (cw_slice_span(piece, "0123456789") == 0 || !cw_take_integer(&piece, &number))
            return false;
        first = count == 0 ? number : first;
        if (first > 1 || number != first + count)
            return false;
    }
    return count >= (first == 0 ? fewest : 3);
}

static bool has_empty_corner(cw_slice header, char delimiter)
{
    if (!delimiter)
        return cw_slice_starts(header, "\"\" ");
    return cw_slice_has(header, delimiter) &&
           cw_slice_only(cw_take_until(&header, delimiter), "\" ");
}

/* Whether a header has a label for every entry of the row but the first, as when R or pandas leaves
 * out the corner. Unlike the words of a title, each is a letter or ends in a number. */
static bool lacks_corner(cw_slice header, cw_slice row, char delimiter)
{
    int64_t labels = 0;
    cw_slice entry;
    for (; cw_matrix_take_entry(&header, delimiter, &entry); labels++) {
        entry = cw_matrix_bare_entry(entry);
        if (entry.length == 0 || (entry.length > 1 && !cw_is_digit(entry.at[entry.length - 1])))
            return false;
    }
    int64_t entries = 0;
    while (cw_matrix_take_entry(&row, delimiter, &entry))
        entries++;
    return labels > 1 && labels == entries - 1;
}

static cw_slice line_above(const cw_source *source, const char *line)
{
    return line > source->text ? cw_source_locate(source, line - 1).whole_line : (cw_slice){0};
}

/* The first row or column counts up, and no empty corner shows that it holds labels. It is refused
 * if it runs far past the states of all the other cells, and is otherwise read as cells. */
static cw_status question_labels(const cw_matrix_reader *reader, cw_slice where, bool is_row)
{
    enum { FEWEST_LABELS = 5 };
    const cw_reading *reading = reader->reading;
    const cw_cells *cells = &reading->pattern->cells;
    const int64_t count = is_row ? reader->width : reader->pen.y;
    const int64_t lines = is_row ? reader->pen.y : reader->width;
    bool is_far_past = count >= FEWEST_LABELS && lines > 1;
    for (int64_t i = 0; is_far_past && i < count; i++)
        for (int64_t line = 1; is_far_past && line < lines; line++)
            is_far_past =
                cw_cells_at(cells, is_row ? i : line, is_row ? line : i) < (count + 1) / 2;
    const cw_place place = cw_reading_place(reading, where);
    const char *first = is_row ? "row" : "column";
    const char *others = is_row ? "columns" : "rows";
    if (is_far_past) {
        cw_error(reading->diags, CW_DIAG_MAYBE_HEADER, place,
                 "the first %s seems to number the %s, but it could also be cells", first, others);
        return cw_remedy(reading->diags,
                         "remove it; or, if it is cells, separate all entries with spaces");
    }
    if (is_row)
        cw_warn(reading->diags, CW_DIAG_MAYBE_HEADER, place,
                "this row is read as cells; remove it if it numbers the columns");
    else
        cw_note(reading->diags, CW_DIAG_MAYBE_HEADER, place,
                "the first column is read as cells; remove it if it numbers the rows");
    return CW_OK;
}

/* pandas and R save a table with its rows numbered, under a header whose corner is empty or left
 * out. A `delimiter` of 0 stands for blanks, between which numbers are otherwise always cells. */
static cw_status read_table(cw_matrix_reader *reader, cw_slice text, char delimiter)
{
    const cw_reading *reading = reader->reading;
    cw_slice below = text;
    const cw_slice first_row = cw_take_until(&below, '\n');
    cw_slice past_corner = first_row;
    const bool has_corner = has_empty_corner(first_row, delimiter);
    if (has_corner)
        cw_take_until(&past_corner, (char)(delimiter ? delimiter : ' '));
    const cw_slice second_row = {below.at, CW_MIN(strcspn(below.at, "\n"), below.length)};
    const bool numbered_header = counts_up(past_corner, delimiter, 2) &&
                                 (has_corner || lacks_corner(first_row, second_row, delimiter)) &&
                                 counts_up(below, '\n', has_corner ? 1 : 2);
    const cw_slice above = line_above(reading->source, text.at);
    const bool named_header = (has_empty_corner(above, delimiter) ||
                               (cw_is_title(above) && lacks_corner(above, first_row, delimiter))) &&
                              counts_up(text, '\n', 2);
    const columns layout = {delimiter, numbered_header || named_header};
    if (layout.labelled)
        cw_note(reading->diags, CW_DIAG_SKIPPED_TEXT, cw_reading_place(reading, first_row),
                "the numbers of the rows and columns are taken as labels, not as cells");
    CW_TRY(cw_matrix_read_rows(reader, numbered_header ? below : text, read_entries, &layout));
    if (layout.labelled || !delimiter)
        return CW_OK;
    if (counts_up(first_row, delimiter, 3))
        CW_TRY(question_labels(reader, first_row, true));
    if (cw_slice_has(first_row, delimiter) && counts_up(text, '\n', 3))
        CW_TRY(question_labels(reader, (cw_slice){first_row.at, 1}, false));
    return CW_OK;
}

/* How many cells a row has, whether they are apart or run together. */
static int64_t width_of(cw_slice row)
{
    row = cw_slice_trim(row);
    int64_t entries = 0;
    for (cw_slice rest = row; rest.length > 0; entries++) {
        rest = cw_slice_skip(rest, CW_MIN(strcspn(rest.at, " \t,;\n"), rest.length));
        rest = cw_slice_skip(rest, cw_slice_span(rest, " \t,;"));
    }
    return entries == 1 ? (int64_t)row.length : entries;
}

/* Puzzle sites put the size on a first line. A line that is as wide as the matrix is a row. */
static cw_slice skip_size_line(const cw_reading *reading, cw_slice text)
{
    cw_slice rows = text;
    cw_slice first_line = cw_take_until(&rows, '\n');
    /* A spreadsheet pads the line with empty entries, which are no cells if dead ones are zeros. */
    while (first_line.length > 0 && strchr(",;", first_line.at[first_line.length - 1]) &&
           cw_slice_has(rows, '0'))
        first_line.length--;
    int64_t sizes[2];
    if (cw_slice_integer(first_line, &sizes[0]) && sizes[0] > 1)
        sizes[1] = sizes[0];
    else if (!cw_read_position(first_line, &sizes[0], &sizes[1]))
        return text;
    int64_t height = 0;
    cw_slice last_row = {0};
    for (cw_slice rest = rows, row; cw_take_nonblank_line(&rest, &row); height++)
        last_row = row;
    const int64_t width = width_of(last_row);
    if (height == 0 || width == width_of(first_line) ||
        !((sizes[0] == height && sizes[1] == width) || (sizes[0] == width && sizes[1] == height)))
        return text;
    cw_note(reading->diags, CW_DIAG_SKIPPED_TEXT, cw_reading_place(reading, first_line),
            "this line is taken as the size of the matrix, not as cells");
    return rows;
}

static cw_status read_digits(cw_matrix_reader *reader, cw_slice row, const void *context)
{
    (void)context;
    return cw_matrix_add_digits(reader, cw_slice_trim(row));
}

static char delimiter_of(cw_slice text, cw_slice first_row)
{
    for (const char *each = ";,|"; *each != '\0'; each++)
        if (cw_slice_has(first_row, *each))
            return *each;
    /* Tabs delimit, so that an entry may be empty, unless they only indent rows or line them up. */
    cw_slice line;
    bool has_inner_tab = false;
    for (cw_slice rest = text; cw_take_line(&rest, &line);) {
        if (cw_slice_has(cw_slice_trim(line), ' '))
            return '\0';
        has_inner_tab |= cw_slice_has(cw_slice_trim(line), '\t');
    }
    return has_inner_tab || (cw_slice_has(text, '\t') && !cw_slice_has(text, '0')) ? '\t' : '\0';
}

cw_status cw_matrix_read_lines(cw_matrix_reader *reader, cw_slice text)
{
    cw_style *style = &reader->reading->pattern->notes.style;
    text = skip_size_line(reader->reading, text);
    cw_slice rest = text;
    const cw_slice first_row = cw_slice_trim(cw_take_until(&rest, '\n'));
    const char delimiter = delimiter_of(text, first_row);
    if (delimiter) {
        style->separator[0] = delimiter;
        reader->has_tabbed_cells = delimiter == '\t';
        return read_table(reader, text, delimiter);
    }
    rest = first_row;
    const cw_slice first_entry = cw_take_any_word(&rest);
    const bool has_stray = !cw_matrix_is_entry(first_entry);
    if (rest.length == 0 && first_entry.length > 1 &&
        (has_stray || cw_slice_only(first_entry, "0123456789"))) {
        style->separator[0] = '\0';
        return cw_matrix_read_rows(reader, text, read_digits, NULL);
    }
    memset(style->separator, ' ', CW_MIN(cw_slice_span(rest, " "), sizeof style->separator - 1));
    return read_table(reader, text, '\0');
}
