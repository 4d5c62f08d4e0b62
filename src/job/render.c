/* The job of the command `render`. */
#include "picture/render.h"

#include <string.h>

#include "job/job.h"
#include "os/path.h"
#include "picture/page/page.h"
#include "picture/plot.h"

typedef cw_status artist(cw_world *world, const cw_render_options *options, cw_diags *diags,
                         FILE *stream);

static cw_status refuse_any(cw_context *context, const cw_setting_id options[], const char *what)
{
    for (; *options != CW_NO_SETTING; options++)
        if (cw_setting(context, *options))
            return cw_usage_error(context, "--%s does not go with %s", cw_setting_name(*options),
                                  what);
    return CW_OK;
}

static cw_status choose_artist(cw_context *context, const cw_image_format **format, artist **draw)
{
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    if (!cw_setting(context, CW_SET_TO) && (!path || cw_path_extension(path).length < 2))
        return cw_usage_error(
            context,
            "render needs -o with a name that ends in .png, .gif, .svg or .html, or else --to");
    const cw_slice kind = cw_setting(context, CW_SET_TO)
                              ? cw_slice_of(cw_setting(context, CW_SET_TO))
                              : cw_slice_skip(cw_path_extension(path), 1);
    if (cw_slice_is_any_case(kind, "html") || cw_slice_is_any_case(kind, "htm")) {
        *draw = cw_write_workbench;
        return refuse_any(context,
                          (cw_setting_id[]){CW_SET_PLOT, CW_SET_STRIP, CW_SET_FOLLOW, CW_SET_SCALE,
                                            CW_NO_SETTING},
                          "a page");
    }
    CW_TRY(cw_image_format_named(kind, &context->diags, format));
    *draw = cw_setting(context, CW_SET_PLOT) ? cw_plot_populations : cw_render;
    if (cw_setting(context, CW_SET_PLOT) &&
        (*format != &cw_image_svg || !cw_setting(context, CW_SET_GENERATIONS)))
        return cw_usage_error(context, "--plot needs -g, and is written as SVG");
    if (cw_setting(context, CW_SET_PLOT))
        return refuse_any(context,
                          (cw_setting_id[]){CW_SET_STRIP, CW_SET_FOLLOW, CW_SET_BUSY, CW_SET_CROP,
                                            CW_SET_SCALE, CW_NO_SETTING},
                          "--plot");
    if (*format != &cw_image_svg && !cw_names_file(path) && cw_results_are_on_terminal(context))
        return cw_usage_error(context, "a picture is not written to a terminal; give -o FILE");
    return CW_OK;
}

static cw_status read_look(cw_context *context, cw_render_options *options)
{
    uint64_t scale = 0;
    CW_TRY(cw_count_setting(context, CW_SET_SCALE, 1, CW_MAX_SCALE, &scale));
    CW_TRY(cw_crop_setting(context, &options->crop));
    options->scale = (unsigned)scale;
    options->strip = cw_setting(context, CW_SET_STRIP) != NULL;
    options->busy = cw_setting(context, CW_SET_BUSY) != NULL;
    options->follows = cw_setting(context, CW_SET_FOLLOW) != NULL;
    options->legend = cw_setting(context, CW_SET_LEGEND) != NULL;
    options->numbers = cw_setting(context, CW_SET_NUMBERS) != NULL;
    options->no_icons = cw_setting(context, CW_SET_NO_ICONS) != NULL;
    options->colors = cw_setting(context, CW_SET_PALETTE);
    CW_TRY(cw_setting(context, CW_SET_CROP)
               ? refuse_any(context, (cw_setting_id[]){CW_SET_BUSY, CW_SET_FOLLOW, CW_NO_SETTING},
                            "--crop")
               : CW_OK);
    uint64_t delay = CW_USUAL_DELAY;
    CW_TRY(cw_count_setting(context, CW_SET_DELAY, 0, CW_MAX_DELAY, &delay));
    options->delay = (unsigned)delay;
    return CW_OK;
}

