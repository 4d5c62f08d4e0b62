#include "cli/edge_watch.h"

#include "pattern/measure.h"

/* Each look costs as much as many generations, so an oscillator near the edge is not watched for
 * ever. */
enum { MOST_LOOKS = 256 };

static void note_assumption(const cw_pattern *pattern, cw_diags *diags)
{
    const cw_place place = cw_in_file(pattern->origin);
    if (cw_grid_has_edges(&pattern->grid)) {
        cw_note(diags, CW_DIAG_ASSUMED_GRID, place,
                "life reaches the edge, and all beyond it is taken as dead (grid %s)",
                cw_grid_format(&pattern->grid).text + 1);
        cw_remedy(
            diags,
            "say --grid P to keep that, --grid infinite to let it grow, or --grid T to wrap round");
    } else {
        cw_note(diags, CW_DIAG_ASSUMED_GRID, place,
                "life reaches the edge of the picture, which is taken to lie on an unbounded grid");
        cw_remedy(diags, "say --grid infinite to keep that, --grid P to stop at the edge, or "
                         "--grid T to wrap round");
    }
}

/* The steps that it must take before a live cell can be on the edge. */
static int64_t steps_to_edge(cw_rect frame, cw_rect bounds)
{
    const int64_t across =
        CW_MIN(bounds.x - frame.x, frame.x + frame.width - bounds.x - bounds.width);
    const int64_t down =
        CW_MIN(bounds.y - frame.y, frame.y + frame.height - bounds.y - bounds.height);
    return CW_MIN(across, down);
}

/* Sets `stride` to how much of `left` can be taken before the next look. */
static cw_status look(cli_edge_watch *watch, cw_simulation *simulation, const mpz_t left,
                      mpz_t stride, cw_diags *diags)
{
    const cw_pattern *pattern = simulation->pattern;
    mpz_set(stride, left);
    if (!pattern->grid_assumed || watch->reached || watch->looks++ >= MOST_LOOKS)
        return CW_OK;
    CW_TRY(cw_simulation_sync(simulation, diags));
    CW_TRY(cw_pattern_flatten(simulation->pattern, diags));
    const cw_rect bounds = cw_cells_bounds(&pattern->cells);
    if (cw_rect_is_empty(bounds))
        return CW_OK;
    const int64_t safe = steps_to_edge(pattern->frame, bounds);
    watch->reached = safe <= 0;
    if (watch->reached)
        note_assumption(pattern, diags);
    else if (mpz_cmp_d(left, (double)safe) > 0)
        cw_number_set_int64(stride, safe);
    return CW_OK;
}

cw_status cli_advance_watching(cli_edge_watch *watch, cw_simulation *simulation, const mpz_t steps,
                               cw_diags *diags)
{
    mpz_t left;
    mpz_t stride;
    mpz_init_set(left, steps);
    mpz_init(stride);
    cw_status status = CW_OK;
    while (status == CW_OK && mpz_sgn(left) > 0) {
        status = look(watch, simulation, left, stride, diags);
        if (status == CW_OK)
            status = cw_simulation_advance(simulation, stride, diags);
        mpz_sub(left, left, stride);
    }
    mpz_clears(left, stride, NULL);
    return status;
}
