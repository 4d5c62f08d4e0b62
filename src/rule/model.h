/* The inside of a rule, for the folders below this one alone. Each kind of rule fills in a
 * cw_model, and keeps what it has read in the rule's `definition`. CONTRIBUTING.md says how to add
 * one. */
#ifndef CW_RULE_MODEL_H
#define CW_RULE_MODEL_H

#include "rule/chance.h"
#include "rule/diagrammed.h"
#include "rule/expression/expression.h"
#include "rule/mutant.h"
#include "rule/summing.h"

/* Each operation does what the function of its name in rule.h or diagrammed.h says. A kind may
 * leave out all but `noun`, `decide` and `is_symmetric`. `cells` are the whole 3x3 block if the
 * rule has a `neighborhood`, and otherwise the surroundings in its stencil. */
typedef struct {
    const char *noun;
    cw_decision (*decide)(const cw_rule *rule, const void *index, const uint8_t cells[]);
    /* For a kind that sees more than the states in its stencil. Such a kind has no `reasons`. */
    cw_decision (*decide_at)(const cw_rule *rule, const cw_site *site);
    cw_status (*reasons_at)(const cw_rule *rule, const cw_site *site, cw_reasons *reasons);
    void *(*index)(const cw_rule *rule); /* NULL without memory */
    /* Adds to reasons that have only their `decision` so far. */
    cw_status (*reasons)(const cw_rule *rule, const uint8_t cells[], cw_reasons *reasons);
    bool (*is_symmetric)(const cw_rule *rule, cw_offset east, cw_offset south);
    cw_slice (*clause)(const cw_rule *rule, size_t number);
    cw_status (*prove_dead)(const cw_rule *rule, bool dead[]);
    cw_status (*check)(const cw_rule *rule, cw_diags *diags);
    cw_status (*visit_mutants)(const cw_rule *rule, size_t clause, cw_mutant_visitor *visit,
                               void *context);
    cw_node (*build_diagram)(const cw_rule *rule, const cw_cube *within, cw_diagram *diagram);
    /* The same with each leaf tagged by one more than the number of the clause that decides. */
    cw_node (*build_tagged_diagram)(const cw_rule *rule, cw_diagram *diagram);
    void (*clear)(void *definition); /* frees what the definition points to */
} cw_model;

enum { CW_MOST_PHASES = 16 };

/* Starts as all zero. */
struct cw_rule {
    const cw_model *model;
    void *definition;
    const char *noun; /* if it is not the model's */
    char *name;
    unsigned n_states;
    cw_stencil stencil;
    cw_appearance appearance;
    size_t clause_count;
    bool is_mcell_game, is_alternating, needs_one_row, takes_any_neighbors;
    unsigned block_states; /* as cw_rule_block_states gives them */
    const cw_sums *sums;
    const cw_chance *chance;
    /* Of a rule in words. */
    const cw_expression *expression;
    const cw_strings *layer_names;
    const cw_place *layer_places;
    bool is_general;
    bool fills_space; /* of a rule with no `neighborhood`: it changes the background */

    cw_source *source;
    cw_syntax syntax;
    cw_slice background_line; /* the line that decides empty space, if it is no clause */
    cw_rule *logic;           /* the file's @LOGIC, if the rule runs by a table or tree beside it */

    cw_rule *stored;                 /* as cw_rule_as_stored gives it, if that is another rule */
    cw_rule *in_one_row;             /* as cw_rule_in_one_row gives it, if that is another rule */
    cw_rule *phases[CW_MOST_PHASES]; /* of a rule with a period, by generation, row and column */

    cw_rule *idle;        /* as cw_rule_idle gives it */
    const cw_rule *whole; /* of a phase, a mutant or the `logic` of a file's rule: that rule, which
                             has the name and the text */

    const cw_neighborhood *neighborhood;
    const cw_symmetry *symmetry;
    bool has_diagram;
    cw_diagram diagram;
    cw_node root;
};

/* Gives the rule its model, and returns a definition of that size that is all zero; or NULL. */
void *cw_rule_define(cw_rule *rule, const cw_model *model, size_t size);
/* Names a rule that has no file, and gives it Golly's colours. Its states must be known. */
cw_status cw_rule_name_as_string(cw_rule *rule, const char *name);

/* The last step in making a rule: `*out` gets the rule if `status` is CW_OK, and otherwise the rule
 * is freed. Returns `status`. */
cw_status cw_rule_hand_over(cw_rule *rule, cw_status status, cw_rule **out);

/* Takes `how` and `facts` over. If either is NULL, that is a failure to allocate. */
cw_status cw_reasons_add_miss(cw_reasons *reasons, const cw_rule *rule, cw_slice line, char *how,
                              json_t *facts);

/* phases.c */
typedef struct {
    unsigned x, y, time;
} cw_phase_place;

static inline unsigned cw_phase_count(cw_rule_period period)
{
    return period.x * period.y * period.time;
}

cw_phase_place cw_phase_place_of(cw_rule_period period, unsigned number);
bool cw_phases_are_symmetric(const cw_rule *rule, cw_offset east, cw_offset south);
/* Makes a rule of a phase for each place in the period. It has the name of the first. */
typedef cw_status cw_phase_maker(const void *context, cw_phase_place at, cw_rule **out);
cw_status cw_rule_of_phases(cw_rule_period period, cw_phase_maker *make, const void *context,
                            cw_rule **out);
/* The halves have the same stencil. What it leaves of them is the caller's to free. */
cw_status cw_rule_alternating(cw_rule *halves[2], cw_rule **out);

/* diagrammed.c, for the kinds that look at the 3x3 block. */
void cw_rule_set_neighborhood(cw_rule *rule, unsigned n_states,
                              const cw_neighborhood *neighborhood);
cw_status cw_rule_keep_diagram(cw_rule *rule, const cw_diagram *scratch, cw_node root);
bool cw_block_rule_is_symmetric(const cw_rule *rule, cw_offset east, cw_offset south);

#endif
