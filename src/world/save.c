#include "world/save.h"

#include <assert.h>
#include <stdlib.h>

#include "format/b0.h"
#include "format/golly.h"
#include "format/holdings.h"
#include "format/matrix/matrix.h"
#include "format/raster/georeference.h"
#include "os/path.h"
#include "os/stream.h"
#include "world/canonical.h"

const cw_format *cw_save_format(const cw_save_options *options, const char *path,
                                const cw_format *own)
{
    const cw_format *named = path ? cw_format_of_path(path) : NULL;
    if (named == &cw_format_life105 && own == &cw_format_life106)
        named = own;
    return options->format      ? options->format
           : named              ? named
           : options->fallback  ? options->fallback
           : own && !own->write ? &cw_format_rle
                                : own;
}

static unsigned highest_state_held(const cw_saver *saver)
{
    return saver->style.required ? cw_style_highest_state(&saver->style)
                                 : saver->options.format->highest_state;
}

static cw_status learn_traits(cw_saver *saver, const cw_loaded *loaded, cw_diags *diags)
{
    if (!cw_holdings_depend_on_rule(saver->options.format, &loaded->pattern))
        return CW_OK;
    cw_rule *rule;
    CW_TRY(cw_try_rule_of(saver->options.search ? saver->options.search : &(cw_search){0}, loaded,
                          diags, &rule));
    saver->traits = rule ? cw_rule_traits_of(rule) : saver->traits;
    cw_rule_free(rule);
    return CW_OK;
}

cw_status cw_check_pattern_name(const char *path, cw_diags *diags)
{
    static const char *const pictures[] = {".gif",  ".svg", ".jpg", ".jpeg", ".bmp",
                                           ".webp", ".pdf", ".mp4", ".html"};
    for (size_t i = 0; path && i < CW_COUNT(pictures); i++) {
        if (!cw_slice_is_any_case(cw_path_inner_extension(path), pictures[i]))
            continue;
        cw_error(diags, CW_DIAG_USAGE, cw_in_file(path),
                 "this is the name of a picture, but a pattern would be written");
        return cw_remedy(diags, "'cellwright render' draws PNG, GIF, SVG and HTML");
    }
    return CW_OK;
}

cw_status cw_saver_init(cw_saver *saver, const cw_loaded *loaded, const char *path,
                        const cw_save_options *options, cw_diags *diags)
{
    *saver = (cw_saver){*options, loaded->pattern.notes.style,
                        options->renaming ? *options->renaming : cw_renaming_identity(),
                        .traits = loaded->pattern.traits};
    const cw_format *format = saver->options.format = cw_save_format(options, path, loaded->format);
    assert(format);
    CW_TRY(options->format ? CW_OK : cw_check_pattern_name(path, diags));
    saver->options.compresses |= path && cw_path_is_gzip(path);
    if (path)
        cw_style_suit_path(&saver->style, path);
    CW_TRY(options->style ? cw_style_named(options->style, diags, &saver->style) : CW_OK);
    const bool is_picture =
        options->style && cw_slice_is_any_case(cw_slice_of(options->style), "picture");
    const cw_slice symbols =
        options->symbols.length > 0 || !is_picture || !options->automaton
            ? options->symbols
            : cw_rule_appearance(cw_automaton_rule(options->automaton))->symbols;
    const bool is_table = path && (cw_slice_is_any_case(cw_path_inner_extension(path), ".csv") ||
                                   cw_slice_is_any_case(cw_path_inner_extension(path), ".json"));
    if (symbols.length > 0 && format == &cw_format_matrix &&
        (is_picture || (!options->style && !is_table))) {
        const cw_style style = saver->style;
        saver->style = cw_slice_is(symbols, style.symbols) ? style : cw_style_of_symbols(symbols);
        saver->style.required = true;
    }
    const unsigned highest = highest_state_held(saver);
    for (unsigned state = 0; options->lossy && state < CW_MAX_STATES; state++)
        if (saver->renaming.to[state] > highest)
            saver->renaming.to[state] = 1;
    return saver->traits.is_known ? CW_OK : learn_traits(saver, loaded, diags);
}

void cw_saver_warn_of_states(const cw_saver *saver, const cw_rule *rule, cw_diags *diags)
{
    const unsigned highest = highest_state_held(saver);
    unsigned state = 0;
    while (state < cw_rule_states(rule) && saver->renaming.to[state] <= highest)
        state++;
    if (state == cw_rule_states(rule))
        return;
    cw_warn(diags, CW_DIAG_LOSSY, CW_NOWHERE,
            "%s has %u states, and the output holds none above %u, so the result may not fit",
            cw_rule_name(rule), cw_rule_states(rule), highest);
    char number[12];
    sprintf(number, "%u", state);
    cw_advise(diags, CW_ADVICE_RENAME_STATE, number);
}

static cw_status write_as_is(cw_saver *saver, cw_pattern *pattern, cw_output *output,
                             cw_diags *diags)
{
    const cw_format *format = saver->options.format;
    const bool is_first = saver->written == 0;
    CW_TRY(cw_check_holdings(format, pattern, diags));
    if (output->aside && format == &cw_format_asc)
        CW_TRY(cw_write_projection(output->name, pattern, saver->options.forced, diags));
    saver->written++;
    CW_TRY(is_first && saver->options.compresses ? cw_output_compress(output) : CW_OK);
    CW_TRY(cw_format_write(format, pattern, is_first, output->stream, diags));
    if (is_first)
        cw_warn_of_golly(format, pattern, saver->options.compresses, diags);
    return cw_output_check(output, diags);
}

