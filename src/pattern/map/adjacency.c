/* Finds neighbours in linear time. A joint is what two polygons must share: a vertex, or an edge.
 * Joints are numbered through a hash table, and each lists the polygons that have it. */
#include <stdlib.h>

#include "pattern/map/touching.h"

typedef struct {
    const cw_polygons *polygons;
    bool rook;
    cw_watcher watcher;
    cw_interner contacts;
    /* Polygon owners[i] has the joint joints[i]. There is an entry for each vertex (under rook
     * contiguity, for the edge that starts there), and then there are those for the contacts. */
    uint32_t *joints, *owners;
    size_t entries, joint_count;
    cw_lists by_joint, by_polygon; /* the polygons of each joint, and the joints of each polygon */
    uint32_t *met_by; /* for each polygon: 1 + the latest that listed it as a neighbour */
} survey;

void cw_lists_clear(cw_lists *lists)
{
    free(lists->starts);
    free(lists->items);
    *lists = (cw_lists){0};
}

static void add_entry(survey *self, uint32_t joint, uint32_t polygon)
{
    self->joints[self->entries] = joint;
    self->owners[self->entries++] = polygon;
}

static cw_status number_joints(survey *self)
{
    const cw_polygons *polygons = self->polygons;
    cw_interner joints = {.record_size = (self->rook ? 2 : 1) * sizeof(cw_vertex)};
    cw_status status = CW_OK;
    size_t first = 0;
    for (size_t ring = 0; ring < polygons->ring_count; first = polygons->rings[ring++].end) {
        const size_t end = polygons->rings[ring].end;
        for (size_t i = first; status == CW_OK && i < end; i++) {
            cw_vertex ends[2] = {polygons->vertices[i]};
            if (self->rook)
                cw_order_ends(ends[0], polygons->vertices[i + 1 < end ? i + 1 : first], ends);
            uint32_t joint = 0;
            status = i % CW_VERTICES_BETWEEN_POLLS > 0 || cw_go_on(&self->watcher, 0)
                         ? cw_intern(&joints, ends, &joint)
                         : CW_ERR_STOPPED;
            add_entry(self, joint, polygons->rings[ring].polygon);
        }
    }
    self->joint_count = joints.count;
    cw_interner_clear(&joints);
    return status;
}

/* Adds joints where polygons touch without a common vertex. A polygon gains each vertex that lies
 * on its border; under rook contiguity, each shared stretch of border is a new joint. */
static void add_contacts(survey *self)
{
    for (size_t i = 0; i < self->contacts.count; i++) {
        const cw_contact *contact = cw_interned(&self->contacts, i);
        uint32_t joint = self->joints[contact->vertex];
        if (self->rook) {
            joint = (uint32_t)self->joint_count++;
            add_entry(self, joint, self->owners[contact->vertex]);
        }
        add_entry(self, joint, contact->polygon);
    }
}

/* Makes a list of values for each key, with a counting sort. Without memory, `items` is NULL. */
static cw_lists group(const uint32_t keys[], const uint32_t values[], size_t count,
                      size_t key_count)
{
    uint32_t *starts = calloc(key_count + 2, sizeof *starts);
    const cw_lists lists = {.starts = starts,
                            .items = starts ? calloc(count + 1, sizeof *lists.items) : NULL};
    if (!lists.items)
        return lists;
    for (size_t i = 0; i < count; i++)
        starts[keys[i] + 2]++;
    for (size_t key = 0; key < key_count; key++)
        starts[key + 2] += starts[key + 1];
    for (size_t i = 0; i < count; i++)
        lists.items[starts[keys[i] + 1]++] = values[i];
    return lists;
}

static cw_status list_neighbors(survey *self, cw_lists *neighbors)
{
    const cw_lists *own = &self->by_polygon;
    size_t count = 0;
    size_t capacity = 0;
    for (uint32_t polygon = 0; polygon < self->polygons->count; polygon++) {
        if (polygon % CW_VERTICES_BETWEEN_POLLS == 0 && !cw_go_on(&self->watcher, 0))
            return CW_ERR_STOPPED;
        self->met_by[polygon] = polygon + 1;
        for (uint32_t entry = own->starts[polygon]; entry < own->starts[polygon + 1]; entry++) {
            const uint32_t *range = self->by_joint.starts + own->items[entry];
            CW_TRY(CW_RESERVE(neighbors->items, capacity, count + range[1] - range[0]));
            for (uint32_t i = range[0]; i < range[1]; i++) {
                const uint32_t other = self->by_joint.items[i];
                if (self->met_by[other] != polygon + 1)
                    neighbors->items[count++] = other;
                self->met_by[other] = polygon + 1;
            }
        }
        /* Draws and sums follow the list, and must not depend on where a ring starts. */
        const uint32_t start = neighbors->starts[polygon];
        cw_sort_numbers(CW_END(neighbors->items, start), count - start);
        neighbors->starts[polygon + 1] = (uint32_t)count;
    }
    return CW_OK;
}

static cw_status find(survey *self, cw_lists *neighbors)
{
    const cw_polygons *polygons = self->polygons;
    CW_TRY(cw_polygons_find_contacts(polygons, self->rook, self->watcher, &self->contacts));
    const size_t most_entries = polygons->vertex_count + 2 * self->contacts.count + 1;
    self->joints = calloc(most_entries, sizeof *self->joints);
    self->owners = calloc(most_entries, sizeof *self->owners);
    self->met_by = calloc(polygons->count, sizeof *self->met_by);
    neighbors->starts = calloc(polygons->count + 1, sizeof *neighbors->starts);
    CW_TRY(self->joints && self->owners && self->met_by && neighbors->starts ? number_joints(self)
                                                                             : CW_ERR_MEMORY);
    add_contacts(self);
    self->by_joint = group(self->joints, self->owners, self->entries, self->joint_count);
    self->by_polygon = group(self->owners, self->joints, self->entries, polygons->count);
    if (!self->by_joint.items || !self->by_polygon.items)
        return CW_ERR_MEMORY;
    uint64_t pairs = 0;
    for (size_t joint = 0; joint < self->joint_count; joint++) {
        const uint64_t sharers = self->by_joint.starts[joint + 1] - self->by_joint.starts[joint];
        pairs += sharers * (sharers - 1) / 2;
    }
    return pairs > CW_MAX_NEIGHBOR_PAIRS ? CW_ERR_LIMIT : list_neighbors(self, neighbors);
}

cw_status cw_polygons_find_neighbors(const cw_polygons *polygons, bool rook, cw_watcher watcher,
                                     cw_lists *neighbors)
{
    survey self = {polygons, rook, watcher, .contacts.record_size = sizeof(cw_contact)};
    *neighbors = (cw_lists){0};
    const cw_status status = find(&self, neighbors);
    cw_interner_clear(&self.contacts);
    free(self.joints);
    free(self.owners);
    free(self.met_by);
    cw_lists_clear(&self.by_joint);
    cw_lists_clear(&self.by_polygon);
    return status;
}
