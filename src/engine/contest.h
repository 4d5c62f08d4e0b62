/* When to change between tiles and hashing. It only keeps accounts; simulation.c does the rest.
 *
 * Tiles take a steady time for each generation, so their time for the whole run can be foreseen.
 * That of hashing cannot: it may be slow for a while and then finish at once. So hashing is allowed
 * to lose a fixed share of what tiles would take, and goes on for as long as it has not. All times
 * are in seconds. */
#ifndef CW_ENGINE_CONTEST_H
#define CW_ENGINE_CONTEST_H

#include <stdbool.h>

/* Starts as all zero. */
typedef struct {
    double pace;      /* of tiles, for one generation: measured, or else estimated */
    double last_pace; /* in their last stride; 0 if that was not the last of all */
    double extent;    /* of the pattern when that was so, in cells; 0 if it has not been measured */
    double first_extent, turn_steps; /* at the start of this turn of hashing, and since */
    double spent;                    /* by both */
    double lost;                     /* by hashing: in earlier turns, and in this one */
    double lost_before;
} cw_contest;

/* Both enter a stride into the accounts. The first also returns whether hashing is to have a turn,
 * given the time that a change there and back would take. */
bool cw_contest_tiles_took(cw_contest *contest, double seconds, double steps, double left,
                           double changing);
void cw_contest_hash_took(cw_contest *contest, double seconds, double steps);

/* What hashing may still lose. Below 0, its turn is over. */
double cw_contest_credit(const cw_contest *contest, double left);
/* Tiles slow down as the pattern grows. `cell_pace` serves if they have not been measured, and is
 * the least for new cells, which are awake. */
void cw_contest_set_extent(cw_contest *contest, double extent, double cell_pace);

#endif
