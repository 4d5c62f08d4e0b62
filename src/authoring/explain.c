#include "authoring/explain.h"

#include <stdlib.h>
#include <string.h>

#include "world/recurrence.h"

cw_status cw_check_surroundings(const cw_rule *rule, const uint8_t surroundings[], size_t count,
                                cw_code code, cw_place place, cw_diags *diags)
{
    const cw_stencil *stencil = cw_rule_stencil(rule);
    if (count != stencil->size)
        return cw_error(diags, code, place, "%s needs %zu states: %s", cw_rule_name(rule),
                        stencil->size, cw_stencil_order(stencil).text);
    for (size_t i = 0; i < count; i++)
        if (surroundings[i] >= cw_rule_states(rule))
            return cw_error(diags, CW_DIAG_STATE_RANGE, place,
                            "%u is not a state of %s, which run from 0 to %u", surroundings[i],
                            cw_rule_name(rule), cw_rule_states(rule) - 1);
    return CW_OK;
}

cw_status cw_explain_site(const cw_rule *rule, const cw_site *site, cw_explanation *self)
{
    self->rule = rule;
    self->size = site->size;
    self->is_graph = site->is_graph;
    self->surroundings = malloc(site->size);
    self->absent = site->absent ? malloc(site->size * sizeof *self->absent) : NULL;
    if (!self->surroundings || (site->absent && !self->absent))
        return CW_ERR_MEMORY;
    memcpy(self->surroundings, site->states, site->size);
    if (site->absent)
        memcpy(self->absent, site->absent, site->size * sizeof *self->absent);
    return cw_rule_reasons(rule, site, &self->reasons);
}

cw_status cw_explain(const cw_rule *rule, const uint8_t surroundings[], cw_explanation *self)
{
    self->is_bare = true;
    return cw_explain_site(rule, &(cw_site){surroundings, .size = cw_rule_stencil(rule)->size},
                           self);
}

static cw_status read_surroundings(const cw_rule *rule, cw_slice rest, cw_diags *diags,
                                   uint8_t states[])
{
    const cw_stencil *stencil = cw_rule_stencil(rule);
    const bool together = rest.length == stencil->size && cw_slice_only(rest, "0123456789");
    size_t count = 0;
    for (; rest.length > 0 && count < stencil->size; count++) {
        const cw_slice word =
            together ? cw_take_character(&rest) : cw_slice_trim(cw_take_until(&rest, ','));
        if (!cw_state_called(cw_rule_appearance(rule), word, &states[count]) ||
            states[count] >= cw_rule_states(rule))
            return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                            "'%.*s' is not a state of %s, which run from 0 to %u", CW_SHOW(word),
                            cw_rule_name(rule), cw_rule_states(rule) - 1);
    }
    return cw_check_surroundings(rule, states, count + (rest.length > 0), CW_DIAG_USAGE, CW_NOWHERE,
                                 diags);
}

cw_status cw_explain_text(const cw_rule *rule, cw_slice surroundings, cw_diags *diags,
                          cw_explanation *self)
{
    uint8_t *states = calloc(cw_rule_stencil(rule)->size, 1);
    cw_status status =
        states ? read_surroundings(rule, surroundings, diags, states) : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = cw_explain(rule, states, self);
    free(states);
    return status;
}

static cw_status explain_visited(void *explanation, const cw_sight *cell)
{
    return cw_explain_site(cell->phase, &cell->site, explanation);
}

cw_status cw_explain_cell(cw_world *world, int64_t x, int64_t y, cw_diags *diags,
                          cw_explanation *self)
{
    if (cw_world_is_inverted(world))
        cw_note(diags, CW_DIAG_BACKGROUND_CHANGES, CW_NOWHERE,
                "the states are shown as they are stored: under B0, Golly's formats invert them "
                "while the background is alive");
    return cw_world_visit_cell(world, x, y, explain_visited, self, diags);
}

void cw_explanation_clear(cw_explanation *self)
{
    free(self->surroundings);
    free(self->absent);
    cw_reasons_clear(&self->reasons);
}

static void write_state(const cw_rule *rule, unsigned state, FILE *stream)
{
    fprintf(stream, "%u", state);
    if (cw_rule_appearance(rule)->names[state].length == 0)
        return;
    fputs(" (", stream);
    cw_put_visible(cw_rule_appearance(rule)->names[state], stream);
    fputc(')', stream);
}

static void write_remark(const char *indent, const char *more_indent, const char *remark,
                         FILE *stream)
{
    fprintf(stream, "%s%s", indent, more_indent);
    cw_put_visible(cw_slice_of(remark), stream);
    fputc('\n', stream);
}

/* `how` may be NULL. */
static void write_line(const cw_rule *rule, cw_slice line, const char *how, const char *indent,
                       FILE *stream)
{
    fputs(indent, stream);
    cw_put_visible(cw_slice_of(cw_rule_source(rule)->name), stream);
    fprintf(stream, ":%zu: ", cw_rule_line_number(rule, line));
    cw_put_visible(line, stream);
    fputc('\n', stream);
    if (how)
        write_remark(indent, "  ", how, stream);
}

