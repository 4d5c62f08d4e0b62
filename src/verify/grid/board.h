/* A small rectangle of cells, dead ones included, as a page prints it or a program reads it. */
#ifndef CW_VERIFY_GRID_BOARD_H
#define CW_VERIFY_GRID_BOARD_H

#include "format/load.h"
#include "pattern/rename.h"
#include "world/world.h"

typedef struct {
    int64_t width, height;
    uint8_t *cells; /* in reading order, for free() */
} cw_board;

/* All dead; `cells` is NULL without memory. */
cw_board cw_board_new(int64_t width, int64_t height);
cw_board cw_board_copy(cw_board board);
cw_board cw_board_of(const cw_cells *cells, cw_rect area);
/* A board of odd sides, with the surroundings round its middle cell. */
cw_board cw_board_of_surroundings(const cw_stencil *stencil, const uint8_t surroundings[],
                                  int64_t width, int64_t height);
cw_status cw_board_to_cells(cw_board board, int64_t x, int64_t y, cw_cells *cells);
/* Picks out the surroundings of a cell. Unless the board wraps, all beyond it is dead. */
void cw_board_look_round(cw_board board, bool wraps, int64_t x, int64_t y,
                         const cw_stencil *stencil, uint8_t surroundings[]);

static inline size_t cw_board_size(cw_board board)
{
    return (size_t)(board.width * board.height);
}

bool cw_boards_same(cw_board a, cw_board b);
void cw_board_rename(cw_board board, const cw_renaming *renaming);
cw_status cw_board_write(cw_board board, const cw_style *style, FILE *stream);

/* The same as a string, for the caller to free. */
cw_status cw_board_text(cw_board board, const cw_style *style, char **text);

/* Reads a pattern in any format from text. Messages use the name and the position of `origin`. */
cw_status cw_load_text(const cw_source *origin, cw_slice text, const cw_load_options *options,
                       cw_diags *diags, cw_loaded *loaded);

/* A start on a grid of its own size, and how far it is to go. */
typedef struct {
    cw_board start;
    cw_topology topology;
    uint64_t steps;
} cw_trial;

/* A world that has taken the trial's steps. It is the caller's to free even after a failure. */
cw_status cw_trial_world(cw_automaton *automaton, const cw_trial *trial,
                         const cw_world_options *options, cw_diags *diags, cw_world **world);
/* The cells of that world, renamed. The board is the caller's to free. */
cw_status cw_trial_result(cw_automaton *automaton, const cw_trial *trial,
                          const cw_renaming *renaming, cw_diags *diags, cw_board *result);

#endif
