/* The outline of a suite: its settings and its cases. */
#include <stdlib.h>

#include "base/choices.h"
#include "input/read.h"
#include "os/path.h"
#include "pattern/summary.h"
#include "verify/suite/reader.h"

enum { FORMAT_VERSION = 1 };

/* Suites and cases both start with these keys. */
#define SHARED_KEY_NAMES \
    "rule", "grid", "map", "compare", "source", "symbols", "seed", "layers", "equals"

static cw_status read_comparison(const cw_suite_reader *reader, const cw_yaml *node,
                                 cw_case_settings *settings)
{
    CW_TRY(cw_suite_expect_text(reader, node, "'compare'"));
    cw_choices choices = {.suggestion.typed = node->text};
    if (cw_yaml_is_blank(node))
        settings->comparison = CW_COMPARE_AUTO;
    else if (cw_choices_offer(&choices, "exact"))
        settings->comparison = CW_COMPARE_EXACT;
    else if (cw_choices_offer(&choices, "shape"))
        settings->comparison = CW_COMPARE_SHAPE;
    else
        return cw_choices_refuse(&choices, "comparison", CW_DIAG_BAD_SUITE, cw_yaml_place(node),
                                 reader->diags);
    return CW_OK;
}

static cw_status read_rule(const cw_suite_reader *reader, const cw_yaml *node,
                           cw_overrides *overrides)
{
    overrides->rule = node->text;
    overrides->rule_place = cw_yaml_place(node);
    overrides->folder = overrides->path_base = reader->suite->folder;
    /* A grid suffix on a case's own rule outranks the grid that the suite sets for all cases. */
    overrides->grid.given &= !cw_slice_has(node->text, ':');
    CW_TRY(cw_suite_expect_text(reader, node, "'rule'"));
    return node->text.length > 0 ? CW_OK : cw_suite_refuse(reader, node, "the rule is missing");
}

static cw_status read_grid(const cw_suite_reader *reader, const cw_yaml *node, cw_grid_choice *grid)
{
    CW_TRY(cw_suite_expect_text(reader, node, "'grid'"));
    if (node->text.length > 0 && cw_yaml_is_blank(node)) {
        *grid = (cw_grid_choice){0};
        return CW_OK;
    }
    return cw_grid_parse_choice(node->text, cw_yaml_place(node), reader->diags, grid);
}

static cw_status read_symbols(const cw_suite_reader *reader, const cw_yaml *node, cw_slice *symbols)
{
    *symbols = (cw_slice){0};
    CW_TRY(cw_suite_expect_text(reader, node, "'symbols'"));
    const char *fault = cw_symbols_fault(node->text);
    if (fault) {
        cw_suite_refuse(reader, node, "%s", fault);
        return cw_remedy(reader->diags, "put the symbols in quotes, as in '.L#'");
    }
    *symbols = node->text;
    return CW_OK;
}

static cw_status read_seed(const cw_suite_reader *reader, const cw_yaml *node,
                           cw_case_settings *settings)
{
    CW_TRY(cw_suite_expect_text(reader, node, "'seed'"));
    int64_t seed;
    if (!cw_slice_integer(node->text, &seed) || seed < 0 || seed == INT64_MAX)
        return cw_suite_refuse(reader, node,
                               "a seed is a whole number from 0 up, and below 2^63 - 1");
    settings->has_seed = true;
    settings->seed = (uint64_t)seed;
    return CW_OK;
}

/* Cases that follow each other mostly have the same rule, which is then looked for only once. */
static void choose_legend(const cw_suite_reader *reader, const cw_overrides *overrides)
{
    const char *other = reader->suite->options.rule;
    const cw_slice text = cw_split_grid_suffix(
        other ? cw_slice_of(other) : cw_slice_trim(overrides->rule), &(cw_slice){0});
    if (cw_slice_same(text, reader->legend->request.text))
        return;
    cw_legend_clear(reader->legend);
    *reader->legend = (cw_legend){.search = reader->suite->options.search,
                                  .request = {text, .path_base = other ? "." : overrides->path_base,
                                              .beside = {overrides->folder}}};
}

