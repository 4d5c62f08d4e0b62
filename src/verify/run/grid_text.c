#include "verify/run/grid_text.h"

#include <string.h>

#include "format/matrix/matrix.h"
#include "pattern/measure.h"

typedef struct {
    const char *between_cells, *before_row, *after_row;
    bool in_symbols;
    bool quotes_signs; /* each cell that is no number */
} notation;

/* Spaces at the ends of rows would not survive in YAML. */
static bool can_draw(const cw_result_grid *grid)
{
    const cw_style *style = grid->style;
    const bool is_picture = style->alive[0] != '\0' && strcmp(style->alive, "true") != 0;
    return (style->symbols[0] != '\0' || is_picture) && !strpbrk(style->symbols, " \"\\") &&
           cw_cells_highest_state(grid->cells) <= cw_style_highest_state(style);
}

static cw_slice symbol_of(const cw_style *style, unsigned state)
{
    cw_slice symbol = cw_slice_of(state ? style->alive : style->dead);
    cw_slice rest = cw_slice_of(style->symbols);
    for (unsigned each = 0; each <= state && rest.length > 0; each++)
        symbol = cw_take_character(&rest);
    return symbol;
}

static void write_row(const cw_result_grid *grid, int64_t y, const notation *how, FILE *stream)
{
    const char *quote = how->quotes_signs ? "\"" : "";
    fputs(how->before_row, stream);
    for (int64_t x = grid->frame.x; x < grid->frame.x + grid->frame.width; x++) {
        const unsigned state = cw_cells_at(grid->cells, x, y) ^ grid->is_inverted;
        fputs(x > grid->frame.x ? how->between_cells : "", stream);
        if (cw_cells_at(grid->wildcards, x, y))
            fprintf(stream, "%s?%s", quote, quote);
        else if (how->in_symbols)
            fprintf(stream, "%s%.*s%s", quote, CW_SHOW(symbol_of(grid->style, state)), quote);
        else
            fprintf(stream, "%u", state);
    }
    fputs(how->after_row, stream);
}

static notation notation_in_text(const cw_result_grid *grid, const char *before, const char *after)
{
    const bool in_symbols = can_draw(grid);
    return (notation){in_symbols ? grid->style->separator : " ", before, after, in_symbols, false};
}

void cw_write_grid_lines(const cw_result_grid *grid, FILE *stream)
{
    const notation how = notation_in_text(grid, "", "\n");
    for (int64_t row = 0; row < grid->frame.height; row++)
        write_row(grid, grid->frame.y + row, &how, stream);
}

void cw_write_grid_in_brackets(const cw_result_grid *grid, FILE *stream)
{
    for (int64_t row = 0; row < grid->frame.height; row++)
        write_row(grid, grid->frame.y + row, &(notation){" ", row ? "; " : "[", .after_row = ""},
                  stream);
    fputs("]\n", stream);
}

void cw_write_grid_as_list(const cw_result_grid *grid, const cw_yaml *old, FILE *stream)
{
    const cw_list_layout layout = cw_list_layout_of(old);
    const bool is_flat = layout == CW_LIST_OF_CELLS && grid->frame.height == 1;
    const bool as_texts = layout == CW_LIST_OF_TEXTS && grid->frame.width > 1;
    const notation how = as_texts ? notation_in_text(grid, "\"", "\"")
                                  : (notation){", ", "[", "]", can_draw(grid), true};
    const bool is_block = old->is_block;
    const bool is_stacked = is_block || old->start.line != old->end.line;
    const cw_location begin = cw_source_locate(old->source, cw_yaml_spelling_of(old).value.at);
    const int indent = (int)begin.column - is_block;
    fputs(is_block || is_flat ? "" : "[", stream);
    for (int64_t row = 0; row < grid->frame.height; row++) {
        if (row > 0)
            fprintf(stream, "%s%s%*s", is_block ? "" : ",", is_stacked ? "\n" : " ",
                    is_stacked ? indent : 0, "");
        fputs(is_block ? "- " : "", stream);
        write_row(grid, grid->frame.y + row, &how, stream);
    }
    fputs(is_block || is_flat ? "" : "]", stream);
}