void cw_explanation_write_decision(const cw_explanation *self, const char *indent, FILE *stream)
{
    const cw_reasons *reasons = &self->reasons;
    const cw_rule *decider = reasons->decider;
    if (cw_rule_base(self->rule) && decider != self->rule) {
        fprintf(stream, "%sthe base, ", indent);
        cw_put_visible(cw_slice_of(cw_rule_name(decider)), stream);
        fputs(", decides\n", stream);
    }
    if (reasons->decision.clause != CW_NO_CLAUSE)
        write_line(decider, cw_rule_clause(decider, reasons->decision.clause), reasons->how, indent,
                   stream);
    else if (reasons->how)
        write_remark(indent, "", reasons->how, stream);
    else if (reasons->logic_line.at)
        fprintf(stream, "%sthe cell keeps its state, which the table needs no line for\n", indent);
    else if (cw_rule_is_in_clauses(decider))
        fprintf(stream, "%sno line matches, so the cell keeps its state\n", indent);
    else
        fprintf(stream, "%sthe rule is %s, so there is no line to show\n", indent,
                cw_rule_noun(decider));
}

static void write_surroundings(const cw_explanation *self, const char *indent, FILE *stream)
{
    if (self->is_graph) {
        fprintf(stream, "%sits %zu neighbour%s", indent, self->size - 1,
                self->size == 2 ? "" : "s");
        for (size_t i = 1; i < self->size; i++)
            fprintf(stream, "%s%u", i == 1 ? ": " : " ", self->surroundings[i]);
        fputc('\n', stream);
        return;
    }
    const cw_stencil_text picture =
        cw_stencil_picture_with_gaps(cw_rule_stencil(self->rule), self->surroundings, self->absent);
    cw_slice row;
    for (cw_slice rest = cw_slice_of(picture.text); cw_take_line(&rest, &row);)
        fprintf(stream, "%s%.*s\n", indent, (int)row.length, row.at);
}

void cw_explanation_write(const cw_explanation *self, const char *indent, FILE *stream)
{
    const cw_rule *rule = self->rule;
    const cw_reasons *reasons = &self->reasons;
    write_surroundings(self, indent, stream);
    fputs(indent, stream);
    write_state(rule, self->surroundings[self->is_graph ? 0 : cw_rule_stencil(rule)->centre],
                stream);
    fputs(reasons->decision.is_fault ? " gets no next state" : " becomes ", stream);
    if (!reasons->decision.is_fault)
        write_state(rule, reasons->decision.next, stream);
    const cw_rule_traits traits = cw_rule_traits_of(rule);
    if (self->is_bare && traits.has_chance)
        fputs(", if every chance() is false", stream);
    if (self->is_bare && (traits.uses_layers || traits.uses_place || traits.uses_generation))
        fputs(", with 0 for any layer, x, y and generation", stream);
    fputc('\n', stream);
    cw_explanation_write_decision(self, indent, stream);
    if (reasons->logic_line.at)
        write_line(rule, reasons->logic_line, reasons->logic_how, indent, stream);
    if (reasons->miss_count > 0)
        fprintf(stream, "%s%s\n", indent,
                reasons->decision.clause == CW_NO_CLAUSE ? "the nearest misses:"
                                                         : "why not an earlier line:");
    for (size_t i = 0; i < reasons->miss_count; i++)
        write_line(reasons->misses[i].rule, reasons->misses[i].line, reasons->misses[i].how, indent,
                   stream);
}

json_t *cw_states_json(const uint8_t states[], size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = cw_json_append(list, json_integer(states[i]));
    return list;
}

/* Adds the facts to an object. It is dropped if that fails. */
static json_t *with_facts(json_t *object, json_t *facts)
{
    if (!facts || json_object_update(object, facts) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *misses_json(const cw_reasons *reasons)
{
    json_t *list = json_array();
    for (size_t i = 0; i < reasons->miss_count; i++) {
        const cw_miss *miss = &reasons->misses[i];
        json_t *told =
            json_pack("{sI so}", "line", (json_int_t)cw_rule_line_number(miss->rule, miss->line),
                      "why", cw_json_text(cw_slice_of(miss->how)));
        list = cw_json_append(list, with_facts(told, miss->facts));
    }
    return list;
}

/* Every kind has these keys, and its facts fill them in or add to them. */
json_t *cw_explanation_json(const cw_explanation *self)
{
    const cw_reasons *reasons = &self->reasons;
    const cw_slice line = cw_rule_clause(reasons->decider, reasons->decision.clause);
    json_t *answer = json_pack(
        "{so so so so sn s{} so}", "cells", cw_states_json(self->surroundings, self->size), "next",
        reasons->decision.is_fault ? json_null() : json_integer(reasons->decision.next), "line",
        line.at ? json_integer((json_int_t)cw_rule_line_number(reasons->decider, line))
                : json_null(),
        "text", line.at ? cw_json_text(line) : json_null(), "symmetry", "variables", "misses",
        misses_json(reasons));
    if (cw_rule_base(self->rule) && reasons->decider != self->rule)
        answer =
            cw_json_put(answer, "base", cw_json_text(cw_slice_of(cw_rule_name(reasons->decider))));
    return with_facts(answer, reasons->facts);
}
