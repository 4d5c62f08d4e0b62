#include "base/array.h"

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

static int by_number(const void *first, const void *second)
{
    const uint32_t a = *(const uint32_t *)first;
    const uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

void cw_sort_numbers(uint32_t numbers[], size_t count)
{
    if (count > 1)
        qsort(numbers, count, sizeof *numbers, by_number);
}
