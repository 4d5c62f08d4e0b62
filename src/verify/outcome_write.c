/* A failed case as text. */
#include <inttypes.h>

#include "verify/runner.h"

enum { CONTEXT = 2, MOST_COLUMNS = 12, MOST_ROWS = 16, LEAST_PANEL_WIDTH = 13 };

/* Around the difference; if that is too large, around its first cell. */
static cw_rect area_to_draw(const cw_outcome *outcome)
{
    const cw_difference *difference = &outcome->difference;
    const cw_rect near_first = {difference->first.x - MOST_COLUMNS / 2,
                                difference->first.y - CONTEXT, MOST_COLUMNS, MOST_ROWS};
    cw_rect area = cw_rect_grown(difference->area, CONTEXT);
    if (area.width > MOST_COLUMNS || area.height > MOST_ROWS)
        area = cw_rect_overlap(area, near_first);
    const cw_rect grid = cw_grid_rect(&outcome->actual.grid);
    return cw_rect_covers(grid, difference->area) ? cw_rect_overlap(area, grid) : area;
}

static void write_states(const cw_cells *cells, cw_rect row, int cell_width, int padding,
                         FILE *stream)
{
    for (int64_t x = row.x; x < row.x + row.width; x++) {
        const unsigned state = cw_cells_at(cells, x, row.y);
        if (state == 0)
            fprintf(stream, "%*s", cell_width, ".");
        else
            fprintf(stream, "%*u", cell_width, state);
    }
    fprintf(stream, "%*s", padding, "");
}

static void draw(const cw_outcome *outcome, cw_rect area, FILE *stream)
{
    const cw_cells *expected = &outcome->expected.cells;
    const cw_cells *actual = &outcome->actual.cells;
    const unsigned highest =
        CW_MAX(cw_cells_highest_state(expected), cw_cells_highest_state(actual));
    const int cell_width = highest < 10 ? 2 : 4;
    const int used = cell_width * (int)area.width;
    const int panel = CW_MAX(used + 3, LEAST_PANEL_WIDTH);
    fprintf(stream, "    %-*s%-*s%s\n", panel, "expected", panel, "actual", "difference");
    for (cw_rect row = {area.x, area.y, area.width, 1}; row.y < area.y + area.height; row.y++) {
        fputs("   ", stream);
        write_states(expected, row, cell_width, panel - used, stream);
        write_states(actual, row, cell_width, panel - used, stream);
        for (int64_t x = row.x; x < row.x + row.width; x++)
            fputs(cw_cells_at(expected, x, row.y) == cw_cells_at(actual, x, row.y) ? " ." : " X",
                  stream);
        fputc('\n', stream);
    }
}

void cw_outcome_write(const cw_outcome *outcome, FILE *stream)
{
    const cw_place place = outcome->failed->place;
    const cw_difference *difference = &outcome->difference;
    fputs("FAIL ", stream);
    cw_put_visible(cw_slice_of(place.source->name), stream);
    fprintf(stream, ":%zu: ", cw_source_locate(place.source, place.text.at).line);
    cw_put_visible(cw_slice_of(outcome->tested->name), stream);
    gmp_fprintf(stream, ": generation %Zd", outcome->failed->steps);
    fprintf(stream, " differs in %" PRIu64 " %s, first at %s\n", difference->count,
            difference->count == 1 ? "cell" : "cells",
            cw_pattern_name_cell(&outcome->actual, difference->first.x, difference->first.y).text);
    draw(outcome, area_to_draw(outcome), stream);
    fputc('\n', stream);
}
