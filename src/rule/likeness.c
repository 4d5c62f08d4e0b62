#include "rule/likeness.h"

#include "diagram/symmetry.h"
#include "rule/chance.h"
#include "rule/diagrammed.h"
#include "rule/parameters.h"

/* Whether the symmetry has an image that moves the neighbours as the axes do. */
static bool has_image(const cw_symmetry *symmetry, const cw_neighborhood *neighborhood,
                      cw_axes axes)
{
    cw_image images[CW_MAX_IMAGES];
    const unsigned count = cw_symmetry_images(symmetry, neighborhood, images);
    bool fits = false;
    for (unsigned i = 0; !fits && i < count; i++) {
        fits = true;
        for (unsigned input = 1; input < neighborhood->size; input++) {
            const cw_cell to = cw_turn_cell(neighborhood->cells[input], axes.east, axes.south);
            fits &= symmetry->permute ? cw_neighbor_bits(neighborhood) >> to & 1
                                      : to == neighborhood->cells[images[i].input_of[input]];
        }
    }
    return fits;
}

/* Golly's hexagons are squares without the corners NE and SW, so a sixth of a turn is a shear. */
static cw_offset turned(cw_offset step, bool is_hexagonal)
{
    return (cw_offset){(int16_t)((is_hexagonal ? step.dx : 0) - step.dy), step.dx, 0};
}

cw_status cw_rule_symmetries(const cw_rule *rule, cw_symmetries *symmetries)
{
    const cw_neighborhood *neighborhood = cw_rule_neighborhood(rule);
    const bool sums_hexagons = !neighborhood && cw_rule_stencil(rule)->tiling == CW_HEXAGONS &&
                               cw_rule_phase(rule, 0, 0, 0) == rule;
    const bool is_hexagonal = neighborhood == &cw_hexagonal || sums_hexagons;
    /* Trying each block is quick for two states; other rules of the block need a diagram. */
    const bool can_try =
        neighborhood != &cw_hexagonal &&
        (cw_rule_states(rule) == 2 || !cw_rule_neighborhood(cw_rule_phase(rule, 0, 0, 0)));
    const cw_symmetry *largest = NULL;
    if (!can_try && neighborhood && cw_rule_diagram(rule))
        CW_TRY(cw_largest_symmetry(cw_rule_diagram(rule), cw_rule_root(rule), neighborhood,
                                   (cw_watcher){0}, &largest));
    cw_axes axes = {{1, 0, 0}, {0, 1, 0}};
    *symmetries = (cw_symmetries){1, {axes}};
    for (unsigned i = 1; i < (is_hexagonal ? 12U : 8U); i++) {
        axes = i % 2 ? axes
                     : (cw_axes){turned(axes.east, is_hexagonal), turned(axes.south, is_hexagonal)};
        const cw_axes tried = i % 2 ? (cw_axes){axes.south, axes.east} : axes;
        if (can_try ? cw_rule_is_symmetric(rule, tried.east, tried.south)
                    : largest && has_image(largest, neighborhood, tried))
            symmetries->items[symmetries->count++] = tried;
    }
    return CW_OK;
}

bool cw_rule_allows_shift(const cw_rule *rule, int64_t dx, int64_t dy, uint64_t steps)
{
    if (cw_rule_traits_of(rule).has_sliding_period)
        return cw_rule_allows_move(rule, dx - (int64_t)(steps % 2), dy - (int64_t)(steps % 2));
    return steps % cw_rule_stencil(rule)->period.time == 0 && cw_rule_allows_move(rule, dx, dy);
}

uint64_t cw_rule_fingerprint(const cw_rule *rule)
{
    uint64_t sum = 0;
    if (cw_rule_states(rule) == 2 && cw_rule_neighborhood(rule) &&
        cw_rule_outside(rule, false) == 0) {
        for (unsigned bits = 0; bits < 1U << CW_CELLS; bits++) {
            uint8_t block[CW_CELLS];
            for (unsigned cell = 0; cell < CW_CELLS; cell++)
                block[cell] = bits >> cell & 1;
            sum = cw_draw_mix(sum + cw_block_next(rule, NULL, block));
        }
        return sum;
    }
    cw_slice parameters;
    cw_split_parameters(cw_slice_of(cw_rule_name(rule)), &parameters);
    for (size_t i = 0; i < parameters.length; i++)
        sum = cw_draw_mix(sum + (uint8_t)parameters.at[i]);
    for (; rule; rule = cw_rule_base(rule))
        for (const char *at = cw_rule_source(rule) ? cw_rule_source(rule)->text
                                                   : cw_rule_name(rule);
             *at; at++)
            sum = cw_draw_mix(sum + (uint8_t)*at);
    return sum;
}
