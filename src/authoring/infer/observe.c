/* Notes what each cell saw, and what it became. */
#include "authoring/infer/infer.h"
#include "authoring/sat/board.h"
#include "base/number.h"
#include "diagram/neighborhood.h"
#include "format/b0.h"
#include "pattern/measure.h"
#include "world/recurrence.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE = 1024 };

static cw_status note(cw_evidence *self, const cw_witness *cell)
{
    const size_t known = self->blocks.count;
    uint32_t number;
    self->blocks.record_size = CW_CELLS;
    CW_TRY(CW_RESERVE(self->witnesses, self->capacity, known + 1));
    CW_TRY(cw_intern(&self->blocks, cell->block, &number));
    if (number == known)
        self->witnesses[number] = *cell;
    else if (cell->given_alone)
        self->witnesses[number].given_alone = cell->given_alone;
    if (self->witnesses[number].next != cell->next && self->conflict.count == 0)
        self->conflict = (cw_conflict){2, {self->witnesses[number], *cell}};
    return CW_OK;
}

cw_observed cw_observed_after(const cw_pattern *start, uint64_t steps, const cw_rule *rule,
                              const cw_cells *cells)
{
    if (!rule || cw_rule_for_cells(rule, &start->moment) == rule)
        return (cw_observed){.cells = cells};
    return (cw_observed){cells, cw_is_inverted_after(rule, &start->moment, steps), .has_b0 = true};
}

typedef struct {
    const cw_space *space;
    cw_observed before, after;
} step;

/* The true states of a row, which may reach one cell beyond the grid. */
static void read_row(const cw_grid *grid, cw_observed generation, cw_rect row, uint8_t states[])
{
    const cw_rect inside = cw_grid_rect(grid);
    cw_cells_row(generation.cells, row.x, row.y, (size_t)row.width, states);
    for (int64_t i = 0; i < row.width; i++) {
        cw_point cell = {row.x + i, row.y, 0};
        if (!cw_rect_has(inside, cell.x, cell.y))
            states[i] = cw_grid_resolve(grid, &cell.x, &cell.y)
                            ? cw_cells_at(generation.cells, cell.x, cell.y)
                            : 0;
        states[i] ^= generation.is_inverted;
    }
}

/* A cell that is off the map stays dead under any rule, and so is no evidence. */
static cw_status observe_piece(cw_evidence *self, const step *seen, cw_rect piece)
{
    uint8_t rows[3][PIECE + 2];
    uint8_t next[PIECE];
    uint8_t is_off_map[PIECE];
    for (int row = 0; row < 3; row++)
        read_row(&seen->space->grid, seen->before,
                 (cw_rect){piece.x - 1, piece.y + row - 1, piece.width + 2, 1}, rows[row]);
    read_row(&seen->space->grid, seen->after, piece, next);
    cw_cells_row(&seen->space->outside, piece.x, piece.y, (size_t)piece.width, is_off_map);
    for (int64_t i = 0; i < piece.width; i++) {
        cw_witness witness = {.next = next[i], .step = self->steps.count - 1, piece.x + i, piece.y};
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            witness.block[cell] = rows[1 + cw_directions[cell].dy][i + 1 + cw_directions[cell].dx];
        if (!is_off_map[i])
            CW_TRY(note(self, &witness));
    }
    return CW_OK;
}

static cw_status observe_area(cw_evidence *self, const step *seen, cw_rect area)
{
    area = cw_rect_overlap(area, cw_grid_rect(&seen->space->grid));
    for (int64_t y = area.y; y < area.y + area.height; y++)
        for (int64_t x = area.x; x < area.x + area.width; x += PIECE)
            CW_TRY(observe_piece(self, seen,
                                 (cw_rect){x, y, CW_MIN(area.x + area.width - x, PIECE), 1}));
    return CW_OK;
}

