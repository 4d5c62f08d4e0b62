/* Writes a map with its new states, or any other pattern as a lattice of unit squares. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "format/dense.h"
#include "format/geojson/geojson.h"
#include "pattern/measure.h"

/* A map is read back as a grid of its own size, so only a grid of that size survives. */
static bool keeps_grid(const cw_pattern *pattern)
{
    const cw_rect grid = cw_grid_rect(&pattern->space.grid);
    const cw_rect area = pattern->space.graph ? pattern->frame : cw_dense_area(pattern);
    return grid.width == area.width && grid.height == area.height;
}

static bool is_rook(const cw_pattern *pattern)
{
    return pattern->space.graph && pattern->space.graph->rook;
}

static json_t *notes_of(const cw_pattern *pattern)
{
    const bool wraps = pattern->space.grid.topology != CW_PLANE && keeps_grid(pattern);
    char *rule = cw_sprintf("%s%s", cw_pattern_rule(pattern),
                            wraps ? cw_grid_format(&pattern->space.grid).text : "");
    json_t *notes = json_pack("{so so}", "rule", rule ? cw_json_text(cw_slice_of(rule)) : NULL,
                              "generation", cw_number_json(pattern->moment.generation));
    free(rule);
    if (is_rook(pattern))
        notes = cw_json_put(notes, "contiguity", json_string("rook"));
    if (strcmp(cw_geojson_attribute(pattern), "state") != 0)
        notes = cw_json_put(notes, "attribute", cw_json_text_or_null(pattern->notes.attribute));
    if (pattern->notes.name)
        notes = cw_json_put(notes, "name", cw_json_text(cw_slice_of(pattern->notes.name)));
    if (pattern->notes.author)
        notes = cw_json_put(notes, "author", cw_json_text(cw_slice_of(pattern->notes.author)));
    if (pattern->notes.comments.count == 0)
        return notes;
    json_t *comments = json_array();
    for (size_t i = 0; i < pattern->notes.comments.count; i++)
        comments =
            cw_json_append(comments, cw_json_text(cw_slice_of(pattern->notes.comments.items[i])));
    return cw_json_put(notes, "comments", comments);
}

static bool needs_notes(const cw_pattern *pattern)
{
    return is_rook(pattern) || pattern->notes.name || pattern->notes.author ||
           pattern->notes.comments.count > 0 || mpz_sgn(pattern->moment.generation) != 0 ||
           pattern->space.grid.topology != CW_PLANE ||
           !cw_slice_is(cw_slice_of(cw_pattern_rule(pattern)), CW_DEFAULT_RULE);
}

typedef struct {
    const cw_pattern *pattern;
    FILE *stream;
    char *attribute, *notes; /* as JSON */
    const uint8_t *states;   /* of the feature in hand, and those after it */
    bool two_states;
} writer;

/* `old` is empty for a member that is added. */
typedef void value_writer(writer *self, cw_slice old);

/* Copies an object but for the member `key`, which is added if it is missing. What is no object
 * counts as an empty one. */
static void write_object(writer *self, cw_slice object, const char *key, const char *quoted_key,
                         value_writer *write)
{
    bool has_key = false;
    cw_json_pieces members = cw_json_pieces_of(object, '{');
    for (fputc('{', self->stream); cw_json_next_piece(&members);) {
        fprintf(self->stream, "%s%.*s: ", members.count > 1 ? ", " : "", (int)members.key.length,
                members.key.at);
        const bool is_key = cw_json_key_is(&members, key);
        has_key |= is_key;
        if (is_key)
            write(self, members.value);
        else
            cw_json_write_piece(members.value, self->stream);
    }
    if (!has_key) {
        fprintf(self->stream, "%s%s: ", members.count > 0 ? ", " : "", quoted_key);
        write(self, cw_slice_of(""));
    }
    fputc('}', self->stream);
}

/* A state keeps its JSON type if it can. */
static void write_state(writer *self, cw_slice old)
{
    if (self->two_states && (cw_slice_is(old, "true") || cw_slice_is(old, "false")))
        fputs(*self->states ? "true" : "false", self->stream);
    else
        fprintf(self->stream, "%u%s", *self->states, cw_slice_has(old, '.') ? ".0" : "");
}

static void write_properties(writer *self, cw_slice old)
{
    write_object(self, old, cw_geojson_attribute(self->pattern), self->attribute, write_state);
}

static void write_features(writer self, cw_slice list)
{
    fputc('[', self.stream);
    for (cw_json_pieces each = cw_json_pieces_of(list, '[');
         cw_json_next_piece(&each) && each.count <= self.pattern->space.graph->count;
         self.states++) {
        fputs(each.count > 1 ? ", " : "", self.stream);
        write_object(&self, each.value, "properties", "\"properties\"", write_properties);
    }
    fputc(']', self.stream);
}

