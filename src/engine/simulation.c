#include "engine/simulation.h"

#include <float.h>
#include <stdlib.h>

#include "engine/rows.h"
#include "kernel/general/program.h"
#include "pattern/measure.h"
#include "pattern/rename.h"

/* Whether any state above 1 is to be read as 1. */
static bool takes_colours(const cw_pattern *pattern, const cw_rule *rule)
{
    return cw_rule_states(rule) == 2 &&
           (cw_rule_is_mcell_game(rule) ||
            (pattern->has_colours && cw_is_larger_than_life(cw_slice_of(cw_rule_name(rule)))));
}

static cw_status drop_colours(cw_pattern *pattern, cw_diags *diags)
{
    cw_renaming renaming = cw_renaming_identity();
    memset(renaming.to + 2, 1, CW_MAX_STATES - 2);
    return cw_pattern_highest_state(pattern) > 1 ? cw_pattern_rename(pattern, &renaming, diags)
                                                 : CW_OK;
}

static cw_status check_states(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags)
{
    if (takes_colours(pattern, rule) || cw_pattern_highest_state(pattern) < cw_rule_states(rule))
        return CW_OK;
    CW_TRY(cw_pattern_flatten(pattern, diags));
    cw_point cell = {0};
    cw_cells_find_misfit(&pattern->cells, cw_rect_everywhere(), cw_rule_states(rule) - 1, &cell);
    cw_error(diags, CW_DIAG_STATE_RANGE, cw_in_file(pattern->origin),
             "the cell at %s is in state %u, but the states of %s run from 0 to %u",
             cw_pattern_name_cell(pattern, cell.x, cell.y).text, cell.state, cw_rule_name(rule),
             cw_rule_states(rule) - 1);
    return cw_advise(diags, CW_ADVICE_RULE_OR_RENAME, NULL);
}

static cw_status check_grid(const cw_pattern *pattern, cw_diags *diags)
{
    cw_point cell;
    if (!cw_grid_has_edges(&pattern->space.grid) ||
        !cw_cells_find_misfit(&pattern->cells, cw_grid_rect(&pattern->space.grid), CW_MAX_STATES,
                              &cell))
        return CW_OK;
    cw_error(diags, CW_DIAG_OUTSIDE_GRID, cw_in_file(pattern->origin),
             "the live cell at %s is outside the grid %s",
             cw_pattern_name_cell(pattern, cell.x, cell.y).text,
             cw_grid_format(&pattern->space.grid).text + 1);
    return cw_advise(diags, CW_ADVICE_LARGER_GRID, NULL);
}

static cw_status prepare(cw_simulation *self, const cw_simulation_options *options, cw_diags *diags)
{
    cw_pattern *pattern = self->pattern;
    const cw_rule *rule = self->setup.plan->rule;
    CW_TRY(check_states(pattern, rule, diags));
    CW_TRY(cw_pattern_place_for_rule(pattern, rule, diags));
    CW_TRY(cw_simulation_choose(self, options, diags));
    pattern->n_states = cw_rule_states(rule);
    pattern->many_states = cw_rule_states(rule) > 2;
    return cw_set_string(&pattern->rule, cw_slice_of(cw_rule_name(rule)));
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
                  .seed = pattern->moment.seed,
                  .threads = options->threads,
                  .memory_limit = options->memory,
                  .usage.threads = 1},
        .watcher = options->watcher,
        .pattern = pattern,
        .cells_current = true,
    };
    const cw_status status = prepare(self, options, diags);
    if (status == CW_OK)
        *out = self;
    else
        cw_simulation_free(self);
    return status;
}

static cw_status explain_limit(const cw_simulation *self, cw_diags *diags)
{
    const cw_place place = cw_in_file(self->pattern->origin);
    if (self->setup.past_memory_limit) {
        cw_error(diags, CW_DIAG_LIMIT, place,
                 "the pattern does not fit into the limit of %s of memory",
                 cw_size_text(self->setup.memory_limit).text);
        return cw_advise(diags, CW_ADVICE_MORE_MEMORY, NULL);
    }
    if (self->state && self->engine->kind == CW_LEAPS)
        return cw_error(diags, CW_DIAG_LIMIT, place, "the pattern would grow wider than 2^%d cells",
                        CW_MAX_TREE_LEVEL);
    return cw_pattern_refuse_size(self->pattern, diags);
}

/* This waits for the first step, so that a run of no steps costs nothing and refuses nothing. */
static cw_status check_start(cw_simulation *self, cw_diags *diags)
{
    cw_pattern *pattern = self->pattern;
    pattern->placed = true;
    self->given_bytes = cw_pattern_cell_bytes(pattern);
    const cw_status status = self->allowed[CW_LEAPS] ? CW_OK : cw_simulation_flatten(self);
    CW_TRY(status == CW_ERR_LIMIT ? explain_limit(self, diags) : status);
    CW_TRY(cw_rows_drop_overhang(&self->setup, pattern, diags));
    if (takes_colours(pattern, self->setup.plan->rule))
        CW_TRY(drop_colours(pattern, diags));
    CW_TRY(cw_cells_erase(&pattern->cells, &pattern->space.outside, &(bool){false}));
    return check_grid(pattern, diags);
}

