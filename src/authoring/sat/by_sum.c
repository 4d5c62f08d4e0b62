/* Clauses for a rule that adds up its neighbours. The sum is a tally, and each clause covers as
 * wide a range of sums and as many states of the cell as it can, so that it applies while most of
 * the neighbours are still unknown: "with four or more neighbours, a cell is dead next". */
#include <stdlib.h>

#include "authoring/sat/cell.h"
#include "authoring/sat/tally.h"
#include "kernel/counting.h"

/* A cell in one of the states `own`, with a sum from `least` to below `end`, goes to the state
 * `next` or, if `is_denied`, to any other. */
typedef struct {
    cw_states own;
    int64_t least, end;
    uint8_t next;
    bool is_denied;
    uint8_t chaser; /* under a cyclic rule (`chases`), the one state in `own`; else 0 */
} implication;

/* A neighbour in one of the states is worth `rise` more than at the level below. */
typedef struct {
    cw_states states;
    int64_t rise;
} level;

struct cw_sum_clauses {
    unsigned n_states;
    bool chases;
    cw_offset *offsets; /* in reading order */
    size_t size;
    level levels[CW_MAX_STATES];
    unsigned level_count;
    int64_t cap; /* no clause asks about a larger tally */
    implication *implications;
    size_t count, capacity;
};

bool cw_sums_are_small(const cw_sums *sums)
{
    int64_t weights = 0;
    for (size_t i = 0; i < sums->size; i++)
        weights += labs(sums->offsets[i].weight);
    return sums->size <= CW_MAX_SEARCHED_SUM &&
           weights <= CW_MAX_SEARCHED_SUM / CW_MAX(cw_highest_worth(sums), 1);
}

static void find_levels(const cw_sums *sums, cw_sum_clauses *self)
{
    const int64_t highest = sums->chases ? 0 : cw_highest_worth(sums);
    for (int64_t worth = 1, below = 0; worth <= highest; worth++) {
        level found = {.rise = worth - below};
        bool is_used = false;
        for (unsigned state = 0; state < sums->n_states; state++) {
            is_used |= sums->worth[state] == worth;
            if (sums->worth[state] >= worth)
                cw_states_add(&found.states, state);
        }
        if (is_used)
            self->levels[self->level_count++] = found;
        below = is_used ? worth : below;
    }
}

/* The search for the implications that end in one conclusion. */
typedef struct {
    const cw_sums *sums;
    int64_t lowest, highest; /* of the sums */
    cw_states *holds;        /* for each sum from the lowest, the states that meet the conclusion */
    implication conclusion;
} survey;

static void find_where_it_holds(survey *self, const cw_states *asked)
{
    for (int64_t sum = self->lowest; sum <= self->highest; sum++) {
        cw_states *holds = &self->holds[sum - self->lowest];
        *holds = (cw_states){{0}};
        for (unsigned own = 0; own < self->sums->n_states; own++)
            if (cw_states_has(asked, own) &&
                (cw_ladder_next(cw_sums_ladder(self->sums, own), sum) == self->conclusion.next) !=
                    self->conclusion.is_denied)
                cw_states_add(holds, own);
    }
}

static bool includes(const cw_states *all, const cw_states *part)
{
    const cw_states common = cw_states_common(all, part);
    return cw_states_same(&common, part);
}

/* Adds each range of sums that cannot be widened without losing one of the cell's states. */
static cw_status add_widest_ranges(cw_sum_clauses *self, const survey *found)
{
    const int64_t count = found->highest - found->lowest + 1;
    for (int64_t first = 0; first < count; first++) {
        implication added = found->conclusion;
        added.own = found->holds[first];
        for (int64_t end = first + 1;
             end <= count && cw_states_count(&added.own) > 0 &&
             !(first > 0 && includes(&found->holds[first - 1], &added.own));
             end++) {
            if (end < count && includes(&found->holds[end], &added.own))
                continue;
            added.least = first > 0 ? first : INT64_MIN;
            added.end = end < count ? end : INT64_MAX;
            self->cap = CW_MAX(self->cap, end < count ? end : first);
            CW_TRY(CW_RESERVE(self->implications, self->capacity, self->count + 1));
            self->implications[self->count++] = added;
            if (end < count)
                added.own = cw_states_common(&added.own, &found->holds[end]);
        }
    }
    return CW_OK;
}

/* With two states, denying one only repeats what the other says. */
static cw_status add_implications(cw_sum_clauses *self, survey *found)
{
    const unsigned n_states = self->n_states;
    const bool denies = n_states > 2 && !self->chases;
    for (unsigned chaser = 0; chaser < (self->chases ? n_states : 1); chaser++) {
        const cw_states asked = self->chases ? cw_states_only(chaser) : cw_states_below(n_states);
        for (unsigned i = 0; i < (denies ? 2 : 1) * n_states; i++) {
            found->conclusion = (implication){.next = (uint8_t)(i % n_states),
                                              .is_denied = i >= n_states,
                                              .chaser = (uint8_t)chaser};
            find_where_it_holds(found, &asked);
            CW_TRY(add_widest_ranges(self, found));
        }
    }
    return CW_OK;
}

