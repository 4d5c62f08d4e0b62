/* Polygon maps: a GeoJSON FeatureCollection whose features each have a state. */
#include "format/geojson/geojson.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/choices.h"
#include "base/json.h"
#include "input/encoding.h"

typedef struct {
    const cw_reading *reading;
    cw_polygons *polygons; /* NULL once the pattern has them */
    size_t feature;        /* the number of the one being read */
    uint8_t *states;
    bool is_collection, has_warned;
    cw_slice features;
    json_t *notes;
} reader;

static bool recognise(const cw_source *source)
{
    const cw_slice text = cw_slice_trim(cw_source_text(source));
    return cw_slice_starts(text, "{") &&
           cw_slice_starts(cw_slice_trim(cw_slice_skip(text, 1)), "\"");
}

static cw_status refuse_feature(const reader *self, const char *fault)
{
    return cw_reading_fail(self->reading, CW_DIAG_BAD_PATTERN, "feature %zu of %zu: %s",
                           self->feature + 1, self->polygons->count, fault);
}

static bool has_type(const json_t *object, const char *type)
{
    const char *found = json_string_value(json_object_get(object, "type"));
    return found && strcmp(found, type) == 0;
}

static bool is_same_vertex(cw_vertex a, cw_vertex b)
{
    return a.x == b.x && a.y == b.y;
}

static cw_status read_ring(reader *self, const json_t *ring)
{
    cw_polygons *all = self->polygons;
    const size_t first = all->vertex_count;
    CW_TRY(CW_RESERVE(all->vertices, all->vertex_capacity, first + json_array_size(ring)));
    for (size_t i = 0; i < json_array_size(ring); i++) {
        const json_t *x = json_array_get(json_array_get(ring, i), 0);
        const json_t *y = json_array_get(json_array_get(ring, i), 1);
        if (!json_is_number(x) || !json_is_number(y))
            return refuse_feature(self, "a position is not [x, y]");
        /* Vertices are compared by their bytes, and adding zero turns -0 into 0. */
        const cw_vertex vertex = {json_number_value(x) + 0.0, json_number_value(y) + 0.0};
        if (i == 0 || !is_same_vertex(vertex, all->vertices[all->vertex_count - 1]))
            all->vertices[all->vertex_count++] = vertex;
    }
    if (all->vertex_count > first &&
        is_same_vertex(all->vertices[first], all->vertices[all->vertex_count - 1]))
        all->vertex_count--;
    if (all->vertex_count < first + 3)
        return refuse_feature(self, "a ring has fewer than three corners");
    CW_TRY(CW_RESERVE(all->rings, all->ring_capacity, all->ring_count + 1));
    all->rings[all->ring_count++] = (cw_ring){(uint32_t)self->feature, (uint32_t)all->vertex_count};
    return CW_OK;
}

/* Reads rings that are `depth` lists down. */
static cw_status read_rings(reader *self, const json_t *list, int depth)
{
    if (json_array_size(list) == 0)
        return refuse_feature(self, "its coordinates are not lists of rings");
    for (size_t i = 0; i < json_array_size(list); i++)
        CW_TRY(depth > 1 ? read_rings(self, json_array_get(list, i), depth - 1)
                         : read_ring(self, json_array_get(list, i)));
    return CW_OK;
}

static cw_status refuse_missing_state(const reader *self, json_t *properties, const char *attribute)
{
    cw_diags *diags = self->reading->diags;
    cw_choices others = {.suggestion.typed = cw_slice_of("")};
    for (void *each = json_object_iter(properties); each;
         each = json_object_iter_next(properties, each))
        cw_choices_offer(&others, json_object_iter_key(each));
    cw_error(diags, CW_DIAG_BAD_PATTERN, cw_in_file(self->reading->source->name),
             "feature %zu of %zu has no property '%s'", self->feature + 1, self->polygons->count,
             attribute);
    return cw_advise(diags, others.listed[0] ? CW_ADVICE_OTHER_ATTRIBUTE : CW_ADVICE_GIVE_STATES,
                     others.listed);
}

static cw_status read_state(reader *self, json_t *properties, bool optional)
{
    const char *attribute = cw_geojson_attribute(self->reading->pattern);
    const json_t *value = json_object_get(properties, attribute);
    if (optional && (!value || json_is_null(value)))
        return CW_OK;
    if (!value)
        return refuse_missing_state(self, properties, attribute);
    const double state = json_is_boolean(value)  ? json_is_true(value)
                         : json_is_number(value) ? json_number_value(value)
                                                 : -1;
    if (state < 0 || state >= CW_MAX_STATES || state != (int)state)
        return refuse_feature(self, "its state is not a whole number from 0 to 255");
    self->states[self->feature] = (uint8_t)state;
    return CW_OK;
}

