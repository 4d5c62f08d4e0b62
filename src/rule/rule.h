/* A rule, of whatever kind: a table, a tree, a rule string, logic, or a rule of longer range.
 *
 * A rule is opaque. Its stencil says which cells it looks at, and the functions here ask it what it
 * makes of them, and why. Behind each stands the model of the rule's kind (model.h), so that no
 * caller tells kinds apart. lookup.h finds rules. A rule never changes, so threads may share it. */
#ifndef CW_RULE_RULE_H
#define CW_RULE_RULE_H

#include "base/json.h"
#include "rule/appearance.h"
#include "rule/site.h"
#include "rule/stencil.h"

typedef struct cw_rule cw_rule;

void cw_rule_free(cw_rule *rule);

/* As a pattern file should give it. */
const char *cw_rule_name(const cw_rule *rule);
/* The kind, for a message: "a tree". */
const char *cw_rule_noun(const cw_rule *rule);
unsigned cw_rule_states(const cw_rule *rule);
const cw_stencil *cw_rule_stencil(const cw_rule *rule);
const cw_appearance *cw_rule_appearance(const cw_rule *rule);
/* The text and the sections of the rule's file. A rule that has no file has NULL, and no sections.
 */
const cw_source *cw_rule_source(const cw_rule *rule);
const cw_syntax *cw_rule_syntax(const cw_rule *rule);

/* Whether it is one of MCell's games, in which two states may be shown in any number of colours. */
bool cw_rule_is_mcell_game(const cw_rule *rule);

/* The rule that is applied to cells as Golly stores them. That is the rule itself unless it is a
 * string with B0, whose cells are kept inverted while the background is alive. */
const cw_rule *cw_rule_as_stored(const cw_rule *rule);
/* What the rule means on a grid of one row. That is the rule itself unless it is one of Wolfram's.
 */
const cw_rule *cw_rule_in_one_row(const cw_rule *rule);

/* The layers of numbers that the rule declares, and the line that declares each. */
size_t cw_rule_layer_count(const cw_rule *rule);
const char *cw_rule_layer_name(const cw_rule *rule, size_t layer);
cw_place cw_rule_layer_place(const cw_rule *rule, size_t layer);

/* The rule that its `base` line names, or NULL. */
const cw_rule *cw_rule_base(const cw_rule *rule);
/* Whether the rule is "general": it fits neither a diagram nor sums (summing.h), so it can be run
 * only by evaluating its expression. */
bool cw_rule_is_general(const cw_rule *rule);
/* NULL if a cell's surroundings and the rule's period decide its next state. Otherwise what else
 * does, as words to follow the rule's name: "uses chance". */
const char *cw_rule_irregularity(const cw_rule *rule);
/* NULL if each generation steps every cell. Otherwise the reason to give for refusing the rule. */
const char *cw_rule_partial_stepping(const cw_rule *rule);
/* Whether a cell's surroundings alone decide it, in every place and generation. */
bool cw_rule_is_uniform(const cw_rule *rule);
/* Whether the rule has no meaning on the open plane, whatever it does to empty space. */
bool cw_rule_needs_finite_grid(const cw_rule *rule);

/* Whether the rule can be given the site of a graph, with any number of neighbours. */
bool cw_rule_takes_any_neighbors(const cw_rule *rule);

enum { CW_ABSENT = -1 };

/* The state of what lies beyond the edge of a plane or, if `is_masked`, off a map; or CW_ABSENT. */
int cw_rule_outside(const cw_rule *rule, bool is_masked);
/* Whether the rule can tell an absent neighbour from one in state 0. Its diagram and its sums do
 * not hold for a cell that has such a neighbour. */
bool cw_rule_sees_absence(const cw_rule *rule);
/* As cw_rule_outside, but 0 in place of CW_ABSENT if the rule cannot tell the two apart. */
int cw_rule_outside_as_seen(const cw_rule *rule, bool is_masked);
/* Whether the rule, or a base in words, has an `outside` line. */
bool cw_rule_has_outside_line(const cw_rule *rule);

/* The generations in which Golly's convention for B0 swaps dead and live cells. */
typedef enum { CW_NEVER_INVERTED, CW_INVERTED_WHEN_ODD, CW_ALWAYS_INVERTED } cw_inversion;

cw_inversion cw_rule_inversion(const cw_rule *rule);

/* What has to be known of a rule to save, move or place a pattern without changing how it runs. */
typedef struct {
    bool is_known; /* if not, all is zero */
    cw_rule_period period;
    cw_tiling tiling;
    bool uses_place, uses_generation, uses_layers; /* beyond what the period says */
    bool has_chance, needs_one_row, has_b0;
    /* For whatever reason, the same cells can behave differently elsewhere, or at another time. */
    bool depends_on_place, depends_on_time;
    /* A generation later, the rule is the same but moved by 1,1, as Margolus blocks are. */
    bool has_sliding_period;
    /* Never under a rule of more than two states, whose stored cells cannot be made the true ones.
     */
    cw_inversion inversion;
} cw_rule_traits;

