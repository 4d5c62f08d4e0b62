/* The Mersenne Twister MT19937, seeded and read exactly as Python's `random` does it, which no
 * library for C does. Seeds are stored by users, so its numbers may never change. */
#ifndef CW_BASE_TWISTER_H
#define CW_BASE_TWISTER_H

#include <stdint.h>

#include "base/number.h"

enum { CW_TWISTER_WORDS = 624 };

typedef struct {
    uint32_t words[CW_TWISTER_WORDS];
    unsigned next;
} cw_twister;

/* random.seed(), for a number within CW_MAX_NUMBER_BITS. */
void cw_twister_seed(cw_twister *twister, const mpz_t seed);
/* random.random(): from 0 up to 1. */
double cw_twister_fraction(cw_twister *twister);

#endif
