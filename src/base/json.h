/* The little that JSON output needs on top of jansson. */
#ifndef CW_BASE_JSON_H
#define CW_BASE_JSON_H

#include <jansson.h>

#include "base/diag.h"
#include "base/number.h"
#include "base/status.h"

/* A JSON number, or a string above 2^53, where readers would round it. NULL without memory. */
json_t *cw_number_json(const mpz_t number);
json_t *cw_integer_json(int64_t value);

/* If the text is not UTF-8, as a file's name may not be, each byte above ASCII becomes '?'. */
json_t *cw_json_text(cw_slice text);
json_t *cw_json_text_or_null(const char *text);
json_t *cw_diag_json(const cw_diag *diag);

/* These take the value over and return the container. If an argument is NULL or memory is short,
 * they release both and return NULL. So a chain of calls needs one check, at its end. */
json_t *cw_json_append(json_t *array, json_t *value);
json_t *cw_json_set(json_t *object, cw_slice key, json_t *value);

static inline json_t *cw_json_put(json_t *object, const char *key, json_t *value)
{
    return cw_json_set(object, cw_slice_of(key), value);
}

/* The first bracket in the text that is nested more than CW_MAX_JSON_DEPTH deep, or NULL. jansson
 * recurses, and its own limit of 2,048 is too much for a small stack. */
const char *cw_json_too_deep(cw_slice text);

/* Releases `value`, and gives its text for the caller to free; NULL without memory. */
char *cw_json_dump(json_t *value);
/* Writes `value` on one line and releases it. NULL is taken for a lack of memory. */
cw_status cw_json_write_line(json_t *value, FILE *stream);

#endif