static cw_status tell_of_losses(const cw_saver *saver, const cw_pattern *pattern,
                                const cw_output *output, cw_diags *diags)
{
    const cw_destination destination = {saver->options.format, output->aside ? output->name : NULL,
                                        saver->options.search};
    return saver->written == 1 ? cw_tell_of_losses(&destination, pattern, diags) : CW_OK;
}

static cw_status canonicalise(const cw_save_options *options, const cw_loaded *loaded,
                              cw_pattern *copy, cw_diags *diags)
{
    if (options->automaton)
        return cw_canonicalise_for_apgcode(options->automaton, copy, diags);
    cw_automaton *found;
    CW_TRY(cw_automaton_of(options->search, loaded, &(cw_world_options){0}, diags, &found));
    const cw_status status = cw_canonicalise_for_apgcode(found, copy, diags);
    cw_automaton_release(found);
    return status;
}

/* A picture that was read keeps its own. */
static cw_status give_palette(const cw_rule *rule, cw_pattern *copy)
{
    copy->notes.raster =
        copy->notes.raster ? copy->notes.raster : calloc(1, sizeof *copy->notes.raster);
    if (!copy->notes.raster)
        return CW_ERR_MEMORY;
    for (cw_raster_notes *notes = copy->notes.raster; notes->colors < cw_rule_states(rule);
         notes->colors++)
        notes->palette[notes->colors] = cw_rule_appearance(rule)->colors[notes->colors];
    return CW_OK;
}

/* Makes of a copy what the format is to show. */
static cw_status adapt(const cw_saver *saver, const cw_loaded *loaded, cw_pattern *copy,
                       cw_diags *diags)
{
    const cw_format *format = saver->options.format;
    copy->notes.style = saver->style;
    copy->traits = saver->traits;
    CW_TRY(cw_change_cells_for(format, copy, diags));
    CW_TRY(cw_pattern_rename(copy, &saver->renaming, diags));
    if (format == &cw_format_png && saver->options.automaton)
        CW_TRY(give_palette(cw_automaton_rule(saver->options.automaton), copy));
    return format == &cw_format_apgcode ? canonicalise(&saver->options, loaded, copy, diags)
                                        : CW_OK;
}

static cw_status write_copy(cw_saver *saver, const cw_loaded *loaded, cw_output *output,
                            cw_diags *diags)
{
    cw_pattern copy;
    cw_pattern_init(&copy);
    cw_status status = cw_pattern_copy(&copy, &loaded->pattern);
    status = status == CW_OK ? adapt(saver, loaded, &copy, diags) : status;
    status = status == CW_OK ? write_as_is(saver, &copy, output, diags) : status;
    status = status == CW_OK ? tell_of_losses(saver, &copy, output, diags) : status;
    cw_pattern_clear(&copy);
    return status;
}

cw_status cw_saver_write(cw_saver *saver, cw_loaded *loaded, cw_output *output, cw_diags *diags)
{
    const cw_format *format = saver->options.format;
    loaded->pattern.traits = saver->traits;
    if (!cw_renaming_is_identity(&saver->renaming) || format == &cw_format_apgcode ||
        format == &cw_format_png || cw_format_changes_cells(format, &loaded->pattern))
        return write_copy(saver, loaded, output, diags);
    loaded->pattern.notes.style = saver->style;
    CW_TRY(write_as_is(saver, &loaded->pattern, output, diags));
    return tell_of_losses(saver, &loaded->pattern, output, diags);
}

bool cw_saver_needs_only_headcount(const cw_saver *saver)
{
    return saver->written > 0 && saver->options.format->write_headcount &&
           cw_renaming_is_identity(&saver->renaming);
}

cw_status cw_saver_write_headcount(cw_saver *saver, const cw_pattern *pattern,
                                   const cw_headcount *headcount, cw_output *output,
                                   cw_diags *diags)
{
    assert(cw_saver_needs_only_headcount(saver));
    saver->written++;
    saver->options.format->write_headcount(pattern, headcount, output->stream);
    return cw_output_check(output, diags);
}

/* Ends the output, whatever happens. */
static cw_status write_whole(const cw_loaded *loaded, const char *path,
                             const cw_save_options *options, cw_output *output, cw_diags *diags)
{
    cw_saver saver;
    cw_status status = cw_saver_init(&saver, loaded, path, options, diags);
    if (status == CW_OK)
        status = write_copy(&saver, loaded, output, diags);
    if (status == CW_OK)
        status = cw_output_commit(output, diags);
    cw_output_abandon(output);
    return status;
}

cw_status cw_save(const cw_loaded *loaded, const char *path, const cw_save_options *options,
                  cw_diags *diags)
{
    cw_output output;
    CW_TRY(cw_output_open(path, diags, &output));
    return write_whole(loaded, path, options, &output, diags);
}

cw_status cw_save_as_text(const cw_loaded *loaded, const cw_save_options *options, cw_diags *diags,
                          char **text)
{
    *text = NULL;
    const cw_format *format = cw_save_format(options, NULL, loaded->format);
    if (format->is_binary || (format->reads_binary && loaded->pattern.notes.raster &&
                              loaded->pattern.notes.raster->is_raw))
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "%s is not text, so it can only be saved to a file", format->name);
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    cw_output output;
    cw_status status = cw_output_borrow(builder.stream, "<text>", &output);
    if (status == CW_OK)
        status = write_whole(loaded, NULL, options, &output, diags);
    status = cw_worse(status, cw_text_end(&builder, text));
    if (status != CW_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}
