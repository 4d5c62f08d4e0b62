/* What is kept of work that is interrupted, or whose result cannot be written. It goes beside the
 * target, and never takes the target's name. */
#ifndef CW_CONTEXT_RESCUE_H
#define CW_CONTEXT_RESCUE_H

#include "context/saving.h"

/* Each saves the generation that a run has reached, and says where. The first is for a run that was
 * cancelled, and the second for one whose generation could not be written as asked. */
cw_status cw_rescue_interrupted(cw_context *context, cw_world *world, const char *target,
                                const mpz_t goal);
cw_status cw_rescue_unwritten(cw_context *context, cw_world *world, const char *target,
                              const mpz_t goal);
/* Closes an output that holds the first part of a series or table, and keeps it as
 * NAME.partial.EXTENSION. */
cw_status cw_rescue_partial(cw_context *context, cw_output *output);
/* Saves the best pattern that a search has found so far, under such a name. */
cw_status cw_rescue_pattern(cw_context *context, const char *target, cw_loaded *loaded);
/* Closes an output that was opened before the inputs were read, so it is held against them again.
 * If `status` is CW_ERR_STOPPED it is kept as a first part, and that alone is no failure. */
cw_status cw_close_or_rescue(cw_context *context, const char *path, cw_output *output,
                             cw_status status);

#endif
