#include "pattern/rename.h"

#include <string.h>

#include "diagram/states.h"
#include "pattern/measure.h"

cw_renaming cw_renaming_identity(void)
{
    cw_renaming renaming;
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        renaming.to[state] = (uint8_t)state;
    return renaming;
}

bool cw_renaming_is_identity(const cw_renaming *renaming)
{
    const cw_renaming identity = cw_renaming_identity();
    return memcmp(renaming, &identity, sizeof identity) == 0;
}

cw_status cw_renaming_parse(cw_slice text, cw_legend *old, cw_legend *new, cw_diags *diags,
                            cw_renaming *renaming)
{
    do {
        const cw_slice pair = cw_take_until(&text, ',');
        cw_slice right = pair;
        uint8_t from;
        uint8_t to;
        if (!cw_legend_state(old, cw_take_until(&right, '='), &from) ||
            !cw_legend_state(new, right, &to))
            return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                            "'%.*s' is not OLD=NEW with two states from 0 to 255, as in 2=1, or "
                            "their names in the rule",
                            CW_SHOW(pair));
        if (renaming->to[from] != from && renaming->to[from] != to)
            return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE, "state %d is given two new names",
                            from);
        renaming->to[from] = to;
    } while (text.length > 0);
    return CW_OK;
}

static cw_status rename_area(const cw_cells *cells, cw_rect area, const cw_renaming *renaming,
                             cw_cells *renamed)
{
    enum { PIECE = 4096 };
    uint8_t states[PIECE];
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t done = 0; done < area.width; done += PIECE) {
            const size_t length = (size_t)CW_MIN(area.width - done, PIECE);
            cw_cells_row(cells, area.x + done, y, length, states);
            for (size_t i = 0; i < length; i++)
                states[i] = renaming->to[states[i]];
            CW_TRY(cw_cells_append(renamed, area.x + done, y, states, length));
        }
    }
    return CW_OK;
}

/* For a renaming that brings dead cells to life. Those that are outside the map stay 0. */
static cw_status rename_grid(cw_pattern *pattern, const cw_renaming *renaming, cw_diags *diags)
{
    CW_TRY(cw_pattern_flatten(pattern, diags));
    const cw_place place = cw_in_file(pattern->origin);
    const cw_rect grid = cw_grid_rect(&pattern->space.grid);
    if (!cw_grid_is_finite(&pattern->space.grid) ||
        !cw_rect_covers(grid, cw_cells_bounds(&pattern->cells)))
        return cw_error(diags, CW_DIAG_UNSUITABLE, place,
                        "state 0 can be renamed only on a finite grid that holds every cell");
    cw_cells renamed = {0};
    cw_status status = cw_rect_area(grid) > CW_MAX_FLAT_CELLS
                           ? CW_ERR_LIMIT
                           : rename_area(&pattern->cells, grid, renaming, &renamed);
    if (status == CW_OK)
        status = cw_cells_erase(&renamed, &pattern->space.outside, &(bool){false});
    if (status == CW_OK)
        cw_cells_replace(&pattern->cells, &renamed);
    cw_cells_clear(&renamed);
    return cw_cells_explain(status, place, diags);
}

cw_status cw_pattern_rename(cw_pattern *pattern, const cw_renaming *renaming, cw_diags *diags)
{
    if (cw_renaming_is_identity(renaming))
        return CW_OK;
    unsigned n_states = 0;
    for (unsigned state = 0; state < pattern->n_states; state++)
        n_states = CW_MAX(n_states, renaming->to[state] + 1U);
    pattern->n_states = n_states;
    return renaming->to[0] == 0 ? cw_pattern_rename_live(pattern, renaming->to)
                                : rename_grid(pattern, renaming, diags);
}
