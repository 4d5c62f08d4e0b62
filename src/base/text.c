#include "base/text.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

#include "base/array.h"

/* Puts this thread into the C locale, and returns the locale for leave_c_locale to go back to. */
static locale_t enter_c_locale(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

static void leave_c_locale(locale_t former)
{
    if (former)
        freelocale(uselocale(former));
}

bool cw_decimal_parse(cw_slice text, double *value)
{
    char copy[CW_LONGEST_DECIMAL + 1];
    if (text.length == 0 || text.length >= sizeof copy)
        return false;
    memcpy(copy, text.at, text.length);
    copy[text.length] = '\0';
    char *end;
    const locale_t former = enter_c_locale();
    *value = strtod(copy, &end);
    leave_c_locale(former);
    return end == copy + text.length;
}

void cw_fprintf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const locale_t former = enter_c_locale();
    vfprintf(stream, format, arguments);
    leave_c_locale(former);
    va_end(arguments);
}

cw_decimal cw_decimal_text(double value, int digits)
{
    cw_decimal decimal;
    const locale_t former = enter_c_locale();
    snprintf(decimal.text, sizeof decimal.text, "%.*g", digits, value);
    leave_c_locale(former);
    return decimal;
}

char *cw_vsprintf(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const locale_t former = enter_c_locale();
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (text)
        vsnprintf(text, (size_t)length + 1, format, arguments);
    leave_c_locale(former);
    return text;
}

char *cw_sprintf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = cw_vsprintf(format, arguments);
    va_end(arguments);
    return text;
}

cw_status cw_set_string(char **string, cw_slice text)
{
    char *copy = cw_slice_copy(text);
    if (!copy)
        return CW_ERR_MEMORY;
    free(*string);
    *string = copy;
    return CW_OK;
}

const char cw_base64_digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

size_t cw_utf8_length(cw_slice text)
{
    ucs4_t code;
    const int length = u8_mbtoucr(&code, (const uint8_t *)text.at, text.length);
    return length < 0 ? 0 : (size_t)length;
}

bool cw_is_control(cw_slice character)
{
    ucs4_t code;
    return u8_mbtoucr(&code, (const uint8_t *)character.at, character.length) !=
               (int)character.length ||
           (code < ' ' && code != '\t' && code != '\n') || (code >= 0x7f && code < 0xa0);
}

void cw_put_visible(cw_slice text, FILE *stream)
{
    while (text.length > 0) {
        const cw_slice character = cw_take_character(&text);
        if (cw_is_control(character))
            fputc('?', stream);
        else
            fwrite(character.at, 1, character.length, stream);
    }
}

cw_status cw_strings_take(cw_strings *list, char *string)
{
    if (!string || CW_RESERVE(list->items, list->capacity, list->count + 1) != CW_OK) {
        free(string);
        return CW_ERR_MEMORY;
    }
    list->items[list->count++] = string;
    return CW_OK;
}

cw_status cw_strings_add(cw_strings *list, cw_slice text)
{
    return cw_strings_take(list, cw_slice_copy(text));
}

bool cw_strings_has(const cw_strings *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void cw_strings_sort(cw_strings *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

char *cw_strings_join(const cw_strings *list, const char *separator)
{
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->items[i]) + strlen(separator);
    char *joined = calloc(size, 1);
    char *end = joined;
    for (size_t i = 0; joined && i < list->count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), list->items[i]);
    return joined;
}

void cw_strings_clear(cw_strings *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (cw_strings){0};
}

void cw_put_csv_text(cw_slice text, FILE *stream)
{
    const cw_slice words = cw_slice_trim(text);
    const bool is_formula = words.length > 0 && strchr("=+-@", words.at[0]);
    const bool is_quoted =
        is_formula || cw_slice_has(text, ',') || cw_slice_has(text, '"') || cw_slice_has(text, ';');
    fputs(is_formula ? "\"'" : is_quoted ? "\"" : "", stream);
    while (text.length > 0) {
        const cw_slice character = cw_take_character(&text);
        fputs(character.at[0] == '"' ? "\"" : "", stream);
        cw_put_visible(character.at[0] == '\n' ? cw_slice_of(" ") : character, stream);
    }
    fputs(is_quoted ? "\"" : "", stream);
}

void cw_put_markup(const char *text, FILE *stream)
{
    static const char *const entities[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;"};
    for (cw_slice rest = cw_slice_of(text); rest.length > 0;) {
        const unsigned char first = (unsigned char)rest.at[0];
        const cw_slice character = {rest.at, cw_utf8_length(rest)};
        if (character.length == 0 || cw_slice_is(character, "\xef\xbf\xbe") ||
            cw_slice_is(character, "\xef\xbf\xbf"))
            fputc('?', stream); /* XML has no way to hold these */
        else if (first < CW_COUNT(entities) && entities[first])
            fputs(entities[first], stream);
        else
            cw_put_visible(character, stream);
        rest = cw_slice_skip(rest, CW_MAX(character.length, 1));
    }
}