static cw_status read_settings(const cw_suite_reader *reader, const cw_yaml *mapping,
                               cw_case_settings *settings)
{
    const cw_yaml *node = cw_yaml_field(mapping, "rule").value;
    cw_status status = node ? read_rule(reader, node, &settings->overrides) : CW_OK;
    choose_legend(reader, &settings->overrides);
    if ((node = cw_yaml_field(mapping, "symbols").value))
        status = cw_worse(status, read_symbols(reader, node, &settings->symbols));
    if ((node = cw_yaml_field(mapping, "seed").value))
        status = cw_worse(status, read_seed(reader, node, settings));
    if ((node = cw_yaml_field(mapping, "grid").value))
        status = cw_worse(status, read_grid(reader, node, &settings->overrides.grid));
    if ((node = cw_yaml_field(mapping, "layers").value)) {
        settings->suite_layers = settings->layers;
        settings->layers = node;
        status = cw_worse(status, cw_suite_expect(reader, node, YAML_MAPPING_NODE, "'layers'"));
    }
    if ((node = cw_yaml_field(mapping, "map").value))
        status = cw_worse(status, cw_suite_read_map(reader, node, &settings->renaming));
    if ((node = cw_yaml_field(mapping, "compare").value))
        status = cw_worse(status, read_comparison(reader, node, settings));
    return status;
}

static cw_status read_name(const cw_suite_reader *reader, const cw_yaml *node, cw_case *into)
{
    CW_TRY(node ? cw_suite_expect_text(reader, node, "'name'") : CW_OK);
    into->name = node ? cw_slice_copy(cw_slice_trim(node->text))
                      : cw_sprintf("case %zu", reader->suite->case_count);
    return into->name ? CW_OK : CW_ERR_MEMORY;
}

static cw_status check_case(const cw_suite_reader *reader, const cw_yaml *node, const cw_case *read)
{
    const bool needs_start = read->expectation_count > 0 || read->periodicity.place.source;
    if (needs_start && !read->has_start)
        return cw_suite_refuse(reader, node, "the case '%s' has no 'start'", read->name);
    if (needs_start || ((read->transition.count > 0 || read->equals.rule.at) && !read->has_start))
        return CW_OK;
    cw_suite_refuse(reader, node, "the case '%s' asserts nothing%s", read->name,
                    read->transition.count > 0 ? " about its start" : "");
    return cw_remedy(reader->diags,
                     "give it 'expect' or 'period'; or 'transition' and 'next' alone");
}

