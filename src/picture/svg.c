/* A path for each colour: of runs of squares, or of hexagons or triangles. */
#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "picture/image.h"
#include "rule/colors.h"

static cw_color_text text_of(const cw_canvas *canvas, unsigned number)
{
    return cw_color_format(canvas->palette[number]);
}

static void write_row(const cw_canvas *canvas, int64_t panel, int64_t row, uint8_t color,
                      FILE *stream)
{
    const uint8_t *units = canvas->units + (panel * canvas->rows + row) * canvas->columns;
    const double scale = (double)canvas->scale;
    const double tip = (double)cw_canvas_tip(canvas);
    const double side = (double)cw_canvas_row_height(canvas) - tip;
    const double left = (double)(panel * cw_canvas_panel_pitch(canvas)) +
                        (cw_canvas_indent(canvas, row) ? scale / 2 : 0);
    for (int64_t column = 0, end = 1; column < canvas->columns; column = end++) {
        if (units[column] != color)
            continue;
        while (cw_canvas_has_squares(canvas) && end < canvas->columns && units[end] == color)
            end++;
        const double width = scale * (double)(end - column);
        const bool points_up = canvas->triangular && cw_canvas_points_up(canvas, column, row);
        cw_fprintf(stream, "M%g %g", left + scale * (double)column,
                   (side + tip) * (double)(row + points_up) + tip);
        if (canvas->hexagonal)
            cw_fprintf(stream, "l%g %g %g %gv%gl%g %g %g %gz", width / 2, -tip, width / 2, tip,
                       side, -width / 2, tip, -width / 2, -tip);
        else if (canvas->triangular)
            cw_fprintf(stream, "h%gl%g %gz", 2 * width, -width, points_up ? -side : side);
        else
            cw_fprintf(stream, "h%gv%gh%gz", width, side, -width);
    }
}

static void write_icon(const cw_canvas *canvas, uint8_t unit, FILE *stream)
{
    const int64_t side = cw_canvas_icon_side(canvas);
    const uint8_t *icon = canvas->icons + (unit - 1) * side * side;
    fprintf(stream, "<defs><g id=\"state%u\">", unit);
    for (int64_t at = 0, end = 1; at < side * side; at = end++) {
        while (end % side != 0 && icon[end] == icon[at])
            end++;
        fprintf(stream,
                "<path fill=\"%s\" d=\"M%" PRId64 " %" PRId64 "h%" PRId64 "v1H%" PRId64 "z\"/>",
                text_of(canvas, icon[at]).text, at % side, at / side, end - at, at % side);
    }
    fputs("</g></defs>\n", stream);
    for (int64_t i = 0; i < canvas->panels * canvas->rows * canvas->columns; i++) {
        const int64_t row = i / canvas->columns;
        if (canvas->units[i] == unit)
            fprintf(stream, "<use href=\"#state%u\" x=\"%" PRId64 ".5\" y=\"%" PRId64 ".5\"/>\n",
                    unit,
                    row / canvas->rows * cw_canvas_panel_pitch(canvas) +
                        i % canvas->columns * canvas->scale,
                    row % canvas->rows * canvas->scale);
    }
}

static void write_foot(const cw_canvas *canvas, FILE *stream)
{
    const cw_color_text ink = text_of(canvas, canvas->ink);
    fprintf(stream,
            "<g transform=\"translate(0 %" PRId64
            ")\" font-family=\"monospace\" font-size=\"13\" fill=\"%s\">\n<rect width=\"100%%\" "
            "height=\"%" PRId64 "\" fill=\"%s\"/>\n",
            cw_canvas_height(canvas) - canvas->foot, ink.text, canvas->foot,
            text_of(canvas, 0).text);
    for (const cw_caption *each = canvas->captions;
         each != CW_END(canvas->captions, canvas->caption_count); each++) {
        if (each->has_swatch)
            fprintf(stream,
                    "<path d=\"M%" PRId64 " %" PRId64 "h11v11h-11z\" fill=\"%s\" stroke=\"%s\"/>",
                    each->x, each->y, text_of(canvas, each->swatch).text, ink.text);
        fprintf(stream, "<text x=\"%" PRId64 "\" y=\"%" PRId64 "\">",
                each->x + (each->has_swatch ? CW_CAPTION_HEIGHT : 0), each->y + CW_SWATCH_SIDE - 2);
        cw_put_markup(each->text, stream);
        fputs("</text>\n", stream);
    }
    fputs("</g>\n", stream);
}

static void write_color(const cw_canvas *canvas, uint8_t color, FILE *stream)
{
    fprintf(stream, "<path fill=\"%s\"", text_of(canvas, color).text);
    if (!cw_canvas_has_squares(canvas) && canvas->has_lines)
        fprintf(stream, " stroke=\"%s\"", text_of(canvas, canvas->line).text);
    fputs(" d=\"", stream);
    for (int64_t row = 0; row < canvas->panels * canvas->rows; row++) {
        if (!memchr(canvas->units + row * canvas->columns, color, (size_t)canvas->columns))
            continue;
        write_row(canvas, row / canvas->rows, row % canvas->rows, color, stream);
        fputc('\n', stream);
    }
    fputs("\"/>\n", stream);
}

static void write_lines(const cw_canvas *canvas, FILE *stream)
{
    fprintf(stream, "<path fill=\"none\" stroke=\"%s\" stroke-linecap=\"square\" d=\"",
            text_of(canvas, canvas->line).text);
    for (int64_t panel = 0; panel < canvas->panels; panel++) {
        const int64_t left = panel * cw_canvas_panel_pitch(canvas);
        for (int64_t row = 0; row <= canvas->rows; row++)
            fprintf(stream, "M%" PRId64 " %" PRId64 "h%" PRId64, left, row * canvas->scale,
                    canvas->columns * canvas->scale);
        for (int64_t column = 0; column <= canvas->columns; column++)
            fprintf(stream, "M%" PRId64 " 0v%" PRId64, left + column * canvas->scale,
                    canvas->rows * canvas->scale);
        fputc('\n', stream);
    }
    fputs("\"/>\n", stream);
}

static cw_status add_frame(cw_image_file *file, const cw_canvas *canvas)
{
    FILE *stream = file->stream;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId64 "\" height=\"%" PRId64
            "\" viewBox=\"0 0 %" PRId64 " %" PRId64
            "\"%s>\n<rect width=\"100%%\" height=\"100%%\" fill=\"%s\"/>\n<g%s>\n",
            cw_canvas_width(canvas), cw_canvas_height(canvas), cw_canvas_width(canvas),
            cw_canvas_height(canvas),
            cw_canvas_has_squares(canvas) ? " shape-rendering=\"crispEdges\"" : "",
            text_of(canvas, canvas->outside).text,
            canvas->has_lines ? " transform=\"translate(.5 .5)\"" : "");
    for (unsigned color = 0; color < canvas->colors; color++)
        if (color != canvas->outside &&
            memchr(canvas->units, (int)color,
                   (size_t)(canvas->panels * canvas->rows * canvas->columns)))
            (color > 0 && color <= canvas->icon_count ? write_icon : write_color)(
                canvas, (uint8_t)color, stream);
    if (canvas->has_lines && cw_canvas_has_squares(canvas))
        write_lines(canvas, stream);
    fputs("</g>\n", stream);
    if (canvas->foot > 0)
        write_foot(canvas, stream);
    fputs("</svg>\n", stream);
    return CW_OK;
}

const cw_image_format cw_image_svg = {.name = "svg", .add_frame = add_frame};
