/* The table of reports. A new one is one function and one row in report.c. */
#ifndef CW_VERIFY_REPORT_REPORT_H
#define CW_VERIFY_REPORT_REPORT_H

#include "verify/run/verification.h"

/* A writer fails only for lack of memory. The stream's owner checks for write errors. */
typedef cw_status cw_report_writer(const cw_verification *run, FILE *stream);

typedef struct {
    const char *name;
    const char *extension;
    cw_report_writer *write;
} cw_report;

/* A NULL name ends the list, and the first is the default. */
extern const cw_report cw_reports[];
cw_report_writer cw_write_text_report, cw_write_tap, cw_write_junit, cw_write_json_report,
    cw_write_html_report;
/* lcov.c. The first refuses each rule whose lines lcov's tools could not find. If there is none,
 * the second may write the coverage as a tracefile. */
cw_status cw_check_lcov(const cw_verification *run, cw_diags *diags);
cw_report_writer cw_write_lcov;

/* Each case and gate that failed, as lines of text. */
void cw_write_failures(const cw_verification *run, FILE *stream);
void cw_write_totals(const cw_verification *run, FILE *stream);

/* Writes the findings through `put`, as lines of text: the coverage, the mutants, and a program's
 * smallest failure. */
cw_status cw_put_findings(const cw_verification *run, void (*put)(const char *text, FILE *stream),
                          FILE *stream);

#endif
