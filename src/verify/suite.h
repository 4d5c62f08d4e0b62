/* A suite: cases that say what a rule must make of a pattern. doc/verifying.md has the format. */
#ifndef CW_VERIFY_SUITE_H
#define CW_VERIFY_SUITE_H

#include "format/load.h"
#include "pattern/rename.h"
#include "verify/document.h"

typedef enum { CW_COMPARE_AUTO, CW_COMPARE_EXACT, CW_COMPARE_SHAPE } cw_comparison;

typedef struct {
    mpz_t steps; /* from the start */
    cw_place place;
    cw_loaded expected; /* `empty` is a pattern with no cells */
} cw_expectation;

/* What a suite may set for all its cases, and a case for itself. */
typedef struct {
    cw_overrides overrides;
    cw_renaming renaming;
    cw_comparison comparison;
} cw_case_settings;

typedef struct {
    char *name;
    cw_place place;
    cw_case_settings settings;
    cw_loaded start;
    cw_expectation *expectations; /* by their steps */
    size_t expectation_count;
} cw_case;

typedef struct {
    cw_document document;
    char *folder;
    cw_case *cases;
    size_t case_count;
} cw_suite;

/* Reports every fault of the file. `search` finds the shipped patterns that it names. */
cw_status cw_suite_read(const char *path, const cw_search *search, cw_diags *diags, cw_suite **out);
void cw_suite_free(cw_suite *suite);

/* Adds `path` if it is a file, or else every .yaml and .yml file below it, in order of name. */
cw_status cw_suite_discover(const char *path, cw_diags *diags, cw_strings *paths);

#endif
