#include "picture/camera.h"

#include <stdlib.h>

#include "pattern/summary.h"
#include "picture/outline.h"

/* In pixels, when no scale is given. */
enum {
    PREFERRED_SIDE = 1000,
    LARGEST_SIDE = 2048 + 2 /* the margins */,
    LARGEST_SCALE = 16,
    LEAST_MAP_SIDE = 200
};
enum { LEAST_SCALE_FOR_LINES = 6, LEAST_SCALE_FOR_HEXAGONS = 4, LEAST_SCALE_FOR_TRIANGLES = 2 };

/* Golly's hexagons are squares whose rows each lie half a cell west of the one above. This gives
 * the whole cells of that shift. The canvas adds the half cell of the odd rows. */
static int64_t skew(const cw_camera *self, int64_t y)
{
    return self->skews ? y >> 1 : 0;
}

static void include_bounds(cw_camera *self, mpz_t bounds[4])
{
    for (unsigned axis = 0; !self->is_fixed && axis < 2; axis++) {
        mpz_add(bounds[2 + axis], bounds[2 + axis], bounds[axis]);
        mpz_sub_ui(bounds[2 + axis], bounds[2 + axis], 1);
        if (!self->has_extent || mpz_cmp(bounds[axis], self->least[axis]) < 0)
            mpz_set(self->least[axis], bounds[axis]);
        if (!self->has_extent || mpz_cmp(bounds[2 + axis], self->most[axis]) > 0)
            mpz_set(self->most[axis], bounds[2 + axis]);
    }
    self->has_extent = true;
}

static cw_rect skewed(const cw_camera *self, cw_rect area)
{
    const int64_t last = skew(self, area.y + area.height - 1);
    return (cw_rect){area.x - last, area.y, area.width + last - skew(self, area.y), area.height};
}

static void include_rect(cw_camera *self, cw_rect area)
{
    mpz_t bounds[4];
    mpz_inits(bounds[0], bounds[1], bounds[2], bounds[3], NULL);
    cw_number_set_rect(bounds, area);
    if (!cw_rect_is_empty(area))
        include_bounds(self, bounds);
    mpz_clears(bounds[0], bounds[1], bounds[2], bounds[3], NULL);
}

void cw_camera_init(cw_camera *self, const cw_rule *rule, const cw_pattern *start)
{
    *self = (cw_camera){.rule = rule,
                        .outlines = cw_space_outlines(&start->space),
                        .skews = cw_pattern_tiling(start, rule) == CW_HEXAGONS};
    mpz_inits(self->least[0], self->least[1], self->most[0], self->most[1], self->corner[0],
              self->corner[1], NULL);
    self->anchor_is_odd =
        (cw_grid_anchor(&start->space.grid).x + cw_grid_anchor(&start->space.grid).y) % 2 != 0;
    /* A small pattern on a vast grid would be a speck. */
    if (cw_rect_area(cw_grid_rect(&start->space.grid)) <= CW_MAX_PICTURE_PIXELS)
        self->grid = cw_grid_rect(&start->space.grid);
    const cw_rect least = self->grid.width > 0 ? self->grid : start->frame;
    if (self->grid.width > 0 || start->framed)
        include_rect(self, skewed(self, least));
}

void cw_camera_clear(cw_camera *self)
{
    mpz_clears(self->least[0], self->least[1], self->most[0], self->most[1], self->corner[0],
               self->corner[1], NULL);
    free(self->canvas.units);
    free(self->canvas.icons);
    free(self->canvas.captions);
    free(self->sample.fill);
}

void cw_camera_include_area(cw_camera *self, cw_rect area, bool starts_anew)
{
    if (starts_anew) {
        self->has_extent = false;
        self->grid = (cw_rect){0};
    }
    include_rect(self, cw_rect_is_empty(area) ? area : skewed(self, area));
}

void cw_camera_fix(cw_camera *self, cw_rect area)
{
    cw_camera_include_area(self, area, true);
    self->grid = area;
    self->is_fixed = true;
}

