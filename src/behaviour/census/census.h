/* A census: the objects that soups leave, told apart and named as on Catagolue.
 *
 * search.c hands out the soups. follow.c runs one until its population repeats, has what is left
 * proved settled and cut into objects (behaviour/objects/), and counts those. */
#ifndef CW_BEHAVIOUR_CENSUS_CENSUS_H
#define CW_BEHAVIOUR_CENSUS_CENSUS_H

#include "base/dictionary.h"
#include "base/json.h"
#include "behaviour/census/soup.h"
#include "behaviour/identify/identify.h"
#include "pattern/points.h"
#include "world/world.h"

enum { CW_MOST_SAMPLES = 3, CW_MOST_LONGEST = 10, CW_USUAL_SOUP_STEPS = 100000 };

/* A soup that does not settle is counted once, under one of Catagolue's names for that. */
#define CW_EXPLOSIVE "zz_EXPLOSIVE"
#define CW_LINEAR "zz_LINEAR"
#define CW_UNSETTLED "PATHOLOGICAL"

typedef struct {
    const char *code; /* borrowed from the census's `numbers` */
    uint64_t count;
    cw_speed speed;     /* empty unless it moves */
    cw_strings samples; /* the first soups that make it */
} cw_census_entry;

typedef struct {
    char *soup;
    uint64_t lifespan;
} cw_long_life;

/* The soups of a seed with the numbers `first`, `first + step` and so on. */
typedef struct {
    char *seed;
    uint64_t first, step, count;
} cw_soup_range;

/* How the soups end, for comparing rules. It is not saved with a census. */
typedef struct {
    uint64_t died;
    uint64_t timed;     /* the settled soups whose lifespan is known */
    uint64_t lifespans; /* the sum of those lifespans */
    uint64_t area;      /* the cells in the soups' starting rectangles */
    uint64_t alive;     /* how many of those cells are alive at the end */
    cw_rect window;     /* a rectangle round the first soup */
    cw_points view;     /* the live cells in that rectangle at the end */
} cw_soup_measures;

/* All zero is empty. */
typedef struct {
    char *rule;
    uint64_t fingerprint;             /* of the rule */
    const cw_soup_symmetry *symmetry; /* NULL for the census of one pattern */
    char *mix;                        /* as from cw_describe_soups */
    uint64_t most_steps;              /* for each soup; 0 if its file did not say */
    cw_automaton *automaton;          /* NULL if the census was read, and its rule is not at hand */
    cw_soup_range *ranges;
    size_t range_count, range_capacity;
    uint64_t soups;
    cw_dictionary numbers; /* of the entries, by their codes */
    cw_census_entry *entries;
    size_t count, capacity;
    /* The longest-lived soups, from the longest down. Unused places have NULL for `soup`. */
    cw_long_life longest[CW_MOST_LONGEST];
    cw_soup_measures measures; /* if the search was asked for them */
} cw_census;

/* census.c */
void cw_census_clear(cw_census *census);
/* Finds or adds an entry. */
cw_status cw_census_entry_for(cw_census *census, const char *code, size_t *number);
cw_status cw_census_add_sample(cw_census_entry *entry, const char *soup);
/* Adds the count and the samples of an entry for the same object. */
cw_status cw_census_add_entry(cw_census_entry *entry, const cw_census_entry *other);
cw_status cw_census_add_lifespan(cw_census *census, const char *soup, uint64_t lifespan);
/* Adds the counts, samples, lifespans and measures, but not the ranges. */
cw_status cw_census_add_counts(cw_census *census, const cw_census *other);
cw_status cw_census_add_range(cw_census *census, cw_soup_range range);
/* The entries with a count above 0, the commonest first, ended by one whose `code` is NULL. The
 * array is for free(), but its strings are the census's. NULL without memory. */
cw_census_entry *cw_census_ranking(const cw_census *census);
uint64_t cw_census_objects(const cw_census *census);

/* search.c. Both fill in an empty census. */
typedef struct {
    const char *rule; /* NULL for Life */
    const char *seed; /* NULL to choose one, and report it in a note */
    cw_soup_request shape;
    bool measures;          /* fill in the census's `measures`, which takes about twice as long */
    uint64_t soups;         /* in all shards together */
    unsigned shard, shards; /* `shard` counts from 0; both are 0 for the whole search */
    /* For each soup. With 0 it is CW_USUAL_SOUP_STEPS, and the search ends early if none of the
     * first soups settles. */
    uint64_t most_steps;
    unsigned threads;   /* 0 for one on each processor */
    size_t memory;      /* for all threads together, as in cw_world_options */
    cw_watcher watcher; /* asked only on the caller's thread */
    cw_watcher others;  /* asked on the other threads */
} cw_census_options;

/* Chooses a seed and reports it in a note. It is for free(); NULL without memory. */
char *cw_choose_soup_seed(cw_diags *diags);
/* After CW_ERR_STOPPED the census holds the soups that were finished. */
cw_status cw_take_census(const cw_search *search, const cw_census_options *options, cw_diags *diags,
                         cw_census *census);
/* Keeps to the world's watcher and limit on memory. `most_steps` may be 0, as above. */
cw_status cw_census_of_world(cw_world *world, uint64_t most_steps, cw_diags *diags,
                             cw_census *census);

/* file.c */
json_t *cw_census_json(const cw_census *census);
/* Adds a census that was saved as JSON. It refuses another rule, kind of soup or limit on
 * generations, and a soup that is counted already. */
cw_status cw_census_merge(cw_census *census, const char *path, cw_diags *diags);

/* merge.c. Fills in an empty census with the sum of at least one file. If their rule can be found,
 * an object that a file has under an older code gets today's. */
cw_status cw_merge_censuses(const cw_search *search, const cw_strings *paths, cw_diags *diags,
                            cw_census *census);

/* report.c */
typedef struct {
    const char *name; /* the common one in Life; or "" */
    const char *kind;
    char period[24]; /* or "" */
} cw_object_facts;

/* How many objects or soups have that code. */
uint64_t cw_census_count_of(const cw_census *census, const char *code);
/* How many soups explode, grow for ever or reach the limit on generations. */
uint64_t cw_census_unsettled(const cw_census *census);
cw_object_facts cw_census_facts(const cw_census *census, const cw_census_entry *entry);
/* A sentence such as "20 C1 soups under B3/S23 left 663 objects", for the caller to free. */
char *cw_census_heading(const cw_census *census);
cw_status cw_census_write(const cw_census *census, FILE *stream);

#endif