/* A grid that is mostly empty is looked at only round its live cells, and once far from them. */
static cw_status observe_sparse(cw_evidence *self, const step *seen, cw_rect bounds)
{
    const cw_cells *before = seen->before.cells;
    const cw_cells *after = seen->after.cells;
    for (size_t i = 0; i < before->strip_count; i++)
        CW_TRY(observe_area(self, seen, cw_rect_grown(cw_strip_rect(&before->strips[i]), 1)));
    for (size_t i = 0; i < after->strip_count; i++)
        CW_TRY(observe_area(self, seen, cw_strip_rect(&after->strips[i])));
    cw_witness far = {
        .next = seen->after.is_inverted, .step = self->steps.count - 1, bounds.x - 2, bounds.y - 2};
    memset(far.block, seen->before.is_inverted, sizeof far.block);
    return note(self, &far);
}

bool cw_leg_steps_whole_grid(const cw_grid *grid)
{
    enum { MOST_CELLS = 1 << 14 };
    return cw_rect_area(cw_grid_rect(grid)) <= MOST_CELLS;
}

cw_rect cw_leg_spread(const cw_grid *grid, cw_rect area, uint64_t steps)
{
    return cw_leg_steps_whole_grid(grid) ? cw_grid_rect(grid)
                                         : cw_area_within_reach(grid, area, (int64_t)steps);
}

/* Returns why the pair cannot be given to the solver. If it can, this returns NULL and adds its
 * cells to `leg_cells`. */
static const char *admit_leg(cw_evidence *self, const cw_grid *grid, cw_observed_pair pair,
                             cw_rect bounds)
{
    /* The solver takes the cells that it does not step, and those beyond an edge, to stay dead. */
    const bool steps_every_cell = grid->topology != CW_PLANE && cw_leg_steps_whole_grid(grid);
    if (pair.before.is_inverted || pair.after.is_inverted ||
        (pair.before.has_b0 && !steps_every_cell))
        return "its rule has B0, under which Golly stores cells inverted";
    if (pair.steps > CW_MAX_INFERRED_GAP)
        return "the generations are too far apart";
    if (self->allows_hidden && pair.continues) {
        if (self->run_is_cut)
            return "an earlier part of its run was left out";
        bounds = cw_rect_union(bounds, self->run_area);
    }
    const cw_rect area = cw_leg_spread(grid, bounds, pair.steps);
    if (cw_rect_area(area) > (CW_MAX_INFERRED_CELLS - self->leg_cells) / pair.steps)
        return "there are too many cells";
    self->leg_cells += cw_rect_area(area) * pair.steps;
    self->run_area = area;
    return NULL;
}

static cw_status keep_leg(cw_evidence *self, const cw_space *space, cw_observed_pair pair)
{
    CW_TRY(CW_RESERVE(self->legs, self->leg_capacity, self->leg_count + 1));
    cw_leg *leg = &self->legs[self->leg_count++];
    *leg = (cw_leg){.space.grid = space->grid,
                    .steps = pair.steps,
                    .continues = self->allows_hidden && pair.continues};
    self->gap_count += pair.steps > 1;
    CW_TRY(cw_cells_append_area(&leg->space.outside, &space->outside, cw_rect_everywhere()));
    CW_TRY(cw_cells_append_area(&leg->before, pair.before.cells, cw_rect_everywhere()));
    return cw_cells_append_area(&leg->after, pair.after.cells, cw_rect_everywhere());
}

