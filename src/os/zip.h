/* Reads zip archives in memory, through libzip. Nothing is ever unpacked to disk. */
#ifndef CW_OS_ZIP_H
#define CW_OS_ZIP_H

#include "os/file.h"

typedef struct cw_zip cw_zip;

static inline bool cw_is_zip(cw_slice bytes)
{
    return cw_slice_starts(bytes, "PK\3\4") || cw_slice_starts(bytes, "PK\5\6");
}

/* `name` and `bytes` must last until cw_zip_close, which is also needed after a failure. `members`
 * gets each member's name, in order. */
cw_status cw_zip_open(const char *name, cw_slice bytes, cw_diags *diags, cw_strings *members,
                      cw_zip **out);
/* All that is read from one archive counts towards CW_MAX_UNPACKED_BYTES. The buffer is the
 * caller's even after a failure. */
cw_status cw_zip_read(cw_zip *zip, size_t member, cw_diags *diags, cw_buffer *buffer);
void cw_zip_close(cw_zip *zip);

#endif
