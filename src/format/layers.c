#include "format/layers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/dense.h"
#include "format/geojson/geojson.h"
#include "format/load.h"
#include "format/matrix/numbers.h"
#include "format/raster/georeference.h"
#include "format/raster/raster.h"
#include "input/read.h"

static cw_status need_finite_grid(const cw_pattern *pattern, const char *name, cw_place place,
                                  cw_diags *diags)
{
    if (cw_grid_is_finite(&pattern->space.grid))
        return CW_OK;
    cw_error(diags, CW_DIAG_BAD_LAYER, place,
             "the layer '%s' has a number for each cell, so the grid must be finite", name);
    return cw_advise(diags, CW_ADVICE_FINITE_GRID, NULL);
}

static cw_status check_size(const cw_pattern *pattern, const cw_layer *layer, cw_diags *diags)
{
    CW_TRY(need_finite_grid(pattern, layer->name, cw_in_file(layer->origin), diags));
    const cw_rect grid = cw_grid_rect(&pattern->space.grid);
    if (cw_space_fits_layer(&pattern->space, layer))
        return CW_OK;
    if (!cw_space_has_rows(&pattern->space))
        return cw_error(diags, CW_DIAG_BAD_LAYER, cw_in_file(layer->origin),
                        "the layer '%s' needs a row or a column of %" PRId64
                        " numbers, one for each cell, and it has %" PRId64 " by %" PRId64,
                        layer->name, grid.width, layer->width, layer->height);
    return cw_error(diags, CW_DIAG_BAD_LAYER, cw_in_file(layer->origin),
                    "the layer '%s' is %" PRId64 " cells wide and %" PRId64
                    " high, and the grid is %" PRId64 " wide and %" PRId64 " high",
                    layer->name, layer->width, layer->height, grid.width, grid.height);
}

cw_status cw_add_layer(cw_pattern *pattern, cw_layer *layer, cw_diags *diags)
{
    const cw_graph *graph = pattern->space.graph;
    const bool is_by_node = graph && layer->count == graph->count &&
                            (layer->height == 1 || (layer->width == 1 && !graph->is_lattice));
    cw_status status =
        is_by_node ? cw_layer_spread(&layer, graph->places, graph->width, graph->height) : CW_OK;
    if (status == CW_OK)
        status = check_size(pattern, layer, diags);
    if (status == CW_OK)
        return cw_space_put_layer(&pattern->space, layer);
    cw_layer_release(layer);
    return status;
}

void cw_copy_layer(const cw_pattern *pattern, const cw_layer *layer, double numbers[])
{
    const cw_graph *graph = pattern->space.graph;
    const bool is_by_node = graph && graph->count == layer->count;
    for (size_t i = 0; i < layer->count; i++) {
        const size_t place = is_by_node ? graph->places[i] : i;
        numbers[i] = cw_layer_has_hole(layer, place) ? (double)NAN : cw_layer_value(layer, place);
    }
}

/* Gives the command that resamples a layer to the grid, if the grid is north up. */
static cw_status advise_resampling(cw_georeference place, cw_rect grid, cw_diags *diags)
{
    if (!place.is_known || place.across_y != 0 || place.down_x != 0 || place.down_y >= 0)
        return cw_remedy(diags, "gdalwarp can resample the layer to the grid");
    char system[32] = "";
    if (place.epsg)
        sprintf(system, " -t_srs EPSG:%u", place.epsg);
    const cw_georeference end =
        cw_georeference_moved(place, (double)grid.width, (double)grid.height);
    return cw_remedy(diags,
                     "resample it with 'gdalwarp%s -te %s %s %s %s -ts %" PRId64 " %" PRId64
                     " IN.tif OUT.tif'",
                     system, cw_decimal_text(place.x, 15).text, cw_decimal_text(end.y, 15).text,
                     cw_decimal_text(end.x, 15).text, cw_decimal_text(place.y, 15).text, grid.width,
                     grid.height);
}

static cw_status check_place(const cw_pattern *pattern, const cw_pattern *other, const char *name,
                             cw_diags *diags)
{
    const cw_rect grid = cw_grid_rect(&pattern->space.grid);
    const cw_georeference own = cw_georeference_of(pattern, grid);
    const cw_georeference its = cw_georeference_of(other, other->frame);
    if (own.epsg && its.epsg && own.epsg != its.epsg)
        cw_error(diags, CW_DIAG_BAD_LAYER, cw_in_file(other->origin),
                 "the layer '%s' is in the coordinate system EPSG:%u, and the grid is in EPSG:%u",
                 name, its.epsg, own.epsg);
    else if (own.is_known && its.is_known &&
             !cw_georeferences_agree(own, its, grid.width, grid.height))
        cw_error(diags, CW_DIAG_BAD_LAYER, cw_in_file(other->origin),
                 "the layer '%s' does not line up with the grid: its top-left corner is at %s, %s "
                 "with cells of %s by %s, and the grid's is at %s, %s with cells of %s by %s",
                 name, cw_decimal_text(its.x, 12).text, cw_decimal_text(its.y, 12).text,
                 cw_decimal_text(its.across_x, 12).text, cw_decimal_text(-its.down_y, 12).text,
                 cw_decimal_text(own.x, 12).text, cw_decimal_text(own.y, 12).text,
                 cw_decimal_text(own.across_x, 12).text, cw_decimal_text(-own.down_y, 12).text);
    else if (!own.is_known || !its.is_known ||
             check_size(pattern, other->space.layers[0], diags) == CW_OK)
        return CW_OK;
    return advise_resampling(own, grid, diags);
}

