/* Two polygons can touch without a common vertex only along edges that no second polygon has. The
 * ends of those edges are sorted into square bins, and each edge looks in the bins along it. */
#include "pattern/map/touching.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/map.h"

typedef struct {
    uint32_t ends[2]; /* numbers of vertices */
    uint32_t polygon;
    bool is_shared;
} edge;

/* The ends are numbered too: those of edge i are 2i and 2i + 1. */
typedef struct {
    const cw_polygons *polygons;
    bool rook;
    cw_watcher watcher;
    edge *edges;
    size_t count;
    cw_vertex origin;
    double side; /* of a bin */
    /* `count` lists of ends, which bins share by a hash. Each is 1 + its first end, or 0. */
    uint32_t *bins;
    uint32_t *next_in_bin; /* for each end, likewise */
    uint64_t budget;       /* of comparisons */
    cw_interner *contacts;
} search;

/* Of an edge's length: what is nearer than this lies on the edge. */
static const double slack = 1e-6;

static cw_vertex end_of(const search *self, const edge *line, unsigned end)
{
    return self->polygons->vertices[line->ends[end]];
}

static double length_of(const search *self, const edge *line)
{
    const cw_vertex from = end_of(self, line, 0);
    const cw_vertex to = end_of(self, line, 1);
    return CW_MAX(fabs(to.x - from.x), fabs(to.y - from.y));
}

static cw_status list_unshared_edges(search *self)
{
    const cw_polygons *polygons = self->polygons;
    cw_interner seen = {.record_size = 2 * sizeof(cw_vertex)};
    cw_status status = CW_OK;
    uint32_t first = 0;
    for (const cw_ring *ring = polygons->rings;
         ring != CW_END(polygons->rings, polygons->ring_count); first = ring++->end) {
        for (uint32_t i = first; status == CW_OK && i < ring->end; i++) {
            const uint32_t next = i + 1 < ring->end ? i + 1 : first;
            cw_vertex ends[2];
            cw_order_ends(polygons->vertices[i], polygons->vertices[next], ends);
            uint32_t number = 0;
            status = i % CW_VERTICES_BETWEEN_POLLS > 0 || cw_go_on(&self->watcher, 0)
                         ? cw_intern(&seen, ends, &number)
                         : CW_ERR_STOPPED;
            self->edges[number] = (edge){{i, next}, ring->polygon, number < self->count};
            self->count = seen.count;
        }
    }
    cw_interner_clear(&seen);
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (!self->edges[i].is_shared)
            self->edges[kept++] = self->edges[i];
    self->count = kept;
    return status;
}

static uint32_t *bin_near(const search *self, cw_vertex point, int dx, int dy)
{
    const double furthest = 0x1p60;
    const double column = (point.x - self->origin.x) / self->side;
    const double row = (point.y - self->origin.y) / self->side;
    const int64_t x = fabs(column) < furthest ? (int64_t)column : 0;
    const int64_t y = fabs(row) < furthest ? (int64_t)row : 0;
    return &self->bins[cw_hash_word(cw_hash_word(1, (uint64_t)(x + dx)), (uint64_t)(y + dy)) %
                       self->count];
}

/* Whether a point is on the straight line through an edge. `*share` says where: 0 and 1 are the
 * edge's ends. */
static bool is_in_line(const search *self, cw_vertex point, const edge *line, double *share)
{
    const cw_vertex from = end_of(self, line, 0);
    const cw_vertex to = end_of(self, line, 1);
    const cw_vertex along = {to.x - from.x, to.y - from.y};
    const cw_vertex out = {point.x - from.x, point.y - from.y};
    const double square = along.x * along.x + along.y * along.y;
    *share = square > 0 ? (out.x * along.x + out.y * along.y) / square : 0;
    return fabs(out.x * along.y - out.y * along.x) < slack * square;
}

static bool is_end_of(const search *self, cw_vertex point, const edge *line)
{
    const cw_vertex from = end_of(self, line, 0);
    const cw_vertex to = end_of(self, line, 1);
    return (point.x == from.x && point.y == from.y) || (point.x == to.x && point.y == to.y);
}

