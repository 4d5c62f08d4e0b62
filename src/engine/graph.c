/* The engines for graphs, whose nodes have any number of neighbours.
 *
 * A rule in words or a Life-like string takes them all. Any other rule is defined only on a grid,
 * so the neighbours are laid round a cell of one. Where it can, the main engine walks the rule's
 * diagram by counts; the reference always asks the rule's text. */
#include <stdlib.h>

#include "engine/surroundings.h"
#include "engine/threads.h"
#include "kernel/counting.h"

typedef struct {
    cw_engine_setup *setup;
    const cw_graph *graph;
    cw_rect frame;
    bool takes_any_neighbors, walks_diagram;
    cw_counting_rule rule;
    cw_lists neighbors;
    uint8_t *states, *next;
    cw_threads team; /* a worker's scratch has the layers of a site, and then its states */
} engine;

/* For chance, a node is the cell that has its state in the pattern. */
static cw_site place_of(const engine *self, size_t node)
{
    const cw_engine_setup *setup = self->setup;
    const int64_t x = self->graph->places[node] % self->frame.width;
    const int64_t y = self->graph->places[node] / self->frame.width;
    return (cw_site){.x = x,
                     .y = y,
                     .generation = setup->generation,
                     .is_seeded = true,
                     .moment = cw_draw_moment(setup->seed, setup->generation),
                     .draw_x = self->frame.x + x,
                     .draw_y = self->frame.y + y};
}

static cw_site site_with_all_neighbors(const engine *self, size_t node, uint8_t *scratch)
{
    const uint32_t *range = self->neighbors.starts + node;
    const size_t layer_count = cw_rule_layer_count(self->setup->rule);
    cw_site site = place_of(self, node);
    site.size = 1 + range[1] - range[0];
    site.is_graph = true;
    double *layers = (void *)scratch;
    uint8_t *states = scratch + layer_count * site.size * sizeof *layers;
    for (size_t i = 0; i < site.size; i++) {
        const size_t seen = i == 0 ? node : self->neighbors.items[range[0] + i - 1];
        states[i] = self->states[seen];
        for (size_t layer = 0; layer < layer_count; layer++)
            layers[layer * site.size + i] =
                cw_layer_value(self->setup->layers[layer], self->graph->places[seen]);
    }
    site.states = states;
    site.layers = layers;
    return site;
}

static cw_site site_on_a_grid(const engine *self, size_t node, uint8_t *scratch)
{
    const uint32_t *range = self->neighbors.starts + node;
    const cw_stencil *stencil = cw_rule_stencil(self->setup->rule);
    uint8_t *states = scratch + stencil->size;
    states[0] = self->states[node];
    for (uint32_t i = range[0]; i < range[1]; i++)
        states[1 + i - range[0]] = self->states[self->neighbors.items[i]];
    cw_counting_surroundings(&self->rule.layers, stencil, states, 1 + range[1] - range[0], scratch);
    cw_site site = place_of(self, node);
    site.states = scratch;
    site.size = stencil->size;
    return site;
}

static cw_site site_of(const engine *self, size_t node, uint8_t *scratch)
{
    return (self->takes_any_neighbors ? site_with_all_neighbors : site_on_a_grid)(self, node,
                                                                                  scratch);
}

typedef struct {
    uint32_t of_class[CW_MAX_STATES];
    uint32_t counted; /* in any class but that of state 0 */
} neighbor_counts;

static void count_neighbors(const engine *self, size_t node, neighbor_counts *counts)
{
    const cw_counting_rule *rule = &self->rule;
    const uint32_t *range = self->neighbors.starts + node;
    memset(counts->of_class, 0, rule->layers.n_classes * sizeof *counts->of_class);
    for (uint32_t i = range[0]; i < range[1]; i++) {
        const uint8_t state = self->states[self->neighbors.items[i]];
        counts->of_class[rule->layers.class_of[state]]++;
    }
    counts->counted = range[1] - range[0] - counts->of_class[0];
}

