/* Finds what is true of a rule in a space, and from that which engines a simulation may use. */
#include "base/choices.h"
#include "engine/rows.h"
#include "engine/simulation.h"
#include "engine/tiles/area.h"
#include "kernel/counting.h"
#include "kernel/general/program.h"

/* Of two with the same estimate, the first is taken. */
static const cw_engine *const engines[] = {
    &cw_engine_bands,      &cw_engine_sweep,
    &cw_engine_sparse,     &cw_engine_wide,
    &cw_engine_wide_sweep, &cw_engine_hash,
    &cw_engine_rows,       &cw_engine_graph,
    &cw_engine_reference,  &cw_engine_graph_reference,
};

static bool fits_array(const cw_grid *grid)
{
    enum { MOST_PADDING = 72 };
    const cw_rect padded = {0, 0, grid->width.length + MOST_PADDING, grid->height.length + 2};
    return cw_grid_is_finite(grid) && cw_rect_area(padded) <= CW_MIN(CW_MAX_AREA, SIZE_MAX / 16);
}

/* Which of the first three traits holds, if any, and what follows from that one. */
static unsigned way_of_stepping(const cw_engine_setup *setup, bool needs_general)
{
    const cw_plan *plan = setup->plan;
    const cw_grid *grid = &setup->grid;
    if (cw_rule_stencil(plan->stepped)->row_by_row)
        return CW_ROW_BY_ROW | CW_VARIES_IN_TIME;
    if (needs_general)
        return setup->general ? CW_WIDE_KERNEL : 0;
    /* A rule has both kinds of kernel if it does not take what is beyond a plane to be state 0. */
    if (plan->sums &&
        (plan->phases == 0 || (grid->topology == CW_PLANE && cw_grid_has_edges(grid))))
        return CW_WIDE_KERNEL;
    return plan->phases > 0 ? CW_BLOCK_KERNEL : 0;
}

/* Whether the rule's diagram or sums would be wrong next to what is outside. */
static bool sees_outside(const cw_engine_setup *setup)
{
    return setup->outside_state == CW_ABSENT ? cw_rule_sees_absence(setup->rule)
                                             : setup->outside_state > 0;
}

static bool needs_general_kernel(const cw_engine_setup *setup)
{
    return cw_rule_expression(setup->rule) && (setup->plan->is_general || sees_outside(setup));
}

/* A cell of empty space that gets no state must be found too, where the grid is small enough. */
static bool changes_background(const cw_engine_setup *setup)
{
    const cw_general_program *general = setup->general;
    return cw_rule_changes_background(setup->rule, &(cw_place){0}) ||
           (sees_outside(setup) && (!general || general->may_fill_empty_space)) ||
           (general && general->may_fault_in_empty_space && fits_array(&setup->grid));
}

static unsigned traits_of(const cw_engine_setup *setup, bool is_graph)
{
    const cw_grid *grid = &setup->grid;
    const cw_rule_traits rule = cw_rule_traits_of(setup->rule);
    const bool is_plain = !cw_grid_has_edges(grid) || grid->topology == CW_PLANE ||
                          (cw_grid_is_plain_torus(grid) && cw_grid_is_finite(grid));
    return (is_graph ? CW_GRAPH : way_of_stepping(setup, needs_general_kernel(setup))) |
           (cw_grid_has_edges(grid) ? CW_EDGES : 0) | (is_plain ? 0 : CW_ODD_EDGES) |
           (fits_array(grid) ? CW_FITS_ARRAY : 0) | (setup->outside.strip_count > 0 ? CW_MASK : 0) |
           (changes_background(setup) ? CW_BACKGROUND_CHANGES : 0) |
           (rule.has_chance || rule.uses_generation ? CW_VARIES_IN_TIME : 0);
}

/* It is 0 where nothing is outside, and for a rule that is not in words. The edge of a plane that
 * has a mask, or holds the nodes of a graph, is the edge of a map. */
static int outside_state_of(const cw_engine_setup *setup, bool has_graph)
{
    const bool has_edge = setup->grid.topology == CW_PLANE && cw_grid_has_edges(&setup->grid);
    const bool has_mask = setup->outside.strip_count > 0;
    return cw_rule_expression(setup->rule) && (has_edge || has_mask)
               ? cw_rule_outside(setup->rule, has_mask || has_graph)
               : 0;
}

