/* The cells that a rule in words looks at: its neighbours, and any other that at() or its base
 * reads. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "rule/families/families.h"
#include "rule/logic/words.h"
#include "rule/sums/sums.h"

static bool reads_one_cell(const cw_term *term)
{
    return (term->kind == CW_TERM_CELL || term->kind == CW_TERM_LAYER) && !term->per_neighbor;
}

static cw_status list_block(cw_rule *rule, cw_logic *logic)
{
    cw_expression *expression = &logic->program.expression;
    const unsigned neighbors = cw_neighbor_bits(logic->neighborhood);
    unsigned read = 0;
    for (size_t i = 0; i < expression->term_count; i++)
        if (reads_one_cell(&expression->terms[i]))
            read |= 1U << cw_cell_at(expression->terms[i].dx, expression->terms[i].dy);
    const cw_stencil *base = expression->base ? cw_rule_stencil(expression->base) : NULL;
    for (size_t i = 0; base && i < base->size; i++)
        read |= 1U << cw_cell_at(base->offsets[i].dx, base->offsets[i].dy);
    const bool reads_others = read & ~(neighbors | 1U << CW_C);
    const bool has_phases = base && base->period.x * base->period.y > 1;
    expression->neighborhood = reads_others || has_phases ? &cw_moore : logic->neighborhood;
    rule->stencil = *cw_stencil_of(expression->neighborhood);
    expression->size = rule->stencil.size;
    logic->offsets = calloc(expression->size, sizeof *logic->offsets);
    for (size_t i = 0; logic->offsets && i < expression->size; i++) {
        logic->offsets[i] = rule->stencil.offsets[i];
        logic->offsets[i].weight = (int32_t)(neighbors >> expression->neighborhood->cells[i] & 1);
    }
    return logic->offsets ? CW_OK : CW_ERR_MEMORY;
}

/* A triangle's neighbours are those of one that points either way. Each sum leaves out the other
 * way's. */
static bool is_neighbor(const cw_logic *logic, int64_t dx, int64_t dy)
{
    if (logic->is_on_triangles)
        return cw_states_has(&logic->triangle_neighbors, cw_triangle_place(logic, dx, dy)) ||
               cw_states_has(&logic->triangle_neighbors, cw_triangle_place(logic, dx, -dy));
    return (dx != 0 || dy != 0) &&
           (logic->shape == '-' ? dy == 0 : cw_is_in_shape(logic->shape, dx, dy, logic->range));
}

static cw_status add_shape(const cw_logic *logic, cw_sums *sums)
{
    for (int64_t dy = -logic->range; dy <= logic->range; dy++)
        for (int64_t dx = -logic->range; dx <= logic->range; dx++)
            CW_TRY(cw_sums_add_offset(sums, dx, dy, is_neighbor(logic, dx, dy)));
    return CW_OK;
}

/* At a range, a rule and its base have the same offsets in the same order. */
static cw_status add_offsets_of_base(const cw_stencil *base, cw_sums *sums)
{
    CW_TRY(CW_RESERVE(sums->offsets, sums->capacity, base->size));
    sums->size = base->size;
    sums->centre = base->centre;
    for (size_t i = 0; i < base->size; i++) {
        sums->offsets[i] = base->offsets[i];
        sums->offsets[i].weight = i != base->centre && base->offsets[i].weight != 0;
    }
    return CW_OK;
}

static const cw_offset *find_offset(const cw_offset offsets[], size_t size, int16_t dx, int16_t dy)
{
    return bsearch(&(cw_offset){dx, dy, 0}, offsets, size, sizeof *offsets,
                   cw_offsets_in_reading_order);
}

/* The neighbours, and with the weight 0 the cells that at() reads outside their shape. */
static cw_status list_range(cw_logic *logic)
{
    cw_expression *expression = &logic->program.expression;
    const cw_sums *sums = &logic->program.sums;
    cw_offset *offsets = logic->offsets =
        malloc((sums->size + expression->term_count) * sizeof *offsets);
    if (!offsets)
        return CW_ERR_MEMORY;
    memcpy(offsets, sums->offsets, sums->size * sizeof *offsets);
    size_t listed = sums->size;
    for (size_t i = 0; i < expression->term_count; i++) {
        const cw_term *term = &expression->terms[i];
        if (reads_one_cell(term) && !find_offset(sums->offsets, sums->size, term->dx, term->dy))
            offsets[listed++] = (cw_offset){term->dx, term->dy, 0};
    }
    if (listed > sums->size)
        qsort(offsets, listed, sizeof *offsets, cw_offsets_in_reading_order);
    expression->size = 1;
    for (size_t i = 1; i < listed; i++)
        if (cw_offsets_in_reading_order(&offsets[i], &offsets[expression->size - 1]) != 0)
            offsets[expression->size++] = offsets[i];
    expression->centre = (size_t)(find_offset(offsets, expression->size, 0, 0) - offsets);
    return CW_OK;
}

static void number_cells(cw_expression *expression)
{
    for (size_t i = 0; i < expression->term_count; i++) {
        cw_term *term = &expression->terms[i];
        if (!reads_one_cell(term))
            continue;
        const cw_offset *at = expression->offsets;
        if (!expression->neighborhood)
            at = find_offset(at, expression->size, term->dx, term->dy);
        while (at->dx != term->dx || at->dy != term->dy)
            at++;
        term->index = (uint32_t)(at - expression->offsets);
    }
}

cw_status cw_words_set_stencil(cw_rule *rule, cw_logic *logic, const cw_source *source,
                               cw_diags *diags)
{
    cw_expression *expression = &logic->program.expression;
    const cw_stencil *base = expression->base ? cw_rule_stencil(expression->base) : NULL;
    cw_sums *sums = &logic->program.sums;
    cw_tiling tiling =
        strchr("A3", logic->shape) ? CW_HEXAGONS : cw_stencil_of(logic->neighborhood)->tiling;
    if (logic->range == 0) {
        CW_TRY(list_block(rule, logic));
        tiling = tiling == CW_SINGLE_ROWS ? rule->stencil.tiling : tiling;
    } else {
        CW_TRY(base && !logic->is_on_triangles ? add_offsets_of_base(base, sums)
                                               : add_shape(logic, sums));
        CW_TRY(list_range(logic));
        if (base && expression->size > sums->size)
            return cw_error(
                diags, CW_DIAG_BAD_LOGIC, cw_at(source, logic->base_line),
                "a line of this rule reads a cell outside the neighbourhood of the base");
        rule->stencil = (cw_stencil){logic->offsets, expression->size, expression->centre,
                                     logic->range, .period = {1, 1, 1}};
        tiling = base ? base->tiling : tiling;
    }
    rule->stencil.tiling = tiling;
    if (base && base->sees_itself_outside && (!logic->has_outside || logic->outside == CW_ABSENT)) {
        cw_warn(
            diags, CW_DIAG_LOSSY, cw_at(source, logic->base_line),
            "here the base takes the cells beyond a bounded plane for state 0, while on its own "
            "it does not count them");
        cw_remedy(diags, "to accept that, add the line: outside 0");
    }
    expression->offsets = logic->offsets;
    number_cells(expression);
    return CW_OK;
}
