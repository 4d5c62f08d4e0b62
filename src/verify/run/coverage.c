#include "verify/run/coverage.h"

#include <stdlib.h>

#include "pattern/measure.h"
#include "world/world.h"

/* The most cells that are followed for one case, which takes about ten seconds. Each step is
 * charged as a few more cells. */
enum { MOST_CELLS = 1 << 25, COST_OF_A_STEP = 32 };

cw_status cw_coverage_begin(cw_coverage *coverage, const cw_rule *rule)
{
    const size_t count = cw_rule_clause_count(rule);
    if (count == 0)
        return CW_OK;
    coverage->lines = calloc(count, sizeof *coverage->lines);
    CW_TRY(coverage->lines ? cw_rule_index(rule, &coverage->index) : CW_ERR_MEMORY);
    for (; coverage->count < count; coverage->count++) {
        cw_line_use *line = &coverage->lines[coverage->count];
        line->text = cw_rule_clause(rule, coverage->count);
        line->number = cw_rule_line_number(rule, line->text);
        line->can_fire = true;
    }
    return CW_OK;
}

typedef struct {
    cw_coverage *coverage;
    uint64_t cells_seen;
} line_counter;

static void count(const line_counter *self, const cw_sight *cell, uint64_t times)
{
    const size_t clause = cw_rule_decide_at(cell->phase, self->coverage->index, &cell->site).clause;
    if (clause != CW_NO_CLAUSE)
        self->coverage->lines[clause].cells += times;
}

static cw_status count_cell(void *context, const cw_sight *cell)
{
    line_counter *self = context;
    count(self, cell, 1);
    return ++self->cells_seen > MOST_CELLS ? CW_ERR_STOPPED : CW_OK;
}

/* The cells that are not visited lie in empty space, which on an infinite grid counts as one cell.
 * They are left out if the rule can tell one from another. */
static cw_status count_generation(line_counter *self, cw_world *world, const uint8_t empty_space[],
                                  cw_diags *diags)
{
    const uint64_t before = self->cells_seen;
    CW_TRY(cw_world_visit_cells(world, count_cell, self, diags));
    const cw_space *space = &cw_world_pattern(world)->space;
    const uint64_t unseen = cw_rect_area(cw_grid_rect(&space->grid)) -
                            cw_cells_population(&space->outside) - (self->cells_seen - before);
    const cw_rule *rule = cw_world_rule(world);
    if (!cw_rule_irregularity(rule) && !space->graph)
        count(self, &(cw_sight){.phase = rule, {empty_space, .size = cw_rule_stencil(rule)->size}},
              cw_grid_is_finite(&space->grid) ? unseen : 1);
    self->cells_seen += COST_OF_A_STEP;
    return self->cells_seen > MOST_CELLS ? CW_ERR_STOPPED : CW_OK;
}

static uint64_t steps_of(const cw_case *tested)
{
    int64_t steps = 0;
    if (tested->expectation_count > 0 &&
        !cw_number_get_int64(tested->expectations[tested->expectation_count - 1].steps, &steps))
        return UINT64_MAX;
    return CW_MAX((uint64_t)steps, tested->periodicity.period);
}

static cw_status count_generations(line_counter *self, cw_automaton *automaton,
                                   const cw_case *tested, cw_diags *diags)
{
    cw_world *world;
    CW_TRY(cw_world_create(automaton, &tested->start.pattern,
                           &(cw_world_options){.step_by_step = true}, diags, &world));
    uint8_t *empty_space = calloc(cw_rule_stencil(cw_world_rule(world))->size, 1);
    cw_status status = empty_space ? CW_OK : CW_ERR_MEMORY;
    for (uint64_t done = 0; status == CW_OK && done < steps_of(tested); done++) {
        status = cw_world_step(world, done > 0, diags);
        if (status == CW_OK)
            status = count_generation(self, world, empty_space, diags);
    }
    free(empty_space);
    cw_world_free(world);
    return status;
}

cw_status cw_coverage_follow(cw_coverage *coverage, cw_automaton *automaton, const cw_case *tested,
                             cw_diags *diags)
{
    line_counter self = {coverage, 0};
    const cw_expected_transition *transition = &tested->transition;
    if (coverage->count > 0 && transition->count > 0)
        count(&self,
              &(cw_sight){.phase = cw_automaton_rule(automaton),
                          {transition->surroundings, .size = transition->count}},
              1);
    if (coverage->count == 0 || !tested->has_start)
        return CW_OK;
    cw_diags ignored = {0};
    const cw_status status = count_generations(&self, automaton, tested, &ignored);
    cw_diags_clear(&ignored);
    const bool period_unknown =
        tested->periodicity.has_displacement && tested->periodicity.period == 0;
    if (status == CW_ERR_MEMORY || (status == CW_OK && !period_unknown))
        return status;
    coverage->partial = true;
    cw_note(diags, CW_DIAG_LIMIT, tested->place,
            "coverage does not follow the case '%s' to its end", tested->name);
    return CW_OK;
}

cw_status cw_coverage_end(cw_coverage *coverage, const cw_rule *rule)
{
    bool *dead = calloc(coverage->count + 1, sizeof *dead);
    for (size_t i = 0; dead && i < coverage->count; i++)
        dead[i] = coverage->lines[i].cells == 0;
    const cw_status status = dead ? cw_rule_prove_dead(rule, dead) : CW_ERR_MEMORY;
    for (size_t i = 0; status == CW_OK && i < coverage->count; i++)
        coverage->lines[i].can_fire = !dead[i];
    free(dead);
    return status;
}

cw_tally cw_coverage_tally(const cw_coverage *coverage)
{
    cw_tally tally = {0};
    for (size_t i = 0; i < coverage->count; i++) {
        tally.reached += coverage->lines[i].cells > 0;
        tally.reachable += coverage->lines[i].can_fire;
    }
    return tally;
}

void cw_coverage_clear(cw_coverage *coverage)
{
    free(coverage->lines);
    free(coverage->index);
}
