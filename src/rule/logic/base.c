/* The `base` line: another rule, which decides where none of this one's lines applies. */
#include <string.h>

#include "rule/families/families.h"
#include "rule/kinds.h"
#include "rule/logic/words.h"

static bool has_arrow(cw_slice line)
{
    return cw_slice_find(line, cw_slice_of("->")) || cw_slice_find(line, cw_slice_of("→"));
}

/* The line is looked for only above the first arrow and outside brackets, since elsewhere `base`
 * may be the name of a state. A '#' within a word is part of a rule string. */
static cw_slice find_base_line(cw_slice rest, cw_slice *name)
{
    long depth = 0;
    for (cw_slice line; cw_take_line(&rest, &line);) {
        cw_slice code = cw_take_until(&(cw_slice){line.at, line.length}, '#');
        cw_slice word;
        *name = line;
        if (has_arrow(code))
            break;
        if (depth == 0 && cw_take_word(name, &word) &&
            (cw_slice_is_any_case(word, "base") || cw_slice_is_any_case(word, "base:"))) {
            for (size_t i = 1; i < name->length; i++)
                if (name->at[i] == '#' && cw_is_blank(name->at[i - 1]))
                    name->length = i;
            *name = cw_slice_trim(*name);
            return name->length > 0 ? line : (cw_slice){0};
        }
        for (; code.length > 0; code = cw_slice_skip(code, 1))
            depth += (*code.at == '(' || *code.at == '{') - (*code.at == ')' || *code.at == '}');
    }
    return (cw_slice){0};
}

static cw_status open_base(const cw_source *source, cw_slice name, const cw_base_finder *finder,
                           cw_diags *diags, cw_rule **out)
{
    const cw_place place = cw_at(source, name);
    if (finder && finder->find)
        return finder->find(finder->context, source, name, diags, out);
    CW_TRY(cw_rulestring_read(name, place, diags, out));
    CW_TRY(*out ? CW_OK : cw_family_read(name, place, diags, out));
    return *out ? CW_OK
                : cw_error(diags, CW_DIAG_RULE_NOT_FOUND, place,
                           "'%.*s' is no rule string, and here a base cannot be a file",
                           CW_SHOW(name));
}

/* The base's warnings are about another file, so they are passed on only if it cannot be read. */
static cw_status find_base(const cw_source *source, cw_slice name, const cw_base_finder *finder,
                           cw_diags *diags, cw_rule **out)
{
    if (name.length > 2 && name.at[0] == '"' && name.at[name.length - 1] == '"')
        name = (cw_slice){name.at + 1, name.length - 2};
    cw_diags said = {0};
    const cw_status status = open_base(source, name, finder, &said, out);
    cw_diags_move_files(diags, &said);
    if (status != CW_OK)
        cw_diags_move(diags, &said);
    cw_diags_clear(&said);
    return status;
}

static cw_status inherit_words(cw_logic *logic, const cw_logic *base)
{
    logic->neighborhood = base->neighborhood;
    logic->range = base->range;
    logic->is_on_triangles = base->is_on_triangles;
    logic->triangle_neighbors = base->triangle_neighbors;
    logic->has_outside = base->has_outside;
    logic->outside = base->outside;
    memcpy(logic->turned, base->turned, sizeof logic->turned);
    memcpy(logic->mirrored, base->mirrored, sizeof logic->mirrored);
    memcpy(logic->layer_places, base->layer_places, sizeof logic->layer_places);
    /* The base keeps the numbers of its draws, and this rule's come after them. */
    logic->program.expression.draw_count = base->program.expression.draw_count;
    for (size_t i = 0; i < base->layer_names.count; i++)
        CW_TRY(cw_strings_add(&logic->layer_names, cw_slice_of(base->layer_names.items[i])));
    return CW_OK;
}

