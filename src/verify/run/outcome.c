#include "verify/run/outcome.h"

#include <stdlib.h>

#include "os/stream.h"

cw_status cw_outcome_fail(cw_outcome *outcome, cw_place place, const char *format, ...)
{
    if (outcome->result == CW_FAILED)
        return CW_OK;
    outcome->result = CW_FAILED;
    outcome->line = cw_source_locate(place.source, place.text.at).line;
    va_list arguments;
    va_start(arguments, format);
    outcome->headline = cw_vsprintf(format, arguments);
    va_end(arguments);
    return outcome->headline ? CW_OK : CW_ERR_MEMORY;
}

/* Copies the errors into `details`, with their files and lines, because a report may be read
 * without the log. */
static cw_status keep_errors(cw_outcome *outcome)
{
    enum { MOST_ERRORS = 10 };
    if (outcome->diags.errors == 0 || outcome->details)
        return CW_OK;
    cw_text_builder details;
    CW_TRY(cw_text_begin(&details));
    for (size_t kept = 0, i = 0; i < outcome->diags.count && kept < MOST_ERRORS; i++) {
        const cw_diag *diag = &outcome->diags.items[i];
        if (diag->severity != CW_ERROR)
            continue;
        cw_diag_write(diag, false, details.stream);
        kept++;
    }
    return cw_text_end(&details, &outcome->details);
}

void cw_outcome_break(cw_outcome *outcome, cw_status status)
{
    const char *reason =
        status == CW_ERR_MEMORY ? "out of memory" : "the case's rule cannot be used";
    for (size_t i = outcome->diags.count; i-- > 0;)
        if (outcome->diags.items[i].severity == CW_ERROR)
            reason = outcome->diags.items[i].message;
    outcome->result = CW_BROKEN;
    outcome->status = cw_worse(status, cw_set_string(&outcome->headline, cw_slice_of(reason)));
    outcome->status = cw_worse(outcome->status, keep_errors(outcome));
    if (outcome->tested)
        cw_note(&outcome->diags, CW_DIAG_BAD_SUITE, outcome->tested->place,
                "the case '%s' could not be run", outcome->tested->name);
}

/* Around the difference; if that is too large, around its first cell. */
static cw_rect area_to_show(const cw_compared *compared)
{
    enum { CONTEXT = 2 };
    const cw_difference *difference = &compared->difference;
    const cw_rect near_first = {difference->first.x - CW_EXCERPT_COLUMNS / 2,
                                difference->first.y - CONTEXT, CW_EXCERPT_COLUMNS, CW_EXCERPT_ROWS};
    const cw_rect grid = cw_grid_rect(&compared->actual.space.grid);
    cw_rect area = cw_rect_grown(difference->area, CONTEXT);
    if (cw_rect_covers(grid, difference->area))
        area = cw_rect_overlap(area, grid);
    const bool fits = area.width <= CW_EXCERPT_COLUMNS && area.height <= CW_EXCERPT_ROWS;
    return fits ? area : cw_rect_overlap(area, near_first);
}

cw_excerpt cw_take_excerpt(const cw_compared *compared, const cw_pattern *left,
                           const cw_pattern *right)
{
    const cw_rect area = area_to_show(compared);
    cw_excerpt excerpt = {.area = area};
    for (int64_t y = 0; y < area.height; y++) {
        cw_cells_row(&left->cells, area.x, area.y + y, (size_t)area.width, excerpt.cells[0][y]);
        cw_cells_row(&right->cells, area.x, area.y + y, (size_t)area.width, excerpt.cells[1][y]);
    }
    return excerpt;
}

static int cell_width_of(const cw_excerpt *excerpt)
{
    const uint8_t *cells = (const uint8_t *)excerpt->cells;
    for (size_t i = 0; i < sizeof excerpt->cells; i++)
        if (cells[i] > 9)
            return 4;
    return 2;
}

void cw_excerpt_write(const cw_excerpt *excerpt, const char *left_title, const char *right_title,
                      const char *indent, FILE *stream)
{
    enum { LEAST_PANEL_WIDTH = 13 };
    const int cell_width = cell_width_of(excerpt);
    const int used = cell_width * (int)excerpt->area.width;
    const int panel = CW_MAX(used + 3, LEAST_PANEL_WIDTH);
    fprintf(stream, "%s %-*s%-*s%s\n", indent, panel, left_title, panel, right_title, "difference");
    for (int y = 0; y < excerpt->area.height; y++) {
        fputs(indent, stream);
        for (int side = CW_EXPECTED; side <= CW_ACTUAL; side++) {
            for (int x = 0; x < excerpt->area.width; x++) {
                if (excerpt->cells[side][y][x] == 0)
                    fprintf(stream, "%*s", cell_width, ".");
                else
                    fprintf(stream, "%*u", cell_width, excerpt->cells[side][y][x]);
            }
            fprintf(stream, "%*s", panel - used, "");
        }
        for (int x = 0; x < excerpt->area.width; x++)
            fputs(excerpt->cells[CW_EXPECTED][y][x] == excerpt->cells[CW_ACTUAL][y][x] ? " ."
                                                                                       : " X",
                  stream);
        fputc('\n', stream);
    }
}

void cw_outcome_write_body(const cw_outcome *outcome, const char *indent, FILE *stream)
{
    if (!cw_rect_is_empty(outcome->excerpt.area))
        cw_excerpt_write(&outcome->excerpt, "expected", "actual", indent, stream);
    cw_slice line;
    for (cw_slice rest = cw_slice_of(outcome->details ? outcome->details : "");
         cw_take_line(&rest, &line);) {
        fprintf(stream, "%s ", indent);
        cw_put_visible(line, stream);
        fputc('\n', stream);
    }
}

void cw_outcome_clear(cw_outcome *outcome)
{
    cw_diags_clear(&outcome->diags);
    cw_rule_free(outcome->equal_rule);
    free(outcome->sample.trial.start.cells);
    free(outcome->sample.result.cells);
    free(outcome->headline);
    free(outcome->details);
    for (size_t i = 0; i < outcome->edit_count; i++)
        free(outcome->edits[i].text);
    free(outcome->edits);
}
