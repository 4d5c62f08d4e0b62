#include "authoring/sat/formula.h"

#include <stdlib.h>

#include "base/array.h"

void cw_formula_init(cw_formula *formula, unsigned n_states, size_t memory, cw_watcher watcher)
{
    *formula = (cw_formula){n_states, memory, watcher, .variable_count = CW_TRUE,
                            .sets.record_size = sizeof(cw_states)};
}

void cw_formula_clear(cw_formula *formula)
{
    for (size_t i = 0; i < formula->array_count; i++)
        free(formula->arrays[i]);
    free(formula->arrays);
    free(formula->literals);
    free(formula->cells);
    free(formula->thresholds);
    free(formula->tally_ends);
    cw_interner_clear(&formula->sets);
    cw_interner_clear(&formula->recipes);
    cw_map_clear(&formula->memberships);
    *formula = (cw_formula){0};
}

bool cw_formula_check(cw_formula *formula, cw_status status)
{
    formula->status = formula->status == CW_OK ? status : formula->status;
    return formula->status == CW_OK;
}

void *cw_formula_array(cw_formula *formula, size_t count, size_t item_size)
{
    if (!cw_formula_check(formula, CW_RESERVE(formula->arrays, formula->array_capacity,
                                              formula->array_count + 1)))
        return NULL;
    void *array = formula->arrays[formula->array_count++] = calloc(CW_MAX(count, 1), item_size);
    cw_formula_check(formula, array ? CW_OK : CW_ERR_MEMORY);
    return array;
}

/* Estimates, on the low side, the memory of the formula and of one solver that has read it. */
static cw_status check_size(const cw_formula *formula)
{
    enum { FOR_VARIABLE = 300, FOR_CLAUSE = 90, FOR_LITERAL = 10, MOST_VARIABLES = 1 << 28 };
    const uint64_t bytes = (uint64_t)formula->variable_count * FOR_VARIABLE +
                           (uint64_t)formula->clause_count * FOR_CLAUSE +
                           (uint64_t)formula->length * FOR_LITERAL +
                           (uint64_t)formula->cell_capacity * sizeof *formula->cells;
    return bytes > formula->memory || formula->variable_count >= MOST_VARIABLES ? CW_ERR_LIMIT
                                                                                : CW_OK;
}

cw_literal cw_formula_variable(cw_formula *formula)
{
    return cw_formula_check(formula, check_size(formula)) ? ++formula->variable_count : CW_TRUE;
}

static void append(cw_formula *formula, cw_literal literal)
{
    const size_t at = formula->length + formula->open_length;
    if (formula->status == CW_OK &&
        cw_formula_check(formula, CW_RESERVE(formula->literals, formula->capacity, at + 1))) {
        formula->literals[at] = literal;
        formula->open_length++;
    }
}

void cw_formula_put(cw_formula *formula, cw_literal literal)
{
    formula->open_is_true |= literal == CW_TRUE;
    if (!formula->open_is_true && literal != CW_FALSE)
        append(formula, literal);
}

void cw_formula_end(cw_formula *formula)
{
    enum { CLAUSES_BETWEEN_POLLS = 1 << 14 };
    if (!formula->open_is_true) {
        append(formula, 0);
        formula->length += formula->open_length;
        if (cw_formula_check(formula, check_size(formula)) &&
            ++formula->clause_count % CLAUSES_BETWEEN_POLLS == 0 && !cw_go_on(&formula->watcher, 0))
            formula->status = CW_ERR_STOPPED;
    }
    formula->open_length = 0;
    formula->open_is_true = false;
}

void cw_formula_clause(cw_formula *formula, const cw_literal literals[])
{
    for (; *literals != 0; literals++)
        cw_formula_put(formula, *literals);
    cw_formula_end(formula);
}

cw_literal cw_formula_either(cw_formula *formula, cw_literal a, cw_literal b)
{
    if (a == CW_FALSE || b == CW_TRUE)
        return b;
    if (b == CW_FALSE || a == CW_TRUE)
        return a;
    const cw_literal either = cw_formula_variable(formula);
    CW_CLAUSE(formula, -either, a, b);
    CW_CLAUSE(formula, either, -a);
    CW_CLAUSE(formula, either, -b);
    return either;
}

/* A clause for each pair of literals would be too many, so only those of a small group are paired.
 * When the group is full, one new variable takes the place of all its literals. */
