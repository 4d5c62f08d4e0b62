#include "format/matrix/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "format/matrix/reader.h"
#include "format/notes.h"
#include "format/raster/raster.h"

#define BLANKS " \t\n"
#define BRACKETS "[]{}"

typedef struct {
    cw_slice rest;        /* of the text */
    const char *row_ends; /* the characters that end a row */
    char delimiter;       /* between entries; 0 for blanks */
    bool has_labels;      /* each row starts with its name or number */
} table;

/* A comma between digits is a decimal one if anything else parts the numbers. */
static char delimiter_of(cw_slice row)
{
    if (cw_slice_has(row, ';'))
        return ';';
    if (cw_slice_has(row, '\t') && !cw_slice_has(cw_slice_trim(row), ' ') &&
        !cw_slice_find(row, cw_slice_of(",\t")))
        return '\t';
    for (size_t i = 1; i + 1 < row.length; i++)
        if (cw_is_digit(row.at[i - 1]) && cw_is_blank(row.at[i])) {
            const cw_slice after = cw_slice_trim(cw_slice_skip(row, i));
            if (after.length > 0 && after.at[0] != ',')
                return '\0';
        }
    return cw_slice_has(row, ',') ? ',' : '\0';
}

/* A spreadsheet's errors, such as #N/A and #DIV/0!, start with the same sign. */
static bool is_comment(cw_slice row)
{
    row = cw_slice_trim(row);
    if (!cw_take_prefix(&row, "#"))
        return false;
    const size_t name = cw_slice_span(row, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const cw_slice after = cw_slice_skip(row, name);
    return !cw_slice_starts(row, "N/A") &&
           !(name > 0 && (cw_slice_starts(after, "!") || cw_slice_starts(after, "?")));
}

/* Passes over comments, and over rows that have nothing in them. */
static bool take_row(table *self, cw_slice *row)
{
    const bool in_brackets = strchr(self->row_ends, ']') != NULL;
    while (self->rest.length > 0) {
        if (in_brackets)
            self->rest = cw_slice_skip(self->rest, cw_slice_span(self->rest, BLANKS BRACKETS ",)"));
        *row = (cw_slice){self->rest.at,
                          CW_MIN(strcspn(self->rest.at, self->row_ends), self->rest.length)};
        self->rest = cw_slice_skip(self->rest, CW_MIN(row->length + 1, self->rest.length));
        const bool ends_call = in_brackets && cw_slice_starts(*row, "dtype"); /* as NumPy prints */
        if (!cw_slice_only(*row, BLANKS) && !is_comment(*row) && !ends_call)
            return true;
    }
    return false;
}

/* `entry` is bare. An empty one has no number. */
static bool read_entry(cw_slice entry, double *value)
{
    *value = NAN;
    if (entry.length == 0 || cw_raster_number(entry, value))
        return true;
    *value = cw_lower(entry.at[0]) == 't';
    return cw_matrix_is_boolean(entry);
}

/* Whether a table starts at `inside`, after `lead` and some brackets. Its first entry may be a word
 * such as nan, since a corner is often off the map; but not after a title, as in "Wet [true = 1]".
 */
static bool starts_table(cw_slice lead, cw_slice inside)
{
    lead = cw_slice_trim(lead);
    const bool is_title = lead.length > 0 && !strchr("=(", lead.at[lead.length - 1]);
    const cw_slice word = {inside.at, strcspn(inside.at, BLANKS ",;")};
    return cw_slice_span(inside, "0123456789-.") > 0 ||
           (!is_title && word.length > 0 && read_entry(word, &(double){0}));
}

typedef struct {
    int64_t entries, numbers, words;
    bool starts_empty; /* as the header does above a column of labels */
    bool counts_up;    /* the numbers are 0, 1, 2 ... or 1, 2, 3 ... */
} row_survey;

static row_survey survey(const table *self, cw_slice row)
{
    row_survey found = {.counts_up = true};
    double first = 0;
    for (cw_slice entry; cw_matrix_take_entry(&row, self->delimiter, &entry); found.entries++) {
        entry = cw_matrix_bare_entry(entry);
        double value;
        found.starts_empty |= found.entries == 0 && entry.length == 0;
        if (!read_entry(entry, &value)) {
            found.words++;
        } else if (entry.length > 0) {
            first = found.numbers == 0 ? value == 1 : first;
            found.counts_up &= value == first + (double)found.numbers++;
        }
    }
    return found;
}

/* Goes to the first row of numbers, which `first` describes. False if there is none. */
static bool find_table(const cw_source *source, table *self, row_survey *first)
{
    *self = (table){cw_source_text(source), .row_ends = "\n"};
    cw_slice row;
    for (int titles = 0; titles < CW_MOST_TITLE_LINES && take_row(self, &row); titles++) {
        const cw_slice from_bracket = cw_slice_skip(
            cw_slice_between(row.at, cw_slice_end(self->rest)), strcspn(row.at, "[{\n"));
        const cw_slice inside =
            cw_slice_skip(from_bracket, cw_slice_span(from_bracket, BLANKS "[{"));
        if (from_bracket.at[0] != '\n' &&
            starts_table(cw_slice_between(row.at, from_bracket.at), inside)) {
            const bool is_nested =
                strcspn(from_bracket.at + 1, "[{") < (size_t)(inside.at - from_bracket.at);
            *self = (table){inside, .row_ends = is_nested ? "]}" : "]};\n"};
            take_row(self, &row);
        }
        self->delimiter = delimiter_of(row);
        *first = survey(self, row);
        if (first->numbers > 0 && first->words < first->numbers + self->has_labels) {
            self->rest = cw_slice_between(row.at, cw_slice_end(cw_source_text(source)));
            return true;
        }
        self->has_labels = first->starts_empty && first->words > 0;
    }
    return false;
}

bool cw_has_row_of_numbers(const cw_source *source, int64_t width)
{
    table self;
    row_survey first;
    return find_table(source, &self, &first) && (first.entries > 1 || width == 1);
}

/* Rows of empty entries at the end are a spreadsheet's padding, unless the layer needs them. */
static int64_t count_rows(table self, int64_t wanted)
{
    int64_t rows = 0;
    int64_t filled = 0;
    for (cw_slice row; take_row(&self, &row);) {
        rows++;
        filled = cw_slice_only(row, BLANKS ",;") ? filled : rows;
    }
    return CW_MAX(filled, CW_MIN(rows, wanted));
}

static cw_status read_row(const cw_source *source, const table *self, cw_slice row, int64_t width,
                          cw_layer *layer, cw_diags *diags)
{
    const cw_slice whole = row;
    int64_t count = 0;
    cw_slice entry;
    if (self->has_labels)
        cw_matrix_take_entry(&row, self->delimiter, &entry);
    while (cw_matrix_take_entry(&row, self->delimiter, &entry)) {
        entry = cw_matrix_bare_entry(entry);
        double value;
        if (!read_entry(entry, &value))
            return cw_error(diags, CW_DIAG_BAD_LAYER, cw_at(source, entry), "this is not a number");
        CW_TRY(count < width ? cw_layer_append(layer, &value, 1) : CW_OK);
        count += count < width || entry.length > 0;
    }
    return count == width
               ? CW_OK
               : cw_error(diags, CW_DIAG_BAD_LAYER, cw_at(source, (cw_slice){whole.at, 0}),
                          "this row of the layer '%s' has %" PRId64
                          " numbers, and the grid is %" PRId64 " cells wide",
                          layer->name, count, width);
}

cw_status cw_read_numbers(const cw_source *source, cw_layer *layer, cw_diags *diags)
{
    table self;
    row_survey first = {0};
    find_table(source, &self, &first);
    const bool is_column = layer->height == 1 && first.entries < layer->width;
    const int64_t height = is_column ? layer->width : layer->height;
    cw_slice row;
    int64_t rows = count_rows(self, height);
    if (rows == height + 1 && first.counts_up) { /* pandas numbers the columns */
        take_row(&self, &row);
        self.has_labels = first.starts_empty;
        rows--;
    }
    if (rows != height)
        return cw_error(diags, CW_DIAG_BAD_LAYER, cw_in_file(source->name),
                        "the layer '%s' has %" PRId64 " rows, and the grid has %" PRId64,
                        layer->name, rows, height);
    for (; rows > 0 && take_row(&self, &row); rows--)
        CW_TRY(read_row(source, &self, row, is_column ? 1 : layer->width, layer, diags));
    return CW_OK;
}
