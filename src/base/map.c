#include "base/map.h"

#include <stdlib.h>

#include "base/bytes.h"

static cw_map_slot *slot_for(const cw_map *map, uint64_t key)
{
    const size_t mask = map->capacity - 1;
    size_t at = (size_t)cw_hash_word(0, key) & mask;
    while (map->slots[at].used && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static cw_status grow(cw_map *map)
{
    enum { FIRST_CAPACITY = 64 };
    cw_map larger = {.count = map->count,
                     .capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return CW_ERR_MEMORY;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].used)
            *slot_for(&larger, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = larger;
    return CW_OK;
}

bool cw_map_get(const cw_map *map, uint64_t key, uint32_t *value)
{
    if (map->count == 0)
        return false;
    const cw_map_slot *slot = slot_for(map, key);
    if (slot->used)
        *value = slot->value;
    return slot->used;
}

cw_status cw_map_put(cw_map *map, uint64_t key, uint32_t value)
{
    if (3 * map->count >= 2 * map->capacity)
        CW_TRY(grow(map));
    cw_map_slot *slot = slot_for(map, key);
    map->count += !slot->used;
    *slot = (cw_map_slot){.key = key, .value = value, .used = true};
    return CW_OK;
}

void cw_map_clear(cw_map *map)
{
    free(map->slots);
    *map = (cw_map){0};
}

uint64_t cw_hash_bytes(const void *bytes, size_t length)
{
    const uint8_t *at = bytes;
    uint64_t even = length;
    uint64_t odd = 0;
    /* Two chains, so that one multiplication need not wait for the other. */
    for (; length >= 16; at += 16, length -= 16) {
        even = cw_hash_word(even, cw_load_word(at));
        odd = cw_hash_word(odd, cw_load_word(at + 8));
    }
    if (length >= 8) {
        even = cw_hash_word(even, cw_load_word(at));
        at += 8;
        length -= 8;
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < length; i++)
        tail = tail << 8 | at[i];
    return cw_hash_word(cw_hash_word(even, tail), odd);
}
