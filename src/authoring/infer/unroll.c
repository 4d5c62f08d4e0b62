/* Writes the evidence as clauses about the entries of an unknown rule. */
#include <stdlib.h>

#include "authoring/infer/guess.h"
#include "authoring/sat/tally.h"

typedef struct {
    cw_unrolled *out;
    cw_formula *formula;
    const cw_template *shape;
    cw_states counted[CW_MOST_COUNTERS]; /* each counter's states, and the hidden ones that look
                                            like them */
    cw_states lookalikes[CW_MAX_STATES]; /* the states that look like each shown one */
    cw_literal has_appeared[CW_MAX_STATES];
} unroller;

static void make_entries(unroller *self)
{
    const cw_template *shape = self->shape;
    cw_unknown *entries = self->out->entries =
        cw_formula_array(self->formula, cw_entry_count(shape), sizeof *entries);
    for (unsigned i = 0; entries && i < cw_entry_count(shape); i++) {
        const unsigned view = i % shape->view_count;
        const cw_states results =
            shape->family == CW_GENERATIONS
                ? cw_generations_results(shape->n_states, i / shape->view_count, view > 0)
                : cw_states_below(shape->n_states);
        if (shape->class_of[view] == (int)view)
            entries[i] = cw_unknown_among(self->formula, &results);
    }
}

static cw_tally count_neighbors(unroller *self, unsigned counter, const cw_unknown block[])
{
    cw_tally parts[CW_CELLS];
    size_t count = 0;
    for (unsigned cell = CW_N; cell < CW_CELLS; cell++)
        if (self->shape->counters[counter].neighbors >> cell & 1)
            parts[count++] =
                cw_tally_of(self->formula,
                            cw_unknown_in(self->formula, block[cell], &self->counted[counter]), 1);
    return cw_tally_total(self->formula, parts, count, CW_CELLS);
}

/* `otherwise` has the literals of which one is true unless the entry applies, and ends with 0. */
static void apply_entry(cw_formula *formula, const cw_literal otherwise[], cw_unknown entry,
                        cw_unknown next)
{
    /* With two states, the clauses from the entry to the cell are also those for the way back. */
    for (unsigned i = 0; i < (formula->n_states > 2 ? 2 : 1) * formula->n_states; i++) {
        const int sign = i < formula->n_states ? 1 : -1;
        cw_formula_put(formula, -sign * cw_unknown_is(formula, entry, i % formula->n_states));
        cw_formula_put(formula, sign * cw_unknown_is(formula, next, i % formula->n_states));
        cw_formula_clause(formula, otherwise);
    }
}

static void step_cell(unroller *self, const cw_unknown block[CW_CELLS], cw_unknown next)
{
    const cw_template *shape = self->shape;
    cw_formula *formula = self->formula;
    cw_unrolled *out = self->out;
    if (!cw_formula_check(formula,
                          CW_RESERVE(out->blocks, out->block_capacity, out->block_count + 1)))
        return;
    memcpy(out->blocks[out->block_count++], block, sizeof *out->blocks);
    cw_tally tallies[CW_MOST_COUNTERS];
    for (unsigned i = 0; i < shape->counter_count; i++)
        tallies[i] = count_neighbors(self, i, block);
    for (unsigned view = 0; view < shape->view_count; view++) {
        cw_literal otherwise[2 * CW_MOST_COUNTERS + 2] = {0};
        bool can_be = shape->class_of[view] >= 0;
        for (size_t i = 0; can_be && i < shape->counter_count; i++) {
            const unsigned value = cw_counter_value(&shape->counters[i], view);
            otherwise[2 * i + 1] = -cw_tally_reaches(formula, tallies[i], value);
            otherwise[2 * i + 2] = cw_tally_reaches(formula, tallies[i], value + 1);
            can_be = otherwise[2 * i + 1] != CW_TRUE && otherwise[2 * i + 2] != CW_TRUE;
        }
        for (unsigned own = 0; can_be && own < shape->n_states; own++) {
            otherwise[0] = -cw_unknown_is(formula, block[CW_C], own);
            if (otherwise[0] != CW_TRUE)
                apply_entry(formula, otherwise,
                            out->entries[own * shape->view_count + (unsigned)shape->class_of[view]],
                            next);
        }
    }
    if (out->block_count % 256 == 0 && !cw_go_on(&formula->watcher, 0))
        cw_formula_check(formula, CW_ERR_STOPPED);
}

/* Hidden states that look alike could swap their numbers, and then no entry would be forced. So
 * they are numbered in the order in which they first appear. */