cw_status cw_observe_pair(cw_evidence *self, const cw_pattern *start, cw_observed_pair pair,
                          char *source, cw_diags *diags)
{
    enum { SMALL_GRID = 1 << 20, LEAST_FILL = 64 };
    const cw_cells *before = pair.before.cells;
    const cw_cells *after = pair.after.cells;
    CW_TRY(cw_strings_take(&self->steps, source));
    CW_TRY(cw_pattern_need_grid(start, "inferring", diags));
    const cw_rect grid = cw_grid_rect(&start->space.grid);
    const cw_rect bounds = cw_rect_union(cw_cells_bounds(before), cw_cells_bounds(after));
    if (!cw_rect_covers(grid, bounds))
        return cw_error(diags, CW_DIAG_OUTSIDE_GRID, CW_NOWHERE,
                        "%s: there are live cells outside the grid %s", source,
                        cw_grid_format(&start->space.grid).text + 1);
    if (pair.steps > 1 || self->allows_hidden) {
        const char *refusal = admit_leg(self, &start->space.grid, pair, bounds);
        self->run_is_cut = refusal != NULL;
        CW_TRY(refusal ? CW_OK : keep_leg(self, &start->space, pair));
        if (refusal)
            cw_note(diags, CW_DIAG_SKIPPED_TEXT, CW_NOWHERE, "%s is not used%s: %s", source,
                    pair.steps > 1 ? "" : " for hidden states", refusal);
        if (refusal && pair.steps > 1)
            return CW_OK;
    }
    self->highest_state = CW_MAX(
        self->highest_state, CW_MAX(cw_cells_highest_state(before), cw_cells_highest_state(after)));
    if (pair.steps > 1)
        return CW_OK;
    const step seen = {&start->space, pair.before, pair.after};
    self->has_inverted_cells |= pair.before.is_inverted || pair.after.is_inverted;
    /* A background that stays alive never shows B0, but only with B0 are these cells inverted. */
    if (pair.before.is_inverted && pair.after.is_inverted)
        CW_TRY(
            note(self, &(cw_witness){.next = 1, .given_alone = 2, .step = self->steps.count - 1}));
    return cw_rect_area(grid) <=
                   SMALL_GRID + LEAST_FILL * (before->state_count + after->state_count)
               ? observe_area(self, &seen, grid)
               : observe_sparse(self, &seen, bounds);
}

cw_status cw_observe_cell(cw_evidence *self, const uint8_t surroundings[], size_t count,
                          uint8_t next, char *source)
{
    for (size_t i = 0; i < CW_NEIGHBORHOODS; i++) {
        if (cw_neighborhoods[i]->size != count)
            continue;
        CW_TRY(cw_strings_take(&self->steps, source));
        cw_witness cell = {.next = next, .given_alone = next + 1U, .step = self->steps.count - 1};
        for (size_t input = 0; input < count; input++) {
            cell.block[cw_neighborhoods[i]->cells[input]] = surroundings[input];
            self->highest_state = CW_MAX(self->highest_state, CW_MAX(next, surroundings[input]));
        }
        return note(self, &cell);
    }
    free(source);
    return CW_OK;
}

static cw_status find_steps(cw_world *world, cw_diags *diags, uint64_t *steps)
{
    enum { MOST_STEPS = 10000, MOST_CELLS = 50000000 };
    cw_recurrence found = {0};
    CW_TRY(cw_find_period(cw_world_automaton(world), cw_world_pattern(world),
                          &(cw_period_search){MOST_STEPS, .most_cells = MOST_CELLS}, diags,
                          &found));
    *steps = found.period;
    return found.period > 0
               ? CW_OK
               : cw_error(diags, CW_DIAG_UNSUITABLE, cw_in_file(cw_world_pattern(world)->origin),
                          "the pattern is not seen to come back, so a number of generations must "
                          "be given");
}

cw_status cw_observe_world(cw_evidence *self, cw_world *world, uint64_t steps, cw_diags *diags)
{
    const cw_pattern *now = cw_world_pattern(world);
    const cw_rule *rule = cw_world_is_inverted(world) ? cw_world_rule(world) : NULL;
    CW_TRY(cw_world_step(world, 0, diags));
    CW_TRY(steps == 0 ? find_steps(world, diags, &steps) : CW_OK);
    cw_status status = CW_OK;
    for (uint64_t done = 0; status == CW_OK && done < steps; done++) {
        cw_pattern before;
        cw_pattern_init(&before);
        status = cw_pattern_copy(&before, now);
        status = status == CW_OK ? cw_world_step(world, 1, diags) : status;
        if (status == CW_OK)
            status = cw_observe_pair(
                self, &before,
                (cw_observed_pair){cw_observed_after(&before, 0, rule, &before.cells),
                                   cw_observed_after(&before, 1, rule, &now->cells), 1, done > 0},
                cw_sprintf("generation %" PRIu64, done), diags);
        cw_pattern_clear(&before);
    }
    return status;
}

void cw_evidence_clear(cw_evidence *self)
{
    cw_interner_clear(&self->blocks);
    cw_strings_clear(&self->steps);
    free(self->witnesses);
    for (size_t i = 0; i < self->leg_count; i++) {
        cw_space_clear(&self->legs[i].space);
        cw_cells_clear(&self->legs[i].before);
        cw_cells_clear(&self->legs[i].after);
    }
    free(self->legs);
}
