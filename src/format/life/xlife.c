#include "format/life/xlife.h"

#include <stdlib.h>

#include "format/notes.h"

typedef struct cw_xlife_block {
    size_t first_point, end_point, first_include, end_include;
} block;

typedef struct cw_xlife_include {
    cw_slice line, name;
    cw_point origin, east, south; /* where the block goes, and what becomes of its two steps */
    size_t depth; /* 0 outside blocks; while it is being expanded, the includes that led to it */
} include;

cw_status cw_add_live_cell(cw_points *points, const cw_reading *reading, cw_slice text, int64_t x,
                           int64_t y)
{
    if (!cw_is_coordinate(x) || !cw_is_coordinate(y))
        return cw_cells_explain(CW_ERR_LIMIT, cw_reading_place(reading, text), reading->diags);
    return cw_points_add(points, (cw_point){x, y, 1});
}

bool cw_is_xlife_line(cw_slice line)
{
    cw_slice rest = cw_slice_skip(line, 2);
    const bool named = cw_take_word(&rest, &(cw_slice){0}) && cw_is_blank(line.at[2]);
    return cw_slice_is(line, "#E") || (cw_slice_starts(line, "#B") && named && rest.length == 0) ||
           (cw_slice_starts(line, "#I") && named && cw_slice_only(rest, "0123456789+- \t"));
}

static cw_point turned(cw_point step, int64_t quarters, bool flipped)
{
    for (int64_t left = cw_modulo(quarters, 4); left > 0; left--)
        step = (cw_point){-step.y, step.x, 0};
    return (cw_point){step.x, flipped ? -step.y : step.y, 0};
}

static cw_status add_include(cw_xlife *self, include added)
{
    CW_TRY(CW_RESERVE(self->includes, self->include_capacity, self->include_count + 1));
    self->includes[self->include_count++] = added;
    return CW_OK;
}

static cw_status read_include(cw_xlife *self, const cw_reading *reading, cw_slice line,
                              cw_slice name)
{
    enum { X, Y, TURNS, FLIP, DELAY, FIELDS };
    int64_t fields[FIELDS] = {0};
    cw_slice rest = cw_slice_between(cw_slice_end(name), cw_slice_end(line));
    for (size_t i = 0; i < FIELDS; i++)
        cw_take_integer(&rest, &fields[i]);
    if (rest.length > 0 || !cw_is_coordinate(fields[X]) || !cw_is_coordinate(fields[Y]))
        return cw_reading_refuse(reading, line, "#I takes a name, x, y, turns, flip and delay");
    if (name.at[0] != ':') {
        cw_reading_refuse(reading, name, "#I of another file is not supported");
        return cw_remedy(reading->diags, "copy its cells between '#B name' and '#E', and write "
                                         "'#I :name'");
    }
    if (fields[DELAY] > 0)
        return cw_reading_refuse(reading, line, "#I with a delay is not supported");
    const bool flipped = fields[FLIP] == -1;
    if (flipped && fields[TURNS] % 2 != 0)
        cw_warn(reading->diags, CW_DIAG_BAD_PATTERN, cw_reading_place(reading, line),
                "the block is turned and then flipped; the format leaves that order open");
    return add_include(self,
                       (include){line, cw_slice_skip(name, 1), .origin = {fields[X], fields[Y], 0},
                                 .east = turned((cw_point){1, 0, 0}, fields[TURNS], flipped),
                                 .south = turned((cw_point){0, 1, 0}, fields[TURNS], flipped),
                                 .depth = self->open.at != NULL});
}

static cw_status refuse_open_block(const cw_xlife *self, const cw_reading *reading)
{
    return self->open.at ? cw_reading_refuse(reading, self->open, "this block has no #E") : CW_OK;
}

