#include "context/inputs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "format/layers.h"
#include "os/path.h"
#include "rule/parameters.h"

cw_status cw_number_setting(cw_context *context, cw_setting_id option, unsigned long least,
                            mpz_t value)
{
    const char *text = cw_setting(context, option);
    if (!text || (cw_number_parse(cw_slice_of(text), value) && mpz_cmp_ui(value, least) >= 0))
        return CW_OK;
    return cw_usage_error(context,
                          "--%s takes a whole number from %lu up, such as 1000, 1e9 or 2^20, not "
                          "'%s'; the limit is %d bits",
                          cw_setting_name(option), least, text, CW_MAX_NUMBER_BITS);
}

cw_status cw_count_setting(cw_context *context, cw_setting_id option, uint64_t least, uint64_t most,
                           uint64_t *value)
{
    const char *text = cw_setting(context, option);
    if (!text)
        return CW_OK;
    mpz_t number;
    mpz_init(number);
    int64_t small = 0;
    const bool fits =
        cw_number_parse(cw_slice_of(text), number) && cw_number_get_int64(number, &small);
    mpz_clear(number);
    *value = (uint64_t)small;
    if (fits && *value >= least && *value <= most)
        return CW_OK;
    return cw_usage_error(context,
                          "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                          cw_setting_name(option), least, most, text);
}

cw_status cw_threads_setting(cw_context *context, unsigned *threads)
{
    uint64_t count = context->stepping.threads;
    CW_TRY(cw_count_setting(context, CW_SET_THREADS, 1, CW_MAX_THREADS, &count));
    *threads = (unsigned)count;
    return CW_OK;
}

cw_status cw_coordinates_setting(cw_context *context, cw_setting_id option, size_t count,
                                 int64_t values[])
{
    const char *text = cw_setting(context, option);
    cw_slice rest = cw_slice_of(text ? text : "");
    for (size_t i = 0; text && i < count; i++) {
        const cw_slice number = i + 1 < count ? cw_take_until(&rest, ',') : rest;
        if (!cw_slice_integer(number, &values[i]) || !cw_is_coordinate(values[i]))
            return cw_usage_error(context,
                                  "--%s takes %s, each a whole number within 2^60, not '%s'",
                                  cw_setting_name(option), count == 2 ? "X,Y" : "X,Y,W,H", text);
    }
    return CW_OK;
}

cw_status cw_symbols_setting(cw_context *context, cw_slice *symbols)
{
    const char *given = cw_setting(context, CW_SET_SYMBOLS);
    *symbols = cw_slice_of(given ? given : "");
    const char *fault = given ? cw_symbols_fault(*symbols) : NULL;
    return fault ? cw_usage_error(context, "--symbols: %s", fault) : CW_OK;
}

cw_status cw_load_settings(cw_context *context, cw_load_options *options)
{
    *options =
        (cw_load_options){.reading = {.alive = cw_setting(context, CW_SET_ALIVE),
                                      .colors = cw_setting(context, CW_SET_COLORS),
                                      .attribute = cw_setting(context, CW_SET_ATTRIBUTE),
                                      .contiguity = cw_setting(context, CW_SET_CONTIGUITY),
                                      .states_optional = cw_setting(context, CW_SET_ONTO) != NULL}};
    CW_TRY(cw_contiguity_parse(options->reading.contiguity, CW_NOWHERE, &context->diags,
                               &(bool){false}));
    CW_TRY(cw_symbols_setting(context, &options->reading.symbols));
    const char *from = cw_setting(context, CW_SET_FROM);
    return from ? cw_format_named(from, &context->diags, &options->format) : CW_OK;
}

cw_status cw_overrides_settings(cw_context *context, cw_overrides *overrides)
{
    *overrides = (cw_overrides){.layers = &context->settings[CW_SET_LAYER]};
    if (cw_setting(context, CW_SET_RULE))
        overrides->rule = cw_slice_of(cw_setting(context, CW_SET_RULE));
    const char *grid = cw_setting(context, CW_SET_GRID);
    return grid ? cw_grid_parse_choice(cw_slice_of(grid), CW_NOWHERE, &context->diags,
                                       &overrides->grid)
                : CW_OK;
}

cw_status cw_apply_overrides(cw_context *context, cw_loaded *loaded)
{
    cw_overrides overrides;
    CW_TRY(cw_overrides_settings(context, &overrides));
    CW_TRY(cw_loaded_override(loaded, &overrides, &context->diags));
    CW_TRY(cw_load_layers(&loaded->pattern, overrides.layers, &context->diags));
    CW_TRY(cw_number_setting(context, CW_SET_GENERATION, 0, loaded->pattern.moment.generation));
    int64_t corner[2] = {0};
    CW_TRY(cw_coordinates_setting(context, CW_SET_POSITION, CW_COUNT(corner), corner));
    return cw_setting(context, CW_SET_POSITION)
               ? cw_pattern_put_at(&loaded->pattern, corner[0], corner[1], &context->diags)
               : CW_OK;
}

cw_status cw_context_load_pattern(cw_context *context, const char *name, cw_loaded *loaded)
{
    cw_load_options options;
    CW_TRY(cw_load_settings(context, &options));
    const char *rule = cw_setting(context, CW_SET_RULE);
    if (strcmp(name, "-") == 0 && rule && strcmp(rule, "-") == 0)
        return cw_usage_error(context,
                              "the pattern and the rule cannot both come from standard input");
    /* The pattern's rule is looked for beside it. */
    char *folder = cw_path_folder(name);
    cw_legend legend = {
        .search = rule ? &context->search : NULL,
        .request = {cw_split_grid_suffix(cw_slice_of(rule ? rule : ""), &(cw_slice){0}),
                    .path_base = ".", .beside = {folder}}};
    options.legend = &legend;
    const cw_status status =
        folder ? cw_open_pattern(&context->search, name, &options, &context->diags, loaded)
               : CW_ERR_MEMORY;
    cw_legend_clear(&legend);
    free(folder);
    CW_TRY(status);
    return cw_apply_overrides(context, loaded);
}

cw_status cw_context_load_rule(const cw_context *context, const char *name, cw_rule_reading reading,
                               cw_diags *diags, cw_rule **rule)
{
    return cw_open_rule(&context->search, name, ".", reading, diags, rule);
}

cw_status cw_renaming_setting(cw_context *context, cw_legend *old, cw_legend *new,
                              cw_renaming *renaming)
{
    *renaming = cw_renaming_identity();
    for (size_t i = 0; i < context->settings[CW_SET_MAP].count; i++)
        CW_TRY(cw_renaming_parse(cw_slice_of(context->settings[CW_SET_MAP].items[i]), old, new,
                                 &context->diags, renaming));
    return CW_OK;
}

cw_status cw_world_settings(cw_context *context, cw_world_options *options)
{
    CW_TRY(cw_threads_setting(context, &options->threads));
    options->memory = context->stepping.memory;
    options->seed = context->stepping.seed;
    options->has_seed = context->stepping.has_seed || cw_setting(context, CW_SET_SEED);
    CW_TRY(cw_count_setting(context, CW_SET_SEED, 0, INT64_MAX - 1, &options->seed));
    options->kernel = cw_setting(context, CW_SET_KERNEL);
    options->instruction_set = cw_setting(context, CW_SET_ISA);
    if (cw_setting(context, CW_SET_LITERAL_B0) && cw_setting(context, CW_SET_GOLLY_B0))
        return cw_usage_error(context, "give --literal-b0 or --golly-b0, not both");
    options->b0 = cw_setting(context, CW_SET_LITERAL_B0) ? CW_B0_AS_WRITTEN
                  : cw_setting(context, CW_SET_GOLLY_B0) ? CW_B0_AS_IN_GOLLY
                                                         : CW_B0_AS_HELD;
    options->engine = cw_setting(context, CW_SET_ENGINE);
    const char *memory = cw_setting(context, CW_SET_MEMORY);
    if (memory && !cw_size_parse(cw_slice_of(memory), &options->memory))
        return cw_usage_error(context, "--memory takes a size such as 500M or 2G, not '%s'",
                              memory);
    return CW_OK;
}

cw_status cw_context_open_world(cw_context *context, const char *pattern, cw_world_options options,
                                cw_world **world)
{
    *world = NULL;
    CW_TRY(cw_world_settings(context, &options));
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    loaded.format = &cw_format_rle;
    cw_status status = pattern ? cw_context_load_pattern(context, pattern, &loaded)
                               : cw_apply_overrides(context, &loaded);
    if (status == CW_OK)
        status = cw_world_open(&context->search, &loaded, &options, &context->diags, world);
    cw_loaded_clear(&loaded);
    return status;
}

cw_status cw_real_setting(cw_context *context, cw_setting_id option, double least, double most,
                          double *value)
{
    const char *text = cw_setting(context, option);
    if (!text)
        return CW_OK;
    cw_slice number = cw_slice_of(text);
    if (most == 100 && number.length > 0 && number.at[number.length - 1] == '%')
        number.length--;
    if (cw_decimal_parse(number, value) && *value >= least && *value <= most)
        return CW_OK;
    return cw_usage_error(context, "--%s takes a number from %g to %g, not '%s'",
                          cw_setting_name(option), least, most, text);
}

cw_status cw_rule_seen_from_suite(const char *rule, const char *suite_path, char **named)
{
    cw_slice suffix;
    const cw_slice file = cw_split_grid_suffix(cw_slice_of(rule), &suffix);
    const bool is_relative = suite_path && cw_is_rule_path(file) && rule[0] != '/';
    char *folder = is_relative ? cw_path_folder(suite_path) : strdup(".");
    const cw_slice bare = cw_split_parameters(file, NULL);
    char *path = folder ? cw_slice_copy(bare) : NULL;
    char *way = path ? cw_path_seen_from(folder, path) : NULL;
    /* Without a folder or a rule's extension, a path would be taken for a rule's name. */
    const bool needs_folder = way && cw_is_rule_path(file) && !cw_is_rule_path(cw_slice_of(way));
    *named = way ? cw_sprintf("%s%s%s", needs_folder ? "./" : "", way, rule + bare.length) : NULL;
    free(way);
    free(path);
    free(folder);
    return *named ? CW_OK : CW_ERR_MEMORY;
}

cw_status cw_crop_setting(cw_context *context, cw_rect *area)
{
    int64_t sides[4] = {0};
    if (!cw_setting(context, CW_SET_CROP))
        return CW_OK;
    CW_TRY(cw_coordinates_setting(context, CW_SET_CROP, CW_COUNT(sides), sides));
    *area = (cw_rect){sides[0], sides[1], sides[2], sides[3]};
    return cw_rect_is_empty(*area)
               ? cw_usage_error(context, "--crop needs a width and a height of at least 1")
               : CW_OK;
}

cw_status cw_size_setting(cw_context *context, cw_rect *frame)
{
    const char *text = cw_setting(context, CW_SET_SIZE);
    if (!text)
        return CW_OK;
    cw_slice rest = cw_slice_of(text);
    const bool has_width = cw_take_integer(&rest, &frame->width);
    frame->height = frame->width;
    const bool has_height =
        rest.length == 0 || ((cw_take_prefix(&rest, "x") || cw_take_prefix(&rest, ",")) &&
                             cw_slice_integer(rest, &frame->height));
    if (has_width && has_height && !cw_rect_is_empty(*frame) &&
        CW_MAX(frame->width, frame->height) <= CW_MAX_GRID_SIDE)
        return CW_OK;
    return cw_usage_error(context,
                          "--size takes columns and rows from 1 to %d, such as 80x50, not '%s'",
                          CW_MAX_GRID_SIDE, text);
}

cw_status cw_shard_setting(cw_context *context, unsigned *shard, unsigned *shards)
{
    const char *text = cw_setting(context, CW_SET_SHARD);
    cw_slice rest = cw_slice_of(text ? text : "1/1");
    int64_t number;
    int64_t count;
    if (!cw_slice_integer(cw_take_until(&rest, '/'), &number) || !cw_slice_integer(rest, &count) ||
        number < 1 || number > count || count > INT32_MAX)
        return cw_usage_error(context, "--shard takes I/N, with I from 1 to N, not '%s'", text);
    *shard = (unsigned)number - 1;
    *shards = (unsigned)count;
    return CW_OK;
}
