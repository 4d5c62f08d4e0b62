/* Makes the terms of a line, and works out those that are constant. */
#include "base/array.h"
#include "rule/logic/reader.h"
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool cw_logic_refuse(cw_logic_reader *reader, cw_slice text, const char *format, ...)
{
    const bool is_told = !reader->line_failed && !reader->states_failed;
    va_list arguments;
    va_start(arguments, format);
    if (is_told)
        cw_verror(reader->diags, CW_DIAG_BAD_LOGIC, cw_at(reader->source, text), format, arguments);
    va_end(arguments);
    cw_logic_check(reader, CW_ERR_INPUT);
    return is_told;
}

bool cw_logic_check(cw_logic_reader *reader, cw_status status)
{
    reader->status = cw_worse(reader->status, status);
    reader->line_failed |= status != CW_OK;
    return !reader->line_failed;
}

bool cw_logic_find(const cw_logic_reader *reader, cw_name_kind kind, cw_slice name, size_t *number)
{
    return cw_dictionary_get(&reader->names[kind].numbers, name, number);
}

void cw_logic_declare(cw_logic_reader *reader, cw_name_kind kind, cw_slice name, size_t number)
{
    cw_logic_check(reader, cw_dictionary_put(&reader->names[kind].numbers, name, number));
}

cw_term_number cw_logic_add_term(cw_logic_reader *reader, cw_term term)
{
    if (reader->term_count == CW_MOST_TERMS_IN_A_CASE)
        cw_logic_refuse(reader, term.text, "this line is too long; split it in two");
    if (!cw_logic_check(reader,
                        CW_RESERVE(reader->terms, reader->term_capacity, reader->term_count + 1)))
        return 0;
    reader->terms[reader->term_count] = term;
    return (cw_term_number)reader->term_count++;
}

uint32_t cw_logic_add_states(cw_logic_reader *reader, cw_states states)
{
    cw_expression *expression = &reader->logic->program.expression;
    cw_state_table table;
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        table.of[state] = cw_states_has(&states, state);
    const uint32_t number = (uint32_t)expression->table_count;
    cw_logic_check(reader, cw_expression_add_table(expression, &table));
    return number;
}

cw_term_number cw_logic_constant(cw_logic_reader *reader, cw_slice text, int64_t value)
{
    if (value >= CW_LARGEST_WHOLE)
        cw_logic_refuse(reader, text, "whole numbers must be below 2^28");
    return cw_logic_add_term(reader,
                             (cw_term){CW_TERM_CONSTANT, .number = (double)value, .text = text});
}

uint32_t cw_logic_share_table(cw_logic_reader *reader, const cw_state_table *table)
{
    cw_expression *expression = &reader->logic->program.expression;
    uint64_t hash = 0;
    for (unsigned state = 0; state < reader->logic->n_states; state++)
        hash = cw_draw_mix(hash + table->of[state]);
    uint32_t number;
    if (cw_map_get(&reader->tables, hash >> 1, &number) &&
        memcmp(&expression->tables[number], table, sizeof *table) == 0)
        return number;
    number = (uint32_t)expression->table_count;
    const cw_status status = cw_expression_add_table(expression, table);
    cw_logic_check(reader,
                   status == CW_OK ? cw_map_put(&reader->tables, hash >> 1, number) : status);
    return status == CW_OK ? number : 0;
}

/* The table that turns a state back as far as the around() that is being lowered has turned. */
static uint32_t table_of_turns(const cw_logic_reader *reader)
{
    return cw_table_undoing(reader->logic, cw_around_orientation(reader->logic, reader->turns), 0);
}

cw_term_number cw_logic_neighbor(cw_logic_reader *reader, cw_slice text)
{
    return cw_logic_add_term(reader, (cw_term){CW_TERM_CELL, .table = table_of_turns(reader),
                                               .per_neighbor = true, .text = text});
}

cw_term_number cw_logic_cell(cw_logic_reader *reader, cw_slice text, int dx, int dy)
{
    const cw_logic *logic = reader->logic;
    const int reach = (int)CW_MAX(logic->range, 1);
    if (dx == 0 && dy == 0 && reader->own >= 0 && logic->range > 0)
        return cw_logic_add_term(reader, (cw_term){CW_TERM_CONSTANT, .number = reader->own,
                                                   .text = text, .is_own_state = true});
    if (abs(dx) > reach || abs(dy) > reach)
        cw_logic_refuse(reader, text, "this is beyond the rule's range, which is %d", reach);
    else if (dy != 0 && logic->neighborhood == &cw_one_dimensional)
        cw_logic_refuse(reader, text, "the %s neighborhood has no %.*s", logic->neighborhood->name,
                        CW_SHOW(text));
    cw_term term = {CW_TERM_CELL, .table = table_of_turns(reader), .dx = (int16_t)dx,
                    .dy = (int16_t)dy, .text = text};
    if (!reader->line_failed && logic->range == 0)
        cw_logic_orient(reader, cw_around_orientation(logic, reader->turns), &term);
    return cw_logic_add_term(reader, term);
}

