/* A Golly rule table: its variables and its transitions (lines), in the order written.
 *
 * A line has an entry for each cell of the neighbourhood, and an output. A variable that occurs
 * twice in a line is bound: all its uses there take one value. The first line that fits a
 * neighbourhood, in any image under the table's symmetry, decides it; if none fits, the cell
 * stays. */
#ifndef CW_RULE_TABLE_TABLE_H
#define CW_RULE_TABLE_TABLE_H

#include "diagram/diagram.h"
#include "rule/syntax.h"

/* In bytes, comment included. Golly 3.3 reads the rest of a longer line as another line. */
enum { CW_GOLLYS_LONGEST_LINE = 3998, CW_OLD_GOLLYS_LONGEST_LINE = 999 };

/* One var line. Defining a name again makes another variable. */
typedef struct {
    cw_slice name;
    uint8_t values[CW_MAX_STATES]; /* in the order written, which is the order tried; no repeats */
    unsigned count;
    bool several; /* more than one member was written, even if they are all the same */
    bool used;
    cw_states states;
} cw_variable;

enum { CW_NO_VARIABLE = -1, CW_NOT_BOUND = -1 };

typedef struct {
    cw_slice text;
    int32_t variable; /* its index in the table, or CW_NO_VARIABLE */
    int8_t binding;   /* its index among the line's bound variables, or CW_NOT_BOUND */
    uint8_t state;    /* of an entry that is no variable, and of an output that is not bound */
} cw_entry;

/* The most variables that can occur twice among a line's inputs and its output. */
enum { CW_MAX_BOUND = (CW_MAX_INPUTS + 1) / 2 };

typedef struct {
    cw_slice text;
    /* In the neighbourhood's order. A block's first three outputs follow its inputs. */
    cw_entry inputs[CW_MAX_INPUTS];
    cw_entry output;
    int32_t bound[CW_MAX_BOUND]; /* the variables; the first changes fastest */
    uint8_t bound_count;
    bool is_dead; /* a line for blocks or triangles is proved never to decide a cell */
} cw_transition;

/* All zero is an empty table. Its slices point into the source, which must outlive it. */
typedef struct {
    unsigned n_states, input_count;
    /* Of these two, a table for the 3x3 block has the first, and one for blocks or triangles
     * (tiled/tiled.h) the second. */
    const cw_neighborhood *neighborhood;
    const struct cw_tiled_layout *layout;
    const cw_symmetry *symmetry;
    cw_slice symmetry_text; /* that names it */
    cw_image images[CW_MAX_IMAGES];
    unsigned image_count;
    bool lacks_centre; /* its first input is like the others, as in a table of blocks */
    cw_variable *variables;
    cw_transition *transitions;
    size_t variable_count, transition_count;
    size_t variable_capacity, transition_capacity;
} cw_table;

/* The `cells` that the functions below take are the 3x3 block or, if the table has a layout, a
 * state for each input. */
static inline unsigned cw_cell_of_input(const cw_table *table, unsigned input)
{
    return table->neighborhood ? table->neighborhood->cells[input] : input;
}

/* The states that an entry accepts, given the values of the line's bound variables. If `values` is
 * NULL, a bound variable accepts all its members. */
cw_states cw_entry_states(const cw_table *table, const cw_entry *entry, const uint8_t *values);

static inline uint8_t cw_output_state(const cw_entry *output, const uint8_t *values)
{
    return output->binding == CW_NOT_BOUND ? output->state : values[output->binding];
}

/* How a line fits a neighbourhood. */
typedef struct {
    const cw_transition *transition;
    cw_image image;
    uint8_t values[CW_MAX_BOUND];
    uint8_t next;
} cw_match;

/* Find the match that Golly would, in one line or in the whole table, without a diagram. */
bool cw_transition_match(const cw_table *table, const cw_transition *transition,
                         const uint8_t cells[], cw_match *match);
bool cw_table_match(const cw_table *table, const uint8_t cells[], cw_match *match);

/* Pairs entries with neighbours so that as many as possible fit, ignoring what is bound. */
cw_image cw_transition_best_pairing(const cw_table *table, const cw_transition *transition,
                                    const uint8_t cells[CW_CELLS]);

/* An example of what the line matches as written. Example number 0 has each variable's first value;
 * higher numbers choose values at random. */
void cw_transition_member(const cw_table *table, const cw_transition *transition, uint64_t number,
                          uint8_t cells[]);

/* The rest is for the 3x3 block. The smallest cube around what a line matches as written, without
 * its symmetries. */
cw_cube cw_transition_cube(const cw_table *table, const cw_transition *transition);
/* False only if the line matches nothing in the cube. */
bool cw_transition_may_meet(const cw_table *table, const cw_transition *transition,
                            const cw_cube *cube);

/* Which of a line's matches are wanted. */
typedef struct {
    const cw_cube *within;
    const cw_states *outputs; /* or NULL for all */
} cw_line_scope;

/* The diagram of one line: the next state where it matches, and undefined elsewhere. */
cw_node cw_transition_diagram(const cw_table *table, const cw_transition *transition,
                              cw_line_scope scope, cw_diagram *diagram);
/* The diagram of the whole table, which is right only within the cube. */
cw_node cw_table_diagram(const cw_table *table, const cw_cube *within, bool tags,
                         cw_diagram *diagram);

#endif
