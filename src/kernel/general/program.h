/* The general kernel, which runs any rule in words from its expression.
 *
 * The expression becomes a list of instructions, each of which works on a whole piece of a row in
 * the narrowest lanes that its values allow. A sum() is written out neighbour by neighbour, unless
 * a summation can do it. A fault is one more value, which most rules can be proved never to have.
 * lower.c makes a graph of nodes (nodes.h), and schedule.c puts those in order. */
#ifndef CW_KERNEL_GENERAL_PROGRAM_H
#define CW_KERNEL_GENERAL_PROGRAM_H

#include "kernel/layers.h"
#include "kernel/sums/summation.h"
#include "rule/expression/expression.h"

/* A piece of a row is worked on in blocks. */
enum { CW_PIECE_CELLS = 1024, CW_BLOCK_CELLS = 64 };

/* uint8_t, int16_t, int32_t, double and float. Only a layer is ever in the last. */
typedef enum { CW_BYTES, CW_SHORTS, CW_INTS, CW_DOUBLES, CW_FLOATS, CW_LANE_TYPES } cw_lane_type;

static inline size_t cw_lane_size(cw_lane_type type)
{
    return type == CW_FLOATS ? sizeof(float) : (size_t)1 << type;
}

/* The operands are a, b and c. Arithmetic on whole numbers wraps round. A test gives 0 or 1. */
typedef enum {
    /* These only point at values that are there already. */
    CW_DO_CELLS,  /* the states at dx, dy */
    CW_DO_ABSENT, /* other than 0 where there is no cell at dx, dy */
    CW_DO_LAYER,  /* the layer `index` at dx, dy */
    CW_DO_SUM,    /* the summation `index` */

    CW_DO_CONSTANT, /* `number` */
    CW_DO_X,
    CW_DO_Y,
    CW_DO_GENERATION,
    /* Of the draw `index`, for the neighbour whose ordinal is `neighbor`: */
    CW_DO_DRAW,   /* whether its number is below `number` */
    CW_DO_RANDOM, /* as CW_TERM_RANDOM */
    CW_DO_PICK,   /* the least whole number n for which (n + 1) / a is at least CW_DO_RANDOM */
    CW_DO_BASE,   /* the next state by the program's base, a cell at a time */
    CW_DO_TERM,   /* cw_term_apply for the kind `index`, a cell at a time; real if `number` is 1 */
    CW_DO_LOOKUP, /* the entry a of the table `index` */
    CW_DO_LOOKUP_JOINTLY, /* its entry (a * dx + b) * dy + c, where b is below dx and c below dy */
    CW_DO_STEP,           /* the entry a of `steps` in the layers of the base's diagram */

    CW_DO_CONVERT,
    CW_DO_ADD,
    CW_DO_SUBTRACT,
    CW_DO_MULTIPLY,
    CW_DO_DIVIDE,
    CW_DO_LEAST,
    CW_DO_GREATEST,
    CW_DO_SHIFT,     /* a over two to the power `number`, rounded down */
    CW_DO_HIGH_HALF, /* a times b over 2^16, where neither has a sign */
    CW_DO_FLOOR,
    CW_DO_SQRT,
    CW_DO_EXP,
    CW_DO_LOG,
    CW_DO_EQUAL,
    CW_DO_UNEQUAL,
    CW_DO_LESS,
    CW_DO_AT_MOST,
    CW_DO_BEYOND, /* whether a is not a number between minus `number` and `number` */
    CW_DO_OR,
    /* Where a is 0, these three do not depend on b, which then need not be worked out. */
    CW_DO_AND,
    CW_DO_SELECT, /* b if a is not 0, and else c */
    CW_DO_PHASE,  /* does nothing, but leads to b and c, of which one gives the next states */
    CW_DO_SKIP,   /* goes on at the instruction `index` if a is 0 all along the piece */
    CW_ACTIONS
} cw_action;

enum { CW_OPERANDS = 3 };

/* It has no padding, so that equal ones have equal bytes. */
typedef struct {
    double number;
    uint32_t operands[CW_OPERANDS]; /* earlier operations, by number; 0 where there is none */
    uint32_t index, neighbor;
    int16_t dx, dy;
    cw_action op;
    cw_lane_type lanes, from_lanes; /* of the result, and of the operands */
    uint32_t result_of;             /* one more than the phase whose next states it gives; or 0 */
} cw_lane_operation;

typedef struct {
    cw_lane_operation operation;
    uint32_t guard;  /* an instruction: where its value is 0, this one's is not needed */
    uint32_t offset; /* of the result among the registers */
    /* The bytes from one block of each operand to the next: 0 if all cells of a row have one value.
     */
    uint16_t strides[CW_OPERANDS], guard_stride;
} cw_lane_instruction;

typedef struct {
    cw_shuffle_table bytes;
    double doubles[CW_BYTE_ENTRIES];
} cw_lookup_table;

typedef struct {
    cw_summation summation;
    const cw_offset *offsets; /* borrowed */
    bool counts_absent;       /* it adds up the task's `absent`, and not its cells */
} cw_general_sum;

/* What a program takes for granted of the space that it runs in. */
typedef struct {
    cw_rect cells; /* the values that x and y can have */
    bool has_mask; /* some cells of the grid are off the map */
    int outside;   /* the state of a cell that the task has as absent, or CW_ABSENT */
    const cw_layer *const *layers; /* one for each of the rule's */
} cw_general_space;

struct cw_general_program {
    const cw_expression *expression;
    const cw_rule *base; /* the first of its bases that is not in words; or NULL */
    int outside;
    /* First come the instructions that are run once for an area, then those that are run once for a
     * row, and then those for each piece. The very first is the constant 1. */
    cw_lane_instruction *instructions;
    size_t first_for_row, first_for_piece, count;
    uint32_t fault; /* the instruction that tells which cells get no state; 0 if all get one */
    size_t register_bytes;
    unsigned cost; /* a rough time for one cell, in picoseconds */

    cw_lookup_table *tables;
    cw_general_sum *sums;
    size_t table_count, table_capacity, sum_count, sum_capacity;
    cw_layers base_layers;
    void *base_index;

    /* Of a cell that sees only state 0, or what is absent. */
    bool may_fill_empty_space, may_fault_in_empty_space;
    bool reads_absent;
    uint64_t layers_read, layers_read_beside; /* a bit for each; the latter at some offset */
};

/* CW_ERR_LIMIT, with no diagnostic, past CW_MAX_GENERAL_OPERATIONS. */
cw_status cw_general_program_create(const cw_expression *expression, const cw_general_space *space,
                                    cw_general_program **out);
void cw_general_program_free(cw_general_program *program);

/* Where the parts of a workspace start. The registers come first. */
typedef struct {
    size_t values, summers, surroundings, results, sums, bytes;
} cw_general_room;

cw_general_room cw_general_room_for(const cw_general_program *program, size_t width);

#endif