/* A feature with a null or empty geometry is a cell without neighbours. */
static cw_status read_feature(reader *self, const json_t *feature)
{
    const json_t *geometry = json_object_get(feature, "geometry");
    const json_t *parts = json_object_get(
        geometry, has_type(geometry, "GeometryCollection") ? "geometries" : "coordinates");
    const bool is_nowhere =
        json_is_null(geometry) || (json_is_array(parts) && json_array_size(parts) == 0);
    if (!is_nowhere && !has_type(geometry, "Polygon") && !has_type(geometry, "MultiPolygon"))
        return refuse_feature(self, "its geometry is not a Polygon or a MultiPolygon");
    CW_TRY(is_nowhere ? CW_OK : read_rings(self, parts, has_type(geometry, "Polygon") ? 1 : 2));
    return read_state(self, json_object_get(feature, "properties"),
                      is_nowhere || self->reading->options->states_optional);
}

/* Reads a rule, name, author or comment. Each must be one line, as other formats need that. */
static cw_status read_line(const cw_reading *reading, const json_t *value, char **line)
{
    if (!value)
        return CW_OK;
    /* Odd spaces are made plain, as in any other format. The dot keeps it from looking like
     * JSON. */
    char *dotted = cw_sprintf(".%s", json_is_string(value) ? json_string_value(value) : "\n");
    if (!dotted)
        return CW_ERR_MEMORY;
    cw_buffer buffer = {dotted, strlen(dotted), strlen(dotted) + 1};
    cw_status status =
        cw_encoding_normalise(&buffer, reading->source->name, reading->diags, &(unsigned){0});
    const cw_slice text = cw_slice_skip(cw_buffer_slice(&buffer), 1);
    if (status == CW_OK && cw_slice_has(text, '\n'))
        status = cw_reading_fail(reading, CW_DIAG_BAD_PATTERN,
                                 "in '" CW_GEOJSON_NOTES
                                 "', a rule, name, author or comment is not one line of text");
    if (status == CW_OK)
        status = cw_set_string(line, text);
    free(buffer.bytes);
    return status;
}

static cw_status read_texts(const cw_reading *reading, const json_t *notes)
{
    cw_pattern *pattern = reading->pattern;
    CW_TRY(read_line(reading, json_object_get(notes, "name"), &pattern->notes.name));
    CW_TRY(read_line(reading, json_object_get(notes, "author"), &pattern->notes.author));
    const json_t *comments = json_object_get(notes, "comments");
    for (size_t i = 0; i < json_array_size(comments); i++) {
        char *comment = NULL;
        CW_TRY(read_line(reading, json_array_get(comments, i), &comment));
        CW_TRY(cw_strings_take(&pattern->notes.comments, comment));
    }
    char *rule = NULL;
    cw_status status = read_line(reading, json_object_get(notes, "rule"), &rule);
    if (rule)
        status = cw_pattern_set_rule(pattern, cw_slice_of(rule), cw_in_file(reading->source->name),
                                     reading->diags);
    free(rule);
    return status;
}

static cw_status read_notes(const cw_reading *reading, const json_t *notes)
{
    const cw_place place = cw_in_file(reading->source->name);
    const json_t *generation = json_object_get(notes, "generation");
    if (json_is_integer(generation) && json_integer_value(generation) >= 0)
        cw_number_set_int64(reading->pattern->moment.generation, json_integer_value(generation));
    else if (generation && !(json_is_string(generation) &&
                             cw_number_parse(cw_slice_of(json_string_value(generation)),
                                             reading->pattern->moment.generation)))
        return cw_error(reading->diags, CW_DIAG_BAD_PATTERN, place,
                        "its generation is not a whole number");
    return read_texts(reading, notes);
}

static cw_status read_features(reader *self, cw_slice features)
{
    for (cw_json_pieces each = cw_json_pieces_of(features, '['); cw_json_next_piece(&each);
         self->feature++) {
        json_t *feature;
        cw_status status =
            cw_json_parse_piece(self->reading, each.value, &self->has_warned, &feature);
        status = status == CW_OK ? read_feature(self, feature) : status;
        json_decref(feature);
        CW_TRY(status);
    }
    return self->polygons->ring_count > 0
               ? CW_OK
               : cw_reading_fail(self->reading, CW_DIAG_BAD_PATTERN, "no feature has a geometry");
}

static cw_status place_states(reader *self)
{
    const cw_reading *reading = self->reading;
    cw_pattern *pattern = reading->pattern;
    const char *asked = reading->options->contiguity;
    bool rook;
    CW_TRY(cw_contiguity_parse(
        asked ? asked : json_string_value(json_object_get(self->notes, "contiguity")),
        cw_in_file(reading->source->name), reading->diags, &rook));
    CW_TRY(read_notes(reading, self->notes));
    const cw_grid named = pattern->space.grid;
    cw_graph *graph;
    const cw_status status = cw_graph_of_polygons(self->polygons, rook, &graph);
    self->polygons = NULL;
    CW_TRY(status);
    CW_TRY(cw_pattern_set_graph(pattern, graph, self->states, reading->diags));
    if (graph->is_lattice && named.width.length == graph->width &&
        named.height.length == graph->height)
        pattern->space.grid = named;
    return CW_OK;
}

