/* Arrays that grow. */
#ifndef CW_BASE_ARRAY_H
#define CW_BASE_ARRAY_H

#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

#define CW_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CW_MAX(a, b) ((a) > (b) ? (a) : (b))

/* The end of an array that is NULL while it is empty: C forbids adding even 0 to NULL. */
#define CW_END(items, count) ((count) > 0 ? (items) + (count) : (items))

/* Makes room for `needed` items in the array `items`. On failure the array is as it was. */
#define CW_RESERVE(items, capacity, needed) \
    ((needed) <= (capacity) && (items) \
         ? CW_OK \
         : cw_array_grow(&(items), &(capacity), (needed), sizeof(__typeof__(*(items)))))

cw_status cw_array_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);

void cw_sort_numbers(uint32_t numbers[], size_t count);

static inline size_t cw_round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

#endif
