#include "rule/families/fields.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "rule/model.h"

cw_status cw_literals_add(cw_literals *literals, cw_literal literal)
{
    CW_TRY(CW_RESERVE(literals->items, literals->capacity, literals->count + 1));
    literals->items[literals->count++] = literal;
    return CW_OK;
}

/* A rule may be thousands of characters long, so only what is round the fault is shown. */
static cw_status point_at(const cw_rule_fields *fields, cw_slice fault)
{
    enum { CONTEXT = 36 };
    const cw_slice text = fields->text;
    const size_t at = (size_t)(fault.at - text.at);
    const size_t first = at > CONTEXT ? at - CONTEXT : 0;
    const size_t end = CW_MIN(at + CONTEXT, text.length);
    const char *lead = first > 0 ? "..." : "";
    char marks[CONTEXT + 1] = "^";
    for (size_t i = 1; i < fault.length && at + i < end; i++)
        marks[i] = '~';
    cw_remedy(fields->diags, "%s%.*s%s", lead, (int)(end - first), text.at + first,
              end < text.length ? "..." : "");
    return cw_remedy(fields->diags, "%*s%s", (int)(strlen(lead) + at - first), "", marks);
}

cw_status cw_fields_refuse(const cw_rule_fields *fields, cw_slice fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char reason[sizeof fields->expected + 100];
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    const cw_status status = cw_error(fields->diags, CW_DIAG_BAD_RULE_STRING, fields->place,
                                      "rule '%.*s': %s", CW_SHOW(fields->text), reason);
    return fault.at ? point_at(fields, fault) : status;
}

cw_status cw_fields_check(const cw_rule_fields *fields, cw_literal literal, int64_t least,
                          int64_t most, const char *what)
{
    if (literal.least > literal.most)
        return cw_fields_refuse(fields, literal.text, "a span runs backwards");
    if (literal.least < least || literal.most > most)
        return cw_fields_refuse(fields, literal.text, "%s must be from %" PRId64 " to %" PRId64,
                                what, least, most);
    return CW_OK;
}

cw_status cw_fields_take_states(cw_rule_fields *fields, unsigned most)
{
    CW_TRY(cw_fields_check(fields, fields->states, 0, most, "the number of states"));
    fields->sums.n_states = (unsigned)CW_MAX(fields->states.least, 2);
    fields->sums.worth[1] = 1;
    return CW_OK;
}

cw_status cw_fields_take_living(cw_rule_fields *fields, int64_t most)
{
    for (unsigned own = 2; own-- > 0;) {
        const cw_literals *literals = own ? &fields->survival : &fields->birth;
        for (size_t i = 0; i < literals->count; i++) {
            CW_TRY(cw_fields_check(fields, literals->items[i], 0, most, "a sum in this rule"));
            CW_TRY(cw_spans_add(&fields->living[own], literals->items[i].least,
                                literals->items[i].most));
        }
        cw_spans_tidy(&fields->living[own]);
    }
    return CW_OK;
}

static cw_status make_triangle(const void *context, cw_phase_place at, cw_rule **out)
{
    const cw_rule_fields *fields = context;
    cw_sum_shape shape = fields->outline;
    shape.is_phase = true;
    shape.upside_down = at.x != at.y;
    return cw_summing_rule(&fields->sums, &shape, out);
}

cw_status cw_fields_make_rule(cw_rule_fields *fields, cw_rule **out)
{
    const char **parts = fields->outline.wording.parts;
    const bool decays = fields->sums.rung_count == 0;
    for (unsigned own = 0; decays && own < 2; own++) {
        const char *letter = own ? "S" : "B";
        cw_spans_tidy(&fields->living[own]);
        if (!parts[own])
            parts[own] = fields->parts[own] = fields->living[own].count > 0
                                                  ? cw_spans_format(&fields->living[own], letter)
                                                  : cw_sprintf("%s, which is empty", letter);
        CW_TRY(parts[own] ? CW_OK : CW_ERR_MEMORY);
    }
    if (decays)
        CW_TRY(cw_sums_add_decay(&fields->sums, fields->living));
    return fields->outline.tiling == CW_TRIANGLES
               ? cw_rule_of_phases((cw_rule_period){2, 2, 1}, make_triangle, fields, out)
               : cw_summing_rule(&fields->sums, &fields->outline, out);
}

void cw_fields_clear(cw_rule_fields *fields)
{
    void *const arrays[] = {fields->birth.items,
                            fields->survival.items,
                            fields->entries.items,
                            fields->state_weights.items,
                            fields->living[0].items,
                            fields->living[1].items,
                            fields->name,
                            fields->parts[0],
                            fields->parts[1]};
    for (size_t i = 0; i < CW_COUNT(arrays); i++)
        free(arrays[i]);
    cw_sums_clear(&fields->sums);
}