static void write_collection(const writer *self)
{
    bool has_notes = false;
    for (cw_json_pieces members =
             cw_json_pieces_of(cw_slice_of(self->pattern->space.graph->polygons->text), '{');
         cw_json_next_piece(&members);) {
        fprintf(self->stream, "%s%.*s: ", members.count > 1 ? ", " : "{", (int)members.key.length,
                members.key.at);
        const bool is_notes = cw_json_key_is(&members, CW_GEOJSON_NOTES);
        has_notes |= is_notes;
        if (cw_json_key_is(&members, "features"))
            write_features(*self, members.value);
        else
            cw_json_write_piece(is_notes ? cw_slice_of(self->notes) : members.value, self->stream);
    }
    if (!has_notes && needs_notes(self->pattern))
        fprintf(self->stream, ", \"" CW_GEOJSON_NOTES "\": %s", self->notes);
    fputs("}\n", self->stream);
}

static cw_status write_document(const cw_pattern *pattern, const uint8_t states[], FILE *stream)
{
    const writer self = {pattern,
                         stream,
                         cw_json_dump(cw_json_text(cw_slice_of(cw_geojson_attribute(pattern)))),
                         cw_json_dump(notes_of(pattern)),
                         states,
                         !pattern->many_states && cw_pattern_highest_state(pattern) <= 1};
    const bool ready = self.attribute && self.notes;
    if (ready)
        write_collection(&self);
    free(self.attribute);
    free(self.notes);
    return ready ? CW_OK : CW_ERR_MEMORY;
}

static cw_status write_map(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    const cw_graph *graph = pattern->space.graph;
    if (pattern->frame.width != graph->width || pattern->frame.height != graph->height ||
        !cw_rect_covers(pattern->frame, cw_cells_bounds(&pattern->cells))) {
        cw_error(diags, CW_DIAG_LOSSY, cw_in_file(pattern->origin),
                 "the cells no longer fit the map's polygons");
        return cw_remedy(diags, "write them in another format, such as rle");
    }
    uint8_t *states = malloc(graph->count);
    if (!states)
        return CW_ERR_MEMORY;
    cw_pattern_node_states(pattern, states, graph->count);
    const cw_status status = write_document(pattern, states, stream);
    free(states);
    return status;
}

static void write_squares(const cw_cells *cells, cw_rect area, const char *key, FILE *stream)
{
    for (int row = 0; row < area.height && !ferror(stream); row++) {
        const int north = (int)area.height - row;
        for (int west = 0; west < area.width; west++)
            fprintf(stream,
                    "%s{\"type\": \"Feature\", \"properties\": {%s: %u}, \"geometry\": "
                    "{\"type\": \"Polygon\", \"coordinates\": [[[%d, %d], [%d, %d], [%d, %d], [%d, "
                    "%d], [%d, %d]]]}}",
                    row + west > 0 ? ", " : "", key,
                    cw_cells_at(cells, area.x + west, area.y + row), west, north - 1, west + 1,
                    north - 1, west + 1, north, west, north, west, north - 1);
    }
}

static cw_status write_lattice(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    const cw_rect area = cw_dense_area(pattern);
    if (cw_rect_area(area) > CW_MAX_MAP_SQUARES)
        return cw_error(diags, CW_DIAG_LIMIT, cw_in_file(pattern->origin),
                        "%" PRId64 " by %" PRId64 " squares are too many for a map", area.width,
                        area.height);
    char *key = cw_json_dump(cw_json_text(cw_slice_of(cw_geojson_attribute(pattern))));
    char *notes = cw_json_dump(notes_of(pattern));
    const bool ready = key && notes;
    if (ready) {
        fputs("{\"type\": \"FeatureCollection\", ", stream);
        if (needs_notes(pattern))
            fprintf(stream, "\"" CW_GEOJSON_NOTES "\": %s, ", notes);
        fputs("\"features\": [", stream);
        write_squares(&pattern->cells, area, key, stream);
        fputs("]}\n", stream);
    }
    free(key);
    free(notes);
    return ready ? CW_OK : CW_ERR_MEMORY;
}

cw_status cw_geojson_write(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    if (pattern->space.graph && !pattern->space.graph->polygons)
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "geojson needs polygons, and this graph has only lists of neighbours");
    return pattern->space.graph ? write_map(pattern, stream, diags)
                                : write_lattice(pattern, stream, diags);
}
