/* What the parser of @LOGIC calls. Each function reports what is wrong and goes on; a line with a
 * fault in it adds nothing, and only its first fault is told. */
#ifndef CW_RULE_LOGIC_READER_H
#define CW_RULE_LOGIC_READER_H

#include "rule/logic/orientation.h"
#include "rule/names.h"

/* While a line is lowered, its terms may also be these. They have no value, and only `in`, count()
 * and the like take them. A set has a `table`. */
#define CW_TERM_SET ((cw_term_kind)CW_TERM_KINDS)
#define CW_TERM_RANGE ((cw_term_kind)(CW_TERM_KINDS + 1))
#define CW_TERM_LIST ((cw_term_kind)(CW_TERM_KINDS + 2))
#define CW_TERM_STRING ((cw_term_kind)(CW_TERM_KINDS + 3))

/* An index into the reader's `phrases`. */
typedef uint32_t cw_phrase_number;

typedef enum {
    CW_PHRASE_NUMBER,
    CW_PHRASE_DECIMAL,
    CW_PHRASE_NAME,
    CW_PHRASE_STRING,
    CW_PHRASE_ZERO, /* a 0 that is only implied: -x is 0 - x, and `not x` is x = 0 */
    CW_PHRASE_ONE,  /* an implied 1: the condition of a line without `if` */
    CW_PHRASE_CALL, /* of the function whose name starts the text */
    CW_PHRASE_IN,
    CW_PHRASE_JOIN,
} cw_phrase_kind;

typedef enum {
    CW_CALLS_UNKNOWN,
    CW_CALLS_LAYER,
    CW_CALLS_COUNT,
    CW_CALLS_AT,
    CW_CALLS_CHANCE,
    CW_CALLS_CHOOSE,
    /* From here on, a real number in an argument makes the call real, and the reverse. */
    CW_CALLS_AROUND,
    CW_CALLS_SUM,
    CW_CALLS_MIN,
    CW_CALLS_MAX,
    CW_CALLS_ABS,
    CW_CALLS_FLOOR,
    /* These always give a real number. */
    CW_CALLS_SQRT,
    CW_CALLS_EXP,
    CW_CALLS_LOG,
} cw_function;

/* A node of a line's syntax tree. The nodes below it are all those from `first` up to itself. */
typedef struct {
    cw_phrase_kind kind;
    cw_term_kind operation; /* of a join */
    cw_phrase_number first, left, right;
    cw_slice text;
    cw_function function; /* of a call */
    bool is_real;         /* it is a real number, or arithmetic with one in it */
    bool is_built_in;     /* a name that meant `x`, `it` or the like, whatever is defined later */
    /* From when it was last lowered: whether it was part of real arithmetic or of the argument of
     * sum(), and its term. */
    bool in_doubles, in_sum;
    cw_term_number term;
} cw_phrase;

/* A word of a setting, or a range of two. */
typedef struct {
    cw_slice first, last;
} cw_argument;

typedef struct {
    cw_slice name;
    cw_phrase_number list;
    int32_t value; /* in the variant that is being lowered */
} cw_loop;

/* A set is numbered as its table is, and a let as its phrase. */
typedef enum {
    CW_STATE_NAME,
    CW_SET_NAME,
    CW_LET_NAME,
    CW_PARAMETER_NAME,
    CW_LAYER_NAME,
    CW_NAME_KINDS,
} cw_name_kind;

