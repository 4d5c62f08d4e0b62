/* The graph of operations from which a general program is made. Equal operations are one node, and
 * each node knows the range of its values, which decides its lanes.
 *
 * A failure is left in the graph's `status`, and the functions then give the constant 0. */
#ifndef CW_KERNEL_GENERAL_NODES_H
#define CW_KERNEL_GENERAL_NODES_H

#include "base/intern.h"
#include "kernel/general/program.h"
#include "rule/expression/ranges.h"

typedef uint32_t cw_node_number;

/* The first two nodes are these constants, in bytes. */
enum { CW_NODE_TRUE, CW_NODE_FALSE };

typedef enum { CW_FOR_AREA, CW_FOR_ROW, CW_FOR_CELL } cw_frequency;

typedef struct {
    double least, most; /* of its values, but for those of cells that have a fault */
    bool is_whole;
    cw_frequency frequency; /* with which it must be worked out */
    /* Unless `root` is 0, it is the entry of `table` for that node, whose values fit a byte. */
    cw_node_number root;
    uint32_t table;
    /* Unless `divisor` is 0, it is a quotient of small whole numbers that are not negative. */
    cw_node_number dividend, divisor;
} cw_node_facts;

typedef struct {
    double of[CW_BYTE_ENTRIES];
} cw_value_table;

typedef struct {
    cw_general_program *program;
    cw_interner operations, tables;
    cw_node_facts *facts; /* for each operation */
    size_t capacity;
    cw_status status;
} cw_node_graph;

/* nodes.c */

void cw_node_graph_init(cw_node_graph *graph, cw_general_program *program);
void cw_node_graph_clear(cw_node_graph *graph);

static inline cw_lane_operation cw_operation_of(const cw_node_graph *graph, cw_node_number node)
{
    return *(const cw_lane_operation *)cw_interned(&graph->operations, node);
}

static inline bool cw_node_is_constant(const cw_node_graph *graph, cw_node_number node)
{
    return cw_operation_of(graph, node).op == CW_DO_CONSTANT;
}

static inline cw_node_facts cw_whole_from(double least, double most)
{
    return (cw_node_facts){least, most, .is_whole = true};
}

/* An operation whose operands and result are all in the same lanes. */
static inline cw_lane_operation cw_all_in(cw_lane_type lanes, cw_action op)
{
    return (cw_lane_operation){.op = op, .lanes = lanes, .from_lanes = lanes};
}

cw_lane_type cw_lanes_for(cw_node_facts facts);
/* Adds the operation as it is. Its operands must be in its `from_lanes`. */
cw_node_number cw_node_add(cw_node_graph *graph, cw_lane_operation operation, cw_node_facts facts);
/* These give the operation its operands, and bring them into those lanes. */
cw_node_number cw_node_unary(cw_node_graph *graph, cw_lane_operation operation, cw_node_number a,
                             cw_node_facts facts);
cw_node_number cw_node_binary(cw_node_graph *graph, cw_lane_operation operation, cw_node_number a,
                              cw_node_number b, cw_node_facts facts);
cw_node_number cw_node_constant(cw_node_graph *graph, double number);
/* Whole numbers that do not fit the lanes wrap round. */
cw_node_number cw_node_in_lanes(cw_node_graph *graph, cw_node_number node, cw_lane_type lanes);
/* A node of its own for the values within narrower bounds; any others turn into nonsense. */
cw_node_number cw_node_narrowed(cw_node_graph *graph, cw_node_number node, double least,
                                double most);
/* Arithmetic whose result is as `facts` says. */
cw_node_number cw_node_arithmetic(cw_node_graph *graph, cw_action op, cw_node_number a,
                                  cw_node_number b, cw_node_facts facts);
cw_node_number cw_node_compare(cw_node_graph *graph, cw_action op, cw_node_number a,
                               cw_node_number b);
/* 1 where the node is not 0. */
cw_node_number cw_node_truth(cw_node_graph *graph, cw_node_number node);
/* The test must be 0 or 1. */
cw_node_number cw_node_not(cw_node_graph *graph, cw_node_number test);

/* tables.c */

/* The tests of the first two must be 0 or 1, and what is selected must fit a byte. */
cw_node_number cw_node_and(cw_node_graph *graph, cw_node_number a, cw_node_number b);
cw_node_number cw_node_or(cw_node_graph *graph, cw_node_number a, cw_node_number b);
cw_node_number cw_node_select(cw_node_graph *graph, cw_node_number test, cw_node_number if_true,
                              cw_node_number if_false);

/* A node that fits a byte, on which all of these alone depend; 0 if there is none, or if all are
 * constants. */
cw_node_number cw_common_root(cw_node_graph *graph, const cw_node_number nodes[], size_t count);
/* The value of one of those nodes, where their common root is `index`. */
double cw_node_entry(const cw_node_graph *graph, cw_node_number node, cw_node_number root,
                     unsigned index);
/* The bounds of the entries that the root can pick, leaving out NaN. */
cw_node_facts cw_facts_of_table(const cw_node_graph *graph, cw_node_number root,
                                const cw_value_table *table);
/* Notes that the node is that entry of the table. */
void cw_node_set_table(cw_node_graph *graph, cw_node_number node, cw_node_number root,
                       const cw_value_table *table);
/* The root's entry of the table, which holds no NaN, found in the quickest way. */
cw_node_number cw_node_look_up(cw_node_graph *graph, cw_node_number root,
                               const cw_value_table *table);

/* terms.c */

/* What a term comes to. */
typedef struct {
    cw_node_number node;
    cw_node_number fault; /* a test: the term has no value */
} cw_lowered;

static inline cw_lowered cw_faultless(cw_node_number node)
{
    return (cw_lowered){node, CW_NODE_FALSE};
}

/* What cw_term_apply does, for all cells. */
cw_lowered cw_lower_operation(cw_node_graph *graph, const cw_term *term, cw_lowered left,
                              cw_lowered right);
/* The value where the test is 1, and elsewhere 0 with no fault. */
cw_lowered cw_lower_where(cw_node_graph *graph, cw_node_number test, cw_lowered value);
/* Whether a draw's CW_TERM_RANDOM is at most the probability. */
cw_node_number cw_lower_chance(cw_node_graph *graph, cw_lane_operation draw,
                               cw_node_number probability);

/* schedule.c */

enum { CW_MOST_GENERAL_PHASES = 8 };

/* Has the next states written whenever `is_due`, which is the same for all cells. `others` is what
 * this gave for the phase before, or the constant 0. */
cw_node_number cw_node_phase(cw_node_graph *graph, unsigned phase, cw_node_number is_due,
                             cw_node_number next_state, cw_node_number others);
/* Gives the graph's program the instructions that lead to the last phase and to the fault. */
cw_status cw_schedule_nodes(cw_node_graph *graph, cw_node_number phases, cw_node_number fault);

#endif
