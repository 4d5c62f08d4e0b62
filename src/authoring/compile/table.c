/* A rule as a Golly @TABLE. */
#include "authoring/compile/writers.h"
#include "base/array.h"

/* The sets of states that the lines have, each of which becomes a family of variables. */
typedef struct {
    const cw_cover *cover;
    cw_interner sets;
    cw_map most_uses; /* on one line, by the set's number */
} table_writer;

/* The states that a line accepts in one input. */
static cw_states entry_of(const cw_cover *cover, const cw_cover_line *line, unsigned input)
{
    for (unsigned i = 0; i < line->criterion_count; i++)
        if (line->criteria[i].feature.cell == cover->neighborhood->cells[input])
            return line->criteria[i].values;
    return input == 0 ? line->centres : cw_states_below(cover->n_states);
}

/* A variable that comes twice on a line is bound, so each use of a set has a number of its own. */
static unsigned use_of(const cw_cover *cover, const cw_cover_line *line, unsigned input)
{
    const cw_states set = entry_of(cover, line, input);
    unsigned use = 1;
    for (unsigned earlier = 0; earlier < input; earlier++) {
        const cw_states other = entry_of(cover, line, earlier);
        use += cw_states_same(&set, &other);
    }
    return use;
}

static cw_status list_sets(table_writer *self)
{
    const cw_cover *cover = self->cover;
    for (size_t i = 0; i < cover->count; i++) {
        for (unsigned input = 0; input < cover->neighborhood->size; input++) {
            const cw_states set = entry_of(cover, &cover->lines[i], input);
            uint32_t number;
            uint32_t most = 0;
            if (cw_states_count(&set) == 1)
                continue;
            CW_TRY(cw_intern(&self->sets, &set, &number));
            cw_map_get(&self->most_uses, number, &most);
            CW_TRY(cw_map_put(&self->most_uses, number,
                              CW_MAX(most, use_of(cover, &cover->lines[i], input))));
        }
    }
    return CW_OK;
}

/* A set is called a, b ... z, aa ..., or `any`. */
static void write_name(const table_writer *self, uint32_t set, unsigned use, FILE *stream)
{
    enum { LETTERS = 26 };
    char name[16] = "";
    char *start = name + sizeof name - 1;
    for (size_t left = set + (size_t)1; left > 0; left = (left - 1) / LETTERS)
        *--start = (char)('a' + (left - 1) % LETTERS);
    const bool is_any = cw_states_count(cw_interned(&self->sets, set)) == self->cover->n_states;
    fprintf(stream, "%s%s%u", is_any ? "any" : start,
            !is_any && strcmp(start, "any") == 0 ? "_" : "", use);
}

static void write_members(const cw_states *set, FILE *stream)
{
    for (unsigned state = 0, written = 0; state < CW_MAX_STATES; state++)
        if (cw_states_has(set, state))
            fprintf(stream, "%s%u", written++ ? "," : "", state);
}

static void write_variables(const table_writer *self, uint32_t set, FILE *stream)
{
    uint32_t most_uses = 0;
    cw_map_get(&self->most_uses, set, &most_uses);
    for (unsigned use = 1; use <= most_uses; use++) {
        fputs("var ", stream);
        write_name(self, set, use, stream);
        fputs("={", stream);
        if (use > 1)
            write_name(self, set, 1, stream);
        else
            write_members(cw_interned(&self->sets, set), stream);
        fputs("}\n", stream);
    }
}

static void write_line(const table_writer *self, const cw_cover_line *line, FILE *stream)
{
    for (unsigned input = 0; input < self->cover->neighborhood->size; input++) {
        const cw_states set = entry_of(self->cover, line, input);
        uint32_t number;
        if (cw_interner_find(&self->sets, &set, &number))
            write_name(self, number, use_of(self->cover, line, input), stream);
        else
            write_members(&set, stream);
        fputc(',', stream);
    }
    fprintf(stream, "%u\n", line->result.value);
}

static cw_status write_cover(const cw_cover *cover, FILE *stream)
{
    table_writer self = {.cover = cover, .sets.record_size = sizeof(cw_states)};
    const cw_status status = list_sets(&self);
    fprintf(stream, "n_states:%u\nneighborhood:%s\nsymmetries:%s\n", cover->n_states,
            cover->neighborhood->name, cover->symmetry->name);
    for (uint32_t set = 0; set < self.sets.count; set++)
        write_variables(&self, set, stream);
    for (size_t i = 0; i < cover->count; i++)
        write_line(&self, &cover->lines[i], stream);
    cw_interner_clear(&self.sets);
    cw_map_clear(&self.most_uses);
    return status;
}

/* Whether the rule is a table, and reading it gave no warning that Golly refuses it. */
static bool has_table_for_golly(const cw_compilation *job)
{
    for (size_t i = 0; i < job->diags->count; i++)
        if (job->diags->items[i].code == CW_DIAG_GOLLY_REFUSES)
            return false;
    return cw_rule_table(job->rule) != NULL;
}

/* Bound variables, which a cover never has, can make an author's own lines far fewer. */
static bool own_lines_are_better(const cw_table *own, cw_status covering, const cw_cover *cover)
{
    return covering == CW_ERR_LIMIT || (covering == CW_OK && cover->symmetry == own->symmetry &&
                                        cover->count > own->transition_count);
}

cw_status cw_write_table(const cw_compilation *job, FILE *stream)
{
    if (!cw_rule_neighborhood(job->rule))
        return cw_write_tiled_table(job, stream);
    const cw_cover_task task = {.diagram = cw_rule_diagram(job->rule),
                                .function = cw_rule_root(job->rule),
                                .neighborhood = cw_rule_neighborhood(job->rule),
                                .for_table = true,
                                .watcher = job->watcher};
    cw_cover cover;
    cw_status status = cw_minimise(&task, &cover);
    if (has_table_for_golly(job) &&
        own_lines_are_better(cw_rule_table(job->rule), status, &cover)) {
        cw_copy_own_table(job, stream);
        cw_note(job->diags, CW_DIAG_LIMIT, cw_compilation_place(job),
                "no shorter table was found, so the rule's own is kept");
        status = CW_OK;
    } else if (status == CW_OK) {
        cw_begin_definition(job, "@TABLE", stream);
        status = write_cover(&cover, stream);
    }
    cw_cover_clear(&cover);
    return cw_compilation_check(job, status, "table");
}
