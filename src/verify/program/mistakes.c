/* Imitates the mistakes that programs commonly have, to find the one that a program acts like. */
#include "verify/program/program.h"
#include <string.h>

typedef struct {
    const char *finding;
    int extra_steps;
    uint32_t counts;   /* bit 9 * own + n: whether a cell with n live neighbours is alive next */
    bool is_life_like; /* the program follows `counts`, and not the rule */
    bool has_other_edges, transposes_input, transposes_output, updates_in_place, keeps_border,
        clears_border;
} common_mistake;

enum { COUNTS = 9, MOST_NEIGHBORS = 256 };

typedef struct {
    const cw_rule *rule;
    const cw_renaming *renaming;
    const cw_program_sample *samples;
    size_t count;
} observations;

static uint8_t next_state(const cw_rule *rule, const common_mistake *mistake, cw_board board,
                          bool wraps, cw_point cell)
{
    const bool on_border =
        cell.x == 0 || cell.y == 0 || cell.x + 1 == board.width || cell.y + 1 == board.height;
    if (on_border && (mistake->keeps_border || mistake->clears_border))
        return mistake->keeps_border ? cell.state : 0;
    uint8_t surroundings[MOST_NEIGHBORS];
    cw_board_look_round(board, wraps, cell.x, cell.y, cw_rule_stencil(rule), surroundings);
    if (!mistake->is_life_like)
        return (uint8_t)cw_rule_next(rule, surroundings);
    unsigned count = 0;
    for (int i = 1; i < COUNTS; i++)
        count += surroundings[i] > 0;
    return mistake->counts >> ((cell.state > 0 ? COUNTS : 0) + count) & 1;
}

/* `spare` has room for the board. */
static void transpose(cw_board *board, uint8_t *spare)
{
    memcpy(spare, board->cells, cw_board_size(*board));
    for (int64_t i = 0; i < board->width * board->height; i++)
        board->cells[i % board->width * board->height + i / board->width] = spare[i];
    *board = (cw_board){board->height, board->width, board->cells};
}

static bool imitates(const observations *seen, const common_mistake *mistake,
                     const cw_program_sample *sample)
{
    uint8_t cells[CW_MOST_SAMPLE_CELLS];
    uint8_t spare[CW_MOST_SAMPLE_CELLS];
    const cw_trial *trial = &sample->trial;
    const size_t size = cw_board_size(trial->start);
    cw_board board = {trial->start.width, trial->start.height,
                      memcpy(cells, trial->start.cells, size)};
    const bool wraps = (trial->topology == CW_TORUS) != mistake->has_other_edges;
    if (mistake->transposes_input)
        transpose(&board, spare);
    for (int64_t left = (int64_t)trial->steps + mistake->extra_steps; left > 0; left--) {
        const cw_board before = {board.width, board.height,
                                 mistake->updates_in_place ? cells : memcpy(spare, cells, size)};
        for (int64_t i = 0; i < board.width * board.height; i++)
            cells[i] = next_state(seen->rule, mistake, before, wraps,
                                  (cw_point){i % board.width, i / board.width, cells[i]});
    }
    if (mistake->transposes_output)
        transpose(&board, spare);
    cw_board_rename(board, seen->renaming);
    return cw_boards_same(board, sample->result);
}

static bool explains_all(const observations *seen, const common_mistake *mistake)
{
    for (size_t i = 0; i < seen->count; i++)
        if (!imitates(seen, mistake, &seen->samples[i]))
            return false;
    return true;
}

/* The rule as Life-like `counts`, judging only by cells in states 0 and 1. The rule must have the
 * eight nearest neighbours. */
static uint32_t counts_of(const observations *seen)
{
    uint32_t counts = 0;
    for (unsigned bit = 0; bit < 2 * COUNTS; bit++) {
        uint8_t surroundings[COUNTS] = {bit >= COUNTS};
        memset(surroundings + 1, 1, bit % COUNTS);
        counts |= (uint32_t)(seen->renaming->to[cw_rule_next(seen->rule, surroundings)] > 0) << bit;
    }
    return counts;
}

static void write_counts(uint32_t counts, FILE *stream)
{
    for (unsigned bit = 0; bit < 2 * COUNTS; bit++) {
        fputs(bit == 0 ? "B" : bit == COUNTS ? "/S" : "", stream);
        if (counts >> bit & 1)
            fprintf(stream, "%u", bit % COUNTS);
    }
}

/* Tries the Life-like rules with up to two counts changed, the nearest first, and the one that
 * counts the cell itself. */
static void try_nearby_rules(const observations *seen, FILE *stream)
{
    const uint32_t own = counts_of(seen);
    const uint32_t births = (1U << COUNTS) - 1;
    common_mistake mistake = {.is_life_like = true,
                              .counts = (own & births) | (own >> 1 & ~births)};
    const bool counts_itself = explains_all(seen, &mistake);
    bool is_found = counts_itself;
    for (int changes = 0; changes <= 2; changes++) {
        for (uint32_t change = 0; !is_found && change < 1U << 2 * COUNTS; change++) {
            mistake.counts = own ^ change;
            is_found = __builtin_popcount(change) == changes && explains_all(seen, &mistake);
        }
    }
    if (!is_found)
        return;
    fputs(counts_itself
              ? "the likely mistake: it counts a cell among its own neighbours, and so runs "
              : "the likely mistake: it would pass under the rule ",
          stream);
    write_counts(mistake.counts, stream);
    fputs(mistake.counts == own ? ", which has no further states\n" : "\n", stream);
}

void cw_write_likely_mistake(const cw_program_test *test, const cw_program_sample samples[],
                             size_t count, FILE *stream)
{
    const cw_rule *rule = cw_automaton_rule(test->automaton);
    const cw_stencil *stencil = cw_rule_stencil(rule);
    if (count == 0 || stencil->size > MOST_NEIGHBORS || !cw_rule_is_uniform(rule))
        return;
    const common_mistake mistakes[] = {
        {samples[0].trial.topology == CW_TORUS
             ? "its edges do not wrap round; it would pass on a plane"
             : "its edges wrap round; it would pass on a torus",
         .has_other_edges = true},
        {"it prints rows and columns swapped", .transposes_output = true},
        {"it reads rows and columns swapped", .transposes_input = true},
        {"it has x and y swapped", .transposes_input = true, .transposes_output = true},
        {"it updates cells in place, so later cells see the new states of earlier ones",
         .updates_in_place = true},
        {"it is a generation behind", .extra_steps = -1},
        {"it is a generation ahead", .extra_steps = 1},
        {"it leaves the cells on the border as they are", .keeps_border = true},
        {"it clears the cells on the border", .clears_border = true},
    };
    const observations seen = {rule, test->renaming, samples, count};
    for (size_t i = 0; i < CW_COUNT(mistakes); i++) {
        if (explains_all(&seen, &mistakes[i])) {
            fprintf(stream, "the likely mistake: %s\n", mistakes[i].finding);
            return;
        }
    }
    if (stencil->size == COUNTS && stencil->centre == 0 && stencil->reach == 1)
        try_nearby_rules(&seen, stream);
}
