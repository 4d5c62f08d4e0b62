/* Finds after how many columns, rows and generations a rule does the same again, also if its words
 * read `x`, `y` or `generation`, as in `(x + y) % 2`. */
#ifndef CW_RULE_EXPRESSION_PERIOD_H
#define CW_RULE_EXPRESSION_PERIOD_H

#include "rule/rule.h"

enum { CW_LONGEST_PERIOD = 1024 };

/* Each length is a multiple of the true one, or 0 if none up to CW_LONGEST_PERIOD is found. Chance,
 * layers and numbers that grow too large are left out of account. */
cw_rule_period cw_rule_full_period(const cw_rule *rule);

#endif
