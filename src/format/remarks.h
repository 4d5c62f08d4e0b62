/* Comments that stand for what a format has no syntax for: the seed, the B0 convention and the
 * mask. Other programs skip them. Users' files have them, so their wording may never change. */
#ifndef CW_FORMAT_REMARKS_H
#define CW_FORMAT_REMARKS_H

#include "format/format.h"

/* Takes those comments out of the pattern's notes, and into its moment and its space. Without
 * a remark, the B0 convention is the format's. The pattern must be in its place on its grid. */
cw_status cw_read_remarks(const cw_format *format, cw_pattern *pattern, cw_diags *diags);
/* Adds the remarks that a file of the format needs for the pattern. */
cw_status cw_list_remarks(const cw_pattern *pattern, const cw_format *format, cw_strings *comments);
/* What Golly gets wrong because it skips those remarks, worded for a message; or NULL. */
const char *cw_cost_of_skipping_remarks(const cw_pattern *pattern);
/* For a format that holds masks: whether it can hold this pattern's. */
bool cw_keeps_mask(const cw_format *format, const cw_pattern *pattern);

#endif
