/* Patterns: making them and changing them. */
#include <stdlib.h>
#include <string.h>

#include "api/objects.h"
#include "input/read.h"
#include "job/job.h"
#include "pattern/measure.h"
#include "pattern/sample.h"
#include "pattern/summary.h"
#include "rule/aliases.h"

static cellwright_pattern *new_pattern(void)
{
    cellwright_pattern *pattern = calloc(1, sizeof *pattern);
    if (pattern)
        cw_loaded_init(&pattern->loaded);
    return pattern;
}

void cellwright_pattern_free(cellwright_pattern *pattern)
{
    if (!pattern)
        return;
    cw_loaded_clear(&pattern->loaded);
    free(pattern->given_rule);
    free(pattern);
}

cw_status cw_api_keep_given_rule(cw_loaded *loaded, char **kept)
{
    if (!loaded->overrides.rule.at)
        return CW_OK;
    CW_TRY(cw_set_string(kept, loaded->overrides.rule));
    loaded->overrides.rule = cw_slice_of(*kept);
    return CW_OK;
}

static cw_status learn_rule_string(cw_pattern *pattern, cw_diags *ignored)
{
    cw_rule *rule = NULL;
    cw_status status = cw_rule_from_string(cw_slice_of(pattern->rule), CW_NOWHERE, ignored, &rule);
    status = rule ? cw_pattern_learn_rule(pattern, rule) : status;
    cw_rule_free(rule);
    return status;
}

/* The true cells can be given out only if it is known whether the rule has B0, as only a string or
 * an alias for one can. Any other rule may be slow to load. */
static cw_status learn_of_b0(const cw_search *search, cw_loaded *loaded)
{
    cw_pattern *pattern = &loaded->pattern;
    cw_diags ignored = {0};
    cw_aliases aliases = {0};
    cw_status status = pattern->rule ? learn_rule_string(pattern, &ignored) : CW_OK;
    if (status != CW_ERR_MEMORY && pattern->rule && !pattern->traits.is_known) {
        status = cw_aliases_read(search->shipped, &ignored, &aliases);
        const char *meaning = cw_aliases_find(&aliases, cw_slice_of(pattern->rule));
        if (status == CW_OK && meaning && !cw_is_rule_path(cw_slice_of(meaning)))
            status = cw_learn_rule_of(search, loaded, &ignored);
    }
    cw_aliases_clear(&aliases);
    cw_diags_clear(&ignored);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

static cellwright_status hand_over(cellwright_context *context, cw_status status,
                                   cellwright_pattern **pattern)
{
    status = status == CW_OK ? learn_of_b0(&context->search, &(*pattern)->loaded) : status;
    if (status == CW_OK)
        status = cw_api_keep_given_rule(&(*pattern)->loaded, &(*pattern)->given_rule);
    if (status != CW_OK) {
        cellwright_pattern_free(*pattern);
        *pattern = NULL;
    }
    return cw_api_end(context, status);
}

cellwright_status cellwright_pattern_load(cellwright_context *context, const char *name,
                                          cellwright_pattern **pattern)
{
    cw_context_begin(context);
    *pattern = new_pattern();
    return hand_over(context,
                     *pattern ? cw_context_load_pattern(context, name, &(*pattern)->loaded)
                              : CW_ERR_MEMORY,
                     pattern);
}

cellwright_status cellwright_pattern_new(cellwright_context *context, cellwright_pattern **pattern)
{
    cw_context_begin(context);
    *pattern = new_pattern();
    return hand_over(context,
                     *pattern ? cw_make_pattern(context, &cw_format_matrix, &(*pattern)->loaded)
                              : CW_ERR_MEMORY,
                     pattern);
}

static cw_status copy_loaded(cw_loaded *copy, const cw_loaded *loaded)
{
    copy->format = loaded->format;
    copy->overrides = loaded->overrides;
    CW_TRY(cw_copy_string(&copy->folder, loaded->folder));
    return cw_pattern_copy(&copy->pattern, &loaded->pattern);
}

cellwright_status cellwright_pattern_copy(cellwright_context *context,
                                          const cellwright_pattern *pattern,
                                          cellwright_pattern **copy)
{
    cw_context_begin(context);
    *copy = new_pattern();
    return hand_over(context,
                     *copy ? copy_loaded(&(*copy)->loaded, &pattern->loaded) : CW_ERR_MEMORY, copy);
}

static cw_status parse(cellwright_context *context, cw_source *source, cw_loaded *loaded)
{
    cw_load_options options;
    CW_TRY(cw_load_settings(context, &options));
    options.legend = &context->legend;
    CW_TRY(cw_load_saved(source, &options, &context->diags, loaded));
    return cw_apply_overrides(context, loaded);
}

cellwright_status cellwright_pattern_parse(cellwright_context *context, const char *name,
                                           const void *bytes, size_t length,
                                           cellwright_pattern **pattern)
{
    cw_diags *diags = cw_context_begin(context);
    cw_source *source = NULL;
    *pattern = new_pattern();
    cw_status status = *pattern
                           ? cw_source_as_typed(name, (cw_slice){bytes, length}, diags, &source)
                           : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = parse(context, source, &(*pattern)->loaded);
    cw_source_free(source);
    return hand_over(context, status, pattern);
}

cw_status cw_api_check_area(cellwright_rect given, cw_diags *diags, cw_rect *area)
{
    *area = (cw_rect){given.x, given.y, given.width, given.height};
    if (area->width < 0 || area->height < 0)
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE, "an area cannot have a negative side");
    const bool fits = cw_is_coordinate(area->x) && cw_is_coordinate(area->y) &&
                      cw_rect_area(*area) <= CW_MAX_FLAT_CELLS;
    return cw_cells_explain(fits ? CW_OK : CW_ERR_LIMIT, CW_NOWHERE, diags);
}

