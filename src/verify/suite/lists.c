/* Grids that are written as YAML lists. Each is turned into the text of a matrix, for the ordinary
 * reader. */
#include <stdlib.h>

#include "input/read.h"
#include "os/stream.h"
#include "verify/suite/reader.h"

/* Aliases let a short suite stand for a far larger grid. */
enum { MOST_BYTES = 1 << 26 };

static bool is_one_character(cw_slice text)
{
    const size_t length = text.length;
    return length > 0 && cw_take_character(&text).length == length;
}

/* Whether the item is a single cell, and not a whole row such as "0 1 0", 010 or "..#". */
static bool is_one_cell(const cw_yaml *node)
{
    const cw_slice text = node->text;
    if (text.length == 0 || is_one_character(text))
        return true;
    if (node->style != YAML_PLAIN_SCALAR_STYLE)
        return false;
    return cw_slice_only(text, "0123456789")
               ? text.at[0] != '0'
               : cw_is_letter(text.at[0]) && !strpbrk(text.at, " .#?");
}

cw_list_layout cw_list_layout_of(const cw_yaml *list)
{
    if (list->item_count == 0)
        return CW_LIST_OF_LISTS;
    bool is_row = !list->is_block;
    for (size_t i = 0; i < list->item_count; i++) {
        if (list->items[i]->type != YAML_SCALAR_NODE)
            return CW_LIST_OF_LISTS;
        is_row &= is_one_cell(list->items[i]);
    }
    return is_row ? CW_LIST_OF_CELLS : CW_LIST_OF_TEXTS;
}

/* Sets `*has_symbol` if a cell is a character of a picture. */
static cw_status write_cell(const cw_suite_reader *reader, const cw_yaml *node, bool *has_symbol,
                            FILE *stream)
{
    CW_TRY(cw_suite_expect_text(reader, node, "a cell"));
    const cw_slice text = node->text;
    uint8_t state = cw_slice_is_any_case(text, "true");
    if (is_one_character(text) && !cw_legend_state(reader->legend, text, &state)) {
        *has_symbol |= *text.at != '?';
        fwrite(text.at, 1, text.length, stream);
        return CW_OK;
    }
    if (!cw_slice_is_any_case(text, "true") && !cw_slice_is_any_case(text, "false"))
        CW_TRY(cw_suite_read_state(reader, node, &state));
    fprintf(stream, "%u", state);
    return CW_OK;
}

/* Numbers go in brackets, and the characters of a picture side by side. */
static cw_status write_lists(const cw_suite_reader *reader, const cw_yaml *list, bool is_one_row,
                             bool *as_picture, cw_text_builder *builder)
{
    const bool in_brackets = !*as_picture;
    const size_t height = is_one_row ? 1 : list->item_count;
    size_t width = 0;
    for (size_t y = 0; y < height && builder->length <= MOST_BYTES; y++) {
        const cw_yaml *row = is_one_row ? list : list->items[y];
        CW_TRY(cw_suite_expect(reader, row, YAML_SEQUENCE_NODE, "this row"));
        width = y == 0 ? row->item_count : width;
        if (row->item_count != width)
            return cw_suite_refuse(reader, row, "this row has %zu cells, and the first has %zu",
                                   row->item_count, width);
        fputs(!in_brackets ? "" : y == 0 ? "[[" : "[", builder->stream);
        for (size_t x = 0; x < width; x++) {
            fputs(in_brackets && x > 0 ? "," : "", builder->stream);
            CW_TRY(write_cell(reader, row->items[x], as_picture, builder->stream));
        }
        fputs(!in_brackets ? "\n" : y + 1 < height ? "],\n" : "]]\n", builder->stream);
    }
    return CW_OK;
}

/* YAML takes [0 1; 1 0] for a list of one text, which then needs its brackets back. */
static void write_texts(const cw_yaml *list, cw_text_builder *builder)
{
    for (size_t y = 0; y < list->item_count && builder->length <= MOST_BYTES; y++) {
        const cw_slice row = list->items[y]->text;
        const bool is_whole = list->item_count == 1 && cw_slice_has(row, ';');
        fprintf(builder->stream, is_whole ? "[%.*s]\n" : "%.*s\n", (int)row.length, row.at);
    }
}

static cw_status write_matrix(const cw_suite_reader *reader, const cw_yaml *list, bool *as_picture,
                              char **text)
{
    const cw_list_layout layout = cw_list_layout_of(list);
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    cw_status status = CW_OK;
    if (layout == CW_LIST_OF_TEXTS)
        write_texts(list, &builder);
    else
        status = write_lists(reader, list, layout == CW_LIST_OF_CELLS, as_picture, &builder);
    status = cw_worse(status, cw_text_end(&builder, text));
    return status == CW_OK && strlen(*text) > MOST_BYTES
               ? cw_suite_refuse(reader, list, "as text, this grid would take more than 64 MB")
               : status;
}

cw_status cw_suite_list_source(const cw_suite_reader *reader, const cw_yaml *list, cw_source **out)
{
    *out = NULL;
    const cw_yaml *first = list->item_count ? list->items[0] : list;
    if (list->item_count <= 1 && first->type == YAML_SEQUENCE_NODE && first->item_count == 0)
        return CW_OK;
    char *text = NULL;
    bool as_picture = false;
    cw_status status = write_matrix(reader, list, &as_picture, &text);
    if (status == CW_OK && as_picture) {
        free(text);
        text = NULL;
        status = write_matrix(reader, list, &as_picture, &text);
    }
    if (status == CW_OK)
        status = cw_source_as_typed(list->source->name, cw_slice_of(text), reader->diags, out);
    if (status == CW_OK)
        (*out)->lines_before =
            cw_source_locate(list->source, cw_yaml_place(first).text.at).line - 1;
    free(text);
    return status;
}
