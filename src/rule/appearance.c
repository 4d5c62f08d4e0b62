#include "rule/appearance.h"

static uint8_t blend(uint8_t first, uint8_t last, unsigned step, unsigned steps)
{
    if (steps == 0)
        return first;
    return (uint8_t)((2 * (first * (steps - step) + last * step) + steps) / (2 * steps));
}

static void set_gradient(cw_appearance *appearance, unsigned n_states, cw_color first,
                         cw_color last)
{
    const unsigned steps = n_states - 2;
    for (unsigned step = 0; step <= steps; step++)
        appearance->colors[1 + step] = (cw_color){blend(first.red, last.red, step, steps),
                                                  blend(first.green, last.green, step, steps),
                                                  blend(first.blue, last.blue, step, steps)};
}

static cw_color color_of(const int64_t numbers[3])
{
    return (cw_color){(uint8_t)numbers[0], (uint8_t)numbers[1], (uint8_t)numbers[2]};
}

static void read_color(cw_slice line, unsigned n_states, cw_appearance *appearance)
{
    enum { FOR_STATE = 4, FOR_GRADIENT = 6 };
    int64_t numbers[FOR_GRADIENT];
    int count = 0;
    while (count < FOR_GRADIENT && cw_take_integer(&line, &numbers[count]))
        count++;
    if (count == FOR_GRADIENT)
        set_gradient(appearance, n_states, color_of(numbers), color_of(numbers + 3));
    else if (count >= FOR_STATE && numbers[0] >= 0 && numbers[0] < n_states)
        appearance->colors[numbers[0]] = color_of(numbers + 1);
}

static void read_name(cw_slice line, unsigned n_states, cw_appearance *appearance)
{
    int64_t state;
    if (cw_take_integer(&line, &state) && state >= 0 && state < n_states)
        appearance->names[state] = cw_slice_trim(line);
}

void cw_appearance_read(const cw_syntax *syntax, unsigned n_states, cw_appearance *appearance)
{
    *appearance = (cw_appearance){.colors[0] = {48, 48, 48}};
    set_gradient(appearance, n_states, (cw_color){255, 0, 0}, (cw_color){255, 255, 0});
    const cw_section *colors = cw_syntax_section(syntax, CW_SECTION_COLORS);
    for (size_t i = 0; colors && i < colors->line_count; i++)
        read_color(syntax->lines[colors->first_line + i].whole, n_states, appearance);
    const cw_section *names = cw_syntax_section(syntax, CW_SECTION_NAMES);
    for (size_t i = 0; names && i < names->line_count; i++)
        read_name(syntax->lines[names->first_line + i].whole, n_states, appearance);
}
