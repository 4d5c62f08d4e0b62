/* What goes through all the neighbours: sum(), count(), and the shapes that a count can be in. */
#include <stdlib.h>
#include <string.h>

#include "rule/logic/reader.h"
#include "rule/string/rulestring.h"

/* The terms that a sum's argument is made from, in order, with the argument itself last. */
typedef struct {
    uint16_t numbers[CW_MOST_TERMS_IN_A_CASE];
    size_t count;
    uint32_t turning; /* the table through which they all see the neighbour's state */
} body;

/* False if the term depends on anything but the neighbour's state. */
static bool list_body(const cw_term terms[], cw_term_number last, body *found)
{
    bool is_used[CW_MOST_TERMS_IN_A_CASE];
    memset(is_used, false, last);
    is_used[last] = true;
    found->turning = UINT32_MAX;
    for (size_t i = last + 1; i-- > 0;) {
        const cw_term *term = &terms[i];
        if (!is_used[i] || term->kind == CW_TERM_CONSTANT)
            continue;
        if (!term->per_neighbor || (!cw_term_is_operation(term) && term->kind != CW_TERM_CELL))
            return false;
        if (cw_term_is_operation(term))
            is_used[term->left] = is_used[term->right] = true;
        else if (found->turning != UINT32_MAX && found->turning != term->table)
            return false;
        else
            found->turning = term->table;
    }
    found->count = 0;
    for (size_t i = 0; i <= last; i++)
        if (is_used[i])
            found->numbers[found->count++] = (uint16_t)i;
    return true;
}

/* False if some state does not give a whole number that a table can hold. */
static bool tabulate_body(const cw_logic_reader *reader, const body *listed, cw_state_table *table)
{
    double values[CW_MOST_TERMS_IN_A_CASE];
    for (unsigned state = 0; state < reader->logic->n_states; state++) {
        double value = 0;
        for (size_t i = 0; i < listed->count; i++) {
            const cw_term *term = &reader->terms[listed->numbers[i]];
            value = values[listed->numbers[i]] =
                cw_term_is_operation(term) ? cw_term_apply(&reader->logic->program.expression, term,
                                                           values[term->left], values[term->right])
                : term->kind == CW_TERM_CELL ? state
                                             : term->number;
        }
        if (!cw_is_index(value, CW_MAX_STATES))
            return false;
        table->of[state] = (uint8_t)value;
    }
    return true;
}

static cw_term_number with_number(cw_logic_reader *reader, cw_slice text, cw_term_number left,
                                  cw_term_kind kind, int64_t right)
{
    return cw_logic_join(reader, text, kind, left, cw_logic_constant(reader, text, right));
}

/* 1 if the cell that is being added up is a neighbour of the triangle, and otherwise 0. Where x + y
 * is odd the triangle points up, and its rows count the other way. */
static cw_term_number touches_triangle(cw_logic_reader *reader, cw_slice text)
{
    const cw_logic *logic = reader->logic;
    const int64_t row = cw_triangle_place(logic, 0, 1) - cw_triangle_place(logic, 0, 0);
    const cw_slice unwritten = {text.at, 0}; /* so that `explain` does not show them */
    const cw_term_number x = cw_logic_add_term(reader, (cw_term){CW_TERM_X, .text = unwritten});
    const cw_term_number y = cw_logic_add_term(reader, (cw_term){CW_TERM_Y, .text = unwritten});
    const cw_term_number points_up = with_number(
        reader, text, cw_logic_join(reader, text, CW_TERM_ADD, x, y), CW_TERM_REMAINDER, 2);
    const cw_term_number step =
        with_number(reader, text, with_number(reader, text, points_up, CW_TERM_MULTIPLY, -2 * row),
                    CW_TERM_ADD, row);
    const cw_term_number dy = cw_logic_offset(reader, text, CW_OFFSET_DY);
    const cw_term_number dx = cw_logic_offset(reader, text, CW_OFFSET_DX);
    cw_term_number place = cw_logic_join(reader, text, CW_TERM_MULTIPLY, dy, step);
    place = cw_logic_join(reader, text, CW_TERM_ADD, place, dx);
    place = with_number(reader, text, place, CW_TERM_ADD, cw_triangle_place(logic, 0, 0));
    return cw_logic_add_term(
        reader, (cw_term){CW_TERM_LOOKUP, false, place, place,
                          .table = cw_logic_add_states(reader, logic->triangle_neighbors),
                          .per_neighbor = true, .text = text});
}

/* Where each state adds a fixed amount, a table takes the place of the terms. Until the section
 * ends, the `index` of such a sum is the table that turns the states before they are looked up. */
cw_term_number cw_logic_sum(cw_logic_reader *reader, cw_slice text, cw_term_number added,
                            bool is_real)
{
    if (!cw_logic_need_value(reader, added))
        return 0;
    if (reader->logic->is_on_triangles)
        added = cw_logic_calculate(reader, &(cw_phrase){.text = text, .in_doubles = is_real},
                                   CW_TERM_MULTIPLY, added, touches_triangle(reader, text));
    if (reader->line_failed)
        return 0;
    body listed;
    cw_state_table table = {{0}};
    if (!list_body(reader->terms, added, &listed) || !tabulate_body(reader, &listed, &table))
        return cw_logic_add_term(reader,
                                 (cw_term){CW_TERM_TOTAL, is_real, added, added, .text = text});
    return cw_logic_add_term(
        reader, (cw_term){CW_TERM_SUM, .index = listed.turning == UINT32_MAX ? 0 : listed.turning,
                          cw_logic_share_table(reader, &table), .text = text});
}

