/* One pattern as a whole file, or as text. Both may flatten it. */
#ifndef CW_FORMAT_SAVE_H
#define CW_FORMAT_SAVE_H

#include "format/format.h"

/* The name may ask for gzip, and for the style of a matrix. */
cw_status cw_pattern_save(cw_pattern *pattern, const cw_format *format, const char *path,
                          cw_diags *diags);
/* The text is the caller's to free, and NULL after a failure. */
cw_status cw_pattern_text(cw_pattern *pattern, const cw_format *format, cw_diags *diags,
                          char **text);

#endif
