/* The job of the command `new`. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "authoring/compile/embed.h"
#include "behaviour/census/soup.h"
#include "format/dense.h"
#include "format/notes.h"
#include "job/job.h"
#include "os/process.h"
#include "pattern/measure.h"
#include "world/pieces.h"

typedef struct {
    cw_context *context;
    cw_loaded *loaded;
    cw_rule *rule; /* or NULL */
    mpz_t seed;
    cw_twister twister;
} work;

cw_status cw_soup_settings(cw_context *context, cw_soup_request *request)
{
    cw_rect size = {0};
    CW_TRY(cw_size_setting(context, &size));
    *request = (cw_soup_request){cw_setting(context, CW_SET_SYMMETRY), size.width, size.height,
                                 cw_setting(context, CW_SET_RANDOM)};
    return CW_OK;
}

static cw_status make_soup(work *self)
{
    cw_context *context = self->context;
    cw_pattern *pattern = &self->loaded->pattern;
    if (cw_setting(context, CW_SET_ONTO))
        return cw_usage_error(context, "give --soup or --onto, not both");
    cw_soup_request request;
    cw_soup_recipe recipe;
    CW_TRY(cw_soup_settings(context, &request));
    CW_TRY(cw_read_soup_recipe(&request, &context->legend, &context->diags, &recipe));
    CW_TRY(cw_make_soup(cw_setting(context, CW_SET_SOUP), &recipe, &pattern->cells));
    self->loaded->format = &cw_format_rle;
    pattern->frame = cw_cells_bounds(&pattern->cells);
    pattern->placed = !cw_setting(context, CW_SET_GRID);
    return cw_apply_overrides(context, self->loaded);
}

/* Leaves in the frame the cells that may be filled. */
static cw_status make_ground(work *self)
{
    cw_context *context = self->context;
    cw_pattern *pattern = &self->loaded->pattern;
    if (cw_setting(context, CW_SET_SOUP))
        return make_soup(self);
    if (cw_setting(context, CW_SET_SYMMETRY))
        return cw_usage_error(context, "--symmetry goes with --soup");
    if (cw_setting(context, CW_SET_ONTO) && cw_setting(context, CW_SET_SIZE))
        return cw_usage_error(context, "give --size or --onto, not both");
    if (cw_setting(context, CW_SET_ONTO)) {
        CW_TRY(cw_context_load_pattern(context, cw_setting(context, CW_SET_ONTO), self->loaded));
        CW_TRY(cw_pattern_flatten(pattern, &context->diags));
        if (!pattern->space.graph)
            pattern->frame = cw_rect_union(pattern->frame, cw_dense_area(pattern));
        return CW_OK;
    }
    self->loaded->format = &cw_format_rle;
    pattern->framed = true;
    if (cw_setting(context, CW_SET_ATTRIBUTE))
        CW_TRY(cw_set_string(&pattern->notes.attribute,
                             cw_slice_of(cw_setting(context, CW_SET_ATTRIBUTE))));
    CW_TRY(cw_size_setting(context, &pattern->frame));
    CW_TRY(cw_apply_overrides(context, self->loaded));
    if (!cw_setting(context, CW_SET_SIZE) && cw_grid_is_finite(&pattern->space.grid))
        pattern->frame = cw_grid_rect(&pattern->space.grid);
    if (!cw_rect_covers(cw_grid_rect(&pattern->space.grid), pattern->frame))
        return cw_usage_error(context, "--size is larger than the grid %s",
                              cw_grid_format(&pattern->space.grid).text + 1);
    if (cw_rect_is_empty(pattern->frame) &&
        (!cw_setting(context, CW_SET_PLACE) || cw_setting(context, CW_SET_RANDOM) ||
         cw_setting(context, CW_SET_SCATTER)))
        return cw_usage_error(context, "new needs --size, a finite grid, or --onto");
    return CW_OK;
}

/* With --soup, --random only gives the weights, and the soup's text is the seed. */
static bool fills_at_random(const cw_context *context)
{
    return cw_setting(context, CW_SET_RANDOM) && !cw_setting(context, CW_SET_SOUP);
}

static cw_status seed_twister(work *self)
{
    cw_context *context = self->context;
    CW_TRY(cw_number_setting(context, CW_SET_SEED, 0, self->seed));
    if (!cw_setting(context, CW_SET_SEED) &&
        (fills_at_random(context) || cw_setting(context, CW_SET_SCATTER))) {
        const uint32_t seed = cw_random_seed();
        mpz_set_ui(self->seed, seed);
        cw_note(&context->diags, CW_DIAG_RANDOM_SEED, CW_NOWHERE,
                "--seed %" PRIu32 " makes this again", seed);
    }
    cw_twister_seed(&self->twister, self->seed);
    return CW_OK;
}

static cw_status place(cw_context *context, const cw_composition *composition, const char *text)
{
    const char *mark = strrchr(text, '@');
    cw_point corner;
    if (mark && !(cw_read_position(cw_slice_of(mark + 1), &corner.x, &corner.y) &&
                  cw_is_coordinate(corner.x) && cw_is_coordinate(corner.y)))
        return cw_usage_error(context, "--place takes PATTERN@X,Y, such as glider@10,-5, not '%s'",
                              text);
    const cw_pattern *pattern = composition->pattern;
    return cw_place_piece(composition, mark ? cw_slice_between(text, mark) : cw_slice_of(text),
                          text, mark ? &corner : NULL,
                          cw_setting(context, CW_SET_SIZE) ? pattern->frame
                                                           : cw_grid_rect(&pattern->space.grid));
}

