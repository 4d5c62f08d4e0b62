#include "format/b0.h"

#include <stdlib.h>

#include "format/dense.h"
#include "pattern/sample.h"

#define REMARK "B0 runs as written, on the true cells"

static bool background_lives(cw_inversion inversion, const cw_moment *moment, uint64_t steps_later)
{
    const bool is_odd = (mpz_odd_p(moment->generation) != 0) != (steps_later % 2 != 0);
    return inversion == CW_ALWAYS_INVERTED || (inversion == CW_INVERTED_WHEN_ODD && is_odd);
}

static bool has_live_background(const cw_pattern *pattern)
{
    return background_lives(pattern->traits.inversion, &pattern->moment, 0);
}

const cw_rule *cw_rule_for_cells(const cw_rule *rule, const cw_moment *moment)
{
    return moment->literal_b0 ? rule : cw_rule_as_stored(rule);
}

bool cw_is_inverted(const cw_pattern *pattern)
{
    return !pattern->moment.literal_b0 && has_live_background(pattern);
}

bool cw_is_inverted_after(const cw_rule *rule, const cw_moment *moment, uint64_t steps)
{
    return !moment->literal_b0 && background_lives(cw_rule_inversion(rule), moment, steps);
}

const cw_pattern *cw_alone_in_golly_convention(const cw_pattern *first, const cw_pattern *second)
{
    if (first->moment.literal_b0 == second->moment.literal_b0)
        return NULL;
    return first->moment.literal_b0 ? second : first;
}

/* Swaps dead and live, except where the grid or the map has no cell. */
static void invert_area(const cw_space *space, cw_rect area, uint8_t states[])
{
    const cw_rect inside = cw_rect_overlap(area, cw_grid_rect(&space->grid));
    for (int64_t y = inside.y; y < inside.y + inside.height; y++) {
        for (int64_t x = inside.x; x < inside.x + inside.width; x++) {
            uint8_t *state = &states[(y - area.y) * area.width + x - area.x];
            *state ^= *state <= 1 && !cw_cells_at(&space->outside, x, y);
        }
    }
}

void cw_translate_area(const cw_pattern *pattern, cw_rect area, uint8_t states[])
{
    if (cw_is_inverted(pattern))
        invert_area(&pattern->space, area, states);
}

cw_status cw_copy_true_cells(const cw_pattern *pattern, cw_rect area, uint8_t states[])
{
    CW_TRY(cw_pattern_copy_area(pattern, area, 0, states));
    cw_translate_area(pattern, area, states);
    return CW_OK;
}

static cw_status invert(cw_pattern *pattern, cw_rect area)
{
    cw_cells inverted = {0};
    uint8_t *states = malloc((size_t)area.width);
    cw_status status = states ? CW_OK : CW_ERR_MEMORY;
    for (int64_t y = area.y; status == CW_OK && y < area.y + area.height; y++) {
        cw_cells_row(&pattern->cells, area.x, y, (size_t)area.width, states);
        invert_area(&pattern->space, (cw_rect){area.x, y, area.width, 1}, states);
        status = cw_cells_append(&inverted, area.x, y, states, (size_t)area.width);
    }
    free(states);
    cw_cells_replace(&pattern->cells, &inverted);
    return status;
}

cw_status cw_set_b0_convention(cw_pattern *pattern, bool literal, cw_diags *diags)
{
    const bool inverts = pattern->moment.literal_b0 != literal && has_live_background(pattern);
    pattern->moment.literal_b0 = literal;
    if (!inverts)
        return CW_OK;
    CW_TRY(cw_pattern_flatten(pattern, diags));
    const cw_rect area = cw_dense_area(pattern);
    CW_TRY(cw_dense_check(pattern, area, diags));
    if (!cw_grid_is_finite(&pattern->space.grid)) {
        pattern->frame = area;
        pattern->framed = true;
    }
    return cw_cells_explain(invert(pattern, area), cw_in_file(pattern->origin), diags);
}

/* B0 can run as written only on a finite grid. Any other grid needs Golly's convention, which gives
 * the same true cells there. */
cw_status cw_choose_b0_convention(cw_pattern *pattern, cw_b0_choice choice, cw_diags *diags)
{
    pattern->moment.literal_b0 |= choice == CW_B0_AS_WRITTEN;
    const bool follows_golly =
        choice == CW_B0_AS_IN_GOLLY ||
        (choice == CW_B0_AS_HELD && !cw_grid_is_finite(&pattern->space.grid));
    return pattern->traits.has_b0 && follows_golly ? cw_set_b0_convention(pattern, false, diags)
                                                   : CW_OK;
}

