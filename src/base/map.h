/* A hash map from 64-bit keys to 32-bit values, for memo tables. All zero is an empty map. */
#ifndef CW_BASE_MAP_H
#define CW_BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

typedef struct {
    uint64_t key;
    uint32_t value;
    bool used;
} cw_map_slot;

typedef struct {
    cw_map_slot *slots;
    size_t count, capacity;
} cw_map;

bool cw_map_get(const cw_map *map, uint64_t key, uint32_t *value);
cw_status cw_map_put(cw_map *map, uint64_t key, uint32_t value);
void cw_map_clear(cw_map *map);

static inline uint64_t cw_pair(uint32_t high, uint32_t low)
{
    return high * (UINT64_C(1) << 32) + low;
}

/* Folds one more word into a hash, so that its low bits can index a table. */
static inline uint64_t cw_hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word ^ word >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t cw_hash_bytes(const void *bytes, size_t length);

#endif
