#include "verify/draft/cases.h"

#include <stdlib.h>
#include <string.h>

#include "authoring/compile/compile.h"
#include "authoring/pin/mutants.h"
#include "base/array.h"
#include "rule/chance.h"
#include "rule/pin/examples.h"
#include "verify/suite/yaml_write.h"

/* Each mutant takes time in proportion to the whole rule. So a rule with more lines than this gets
 * one transition for each line instead. */
enum { MOST_LINES_MUTATED = 32 };

typedef struct {
    size_t line;  /* of the rule's file, which the transition tests */
    size_t order; /* in which it was found */
    unsigned next;
    uint8_t *cells; /* its surroundings */
} transition;

typedef struct {
    const cw_rule *rule;
    cw_watcher watcher;
    FILE *stream;
    size_t written;   /* cases */
    cw_diags ignored; /* an example that cannot be made is left out */
    transition *found;
    size_t count, capacity;
} collector;

static void begin_case(collector *self)
{
    fputs(self->written++ == 0 ? "cases:\n  - " : "  - ", self->stream);
}

static cw_status add_transition(collector *self, size_t line, const uint8_t cells[], unsigned next)
{
    const size_t size = cw_rule_stencil(self->rule)->size;
    CW_TRY(CW_RESERVE(self->found, self->capacity, self->count + 1));
    uint8_t *copy = malloc(size);
    if (!copy)
        return CW_ERR_MEMORY;
    self->found[self->count] = (transition){line, self->count, next, memcpy(copy, cells, size)};
    self->count++;
    return CW_OK;
}

static cw_status catch_mutant(void *context, const cw_mutant *mutant)
{
    collector *self = context;
    bool is_needed = mutant->example != NULL;
    for (size_t i = 0; is_needed && i < self->count; i++)
        is_needed = cw_rule_next(mutant->rule, self->found[i].cells) == self->found[i].next;
    return is_needed ? add_transition(self, mutant->line, mutant->example,
                                      cw_rule_next(self->rule, mutant->example))
                     : CW_OK;
}

static cw_status reach_clause(void *context, cw_decision decision, const uint8_t surroundings[])
{
    collector *self = context;
    const cw_slice clause = cw_rule_clause(self->rule, decision.clause);
    const double done = (double)self->count / (double)cw_rule_clause_count(self->rule);
    return cw_go_on(&self->watcher, done)
               ? add_transition(self, cw_rule_line_number(self->rule, clause), surroundings,
                                decision.next)
               : CW_ERR_STOPPED;
}

