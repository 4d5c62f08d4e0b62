#include "format/load.h"

#include <stdlib.h>
#include <string.h>

#include "format/apgcode.h"
#include "format/archive.h"
#include "format/matrix/matrix.h"
#include "format/notes.h"
#include "format/raster/georeference.h"
#include "format/remarks.h"
#include "format/rle/header.h"
#include "input/read.h"
#include "os/path.h"
#include "os/zip.h"
#include "rule/parameters.h"
#include "rule/string/rulestring.h"

void cw_loaded_init(cw_loaded *loaded)
{
    *loaded = (cw_loaded){0};
    cw_pattern_init(&loaded->pattern);
}

void cw_loaded_clear(cw_loaded *loaded)
{
    cw_pattern_clear(&loaded->pattern);
    free(loaded->folder);
    loaded->folder = NULL;
}

static cw_status refuse_unknown(const cw_source *source, cw_diags *diags)
{
    cw_slice text = cw_slice_trim(cw_source_text(source));
    const cw_slice line = cw_take_until(&text, '\n');
    cw_error(diags, CW_DIAG_UNKNOWN_FORMAT, cw_at(source, line),
             "this is not a pattern in any known format");
    if (cw_slice_starts(line, "<"))
        return cw_remedy(diags, "it looks like a web page; did the download fail?");
    if (cw_slice_starts(line, "@"))
        return cw_advise(diags, CW_ADVICE_GIVE_AS_RULE, NULL);
    return cw_advise(diags, CW_ADVICE_NAME_FORMAT, NULL);
}

/* Makes a rule string canonical. Any other name is left as it is, since a pattern can be converted
 * even if its rule cannot be found. */
static cw_status tidy_rule_string(cw_pattern *pattern)
{
    cw_rulestring rule;
    if (!pattern->rule || !cw_is_rulestring(cw_slice_of(pattern->rule), &rule))
        return CW_OK;
    char canonical[CW_RULESTRING_SIZE];
    cw_rulestring_format(&rule, canonical);
    pattern->many_states = rule.n_states > 2;
    return cw_set_string(&pattern->rule, cw_slice_of(canonical));
}

static cw_status name_rule(cw_pattern *pattern, cw_slice text)
{
    cw_slice parameters;
    text = cw_split_parameters(text, &parameters);
    CW_TRY(cw_set_string(&pattern->rule, text));
    char *name = cw_name_with_parameters(cw_is_rule_path(text) ? cw_path_stem(pattern->rule) : text,
                                         parameters);
    free(pattern->rule);
    pattern->rule = name;
    return !name ? CW_ERR_MEMORY : cw_is_rule_path(text) ? CW_OK : tidy_rule_string(pattern);
}

cw_rule_request cw_loaded_rule_request(const cw_loaded *loaded)
{
    const cw_overrides *given = &loaded->overrides;
    cw_rule_request request = {.text =
                                   cw_split_grid_suffix(cw_slice_trim(given->rule), &(cw_slice){0}),
                               .place = given->rule_place,
                               .path_base = given->path_base ? given->path_base : ".",
                               .beside = {given->folder, loaded->folder},
                               .bundle = &loaded->pattern.rules};
    if (request.text.length == 0) {
        request.text = cw_slice_of(cw_pattern_rule(&loaded->pattern));
        request.place = cw_in_file(loaded->pattern.origin);
        request.spelling = cw_slice_of(loaded->rule_spelling);
        request.path_base = NULL;
    }
    return request;
}

cw_status cw_loaded_override(cw_loaded *loaded, const cw_overrides *overrides, cw_diags *diags)
{
    cw_pattern *pattern = &loaded->pattern;
    cw_slice suffix = {0};
    const cw_slice rule = cw_split_grid_suffix(cw_slice_trim(overrides->rule), &suffix);
    cw_grid_choice grid = {.given = suffix.at != NULL};
    CW_TRY(cw_grid_parse(suffix, overrides->rule_place, diags, &grid.grid));
    CW_TRY(
        cw_pattern_choose_grid(pattern, overrides->grid.given ? &overrides->grid : &grid, diags));

    loaded->overrides = *overrides;
    const cw_placement placement = cw_pattern_placement(pattern);
    CW_TRY(rule.length > 0 ? name_rule(pattern, rule) : CW_OK);
    return placement == cw_pattern_placement(pattern)
               ? CW_OK
               : cw_pattern_set_grid(pattern, &pattern->space.grid, diags);
}