cw_status cw_camera_include(cw_camera *self, const cw_pattern *pattern)
{
    if (self->skews) {
        cw_rect bounds = {0};
        for (size_t i = 0; i < pattern->cells.strip_count; i++)
            bounds = cw_rect_union(bounds, skewed(self, cw_strip_rect(&pattern->cells.strips[i])));
        include_rect(self, bounds);
        return CW_OK;
    }
    cw_summary summary;
    cw_summary_init(&summary);
    const cw_status status = cw_pattern_far_bounds(pattern, summary.bounds);
    if (status == CW_OK && mpz_sgn(summary.bounds[2]) > 0)
        include_bounds(self, summary.bounds);
    cw_summary_clear(&summary);
    return status;
}

/* Sets the corner, and returns the units on that axis; INT32_MAX if they are more. */
static int64_t measure(cw_camera *self, unsigned axis)
{
    const unsigned margin = self->grid.width == 0;
    mpz_t count;
    mpz_init(count);
    cw_far_bin_of(self->corner[axis], self->least[axis], axis, self->sample.shift);
    mpz_sub_ui(self->corner[axis], self->corner[axis], margin);
    cw_far_bin_of(count, self->most[axis], axis, self->sample.shift);
    mpz_sub(count, count, self->corner[axis]);
    const int64_t units =
        mpz_cmp_ui(count, INT32_MAX - 2) < 0 ? mpz_get_si(count) + 1 + margin : INT32_MAX;
    mpz_clear(count);
    return units;
}

static void choose_size(cw_camera *self, int64_t scale)
{
    cw_canvas *canvas = &self->canvas;
    const int64_t widest =
        canvas->panels > 1 ? CW_MAX(4 * (int64_t)LARGEST_SIDE / canvas->panels, 4) : LARGEST_SIDE;
    for (;; self->sample.shift++) {
        canvas->columns = measure(self, 0);
        canvas->rows = measure(self, 1);
        if (scale > 0 ||
            (canvas->columns <= CW_MIN(widest, LARGEST_SIDE) && canvas->rows <= LARGEST_SIDE))
            break;
    }
    const int64_t across =
        PREFERRED_SIDE * CW_MIN(canvas->panels, 2) / (canvas->columns * canvas->panels);
    canvas->scale =
        scale > 0 ? scale
                  : CW_MAX(CW_MIN(CW_MIN(across, PREFERRED_SIDE / canvas->rows), LARGEST_SCALE), 1);
    const bool shows_cells = self->sample.shift == 0;
    canvas->has_lines = shows_cells && canvas->scale >= LEAST_SCALE_FOR_LINES;
    canvas->hexagonal = shows_cells && canvas->scale >= LEAST_SCALE_FOR_HEXAGONS && self->skews;
    canvas->first_row_odd = mpz_odd_p(self->corner[1]);
    canvas->triangular = shows_cells && canvas->scale >= LEAST_SCALE_FOR_TRIANGLES &&
                         cw_rule_stencil(self->rule)->tiling == CW_TRIANGLES;
    canvas->first_points_up =
        (mpz_odd_p(self->corner[0]) != mpz_odd_p(self->corner[1])) != self->anchor_is_odd;
}

cw_status cw_camera_size(cw_camera *self, int64_t scale, int64_t panels, cw_diags *diags)
{
    cw_canvas *canvas = &self->canvas;
    canvas->panels = panels;
    if (self->outlines)
        cw_outline_size(
            self->outlines, scale,
            CW_MIN(PREFERRED_SIDE, CW_MAX(2 * (int64_t)PREFERRED_SIDE / panels, LEAST_MAP_SIDE)),
            canvas);
    else
        choose_size(self, scale);
    const cw_rect pixels = {0, 0, cw_canvas_width(canvas), cw_canvas_height(canvas)};
    if (CW_MAX(pixels.width, pixels.height) > CW_MAX_PICTURE_SIDE ||
        cw_rect_area(pixels) > CW_MAX_PICTURE_PIXELS) {
        cw_error(
            diags, CW_DIAG_LIMIT, CW_NOWHERE,
            "the picture would be at least %.0f by %.0f pixels; the limits are %d on a side, and "
            "2^%d in all",
            (double)pixels.width, (double)pixels.height, CW_MAX_PICTURE_SIDE,
            __builtin_ctzll(CW_MAX_PICTURE_PIXELS));
        return cw_advise(diags, scale > 0 ? CW_ADVICE_SMALLER_SCALE : CW_ADVICE_FEWER_PANELS, NULL);
    }
    return CW_OK;
}

