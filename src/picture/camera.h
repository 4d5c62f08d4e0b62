/* Decides which part of the plane a picture shows, and at what size. The generations are first
 * included, to find the view. Then the camera is sized and prepared, and draws each onto its
 * canvas. */
#ifndef CW_PICTURE_CAMERA_H
#define CW_PICTURE_CAMERA_H

#include "pattern/sample.h"
#include "picture/canvas.h"
#include "rule/rule.h"

typedef struct {
    const cw_rule *rule;
    const cw_polygons *outlines; /* of a map that is no lattice; else NULL */
    bool skews;         /* rows are moved, so that a hexagonal pattern has its true shape */
    bool anchor_is_odd; /* then triangles point up where x + y is even */
    bool has_extent;
    mpz_t least[2], most[2]; /* the view so far, as x and y, after any skewing */
    bool is_fixed;           /* the view is `grid`, whatever is included */
    cw_rect grid;            /* the grid or crop that is shown whole; or empty */

    /* Set by cw_camera_size and cw_camera_prepare. */
    cw_canvas canvas;
    cw_sample sample;
    mpz_t corner[2];
    unsigned shades; /* for each live state */
} cw_camera;

/* The camera points into itself, so it must not be moved. */
void cw_camera_init(cw_camera *camera, const cw_rule *rule, const cw_pattern *start);
void cw_camera_clear(cw_camera *camera);

/* Widens the view to hold a generation. If the camera skews, cells must be flat, here and when they
 * are drawn. */
cw_status cw_camera_include(cw_camera *camera, const cw_pattern *pattern);
/* Widens the view to hold an area. With `starts_anew`, the view so far is dropped first. */
void cw_camera_include_area(cw_camera *camera, cw_rect area, bool starts_anew);
/* Shows exactly that area from now on. */
void cw_camera_fix(cw_camera *camera, cw_rect area);
/* Sizes the picture for the view so far. With a `scale` of 0 the scale is chosen, a view that is
 * too large is reduced, and the view is then final. With any other scale such a view is refused. */
cw_status cw_camera_size(cw_camera *camera, int64_t scale, int64_t panels, cw_diags *diags);
/* Makes the palette and allocates the canvas. */
cw_status cw_camera_prepare(cw_camera *camera, const cw_color colors[]);
cw_status cw_camera_draw(cw_camera *camera, const cw_pattern *pattern, int64_t panel);

/* Whether the view is simply the bounds of all the cells that were included. */
static inline bool cw_camera_shows_bounds(const cw_camera *camera)
{
    return !camera->skews && !camera->outlines && !camera->is_fixed;
}

/* palette.c. Live state s in shade k, from the faintest, is colour 1 + (s - 1) * shades + k.
 * It returns the number of shades. */
unsigned cw_palette_make(const cw_color colors[], unsigned n_states, bool shaded,
                         cw_canvas *canvas);

#endif
