/* The colours and names that a rule file gives its states, in @COLORS and @NAMES. */
#ifndef CW_RULE_APPEARANCE_H
#define CW_RULE_APPEARANCE_H

#include "base/limits.h"
#include "rule/syntax.h"

typedef struct {
    uint8_t red, green, blue;
} cw_color;

static inline bool cw_color_is_light(cw_color color)
{
    return 3 * color.red + 6 * color.green + color.blue > 1280;
}

typedef struct {
    cw_color colors[CW_MAX_STATES];
    cw_slice names[CW_MAX_STATES]; /* empty where a state has none; they point into the source */
} cw_appearance;

/* As in Golly, lines that do not parse are skipped, and live states run from red to yellow unless
 * told otherwise. `syntax` may be empty. */
void cw_appearance_read(const cw_syntax *syntax, unsigned n_states, cw_appearance *appearance);

#endif
