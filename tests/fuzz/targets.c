#include "fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

#include "authoring/check.h"
#include "base/map.h"
#include "diagram/states.h"
#include "format/layers.h"
#include "format/load.h"
#include "input/read.h"
#include "os/stream.h"
#include "pattern/measure.h"
#include "pattern/summary.h"
#include "picture/icons.h"
#include "picture/page/page.h"
#include "rule/string/rulestring.h"
#include "verify/import/import.h"
#include "verify/suite/suite.h"
#include "world/save.h"
#include "world/world.h"

static void require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

/* Clears the diagnostics, and returns whether all went well. */
static bool went_well(cw_status status, cw_diags *diags)
{
    require(status == CW_OK || status == CW_ERR_MEMORY || diags->errors > 0, "a failure is told");
    require(status != CW_OK || diags->errors == 0, "an error is a failure");
    cw_text_builder builder;
    char *text;
    require(cw_text_begin(&builder) == CW_OK, "memory");
    for (size_t i = 0; i < diags->count && i < 50; i++)
        cw_diag_write(&diags->items[i], false, builder.stream);
    require(cw_text_end(&builder, &text) == CW_OK, "memory");
    require(!strpbrk(text, "\a\b\r\033\177") && !strstr(text, "\xc2\x9b"), "no raw controls");
    free(text);
    cw_diags_clear(diags);
    return status == CW_OK;
}

static void check_round_trip(const cw_format *format, cw_pattern *pattern, const char *digest)
{
    cw_diags diags = {0};
    char *text;
    if (!went_well(cw_save_as_text(&(cw_loaded){*pattern, .format = format}, &(cw_save_options){0},
                                   &diags, &text),
                   &diags))
        return;
    cw_source *source;
    cw_loaded again;
    cw_loaded_init(&again);
    require(cw_source_from_bytes("again", cw_slice_of(text), &diags, &source) == CW_OK &&
                cw_load_source(source, &(cw_load_options){0}, &diags, &again) == CW_OK,
            "what is written can be read");
    cw_summary summary;
    require(cw_pattern_summarise(&again.pattern, &summary) == CW_OK, "memory");
    require(strcmp(summary.digest, digest) == 0, "what is written has the same cells");
    cw_summary_clear(&summary);
    cw_loaded_clear(&again);
    cw_source_free(source);
    cw_diags_clear(&diags);
    free(text);
}

static void check_neighbors(const cw_graph *graph)
{
    cw_lists neighbors;
    require(cw_graph_neighbors(graph, (cw_watcher){0}, CW_NOWHERE, &(cw_diags){0}, &neighbors) ==
                CW_OK,
            "memory");
    require(neighbors.starts[graph->count] % 2 == 0, "neighbours come in pairs");
    cw_lists_clear(&neighbors);
}

static void check_writers(cw_loaded *loaded)
{
    enum { SMALL = 300 };
    cw_summary summary;
    require(cw_pattern_summarise(&loaded->pattern, &summary) == CW_OK, "memory");
    const cw_rect frame = cw_rect_union(loaded->pattern.frame, (cw_rect){0, 0, 1, 1});
    bool is_small =
        cw_rect_covers((cw_rect){-SMALL, -SMALL, 2 * SMALL + 1, 2 * SMALL + 1}, frame) &&
        loaded->pattern.space.grid.width.length < SMALL &&
        loaded->pattern.space.grid.height.length < SMALL;
    for (size_t i = 0; i < CW_COUNT(summary.bounds); i++)
        is_small = is_small && mpz_cmpabs_ui(summary.bounds[i], SMALL) < 0;
    if (is_small && loaded->format->write && loaded->format != &cw_format_apgcode &&
        !loaded->format->reads_binary)
        check_round_trip(loaded->format, &loaded->pattern, summary.digest);
    if (is_small && loaded->pattern.space.graph)
        check_neighbors(loaded->pattern.space.graph);
    if (is_small)
        check_round_trip(&cw_format_rle, &loaded->pattern, summary.digest);
    cw_summary_clear(&summary);
}

static void read_pattern(const fuzz_target *target, const char *path)
{
    cw_diags diags = {0};
    cw_load_options options = {0};
    require(!target->format || cw_format_named(target->format, &diags, &options.format) == CW_OK,
            "the format exists");
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    if (went_well(cw_load_file(path, &options, &diags, &loaded), &diags))
        check_writers(&loaded);
    cw_loaded_clear(&loaded);
}

