#include "format/matrix/matrix.h"

#include <inttypes.h>
#include <string.h>

#include "base/choices.h"
#include "format/dense.h"
#include "format/matrix/reader.h"
#include "format/notes.h"
#include "os/path.h"
#include "pattern/measure.h"

const cw_named_style cw_styles[] = {
    {"spaces", {.separator = " "}},
    {"tabs", {.separator = "\t"}},
    {"digits", {.separator = ""}},
    {"csv", {.separator = ","}},
    {"semicolons", {.separator = ";"}},
    {"brackets", {.nesting = CW_NESTING_MATLAB, .separator = " "}},
    {"json", {.nesting = CW_NESTING_LISTS, .separator = ","}},
    {"braces", {.nesting = CW_NESTING_BRACES, .separator = ","}},
    {"numpy", {.nesting = CW_NESTING_STACKED, .separator = " "}},
    {"booleans", {.nesting = CW_NESTING_LISTS, .separator = ",", .dead = "false", .alive = "true"}},
    {"picture", {.dead = ".", .alive = "#"}},
    {NULL, {0}},
};

cw_status cw_style_named(const char *name, cw_diags *diags, cw_style *style)
{
    cw_choices choices = {.suggestion.typed = cw_slice_of(name)};
    for (const cw_named_style *each = cw_styles; each->name; each++) {
        if (cw_choices_offer(&choices, each->name)) {
            *style = each->style;
            style->required = true;
            return CW_OK;
        }
    }
    return cw_choices_refuse(&choices, "style", CW_DIAG_USAGE, CW_NOWHERE, diags);
}

void cw_style_suit_path(cw_style *style, const char *path)
{
    const cw_slice extension = cw_path_inner_extension(path);
    const bool is_csv = style->nesting == CW_NESTING_LINES && strpbrk(style->separator, ",;");
    const bool is_json = style->nesting == CW_NESTING_LISTS && style->symbols[0] == '\0' &&
                         (style->alive[0] == '\0' || strcmp(style->alive, "true") == 0);
    if (cw_slice_is_any_case(extension, ".csv") && !is_csv)
        *style = (cw_style){.separator = ","};
    if (cw_slice_is_any_case(extension, ".json") && !is_json)
        *style = (cw_style){.nesting = CW_NESTING_LISTS, .separator = ","};
}

/* Where a bracket opens the matrix on this line, maybe after "a[3][3] =" or "array("; or NULL. */
static const char *opening_bracket(cw_slice line)
{
    const size_t name = strcspn(line.at, "=,\n");
    if (name < line.length && line.at[name] == '=' && cw_is_letter(cw_slice_trim(line).at[0]))
        line = cw_slice_skip(line, name);
    const size_t before = strcspn(line.at, "[{\n");
    if (before >= line.length)
        return NULL;
    const cw_slice lead = cw_slice_trim((cw_slice){line.at, before});
    const char *inside = line.at + before + strspn(line.at + before, "[{ \t\n");
    const bool has_entries = strchr("]}", *inside) != NULL ||
                             cw_matrix_is_entry((cw_slice){inside, strcspn(inside, "]},; \t\n")});
    const bool introduced = lead.length == 0 || strchr("=(:", lead.at[lead.length - 1]);
    return has_entries && introduced ? line.at + before : NULL;
}

/* A row with one typo in it must still count as a row, so that the typo is reported. */
static bool is_mostly_numbers(cw_slice line)
{
    long entries_ahead = 0;
    long digits_ahead = 0;
    for (cw_slice rest = line; rest.length > 0;) {
        const cw_slice word = {rest.at, strcspn(rest.at, " \t,;|\n")};
        rest = cw_slice_skip(rest, word.length + 1);
        if (word.length > 0)
            entries_ahead += cw_matrix_is_entry(word) ? 1 : -1;
        for (size_t i = 0; i < word.length; i++)
            digits_ahead += cw_is_digit(word.at[i]) ? 1 : -1;
    }
    const bool only_empty_entries = cw_slice_only(line, ",;\" \t") && !cw_slice_only(line, " ");
    return entries_ahead > 0 || (digits_ahead > 0 && !cw_is_title(line)) || only_empty_entries;
}

typedef struct {
    cw_status (*read)(cw_matrix_reader *reader, cw_slice text); /* NULL if there is no matrix */
    const char *at;
    const char *line_start;
    cw_slice size_line; /* above a picture; or empty */
} start;

