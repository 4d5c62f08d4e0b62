/* The cells are in the extended Wechsler format: bands of five rows, a character for each column
 * with the top cell as its lowest bit, and 'z' between bands. 'w', 'x', and 'y' with a digit, are
 * two, three, and four or more empty columns.
 *
 * More than two states take layers, with '_' between. Under our own prefix 'm' each bit of the
 * states is a layer. Catagolue's layers for a Generations rule are the cells in state 1, the dying
 * cells, and then each bit of how many more generations a cell stays dying. */
#include "format/apgcode.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "format/notes.h"
#include "pattern/measure.h"
#include "rule/legend.h"

enum { BAND = 5, COLUMN_DIGITS = 1 << BAND, LONGEST_GAP = 39 };

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

/* Takes a prefix such as "xq4_": the kind of object, and its period or population. */
static bool take_prefix(cw_slice *text, char *kind, int64_t *number)
{
    if (text->length < 4 || !strchr("xm", cw_lower(text->at[0])) ||
        !strchr("spq", cw_lower(text->at[1])) || !cw_is_digit(text->at[2]))
        return false;
    *kind = cw_lower(text->at[1]);
    *text = cw_slice_skip(*text, 2);
    return cw_take_integer(text, number) && cw_take_prefix(text, "_");
}

bool cw_is_apgcode(cw_slice text)
{
    return take_prefix(&text, &(char){0}, &(int64_t){0});
}

static cw_slice find_code(const cw_source *source)
{
    const cw_slice line = cw_is_apgcode(cw_find_header(source, "m")) ? cw_find_header(source, "m")
                                                                     : cw_find_header(source, "x");
    return cw_is_apgcode(line) ? line : (cw_slice){0};
}

static bool recognise(const cw_source *source)
{
    return find_code(source).at != NULL;
}

typedef struct {
    unsigned states; /* of the Generations rule that the layers are for; 0 if they are bits */
    cw_points points;
    size_t first_layer; /* how many of the points it has */
    cw_slice fault;     /* the first character that does not belong */
} decoder;

/* What a layer adds to the state of each of its cells, modulo 256. It is 0 past the last layer. */
static uint8_t worth_of_layer(const decoder *self, unsigned layer)
{
    if (self->states == 0 || layer == 0)
        return (uint8_t)(1U << layer);
    if (layer == 1)
        return (uint8_t)(self->states - 1);
    const unsigned generations = 1U << (layer - 2);
    return generations + 3 <= self->states ? (uint8_t)-generations : 0;
}

/* Takes one layer from the front of `code`, and leaves the '_' after it. */
static cw_status decode_layer(decoder *self, cw_slice *code, uint8_t worth)
{
    int64_t x = 0;
    int64_t y = 0;
    for (bool after_y = false; code->length > 0 && (after_y || code->at[0] != '_');) {
        self->fault = cw_take_character(code);
        const char c = cw_lower(self->fault.at[0]);
        if (!strchr(digits, c) || (c == 'y' && !after_y && code->length == 0))
            return CW_ERR_INPUT;
        const unsigned value = (unsigned)(strchr(digits, c) - digits);
        for (unsigned row = 0; !after_y && value < COLUMN_DIGITS && row < BAND; row++)
            if (value >> row & 1)
                CW_TRY(cw_points_add(&self->points, (cw_point){x, y + row, worth}));
        if (after_y)
            x += value;
        else if (value < COLUMN_DIGITS)
            x++;
        else
            x = c == 'z' ? 0 : x + value - COLUMN_DIGITS + 2;
        y += c == 'z' && !after_y ? BAND : 0;
        after_y = c == 'y' && !after_y;
    }
    return CW_OK;
}

/* Leaves one point for each cell. Returns false if Generations layers contradict each other. */
static bool add_up_layers(decoder *self)
{
    cw_point *points = self->points.items;
    size_t kept = 0;
    cw_points_sort(points, self->points.count);
    for (size_t i = 0; i < self->points.count; i++)
        if (kept > 0 && points[kept - 1].x == points[i].x && points[kept - 1].y == points[i].y)
            points[kept - 1].state += points[i].state;
        else
            points[kept++] = points[i];
    self->points.count = kept;
    size_t alive = 0;
    size_t dying = 0;
    for (size_t i = 0; i < kept; i++) {
        alive += points[i].state == 1;
        dying += points[i].state > 1 && points[i].state < self->states;
    }
    return self->states == 0 || (alive == self->first_layer && alive + dying == kept);
}