void cw_api_read_row(const cellwright_layout *layout, const uint8_t *states, int64_t row,
                     uint8_t *into)
{
    const uint8_t *first = states + row * layout->row_stride;
    if (layout->column_stride == 1)
        memcpy(into, first, (size_t)layout->area.width);
    for (int64_t column = 0; layout->column_stride != 1 && column < layout->area.width; column++)
        into[column] = first[column * layout->column_stride];
}

static cw_status read_buffer(cellwright_layout layout, const uint8_t *states, cw_diags *diags,
                             cw_cells *cells)
{
    cw_rect area;
    CW_TRY(cw_api_check_area(layout.area, diags, &area));
    uint8_t *line = malloc(cw_rect_is_empty(area) ? 1 : (size_t)area.width);
    cw_status status = line ? CW_OK : CW_ERR_MEMORY;
    for (int64_t row = 0; status == CW_OK && area.width > 0 && row < area.height; row++) {
        cw_api_read_row(&layout, states, row, line);
        status = cw_cells_append(cells, area.x, area.y + row, line, (size_t)area.width);
    }
    free(line);
    return cw_cells_explain(status, CW_NOWHERE, diags);
}

static cw_status take_cells(cellwright_layout layout, const uint8_t *states, cw_diags *diags,
                            cw_loaded *loaded)
{
    const cw_rect area = {layout.area.x, layout.area.y, layout.area.width, layout.area.height};
    CW_TRY(read_buffer(layout, states, diags, &loaded->pattern.cells));
    loaded->format = &cw_format_rle;
    cw_pattern_frame_as_array(&loaded->pattern, area);
    return CW_OK;
}

cellwright_status cellwright_pattern_from_cells(cellwright_context *context, cellwright_rect area,
                                                const uint8_t *states, cellwright_pattern **pattern)
{
    return cellwright_pattern_from_buffer(
        context, (cellwright_layout){area, 1, (ptrdiff_t)area.width}, states, pattern);
}

cellwright_status cellwright_pattern_from_buffer(cellwright_context *context,
                                                 cellwright_layout layout, const uint8_t *states,
                                                 cellwright_pattern **pattern)
{
    cw_diags *diags = cw_context_begin(context);
    *pattern = new_pattern();
    return hand_over(
        context, *pattern ? take_cells(layout, states, diags, &(*pattern)->loaded) : CW_ERR_MEMORY,
        pattern);
}

static cw_status take_map(cw_source *source, const char *contiguity, const uint8_t *states,
                          size_t count, cw_diags *diags, cw_loaded *loaded)
{
    /* No property has an empty name, so none is taken for a state. */
    const cw_load_options options = {
        &cw_format_geojson,
        .reading = {.attribute = "", .contiguity = contiguity, .states_optional = true}};
    cw_pattern *pattern = &loaded->pattern;
    CW_TRY(cw_load_source(source, &options, diags, loaded));
    CW_TRY(cw_set_string(&pattern->notes.attribute, cw_slice_of("state")));
    return cw_pattern_set_node_states(pattern, states, count, diags);
}

cellwright_status cellwright_pattern_from_map(cellwright_context *context, const void *geojson,
                                              size_t length, const char *contiguity,
                                              const uint8_t *states, size_t count,
                                              cellwright_pattern **pattern)
{
    cw_diags *diags = cw_context_begin(context);
    cw_source *source = NULL;
    *pattern = new_pattern();
    cw_status status =
        *pattern ? cw_source_from_bytes("<map>", (cw_slice){geojson, length}, diags, &source)
                 : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = take_map(source, contiguity, states, count, diags, &(*pattern)->loaded);
    cw_source_free(source);
    return hand_over(context, status, pattern);
}

