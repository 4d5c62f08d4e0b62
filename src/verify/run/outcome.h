/* The outcome of one case, or of a gate that was not met. A gate is a demand on the run as a whole.
 */
#ifndef CW_VERIFY_RUN_OUTCOME_H
#define CW_VERIFY_RUN_OUTCOME_H

#include "verify/program/program.h"
#include "verify/run/compare.h"
#include "verify/run/rule_cache.h"
#include "verify/suite/suite.h"

typedef enum { CW_PASSED, CW_FAILED, CW_BROKEN, CW_RESULTS } cw_result;

enum { CW_EXCERPT_COLUMNS = 12, CW_EXCERPT_ROWS = 16 };
enum { CW_EXPECTED, CW_ACTUAL };

/* The cells around a difference. */
typedef struct {
    cw_rect area;                                          /* empty if there is none */
    uint8_t cells[2][CW_EXCERPT_ROWS][CW_EXCERPT_COLUMNS]; /* by CW_EXPECTED and CW_ACTUAL */
} cw_excerpt;

/* A piece of a suite's text, and what is to stand there instead. */
typedef struct {
    cw_slice old;
    char *text;
} cw_edit;

typedef struct {
    const char *path;
    const cw_suite *suite; /* NULL, as `tested` is, if the suite could not be read */
    cw_case *tested;
    const char *gate;     /* a gate's name, and `path` is then the file concerned; else NULL */
    cw_cached_rule *rule; /* NULL if the rule could not be loaded */
    cw_rule *equal_rule;  /* that the case's `equals` names */

    cw_result result;
    cw_status status; /* the error, if the result is CW_BROKEN */
    cw_diags diags;
    double seconds;

    size_t line;    /* of the assertion that failed, or else of the case */
    char *headline; /* one line; NULL if the case passed */
    char *details;  /* whole lines, or NULL */
    cw_excerpt excerpt;
    bool is_beside_failed_pin; /* in the same suite */

    cw_program_sample sample; /* the last small run of a program on this case; or all zero */

    cw_edit *edits;
    size_t edit_count, edit_capacity;
    size_t recorded; /* generations that the edits fill in or renew */
} cw_outcome;

static inline const char *cw_outcome_name(const cw_outcome *outcome)
{
    return outcome->tested ? outcome->tested->name : outcome->gate ? outcome->gate : "the suite";
}

/* Marks the case as failed at that place. Only the first failure is kept. */
cw_status cw_outcome_fail(cw_outcome *outcome, cw_place place, const char *format, ...)
    CW_PRINTF(3, 4);
/* Marks the case as one that could not be run. Its first error becomes the headline. */
void cw_outcome_break(cw_outcome *outcome, cw_status status);
/* The cells round the difference. `left` and `right` are the two patterns of `compared`. */
cw_excerpt cw_take_excerpt(const cw_compared *compared, const cw_pattern *left,
                           const cw_pattern *right);
void cw_excerpt_write(const cw_excerpt *excerpt, const char *left_title, const char *right_title,
                      const char *indent, FILE *stream);
/* The excerpt and the details as text, each line after `indent`. */
void cw_outcome_write_body(const cw_outcome *outcome, const char *indent, FILE *stream);
void cw_outcome_clear(cw_outcome *outcome);

#endif
