#include "world/pieces.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/b0.h"
#include "pattern/measure.h"
#include "world/automaton.h"
#include "world/recurrence.h"

typedef struct {
    cw_cells cells;  /* placed as on the unbounded plane in the composition's generation */
    bool has_period; /* under its own rule, so a shift would change its fate */
} piece;

static cw_status adopt_rule(const cw_composition *self, const cw_pattern *from)
{
    cw_pattern *pattern = self->pattern;
    if (pattern->rule && from->rule && !self->rule_is_chosen &&
        strcmp(pattern->rule, from->rule) != 0)
        cw_warn(self->diags, CW_DIAG_LOSSY, cw_in_file(from->origin),
                "its rule is %s, but it is placed in a pattern whose rule is %s", from->rule,
                pattern->rule);
    if (pattern->rule || !from->rule)
        return CW_OK;
    pattern->many_states = from->many_states;
    pattern->traits = from->traits;
    CW_TRY(cw_copy_string(&pattern->rule_file, from->rule_file));
    CW_TRY(cw_bundle_copy(&pattern->rules, &from->rules));
    return cw_set_string(&pattern->rule, cw_slice_of(from->rule));
}

/* A piece's rule need not be at hand. */
static cw_status learn_rule(const cw_composition *self, cw_loaded *loaded, unsigned long *period)
{
    cw_rule *rule;
    CW_TRY(cw_try_rule_of(self->search, loaded, self->diags, &rule));
    if (!rule)
        return CW_OK;
    *period = (unsigned long)cw_period_of_turns(rule);
    cw_status status = cw_pattern_learn_rule(&loaded->pattern, rule);
    if (status == CW_OK)
        status = cw_pattern_place_for_rule(&loaded->pattern, rule, self->diags);
    cw_rule_free(rule);
    return status;
}

static cw_status take_piece(const cw_composition *self, cw_loaded *loaded, piece *taken)
{
    cw_pattern *from = &loaded->pattern;
    unsigned long period = 1;
    bool shift;
    CW_TRY(cw_pattern_need_grid(from, "placing", self->diags));
    CW_TRY(cw_pattern_flatten(from, self->diags));
    CW_TRY(from->rule ? learn_rule(self, loaded, &period) : CW_OK);
    CW_TRY(cw_match_moment(from, period, &self->pattern->moment, self->diags, &shift));
    const cw_rect anchor = cw_grid_anchor(&from->space.grid);
    CW_TRY(cw_pattern_move(from, (anchor.x + shift) & 1, (anchor.y + shift) & 1, self->diags));
    cw_cells_replace(&taken->cells, &from->cells);
    taken->has_period = from->traits.period.x > 1;
    return adopt_rule(self, from);
}

static cw_status load_piece(const cw_composition *self, cw_slice name, piece *taken)
{
    CW_TRY(cw_pattern_need_grid(self->pattern, "placing", self->diags));
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    char *text = cw_slice_copy(name);
    cw_status status =
        text ? cw_open_pattern(self->search, text, self->loading, self->diags, &loaded)
             : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = take_piece(self, &loaded, taken);
    free(text);
    cw_loaded_clear(&loaded);
    return status;
}

/* Moves a piece's box by a cell if that keeps its blocks or triangles. */
static cw_rect aligned(const cw_pattern *pattern, const cw_cells *cells, cw_rect box)
{
    if (pattern->traits.period.x <= 1)
        return box;
    const cw_rect anchor = cw_grid_anchor(&pattern->space.grid);
    const cw_rect bounds = cw_cells_bounds(cells);
    box.x += ((box.x - anchor.x - bounds.x) & 1) * (box.x > pattern->frame.x ? -1 : 1);
    box.y += ((box.y - anchor.y - bounds.y) & 1) * (box.y > pattern->frame.y ? -1 : 1);
    return box;
}

static cw_status put_piece(const cw_composition *self, cw_cells *cells, int64_t x, int64_t y)
{
    const cw_rect bounds = cw_cells_bounds(cells);
    cw_status status = cw_cells_move(cells, x - bounds.x, y - bounds.y);
    bool is_off_map = false;
    if (status == CW_OK)
        status = cw_cells_erase(cells, &self->pattern->space.outside, &is_off_map);
    if (status == CW_OK && is_off_map)
        return cw_error(self->diags, CW_DIAG_OUTSIDE_GRID, CW_NOWHERE,
                        "a pattern at %" PRId64 ",%" PRId64 " would have cells outside the map", x,
                        y);
    if (status == CW_OK)
        status = cw_cells_overlay(&self->pattern->cells, cells);
    return cw_cells_explain(status, CW_NOWHERE, self->diags);
}