static int by_line(const void *first, const void *second)
{
    const transition *a = first;
    const transition *b = second;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Writes the surroundings as rows with the cell in the middle, which stay valid if the rule is
 * rewritten for another neighbourhood. */
static cw_status write_rows(const cw_stencil *stencil, const uint8_t cells[], FILE *stream)
{
    const int64_t width = 2 * stencil->reach + 1;
    const int64_t height = stencil->tiling == CW_SINGLE_ROWS ? 1 : width;
    const cw_board rows = cw_board_of_surroundings(stencil, cells, width, height);
    if (!rows.cells)
        return CW_ERR_MEMORY;
    for (int64_t i = 0; i < width * height; i++)
        fprintf(stream, "%s%u", i == 0 ? "[[" : i % width == 0 ? "], [" : ",", rows.cells[i]);
    fputs("]]", stream);
    free(rows.cells);
    return CW_OK;
}

/* `names_lines` is false if the lines are those of a table that the user has never seen. */
static cw_status write_transitions(collector *self, bool names_lines)
{
    const cw_rule *rule = self->rule;
    cw_status status = cw_rule_clause_count(rule) > MOST_LINES_MUTATED
                           ? cw_rule_visit_examples(rule, reach_clause, self)
                           : cw_visit_compared_mutants(rule, self->watcher, catch_mutant, self);
    if (self->count > 0)
        qsort(self->found, self->count, sizeof *self->found, by_line);
    for (size_t i = 0; i < self->count; i++) {
        const transition *each = &self->found[i];
        begin_case(self);
        fputc('{', self->stream);
        if (names_lines)
            fprintf(self->stream, "name: line %zu, ", each->line);
        fputs("transition: ", self->stream);
        status = cw_worse(status, write_rows(cw_rule_stencil(rule), each->cells, self->stream));
        fprintf(self->stream, ", next: %u}\n", each->next);
        free(each->cells);
    }
    free(self->found);
    return status;
}

enum { RANDOM_GRIDS = 3, STEPS = 8, MOST_REACH_FOR_RANDOM_GRIDS = 24 };

/* The grids have a quarter, a half and three quarters of their cells alive. */
static cw_board make_random_grid(unsigned number, int side, unsigned n_states)
{
    const cw_board board = cw_board_new(side, side);
    for (size_t i = 0; board.cells && i < cw_board_size(board); i++) {
        const uint64_t bits = cw_draw_mix(cw_draw_moment(number, i));
        if (bits % (RANDOM_GRIDS + 1) < number)
            board.cells[i] = (uint8_t)(1 + (bits >> 32) % (n_states - 1));
    }
    return board;
}

static cw_status write_random_run(collector *self, cw_automaton *automaton, unsigned number)
{
    enum { INDENT = 6, ROOM = 12 };
    const cw_rule *rule = self->rule;
    const int side = (int)cw_round_up(ROOM + 2 * (size_t)cw_rule_stencil(rule)->reach, 4);
    const cw_trial trial = {make_random_grid(number, side, cw_rule_states(rule)), CW_TORUS, STEPS};
    CW_TRY(trial.start.cells ? CW_OK : CW_ERR_MEMORY);
    const cw_world_options options = {.watcher = self->watcher, .has_seed = true, .seed = number};
    cw_world *world;
    cw_summary summary;
    cw_summary_init(&summary);
    cw_status status = cw_trial_world(automaton, &trial, &options, &self->ignored, &world);
    if (status == CW_OK)
        status = cw_pattern_summarise(cw_world_pattern(world), &summary);
    if (status == CW_OK) {
        begin_case(self);
        fprintf(self->stream, "name: random grid %u\n    grid: T%d,%d\n", number, side, side);
        if (cw_rule_traits_of(rule).has_chance)
            fprintf(self->stream, "    seed: %u\n", number);
        fputs("    start: ", self->stream);
        cw_yaml_write_board(trial.start, INDENT, self->stream);
        fprintf(self->stream, "    expect: {%d: {digest: \"%s\"}}\n", STEPS, summary.digest);
    }
    cw_summary_clear(&summary);
    cw_world_free(world);
    free(trial.start.cells);
    return status;
}

static bool ends_work(cw_status status)
{
    return status == CW_ERR_MEMORY || status == CW_ERR_STOPPED;
}

/* A grid that the rule cannot be run on is left out. */
static cw_status write_random_runs(collector *self)
{
    if (cw_rule_stencil(self->rule)->reach > MOST_REACH_FOR_RANDOM_GRIDS)
        return CW_OK;
    cw_automaton *automaton = NULL;
    cw_status status =
        cw_automaton_borrow(self->rule, &(cw_world_options){0}, &self->ignored, &automaton);
    for (unsigned number = 1; automaton && !ends_work(status) && number <= RANDOM_GRIDS; number++)
        status = write_random_run(self, automaton, number);
    cw_automaton_release(automaton);
    return ends_work(status) ? status : CW_OK;
}

cw_status cw_write_example_cases(const cw_rule *rule, cw_watcher watcher, FILE *stream)
{
    collector self = {rule, watcher, .stream = stream};
    cw_rule *table = NULL;
    cw_status status = CW_OK;
    if (cw_rule_is_uniform(rule) && !cw_rule_has_mutants(rule))
        status = cw_compile_to_table(rule, &self.ignored, &table);
    self.rule = table ? table : rule;
    if (status == CW_OK && cw_rule_is_uniform(rule))
        status = write_transitions(&self, !table);
    else if (status != CW_ERR_MEMORY)
        status = write_random_runs(&self);
    cw_rule_free(table);
    cw_diags_clear(&self.ignored);
    return status;
}
