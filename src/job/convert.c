/* The job of the command `convert`. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "authoring/compile/embed.h"
#include "base/dictionary.h"
#include "base/number.h"
#include "behaviour/collection/catalogue.h"
#include "job/batch.h"
#include "os/path.h"
#include "world/transform.h"

static cw_status read_turns(cw_context *context, cw_turn *turn)
{
    int64_t quarters = 0;
    for (size_t i = 0; i < context->settings[CW_SET_ROTATE].count; i++) {
        const char *degrees = context->settings[CW_SET_ROTATE].items[i];
        int64_t angle;
        if (!cw_slice_integer(cw_slice_of(degrees), &angle) || angle % 90 != 0)
            return cw_usage_error(context, "--rotate takes 90, 180 or 270, not '%s'", degrees);
        quarters += 4 + angle / 90 % 4;
    }
    static const cw_turn rotations[] = {0, CW_TURN_90, CW_TURN_180, CW_TURN_270};
    *turn = rotations[quarters % 4];
    for (size_t i = 0; i < context->settings[CW_SET_FLIP].count; i++) {
        const cw_slice axis = cw_slice_of(context->settings[CW_SET_FLIP].items[i]);
        if (!cw_slice_is_any_case(axis, "x") && !cw_slice_is_any_case(axis, "y"))
            return cw_usage_error(context, "--flip takes x or y, not '%s'", axis.at);
        *turn ^= cw_slice_is_any_case(axis, "x") ? CW_FLIP_X : CW_FLIP_Y;
    }
    return CW_OK;
}

static cw_status read_transformation(cw_context *context, cw_transformation *asked)
{
    int64_t move[2] = {0};
    CW_TRY(cw_coordinates_setting(context, CW_SET_MOVE, CW_COUNT(move), move));
    *asked = (cw_transformation){
        .dx = move[0], .dy = move[1], .lossy = cw_setting(context, CW_SET_LOSSY) != NULL};
    CW_TRY(cw_crop_setting(context, &asked->crop));
    return read_turns(context, &asked->turn);
}

/* Other programs do not know our aliases, so a rule that is given gets its true name if it is
 * found. Cells with no position go where a run would put them. */
static cw_status settle_rule(cw_context *context, cw_loaded *loaded)
{
    cw_pattern *pattern = &loaded->pattern;
    const bool embeds = cw_setting(context, CW_SET_EMBED_RULE) != NULL;
    const bool is_given = cw_setting(context, CW_SET_RULE) != NULL;
    cw_rule *rule = NULL;
    if (embeds)
        CW_TRY(cw_open_rule_of(&context->search, loaded, &context->diags, &rule));
    else if (is_given ||
             (pattern->rule && !pattern->placed && cw_grid_is_finite(&pattern->space.grid)))
        CW_TRY(cw_try_rule_of(&context->search, loaded, &context->diags, &rule));
    cw_status status = rule ? cw_pattern_place_for_rule(pattern, rule, &context->diags) : CW_OK;
    if (status == CW_OK && rule && (embeds || is_given))
        status = embeds ? cw_embed_for_golly(pattern, rule, &context->diags)
                        : cw_name_rule(pattern, rule);
    cw_rule_free(rule);
    return status;
}

cw_status cw_transform_as_set(cw_context *context, cw_loaded *loaded, cw_renaming *renaming)
{
    cw_transformation asked;
    CW_TRY(read_transformation(context, &asked));
    cw_legend legend = {.search = &context->search, .request = cw_loaded_rule_request(loaded)};
    const cw_status status = cw_renaming_setting(context, &legend, &legend, renaming);
    cw_legend_clear(&legend);
    CW_TRY(status);
    CW_TRY(settle_rule(context, loaded));
    return cw_transform(&context->search, loaded, &asked, &context->diags);
}

static cw_status convert_loaded(cw_context *context, cw_loaded *loaded, const char *path)
{
    cw_renaming renaming;
    CW_TRY(cw_save_settings(context, path, loaded->format, &(cw_save_options){0}));
    CW_TRY(cw_transform_as_set(context, loaded, &renaming));
    return cw_write_pattern(context, path, loaded, &renaming);
}

static cw_status convert_one(cw_context *context)
{
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    cw_status status = cw_context_load_pattern(context, context->operands.items[0], &loaded);
    if (status == CW_OK)
        status = convert_loaded(context, &loaded, cw_setting(context, CW_SET_OUTPUT));
    cw_loaded_clear(&loaded);
    return status;
}

typedef struct {
    cw_save_options options;
    cw_strings originals; /* for --unique: the first input with each key, */
    cw_dictionary keys;   /* and its number among those */
} folder_conversion;

static const char *extension_for(const cw_context *context, const cw_format *format)
{
    const cw_slice style =
        cw_slice_of(cw_setting(context, CW_SET_STYLE) ? cw_setting(context, CW_SET_STYLE) : "");
    if (cw_slice_is_any_case(style, "csv") || cw_slice_is_any_case(style, "semicolons"))
        return ".csv";
    if (cw_slice_is_any_case(style, "json") || cw_slice_is_any_case(style, "booleans") ||
        format == &cw_format_summary)
        return ".json";
    return format == &cw_format_populations ? ".csv" : format->extensions[0];
}

