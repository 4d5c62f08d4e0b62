/* Printing text, strings that are owned, and lists of them. */
#ifndef CW_BASE_TEXT_H
#define CW_BASE_TEXT_H

#include <stdarg.h>
#include <stdio.h>

#include "base/slice.h"
#include "base/status.h"

#define CW_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* These five use a decimal point whatever locale the calling program has chosen. The library reads
 * and prints floating-point numbers through them alone. */
enum { CW_LONGEST_DECIMAL = 400 }; /* characters; the largest double has 309 digits */

/* Whether all of the text is one number, as strtod reads it. */
bool cw_decimal_parse(cw_slice text, double *value);
void cw_fprintf(FILE *stream, const char *format, ...) CW_PRINTF(2, 3);

typedef struct {
    char text[32];
} cw_decimal;

/* As "%g" prints it with that many significant digits, at most 17. */
cw_decimal cw_decimal_text(double value, int digits);
/* As sprintf, into a string for the caller to free; NULL when memory is short. */
char *cw_sprintf(const char *format, ...) CW_PRINTF(1, 2);
char *cw_vsprintf(const char *format, va_list arguments) CW_PRINTF(1, 0);

/* Replaces the owned string `*string`, which may be NULL, by a copy of `text`. */
cw_status cw_set_string(char **string, cw_slice text);

/* The same, but with NULL for `text` it does nothing. */
static inline cw_status cw_copy_string(char **string, const char *text)
{
    return text ? cw_set_string(string, cw_slice_of(text)) : CW_OK;
}

/* The length of the well-formed UTF-8 character at the front of text that is not empty, or 0. */
size_t cw_utf8_length(cw_slice text);
/* Whether a terminal could take the character for a command. Broken UTF-8 counts as such. */
bool cw_is_control(cw_slice character);
/* Writes text from a file for a person to see, with '?' for each control character. */
void cw_put_visible(cw_slice text, FILE *stream);

/* Writes text that is safe within an element or an attribute of XML and HTML. */
void cw_put_markup(const char *text, FILE *stream);
/* Writes a field of CSV so that a spreadsheet keeps it as text. */
void cw_put_csv_text(cw_slice text, FILE *stream);

/* All zero is an empty list. */
typedef struct {
    char **items;
    size_t count, capacity;
} cw_strings;

/* Takes `string` over, also on failure. NULL is a failure, so cw_sprintf's result can be passed. */
cw_status cw_strings_take(cw_strings *list, char *string);
cw_status cw_strings_add(cw_strings *list, cw_slice text);
bool cw_strings_has(const cw_strings *list, const char *string);
void cw_strings_sort(cw_strings *list);
char *cw_strings_join(const cw_strings *list, const char *separator);
void cw_strings_clear(cw_strings *list);

extern const char cw_base64_digits[];

#endif