static void exactly_one(cw_formula *formula, const cw_literal literals[], unsigned count)
{
    enum { GROUP = 5 };
    cw_literal group[GROUP];
    unsigned size = 0;
    for (unsigned i = 0; i < count; i++) {
        if (literals[i] == CW_FALSE)
            continue;
        if (size == GROUP) {
            const cw_literal earlier = cw_formula_variable(formula);
            while (size > 0)
                CW_CLAUSE(formula, -group[--size], earlier);
            group[size++] = earlier;
        }
        for (unsigned other = 0; other < size; other++)
            CW_CLAUSE(formula, -group[other], -literals[i]);
        group[size++] = literals[i];
    }
    for (unsigned i = 0; i < count; i++)
        cw_formula_put(formula, literals[i]);
    cw_formula_end(formula);
}

cw_unknown cw_unknown_among(cw_formula *formula, const cw_states *states)
{
    const unsigned n_states = formula->n_states;
    const unsigned choices = cw_states_count(states);
    unsigned lowest = 0;
    while (!cw_states_has(states, lowest))
        lowest++;
    if (choices == 1 || formula->status != CW_OK ||
        !cw_formula_check(formula, CW_RESERVE(formula->cells, formula->cell_capacity,
                                              (formula->cell_count + 1) * n_states)))
        return lowest;
    cw_literal *is = formula->cells + formula->cell_count * n_states;
    for (unsigned state = 0; state < n_states; state++) {
        const bool needs_variable = cw_states_has(states, state) && (choices > 2 || state > lowest);
        is[state] = needs_variable ? cw_formula_variable(formula) : CW_FALSE;
        if (needs_variable && choices == 2)
            is[lowest] = -is[state];
    }
    if (choices > 2) {
        is[lowest] = -is[lowest]; /* The solver tries false first, which is then a dead cell. */
        exactly_one(formula, is, n_states);
    }
    return (cw_unknown)(n_states + formula->cell_count++);
}

static cw_literal define_membership(cw_formula *formula, cw_unknown cell, const cw_states *states)
{
    const cw_literal is_member = cw_formula_variable(formula);
    for (int wanted = 0; wanted < 2; wanted++) {
        const cw_literal answer = wanted ? is_member : -is_member;
        for (unsigned state = 0; state < formula->n_states; state++)
            if (cw_states_has(states, state) == wanted)
                CW_CLAUSE(formula, -cw_unknown_is(formula, cell, state), answer);
        for (unsigned state = 0; state < formula->n_states; state++)
            if (cw_states_has(states, state) == wanted)
                cw_formula_put(formula, cw_unknown_is(formula, cell, state));
        CW_CLAUSE(formula, -answer);
    }
    return is_member;
}

cw_literal cw_unknown_in(cw_formula *formula, cw_unknown cell, const cw_states *states)
{
    if (cell < formula->n_states)
        return cw_states_has(states, cell) ? CW_TRUE : CW_FALSE;
    /* Of the states that the cell can have, those outside the set and those in it. */
    unsigned counts[2] = {0, 0};
    cw_literal last[2] = {CW_FALSE, CW_FALSE};
    for (unsigned state = 0; state < formula->n_states; state++) {
        if (cw_unknown_is(formula, cell, state) == CW_FALSE)
            continue;
        counts[cw_states_has(states, state)]++;
        last[cw_states_has(states, state)] = cw_unknown_is(formula, cell, state);
    }
    if (counts[0] <= 1 || counts[1] <= 1)
        return counts[1] <= counts[0] ? last[1] : -last[0];
    uint32_t set = 0;
    uint32_t known = CW_TRUE;
    if (!cw_formula_check(formula, cw_intern(&formula->sets, states, &set)) ||
        cw_map_get(&formula->memberships, cw_pair(cell, set), &known))
        return (cw_literal)known;
    const cw_literal is_member = define_membership(formula, cell, states);
    cw_formula_check(formula,
                     cw_map_put(&formula->memberships, cw_pair(cell, set), (uint32_t)is_member));
    return is_member;
}

cw_unknown cw_unknown_renamed(cw_formula *formula, cw_unknown cell, const uint8_t to[])
{
    cw_states results = {{0}};
    bool changes = false;
    for (unsigned state = 0; state < formula->n_states; state++) {
        if (cw_unknown_is(formula, cell, state) == CW_FALSE)
            continue;
        cw_states_add(&results, to[state]);
        changes |= to[state] != state;
    }
    const cw_unknown renamed = changes ? cw_unknown_among(formula, &results) : cell;
    for (unsigned state = 0; changes && state < formula->n_states; state++)
        CW_CLAUSE(formula, -cw_unknown_is(formula, cell, state),
                  cw_unknown_is(formula, renamed, to[state]));
    return renamed;
}
