/* A turn that the rule is proved to allow needs no more care. Otherwise the pattern and its image
 * are run side by side: a rule such as von Neumann's allows a turn for some patterns and not for
 * others, and blocks and triangles allow one only in some places. */
#include "world/transform.h"

#include <inttypes.h>

#include "format/layers.h"
#include "pattern/measure.h"
#include "pattern/rename.h"
#include "rule/likeness.h"
#include "rule/state_turns.h"
#include "world/world.h"

enum { MOST_STEPS_TRIED = 1024, MOST_CELLS_TRIED = 1 << 22, MOST_CELL_STEPS = 1 << 28 };

typedef struct {
    const cw_transformation *asked;
    cw_automaton *automaton;
    const cw_rule *rule;
    cw_renaming states; /* what the turn makes of each */
    cw_diags *diags;
} turning;

static cw_status refuse(cw_diags *diags)
{
    cw_remedy(diags, "if only the cells matter, go ahead anyway");
    return cw_ask_for_setting(diags, "lossy", NULL);
}

static cw_status check_shift(const turning *self, const cw_pattern *pattern, int64_t dx, int64_t dy)
{
    if (!self->rule || self->asked->lossy || cw_rule_allows_move(self->rule, dx, dy))
        return CW_OK;
    cw_error(self->diags, CW_DIAG_LOSSY, cw_in_file(pattern->origin),
             "the cells would shift by %" PRId64 ",%" PRId64
             " against the %s of %s, and so behave in another way",
             dx, dy,
             cw_rule_irregularity(self->rule) ? "layers, or the x and y,"
                                              : "blocks, triangles or rows",
             cw_rule_noun(self->rule));
    return refuse(self->diags);
}

/* A matrix shrinks to the area, and its blocks are then counted from its new corner. */
static cw_status crop(const turning *self, cw_pattern *pattern)
{
    const cw_rect area = self->asked->crop;
    const cw_rect before = cw_grid_anchor(&pattern->space.grid);
    const bool shrinks = cw_crop_shrinks_grid(pattern);
    CW_TRY(cw_pattern_crop(pattern, area, self->diags));
    const cw_rect after = cw_grid_anchor(&pattern->space.grid);
    /* The layers were cropped with the cells, so only a rule that reads x or y, or has blocks, can
     * tell. */
    if (pattern->space.layer_count > 0 && self->rule && !cw_rule_traits_of(self->rule).uses_place &&
        cw_rule_stencil(self->rule)->period.x == 1)
        return CW_OK;
    return !shrinks ? CW_OK
                    : check_shift(self, pattern, pattern->frame.x - after.x - area.x + before.x,
                                  pattern->frame.y - after.y - area.y + before.y);
}

static bool has_same_place(cw_point a, cw_point b)
{
    return a.x == b.x && a.y == b.y;
}

/* Finds what the turn makes of each state. The rule says only what one step clockwise does to its
 * states, and what swapping east and west does, so this looks for a sequence of those that moves a
 * probe as the turn does. Golly's hexagons are sheared squares, so there both steps are shears. */
static cw_renaming turn_states(const cw_rule *rule, cw_turn turn)
{
    const cw_tiling tiling = cw_rule_stencil(rule)->tiling;
    const int64_t shear = tiling == CW_HEXAGONS;
    uint8_t turned[CW_MAX_STATES];
    uint8_t mirrored[CW_MAX_STATES];
    cw_rule_state_turns(rule, turned, mirrored);
    cw_point probe = {1, 3, 0}; /* no two of its images are the same */
    const cw_point wanted =
        cw_turned_point(probe, tiling == CW_SINGLE_ROWS ? turn & CW_FLIP_X : turn);
    cw_renaming states = cw_renaming_identity();
    for (unsigned steps = 0; steps < 6; steps++) {
        const bool mirrors =
            has_same_place((cw_point){shear * probe.y - probe.x, probe.y, 0}, wanted);
        if (has_same_place(probe, wanted))
            return states;
        for (unsigned state = 0; state < CW_MAX_STATES; state++)
            states.to[state] = (mirrors ? mirrored : turned)[states.to[state]];
        if (mirrors)
            return states;
        probe = (cw_point){shear * probe.x - probe.y, probe.x, 0};
    }
    return cw_renaming_identity();
}

