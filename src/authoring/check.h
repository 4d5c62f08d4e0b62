/* This folder answers an author's questions about a rule: what is wrong with it, how it differs
 * from another, why it decides as it does, and how else it can be written.
 *
 * A check finds what an author is unlikely to have meant. Every finding is proved, and a question
 * that is too large to settle is reported as undecided. */
#ifndef CW_AUTHORING_CHECK_H
#define CW_AUTHORING_CHECK_H

#include "base/watcher.h"
#include "rule/rule.h"

/* Adds warnings and notes to those that reading the rule gave, and puts all of `diags` in the order
 * of the rule's lines. It fails only for memory, or when it is stopped. */
cw_status cw_check_rule(const cw_rule *rule, cw_watcher watcher, cw_diags *diags);

#endif
