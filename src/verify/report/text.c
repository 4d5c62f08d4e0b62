/* The reports that are lines of text: the plain one, and TAP. The other reports quote its findings
 * and its totals. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "os/stream.h"
#include "verify/report/report.h"

enum { MOST_GAPS_SHOWN = 5, MOST_SURVIVORS_SHOWN = 20, MOST_FAILURES_BESIDE_A_PIN = 3 };

/* On one line, and with a backslash before each of `escaped`. */
static void put_name(const char *name, const char *escaped, FILE *stream)
{
    for (cw_slice rest = cw_slice_of(name); rest.length > 0;) {
        const cw_slice character = cw_take_character(&rest);
        if (strchr(escaped, *character.at))
            fputc('\\', stream);
        cw_put_visible(*character.at == '\n' ? cw_slice_of(" ") : character, stream);
    }
}

static void write_heading(const cw_outcome *outcome, FILE *stream)
{
    put_name(outcome->path, "", stream);
    if (outcome->tested) {
        fprintf(stream, ":%zu: ", outcome->line);
        put_name(outcome->tested->name, "", stream);
    } else if (outcome->gate) {
        fprintf(stream, ": %s", outcome->gate);
    }
    fputs(": ", stream);
    put_name(outcome->headline, "", stream);
    fputc('\n', stream);
}

typedef enum { REACHED, NOT_REACHED, DEAD } line_group;

/* Writes at most `most` lines of the group, and returns how many it has. */
static size_t write_lines(const cw_coverage *coverage, line_group group, size_t most, FILE *stream)
{
    size_t count = 0;
    for (size_t i = 0; i < coverage->count; i++) {
        const cw_line_use *line = &coverage->lines[i];
        const line_group unused = line->can_fire ? NOT_REACHED : DEAD;
        if ((line->cells > 0 ? REACHED : unused) != group || count++ >= most)
            continue;
        if (group == REACHED)
            fprintf(stream, "  %14" PRIu64, (uint64_t)line->cells);
        else
            fprintf(stream, "  %14s", group == DEAD ? "can never fire" : "never reached");
        fprintf(stream, "  line %zu: ", line->number);
        cw_put_visible(line->text, stream);
        fputc('\n', stream);
    }
    return count;
}

static void write_omission(size_t total, size_t shown, const char *what, FILE *stream)
{
    if (total > shown)
        fprintf(stream, "  # and %zu more %s, which the JSON report lists\n", total - shown, what);
}

static void write_coverage(const cw_verification *run, const cw_cached_rule *cached, FILE *stream)
{
    const cw_tally tally = cw_coverage_tally(&cached->coverage);
    fputs("coverage of ", stream);
    put_name(cw_rule_source(cached->rule)->name, "", stream);
    cw_fprintf(stream, ": %zu of %zu lines, %g%%\n", tally.reached, tally.reachable,
               cw_tally_percent(tally));
    if (run->options.demands_coverage) {
        const size_t gaps = write_lines(&cached->coverage, NOT_REACHED, MOST_GAPS_SHOWN, stream);
        write_omission(gaps, MOST_GAPS_SHOWN, "lines never reached", stream);
    } else {
        for (line_group group = REACHED; group <= DEAD; group++)
            write_lines(&cached->coverage, group, SIZE_MAX, stream);
    }
}

static void write_mutation(const cw_cached_rule *cached, FILE *stream)
{
    const cw_mutation *mutation = &cached->mutation;
    fputs("mutants of ", stream);
    put_name(cw_rule_source(cached->rule)->name, "", stream);
    fprintf(stream, ": %zu caught, %zu survived, %zu the same rule", mutation->caught,
            mutation->survivor_count, mutation->equivalent);
    if (mutation->undecided > 0)
        fprintf(stream, ", %zu not caught and too large to compare", mutation->undecided);
    fputc('\n', stream);
    for (size_t i = 0; i < CW_MIN(mutation->survivor_count, (size_t)MOST_SURVIVORS_SHOWN); i++) {
        fprintf(stream, "  # line %zu, ", mutation->survivors[i].line);
        put_name(mutation->survivors[i].change, "", stream);
        if (mutation->survivors[i].suggested_case)
            fprintf(stream, "; this would catch it:\n  - %s\n",
                    mutation->survivors[i].suggested_case);
        else
            fputs("; a pin would catch it\n", stream);
    }
    write_omission(mutation->survivor_count, MOST_SURVIVORS_SHOWN, "survivors", stream);
}

