#include "base/number.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"

/* Commas and underscores may stand before each group of three digits. */
static bool append_digits(cw_slice text, mpz_t value)
{
    if (text.length == 0 || text.length > CW_MAX_NUMBER_BITS)
        return false;
    for (size_t i = 0; i < text.length; i++) {
        if (cw_is_digit(text.at[i])) {
            mpz_mul_ui(value, value, 10);
            mpz_add_ui(value, value, (unsigned long)(text.at[i] - '0'));
        } else if (i == 0 || (text.at[i] != ',' && text.at[i] != '_') ||
                   cw_slice_span(cw_slice_skip(text, i + 1), "0123456789") != 3) {
            return false;
        }
    }
    return true;
}

static bool parse_exponent(cw_slice text, int64_t *exponent)
{
    return cw_slice_integer(text, exponent) && *exponent >= 0 && *exponent <= CW_MAX_NUMBER_BITS;
}

static bool parse_power(cw_slice text, mpz_t value)
{
    int64_t exponent;
    if (!append_digits(cw_take_until(&text, '^'), value) || !parse_exponent(text, &exponent))
        return false;
    mpz_pow_ui(value, value, (unsigned long)exponent);
    return true;
}

static bool parse_scientific(cw_slice text, char marker, mpz_t value)
{
    cw_slice fraction = cw_take_until(&text, marker);
    int64_t exponent;
    if (!append_digits(cw_take_until(&fraction, '.'), value) || !parse_exponent(text, &exponent) ||
        (int64_t)fraction.length > exponent || !cw_slice_only(fraction, "0123456789") ||
        (fraction.length > 0 && !append_digits(fraction, value)))
        return false;
    for (exponent -= (int64_t)fraction.length; exponent > 0; exponent--)
        mpz_mul_ui(value, value, 10);
    return true;
}

bool cw_number_parse(cw_slice text, mpz_t value)
{
    text = cw_slice_trim(text);
    mpz_set_ui(value, 0);
    const bool parsed = cw_slice_has(text, '^')   ? parse_power(text, value)
                        : cw_slice_has(text, 'e') ? parse_scientific(text, 'e', value)
                        : cw_slice_has(text, 'E') ? parse_scientific(text, 'E', value)
                                                  : append_digits(text, value);
    return parsed && mpz_sizeinbase(value, 2) <= CW_MAX_NUMBER_BITS;
}

bool cw_size_parse(cw_slice text, size_t *bytes)
{
    static const char units[] = "bkmgt";
    text = cw_slice_trim(text);
    cw_slice fraction = {text.at, cw_slice_span(text, "0123456789.")};
    const cw_slice unit = cw_slice_trim(cw_slice_skip(text, fraction.length));
    const cw_slice rest = cw_slice_skip(unit, unit.length > 0);
    const char *named = strchr(units, unit.length > 0 ? cw_lower(unit.at[0]) : 'm');
    int64_t whole;
    if (!named || !cw_slice_integer(cw_take_until(&fraction, '.'), &whole) ||
        cw_slice_has(fraction, '.') ||
        !(rest.length == 0 || cw_slice_is_any_case(rest, "b") || cw_slice_is_any_case(rest, "ib")))
        return false;
    double size = 0;
    while (fraction.length > 0)
        size = (size + (fraction.at[--fraction.length] - '0')) / 10;
    size = (size + (double)whole) * (double)(UINT64_C(1) << 10 * (named - units));
    *bytes = size < (double)(SIZE_MAX / 2) ? (size_t)size : SIZE_MAX / 2;
    return *bytes > 0;
}

cw_size_phrase cw_size_text(size_t bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 1024; unit++)
        size /= 1024;
    cw_size_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.8s %s",
             cw_decimal_text(size, size < 999.5 ? 3 : 4).text, units[unit]);
    return phrase;
}

void cw_number_set_uint64(mpz_t number, uint64_t value)
{
    mpz_import(number, 1, 1, sizeof value, 0, 0, &value);
}

void cw_number_set_int64(mpz_t number, int64_t value)
{
    cw_number_set_uint64(number, value < 0 ? -(uint64_t)value : (uint64_t)value);
    if (value < 0)
        mpz_neg(number, number);
}

void cw_number_set_rect(mpz_t sides[], cw_rect rect)
{
    cw_number_set_int64(sides[0], rect.x);
    cw_number_set_int64(sides[1], rect.y);
    cw_number_set_int64(sides[2], rect.width);
    cw_number_set_int64(sides[3], rect.height);
}

bool cw_number_get_int64(const mpz_t number, int64_t *value)
{
    if (mpz_sizeinbase(number, 2) > 63)
        return false;
    uint64_t size = 0;
    mpz_export(&size, NULL, 1, sizeof size, 0, 0, number);
    *value = mpz_sgn(number) < 0 ? -(int64_t)size : (int64_t)size;
    return true;
}

char *cw_number_text(const mpz_t number)
{
    char *digits = malloc(mpz_sizeinbase(number, 10) + 2);
    if (digits)
        mpz_get_str(digits, 10, number);
    return digits;
}

uint64_t cw_number_low_bits(const mpz_t number)
{
    mpz_t low;
    mpz_init(low);
    mpz_fdiv_r_2exp(low, number, 64);
    uint64_t bits = 0;
    mpz_export(&bits, NULL, 1, sizeof bits, 0, 0, low);
    mpz_clear(low);
    return bits;
}
