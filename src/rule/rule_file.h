/* What rule.c and rule_file.c need of each other. */
#ifndef CW_RULE_RULE_FILE_H
#define CW_RULE_RULE_FILE_H

#include "rule/rule.h"

/* Fills in a rule that has only its source and name. */
cw_status cw_rule_read_file(cw_rule *rule, cw_rule_reading reading, cw_diags *diags);

cw_status cw_rule_keep_diagram(cw_rule *rule, const cw_diagram *workshop, cw_node root);

#endif
