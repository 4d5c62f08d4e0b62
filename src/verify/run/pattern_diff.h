/* Where two patterns differ. The second is laid over the first as an expected generation would be.
 */
#ifndef CW_VERIFY_RUN_PATTERN_DIFF_H
#define CW_VERIFY_RUN_PATTERN_DIFF_H

#include "base/json.h"
#include "verify/run/outcome.h"

/* Under B0, a pattern may be changed to the other's convention. The result is the caller's to clear
 * even after a failure. */
cw_status cw_diff_patterns(const cw_search *search, cw_loaded *first, cw_loaded *second,
                           const cw_renaming *renaming, cw_diags *diags, cw_compared *compared);
void cw_pattern_diff_write(const cw_compared *compared, FILE *stream);
/* NULL without memory. */
json_t *cw_pattern_diff_json(const cw_compared *compared);

#endif