/* A generation past the limit could be written, but not read back. A rule in words reads it as a
 * double. */
static cw_status check_end(const cw_pattern *pattern, const mpz_t steps, cw_diags *diags)
{
    const unsigned bits = pattern->traits.uses_generation ? DBL_MANT_DIG : CW_MAX_NUMBER_BITS;
    mpz_t end;
    mpz_init(end);
    mpz_add(end, pattern->moment.generation, steps);
    const bool fits = mpz_sizeinbase(end, 2) <= bits;
    mpz_clear(end);
    return fits ? CW_OK
                : cw_error(diags, CW_DIAG_LIMIT, cw_in_file(pattern->origin),
                           "generations are counted only up to 2^%u", bits);
}

static cw_status report_any_fault(void *diags, const cw_sight *cell)
{
    return cw_rule_decide_at(cell->phase, NULL, &cell->site).is_fault
               ? cw_rule_report_fault(cell->phase, &cell->site, diags)
               : CW_OK;
}

/* A kernel only finds the cell, and the rule then says what is wrong with it. */
static cw_status explain_fault(cw_simulation *self, cw_diags *diags)
{
    const cw_first_fault fault = self->setup.fault;
    self->setup.fault.is_found = false;
    self->setup.watcher = (cw_watcher){0};
    CW_TRY(
        cw_cells_explain(self->engine->read(self->state, self->pattern), self->setup.place, diags));
    const cw_scene scene = {&self->setup, &self->pattern->cells, self->pattern->moment.generation};
    /* Endless empty space has no first cell, so there one near a live cell goes before it. */
    if (!(self->setup.traits & CW_FITS_ARRAY) && self->setup.general->may_fault_in_empty_space) {
        self->setup.watcher = self->watcher;
        CW_TRY(cw_visit_surroundings(&scene, NULL, false, report_any_fault, diags));
    }
    CW_TRY(cw_visit_surroundings(&scene, &(cw_point){fault.x, fault.y, 0}, false, report_any_fault,
                                 diags));
    return CW_ERR_INPUT;
}

static cw_status advance(cw_simulation *self, const mpz_t steps, cw_diags *diags)
{
    CW_TRY(check_end(self->pattern, steps, diags));
    CW_TRY(self->engine ? CW_OK : check_start(self, diags));
    const size_t said = diags->count;
    const cw_status status = cw_simulation_stride(self, steps);
    if (status == CW_ERR_INPUT && self->setup.fault.is_found)
        return explain_fault(self, diags);
    return status == CW_ERR_LIMIT && diags->count == said ? explain_limit(self, diags) : status;
}

cw_status cw_simulation_advance(cw_simulation *self, const mpz_t steps, cw_diags *diags)
{
    if (mpz_sgn(steps) == 0)
        return CW_OK;
    self->setup.diags = diags;
    self->setup.place = cw_in_file(self->pattern->origin);
    self->setup.watcher = self->watcher;
    const cw_status status = advance(self, steps, diags);
    self->setup.watcher = (cw_watcher){0}; /* the cells must come back even after a stop */
    return status;
}

cw_status cw_simulation_sync(cw_simulation *self, cw_diags *diags)
{
    return cw_cells_explain(cw_simulation_read(self), cw_in_file(self->pattern->origin), diags);
}

bool cw_simulation_count(const cw_simulation *self, uint64_t counts[CW_MAX_STATES])
{
    if (!self->state || !self->engine->count)
        return false;
    self->engine->count(self->state, counts);
    return true;
}

cw_status cw_simulation_visit(cw_simulation *self, const cw_cells *cells, const cw_point *only,
                              cw_surroundings_visitor *visit, void *context, cw_diags *diags)
{
    cw_engine_setup *setup = &self->setup;
    const cw_scene scene = {setup, cells, self->pattern->moment.generation};
    /* Under some rules the cells of empty space are not all alike. */
    const bool whole = setup->traits & CW_BACKGROUND_CHANGES &&
                       (cw_rule_irregularity(setup->rule) || setup->outside_state != 0);
    setup->diags = diags;
    setup->place = cw_in_file(self->pattern->origin);
    setup->watcher = only ? (cw_watcher){0} : self->watcher;
    const cw_status status =
        setup->traits & CW_GRAPH
            ? cw_visit_nodes(&scene, self->pattern, only, visit, context)
            : cw_simulation_visit_grid(self, scene, only, whole, visit, context);
    setup->watcher = (cw_watcher){0};
    return status;
}

void cw_simulation_free(cw_simulation *self)
{
    if (!self)
        return;
    cw_simulation_end_engine(self);
    cw_general_program_free(self->setup.general);
    cw_cells_clear(&self->setup.outside);
    cw_space_clear(&self->space_of_squares);
    free(self);
}