/* For a grid of 3 by 2. */
static void read_layer(const fuzz_target *target, const char *path)
{
    (void)target;
    cw_diags diags = {0};
    cw_pattern pattern;
    cw_pattern_init(&pattern);
    pattern.space.grid = (cw_grid){CW_PLANE, {.length = 3}, {.length = 2}};
    if (went_well(cw_load_layer(&pattern, "fuel", path, &diags), &diags)) {
        const cw_layer *layer = cw_space_layer(&pattern.space, "fuel");
        require(layer && layer->count == 6, "a layer has a value for each cell");
        for (size_t i = 0; i < layer->count; i++)
            require(cw_layer_value(layer, i) >= layer->least &&
                        cw_layer_value(layer, i) <= layer->most,
                    "a layer's values are within its bounds");
    }
    cw_pattern_clear(&pattern);
}

enum { SIDE = 12 };

static void add_layers(const cw_rule *rule, cw_space *space)
{
    for (size_t i = 0; i < cw_rule_layer_count(rule); i++) {
        double values[SIDE * SIDE];
        for (size_t cell = 0; cell < CW_COUNT(values); cell++)
            values[cell] = (double)(cw_hash_word(i, cell) % 16) / 4;
        cw_layer *layer = cw_layer_create(cw_rule_layer_name(rule, i), NULL, SIDE, SIDE);
        require(layer && cw_layer_append(layer, values, CW_COUNT(values)) == CW_OK &&
                    cw_space_put_layer(space, layer) == CW_OK,
                "memory");
    }
}

/* Gives NULL if the rule's arithmetic fails on some cell, as a division by zero does. */
static cw_world *step_soup(cw_automaton *automaton, const char *engine)
{
    cw_pattern soup;
    cw_pattern_init(&soup);
    soup.space.grid = (cw_grid){CW_TORUS, {.length = SIDE}, {.length = SIDE}};
    for (int64_t i = 0; i < SIDE * (int64_t)SIDE; i++) {
        const uint8_t state =
            i % 5 < 2 ? 0 : cw_hash_word(1, i) % cw_rule_states(cw_automaton_rule(automaton));
        cw_cells_append(&soup.cells, i % SIDE - SIDE / 2, i / SIDE - SIDE / 2, &state, 1);
    }
    add_layers(cw_automaton_rule(automaton), &soup.space);
    cw_diags diags = {0};
    cw_world *world;
    const cw_world_options options = {.engine = engine, .threads = 1, .has_seed = true};
    require(cw_world_create(automaton, &soup, &options, &diags, &world) == CW_OK,
            "a rule that loads runs on a torus");
    cw_pattern_clear(&soup);
    if (went_well(cw_world_step(world, 2, &diags), &diags))
        return world;
    cw_world_free(world);
    return NULL;
}

static void check_icons(const cw_rule *rule)
{
    cw_canvas canvas = {.scale = 8, .has_lines = true, .colors = cw_rule_states(rule)};
    require(cw_canvas_take_icons(&canvas, rule) == CW_OK, "memory");
    free(canvas.icons);
}

static void check_rule(const cw_rule *rule)
{
    cw_diags diags = {0};
    check_icons(rule);
    if (cw_rule_stencil(rule)->reach > 6)
        return;
    cw_automaton *automaton;
    require(cw_automaton_borrow(rule, &(cw_world_options){0}, &diags, &automaton) == CW_OK,
            "a rule has a kernel");
    cw_world *fast = step_soup(automaton, "tiles");
    cw_world *plain = step_soup(automaton, "reference");
    require(!fast == !plain, "the kernel fails where the rule's text does");
    require(!fast ||
                cw_cells_compare(&cw_world_pattern(fast)->cells, &cw_world_pattern(plain)->cells)
                        .count == 0,
            "the kernel does what the rule's text says");
    cw_world_free(fast);
    cw_world_free(plain);
    cw_automaton_release(automaton);
    if (cw_rule_states(rule) <= 8)
        went_well(cw_check_rule(rule, (cw_watcher){0}, &diags), &diags);
}

static void read_rule_file(const fuzz_target *target, const char *path)
{
    (void)target;
    cw_diags diags = {0};
    cw_rule *rule;
    if (went_well(cw_rule_from_file(path, (cw_slice){0}, CW_READ_ALL, NULL, &diags, &rule), &diags))
        check_rule(rule);
    cw_rule_free(rule);
}

static void check_spelling(const cw_rulestring *string)
{
    char text[CW_RULESTRING_SIZE];
    cw_rulestring_format(string, text);
    cw_rulestring again;
    require(cw_is_rulestring(cw_slice_of(text), &again) && again.n_states == string->n_states &&
                memcmp(again.on, string->on, sizeof again.on) == 0,
            "the canonical string is the same rule");
}

