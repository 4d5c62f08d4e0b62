/* Both rules read the neighbours one at a time. All that a rule remembers of those it has read is
 * one number: the sum so far, or the node that its diagram has reached. So the rules are compared
 * by the pairs of such numbers that can occur, with a count of the ways to each pair. Where that is
 * too much work, cells are turned on one after another until the rules disagree. */
#include <stdlib.h>

#include "authoring/diff/comparers.h"
#include "base/array.h"
#include "base/map.h"
#include "rule/diagrammed.h"

enum { MOST_PAIRS = 2000000, MOST_WORK = 60000000, PAIRS_BETWEEN_CHECKS = 1024 };

typedef struct {
    int32_t of[2];
} pair;

/* The states that are worth the same to both rules. */
typedef struct {
    pair worth;
    uint8_t lowest;
    unsigned size;
} state_class;

typedef struct {
    pair sums;  /* on a side with a diagram, the node */
    mpz_t ways; /* the neighbourhoods that lead here; valid only for the pairs from `first` on */
    uint64_t complexity;
    uint32_t from; /* the pair before it on the simplest way */
    uint8_t state;
} reached_pair;

enum { NO_SIDE = -1 };

typedef struct {
    const cw_comparison *comparison;
    const uint8_t *renamed;
    cw_diff *diff;
    const cw_sums *rules[2];
    int diagrammed; /* the side that has a diagram and no sums, or NO_SIDE */
    /* For each offset of the joined stencil. A diagram's "weight" is the cw_cell, which is 0 for
     * one that it does not ask about, and states are worth nothing to it. */
    pair *weights;
    int64_t gains[2], losses[2]; /* the totals of the neighbours' positive and negative weights */
    size_t *order; /* of the neighbours: those of a diagram first, in the order that it asks */
    size_t asked_count;
    uint64_t work;       /* so far */
    uint64_t complexity; /* of the simplest example so far */

    /* For the state of the cell itself that is in hand. */
    uint8_t own[2];
    cw_ladder ladders[2];
    state_class classes[CW_MAX_STATES], singles[CW_MAX_STATES];
    unsigned class_count;
    reached_pair *pairs;
    size_t first, count, capacity; /* the pairs from `first` on have their ways */
} comparer;

static void take_weights(comparer *self, int side)
{
    const cw_sums *sums = self->rules[side];
    for (size_t i = 0; i < sums->size; i++) {
        const int32_t weight = sums->offsets[i].weight;
        self->weights[cw_diff_index_of(self->diff, sums->offsets[i])].of[side] = weight;
        (weight > 0 ? self->gains : self->losses)[side] += i == sums->centre ? 0 : weight;
    }
}

static void take_asked_cells(comparer *self, int side)
{
    const unsigned asked = cw_neighbor_bits(cw_rule_neighborhood(self->diff->sides[side].phase));
    self->diagrammed = side;
    for (int cell = 0; cell < CW_CELLS; cell++) {
        if (!(asked >> cell & 1))
            continue;
        const cw_offset offset = {(int16_t)cw_directions[cell].dx, (int16_t)cw_directions[cell].dy,
                                  0};
        const size_t index = cw_diff_index_of(self->diff, offset);
        self->weights[index].of[side] = cell;
        self->order[self->asked_count++] = index;
    }
}

static bool is_asked(const comparer *self, size_t index)
{
    return self->diagrammed != NO_SIDE && self->weights[index].of[self->diagrammed] != 0;
}

static cw_status begin(comparer *self)
{
    const cw_stencil *stencil = &self->diff->stencil;
    self->weights = calloc(stencil->size, sizeof *self->weights);
    self->order = calloc(stencil->size, sizeof *self->order);
    if (!self->weights || !self->order)
        return CW_ERR_MEMORY;
    for (int side = 0; side < 2; side++)
        (self->rules[side] ? take_weights : take_asked_cells)(self, side);
    for (size_t listed = self->asked_count, i = 0; i < stencil->size; i++)
        if (i != stencil->centre && !is_asked(self, i))
            self->order[listed++] = i;
    return CW_OK;
}

static int64_t worth_to(const comparer *self, int side, unsigned state)
{
    return cw_sums_worth(self->rules[side], self->own[side], side ? self->renamed[state] : state);
}

