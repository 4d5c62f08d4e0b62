#include "format/holdings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/b0.h"
#include "format/dense.h"
#include "format/geojson/geojson.h"
#include "format/matrix/matrix.h"
#include "format/remarks.h"
#include "os/file.h"
#include "os/path.h"
#include "os/stream.h"
#include "rule/colors.h"
#include "rule/parameters.h"

cw_status cw_check_holdings(const cw_format *format, const cw_pattern *pattern, cw_diags *diags)
{
    if (!(format->holds & CW_HOLDS_POLYGONS))
        CW_TRY(cw_pattern_need_grid(pattern, format->name, diags));
    return format->highest_state < CW_MAX_STATES - 1
               ? cw_format_check_states(pattern, format->highest_state, format->name, diags)
               : CW_OK;
}

static const cw_bundled_rule *bundled_rule(const cw_pattern *pattern)
{
    const cw_bundled_rule *rule =
        cw_bundle_find(&pattern->rules, cw_slice_of(cw_pattern_rule(pattern)));
    return rule && rule->embedded ? cw_pattern_embedded_rule(pattern) : rule;
}

/* A map is read back as a grid of its own size. */
static bool is_map_on_other_grid(const cw_pattern *pattern)
{
    const cw_space *space = &pattern->space;
    return space->graph && (space->grid.width.length != pattern->frame.width ||
                            space->grid.height.length != pattern->frame.height);
}

/* What a file must hold for a run to go on from it. A file that holds none of this is read as Life,
 * in generation 0, on a plane of its own size. */
static cw_holdings needs_of(const cw_pattern *pattern)
{
    const cw_rule_traits *rule = &pattern->traits;
    const cw_grid *grid = &pattern->space.grid;
    const bool has_rule = strcmp(cw_pattern_rule(pattern), CW_DEFAULT_RULE) != 0;
    const bool has_run = pattern->n_states > 0;
    const bool has_grid =
        cw_grid_is_finite(grid) ? grid->topology != CW_PLANE : cw_grid_has_edges(grid) || has_run;
    const bool uses_place = rule->depends_on_place || cw_grid_has_edges(grid);
    const bool uses_time = rule->depends_on_time && mpz_sgn(pattern->moment.generation) != 0;
    const cw_graph *map = pattern->space.graph;
    return (has_rule ? CW_HOLDS_RULE : 0U) | (bundled_rule(pattern) ? CW_HOLDS_RULE_FILE : 0U) |
           (has_grid || is_map_on_other_grid(pattern) ? CW_HOLDS_GRID : 0U) |
           (uses_place && !cw_grid_is_finite(grid) ? CW_HOLDS_POSITION : 0U) |
           (uses_time ? CW_HOLDS_GENERATION : 0U) |
           (pattern->moment.has_seed && rule->has_chance ? CW_HOLDS_SEED : 0U) |
           (cw_space_has_mask(&pattern->space) ? CW_HOLDS_MASK : 0U) |
           (map && map->rook ? CW_HOLDS_POLYGONS : 0U) | cw_b0_needs(pattern);
}

/* What the format holds of this pattern. With no position it holds only a grid that the cells fill.
 * A rule's file is held only if it was embedded. */
static cw_holdings held_of(const cw_format *format, const cw_pattern *pattern)
{
    const bool has_grid = format->holds & CW_HOLDS_POSITION ||
                          (cw_grid_is_finite(&pattern->space.grid) &&
                           !(format == &cw_format_geojson && is_map_on_other_grid(pattern)));
    return format->holds & ~(has_grid ? 0U : CW_HOLDS_GRID) &
           ~(cw_keeps_mask(format, pattern) ? 0U : CW_HOLDS_MASK) &
           ~(cw_pattern_embedded_rule(pattern) ? 0U : CW_HOLDS_RULE_FILE);
}

