#include "format/remarks.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/b0.h"
#include "format/dense.h"
#include "pattern/measure.h"

#define SEED "Seed for chance: "
#define OUTSIDE "Outside the map: row "

typedef struct {
    cw_pattern *pattern;
    cw_diags *diags;
    int64_t x, y;   /* the first cell that the mask may go on with */
    uint64_t cells; /* of the mask so far */
} reader;

static cw_status add_outside(reader *self, int64_t first, int64_t last, int64_t row)
{
    enum { PIECE = 1024 };
    uint8_t ones[PIECE];
    memset(ones, 1, sizeof ones);
    self->cells += (uint64_t)(last - first) + 1;
    if (self->cells > CW_MAX_EXPANDED_CELLS)
        return cw_error(self->diags, CW_DIAG_LIMIT, cw_in_file(self->pattern->origin),
                        "its comments put more than 2^28 cells outside the map");
    for (int64_t x = first; x <= last; x += PIECE)
        CW_TRY(cw_cells_explain(cw_cells_append(&self->pattern->space.outside, x, row, ones,
                                                (size_t)CW_MIN(last - x + 1, PIECE)),
                                cw_in_file(self->pattern->origin), self->diags));
    self->x = last + 1;
    self->y = row;
    return CW_OK;
}

/* `rest` is like "3, columns -4..-2 0". */
static cw_status read_outside(reader *self, cw_slice rest, const char *comment)
{
    int64_t row;
    bool is_good =
        cw_take_integer(&rest, &row) && cw_is_coordinate(row) && cw_take_prefix(&rest, ", columns");
    for (int64_t first; is_good && cw_take_integer(&rest, &first);) {
        int64_t last = first;
        is_good = (!cw_take_prefix(&rest, "..") || cw_take_integer(&rest, &last)) &&
                  cw_is_coordinate(first) && cw_is_coordinate(last) && first <= last &&
                  (row > self->y || (row == self->y && first >= self->x));
        CW_TRY(is_good ? add_outside(self, first, last, row) : CW_OK);
    }
    if (is_good && rest.length == 0)
        return CW_OK;
    return cw_error(self->diags, CW_DIAG_BAD_PATTERN, cw_in_file(self->pattern->origin),
                    "the comment '%.*s' should be like '" OUTSIDE
                    "3, columns -4..-2 0', with all cells in reading order",
                    CW_SHOW(cw_slice_of(comment)));
}

static cw_status read_remark(reader *self, const char *comment, bool *is_remark)
{
    cw_moment *moment = &self->pattern->moment;
    cw_slice rest = cw_slice_of(comment);
    int64_t seed;
    *is_remark = true;
    if (cw_take_prefix(&rest, OUTSIDE))
        return read_outside(self, rest, comment);
    if (!moment->has_seed && cw_take_prefix(&rest, SEED) && cw_slice_integer(rest, &seed) &&
        seed >= 0) {
        moment->has_seed = true;
        moment->seed = (uint64_t)seed;
    } else {
        *is_remark = cw_read_b0_remark(cw_slice_of(comment), self->pattern);
    }
    return CW_OK;
}

cw_status cw_read_remarks(const cw_format *format, cw_pattern *pattern, cw_diags *diags)
{
    reader self = {pattern, diags, .y = INT64_MIN};
    cw_strings *comments = &pattern->notes.comments;
    cw_status status = CW_OK;
    size_t kept = 0;
    cw_adopt_convention_of(format, pattern);
    for (size_t i = 0; i < comments->count; i++) {
        bool is_remark = false;
        status = status == CW_OK ? read_remark(&self, comments->items[i], &is_remark) : status;
        if (is_remark)
            free(comments->items[i]);
        else
            comments->items[kept++] = comments->items[i];
    }
    comments->count = kept;
    if (status != CW_OK || !cw_space_has_mask(&pattern->space))
        return status;
    pattern->placed = true;
    CW_TRY(cw_pattern_need_grid(pattern, "a mask", diags));
    CW_TRY(cw_pattern_flatten(pattern, diags));
    return cw_cells_erase(&pattern->cells, &pattern->space.outside, &(bool){false});
}

typedef struct {
    cw_strings *comments;
    int64_t row;
    char text[200];
    size_t length; /* 0 between comments */
} mask_writer;

static cw_status end_comment(mask_writer *self)
{
    const cw_slice text = {self->text, self->length};
    self->length = 0;
    return text.length > 0 ? cw_strings_add(self->comments, text) : CW_OK;
}

static cw_status write_columns(mask_writer *self, int64_t first, int64_t last, int64_t row)
{
    enum { FULL_LINE = 60 };
    CW_TRY(row != self->row || self->length > FULL_LINE ? end_comment(self) : CW_OK);
    char *end = self->text + self->length;
    if (self->length == 0)
        end += sprintf(end, OUTSIDE "%" PRId64 ", columns", row);
    end += sprintf(end, " %" PRId64, first);
    if (last > first)
        end += sprintf(end, "..%" PRId64, last);
    self->length = (size_t)(end - self->text);
    self->row = row;
    return CW_OK;
}

static cw_status write_mask(const cw_cells *mask, cw_strings *comments)
{
    mask_writer self = {.comments = comments};
    for (size_t i = 0; i < mask->strip_count; i++) {
        const cw_strip *strip = &mask->strips[i];
        const uint8_t *states = cw_strip_states(mask, strip);
        for (uint32_t first = 0, end = 0; first < strip->length; first = ++end) {
            while (end < strip->length && states[end])
                end++;
            if (end > first)
                CW_TRY(write_columns(&self, strip->x + first, strip->x + end - 1, strip->y));
        }
    }
    return end_comment(&self);
}

const char *cw_cost_of_skipping_remarks(const cw_pattern *pattern)
{
    if (cw_space_has_mask(&pattern->space))
        return "it runs the cells that are outside the map too";
    return cw_b0_remark(pattern) ? "it takes the cells to be inverted while the background is alive"
                                 : NULL;
}

/* A format with no position is read back as a grid of its own, round 0,0. Coordinates in its
 * comments may then name other cells, and NODATA reaches no further than the cells that are
 * written. */
bool cw_keeps_mask(const cw_format *format, const cw_pattern *pattern)
{
    const cw_space *space = &pattern->space;
    if (!cw_space_has_mask(space) || format->holds & CW_HOLDS_POSITION ||
        cw_grid_is_finite(&space->grid))
        return true;
    const cw_rect area = cw_dense_area(pattern);
    return format->holds & CW_HOLDS_COMMENTS
               ? area.x == -(area.width / 2) && area.y == -(area.height / 2)
               : cw_rect_covers(area, cw_cells_bounds(&space->outside));
}

cw_status cw_list_remarks(const cw_pattern *pattern, const cw_format *format, cw_strings *comments)
{
    if (!(format->holds & CW_HOLDS_COMMENTS))
        return CW_OK;
    if (pattern->moment.has_seed)
        CW_TRY(cw_strings_take(comments, cw_sprintf(SEED "%" PRIu64, pattern->moment.seed)));
    if (cw_b0_remark(pattern) && format->holds & CW_HOLDS_INVERTED_CELLS)
        CW_TRY(cw_strings_add(comments, cw_slice_of(cw_b0_remark(pattern))));
    return cw_keeps_mask(format, pattern) ? write_mask(&pattern->space.outside, comments) : CW_OK;
}