cellwright_status cellwright_pattern_from_graph(cellwright_context *context, const uint8_t *states,
                                                size_t count, const uint64_t *starts,
                                                const int64_t *neighbors,
                                                cellwright_pattern **pattern)
{
    cw_diags *diags = cw_context_begin(context);
    *pattern = new_pattern();
    if (!*pattern)
        return hand_over(context, CW_ERR_MEMORY, pattern);
    (*pattern)->loaded.format = &cw_format_summary;
    const cw_status status = cw_pattern_set_neighbor_lists(&(*pattern)->loaded.pattern, states,
                                                           count, starts, neighbors, diags);
    return hand_over(context, status, pattern);
}

/* This function and those after it change a copy, so that a failure leaves the pattern as it was.
 */
cellwright_status cellwright_pattern_set_grid(cellwright_context *context,
                                              cellwright_pattern *pattern, const char *grid)
{
    cw_diags *diags = cw_context_begin(context);
    cw_pattern copy;
    cw_pattern_init(&copy);
    cw_grid_choice choice;
    cw_status status = cw_grid_parse_choice(cw_slice_of(grid), CW_NOWHERE, diags, &choice);
    if (status == CW_OK)
        status = cw_pattern_copy(&copy, &pattern->loaded.pattern);
    if (status == CW_OK)
        status = cw_pattern_choose_grid(&copy, &choice, diags);
    if (status == CW_OK)
        cw_pattern_swap(&pattern->loaded.pattern, &copy);
    cw_pattern_clear(&copy);
    return cw_api_end(context, status);
}

cellwright_status cellwright_pattern_transform(cellwright_context *context,
                                               cellwright_pattern *pattern)
{
    cw_diags *diags = cw_context_begin(context);
    cw_loaded changed = pattern->loaded; /* borrows all but the pattern */
    cw_pattern_init(&changed.pattern);
    if (cw_setting(context, CW_SET_RULE))
        changed.overrides = (cw_overrides){.rule = cw_slice_of(cw_setting(context, CW_SET_RULE))};
    cw_renaming renaming;
    cw_status status = cw_pattern_copy(&changed.pattern, &pattern->loaded.pattern);
    status = status == CW_OK ? cw_transform_as_set(context, &changed, &renaming) : status;
    if (status == CW_OK && !cw_renaming_is_identity(&renaming))
        status = cw_pattern_rename(&changed.pattern, &renaming, diags);
    if (status == CW_OK)
        cw_pattern_swap(&pattern->loaded.pattern, &changed.pattern);
    cw_pattern_clear(&changed.pattern);
    return cw_api_end(context, status);
}

cellwright_status cellwright_pattern_set_generation(cellwright_context *context,
                                                    cellwright_pattern *pattern,
                                                    uint64_t generation)
{
    cw_context_begin(context);
    cw_number_set_uint64(pattern->loaded.pattern.moment.generation, generation);
    return CELLWRIGHT_OK;
}

cellwright_status cellwright_pattern_set_outside(cellwright_context *context,
                                                 cellwright_pattern *pattern,
                                                 cellwright_layout layout, const uint8_t *flags)
{
    cw_diags *diags = cw_context_begin(context);
    cw_pattern copy;
    cw_pattern_init(&copy);
    cw_status status = cw_pattern_need_grid(&pattern->loaded.pattern, "a mask", diags);
    status = status == CW_OK ? cw_pattern_copy(&copy, &pattern->loaded.pattern) : status;
    status = status == CW_OK ? cw_pattern_flatten(&copy, diags) : status;
    cw_cells_clear(&copy.space.outside);
    status = status == CW_OK ? read_buffer(layout, flags, diags, &copy.space.outside) : status;
    for (size_t i = 0; i < copy.space.outside.state_count; i++)
        copy.space.outside.states[i] = copy.space.outside.states[i] != 0;
    status =
        status == CW_OK ? cw_cells_erase(&copy.cells, &copy.space.outside, &(bool){false}) : status;
    if (status == CW_OK)
        cw_pattern_swap(&pattern->loaded.pattern, &copy);
    cw_pattern_clear(&copy);
    return cw_api_end(context, status);
}

cellwright_status cellwright_pattern_step(cellwright_context *context, cellwright_pattern *pattern,
                                          const cellwright_rule *rule, uint64_t steps)
{
    cw_diags *diags = cw_context_begin(context);
    mpz_t count;
    mpz_init(count);
    cw_number_set_uint64(count, steps);
    cw_world *world;
    cw_status status =
        cw_api_create_world(context, rule, &pattern->loaded.pattern,
                            (cw_world_options){.watcher = cw_context_watcher(context)}, &world);
    if (status == CW_OK)
        status = cw_world_reach(world, count, diags);
    if (status == CW_OK || status == CW_ERR_STOPPED)
        cw_pattern_swap(&pattern->loaded.pattern, cw_world_pattern(world));
    cw_world_free(world);
    mpz_clear(count);
    return cw_api_end(context, status);
}