/* From a property of `map`, which is the pattern itself or another file with the same polygons. */
static cw_status take_property(cw_pattern *pattern, const cw_pattern *map, const char *name,
                               cw_diags *diags)
{
    if (!cw_space_is_map(&pattern->space) || !cw_geojson_same_polygons(pattern, map))
        return cw_error(
            diags, CW_DIAG_BAD_LAYER, cw_in_file(map->origin),
            "the map of the layer '%s' must have the pattern's polygons, in their order", name);
    cw_layer *layer;
    CW_TRY(cw_geojson_property(map, name, &layer));
    return layer ? cw_add_layer(pattern, layer, diags) : CW_OK;
}

static cw_status read_states(void *context, int64_t row, cw_raster_row cells)
{
    const cw_pattern *other = context;
    const cw_rect area = other->frame;
    cw_cells_row(&other->cells, area.x, area.y + row, (size_t)area.width, cells.states);
    cw_cells_row(&other->space.outside, area.x, area.y + row, (size_t)area.width, cells.outside);
    return CW_OK;
}

/* `other` is the layer's own file. A format that is no raster gives its states as the numbers. */
static cw_status take_from(cw_pattern *pattern, const cw_source *source, cw_pattern *other,
                           const char *name, cw_diags *diags)
{
    if (other->space.graph) {
        /* A lattice serves a grid as a raster does. */
        cw_pattern *map =
            !pattern->space.graph && cw_space_has_rows(&other->space) ? other : pattern;
        const cw_layer *before = cw_space_layer(&map->space, name);
        CW_TRY(take_property(map, other, name, diags));
        if (cw_space_layer(&map->space, name) == before)
            return cw_error(diags, CW_DIAG_BAD_LAYER, cw_in_file(source->name),
                            "no feature has the property '%s'", name);
        if (map == pattern)
            return CW_OK;
    }
    if (other->space.layer_count == 0) {
        const cw_reading reading = {source, NULL, diags, other, name};
        CW_TRY(cw_pattern_flatten(other, diags));
        const cw_rect area = other->frame = cw_dense_area(other);
        CW_TRY(cw_raster_check_size(&reading, area.width, area.height, UINT64_MAX));
        CW_TRY(cw_raster_read(&reading, area.width, area.height, read_states, other));
    }
    CW_TRY(check_place(pattern, other, name, diags));
    return cw_add_layer(pattern, cw_layer_share(other->space.layers[0]), diags);
}

static cw_status take_numbers(cw_pattern *pattern, const cw_source *source, const char *name,
                              cw_diags *diags)
{
    const cw_rect grid = cw_grid_rect(&pattern->space.grid);
    if (cw_rect_area(grid) > CW_MAX_RASTER_CELLS)
        return cw_error(diags, CW_DIAG_LIMIT, cw_in_file(source->name),
                        "the grid is too large for a layer, which has at most 2^28 cells");
    cw_layer *layer = cw_layer_create(name, source->name, grid.width, grid.height);
    const cw_status status = layer ? cw_read_numbers(source, layer, diags) : CW_ERR_MEMORY;
    if (status == CW_OK)
        return cw_space_put_layer(&pattern->space, layer);
    cw_layer_release(layer);
    return status;
}

/* `path` is NULL for a source that is no file. */
static cw_status read_layer(cw_pattern *pattern, cw_source *source, const char *name,
                            const char *path, cw_diags *diags)
{
    CW_TRY(need_finite_grid(pattern, name, cw_in_file(source->name), diags));
    CW_TRY(cw_source_take_from_post(source, diags));
    const cw_format *format = cw_recognise_format(source);
    const int64_t width = cw_space_has_rows(&pattern->space) ? pattern->space.grid.width.length : 1;
    if ((!format || format == &cw_format_matrix || format == &cw_format_plaintext) &&
        !source->is_binary && cw_has_row_of_numbers(source, width))
        return take_numbers(pattern, source, name, diags);
    cw_loaded other;
    cw_loaded_init(&other);
    cw_status status = cw_load_source(
        source, &(cw_load_options){.reading.states_optional = true, .layer = name}, diags, &other);
    if (status == CW_OK && path && other.format == &cw_format_asc)
        status = cw_read_projection(path, &other.pattern, diags);
    if (status == CW_OK)
        status = take_from(pattern, source, &other.pattern, name, diags);
    cw_loaded_clear(&other);
    return status;
}