cw_status cw_words_take_base(cw_logic *logic, const cw_source *source, const cw_section *section,
                             const cw_base_finder *finder, cw_diags *diags)
{
    logic->neighborhood = &cw_moore;
    logic->shape = 'M';
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        logic->turned[state] = logic->mirrored[state] = (uint8_t)state;
    cw_slice name;
    logic->base_line = find_base_line(section->body, &name);
    if (!logic->base_line.at)
        return CW_OK;
    const cw_rule *base = finder ? finder->lent : NULL;
    CW_TRY(base ? CW_OK : find_base(source, name, finder, diags, &logic->own_base));
    base = base ? base : logic->own_base;
    const cw_stencil *stencil = cw_rule_stencil(base);
    if (cw_rule_partial_stepping(base))
        return cw_error(diags, CW_DIAG_UNSUPPORTED_RULE, cw_at(source, name),
                        "this rule cannot be a base: %s", cw_rule_partial_stepping(base));
    if (stencil->tiling == CW_TRIANGLES && stencil->reach > CW_MOST_TRIANGLE_REACH)
        return cw_error(diags, CW_DIAG_UNSUPPORTED_RULE, cw_at(source, name),
                        "a base on triangles can reach at most %d cells", CW_MOST_TRIANGLE_REACH);
    logic->program.expression.base = base;
    const cw_rule *words = base->logic ? base->logic : base;
    if (words->expression)
        return inherit_words(logic, words->definition);
    const cw_neighborhood *neighborhood = cw_rule_neighborhood(cw_rule_phase(base, 0, 0, 0));
    logic->is_on_triangles = stencil->tiling == CW_TRIANGLES;
    logic->range = stencil->reach > 1 || logic->is_on_triangles ? stencil->reach : 0;
    for (size_t i = 0; logic->is_on_triangles && i < stencil->size; i++)
        if (i != stencil->centre)
            cw_states_add(&logic->triangle_neighbors,
                          cw_triangle_place(logic, stencil->offsets[i].dx, stencil->offsets[i].dy));
    logic->neighborhood = neighborhood                        ? neighborhood
                          : stencil->tiling == CW_SINGLE_ROWS ? &cw_one_dimensional
                                                              : &cw_moore;
    return CW_OK;
}

/* A table or a tree takes a fixed number of neighbours, and a node of a graph has any number. So
 * the node's live neighbours fill the first places, and the rest are in state 0. */
static void lay_out_node(const cw_site *site, const cw_stencil *stencil, cw_base_view *view)
{
    size_t place = 0;
    view->is_too_crowded = stencil->size > CW_CELLS;
    memset(view->states, 0, sizeof view->states);
    for (size_t i = 1; i < site->size && !view->is_too_crowded; i++) {
        if (site->states[i] == 0)
            continue;
        place += place == stencil->centre;
        view->is_too_crowded = place >= stencil->size;
        view->states[view->is_too_crowded ? 0 : place++] = site->states[i];
    }
    view->states[view->is_too_crowded ? 0 : stencil->centre] = site->states[0];
    view->site = (cw_site){view->states, .size = stencil->size};
}

void cw_words_view_for_base(const cw_logic *logic, const cw_site *site, cw_base_view *view)
{
    const cw_expression *expression = &logic->program.expression;
    view->phase = cw_rule_phase(expression->base, site->x, site->y, site->generation);
    view->site = *site;
    view->is_too_crowded = false;
    const cw_stencil *stencil = cw_rule_stencil(view->phase);
    if (site->is_graph && !cw_rule_takes_any_neighbors(view->phase))
        lay_out_node(site, stencil, view);
    const bool is_in_words = cw_rule_expression(view->phase) != NULL;
    if (site->is_graph || (logic->range > 0 && (is_in_words || !logic->is_on_triangles)))
        return;
    const bool has_layers = is_in_words && site->layers;
    for (size_t to = 0; to < stencil->size; to++) {
        size_t from = 0;
        while (cw_offsets_in_reading_order(&expression->offsets[from], &stencil->offsets[to]) != 0)
            from++;
        view->states[to] = site->states[from];
        view->absent[to] = site->absent && site->absent[from];
        for (size_t layer = 0; has_layers && layer < logic->layer_names.count; layer++)
            view->layers[layer * stencil->size + to] = site->layers[layer * site->size + from];
    }
    view->site.states = view->states;
    view->site.size = stencil->size;
    view->site.absent = view->absent;
    view->site.layers = has_layers ? view->layers : NULL;
}