typedef struct {
    const cw_source *source;
    cw_diags *diags;
    cw_logic *logic;
    cw_status status;
    bool has_states, has_own_states; /* the latter, if they are not only those of the base */
    bool states_failed; /* the 'states' line was wrong, so later faults are not reported */
    cw_names names[CW_NAME_KINDS];
    cw_phrase *phrases; /* of the lets, and then of the line being read */
    size_t phrase_count, phrase_capacity, let_phrases;
    cw_map tables; /* the number of each that a sum uses, by its hash */

    /* A parameter is numbered as its value is, which is a constant or, in `text`, a string. */
    cw_slice given_parameters;
    cw_term *parameters;
    size_t parameter_capacity;

    /* What the settings have said so far, and where. */
    cw_symmetry symmetry;
    cw_slice turn_lines[CW_MAX_STATES]; /* for the first state of each */
    cw_slice turn_line;                 /* any one of those */
    cw_slice mirroring;                 /* a line that mirrors, by `mirror` or by its symmetry */
    cw_slice rotate8_line;
    cw_states turning;

    /* The line being read. */
    bool line_failed, line_has_parameter;
    cw_argument arguments[CW_MAX_STATES];
    size_t argument_count;
    cw_loop loops[CW_MOST_LOOPS];
    size_t loop_count;

    /* The variant being lowered. */
    cw_term *terms;
    size_t term_count, term_capacity;
    size_t bound_loops;
    int own;            /* the state of the cell, if the variant is for only one; otherwise -1 */
    unsigned turns;     /* how far the around() that is being lowered has turned */
    unsigned let_depth; /* how many lets are being lowered within each other */
    unsigned uses;      /* of chance() and choose(), so far */
    bool notes_tests;   /* its comparisons are to be added to the logic's `tests` */
} cw_logic_reader;

#define CW_FAILED_LET UINT32_MAX

/* terms.c. Fails the line. Returns whether this fault was reported, as the line's first, so that
 * the caller may add a remedy. */
bool cw_logic_refuse(cw_logic_reader *reader, cw_slice text, const char *format, ...)
    CW_PRINTF(3, 4);
/* Fails the line unless `status` is CW_OK. Returns whether the line is still good. */
bool cw_logic_check(cw_logic_reader *reader, cw_status status);
/* `number` may be NULL. A name that is declared again gets the new number. */
bool cw_logic_find(const cw_logic_reader *reader, cw_name_kind kind, cw_slice name, size_t *number);
void cw_logic_declare(cw_logic_reader *reader, cw_name_kind kind, cw_slice name, size_t number);
/* Once a line has failed, the term numbers that come back mean nothing and are not looked up. */
cw_term_number cw_logic_add_term(cw_logic_reader *reader, cw_term term);
cw_term_number cw_logic_constant(cw_logic_reader *reader, cw_slice text, int64_t value);
/* The state of the cell at an offset, as the around() that is being lowered sees it. */
cw_term_number cw_logic_cell(cw_logic_reader *reader, cw_slice text, int dx, int dy);
/* Moves a term that is about one cell of the 3x3 block to where a turned line has that cell. */
void cw_logic_orient(cw_logic_reader *reader, cw_orientation orientation, cw_term *term);
/* The state of the neighbour that is being added up. */
cw_term_number cw_logic_neighbor(cw_logic_reader *reader, cw_slice text);
cw_term_number cw_logic_join(cw_logic_reader *reader, cw_slice text, cw_term_kind kind,
                             cw_term_number left, cw_term_number right);
/* The same for the arithmetic of a phrase, which is done in doubles if the phrase is. */
cw_term_number cw_logic_calculate(cw_logic_reader *reader, const cw_phrase *phrase,
                                  cw_term_kind kind, cw_term_number left, cw_term_number right);
cw_term_number cw_logic_member(cw_logic_reader *reader, cw_slice text, cw_term_number value,
                               cw_term_number choices);
/* Takes the first item off a list, or takes a term that is no list. False once none is left. A list
 * can be thousands of items long, which is too deep for a recursion. */
bool cw_logic_take_item(cw_logic_reader *reader, cw_term_number *list, cw_term_number *item);
/* Whether a term is a value; if it is not, that is reported. */
bool cw_logic_need_value(cw_logic_reader *reader, cw_term_number number);
/* Adds a table that is 1 for those states and 0 for all others, and returns its number. */
uint32_t cw_logic_add_states(cw_logic_reader *reader, cw_states states);