static bool recognises(const cw_format *format, const cw_source *source)
{
    return format->recognise && (format->reads_binary || !source->is_binary) &&
           format->recognise(source);
}

const cw_format *cw_recognise_format(const cw_source *source)
{
    const cw_format *const *each = cw_formats;
    while (*each && !recognises(*each, source))
        each++;
    return *each;
}

/* Whether the file has parts that writing the pattern back would lose: a wrapper, text that the
 * reader skipped with a warning, other frames of a timeline, a title in a format with no comments,
 * or details of a raster. */
static bool has_unkept_parts(const cw_source *source, const cw_loaded *loaded,
                             const cw_diags *diags, size_t first)
{
    const bool has_comments = loaded->format->holds & CW_HOLDS_COMMENTS;
    const cw_raster_notes *raster = loaded->pattern.notes.raster;
    bool found = source->repairs & CW_REPAIRED_WRAPPER || (raster && raster->has_unkept_parts) ||
                 (!has_comments && loaded->pattern.notes.comments.count > 0);
    for (size_t i = first; i < diags->count; i++)
        found |= diags->items[i].code == CW_DIAG_SEVERAL_INPUTS ||
                 (diags->items[i].code == CW_DIAG_SKIPPED_TEXT &&
                  (!has_comments || diags->items[i].severity == CW_WARNING));
    return found;
}

cw_status cw_load_source(const cw_source *source, const cw_load_options *options, cw_diags *diags,
                         cw_loaded *loaded)
{
    loaded->format = options->format ? options->format : cw_recognise_format(source);
    if (!loaded->format)
        return refuse_unknown(source, diags);
    if (!loaded->format->read)
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE, "%s can be written but not read",
                        loaded->format->name);
    if (source->is_binary && !loaded->format->reads_binary)
        return cw_error(diags, CW_DIAG_NOT_TEXT, cw_in_file(source->name),
                        "this is a binary raster, and not %s", loaded->format->name);
    cw_pattern *pattern = &loaded->pattern;
    CW_TRY(cw_set_string(&pattern->origin, cw_slice_of(source->name)));
    CW_TRY(cw_copy_string(&pattern->notes.attribute, options->reading.attribute));
    const size_t said_before = diags->count;
    CW_TRY(loaded->format->read(
        &(cw_reading){source, &options->reading, diags, pattern, options->layer}));
    loaded->has_unkept_parts = has_unkept_parts(source, loaded, diags, said_before);
    if (source->rule)
        CW_TRY(cw_read_embedded_rule(
            &(cw_reading){source->rule, &options->reading, diags, pattern, NULL},
            cw_source_text(source->rule)));
    if (pattern->rule && strchr(pattern->rule, ':'))
        return cw_error(diags, CW_DIAG_BAD_PATTERN, cw_in_file(source->name),
                        "the name of its rule, '%.*s', has a ':', which would start a grid",
                        CW_SHOW(cw_slice_of(pattern->rule)));
    const bool is_short = pattern->rule && strlen(pattern->rule) < sizeof loaded->rule_spelling;
    snprintf(loaded->rule_spelling, sizeof loaded->rule_spelling, "%s",
             is_short ? pattern->rule : "");
    CW_TRY(tidy_rule_string(pattern));
    CW_TRY(cw_pattern_set_grid(pattern, &pattern->space.grid, diags));
    return cw_read_remarks(loaded->format, pattern, diags);
}

/* Whether the source is clearly in a format that is no picture. */
static bool has_structure(const cw_source *source)
{
    for (const cw_format *const *each = cw_formats; *each != &cw_format_plaintext; each++)
        if (recognises(*each, source))
            return true;
    return cw_slice_only((cw_slice){source->text, CW_MIN(source->length, (size_t)4096)},
                         "0123456789,;[]{} \t\n");
}