static cw_status list_scattered(cw_context *context, cw_strings *names)
{
    for (size_t i = 0; i < context->settings[CW_SET_SCATTER].count; i++) {
        for (cw_slice rest = cw_slice_of(context->settings[CW_SET_SCATTER].items[i]);
             rest.length > 0;) {
            const cw_slice name = cw_slice_trim(cw_take_until(&rest, ','));
            CW_TRY(cw_slice_is(name, "all")
                       ? cw_list_shipped_patterns(&context->search, false, names)
                       : cw_strings_add(names, name));
        }
    }
    return CW_OK;
}

static cw_status add_pieces(work *self)
{
    cw_context *context = self->context;
    const cw_load_options loading = {.legend = &context->legend};
    const cw_composition composition = {&context->search, &loading, &self->loaded->pattern,
                                        cw_setting(context, CW_SET_RULE) != NULL, &context->diags};
    for (size_t i = 0; i < context->settings[CW_SET_PLACE].count; i++)
        CW_TRY(place(context, &composition, context->settings[CW_SET_PLACE].items[i]));
    cw_strings names = {0};
    cw_status status = list_scattered(context, &names);
    if (status == CW_OK && names.count > 0)
        status = cw_scatter_pieces(&composition, &names, &self->twister);
    cw_strings_clear(&names);
    return status;
}

/* A rule that only a file names need not be at hand. */
static cw_status find_rule(work *self)
{
    cw_context *context = self->context;
    if (cw_loaded_rule_request(self->loaded).path_base)
        return cw_open_rule_of(&context->search, self->loaded, &context->diags, &self->rule);
    return self->loaded->pattern.rule
               ? cw_try_rule_of(&context->search, self->loaded, &context->diags, &self->rule)
               : CW_OK;
}

static cw_status apply_rule(work *self)
{
    cw_context *context = self->context;
    cw_pattern *pattern = &self->loaded->pattern;
    const unsigned highest = cw_pattern_highest_state(pattern);
    if (highest >= cw_rule_states(self->rule)) {
        cw_error(&context->diags, CW_DIAG_STATE_RANGE, CW_NOWHERE,
                 "there would be cells in state %u, but the states of %s run from 0 to %u", highest,
                 cw_rule_name(self->rule), cw_rule_states(self->rule) - 1);
        return cw_advise(&context->diags, CW_ADVICE_RULE_WITH_MORE_STATES, NULL);
    }
    pattern->n_states = cw_rule_states(self->rule);
    return cw_setting(context, CW_SET_EMBED_RULE)
               ? cw_embed_for_golly(pattern, self->rule, &context->diags)
               : cw_name_rule(pattern, self->rule);
}

static cw_status compose(work *self, const cw_format *format)
{
    cw_context *context = self->context;
    cw_pattern *pattern = &self->loaded->pattern;
    CW_TRY(make_ground(self));
    if (!cw_setting(context, CW_SET_ONTO))
        cw_adopt_convention_of(format, pattern);
    CW_TRY(seed_twister(self));
    if (fills_at_random(context)) {
        cw_weights weights;
        CW_TRY(cw_weights_parse(cw_slice_of(cw_setting(context, CW_SET_RANDOM)), &context->legend,
                                &context->diags, &weights));
        CW_TRY(cw_pattern_fill(pattern, &weights, &self->twister, &context->diags));
    }
    CW_TRY(find_rule(self));
    CW_TRY(self->rule ? cw_pattern_learn_rule(pattern, self->rule) : CW_OK);
    CW_TRY(add_pieces(self));
    CW_TRY(self->rule ? CW_OK : find_rule(self));
    CW_TRY(self->rule ? apply_rule(self) : CW_OK);
    pattern->keeps_frame = !cw_grid_is_finite(&pattern->space.grid);
    return CW_OK;
}

cw_status cw_make_pattern(cw_context *context, const cw_format *format, cw_loaded *loaded)
{
    work self = {.context = context, .loaded = loaded};
    mpz_init(self.seed);
    const cw_status status = compose(&self, format);
    mpz_clear(self.seed);
    cw_rule_free(self.rule);
    return status;
}

static cw_status make_and_write(cw_context *context, cw_loaded *loaded)
{
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    cw_save_options saving = {.format = &cw_format_rle};
    if (!cw_setting(context, CW_SET_ONTO)) /* the cells are made as the output holds them */
        CW_TRY(cw_save_settings(context, path, &cw_format_rle, &saving));
    CW_TRY(cw_make_pattern(context, saving.format, loaded));
    cw_show_diagnostics(context); /* before a viewer at the other end of a pipe takes the screen */
    return cw_write_pattern(context, path, loaded, NULL);
}

static cw_status make(cw_context *context)
{
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    const cw_status status = make_and_write(context, &loaded);
    cw_loaded_clear(&loaded);
    return status;
}

const cw_job cw_job_new = {
    .name = "new",
    .settings = {CW_FILE_SETTINGS, CW_SET_SOUP, CW_SET_SYMMETRY, CW_SET_SIZE, CW_SET_ONTO,
                 CW_SET_RANDOM, CW_SET_SEED, CW_SET_PLACE, CW_SET_SCATTER, CW_SET_RULE, CW_SET_GRID,
                 CW_SET_COLORS, CW_SET_ATTRIBUTE, CW_SET_OUTPUT, CW_SET_TO, CW_SET_STYLE,
                 CW_SET_EMBED_RULE},
    .perform = make,
};
