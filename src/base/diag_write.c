/* Diagnostics as the text that people read. */
#include "base/diag.h"

static const char *style(bool colour, const char *escape)
{
    return colour ? escape : "";
}

static void write_heading(const cw_diag *diag, bool colour, FILE *stream)
{
    static const char *const severity_colours[] = {"\033[1;31m", "\033[1;35m", "\033[1;36m"};
    fputs(style(colour, "\033[1m"), stream);
    cw_put_visible(cw_slice_of(diag->file ? diag->file : "cellwright"), stream);
    if (diag->line > 0)
        fprintf(stream, ":%zu:%zu", diag->line, diag->column);
    fprintf(stream, ": %s%s:%s ", style(colour, severity_colours[diag->severity]),
            cw_severity_name(diag->severity), style(colour, "\033[0m"));
    cw_put_visible(cw_slice_of(diag->message), stream);
    fprintf(stream, " [%s]\n", cw_code_name(diag->code));
}

static void write_quote(const cw_diag *diag, bool colour, FILE *stream)
{
    fputs("    ", stream);
    cw_put_visible(cw_slice_of(diag->quote), stream);
    fputs("\n    ", stream);
    /* A tab stays a tab, so that the caret lines up whatever the terminal makes of it. */
    for (cw_slice before = {diag->quote, diag->mark_at}; before.length > 0;)
        fputc(*cw_take_character(&before).at == '\t' ? '\t' : ' ', stream);
    fprintf(stream, "%s^", style(colour, "\033[1;32m"));
    cw_slice marked = {diag->quote + diag->mark_at, diag->mark_width};
    for (bool first = true; marked.length > 0; first = false) {
        cw_take_character(&marked);
        fputs(first ? "" : "~", stream);
    }
    fprintf(stream, "%s\n", style(colour, "\033[0m"));
}

void cw_diag_write(const cw_diag *diag, bool colour, FILE *stream)
{
    write_heading(diag, colour, stream);
    if (diag->quote)
        write_quote(diag, colour, stream);
    cw_slice line;
    for (cw_slice rest = cw_slice_of(diag->remedy ? diag->remedy : "");
         cw_take_line(&rest, &line);) {
        fputs("  ", stream);
        cw_put_visible(line, stream);
        fputc('\n', stream);
    }
}