/* The rungs that lie between the least and the greatest sum of the shared states. */
static cw_ladder reachable_ladder(const comparer *self, int side)
{
    int64_t least = INT32_MAX;
    int64_t most = 0;
    for (unsigned i = 0; i < self->comparison->state_count; i++) {
        const int64_t worth = worth_to(self, side, self->comparison->states[i]);
        least = CW_MIN(least, worth);
        most = CW_MAX(most, worth);
    }
    const int64_t itself = cw_own_share(self->rules[side], self->own[side]);
    const int64_t lowest = itself + self->gains[side] * least + self->losses[side] * most;
    const int64_t highest = itself + self->gains[side] * most + self->losses[side] * least;
    cw_ladder ladder = cw_sums_ladder(self->rules[side], self->own[side]);
    while (ladder.count > 1 && ladder.rungs[1].least <= lowest)
        ladder = (cw_ladder){ladder.rungs + 1, ladder.count - 1};
    while (ladder.count > 1 && ladder.rungs[ladder.count - 1].least > highest)
        ladder.count--;
    return ladder;
}

/* What a neighbour in that state adds to each sum. It is 0 for a rule whose result does not depend
 * on the sum. */
static pair worth_of(const comparer *self, unsigned state)
{
    pair worth = {{0, 0}};
    for (int side = 0; side < 2; side++)
        if (self->ladders[side].count > 1)
            worth.of[side] = (int32_t)worth_to(self, side, state);
    return worth;
}

static void take_own_state(comparer *self, unsigned own)
{
    self->own[0] = (uint8_t)own;
    self->own[1] = self->renamed[own];
    for (int side = 0; side < 2; side++)
        self->ladders[side] = self->rules[side] ? reachable_ladder(self, side) : (cw_ladder){0};
    self->class_count = 0;
    for (unsigned i = 0; i < self->comparison->state_count; i++) {
        const uint8_t state = self->comparison->states[i];
        const pair worth = worth_of(self, state);
        self->singles[i] = (state_class){worth, state, 1};
        state_class *found = self->classes;
        self->classes[self->class_count] = (state_class){worth, state, 0};
        while (memcmp(&found->worth, &worth, sizeof worth) != 0)
            found++;
        self->class_count += found->size++ == 0;
    }
}

static pair plus(pair sums, pair weight, pair worth)
{
    return (pair){
        {sums.of[0] + weight.of[0] * worth.of[0], sums.of[1] + weight.of[1] * worth.of[1]}};
}

/* If one side has a diagram, moves it on to the child for that state of one cell. */
static pair descend(const comparer *self, pair sums, size_t index, unsigned state)
{
    const int side = self->diagrammed;
    if (side != NO_SIDE)
        sums.of[side] = (int32_t)cw_diagram_child(
            cw_rule_diagram(self->diff->sides[side].phase), (cw_node)sums.of[side],
            (unsigned)self->weights[index].of[side], side ? self->renamed[state] : state);
    return sums;
}

/* If one side has a diagram, puts it back to where it has read only the cell itself. */
static pair restart_diagram(const comparer *self, pair sums)
{
    if (self->diagrammed != NO_SIDE)
        sums.of[self->diagrammed] =
            (int32_t)cw_rule_root(self->diff->sides[self->diagrammed].phase);
    return descend(self, sums, self->diff->stencil.centre, self->own[0]);
}

static pair own_sums(const comparer *self)
{
    return restart_diagram(self, plus((pair){{0, 0}}, self->weights[self->diff->stencil.centre],
                                      worth_of(self, self->own[0])));
}

static unsigned next_of(const comparer *self, int side, pair sums)
{
    return side == self->diagrammed ? cw_leaf_value((cw_node)sums.of[side])
                                    : cw_ladder_next(self->ladders[side], sums.of[side]);
}

static bool disagree(const comparer *self, pair sums)
{
    return self->renamed[next_of(self, 0, sums)] != next_of(self, 1, sums);
}

static bool are_written_alike(const comparer *self)
{
    const cw_ladder a = self->ladders[0];
    const cw_ladder b = self->ladders[1];
    bool alike = a.count == b.count;
    for (size_t i = 0; alike && i < a.count; i++)
        alike = (i == 0 || a.rungs[i].least == b.rungs[i].least) &&
                self->renamed[a.rungs[i].next] == b.rungs[i].next;
    for (size_t i = 0; alike && i < self->class_count; i++)
        alike = self->classes[i].worth.of[0] == self->classes[i].worth.of[1];
    for (size_t i = 0; alike && a.count > 1 && i < self->diff->stencil.size; i++)
        alike = self->weights[i].of[0] == self->weights[i].of[1];
    return alike;
}

static bool matters(const comparer *self, size_t index)
{
    const pair weight = self->weights[index];
    return is_asked(self, index) || (weight.of[0] != 0 && self->ladders[0].count > 1) ||
           (weight.of[1] != 0 && self->ladders[1].count > 1);
}