static cw_status prove_turn(const turning *self, const cw_grid *grid, bool *is_proved)
{
    const cw_stencil *stencil = cw_rule_stencil(self->rule);
    const cw_point east = cw_turned_point((cw_point){1, 0, 0}, self->asked->turn);
    const cw_point south = cw_turned_point((cw_point){0, 1, 0}, self->asked->turn);
    cw_symmetries symmetries = {0};
    if (cw_grid_can_turn(grid) && stencil->period.x == 1 && !cw_rule_partial_stepping(self->rule))
        CW_TRY(cw_rule_symmetries(self->rule, &symmetries));
    *is_proved = false;
    for (size_t i = 0; cw_renaming_is_identity(&self->states) && i < symmetries.count; i++) {
        const cw_axes axes = symmetries.items[i];
        *is_proved |= has_same_place(east, (cw_point){axes.east.dx, axes.east.dy, 0}) &&
                      has_same_place(south, (cw_point){axes.south.dx, axes.south.dy, 0});
    }
    return CW_OK;
}

static cw_status turn_cells(const turning *self, const cw_cells *cells, cw_cells *image)
{
    CW_TRY(cells->strip_count > 0 ? cw_cells_turn(cells, self->asked->turn, image) : CW_OK);
    for (size_t i = 0; i < image->state_count; i++)
        image->states[i] = self->states.to[image->states[i]];
    return CW_OK;
}

typedef struct {
    cw_world *original, *image;
    cw_point shift; /* from the original, turned about 0,0, to the image */
    uint64_t steps;
    bool is_alike;
} trial;

static cw_status compare_worlds(const turning *self, trial *run)
{
    const cw_cells *image = &cw_world_pattern(run->image)->cells;
    cw_cells wanted = {0};
    cw_status status = turn_cells(self, &cw_world_pattern(run->original)->cells, &wanted);
    if (run->steps == 0) {
        /* A finite grid tells how the two lie even if no cell is alive yet. */
        const cw_grid *grid = &cw_world_pattern(run->original)->space.grid;
        const bool by_grid = cw_grid_is_finite(grid);
        const cw_rect from = by_grid ? cw_turned_rect(cw_grid_rect(grid), self->asked->turn)
                                     : cw_cells_bounds(&wanted);
        const cw_rect to = by_grid ? cw_grid_rect(&cw_world_pattern(run->image)->space.grid)
                                   : cw_cells_bounds(image);
        run->shift = (cw_point){to.x - from.x, to.y - from.y, 0};
    }
    status = status == CW_OK ? cw_cells_move(&wanted, run->shift.x, run->shift.y) : status;
    run->is_alike = cw_cells_compare(&wanted, image).count == 0;
    cw_cells_clear(&wanted);
    return status;
}

static cw_status run_side_by_side(const turning *self, trial *run, cw_diags *diags)
{
    const cw_cells *cells = &cw_world_pattern(run->original)->cells;
    for (uint64_t stride = 0;; stride = 1 + run->steps / 4) {
        stride = CW_MIN(stride, MOST_STEPS_TRIED - run->steps);
        CW_TRY(cw_world_step(run->original, stride, diags));
        CW_TRY(cw_world_step(run->image, stride, diags));
        run->steps += stride;
        CW_TRY(compare_worlds(self, run));
        if (!run->is_alike || run->steps == MOST_STEPS_TRIED ||
            run->steps * cw_cells_bytes(cells) > MOST_CELL_STEPS)
            return CW_OK;
    }
}

/* Runs the original and its turned image side by side. If the original cannot be run at all, the
 * trial has no steps and counts as alike. */
