#include "engine/tiles/area.h"

#include "base/number.h"
#include "kernel/general/program.h"

enum { WIDEST_PART = 2048 };

cw_rect cw_anchored_grid(const cw_grid *grid)
{
    const cw_rect anchor = cw_grid_anchor(grid);
    const cw_rect cells = cw_grid_rect(grid);
    return (cw_rect){cells.x - anchor.x, cells.y - anchor.y, cells.width, cells.height};
}

/* How many cells from `at` up to `end` lie in one copy of a span that repeats along the axis. */
static int64_t run_along(int64_t at, int64_t end, int64_t first, int64_t length)
{
    return CW_MIN(end - at, length - cw_modulo(at - first, length));
}

/* The part lies all in the grid, or all in one of the copies of it that surround it. */
static void copy_part(const cw_grid *grid, const cw_grid_values *values, cw_rect part, uint8_t *to,
                      size_t row_bytes)
{
    const cw_rect cells = cw_anchored_grid(grid);
    if (cw_rect_has(cells, part.x, part.y) || cw_grid_is_plain_torus(grid)) {
        part.x = cells.x + cw_modulo(part.x - cells.x, cells.width);
        part.y = cells.y + cw_modulo(part.y - cells.y, cells.height);
        values->read(values->context, part, to, row_bytes);
        return;
    }
    const cw_rect anchor = cw_grid_anchor(grid);
    for (int64_t row = 0; row < part.height; row++, to += row_bytes) {
        memset(to, values->beyond, (size_t)part.width * values->size);
        for (int64_t column = 0; grid->topology != CW_PLANE && column < part.width; column++) {
            int64_t x = anchor.x + part.x + column;
            int64_t y = anchor.y + part.y + row;
            if (cw_grid_resolve(grid, &x, &y))
                values->read(values->context, (cw_rect){x - anchor.x, y - anchor.y, 1, 1},
                             to + (size_t)column * values->size, row_bytes);
        }
    }
}

void cw_copy_across_edges(const cw_grid *grid, const cw_grid_values *values, cw_rect rect,
                          uint8_t *to, size_t row_bytes)
{
    const cw_rect cells = cw_anchored_grid(grid);
    for (cw_rect part = rect; part.y < rect.y + rect.height; part.y += part.height) {
        part.height = run_along(part.y, rect.y + rect.height, cells.y, cells.height);
        for (part.x = rect.x; part.x < rect.x + rect.width; part.x += part.width) {
            part.width = run_along(part.x, rect.x + rect.width, cells.x, cells.width);
            copy_part(grid, values, part,
                      to + (size_t)(part.y - rect.y) * row_bytes +
                          (size_t)(part.x - rect.x) * values->size,
                      row_bytes);
        }
    }
}

cw_rect cw_area_in_sight(const cw_engine_setup *setup, cw_rect area)
{
    const cw_stencil *stencil = cw_rule_stencil(setup->rule);
    const cw_rect seen = cw_rect_grown(area, stencil->reach);
    return stencil->tiling == CW_SINGLE_ROWS ? (cw_rect){seen.x, area.y, seen.width, area.height}
                                             : seen;
}

unsigned cw_area_cost(const cw_engine_setup *setup)
{
    enum { COST_OF_WRITING = 10 };
    return setup->general ? setup->general->cost + COST_OF_WRITING
                          : cw_sum_program_cost(setup->plan->sums);
}

static bool needs_absent(const cw_engine_setup *setup)
{
    return setup->general ? setup->general->reads_absent : (setup->traits & CW_MASK) != 0;
}

static uint64_t layers_read(const cw_engine_setup *setup)
{
    return setup->general ? setup->general->layers_read : 0;
}

/* An area is stepped in parts, each of which takes a moment and has windows that fit the cache. A
 * part must be tall, though, to pay for the rows that are read above it. */
static int64_t part_height(const cw_engine_setup *setup)
{
    enum { WITH_WINDOWS = 32, WITHOUT = 1024, REACHES = 8 };
    const double moment = 2e10; /* picoseconds */
    const int64_t tall = CW_MAX(needs_absent(setup) || layers_read(setup) ? WITH_WINDOWS : WITHOUT,
                                REACHES * cw_rule_stencil(setup->rule)->reach);
    return CW_MIN(tall, 2 + (int64_t)(moment / WIDEST_PART / cw_area_cost(setup)));
}

