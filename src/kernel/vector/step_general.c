/* Runs a general program (kernel/general/program.h) on an area.
 *
 * Each operation is a plain loop over a block of cells, which the compiler turns into vectors.
 * Lanes beyond the area, and those of skipped operations and of faults, hold nonsense, on which no
 * loop may trap. */
#if defined __GNUC__ && !defined __clang__
#pragma GCC optimize("tree-vectorize", "no-trapping-math", "fp-contract=off")
#endif

#include <math.h>

#include "base/bytes.h"
#include "base/elementary.h"
#include "kernel/general/program.h"
#include "kernel/vector/look_up.h"
#include "kernel/vector/write_row.h"

typedef struct {
    const cw_general_program *program;
    const cw_area_task *task;
    uint8_t *registers, *surroundings;
    const uint8_t **values; /* where the result of each instruction is */
    cw_summer *summers;
    uint64_t moment;

    /* The piece in hand. */
    size_t row, column, cells, blocks;
    uint8_t *results;
    uintptr_t ahead, ahead_end; /* what is yet to be prefetched */
} machine;

typedef void lane_loop(const machine *self, const cw_lane_instruction *instruction,
                       void *restrict out, const uint8_t *restrict first,
                       const uint8_t *restrict second, const uint8_t *restrict third);

#define UNCHECKED __attribute__((no_sanitize("undefined", "float-cast-overflow")))

/* Defines a loop that gives each lane `value`, in terms of a[i], b[i], c[i] and `column` + i. */
#define LOOP(name, result_type, first_type, type, setup, value) \
    UNCHECKED static void name(const machine *self, const cw_lane_instruction *instruction, \
                               void *restrict out, const uint8_t *restrict first, \
                               const uint8_t *restrict second, const uint8_t *restrict third) \
    { \
        setup; \
        const size_t strides[] = {instruction->strides[0], instruction->strides[1], \
                                  instruction->strides[2]}; \
        const uint32_t end = (uint32_t)self->blocks * CW_BLOCK_CELLS; \
        for (uint32_t column = 0; column < end; column += CW_BLOCK_CELLS) { \
            __attribute__((unused)) const first_type *a = (const void *)first; \
            __attribute__((unused)) const type *b = (const void *)second, \
                                               *c = (const void *)third; \
            __typeof__(result_type) *to = (result_type *)out + column; \
            _Pragma("GCC unroll 8") for (uint32_t i = 0; i < CW_BLOCK_CELLS; i++) to[i] = \
                (result_type)(value); \
            first += strides[0], second += strides[1], third += strides[2]; \
        } \
    }

#define PLAIN(name, result_type, type, value) LOOP(name, result_type, type, type, , value)