cw_status cw_xlife_read_line(cw_xlife *self, const cw_reading *reading, cw_slice line)
{
    cw_slice rest = cw_slice_skip(line, 2);
    const cw_slice name = cw_take_any_word(&rest);
    if (line.at[1] == 'I')
        return read_include(self, reading, line, name);
    if (line.at[1] == 'B') {
        CW_TRY(refuse_open_block(self, reading));
        if (cw_dictionary_get(&self->numbers, name, NULL))
            return cw_reading_refuse(reading, name, "two blocks have this name");
        CW_TRY(cw_dictionary_put(&self->numbers, name, self->block_count));
        CW_TRY(CW_RESERVE(self->blocks, self->block_capacity, self->block_count + 1));
        self->blocks[self->block_count++] =
            (block){.first_point = self->points.count, .first_include = self->include_count};
        self->open = line;
    } else if (self->open.at) {
        self->blocks[self->block_count - 1].end_point = self->points.count;
        self->blocks[self->block_count - 1].end_include = self->include_count;
        self->open = (cw_slice){0};
    }
    return CW_OK;
}

static cw_point stepped(const include *along, cw_point from, cw_point by)
{
    return (cw_point){from.x + by.x * along->east.x + by.y * along->south.x,
                      from.y + by.x * along->east.y + by.y * along->south.y, 0};
}

/* The includes that the file has stay at the start of the list, and those that are still to be
 * expanded are stacked above them. */
static cw_status expand_one(cw_xlife *self, const cw_reading *reading, include next, size_t *work,
                            cw_points *cells)
{
    size_t number;
    if (!cw_dictionary_get(&self->numbers, next.name, &number))
        return cw_reading_refuse(reading, next.name, "there is no block '%.*s'",
                                 CW_SHOW(next.name));
    const block *found = &self->blocks[number];
    if (next.depth >= self->block_count)
        return cw_reading_refuse(reading, next.line, "a block includes itself by way of this line");
    *work += found->end_point - found->first_point + found->end_include - found->first_include;
    if (*work > CW_MAX_INCLUDED_CELLS || !cw_is_coordinate(next.origin.x) ||
        !cw_is_coordinate(next.origin.y))
        return cw_error(reading->diags, CW_DIAG_LIMIT, cw_reading_place(reading, next.line),
                        "#I lines may place %d cells and blocks, each within 2^60 of the origin",
                        CW_MAX_INCLUDED_CELLS);
    for (size_t i = found->first_point; i < found->end_point; i++) {
        const cw_point cell = stepped(&next, next.origin, self->points.items[i]);
        CW_TRY(cw_add_live_cell(cells, reading, next.line, cell.x, cell.y));
    }
    for (size_t i = found->first_include; i < found->end_include; i++) {
        include inner = self->includes[i];
        inner.origin = stepped(&next, next.origin, inner.origin);
        inner.east = stepped(&next, (cw_point){0}, inner.east);
        inner.south = stepped(&next, (cw_point){0}, inner.south);
        inner.depth = next.depth + 1;
        CW_TRY(add_include(self, inner));
    }
    return CW_OK;
}

cw_status cw_xlife_expand(cw_xlife *self, const cw_reading *reading, cw_points *cells)
{
    CW_TRY(refuse_open_block(self, reading));
    const size_t written = self->include_count;
    size_t work = 0;
    for (size_t i = 0; i < written; i++) {
        if (self->includes[i].depth == 0)
            CW_TRY(expand_one(self, reading, self->includes[i], &work, cells));
        while (self->include_count > written)
            CW_TRY(expand_one(self, reading, self->includes[--self->include_count], &work, cells));
    }
    if (self->block_count > 0 && cells->count == 0)
        cw_warn(reading->diags, CW_DIAG_SKIPPED_TEXT, cw_in_file(reading->source->name),
                "the pattern is empty: no line such as '#I :%.*s' places a block",
                CW_SHOW(cw_slice_of(self->numbers.keys.items[0])));
    return CW_OK;
}

void cw_xlife_clear(cw_xlife *self)
{
    free(self->blocks);
    free(self->includes);
    free(self->points.items);
    cw_dictionary_clear(&self->numbers);
}
