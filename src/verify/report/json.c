/* The report as JSON. doc/verifying.md lists its keys. */
#include "base/json.h"
#include "verify/report/report.h"

static const char *result_name(cw_result result)
{
    static const char *const names[CW_RESULTS] = {"passed", "failed", "broken"};
    return names[result];
}

static json_t *cells_json(const cw_excerpt *excerpt, int side)
{
    json_t *rows = json_array();
    for (int y = 0; y < excerpt->area.height; y++) {
        json_t *row = json_array();
        for (int x = 0; x < excerpt->area.width; x++)
            row = cw_json_append(row, json_integer(excerpt->cells[side][y][x]));
        rows = cw_json_append(rows, row);
    }
    return rows;
}

static json_t *excerpt_json(const cw_excerpt *excerpt)
{
    if (cw_rect_is_empty(excerpt->area))
        return json_null();
    return json_pack("{so so so so}", "x", cw_integer_json(excerpt->area.x), "y",
                     cw_integer_json(excerpt->area.y), "expected", cells_json(excerpt, CW_EXPECTED),
                     "actual", cells_json(excerpt, CW_ACTUAL));
}

static json_t *case_json(const cw_outcome *outcome)
{
    return json_pack("{so so sI ss so so so}", "suite", cw_json_text_or_null(outcome->path), "name",
                     cw_json_text_or_null(outcome->tested ? outcome->tested->name : NULL), "line",
                     (json_int_t)outcome->line, "result", result_name(outcome->result), "message",
                     cw_json_text_or_null(outcome->headline), "details",
                     cw_json_text_or_null(outcome->details), "difference",
                     excerpt_json(&outcome->excerpt));
}

static json_t *gate_json(const cw_outcome *gate)
{
    return json_pack("{ss so ss so}", "name", gate->gate, "file", cw_json_text_or_null(gate->path),
                     "result", result_name(gate->result), "message",
                     cw_json_text_or_null(gate->headline));
}

static json_t *coverage_json(const cw_coverage *coverage)
{
    json_t *lines = json_array();
    for (const cw_line_use *line = coverage->lines;
         line != CW_END(coverage->lines, coverage->count); line++)
        lines = cw_json_append(lines,
                               json_pack("{sI so sb}", "line", (json_int_t)line->number, "cells",
                                         cw_integer_json((int64_t)CW_MIN(line->cells, INT64_MAX)),
                                         "can_fire", line->can_fire));
    return json_pack("{sf so}", "percent", cw_tally_percent(cw_coverage_tally(coverage)), "lines",
                     lines);
}

static json_t *mutation_json(const cw_mutation *mutation)
{
    json_t *survivors = json_array();
    for (size_t i = 0; i < mutation->survivor_count; i++) {
        const cw_survivor *survivor = &mutation->survivors[i];
        survivors = cw_json_append(
            survivors, json_pack("{sI so so}", "line", (json_int_t)survivor->line, "change",
                                 cw_json_text_or_null(survivor->change), "case",
                                 cw_json_text_or_null(survivor->suggested_case)));
    }
    return json_pack("{sI sI sI so}", "caught", (json_int_t)mutation->caught, "equivalent",
                     (json_int_t)mutation->equivalent, "undecided", (json_int_t)mutation->undecided,
                     "survivors", survivors);
}

static json_t *rule_json(const cw_cached_rule *cached)
{
    const cw_rule *rule = cached->rule;
    return json_pack(
        "{so so so so}", "name", cw_json_text_or_null(cw_rule_name(rule)), "file",
        cw_json_text_or_null(cw_rule_source(rule) ? cw_rule_source(rule)->name : NULL), "coverage",
        cached->coverage.count ? coverage_json(&cached->coverage) : json_null(), "mutants",
        cached->mutation.done ? mutation_json(&cached->mutation) : json_null());
}

static json_t *with_smallest(json_t *report, const cw_verification *run)
{
    const cw_board start = run->smallest.start;
    json_int_t population = 0;
    for (size_t i = 0; i < cw_board_size(start); i++)
        population += start.cells[i] != 0;
    report = cw_json_put(report, "smallest",
                         json_pack("{sI sI sI sI}", "width", (json_int_t)start.width, "height",
                                   (json_int_t)start.height, "population", population, "steps",
                                   (json_int_t)run->smallest.steps));
    return cw_json_put(report, "smallest_details",
                       cw_json_text(cw_slice_of(run->smallest_in_words)));
}

cw_status cw_write_json_report(const cw_verification *run, FILE *stream)
{
    json_t *cases = json_array();
    json_t *gates = json_array();
    for (size_t i = 0; i < run->outcome_count; i++) {
        if (run->outcomes[i].gate)
            gates = cw_json_append(gates, gate_json(&run->outcomes[i]));
        else
            cases = cw_json_append(cases, case_json(&run->outcomes[i]));
    }
    json_t *rules = json_array();
    for (size_t i = 0; i < run->rules.count; i++)
        rules = cw_json_append(rules, rule_json(run->rules.rules[i]));
    json_t *report =
        json_pack("{sI sI sI sb so}", "passed", (json_int_t)run->counts[CW_PASSED], "failed",
                  (json_int_t)run->counts[CW_FAILED], "broken", (json_int_t)run->counts[CW_BROKEN],
                  "ok", cw_verification_result(run) == CW_PASSED, "gates", gates);
    report = run->smallest_in_words ? with_smallest(report, run) : report;
    report = cw_json_put(report, "cases", cases);
    return cw_json_write_line(cw_json_put(report, "rules", rules), stream);
}