static cw_status place(const cw_composition *self, piece *taken, const char *text,
                       const cw_point *corner, cw_rect room)
{
    cw_cells *cells = &taken->cells;
    const cw_rect bounds = cw_cells_bounds(cells);
    const cw_rect frame = self->pattern->frame;
    const cw_rect middle = {frame.x + (frame.width - bounds.width) / 2,
                            frame.y + (frame.height - bounds.height) / 2, bounds.width,
                            bounds.height};
    const cw_rect box = corner ? (cw_rect){corner->x, corner->y, bounds.width, bounds.height}
                               : aligned(self->pattern, cells, middle);
    const cw_rect near = aligned(self->pattern, cells, box);
    const bool is_aligned = self->pattern->traits.tiling == CW_TRIANGLES
                                ? (near.x == box.x) == (near.y == box.y)
                                : near.x == box.x && near.y == box.y;
    if (taken->has_period && !is_aligned) {
        cw_error(self->diags, CW_DIAG_LOSSY, CW_NOWHERE,
                 "%s would not line up with the rule's blocks or triangles there, and so would "
                 "behave differently",
                 text);
        return cw_remedy(self->diags, "it fits at %" PRId64 ",%" PRId64, near.x, near.y);
    }
    if (cw_rect_covers(room, box))
        return put_piece(self, cells, box.x, box.y);
    cw_error(self->diags, CW_DIAG_OUTSIDE_GRID, CW_NOWHERE,
             "%s is %" PRId64 " by %" PRId64 ", and does not fit there", text, box.width,
             box.height);
    return cw_remedy(self->diags,
                     "the cells run from %" PRId64 ",%" PRId64 " to %" PRId64 ",%" PRId64, room.x,
                     room.y, room.x + room.width - 1, room.y + room.height - 1);
}

cw_status cw_place_piece(const cw_composition *self, cw_slice name, const char *label,
                         const cw_point *corner, cw_rect room)
{
    piece taken = {0};
    cw_status status = load_piece(self, name, &taken);
    if (status == CW_OK)
        status = place(self, &taken, label, corner, room);
    cw_cells_clear(&taken.cells);
    return status;
}

/* Tries ever smaller gaps between the pieces. The widest leaves room for every phase of the shipped
 * oscillators. At the narrowest, one cell, pieces can affect each other. */
static cw_status find_places(const cw_composition *self, const cw_cells *taken, cw_twister *twister,
                             cw_rect boxes[], size_t count)
{
    const cw_pattern *pattern = self->pattern;
    static const int64_t gaps[] = {6, 4, 2, 1};
    for (size_t i = 0; i < CW_COUNT(gaps); i++) {
        cw_scattering how = {taken, pattern->frame, gaps[i], twister};
        /* Where edges are joined, each piece stays half a gap from them. Cells that were there
         * before may lie right at the edge, and then the pieces stay a whole gap away. */
        const int64_t margin = pattern->cells.strip_count > 0 ? how.gap : (how.gap + 1) / 2;
        if (pattern->space.grid.topology != CW_PLANE)
            how.area = cw_rect_overlap(how.area,
                                       cw_rect_grown(cw_grid_rect(&pattern->space.grid), -margin));
        if (!cw_scatter(&how, boxes, count))
            continue;
        if (how.gap == 1)
            cw_warn(self->diags, CW_DIAG_NO_ROOM, CW_NOWHERE,
                    "the patterns fit only one cell apart, where they may disturb each other");
        return CW_OK;
    }
    cw_error(self->diags, CW_DIAG_NO_ROOM, CW_NOWHERE,
             "the patterns do not fit into %" PRId64 " by %" PRId64 " cells without touching",
             pattern->frame.width, pattern->frame.height);
    return cw_advise(self->diags, CW_ADVICE_LARGER_FRAME, NULL);
}

cw_status cw_scatter_pieces(const cw_composition *self, const cw_strings *names,
                            cw_twister *twister)
{
    cw_cells taken = {0};
    piece *pieces = calloc(names->count, sizeof *pieces);
    cw_rect *boxes = calloc(names->count, sizeof *boxes);
    cw_status status = pieces && boxes ? CW_OK : CW_ERR_MEMORY;
    for (size_t i = 0; status == CW_OK && i < names->count; i++) {
        status = load_piece(self, cw_slice_of(names->items[i]), &pieces[i]);
        boxes[i] = cw_cells_bounds(&pieces[i].cells);
    }
    status = status == CW_OK ? cw_cells_overlay(&taken, &self->pattern->cells) : status;
    status = status == CW_OK ? cw_cells_overlay(&taken, &self->pattern->space.outside) : status;
    status = status == CW_OK ? find_places(self, &taken, twister, boxes, names->count) : status;
    cw_cells_clear(&taken);
    for (size_t i = 0; pieces && i < names->count; i++) {
        if (status == CW_OK) {
            const cw_rect box = aligned(self->pattern, &pieces[i].cells, boxes[i]);
            status = put_piece(self, &pieces[i].cells, box.x, box.y);
        }
        cw_cells_clear(&pieces[i].cells);
    }
    free(pieces);
    free(boxes);
    return status;
}
