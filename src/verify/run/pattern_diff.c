#include "verify/run/pattern_diff.h"
#include <inttypes.h>

#include "world/automaton.h"

/* A cell that only one pattern has on its map differs, whatever its state. */
static cw_status compare_masks(cw_compared *compared)
{
    const cw_cells *masks[] = {&compared->expected.space.outside, &compared->actual.space.outside};
    const cw_difference off_map = cw_cells_compare(masks[0], masks[1]);
    if (off_map.count == 0)
        return CW_OK;
    CW_TRY(cw_cells_erase(&compared->actual.cells, masks[0], &(bool){false}));
    CW_TRY(cw_cells_erase(&compared->expected.cells, masks[1], &(bool){false}));
    const cw_difference on_map =
        cw_cells_compare(&compared->expected.cells, &compared->actual.cells);
    const bool map_is_first =
        on_map.count > 0 && (on_map.first.y != off_map.first.y ? on_map.first.y < off_map.first.y
                                                               : on_map.first.x < off_map.first.x);
    compared->difference =
        (cw_difference){on_map.count + off_map.count, cw_rect_union(on_map.area, off_map.area),
                        map_is_first ? on_map.first : off_map.first};
    return CW_OK;
}

cw_status cw_diff_patterns(const cw_search *search, cw_loaded *first, cw_loaded *second,
                           const cw_renaming *renaming, cw_diags *diags, cw_compared *compared)
{
    *compared = (cw_compared){0};
    cw_pattern_init(&compared->actual);
    cw_pattern_init(&compared->expected);
    CW_TRY(cw_make_comparable(search, first, second, diags));
    const cw_case tested = {.settings.renaming = *renaming, .start = *first};
    const cw_expectation expectation = {.has_pattern = true, .expected = *second};
    CW_TRY(cw_compare_generation(&tested, &expectation, &first->pattern, diags, compared));
    return compare_masks(compared);
}

void cw_pattern_diff_write(const cw_compared *compared, FILE *stream)
{
    const cw_difference *difference = &compared->difference;
    if (difference->count == 0) {
        fputs("the patterns are equal\n", stream);
        return;
    }
    fprintf(stream, "the patterns differ in %" PRIu64 " %s, first at %s\n", difference->count,
            difference->count == 1 ? "cell" : "cells",
            cw_pattern_name_cell(&compared->actual, difference->first.x, difference->first.y).text);
    const cw_point first = difference->first;
    const bool is_outside = cw_cells_at(&compared->actual.space.outside, first.x, first.y);
    if (is_outside != cw_cells_at(&compared->expected.space.outside, first.x, first.y)) {
        fprintf(stream, "that cell is outside the map of the %s only\n",
                is_outside ? "first" : "second");
        return;
    }
    const cw_excerpt excerpt = cw_take_excerpt(compared, &compared->actual, &compared->expected);
    cw_excerpt_write(&excerpt, "first", "second", "", stream);
}

json_t *cw_pattern_diff_json(const cw_compared *compared)
{
    const cw_difference *difference = &compared->difference;
    json_t *answer = json_pack("{sb so}", "equal", difference->count == 0, "differing",
                               cw_integer_json((int64_t)difference->count));
    return difference->count == 0
               ? answer
               : cw_json_put(answer, "first",
                             json_pack("[oo]", cw_integer_json(difference->first.x),
                                       cw_integer_json(difference->first.y)));
}