/* Whether that end of `other` is a contact with `line`. */
static bool touches(const search *self, const edge *other, unsigned end, const edge *line)
{
    double near;
    double far;
    if (!is_in_line(self, end_of(self, other, end), line, &near) || near < -slack ||
        near > 1 + slack)
        return false;
    if (!self->rook) /* a common vertex joins the polygons anyway */
        return !is_end_of(self, end_of(self, other, end), line);
    return is_in_line(self, end_of(self, other, !end), line, &far) &&
           fabs(CW_MIN(CW_MAX(far, 0), 1) - near) > 2 * slack;
}

static cw_status look_in_bin(search *self, const edge *line, uint32_t first)
{
    for (uint32_t at = first; at != 0; at = self->next_in_bin[at - 1]) {
        if (--self->budget == 0)
            return CW_ERR_LIMIT;
        if (self->budget % CW_VERTICES_BETWEEN_POLLS == 0 && !cw_go_on(&self->watcher, 0))
            return CW_ERR_STOPPED;
        const edge *other = &self->edges[(at - 1) / 2];
        const unsigned end = (at - 1) % 2;
        if (other->polygon != line->polygon && touches(self, other, end, line))
            CW_TRY(cw_intern(self->contacts, &(cw_contact){other->ends[end], line->polygon},
                             &(uint32_t){0}));
    }
    return CW_OK;
}

static cw_status look_along_edge(search *self, const edge *line)
{
    const cw_vertex from = end_of(self, line, 0);
    const cw_vertex to = end_of(self, line, 1);
    const double bins = length_of(self, line) / self->side;
    const size_t steps =
        bins <= 2 * (double)self->count ? (size_t)bins + 1 : 0; /* unless it is NaN */
    for (size_t step = 0; step < steps; step++) {
        const double share = ((double)step + 0.5) / (double)steps;
        const cw_vertex point = {from.x + share * (to.x - from.x),
                                 from.y + share * (to.y - from.y)};
        for (int i = 0; i < 9; i++)
            CW_TRY(look_in_bin(self, line, *bin_near(self, point, i % 3 - 1, i / 3 - 1)));
    }
    return CW_OK;
}

static cw_status look_along_edges(search *self)
{
    CW_TRY(list_unshared_edges(self));
    for (size_t i = 0; i < self->count; i++)
        self->side += length_of(self, &self->edges[i]) / (double)self->count;
    if (self->count == 0 || !(self->side > 0))
        return CW_OK;
    self->bins = calloc(self->count, sizeof *self->bins);
    self->next_in_bin = calloc(2 * self->count, sizeof *self->next_in_bin);
    if (!self->bins || !self->next_in_bin)
        return CW_ERR_MEMORY;
    for (uint32_t end = 0; end < 2 * self->count; end++) {
        uint32_t *bin = bin_near(self, end_of(self, &self->edges[end / 2], end % 2), 0, 0);
        self->next_in_bin[end] = *bin;
        *bin = end + 1;
    }
    for (size_t i = 0; i < self->count; i++)
        CW_TRY(look_along_edge(self, &self->edges[i]));
    return CW_OK;
}

cw_status cw_polygons_find_contacts(const cw_polygons *polygons, bool rook, cw_watcher watcher,
                                    cw_interner *contacts)
{
    enum { COMPARISONS_FOR_A_VERTEX = 4096 };
    search self = {polygons,
                   rook,
                   watcher,
                   calloc(polygons->vertex_count, sizeof(edge)),
                   .origin = cw_extent_of(polygons->vertices, polygons->vertex_count).least,
                   .budget = CW_MAX_NEIGHBOR_PAIRS +
                             COMPARISONS_FOR_A_VERTEX * (uint64_t)polygons->vertex_count,
                   contacts};
    const cw_status status = self.edges ? look_along_edges(&self) : CW_ERR_MEMORY;
    free(self.edges);
    free(self.bins);
    free(self.next_in_bin);
    return status;
}
