#include "base/json.h"

#include <stdlib.h>

json_t *cw_number_json(const mpz_t number)
{
    const int64_t exact_in_a_double = (int64_t)1 << 53;
    int64_t small;
    if (cw_number_get_int64(number, &small) && llabs(small) <= exact_in_a_double)
        return json_integer(small);
    char *digits = cw_number_text(number);
    json_t *string = digits ? json_string(digits) : NULL;
    free(digits);
    return string;
}

cw_status cw_json_write_line(json_t *value, FILE *stream)
{
    char *text = value ? json_dumps(value, 0) : NULL;
    json_decref(value);
    if (!text)
        return CW_ERR_MEMORY;
    fprintf(stream, "%s\n", text);
    free(text);
    return CW_OK;
}
