/* How the deciding line of a table fits a block or, if no line does, which come nearest. */
#include <assert.h>

#include "os/stream.h"
#include "rule/table/model.h"

enum { MOST_MISSES = 3 };

/* The closest way in which a line fits a block. */
typedef struct {
    const cw_transition *line;
    cw_image image;
    unsigned wrong_entries; /* a bit for each; none if only its bound variables disagree */
} fit;

typedef struct {
    const cw_table *table;
    const uint8_t *cells;
} fitter;

static unsigned distance_of(const fit *miss)
{
    /* A line that is for another state of the cell counts as further off than any that is for this
     * one. */
    return (unsigned)__builtin_popcount(miss->wrong_entries) +
           (miss->wrong_entries & 1 ? CW_CELLS : 0);
}

static unsigned cell_under(const fitter *self, const fit *laid, unsigned entry)
{
    return self->table->neighborhood->cells[laid->image.input_of[entry]];
}

static fit lay_over(const fitter *self, const cw_transition *line, cw_image image)
{
    fit miss = {line, image, 0};
    for (unsigned entry = 0; entry < self->table->neighborhood->size; entry++) {
        const cw_states states = cw_entry_states(self->table, &line->inputs[entry], NULL);
        const unsigned cell = cell_under(self, &miss, entry);
        miss.wrong_entries |= (unsigned)!cw_states_has(&states, self->cells[cell]) << entry;
    }
    return miss;
}

static fit nearest_fit(const fitter *self, const cw_transition *line)
{
    const cw_table *table = self->table;
    if (table->symmetry->permute)
        return lay_over(self, line, cw_transition_best_pairing(table, line, self->cells));
    fit best = lay_over(self, line, table->images[0]);
    for (unsigned i = 1; i < table->image_count; i++) {
        const fit miss = lay_over(self, line, table->images[i]);
        best = distance_of(&miss) < distance_of(&best) ? miss : best;
    }
    return best;
}

/* Lists the nearest of the lines before number `end`, the nearest first, and returns how many. */
static size_t find_misses(const fitter *self, size_t end, fit misses[MOST_MISSES + 1])
{
    size_t count = 0;
    for (size_t i = 0; i < end; i++) {
        const fit miss = nearest_fit(self, &self->table->transitions[i]);
        size_t at = count;
        for (; at > 0 && distance_of(&miss) < distance_of(&misses[at - 1]); at--)
            misses[at] = misses[at - 1];
        misses[at] = miss;
        count += count < MOST_MISSES;
    }
    /* Once a line applies, those for other states need no mention at all. */
    const size_t fewest = end == self->table->transition_count;
    while (count > fewest && misses[count - 1].wrong_entries & 1)
        count--;
    return count;
}

typedef struct {
    char text[64];
} phrase;

static phrase image_phrase(const cw_table *table, const cw_image *image)
{
    const unsigned ring = table->neighborhood->size - 1;
    assert(ring >= 2);
    const unsigned turn = image->input_of[1] - 1U;
    const bool mirrored = ring > 2 && image->input_of[2] - 1U != (turn + 1) % ring;
    phrase said;
    if (memcmp(image, &table->images[0], table->neighborhood->size) == 0)
        stpcpy(said.text, "as written");
    else if (table->symmetry->permute)
        stpcpy(said.text, "with its neighbours in another order");
    else if (ring == 2 || (mirrored && turn == 0))
        stpcpy(said.text, "mirrored");
    else
        sprintf(said.text, "%sturned %u degrees clockwise", mirrored ? "mirrored, then " : "",
                360 / ring * turn);
    return said;
}

static bool is_first_use(const cw_transition *line, unsigned entry)
{
    for (unsigned earlier = 0; earlier < entry; earlier++)
        if (line->inputs[earlier].variable == line->inputs[entry].variable)
            return false;
    return line->inputs[entry].variable != CW_NO_VARIABLE;
}

/* The value of a variable that takes any state explains nothing. */
static bool is_wildcard(const cw_table *table, const cw_entry *entry)
{
    return entry->binding == CW_NOT_BOUND &&
           table->variables[entry->variable].count == table->n_states;
}

static void write_match(const fitter *self, const fit *match, FILE *stream)
{
    const char *separator = "; ";
    for (unsigned entry = 0; entry < self->table->neighborhood->size; entry++) {
        const cw_entry *input = &match->line->inputs[entry];
        if (!is_first_use(match->line, entry) || is_wildcard(self->table, input))
            continue;
        const unsigned cell = cell_under(self, match, entry);
        fprintf(stream, "%s%.*s = %u (%s)", separator, (int)input->text.length, input->text.at,
                self->cells[cell], cw_directions[cell].name);
        separator = ", ";
    }
}

static void write_miss(const fitter *self, const fit *miss, FILE *stream)
{
    if (miss->wrong_entries == 0)
        fputs("; a repeated variable would need different values", stream);
    for (unsigned entry = 0; entry < CW_CELLS; entry++) {
        if (!(miss->wrong_entries >> entry & 1))
            continue;
        const unsigned cell = cell_under(self, miss, entry);
        const cw_slice wanted = miss->line->inputs[entry].text;
        fprintf(stream, "; %s is %u, not %.*s", cw_directions[cell].name, self->cells[cell],
                (int)wanted.length, wanted.at);
    }
}

static cw_status describe(const fitter *self, const fit *laid,
                          void (*write)(const fitter *, const fit *, FILE *), char **how)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    fputs(image_phrase(self->table, &laid->image).text, builder.stream);
    write(self, laid, builder.stream);
    return cw_text_end(&builder, how);
}

static cw_status explain_match(const fitter *self, const fit *match, cw_reasons *reasons)
{
    json_t *values = json_object();
    for (unsigned entry = 0; entry < self->table->neighborhood->size; entry++)
        if (is_first_use(match->line, entry))
            values = cw_json_set(values, match->line->inputs[entry].text,
                                 json_integer(self->cells[cell_under(self, match, entry)]));
    reasons->facts = json_pack("{ss so}", "symmetry", image_phrase(self->table, &match->image).text,
                               "variables", values);
    return reasons->facts ? describe(self, match, write_match, &reasons->how) : CW_ERR_MEMORY;
}

cw_status cw_table_reasons(const cw_rule *rule, const uint8_t cells[], cw_reasons *reasons)
{
    const fitter self = {rule->definition, cells};
    cw_match match;
    const bool matches = cw_table_match(self.table, cells, &match);
    fit misses[MOST_MISSES + 1];
    const size_t count =
        find_misses(&self, matches ? reasons->decision.clause : rule->clause_count, misses);
    for (size_t i = 0; i < count; i++) {
        char *how = NULL;
        CW_TRY(describe(&self, &misses[i], write_miss, &how));
        CW_TRY(cw_reasons_add_miss(
            reasons, rule, misses[i].line->text, how,
            json_pack("{si}", "wrong_cells", __builtin_popcount(misses[i].wrong_entries))));
    }
    return matches ? explain_match(&self, &(fit){match.transition, match.image, 0}, reasons)
                   : CW_OK;
}