/* An expected matrix lies over the start's frame, and a macrocell file declares none. */
static cw_status read_start(const cw_suite_reader *reader, const cw_yaml *node, cw_loaded *start)
{
    CW_TRY(cw_suite_read_pattern(reader, node, start, NULL));
    if (!cw_pattern_is_tree(&start->pattern))
        return CW_OK;
    cw_rect bounds;
    const cw_status status = cw_pattern_bounds(&start->pattern, &bounds);
    if (status == CW_OK && cw_rect_covers(cw_rect_everywhere(), bounds))
        start->pattern.frame = bounds;
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

static cw_status read_case(cw_suite_reader *reader, const cw_yaml *mapping, cw_case *into)
{
    static const char *const keys[] = {SHARED_KEY_NAMES, "name",       "start", "expect", "period",
                                       "displacement",   "transition", "next",  NULL};
    cw_status status = cw_suite_expect_keys(reader, mapping, "a case", keys);
    status = cw_worse(status, read_settings(reader, mapping, &into->settings));
    status = cw_worse(status, read_name(reader, cw_yaml_field(mapping, "name").value, into));
    reader->loading =
        (cw_load_options){.reading.symbols = into->settings.symbols, .legend = reader->legend};
    const cw_yaml *equals = cw_yaml_field(mapping, "equals").value;
    const cw_yaml *start = cw_yaml_field(mapping, "start").value;
    const cw_yaml *expect = cw_yaml_field(mapping, "expect").value;
    into->has_start = start != NULL;
    if (equals)
        status = cw_worse(status, read_rule(reader, equals, &into->equals));
    if (start)
        status = cw_worse(status, read_start(reader, start, &into->start));
    if (expect)
        status = cw_worse(status, cw_suite_read_expectations(reader, expect, into));
    status = cw_worse(status, cw_suite_read_period(reader, mapping, &into->periodicity));
    status = cw_worse(status, cw_suite_read_transition(reader, mapping, &into->transition));
    return status == CW_OK ? check_case(reader, mapping, into) : status;
}

static cw_case *add_case(cw_suite *suite, const cw_yaml *node, const cw_case_settings *defaults)
{
    cw_case *added = &suite->cases[suite->case_count++];
    cw_loaded_init(&added->start);
    added->place = cw_yaml_place(node);
    added->settings = *defaults;
    return added;
}

/* The suite's own `pin` and `equals` are a case each. */
static cw_status read_cases(cw_suite_reader *reader, const cw_yaml *root,
                            const cw_case_settings *defaults, cw_suite *suite)
{
    const cw_yaml *list = cw_yaml_field(root, "cases").value;
    const cw_yaml *pin = cw_yaml_field(root, "pin").value;
    const cw_yaml *equals = cw_yaml_field(root, "equals").value;
    CW_TRY(list ? cw_suite_expect(reader, list, YAML_SEQUENCE_NODE, "'cases'") : CW_OK);
    const size_t count = list ? list->item_count : 0;
    if (count == 0 && !equals && !pin)
        return cw_suite_refuse(reader, list ? list : root, "the suite has no cases");
    suite->cases = calloc(count + 2, sizeof *suite->cases);
    if (!suite->cases)
        return CW_ERR_MEMORY;
    cw_status status = CW_OK;
    for (size_t i = 0; i < count; i++) {
        cw_case *added = add_case(suite, list->items[i], defaults);
        status = cw_worse(status, read_case(reader, list->items[i], added));
    }
    if (pin) {
        cw_case *added = add_case(suite, pin, defaults);
        status = cw_worse(status, cw_copy_string(&added->name, "pin"));
        status = cw_worse(status, cw_suite_read_pin(reader, pin, &added->pinned));
    }
    if (equals) {
        cw_case *added = add_case(suite, equals, defaults);
        status = cw_worse(status, cw_copy_string(&added->name, "equals"));
        status = cw_worse(status, read_rule(reader, equals, &added->equals));
    }
    return status;
}

static cw_status read_suite(cw_suite_reader *reader, cw_suite *suite)
{
    static const char *const keys[] = {SHARED_KEY_NAMES, "version", "cases",
                                       "anchors",        "pin",     NULL};
    if (suite->document.count == 0)
        return cw_error(reader->diags, CW_DIAG_BAD_SUITE, cw_in_file(suite->document.source->name),
                        "the suite has no cases");
    const cw_yaml *root = suite->document.nodes[0];
    CW_TRY(cw_suite_check_version(reader, root, "suites", FORMAT_VERSION));
    cw_status status = cw_suite_expect_keys(reader, root, "a suite", keys);
    cw_case_settings defaults = {.overrides = {.folder = suite->folder, .path_base = suite->folder},
                                 .renaming = cw_renaming_identity(),
                                 .symbols = suite->options.symbols};
    status = cw_worse(status, read_settings(reader, root, &defaults));
    const bool gives_cases = cw_yaml_field(root, "cases").key || cw_yaml_field(root, "pin").key ||
                             cw_yaml_field(root, "equals").key;
    /* A misspelt `cases` has been refused already. */
    return gives_cases || status == CW_OK
               ? cw_worse(status, read_cases(reader, root, &defaults, suite))
               : status;
}

cw_status cw_suite_parse(const char *path, cw_source *source, const cw_suite_options *options,
                         cw_diags *diags, cw_suite **out)
{
    *out = NULL;
    cw_suite *suite = calloc(1, sizeof *suite);
    if (!suite) {
        cw_source_free(source);
        return CW_ERR_MEMORY;
    }
    cw_status status = cw_document_parse(source, diags, &suite->document);
    suite->options = *options;
    suite->path = strdup(path);
    suite->folder = cw_path_folder(path);
    if (!suite->path || !suite->folder)
        status = CW_ERR_MEMORY;
    cw_legend legend = {0};
    if (status == CW_OK)
        status = read_suite(&(cw_suite_reader){suite, diags, .legend = &legend}, suite);
    status = cw_worse(status, legend.status);
    cw_legend_clear(&legend);
    if (status == CW_OK)
        *out = suite;
    else
        cw_suite_free(suite);
    return status;
}

bool cw_is_suite_name(const char *name)
{
    const cw_slice extension = cw_path_extension(name);
    return cw_slice_is_any_case(extension, ".yaml") || cw_slice_is_any_case(extension, ".yml");
}

cw_status cw_suite_read(const char *path, const cw_suite_options *options, cw_diags *diags,
                        cw_suite **out)
{
    *out = NULL;
    cw_source *source;
    CW_TRY(cw_source_read(path, diags, &source));
    return cw_suite_parse(path, source, options, diags, out);
}

static void clear_case(cw_case *each)
{
    for (size_t i = 0; i < each->expectation_count; i++) {
        mpz_clear(each->expectations[i].steps);
        cw_loaded_clear(&each->expectations[i].expected);
        cw_cells_clear(&each->expectations[i].wildcards);
        for (unsigned figure = 0; figure < CW_FIGURES; figure++)
            free(each->expectations[i].figures[figure]);
    }
    free(each->expectations);
    cw_loaded_clear(&each->start);
    free(each->name);
    free(each->transition.surroundings);
    free(each->transition.rows.cells);
    cw_rule_free(each->pinned);
}

void cw_suite_free(cw_suite *suite)
{
    if (!suite)
        return;
    for (size_t i = 0; i < suite->case_count; i++)
        clear_case(&suite->cases[i]);
    free(suite->cases);
    free(suite->path);
    free(suite->folder);
    cw_document_clear(&suite->document);
    free(suite);
}
