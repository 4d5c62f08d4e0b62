/* Records of one size, each kept once and known by its number: the hash engine's nodes, or its
 * leaves. A number stays valid until a sweep finds it unmarked. Record 0 is all zero.
 *
 * The index is open addressing over buckets of 32-bit slots, which fill from the front. A slot has
 * the number in its low bits and a tag, a part of the hash, in the rest, so a search seldom reads
 * any record but the one that it wants.
 *
 * Several threads may find and add records at once, without locks: each takes its numbers from a
 * supply of its own, and publishes a record by a compare-and-swap on its slot. All other functions
 * need the table to themselves. */
#ifndef CW_ENGINE_HASH_RECORDS_H
#define CW_ENGINE_HASH_RECORDS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/watcher.h"
#include "os/memory.h"
#include "os/pool.h"

/* Starts as all zero but for the two sizes. */
typedef struct {
    size_t record_bytes;
    size_t key_bytes; /* at the start of a record; a multiple of 16 */
    cw_pages records, buckets;
    cw_pages taken; /* a bit for each record: it is in use, or in a supply */
    cw_pages marks; /* likewise: it is to be kept */
    uint32_t capacity, bucket_count, number_mask;
    cw_pool *pool;    /* threads that help with indexing, or NULL */
    bool lacks_index; /* indexing was stopped, so no record can be looked up */
} cw_record_table;

/* A capacity is a whole number of groups. A group has one word in each set of bits. */
enum { CW_MOST_RECORDS = 1 << 30, CW_RECORDS_IN_A_GROUP = 64 };

/* The numbers that one thread may give to new records. */
typedef struct {
    uint32_t room;  /* how many more records the thread may add */
    uint32_t group; /* where it last took numbers, and goes on looking */
    uint64_t free;  /* the numbers that it holds in that group */
    /* While threads share the table: the end of the list of records that this one added. */
    uint32_t *added;
    bool ran_out; /* a record could not be added, and was given the number 0 */
} cw_record_supply;

/* What a table of that capacity takes. */
size_t cw_records_bytes(const cw_record_table *table, size_t capacity);
/* Moves the records, and indexes them again. After a lack of memory the table can still be used. */
cw_status cw_records_grow(cw_record_table *table, cw_record_supply *supply, uint32_t capacity,
                          const cw_watcher *watcher);
cw_status cw_records_index(cw_record_table *table, const cw_watcher *watcher);
void cw_records_clear(cw_record_table *table);

/* Give the number of the record for each key, adding those that are missing, with zeros after the
 * key. Many keys should be given at once, as their cache misses then overlap. The first function is
 * for records of 24 bytes whose key is the numbers of four others, in the table `parts`. */
void cw_records_find_nodes(cw_record_table *table, cw_record_supply *supply,
                           const cw_record_table *parts, const uint32_t keys[], size_t count,
                           uint32_t numbers[]);
void cw_records_find_leaves(cw_record_table *table, cw_record_supply *supply, const uint8_t *keys,
                            size_t count, uint32_t numbers[]);

/* Gives the numbers that a supply holds back to the table. */
void cw_records_release(cw_record_table *table, cw_record_supply *supply);
/* Takes a record out. All that were added after it must go too, before the next search. */
void cw_records_remove(cw_record_table *table, uint32_t number);

void cw_records_unmark_all(cw_record_table *table);
/* Frees the records that are not marked. The table then lacks its index. */
void cw_records_sweep(cw_record_table *table, cw_record_supply *supply);

/* Asks for a line of the cache that another thread may hold, in order to write to it. On x86 the
 * compiler would make this a fetch for reading, though it has been valid since the Core 2. */
static inline void cw_fetch_for_writing(const void *at)
{
#ifdef __x86_64__
    __asm__ volatile("prefetchw (%0)" : : "r"(at));
#else
    __builtin_prefetch(at, 1);
#endif
}

static inline uint64_t cw_record_bit(uint32_t number)
{
    return UINT64_C(1) << number % CW_RECORDS_IN_A_GROUP;
}

static inline bool cw_records_is_marked(const cw_record_table *table, uint32_t number)
{
    return ((const uint64_t *)table->marks.at)[number / CW_RECORDS_IN_A_GROUP] &
           cw_record_bit(number);
}

static inline void cw_records_mark(cw_record_table *table, uint32_t number)
{
    ((uint64_t *)table->marks.at)[number / CW_RECORDS_IN_A_GROUP] |= cw_record_bit(number);
}

static inline uint8_t *cw_record_at(const cw_record_table *table, uint32_t number)
{
    return (uint8_t *)table->records.at + number * table->record_bytes;
}

#endif
