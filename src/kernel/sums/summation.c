#include "kernel/sums/summation.h"

#include <stdlib.h>
#include <string.h>

/* A stencil as a square of weights, with room round it for its differences. */
typedef struct {
    int32_t *weights;
    ptrdiff_t half, side;
} square;

static ptrdiff_t stride_of(const square *self, cw_offset direction)
{
    return direction.dy * self->side + direction.dx;
}

/* The weights that would be left after one or two differences along a direction. */
static size_t count_after(const square *self, cw_offset direction, unsigned times)
{
    const ptrdiff_t stride = stride_of(self, direction);
    size_t count = 0;
    for (const int32_t *at = self->weights;
         at + 2 * stride < self->weights + self->side * self->side; at++)
        count +=
            times == 1 ? at[0] != at[stride] : at[0] - at[stride] != at[stride] - at[2 * stride];
    return count;
}

static void take_difference(const square *self, cw_offset direction)
{
    const ptrdiff_t stride = stride_of(self, direction);
    for (int32_t *at = self->weights; at + stride < self->weights + self->side * self->side; at++)
        *at -= at[stride];
}

/* In taps. */
static size_t cost_of_run(cw_offset direction)
{
    return direction.dy == 0 ? 10 : 3;
}

/* Adds the running sum, or the pair of them, that saves the most. False if none saves anything. */
static bool add_best_run(const square *self, cw_summation *summation)
{
    static const cw_offset directions[] = {{1, 1, 0}, {-1, 1, 0}, {0, 1, 0}, {1, 0, 0}};
    size_t least = summation->tap_count;
    cw_offset best = {0};
    unsigned best_times = 0;
    for (unsigned times = 1;
         times <= 2 && best_times == 0 && summation->run_count + times <= CW_MOST_RUNNING_SUMS;
         times++) {
        for (size_t i = 0; i < CW_COUNT(directions); i++) {
            const size_t cost =
                count_after(self, directions[i], times) + times * cost_of_run(directions[i]);
            /* A saving of less than a fifth may stand in the way of a far larger one. */
            if (cost < least && 5 * cost < 4 * summation->tap_count)
                least = cost, best = directions[i], best_times = times;
        }
    }
    for (unsigned done = 0; done < best_times; done++) {
        take_difference(self, best);
        summation->runs[summation->run_count++] = best;
    }
    summation->tap_count = least - best_times * cost_of_run(best);
    return best_times > 0;
}

static int rows_first(const void *first, const void *second)
{
    return ((const cw_offset *)first)->dy - ((const cw_offset *)second)->dy;
}

static int units_first(const void *first, const void *second)
{
    const int32_t a = ((const cw_offset *)first)->weight;
    const int32_t b = ((const cw_offset *)second)->weight;
    return 2 * ((b == 1) - (a == 1)) + (b == -1) - (a == -1);
}

static cw_status list_taps(const square *self, cw_summation *summation)
{
    cw_offset *tap = summation->taps = calloc(summation->tap_count + 1, sizeof *tap);
    for (ptrdiff_t at = 0; tap && at < self->side * self->side; at++) {
        if (self->weights[at] == 0)
            continue;
        *tap = (cw_offset){(int16_t)(at % self->side - self->half),
                           (int16_t)(at / self->side - self->half), self->weights[at]};
        summation->top = CW_MIN(summation->top, tap->dy);
        summation->bottom = CW_MAX(summation->bottom, tap->dy);
        summation->side = CW_MAX(summation->side, abs(tap->dx));
        summation->added_taps += tap->weight == 1;
        summation->unit_taps += abs(tap->weight) == 1;
        tap++;
    }
    if (tap)
        qsort(summation->taps, summation->tap_count, sizeof *tap, units_first);
    qsort(summation->runs, summation->run_count, sizeof *summation->runs, rows_first);
    return tap ? CW_OK : CW_ERR_MEMORY;
}

static cw_status find_taps(const cw_sums *sums, cw_summation *summation)
{
    const ptrdiff_t half =
        CW_MAX(summation->reach_x, summation->reach_y) + CW_MOST_RUNNING_SUMS + 2;
    const ptrdiff_t side = 2 * half + 1;
    const square self = {calloc((size_t)(side * side), sizeof(int32_t)), half, side};
    if (!self.weights)
        return CW_ERR_MEMORY;
    for (size_t i = 0; i < sums->size; i++) {
        const int32_t weight =
            i == sums->centre ? summation->centre_weight : sums->offsets[i].weight;
        self.weights[half * side + half + stride_of(&self, sums->offsets[i])] = weight;
        summation->tap_count += weight != 0;
    }
    while (add_best_run(&self, summation))
        continue;
    const cw_status status = list_taps(&self, summation);
    free(self.weights);
    return status;
}