/* A rule that is too large for the general kernel is left to the reference engine. */
static cw_status build_general_program(cw_engine_setup *setup)
{
    const cw_general_space space = {cw_anchored_grid(&setup->grid), setup->outside.strip_count > 0,
                                    setup->outside_state, setup->layers};
    const cw_status status =
        cw_general_program_create(cw_rule_expression(setup->rule), &space, &setup->general);
    return status == CW_ERR_LIMIT ? CW_OK : status;
}

/* Sets all that the setup says of the rule and the space. */
static cw_status describe(cw_simulation *self, cw_diags *diags)
{
    cw_engine_setup *setup = &self->setup;
    const cw_space *space = &self->pattern->space;
    const bool has_graph = space->graph != NULL;
    const bool on_graph = cw_needs_graph_engine(space, setup->plan);
    setup->rule = setup->plan->stepped;
    CW_TRY(on_graph ? CW_OK : cw_simulation_find_grid(self, diags, &space));
    self->is_map = on_graph || space != &self->pattern->space;
    setup->grid = space->grid;
    for (size_t i = 0; i < cw_rule_layer_count(setup->rule); i++)
        setup->layers[i] = cw_space_layer(space, cw_rule_layer_name(setup->rule, i));
    CW_TRY(cw_cells_append_area(&setup->outside, &space->outside, cw_grid_rect(&setup->grid)));
    for (size_t i = 0; i < setup->outside.state_count; i++)
        setup->outside.states[i] = setup->outside.states[i] ? UINT8_MAX : 0;
    setup->outside_state = outside_state_of(setup, has_graph);
    CW_TRY(!on_graph && needs_general_kernel(setup) ? build_general_program(setup) : CW_OK);
    setup->traits = traits_of(setup, on_graph);
    return CW_OK;
}

static cw_status check_graph(const cw_pattern *pattern, const cw_plan *plan, cw_diags *diags)
{
    const cw_rule *rule = plan->rule;
    const cw_place place = cw_in_file(pattern->origin);
    const cw_rect grid = cw_grid_rect(&pattern->space.grid);
    if (pattern->space.grid.topology != CW_PLANE || grid.width != pattern->space.graph->width ||
        grid.height != pattern->space.graph->height)
        return cw_error(diags, CW_DIAG_UNSUITABLE, place,
                        "with rook contiguity the map is its own grid, and does not wrap");
    if (cw_space_has_mask(&pattern->space))
        return cw_error(
            diags, CW_DIAG_UNSUITABLE, place,
            "with rook contiguity, a map with cells outside it needs a von Neumann rule");
    if (plan->stepped != rule)
        return cw_error(
            diags, CW_DIAG_UNSUITABLE, place,
            "on this map B0 runs only as written, since Golly's convention needs a grid");
    if (cw_rule_takes_any_neighbors(rule))
        return CW_OK;
    cw_counting_rule found;
    const cw_status status = cw_find_counting_rule(rule, &found);
    cw_layers_clear(&found.layers);
    CW_TRY(status);
    if (!found.refusal)
        return CW_OK;
    return cw_error(
        diags, CW_DIAG_UNSUITABLE, place,
        "on this map a rule may depend only on the cell and on how many neighbours are in "
        "each state, and %s %s",
        cw_rule_name(rule), found.refusal);
}

/* Twisted and shifted edges are defined only for the cells next to them, so a rule of longer range
 * cannot use them. As in Golly, a rule string needs sides of at least twice its range. */
static cw_status check_reach(const cw_pattern *pattern, const cw_grid *grid, const cw_rule *rule,
                             cw_diags *diags)
{
    const cw_stencil *stencil = cw_rule_stencil(rule);
    const int64_t reach = stencil->reach;
    const bool has_period = stencil->period.x > 1;
    const bool is_torus = cw_grid_is_plain_torus(grid);
    if ((reach == 1 && !has_period) || !cw_grid_has_edges(grid))
        return CW_OK;
    if (is_torus && has_period && (grid->width.length | grid->height.length) % 2 != 0)
        return cw_error(diags, CW_DIAG_BAD_GRID, cw_in_file(pattern->origin),
                        "%s repeats every two cells, so its torus needs even sides, unlike %s",
                        cw_rule_noun(rule), cw_grid_format(grid).text + 1);
    if ((grid->topology == CW_PLANE || is_torus) &&
        (cw_rule_expression(rule) || CW_MIN(grid->width.length, grid->height.length) >= 2 * reach))
        return CW_OK;
    return cw_error(
        diags, CW_DIAG_BAD_GRID, cw_in_file(pattern->origin),
        "%.*s runs unbounded, or on a plane or unshifted torus whose sides are at least "
        "%d, and not on %s",
        CW_SHOW(cw_slice_of(cw_rule_name(rule))), (int)(2 * reach), cw_grid_format(grid).text + 1);
}

