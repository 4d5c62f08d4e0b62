/* A census with a picture of each object, and a gallery of rules. */
#include "format/apgcode.h"
#include "page_files.h"
#include "pattern/measure.h"
#include "pattern/points.h"
#include "picture/page/page.h"
#include "rule/colors.h"
#include <inttypes.h>
#include <stdlib.h>

static void draw(const cw_points *points, cw_rect bounds, const char *label, const cw_rule *rule,
                 FILE *stream)
{
    enum { LEAST_SIDE = 7 }; /* so that small objects are all drawn at one scale */
    cw_appearance usual;
    cw_appearance_read(&(cw_syntax){0}, 4, &usual);
    for (unsigned state = 4; state < CW_MAX_STATES; state++)
        usual.colors[state] = usual.colors[1 + state % 3];
    const cw_color *colors = (rule ? cw_rule_appearance(rule) : &usual)->colors;
    const double skew = rule && cw_rule_stencil(rule)->tiling == CW_HEXAGONS ? 0.5 : 0;
    const double slant = skew * (double)bounds.height;
    const double side =
        CW_MAX(CW_MAX((double)bounds.width + slant, (double)bounds.height) + 2, LEAST_SIDE);
    cw_fprintf(stream,
               "<svg role=\"img\" aria-label=\"%s\" style=\"background:%s\" viewBox=\"%g %g "
               "%g %g\">",
               label, cw_color_format(colors[0]).text, ((double)bounds.width - slant - side) / 2,
               ((double)bounds.height - side) / 2, side, side);
    for (const cw_point *each = points->items; each != CW_END(points->items, points->count); each++)
        cw_fprintf(stream,
                   "<rect x=\"%g\" y=\"%" PRId64
                   "\" width=\".9\" height=\".9\" rx=\"%g\" fill=\"%s\"/>",
                   (double)(each->x - bounds.x) - skew * (double)(each->y - bounds.y),
                   each->y - bounds.y, skew, cw_color_format(colors[each->state]).text);
    fputs("</svg>", stream);
}

/* Draws the object of a code. A code such as zz_LINEAR has no cells, and gets no picture. */
static cw_status draw_code(const char *code, const cw_rule *rule, FILE *stream)
{
    cw_cells cells = {0};
    cw_points points = {0};
    cw_status status = cw_decode_apgcode(code, &cells);
    status = status == CW_OK ? cw_points_add_cells(&points, &cells) : status;
    if (status == CW_OK && points.count > 0)
        draw(&points, cw_points_bounds(cw_all_points(&points)), "the object", rule, stream);
    free(points.items);
    cw_cells_clear(&cells);
    return status;
}

static cw_status write_card(const cw_census *census, const cw_census_entry *entry,
                            const cw_rule *rule, FILE *stream)
{
    const cw_object_facts facts = cw_census_facts(census, entry);
    fputs("<li>", stream);
    CW_TRY(draw_code(entry->code, rule, stream));
    fprintf(stream, "<b>%" PRIu64 " &times; %s</b><span>%s%s%s%s", entry->count,
            facts.name[0] ? facts.name : facts.kind, facts.name[0] ? facts.kind : "",
            facts.name[0] && facts.period[0] ? ", " : "", facts.period[0] ? "period " : "",
            facts.period);
    fputs(entry->speed.text[0] ? ", " : "", stream);
    cw_put_markup(entry->speed.text, stream);
    fputs("</span><code>", stream);
    cw_put_markup(entry->code, stream);
    fputs("</code><small>", stream);
    for (size_t i = 0; i < entry->samples.count; i++) {
        fputs(i > 0 ? ", " : "from ", stream);
        cw_put_markup(entry->samples.items[i], stream);
    }
    fputs("</small></li>\n", stream);
    return CW_OK;
}

static void write_lives(const cw_census *census, FILE *stream)
{
    fputs("<h2>The longest-lived soups</h2>\n<ol>\n", stream);
    for (size_t i = 0; i < CW_MOST_LONGEST && census->longest[i].soup; i++) {
        fputs("<li><code>", stream);
        cw_put_markup(census->longest[i].soup, stream);
        fprintf(stream, "</code>: %" PRIu64 " generations</li>\n", census->longest[i].lifespan);
    }
    fputs("</ol>\n", stream);
}

cw_status cw_write_census_page(const cw_census *census, const cw_rule *rule, FILE *stream)
{
    cw_census_entry *ranking = cw_census_ranking(census);
    char *heading = cw_census_heading(census);
    cw_status status = ranking && heading ? CW_OK : CW_ERR_MEMORY;
    cw_page_begin(heading ? heading : "", stream);
    fputs("<ul class=\"cards\">\n", stream);
    for (const cw_census_entry *each = ranking; status == CW_OK && each->code; each++)
        status = write_card(census, each, rule, stream);
    fputs("</ul>\n", stream);
    if (census->symmetry && census->longest[0].soup)
        write_lives(census, stream);
    cw_page_end(stream);
    free(ranking);
    free(heading);
    return status;
}

static const unsigned char sorting_script[] = {CW_FILE_GALLERY_JS};

static cw_status write_rule_row(const cw_compared_rule *row, FILE *stream)
{
    const cw_census *census = &row->census;
    const cw_rule *rule = cw_automaton_rule(census->automaton);
    fputs("<tr><th scope=\"row\">", stream);
    cw_put_markup(row->name, stream);
    for (size_t i = 0; i < CW_RULE_FIGURES; i++)
        fprintf(stream, "<td>%s", row->figures[i]);
    fputs("<td class=\"soup\">", stream);
    draw(&census->measures.view, census->measures.window, "the end of the first soup", rule,
         stream);
    fputs("<td class=\"objects\">", stream);
    for (const cw_census_entry *each = row->commonest; each->code; each++) {
        const cw_object_facts facts = cw_census_facts(census, each);
        fputs("<figure title=\"", stream);
        cw_put_markup(each->code, stream);
        fputs("\">", stream);
        CW_TRY(draw_code(each->code, rule, stream));
        fprintf(stream, "<figcaption>%" PRIu64 " &times; %s</figcaption></figure>", each->count,
                facts.name[0] ? facts.name : facts.kind);
    }
    fputs("</tr>\n", stream);
    return CW_OK;
}

cw_status cw_write_comparison_page(const cw_rule_comparison *comparison, FILE *stream)
{
    cw_page_begin("Rules compared on the same soups", stream);
    fputs("<p>The seed is <code>", stream);
    cw_put_markup(comparison->seed ? comparison->seed : "", stream);
    fputs("</code>. Click a heading to sort by it.</p>\n<table "
          "class=\"gallery\">\n<thead><tr><th><button>rule</button>",
          stream);
    for (size_t i = 0; i < CW_RULE_FIGURES; i++)
        fprintf(stream, "<th title=\"%s\"><button>%s</button>", cw_rule_figures[i].meaning,
                cw_rule_figures[i].name);
    fputs("<th>first soup at its end<th>commonest objects</tr></thead>\n<tbody>\n", stream);
    for (size_t i = 0; i < comparison->count; i++)
        CW_TRY(write_rule_row(&comparison->rows[i], stream));
    fprintf(stream, "</tbody>\n</table>\n<script type=\"module\">\n%s</script>\n",
            (const char *)sorting_script);
    cw_page_end(stream);
    return CW_OK;
}