/* The number of a table with these entries. Equal tables share one, so equal sums are equal terms.
 */
uint32_t cw_logic_share_table(cw_logic_reader *reader, const cw_state_table *table);

/* sums.c */
cw_term_number cw_logic_sum(cw_logic_reader *reader, cw_slice text, cw_term_number added,
                            bool is_real);
cw_term_number cw_logic_count(cw_logic_reader *reader, cw_slice text, cw_term_number choices);
/* `count` is the term of a count(), and `shapes` the string that is written or named at `where`. */
cw_term_number cw_logic_in_shapes(cw_logic_reader *reader, cw_slice text, cw_term_number count,
                                  cw_slice shapes, cw_slice where);
/* dx, dy or the bit of the neighbour that is being added up. */
cw_term_number cw_logic_offset(cw_logic_reader *reader, cw_slice text, uint32_t wanted);

/* calls.c */
cw_function cw_logic_function(const cw_logic_reader *reader, const cw_phrase *call);
/* For any function but around(). The argument has been lowered. */
cw_term_number cw_logic_call(cw_logic_reader *reader, const cw_phrase *call);

/* parameters.c */
/* Reads a decimal, with or without a point and an exponent, whatever the locale. */
bool cw_logic_decimal(cw_logic_reader *reader, cw_slice text, double *number);
/* Gives a parameter the value that the rule's name has for it, or else `value`. */
void cw_logic_declare_parameter(cw_logic_reader *reader, cw_slice name, cw_slice written,
                                cw_term value);
/* NULL if there is none of that name. */
const cw_term *cw_logic_parameter(const cw_logic_reader *reader, cw_slice name);
void cw_logic_refuse_unknown_parameters(cw_logic_reader *reader);

/* cases.c. Makes the terms that have been lowered into a case for each copy of the line. `written`
 * has the centres, the condition and the result. */
void cw_logic_add_cases(cw_logic_reader *reader, const cw_clause *clause, cw_rule_case written);

/* phrases.c */
cw_phrase_number cw_logic_phrase(cw_logic_reader *reader, cw_phrase phrase);
cw_term_number cw_logic_lower(cw_logic_reader *reader, cw_phrase_number number);
/* Refuses a name that stands for something already. */
void cw_logic_check_new_name(cw_logic_reader *reader, cw_slice name);

/* lines.c */
void cw_logic_end_line(cw_logic_reader *reader);
void cw_logic_add_set(cw_logic_reader *reader, cw_slice name, cw_phrase_number members);
void cw_logic_add_let(cw_logic_reader *reader, cw_slice keyword, cw_slice name,
                      cw_phrase_number meaning);
void cw_logic_add_loop(cw_logic_reader *reader, cw_slice keyword, cw_slice name,
                       cw_phrase_number list);
void cw_logic_add_clause(cw_logic_reader *reader, cw_slice text, cw_phrase_number centres,
                         cw_phrase_number result, cw_phrase_number condition);

/* settings.c */
/* Takes over the names that the base gives. */
void cw_logic_begin_section(cw_logic_reader *reader);
void cw_logic_begin_states(cw_logic_reader *reader, cw_slice keyword);
void cw_logic_name_state(cw_logic_reader *reader, cw_slice name);
void cw_logic_count_states(cw_logic_reader *reader, cw_slice number);
void cw_logic_end_states(cw_logic_reader *reader, cw_slice line);
void cw_logic_set_neighborhood(cw_logic_reader *reader, cw_slice name);
void cw_logic_add_argument(cw_logic_reader *reader, cw_slice first, cw_slice last);
void cw_logic_apply_setting(cw_logic_reader *reader, cw_slice keyword, cw_slice line);
/* Checks what the settings say together, and finishes the expression. */
void cw_logic_end_section(cw_logic_reader *reader, cw_slice header);

#endif
