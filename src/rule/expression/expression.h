/* The form that rules in words, range rules and MCell's games are all lowered to.
 *
 * An expression is a list of cases, of which the first that applies decides a cell; if none does,
 * the base rule does, or else the cell keeps its state. A case is straight-line code: a list of
 * terms, each of which is an input or an operation on earlier terms of that case. No name, `for` or
 * symmetry is left in it, so it can be run by going down the list, whether for one cell
 * (evaluate.h), for all cells at once (diagram.h), or for each sum that the neighbours can have
 * (survey.h).
 *
 * A new input or operation is one more cw_term_kind. cw_term_apply defines every operation. */
#ifndef CW_RULE_EXPRESSION_EXPRESSION_H
#define CW_RULE_EXPRESSION_EXPRESSION_H

#include "diagram/diagram.h"
#include "rule/summing.h"

/* A term that is `per_neighbor` has a value for each neighbour in turn, and only a CW_TERM_TOTAL
 * turns that into one value. Such an input is about that neighbour, and not about `dx` and `dy`. */
typedef enum {
    /* Inputs. */
    CW_TERM_CONSTANT, /* `number` */
    CW_TERM_CELL,   /* the entry of `table` for the state at `dx`, `dy`, which is offset `index` */
    CW_TERM_LAYER,  /* layer number `table` at `dx`, `dy`, which is offset `index` */
    CW_TERM_OFFSET, /* per neighbour: a constant, as cw_offset_value gives it */
    CW_TERM_SUM,    /* over the neighbours that are there: the weight times the entry of `table` */
    CW_TERM_DRAW,   /* 1 if the number of draw `index` (chance.h) is below `number`, or else 0 */
    CW_TERM_RANDOM, /* the number of draw `index`, plus 1, over 2^32 */
    CW_TERM_X,
    CW_TERM_Y,
    CW_TERM_GENERATION,
    /* `left` added up over the neighbours that are there, in the order of the offsets. It is made
     * from the `per_neighbor` terms that start at number `index`, and from terms that are not. */
    CW_TERM_TOTAL,
    /* Operations on `left` alone. Their `right` is the same term. */
    CW_TERM_LOOKUP, /* the entry of `table` for `left`, or 0 if it has none */
    CW_TERM_FLOOR,
    CW_TERM_SQRT,
    CW_TERM_EXP,
    CW_TERM_LOG,
    CW_TERM_WEIGHT, /* `left`, which is a fault if it is negative */
    /* Operations on both. */
    CW_TERM_LADDER, /* the next state that `sums` gives the state `left` at the sum `right` */
    CW_TERM_ADD,
    CW_TERM_SUBTRACT,
    CW_TERM_MULTIPLY,
    CW_TERM_DIVIDE,    /* rounded down, unless the term is real */
    CW_TERM_REMAINDER, /* with the sign of `right` */
    CW_TERM_POWER,     /* rounded down, unless the term is real */
    CW_TERM_LEAST,
    CW_TERM_GREATEST,
    /* These give 0 or 1. To the last two, any number but 0 is true. */
    CW_TERM_EQUAL,
    CW_TERM_UNEQUAL,
    CW_TERM_LESS,
    CW_TERM_AT_MOST,
    CW_TERM_AND,
    CW_TERM_OR,
    CW_TERM_KINDS,
} cw_term_kind;

/* Arithmetic on whole numbers stays within this on either side of zero. */
#define CW_LARGEST_WHOLE (INT32_C(1) << 28)
enum { CW_MOST_TERMS_IN_A_CASE = 4096 };

/* Counted from the first term of the case. */
typedef uint32_t cw_term_number;

typedef struct {
    cw_term_kind kind;
    bool is_real; /* its type is double; otherwise it is always a whole number */
    cw_term_number left, right;
    uint32_t index, table;
    double number;
    int16_t dx, dy;
    bool per_neighbor;
    bool is_own_state; /* a constant for the cell itself, in a case that is for one state */
    cw_slice text;     /* that it was made from, for messages */
} cw_term;

/* A number for each state. A set of states is a table of 0 and 1. */
typedef struct {
    uint8_t of[CW_MAX_STATES];
} cw_state_table;

typedef struct {
    cw_states centres; /* the states of the cells that it is for */
    size_t first_term, term_count;
    cw_term_number condition, result;
    uint32_t result_table; /* the result must be a state, and its entry here is the next state */
    uint32_t clause;       /* the number of the line that it was made from */
} cw_rule_case;

/* What an expression or its base reads, beyond the number of neighbours in each state. */
enum {
    CW_READS_DIRECTIONS = 1, /* a single neighbour, or where a neighbour lies */
    CW_READS_PLACE = 2,
    CW_READS_GENERATION = 4,
    CW_READS_LAYERS = 8,
    CW_READS_ABSENCE = 16, /* a neighbour that is not there can differ from one in state 0 */
};

/* All zero is an empty expression. */
typedef struct {
    unsigned n_states, draw_count;
    /* The cells that it can read, in the order of the rule's stencil; borrowed. Those whose weight
     * is not 0 are the neighbours. */
    const cw_offset *offsets;
    size_t size, centre;
    const cw_neighborhood *neighborhood; /* that has those cells; NULL if they reach further */
    const cw_sums *sums;                 /* borrowed; NULL unless it is, or compiles to, ladders */
    const cw_rule *base;                 /* borrowed; or NULL */
    unsigned reads;
    cw_rule_case *cases;
    cw_term *terms;
    cw_state_table *tables;
    size_t case_count, term_count, table_count;
    size_t case_capacity, term_capacity, table_capacity;
} cw_expression;

/* The new table has the number that `table_count` had. */
cw_status cw_expression_add_table(cw_expression *expression, const cw_state_table *table);
/* Adds the case with a copy of its `term_count` terms, and sets its `first_term`. */
cw_status cw_expression_add_case(cw_expression *expression, cw_rule_case added,
                                 const cw_term terms[]);
void cw_expression_clear(cw_expression *expression);

static inline bool cw_term_is_operation(const cw_term *term)
{
    return term->kind >= CW_TERM_LOOKUP;
}

/* NULL unless the rule is in words. */
const cw_expression *cw_rule_expression(const cw_rule *rule);

static inline bool cw_term_has_operands(const cw_term *term)
{
    return term->kind >= CW_TERM_TOTAL;
}

/* What the `index` of a CW_TERM_OFFSET asks for. The bit is the neighbour's in a rule string. */
enum { CW_OFFSET_DX, CW_OFFSET_DY, CW_OFFSET_BIT };

/* The value of a CW_TERM_OFFSET for one neighbour. In the 3x3 block a copy of a line may be turned,
 * so the term's `table` maps each cw_cell to the one that it is in the line as written. */
int cw_offset_value(const cw_expression *expression, const cw_term *term, cw_offset neighbor);

/* Whether the right operand makes a difference, once the left one is known. */
bool cw_term_needs_right(const cw_expression *expression, const cw_term *term, double left);
/* The value of an operation. A double holds every whole number exactly, so it serves both types.
 * NaN stands for a fault: a division by zero, a root or logarithm that does not exist, a number
 * that is too large for the term's type, or a fault in an operand that is needed. */
double cw_term_apply(const cw_expression *expression, const cw_term *term, double left,
                     double right);

/* Whether a number is one of 0, 1 ... count - 1. */
static inline bool cw_is_index(double number, unsigned count)
{
    return number >= 0 && number < count && number == (unsigned)number;
}

#endif
