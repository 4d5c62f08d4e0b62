#include <stdlib.h>

#include "diagram/select.h"
#include "rule/kinds.h"
#include "rule/model.h"
#include "rule/tree/tree.h"

unsigned cw_tree_cell(unsigned level)
{
    static const uint8_t upwards[] = {CW_C, CW_S, CW_E, CW_W, CW_N, CW_SE, CW_SW, CW_NE, CW_NW};
    return upwards[level - 1];
}

static cw_decision decide(const cw_rule *rule, const void *index, const uint8_t cells[])
{
    (void)index;
    const cw_tree *tree = rule->definition;
    size_t at = tree->node_count - 1;
    for (unsigned level = tree->neighborhood->size; level > 0; level--)
        at = tree->values[at * tree->n_states + cells[cw_tree_cell(level)]];
    return (cw_decision){(unsigned)at, CW_NO_CLAUSE, false};
}

typedef struct {
    const cw_tree *tree;
    const cw_cube *within;
    cw_selector selector;
    cw_node *converted; /* for each node of the tree, its diagram plus one, or 0 */
} converter;

static cw_node convert(converter *self, unsigned level, uint32_t value)
{
    if (level == 0 || self->selector.diagram->status != CW_OK)
        return cw_leaf(value);
    if (self->converted[value] == 0) {
        const unsigned n_states = self->tree->n_states;
        cw_node children[CW_MAX_STATES];
        for (unsigned state = 0; state < n_states; state++)
            children[state] =
                cw_states_has(&self->within->of[cw_tree_cell(level)], state)
                    ? convert(self, level - 1, self->tree->values[(size_t)value * n_states + state])
                    : CW_UNDEFINED;
        self->converted[value] = cw_select(&self->selector, cw_tree_cell(level), children) + 1;
    }
    return self->converted[value] - 1;
}

static cw_node build_diagram(const cw_rule *rule, const cw_cube *within, cw_diagram *diagram)
{
    const cw_tree *tree = rule->definition;
    converter self = {tree, within, cw_selector_for(diagram),
                      calloc(tree->node_count, sizeof(cw_node))};
    cw_node root = CW_UNDEFINED;
    if (self.converted)
        root = convert(&self, tree->neighborhood->size, (uint32_t)(tree->node_count - 1));
    else
        cw_diagram_check(diagram, CW_ERR_MEMORY);
    free(self.converted);
    cw_selector_clear(&self.selector);
    return root;
}

static void clear(void *definition)
{
    free(((cw_tree *)definition)->values);
}

static const cw_model model = {
    .noun = "a tree",
    .decide = decide,
    .is_symmetric = cw_block_rule_is_symmetric,
    .build_diagram = build_diagram,
    .clear = clear,
};

cw_status cw_tree_define(cw_rule *rule, const cw_section *section, cw_diags *diags)
{
    cw_tree *tree = cw_rule_define(rule, &model, sizeof *tree);
    CW_TRY(tree ? cw_tree_read(&rule->syntax, section, diags, tree) : CW_ERR_MEMORY);
    cw_rule_set_neighborhood(rule, tree->n_states, tree->neighborhood);
    rule->symmetry = tree->neighborhood->symmetries; /* the first is "none" */
    rule->background_line = tree->background_line;
    return CW_OK;
}
