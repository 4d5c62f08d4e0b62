/* A rule of blocks or triangles as a Golly @TABLE. */
#include <stdlib.h>

#include "authoring/compile/writers.h"
#include "authoring/margolus.h"

enum { MOST_NEIGHBORS = 12 };

/* A bit for each of a table's neighbours that a triangle which points down counts once. */
static unsigned counted_neighbors(const cw_sums *pointing_down)
{
    unsigned counted = 0;
    for (unsigned i = 0; i < MOST_NEIGHBORS; i++) {
        const cw_offset place = cw_triangle_table_offset(i + 1);
        counted |= (unsigned)(cw_neighbor_weight(pointing_down, place.dx, place.dy) == 1) << i;
    }
    return counted;
}

bool cw_has_tiled_table(const cw_rule *rule)
{
    const cw_stencil *stencil = cw_rule_stencil(rule);
    const cw_sums *sums = cw_rule_sums(cw_rule_phase(rule, 0, 0, 0));
    if (!cw_rule_source(rule) && (cw_rule_is_alternating(rule) || !sums))
        return false;
    if (cw_rule_source(rule) || stencil->tiling != CW_TRIANGLES)
        return stencil->period.x > 1;
    return cw_counts_state_one(sums) &&
           (size_t)__builtin_popcount(counted_neighbors(sums)) + 1 == sums->size;
}

/* `counted` and `alive` have a bit for each of the line's neighbours: whether the rule counts it,
 * and whether it is alive. */
typedef struct {
    unsigned neighbors, counted, alive;
} triangle_line;

static void write_triangle_line(unsigned own, triangle_line line, unsigned next, FILE *stream)
{
    fprintf(stream, "%u", own);
    for (unsigned i = 0; i < line.neighbors; i++) {
        if (line.alive >> i & 1)
            fputs(",1", stream);
        else
            fprintf(stream, ",%s%u", line.counted >> i & 1 ? "other" : "any", i + 1);
    }
    fprintf(stream, ",%u\n", next);
}

/* Declares a variable for each neighbour that has a bit in `used`. */
static void write_variables(const char *name, unsigned used, unsigned n_states, bool has_one,
                            FILE *stream)
{
    if (used == 0)
        return;
    const unsigned first = (unsigned)__builtin_ctz(used) + 1;
    fprintf(stream, "var %s%u={0", name, first);
    for (unsigned state = has_one ? 1 : 2; state < n_states; state++)
        fprintf(stream, ",%u", state);
    fputs("}\n", stream);
    for (unsigned i = first; i < MOST_NEIGHBORS; i++)
        if (used >> i & 1)
            fprintf(stream, "var %s%u={%s%u}\n", name, i + 1, name, first);
}

/* A bit for each neighbour that some line gives as "other" or as "any". */
typedef struct {
    unsigned others, anys;
} used_variables;

/* A rule that counts all of a table's neighbours needs a line for each count, and any other a line
 * for each set of live neighbours. With no stream, this only finds the variables. */
static used_variables write_triangle_lines(const cw_sums *pointing_down, triangle_line shape,
                                           FILE *stream)
{
    const unsigned all = (1U << shape.neighbors) - 1;
    used_variables used = {0, 0};
    for (unsigned own = 0; own < pointing_down->n_states; own++) {
        const unsigned asked = cw_sums_ladder(pointing_down, own).count > 1 ? shape.counted : 0;
        for (unsigned alive = 0; alive <= asked;
             alive = shape.counted == all ? 2 * alive + 1 : alive + 1) {
            const unsigned next = cw_next_at_sum(pointing_down, own, __builtin_popcount(alive));
            if (alive & ~asked || next == own)
                continue;
            used = (used_variables){used.others | (asked & ~alive), used.anys | (all & ~asked)};
            if (stream)
                write_triangle_line(own, (triangle_line){shape.neighbors, asked, alive}, next,
                                    stream);
        }
    }
    return used;
}

static void write_triangles(const cw_sums *pointing_down, FILE *stream)
{
    enum { EDGES = 3 };
    const unsigned counted = counted_neighbors(pointing_down);
    const triangle_line shape = {counted >> EDGES ? MOST_NEIGHBORS : EDGES, counted, 0};
    fprintf(stream, "neighborhood:triangular%s\nsymmetries:%s\n",
            shape.neighbors == EDGES ? "VonNeumann" : "Moore",
            counted == (1U << shape.neighbors) - 1 ? "permute" : "none");
    const used_variables used = write_triangle_lines(pointing_down, shape, NULL);
    write_variables("other", used.others, pointing_down->n_states, false, stream);
    write_variables("any", used.anys, pointing_down->n_states, true, stream);
    write_triangle_lines(pointing_down, shape, stream);
}

cw_status cw_write_tiled_table(const cw_compilation *job, FILE *stream)
{
    if (cw_syntax_section(cw_rule_syntax(job->rule), CW_SECTION_TABLE)) {
        cw_copy_own_table(job, stream);
        return CW_OK;
    }
    cw_begin_definition(job, "@TABLE", stream);
    fprintf(stream, "n_states:%u\n", cw_rule_states(job->rule));
    if (!cw_write_lines_if_margolus(job->rule, stream))
        write_triangles(cw_rule_sums(cw_rule_phase(job->rule, 0, 0, 0)), stream);
    cw_note(job->diags, CW_DIAG_GOLLY_REFUSES, CW_NOWHERE,
            "Golly runs this table only once its script RuleTableToTree has converted it");
    return CW_OK;
}
