/* A series of generations is run twice: to find the view that holds them all, and to draw them. */
#include "picture/render.h"

#include "behaviour/plane.h"
#include "pattern/measure.h"
#include "picture/camera.h"
#include "picture/captions.h"
#include "picture/framing.h"
#include "picture/icons.h"
#include "rule/colors.h"

typedef struct renderer renderer;
typedef cw_status visitor(renderer *self, cw_pattern *pattern, int64_t number);

struct renderer {
    cw_automaton *automaton;
    const cw_pattern *start;
    const cw_render_options *options;
    cw_diags *diags;
    int64_t count;       /* of generations shown */
    int64_t number;      /* of the present one among those */
    bool draws_time;     /* each generation is drawn below the last */
    cw_pattern timeline; /* all generations so far, each below the last */
    cw_rect rows;        /* that one generation takes up */
    cw_rect view;        /* the rectangle shown, if it follows the cells */
    cw_appearance appearance;
    cw_camera camera;
    cw_image_file file;
};

static bool go_on(void *context, double done)
{
    const renderer *self = context;
    const double share =
        self->count > 1 ? ((double)self->number - 1 + done) / (double)(self->count - 1) : done;
    return cw_go_on(&self->options->stepping.watcher,
                    self->count > 1 ? (share + (self->camera.canvas.units != NULL)) / 2 : share);
}

static cw_status extend_timeline(renderer *self, const cw_cells *cells)
{
    cw_status status = CW_OK;
    for (size_t i = 0; status == CW_OK && i < cells->strip_count; i++) {
        const cw_strip *strip = &cells->strips[i];
        status = cw_cells_append(&self->timeline.cells, strip->x,
                                 strip->y - self->rows.y + self->number * self->rows.height,
                                 cw_strip_states(cells, strip), strip->length);
    }
    return cw_cells_explain(status, CW_NOWHERE, self->diags);
}

/* Only flat cells can be laid below one another or skewed. */
static cw_status visit_generation(renderer *self, cw_pattern *pattern, visitor *visit)
{
    if (self->draws_time || self->camera.skews || self->options->busy || self->options->follows)
        CW_TRY(cw_pattern_flatten(pattern, self->diags));
    if (self->draws_time) {
        CW_TRY(extend_timeline(self, &pattern->cells));
        mpz_set(self->timeline.moment.generation, pattern->moment.generation);
    }
    return visit(self, self->draws_time ? &self->timeline : pattern, self->number);
}

static bool is_animated(const renderer *self)
{
    return self->options->format->finish && !self->options->strip;
}

static cw_status size_picture(renderer *self)
{
    const int64_t panels = self->options->strip && !self->draws_time ? self->count : 1;
    CW_TRY(cw_camera_size(&self->camera, self->options->scale, panels, self->diags));
    const cw_canvas *canvas = &self->camera.canvas;
    if (!is_animated(self) || (uint64_t)(self->count * cw_canvas_width(canvas) *
                                         cw_canvas_height(canvas)) <= CW_MAX_ANIMATION_PIXELS)
        return CW_OK;
    cw_error(self->diags, CW_DIAG_LIMIT, CW_NOWHERE,
             "the frames would have more than 2^%d pixels in all",
             __builtin_ctzll(CW_MAX_ANIMATION_PIXELS));
    return cw_advise(self->diags, CW_ADVICE_FEWER_PIXELS, NULL);
}

/* Whether no live cell ever dies, as under Wolfram's rules, which keep their history. Only a rule
 * with few enough neighbourhoods is tried. */
static bool only_grows(const cw_rule *rule)
{
    enum { MOST_CELLS = 9 };
    const cw_stencil *stencil = cw_rule_stencil(rule);
    if (cw_rule_states(rule) != 2 || stencil->size > MOST_CELLS || !cw_rule_is_uniform(rule))
        return false;
    for (unsigned bits = 0; bits < 1U << stencil->size; bits++) {
        uint8_t surroundings[MOST_CELLS];
        for (size_t cell = 0; cell < MOST_CELLS; cell++)
            surroundings[cell] = bits >> cell & 1;
        if (surroundings[stencil->centre] != 0 && cw_rule_next(rule, surroundings) == 0)
            return false;
    }
    return true;
}

/* Refuses a still early. If no cell ever dies, the last generation is too large as soon as an
 * earlier one is. The first check comes when a single cell, spreading every way, could have filled
 * the largest picture. */
static cw_status look_ahead(renderer *self, cw_world *world)
{
    const cw_render_options *options = self->options;
    if (self->count > 1 || options->scale == 0 || !cw_camera_shows_bounds(&self->camera) ||
        options->busy || options->follows)
        return CW_OK;
    unsigned long age = CW_MAX_PICTURE_SIDE / 4 / options->scale;
    if (mpz_cmp_ui(options->steps, age) <= 0 || !only_grows(cw_world_stepped_rule(world)))
        return CW_OK;
    mpz_t steps;
    mpz_init(steps);
    cw_status status = CW_OK;
    for (; status == CW_OK && age < INT32_MAX && mpz_cmp_ui(options->steps, age) > 0;
         age += age / 2) {
        mpz_set_ui(steps, age);
        status = cw_world_reach(world, steps, self->diags);
        if (status == CW_OK)
            status = cw_camera_include(&self->camera, cw_world_pattern(world));
        if (status == CW_OK)
            status = size_picture(self);
    }
    mpz_clear(steps);
    return status;
}

