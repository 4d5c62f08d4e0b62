/* Writes the minimiser's lines in the @LOGIC language. */
#ifndef CW_AUTHORING_MINIMISE_WORDS_H
#define CW_AUTHORING_MINIMISE_WORDS_H

#include "authoring/minimise/minimise.h"
#include "authoring/summed.h"

enum { CW_STATE_NAME_SIZE = 40, CW_MOST_NAMED_SETS = 99 };

/* What states and sets of states are called. */
typedef struct {
    unsigned n_states;
    bool has_names; /* otherwise each state is called by its number */
    char names[CW_MAX_STATES][CW_STATE_NAME_SIZE];
    struct {
        cw_states states;
        char name[CW_STATE_NAME_SIZE];
    } sets[CW_MOST_NAMED_SETS];
    size_t set_count;
} cw_vocabulary;

/* ---- vocabulary.c ---- */

/* Makes words of the names that a rule gives its states. `appearance` may be NULL. */
void cw_vocabulary_init(cw_vocabulary *words, unsigned n_states, const cw_appearance *appearance);
/* Does nothing for a set that is short to spell out. */
void cw_name_set(cw_vocabulary *words, const cw_states *set);
/* Names the sets that the lines would otherwise spell out again and again. */
cw_status cw_name_sets(cw_vocabulary *words, const cw_cover *cover);
/* NULL if the set has none. */
const char *cw_set_name(const cw_vocabulary *words, const cw_states *set);
/* As "a, b, d..g". With NULL for `stream` it only counts; it returns the number of names. */
unsigned cw_write_state_list(const cw_vocabulary *words, const cw_states *set, FILE *stream);
/* The set, or all the other states if those are shorter to list. */
cw_states cw_shorter_side(const cw_vocabulary *words, const cw_states *set);
/* The `states` line, and the `set` lines. */
void cw_write_states_setting(const cw_vocabulary *words, FILE *stream);
void cw_write_set_settings(const cw_vocabulary *words, FILE *stream);

/* ---- words.c ---- */

/* Writes a test for a number in one of the runs: " = 3", " not in 2..3" or the like. The runs
 * ascend and do not touch. `all` has the values that the number can have. */
void cw_write_number_test(const cw_span runs[], size_t count, cw_span all, FILE *stream);
/* By its name if it has one, and else as a list. */
void cw_write_state_set(const cw_vocabulary *words, const cw_states *set, FILE *stream);
/* "N = 1", "E not in (2, 3)" or the like. */
void cw_write_cell_test(const cw_vocabulary *words, const cw_criterion *criterion, FILE *stream);
/* With no line end. */
void cw_write_cover_line(const cw_vocabulary *words, const cw_cover *cover,
                         const cw_cover_line *line, FILE *stream);
/* The symmetry that the lines need; NULL if they are the same without one. */
const char *cw_cover_symmetry_name(const cw_cover *cover);
/* Writes all of a @LOGIC section that comes after its states and its neighbourhood. */
cw_status cw_write_cover(cw_vocabulary *words, const cw_cover *cover, FILE *stream);

/* Minimises the function and writes the body of a @LOGIC section, with numbers for states. It
 * reports nothing. */
cw_status cw_write_in_words(const cw_cover_task *task, FILE *stream);

/* ---- sums.c: for rules that add up their neighbours, at any range. ---- */

/* Whether cw_cover_sums is the way to put a rule with these sums, which may be NULL, in words.
 * Plain counts on the 3x3 block are left to cw_minimise, which finds fewer lines. */
bool cw_is_worded_by_sums(const cw_rule *rule, const cw_sums *sums);

typedef struct {
    const cw_sums *sums;
    /* NULL, or a rule that finds the same sum for any neighbours; the lines are then changes to it.
     */
    const cw_sums *base;
    bool by_count; /* count() gives the sum; otherwise a `let` gives each neighbour its weight */
    const cw_vocabulary *words;
} cw_sum_task;

/* As cw_minimise. */
cw_status cw_cover_sums(const cw_sum_task *task, cw_cover *cover);

#endif
