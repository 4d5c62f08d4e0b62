/* Numbers as text: counts of generations and cells, which may be of any size, and decimals. */
#ifndef CW_BASE_NUMBER_H
#define CW_BASE_NUMBER_H

#include <stdio.h> /* before gmp.h, which then declares gmp_fprintf */

#include <gmp.h>

#include "base/diag.h"
#include "base/rect.h"

/* Reads 1000, 1,000, 1e9, 2.5e3 or 2^40. False for anything else, and past CW_MAX_NUMBER_BITS. */
bool cw_number_parse(cw_slice text, mpz_t value);

/* Reads 500M, 1.5G or 64KiB, in powers of 1024. A bare number is megabytes, as in Golly. */
bool cw_size_parse(cw_slice text, size_t *bytes);

typedef struct {
    char text[32];
} cw_size_phrase;

cw_size_phrase cw_size_text(size_t bytes);

/* `long` may have only 32 bits, so GMP's own conversions will not do. */
void cw_number_set_uint64(mpz_t number, uint64_t value);
void cw_number_set_int64(mpz_t number, int64_t value);
/* Sets four numbers to x, y, width and height. */
void cw_number_set_rect(mpz_t sides[], cw_rect rect);
/* False if the number does not fit. */
bool cw_number_get_int64(const mpz_t number, int64_t *value);

/* The number modulo 2^64. */
uint64_t cw_number_low_bits(const mpz_t number);

/* From 0 up to a positive divisor, even for a negative value. */
static inline int64_t cw_modulo(int64_t value, int64_t divisor)
{
    const int64_t remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

static inline uint64_t cw_common_divisor(uint64_t a, uint64_t b)
{
    return b == 0 ? a : cw_common_divisor(b, a % b);
}

/* The least common multiple of two numbers above 0, or UINT64_MAX if it is larger than that. */
static inline uint64_t cw_common_multiple(uint64_t a, uint64_t b)
{
    uint64_t multiple;
    return __builtin_mul_overflow(a / cw_common_divisor(a, b), b, &multiple) ? UINT64_MAX
                                                                             : multiple;
}

/* The number in decimal, for the caller to free; NULL without memory. */
char *cw_number_text(const mpz_t number);

#endif
