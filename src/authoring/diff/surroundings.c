/* The states and the cells that a comparison covers, and what each rule sees of them. */
#include <stdlib.h>

#include "authoring/diff/comparers.h"
#include "base/array.h"
#include "rule/diagrammed.h"

cw_comparison cw_comparison_of(const cw_diff_question *question, cw_watcher watcher)
{
    const unsigned first = cw_rule_states(question->first);
    const unsigned second = cw_rule_states(question->second);
    const bool asks_both = cw_renaming_is_identity(&question->renaming);
    const cw_states asked = question->states
                                ? *question->states
                                : cw_states_below(asks_both ? CW_MAX(first, second) : first);
    cw_comparison self = {question, .watcher = watcher};
    for (unsigned state = 0; state < first; state++) {
        if (cw_states_has(&asked, state) && question->renaming.to[state] < second) {
            cw_states_add(&self.shared, state);
            self.states[self.state_count++] = (uint8_t)state;
        }
    }
    self.lacking = cw_states_without(&asked, &self.shared);
    return self;
}

/* A summing rule's stencil may have cells of no weight, which are left out. */
static size_t list_offsets(cw_diff_side side, cw_offset listed[])
{
    const cw_sums *sums = cw_rule_sums(side.phase);
    const cw_stencil *stencil = cw_rule_stencil(side.phase);
    const size_t count = sums ? sums->size : stencil->size;
    for (size_t i = 0; i < count; i++) {
        listed[i] = sums ? sums->offsets[i] : stencil->offsets[i];
        listed[i].dy = (int16_t)(listed[i].dy + side.dy);
    }
    return count;
}

static void join_stencils(cw_diff *diff, const cw_stencil *first, const cw_stencil *second)
{
    cw_offset *offsets = diff->joined_offsets;
    size_t listed = list_offsets(diff->sides[0], offsets);
    listed += list_offsets(diff->sides[1], offsets + listed);
    qsort(offsets, listed, sizeof *offsets, cw_offsets_in_reading_order);
    cw_stencil *joined = &diff->stencil;
    *joined = (cw_stencil){offsets, .reach = CW_MAX(first->reach, second->reach), first->period,
                           first->tiling};
    for (size_t i = 0; i < listed; i++) {
        if (i > 0 && cw_offsets_in_reading_order(&offsets[i], &offsets[joined->size - 1]) == 0)
            continue;
        joined->centre = offsets[i].dx == 0 && offsets[i].dy == 0 ? joined->size : joined->centre;
        offsets[joined->size++] = offsets[i];
    }
}

bool cw_diff_is_of_blocks(const cw_diff *diff)
{
    return cw_rule_neighborhood(diff->sides[0].phase) && cw_rule_neighborhood(diff->sides[1].phase);
}

cw_status cw_diff_lay_out(cw_diff *diff)
{
    const cw_stencil *first = cw_rule_stencil(diff->sides[0].phase);
    const cw_stencil *second = cw_rule_stencil(diff->sides[1].phase);
    const size_t room = first->size + second->size;
    diff->joined_offsets = calloc(room, sizeof *diff->joined_offsets);
    diff->example = calloc(room, 1);
    diff->seen = calloc(room, 1);
    diff->absent = calloc(room, sizeof *diff->absent);
    if (!diff->joined_offsets || !diff->example || !diff->seen || !diff->absent)
        return CW_ERR_MEMORY;
    if (cw_diff_is_of_blocks(diff))
        diff->stencil = first->size > second->size ? *first : *second;
    else
        join_stencils(diff, first, second);
    return CW_OK;
}

size_t cw_diff_index_of(const cw_diff *diff, cw_offset offset)
{
    const cw_offset *found = bsearch(&offset, diff->stencil.offsets, diff->stencil.size,
                                     sizeof offset, cw_offsets_in_reading_order);
    return (size_t)(found - diff->stencil.offsets);
}

/* Takes what a side reads out of values in the answer's stencil. A cell that the stencil lacks gets
 * 0. `renamed` may be NULL. */
static void gather(const cw_diff *diff, cw_diff_side side, const uint8_t values[],
                   const uint8_t renamed[], uint8_t gathered[])
{
    const cw_stencil own = *cw_rule_stencil(side.phase);
    const cw_stencil joined = diff->stencil;
    /* Long stencils are in the same order, so the search goes on from where it last ended. */
    for (size_t at = 0, i = 0; i < own.size; i++) {
        const int dy = own.offsets[i].dy + side.dy;
        size_t tried = 0;
        for (; tried < joined.size &&
               (joined.offsets[at].dx != own.offsets[i].dx || joined.offsets[at].dy != dy);
             tried++)
            at = at + 1 < joined.size ? at + 1 : 0;
        const uint8_t value = renamed ? renamed[values[at]] : values[at];
        gathered[i] = tried < joined.size ? value : 0;
    }
}

cw_site cw_diff_site(const cw_diff_question *question, const cw_diff *diff, int side,
                     const uint8_t cells[])
{
    const cw_stencil *own = cw_rule_stencil(diff->sides[side].phase);
    uint8_t *seen = diff->seen;
    gather(diff, diff->sides[side], cells, side ? question->renaming.to : NULL, seen);
    cw_site site = {seen, own->size, .x = diff->place.x, .y = diff->place.y,
                    .generation = diff->place.generation};
    if (!diff->example_outside)
        return site;
    gather(diff, diff->sides[side], (const uint8_t *)diff->example_outside, NULL,
           (uint8_t *)diff->absent);
    const cw_rule *rule = side ? question->second : question->first;
    const int outside =
        own->sees_itself_outside ? seen[own->centre] : cw_rule_outside(rule, diff->is_off_mask);
    for (size_t i = 0; i < own->size; i++)
        seen[i] = diff->absent[i] ? (uint8_t)CW_MAX(outside, 0) : seen[i];
    site.absent = outside == CW_ABSENT ? diff->absent : NULL;
    return site;
}

bool cw_sides_differ(const cw_diff_question *question, const cw_diff *diff, const uint8_t cells[])
{
    cw_decision decisions[2];
    for (int side = 0; side < 2; side++) {
        const cw_site site = cw_diff_site(question, diff, side, cells);
        decisions[side] = cw_rule_decide_at(diff->sides[side].phase, NULL, &site);
    }
    return question->renaming.to[decisions[0].next] != decisions[1].next ||
           decisions[0].is_fault != decisions[1].is_fault;
}

double cw_cost_of_trial(const cw_diff *diff)
{
    return 8.0 * (double)diff->stencil.size + (double)cw_rule_clause_count(diff->sides[0].phase) +
           (double)cw_rule_clause_count(diff->sides[1].phase);
}
