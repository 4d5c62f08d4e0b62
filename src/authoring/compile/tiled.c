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

static void write_triangle_variables(unsigned n_states, unsigned neighbors, FILE *stream)
{
    fputs("var other1={0", stream);
    for (unsigned state = 2; state < n_states; state++)
        fprintf(stream, ",%u", state);
    fputs("}\nvar any1={1,other1}\n", stream);
    for (unsigned i = 2; i <= neighbors; i++)
        fprintf(stream, "var other%u={other1}\nvar any%u={any1}\n", i, i);
}

/* A rule that counts all of a table's neighbours needs a line for each count, and any other a line
 * for each set of live neighbours. */
static void write_triangles(const cw_sums *pointing_down, FILE *stream)
{
    enum { EDGES = 3 };
    const unsigned counted = counted_neighbors(pointing_down);
    const unsigned neighbors = counted >> EDGES ? MOST_NEIGHBORS : EDGES;
    const bool permutes = counted == (1U << neighbors) - 1;
    fprintf(stream, "neighborhood:triangular%s\nsymmetries:%s\n",
            neighbors == EDGES ? "VonNeumann" : "Moore", permutes ? "permute" : "none");
    write_triangle_variables(pointing_down->n_states, neighbors, stream);
    for (unsigned own = 0; own < pointing_down->n_states; own++) {
        const unsigned asked = cw_sums_ladder(pointing_down, own).count > 1 ? counted : 0;
        for (unsigned alive = 0; alive <= asked; alive = permutes ? 2 * alive + 1 : alive + 1) {
            const unsigned next = cw_next_at_sum(pointing_down, own, __builtin_popcount(alive));
            if (!(alive & ~asked) && next != own)
                write_triangle_line(own, (triangle_line){neighbors, asked, alive}, next, stream);
        }
    }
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