static size_t window_row_bytes(cw_rect seen, size_t size)
{
    return cw_round_up(((size_t)seen.width + CW_AREA_GRAIN) * size, CW_CACHE_LINE);
}

static size_t window_bytes(cw_rect seen, size_t size)
{
    return window_row_bytes(seen, size) * (size_t)seen.height + 2 * (size_t)CW_AREA_SLACK;
}

static size_t size_of_value(const cw_layer *layer)
{
    return (size_t)1 << layer->type;
}

cw_threads cw_area_threads(cw_engine_setup *setup, size_t width, size_t own_bytes)
{
    width = CW_MIN(width, (size_t)WIDEST_PART);
    const int64_t height = CW_MIN(part_height(setup), cw_grid_rect(&setup->grid).height);
    const cw_rect seen = cw_area_in_sight(setup, (cw_rect){0, 0, (int64_t)width, height});
    size_t room = setup->general ? cw_general_room_for(setup->general, width).bytes : 0;
    for (size_t phase = 0; !setup->general && phase < setup->plan->sum_count; phase++)
        room = CW_MAX(room, WIDEST_PART + cw_sum_program_room(&setup->plan->sums[phase], width));
    room += needs_absent(setup) ? window_bytes(seen, 1) : 0;
    for (size_t i = 0; i < CW_MOST_LAYERS; i++)
        if (layers_read(setup) >> i & 1)
            room += window_bytes(seen, size_of_value(setup->layers[i]));
    return (cw_threads){setup, .scratch_bytes = own_bytes + room, .own_bytes = own_bytes,
                        .upkeep = cw_area_cost(setup)};
}

/* Copies what is seen from the area to `*room`, which then moves past it. */
static cw_window fill_window(const cw_grid *grid, const cw_grid_values *values, cw_rect area,
                             cw_rect seen, uint8_t **room)
{
    const size_t row_bytes = window_row_bytes(seen, values->size);
    uint8_t *corner = *room + CW_AREA_SLACK;
    *room += window_bytes(seen, values->size);
    cw_copy_across_edges(grid, values, seen, corner, row_bytes);
    return (cw_window){corner + (size_t)(area.y - seen.y) * row_bytes +
                           (size_t)(area.x - seen.x) * values->size,
                       (ptrdiff_t)row_bytes};
}

static void read_mask(const void *context, cw_rect rect, uint8_t *to, size_t row_bytes)
{
    const cw_engine_setup *setup = context;
    const cw_rect anchor = cw_grid_anchor(&setup->grid);
    for (int64_t y = rect.y; y < rect.y + rect.height; y++, to += row_bytes)
        cw_cells_row(&setup->outside, anchor.x + rect.x, anchor.y + y, (size_t)rect.width, to);
}

static cw_window layer_in_place(const cw_layer *layer, cw_rect rect)
{
    const ptrdiff_t size = (ptrdiff_t)size_of_value(layer);
    return (cw_window){(const uint8_t *)layer->values + (rect.y * layer->width + rect.x) * size,
                       (ptrdiff_t)layer->width * size};
}

static void read_layer(const void *layer, cw_rect rect, uint8_t *to, size_t row_bytes)
{
    for (int64_t row = 0; row < rect.height; row++, to += row_bytes)
        memcpy(to, cw_window_row(layer_in_place(layer, rect), (ptrdiff_t)row),
               (size_t)rect.width * size_of_value(layer));
}

/* The layer itself serves if it has all that is read, which goes up to a grain past each row. */
static cw_window layer_window(const cw_engine_setup *setup, size_t number, cw_rect area,
                              uint8_t **room)
{
    const cw_layer *layer = setup->layers[number];
    const cw_rect seen =
        setup->general->layers_read_beside >> number & 1 ? cw_area_in_sight(setup, area) : area;
    const int64_t end = (seen.y + seen.height - 1) * layer->width + seen.x + seen.width;
    if (cw_rect_covers((cw_rect){0, 0, layer->width, layer->height}, seen) &&
        end + CW_AREA_GRAIN <= layer->width * layer->height)
        return layer_in_place(layer, area);
    return fill_window(&setup->grid, &(cw_grid_values){read_layer, layer, size_of_value(layer), 0},
                       area, seen, room);
}