cw_status cw_sum_clauses_create(const cw_sums *sums, cw_sum_clauses **out)
{
    cw_sum_clauses *self = *out = calloc(1, sizeof *self);
    if (!self || !(self->offsets = calloc(sums->size + 1, sizeof *self->offsets)))
        return CW_ERR_MEMORY;
    self->n_states = sums->n_states;
    self->chases = sums->chases;
    survey found = {.sums = sums};
    for (size_t i = 0; i < sums->size; i++) {
        const int64_t most = sums->offsets[i].weight * cw_highest_worth(sums);
        *(most < 0 ? &found.lowest : &found.highest) += most;
        if (most != 0)
            self->offsets[self->size++] = sums->offsets[i];
    }
    find_levels(sums, self);
    found.holds = calloc((size_t)(found.highest - found.lowest + 1), sizeof *found.holds);
    const cw_status status = found.holds ? add_implications(self, &found) : CW_ERR_MEMORY;
    free(found.holds);
    return status;
}

cw_status cw_sum_clauses_of_count(const cw_layers *layers, cw_sum_clauses **out)
{
    cw_offset offsets[CW_CELLS];
    cw_sums sums = {layers->n_states, offsets, .size = layers->depth};
    for (unsigned i = 0; i < layers->depth; i++) {
        const cw_direction *way = &cw_directions[layers->cells[i]];
        offsets[i] = (cw_offset){(int16_t)way->dx, (int16_t)way->dy, 1};
    }
    qsort(offsets, sums.size, sizeof *offsets, cw_offsets_in_reading_order);
    cw_status status = CW_OK;
    for (unsigned own = 0; own < layers->n_states; own++) {
        sums.worth[own] = layers->class_of[own];
        for (uint32_t count = 0; status == CW_OK && count <= layers->depth; count++)
            status = cw_sums_add_rung(
                &sums, own, count, cw_counting_next(layers, (uint8_t)own, (uint32_t[]){0, count}));
    }
    if (status == CW_OK)
        status = cw_sum_clauses_create(&sums, out);
    free(sums.rungs);
    return status;
}

void cw_sum_clauses_free(cw_sum_clauses *self)
{
    if (!self)
        return;
    free(self->offsets);
    free(self->implications);
    free(self);
}

typedef struct {
    cw_formula *formula;
    const cw_sum_clauses *clauses;
    const cw_stepped_cell *cell;
    const level *levels;
    unsigned level_count;
} adder;

static cw_tally tally_of_neighbor(const adder *self, cw_offset offset)
{
    const cw_unknown neighbor = cw_neighbor_of(self->cell, offset.dx, offset.dy);
    cw_tally total = cw_tally_of(self->formula, CW_FALSE, 0);
    for (const level *each = self->levels; each < self->levels + self->level_count; each++) {
        const cw_literal counts = cw_unknown_in(self->formula, neighbor, &each->states);
        const cw_tally part = cw_tally_of(self->formula, offset.weight < 0 ? -counts : counts,
                                          labs(offset.weight) * each->rise);
        total = cw_tally_add(self->formula, total, part, self->clauses->cap);
    }
    return total;
}

/* Adds up two halves of the neighbours, split by rows and then by columns. The split falls on the
 * grid's row or column that is divisible by the highest power of two, so that nearby cells have
 * halves in common. The recursion is at most twice as deep as the stencil's width has bits. */
static cw_tally tally_of_neighbors(const adder *self, const cw_offset offsets[], size_t count)
{
    if (count <= 1)
        return count ? tally_of_neighbor(self, offsets[0])
                     : cw_tally_of(self->formula, CW_FALSE, 0);
    const bool by_rows = offsets[0].dy != offsets[count - 1].dy;
    size_t half = 1;
    uint64_t roundest = 0;
    for (size_t i = 1; i < count; i++) {
        const uint64_t changed_bits = by_rows ? (uint64_t)(self->cell->y + offsets[i - 1].dy) ^
                                                    (uint64_t)(self->cell->y + offsets[i].dy)
                                              : (uint64_t)(self->cell->x + offsets[i - 1].dx) ^
                                                    (uint64_t)(self->cell->x + offsets[i].dx);
        half = changed_bits > roundest ? i : half;
        roundest = CW_MAX(roundest, changed_bits);
    }
    const cw_tally first = tally_of_neighbors(self, offsets, half);
    const cw_tally second = tally_of_neighbors(self, offsets + half, count - half);
    return cw_tally_add(self->formula, first, second, self->clauses->cap);
}

void cw_encode_by_sum(cw_formula *formula, const cw_sum_clauses *self, const cw_stepped_cell *cell)
{
    cw_tally sum = 0;
    int chaser = -1;
    for (size_t i = 0; i < self->count; i++) {
        const implication *each = &self->implications[i];
        const cw_literal applies = cw_unknown_in(formula, cell->own, &each->own);
        const cw_literal is_next = cw_unknown_is(formula, cell->next, each->next);
        const cw_literal conclusion = each->is_denied ? -is_next : is_next;
        if (applies == CW_FALSE || conclusion == CW_TRUE)
            continue;
        if (chaser != each->chaser) {
            chaser = each->chaser;
            const level chased = {cw_states_only((each->chaser + 1U) % self->n_states), 1};
            const adder adding = {formula, self, cell, self->chases ? &chased : self->levels,
                                  self->chases ? 1 : self->level_count};
            sum = tally_of_neighbors(&adding, self->offsets, self->size);
        }
        CW_CLAUSE(formula, -applies, -cw_tally_reaches(formula, sum, each->least),
                  cw_tally_reaches(formula, sum, each->end), conclusion);
    }
}
