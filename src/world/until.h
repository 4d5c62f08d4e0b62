/* Steps a world until its cells are gone, or are as they were in an earlier generation. */
#ifndef CW_WORLD_UNTIL_H
#define CW_WORLD_UNTIL_H

#include "base/map.h"
#include "world/world.h"

typedef enum { CW_UNTIL_REPEAT, CW_UNTIL_EMPTY } cw_event;

typedef struct {
    cw_world *world;
    cw_event event;
    bool has_come;   /* in the world's present generation */
    uint64_t steps;  /* so far */
    uint64_t period; /* of the rule on this grid */
    cw_pattern start;
    cw_map seen;         /* the step, by a hash of its cells */
    size_t usual_memory; /* the limit on that table, unless the world has its own */
} cw_event_watch;

/* Takes "repeat" or "empty". */
cw_status cw_event_named(const char *name, cw_diags *diags, cw_event *event);

/* Looks at the world as it is. The watch is the caller's to clear even after a failure. */
cw_status cw_event_watch_begin(cw_event_watch *watch, cw_world *world, cw_event event,
                               cw_diags *diags);
/* Takes that many steps, or fewer if the event comes. */
cw_status cw_event_watch_advance(cw_event_watch *watch, uint64_t steps, cw_diags *diags);
void cw_event_watch_clear(cw_event_watch *watch);

#endif
