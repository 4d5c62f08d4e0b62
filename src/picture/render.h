/* Pictures of a pattern as it runs. */
#ifndef CW_PICTURE_RENDER_H
#define CW_PICTURE_RENDER_H

#include "engine/simulation.h"
#include "picture/image.h"

typedef struct {
    const cw_image_format *format;
    mpz_srcptr steps, every;
    unsigned scale; /* pixels for a cell; 0 for what suits */
    unsigned delay; /* in milliseconds */
    bool strip;
    cw_simulation_options simulation;
} cw_render_options;

/* A still has the last generation. An animation and a strip have the start, every `every`th
 * generation and the last, and so has any picture under a one-dimensional rule. */
cw_status cw_render(const cw_plan *plan, const cw_pattern *start, const cw_render_options *options,
                    cw_diags *diags, FILE *stream);

#endif
