/* Results that are no state, and arithmetic that has no value: finding them, and telling of them.
 */
#ifndef CW_RULE_EXPRESSION_FAULTS_H
#define CW_RULE_EXPRESSION_FAULTS_H

#include "rule/expression/evaluate.h"

/* Reports a fault that some cell would meet. `example` completes "for example with ...". */
cw_status cw_report_possible_fault(const cw_expression *expression, cw_fault fault,
                                   const char *example, const cw_source *source, cw_diags *diags);
/* What went wrong in an evaluation, as in "the result is 2.5, which is no state from 0 to 1". NULL
 * without memory. */
char *cw_fault_text(const cw_expression *expression, const cw_evaluation *evaluation);
cw_code cw_fault_code(cw_fault fault);

/* For an expression whose situations are too many to go through. It tries a sample of them, and
 * reports a fault that no choice of layers, grid or generation would mend. */
cw_status cw_search_for_fault(const cw_expression *expression, const cw_stencil *stencil,
                              const cw_source *source, cw_diags *diags);

/* The shortest digits that give the same double, with a point whatever the locale. */
cw_decimal cw_value_words(double value);

#endif
