#include "verify/import/page.h"

#include <stdlib.h>
#include <string.h>

#include "format/matrix/matrix.h"
#include "verify/import/shape.h"

enum { MOST_GRIDS = 100000, MOST_CELLS = 1 << 26 };

cw_place cw_page_place(const cw_page *page, cw_slice text)
{
    return text.at ? cw_at(page->source, text) : cw_in_file(page->source->name);
}

cw_status cw_rewrite_in_numbers(cw_page_grid *grid)
{
    free(grid->text);
    return cw_board_text(grid->board, &cw_styles[0].style, &grid->text);
}

/* Keeps the pattern as the grid's board. Two kinds of picture are rewritten in numbers, because a
 * suite would read them differently. One in '.' and 'O' would be Plaintext, which has no edges, and
 * one with spaces would lose the spaces at the ends of its rows. */
static cw_status take_cells(cw_page *page, const cw_pattern *pattern, cw_page_grid *grid)
{
    const cw_slice text = cw_slice_of(grid->text);
    if (cw_starts_rle(text) || cw_rect_is_empty(pattern->frame))
        return CW_OK;
    page->cells += CW_MIN(cw_rect_area(pattern->frame), (uint64_t)MOST_CELLS + 1);
    if (page->cells > MOST_CELLS)
        return cw_error(page->diags, CW_DIAG_LIMIT, cw_page_place(page, grid->place),
                        "the grids of a page may have %d cells in all", MOST_CELLS);
    grid->board = cw_board_of(&pattern->cells, pattern->frame);
    CW_TRY(grid->board.cells ? CW_OK : CW_ERR_MEMORY);
    const bool is_in_symbols = !strpbrk(grid->text, "0123456789[{");
    const bool has_spaces = is_in_symbols && cw_slice_has(text, ' ');
    grid->is_picture =
        is_in_symbols && (!pattern->framed || pattern->notes.style.separator[0] == '\0');
    return !pattern->framed || has_spaces ? cw_rewrite_in_numbers(grid) : CW_OK;
}

static cw_status read_grid(cw_page *page, cw_page_grid *grid, cw_diags *faults)
{
    const size_t line = grid->place.at ? cw_source_locate(page->source, grid->place.at).line : 1;
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    cw_status status = cw_load_text(
        &(cw_source){page->source->name, .lines_before = line - 1}, cw_slice_of(grid->text),
        &(cw_load_options){.reading.symbols = page->symbols}, faults, &loaded);
    grid->is_faulty = status != CW_OK && status != CW_ERR_MEMORY;
    if (status == CW_OK)
        status = take_cells(page, &loaded.pattern, grid);
    cw_loaded_clear(&loaded);
    return status;
}

cw_status cw_page_report_fault(cw_page *page, cw_page_grid *grid)
{
    const cw_status status = read_grid(page, grid, page->diags);
    if (!grid->place.at && grid->title.at)
        cw_note(page->diags, CW_DIAG_BAD_IMPORT, cw_in_file(page->source->name),
                "that is a row of a grid in the case '%.*s'", CW_SHOW(grid->title));
    return status;
}

cw_status cw_page_add(cw_page *page, cw_page_grid grid)
{
    cw_status status = page->count < MOST_GRIDS
                           ? CW_RESERVE(page->grids, page->capacity, page->count + 1)
                           : cw_error(page->diags, CW_DIAG_LIMIT, cw_page_place(page, grid.place),
                                      "a page may have %d grids", MOST_GRIDS);
    if (status != CW_OK) {
        free(grid.text);
        return status;
    }
    /* Code and drawings often look like grids, so a fault is reported only if a case needs the
     * grid. */
    cw_diags ignored = {0};
    status = grid.text ? read_grid(page, &grid, &ignored) : CW_OK;
    cw_diags_clear(&ignored);
    page->grids[page->count++] = grid;
    return grid.is_faulty ? CW_OK : status;
}

void cw_page_clear(cw_page *page)
{
    for (size_t i = 0; i < page->count; i++) {
        free(page->grids[i].text);
        free(page->grids[i].board.cells);
    }
    free(page->grids);
    page->grids = NULL;
    page->count = page->capacity = 0;
    page->cells = 0;
}