/* Whether the node has as many neighbours as a cell of a grid, or might as well have. */
static bool is_like_a_cell(const engine *self, size_t node)
{
    const size_t on_a_grid = cw_rule_stencil(self->setup->rule)->size - 1;
    const size_t count = self->neighbors.starts[node + 1] - self->neighbors.starts[node];
    return count == on_a_grid || (count < on_a_grid && !cw_rule_sees_absence(self->setup->rule));
}

/* False if the rule gives the node no state. */
static bool step_node(const engine *self, size_t node, uint8_t *scratch)
{
    const cw_counting_rule *rule = &self->rule;
    const uint8_t state = self->states[node];
    if (!self->takes_any_neighbors || (self->walks_diagram && is_like_a_cell(self, node))) {
        neighbor_counts counts;
        count_neighbors(self, node, &counts);
        if (counts.counted > rule->layers.depth)
            return false;
        if (self->walks_diagram) {
            self->next[node] = (uint8_t)cw_counting_next(&rule->layers, state, counts.of_class);
            return true;
        }
    }
    const cw_site site = site_of(self, node, scratch);
    const cw_decision decision = cw_rule_decide_at(self->setup->rule, NULL, &site);
    self->next[node] = (uint8_t)decision.next;
    return !decision.is_fault;
}

static void step_nodes(void *context, cw_worker *worker, size_t first, size_t end)
{
    engine *self = context;
    for (size_t node = first; node < end && cw_worker_go_on(&self->team, worker, 1); node++) {
        if (!step_node(self, node, worker->scratch)) {
            cw_fault_note(&worker->fault, (int64_t)node, 0);
            return;
        }
    }
}

static cw_status refuse_count(const engine *self, size_t node)
{
    const cw_engine_setup *setup = self->setup;
    neighbor_counts counts;
    count_neighbors(self, node, &counts);
    cw_error(setup->diags, CW_DIAG_COUNT_TOO_HIGH, setup->place,
             "in generation %llu, feature %zu has %u neighbours in states that %s counts, and that "
             "rule is defined for at most %u",
             (unsigned long long)setup->generation, node + 1, (unsigned)counts.counted,
             cw_rule_name(setup->rule), self->rule.layers.depth);
    return cw_remedy(setup->diags,
                     "rules in words that use count(), and Life-like and Generations rule strings, "
                     "take any number of neighbours%s",
                     cw_graph_thinning_hint(self->graph));
}

static cw_status report_fault(const engine *self)
{
    cw_engine_setup *setup = self->setup;
    const size_t node = (size_t)setup->fault.x;
    setup->fault.is_found = false;
    if (!self->takes_any_neighbors)
        return refuse_count(self, node);
    const cw_site site = site_of(self, node, self->team.workers->scratch);
    return cw_rule_report_fault(setup->rule, &site, setup->diags);
}

static cw_status advance(void *context, uint64_t steps)
{
    engine *self = context;
    cw_workload load = {self->graph->count, (double)self->graph->count, steps};
    for (; load.rounds > 0; load.rounds--, self->setup->generation++) {
        const cw_status status = cw_threads_run(&self->team, load, step_nodes, self);
        CW_TRY(status == CW_ERR_INPUT ? report_fault(self) : status);
        uint8_t *old = self->states;
        self->states = self->next;
        self->next = old;
    }
    return CW_OK;
}

static cw_status find_neighbors(engine *self)
{
    enum { COST_OF_COUNTING = 2000, COST_OF_THE_TEXT = 30000 }; /* picoseconds for a neighbour */
    cw_engine_setup *setup = self->setup;
    const size_t count = self->graph->count;
    CW_TRY(cw_graph_neighbors(self->graph, setup->watcher, setup->place, setup->diags,
                              &self->neighbors));
    const uint32_t *starts = self->neighbors.starts;
    size_t largest = 1;
    for (size_t node = 0; node < count; node++)
        largest = CW_MAX(largest, 1 + (size_t)(starts[node + 1] - starts[node]));
    const double cost = (2 + (double)starts[count] / (double)count) *
                        (self->walks_diagram ? COST_OF_COUNTING : COST_OF_THE_TEXT);
    self->team = (cw_threads){setup,
                              .scratch_bytes =
                                  cw_rule_stencil(setup->rule)->size +
                                  largest * (1 + cw_rule_layer_count(setup->rule) * sizeof(double)),
                              .upkeep = (unsigned)CW_MIN(cost, INT32_MAX)};
    return CW_OK;
}

