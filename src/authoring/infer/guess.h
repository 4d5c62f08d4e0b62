/* What the files that infer with the SAT solver share. The rule is a table of unknown entries, and
 * the generations that were not seen are boards of unknown cells. */
#ifndef CW_AUTHORING_INFER_GUESS_H
#define CW_AUTHORING_INFER_GUESS_H

#include "authoring/infer/infer.h"
#include "authoring/sat/board.h"

enum { CW_MOST_COUNTERS = CW_CELLS - 1, CW_MOST_VIEWS = 9 * 9 * 9 };

/* Counts those of the `neighbors` that look like one of the states `shown`. */
typedef struct {
    unsigned neighbors; /* a bit for each cw_cell */
    cw_states shown;
    unsigned stride; /* what each of them adds to the number of the view */
} cw_counter;

/* A kind of rule that is tried. A "view" is what a cell sees: the values of all the counters, as
 * the digits of one number. Views that the family cannot tell apart form a class, and the rule has
 * an entry for each state and class. */
typedef struct {
    cw_rule_family family;
    const cw_neighborhood *neighborhood;
    unsigned shown, n_states;
    cw_renaming looks; /* the shown state that each state looks like */
    cw_counter counters[CW_MOST_COUNTERS];
    unsigned counter_count, view_count;
    int16_t class_of[CW_MOST_VIEWS]; /* the first view that is alike; -1 if the view cannot be */
} cw_template;

typedef struct {
    uint8_t next;
    bool is_used;   /* by a cell, in the history that was found */
    bool is_forced; /* every rule of the template that fits has this result */
} cw_entry;

struct cw_guess {
    cw_template shape;
    bool is_cut_short;  /* some entries that count as open may be forced */
    cw_entry entries[]; /* by state and class */
};

/* template.c. Makes the template of that number among those of a family with some hidden states,
 * and returns false past the last. */
bool cw_make_template(const cw_evidence *evidence, cw_rule_family family, unsigned hidden,
                      unsigned number, cw_template *shape);
/* What a neighbour in that state adds to the number of the view. */
unsigned cw_view_step(const cw_template *shape, unsigned cell, unsigned state);
size_t cw_entry_of(const cw_template *shape, const uint8_t block[CW_CELLS]);
/* What a Generations rule can make of a cell. It decays unless it is born or survives, and with
 * more than two states there is no B0. */
cw_states cw_generations_results(unsigned n_states, unsigned own, bool has_live_neighbor);

static inline unsigned cw_counter_value(const cw_counter *counter, unsigned view)
{
    return view / counter->stride % ((unsigned)__builtin_popcount(counter->neighbors) + 1);
}

static inline size_t cw_entry_count(const cw_template *shape)
{
    return (size_t)shape->n_states * shape->view_count;
}

/* unroll.c. The evidence as clauses. */
typedef struct {
    cw_formula formula;
    const cw_template *shape;
    cw_unknown *entries;            /* the formula owns them */
    cw_unknown (*blocks)[CW_CELLS]; /* of every cell that is stepped */
    size_t block_count, block_capacity;
} cw_unrolled;

/* A failure is recorded in the formula's status. */
void cw_unroll(const cw_evidence *evidence, const cw_template *shape,
               const cw_infer_options *options, cw_unrolled *unrolled);
void cw_unrolled_clear(cw_unrolled *unrolled);

/* guess.c. Looks for a rule in the families that `is_tried` marks. `*guess` is for free(), and NULL
 * if it is proved that none fits. A search that is too hard or too large ends with CW_ERR_LIMIT.
 * There is no diagnostic. */
cw_status cw_guess_rule(const cw_evidence *evidence, const cw_infer_options *options,
                        const bool is_tried[CW_FAMILIES], cw_guess **guess);

#endif