cw_status cw_camera_prepare(cw_camera *self, const cw_color colors[])
{
    cw_canvas *canvas = &self->canvas;
    const size_t units = (size_t)(canvas->columns * canvas->rows);
    self->shades =
        cw_palette_make(colors, cw_rule_states(self->rule), self->sample.shift > 0, canvas);
    self->sample = (cw_sample){
        self->sample.shift, self->corner[0],
        self->corner[1],    canvas->columns,
        canvas->rows,       .fill = self->shades > 1 ? calloc(units, sizeof(float)) : NULL};
    canvas->units = calloc(units, (size_t)canvas->panels);
    return canvas->units && (self->shades == 1 || self->sample.fill) ? CW_OK : CW_ERR_MEMORY;
}

/* Shades are relative to the fullest block of cells. Otherwise a sparse pattern would have only the
 * faintest shade. */
static void shade(const cw_camera *self, size_t count)
{
    const cw_sample *sample = &self->sample;
    float fullest = 0;
    for (size_t i = 0; i < count; i++)
        fullest = CW_MAX(fullest, sample->fill[i]);
    for (size_t i = 0; i < count; i++) {
        const float share = fullest > 0 ? sample->fill[i] / fullest : 1;
        const unsigned level = (unsigned)(share * (2 - share) * (float)(self->shades - 1) + 0.5F);
        if (sample->states[i] != 0)
            sample->states[i] = (uint8_t)(1 + (sample->states[i] - 1U) * self->shades + level);
    }
}

/* A grid of hexagons does not fill its rectangle, and a raster may have cells that are off the map.
 */
static void mark_outside(const cw_camera *self, const cw_cells *outside)
{
    const cw_sample *sample = &self->sample;
    int64_t left = 0;
    int64_t top = 0;
    cw_number_get_int64(sample->left, &left);
    cw_number_get_int64(sample->top, &top);
    for (int64_t i = 0; i < sample->width * sample->height; i++) {
        const int64_t y = top + i / sample->width;
        const int64_t x = left + i % sample->width + skew(self, y);
        if (!cw_rect_has(self->grid, x, y) || cw_cells_at(outside, x, y) != 0)
            sample->states[i] = self->canvas.outside;
    }
}

static cw_status sample_skewed(const cw_camera *self, const cw_cells *cells)
{
    cw_pattern moved;
    cw_pattern_init(&moved);
    cw_status status = cw_cells_copy(&moved.cells, cells);
    for (size_t i = 0; i < moved.cells.strip_count; i++)
        moved.cells.strips[i].x -= skew(self, moved.cells.strips[i].y);
    if (status == CW_OK)
        status = cw_pattern_sample(&moved, &self->sample);
    cw_pattern_clear(&moved);
    return status;
}

cw_status cw_camera_draw(cw_camera *self, const cw_pattern *pattern, int64_t panel)
{
    const int64_t count = self->canvas.columns * self->canvas.rows;
    self->sample.states = self->canvas.units + panel * count;
    if (self->outlines)
        return cw_outline_draw(pattern, &self->canvas, self->sample.states);
    CW_TRY(self->skews ? sample_skewed(self, &pattern->cells)
                       : cw_pattern_sample(pattern, &self->sample));
    if (self->shades > 1)
        shade(self, (size_t)count);
    if ((self->skews || pattern->space.outside.strip_count > 0) && self->grid.width > 0 &&
        self->sample.shift == 0)
        mark_outside(self, &pattern->space.outside);
    return CW_OK;
}