#define FOR_ALL_LANES(name, value) \
    PLAIN(name##_bytes, uint8_t, uint8_t, value) \
    PLAIN(name##_shorts, int16_t, int16_t, value) \
    PLAIN(name##_ints, int32_t, int32_t, value) \
    PLAIN(name##_doubles, double, double, value)

/* Without a sign, wrapping round is defined. */
#define ARITHMETIC(name, sign) \
    PLAIN(name##_bytes, uint8_t, uint8_t, a[i] sign b[i]) \
    PLAIN(name##_shorts, uint16_t, uint16_t, (unsigned)a[i] sign b[i]) \
    PLAIN(name##_ints, uint32_t, uint32_t, a[i] sign b[i]) \
    PLAIN(name##_doubles, double, double, a[i] sign b[i])

#define FROM_ALL_LANES(name, result_type, value, from_double) \
    PLAIN(name##_bytes, result_type, uint8_t, value) \
    PLAIN(name##_shorts, result_type, int16_t, value) \
    PLAIN(name##_ints, result_type, int32_t, value) \
    PLAIN(name##_doubles, result_type, double, from_double)

#define TEST(name, sign) FROM_ALL_LANES(name, uint8_t, a[i] sign b[i], a[i] sign b[i])
#define EACH_OF(name) \
    { \
        name##_bytes, name##_shorts, name##_ints, name##_doubles \
    }

ARITHMETIC(add, +)
ARITHMETIC(subtract, -)
ARITHMETIC(multiply, *)
FOR_ALL_LANES(least, a[i] < b[i] ? a[i] : b[i])
FOR_ALL_LANES(greatest, a[i] > b[i] ? a[i] : b[i])
TEST(equal, ==)
TEST(unequal, !=)
TEST(less, <)
TEST(at_most, <=)
FROM_ALL_LANES(to_bytes, uint8_t, a[i], (int32_t)a[i])
FROM_ALL_LANES(to_shorts, int16_t, a[i], (int32_t)a[i])
FROM_ALL_LANES(to_ints, int32_t, a[i], a[i])
FROM_ALL_LANES(to_doubles, double, (int32_t)a[i], a[i])
PLAIN(to_doubles_floats, double, float, a[i])
PLAIN(divide, double, double, a[i] / b[i])
PLAIN(high_half, uint16_t, uint16_t, (uint32_t)a[i] * b[i] >> 16)
PLAIN(round_down, int32_t, double, (int32_t)a[i] - ((int32_t)a[i] > a[i]))
PLAIN(root, double, double, a[i] >= 0 ? sqrt(a[i]) : (double)NAN)
PLAIN(exponential, double, double, cw_exp(a[i]))
PLAIN(logarithm, double, double, cw_log(a[i]))
PLAIN(either, uint8_t, uint8_t, (a[i] | b[i]) != 0)

/* Both are read whatever the test, which is what lets the loop be one of vectors. */
#define SELECT(name, type) \
    LOOP(name, type, uint8_t, type, type pair[2], \
         (pair[0] = b[i], pair[1] = c[i], a[i] ? pair[0] : pair[1]))

SELECT(select_bytes, uint8_t)
SELECT(select_shorts, int16_t)
SELECT(select_ints, int32_t)
SELECT(select_doubles, uint64_t)

#define NUMBER_AS(type) const type number = (type)instruction->operation.number

LOOP(shift_shorts, int16_t, int16_t, int16_t, NUMBER_AS(int), a[i] >> CW_MIN(number, 15))
LOOP(shift_ints, int32_t, int32_t, int32_t, NUMBER_AS(int), a[i] >> number)
LOOP(beyond_ints, uint8_t, int32_t, int32_t, NUMBER_AS(int32_t),
     (a[i] >= number) | (a[i] <= -number))
LOOP(beyond_doubles, uint8_t, double, double, NUMBER_AS(double), !(fabs(a[i]) < number))

#define FIRST_X_AS(type) const type x = (type)(self->task->area.x + (int64_t)self->column)

LOOP(x_ints, uint32_t, uint8_t, uint8_t, FIRST_X_AS(uint32_t), x + column + i)
LOOP(x_doubles, double, uint8_t, uint8_t, FIRST_X_AS(int64_t), x + column + i)

LOOP(look_up_doubles, double, uint8_t, uint8_t,
     const double *table = self->program->tables[instruction->operation.index].doubles, table[a[i]])
LOOP(look_up_few_bytes, uint8_t, uint8_t, uint8_t,
     const uint8_t *table = self->program->tables[instruction->operation.index].bytes.entries,
     table[a[i]])
LOOP(step_in_diagram, uint32_t, uint32_t, uint32_t,
     const cw_layers layers = self->program->base_layers,
     layers.steps[CW_MIN(a[i], (uint32_t)layers.layer_starts[layers.depth] - 1)])

typedef struct {
    uint64_t key;
    uint32_t x;
} row_of_draws;

static row_of_draws draws_of(const machine *self, const cw_lane_instruction *instruction)
{
    const cw_area_task *task = self->task;
    const uint64_t use = cw_draw_use(instruction->operation.index, instruction->operation.neighbor);
    return (row_of_draws){
        cw_draw_row_key(self->moment, use, task->anchor_y + task->area.y + (int64_t)self->row),
        (uint32_t)(task->anchor_x + task->area.x + (int64_t)self->column)};
}

ALWAYS_INLINE uint32_t drawn(row_of_draws draws, uint32_t column)
{
    uint32_t number = draws.x + column;
    CW_DRAW_NUMBER(number, draws.key);
    return number;
}

/* ((number + 1) * count - 1) / 2^32, in 32 bits, for a count of up to 16 bits. */
ALWAYS_INLINE uint32_t picked(uint32_t number, uint32_t count)
{
    return ((number >> 16) * count + ((((number & UINT16_MAX) + 1) * count - 1) >> 16)) >> 16;
}

#define DRAWS const row_of_draws draws = draws_of(self, instruction)

LOOP(draw, uint8_t, uint8_t, uint8_t, DRAWS; NUMBER_AS(uint32_t), drawn(draws, column + i) < number)
LOOP(pick_bytes, uint8_t, uint8_t, uint8_t, DRAWS, picked(drawn(draws, column + i), a[i]))
LOOP(pick_ints, uint32_t, uint32_t, uint32_t, DRAWS, picked(drawn(draws, column + i), a[i]))
/* Only whole numbers with a sign become doubles in one instruction. */
LOOP(draw_real, double, uint8_t, uint8_t, DRAWS,
     ((int32_t)(drawn(draws, column + i) ^ 0x80000000U) + (0x1p31 + 1)) * 0x1p-32)

/* Bytes are multiplied in pairs. States and counts are nonsense only after the last cell that
 * matters, so no carry reaches one that does. */
ALWAYS_INLINE vector times_plus(vector high, uint8_t count, vector low)
{
    return IN_LANES(1, IN_LANES(2, high, *, in_each_lane(2, count)), +, low);
}

static void look_up_jointly(const machine *self, const cw_lane_instruction *instruction,
                            void *restrict out, const uint8_t *restrict first,
                            const uint8_t *restrict second, const uint8_t *restrict third)
{
    const cw_lane_operation joint = instruction->operation;
    const cw_shuffle_table *table = &self->program->tables[joint.index].bytes;
    const size_t end = self->blocks * CW_BLOCK_CELLS;
    for (size_t at = 0; at < end; at += BATCH_BYTES) {
        vector values[BATCH];
        FOR_EACH(BATCH,
                 values[i] = times_plus(load(first + at + i * VECTOR_BYTES), (uint8_t)joint.dx,
                                        load(second + at + i * VECTOR_BYTES)));
        if (joint.dy > 1)
            FOR_EACH(BATCH, values[i] = times_plus(values[i], (uint8_t)joint.dy,
                                                   load(third + at + i * VECTOR_BYTES)));
        look_up(table, values);
        FOR_EACH(BATCH, store((uint8_t *)out + at + i * VECTOR_BYTES, values[i]));
    }
}

/* By operation, and then by the lanes of the operands. */
static lane_loop *const loops[CW_ACTIONS][CW_LANE_TYPES] = {
    [CW_DO_DRAW] = {draw},
    [CW_DO_RANDOM] = {draw_real},
    [CW_DO_PICK] = {pick_bytes, [CW_INTS] = pick_ints},
    [CW_DO_LOOKUP_JOINTLY] = {look_up_jointly},
    [CW_DO_STEP] = {[CW_INTS] = step_in_diagram},
    [CW_DO_ADD] = EACH_OF(add),
    [CW_DO_SUBTRACT] = EACH_OF(subtract),
    [CW_DO_MULTIPLY] = EACH_OF(multiply),
    [CW_DO_DIVIDE] = {[CW_DOUBLES] = divide},
    [CW_DO_LEAST] = EACH_OF(least),
    [CW_DO_GREATEST] = EACH_OF(greatest),
    [CW_DO_SHIFT] = {[CW_SHORTS] = shift_shorts, shift_ints},
    [CW_DO_HIGH_HALF] = {[CW_SHORTS] = high_half},
    [CW_DO_FLOOR] = {[CW_DOUBLES] = round_down},
    [CW_DO_SQRT] = {[CW_DOUBLES] = root},
    [CW_DO_EXP] = {[CW_DOUBLES] = exponential},
    [CW_DO_LOG] = {[CW_DOUBLES] = logarithm},
    [CW_DO_EQUAL] = EACH_OF(equal),
    [CW_DO_UNEQUAL] = EACH_OF(unequal),
    [CW_DO_LESS] = EACH_OF(less),
    [CW_DO_AT_MOST] = EACH_OF(at_most),
    [CW_DO_BEYOND] = {[CW_INTS] = beyond_ints, beyond_doubles},
    [CW_DO_OR] = {either},
    [CW_DO_AND] = {least_bytes},
    [CW_DO_SELECT] = EACH_OF(select),
};

/* By the lanes of the result, and then by those of the operand. */
static lane_loop *const conversions[CW_LANE_TYPES][CW_LANE_TYPES] = {
    EACH_OF(to_bytes),
    EACH_OF(to_shorts),
    EACH_OF(to_ints),
    {to_doubles_bytes, to_doubles_shorts, to_doubles_ints, to_doubles_doubles, to_doubles_floats},
};

static void fill_block(void *out, cw_lane_type lanes, double number)
{
    const uint64_t whole = lanes == CW_DOUBLES ? 0 : (uint64_t)(int64_t)number;
    for (size_t i = 0; i < CW_BLOCK_CELLS; i++) {
        if (lanes == CW_BYTES)
            ((uint8_t *)out)[i] = (uint8_t)whole;
        else if (lanes == CW_SHORTS)
            ((uint16_t *)out)[i] = (uint16_t)whole;
        else if (lanes == CW_INTS)
            ((uint32_t *)out)[i] = (uint32_t)whole;
        else
            ((double *)out)[i] = number;
    }
}

static void apply_term(const machine *self, const cw_lane_instruction *instruction, double *out)
{
    const cw_lane_operation *operation = &instruction->operation;
    const cw_term term = {operation->index, .is_real = operation->number != 0};
    const uint8_t *guard = self->values[instruction->guard];
    const double *a = (const void *)self->values[operation->operands[0]];
    const double *b = (const void *)self->values[operation->operands[1]];
    for (size_t i = 0; i < self->cells; i++)
        out[i] = guard[instruction->guard_stride ? i : 0]
                     ? cw_term_apply(self->program->expression, &term,
                                     a[instruction->strides[0] ? i : 0],
                                     b[instruction->strides[1] ? i : 0])
                     : 0;
    if (!instruction->strides[0] && !instruction->strides[1])
        fill_block(out, CW_DOUBLES, *out);
}

static const uint8_t *seen_in(const machine *self, cw_window window, int dx, int dy, size_t size)
{
    return cw_window_row(window, (ptrdiff_t)self->row + dy) +
           ((ptrdiff_t)self->column + dx) * (ptrdiff_t)size;
}

static void apply_base(const machine *self, uint8_t *out)
{
    const cw_general_program *program = self->program;
    const cw_area_task *task = self->task;
    const cw_rule *base = program->base;
    for (size_t cell = 0; cell < self->cells; cell++) {
        const cw_rule *phase = cw_rule_phase(base, task->area.x + (int64_t)(self->column + cell),
                                             task->area.y + (int64_t)self->row, task->generation);
        const cw_stencil *stencil = cw_rule_stencil(phase);
        for (size_t i = 0; i < stencil->size; i++) {
            const cw_offset at = stencil->offsets[i];
            self->surroundings[i] =
                program->outside > 0 && seen_in(self, task->absent, at.dx, at.dy, 1)[cell]
                    ? (uint8_t)program->outside
                    : seen_in(self, task->from, at.dx, at.dy, 1)[cell];
        }
        out[cell] = (uint8_t)cw_rule_decide(phase, phase == base ? program->base_index : NULL,
                                            self->surroundings)
                        .next;
    }
}

static const uint8_t *source_of(const machine *self, const cw_lane_operation *source)
{
    const cw_area_task *task = self->task;
    const size_t size = cw_lane_size(source->lanes);
    if (source->op == CW_DO_SUM) {
        CW_FOR_THIS_ISA(cw_sum_row)(&self->summers[source->index], self->row);
        return self->summers[source->index].sums + self->column * size;
    }
    return seen_in(self,
                   source->op == CW_DO_CELLS    ? task->from
                   : source->op == CW_DO_ABSENT ? task->absent
                                                : task->layers[source->index],
                   source->dx, source->dy, size);
}

static bool is_all_zero(const machine *self, const uint8_t *test, size_t stride)
{
    for (size_t at = 0; stride > 0 && at < self->blocks * CW_BLOCK_CELLS; at += BATCH_BYTES) {
        vector any = {0};
        FOR_EACH(BATCH, any |= load(test + at + i * VECTOR_BYTES));
        if (any_set(any))
            return false;
    }
    return *test == 0;
}

/* Does the operations that have no loop, and gives the loop of any other. */
static lane_loop *dispatch(const machine *self, const cw_lane_instruction *instruction, void *out)
{
    const cw_lane_operation *operation = &instruction->operation;
    switch (operation->op) {
    case CW_DO_CONSTANT:
        fill_block(out, operation->lanes, operation->number);
        return NULL;
    case CW_DO_Y:
        fill_block(out, operation->lanes, (double)(self->task->area.y + (int64_t)self->row));
        return NULL;
    case CW_DO_GENERATION:
        fill_block(out, operation->lanes, (double)self->task->generation);
        return NULL;
    case CW_DO_X:
        return operation->lanes == CW_INTS ? x_ints : x_doubles;
    case CW_DO_BASE:
        apply_base(self, out);
        return NULL;
    case CW_DO_TERM:
        apply_term(self, instruction, out);
        return NULL;
    case CW_DO_LOOKUP:
        if (operation->lanes != CW_BYTES || self->blocks == 1)
            return operation->lanes == CW_BYTES ? look_up_few_bytes : look_up_doubles;
        look_up_all(&self->program->tables[operation->index].bytes,
                    self->values[operation->operands[0]], out, self->blocks * CW_BLOCK_CELLS);
        return NULL;
    default:
        return conversions[operation->lanes][operation->from_lanes];
    }
}

/* A layer is seldom in the cache. Each instruction asks for a little of the next row of the layer
 * that was read last, so that the memory works while the processor does. */
static void prefetch_layers(machine *self)
{
    enum { LINES = 10 };
    if (self->ahead >= self->ahead_end)
        return;
    for (size_t line = 0; line < LINES; line++, self->ahead += CW_CACHE_LINE)
        __builtin_prefetch((const void *)self->ahead, 0, 2); /* NOLINT(performance-no-int-to-ptr) */
}

static void run(machine *self, size_t first, size_t end)
{
    const cw_general_program *program = self->program;
    const uint8_t **values = self->values;
    for (size_t i = first; i < end; i++) {
        const cw_lane_instruction *instruction = &program->instructions[i];
        const cw_lane_operation *operation = &instruction->operation;
        const uint32_t *operands = operation->operands;
        if (operation->op <= CW_DO_SUM) {
            values[i] = source_of(self, operation);
            if (operation->op == CW_DO_LAYER && operation->dy == 0) {
                self->ahead = (uintptr_t)values[i] +
                              (uintptr_t)self->task->layers[operation->index].row_bytes;
                self->ahead_end = self->ahead + self->cells * cw_lane_size(operation->lanes);
            }
        } else if (operation->op == CW_DO_SKIP) {
            if (is_all_zero(self, values[operands[0]], instruction->strides[0]))
                i = operation->index - 1;
        } else if (operation->op != CW_DO_PHASE) {
            prefetch_layers(self);
            uint8_t *out =
                operation->result_of ? self->results : self->registers + instruction->offset;
            lane_loop *loop = loops[operation->op][operation->from_lanes];
            loop = loop ? loop : dispatch(self, instruction, out);
            if (loop)
                loop(self, instruction, out, values[operands[0]], values[operands[1]],
                     values[operands[2]]);
            values[i] = out;
        }
    }
}

/* Returns the column of the first fault, or the width. */
static size_t step_row(machine *self, uint8_t *results)
{
    const cw_general_program *program = self->program;
    const size_t width = (size_t)self->task->area.width;
    self->cells = self->blocks = 1;
    self->results = results;
    run(self, self->row == 0 ? 0 : program->first_for_row, program->first_for_piece);
    for (self->column = 0; self->column < width; self->column += CW_PIECE_CELLS) {
        self->cells = CW_MIN(width - self->column, (size_t)CW_PIECE_CELLS);
        self->blocks = cw_round_up(self->cells, CW_AREA_GRAIN) / CW_BLOCK_CELLS;
        self->results = results + self->column;
        run(self, program->first_for_piece, program->count);
        const uint8_t *faults = self->values[program->fault];
        if (!program->fault || is_all_zero(self, faults, CW_BLOCK_CELLS))
            continue;
        const size_t sound = cw_leading_zeros(faults, self->cells);
        if (sound < self->cells)
            return self->column + sound;
    }
    return width;
}

bool CW_FOR_THIS_ISA(cw_step_general)(const cw_general_program *program, const cw_area_task *task,
                                      uint8_t *workspace, cw_point *fault)
{
    const size_t width = (size_t)task->area.width;
    const cw_general_room room = cw_general_room_for(program, width);
    machine self = {program,
                    task,
                    workspace,
                    workspace + room.surroundings,
                    (void *)(workspace + room.values),
                    (void *)(workspace + room.summers),
                    .moment = cw_draw_moment(task->seed, task->generation)};
    for (size_t i = 0; i < program->count; i++)
        self.values[i] = workspace + program->instructions[i].offset;
    for (size_t i = 0, at = room.sums; i < program->sum_count; i++) {
        const cw_general_sum *sum = &program->sums[i];
        self.summers[i] =
            cw_summer_start(&sum->summation, sum->counts_absent ? task->absent : task->from,
                            task->area, workspace + at);
        at += cw_summer_room(&sum->summation, width);
    }
    for (; self.row < (size_t)task->area.height; self.row++) {
        uint8_t *results =
            task->wanted ? workspace + room.results : task->to + self.row * task->to_row_bytes;
        const size_t column = step_row(&self, results);
        *fault = (cw_point){task->area.x + (int64_t)column, task->area.y + (int64_t)self.row, 0};
        if (column < width)
            return false;
        if (task->wanted)
            write_row(task, self.row, results, ANY_STATE);
    }
    return true;
}
