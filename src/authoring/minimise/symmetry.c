/* The neighbourhood and the symmetry in which lines are written. A function that is known only in
 * part gets the smallest neighbourhood and the largest symmetry that it does not contradict. */
#include "authoring/minimise/search.h"

#include "diagram/region.h"
#include "diagram/symmetry.h"

/* Adds the values of `more` to the function. False if the two contradict each other. */
static bool add_values(cw_diagram *diagram, cw_node *function, cw_node more)
{
    if (cw_region_differing(diagram, cw_region_within(diagram, *function, more), more) !=
        CW_UNDEFINED)
        return false;
    *function = cw_diagram_first(diagram, *function, more);
    return true;
}

static bool drop_cell(const void *context, cw_node node, cw_node cell, cw_node *result)
{
    cw_diagram *diagram = *(cw_diagram *const *)context;
    *result = node;
    if (cw_diagram_cell(diagram, node) != cw_leaf_value(cell))
        return cw_diagram_cell(diagram, node) > cw_leaf_value(cell);
    *result = CW_UNDEFINED;
    for (unsigned state = 0; state < diagram->n_states; state++)
        *result = cw_diagram_first(diagram, *result,
                                   cw_diagram_child(diagram, node, cw_leaf_value(cell), state));
    return true;
}

/* Makes the function ignore the cells outside the neighbourhood, unless it cannot. */
static bool ignore_other_cells(cw_diagram *diagram, const cw_neighborhood *neighborhood,
                               cw_node *function)
{
    for (unsigned cell = CW_N; cell < CW_CELLS; cell++)
        if (!(cw_neighbor_bits(neighborhood) >> cell & 1) &&
            !add_values(diagram, function,
                        cw_diagram_apply(diagram, *function, cw_leaf(cell), drop_cell, &diagram)))
            return false;
    return true;
}

/* Adds the function's images until there are no new ones, unless two of them disagree. */
static bool add_images(cw_diagram *diagram, const cw_neighborhood *neighborhood,
                       const cw_symmetry *symmetry, cw_node *function)
{
    for (cw_node before = CW_UNDEFINED; before != *function && diagram->status == CW_OK;) {
        before = *function;
        for (cw_symmetry_move move = CW_MOVE_TURN; move < CW_SYMMETRY_MOVES; move++) {
            uint8_t moved_to[CW_CELLS];
            if (cw_symmetry_moves_cells(symmetry, neighborhood, move, moved_to) &&
                !add_values(diagram, function,
                            cw_diagram_translate(diagram, diagram, *function,
                                                 &(cw_translation){.cells = moved_to})))
                return false;
        }
    }
    return true;
}

/* Tries `permute`, or else all the other symmetries from the largest down. */
static bool fit(cw_diagram *diagram, const cw_neighborhood *neighborhood, bool permute,
                cw_node *function, cw_cover *cover)
{
    cw_node confined = *function;
    if (cw_neighbor_bits(neighborhood) & ~cw_neighbor_bits(cover->neighborhood) ||
        !ignore_other_cells(diagram, neighborhood, &confined))
        return false;
    size_t count = 0;
    while (neighborhood->symmetries[count].name)
        count++;
    while (count-- > 0) {
        const cw_symmetry *symmetry = &neighborhood->symmetries[count];
        cw_node symmetric = confined;
        if (symmetry->permute == permute &&
            add_images(diagram, neighborhood, symmetry, &symmetric)) {
            cover->neighborhood = neighborhood;
            cover->symmetry = symmetry;
            *function = symmetric;
            return true;
        }
    }
    return false;
}

static void try_turning_states(cw_diagram *diagram, cw_node function, cw_cover *cover)
{
    const bool is_square =
        cover->neighborhood == &cw_moore || cover->neighborhood == &cw_von_neumann;
    if (!is_square || cover->symmetry->shift || cover->symmetry->permute ||
        !cw_find_state_turns(diagram, function, cover->turned))
        return;
    cover->states_turn = true;
    while (!cover->symmetry->shift)
        cover->symmetry++;
}

cw_status cw_choose_symmetry(cw_diagram *diagram, cw_node *function, bool may_turn_states,
                             cw_cover *cover)
{
    CW_TRY(diagram->status);
    if (cw_is_leaf(*function) || !cw_diagram_record(diagram, *function)->partial) {
        CW_TRY(cw_largest_symmetry(diagram, *function, cover->neighborhood, diagram->watcher,
                                   &cover->symmetry));
        if (may_turn_states)
            try_turning_states(diagram, *function, cover);
        return diagram->status;
    }
    /* Counting, on any neighbourhood, is a likelier guess than the other symmetries. The first
     * neighbourhood, a single row, is taken only if it is asked for. */
    const size_t smallest = cover->neighborhood != &cw_one_dimensional;
    for (int permute = 1; permute >= 0; permute--)
        for (size_t i = smallest; i < CW_NEIGHBORHOODS; i++)
            if (fit(diagram, cw_neighborhoods[i], permute, function, cover))
                return diagram->status;
    return cw_worse(diagram->status, CW_ERR_INPUT);
}