cw_status cw_read_layer(cw_pattern *pattern, const char *name, cw_source *source, cw_diags *diags)
{
    return read_layer(pattern, source, name, NULL, diags);
}

cw_status cw_load_layer(cw_pattern *pattern, const char *name, const char *path, cw_diags *diags)
{
    cw_source *source;
    CW_TRY(cw_source_read_saved(path, diags, &source));
    const cw_status status = read_layer(pattern, source, name, path, diags);
    cw_source_free(source);
    return status;
}

static cw_status check_given(const cw_strings *given, size_t index, cw_diags *diags)
{
    const char *text = given->items[index];
    const size_t length = strcspn(text, "=");
    if (length == 0 || text[length] != '=' || text[length + 1] == '\0')
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "a layer is given as NAME=FILE, not as '%s'", text);
    for (size_t i = 0; i < index; i++)
        if (strncmp(given->items[i], text, length + 1) == 0)
            return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE, "the layer '%.*s' is given twice",
                            (int)length, text);
    return CW_OK;
}

cw_status cw_load_layers(cw_pattern *pattern, const cw_strings *given, cw_diags *diags)
{
    for (size_t i = 0; given && i < given->count; i++) {
        CW_TRY(check_given(given, i, diags));
        cw_slice file = cw_slice_of(given->items[i]);
        char *name = cw_slice_copy(cw_take_until(&file, '='));
        const cw_status status =
            name ? cw_load_layer(pattern, name, file.at, diags) : CW_ERR_MEMORY;
        free(name);
        CW_TRY(status);
    }
    return CW_OK;
}

cw_status cw_take_property_layers(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags)
{
    for (size_t i = 0; cw_space_is_map(&pattern->space) && i < cw_rule_layer_count(rule); i++)
        if (!cw_space_layer(&pattern->space, cw_rule_layer_name(rule, i)))
            CW_TRY(take_property(pattern, pattern, cw_rule_layer_name(rule, i), diags));
    return CW_OK;
}

static cw_status refuse_missing(const cw_pattern *pattern, const cw_rule *rule, size_t index,
                                cw_diags *diags)
{
    const char *name = cw_rule_layer_name(rule, index);
    const bool is_map = cw_space_is_map(&pattern->space);
    cw_error(diags, CW_DIAG_MISSING_LAYER, cw_rule_layer_place(rule, index),
             "%s reads the layer '%s', which was not given%s", cw_rule_name(rule), name,
             is_map ? ", and is no property of the map" : "");
    cw_remedy(diags, "give it a number for each cell");
    char *setting = cw_sprintf("%s=FILE", name);
    const cw_status status = setting ? cw_ask_for_setting(diags, "layer", setting) : CW_ERR_MEMORY;
    free(setting);
    return status;
}

static cw_status refuse_hole(const cw_pattern *pattern, const cw_layer *layer, cw_point hole,
                             cw_diags *diags)
{
    const cw_rect grid = cw_grid_rect(&pattern->space.grid);
    cw_error(diags, CW_DIAG_BAD_LAYER, cw_in_file(layer->origin),
             "the layer '%s' has no number for the cell at %s, which is on the map", layer->name,
             cw_pattern_name_cell(pattern, grid.x + hole.x, grid.y + hole.y).text);
    return cw_remedy(diags, "fill the gaps in the layer, or take those cells off the map");
}

static bool reads_layer(const cw_rule *rule, const char *name)
{
    for (size_t i = 0; i < cw_rule_layer_count(rule); i++)
        if (strcmp(cw_rule_layer_name(rule, i), name) == 0)
            return true;
    return false;
}

cw_status cw_settle_layers(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags)
{
    cw_space *space = &pattern->space;
    CW_TRY(cw_take_property_layers(pattern, rule, diags));
    for (size_t i = 0; i < cw_rule_layer_count(rule); i++)
        if (!cw_space_layer(space, cw_rule_layer_name(rule, i)))
            return refuse_missing(pattern, rule, i, diags);
    const cw_rect grid = cw_grid_rect(&space->grid);
    for (size_t i = 0; i < space->layer_count; i++) {
        cw_point hole;
        if (!reads_layer(rule, space->layers[i]->name))
            continue;
        CW_TRY(check_size(pattern, space->layers[i], diags));
        if (cw_layer_find_hole(space->layers[i], &space->outside, grid, &hole))
            return refuse_hole(pattern, space->layers[i], hole, diags);
        CW_TRY(cw_layer_apply_mask(&space->layers[i], &space->outside, grid));
    }
    return CW_OK;
}

void cw_warn_of_unused_layers(const cw_pattern *pattern, const cw_rule *rule, cw_diags *diags)
{
    for (size_t i = 0; i < pattern->space.layer_count; i++) {
        const cw_layer *layer = pattern->space.layers[i];
        if (!reads_layer(rule, layer->name))
            cw_warn(diags, CW_DIAG_UNUSED_LAYER, cw_in_file(layer->origin),
                    "%s has no layer '%s', so that one is not used", cw_rule_name(rule),
                    layer->name);
    }
}