/* Warns of the losses that no setting can make up for. */
static void warn_of_what_is_gone(const cw_format *format, const cw_pattern *pattern,
                                 cw_holdings lost, cw_diags *diags)
{
    const cw_place place = cw_in_file(pattern->origin);
    if (lost & CW_HOLDS_MASK) {
        cw_warn(diags, CW_DIAG_LOSSY, place,
                "cells that are outside the map are written as state 0, so a run cannot go on from "
                "this %s",
                format->name);
        cw_remedy(diags, format->holds & CW_HOLDS_MASK ? "rle keeps them"
                                                       : "geotiff, asc and rle keep them");
    }
    if (lost & CW_HOLDS_POLYGONS)
        cw_warn(diags, CW_DIAG_LOSSY, place,
                "rook contiguity is left behind: only geojson can hold it");
    if (lost & CW_HOLDS_RULE_FILE && cw_pattern_embedded_rule(pattern)) {
        cw_warn(diags, CW_DIAG_LOSSY, place,
                "the embedded rule is left behind: only RLE can hold it");
    } else if (lost & CW_HOLDS_RULE_FILE) {
        cw_warn(diags, CW_DIAG_LOSSY, place, "the archive's rule is left behind");
        cw_advise(diags, CW_ADVICE_EMBED_RULE, NULL);
    }
}

typedef enum { FINDS_SAME_RULE, FINDS_NO_RULE, FINDS_OTHER_RULE } name_lookup;

/* A rule from standard input or from a caller's text has none. */
static bool has_rule_file(const cw_pattern *pattern)
{
    return pattern->rule_file && cw_path_is_file(pattern->rule_file);
}

/* Finds what the rule's name will mean to someone who loads the file. They may not give the same
 * folders to search, so those are left out. */
static cw_status follow_rule_name(const cw_destination *to, const cw_pattern *pattern,
                                  name_lookup *verdict)
{
    *verdict = FINDS_SAME_RULE;
    if (!to->search || !pattern->rule_file || bundled_rule(pattern))
        return CW_OK;
    cw_search search = *to->search;
    search.first_folders = (cw_strings){0};
    const bool is_named = to->format->holds & CW_HOLDS_RULE;
    char *folder = cw_path_folder(to->path && is_named ? to->path : "-");
    char *found = NULL;
    const cw_status status =
        folder ? cw_rule_locate(&search, cw_slice_of(pattern->rule), folder, &found)
               : CW_ERR_MEMORY;
    if (found ? !cw_is_same_file(found, pattern->rule_file) : has_rule_file(pattern))
        *verdict = found ? FINDS_OTHER_RULE : FINDS_NO_RULE;
    free(found);
    free(folder);
    return status;
}

/* The values of the rule's parameters follow its path as they do its name. */
static cw_status list_rule(const cw_pattern *pattern, bool by_path, cw_strings *settings)
{
    const cw_slice name = cw_split_parameters(cw_slice_of(pattern->rule), NULL);
    const char *path = has_rule_file(pattern) ? pattern->rule_file : "FILE";
    return cw_strings_take(settings, by_path ? cw_sprintf("rule=%s%s", path, cw_slice_end(name))
                                             : cw_sprintf("rule=%s", pattern->rule));
}

/* Lists the settings to go on with, each as "NAME=VALUE" or "NAME". A lost position or generation
 * is listed even if the run does not depend on it. */
static cw_status list_settings(const cw_pattern *pattern, cw_holdings held, cw_strings *settings)
{
    const cw_grid *grid = &pattern->space.grid;
    const cw_holdings lost = needs_of(pattern) & ~held;
    const cw_rect area = cw_dense_area(pattern);
    if (lost & CW_HOLDS_GRID || (!(held & CW_HOLDS_GRID) && !cw_grid_has_edges(grid)))
        CW_TRY(cw_strings_take(settings, cw_sprintf("grid=%s", cw_grid_has_edges(grid)
                                                                   ? cw_grid_format(grid).text + 1
                                                                   : "infinite")));
    if (!(held & CW_HOLDS_POSITION) && !cw_grid_is_finite(grid))
        CW_TRY(
            cw_strings_take(settings, cw_sprintf("position=%" PRId64 ",%" PRId64, area.x, area.y)));
    if (!(held & CW_HOLDS_GENERATION) && mpz_sgn(pattern->moment.generation) != 0) {
        char *number = cw_number_text(pattern->moment.generation);
        char *setting = number ? cw_sprintf("generation=%s", number) : NULL;
        free(number);
        CW_TRY(cw_strings_take(settings, setting));
    }
    if (lost & CW_HOLDS_SEED)
        CW_TRY(cw_strings_take(settings, cw_sprintf("seed=%" PRIu64, pattern->moment.seed)));
    return lost & CW_HOLDS_INVERTED_CELLS ? cw_strings_add(settings, cw_slice_of("golly-b0"))
                                          : CW_OK;
}