cw_status cw_load_saved(cw_source *source, const cw_load_options *options, cw_diags *diags,
                        cw_loaded *loaded)
{
    if (source->is_binary)
        return cw_load_source(source, options, diags, loaded);
    cw_load_options drawn = *options;
    cw_slice *symbols = &drawn.reading.symbols;
    if (options->format && options->format != &cw_format_matrix)
        *symbols = (cw_slice){0};
    else if (symbols->length == 0 && options->legend && !has_structure(source) &&
             cw_legend_appearance(options->legend))
        *symbols = options->legend->known->symbols;
    CW_TRY(options->legend ? options->legend->status : CW_OK);
    const bool is_bare = symbols->length > 0 && cw_is_drawn_in(source, *symbols);
    CW_TRY(is_bare ? CW_OK : cw_source_take_from_post(source, diags));
    /* If the user gave the symbols, one row in them is enough, so that a typo in another is
     * reported. */
    const bool is_meant = options->reading.symbols.length > 0 && symbols->length > 0 &&
                          !has_structure(source) && cw_first_row_in(source, *symbols);
    if (is_bare || is_meant || (symbols->length > 0 && cw_is_drawn_in(source, *symbols)))
        drawn.format = &cw_format_matrix;
    else
        *symbols = (cw_slice){0};
    return cw_load_source(source, &drawn, diags, loaded);
}

/* Takes the source over. */
static cw_status load_and_free(cw_source *source, const cw_load_options *options, cw_diags *diags,
                               cw_loaded *loaded)
{
    const cw_status status = cw_load_saved(source, options, diags, loaded);
    cw_source_free(source);
    return status;
}

/* `member` is NULL unless the path went on past the file, into an archive. */
static cw_status read_source(const char *path, const char *member, cw_diags *diags,
                             cw_loaded *loaded, cw_source **source)
{
    cw_buffer buffer = {0};
    cw_status status = cw_file_read(path, diags, &buffer);
    if (status == CW_OK && !member && !cw_is_zip(cw_buffer_slice(&buffer)))
        return cw_source_as_saved(cw_input_name(path), buffer, diags, source);
    if (status == CW_OK)
        status = cw_archive_read(cw_input_name(path), cw_buffer_slice(&buffer), member, diags,
                                 source, &loaded->pattern.rules);
    free(buffer.bytes);
    return status;
}

cw_status cw_load_file(const char *path, const cw_load_options *options, cw_diags *diags,
                       cw_loaded *loaded)
{
    const char *archive_end =
        cw_path_is_file(path) ? NULL : cw_slice_find_any_case(cw_slice_of(path), ".zip/");
    const char *member = archive_end ? archive_end + strlen(".zip/") : NULL;
    char *file = cw_slice_copy(member ? cw_slice_between(path, member - 1) : cw_slice_of(path));
    loaded->folder = file ? cw_path_folder(file) : NULL;
    cw_source *source = NULL;
    const cw_status status =
        loaded->folder ? read_source(file, member, diags, loaded, &source) : CW_ERR_MEMORY;
    free(file);
    CW_TRY(status == CW_OK ? load_and_free(source, options, diags, loaded) : status);
    return loaded->format == &cw_format_asc ? cw_read_projection(path, &loaded->pattern, diags)
                                            : CW_OK;
}

/* Lists the folder of shipped patterns that `name` points into: "golf/glider" is in golf. */
static cw_status list_shipped(const cw_search *search, const char *name, char **folder,
                              cw_strings *files)
{
    const int subfolder = (int)(cw_path_name(name) - name);
    *folder = cw_sprintf("%s/patterns/%.*s", search->shipped, subfolder, name);
    return *folder && cw_path_list(*folder, files) != CW_ERR_MEMORY ? CW_OK : CW_ERR_MEMORY;
}

/* Looks among the shipped patterns. If the name is not there, `nearest` may get a close one. */
static cw_status look_up(const cw_search *search, const char *name, char **path, char **nearest)
{
    *path = NULL;
    if (!search->shipped || strchr(name, '.') || name[0] == '/')
        return CW_OK;
    char *folder;
    cw_strings files = {0};
    cw_status status = list_shipped(search, name, &folder, &files);
    cw_suggestion suggestion = {.typed = cw_slice_of(cw_path_name(name))};
    for (size_t i = 0; status == CW_OK && !*path && i < files.count; i++) {
        if (!cw_format_of_path(files.items[i]))
            continue;
        cw_suggest(&suggestion, cw_path_stem(files.items[i]));
        if (cw_slice_is_any_case(cw_path_stem(files.items[i]), cw_path_name(name))) {
            *path = cw_path_join(folder, files.items[i]);
            status = *path ? CW_OK : CW_ERR_MEMORY;
        }
    }
    if (status == CW_OK && nearest && !*path && suggestion.nearest.at)
        status = cw_set_string(nearest, suggestion.nearest);
    cw_strings_clear(&files);
    free(folder);
    return status;
}