/* Finds the pair among those that the neighbour in hand has made, or adds it. */
static cw_status reach(comparer *self, cw_map *numbers, pair sums, reached_pair **found)
{
    const uint64_t key = cw_pair((uint32_t)sums.of[0], (uint32_t)sums.of[1]);
    uint32_t number = (uint32_t)self->count;
    if (!cw_map_get(numbers, key, &number)) {
        CW_TRY(self->count < MOST_PAIRS ? CW_RESERVE(self->pairs, self->capacity, self->count + 1)
                                        : CW_ERR_LIMIT);
        CW_TRY(cw_map_put(numbers, key, number));
        self->pairs[number] = (reached_pair){sums, .complexity = UINT64_MAX};
        mpz_init(self->pairs[self->count++].ways);
    }
    *found = &self->pairs[number];
    return CW_OK;
}

static cw_status add_neighbor(comparer *self, size_t index, cw_map *numbers)
{
    const bool asked = is_asked(self, index);
    const state_class *classes = asked ? self->singles : self->classes;
    const unsigned class_count = asked ? self->comparison->state_count : self->class_count;
    for (const size_t end = self->count; self->first < end;
         mpz_clear(self->pairs[self->first++].ways)) {
        CW_TRY(self->work < MOST_WORK ? CW_OK : CW_ERR_LIMIT);
        if (self->first % PAIRS_BETWEEN_CHECKS == 0 &&
            !cw_go_on(&self->comparison->watcher, (double)self->work / MOST_WORK))
            return CW_ERR_STOPPED;
        for (const state_class *each = classes; each < classes + class_count; each++) {
            const pair sums =
                plus(self->pairs[self->first].sums, self->weights[index], each->worth);
            reached_pair *to;
            CW_TRY(reach(self, numbers, descend(self, sums, index, each->lowest), &to));
            const reached_pair *from = &self->pairs[self->first];
            mpz_addmul_ui(to->ways, from->ways, each->size);
            self->work += 4 + mpz_size(to->ways) / 16;
            const uint64_t complexity = from->complexity + cw_state_complexity(each->lowest);
            if (complexity < to->complexity) {
                to->complexity = complexity;
                to->from = (uint32_t)self->first;
                to->state = each->lowest;
            }
        }
    }
    return CW_OK;
}

static void take_example(comparer *self, const reached_pair *last)
{
    const cw_stencil *stencil = &self->diff->stencil;
    self->complexity = last->complexity;
    memset(self->diff->example, self->classes->lowest, stencil->size);
    self->diff->example[stencil->centre] = self->own[0];
    for (size_t i = stencil->size - 1; i-- > 0;) {
        if (matters(self, self->order[i])) {
            self->diff->example[self->order[i]] = last->state;
            last = &self->pairs[last->from];
        }
    }
}

/* Leaves the pairs that all the neighbours can give, from `first` on. */
static cw_status add_neighbors(comparer *self, size_t idle_count)
{
    self->pairs[0] = (reached_pair){
        own_sums(self), .complexity = cw_state_complexity(self->own[0]) +
                                      idle_count * cw_state_complexity(self->classes->lowest)};
    mpz_init_set_ui(self->pairs[0].ways, 1);
    self->first = 0;
    self->count = 1;
    for (size_t i = 0; i + 1 < self->diff->stencil.size; i++) {
        cw_map numbers = {0};
        const cw_status status =
            matters(self, self->order[i]) ? add_neighbor(self, self->order[i], &numbers) : CW_OK;
        cw_map_clear(&numbers);
        CW_TRY(status);
    }
    return CW_OK;
}

static cw_status count_differing(comparer *self)
{
    CW_TRY(CW_RESERVE(self->pairs, self->capacity, 1));
    size_t idle_count = 0; /* of neighbours that make no difference to either rule */
    for (size_t i = 0; i + 1 < self->diff->stencil.size; i++)
        idle_count += !matters(self, self->order[i]);
    const cw_status status = add_neighbors(self, idle_count);
    mpz_t ways;
    mpz_t idle_ways;
    mpz_inits(ways, idle_ways, NULL);
    for (reached_pair *last = self->pairs + self->first; last < self->pairs + self->count;
         mpz_clear(last++->ways)) {
        if (status != CW_OK || !disagree(self, last->sums))
            continue;
        mpz_add(ways, ways, last->ways);
        if (last->complexity < self->complexity)
            take_example(self, last);
    }
    mpz_ui_pow_ui(idle_ways, self->comparison->state_count, mpz_sgn(ways) != 0 ? idle_count : 0);
    mpz_addmul(self->diff->differing, ways, idle_ways);
    mpz_clears(ways, idle_ways, NULL);
    return status;
}

