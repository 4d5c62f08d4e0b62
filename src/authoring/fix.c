#include "authoring/fix.h"

#include <stdlib.h>

#include "authoring/compile/compile.h"
#include "os/stream.h"
#include "rule/kinds.h"

/* Marks the lines of the table that check warns of, unless their comment waives that. */
static cw_status mark_useless(const cw_rule *rule, cw_watcher watcher, bool useless[],
                              size_t *count)
{
    const cw_section *table = cw_syntax_section(cw_rule_syntax(rule), CW_SECTION_TABLE);
    cw_diags found = {0};
    const cw_status status =
        cw_worse(cw_check_table_lines(rule, watcher, &found), cw_rule_check_kind(rule, &found));
    cw_diags_tidy(&found, 0, cw_rule_source(rule));
    for (size_t i = 0; table && i < found.count; i++) {
        const cw_diag *diag = &found.items[i];
        const char *line = diag->line > 0 ? cw_rule_source(rule)->text +
                                                cw_rule_source(rule)->line_starts[diag->line - 1]
                                          : NULL;
        if ((diag->code == CW_DIAG_SHADOWED_LINE || diag->code == CW_DIAG_UNUSED_VARIABLE) &&
            line >= table->body.at && line < cw_slice_end(table->body) &&
            !useless[diag->line - 1]) {
            useless[diag->line - 1] = true;
            ++*count;
        }
    }
    cw_diags_clear(&found);
    return status;
}

/* The line ends stay as they were saved. */
static void copy_useful(cw_slice text, const bool useless[], size_t line_count, FILE *stream)
{
    for (size_t number = 0; text.length > 0; number++) {
        size_t length = 0;
        while (length < text.length && text.at[length] != '\n' && text.at[length] != '\r')
            length++;
        const char *comment = memchr(text.at, '#', length);
        length += cw_slice_starts(cw_slice_skip(text, length), "\r\n") ? 2 : length < text.length;
        const char *kept = number >= line_count || !useless[number] ? text.at
                           : comment                                ? comment
                                                                    : text.at + length;
        fwrite(kept, 1, (size_t)(text.at + length - kept), stream);
        text = cw_slice_skip(text, length);
    }
}

/* Leaves `*fixed` as it is if no line is useless. */
static cw_status take_out(const cw_rule *rule, cw_slice text, cw_watcher watcher, char **fixed,
                          size_t *removed)
{
    const size_t line_count = cw_rule_source(rule)->line_count;
    bool *useless = calloc(line_count + 1, sizeof *useless);
    const size_t before = *removed;
    cw_text_builder builder;
    cw_status status = useless ? mark_useless(rule, watcher, useless, removed) : CW_ERR_MEMORY;
    if (status == CW_OK && *removed > before && (status = cw_text_begin(&builder)) == CW_OK) {
        copy_useful(text, useless, line_count, builder.stream);
        free(*fixed);
        status = cw_text_end(&builder, fixed);
    }
    free(useless);
    return status;
}

cw_status cw_fix_table(const cw_rule *rule, cw_slice saved, cw_watcher watcher, cw_diags *diags,
                       char **fixed, size_t *removed)
{
    const cw_source *source = cw_rule_source(rule);
    const bool is_plain =
        !(source->repairs & CW_REPAIRED_ENCODING) && !memchr(saved.at, '\0', saved.length);
    cw_rule *latest = NULL;
    *fixed = NULL;
    *removed = 0;
    cw_status status =
        take_out(rule, is_plain ? saved : cw_source_text(source), watcher, fixed, removed);
    /* A variable may have been used only by what has just gone. */
    for (size_t before = 0; status == CW_OK && *removed > before;) {
        before = *removed;
        cw_rule_free(latest);
        latest = NULL;
        status = cw_read_edited(rule, *fixed, &latest);
        if (status == CW_OK)
            status = take_out(latest, cw_slice_of(*fixed), watcher, fixed, removed);
    }
    if (status == CW_OK && latest)
        status = cw_prove_equal(rule, latest, watcher);
    cw_rule_free(latest);
    if (status == CW_OK)
        return CW_OK;
    free(*fixed);
    *fixed = NULL;
    return status >= CW_ERR_STOPPED
               ? status
               : cw_error(
                     diags, CW_DIAG_UNDECIDED, cw_in_file(source->name),
                     "the shorter table could not be proved equal, so the file is left as it is");
}
