#include "picture/plot.h"
#include "base/array.h"
#include "pattern/summary.h"
#include "rule/colors.h"
#include <stdlib.h>

enum {
    MOST_POINTS = 2000,
    WIDTH = 640,
    HEIGHT = 320,
    LEFT = 70,
    TOP = 16,
    BELOW = 44,
    KEY_WIDTH = 170,
    KEY_ROW = 18,
    MOST_BITS = 1000
};

typedef struct {
    cw_appearance appearance;
    unsigned states;
    size_t count;
    double *rows; /* the generation, and then the count of each live state */
    double highest;
} plot;

static double roughly(const mpz_t number)
{
    return mpz_sizeinbase(number, 2) > MOST_BITS ? 0x1p1000 : mpz_get_d(number);
}

static cw_status add_row(plot *self, cw_world *world, cw_diags *diags)
{
    cw_headcount headcount;
    const cw_status status = cw_world_headcount(world, diags, &headcount);
    double *row = self->rows + self->count++ * self->states;
    row[0] = roughly(cw_world_pattern(world)->moment.generation);
    for (unsigned state = 1; state < self->states; state++) {
        row[state] = roughly(headcount.states[state]);
        self->highest = CW_MAX(self->highest, row[state]);
    }
    cw_headcount_clear(&headcount);
    return status;
}

static cw_status measure(plot *self, cw_world *world, const cw_render_options *options,
                         cw_diags *diags)
{
    mpz_t left;
    mpz_t stride;
    mpz_init_set(left, options->steps);
    mpz_init(stride);
    mpz_cdiv_q_ui(stride, left, MOST_POINTS);
    mpz_cdiv_q(stride, stride, options->every);
    mpz_mul(stride, stride, options->every);
    cw_status status = add_row(self, world, diags);
    while (status == CW_OK && mpz_sgn(left) > 0) {
        if (mpz_cmp(stride, left) > 0)
            mpz_set(stride, left);
        mpz_sub(left, left, stride);
        status = cw_world_advance(world, stride, diags);
        status = status == CW_OK ? add_row(self, world, diags) : status;
    }
    mpz_clears(left, stride, NULL);
    return status;
}

/* 1, 2 or 5 times a power of ten, so that a span has at most six of them. */
static double tick_for(double span)
{
    double tick = 1;
    for (unsigned i = 0; span / tick > 6; i++)
        tick *= i % 3 == 1 ? 2.5 : 2;
    return tick;
}

static double span_of(const plot *self)
{
    return CW_MAX(self->rows[(self->count - 1) * self->states] - self->rows[0], 1);
}

static void write_axes(const plot *self, const char *ink, FILE *stream)
{
    const double across = tick_for(span_of(self));
    const double up = tick_for(self->highest);
    for (int i = 0; i * up <= self->highest; i++) {
        const double y = TOP + HEIGHT * (1 - i * up / self->highest);
        cw_fprintf(
            stream,
            "<path d=\"M%d %.1fh%d\" stroke=\"%s\" opacity=\".2\"/><text x=\"%d\" y=\"%.1f\" "
            "text-anchor=\"end\">%.7g</text>\n",
            LEFT, y, WIDTH, ink, LEFT - 6, y + 4, i * up);
    }
    for (int i = 0; i * across <= span_of(self); i++)
        cw_fprintf(stream, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.7g</text>\n",
                   LEFT + WIDTH * i * across / span_of(self), TOP + HEIGHT + 18,
                   self->rows[0] + i * across);
    fprintf(stream,
            "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">generation</text>\n<text "
            "transform=\"translate(12 %d) rotate(-90)\" text-anchor=\"middle\">cells</text>\n",
            LEFT + WIDTH / 2, TOP + HEIGHT + 36, TOP + HEIGHT / 2);
}

static void write_line(const plot *self, unsigned state, FILE *stream)
{
    const int key_y = TOP + (int)state * KEY_ROW;
    fprintf(stream,
            "<path fill=\"none\" stroke=\"%s\" stroke-width=\"1.5\" stroke-linejoin=\"round\" "
            "d=\"M%d %dh16",
            cw_color_format(self->appearance.colors[state]).text, LEFT + WIDTH + 16, key_y - 4);
    for (size_t i = 0; i < self->count; i++) {
        const double *row = self->rows + i * self->states;
        cw_fprintf(stream, "%c%.1f %.1f", i == 0 ? 'M' : 'L',
                   LEFT + WIDTH * (row[0] - self->rows[0]) / span_of(self),
                   TOP + HEIGHT * (1 - row[state] / self->highest));
    }
    char name[81];
    snprintf(name, sizeof name, "%.*s",
             CW_SHOW(self->appearance.names[state].length ? self->appearance.names[state]
                                                          : cw_slice_of("")));
    fprintf(stream, "\"/>\n<text x=\"%d\" y=\"%d\">", LEFT + WIDTH + 38, key_y);
    if (name[0] == '\0')
        fprintf(stream, "state %u", state);
    cw_put_markup(name, stream);
    fputs("</text>\n", stream);
}

/* The ground has the colour of dead cells, against which the rule's other colours were chosen. */
static void write_plot(const plot *self, FILE *stream)
{
    const cw_color ground = self->appearance.colors[0];
    const char *ink = cw_color_is_light(ground) ? "#000" : "#fff";
    const int width = LEFT + WIDTH + KEY_WIDTH;
    const int height = TOP + CW_MAX(HEIGHT + BELOW, (int)self->states * KEY_ROW);
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" font-family=\"sans-serif\" font-size=\"12\" fill=\"%s\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"%s\"/>\n",
            width, height, width, height, ink, cw_color_format(ground).text);
    write_axes(self, ink, stream);
    for (unsigned state = 1; state < self->states; state++)
        write_line(self, state, stream);
    fputs("</svg>\n", stream);
}

cw_status cw_plot_populations(cw_world *start, const cw_render_options *options, cw_diags *diags,
                              FILE *stream)
{
    plot self = {.states = cw_rule_states(cw_world_rule(start)), .highest = 1};
    cw_world *world;
    CW_TRY(cw_render_appearance(cw_world_rule(start), options, diags, &self.appearance));
    CW_TRY(cw_world_sync(start, diags));
    CW_TRY(cw_world_create(cw_world_automaton(start), cw_world_pattern(start), &options->stepping,
                           diags, &world));
    self.rows = calloc((size_t)(MOST_POINTS + 1) * self.states, sizeof *self.rows);
    const cw_status status = self.rows ? measure(&self, world, options, diags) : CW_ERR_MEMORY;
    if (status == CW_OK)
        write_plot(&self, stream);
    free(self.rows);
    cw_world_free(world);
    return status;
}
