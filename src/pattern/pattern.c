#include "pattern/pattern.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "rule/chance.h"

void cw_pattern_init(cw_pattern *pattern)
{
    *pattern = (cw_pattern){0};
    mpz_init(pattern->moment.generation);
    cw_notes_init(&pattern->notes);
}

void cw_pattern_clear(cw_pattern *pattern)
{
    cw_pattern_drop_cells(pattern);
    cw_space_clear(&pattern->space);
    mpz_clear(pattern->moment.generation);
    cw_notes_clear(&pattern->notes);
    free(pattern->rule);
    free(pattern->rule_file);
    cw_bundle_clear(&pattern->rules);
    free(pattern->origin);
    cw_pattern_init(pattern); /* allocates nothing, and makes clearing twice harmless */
}

static void copy_moment(cw_moment *copy, const cw_moment *moment)
{
    mpz_set(copy->generation, moment->generation);
    copy->has_seed = moment->has_seed;
    copy->seed = moment->seed;
    copy->literal_b0 = moment->literal_b0;
}

uint64_t cw_moment_hash(uint64_t hash, const cw_moment *moment)
{
    hash = cw_draw_mix(hash + cw_number_low_bits(moment->generation));
    hash = cw_draw_mix(hash + (moment->has_seed ? moment->seed + 1 : 0));
    return cw_draw_mix(hash + moment->literal_b0);
}

cw_status cw_pattern_copy(cw_pattern *copy, const cw_pattern *pattern)
{
    copy_moment(&copy->moment, &pattern->moment);
    copy->frame = pattern->frame;
    copy->framed = pattern->framed;
    copy->keeps_frame = pattern->keeps_frame;
    copy->placed = pattern->placed;
    copy->has_colours = pattern->has_colours;
    copy->many_states = pattern->many_states;
    copy->n_states = pattern->n_states;
    CW_TRY(cw_space_copy(&copy->space, &pattern->space));
    CW_TRY(cw_notes_copy(&copy->notes, &pattern->notes));
    CW_TRY(cw_copy_string(&copy->rule, pattern->rule));
    copy->traits = pattern->traits;
    CW_TRY(cw_copy_string(&copy->rule_file, pattern->rule_file));
    CW_TRY(cw_bundle_copy(&copy->rules, &pattern->rules));
    CW_TRY(cw_copy_string(&copy->origin, pattern->origin));
    return cw_pattern_copy_cells(copy, pattern);
}

void cw_pattern_swap(cw_pattern *first, cw_pattern *second)
{
    const cw_pattern old = *first;
    *first = *second;
    *second = old;
}

/* The embedded copy of a rule from a file; NULL unless the rule and its bases all have one. */
static const cw_bundled_rule *embedded_copy(const cw_pattern *pattern, const cw_rule *rule)
{
    const cw_bundled_rule *copy = cw_bundle_find(&pattern->rules, cw_slice_of(cw_rule_name(rule)));
    const cw_source *source = cw_rule_source(rule);
    const cw_rule *base = cw_rule_base(rule);
    return copy && copy->embedded && source && strcmp(copy->bytes, source->text) == 0 &&
                   (!base || !cw_rule_source(base) || embedded_copy(pattern, base))
               ? copy
               : NULL;
}

cw_status cw_pattern_learn_rule(cw_pattern *pattern, const cw_rule *rule)
{
    const cw_bundled_rule *copy = embedded_copy(pattern, rule);
    const cw_source *source = cw_rule_source(rule);
    pattern->traits = cw_rule_traits_of(rule);
    free(pattern->rule_file);
    pattern->rule_file = NULL;
    return cw_copy_string(&pattern->rule_file, copy ? copy->file : source ? source->name : NULL);
}

/* An embedded rule is found before any other of its name, unless it has only colours or icons. So
 * if the rule in use is from another file, that one was given by its path. */
static bool is_superseded(const cw_bundled_rule *rule, const cw_pattern *pattern)
{
    return pattern->rule_file && strcmp(pattern->rule_file, rule->file) != 0 &&
           (strstr(rule->bytes, "@TABLE") || strstr(rule->bytes, "@TREE") ||
            strstr(rule->bytes, "@LOGIC"));
}

const cw_bundled_rule *cw_pattern_embedded_rule(const cw_pattern *pattern)
{
    const cw_bundled_rule *rule =
        cw_bundle_find(&pattern->rules, cw_slice_of(cw_pattern_rule(pattern)));
    return rule && rule->embedded && !is_superseded(rule, pattern) ? rule : NULL;
}

cw_status cw_pattern_move(cw_pattern *pattern, int64_t dx, int64_t dy, cw_diags *diags)
{
    if (dx == 0 && dy == 0)
        return CW_OK;
    CW_TRY(cw_cells_explain(cw_pattern_move_cells(pattern, dx, dy), cw_in_file(pattern->origin),
                            diags));
    CW_TRY(cw_cells_explain(cw_cells_move(&pattern->space.outside, dx, dy),
                            cw_in_file(pattern->origin), diags));
    pattern->frame.x += dx;
    pattern->frame.y += dy;
    return CW_OK;
}