void cw_logic_orient(cw_logic_reader *reader, cw_orientation orientation, cw_term *term)
{
    const cw_logic *logic = reader->logic;
    if (term->per_neighbor || (orientation.places == 0 && !orientation.mirrored))
        return;
    const unsigned cell = cw_cell_at(term->dx, term->dy);
    if (!((cw_neighbor_bits(logic->neighborhood) | 1) >> cell & 1)) {
        cw_logic_refuse(reader, term->text,
                        "this is outside the %s neighborhood, so it cannot turn",
                        logic->neighborhood->name);
        return;
    }
    const cw_direction *turned = &cw_directions[cw_orient_cell(logic, orientation, cell)];
    term->dx = (int16_t)turned->dx;
    term->dy = (int16_t)turned->dy;
}

bool cw_logic_need_value(cw_logic_reader *reader, cw_term_number number)
{
    if (!reader->line_failed && reader->terms[number].kind >= CW_TERM_KINDS)
        cw_logic_refuse(reader, reader->terms[number].text,
                        "one value is needed here; a set goes after 'in' or in count()");
    return !reader->line_failed;
}

/* An operation on constants becomes a constant, which keeps its operands and has the operation as
 * its `index`. A fault is left for the compiler, since it may be one that no cell meets. */
static cw_term_number add_operation(cw_logic_reader *reader, cw_term term)
{
    if (reader->line_failed ||
        (term.kind != CW_TERM_LIST &&
         (!cw_logic_need_value(reader, term.left) || !cw_logic_need_value(reader, term.right))))
        return 0;
    const cw_term *left = &reader->terms[term.left];
    const cw_term *right = &reader->terms[term.right];
    term.per_neighbor = left->per_neighbor || right->per_neighbor;
    if (term.kind < CW_TERM_KINDS && left->kind == CW_TERM_CONSTANT &&
        right->kind == CW_TERM_CONSTANT) {
        term.number =
            cw_term_apply(&reader->logic->program.expression, &term, left->number, right->number);
        if (!isnan(term.number))
            term.index = term.kind, term.kind = CW_TERM_CONSTANT;
    }
    return cw_logic_add_term(reader, term);
}

cw_term_number cw_logic_join(cw_logic_reader *reader, cw_slice text, cw_term_kind kind,
                             cw_term_number left, cw_term_number right)
{
    return add_operation(reader, (cw_term){kind, false, left, right, .text = text});
}

cw_term_number cw_logic_calculate(cw_logic_reader *reader, const cw_phrase *phrase,
                                  cw_term_kind kind, cw_term_number left, cw_term_number right)
{
    return add_operation(reader, (cw_term){kind, phrase->in_doubles && kind < CW_TERM_EQUAL, left,
                                           right, .text = phrase->text});
}

bool cw_logic_take_item(cw_logic_reader *reader, cw_term_number *list, cw_term_number *item)
{
    if (reader->line_failed || *list == UINT32_MAX)
        return false;
    cw_term *terms = reader->terms;
    cw_term *outer = &terms[*list];
    while (outer->kind == CW_TERM_LIST && terms[outer->left].kind == CW_TERM_LIST) {
        /* (a, b), c becomes a, (b, c) */
        const cw_term_number number = outer->left;
        cw_term *inner = &terms[number];
        outer->left = inner->left;
        inner->left = inner->right;
        inner->right = outer->right;
        outer->right = number;
    }
    *item = outer->kind == CW_TERM_LIST ? outer->left : *list;
    *list = outer->kind == CW_TERM_LIST ? outer->right : UINT32_MAX;
    return true;
}

static cw_term_number matches_item(cw_logic_reader *reader, cw_slice text, cw_term_number value,
                                   cw_term_number item)
{
    const cw_term choice = reader->terms[item];
    if (choice.kind == CW_TERM_SET)
        return add_operation(reader, (cw_term){CW_TERM_LOOKUP, false, value, value,
                                               .table = choice.table, .text = text});
    if (choice.kind != CW_TERM_RANGE)
        return cw_logic_join(reader, text, CW_TERM_EQUAL, value, item);
    const cw_term_number from = cw_logic_join(reader, text, CW_TERM_AT_MOST, choice.left, value);
    return cw_logic_join(reader, text, CW_TERM_AND, from,
                         cw_logic_join(reader, text, CW_TERM_AT_MOST, value, choice.right));
}

cw_term_number cw_logic_member(cw_logic_reader *reader, cw_slice text, cw_term_number value,
                               cw_term_number choices)
{
    cw_term_number item;
    if (!cw_logic_need_value(reader, value) || !cw_logic_take_item(reader, &choices, &item))
        return 0;
    cw_term_number any = matches_item(reader, text, value, item);
    while (cw_logic_take_item(reader, &choices, &item))
        any = cw_logic_join(reader, text, CW_TERM_OR, any, matches_item(reader, text, value, item));
    return any;
}
