#include "engine/simulation.h"

#include <stdlib.h>

#include "base/choices.h"
#include "pattern/measure.h"

/* A sweep is several times as fast for each cell as tiles are on a bounded grid, so it wins unless
 * most of the grid is empty. */
static const cw_engine *choose_tiles(const cw_engine_setup *setup, const cw_cells *cells)
{
    enum { ALWAYS_SWEPT = 1 << 16, LEAST_FILL = 32 };
    const uint64_t area = cw_rect_area(cw_grid_rect(&setup->grid));
    const bool dense = area <= ALWAYS_SWEPT || cells->state_count >= area / LEAST_FILL;
    return setup->background_changes || (dense && cw_sweep_can_hold(&setup->grid))
               ? &cw_engine_sweep
               : &cw_engine_sparse;
}

/* The tile engines are chosen between later, once the cells are flat. */
static cw_status choose_engine(cw_simulation *self, const char *name, cw_diags *diags)
{
    cw_choices choices = {.suggestion.typed = cw_slice_of(name ? name : "auto")};
    if (cw_choices_offer(&choices, "auto") || cw_choices_offer(&choices, "tiles"))
        return CW_OK;
    if (!cw_choices_offer(&choices, "reference"))
        return cw_choices_refuse(&choices, "engine", CW_DIAG_USAGE, CW_NOWHERE, diags);
    self->engine = &cw_engine_reference;
    return CW_OK;
}

static cw_status check_states(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags)
{
    if (cw_pattern_highest_state(pattern) < rule->n_states)
        return CW_OK;
    CW_TRY(cw_pattern_flatten(pattern, diags));
    cw_point cell = {0};
    cw_cells_find_misfit(&pattern->cells, cw_rect_everywhere(), rule->n_states - 1, &cell);
    cw_error(diags, CW_DIAG_STATE_RANGE, cw_in_file(pattern->origin),
             "the cell at %s is in state %u, but the states of %s run from 0 to %u",
             cw_pattern_name_cell(pattern, cell.x, cell.y).text, cell.state, rule->name,
             rule->n_states - 1);
    return cw_remedy(diags, "name the pattern's rule with -r, or rename states with convert --map");
}

static cw_status check_grid(const cw_pattern *pattern, cw_diags *diags)
{
    cw_point cell;
    if (!cw_grid_has_edges(&pattern->grid) ||
        !cw_cells_find_misfit(&pattern->cells, cw_grid_rect(&pattern->grid), CW_MAX_STATES, &cell))
        return CW_OK;
    cw_error(diags, CW_DIAG_OUTSIDE_GRID, cw_in_file(pattern->origin),
             "the live cell at %s is outside the grid %s",
             cw_pattern_name_cell(pattern, cell.x, cell.y).text,
             cw_grid_format(&pattern->grid).text + 1);
    return cw_remedy(diags, "give a larger grid with --grid");
}

static cw_status check_background(cw_engine_setup *setup, cw_diags *diags)
{
    const cw_rule *rule = setup->plan->kernels[0].rule;
    cw_place place;
    setup->background_changes = cw_rule_changes_background(rule, &place);
    if (!setup->background_changes || cw_sweep_can_hold(&setup->grid))
        return CW_OK;
    cw_error(diags, CW_DIAG_BACKGROUND_CHANGES, place,
             "%s brings empty space to life, which on this grid would %s", rule->name,
             cw_grid_is_finite(&setup->grid) ? "take too much memory" : "never end");
    return cw_remedy(diags, "give it a finite grid of at most 2^%d cells, such as --grid T100,100",
                     __builtin_ctzll(CW_MAX_AREA));
}

static cw_status prepare(cw_simulation *self, const char *engine, cw_diags *diags)
{
    cw_pattern *pattern = self->pattern;
    const cw_rule *rule = self->setup.plan->rule;
    CW_TRY(check_states(pattern, rule, diags));
    CW_TRY(check_background(&self->setup, diags));
    CW_TRY(choose_engine(self, engine, diags));
    pattern->many_states = rule->n_states > 2;
    return cw_set_string(&pattern->rule, cw_slice_of(rule->name));
}

cw_status cw_simulation_create(const cw_plan *plan, cw_pattern *pattern,
                               const cw_simulation_options *options, cw_diags *diags,
                               cw_simulation **out)
{
    *out = NULL;
    cw_simulation *self = malloc(sizeof *self);
    if (!self)
        return CW_ERR_MEMORY;
    *self = (cw_simulation){
        .setup = {.plan = plan,
                  .grid = pattern->grid,
                  .threads = options->threads,
                  .usage.threads = 1},
        .watcher = options->watcher,
        .pattern = pattern,
        .cells_current = true,
    };
    const cw_status status = prepare(self, options->engine, diags);
    if (status == CW_OK)
        *out = self;
    else
        free(self);
    return status;
}

/* The engine is loaded only for the first step, so that no steps cost nothing and refuse nothing.
 */
static cw_status load_engine(cw_simulation *self, cw_diags *diags)
{
    CW_TRY(cw_pattern_flatten(self->pattern, diags));
    CW_TRY(check_grid(self->pattern, diags));
    if (!self->engine)
        self->engine = choose_tiles(&self->setup, &self->pattern->cells);
    self->pattern->placed = true;
    return self->engine->create(&self->setup, &self->pattern->cells, &self->state);
}

static cw_status advance_in_strides(cw_simulation *self, uint64_t steps)
{
    mpz_ptr generation = self->pattern->generation;
    uint64_t stride = self->watcher.go_on ? 4 : steps;
    for (uint64_t done = 0; done < steps;) {
        if (!cw_go_on(&self->watcher, (double)done / (double)steps))
            return CW_ERR_STOPPED;
        stride = CW_MIN(stride, steps - done);
        const double began = cw_seconds();
        CW_TRY(self->engine->advance(self->state, mpz_odd_p(generation) != 0, stride));
        mpz_add_ui(generation, generation, stride);
        done += stride;
        stride *= cw_seconds() - began < 0.01 ? 2 : 1;
    }
    return CW_OK;
}

cw_status cw_simulation_advance(cw_simulation *self, const mpz_t steps, cw_diags *diags)
{
    cw_pattern *pattern = self->pattern;
    int64_t count;
    if (!cw_number_get_int64(steps, &count) || count > CW_MAX_COORDINATE)
        return cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE, "at most 2^%d steps can be taken",
                        __builtin_ctzll(CW_MAX_COORDINATE));
    if (count == 0)
        return CW_OK;
    if (!self->state)
        CW_TRY(load_engine(self, diags));
    cw_cells_clear(&pattern->cells);
    self->cells_current = false;
    return cw_cells_explain(advance_in_strides(self, (uint64_t)count), cw_in_file(pattern->origin),
                            diags);
}

cw_status cw_simulation_sync(cw_simulation *self, cw_diags *diags)
{
    if (self->cells_current)
        return CW_OK;
    self->cells_current = true;
    return cw_cells_explain(self->engine->read(self->state, &self->pattern->cells),
                            cw_in_file(self->pattern->origin), diags);
}

void cw_simulation_free(cw_simulation *self)
{
    if (self && self->engine)
        self->engine->destroy(self->state);
    free(self);
}