/* Without a rule it is Life in words, so that there is something to edit. The open plane will not
 * do for a rule that brings empty space to life. */
static cw_status open_empty_world(cw_context *context, cw_world_options options, cw_world **world)
{
    const char *given = cw_setting(context, CW_SET_RULE);
    cw_loaded empty;
    cw_loaded_init(&empty);
    empty.format = &cw_format_rle;
    cw_rule *rule = NULL;
    cw_status status = given ? CW_OK : cw_set_string(&empty.pattern.rule, cw_slice_of("Life"));
    if (given && strcmp(given, "-") != 0 && !cw_setting(context, CW_SET_GRID)) {
        cw_diags repeated = {0}; /* when the world reads the rule */
        cw_context_load_rule(context, given, CW_READ_ALL, &repeated, &rule);
        cw_diags_clear(&repeated);
    }
    if (rule &&
        cw_rule_changes_background(cw_rule_for_cells(rule, &empty.pattern.moment), &(cw_place){0}))
        status = cw_grid_parse(cw_slice_of("T128,96"), CW_NOWHERE, &context->diags,
                               &empty.pattern.space.grid);
    cw_rule_free(rule);
    status = status == CW_OK ? cw_apply_overrides(context, &empty) : status;
    if (status == CW_OK)
        status = cw_world_open(&context->search, &empty, &options, &context->diags, world);
    cw_loaded_clear(&empty);
    return status;
}

static cw_status perform(cw_context *context, cw_world **world, mpz_t steps, mpz_t every)
{
    cw_render_options options = {.steps = steps,
                                 .every = every,
                                 .workbench = context->workbench,
                                 .data_folder = context->search.shipped};
    artist *draw = cw_render;
    CW_TRY(choose_artist(context, &options.format, &draw));
    CW_TRY(cw_number_setting(context, CW_SET_GENERATIONS, 0, steps));
    CW_TRY(cw_number_setting(context, CW_SET_EVERY, 1, every));
    CW_TRY(read_look(context, &options));
    CW_TRY(cw_world_settings(context, &options.stepping));
    if (context->operands.count == 0 && draw != cw_write_workbench)
        return cw_usage_error(context, "a picture needs a pattern; only a page may start empty");
    CW_TRY(context->operands.count > 0
               ? cw_context_open_world(context, context->operands.items[0], options.stepping, world)
               : open_empty_world(context, options.stepping, world));
    const cw_watcher watcher = cw_begin_stage(context, "drawing");
    options.stepping.watcher = watcher;
    cw_output output;
    CW_TRY(cw_open_results(context, cw_setting(context, CW_SET_OUTPUT), &output));
    const cw_status status = draw(*world, &options, &context->diags, output.stream);
    cw_pause_progress(context);
    return cw_close_results(context, &output, status);
}

static cw_status render(cw_context *context)
{
    cw_world *world = NULL;
    mpz_t steps;
    mpz_t every;
    mpz_init(steps);
    mpz_init_set_ui(every, 1);
    const cw_status status = perform(context, &world, steps, every);
    mpz_clears(steps, every, NULL);
    cw_world_free(world);
    return status;
}

const cw_job cw_job_render = {
    .name = "render",
    .most_operands = 1,
    .settings = {CW_FILE_SETTINGS, CW_START_SETTINGS, CW_SET_RULE,    CW_SET_GENERATIONS,
                 CW_SET_EVERY,     CW_SET_STRIP,      CW_SET_PLOT,    CW_SET_CROP,
                 CW_SET_BUSY,      CW_SET_FOLLOW,     CW_SET_PALETTE, CW_SET_LEGEND,
                 CW_SET_NUMBERS,   CW_SET_NO_ICONS,   CW_SET_SCALE,   CW_SET_DELAY,
                 CW_SET_SEED,      CW_SET_OUTPUT,     CW_SET_TO,      CW_SET_THREADS,
                 CW_SET_ENGINE,    CW_SET_MEMORY},
    .perform = render,
};
