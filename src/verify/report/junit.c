/* JUnit XML, as CI services read it: a testsuite for each file and a testcase for each case. */
#include <stdlib.h>

#include "os/stream.h"
#include "verify/report/report.h"

static void write_attribute(const char *name, const char *value, FILE *stream)
{
    fprintf(stream, " %s=\"", name);
    cw_put_markup(value, stream);
    fputc('"', stream);
}

/* Of that many cases and gates, from number `first` on. */
static void write_counts(const cw_verification *run, size_t first, size_t count, FILE *stream)
{
    size_t counts[CW_RESULTS] = {0};
    for (size_t i = first; i < first + count; i++)
        counts[run->outcomes[i].result]++;
    fprintf(stream, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", count, counts[CW_FAILED],
            counts[CW_BROKEN]);
}

static cw_status write_fault(const cw_outcome *outcome, FILE *stream)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    cw_outcome_write_body(outcome, "", builder.stream);
    char *body;
    CW_TRY(cw_text_end(&builder, &body));
    const char *element = outcome->result == CW_FAILED ? "failure" : "error";
    fprintf(stream, "<%s", element);
    write_attribute("message", outcome->headline, stream);
    fputc('>', stream);
    cw_put_markup(body, stream);
    fprintf(stream, "</%s>", element);
    free(body);
    return CW_OK;
}

static cw_status write_case(const cw_outcome *outcome, FILE *stream)
{
    fputs("    <testcase", stream);
    write_attribute("name", cw_outcome_name(outcome), stream);
    write_attribute("classname", outcome->path, stream);
    write_attribute("file", outcome->path, stream);
    cw_fprintf(stream, " line=\"%zu\" time=\"%.3f\">", outcome->line, outcome->seconds);
    if (outcome->result != CW_PASSED)
        CW_TRY(write_fault(outcome, stream));
    fputs("</testcase>\n", stream);
    return CW_OK;
}

static cw_status write_suite(const cw_verification *run, size_t first, size_t count, FILE *stream)
{
    fputs("  <testsuite", stream);
    write_attribute("name", run->outcomes[first].gate ? "gates" : run->outcomes[first].path,
                    stream);
    write_counts(run, first, count, stream);
    for (size_t i = first; i < first + count; i++)
        CW_TRY(write_case(&run->outcomes[i], stream));
    if (first + count == run->outcome_count && (run->options.coverage || run->options.mutate)) {
        fputs("    <system-out>", stream);
        CW_TRY(cw_put_findings(run, cw_put_markup, stream));
        fputs("</system-out>\n", stream);
    }
    fputs("  </testsuite>\n", stream);
    return CW_OK;
}

cw_status cw_write_junit(const cw_verification *run, FILE *stream)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"cellwright\"", stream);
    write_counts(run, 0, run->outcome_count, stream);
    for (size_t count, first = 0; first < run->outcome_count; first += count) {
        count = cw_outcomes_of_suite(run, first);
        CW_TRY(write_suite(run, first, count, stream));
    }
    fputs("</testsuites>\n", stream);
    return CW_OK;
}
