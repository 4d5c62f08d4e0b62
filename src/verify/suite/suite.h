/* A suite: cases that say what a rule must make of a pattern. doc/verifying.md has the format. */
#ifndef CW_VERIFY_SUITE_SUITE_H
#define CW_VERIFY_SUITE_SUITE_H

#include "pattern/summary.h"
#include "verify/grid/board.h"
#include "verify/suite/document.h"

typedef enum { CW_COMPARE_AUTO, CW_COMPARE_EXACT, CW_COMPARE_SHAPE } cw_compare_mode;

/* The figures that a suite can assert about a generation, and their keys. Each value has one
 * spelling, so figures are compared, shown and recorded as text. */
enum { CW_POPULATION, CW_STATE_COUNTS, CW_BOUNDS, CW_DIGEST, CW_FIGURES };
#define CW_FIGURE_NAMES "population", "states", "bounds", "digest"

const char *cw_figure_name(unsigned figure);
/* One figure of a summary as YAML, for the caller to free. */
cw_status cw_figure_text(const cw_summary *summary, unsigned figure, char **text);

typedef struct {
    mpz_t steps; /* from the start */
    cw_place place;
    cw_field pattern_field;
    bool has_pattern;   /* that field is given, and is not left blank */
    bool from_file;     /* the pattern is given by the key `file` */
    bool stands_alone;  /* the pattern follows the number of steps directly, with no key */
    cw_loaded expected; /* `empty` is a pattern with no cells */
    cw_cells wildcards; /* the cells of that pattern that may be in any state */
    cw_rect window;     /* the only cells that are looked at; empty if all are */
    bool has_figures;
    cw_field figure_fields[CW_FIGURES];
    char *figures[CW_FIGURES]; /* as cw_figure_text gives them; NULL if not given, or blank */
} cw_expectation;

/* Whether the expectation leaves some cells unchecked. */
static inline bool cw_is_partial(const cw_expectation *expectation)
{
    return expectation->wildcards.strip_count > 0 || !cw_rect_is_empty(expectation->window);
}

/* What the items of a grid that is written as a YAML list are: [[0, 1]], ["0 1"] or [0, 1]. */
typedef enum { CW_LIST_OF_LISTS, CW_LIST_OF_TEXTS, CW_LIST_OF_CELLS } cw_list_layout;

cw_list_layout cw_list_layout_of(const cw_yaml *list);

typedef struct {
    cw_place place;
    uint64_t period; /* 0 if it is not given */
    bool has_displacement;
    int64_t displacement[2];
} cw_expected_period;

typedef struct {
    cw_place place;
    size_t count; /* 0 if it is not given */
    uint8_t *surroundings;
    uint8_t next;
    cw_board rows; /* if it is written as rows, with the cell in their middle */
} cw_expected_transition;

/* Sets the surroundings of a transition that is written as rows, by picking the stencil's cells out
 * of the rows. Cells beyond the rows are in state 0. Any other transition is left alone. */
cw_status cw_fit_transition(cw_expected_transition *transition, const cw_stencil *stencil);

/* What a suite may set for all its cases, and a case for itself. */
typedef struct {
    cw_overrides overrides;
    cw_renaming renaming;
    cw_compare_mode comparison;
    cw_slice symbols;
    bool has_seed;
    uint64_t seed;
    /* The case's own `layers` and the suite's; either may be NULL. The case's take precedence. */
    const cw_yaml *layers, *suite_layers;
} cw_case_settings;

typedef struct {
    char *name;
    cw_place place;
    cw_case_settings settings;
    bool has_start;
    cw_loaded start;
    cw_expectation *expectations; /* in order of their steps */
    size_t expectation_count;
    cw_expected_period periodicity;
    cw_expected_transition transition;
    cw_overrides equals; /* names another rule; its `rule.at` is NULL if it is not given */
    cw_rule *pinned;     /* if the case is the suite's pin: the rule as it was then */
} cw_case;

typedef struct {
    const cw_search *search; /* finds the shipped patterns that a suite names */
    bool blanks_allowed;     /* because results are going to be recorded */
    const char *rule; /* replaces each case's, for the names and symbols of states; or NULL */
    cw_slice symbols; /* for a suite that gives none */
} cw_suite_options;

typedef struct {
    cw_document document;
    cw_suite_options options; /* with which the suite was read */
    char *path, *folder;
    cw_case *cases;
    size_t case_count;
} cw_suite;

/* Both report every fault. The second takes over the text of a suite that is to be at `path`. */
cw_status cw_suite_read(const char *path, const cw_suite_options *options, cw_diags *diags,
                        cw_suite **out);
cw_status cw_suite_parse(const char *path, cw_source *source, const cw_suite_options *options,
                         cw_diags *diags, cw_suite **out);
void cw_suite_free(cw_suite *suite);
/* Whether a file of that name is taken for a suite, by its extension. */
bool cw_is_suite_name(const char *name);

/* Gives the start of a case its layers, once it has its grid. */
cw_status cw_suite_give_layers(const cw_suite *suite, cw_case *tested, cw_diags *diags);

#endif
