/* The options of verify that are about a program. */
#ifndef CW_JOB_VERIFY_PROGRAM_H
#define CW_JOB_VERIFY_PROGRAM_H

#include "context/inputs.h"
#include "verify/program/random.h"
#include "verify/run/verification.h"

/* All zero is a run without random cases. */
typedef struct {
    cw_random_cases request;
    cw_automaton *automaton;
    char *suite;
} cw_random_run;

/* Fills in the program and, for --random, its cases. Those are the caller's to clear even after a
 * failure. */
cw_status cw_prepare_program(cw_context *context, cw_verification_options *options,
                             cw_random_run *made);
/* For --save. The program's smallest failure may be NULL. */
cw_status cw_save_random_cases(cw_context *context, const cw_random_run *made,
                               const cw_trial *smallest);
/* The report that --report or --json names; or NULL. */
const char *cw_report_setting(const cw_context *context);
/* For --each: checks the programs and writes their marks. */
cw_status cw_mark_class(cw_context *context, cw_verification_options options,
                        const cw_random_run *made);
void cw_random_run_clear(cw_random_run *made);

#endif
