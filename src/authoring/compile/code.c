/* A rule for other programs: as a raw lookup table, as C, and as a Graphviz drawing. */
#include "authoring/compile/writers.h"
#include "kernel/layers.h"

cw_status cw_write_lookup_table(const cw_compilation *job, FILE *stream)
{
    enum { ENTRIES_BETWEEN_CHECKS = 1 << 16 };
    const cw_rule *rule = job->rule;
    const cw_neighborhood *neighborhood = cw_rule_neighborhood(rule);
    uint64_t size = 1;
    for (unsigned input = 0; input < neighborhood->size && size <= CW_MAX_EXPANDED_CELLS; input++)
        size *= cw_rule_states(rule);
    if (size > CW_MAX_EXPANDED_CELLS)
        return cw_error(job->diags, CW_DIAG_LIMIT, CW_NOWHERE,
                        "the lookup table would have %u^%u entries, and the limit is %lu",
                        cw_rule_states(rule), neighborhood->size, CW_MAX_EXPANDED_CELLS);
    uint8_t cells[CW_CELLS] = {0};
    for (uint64_t index = 0; index < size; index++) {
        if (index % ENTRIES_BETWEEN_CHECKS == 0 &&
            !cw_go_on(&job->watcher, (double)index / (double)size))
            return CW_ERR_STOPPED;
        putc_unlocked(
            (int)cw_leaf_value(cw_diagram_follow(cw_rule_diagram(rule), cw_rule_root(rule), cells)),
            stream);
        for (unsigned input = neighborhood->size; input-- > 0;) {
            uint8_t *digit = &cells[neighborhood->cells[input]];
            *digit = (uint8_t)((*digit + 1U) % cw_rule_states(rule));
            if (*digit != 0)
                break;
        }
    }
    return CW_OK;
}

static void write_identifier(const char *name, FILE *stream)
{
    fputs(cw_is_letter(name[0]) ? "" : "rule_", stream);
    for (; *name != '\0'; name++)
        fputc(cw_is_letter(*name) || cw_is_digit(*name) ? *name : '_', stream);
}

static void write_array(const char *name, const uint32_t values[], size_t count, FILE *stream)
{
    enum { PER_LINE = 12 };
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = values[i] > highest ? values[i] : highest;
    fprintf(stream, "    static const unsigned %s %s[%zu] = {",
            highest <= UINT8_MAX    ? "char"
            : highest <= UINT16_MAX ? "short"
                                    : "long",
            name, count);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%s%u,", i % PER_LINE ? " " : "\n        ", values[i]);
    fputs("\n    };\n", stream);
}

static void write_function(const cw_compilation *job, const cw_layers *layers, FILE *stream)
{
    const cw_neighborhood *neighborhood = cw_rule_neighborhood(job->rule);
    fprintf(stream,
            "/* The next state of a cell. `cells` holds %s, each from 0 to %u. */\nunsigned char ",
            cw_block_order(neighborhood).text, layers->n_states - 1);
    write_identifier(job->name, stream);
    fprintf(stream, "_next(const unsigned char cells[%u])\n{\n", neighborhood->size);
    write_array("first", layers->first, layers->n_states, stream);
    if (layers->depth > 0) {
        uint32_t classes[CW_MAX_STATES];
        for (unsigned state = 0; state < layers->n_states; state++)
            classes[state] = layers->class_of[state];
        write_array("class_of", classes, layers->n_states, stream);
        write_array("steps", layers->steps, layers->layer_starts[layers->depth], stream);
    }
    fputs("    unsigned long node = first[cells[0]];\n", stream);
    for (unsigned layer = 0; layer < layers->depth; layer++)
        for (unsigned input = 1; input < neighborhood->size; input++)
            if (neighborhood->cells[input] == layers->cells[layer])
                fprintf(stream, "    node = steps[node + class_of[cells[%u]]];\n", input);
    fputs("    return (unsigned char)node;\n}\n", stream);
}

cw_status cw_write_c(const cw_compilation *job, FILE *stream)
{
    cw_layers layers;
    const cw_status status =
        cw_layers_build(cw_rule_diagram(job->rule), cw_rule_root(job->rule), &layers);
    if (status == CW_OK)
        write_function(job, &layers, stream);
    cw_layers_clear(&layers);
    return status;
}

/* One edge for all the states that lead to one child. */
static void write_edges(const cw_diagram *diagram, cw_node node, cw_states *results, FILE *stream)
{
    const cw_node *children = cw_diagram_record(diagram, node)->children;
    cw_states drawn = {{0}};
    for (unsigned first = 0; first < diagram->n_states; first++) {
        if (cw_states_has(&drawn, first))
            continue;
        const cw_node child = children[first];
        cw_states states = {{0}};
        for (unsigned state = first; state < diagram->n_states; state++)
            if (children[state] == child)
                cw_states_add(&states, state);
        cw_states_unite(&drawn, &states);
        if (cw_is_leaf(child))
            cw_states_add(results, cw_leaf_value(child));
        fprintf(stream, "    n%u -> %c%u [label=\"%s\"];\n", node, cw_is_leaf(child) ? 's' : 'n',
                cw_leaf_value(child), cw_states_text(&states).text);
    }
}

cw_status cw_write_dot(const cw_compilation *job, FILE *stream)
{
    const cw_rule *rule = job->rule;
    cw_states results = cw_is_leaf(cw_rule_root(rule))
                            ? cw_states_only(cw_leaf_value(cw_rule_root(rule)))
                            : (cw_states){{0}};
    fputs("digraph \"", stream);
    write_identifier(job->name, stream);
    fputs("\" {\n", stream);
    for (cw_node node = (cw_node)cw_rule_diagram(rule)->nodes.count; node-- > 0;) {
        fprintf(stream, "    n%u [label=\"%s\"];\n", node,
                cw_directions[cw_diagram_cell(cw_rule_diagram(rule), node)].name);
        write_edges(cw_rule_diagram(rule), node, &results, stream);
    }
    for (unsigned state = 0; state < cw_rule_states(rule); state++)
        if (cw_states_has(&results, state))
            fprintf(stream, "    s%u [label=\"%u\", shape=box];\n", state, state);
    fputs("}\n", stream);
    return CW_OK;
}
