/* Looks for a `map` under which a case passes. Published cases often show several of a rule's
 * states as one, such as young and tired cells both as 1. */
#include "verify/run/attempt.h"
#include "verify/suite/yaml_write.h"

typedef struct {
    cw_case tested; /* a shallow copy of the case that failed, with its own map */
    bool renamed[CW_MAX_STATES];
    cw_diags ignored;
} guesser;

/* Renames the state of the first wrong cell. If only figures are wrong, the highest becomes 1.
 * False if no map can make the case pass. */
static bool guess(guesser *self, cw_pattern *generation, const cw_compared *compared)
{
    const cw_point cell = compared->difference.first;
    const bool has_cell = compared->difference.count > 0;
    /* A generation that is held as a tree may be far too large to look at cell by cell. */
    if (has_cell && cw_pattern_flatten(generation, &self->ignored) != CW_OK)
        return false;
    const unsigned from = has_cell ? cw_cells_at(&generation->cells, cell.x, cell.y)
                                   : cw_cells_highest_state(&generation->cells);
    const uint8_t to = has_cell ? cw_cells_at(&compared->expected.cells, cell.x, cell.y) : 1;
    /* Hiding state 1 would let any rule of two states pass for one that dies out. */
    if (from == 0 || self->renamed[from] || (from == 1 && to == 0))
        return false;
    self->renamed[from] = true;
    self->tested.settings.renaming.to[from] = to;
    return true;
}

static bool fit_generation(guesser *self, const cw_expectation *expectation, cw_world *world)
{
    bool fits = cw_world_reach(world, expectation->steps, &self->ignored) == CW_OK;
    cw_pattern *generation = cw_world_pattern(world);
    for (bool holds = false; fits && !holds;) {
        cw_compared compared;
        fits = cw_compare_generation(&self->tested, expectation, generation, &self->ignored,
                                     &compared) == CW_OK;
        holds = compared.holds;
        fits = fits && (holds || guess(self, generation, &compared));
        cw_compared_clear(&compared);
    }
    return fits;
}

static bool fit_case(guesser *self, const cw_attempt *attempt)
{
    cw_world *world;
    bool fits = cw_attempt_world(attempt, &self->ignored, &world) == CW_OK;
    for (size_t i = 0; fits && i < self->tested.expectation_count; i++)
        fits = fit_generation(self, &self->tested.expectations[i], world);
    cw_world_free(world);
    return fits;
}

void cw_suggest_map(const cw_attempt *attempt, FILE *details)
{
    guesser self = {.tested = *attempt->outcome->tested};
    bool fits = fit_case(&self, attempt);
    /* A guess for a late generation may spoil an early one, so all are compared again, with no
     * state left to rename. */
    memset(self.renamed, true, sizeof self.renamed);
    fits = fits && fit_case(&self, attempt);
    cw_diags_clear(&self.ignored);
    if (!fits)
        return;
    fputs("every generation is as expected with 'map: ", details);
    cw_yaml_write_renaming(&self.tested.settings.renaming, details);
    fputs("' in the suite, which renames states\n", details);
}