/* With no format asked for, a file keeps its name, unless that is not one of a pattern. */
static char *output_name(const cw_batch *batch, const char *name, const char *input)
{
    (void)input;
    const cw_context *context = batch->context;
    const cw_save_options *options = &((const folder_conversion *)batch->data)->options;
    const cw_format *format = options->format;
    if (!format && cw_format_of_path(name))
        return strdup(name);
    return cw_sprintf("%.*s%s%s", (int)(cw_path_inner_extension(name).at - name), name,
                      extension_for(context, format ? format : &cw_format_rle),
                      options->compresses ? ".gz" : "");
}

/* Only a macrocell file, or one that is packed, can be so much smaller than its cells. */
static void warn_of_growth(cw_context *context, const char *from, const char *to)
{
    enum { LEAST_BYTES = 4 << 20, TIMES = 20 };
    struct stat input = {0};
    struct stat output;
    stat(from, &input); /* a member of an archive has no size of its own */
    if (stat(to, &output) != 0 || output.st_size < LEAST_BYTES ||
        output.st_size / TIMES < input.st_size || cw_format_of_path(to) == &cw_format_macrocell)
        return;
    cw_warn(&context->diags, CW_DIAG_LARGE_OUTPUT, cw_in_file(from), "it has become %s as '%s'",
            cw_size_text((size_t)output.st_size).text, to);
    cw_remedy(&context->diags, "--to mc keeps a large, regular pattern small");
}

static cw_status find_original(cw_batch *batch, const char *input, const cw_loaded *loaded,
                               bool *is_duplicate)
{
    folder_conversion *self = batch->data;
    cw_pattern_key key;
    size_t first;
    CW_TRY(cw_find_key(&batch->context->search, loaded, cw_context_watcher(batch->context), &key));
    *is_duplicate = cw_dictionary_get(&self->keys, cw_slice_of(key.text), &first);
    if (!*is_duplicate) {
        CW_TRY(cw_strings_add(&self->originals, cw_slice_of(input)));
        return cw_dictionary_put(&self->keys, cw_slice_of(key.text), self->originals.count - 1);
    }
    batch->duplicates++;
    FILE *results = batch->context->console.results;
    cw_put_visible(cw_slice_of(input), results);
    fputs("\tis the same as\t", results);
    cw_put_visible(cw_slice_of(self->originals.items[first]), results);
    fputc('\n', results);
    return CW_OK;
}

static cw_status convert_named(cw_batch *batch, const char *input, const char *output)
{
    cw_context *context = batch->context;
    bool is_duplicate = false;
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    cw_status status = cw_context_load_pattern(context, input, &loaded);
    if (status == CW_OK && cw_setting(context, CW_SET_UNIQUE))
        status = find_original(batch, input, &loaded, &is_duplicate);
    if (status == CW_OK && !is_duplicate)
        status = cw_batch_make_folders(context, output);
    if (status == CW_OK && !is_duplicate)
        status = convert_loaded(context, &loaded, output);
    if (status == CW_OK && !is_duplicate)
        warn_of_growth(context, input, output);
    cw_loaded_clear(&loaded);
    return status;
}

static cw_status convert_many(cw_context *context)
{
    folder_conversion self = {0};
    CW_TRY(cw_save_settings(context, NULL, NULL, &self.options));
    const cw_status status = cw_run_batch(
        &(cw_batch){context, "converted", cw_find_patterns, output_name, convert_named, &self, 0});
    cw_strings_clear(&self.originals);
    cw_dictionary_clear(&self.keys);
    return status;
}

static cw_status convert(cw_context *context)
{
    CW_TRY(read_transformation(context, &(cw_transformation){0})); /* a fault is told only once */
    const char *folder = cw_setting(context, CW_SET_OUT_DIR);
    if (!folder && cw_setting(context, CW_SET_UNIQUE))
        return cw_usage_error(context, "--unique goes with --out-dir");
    if (!folder && (context->operands.count > 1 || cw_path_is_folder(context->operands.items[0]))) {
        const cw_status status = cw_usage_error(context, "several patterns need --out-dir");
        if (context->operands.count == 2 && access(context->operands.items[1], F_OK) != 0)
            cw_remedy(&context->diags, "to write to '%s', put -o before it",
                      context->operands.items[1]);
        return status;
    }
    return folder ? convert_many(context) : convert_one(context);
}

const cw_job cw_job_convert = {
    .name = "convert",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .settings = {CW_FILE_SETTINGS,  CW_SET_RULE,    CW_SET_GRID,   CW_SET_POSITION,
                 CW_SET_GENERATION, CW_SET_FORCE,   CW_SET_COLORS, CW_SET_ATTRIBUTE,
                 CW_SET_CROP,       CW_SET_ROTATE,  CW_SET_FLIP,   CW_SET_MOVE,
                 CW_SET_OUTPUT,     CW_SET_OUT_DIR, CW_SET_UNIQUE, CW_SET_TO,
                 CW_SET_STYLE,      CW_SET_MAP,     CW_SET_LOSSY,  CW_SET_EMBED_RULE},
    .perform = convert,
};
