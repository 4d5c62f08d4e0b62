/* A rule as a Golly @TABLE. */
#include "analysis/cover.h"
#include "base/array.h"

/* A set is a, b ... z, aa ..., or `any`, and each of its uses on a line has a number of its own. */
static void write_name(const cw_table *table, size_t variable, unsigned use, FILE *stream)
{
    enum { LETTERS = 26 };
    char name[16] = "";
    char *start = name + sizeof name - 1;
    for (size_t left = variable + 1; left > 0; left = (left - 1) / LETTERS)
        *--start = (char)('a' + (left - 1) % LETTERS);
    const bool is_any = table->variables[variable].count == table->n_states;
    fprintf(stream, "%s%s%u", is_any ? "any" : start,
            !is_any && strcmp(start, "any") == 0 ? "_" : "", use);
}

static unsigned uses_in(const cw_transition *line, unsigned inputs, size_t variable)
{
    unsigned uses = 0;
    for (unsigned input = 0; input < inputs; input++)
        uses += line->inputs[input].variable == (int32_t)variable;
    return uses;
}

static void write_variable(const cw_table *table, size_t variable, FILE *stream)
{
    unsigned most_uses = 0;
    for (size_t i = 0; i < table->transition_count; i++)
        most_uses =
            CW_MAX(most_uses, uses_in(&table->transitions[i], table->neighborhood->size, variable));
    for (unsigned use = 1; use <= most_uses; use++) {
        fputs("var ", stream);
        write_name(table, variable, use, stream);
        fputs("={", stream);
        if (use > 1)
            write_name(table, variable, 1, stream);
        for (unsigned i = 0; use == 1 && i < table->variables[variable].count; i++)
            fprintf(stream, "%s%u", i ? "," : "", table->variables[variable].values[i]);
        fputs("}\n", stream);
    }
}

static void write_line(const cw_table *table, const cw_transition *line, FILE *stream)
{
    for (unsigned input = 0; input < table->neighborhood->size; input++) {
        const int32_t variable = line->inputs[input].variable;
        if (variable == CW_NO_VARIABLE)
            fprintf(stream, "%u", line->inputs[input].state);
        else
            write_name(table, (size_t)variable, uses_in(line, input + 1, (size_t)variable), stream);
        fputc(',', stream);
    }
    fprintf(stream, "%u\n", line->output.state);
}

cw_status cw_write_table(const cw_compilation *job, FILE *stream)
{
    cw_table table = {0};
    const cw_status status = cw_cover_rule(job, &table);
    if (status == CW_OK) {
        fprintf(stream, "@TABLE\nn_states:%u\nneighborhood:%s\nsymmetries:%s\n", table.n_states,
                table.neighborhood->name, table.symmetry->name);
        for (size_t variable = 0; variable < table.variable_count; variable++)
            write_variable(&table, variable, stream);
        for (size_t i = 0; i < table.transition_count; i++)
            write_line(&table, &table.transitions[i], stream);
    }
    cw_table_clear(&table);
    return status;
}