/* Whether rows of one length, with no blanks, use a few symbols between them. The reader of
 * pictures will refuse them, and ask which symbol is which state. */
static bool is_in_many_symbols(cw_slice line, cw_slice rest)
{
    enum { MOST_SYMBOLS = 8, ROWS_SEEN = 3 };
    bool seen[UINT8_MAX + 1] = {false};
    unsigned count = 0;
    unsigned rows = 0;
    const size_t width = cw_slice_trim(line).length;
    do {
        line = cw_slice_trim(line);
        if (line.length != width || cw_slice_has(line, ' '))
            return false;
        for (size_t i = 0; i < width; seen[(uint8_t)line.at[i++]] = true)
            count += !seen[(uint8_t)line.at[i]];
    } while (++rows < ROWS_SEEN && cw_take_nonblank_line(&rest, &line));
    return rows > 1 && count <= MOST_SYMBOLS;
}

/* The picture below a line or two of numbers, as puzzle sites give the size; or none. */
static start picture_below(cw_slice first_line, cw_slice rest)
{
    const char *const in_size = "0123456789 \t,xX";
    cw_slice size = first_line;
    cw_slice line = {0};
    if (cw_take_nonblank_line(&rest, &line) && cw_slice_integer(size, &(int64_t){0}) &&
        cw_slice_integer(line, &(int64_t){0})) {
        size = cw_slice_between(size.at, cw_slice_end(line));
        line = (cw_slice){0};
        cw_take_nonblank_line(&rest, &line);
    }
    const bool is_picture = line.length > 0 && cw_slice_only(first_line, in_size) &&
                            !is_mostly_numbers(line) && cw_is_picture_row(line) &&
                            strcspn(line.at, "0123456789\n") >= line.length;
    return is_picture ? (start){cw_matrix_read_picture, line.at, size.at, cw_slice_trim(size)}
                      : (start){0};
}

/* The line gives the height and the width in either order, or one of them. Further numbers, such as
 * a count of generations, are not looked at. */
static cw_status check_size_line(const cw_reading *reading, cw_slice line)
{
    const cw_rect frame = reading->pattern->frame;
    int64_t sides[2] = {0};
    cw_slice rest = line;
    cw_take_integer(&rest, &sides[0]);
    rest = cw_slice_skip(rest, cw_slice_span(rest, " \t\n,xX"));
    const bool has_both = cw_take_integer(&rest, &sides[1]);
    if (!(sides[0] == frame.height && (!has_both || sides[1] == frame.width)) &&
        !(sides[0] == frame.width && (!has_both || sides[1] == frame.height)))
        return cw_reading_refuse(reading, cw_take_until(&line, '\n'),
                                 "this is not the size of the picture below, which has %" PRId64
                                 " rows of %" PRId64 " cells",
                                 frame.height, frame.width);
    cw_note(reading->diags, CW_DIAG_SKIPPED_TEXT,
            cw_reading_place(reading, cw_take_until(&line, '\n')),
            "this line is taken as the size of the matrix, not as cells");
    return CW_OK;
}

/* Whether a spreadsheet's empty rows come first, and then a row of a picture. */
static bool starts_picture_with_empty_row(cw_slice line, cw_slice rest)
{
    const char *const separators = ",; \t";
    if (!cw_slice_only(line, separators))
        return false;
    while (cw_slice_only(line, separators) && cw_take_line(&rest, &line))
        continue;
    return !is_mostly_numbers(line) && cw_is_picture_row(line) && !cw_is_title(line) &&
           strcspn(line.at, "0123456789\n") >= line.length;
}

static start find_start(const cw_source *source)
{
    cw_slice line;
    int titles = 0;
    for (cw_slice rest = cw_source_text(source);
         titles < CW_MOST_TITLE_LINES && cw_take_line(&rest, &line);) {
        const char *bracket = opening_bracket(line);
        if (bracket)
            return (start){cw_matrix_read_brackets, bracket, .line_start = line.at};
        if (is_mostly_numbers(line)) {
            if (starts_picture_with_empty_row(line, rest))
                return (start){cw_matrix_read_picture, line.at, .line_start = line.at};
            const start picture = picture_below(line, rest);
            return picture.read ? picture
                                : (start){cw_matrix_read_lines, line.at, .line_start = line.at};
        }
        if (cw_slice_trim(line).length == 0)
            continue;
        if ((cw_is_picture_row(line) && !cw_is_title(line)) || is_in_many_symbols(line, rest))
            return (start){cw_matrix_read_picture, line.at, .line_start = line.at};
        if (!cw_is_title(line))
            break;
        titles++;
    }
    return (start){0};
}