/* The engine is for clearing even after a failure. */
static cw_status open_graph(engine *self, cw_engine_setup *setup, const cw_pattern *pattern,
                            bool is_reference)
{
    const size_t count = pattern->space.graph->count;
    *self = (engine){setup,
                     pattern->space.graph,
                     pattern->frame,
                     cw_rule_takes_any_neighbors(setup->rule),
                     .states = malloc(count),
                     .next = malloc(count)};
    if (!self->states || !self->next)
        return CW_ERR_MEMORY;
    cw_graph_from_cells(self->graph, &pattern->cells, self->frame, self->states);
    CW_TRY(cw_find_counting_rule(setup->rule, &self->rule));
    self->walks_diagram = !is_reference && !self->rule.refusal && !setup->plan->is_general;
    return find_neighbors(self);
}

static void clear(void *context)
{
    engine *self = context;
    cw_threads_clear(&self->team);
    cw_lists_clear(&self->neighbors);
    cw_layers_clear(&self->rule.layers);
    free(self->states);
    free(self->next);
}

static cw_status create_as(bool is_reference, engine *self, cw_engine_setup *setup,
                           const cw_pattern *pattern)
{
    const size_t count = pattern->space.graph->count;
    CW_TRY(cw_engine_hold(setup, cw_graph_search_bytes(pattern->space.graph)));
    CW_TRY(open_graph(self, setup, pattern, is_reference));
    return cw_engine_hold(setup,
                          2 * count + (count + self->neighbors.starts[count]) * sizeof(uint32_t));
}

static cw_status create(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    return create_as(false, context, setup, pattern);
}

static cw_status create_reference(void *context, cw_engine_setup *setup, cw_pattern *pattern)
{
    return create_as(true, context, setup, pattern);
}

static cw_status visit_node(const engine *self, size_t node, const cw_point *only,
                            cw_surroundings_visitor *visit, void *context)
{
    const cw_site place = place_of(self, node);
    if (only && (only->x != place.draw_x || only->y != place.draw_y))
        return CW_OK;
    CW_TRY(cw_engine_poll(self->setup, self->team.upkeep));
    if (!self->takes_any_neighbors) {
        neighbor_counts counts;
        count_neighbors(self, node, &counts);
        if (only && counts.counted > self->rule.layers.depth)
            return refuse_count(self, node);
    }
    return visit(context, &(cw_sight){place.draw_x, place.draw_y, self->setup->rule,
                                      site_of(self, node, self->team.workers->scratch)});
}

cw_status cw_visit_nodes(const cw_scene *scene, const cw_pattern *pattern, const cw_point *only,
                         cw_surroundings_visitor *visit, void *context)
{
    engine self;
    scene->setup->generation = cw_number_low_bits(scene->generation);
    cw_status status = open_graph(&self, scene->setup, pattern, true);
    status = status == CW_OK ? cw_threads_add_worker(&self.team) : status;
    for (size_t node = 0; status == CW_OK && node < self.graph->count; node++)
        status = visit_node(&self, node, only, visit, context);
    clear(&self);
    return status;
}

static cw_status read_cells(void *context, cw_pattern *pattern)
{
    const engine *self = context;
    return cw_graph_to_cells(self->graph, self->states, self->frame, &pattern->cells);
}

const cw_engine cw_engine_graph = {
    .name = "polygons",
    .kind = CW_STEPS_ALL,
    .needs = CW_GRAPH,
    .estimate = cw_estimate_without_kernel,
    .size = sizeof(engine),
    .create = create,
    .advance = advance,
    .read = read_cells,
    .clear = clear,
};

const cw_engine cw_engine_graph_reference = {
    .name = "reference",
    .kind = CW_STEPS_ALL,
    .is_reference = true,
    .needs = CW_GRAPH,
    .estimate = cw_estimate_without_kernel,
    .size = sizeof(engine),
    .create = create_reference,
    .advance = advance,
    .read = read_cells,
    .clear = clear,
};
