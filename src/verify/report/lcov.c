/* Coverage as a tracefile for lcov's tools. They open each rule's file, and find its lines by
 * counting LFs. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "os/path.h"
#include "verify/report/report.h"

/* Whether the saved line has the visible ASCII of the clause's first line, in order. Reading a file
 * may have changed its other characters. */
static bool has_clause(cw_slice saved, cw_slice clause)
{
    clause = cw_take_until(&clause, '\n');
    for (const char *at = clause.at; at < cw_slice_end(clause); at++) {
        if (*at <= ' ' || *at >= 0x7f)
            continue;
        if (!cw_slice_has(saved, *at))
            return false;
        cw_take_until(&saved, *at);
    }
    return true;
}

/* Whether each clause is on its line of the file as it is saved. That is not so in an archive, in a
 * compressed file, or in one whose lines end in CR alone. */
static cw_status check_saved_lines(const cw_cached_rule *cached, bool *fit)
{
    const char *path = cw_rule_source(cached->rule)->name;
    *fit = cw_path_is_file(path) && !cw_path_is_special(path) && !strchr(path, '\n');
    cw_diags ignored = {0};
    cw_buffer saved = {0};
    const cw_status status = *fit ? cw_file_read(path, &ignored, &saved) : CW_OK;
    *fit &= status == CW_OK && saved.length > 0;
    cw_slice rest = cw_buffer_slice(&saved);
    cw_slice line = {0};
    for (size_t number = 0, i = 0; *fit && i < cached->coverage.count; i++) {
        for (; number < cached->coverage.lines[i].number; number++)
            line = cw_take_until(&rest, '\n');
        *fit = has_clause(line, cached->coverage.lines[i].text);
    }
    free(saved.bytes);
    cw_diags_clear(&ignored);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

cw_status cw_check_lcov(const cw_verification *run, cw_diags *diags)
{
    cw_status status = CW_OK;
    for (size_t i = 0; i < run->rules.count; i++) {
        const cw_cached_rule *cached = run->rules.rules[i];
        bool fit = true;
        CW_TRY(cached->coverage.count > 0 ? check_saved_lines(cached, &fit) : CW_OK);
        if (fit)
            continue;
        cw_error(diags, CW_DIAG_UNSUITABLE, cw_in_file(cw_rule_source(cached->rule)->name),
                 "no lcov file is written, because its tools could not find the lines of '%s'",
                 cw_rule_name(cached->rule));
        status = cw_remedy(diags, "save the rule uncompressed, with LF or CR LF line ends");
    }
    return status;
}

/* A line that can never fire is left out, as a compiler leaves out dead code. */
cw_status cw_write_lcov(const cw_verification *run, FILE *stream)
{
    for (size_t i = 0; i < run->rules.count; i++) {
        const cw_coverage *coverage = &run->rules.rules[i]->coverage;
        if (coverage->count == 0)
            continue;
        fprintf(stream, "TN:\nSF:%s\n", cw_rule_source(run->rules.rules[i]->rule)->name);
        for (const cw_line_use *line = coverage->lines;
             line != CW_END(coverage->lines, coverage->count); line++)
            if (line->can_fire)
                fprintf(stream, "DA:%zu,%" PRIu64 "\n", line->number, (uint64_t)line->cells);
        const cw_tally tally = cw_coverage_tally(coverage);
        fprintf(stream, "LF:%zu\nLH:%zu\nend_of_record\n", tally.reachable, tally.reached);
    }
    return CW_OK;
}