/* Returns the greatest worth. */
static uint32_t describe_worths(const cw_sums *sums, cw_summation *self)
{
    self->worth_kind = CW_WORTH_ONE_IF_COUNTED;
    if (sums->chases)
        return 1;
    uint8_t bytes[CW_MAX_STATES] = {0};
    uint32_t greatest = 0;
    uint64_t total = 0;
    bool is_number = true;
    for (unsigned state = 0; state < sums->n_states; state++) {
        const uint32_t worth = self->worth[state] = sums->worth[state];
        bytes[state] = (uint8_t)worth;
        greatest = CW_MAX(greatest, worth);
        total += worth;
        is_number &= worth == state;
        self->counted = worth ? (uint8_t)state : self->counted;
    }
    self->worth_bytes = cw_shuffle_table_of(bytes, sums->n_states);
    self->worth_kind = is_number               ? CW_WORTH_ITS_NUMBER
                       : total == 1            ? CW_WORTH_ONE_IF_COUNTED
                       : greatest <= UINT8_MAX ? CW_WORTH_A_BYTE
                                               : CW_WORTH_MORE;
    return greatest;
}

/* A cell's own state is known, so its weight can be anything. The best is the one that leaves no
 * hole in the stencil. */
static void describe_shape(const cw_sums *sums, cw_summation *self)
{
    enum { FEWEST_FILLED = 12 };
    bool has_weights = false;
    for (size_t i = 0; i < sums->size; i++) {
        has_weights |= i != sums->centre && sums->offsets[i].weight != 1;
        self->reach_x = CW_MAX(self->reach_x, abs(sums->offsets[i].dx));
        self->reach_y = CW_MAX(self->reach_y, abs(sums->offsets[i].dy));
    }
    self->is_box = !has_weights && self->worth_kind != CW_WORTH_MORE &&
                   sums->size == (size_t)(2 * self->reach_x + 1) * (size_t)(2 * self->reach_y + 1);
    self->centre_weight = has_weights ? sums->offsets[sums->centre].weight
                                      : self->is_box || sums->size > FEWEST_FILLED;
}

cw_status cw_summation_plan(const cw_sums *sums, cw_summation *self)
{
    const int64_t worth = describe_worths(sums, self);
    describe_shape(sums, self);
    for (size_t i = 0; i < sums->size; i++) {
        const int64_t most =
            worth * (i == sums->centre ? self->centre_weight : sums->offsets[i].weight);
        self->most += llabs(most);
        self->bias += (uint32_t)CW_MAX(-most, 0);
    }
    self->lane_bytes = self->most <= UINT8_MAX ? 1 : self->most <= INT16_MAX ? 2 : 4;
    if (!self->is_box)
        return find_taps(sums, self);
    self->side = self->reach_x + 1;
    self->change_bytes = worth * (2 * self->reach_x + 1) <= INT8_MAX ? 1 : self->lane_bytes;
    return CW_OK;
}

void cw_summation_clear(cw_summation *self)
{
    free(self->taps);
}

unsigned cw_summation_cost(const cw_summation *self)
{
    enum { COST_OF_A_TAP = 8, TAPS_FOR_THE_REST = 6 };
    return (unsigned)((self->tap_count + TAPS_FOR_THE_REST) * self->lane_bytes * COST_OF_A_TAP);
}

enum { SPARE_ROWS = 2 };

static cw_summer lay_out(const cw_summation *summation, size_t width)
{
    cw_summer self = {summation, .width = width, .counted = summation->counted};
    self.lead = cw_round_up((size_t)summation->side + 1, CW_CACHE_LINE);
    self.length = cw_round_up(width, CW_AREA_GRAIN) + 2 * self.lead;
    self.pitch = self.length * summation->lane_bytes + CW_CACHE_LINE;
    /* Rows are read one ahead of their use, since a vector that has just been stored is slow to
     * load again at another alignment. */
    self.ring_rows = (size_t)(summation->bottom - summation->top) + 2;
    return self;
}

size_t cw_summer_room(const cw_summation *summation, size_t width)
{
    const cw_summer self = lay_out(summation, width);
    return (1 + SPARE_ROWS + 2 * (size_t)summation->run_count + self.ring_rows) * self.pitch +
           cw_round_up(summation->tap_count * sizeof(void *), CW_CACHE_LINE);
}

cw_summer cw_summer_start(const cw_summation *summation, cw_window cells, cw_rect area,
                          uint8_t *workspace)
{
    cw_summer self = lay_out(summation, (size_t)area.width);
    self.cells = cells;
    self.height = (size_t)area.height;
    self.sums = memset(workspace, 0, self.pitch);
    self.spare = self.sums + self.pitch;
    self.earlier = self.spare + SPARE_ROWS * self.pitch;
    self.ring = self.earlier + 2 * (size_t)summation->run_count * self.pitch;
    self.tapped = (void *)(self.ring + self.ring_rows * self.pitch);
    return self;
}