static cw_term_number is_counted(cw_logic_reader *reader, cw_slice text, cw_term_number choices)
{
    return cw_logic_member(reader, text, cw_logic_neighbor(reader, text), choices);
}

cw_term_number cw_logic_count(cw_logic_reader *reader, cw_slice text, cw_term_number choices)
{
    const cw_logic *logic = reader->logic;
    const cw_term counted = reader->terms[choices];
    const bool may_be_computed =
        (reader->bound_loops > 0 || logic->range > 0) && !cw_slice_only(counted.text, "0123456789");
    if (counted.kind == CW_TERM_CONSTANT && !cw_is_index(counted.number, logic->n_states) &&
        !may_be_computed)
        cw_logic_refuse(reader, counted.text, "there is no state %.*s to count",
                        CW_SHOW(counted.text));
    if (counted.per_neighbor)
        cw_logic_refuse(reader, counted.text,
                        "count() takes the states to be counted; to count the neighbours that pass "
                        "a test, write sum(it = ...)");
    const cw_term_number sum = cw_logic_sum(reader, text, is_counted(reader, text, choices), false);
    /* cw_logic_in_shapes goes through the same choices again, and finds them by this. */
    if (!reader->line_failed)
        reader->terms[sum].number = choices + 1;
    return sum;
}

cw_term_number cw_logic_offset(cw_logic_reader *reader, cw_slice text, uint32_t wanted)
{
    const cw_logic *logic = reader->logic;
    cw_state_table cells = {{0}};
    for (unsigned cell = 0; cell < CW_CELLS; cell++)
        cells.of[cell] = (uint8_t)cell;
    if (wanted != CW_OFFSET_BIT)
        cells = cw_orient_places(logic, cw_around_orientation(logic, reader->turns), &cells);
    return cw_logic_add_term(reader, (cw_term){CW_TERM_OFFSET, .index = wanted,
                                               cw_logic_share_table(reader, &cells),
                                               .per_neighbor = true, .text = text});
}

/* Reads the shapes as the birth half of a rule string. */
static cw_states read_shapes(cw_logic_reader *reader, cw_slice shapes, cw_slice where)
{
    const cw_neighborhood *neighborhood = reader->logic->neighborhood;
    char *text = cw_sprintf("B%.*s/S%s", (int)shapes.length, shapes.at,
                            neighborhood == &cw_hexagonal ? "H"
                            : neighborhood == &cw_moore   ? ""
                                                          : "V");
    cw_diags said = {0};
    cw_rulestring rule = {0};
    bool recognised = false;
    const cw_status status =
        text ? cw_rulestring_parse(cw_slice_of(text), CW_NOWHERE, &said, &recognised, &rule)
             : CW_ERR_MEMORY;
    const char *reason = said.count > 0 ? strstr(said.items[0].message, "': ") : NULL;
    cw_states found = {{0}};
    if (status == CW_ERR_MEMORY)
        cw_logic_check(reader, status);
    else if (status != CW_OK || !recognised || rule.n_states != 2)
        cw_logic_refuse(reader, where, "%s",
                        reason ? reason + strlen("': ")
                               : "this is not half of a rule string, such as \"2-a3\"");
    for (unsigned bits = 0; !reader->line_failed && bits < CW_MAX_STATES; bits++)
        if (rule.on[bits << 1])
            cw_states_add(&found, bits);
    cw_diags_clear(&said);
    free(text);
    return found;
}

/* Digits alone are about the count, which on a map can be higher than any of them. */
cw_term_number cw_logic_in_shapes(cw_logic_reader *reader, cw_slice text, cw_term_number count,
                                  cw_slice shapes, cw_slice where)
{
    const cw_term sum = reader->terms[count];
    const bool are_digits = cw_slice_span(shapes, "0123456789") == shapes.length;
    if ((sum.kind != CW_TERM_SUM && sum.kind != CW_TERM_TOTAL) || sum.number == 0 ||
        (reader->logic->range > 0 && !are_digits))
        return cw_logic_refuse(
            reader, where,
            "quoted shapes must follow 'count(...) in', and at a range can have no letters");
    cw_states set =
        reader->logic->range > 0 ? (cw_states){{0}} : read_shapes(reader, shapes, where);
    if (are_digits) {
        set = (cw_states){{0}};
        for (size_t i = 0; i < shapes.length; i++)
            cw_states_add(&set, (unsigned)(shapes.at[i] - '0'));
    } else {
        const cw_term_number counted = is_counted(reader, text, (cw_term_number)sum.number - 1);
        const cw_term_number bit = cw_logic_offset(reader, text, CW_OFFSET_BIT);
        count = cw_logic_sum(reader, text,
                             cw_logic_join(reader, text, CW_TERM_MULTIPLY, counted, bit), false);
    }
    return cw_logic_add_term(reader,
                             (cw_term){CW_TERM_LOOKUP, false, count, count,
                                       .table = cw_logic_add_states(reader, set), .text = text});
}
