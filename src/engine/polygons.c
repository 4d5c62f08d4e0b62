#include "engine/polygons.h"

#include <stdlib.h>

/* A rule as a function of a cell and a count. */
typedef struct {
    const char *refusal;           /* if it is not one */
    unsigned largest;              /* count */
    uint8_t counts[CW_MAX_STATES]; /* 1 for the states of the class */
    uint8_t next[CW_MAX_STATES][CW_CELLS];
} counting_rule;

static bool asks_a_whole_neighborhood(const cw_layers *layers)
{
    unsigned asked = 0;
    for (unsigned layer = 0; layer < layers->depth; layer++)
        asked |= 1U << layers->cells[layer];
    for (size_t i = 0; i < CW_NEIGHBORHOODS; i++)
        if (asked == cw_neighbor_bits(cw_neighborhoods[i]))
            return true;
    return asked == 0;
}

static void tabulate(const cw_layers *layers, counting_rule *rule)
{
    rule->largest = layers->depth;
    for (unsigned state = 0; state < layers->n_states; state++) {
        rule->counts[state] = layers->class_of[state];
        for (unsigned count = 0; count <= layers->depth; count++) {
            uint32_t node = layers->first[state];
            for (unsigned layer = 0; layer < layers->depth; layer++)
                node = layers->steps[node + (layer < count)];
            rule->next[state][count] = (uint8_t)node;
        }
    }
}

static cw_status find_counting_rule(const cw_rule *rule, counting_rule *found)
{
    *found = (counting_rule){.refusal = "is too large for that to be proved"};
    if (!rule->has_diagram)
        return CW_OK;
    cw_layers layers;
    const cw_status status = cw_layers_build(&rule->diagram, rule->root, &layers);
    if (status == CW_OK)
        found->refusal = !asks_a_whole_neighborhood(&layers) || !cw_layers_only_count(&layers)
                             ? "depends on where its neighbours lie"
                         : layers.n_classes > 2 ? "counts several classes"
                                                : NULL;
    if (!found->refusal)
        tabulate(&layers, found);
    cw_layers_clear(&layers);
    return status;
}

bool cw_runs_on_polygons(const cw_pattern *pattern, const cw_rule *rule)
{
    const cw_polygons *polygons = pattern->polygons;
    const bool sees_corners =
        cw_neighbor_bits(rule->neighborhood) & ~cw_neighbor_bits(&cw_von_neumann);
    return polygons && (!polygons->is_lattice || (polygons->rook && sees_corners));
}

cw_status cw_polygons_check(const cw_pattern *pattern, const cw_rule *rule, cw_diags *diags)
{
    const cw_place place = cw_in_file(pattern->origin);
    const cw_rect grid = cw_grid_rect(&pattern->grid);
    if (pattern->grid.topology != CW_PLANE || grid.width != pattern->polygons->width ||
        grid.height != pattern->polygons->height)
        return cw_error(diags, CW_DIAG_UNSUITABLE, place,
                        "with rook contiguity the map is its own grid, and does not wrap");
    counting_rule found;
    CW_TRY(find_counting_rule(rule, &found));
    if (!found.refusal)
        return CW_OK;
    return cw_error(
        diags, CW_DIAG_UNSUITABLE, place,
        "on this map a rule may depend only on the cell and on how many neighbours are in "
        "one class of states, and %s %s",
        rule->name, found.refusal);
}

typedef struct {
    cw_engine_setup *setup;
    const cw_polygons *polygons;
    cw_rect frame;
    counting_rule rule;
    cw_lists neighbors;
    uint8_t *states, *next;
} engine;

static void step(engine *self)
{
    const counting_rule *rule = &self->rule;
    const cw_lists *neighbors = &self->neighbors;
    for (size_t polygon = 0; polygon < self->polygons->count; polygon++) {
        unsigned count = 0;
        for (uint32_t i = neighbors->starts[polygon]; i < neighbors->starts[polygon + 1]; i++)
            count += rule->counts[self->states[neighbors->items[i]]];
        if (count > rule->largest)
            self->setup->count_cut_to = count = rule->largest;
        self->next[polygon] = rule->next[self->states[polygon]][count];
    }
    uint8_t *old = self->states;
    self->states = self->next;
    self->next = old;
    self->setup->usage.cell_updates += (double)self->polygons->count;
}

static cw_status advance(void *context, unsigned parity, const mpz_t count)
{
    (void)parity;
    for (uint64_t left = cw_engine_step_count(count); left > 0; left--)
        step(context);
    return CW_OK;
}

static cw_status create(cw_engine_setup *setup, const cw_pattern *pattern, void **out)
{
    const size_t count = pattern->polygons->count;
    engine *self = *out = malloc(sizeof *self);
    if (!self)
        return CW_ERR_MEMORY;
    *self = (engine){setup, pattern->polygons, pattern->frame, .states = malloc(count),
                     .next = malloc(count)};
    if (!self->states || !self->next)
        return CW_ERR_MEMORY;
    cw_polygons_from_cells(self->polygons, &pattern->cells, self->frame, self->states);
    CW_TRY(find_counting_rule(setup->plan->rule, &self->rule));
    CW_TRY(cw_polygons_find_neighbors(self->polygons, &self->neighbors));
    return cw_engine_hold(setup,
                          2 * count + (count + self->neighbors.starts[count]) * sizeof(uint32_t));
}

static cw_status read_cells(const void *context, cw_pattern *pattern)
{
    const engine *self = context;
    return cw_polygons_to_cells(self->polygons, self->states, self->frame, &pattern->cells);
}

static void destroy(void *context)
{
    engine *self = context;
    if (!self)
        return;
    cw_lists_clear(&self->neighbors);
    free(self->states);
    free(self->next);
    free(self);
}

const cw_engine cw_engine_polygons = {
    .name = "polygons",
    .create = create,
    .advance = advance,
    .read = read_cells,
    .destroy = destroy,
};