static cw_status run_through(renderer *self, visitor *visit)
{
    const cw_render_options *options = self->options;
    cw_world_options stepping = options->stepping;
    stepping.watcher = (cw_watcher){go_on, self};
    cw_pattern_drop_cells(&self->timeline);
    mpz_t steps;
    mpz_init(steps);
    cw_world *world;
    cw_status status =
        cw_world_create(self->automaton, self->start, &stepping, self->diags, &world);
    if (status == CW_OK)
        status = look_ahead(self, world);
    for (self->number = 0; status == CW_OK && self->number < self->count; self->number++) {
        mpz_mul_ui(steps, options->every, (unsigned long)self->number);
        status = cw_world_reach(world, self->number + 1 < self->count ? steps : options->steps,
                                self->diags);
        if (status == CW_OK)
            status = visit_generation(self, cw_world_pattern(world), visit);
    }
    cw_world_free(world);
    mpz_clear(steps);
    return status;
}

static cw_status bounds_to_show(const renderer *self, const cw_pattern *pattern, cw_rect *bounds)
{
    *bounds = cw_cells_bounds(&pattern->cells);
    return self->options->busy ? cw_busy_bounds(&pattern->cells, bounds) : CW_OK;
}

/* The camera stays where it is, and the cells are brought to it. */
static cw_status draw_following(renderer *self, cw_pattern *pattern, int64_t panel)
{
    cw_rect wanted;
    CW_TRY(bounds_to_show(self, pattern, &wanted));
    self->view = cw_keep_in_view(self->view, wanted);
    cw_pattern moved = *pattern; /* it borrows the cells, which are put back */
    moved.space.outside = (cw_cells){0};
    CW_TRY(cw_cells_explain(cw_cells_move(&moved.cells, -self->view.x, -self->view.y), CW_NOWHERE,
                            self->diags));
    const cw_status status = cw_camera_draw(&self->camera, &moved, panel);
    cw_cells_move(&moved.cells, self->view.x, self->view.y);
    return status;
}

static cw_status draw(renderer *self, cw_pattern *pattern, int64_t number)
{
    const bool ends_frame = is_animated(self) || number + 1 == self->count;
    const int64_t panel = self->camera.canvas.panels > 1 ? number : 0;
    if (!ends_frame && self->camera.canvas.panels == 1)
        return CW_OK;
    CW_TRY(self->options->follows ? draw_following(self, pattern, panel)
                                  : cw_camera_draw(&self->camera, pattern, panel));
    if (self->options->numbers)
        cw_caption_generation(&self->camera.canvas, panel, pattern->moment.generation);
    return ends_frame ? self->options->format->add_frame(&self->file, &self->camera.canvas) : CW_OK;
}

static cw_status include(renderer *self, const cw_pattern *pattern, int64_t number)
{
    enum { ROOM = 4 }; /* a margin, and the even steps of the view */
    const cw_render_options *options = self->options;
    cw_rect bounds;
    if (!options->busy && !options->follows)
        return cw_camera_include(&self->camera, pattern);
    CW_TRY(bounds_to_show(self, pattern, &bounds));
    if (!options->follows)
        cw_camera_include_area(&self->camera, bounds, number == 0 || self->draws_time);
    self->view = (cw_rect){0, 0, CW_MAX(self->view.width, bounds.width + ROOM),
                           CW_MAX(self->view.height, bounds.height + ROOM)};
    if (options->follows && number + 1 == self->count)
        cw_camera_fix(&self->camera, self->view);
    return CW_OK;
}

static cw_status prepare_canvas(renderer *self)
{
    enum { LEAST_SCALE_FOR_ICONS = 15, MOST_SCALE_FOR_ICONS = 256 };
    const cw_render_options *options = self->options;
    cw_camera *camera = &self->camera;
    CW_TRY(cw_camera_prepare(camera, self->appearance.colors));
    if (options->legend || options->numbers)
        CW_TRY(cw_captions_lay_out(&camera->canvas, options->numbers,
                                   options->legend ? self->appearance.names : NULL,
                                   cw_rule_states(camera->rule), camera->shades));
    const bool has_icons = !options->no_icons && camera->canvas.has_lines &&
                           cw_canvas_has_squares(&camera->canvas) &&
                           camera->canvas.scale >= LEAST_SCALE_FOR_ICONS &&
                           camera->canvas.scale <= MOST_SCALE_FOR_ICONS;
    return has_icons ? cw_canvas_take_icons(&camera->canvas, camera->rule) : CW_OK;
}

