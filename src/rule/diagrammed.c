#include "rule/diagrammed.h"

#include <assert.h>

#include "base/array.h"
#include "diagram/region.h"
#include "rule/model.h"

const cw_neighborhood *cw_rule_neighborhood(const cw_rule *rule)
{
    return rule->neighborhood;
}

const cw_symmetry *cw_rule_symmetry(const cw_rule *rule)
{
    return rule->symmetry;
}

const cw_diagram *cw_rule_diagram(const cw_rule *rule)
{
    return rule->has_diagram ? &rule->diagram : NULL;
}

cw_node cw_rule_root(const cw_rule *rule)
{
    assert(rule->has_diagram);
    return rule->root;
}

cw_node cw_rule_build_diagram(const cw_rule *rule, const cw_cube *within, cw_diagram *diagram)
{
    assert(rule->neighborhood && diagram->n_states == rule->n_states);
    const cw_cube whole = cw_whole_cube(rule->n_states);
    return rule->has_diagram ? cw_diagram_translate(diagram, &rule->diagram, rule->root,
                                                    &(cw_translation){.within = within})
                             : rule->model->build_diagram(rule, within ? within : &whole, diagram);
}

/* Most nodes made on the way are of no use afterwards, so the result is copied out of them. */
cw_status cw_rule_keep_diagram(cw_rule *rule, const cw_diagram *scratch, cw_node root)
{
    cw_diagram_init(&rule->diagram, rule->n_states, CW_UNLIMITED_WORK);
    rule->root = cw_diagram_translate(&rule->diagram, scratch, root, &(cw_translation){0});
    rule->has_diagram = true;
    return rule->diagram.status;
}

cw_status cw_rule_compile(cw_rule *rule, uint64_t budget, cw_watcher watcher)
{
    if (rule->has_diagram)
        return CW_OK;
    cw_diagram scratch;
    cw_diagram_init(&scratch, rule->n_states, budget);
    scratch.watcher = watcher;
    const cw_node root = cw_rule_build_diagram(rule, NULL, &scratch);
    const cw_status status =
        scratch.status == CW_OK ? cw_rule_keep_diagram(rule, &scratch, root) : scratch.status;
    cw_diagram_clear(&scratch);
    return status == CW_ERR_LIMIT ? CW_OK : status;
}

unsigned cw_block_next(const cw_rule *rule, const void *index, const uint8_t block[CW_CELLS])
{
    return rule->model->decide(rule, index, block).next;
}

const cw_stencil *cw_stencil_of(const cw_neighborhood *neighborhood)
{
    static const cw_offset line[] = {{0, 0, 1}, {-1, 0, 1}, {1, 0, 1}};
    static const cw_offset cross[] = {{0, 0, 1}, {0, -1, 1}, {1, 0, 1}, {0, 1, 1}, {-1, 0, 1}};
    static const cw_offset hexagon[] = {{0, 0, 1}, {0, -1, 1}, {1, 0, 1},  {1, 1, 1},
                                        {0, 1, 1}, {-1, 0, 1}, {-1, -1, 1}};
    static const cw_offset square[] = {{0, 0, 1}, {0, -1, 1}, {1, -1, 1}, {1, 0, 1},  {1, 1, 1},
                                       {0, 1, 1}, {-1, 1, 1}, {-1, 0, 1}, {-1, -1, 1}};
    static const cw_stencil stencils[CW_NEIGHBORHOODS] = {
        {line, CW_COUNT(line), .reach = 1, {1, 1, 1}, CW_SINGLE_ROWS},
        {cross, CW_COUNT(cross), .reach = 1, {1, 1, 1}, CW_SQUARES},
        {hexagon, CW_COUNT(hexagon), .reach = 1, {1, 1, 1}, CW_HEXAGONS},
        {square, CW_COUNT(square), .reach = 1, {1, 1, 1}, CW_SQUARES},
    };
    const cw_stencil *stencil = stencils;
    while (stencil->size != neighborhood->size)
        stencil++;
    return stencil;
}

void cw_rule_set_neighborhood(cw_rule *rule, unsigned n_states, const cw_neighborhood *neighborhood)
{
    rule->n_states = n_states;
    rule->neighborhood = neighborhood;
    rule->stencil = *cw_stencil_of(neighborhood);
}

cw_block_surroundings cw_surroundings_in(const cw_neighborhood *neighborhood,
                                         const uint8_t block[CW_CELLS])
{
    cw_block_surroundings surroundings = {{0}};
    for (unsigned input = 0; input < neighborhood->size; input++)
        surroundings.states[input] = block[neighborhood->cells[input]];
    return surroundings;
}

cw_stencil_text cw_block_order(const cw_neighborhood *neighborhood)
{
    return cw_stencil_order(cw_stencil_of(neighborhood));
}

cw_stencil_text cw_block_inputs(const cw_neighborhood *neighborhood, const uint8_t block[CW_CELLS])
{
    return cw_stencil_list(cw_stencil_of(neighborhood),
                           cw_surroundings_in(neighborhood, block).states);
}

cw_stencil_text cw_block_picture(const cw_neighborhood *neighborhood, const uint8_t block[CW_CELLS])
{
    return cw_stencil_picture(cw_stencil_of(neighborhood),
                              cw_surroundings_in(neighborhood, block).states);
}

cw_cell cw_turn_cell(unsigned cell, cw_offset east, cw_offset south)
{
    const cw_direction *to = &cw_directions[cell];
    return cw_cell_at(to->dx * east.dx + to->dy * south.dx, to->dx * east.dy + to->dy * south.dy);
}

bool cw_block_rule_is_symmetric(const cw_rule *rule, cw_offset east, cw_offset south)
{
    for (unsigned bits = 0; bits < 1U << CW_CELLS; bits++) {
        uint8_t block[CW_CELLS];
        uint8_t turned[CW_CELLS];
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            turned[cw_turn_cell(cell, east, south)] = block[cell] = bits >> cell & 1;
        if (cw_block_next(rule, NULL, block) != cw_block_next(rule, NULL, turned))
            return false;
    }
    return true;
}
