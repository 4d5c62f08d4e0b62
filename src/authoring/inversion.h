/* Golly's convention for B0, as the searches need to know it. */
#ifndef CW_AUTHORING_INVERSION_H
#define CW_AUTHORING_INVERSION_H

#include "rule/rule.h"

/* When states 0 and 1 are stored swapped. Unlike the rule's traits, this holds for any number of
 * states, and so for History and Super rules too. */
static inline cw_inversion cw_inversion_of(const cw_rule *rule)
{
    const cw_rule *stored = cw_rule_as_stored(rule);
    if (stored == rule)
        return CW_NEVER_INVERTED;
    return cw_rule_stencil(stored)->period.time == 1 ? CW_ALWAYS_INVERTED : CW_INVERTED_WHEN_ODD;
}

#endif