cw_status cw_find_shipped_pattern(const cw_search *search, const char *name, char **path)
{
    return look_up(search, name, path, NULL);
}

/* `prefix` is "" or a folder with its slash. */
static cw_status add_shipped(const cw_search *search, const char *prefix, bool with_folders,
                             cw_strings *names)
{
    char *folder;
    cw_strings files = {0};
    cw_status status = list_shipped(search, prefix, &folder, &files);
    for (size_t i = 0; status == CW_OK && i < files.count; i++)
        if (cw_format_of_path(files.items[i]))
            status = cw_strings_take(
                names, cw_sprintf("%s%.*s", prefix, CW_SHOW(cw_path_stem(files.items[i]))));
    for (size_t i = 0; status == CW_OK && with_folders && i < files.count; i++) {
        char *inner = cw_sprintf("%s/", files.items[i]);
        status = inner ? add_shipped(search, inner, false, names) : CW_ERR_MEMORY;
        free(inner);
    }
    cw_strings_clear(&files);
    free(folder);
    return status;
}

cw_status cw_list_shipped_patterns(const cw_search *search, bool with_folders, cw_strings *names)
{
    return search->shipped ? add_shipped(search, "", with_folders, names) : CW_OK;
}

cw_status cw_load_named(const cw_search *search, const char *name, const cw_load_options *options,
                        cw_diags *diags, cw_loaded *loaded)
{
    if (strcmp(name, "-") == 0 || cw_path_is_file(name))
        return cw_load_file(name, options, diags, loaded);
    if (cw_is_apgcode(cw_slice_of(name)) && !strchr(name, '.')) {
        cw_source *source;
        CW_TRY(cw_source_from_bytes("<apgcode>", cw_slice_of(name), diags, &source));
        return load_and_free(source, options, diags, loaded);
    }
    char *path;
    char *nearest = NULL;
    cw_status status = look_up(search, name, &path, &nearest);
    if (status == CW_OK)
        status = cw_load_file(path ? path : name, options, diags, loaded);
    if (status == CW_ERR_IO && nearest)
        cw_remedy(diags, "did you mean the shipped pattern '%s'?", nearest);
    free(path);
    free(nearest);
    return status;
}

/* RLE may have a rule after its cells, so what comes first decides. */
static bool is_rule_text(const cw_source *source)
{
    static const char *const starts[] = {"@RULE",  "@TABLE",   "@TREE",
                                         "@LOGIC", "n_states", "num_states"};
    cw_slice line;
    for (cw_slice rest = cw_source_text(source); !source->is_binary && !source->rule &&
                                                 cw_take_nonblank_line(&rest, &line) &&
                                                 !cw_rle_is_header(line);)
        for (size_t i = 0; i < CW_COUNT(starts); i++)
            if (cw_slice_starts_any_case(line, starts[i]))
                return true;
    return false;
}

static cw_status classify_file(const char *path, cw_operand_kind *kind)
{
    cw_diags ignored = {0};
    cw_source *source;
    const cw_status status = cw_source_read_saved(path, &ignored, &source);
    const bool is_rule = source ? is_rule_text(source) ||
                                      (cw_is_rule_path(cw_slice_of(path)) && !has_structure(source))
                                : cw_is_rule_path(cw_slice_of(path));
    *kind = is_rule ? CW_NAMES_RULE : CW_NAMES_PATTERN;
    cw_source_free(source);
    cw_diags_clear(&ignored);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

cw_status cw_classify_operand(const cw_search *search, const char *name, cw_operand_kind *kind)
{
    *kind = CW_NAMES_EITHER;
    if (strcmp(name, "-") == 0 || cw_path_is_special(name))
        return CW_OK;
    if (cw_path_is_file(name) && !cw_is_rulestring(cw_slice_of(name), &(cw_rulestring){0}))
        return classify_file(name, kind);
    char *shipped = NULL;
    char *rule = NULL;
    const cw_status status = cw_worse(cw_find_shipped_pattern(search, name, &shipped),
                                      cw_rule_locate(search, cw_slice_of(name), ".", &rule));
    const bool is_pattern = shipped || cw_is_apgcode(cw_slice_of(name)) || cw_format_of_path(name);
    *kind = rule || cw_is_rule_path(cw_slice_of(name)) ? CW_NAMES_RULE
            : is_pattern                               ? CW_NAMES_PATTERN
                                                       : CW_NAMES_EITHER;
    free(shipped);
    free(rule);
    return status;
}