static void check_name(const cw_rule *rule)
{
    cw_diags diags = {0};
    cw_rule *again;
    cw_rule_from_string(cw_slice_of(cw_rule_name(rule)), CW_NOWHERE, &diags, &again);
    require(again && strcmp(cw_rule_name(again), cw_rule_name(rule)) == 0,
            "a rule's name is read as that rule");
    cw_rule_free(again);
}

/* A rule string, and the other words of a command line. */
static void read_word(const fuzz_target *target, const char *path)
{
    (void)target;
    cw_diags diags = {0};
    cw_buffer buffer = {0};
    require(cw_file_read(path, &diags, &buffer) == CW_OK, "the input is there");
    cw_slice suffix;
    const cw_slice word = cw_split_grid_suffix(cw_slice_trim(cw_buffer_slice(&buffer)), &suffix);
    cw_rulestring string;
    bool recognised;
    if (went_well(cw_rulestring_parse(word, CW_NOWHERE, &diags, &recognised, &string), &diags) &&
        recognised)
        check_spelling(&string);
    cw_rule *rule;
    if (went_well(cw_rule_from_string(word, CW_NOWHERE, &diags, &rule), &diags) && rule)
        check_name(rule);
    cw_rule_free(rule);
    went_well(
        cw_grid_parse_choice(suffix.at ? suffix : word, CW_NOWHERE, &diags, &(cw_grid_choice){0}),
        &diags);
    cw_renaming renaming = cw_renaming_identity();
    went_well(cw_renaming_parse(word, NULL, NULL, &diags, &renaming), &diags);
    cw_states_parse(word, &(cw_states){{0}});
    cw_size_parse(word, &(size_t){0});
    mpz_t number;
    mpz_init(number);
    cw_number_parse(word, number);
    mpz_clear(number);
    free(buffer.bytes);
}

static void read_suite(const fuzz_target *target, const char *path)
{
    (void)target;
    cw_diags diags = {0};
    const cw_search nowhere = {0};
    cw_suite *suite = NULL;
    cw_source *source;
    cw_status status = cw_source_read(path, &diags, &source);
    /* A fuzzer has no business with the files that its suites would name. */
    if (status == CW_OK && (strstr(source->text, "file") || strchr(source->text, '\\')))
        cw_source_free(source);
    else if (status == CW_OK)
        status = cw_suite_parse("suite.yaml", source, &(cw_suite_options){.search = &nowhere, true},
                                &diags, &suite);
    went_well(status, &diags);
    cw_suite_free(suite);
}

static void read_page(const fuzz_target *target, const char *path)
{
    (void)target;
    cw_diags diags = {0};
    char *suite;
    const cw_import_options options = {.renaming = cw_renaming_identity()};
    went_well(cw_import(path, &options, &diags, &suite), &diags);
    free(suite);
}

static void read_census(const fuzz_target *target, const char *path)
{
    (void)target;
    cw_diags diags = {0};
    cw_census census = {0};
    if (went_well(cw_census_merge(&census, path, &diags), &diags)) {
        FILE *nowhere = fopen("/dev/null", "w");
        require(cw_census_write(&census, nowhere) == CW_OK &&
                    cw_write_census_page(&census, NULL, nowhere) == CW_OK,
                "memory");
        fclose(nowhere);
        went_well(cw_census_merge(&census, path, &diags), &diags);
    }
    cw_census_clear(&census);
}

const fuzz_target fuzz_targets[] = {
    {"table", NULL, read_rule_file},
    {"tree", NULL, read_rule_file},
    {"logic", NULL, read_rule_file},
    {"word", NULL, read_word},
    {"rle", "rle", read_pattern},
    {"cells", "cells", read_pattern},
    {"matrix", "matrix", read_pattern},
    {"life", "life105", read_pattern},
    {"mcell", "mcell", read_pattern},
    {"mc", "mc", read_pattern},
    {"apgcode", "apgcode", read_pattern},
    {"dblife", "dblife", read_pattern},
    {"geojson", "geojson", read_pattern},
    {"npy", "npy", read_pattern},
    {"asc", "asc", read_pattern},
    {"netpbm", "pgm", read_pattern},
    {"png", "png", read_pattern},
    {"geotiff", "geotiff", read_pattern},
    {"layer", NULL, read_layer},
    {"any", NULL, read_pattern},
    {"census", NULL, read_census},
    {"suite", NULL, read_suite},
    {"page", NULL, read_page},
    {NULL, NULL, NULL},
};
