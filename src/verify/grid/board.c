#include "verify/grid/board.h"

#include <stdlib.h>
#include <string.h>

#include "format/dense.h"
#include "input/read.h"
#include "os/stream.h"

cw_board cw_board_new(int64_t width, int64_t height)
{
    return (cw_board){width, height, calloc((size_t)(width * height) + 1, 1)};
}

cw_board cw_board_copy(cw_board board)
{
    const cw_board copy = cw_board_new(board.width, board.height);
    if (copy.cells)
        memcpy(copy.cells, board.cells, cw_board_size(board));
    return copy;
}

cw_board cw_board_of(const cw_cells *cells, cw_rect area)
{
    const cw_board board = cw_board_new(area.width, area.height);
    for (int64_t y = 0; board.cells && y < area.height; y++)
        cw_cells_row(cells, area.x, area.y + y, (size_t)area.width, board.cells + y * area.width);
    return board;
}

cw_board cw_board_of_surroundings(const cw_stencil *stencil, const uint8_t surroundings[],
                                  int64_t width, int64_t height)
{
    const cw_board board = cw_board_new(width, height);
    for (size_t i = 0; board.cells && i < stencil->size; i++)
        board.cells[width * height / 2 + stencil->offsets[i].dy * width + stencil->offsets[i].dx] =
            surroundings[i];
    return board;
}

void cw_board_look_round(cw_board board, bool wraps, int64_t x, int64_t y,
                         const cw_stencil *stencil, uint8_t surroundings[])
{
    const cw_rect all = {0, 0, board.width, board.height};
    for (size_t i = 0; i < stencil->size; i++) {
        const cw_offset offset = stencil->offsets[i];
        const int64_t column = wraps ? cw_modulo(x + offset.dx, board.width) : x + offset.dx;
        const int64_t row = wraps ? cw_modulo(y + offset.dy, board.height) : y + offset.dy;
        surroundings[i] =
            cw_rect_has(all, column, row) ? board.cells[row * board.width + column] : 0;
    }
}

cw_status cw_board_to_cells(cw_board board, int64_t x, int64_t y, cw_cells *cells)
{
    for (int64_t row = 0; row < board.height; row++)
        CW_TRY(cw_cells_append(cells, x, y + row, board.cells + row * board.width,
                               (size_t)board.width));
    return CW_OK;
}

bool cw_boards_same(cw_board a, cw_board b)
{
    return a.width == b.width && a.height == b.height &&
           memcmp(a.cells, b.cells, cw_board_size(a)) == 0;
}

void cw_board_rename(cw_board board, const cw_renaming *renaming)
{
    for (size_t i = 0; board.cells && i < cw_board_size(board); i++)
        board.cells[i] = renaming->to[board.cells[i]];
}

cw_status cw_board_write(cw_board board, const cw_style *style, FILE *stream)
{
    cw_cells cells = {0};
    const cw_status status = cw_board_to_cells(board, 0, 0, &cells);
    if (status == CW_OK)
        cw_dense_write(&cells, (cw_rect){0, 0, board.width, board.height}, style, stream);
    cw_cells_clear(&cells);
    return status;
}

cw_status cw_board_text(cw_board board, const cw_style *style, char **text)
{
    *text = NULL;
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    const cw_status status = cw_board_write(board, style, builder.stream);
    return cw_worse(status, cw_text_end(&builder, text));
}

cw_status cw_load_text(const cw_source *origin, cw_slice text, const cw_load_options *options,
                       cw_diags *diags, cw_loaded *loaded)
{
    cw_source *source;
    CW_TRY(cw_source_as_typed(origin->name, text, diags, &source));
    source->lines_before = origin->lines_before;
    source->indent = origin->indent;
    const cw_status status = cw_load_saved(source, options, diags, loaded);
    cw_source_free(source);
    return status;
}

cw_status cw_trial_world(cw_automaton *automaton, const cw_trial *trial,
                         const cw_world_options *options, cw_diags *diags, cw_world **world)
{
    cw_pattern start;
    cw_pattern_init(&start);
    start.space.grid =
        (cw_grid){trial->topology, {.length = trial->start.width}, {.length = trial->start.height}};
    cw_pattern_frame_as_array(&start, cw_grid_rect(&start.space.grid));
    *world = NULL;
    cw_status status = cw_board_to_cells(trial->start, start.frame.x, start.frame.y, &start.cells);
    if (status == CW_OK)
        status = cw_world_create(automaton, &start, options, diags, world);
    cw_pattern_clear(&start);
    return status == CW_OK ? cw_world_step(*world, trial->steps, diags) : status;
}

cw_status cw_trial_result(cw_automaton *automaton, const cw_trial *trial,
                          const cw_renaming *renaming, cw_diags *diags, cw_board *result)
{
    cw_world *world;
    const cw_status status =
        cw_trial_world(automaton, trial, &(cw_world_options){.step_by_step = true}, diags, &world);
    const cw_pattern *end = status == CW_OK ? cw_world_pattern(world) : NULL;
    *result = end ? cw_board_of(&end->cells, cw_grid_rect(&end->space.grid)) : (cw_board){0};
    cw_world_free(world);
    cw_board_rename(*result, renaming);
    return status == CW_OK && !result->cells ? CW_ERR_MEMORY : status;
}
