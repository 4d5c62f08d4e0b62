/* The parameters of a rule in words, and the values that its name gives them. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "rule/expression/faults.h"
#include "rule/logic/reader.h"
#include "rule/parameters.h"

/* strtod is given the digits without their point, which would depend on the locale. */
bool cw_logic_decimal(cw_logic_reader *reader, cw_slice text, double *number)
{
    const char *sign = cw_take_prefix(&text, "-") ? "-" : cw_take_prefix(&text, "+") ? "+" : "";
    const cw_slice digits = {text.at, cw_slice_span(text, "0123456789.")};
    cw_slice places = digits;
    const cw_slice whole = cw_take_until(&places, '.');
    cw_slice rest = cw_slice_skip(text, digits.length);
    int64_t exponent = 0;
    if (whole.length + places.length == 0 || cw_slice_has(places, '.') ||
        (rest.length > 0 && !(cw_take_prefix(&rest, "e") && cw_slice_integer(rest, &exponent))))
        return false;
    char *plain =
        cw_sprintf("%s%.*s%.*se%lld", sign, (int)whole.length, whole.at, (int)places.length,
                   places.at, (long long)CW_MAX(exponent, INT32_MIN) - (int)places.length);
    cw_logic_check(reader, plain ? CW_OK : CW_ERR_MEMORY);
    *number = plain ? strtod(plain, NULL) : 0;
    free(plain);
    return !isinf(*number);
}

static bool read_real(cw_logic_reader *reader, cw_slice text, double *number)
{
    const bool is_fraction = cw_slice_has(text, '/');
    double denominator = 1;
    if (!cw_logic_decimal(reader, cw_slice_trim(cw_take_until(&text, '/')), number) ||
        (is_fraction && !cw_logic_decimal(reader, cw_slice_trim(text), &denominator)))
        return false;
    *number /= denominator;
    return isfinite(*number);
}

/* A value must be of the kind that the rule's own is. Returns what it should have been, or NULL. */
static const char *read_value(cw_logic_reader *reader, cw_slice text, cw_term *value)
{
    const bool is_quoted = text.length >= 2 && (text.at[0] == '"' || text.at[0] == '\'') &&
                           text.at[text.length - 1] == text.at[0];
    const cw_slice inside = is_quoted ? (cw_slice){text.at + 1, text.length - 2} : text;
    if (value->kind == CW_TERM_STRING) {
        value->text = inside;
        return cw_slice_has(inside, '"') ? "text in quotes" : NULL;
    }
    if (value->is_real)
        return read_real(reader, text, &value->number) ? NULL : "a number";
    size_t state;
    int64_t number = 0;
    if (cw_logic_find(reader, CW_STATE_NAME, inside, &state))
        number = (int64_t)state;
    else if (!cw_slice_integer(text, &number))
        return "a whole number";
    value->number = (double)number;
    return fabs(value->number) < CW_LARGEST_WHOLE ? NULL : "a whole number below 2^28";
}

/* Sets `*value` to what the rule's name gives for the parameter. Returns whether it gives any. */
static bool take_given_value(cw_logic_reader *reader, cw_slice name, cw_term *value)
{
    const cw_place place = cw_at(reader->source, name);
    cw_slice rest = reader->given_parameters;
    bool was_given = false;
    for (cw_slice key, text; cw_take_parameter(&rest, &key, &text);) {
        if (!cw_slice_same(key, name))
            continue;
        cw_term read = *value;
        const char *wanted = read_value(reader, text, &read);
        if (was_given)
            cw_logic_check(reader, cw_error(reader->diags, CW_DIAG_BAD_PARAMETER, place,
                                            "the parameter %.*s is given twice", CW_SHOW(name)));
        else if (wanted)
            cw_logic_check(reader, cw_error(reader->diags, CW_DIAG_BAD_PARAMETER, place,
                                            "the parameter %.*s must be %s, and '%.*s' is not",
                                            CW_SHOW(name), wanted, CW_SHOW(text)));
        else
            *value = read;
        if (wanted && !value->is_real && read_real(reader, text, &read.number))
            cw_remedy(reader->diags, "to allow any number, write the rule's own value with a "
                                     "decimal point, as in 1.0");
        was_given = true;
    }
    return was_given;
}

static cw_status note_given_value(cw_logic *logic, cw_slice written, const cw_term *value)
{
    const cw_decimal number = cw_value_words(value->number);
    CW_TRY(CW_RESERVE(logic->given, logic->given_capacity, logic->given_count + 1));
    char *given = value->kind == CW_TERM_STRING
                      ? cw_sprintf("\"%.*s\"", (int)value->text.length, value->text.at)
                      : cw_sprintf("%s%s", number.text,
                                   value->is_real && !strpbrk(number.text, ".e") ? ".0" : "");
    logic->given[logic->given_count++] = (cw_given_value){written, given};
    return given ? CW_OK : CW_ERR_MEMORY;
}

void cw_logic_write_text(const cw_logic *logic, cw_slice text, FILE *stream)
{
    for (size_t i = 0; logic && i < logic->given_count; i++) {
        const cw_slice written = logic->given[i].written;
        if (written.at < text.at || cw_slice_end(written) > cw_slice_end(text))
            continue;
        fwrite(text.at, 1, (size_t)(written.at - text.at), stream);
        fputs(logic->given[i].given, stream);
        text = cw_slice_between(cw_slice_end(written), cw_slice_end(text));
    }
    fwrite(text.at, 1, text.length, stream);
}

void cw_logic_declare_parameter(cw_logic_reader *reader, cw_slice name, cw_slice written,
                                cw_term value)
{
    const size_t number = reader->names[CW_PARAMETER_NAME].numbers.keys.count;
    if (take_given_value(reader, name, &value))
        cw_logic_check(reader, note_given_value(reader->logic, written, &value));
    const cw_status status = CW_RESERVE(reader->parameters, reader->parameter_capacity, number + 1);
    cw_logic_check(reader, status);
    if (status != CW_OK)
        return;
    reader->parameters[number] = value;
    cw_logic_declare(reader, CW_PARAMETER_NAME, name, number);
}

const cw_term *cw_logic_parameter(const cw_logic_reader *reader, cw_slice name)
{
    size_t number;
    return cw_logic_find(reader, CW_PARAMETER_NAME, name, &number) ? &reader->parameters[number]
                                                                   : NULL;
}

void cw_logic_refuse_unknown_parameters(cw_logic_reader *reader)
{
    cw_slice rest = reader->given_parameters;
    for (cw_slice key, text; reader->status == CW_OK && cw_take_parameter(&rest, &key, &text);) {
        if (cw_logic_parameter(reader, key))
            continue;
        reader->status =
            cw_error(reader->diags, CW_DIAG_BAD_PARAMETER, cw_in_file(reader->source->name),
                     "the rule has no parameter '%.*s'", CW_SHOW(key));
        if (key.length > 0 && cw_is_digit(key.at[0]))
            cw_remedy(reader->diags, "a comma ends a value, so write a decimal with a point: 0.5");
        const cw_strings *names = &reader->names[CW_PARAMETER_NAME].numbers.keys;
        char *list = cw_strings_join(names, ", ");
        if (names->count == 0)
            cw_remedy(reader->diags, "it has none; a line such as 'param p = 0.5' declares one");
        else if (list)
            cw_remedy(reader->diags, "its parameters are: %s", list);
        free(list);
    }
}
