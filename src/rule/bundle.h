/* Rule files that came with a pattern: after its RLE, or in its zip archive. */
#ifndef CW_RULE_BUNDLE_H
#define CW_RULE_BUNDLE_H

#include "base/source.h"

typedef struct {
    char *name;
    char *file; /* for messages */
    size_t lines_before;
    char *bytes; /* as they were saved; followed by a NUL */
    size_t length;
    bool embedded; /* it belongs after the pattern's RLE */
} cw_bundled_rule;

/* All zero is an empty bundle. */
typedef struct {
    cw_bundled_rule *rules;
    size_t count, capacity;
} cw_bundle;

/* Adds a rule, all of it copied, and points `*added` at it for the rest to be filled in. */
cw_status cw_bundle_add(cw_bundle *bundle, cw_slice name, const char *file, cw_slice bytes,
                        cw_bundled_rule **added);
cw_status cw_bundle_copy(cw_bundle *copy, const cw_bundle *bundle);
void cw_bundle_clear(cw_bundle *bundle);

/* Of several with that name, an embedded one, or else the first. NULL if there is none. */
const cw_bundled_rule *cw_bundle_find(const cw_bundle *bundle, cw_slice name);

#endif
