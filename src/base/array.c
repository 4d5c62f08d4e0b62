#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

cw_status cw_array_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size)
{
    enum { FIRST_CAPACITY = 8 };
    if (needed > SIZE_MAX / 2 / item_size)
        return CW_ERR_MEMORY;
    const size_t grown = CW_MAX(CW_MAX(needed, 2 * *capacity), (size_t)FIRST_CAPACITY);

    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return CW_ERR_MEMORY;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return CW_OK;
}