static cw_status check_background(const cw_engine_setup *setup, cw_diags *diags)
{
    if (setup->traits & CW_FITS_ARRAY || !(setup->traits & CW_BACKGROUND_CHANGES))
        return CW_OK;
    cw_place place = CW_NOWHERE;
    cw_rule_changes_background(setup->rule, &place);
    cw_error(diags, CW_DIAG_BACKGROUND_CHANGES, place,
             "%s brings empty space to life, which on this grid would %s",
             cw_rule_name(setup->rule),
             cw_grid_is_finite(&setup->grid) ? "take too much memory" : "never end");
    return cw_advise(diags, CW_ADVICE_FINITE_GRID, NULL);
}

/* Allows the fastest that suits of each kind, among the references or among the others. */
static void allow_fastest(cw_simulation *self, bool references)
{
    for (size_t i = 0; i < CW_COUNT(engines); i++) {
        const cw_engine *engine = engines[i];
        const cw_engine **best = &self->allowed[engine->kind];
        if (engine->is_reference == references && cw_engine_suits(engine, &self->setup) &&
            (!*best || engine->estimate(&self->setup) < (*best)->estimate(&self->setup)))
            *best = engine;
    }
}

static cw_status explain_no_hashing(const cw_engine_setup *setup, cw_diags *diags)
{
    if (cw_rule_irregularity(setup->rule)) {
        cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                 "HashLife cannot run %s, because that rule %s", cw_rule_name(setup->rule),
                 cw_rule_irregularity(setup->rule));
        return cw_remedy(diags, "choose the engine 'tiles' or 'auto'");
    }
    cw_note(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
            "HashLife needs %s, so this pattern runs on tiles",
            setup->traits & (CW_EDGES | CW_MASK)
                ? "an unbounded grid with no cells outside the map"
                : "a rule that sees only the eight nearest cells, and treats all places alike");
    return CW_OK;
}

/* An engine that is asked for and cannot be used gives way to the next best, with a note. */
static cw_status allow_engines(cw_simulation *self, const cw_simulation_options *options,
                               cw_diags *diags)
{
    cw_choices choices = {.suggestion.typed =
                              cw_slice_of(options->engine ? options->engine : "auto")};
    const bool any = cw_choices_offer(&choices, "auto");
    const bool tiles = !any && cw_choices_offer(&choices, "tiles");
    const bool hash = !any && cw_choices_offer(&choices, "hash");
    const cw_engine **allowed = self->allowed;
    if (any || tiles || hash)
        allow_fastest(self, false);
    else if (!cw_choices_offer(&choices, "reference"))
        return cw_choices_refuse(&choices, "engine", CW_DIAG_USAGE, CW_NOWHERE, diags);
    CW_TRY(hash && !allowed[CW_LEAPS] ? explain_no_hashing(&self->setup, diags) : CW_OK);
    if (tiles || options->keeps_flat)
        allowed[CW_LEAPS] = NULL;
    if (hash && allowed[CW_LEAPS])
        allowed[CW_STEPS_ACTIVE] = allowed[CW_STEPS_ALL] = NULL;
    if (allowed[CW_LEAPS] || allowed[CW_STEPS_ACTIVE] || allowed[CW_STEPS_ALL])
        return CW_OK;
    allow_fastest(self, true);
    if (any || tiles || hash)
        cw_note(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                "no kernel can run %s on this grid, so it runs on the slow reference engine",
                cw_rule_name(self->setup.rule));
    return CW_OK;
}

cw_status cw_simulation_choose(cw_simulation *self, const cw_simulation_options *options,
                               cw_diags *diags)
{
    const cw_engine_setup *setup = &self->setup;
    CW_TRY(describe(self, diags));
    CW_TRY(check_background(setup, diags));
    if (setup->traits & CW_GRAPH)
        CW_TRY(check_graph(self->pattern, setup->plan, diags));
    else if (setup->traits & CW_ROW_BY_ROW)
        CW_TRY(cw_rows_check_grid(setup, self->pattern, diags));
    else
        CW_TRY(check_reach(self->pattern, &setup->grid, setup->plan->rule, diags));
    return allow_engines(self, options, diags);
}