cw_status cw_match_moment(cw_pattern *piece, unsigned long period, const cw_moment *moment,
                          cw_diags *diags, bool *shifts)
{
    const cw_rule_traits *rule = &piece->traits;
    period = rule->inversion == CW_INVERTED_WHEN_ODD ? 2 : period;
    *shifts =
        mpz_fdiv_ui(piece->moment.generation, period) != mpz_fdiv_ui(moment->generation, period);
    if (*shifts && (!rule->has_sliding_period || period > 2 || rule->has_b0)) {
        cw_error(
            diags, CW_DIAG_LOSSY, cw_in_file(piece->origin),
            "its rule repeats every %lu generations, and it is at another point of that period "
            "than the pattern that it is put into",
            period);
        return cw_remedy(diags, "run it on to that point first");
    }
    if (!moment->literal_b0 || !cw_is_inverted(piece))
        return cw_set_b0_convention(piece, moment->literal_b0, diags);
    cw_error(
        diags, CW_DIAG_LOSSY, cw_in_file(piece->origin),
        "it lies on a live background, and the pattern that it is put into has the true cells");
    return cw_remedy(diags, "make that pattern as RLE, and then convert it");
}

void cw_note_b0_of_string(const cw_rule *rule, cw_diags *diags)
{
    if (cw_rule_traits_of(rule).has_b0)
        cw_note(diags, CW_DIAG_BACKGROUND_CHANGES, CW_NOWHERE,
                "in RLE and Golly's other formats, %s keeps its cells inverted while the "
                "background is alive; a rule file does not, and needs a finite grid",
                cw_rule_name(rule));
}

void cw_adopt_convention_of(const cw_format *format, cw_pattern *pattern)
{
    pattern->moment.literal_b0 = !(format->holds & CW_HOLDS_INVERTED_CELLS);
}

bool cw_holdings_depend_on_rule(const cw_format *format, const cw_pattern *pattern)
{
    return pattern->rule && format->read &&
           (!(format->holds & CW_HOLDS_INVERTED_CELLS) || pattern->moment.literal_b0);
}

/* Without a finite grid, true cells end at their frame, and Golly's formats do not keep that. */
bool cw_format_changes_cells(const cw_format *format, const cw_pattern *pattern)
{
    return format->holds & CW_HOLDS_INVERTED_CELLS
               ? cw_b0_remark(pattern) && !cw_grid_is_finite(&pattern->space.grid)
               : cw_is_inverted(pattern);
}

cw_status cw_change_cells_for(const cw_format *format, cw_pattern *pattern, cw_diags *diags)
{
    if (!cw_format_changes_cells(format, pattern))
        return CW_OK;
    CW_TRY(cw_set_b0_convention(pattern, !pattern->moment.literal_b0, diags));
    pattern->moment.literal_b0 = false; /* so cw_tell_of_losses asks for Golly's convention again */
    return CW_OK;
}

cw_holdings cw_b0_needs(const cw_pattern *pattern)
{
    const cw_rule_traits *rule = &pattern->traits;
    const cw_grid *grid = &pattern->space.grid;
    if (!rule->has_b0 || pattern->moment.literal_b0)
        return 0;
    const bool uses_time =
        rule->inversion == CW_INVERTED_WHEN_ODD && mpz_sgn(pattern->moment.generation) != 0;
    /* In Golly's convention, what is beyond a plane or off a mask is the background, not dead. */
    const bool true_cells_differ =
        cw_grid_is_finite(grid) &&
        (grid->topology == CW_PLANE || cw_space_has_mask(&pattern->space) ||
         rule->inversion == CW_NEVER_INVERTED);
    return (uses_time ? CW_HOLDS_GENERATION : 0U) |
           (true_cells_differ ? CW_HOLDS_INVERTED_CELLS : 0U);
}

const char *cw_b0_remark(const cw_pattern *pattern)
{
    return pattern->moment.literal_b0 && pattern->traits.has_b0 ? REMARK : NULL;
}

bool cw_read_b0_remark(cw_slice comment, cw_pattern *pattern)
{
    const bool is_remark = cw_slice_is(cw_slice_trim(comment), REMARK);
    pattern->moment.literal_b0 |= is_remark;
    return is_remark;
}
