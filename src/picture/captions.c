#include "picture/captions.h"
#include "base/array.h"
#include "base/text.h"
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 4, LEAST_WIDTH = 160 };

static void set_text(cw_caption *caption, cw_slice text)
{
    size_t length = 0;
    while (text.length > 0) {
        const cw_slice character = cw_take_character(&text);
        if (length + character.length >= sizeof caption->text)
            break;
        memcpy(caption->text + length, character.at, character.length);
        length += character.length;
    }
    caption->text[length] = '\0';
}

static int64_t width_of(const cw_caption *caption)
{
    return (caption->has_swatch ? CW_CAPTION_HEIGHT : 0) +
           (int64_t)strlen(caption->text) * CW_CAPTION_LETTER;
}

static void add_legend(cw_canvas *canvas, const cw_slice names[], unsigned n_states,
                       unsigned shades)
{
    const int64_t room = CW_MAX(cw_canvas_width(canvas), LEAST_WIDTH);
    int64_t x = room;
    for (unsigned state = 0; state < n_states; state++) {
        cw_caption *caption = &canvas->captions[canvas->caption_count++];
        *caption = (cw_caption){.has_swatch = true, .swatch = (uint8_t)(state * shades)};
        snprintf(caption->text, sizeof caption->text, "%u", state);
        if (names[state].length > 0)
            set_text(caption, names[state]);
        if (x + width_of(caption) > room) {
            x = MARGIN;
            canvas->foot += CW_CAPTION_HEIGHT;
        }
        caption->x = x;
        caption->y = canvas->foot - CW_CAPTION_HEIGHT;
        x += width_of(caption) + CW_CAPTION_LETTER;
        canvas->least_width = CW_MAX(canvas->least_width, x);
    }
}

cw_status cw_captions_lay_out(cw_canvas *canvas, bool has_numbers, const cw_slice names[],
                              unsigned n_states, unsigned shades)
{
    canvas->caption_count = has_numbers ? (size_t)canvas->panels : 0;
    canvas->captions = calloc(canvas->caption_count + n_states, sizeof *canvas->captions);
    if (!canvas->captions)
        return CW_ERR_MEMORY;
    canvas->ink =
        cw_canvas_color(canvas, cw_color_is_light(canvas->palette[0]) ? (cw_color){0, 0, 0}
                                                                      : (cw_color){255, 255, 255});
    canvas->foot = MARGIN + (has_numbers ? CW_CAPTION_HEIGHT : 0);
    if (has_numbers && canvas->panels == 1)
        canvas->least_width = LEAST_WIDTH / 2;
    if (names)
        add_legend(canvas, names, n_states, shades);
    return CW_OK;
}

/* A number is left out if it would run into the one before it. */
void cw_caption_generation(cw_canvas *canvas, int64_t panel, const mpz_t generation)
{
    cw_caption *caption = &canvas->captions[panel];
    *caption = (cw_caption){panel * cw_canvas_panel_pitch(canvas) + 1, MARGIN, .has_swatch = false};
    if (mpz_sizeinbase(generation, 10) < 10)
        gmp_snprintf(caption->text, sizeof caption->text, "%Zd", generation);
    else
        snprintf(caption->text, sizeof caption->text, "%s",
                 cw_decimal_text(mpz_get_d(generation), 3).text);
    const cw_caption *last = caption;
    while (last > canvas->captions && (--last)->text[0] == '\0')
        continue;
    if (last < caption && (last->x + width_of(last) + MARGIN > caption->x ||
                           caption->x + width_of(caption) > cw_canvas_width(canvas)))
        caption->text[0] = '\0';
}
