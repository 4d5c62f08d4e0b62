/* The @LOGIC section: a rule in words. The scanner and parser are grammar/logic_*.
 *
 * A line is parsed into a syntax tree of phrases (phrases.c). That is lowered to terms (terms.c)
 * once for each variant of the line, with names, parameters, lets, sets and around() all taken
 * apart. Each variant then gives the rule's expression one case for each orientation that the
 * line's symmetry asks for (cases.c). */
#ifndef CW_RULE_LOGIC_LOGIC_H
#define CW_RULE_LOGIC_LOGIC_H

#include "rule/expression/compile.h"

enum { CW_MOST_LOOPS = 4 };

/* A comparison, `in`, `and`, `or` or `not` that the author wrote on the line itself, and not in a
 * let. `check` reports one that is always or never true. */
typedef struct {
    cw_term_number term;
    cw_slice text;
    bool joins_tests;     /* it is `and`, `or` or `not` */
    cw_slice last_number; /* that the text ends in; or empty */
} cw_test;

/* A variant is a line with one value for each of its `for` names. In a rule with `range`, a line
 * may also have a variant for each state left of its arrow. */
typedef struct {
    int32_t values[CW_MOST_LOOPS];
    size_t first_test; /* every variant of a line has as many */
} cw_variant;

/* One line, "STATES -> RESULT if CONDITION". Its cases come variant by variant. */
typedef struct {
    cw_slice text;
    size_t first_case, first_variant;
    size_t first_test, test_count; /* of its first variant; those of the others follow */
    cw_symmetry symmetry;
    bool has_parameter;
    cw_slice loops[CW_MOST_LOOPS]; /* their names */
} cw_clause;

/* A piece of text that is valid, but is unlikely to mean what its author thinks. `check` warns. */
typedef struct {
    cw_slice text;
    const char *finding, *remedy;
} cw_doubt;

/* A parameter whose value came with the rule's name. */
typedef struct {
    cw_slice written; /* the rule's own value */
    char *given;      /* the given value, as it would be written on the `param` line */
} cw_given_value;

/* A whole section. Its slices point into the source, which must outlive it. */
typedef struct {
    unsigned n_states;
    const cw_neighborhood *neighborhood;
    cw_slice state_names[CW_MAX_STATES]; /* empty if the states are only numbered */
    uint8_t turned[CW_MAX_STATES], mirrored[CW_MAX_STATES];
    int64_t range; /* 0 for the 3x3 block */
    char shape;    /* at a range: its letter in a rule string */
    cw_slice symbols;
    cw_states coloured;
    cw_color colors[CW_MAX_STATES];

    cw_given_value *given; /* in the order of the text */
    size_t given_count, given_capacity;
    bool has_outside;
    int outside;            /* a state, or CW_ABSENT */
    cw_strings layer_names; /* those of the base come first */
    cw_place layer_places[CW_MOST_LAYERS];
    cw_slice base_line;
    /* On a base of triangles: the neighbours of one that points down, by cw_triangle_place. */
    bool is_on_triangles;
    cw_states triangle_neighbors;
    cw_rule *own_base; /* the expression's base, unless that is only lent */

    cw_offset *offsets; /* of the expression */
    cw_program program;
    cw_test *tests;
    cw_variant *variants;
    cw_clause *clauses;
    cw_doubt *doubts;
    size_t test_count, variant_count, clause_count, doubt_count;
    size_t test_capacity, variant_capacity, clause_capacity, doubt_capacity;
} cw_logic;

enum { CW_MOST_TRIANGLE_REACH = 7 }; /* so that the places within reach fit a cw_states */

/* Numbers the places within the rule's range in reading order. */
static inline unsigned cw_triangle_place(const cw_logic *logic, int64_t dx, int64_t dy)
{
    return (unsigned)((dy + logic->range) * (2 * logic->range + 1) + dx + logic->range);
}

/* Reports every fault of the section. `logic` has its defaults, or what its base gives. What it
 * points to is the caller's to free even after a failure. */
cw_status cw_logic_read(const cw_source *source, const cw_section *section, cw_slice parameters,
                        cw_diags *diags, cw_logic *logic);

/* Writes a piece of the rule's file, with the given values in place of the parameters' own. `logic`
 * may be NULL. */
void cw_logic_write_text(const cw_logic *logic, cw_slice text, FILE *stream);

#endif