static cw_status try_image(const turning *self, const cw_pattern *original, const cw_pattern *image,
                           trial *run)
{
    const cw_world_options options = {.step_by_step = true};
    cw_diags ignored = {0};
    *run = (trial){.is_alike = true};
    cw_status status =
        cw_world_create(self->automaton, original, &options, &ignored, &run->original);
    if (status == CW_OK) {
        status = cw_world_create(self->automaton, image, &options, &ignored, &run->image);
        run->is_alike = status == CW_OK;
    }
    status = status == CW_OK ? run_side_by_side(self, run, &ignored) : status;
    cw_world_free(run->original);
    cw_world_free(run->image);
    cw_diags_clear(&ignored);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

/* Along a side that has no end, the image may move by a cell to meet its blocks or triangles. */
static cw_status find_alike_image(const turning *self, const cw_pattern *original,
                                  cw_pattern *image, trial *run)
{
    const bool has_period = cw_rule_stencil(self->rule)->period.x > 1;
    const int64_t most_dx = has_period && image->space.grid.width.length == 0;
    const int64_t most_dy = has_period && image->space.grid.height.length == 0;
    image->placed |= has_period;
    for (int64_t dy = 0; dy <= most_dy; dy++) {
        for (int64_t dx = 0; dx <= most_dx; dx++) {
            CW_TRY(cw_pattern_move(image, dx, dy, self->diags));
            CW_TRY(try_image(self, original, image, run));
            if (run->is_alike)
                return CW_OK;
            CW_TRY(cw_pattern_move(image, -dx, -dy, self->diags));
        }
    }
    return CW_OK;
}

static cw_status judge(const turning *self, const cw_pattern *pattern, const trial *run)
{
    const cw_place place = cw_in_file(pattern->origin);
    const char *name = cw_rule_name(self->rule);
    if (!run->is_alike && !self->asked->lossy) {
        cw_error(self->diags, CW_DIAG_LOSSY, place,
                 "the turned pattern behaves in another way: %s%s does not allow this turn", name,
                 cw_grid_format(&pattern->space.grid).text);
        return refuse(self->diags);
    }
    if (run->is_alike && run->steps > 0)
        cw_note(self->diags, CW_DIAG_UNDECIDED, place,
                "%s is not proved to allow this turn, but the turned pattern behaves alike for "
                "the %" PRIu64 " steps that were tried",
                name, run->steps);
    else if (run->is_alike)
        cw_warn(self->diags, CW_DIAG_UNDECIDED, place,
                "whether the turned pattern behaves alike under %s could not be tried", name);
    return CW_OK;
}

static cw_status is_small(const cw_pattern *pattern, bool *answer)
{
    cw_summary summary;
    const cw_status status = cw_pattern_summarise(pattern, &summary);
    *answer = status == CW_OK && mpz_cmp_ui(summary.population, MOST_CELLS_TRIED) <= 0;
    cw_summary_clear(&summary);
    return status;
}

/* A rule with chance is not tried: its random numbers go by place, so the two runs would always
 * differ. */
static cw_status turn_with_trial(const turning *self, cw_pattern *pattern, cw_pattern *original)
{
    bool can_try;
    trial run = {.is_alike = true};
    CW_TRY(is_small(pattern, &can_try));
    can_try &= !cw_rule_traits_of(self->rule).has_chance;
    CW_TRY(can_try ? cw_pattern_flatten(pattern, self->diags) : CW_OK);
    CW_TRY(can_try ? cw_pattern_copy(original, pattern) : CW_OK);
    CW_TRY(cw_pattern_turn(pattern, self->asked->turn, self->diags));
    CW_TRY(cw_pattern_rename(pattern, &self->states, self->diags));
    CW_TRY(can_try ? find_alike_image(self, original, pattern, &run) : CW_OK);
    return judge(self, pattern, &run);
}

static cw_status turn(turning *self, cw_pattern *pattern)
{
    bool is_proved = false;
    if (!self->rule) {
        cw_warn(self->diags, CW_DIAG_UNDECIDED, cw_in_file(pattern->origin),
                "the rule %s could not be loaded, so the turned pattern may behave in another way",
                cw_pattern_rule(pattern));
        return cw_pattern_turn(pattern, self->asked->turn, self->diags);
    }
    self->states = turn_states(self->rule, self->asked->turn);
    CW_TRY(prove_turn(self, &pattern->space.grid, &is_proved));
    if (is_proved)
        return cw_pattern_turn(pattern, self->asked->turn, self->diags);
    cw_pattern original;
    cw_pattern_init(&original);
    const cw_status status = turn_with_trial(self, pattern, &original);
    cw_pattern_clear(&original);
    return status;
}

static cw_status transform(turning *self, cw_pattern *pattern)
{
    const cw_transformation *asked = self->asked;
    CW_TRY(self->rule ? cw_take_property_layers(pattern, self->rule, self->diags) : CW_OK);
    CW_TRY(cw_rect_is_empty(asked->crop) ? CW_OK : crop(self, pattern));
    CW_TRY(asked->turn ? turn(self, pattern) : CW_OK);
    CW_TRY(check_shift(self, pattern, asked->dx, asked->dy));
    const cw_rect frame = pattern->frame;
    CW_TRY(cw_pattern_move(pattern, asked->dx, asked->dy, self->diags));
    if (cw_space_is_map(&pattern->space))
        pattern->frame = frame; /* the polygons stay where they are */
    return CW_OK;
}

cw_status cw_transform(const cw_search *search, cw_loaded *loaded, const cw_transformation *asked,
                       cw_diags *diags)
{
    if (cw_rect_is_empty(asked->crop) && !asked->turn && asked->dx == 0 && asked->dy == 0)
        return CW_OK;
    CW_TRY(cw_pattern_need_grid(&loaded->pattern, "cropping, turning or moving", diags));
    cw_rule *rule;
    CW_TRY(cw_try_rule_of(search, loaded, diags, &rule));
    turning self = {asked, .rule = rule, .diags = diags};
    CW_TRY(rule ? cw_automaton_create(rule, &(cw_world_options){0}, diags, &self.automaton)
                : CW_OK);
    const cw_status status = transform(&self, &loaded->pattern);
    cw_automaton_release(self.automaton);
    return status;
}