/* A fault is CW_ERR_INPUT with no diagnostic. The points are the caller's to free. */
static cw_status decode(decoder *self, cw_slice body, cw_cells *cells)
{
    CW_TRY(decode_layer(self, &body, 1));
    self->first_layer = self->points.count;
    for (unsigned layer = 1; body.length > 0; layer++) {
        self->fault = cw_take_character(&body);
        const uint8_t worth = worth_of_layer(self, layer);
        CW_TRY(worth > 0 ? decode_layer(self, &body, worth) : CW_ERR_INPUT);
    }
    self->fault = (cw_slice){0};
    return add_up_layers(self)
               ? cw_cells_append_points(cells, self->points.items, self->points.count)
               : CW_ERR_INPUT;
}

cw_status cw_decode_apgcode(const char *code, cw_cells *cells)
{
    cw_slice body = cw_slice_of(code);
    decoder self = {0};
    const cw_status status =
        take_prefix(&body, &(char){0}, &(int64_t){0}) ? decode(&self, body, cells) : CW_OK;
    free(self.points.items);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

/* The rule's number of states if each above 1 leads to the next, as in a Generations rule; or 0. */
static cw_status count_generations(const cw_rule *rule, unsigned *states)
{
    const cw_stencil *stencil = cw_rule_stencil(rule);
    uint8_t *surroundings = calloc(stencil->size, 1);
    if (!surroundings)
        return CW_ERR_MEMORY;
    *states = cw_rule_states(rule) > 2 ? cw_rule_states(rule) : 0;
    for (unsigned state = 2; state < *states; state++) {
        surroundings[stencil->centre] = (uint8_t)state;
        *states = cw_rule_next(rule, surroundings) == (state + 1) % *states ? *states : 0;
    }
    free(surroundings);
    return CW_OK;
}

/* Catagolue's layers count down to the last state, so only the rule says what they mean. Without
 * one, a code of two layers is taken to be for three states. */
static cw_status find_states(const cw_reading *reading, cw_slice body, cw_slice rule_text,
                             unsigned *states)
{
    cw_legend own = {.search = &(cw_search){0},
                     .request = {.text = cw_split_grid_suffix(rule_text, &(cw_slice){0})}};
    const cw_rule *rule = cw_legend_appearance(&own) ? own.rule : NULL;
    cw_slice counters = body;
    cw_take_until(&counters, '_');
    *states = cw_slice_has(counters, '_') ? 0 : 3;
    const cw_status status = rule ? count_generations(rule, states) : own.status;
    cw_legend_clear(&own);
    if (status != CW_OK || *states > 0)
        return status;
    cw_reading_refuse(reading, body,
                      "this code has layers, which can be read only under its Generations rule");
    return cw_remedy(reading->diags, "name the rule after the code, as in xq1_003_33_03/345/2/4");
}

static cw_status read_cells(const cw_reading *reading, cw_slice body, decoder *self)
{
    const cw_status status = decode(self, body, &reading->pattern->cells);
    free(self->points.items);
    if (status != CW_ERR_INPUT)
        return cw_cells_explain(status, cw_in_file(reading->source->name), reading->diags);
    if (self->states > 0 && (!self->fault.at || self->fault.at[0] == '_'))
        return cw_reading_refuse(
            reading, body, "the layers of this code do not fit a rule of %u states", self->states);
    return cw_reading_refuse(reading, self->fault, "an apgcode cannot have '%.*s' here",
                             CW_SHOW(self->fault));
}

static cw_status read_apgcode(const cw_reading *reading)
{
    cw_pattern *pattern = reading->pattern;
    cw_slice text;
    CW_TRY(cw_keep_titles_before(reading, find_code(reading->source), &text));
    const cw_slice whole = text = cw_slice_trim(text);
    char kind;
    int64_t number;
    if (!take_prefix(&text, &kind, &number) || cw_slice_has(text, '\n'))
        return cw_reading_refuse(reading, whole, "the file should be one apgcode, such as xq4_153");
    const cw_slice body = cw_take_until(&text, '/');
    decoder self = {0};
    if (cw_lower(whole.at[0]) == 'x' && cw_slice_has(body, '_'))
        CW_TRY(find_states(reading, body, text, &self.states));
    CW_TRY(read_cells(reading, body, &self));
    if (kind == 's' && (uint64_t)number != self.points.count)
        return cw_reading_refuse(reading, whole,
                                 "the code has %zu cells, and its prefix says %" PRId64,
                                 self.points.count, number);
    pattern->frame = cw_rect_union(cw_cells_bounds(&pattern->cells), (cw_rect){0, 0, 1, 1});
    return cw_pattern_set_rule(pattern, text, cw_reading_place(reading, text), reading->diags);
}

static char *put_gap(char *end, size_t columns)
{
    for (; columns > LONGEST_GAP; columns -= LONGEST_GAP)
        end = stpcpy(end, "yz");
    if (columns > 0)
        *end++ = "0wxy"[CW_MIN(columns, 4) - 1];
    if (columns >= 4)
        *end++ = digits[columns - 4];
    return end;
}

/* `columns` has the bits of each column, band after band. */
static char *put_layer(char *end, const uint8_t columns[], size_t width, size_t bands)
{
    const char *start = end;
    for (size_t band = 0, ended = 0; band < bands; band++, ended++, columns += width) {
        for (size_t x = 0, gap; (gap = cw_leading_zeros(columns + x, width - x)) < width - x;
             x += gap + 1) {
            for (; ended > 0; ended--)
                *end++ = 'z';
            end = put_gap(end, gap);
            *end++ = digits[columns[x + gap]];
        }
    }
    return end == start ? stpcpy(end, "0") : end;
}

cw_status cw_encode_points(cw_point_span points, cw_rect box, char **body)
{
    unsigned used = 1;
    for (size_t i = 0; i < points.count; i++)
        used |= points.items[i].state;
    const size_t layers = 32 - (size_t)__builtin_clz(used);
    const size_t width = (size_t)box.width;
    const size_t bands = ((size_t)box.height + BAND - 1) / BAND;
    uint8_t *columns = malloc(width * bands + 1);
    char *end = *body = columns ? malloc(layers * ((width + 1) * bands + 2)) : NULL;
    for (size_t layer = 0; end && layer < layers; layer++) {
        memset(columns, 0, width * bands);
        for (const cw_point *each = points.items; each != CW_END(points.items, points.count);
             each++) {
            const size_t row = (size_t)(each->y - box.y);
            columns[row / BAND * width + (size_t)(each->x - box.x)] |=
                (uint8_t)((each->state >> layer & 1) << row % BAND);
        }
        end = put_layer(end, columns, width, bands);
        *end++ = layer + 1 < layers ? '_' : '\0';
    }
    free(columns);
    return *body ? CW_OK : CW_ERR_MEMORY;
}

cw_apgcode_prefix cw_apgcode_prefix_of(bool many_states, uint64_t period, bool moves,
                                       uint64_t population)
{
    const int kind = moves ? 'q' : period > 1 ? 'p' : 's';
    cw_apgcode_prefix prefix;
    sprintf(prefix.text, "%c%c%" PRIu64, many_states ? 'm' : 'x', kind,
            kind == 's' ? population : period);
    return prefix;
}

/* The pattern is written as it lies; cw_canonicalise_for_apgcode has chosen how that is. */
static cw_status write_apgcode(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    if (pattern->period == 0)
        return cw_error(diags, CW_DIAG_UNSUITABLE, cw_in_file(pattern->origin),
                        "an apgcode needs the pattern's period, which is not known");
    const cw_rect box = cw_rect_union(cw_cells_bounds(&pattern->cells),
                                      pattern->keeps_frame ? pattern->frame : (cw_rect){0});
    char *body = NULL;
    cw_points points = {0};
    cw_status status = cw_points_add_cells(&points, &pattern->cells);
    status = status == CW_OK ? cw_encode_points(cw_all_points(&points), box, &body) : status;
    const cw_apgcode_prefix prefix =
        cw_apgcode_prefix_of(pattern->many_states, pattern->period, pattern->moves, points.count);
    if (status == CW_OK)
        fprintf(stream, "%s_%s\n", prefix.text, body);
    free(points.items);
    free(body);
    return status;
}

const cw_format cw_format_apgcode = {
    .name = "apgcode",
    .summary = "Catagolue's name for a still life, oscillator or spaceship",
    .extensions = {".apg"},
    .highest_state = CW_MAX_STATES - 1,
    .holds = CW_HOLDS_INVERTED_CELLS,
    .one_line = true,
    .recognise = recognise,
    .read = read_apgcode,
    .write = write_apgcode,
};
