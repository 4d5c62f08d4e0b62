/* Writes a suite that pins a rule. The pin catches any change. The examples beside it give coverage
 * of the rule's lines and, unlike the pin, can be used to test a program. */
#ifndef CW_VERIFY_DRAFT_CASES_H
#define CW_VERIFY_DRAFT_CASES_H

#include "base/watcher.h"
#include "rule/rule.h"

/* `named` is the rule as the suite is to name it (naming.h). The text is the caller's to free, even
 * after a failure. */
cw_status cw_pinning_suite(const cw_rule *rule, const char *named, cw_watcher watcher,
                           cw_diags *diags, char **suite);

/* examples.c. Writes that suite's `cases`, unless there is none. They are transitions or, if a
 * cell's next state depends on more than its neighbours, runs of random grids. */
cw_status cw_write_example_cases(const cw_rule *rule, cw_watcher watcher, FILE *stream);

#endif