static cw_status list_colors(const cw_raster_notes *notes, cw_strings *settings)
{
    cw_text_builder builder;
    char *setting;
    CW_TRY(cw_text_begin(&builder));
    for (unsigned state = 0; state < notes->colors; state++)
        fprintf(builder.stream, "%s%u=%s", state > 0 ? "," : "colors=", state,
                cw_color_format(notes->palette[state]).text);
    CW_TRY(cw_text_end(&builder, &setting));
    return cw_strings_take(settings, setting);
}

/* A picture is written as it was read, so its symbols or colours must be explained again. */
static cw_status list_legend(const cw_pattern *pattern, const cw_format *format,
                             cw_strings *settings)
{
    const cw_raster_notes *raster = pattern->notes.raster;
    if (raster && raster->by_color && raster->largest > 0 &&
        format == (raster->is_bitmap ? &cw_format_pbm : &cw_format_pgm))
        return list_colors(raster, settings);
    const bool is_drawn = pattern->notes.style.symbols[0] || pattern->notes.style.alive[0];
    if (format != &cw_format_matrix || !is_drawn)
        return CW_OK;
    const cw_style style = cw_style_as_written(pattern);
    if (style.symbols[0] != '\0')
        return cw_strings_take(settings, cw_sprintf("symbols=%s", style.symbols));
    return cw_style_needs_live_symbol(&style)
               ? cw_strings_take(settings, cw_sprintf("alive=%s", style.alive))
               : CW_OK;
}

/* No format holds a layer, but a map keeps the properties that layers were made from. */
static bool is_left_behind(const cw_layer *layer, const cw_pattern *pattern,
                           const cw_format *format)
{
    const bool is_property = pattern->space.graph && layer->origin && pattern->origin &&
                             strcmp(layer->origin, pattern->origin) == 0;
    return !is_property || format != &cw_format_geojson;
}

/* A run from a map would silently take the property of that name for the layer. */
static cw_status find_stale_property(const cw_pattern *pattern, const cw_format *format,
                                     bool *is_found)
{
    const bool is_map = format == &cw_format_geojson && cw_space_is_map(&pattern->space);
    for (size_t i = 0; is_map && i < pattern->space.layer_count; i++) {
        cw_layer *property = NULL;
        if (is_left_behind(pattern->space.layers[i], pattern, format))
            CW_TRY(cw_geojson_property(pattern, pattern->space.layers[i]->name, &property));
        *is_found |= property != NULL;
        cw_layer_release(property);
    }
    return CW_OK;
}

static cw_status list_layers(const cw_pattern *pattern, const cw_format *format,
                             cw_strings *settings)
{
    for (size_t i = 0; i < pattern->space.layer_count; i++) {
        const cw_layer *layer = pattern->space.layers[i];
        if (is_left_behind(layer, pattern, format))
            CW_TRY(cw_strings_take(settings, cw_sprintf("layer=%s=%s", layer->name,
                                                        layer->origin ? layer->origin : "FILE")));
    }
    return CW_OK;
}