cw_rule_traits cw_rule_traits_of(const cw_rule *rule);

/* A rule with a period, such as a Margolus rule, is made of plain rules: its phases. This gives the
 * one for a cell, counted from the grid's anchor, in a generation. Any other rule is its own phase.
 * Given the whole rule, cw_rule_decide and cw_rule_reasons use its first phase. */
const cw_rule *cw_rule_phase(const cw_rule *rule, int64_t x, int64_t y, uint64_t generation);

/* Whether it is two rules that take turns. */
bool cw_rule_is_alternating(const cw_rule *rule);
/* For a rule that writes one row in each generation: the rule of all other rows, which stay. */
const cw_rule *cw_rule_idle(const cw_rule *rule);
/* 0 unless the rule replaces blocks of 2x2 cells. Otherwise, how many states have to be tried to
 * see all that it does: higher ones, such as MCell's walls, add nothing. */
unsigned cw_rule_block_states(const cw_rule *rule);
/* Whether a pattern that is moved by dx,dy behaves as it would have where it was. */
bool cw_rule_allows_move(const cw_rule *rule, int64_t dx, int64_t dy);

/* Whether a dead cell among dead cells comes to life. If so, `*place` is the line that does it. */
bool cw_rule_changes_background(const cw_rule *rule, cw_place *place);
/* Whether the rule is unchanged by the turn or mirroring of the square that takes a step east to
 * `east` and a step south to `south`. A rule of the 3x3 block must have two states; likeness.h is
 * for any rule. */
bool cw_rule_is_symmetric(const cw_rule *rule, cw_offset east, cw_offset south);

/* ---- Deciding a cell, straight from the rule's text and without a diagram or a kernel. ---- */

#define CW_NO_CLAUSE SIZE_MAX

typedef struct {
    unsigned next;
    size_t clause; /* the number of the one that decides, or CW_NO_CLAUSE */
    bool is_fault; /* the clause gives no state, and `next` is the cell's own */
} cw_decision;

/* Builds an index that makes cw_rule_decide faster, if the rule's kind has one. `*index` may be
 * NULL, and is for free(). */
cw_status cw_rule_index(const cw_rule *rule, void **index);
/* With NULL for `index` every line is tried in turn, which is slow and plainly right. */
cw_decision cw_rule_decide(const cw_rule *rule, const void *index, const uint8_t surroundings[]);

/* The same with all that a cell can see. */
cw_decision cw_rule_decide_at(const cw_rule *rule, const void *index, const cw_site *site);
/* For a site whose decision is a fault: an error with the rule's line, the cell and the generation.
 */
cw_status cw_rule_report_fault(const cw_rule *rule, const cw_site *site, cw_diags *diags);

static inline unsigned cw_rule_next(const cw_rule *rule, const uint8_t surroundings[])
{
    return cw_rule_decide(rule, NULL, surroundings).next;
}

/* A line that was tried before the one that decides, and did not apply. */
typedef struct {
    const cw_rule *rule; /* whose line it is */
    cw_slice line;
    char *how;     /* why the line does not apply */
    json_t *facts; /* the same for programs */
} cw_miss;

/* Why a rule decides as it does. Its strings and facts are its own, and any of them may be NULL. */
typedef struct {
    cw_decision decision;
    char *how;           /* how the clause fits; or, without one, how the result comes about */
    cw_slice logic_line; /* the deciding line of the @LOGIC, if that is beside a table or tree */
    char *logic_how;
    const cw_rule *decider; /* the base that decides, whose clause that is; or the rule itself */
    json_t *facts;          /* the same for programs */
    cw_miss *misses; /* all lines in words for the cell's state, and then a table's nearest */
    size_t miss_count, miss_capacity;
} cw_reasons;

/* The reasons are the caller's to clear even after a failure, which is one of memory. */
cw_status cw_rule_reasons(const cw_rule *rule, const cw_site *site, cw_reasons *reasons);
void cw_reasons_clear(cw_reasons *reasons);

/* ---- Clauses: the lines of a table or of logic, of which the first that fits decides. ---- */

/* Whether the rule is of a kind that has clauses, even if it has none itself. */
bool cw_rule_is_in_clauses(const cw_rule *rule);
size_t cw_rule_clause_count(const cw_rule *rule);
/* For CW_NO_CLAUSE, `at` is NULL. */
cw_slice cw_rule_clause(const cw_rule *rule, size_t number);
/* The line on which a piece of the rule's file starts; 0 if `at` is NULL. */
size_t cw_rule_line_number(const cw_rule *rule, cw_slice text);
/* `dead` marks the clauses to ask about. A mark stays only if its clause is proved never to decide
 * a cell. */
cw_status cw_rule_prove_dead(const cw_rule *rule, bool dead[]);
/* Adds the warnings and notes that are particular to the rule's kind. It fails only for memory. */
cw_status cw_rule_check_kind(const cw_rule *rule, cw_diags *diags);

#endif
