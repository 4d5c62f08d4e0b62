/* Finds whether polygons are equal upright rectangles that fill a larger one, or a part of it. */
#include <stdlib.h>

#include "pattern/cells.h"
#include "pattern/map/polygons.h"

enum { CORNERS = 4, MOST_SQUARES = 1 << 26 };

/* The whole number from 0 to `most` that a value is near to, or -1. Coordinates that were worked
 * out in floating point, or saved with few digits, are a little off. */
static int64_t snapped(double value, size_t most)
{
    const double slack = 0.01;
    if (!(value > -slack && value < (double)most + slack))
        return -1;
    const int64_t whole = (int64_t)(value + slack);
    return value - (double)whole < slack ? whole : -1;
}

/* A vertex as a column, and a row from the north. */
static cw_point corner_at(const cw_lattice *lattice, cw_extent whole, cw_vertex vertex)
{
    const double across = (vertex.x - whole.least.x) / (whole.most.x - whole.least.x);
    const double down = (whole.most.y - vertex.y) / (whole.most.y - whole.least.y);
    return (cw_point){snapped(across * (double)lattice->columns, (size_t)lattice->columns),
                      snapped(down * (double)lattice->rows, (size_t)lattice->rows), 0};
}

/* The place of the square that the vertices go round, or -1. */
static int64_t place_of(const cw_lattice *lattice, cw_extent whole,
                        const cw_vertex vertices[CORNERS])
{
    cw_point corners[CORNERS];
    for (unsigned i = 0; i < CORNERS; i++)
        corners[i] = corner_at(lattice, whole, vertices[i]);
    for (unsigned i = 0; i < CORNERS; i++) {
        const cw_point here = corners[i];
        const cw_point next = corners[(i + 1) % CORNERS];
        const cw_point opposite = corners[(i + 2) % CORNERS];
        if (here.x < 0 || here.y < 0 || llabs(here.x - next.x) + llabs(here.y - next.y) != 1 ||
            here.x == opposite.x || here.y == opposite.y)
            return -1;
    }
    return CW_MIN(corners[0].y, corners[2].y) * lattice->columns +
           CW_MIN(corners[0].x, corners[2].x);
}

/* `whole` divided by `side`, rounded to the nearest whole number; 0 if that is more than `most`. */
static int64_t times(double side, double whole, size_t most)
{
    return side > 0 && whole / side < (double)most + 1 ? (int64_t)(whole / side + 0.5) : 0;
}

/* Sets the columns and rows, or returns false if the polygons cannot be squares of a lattice. */
static bool measure(const cw_polygons *self, cw_lattice *lattice)
{
    if (self->ring_count != self->count || self->vertex_count != CORNERS * self->count)
        return false;
    const cw_extent whole = cw_extent_of(self->vertices, self->vertex_count);
    cw_vertex sum = {0};
    for (size_t i = 0; i < self->count; i++) {
        const cw_extent one = cw_extent_of(self->vertices + CORNERS * i, CORNERS);
        sum = (cw_vertex){sum.x + one.most.x - one.least.x, sum.y + one.most.y - one.least.y};
    }
    lattice->columns =
        times(sum.x / (double)self->count, whole.most.x - whole.least.x, MOST_SQUARES);
    lattice->rows = times(sum.y / (double)self->count, whole.most.y - whole.least.y, MOST_SQUARES);
    return (size_t)(lattice->columns * lattice->rows) >= self->count &&
           lattice->columns * lattice->rows <= MOST_SQUARES;
}

/* Whether each polygon is a square of its own; if so, gives them their places. `taken` starts all
 * false. */
static bool lay_out(const cw_polygons *self, cw_lattice *lattice, bool taken[])
{
    const cw_extent whole = cw_extent_of(self->vertices, self->vertex_count);
    for (size_t i = 0; i < self->count; i++) {
        const int64_t place = place_of(lattice, whole, self->vertices + CORNERS * i);
        if (self->rings[i].polygon != i || self->rings[i].end != CORNERS * (i + 1) || place < 0 ||
            taken[place])
            return false;
        taken[place] = true;
        lattice->squares[i] = (uint32_t)place;
    }
    return true;
}

/* Neighbours are found by equal vertices, so corners that are a little off are made exact. */
static void snap_corners(cw_polygons *self, const cw_lattice *lattice)
{
    const cw_extent whole = cw_extent_of(self->vertices, self->vertex_count);
    for (size_t i = 0; i < self->vertex_count; i++) {
        const cw_point corner = corner_at(lattice, whole, self->vertices[i]);
        self->vertices[i] = (cw_vertex){(double)corner.x, (double)(lattice->rows - corner.y)};
    }
}

cw_status cw_polygons_find_lattice(cw_polygons *self, cw_lattice *lattice)
{
    *lattice = (cw_lattice){0};
    if (!measure(self, lattice))
        return CW_OK;
    lattice->squares = calloc(self->count, sizeof *lattice->squares);
    bool *taken = calloc((size_t)(lattice->columns * lattice->rows), sizeof *taken);
    const bool ready = lattice->squares && taken;
    if (ready && lay_out(self, lattice, taken)) {
        snap_corners(self, lattice);
    } else {
        free(lattice->squares);
        lattice->squares = NULL;
    }
    free(taken);
    return ready ? CW_OK : CW_ERR_MEMORY;
}