/* Parses all of the collection but its features, which are only counted. */
static cw_status read_member(reader *self, const cw_json_pieces *member)
{
    json_t *value;
    cw_status status = cw_json_parse_piece(self->reading, member->key, &self->has_warned, &value);
    json_decref(value);
    CW_TRY(status);
    if (cw_json_key_is(member, "features")) {
        cw_json_pieces features = cw_json_pieces_of(member->value, '[');
        while (cw_json_next_piece(&features))
            continue;
        self->features = member->value;
        self->polygons->count = features.is_broken ? 0 : features.count;
        if (!features.is_broken)
            return CW_OK;
    }
    status = cw_json_parse_piece(self->reading, member->value, &self->has_warned, &value);
    if (cw_json_key_is(member, "type"))
        self->is_collection =
            json_is_string(value) && strcmp(json_string_value(value), "FeatureCollection") == 0;
    if (cw_json_key_is(member, CW_GEOJSON_NOTES)) {
        json_decref(self->notes);
        self->notes = json_incref(value);
    }
    json_decref(value);
    return status;
}

static cw_status read_collection(reader *self)
{
    const cw_reading *reading = self->reading;
    const cw_slice text = cw_source_text(reading->source);
    cw_json_pieces members = cw_json_pieces_of(text, '{');
    while (cw_json_next_piece(&members))
        CW_TRY(read_member(self, &members));
    if (members.is_broken) { /* jansson can tell where, and why */
        json_t *whole;
        const cw_status status = cw_json_parse_piece(reading, text, &self->has_warned, &whole);
        json_decref(whole);
        CW_TRY(status);
    }
    if (members.is_broken || !self->is_collection || self->polygons->count == 0)
        return cw_reading_fail(
            reading, CW_DIAG_BAD_PATTERN,
            "a map must be a GeoJSON FeatureCollection with at least one feature");
    if (!reading->pattern->notes.attribute)
        CW_TRY(cw_copy_string(&reading->pattern->notes.attribute,
                              json_string_value(json_object_get(self->notes, "attribute"))));
    self->states = calloc(self->polygons->count, 1);
    CW_TRY(self->states ? read_features(self, self->features) : CW_ERR_MEMORY);
    CW_TRY(cw_set_string(&self->polygons->text, text));
    return place_states(self);
}

static cw_status read_geojson(const cw_reading *reading)
{
    const char *too_deep = cw_json_too_deep(cw_source_text(reading->source));
    if (too_deep)
        return cw_error(
            reading->diags, CW_DIAG_LIMIT, cw_reading_place(reading, (cw_slice){too_deep, 1}),
            "arrays and objects are nested more than %d deep, the limit", CW_MAX_JSON_DEPTH);
    reader self = {reading, .polygons = calloc(1, sizeof(cw_polygons))};
    const cw_status status = self.polygons ? read_collection(&self) : CW_ERR_MEMORY;
    json_decref(self.notes);
    cw_polygons_free(self.polygons);
    free(self.states);
    return status;
}

/* Of several with that key, the last; empty if there is none. */
static cw_slice member_of(cw_slice object, const char *key)
{
    cw_slice value = cw_slice_of("");
    for (cw_json_pieces members = cw_json_pieces_of(object, '{'); cw_json_next_piece(&members);)
        value = cw_json_key_is(&members, key) ? members.value : value;
    return value;
}

cw_status cw_geojson_property(const cw_pattern *map, const char *name, cw_layer **out)
{
    const cw_polygons *polygons = map->space.graph->polygons;
    cw_layer *layer = cw_layer_create(name, map->origin, (int64_t)polygons->count, 1);
    cw_status status = layer ? CW_OK : CW_ERR_MEMORY;
    bool is_there = false;
    cw_json_pieces features =
        cw_json_pieces_of(member_of(cw_slice_of(polygons->text), "features"), '[');
    while (status == CW_OK && layer->count < polygons->count && cw_json_next_piece(&features)) {
        const cw_slice text = member_of(member_of(features.value, "properties"), name);
        double value;
        if (!cw_decimal_parse(text, &value))
            value = cw_slice_is(text, "true") ? 1 : cw_slice_is(text, "false") ? 0 : NAN;
        is_there |= text.length > 0;
        status = cw_layer_append(layer, &value, 1);
    }
    *out = status == CW_OK && is_there ? layer : NULL;
    cw_layer_release(*out ? NULL : layer);
    return status;
}

bool cw_geojson_same_polygons(const cw_pattern *first, const cw_pattern *second)
{
    const cw_polygons *a = first->space.graph->polygons;
    const cw_polygons *b = second->space.graph->polygons;
    return a->count == b->count && a->vertex_count == b->vertex_count &&
           memcmp(a->vertices, b->vertices, a->vertex_count * sizeof *a->vertices) == 0;
}

const cw_format cw_format_geojson = {
    .name = "geojson",
    .summary = "a map of polygons, each with a state",
    .extensions = {".geojson"},
    .highest_state = 255,
    .holds =
        CW_HOLDS_RULE | CW_HOLDS_GRID | CW_HOLDS_GENERATION | CW_HOLDS_REMARKS | CW_HOLDS_POLYGONS,
    .one_line = true,
    .recognise = recognise,
    .read = read_geojson,
    .write = cw_geojson_write,
};
