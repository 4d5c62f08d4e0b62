/* The little that JSON output needs on top of jansson. */
#ifndef CW_BASE_JSON_H
#define CW_BASE_JSON_H

#include <jansson.h>

#include "base/number.h"
#include "base/status.h"

/* A JSON number, or a string above 2^53, where readers would round it. NULL without memory. */
json_t *cw_number_json(const mpz_t number);

/* Writes `value` on one line and releases it. NULL is taken for a lack of memory. */
cw_status cw_json_write_line(json_t *value, FILE *stream);

#endif
