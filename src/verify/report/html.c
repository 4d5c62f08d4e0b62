/* The report as one page that needs no other file and no script. */
#include <inttypes.h>
#include <stdlib.h>

#include "os/stream.h"
#include "picture/page/page.h"
#include "verify/report/report.h"

enum { CELL_PIXELS = 24, DIFFERENCE = CW_ACTUAL + 1 };

static void write_cell(const cw_outcome *outcome, int panel, int x, int y, FILE *stream)
{
    const cw_excerpt *excerpt = &outcome->excerpt;
    const bool differs = excerpt->cells[CW_EXPECTED][y][x] != excerpt->cells[CW_ACTUAL][y][x];
    const unsigned state = excerpt->cells[panel == CW_EXPECTED ? CW_EXPECTED : CW_ACTUAL][y][x];
    cw_color color = cw_rule_appearance(outcome->rule->rule)->colors[state];
    if (panel == DIFFERENCE)
        color = differs ? (cw_color){200, 30, 30}
                : state ? (cw_color){190, 190, 190}
                        : (cw_color){245, 245, 245};
    fprintf(stream, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%02x%02x%02x\"/>",
            x * CELL_PIXELS, y * CELL_PIXELS, CELL_PIXELS, CELL_PIXELS, color.red, color.green,
            color.blue);
    if (panel == DIFFERENCE ? !differs : state == 0)
        return;
    fprintf(stream, "<text x=\"%d\" y=\"%d\" fill=\"%s\">", x * CELL_PIXELS + CELL_PIXELS / 2,
            y * CELL_PIXELS + 2 * CELL_PIXELS / 3, cw_color_is_light(color) ? "#000" : "#fff");
    if (panel == DIFFERENCE)
        fputs("X</text>", stream);
    else
        fprintf(stream, "%u</text>", state);
}

static void write_pictures(const cw_outcome *outcome, FILE *stream)
{
    static const char *const captions[] = {"expected", "actual", "difference"};
    const cw_rect area = outcome->excerpt.area;
    for (int panel = CW_EXPECTED; panel <= DIFFERENCE; panel++) {
        fprintf(stream,
                "<figure><figcaption>%s</figcaption><svg role=\"img\" aria-label=\"%s\" "
                "width=\"%" PRId64 "\" height=\"%" PRId64 "\">",
                captions[panel], captions[panel], area.width * CELL_PIXELS,
                area.height * CELL_PIXELS);
        for (int y = 0; y < area.height; y++)
            for (int x = 0; x < area.width; x++)
                write_cell(outcome, panel, x, y, stream);
        fputs("</svg></figure>\n", stream);
    }
    fprintf(stream, "<p><small>The top-left cell is at %" PRId64 ",%" PRId64 ".</small></p>\n",
            area.x, area.y);
}

static void write_name(const cw_outcome *outcome, FILE *stream)
{
    cw_put_markup(cw_outcome_name(outcome), stream);
    fputs(" <small>", stream);
    cw_put_markup(outcome->path, stream);
    if (outcome->line > 0)
        fprintf(stream, ":%zu", outcome->line);
    fputs("</small>", stream);
}

static void put_preformatted(const char *text, FILE *stream)
{
    if (!text || text[0] == '\0')
        return;
    fputs("<pre>", stream);
    cw_put_markup(text, stream);
    fputs("</pre>\n", stream);
}

static void write_fault(const cw_outcome *outcome, FILE *stream)
{
    fputs("<section class=\"fault\"><h2>", stream);
    write_name(outcome, stream);
    fprintf(stream, "</h2>\n<p>%s: ", outcome->result == CW_FAILED ? "Failed" : "Could not be run");
    cw_put_markup(outcome->headline, stream);
    fputs("</p>\n", stream);
    if (!cw_rect_is_empty(outcome->excerpt.area))
        write_pictures(outcome, stream);
    put_preformatted(outcome->details, stream);
    fputs("</section>\n", stream);
}

cw_status cw_write_html_report(const cw_verification *run, FILE *stream)
{
    cw_text_builder builder;
    char *totals;
    CW_TRY(cw_text_begin(&builder));
    cw_write_totals(run, builder.stream);
    CW_TRY(cw_text_end(&builder, &totals));
    cw_page_begin(totals, stream);
    free(totals);
    for (size_t i = 0; i < run->outcome_count; i++)
        if (run->outcomes[i].result != CW_PASSED)
            write_fault(&run->outcomes[i], stream);
    CW_TRY(cw_put_findings(run, put_preformatted, stream));
    fprintf(stream, "<details><summary>%zu passed</summary><ul>\n", run->counts[CW_PASSED]);
    for (size_t i = 0; i < run->outcome_count; i++) {
        if (run->outcomes[i].result != CW_PASSED)
            continue;
        fputs("<li>", stream);
        write_name(&run->outcomes[i], stream);
        fputs("</li>\n", stream);
    }
    fputs("</ul></details>\n", stream);
    cw_page_end(stream);
    return CW_OK;
}
