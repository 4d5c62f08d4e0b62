#include "format/raster/pixels.h"

#include <inttypes.h>

cw_status cw_pixel_reader_init(cw_pixel_reader *reader, const cw_reading *reading,
                               cw_raster_notes *notes)
{
    *reader = (cw_pixel_reader){.reading = reading, .notes = notes};
    const char *colors = reading->options->colors;
    const cw_color_choices *choices = &reader->choices;
    CW_TRY(cw_color_choices_parse(cw_slice_of(colors ? colors : ""), NULL, reading->diags,
                                  &reader->choices));
    notes->by_color = choices->count > 0;
    for (size_t i = choices->count; i-- > 0;) {
        notes->palette[choices->items[i].state] = choices->items[i].color;
        notes->colors = CW_MAX(notes->colors, choices->items[i].state + 1U);
    }
    return CW_OK;
}

static uint8_t to_8_bits(unsigned sample, unsigned largest)
{
    return (uint8_t)(largest == UINT8_MAX ? sample : (sample * UINT8_MAX + largest / 2) / largest);
}

static bool survives_8_bits(unsigned sample, unsigned largest)
{
    return (to_8_bits(sample, largest) * largest + UINT8_MAX / 2) / UINT8_MAX == sample;
}

static bool same_color(cw_color a, cw_color b)
{
    return a.red == b.red && a.green == b.green && a.blue == b.blue;
}

static cw_status refuse_color(const cw_pixel_reader *reader, cw_color color, cw_point cell)
{
    const cw_reading *reading = reader->reading;
    const cw_color_text name = cw_color_format(color);
    cw_reading_fail(reading, CW_DIAG_BAD_PATTERN,
                    "%sno state is given for the colour %s, in row %" PRId64 ", column %" PRId64,
                    reader->choices.count ? "" : "the picture has no palette, and ", name.text,
                    cell.y + 1, cell.x + 1);
    return cw_advise(reading->diags, CW_ADVICE_GIVE_COLORS, name.text);
}

static cw_status refuse_shades(const cw_reading *reading, cw_color color, cw_point cell)
{
    cw_reading_fail(reading, CW_DIAG_BAD_PATTERN,
                    "the pixel in row %" PRId64 ", column %" PRId64
                    " differs from an earlier one, but so little that both have the colour %s",
                    cell.y + 1, cell.x + 1, cw_color_format(color).text);
    return cw_remedy(reading->diags, "save the picture with 8 bits for each sample");
}

/* Records the colour in which a state will be written back, which is that of its first pixel. */
static void note_look(cw_pixel_reader *reader, uint8_t state, cw_color color, uint8_t transparency)
{
    cw_raster_notes *notes = reader->notes;
    if (!reader->has_state[state]) {
        reader->has_state[state] = true;
        notes->palette[state] = color;
        notes->transparency[state] = transparency;
        notes->colors = CW_MAX(notes->colors, state + 1U);
    }
    notes->has_unkept_parts |=
        !same_color(notes->palette[state], color) || notes->transparency[state] != transparency;
}

cw_status cw_pixel_state(cw_pixel_reader *reader, cw_pixel pixel, unsigned largest, cw_point cell,
                         uint8_t *state)
{
    *state = 0;
    if (pixel.alpha == 0) {
        note_look(reader, 0, reader->notes->palette[0], UINT8_MAX);
        return CW_OK;
    }
    const cw_color color = {to_8_bits(pixel.red, largest), to_8_bits(pixel.green, largest),
                            to_8_bits(pixel.blue, largest)};
    size_t i = 0;
    while (i < reader->choices.count && !same_color(reader->choices.items[i].color, color))
        i++;
    if (i == reader->choices.count)
        return refuse_color(reader, color, cell);
    if (largest > UINT8_MAX) {
        const cw_pixel last = reader->matched[i];
        if (last.alpha != 0 &&
            (last.red != pixel.red || last.green != pixel.green || last.blue != pixel.blue))
            return refuse_shades(reader->reading, color, cell);
        reader->matched[i] = pixel;
        reader->notes->has_unkept_parts |=
            !survives_8_bits(pixel.red, largest) || !survives_8_bits(pixel.green, largest) ||
            !survives_8_bits(pixel.blue, largest) || !survives_8_bits(pixel.alpha, largest);
    }
    *state = reader->choices.items[i].state;
    note_look(reader, *state, color, UINT8_MAX - to_8_bits(pixel.alpha, largest));
    return CW_OK;
}
