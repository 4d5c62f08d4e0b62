/* Checks every program in a folder against the same cases, as a teacher marks a class. */
#ifndef CW_VERIFY_CLASS_MARKS_H
#define CW_VERIFY_CLASS_MARKS_H

#include "verify/run/verification.h"

typedef struct {
    const char *name; /* of the file or folder */
    size_t passed, failed;
    size_t timed_out; /* of those that failed */
    char *failure; /* the smallest one or else the first, in whole lines; NULL if there is none */
} cw_mark;

typedef struct {
    cw_strings names;
    cw_mark *marks; /* in order of name */
    size_t count;
    bool has_failure;
} cw_marks;

/* The command in `options` has {file}. `except` is a file in the folder that is skipped; or NULL.
 * A program that hangs or crashes only fails its cases; a case that cannot be run is an error.
 * After CW_ERR_STOPPED the marks are those of the programs that were finished. They are the
 * caller's to clear in any case. */
cw_status cw_mark_programs(const char *folder, const char *except, const cw_strings *suites,
                           cw_verification_options options, cw_diags *diags, cw_marks *marks);
void cw_marks_clear(cw_marks *marks);

/* table.c. Each fails only for lack of memory. */
typedef cw_status cw_marks_writer(const cw_marks *marks, FILE *stream);
cw_marks_writer cw_write_marks_text, cw_write_marks_csv, cw_write_marks_json;

#endif