static void step_in_general(const cw_engine_setup *setup, cw_worker *worker, cw_area_task task,
                            uint8_t *room)
{
    cw_window layers[CW_MOST_LAYERS];
    for (size_t i = 0; i < CW_MOST_LAYERS; i++)
        if (layers_read(setup) >> i & 1)
            layers[i] = layer_window(setup, i, task.area, &room);
    task.layers = layers;
    cw_point fault;
    if (!setup->plan->instruction_set->general(setup->general, &task, room, &fault))
        cw_fault_note(&worker->fault, task.anchor_x + fault.x, task.anchor_y + fault.y);
}

/* A rule with a period in space takes one pass for each phase, which writes only that phase's rows
 * and columns. */
static void step_by_sums(const cw_engine_setup *setup, cw_area_task task, uint8_t *room)
{
    const cw_plan *plan = setup->plan;
    const cw_rule_period period = cw_rule_stencil(plan->stepped)->period;
    const uint8_t *wanted = task.wanted;
    task.wanted = period.x > 1 ? room : wanted;
    for (unsigned phase = 0; phase < period.x * period.y; phase++) {
        const unsigned column = phase % period.x;
        const unsigned row = phase / period.x;
        for (size_t x = 0; period.x > 1 && x < cw_round_up((size_t)task.area.width, CW_CACHE_LINE);
             x++)
            room[x] = x % 2 != column ? 0 : wanted ? wanted[x] : UINT8_MAX;
        plan->instruction_set->sums(cw_plan_sums(plan, column, task.area.y + row, task.generation),
                                    &task, row, period.y, room + WIDEST_PART);
    }
    for (int64_t row = 0; setup->traits & CW_MASK && row < task.area.height; row++)
        plan->instruction_set->mask(task.to + (size_t)row * task.to_row_bytes,
                                    cw_window_row(task.absent, (ptrdiff_t)row),
                                    (size_t)task.area.width);
}

static void step_part(const cw_threads *team, cw_worker *worker, cw_area_task task, cw_rect part)
{
    const cw_engine_setup *setup = team->setup;
    const size_t x = (size_t)(part.x - task.area.x);
    const size_t y = (size_t)(part.y - task.area.y);
    uint8_t *room = worker->scratch + team->own_bytes;
    task.area = part;
    task.from.start = cw_window_row(task.from, (ptrdiff_t)y) + x;
    task.to += y * task.to_row_bytes + x;
    if (task.wanted) {
        task.wanted += x;
        task.changes.columns += x;
        task.changes.rows += y;
    }
    const cw_grid_values absent = {read_mask, setup, 1, UINT8_MAX};
    if (needs_absent(setup))
        task.absent = fill_window(&setup->grid, &absent, part,
                                  setup->general ? cw_area_in_sight(setup, part) : part, &room);
    if (setup->general)
        step_in_general(setup, worker, task, room);
    else
        step_by_sums(setup, task, room);
}

void cw_step_area(cw_threads *team, cw_worker *worker, cw_area_task task)
{
    const cw_engine_setup *setup = team->setup;
    const cw_rect anchor = cw_grid_anchor(&setup->grid);
    const int64_t height = part_height(setup);
    task.grid = cw_anchored_grid(&setup->grid);
    if (setup->grid.topology != CW_PLANE)
        task.grid = cw_rect_everywhere();
    task.generation = setup->generation;
    task.seed = setup->seed;
    task.anchor_x = anchor.x;
    task.anchor_y = anchor.y;
    for (int64_t y = task.area.y; y < task.area.y + task.area.height; y += height) {
        for (int64_t x = task.area.x; x < task.area.x + task.area.width; x += WIDEST_PART) {
            const cw_rect part = cw_rect_overlap((cw_rect){x, y, WIDEST_PART, height}, task.area);
            if (!cw_worker_go_on(team, worker, cw_rect_area(part)))
                return;
            step_part(team, worker, task, part);
        }
    }
}
