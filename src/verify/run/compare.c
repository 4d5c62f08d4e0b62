#include "verify/run/compare.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/b0.h"
#include "pattern/transform.h"

/* Where the top-left of an expected matrix goes. One of the grid's size is what `run` would write,
 * and covers the grid; any other lies over the start's frame. */
static cw_rect frame_for_matrix(const cw_pattern *start, cw_rect matrix)
{
    const cw_rect grid = cw_grid_rect(&start->space.grid);
    return matrix.width == grid.width && matrix.height == grid.height ? grid : start->frame;
}

static bool is_compared_by_shape(const cw_pattern *expected, cw_compare_mode comparison)
{
    return comparison == CW_COMPARE_SHAPE ||
           (comparison == CW_COMPARE_AUTO && !expected->framed && !expected->placed);
}

cw_status cw_align_expected(const cw_pattern *start, cw_compare_mode comparison,
                            cw_pattern *expected, const cw_pattern *actual, cw_diags *diags)
{
    cw_rect from = expected->frame;
    cw_rect to = from;
    if (is_compared_by_shape(expected, comparison)) {
        from = cw_cells_bounds(&expected->cells);
        to = cw_cells_bounds(&actual->cells);
    } else if (expected->framed) {
        to = frame_for_matrix(start, from);
    } else if (!expected->placed) {
        to = cw_pattern_default_place(start, from.width, from.height);
    }
    return cw_pattern_move(expected, to.x - from.x, to.y - from.y, diags);
}

cw_status cw_invert_matrix(cw_pattern *expected, const cw_rule_traits *traits,
                           const mpz_t generation, cw_diags *diags)
{
    if (!expected->framed || cw_rect_is_empty(expected->frame))
        return CW_OK;
    expected->traits = *traits;
    mpz_set(expected->moment.generation, generation);
    return cw_set_b0_convention(expected, false, diags);
}

static cw_status keep_window(cw_pattern *pattern, cw_rect window)
{
    return cw_rect_is_empty(window) ? CW_OK : cw_pattern_keep_area(pattern, window);
}

/* A matrix of the window's size lies over the window. */
static cw_status align_in_window(const cw_case *tested, cw_rect window, cw_diags *diags,
                                 cw_compared *compared)
{
    cw_pattern *expected = &compared->expected;
    const cw_rect frame = expected->frame;
    const cw_compare_mode comparison = tested->settings.comparison;
    const bool by_shape = is_compared_by_shape(expected, comparison);
    if (expected->framed && !by_shape && frame.width == window.width &&
        frame.height == window.height)
        return cw_pattern_move(expected, window.x - frame.x, window.y - frame.y, diags);
    CW_TRY(
        cw_align_expected(&tested->start.pattern, comparison, expected, &compared->actual, diags));
    /* A pattern that is compared by shape has no position, so it is not cropped to the window. */
    return by_shape ? CW_OK : keep_window(expected, window);
}

static cw_status fill_wildcards(const cw_expectation *expectation, cw_compared *compared)
{
    const cw_rect from = expectation->expected.pattern.frame;
    const cw_rect to = compared->expected.frame;
    cw_cells *wildcards = &compared->wildcards;
    CW_TRY(cw_cells_append_area(wildcards, &expectation->wildcards, cw_rect_everywhere()));
    CW_TRY(cw_cells_move(wildcards, to.x - from.x, to.y - from.y));
    cw_cells filling = {0};
    cw_status status = CW_OK;
    for (size_t i = 0; i < wildcards->strip_count; i++) {
        const cw_strip *strip = &wildcards->strips[i];
        for (int64_t x = strip->x; status == CW_OK && x < strip->x + strip->length; x++) {
            const uint8_t state = cw_cells_at(&compared->actual.cells, x, strip->y);
            if (state != 0 && cw_strip_states(wildcards, strip)[x - strip->x])
                status = cw_cells_append(&filling, x, strip->y, &state, 1);
        }
    }
    if (status == CW_OK)
        status = cw_cells_overlay(&compared->expected.cells, &filling);
    cw_cells_clear(&filling);
    return status;
}

static cw_status compare_cells(const cw_case *tested, const cw_expectation *expectation,
                               cw_diags *diags, cw_compared *compared)
{
    CW_TRY(cw_pattern_copy(&compared->expected, &expectation->expected.pattern));
    CW_TRY(cw_pattern_flatten(&compared->actual, diags));
    CW_TRY(cw_pattern_flatten(&compared->expected, diags));
    const bool is_inverted = cw_is_inverted(&compared->actual);
    if (is_inverted)
        CW_TRY(cw_invert_matrix(&compared->expected, &compared->actual.traits,
                                compared->actual.moment.generation, diags));
    if (is_inverted && expectation->wildcards.strip_count > 0)
        CW_TRY(cw_cells_erase(&compared->expected.cells, &expectation->wildcards, &(bool){false}));
    CW_TRY(align_in_window(tested, expectation->window, diags, compared));
    if (expectation->wildcards.strip_count > 0)
        CW_TRY(fill_wildcards(expectation, compared));
    compared->difference = cw_cells_compare(&compared->expected.cells, &compared->actual.cells);
    compared->pattern_holds = compared->difference.count == 0;
    return CW_OK;
}

static cw_status work_out_figures(const cw_expectation *expectation, cw_compared *compared)
{
    cw_summary summary;
    cw_status status = cw_pattern_summarise(&compared->actual, &summary);
    for (unsigned figure = 0; status == CW_OK && figure < CW_FIGURES; figure++)
        if (expectation->figure_fields[figure].value)
            status = cw_figure_text(&summary, figure, &compared->figures[figure]);
    cw_summary_clear(&summary);
    return status;
}

cw_status cw_compare_generation(const cw_case *tested, const cw_expectation *expectation,
                                const cw_pattern *generation, cw_diags *diags,
                                cw_compared *compared)
{
    *compared = (cw_compared){0};
    cw_pattern_init(&compared->actual);
    cw_pattern_init(&compared->expected);
    const cw_rect grid = cw_grid_rect(&generation->space.grid);
    if (!cw_rect_is_empty(expectation->window) &&
        cw_rect_is_empty(cw_rect_overlap(expectation->window, grid)))
        return cw_error(diags, CW_DIAG_BAD_SUITE, expectation->place,
                        "the window is outside the grid, whose top-left cell is at %" PRId64
                        ",%" PRId64,
                        grid.x, grid.y);
    CW_TRY(cw_pattern_copy(&compared->actual, generation));
    CW_TRY(keep_window(&compared->actual, expectation->window));
    CW_TRY(cw_pattern_rename(&compared->actual, &tested->settings.renaming, diags));
    CW_TRY(expectation->has_figures ? work_out_figures(expectation, compared) : CW_OK);
    compared->pattern_holds = !expectation->pattern_field.value;
    CW_TRY(expectation->has_pattern ? compare_cells(tested, expectation, diags, compared) : CW_OK);
    compared->holds = compared->pattern_holds;
    for (unsigned figure = 0; figure < CW_FIGURES; figure++) {
        const char *expected = expectation->figures[figure];
        const char *actual = compared->figures[figure];
        compared->figure_holds[figure] = !actual || (expected && strcmp(expected, actual) == 0);
        compared->holds &= compared->figure_holds[figure];
    }
    return CW_OK;
}

void cw_compared_clear(cw_compared *compared)
{
    cw_pattern_clear(&compared->actual);
    cw_pattern_clear(&compared->expected);
    cw_cells_clear(&compared->wildcards);
    for (unsigned figure = 0; figure < CW_FIGURES; figure++)
        free(compared->figures[figure]);
}
