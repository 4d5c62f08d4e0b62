/* Matrices: a rectangle of states in any of the ways that people write one. The first row decides
 * which of the readers takes the text (reader.h). The reader notes the style that it met, so that
 * a matrix is written back the way it came. */
#ifndef CW_FORMAT_MATRIX_MATRIX_H
#define CW_FORMAT_MATRIX_MATRIX_H

#include "format/format.h"
#include "format/matrix/symbols.h"

typedef struct {
    const char *name;
    cw_style style;
} cw_named_style;

/* A NULL name ends the list. */
extern const cw_named_style cw_styles[];

/* Reports an unknown name. */
cw_status cw_style_named(const char *name, cw_diags *diags, cw_style *style);
unsigned cw_style_highest_state(const cw_style *style);
/* The pattern's style, changed as far as its states make that necessary. */
cw_style cw_style_as_written(const cw_pattern *pattern);
/* picture.c. Whether a reader must be told which of the style's two symbols is the live one. */
bool cw_style_needs_live_symbol(const cw_style *style);
/* Changes the style if it does not suit a file of that name, such as a.csv or a.json. */
void cw_style_suit_path(cw_style *style, const char *path);

#endif
