/* Reads the words beside a grid, which say whether the grid is a start, and which generation it
 * shows. */
#ifndef CW_VERIFY_IMPORT_LABEL_H
#define CW_VERIFY_IMPORT_LABEL_H

#include "base/slice.h"

typedef enum {
    CW_LABEL_NONE,
    CW_LABEL_START,      /* "Input", "Before any steps" */
    CW_LABEL_RESULT,     /* "Output", "->" */
    CW_LABEL_GENERATION, /* "Generation 2", "p = 1", "Steps 3, 4"; it may be a start too */
    CW_LABEL_AFTER,      /* "After 5 minutes", "after a second round" */
    CW_LABEL_FURTHER,    /* "three more rounds", "the next generation" */
    CW_LABEL_NUMBERED,   /* an unknown word and a number, which may be a generation: "Epoch 3" */
} cw_label_kind;

enum { CW_MOST_NUMBERS_IN_A_LABEL = 16, CW_MOST_COLUMNS = 16 };
enum { CW_STEPS_NOT_GIVEN = -1, CW_STEPS_UNCLEAR = -2 };

typedef struct {
    cw_label_kind kind;
    bool is_amount; /* the number can be a count of steps: "k = 3" or "3 steps", but not "Day 3" */
    bool can_chain; /* an arrow or "then", which may also lead from one result to the next */
    char variable;  /* the first letter of the name before '=', as in "t = 1"; or 0 */
    int64_t numbers[CW_MOST_NUMBERS_IN_A_LABEL]; /* for a start, its own generation */
    size_t count;
    int64_t steps;     /* how many a start is run for; or one of the two CW_STEPS values */
    size_t word_count; /* of the text */
} cw_label;

#define CW_NO_LABEL ((cw_label){.steps = CW_STEPS_NOT_GIVEN})

cw_label cw_read_label(cw_slice text);
/* What two labels above one grid say together, as "Output" and "p = 2" do. */
cw_label cw_join_labels(cw_label earlier, cw_label later);
/* The same for two numbers of steps. If they differ, the steps are unclear. */
int64_t cw_join_steps(int64_t a, int64_t b);
/* Reads a heading above grids side by side, such as "Gen 0    Gen 1", and returns their number. It
 * is 0 for any other line. */
size_t cw_read_column_labels(cw_slice line, cw_label labels[CW_MOST_COLUMNS]);
/* The steps that text beside a start gives, as ", k = 3" and ", 3)" do; or CW_STEPS_NOT_GIVEN. */
int64_t cw_read_steps(cw_slice text);
/* The same for a line of code that runs the start: "evolve(start, 3)". */
int64_t cw_read_steps_in_call(cw_slice line);
/* The number in "n = 4", which may be a size as well as a number of steps; or 0. */
int64_t cw_read_n(cw_slice line);

/* Whether an amount of time in a heading is likely to be about something other than the next case:
 * "asked 2 days ago", "2 seconds", "it dies in 9 steps". */
bool cw_is_aside(cw_slice heading);
/* Whether a key names the generations of one run, as "frames" and "history" do. */
bool cw_names_series(cw_slice key);
/* Whether a sentence points to a grid below it, as one that ends in a colon does. */
bool cw_introduces_grid(cw_slice sentence);
/* Whether the line stands for an empty grid, as "All dead" and "extinct" do. */
bool cw_says_all_dead(cw_slice line);
/* The first arrow in the text, such as "->"; its `at` is NULL if there is none. */
cw_slice cw_find_arrow(cw_slice text);
/* The line without Markdown's marks and punctuation at either end. */
cw_slice cw_bare_words(cw_slice line);

#endif