/* If one side has a diagram, follows it to its leaf for the example. */
static pair follow_example(const comparer *self, pair sums)
{
    sums = restart_diagram(self, sums);
    for (size_t i = 0; i < self->asked_count; i++)
        sums = descend(self, sums, self->order[i], self->diff->example[self->order[i]]);
    return sums;
}

/* Starts with all neighbours in the lowest class, and changes them to `to` one at a time until the
 * rules disagree. The order is: if `leads`, one neighbour that only the rule `side` counts; then
 * all that both rules count; then the rest of those that only `side` counts. */
static bool sweep(const comparer *self, const state_class *to, int side, bool leads)
{
    const cw_stencil *stencil = &self->diff->stencil;
    uint8_t *cells = memset(self->diff->example, self->classes->lowest, stencil->size);
    cells[stencil->centre] = self->own[0];
    pair sums = own_sums(self);
    for (size_t i = 0; i < stencil->size; i++)
        sums = i == stencil->centre ? sums : plus(sums, self->weights[i], self->classes->worth);
    sums = follow_example(self, sums);
    const pair gain = plus(to->worth, (pair){{-1, -1}}, self->classes->worth);
    for (int stage = !leads; stage < 3; stage++) {
        for (size_t i = 0; i < stencil->size && !disagree(self, sums); i++) {
            const pair weight = self->weights[i];
            if (i == stencil->centre || cells[i] == to->lowest || weight.of[side] == 0 ||
                (weight.of[!side] != 0) != (stage == 1))
                continue;
            cells[i] = to->lowest;
            sums = follow_example(self, plus(sums, weight, gain));
            if (stage == 0)
                break;
        }
    }
    return disagree(self, sums);
}

/* Whether the rules are equal if no sweep finds a difference. That holds when both count one class
 * of neighbours without weights, since the sweeps then take each rule through every count. */
static bool sweeps_are_proof(const comparer *self)
{
    bool is_plain = self->class_count <= 2 && self->diagrammed == NO_SIDE;
    for (size_t i = 0; i < self->class_count; i++)
        is_plain &= (self->classes[i].worth.of[0] | self->classes[i].worth.of[1]) <= 1;
    for (size_t i = 0; i < self->diff->stencil.size; i++)
        is_plain &= i == self->diff->stencil.centre ||
                    (uint32_t)(self->weights[i].of[0] | self->weights[i].of[1]) <= 1;
    return is_plain;
}

static cw_status look_for_example(comparer *self)
{
    bool found = self->complexity != UINT64_MAX;
    for (unsigned i = 0; !found && i < 4 * self->class_count; i++) {
        CW_TRY(cw_go_on(&self->comparison->watcher, 1) ? CW_OK : CW_ERR_STOPPED);
        found = sweep(self, &self->classes[i / 4], i % 2 != 0, i / 2 % 2 != 0);
    }
    if (found && self->complexity == UINT64_MAX) {
        self->complexity--;
        mpz_set_ui(self->diff->differing, 1);
    }
    if (found || !sweeps_are_proof(self))
        cw_states_add(&self->diff->undecided, self->own[0]);
    return CW_OK;
}

static cw_status compare_own_state(comparer *self, unsigned own)
{
    if (!cw_go_on(&self->comparison->watcher, CW_MIN((double)self->work / MOST_WORK, 1)))
        return CW_ERR_STOPPED;
    take_own_state(self, own);
    const cw_status status = are_written_alike(self) ? CW_OK : count_differing(self);
    return status == CW_ERR_LIMIT ? look_for_example(self) : status;
}

static cw_status compare_shared_states(comparer *self)
{
    for (int side = 0; side < 2; side++) {
        if (!self->rules[side] && !cw_rule_diagram(self->diff->sides[side].phase)) {
            self->diff->undecided = self->comparison->shared;
            return CW_OK;
        }
    }
    CW_TRY(begin(self));
    for (unsigned i = 0; i < self->comparison->state_count; i++)
        CW_TRY(compare_own_state(self, self->comparison->states[i]));
    return CW_OK;
}

cw_status cw_compare_sums(const cw_comparison *comparison, cw_diff *diff)
{
    comparer self = {comparison, comparison->question->renaming.to, diff, .diagrammed = NO_SIDE,
                     .complexity = UINT64_MAX};
    cw_sums storage[2] = {{0}, {0}};
    cw_status status = cw_worse(cw_find_sums(diff->sides[0].phase, &storage[0], &self.rules[0]),
                                cw_find_sums(diff->sides[1].phase, &storage[1], &self.rules[1]));
    status = status == CW_OK ? compare_shared_states(&self) : status;
    cw_sums_clear(&storage[0]);
    cw_sums_clear(&storage[1]);
    free(self.weights);
    free(self.order);
    free(self.pairs);
    return status;
}
