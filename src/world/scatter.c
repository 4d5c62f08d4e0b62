/* Each box is tried at random places, the larger boxes first. If none of those has room, the box
 * goes beside or below another; the last attempt packs all boxes that way. */
#include "world/scatter.h"

enum { ATTEMPTS = 20, RANDOM_TRIES = 200 };

typedef struct {
    const cw_scattering *how;
    cw_rect *boxes; /* one that has no place yet has INT64_MAX for x */
    size_t count;
} layout;

static bool is_placed(cw_rect box)
{
    return box.x != INT64_MAX;
}

static bool try_at(const layout *self, cw_rect *box, int64_t x, int64_t y)
{
    const cw_rect there = {x, y, box->width, box->height};
    const cw_rect room = cw_rect_grown(there, self->how->gap);
    if (!cw_rect_covers(self->how->area, there))
        return false;
    for (size_t i = 0; i < self->count; i++)
        if (is_placed(self->boxes[i]) && !cw_rect_is_empty(cw_rect_overlap(room, self->boxes[i])))
            return false;
    if (cw_cells_any_in(self->how->taken, room))
        return false;
    *box = there;
    return true;
}

static int64_t random_below(const layout *self, int64_t bound)
{
    return (int64_t)(cw_twister_fraction(self->how->twister) * (double)bound);
}

static bool place(const layout *self, cw_rect *box, unsigned tries)
{
    const cw_rect area = self->how->area;
    const int64_t gap = self->how->gap;
    for (unsigned i = 0; i < tries; i++) {
        const int64_t x = area.x + random_below(self, area.width - box->width + 1);
        if (try_at(self, box, x, area.y + random_below(self, area.height - box->height + 1)))
            return true;
    }
    for (const cw_rect *other = self->boxes; other != CW_END(self->boxes, self->count); other++)
        if (is_placed(*other) && try_at(self, box, other->x + other->width + gap, other->y))
            return true;
    for (const cw_rect *other = self->boxes; other != CW_END(self->boxes, self->count); other++)
        if (is_placed(*other) && try_at(self, box, other->x, other->y + other->height + gap))
            return true;
    return try_at(self, box, area.x, area.y);
}

static bool attempt(const layout *self, unsigned tries)
{
    for (size_t i = 0; i < self->count; i++)
        self->boxes[i].x = INT64_MAX;
    for (;;) {
        cw_rect *largest = NULL;
        for (cw_rect *box = self->boxes; box != CW_END(self->boxes, self->count); box++)
            if (!is_placed(*box) && (!largest || cw_rect_area(*box) > cw_rect_area(*largest)))
                largest = box;
        if (!largest || !place(self, largest, tries))
            return !largest;
    }
}

bool cw_scatter(const cw_scattering *scattering, cw_rect boxes[], size_t count)
{
    const layout self = {scattering, boxes, count};
    for (unsigned left = ATTEMPTS; left > 0; left--)
        if (attempt(&self, left > 1 ? RANDOM_TRIES : 0))
            return true;
    return false;
}