static cw_status ask_for(const cw_destination *to, cw_severity severity, cw_strings *settings,
                         cw_diags *diags)
{
    char *listed = cw_strings_join(settings, ", ");
    if (!listed)
        return CW_ERR_MEMORY;
    cw_diags_add(diags, severity, CW_DIAG_RESUME_OPTIONS, cw_in_file(to->path),
                 "this %s does not hold all that the run depends on: %s", to->format->name, listed);
    free(listed);
    cw_remedy(diags, "to go on from it, give them again");
    for (size_t i = 0; i < settings->count; i++) {
        char *value = strchr(settings->items[i], '=');
        if (value)
            *value++ = '\0';
        cw_ask_for_setting(diags, settings->items[i], value);
    }
    return CW_OK;
}

/* A loss that would silently change the run gets a warning. That a matrix names no rule and no grid
 * is no surprise, so it gets only a note, and none on a stream. An apgcode gets neither: it names
 * an object in any phase, and is not a way to save a run. */
cw_status cw_tell_of_losses(const cw_destination *to, const cw_pattern *pattern, cw_diags *diags)
{
    const cw_holdings silent_losses =
        CW_HOLDS_POSITION | CW_HOLDS_GENERATION | CW_HOLDS_SEED | CW_HOLDS_INVERTED_CELLS;
    if (!to->format->read)
        return CW_OK;
    const cw_holdings held = held_of(to->format, pattern);
    const cw_holdings lost = needs_of(pattern) & ~held;
    warn_of_what_is_gone(to->format, pattern, lost, diags);
    name_lookup name;
    CW_TRY(follow_rule_name(to, pattern, &name));
    bool misleads =
        lost & silent_losses ||
        (lost & to->format->holds & CW_HOLDS_GRID && cw_grid_has_edges(&pattern->space.grid)) ||
        (name == FINDS_OTHER_RULE && held & CW_HOLDS_RULE);
    CW_TRY(find_stale_property(pattern, to->format, &misleads));
    if (to->format == &cw_format_apgcode || (!misleads && !to->path))
        return CW_OK;
    const bool by_path = name != FINDS_SAME_RULE || lost & CW_HOLDS_RULE_FILE;
    cw_strings settings = {0};
    cw_status status =
        by_path || lost & CW_HOLDS_RULE ? list_rule(pattern, by_path, &settings) : CW_OK;
    status = status == CW_OK ? list_layers(pattern, to->format, &settings) : status;
    status = status == CW_OK ? list_legend(pattern, to->format, &settings) : status;
    if (status == CW_OK && (misleads || lost & CW_HOLDS_GRID || settings.count > 0)) {
        status = list_settings(pattern, held, &settings);
        if (status == CW_OK)
            status = ask_for(to, misleads ? CW_WARNING : CW_NOTE, &settings, diags);
    }
    cw_strings_clear(&settings);
    return status;
}

const cw_format *cw_format_for_cells(const cw_pattern *pattern)
{
    if (pattern->space.graph && !is_map_on_other_grid(pattern))
        return &cw_format_geojson;
    return cw_pattern_is_tree(pattern) ? &cw_format_macrocell : &cw_format_rle;
}

const cw_format *cw_faithful_format(const cw_pattern *pattern)
{
    const cw_raster_notes *raster = pattern->notes.raster;
    if (raster && raster->georeference.is_known &&
        (raster->geo_key_lengths[0] || !raster->header[0]))
        return &cw_format_geotiff;
    if (raster && raster->header[0])
        return &cw_format_asc;
    const cw_format *format = cw_format_for_cells(pattern);
    return format == &cw_format_macrocell && cw_pattern_embedded_rule(pattern) ? &cw_format_rle
                                                                               : format;
}

bool cw_can_replace_input(const cw_format *format, const cw_loaded *loaded)
{
    const cw_pattern *pattern = &loaded->pattern;
    bool has_embedded_rule = false;
    for (size_t i = 0; i < pattern->rules.count; i++)
        has_embedded_rule |= pattern->rules.rules[i].embedded;
    return format == loaded->format && !loaded->has_unkept_parts &&
           (!has_embedded_rule || held_of(format, pattern) & CW_HOLDS_RULE_FILE);
}