static void write_findings(const cw_verification *run, FILE *stream)
{
    for (size_t i = 0; i < run->rules.count; i++) {
        const cw_cached_rule *cached = run->rules.rules[i];
        if (run->options.coverage && cached->coverage.count > 0)
            write_coverage(run, cached, stream);
        if (cached->mutation.done)
            write_mutation(cached, stream);
    }
    fputs(run->smallest_in_words ? run->smallest_in_words : "", stream);
}

cw_status cw_put_findings(const cw_verification *run, void (*put)(const char *text, FILE *stream),
                          FILE *stream)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    write_findings(run, builder.stream);
    char *text;
    CW_TRY(cw_text_end(&builder, &text));
    put(text, stream);
    free(text);
    return CW_OK;
}

void cw_write_failures(const cw_verification *run, FILE *stream)
{
    size_t shown = 0;
    size_t examples_in_suite = 0;
    for (size_t i = 0; i < run->outcome_count; i++) {
        const cw_outcome *outcome = &run->outcomes[i];
        if (i > 0 && outcome->path != outcome[-1].path)
            examples_in_suite = 0;
        /* A failed pin says what changed, so the examples beside it have little to add. */
        if (outcome->result != CW_FAILED ||
            (outcome->is_beside_failed_pin && examples_in_suite++ >= MOST_FAILURES_BESIDE_A_PIN))
            continue;
        fputs("FAIL ", stream);
        write_heading(outcome, stream);
        /* For random cases only the first failure is drawn, since the smallest failure follows. */
        if (outcome->is_beside_failed_pin || (run->options.random_suite && shown++ > 0))
            continue;
        cw_outcome_write_body(outcome, "  ", stream);
        fputc('\n', stream);
    }
}

void cw_write_totals(const cw_verification *run, FILE *stream)
{
    size_t recorded = 0;
    for (size_t i = 0; i < run->outcome_count; i++)
        recorded += run->outcomes[i].recorded;
    fprintf(stream, "%zu passed, %zu failed", run->counts[CW_PASSED], run->counts[CW_FAILED]);
    if (run->counts[CW_BROKEN] > 0)
        fprintf(stream, ", %zu could not be run", run->counts[CW_BROKEN]);
    if (run->options.update)
        fprintf(stream, "; %zu %s recorded", recorded,
                recorded == 1 ? "generation" : "generations");
    if (run->gate_count > 0)
        fprintf(stream, "; %zu %s not met", run->gate_count,
                run->gate_count == 1 ? "gate" : "gates");
}

cw_status cw_write_text_report(const cw_verification *run, FILE *stream)
{
    cw_write_failures(run, stream);
    write_findings(run, stream);
    cw_write_totals(run, stream);
    fputc('\n', stream);
    return CW_OK;
}

static void put_comments(const char *text, FILE *stream)
{
    cw_slice line;
    for (cw_slice rest = cw_slice_of(text); cw_take_line(&rest, &line);)
        fprintf(stream, "# %.*s\n", (int)line.length, line.at);
}

/* An unescaped '#' in a name could pass for a directive, and turn a failure into a skip. */
cw_status cw_write_tap(const cw_verification *run, FILE *stream)
{
    fprintf(stream, "1..%zu\n", run->outcome_count);
    for (size_t i = 0; i < run->outcome_count; i++) {
        const cw_outcome *outcome = &run->outcomes[i];
        fprintf(stream, "%sok %zu - ", outcome->result == CW_PASSED ? "" : "not ", i + 1);
        put_name(outcome->path, "#\\", stream);
        fputs(": ", stream);
        put_name(cw_outcome_name(outcome), "#\\", stream);
        fputc('\n', stream);
        if (outcome->result == CW_PASSED)
            continue;
        fputs("# ", stream);
        write_heading(outcome, stream);
        cw_outcome_write_body(outcome, "#  ", stream);
    }
    return cw_put_findings(run, put_comments, stream);
}
