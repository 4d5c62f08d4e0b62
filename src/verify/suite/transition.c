/* The transitions of a suite. */
#include <stdlib.h>

#include "base/array.h"
#include "verify/suite/reader.h"

/* The rows round a cell at the longest range. */
enum { LONGEST_SIDE = 1001 };

cw_status cw_fit_transition(cw_expected_transition *transition, const cw_stencil *stencil)
{
    if (!transition->rows.cells)
        return CW_OK;
    uint8_t *surroundings = calloc(stencil->size, 1);
    if (!surroundings)
        return CW_ERR_MEMORY;
    const cw_board rows = transition->rows;
    cw_board_look_round(rows, false, rows.width / 2, rows.height / 2, stencil, surroundings);
    free(transition->surroundings);
    transition->surroundings = surroundings;
    transition->count = stencil->size;
    return CW_OK;
}

static cw_status read_states(const cw_suite_reader *reader, const cw_yaml *list, uint8_t states[])
{
    for (size_t i = 0; i < list->item_count; i++)
        CW_TRY(cw_suite_read_state(reader, list->items[i], &states[i]));
    return CW_OK;
}

/* The rule is not known yet, and `infer` never has one. So the surroundings start in the order of a
 * Moore table's line or, for more than 3x3 cells, in reading order. */
static cw_status read_rows(const cw_suite_reader *reader, const cw_yaml *list,
                           cw_expected_transition *into)
{
    static const cw_offset moore[] = {{0, 0, 1}, {0, -1, 1}, {1, -1, 1}, {1, 0, 1},  {1, 1, 1},
                                      {0, 1, 1}, {-1, 1, 1}, {-1, 0, 1}, {-1, -1, 1}};
    const size_t height = list->item_count;
    const size_t width = list->items[0]->item_count;
    if (width % 2 == 0 || height % 2 == 0 || CW_MAX(width, height) > LONGEST_SIDE)
        return cw_suite_refuse(reader, list,
                               "the cell is in the middle, so the rows and the columns must each "
                               "be an odd number, up to %d",
                               LONGEST_SIDE);
    into->rows = cw_board_new((int64_t)width, (int64_t)height);
    if (!into->rows.cells)
        return CW_ERR_MEMORY;
    for (size_t y = 0; y < height; y++) {
        if (list->items[y]->item_count != width)
            return cw_suite_refuse(reader, list->items[y],
                                   "this must be a list of %zu states, as the first row is", width);
        CW_TRY(read_states(reader, list->items[y], into->rows.cells + y * width));
    }
    if (CW_MAX(width, height) <= 3)
        return cw_fit_transition(into, &(cw_stencil){moore, .size = CW_COUNT(moore)});
    into->count = width * height;
    into->surroundings = cw_board_copy(into->rows).cells;
    return into->surroundings ? CW_OK : CW_ERR_MEMORY;
}

cw_status cw_suite_read_transition(const cw_suite_reader *reader, const cw_yaml *mapping,
                                   cw_expected_transition *into)
{
    const cw_yaml *inputs = cw_yaml_field(mapping, "transition").value;
    const cw_yaml *next = cw_yaml_field(mapping, "next").value;
    if (!inputs && !next)
        return CW_OK;
    if (!inputs || !next)
        return cw_suite_refuse(reader, inputs ? inputs : next,
                               "'transition' and 'next' go together");
    into->place = cw_yaml_place(inputs);
    if (inputs->item_count == 0)
        return cw_suite_refuse(reader, inputs, "this must be a list: the inputs of a table line");
    if (inputs->items[0]->type == YAML_SEQUENCE_NODE) {
        CW_TRY(read_rows(reader, inputs, into));
    } else {
        into->count = inputs->item_count;
        into->surroundings = calloc(into->count, 1);
        CW_TRY(into->surroundings ? read_states(reader, inputs, into->surroundings)
                                  : CW_ERR_MEMORY);
    }
    return cw_suite_read_state(reader, next, &into->next);
}