static cw_unknown make_cell(unroller *self, const cw_states *states)
{
    const cw_template *shape = self->shape;
    const cw_unknown cell = cw_unknown_among(self->formula, states);
    for (unsigned state = shape->n_states - 1; state > shape->shown; state--) {
        if (shape->looks.to[state] != shape->looks.to[state - 1])
            continue;
        cw_literal *earlier = &self->has_appeared[state - 1];
        CW_CLAUSE(self->formula, -cw_unknown_is(self->formula, cell, state), *earlier);
        *earlier = cw_formula_either(self->formula, *earlier,
                                     cw_unknown_is(self->formula, cell, state - 1));
    }
    return cell;
}

/* The generation after `now`. `seen` is NULL if that is inside a gap. */
static cw_sat_board step_board(unroller *self, const cw_sat_board *now, const cw_cells *seen)
{
    const cw_states any = cw_states_below(self->shape->n_states);
    cw_rect area = cw_leg_spread(&now->space->grid, now->area, 1);
    area = seen ? cw_rect_union(area, cw_cells_bounds(seen)) : area;
    const cw_sat_board next = cw_sat_board_of_dead(self->formula, now->space, area);
    for (size_t i = 0; i < cw_rect_area(next.area); i++) {
        const cw_point at = cw_nth_cell(area, i);
        if (!cw_is_off_map(now->space, at.x, at.y))
            next.cells[i] =
                make_cell(self, seen ? &self->lookalikes[cw_cells_at(seen, at.x, at.y)] : &any);
    }
    for (size_t i = 0; i < cw_rect_area(next.area) && self->formula->status == CW_OK; i++) {
        const cw_point at = cw_nth_cell(area, i);
        cw_unknown block[CW_CELLS];
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            block[cell] = cw_sat_board_seen_at(now, at.x + cw_directions[cell].dx,
                                               at.y + cw_directions[cell].dy, 0);
        if (!cw_is_off_map(now->space, at.x, at.y))
            step_cell(self, block, next.cells[i]);
    }
    return next;
}

static void unroll_legs(unroller *self, const cw_evidence *evidence)
{
    cw_sat_board now = {0};
    for (size_t i = 0; i < evidence->leg_count; i++) {
        const cw_leg *leg = &evidence->legs[i];
        if (!leg->continues || !now.space)
            now = cw_sat_board_of_cells(self->formula, &leg->space, cw_cells_bounds(&leg->before),
                                        &leg->before);
        /* Cells that are far from the live ones are not stepped, so they must stay dead. */
        if (!cw_leg_steps_whole_grid(&leg->space.grid))
            step_cell(self, (const cw_unknown[CW_CELLS]){0}, 0);
        for (uint64_t step = 1; step <= leg->steps; step++)
            now = step_board(self, &now, step == leg->steps ? &leg->after : NULL);
    }
}

/* Under a template with hidden states, a block that was seen in a grid may have some in it, and is
 * left to the legs. A block that a case gives alone has none. */
static void unroll_blocks(unroller *self, const cw_evidence *evidence)
{
    for (size_t i = 0; i < evidence->blocks.count; i++) {
        const cw_witness *witness = &evidence->witnesses[i];
        cw_unknown block[CW_CELLS];
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            block[cell] = witness->block[cell];
        if (self->shape->n_states == self->shape->shown)
            step_cell(self, block, witness->next);
        else if (witness->given_alone)
            step_cell(self, block, make_cell(self, &self->lookalikes[witness->given_alone - 1]));
    }
}

void cw_unroll(const cw_evidence *evidence, const cw_template *shape,
               const cw_infer_options *options, cw_unrolled *unrolled)
{
    *unrolled = (cw_unrolled){.shape = shape};
    cw_formula_init(&unrolled->formula, shape->n_states, options->memory, options->watcher);
    unroller self = {unrolled, &unrolled->formula, .shape = shape};
    for (unsigned state = 0; state < shape->n_states; state++) {
        cw_states_add(&self.lookalikes[shape->looks.to[state]], state);
        self.has_appeared[state] = CW_FALSE;
        for (unsigned i = 0; i < shape->counter_count; i++)
            if (cw_states_has(&shape->counters[i].shown, shape->looks.to[state]))
                cw_states_add(&self.counted[i], state);
    }
    make_entries(&self);
    if (unrolled->formula.status != CW_OK)
        return;
    unroll_blocks(&self, evidence);
    unroll_legs(&self, evidence);
}

void cw_unrolled_clear(cw_unrolled *unrolled)
{
    cw_formula_clear(&unrolled->formula);
    free(unrolled->blocks);
}
