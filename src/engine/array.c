#include "engine/array.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "engine/engine.h"

/* Rows are whole words, so this many of them are a whole number of grains. */
enum { BAND_ROWS = CW_GRAIN / 8 };
/* A row has a word before its cells and one after them, for the cells beyond the edges. */
enum { MARGIN = 8 };

typedef struct {
    const cw_plan *plan;
    cw_array_step step;
    size_t padded_width, row_bytes;
    uint8_t *from;  /* a band, with a row above it and one below */
    uint8_t *to;    /* the band after the step */
    uint8_t *spare; /* `padded_width` states, for rows whose padding would pass the array's end */
    uint8_t *workspace;
} stepper;

bool cw_can_step_array(const cw_plan *plan, const cw_array_step *step)
{
    enum { MOST_CELLS = 1 << 28 }; /* these take so little time that no watcher is needed */
    const cw_rule *rule = plan->rule;
    return plan->phases == 1 && plan->stepped == rule && cw_plan_layout(plan)->bits &&
           cw_rule_states(rule) == 2 && cw_rule_is_uniform(rule) &&
           cw_rule_layer_count(rule) == 0 &&
           (step->wraps || (!cw_rule_sees_absence(rule) && cw_rule_outside(rule, false) <= 0)) &&
           step->width > 0 && step->height >= BAND_ROWS && step->width <= MOST_CELLS / step->height;
}

static bool has_room_for_padding(const stepper *self, size_t row)
{
    return (self->step.height - row) * self->step.width >= self->padded_width;
}

/* The padding is the start of the next rows. Only its first cell reaches the result. */
static bool pack_row(const stepper *self, ptrdiff_t y, uint8_t *bits)
{
    const cw_array_step *step = &self->step;
    const bool is_beyond = y < 0 || (size_t)y == step->height;
    if (is_beyond && !step->wraps) {
        memset(bits, 0, self->row_bytes);
        return true;
    }
    const size_t row = !is_beyond ? (size_t)y : y < 0 ? step->height - 1 : 0;
    const uint8_t *states = step->states + row * step->width;
    if (!has_room_for_padding(self, row))
        states = memcpy(self->spare, states, step->width);
    const bool is_valid =
        self->plan->instruction_set->pack(states, bits + MARGIN, self->padded_width);
    const unsigned east_bit = step->width % 8;
    uint8_t *east = &bits[MARGIN + step->width / 8];
    *east =
        (uint8_t)((*east & ~(1U << east_bit)) | (unsigned)(step->wraps & states[0]) << east_bit);
    bits[MARGIN - 1] = (uint8_t)((step->wraps & states[step->width - 1]) << 7);
    return is_valid;
}

static void unpack_row(const stepper *self, size_t row, const uint8_t *bits)
{
    uint8_t *states = self->step.next + row * self->step.width;
    const bool has_room = has_room_for_padding(self, row);
    self->plan->instruction_set->unpack(bits + MARGIN, has_room ? states : self->spare,
                                        self->padded_width);
    if (!has_room)
        memcpy(states, self->spare, self->step.width);
}

static cw_status step_bands(stepper *self)
{
    const cw_kernel *kernel = &self->plan->kernels[0];
    const size_t row_bytes = self->row_bytes;
    const cw_stretch stretch = {self->from + row_bytes, self->to, BAND_ROWS * row_bytes, row_bytes,
                                0};
    for (size_t top = 0; top < self->step.height; top += BAND_ROWS) {
        const size_t rows = CW_MIN((size_t)BAND_ROWS, self->step.height - top);
        for (size_t i = 0; i < rows + 2; i++)
            if (!pack_row(self, (ptrdiff_t)(top + i) - 1, self->from + i * row_bytes))
                return CW_ERR_INPUT;
        kernel->step(kernel, self->workspace, &stretch);
        for (size_t i = 0; i < rows; i++)
            unpack_row(self, top + i, self->to + i * row_bytes);
    }
    return CW_OK;
}

cw_status cw_step_array(const cw_plan *plan, const cw_array_step *step)
{
    stepper self = {plan, *step, .padded_width = cw_round_up(step->width, CW_PACK_GRAIN)};
    self.row_bytes = self.padded_width / 8 + 2 * (size_t)MARGIN;
    const size_t band_bytes = cw_round_up((BAND_ROWS + 2) * self.row_bytes, CW_GRAIN) + CW_GRAIN;
    const size_t workspace_bytes =
        cw_kernel_workspace(&plan->kernels[0], BAND_ROWS * self.row_bytes, self.row_bytes);
    self.workspace =
        cw_allocate_lines(workspace_bytes + CW_GRAIN + 2 * band_bytes + self.padded_width);
    if (!self.workspace)
        return CW_ERR_MEMORY;
    self.from = self.workspace + workspace_bytes + CW_GRAIN;
    self.to = self.from + band_bytes;
    self.spare = self.to + band_bytes;
    const cw_status status = step_bands(&self);
    free(self.workspace);
    return status;
}