/* The first run: widens the view, and at the end prepares the canvas. A still is drawn at once. */
static cw_status measure_generation(renderer *self, cw_pattern *pattern, int64_t number)
{
    const bool is_last = number + 1 == self->count;
    /* The view only grows, so at a given scale a picture that is too large can be refused early. */
    const bool is_sized = is_last || (self->options->scale > 0 && !self->options->follows &&
                                      (number & (number - 1)) == 0);
    if (is_sized || !self->draws_time)
        CW_TRY(include(self, pattern, number));
    CW_TRY(is_sized ? size_picture(self) : CW_OK);
    CW_TRY(is_last ? prepare_canvas(self) : CW_OK);
    return self->count == 1 ? draw(self, pattern, number) : CW_OK;
}

static cw_status count_generations(renderer *self)
{
    const bool is_one_picture = self->draws_time && !is_animated(self);
    const unsigned long most = is_one_picture ? CW_MAX_PICTURE_PIXELS : CW_MAX_FRAMES;
    mpz_t count;
    mpz_init(count);
    if (is_animated(self) || self->options->strip || self->draws_time)
        mpz_cdiv_q(count, self->options->steps, self->options->every);
    self->count = mpz_cmp_ui(count, most) < 0 ? mpz_get_si(count) + 1 : 0;
    mpz_clear(count);
    if (self->count > 0)
        return CW_OK;
    cw_error(self->diags, CW_DIAG_LIMIT, CW_NOWHERE, "at most %lu generations can be drawn", most);
    return cw_advise(self->diags, CW_ADVICE_FEWER_FRAMES, NULL);
}

/* Whether a row with no live cell can get one. A twisted or shifted edge joins it to another. */
static bool any_row_may_live(const cw_rule *rule, const cw_space *space)
{
    return cw_grid_is_finite(&space->grid) &&
           (space->grid.topology != CW_PLANE || cw_rule_changes_background(rule, &(cw_place){0}) ||
            cw_rule_outside_as_seen(rule, !cw_is_whole_grid(space)) != 0);
}

/* Rows do not see each other, so the cells mostly stay in those that they start in. */
static cw_status frame_timeline(renderer *self)
{
    cw_pattern *timeline = &self->timeline;
    CW_TRY(cw_pattern_copy(timeline, self->start));
    CW_TRY(cw_pattern_flatten(timeline, self->diags));
    const cw_rect bounds = cw_cells_bounds(&timeline->cells);
    self->rows = any_row_may_live(cw_automaton_rule(self->automaton), &timeline->space)
                     ? cw_grid_rect(&timeline->space.grid)
                     : bounds;
    self->rows.height = CW_MAX(self->rows.height, 1);
    if (self->rows.height > CW_MAX_COORDINATE / self->count)
        return cw_cells_explain(CW_ERR_LIMIT, CW_NOWHERE, self->diags);
    const cw_rect across =
        timeline->space.grid.width.length > 0 ? cw_grid_rect(&timeline->space.grid) : bounds;
    timeline->frame = (cw_rect){across.x, 0, across.width, self->rows.height * self->count};
    timeline->framed = true;
    timeline->space.grid = (cw_grid){0};
    cw_cells_clear(&timeline->space.outside); /* whose rows are those of one generation */
    return CW_OK;
}

static cw_status render_frames(renderer *self)
{
    cw_camera_init(&self->camera, cw_automaton_rule(self->automaton),
                   self->draws_time ? &self->timeline : self->start);
    if (!cw_rect_is_empty(self->options->crop))
        cw_camera_fix(&self->camera, self->options->crop);
    cw_status status = run_through(self, measure_generation);
    if (status == CW_OK && self->count > 1)
        status = run_through(self, draw);
    if (self->options->format->finish)
        status = cw_worse(status, self->options->format->finish(&self->file));
    cw_camera_clear(&self->camera);
    return status;
}

cw_status cw_render_appearance(const cw_rule *rule, const cw_render_options *options,
                               cw_diags *diags, cw_appearance *appearance)
{
    *appearance = *cw_rule_appearance(rule);
    return options->colors ? cw_choose_colors(cw_slice_of(options->colors), cw_rule_states(rule),
                                              diags, appearance)
                           : CW_OK;
}

cw_status cw_render(cw_world *world, const cw_render_options *options, cw_diags *diags,
                    FILE *stream)
{
    CW_TRY(cw_world_sync(world, diags));
    const cw_pattern *start = cw_world_pattern(world);
    renderer self = {.automaton = cw_world_automaton(world),
                     .start = start,
                     .options = options,
                     .diags = diags,
                     .draws_time = cw_pattern_tiling(start, cw_world_rule(world)) == CW_SINGLE_ROWS,
                     .file = {stream, options->delay, NULL}};
    if (options->busy || options->follows || !cw_rect_is_empty(options->crop))
        CW_TRY(cw_pattern_need_grid(start, "showing a part", diags));
    CW_TRY(cw_render_appearance(cw_world_rule(world), options, diags, &self.appearance));
    CW_TRY(count_generations(&self));
    cw_pattern_init(&self.timeline);
    cw_status status = self.draws_time ? frame_timeline(&self) : CW_OK;
    if (status == CW_OK)
        status = render_frames(&self);
    cw_pattern_clear(&self.timeline);
    return status;
}
