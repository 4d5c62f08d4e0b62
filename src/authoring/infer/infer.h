/* Finds the rules of the 3x3 block that agree with some generations. */
#ifndef CW_AUTHORING_INFER_INFER_H
#define CW_AUTHORING_INFER_INFER_H

#include "base/intern.h"
#include "base/json.h"
#include "pattern/rename.h"
#include "world/world.h"

/* The first cell that was seen with some surroundings. */
typedef struct {
    uint8_t block[3 * 3]; /* in the order C, N, NE and so on */
    uint8_t next;
    unsigned given_alone; /* the result plus one, if a case gives just this block; else 0 */
    size_t step;          /* among the evidence's `steps` */
    int64_t x, y;
} cw_witness;

/* Two cells that a family cannot tell apart, but that go to different states; or one cell whose
 * fate the family cannot give at all. */
typedef struct {
    unsigned count; /* 0 for no conflict */
    cw_witness cells[2];
} cw_conflict;

/* A part of a run that the solver must explain: its first and last generations. */
typedef struct {
    cw_space space;
    cw_cells before, after;
    uint64_t steps;
    bool continues; /* from the leg before it, and so may begin with hidden states */
} cw_leg;

/* What has been seen. It starts as all zero, except that the caller may set `allows_hidden`. */
typedef struct {
    cw_interner blocks;    /* that were seen */
    cw_witness *witnesses; /* for each block */
    size_t capacity;
    cw_strings steps; /* where each pair of generations is from, for messages */
    unsigned highest_state;
    bool has_inverted_cells; /* some were stored as Golly does under B0 */
    cw_conflict conflict;    /* the first between cells with the very same surroundings */

    bool allows_hidden; /* then single steps are legs too, and a run's legs are joined */
    cw_leg *legs;
    size_t leg_count, leg_capacity;
    uint64_t leg_cells; /* that are stepped in all of them */
    size_t gap_count;   /* the legs of more than one step */
    cw_rect run_area;   /* the cells that the latest leg ends with */
    bool run_is_cut;    /* a leg of the latest run was too large to be kept */
    bool has_map;
    cw_renaming map; /* of a suite: what it expects hidden states to look like */
} cw_evidence;

static inline unsigned cw_states_shown(const cw_evidence *evidence)
{
    return CW_MAX(evidence->highest_state + 1, 2);
}

/* The flat cells of one generation, in their place. */
typedef struct {
    const cw_cells *cells;
    bool is_inverted; /* as Golly stores a B0 rule while the background is alive */
    bool has_b0;      /* this generation or its neighbours are stored inverted */
} cw_observed;

/* observe.c. The generation that is `steps` after `start`, under a rule that may be NULL. */
cw_observed cw_observed_after(const cw_pattern *start, uint64_t steps, const cw_rule *rule,
                              const cw_cells *cells);

typedef struct {
    cw_observed before, after;
    uint64_t steps; /* between them */
    bool continues; /* `before` is the `after` of the last pair */
} cw_observed_pair;

/* Both generations are on the grid of `start`, and have its mask. `source` is taken over. */
cw_status cw_observe_pair(cw_evidence *evidence, const cw_pattern *start, cw_observed_pair pair,
                          char *source, cw_diags *diags);
/* One cell's surroundings, in the order of a table line. Those of no neighbourhood of the 3x3 block
 * are passed over. */
cw_status cw_observe_cell(cw_evidence *evidence, const uint8_t surroundings[], size_t count,
                          uint8_t next, char *source);
/* Steps the world that often or, for 0, through one period. */
cw_status cw_observe_world(cw_evidence *evidence, cw_world *world, uint64_t steps, cw_diags *diags);
void cw_evidence_clear(cw_evidence *evidence);

/* On a small grid the solver steps every cell, so a rule may bring empty space to life. On any
 * other it steps only those near the live cells. */
bool cw_leg_steps_whole_grid(const cw_grid *grid);
/* The cells that are stepped that many generations after the live ones were in `area`. */
cw_rect cw_leg_spread(const cw_grid *grid, cw_rect area, uint64_t steps);

typedef enum {
    CW_TOTALISTIC,
    CW_ISOTROPIC,
    CW_MAP,
    CW_GENERATIONS,
    CW_TABLE,
    CW_FAMILIES
} cw_rule_family;

typedef struct {
    const char *family; /* NULL for the simplest that fits */
    unsigned hidden;    /* the most states that may be added */
    cw_slice name;      /* of the rule in words */
    bool is_patient;    /* the search has no limit on its work; only the watcher stops it */
    bool wants_words;   /* `text` is wanted even if no solver was needed */
    size_t memory;
    cw_watcher watcher;
} cw_infer_options;

/* A rule that the SAT solver has found (guess.h). */
typedef struct cw_guess cw_guess;

typedef struct {
    const char *family;
    bool fits;
    cw_conflict conflict;           /* if it does not, and some cells show that */
    unsigned hidden_tried;          /* if it does not: the most hidden states that are ruled out */
    char least[256], greatest[256]; /* rule strings; empty for a table */
    unsigned free, transitions;     /* of a family that has those: the ones left open, and all */
    cw_guess *guess;                /* or NULL */
    char *text;                     /* a rule file in words that fits; or NULL */
} cw_inference;

/* fit.c. The inference is the caller's to clear even after a failure. */
cw_status cw_infer(const cw_evidence *evidence, const cw_infer_options *options, cw_diags *diags,
                   cw_inference *inference);
void cw_inference_clear(cw_inference *inference);

/* wording.c. Sets the `text` of an inference that fits. */
cw_status cw_word_inference(const cw_evidence *evidence, const cw_infer_options *options,
                            cw_diags *diags, cw_inference *inference);

/* report.c */
void cw_inference_write(const cw_evidence *evidence, const cw_inference *inference, FILE *stream);
json_t *cw_inference_json(const cw_evidence *evidence, const cw_inference *inference);

#endif
