/* A rule as a Golly @TREE. */
#include <stdlib.h>

#include "authoring/compile/writers.h"
#include "diagram/region.h"
#include "os/stream.h"
#include "rule/tree/tree.h"

/* A tree has the centre last, which can make it vastly larger than the diagram. */
#define TREE_BUDGET UINT64_C(150000000)

typedef struct {
    cw_diagram diagram; /* in which "cell" CW_CELLS - L is the one asked on level L of the tree */
    cw_map numbers;     /* of the nodes written, by level and node */
    uint32_t count;
    FILE *stream;
} writer;

/* Unlike a diagram, a tree has a node on every level, also where the cell makes no difference. */
static uint32_t write_node(writer *self, unsigned level, cw_node node)
{
    uint32_t number = cw_leaf_value(node);
    if (level == 0 || self->diagram.status != CW_OK ||
        cw_map_get(&self->numbers, cw_pair(level, node), &number))
        return number;
    const unsigned n_states = self->diagram.n_states;
    uint32_t values[CW_MAX_STATES];
    for (unsigned state = 0; state < n_states; state++)
        values[state] = write_node(self, level - 1,
                                   cw_diagram_child(&self->diagram, node, CW_CELLS - level, state));
    fprintf(self->stream, "%u", level);
    for (unsigned state = 0; state < n_states; state++)
        fprintf(self->stream, " %u", values[state]);
    fputc('\n', self->stream);
    cw_diagram_check(&self->diagram, cw_map_put(&self->numbers, cw_pair(level, node), self->count));
    return self->count++;
}

cw_status cw_write_tree(const cw_compilation *job, FILE *stream)
{
    const cw_rule *rule = job->rule;
    const cw_neighborhood *declared = cw_rule_neighborhood(rule);
    const cw_neighborhood *written =
        declared->size <= cw_von_neumann.size ? &cw_von_neumann : &cw_moore;
    const unsigned levels = written->size;
    if (written != declared)
        cw_note(job->diags, CW_DIAG_LOSSY, cw_compilation_place(job),
                "a tree cannot be %s, so this one is %s, and has the inputs %s", declared->name,
                written->name, cw_block_order(written).text);
    uint8_t place_of[CW_CELLS];
    for (unsigned level = 1; level <= CW_CELLS; level++)
        place_of[cw_tree_cell(level)] = (uint8_t)(CW_CELLS - level);
    cw_text_builder nodes;
    CW_TRY(cw_text_begin(&nodes));
    writer self = {.stream = nodes.stream};
    cw_diagram_init(&self.diagram, cw_rule_states(rule), TREE_BUDGET);
    self.diagram.watcher = job->watcher;
    write_node(&self, levels,
               cw_diagram_translate(&self.diagram, cw_rule_diagram(rule), cw_rule_root(rule),
                                    &(cw_translation){.cells = place_of}));
    char *text;
    const cw_status status = cw_worse(cw_text_end(&nodes, &text),
                                      cw_compilation_check(job, self.diagram.status, "tree"));
    if (status == CW_OK) {
        cw_begin_definition(job, "@TREE", stream);
        fprintf(stream, "num_states=%u\nnum_neighbors=%u\nnum_nodes=%u\n%s", cw_rule_states(rule),
                levels - 1, self.count, text);
    }
    free(text);
    cw_map_clear(&self.numbers);
    cw_diagram_clear(&self.diagram);
    return status;
}
