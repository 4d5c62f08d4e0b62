/* The patterns and expectations of a suite. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "input/read.h"
#include "os/path.h"
#include "pattern/measure.h"
#include "verify/suite/reader.h"
#include "verify/suite/wildcards.h"

/* Leaves `loaded->format` NULL if the file is no matrix with wildcards. */
static cw_status read_file_with_wildcards(const cw_suite_reader *reader, const char *path,
                                          cw_loaded *loaded, cw_cells *wildcards)
{
    cw_diags messages = {0};
    cw_source *source = NULL;
    cw_status status = cw_source_read(path, &messages, &source);
    if (status == CW_OK && strchr(source->text, '?'))
        status = cw_load_with_wildcards(source, &reader->loading, &messages, loaded, wildcards);
    if (status == CW_OK && wildcards->strip_count > 0) {
        cw_diags_move(reader->diags, &messages);
    } else {
        cw_loaded_clear(loaded);
        cw_loaded_init(loaded);
    }
    cw_source_free(source);
    cw_diags_clear(&messages);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

static cw_status read_file(const cw_suite_reader *reader, const cw_yaml *node, cw_loaded *loaded,
                           cw_cells *wildcards)
{
    CW_TRY(cw_suite_expect_text(reader, node, "'file'"));
    char *path = cw_path_join(reader->suite->folder, node->text.at);
    if (!path)
        return CW_ERR_MEMORY;
    cw_status status = cw_path_is_file(path) || cw_slice_find_any_case(cw_slice_of(path), ".zip/")
                           ? CW_OK
                           : cw_suite_refuse(reader, node, "there is no file '%s'", path);
    if (status == CW_OK && wildcards && !cw_path_is_special(path))
        status = read_file_with_wildcards(reader, path, loaded, wildcards);
    if (status == CW_OK && !loaded->format)
        status = cw_load_file(path, &reader->loading, reader->diags, loaded);
    free(path);
    return status;
}

/* Leaves `loaded->format` NULL if the text is not the name of a shipped pattern. */
static cw_status read_shipped(const cw_suite_reader *reader, cw_slice text, cw_loaded *loaded)
{
    char *path = NULL;
    if (cw_is_letter(text.at[0]) && !strpbrk(text.at, " \n!$"))
        CW_TRY(cw_find_shipped_pattern(reader->suite->options.search, text.at, &path));
    const cw_status status =
        path ? cw_load_file(path, &reader->loading, reader->diags, loaded) : CW_OK;
    free(path);
    return status;
}

/* Whether the scalar is written on several lines, which YAML has joined into one. */
static bool is_folded(const cw_yaml *node)
{
    const yaml_scalar_style_t style = node->style;
    cw_slice written = cw_yaml_spelling_of(node).value;
    if (style == YAML_FOLDED_SCALAR_STYLE)
        cw_take_until(&written, '\n');
    else if (style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE)
        written = (cw_slice){written.at + 1, written.length - CW_MIN(written.length, 2U)};
    return style != YAML_LITERAL_SCALAR_STYLE && cw_slice_has(cw_slice_trim(written), '\n') &&
           !cw_slice_has(cw_slice_trim(node->text), '\n');
}

/* Whether YAML's joining of lines has merged the pattern's rows. RLE and lists in brackets mark
 * their own rows, so for them a single row is genuine. */
static bool has_lost_rows(cw_slice text, const cw_pattern *pattern)
{
    const cw_rect area = pattern->framed ? pattern->frame : cw_cells_bounds(&pattern->cells);
    const bool marks_rows =
        cw_slice_has(text, '!') || (cw_slice_has(text, '[') && cw_slice_has(text, ','));
    return area.height == 0 || (area.height == 1 && !marks_rows);
}

/* Whether the text starts with a comment that could be cells, such as "#.#". */
static bool starts_with_drawn_comment(const char *text)
{
    return text[0] == '#' && text[strspn(text, "#. ")] == '\n';
}

/* Whether YAML has taken cells of an unquoted picture for a comment: at the end of its line, or in
 * the same column directly above or below it. */
static bool has_lost_cells(const cw_yaml *node)
{
    if (node->type != YAML_SCALAR_NODE || node->style != YAML_PLAIN_SCALAR_STYLE ||
        !cw_slice_only(node->text, "#. "))
        return false;
    const cw_slice extent = cw_yaml_extent(node);
    const char *after = cw_slice_end(extent) + strspn(cw_slice_end(extent), " ");
    const cw_slice line = cw_source_locate(node->source, extent.at).whole_line;
    const size_t column = (size_t)(extent.at - line.at);
    const char *above = line.at > node->source->text
                            ? cw_source_locate(node->source, line.at - 1).whole_line.at
                            : line.at;
    return starts_with_drawn_comment(after) ||
           (*after == '\n' && strspn(after + 1, " ") == column &&
            starts_with_drawn_comment(after + 1 + column)) ||
           (strspn(above, " ") == column && starts_with_drawn_comment(above + column));
}

static cw_status check_for_lost_cells(const cw_suite_reader *reader, const cw_yaml *node)
{
    if (!has_lost_cells(node))
        return CW_OK;
    cw_suite_refuse(reader, node, "YAML takes a '#' of this picture for the start of a comment");
    return cw_remedy(reader->diags, "put the row in quotes, or the rows below a '|'");
}

/* Takes the source over. */
static cw_status load_text(const cw_suite_reader *reader, cw_source *source, cw_loaded *loaded,
                           cw_cells *wildcards)
{
    const cw_status status =
        wildcards
            ? cw_load_with_wildcards(source, &reader->loading, reader->diags, loaded, wildcards)
            : cw_load_saved(source, &reader->loading, reader->diags, loaded);
    cw_source_free(source);
    return status;
}

static cw_status read_inline(const cw_suite_reader *reader, const cw_yaml *node, cw_loaded *loaded,
                             cw_cells *wildcards)
{
    cw_source *source;
    CW_TRY(cw_suite_inner_source(reader, node, &source));
    const cw_status status = load_text(reader, source, loaded, wildcards);
    if (status == CW_ERR_MEMORY || !is_folded(node) ||
        (status == CW_OK && !has_lost_rows(node->text, &loaded->pattern)))
        return status;
    cw_suite_refuse(reader, node, "YAML joins the lines of this pattern into one row");
    return cw_remedy(reader->diags, "put a '|' after the key, and the rows on the lines below it");
}

cw_status cw_suite_read_pattern(const cw_suite_reader *reader, const cw_yaml *node,
                                cw_loaded *loaded, cw_cells *wildcards)
{
    CW_TRY(check_for_lost_cells(reader, node));
    if (node->type == YAML_SEQUENCE_NODE) {
        for (size_t i = 0; i < node->item_count; i++)
            CW_TRY(check_for_lost_cells(reader, node->items[i]));
        cw_source *source;
        CW_TRY(cw_suite_list_source(reader, node, &source));
        return source ? load_text(reader, source, loaded, wildcards) : CW_OK;
    }
    if (node->type == YAML_MAPPING_NODE) {
        CW_TRY(cw_suite_expect_keys(reader, node, "a pattern", (const char *[]){"file", NULL}));
        return node->field_count > 0 ? read_file(reader, node->fields[0].value, loaded, wildcards)
                                     : cw_suite_refuse(reader, node, "the pattern is missing");
    }
    if (cw_slice_is(node->text, "empty"))
        return CW_OK;
    CW_TRY(read_shipped(reader, node->text, loaded));
    return loaded->format ? CW_OK : read_inline(reader, node, loaded, wildcards);
}

static cw_status allow_blank(const cw_suite_reader *reader, const cw_expectation *expectation)
{
    if (reader->suite->options.blanks_allowed)
        return CW_OK;
    cw_error(reader->diags, CW_DIAG_BLANK_RESULT, expectation->place, "a result is left blank");
    return cw_advise(reader->diags, CW_ADVICE_RECORD_RESULT, NULL);
}

static cw_status read_expected_pattern(const cw_suite_reader *reader, cw_field field,
                                       cw_expectation *into)
{
    into->pattern_field = field;
    into->has_pattern = into->from_file || !cw_yaml_is_blank(field.value);
    if (!into->has_pattern)
        return allow_blank(reader, into);
    return into->from_file
               ? read_file(reader, field.value, &into->expected, &into->wildcards)
               : cw_suite_read_pattern(reader, field.value, &into->expected, &into->wildcards);
}

static cw_status read_assertions(const cw_suite_reader *reader, const cw_yaml *mapping,
                                 cw_expectation *into)
{
    static const char *const keys[] = {CW_FIGURE_NAMES, "pattern", "file", "window", NULL};
    cw_status status = cw_suite_expect_keys(reader, mapping, "a result", keys);
    const cw_field pattern = cw_yaml_field(mapping, "pattern");
    const cw_field file = cw_yaml_field(mapping, "file");
    const cw_yaml *window = cw_yaml_field(mapping, "window").value;
    if (pattern.value && file.value)
        return cw_suite_refuse(reader, file.value, "give 'pattern' or 'file', not both");
    if (window)
        status = cw_worse(status, cw_suite_read_window(reader, window, &into->window));
    into->from_file = file.value != NULL;
    if (pattern.value || file.value)
        status = cw_worse(status, read_expected_pattern(reader, file.value ? file : pattern, into));
    for (unsigned figure = 0; figure < CW_FIGURES; figure++) {
        into->figure_fields[figure] = cw_yaml_field(mapping, keys[figure]);
        const cw_yaml *node = into->figure_fields[figure].value;
        if (!node)
            continue;
        into->has_figures = true;
        const bool has_no_bounds = figure == CW_BOUNDS && cw_yaml_says_null(node);
        status = cw_worse(status,
                          cw_yaml_is_blank(node) && !has_no_bounds
                              ? allow_blank(reader, into)
                              : cw_suite_read_figure(reader, node, figure, &into->figures[figure]));
    }
    if (status == CW_OK && !into->pattern_field.value && !into->has_figures)
        return cw_suite_refuse(reader, mapping, "this generation asserts nothing");
    return status;
}

static cw_status read_expectation(const cw_suite_reader *reader, cw_field field,
                                  cw_expectation *into)
{
    into->place = cw_yaml_place(field.key);
    CW_TRY(cw_suite_expect_text(reader, field.key, "a generation"));
    if (!cw_number_parse(field.key->text, into->steps))
        return cw_suite_refuse(reader, field.key, "'%.*s' is not a number of steps",
                               CW_SHOW(field.key->text));
    into->stands_alone = field.value->type != YAML_MAPPING_NODE;
    return into->stands_alone ? read_expected_pattern(reader, field, into)
                              : read_assertions(reader, field.value, into);
}

static int by_steps(const void *first, const void *second)
{
    const cw_expectation *a = first;
    const cw_expectation *b = second;
    const int order = mpz_cmp(a->steps, b->steps);
    return order ? order
                 : (a->place.text.at > b->place.text.at) - (a->place.text.at < b->place.text.at);
}

cw_status cw_suite_read_expectations(const cw_suite_reader *reader, const cw_yaml *mapping,
                                     cw_case *into)
{
    CW_TRY(cw_suite_expect(reader, mapping, YAML_MAPPING_NODE, "'expect'"));
    const size_t count = mapping->field_count;
    into->expectations = calloc(count + 1, sizeof *into->expectations);
    if (!into->expectations)
        return CW_ERR_MEMORY;
    cw_status status = CW_OK;
    for (size_t i = 0; i < count; i++) {
        cw_expectation *expectation = &into->expectations[into->expectation_count++];
        mpz_init(expectation->steps);
        cw_loaded_init(&expectation->expected);
        status = cw_worse(status, read_expectation(reader, mapping->fields[i], expectation));
        if (expectation->wildcards.strip_count > 0 && into->settings.comparison == CW_COMPARE_SHAPE)
            status = cw_worse(status, cw_error(reader->diags, CW_DIAG_BAD_SUITE, expectation->place,
                                               "a pattern with '?' cannot be compared by shape, so "
                                               "it needs 'compare: exact'"));
    }
    CW_TRY(status);
    qsort(into->expectations, count, sizeof *into->expectations, by_steps);
    for (size_t i = 1; i < count; i++)
        if (mpz_cmp(into->expectations[i].steps, into->expectations[i - 1].steps) == 0)
            status = cw_error(reader->diags, CW_DIAG_BAD_SUITE, into->expectations[i].place,
                              "this generation is given twice");
    return status;
}
