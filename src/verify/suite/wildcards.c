/* The matrix is read twice by the ordinary reader, with two different cells in place of `?`. The
 * wildcards are where the two results differ, whatever the layout of the text. */
#include "verify/suite/wildcards.h"

#include <stdlib.h>
#include <string.h>

#include "os/stream.h"
#include "pattern/measure.h"
#include "verify/grid/board.h"

static cw_status load_with(const cw_source *source, cw_slice cell, const cw_load_options *options,
                           cw_diags *diags, cw_loaded *loaded)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    for (const char *at = source->text; *at != '\0'; at++)
        fwrite(*at == '?' ? cell.at : at, 1, *at == '?' ? cell.length : 1, builder.stream);
    char *text;
    CW_TRY(cw_text_end(&builder, &text));
    const cw_status status = cw_load_text(source, cw_slice_of(text), options, diags, loaded);
    free(text);
    return status;
}

/* Some cell in the text's own notation, to put in place of '?'. The last one is taken, since the
 * text may begin with a title. */
static cw_slice some_cell(const cw_source *source)
{
    cw_slice last = cw_slice_of("0");
    for (cw_slice rest = cw_source_text(source); rest.length > 0;) {
        const cw_slice character = cw_take_character(&rest);
        if (!strchr("? \t\n,;|[]{}()\"'`", *character.at) && !cw_slice_is(character, "\ufe0f"))
            last = character;
    }
    const bool has_words = cw_slice_find_any_case(cw_source_text(source), "true") ||
                           cw_slice_find_any_case(cw_source_text(source), "false");
    return has_words ? cw_slice_of("0") : last;
}

static cw_slice another_cell(const cw_style *style, cw_slice cell)
{
    const char *cells = style->symbols[0] != '\0' ? style->symbols : "01";
    if (style->symbols[0] == '\0' && style->alive[0] != '\0' && !cw_is_digit(*cell.at))
        return cw_slice_of(cw_slice_is(cell, style->alive) ? style->dead : style->alive);
    cw_slice other = cell;
    for (cw_slice rest = cw_slice_of(cells); rest.length > 0;) {
        const cw_slice each = cw_take_character(&rest);
        /* A space would be lost at the end of a row, so it is the last choice. */
        if (!cw_slice_same(each, cell) && (cw_slice_same(other, cell) || cw_slice_is(other, " ")))
            other = each;
    }
    return other;
}

/* Marks the cells in which two patterns with the same frame differ. */
static cw_status mark_differences(const cw_pattern *a, const cw_pattern *b, cw_cells *marks)
{
    const cw_rect area = cw_cells_compare(&a->cells, &b->cells).area;
    const size_t width = (size_t)area.width;
    uint8_t *rows = malloc(2 * width + 1);
    cw_status status = rows ? CW_OK : CW_ERR_MEMORY;
    for (int64_t y = area.y; status == CW_OK && y < area.y + area.height; y++) {
        cw_cells_row(&a->cells, area.x, y, width, rows);
        cw_cells_row(&b->cells, area.x, y, width, rows + width);
        for (size_t x = 0; x < width; x++)
            rows[x] = rows[x] != rows[width + x];
        status = cw_cells_append(marks, area.x, y, rows, width);
    }
    free(rows);
    return status;
}

static cw_status find_wildcards(const cw_source *source, cw_slice cell,
                                const cw_load_options *options, cw_diags *diags, cw_pattern *first,
                                cw_cells *wildcards)
{
    cw_loaded second;
    cw_loaded_init(&second);
    cw_diags repeated_messages = {0};
    cw_status status = load_with(source, another_cell(&first->notes.style, cell), options,
                                 &repeated_messages, &second);
    const bool is_alike =
        status == CW_OK && memcmp(&first->frame, &second.pattern.frame, sizeof first->frame) == 0;
    if (is_alike)
        status = mark_differences(first, &second.pattern, wildcards);
    else if (status != CW_ERR_MEMORY)
        status = cw_error(diags, CW_DIAG_BAD_SUITE,
                          cw_at(source, (cw_slice){strchr(source->text, '?'), 1}),
                          "it is not clear which cells are '?'; write every cell of each row");
    cw_diags_clear(&repeated_messages);
    cw_loaded_clear(&second);
    return status == CW_OK ? cw_cells_erase(&first->cells, wildcards, &(bool){false}) : status;
}

static bool is_a_symbol(const cw_load_options *options)
{
    if (options->reading.symbols.length > 0)
        return cw_slice_has(options->reading.symbols, '?');
    const cw_appearance *appearance = cw_legend_appearance(options->legend);
    return appearance && cw_slice_has(appearance->symbols, '?');
}

/* A picture of dots and Os passes for plaintext too, which has a '?' only in its comments. */
static bool has_wildcard_in_plaintext(const cw_source *source)
{
    cw_slice line;
    for (cw_slice rest = cw_source_text(source); cw_take_line(&rest, &line);)
        if (cw_slice_has(line, '?') && cw_slice_only(line, "?.Oo* \t"))
            return true;
    return false;
}

/* Whether the text is a matrix once each '?' is replaced by `cell`. A faulty matrix counts, so that
 * its real fault is reported and not the '?'. */
static cw_status is_matrix_with(const cw_source *source, cw_slice cell,
                                const cw_load_options *options, bool *is_matrix)
{
    cw_loaded trial;
    cw_loaded_init(&trial);
    cw_diags ignored = {0};
    const cw_status status = load_with(source, cell, options, &ignored, &trial);
    *is_matrix = trial.format == &cw_format_matrix ||
                 (trial.format == &cw_format_plaintext && has_wildcard_in_plaintext(source));
    cw_diags_clear(&ignored);
    cw_loaded_clear(&trial);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

/* A picture that shows only live cells and '?' does not tell how it draws a dead cell. */
static bool shows_only_live_cells(const cw_source *source, cw_slice cell,
                                  const cw_load_options *options)
{
    const cw_appearance *appearance = cw_legend_appearance(options->legend);
    char allowed[sizeof "? \t\n" + 1];
    snprintf(allowed, sizeof allowed, "? \t\n%c", *cell.at);
    return options->reading.symbols.length == 0 && !options->reading.alive &&
           !(appearance && appearance->symbols.length > 0) && strchr("#*@OoXx", *cell.at) &&
           cw_slice_only(cw_source_text(source), allowed);
}

cw_status cw_load_with_wildcards(cw_source *source, const cw_load_options *options, cw_diags *diags,
                                 cw_loaded *loaded, cw_cells *wildcards)
{
    if (source->is_binary || !strchr(source->text, '?') || is_a_symbol(options))
        return cw_load_saved(source, options, diags, loaded);
    const cw_slice cell = some_cell(source);
    bool is_matrix;
    CW_TRY(is_matrix_with(source, cell, options, &is_matrix));
    if (!is_matrix)
        return cw_load_saved(source, options, diags, loaded);
    cw_load_options as_matrix = *options;
    as_matrix.format = &cw_format_matrix;
    const char symbols[] = {'.', *cell.at};
    if (shows_only_live_cells(source, cell, options))
        as_matrix.reading.symbols = (cw_slice){symbols, sizeof symbols};
    CW_TRY(load_with(source, cell, &as_matrix, diags, loaded));
    return find_wildcards(source, cell, &as_matrix, diags, &loaded->pattern, wildcards);
}
