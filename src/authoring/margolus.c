#include "authoring/margolus.h"

#include <stdlib.h>
#include <string.h>

enum { CORNERS = 4, MOST_STATES_TRIED = 20 };

/* NW, NE, SW and SE. */
typedef struct {
    uint8_t states[CORNERS];
} square;

/* The block whose states are the digits of `number` in that base, NW the lowest. */
static square block_numbered(size_t number, unsigned base)
{
    square block;
    for (size_t cell = 0; cell < CORNERS; cell++, number /= base)
        block.states[cell] = (uint8_t)(number % base);
    return block;
}

/* The stencil of each corner is the block, in reading order. */
static square next_block(const cw_rule *rule, unsigned generation, square block)
{
    square next = block;
    for (unsigned place = 0; place < CORNERS; place++) {
        const cw_rule *corner = cw_rule_phase(rule, place % 2, place / 2, generation);
        next.states[cw_rule_stencil(corner)->centre] = (uint8_t)cw_rule_next(corner, block.states);
    }
    return next;
}

typedef struct {
    char text[CORNERS * sizeof "255,"];
} block_text;

static block_text text_of(square block)
{
    block_text text;
    sprintf(text.text, "%u,%u,%u,%u", block.states[0], block.states[1], block.states[2],
            block.states[3]);
    return text;
}

static size_t block_count(unsigned base)
{
    return (size_t)base * base * base * base;
}

static cw_status note_reversibility(const cw_rule *rule, cw_place place, cw_diags *diags)
{
    const unsigned base = cw_rule_block_states(rule);
    /* For each block: 1 + the number of the block that becomes it, or 0. */
    size_t *sources = malloc(block_count(base) * sizeof *sources);
    if (!sources)
        return CW_ERR_MEMORY;
    bool merges = false;
    for (unsigned generation = 0; !merges && generation < cw_rule_stencil(rule)->period.time;
         generation++) {
        memset(sources, 0, block_count(base) * sizeof *sources);
        for (size_t number = 0; !merges && number < block_count(base); number++) {
            const square block = block_numbered(number, base);
            const square next = next_block(rule, generation, block);
            size_t *source =
                &sources[((next.states[3] * base + next.states[2]) * base + next.states[1]) * base +
                         next.states[0]];
            merges = *source != 0;
            if (merges)
                cw_note(
                    diags, CW_DIAG_REVERSIBILITY, place,
                    "the rule is not reversible: the blocks %s and %s (NW,NE,SW,SE) both become %s",
                    text_of(block_numbered(*source - 1, base)).text, text_of(block).text,
                    text_of(next).text);
            *source = number + 1;
        }
    }
    if (!merges)
        cw_note(diags, CW_DIAG_REVERSIBILITY, place, "the rule is reversible");
    free(sources);
    return CW_OK;
}

static int population_of(square block)
{
    return (block.states[0] > 0) + (block.states[1] > 0) + (block.states[2] > 0) +
           (block.states[3] > 0);
}

/* Finds a block whose number of live cells changes. */
static bool find_leak(const cw_rule *rule, unsigned base, square *block, square *next)
{
    for (size_t i = 0; i < cw_rule_stencil(rule)->period.time * block_count(base); i++) {
        *block = block_numbered(i, base);
        *next = next_block(rule, (unsigned)(i / block_count(base)), *block);
        if (population_of(*block) != population_of(*next))
            return true;
    }
    return false;
}

cw_status cw_check_margolus(const cw_rule *rule, cw_diags *diags)
{
    const unsigned base = cw_rule_block_states(rule);
    if (base == 0)
        return CW_OK;
    const cw_place place = cw_in_file(cw_rule_source(rule) ? cw_rule_source(rule)->name : NULL);
    if (base > MOST_STATES_TRIED) {
        cw_note(
            diags, CW_DIAG_UNDECIDED, place,
            "the rule has too many states to tell whether it is reversible and conserves cells");
        return CW_OK;
    }
    CW_TRY(note_reversibility(rule, place, diags));
    square block;
    square next;
    if (!find_leak(rule, base, &block, &next))
        cw_note(diags, CW_DIAG_CONSERVATION, place, "the rule conserves the number of live cells");
    else if (!find_leak(cw_rule_as_stored(rule), base, &(square){{0}}, &(square){{0}}))
        cw_note(diags, CW_DIAG_CONSERVATION, place,
                "the rule conserves the number of live cells as they are stored, inverted in odd "
                "generations");
    else
        cw_note(diags, CW_DIAG_CONSERVATION, place,
                "the rule does not conserve live cells: the block %s (NW,NE,SW,SE) becomes %s",
                text_of(block).text, text_of(next).text);
    return CW_OK;
}

/* A block with a state above 1 is a wall, and no line matches it. */
bool cw_write_lines_if_margolus(const cw_rule *rule, FILE *stream)
{
    if (cw_rule_block_states(rule) == 0)
        return false;
    fputs("neighborhood:Margolus\nsymmetries:none\n", stream);
    for (size_t number = 0; number < 1U << CORNERS; number++) {
        const square from = block_numbered(number, 2);
        const square to = next_block(rule, 0, from);
        if (memcmp(&from, &to, sizeof to) != 0)
            fprintf(stream, "%s : %s\n", text_of(from).text, text_of(to).text);
    }
    return true;
}

bool cw_write_string_if_margolus(const cw_rule *rule, FILE *stream)
{
    if (cw_rule_block_states(rule) != 2)
        return false;
    for (size_t number = 0; number < 1U << CORNERS; number++) {
        const square next = next_block(rule, 0, block_numbered(number, 2));
        fprintf(stream, "%c%d", number ? ',' : 'M',
                next.states[0] + 2 * next.states[1] + 4 * next.states[2] + 8 * next.states[3]);
    }
    return true;
}