cw_status cw_pattern_put_at(cw_pattern *pattern, int64_t x, int64_t y, cw_diags *diags)
{
    CW_TRY(cw_pattern_flatten(pattern, diags));
    if (!pattern->framed && !cw_rect_is_empty(cw_cells_bounds(&pattern->cells)))
        pattern->frame = cw_cells_bounds(&pattern->cells);
    pattern->placed = true;
    return cw_pattern_move(pattern, x - pattern->frame.x, y - pattern->frame.y, diags);
}

/* How far a frame must move along one axis to start an even number of cells from the grid's
 * start. */
static int64_t shift_to_even(int64_t start, int64_t length, int64_t grid_start, int64_t grid_length)
{
    if ((start - grid_start) % 2 == 0)
        return 0;
    return start + length < grid_start + grid_length ? 1 : -1;
}

cw_rect cw_pattern_default_place(const cw_pattern *pattern, int64_t width, int64_t height)
{
    const cw_placement placement =
        cw_grid_is_finite(&pattern->space.grid) ? cw_pattern_placement(pattern) : CW_CENTRED;
    const cw_rect grid = cw_grid_rect(&pattern->space.grid);
    cw_rect place = cw_grid_place(&pattern->space.grid, width, height);
    if (placement == CW_IN_TOP_ROW)
        return (cw_rect){-(width / 2), grid.y, width, height};
    if (placement != CW_CENTRED) {
        place.x += shift_to_even(place.x, width, grid.x, grid.width);
        place.y += shift_to_even(place.y, height, grid.y, grid.height);
    }
    return place;
}

cw_status cw_pattern_set_grid(cw_pattern *pattern, const cw_grid *grid, cw_diags *diags)
{
    const cw_rect old_anchor = cw_grid_anchor(&pattern->space.grid);
    const cw_rect anchor = cw_grid_anchor(grid);
    pattern->space.grid = *grid;
    if (pattern->placed && (cw_pattern_placement(pattern) == CW_CENTRED ||
                            cw_pattern_placement(pattern) == CW_IN_TOP_ROW))
        return CW_OK;
    if (pattern->placed) /* its blocks or triangles are counted from the anchor */
        return cw_pattern_move(pattern, (anchor.x - old_anchor.x) % 2,
                               (anchor.y - old_anchor.y) % 2, diags);
    const cw_rect place =
        cw_pattern_default_place(pattern, pattern->frame.width, pattern->frame.height);
    return cw_pattern_move(pattern, place.x - pattern->frame.x, place.y - pattern->frame.y, diags);
}

cw_status cw_pattern_place_for_rule(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags)
{
    const cw_slice name = cw_slice_of(cw_rule_name(rule));
    const cw_slice family = cw_rule_source(rule) ? cw_slice_of(CW_DEFAULT_RULE) : name;
    if (pattern->placed || cw_pattern_placement(pattern) == cw_placement_under(family))
        return CW_OK;
    CW_TRY(cw_set_string(&pattern->rule, family));
    CW_TRY(cw_pattern_set_grid(pattern, &pattern->space.grid, diags));
    pattern->placed = true;
    return cw_set_string(&pattern->rule, name);
}

cw_status cw_pattern_choose_grid(cw_pattern *pattern, const cw_grid_choice *choice, cw_diags *diags)
{
    if (!choice->given)
        return CW_OK;
    CW_TRY(cw_pattern_need_grid(pattern, "a grid", diags));
    cw_grid grid = choice->grid;
    const bool has_size = cw_grid_is_finite(&pattern->space.grid) && !pattern->framed;
    if (choice->fit_frame && has_size) {
        CW_TRY(cw_grid_of_size(grid.topology, cw_grid_rect(&pattern->space.grid), diags, &grid));
    } else if (choice->fit_frame) {
        CW_TRY(cw_pattern_flatten(pattern, diags));
        /* A header may understate the size; and the frame is to fill the grid, whatever its
         * position. */
        pattern->frame = cw_rect_union(pattern->frame, cw_cells_bounds(&pattern->cells));
        pattern->placed = false;
        CW_TRY(cw_grid_of_size(grid.topology, pattern->frame, diags, &grid));
    }
    pattern->space.grid_assumed = false;
    return cw_pattern_set_grid(pattern, &grid, diags);
}

cw_status cw_pattern_set_rule(cw_pattern *pattern, cw_slice text, cw_place place, cw_diags *diags)
{
    const cw_slice rule = cw_slice_trim(cw_take_until(&text, ':'));
    CW_TRY(cw_grid_parse(text, place, diags, &pattern->space.grid));
    return rule.length > 0 ? cw_set_string(&pattern->rule, rule) : CW_OK;
}