static bool recognise(const cw_source *source)
{
    return find_start(source).read != NULL;
}

/* A spreadsheet pads its table with empty entries. If dead cells are written as zeros, that padding
 * is no part of the matrix; otherwise the empty entries are the dead cells. */
static cw_status set_frame(const cw_matrix_reader *reader)
{
    const cw_reading *reading = reader->reading;
    cw_pattern *pattern = reading->pattern;
    pattern->frame =
        reader->has_zero ? reader->filled : (cw_rect){0, 0, reader->width, reader->pen.y};
    if (cw_rect_is_empty(pattern->frame))
        return cw_reading_fail(reading, CW_DIAG_EMPTY_FILE, "the matrix has no cells");
    if (pattern->frame.width < reader->width || pattern->frame.height < reader->pen.y)
        cw_note(reading->diags, CW_DIAG_SKIPPED_TEXT, cw_in_file(reading->source->name),
                "empty rows and columns around the matrix are left out of its grid");
    pattern->framed = pattern->space.grid_assumed = true;
    return cw_grid_of_size(CW_PLANE, pattern->frame, reading->diags, &pattern->space.grid);
}

static cw_status read_matrix(const cw_reading *reading)
{
    const char *row = reading->options->symbols.length > 0
                          ? cw_first_row_in(reading->source, reading->options->symbols)
                          : NULL;
    const start found =
        row ? (start){cw_matrix_read_symbols, row, .line_start = row} : find_start(reading->source);
    if (!found.read)
        return cw_reading_fail(reading, CW_DIAG_BAD_PATTERN, "the file has no rows of states");
    cw_slice text;
    CW_TRY(cw_keep_titles_before(reading, (cw_slice){found.line_start, 0}, &text));

    cw_matrix_reader reader = {.reading = reading, .pen.cells = &reading->pattern->cells};
    CW_TRY(found.read(&reader, cw_slice_between(found.at, cw_slice_end(text))));
    CW_TRY(set_frame(&reader));
    return found.size_line.length > 0 ? check_size_line(reading, found.size_line) : CW_OK;
}

cw_style cw_style_as_written(const cw_pattern *pattern)
{
    cw_style style = pattern->notes.style;
    const unsigned highest = cw_cells_highest_state(&pattern->cells);
    /* A style that was only inherited from the input gives way rather than lose a state. */
    if (highest > 1)
        style.dead[0] = style.alive[0] = '\0';
    if (highest > cw_style_highest_state(&style))
        style.symbols[0] = '\0';
    const bool is_in_numbers = highest > 9 && style.symbols[0] == '\0';
    if (is_in_numbers && style.separator[0] == '\0')
        style.separator[0] = ' ';
    /* A single column of numbers would read back as digits run together. */
    if (is_in_numbers && cw_dense_area(pattern).width == 1 && style.nesting == CW_NESTING_LINES)
        style.nesting = CW_NESTING_STACKED;
    return style;
}

static cw_status write_matrix(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    const cw_rect area = cw_dense_area(pattern);
    CW_TRY(cw_dense_check(pattern, area, diags));
    const cw_style *asked = &pattern->notes.style;
    if (asked->required)
        CW_TRY(cw_format_check_states(pattern, cw_style_highest_state(asked), "this style", diags));
    const cw_style style = cw_style_as_written(pattern);
    cw_dense_write(&pattern->cells, area, &style, stream);
    return CW_OK;
}

unsigned cw_style_highest_state(const cw_style *style)
{
    unsigned symbols = 0;
    for (cw_slice rest = cw_slice_of(style->symbols); rest.length > 0; symbols++)
        cw_take_character(&rest);
    return symbols > 0                   ? symbols - 1
           : style->alive[0] != '\0'     ? 1
           : style->separator[0] == '\0' ? 9
                                         : CW_MAX_STATES - 1;
}

const cw_format cw_format_matrix = {
    .name = "matrix",
    .summary = "a rectangle of states: digits, CSV, JSON, brackets or a picture",
    .extensions = {".txt", ".csv", ".json"},
    .highest_state = 255,
    .recognise = recognise,
    .read = read_matrix,
    .write = write_matrix,
};
