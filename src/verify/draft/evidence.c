#include "verify/draft/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "pattern/measure.h"
#include "verify/run/compare.h"

/* The text is the caller's to free. */
static char *file_and_line(const char *path, cw_place place)
{
    return cw_sprintf("%s:%zu", path, cw_source_locate(place.source, place.text.at).line);
}

/* The rule that a pattern names matters only if it has B0, which changes how cells are stored. It
 * is no error if that rule cannot be found, since the user is trying to infer it. */
static cw_status find_named_rule(const cw_search *search, const cw_loaded *loaded,
                                 cw_legend *legend)
{
    *legend = (cw_legend){.search = search, .request = cw_loaded_rule_request(loaded)};
    cw_legend_appearance(legend);
    return legend->status;
}

static bool shows_all_cells_in_place(const cw_case *tested, const cw_expectation *expectation)
{
    const cw_loaded *expected = &expectation->expected;
    const cw_compare_mode comparison = tested->settings.comparison;
    return expectation->has_pattern && !cw_is_partial(expectation) &&
           comparison != CW_COMPARE_SHAPE &&
           (expected->pattern.framed || expected->pattern.placed || !expected->format ||
            comparison == CW_COMPARE_EXACT);
}

static cw_status observe_case(cw_evidence *evidence, const char *path, cw_case *tested,
                              const cw_rule *rule, cw_diags *diags)
{
    const cw_expected_transition *cell = &tested->transition;
    if (cell->count > 0)
        CW_TRY(cw_observe_cell(evidence, cell->surroundings, cell->count, cell->next,
                               file_and_line(path, cell->place)));
    cw_pattern *start = &tested->start.pattern;
    CW_TRY(cw_pattern_flatten(start, diags));
    cw_observed before = cw_observed_after(start, 0, rule, &start->cells);
    uint64_t reached = 0;
    if (!cw_renaming_is_identity(&tested->settings.renaming)) {
        evidence->has_map = true;
        evidence->map = tested->settings.renaming;
    }
    cw_status status = CW_OK;
    for (size_t i = 0; status == CW_OK && i < tested->expectation_count; i++) {
        cw_expectation *each = &tested->expectations[i];
        if (!shows_all_cells_in_place(tested, each) || mpz_sizeinbase(each->steps, 2) > 32)
            continue;
        cw_pattern *expected = &each->expected.pattern;
        const uint64_t steps = mpz_get_ui(each->steps);
        const cw_observed after = cw_observed_after(start, steps, rule, &expected->cells);
        status = cw_pattern_flatten(expected, diags);
        if (status == CW_OK && after.is_inverted) {
            const cw_rule_traits traits = cw_rule_traits_of(rule);
            mpz_add(expected->moment.generation, start->moment.generation, each->steps);
            status = cw_invert_matrix(expected, &traits, expected->moment.generation, diags);
        }
        if (status == CW_OK)
            status = cw_align_expected(start, tested->settings.comparison, expected, start, diags);
        if (status == CW_OK && steps > reached)
            status = cw_observe_pair(
                evidence, start, (cw_observed_pair){before, after, steps - reached, reached > 0},
                file_and_line(path, each->place), diags);
        reached = steps;
        before = after;
    }
    return status;
}

cw_status cw_observe_suite(cw_evidence *evidence, const char *path, const cw_search *search,
                           const cw_load_options *loading, const cw_grid_choice *grid,
                           cw_diags *diags)
{
    cw_suite *suite;
    CW_TRY(cw_suite_read(path, &(cw_suite_options){search, .symbols = loading->reading.symbols},
                         diags, &suite));
    cw_status status = CW_OK;
    for (cw_case *each = suite->cases; status == CW_OK && each < suite->cases + suite->case_count;
         each++) {
        each->settings.overrides.grid = grid->given ? *grid : each->settings.overrides.grid;
        cw_legend named = {0};
        if (each->has_start)
            status = cw_loaded_override(&each->start, &each->settings.overrides, diags);
        if (status == CW_OK && each->has_start)
            status = find_named_rule(search, &each->start, &named);
        status = status == CW_OK ? observe_case(evidence, path, each, named.rule, diags) : status;
        cw_legend_clear(&named);
    }
    cw_suite_free(suite);
    return status;
}

/* Whether the later pattern's cells are known to lie over the earlier one's. Two files without a
 * position do if they draw the same window, rather than each the box round its live cells. */
static bool has_known_place(const cw_pattern *before, const cw_pattern *after)
{
    if (after->framed || after->placed || after->cells.strip_count == 0 ||
        cw_rect_covers(after->frame, cw_grid_rect(&after->space.grid)))
        return true;
    return !before->placed && before->frame.width == after->frame.width &&
           before->frame.height == after->frame.height &&
           !(cw_rect_covers(cw_cells_bounds(&before->cells), before->frame) &&
             cw_rect_covers(cw_cells_bounds(&after->cells), after->frame));
}

/* The first pattern has the grid and the mask of a series. A later one need not give them again. */
static cw_status check_space(const cw_pattern *first, const cw_pattern *later, cw_diags *diags)
{
    const cw_space *space = &later->space;
    if (!space->grid_assumed && cw_grid_has_edges(&space->grid) &&
        strcmp(cw_grid_format(&first->space.grid).text, cw_grid_format(&space->grid).text) != 0)
        return cw_error(diags, CW_DIAG_BAD_PATTERN, cw_in_file(later->origin),
                        "this is not on the same grid as %s", first->origin);
    if (cw_space_has_mask(space) &&
        cw_cells_compare(&first->space.outside, &space->outside).count > 0)
        return cw_error(diags, CW_DIAG_BAD_PATTERN, cw_in_file(later->origin),
                        "the cells that are off the map are not those of %s", first->origin);
    return CW_OK;
}

static cw_status check_pair(const cw_pattern *before, const cw_pattern *after, cw_diags *diags)
{
    const cw_place place = cw_in_file(after->origin);
    if (after->framed && before->framed &&
        (after->frame.width != before->frame.width || after->frame.height != before->frame.height))
        return cw_error(diags, CW_DIAG_BAD_PATTERN, place, "this grid is not the size of %s",
                        before->origin);
    if (has_known_place(before, after))
        return CW_OK;
    cw_error(diags, CW_DIAG_BAD_PATTERN, place,
             "the file gives no position, so it is not known how its cells lie over those of %s",
             before->origin);
    return cw_remedy(diags, "save the generations as matrices, or as RLE with a #CXRLE line");
}

typedef struct {
    cw_loaded *loaded;
    mpz_t generation;
} series_member;

static cw_status observe_pair(cw_evidence *evidence, const cw_loaded *first,
                              const series_member pair[2], uint64_t steps, const cw_rule *rule,
                              cw_diags *diags)
{
    cw_pattern *before = &pair[0].loaded->pattern;
    cw_pattern *after = &pair[1].loaded->pattern;
    CW_TRY(cw_pattern_flatten(before, diags));
    CW_TRY(cw_pattern_flatten(after, diags));
    CW_TRY(check_pair(before, after, diags));
    CW_TRY(check_space(&first->pattern, after, diags));
    CW_TRY(cw_align_expected(before, CW_COMPARE_EXACT, after, before, diags));
    const cw_observed_pair seen = {cw_observed_after(before, 0, rule, &before->cells),
                                   cw_observed_after(after, 0, rule, &after->cells), steps,
                                   pair[0].loaded != first};
    return cw_observe_pair(evidence, &first->pattern, seen, strdup(before->origin), diags);
}

/* The number in `name`, if it differs from `other` in that alone. */
static bool number_in_name(const char *name, const char *other, mpz_t number)
{
    size_t at = 0;
    while (name[at] != '\0' && name[at] == other[at])
        at++;
    while (at > 0 && cw_is_digit(name[at - 1]))
        at--;
    const size_t length = strspn(name + at, "0123456789");
    const size_t other_length = strspn(other + at, "0123456789");
    return length > 0 && other_length > 0 &&
           strcmp(name + at + length, other + at + other_length) == 0 &&
           cw_number_parse((cw_slice){name + at, length}, number);
}

static void find_generations(series_member series[], size_t count)
{
    bool are_carried = false;
    for (size_t i = 0; i < count; i++) {
        mpz_set(series[i].generation, series[i].loaded->pattern.moment.generation);
        are_carried |= mpz_sgn(series[i].generation) != 0;
    }
    bool are_named = !are_carried;
    for (size_t i = 0; are_named && i < count; i++)
        are_named =
            number_in_name(series[i].loaded->pattern.origin,
                           series[(i + 1) % count].loaded->pattern.origin, series[i].generation);
    for (size_t i = 0; !are_carried && !are_named && i < count; i++)
        mpz_set_ui(series[i].generation, i);
}

static int by_generation(const void *first, const void *second)
{
    return mpz_cmp(((const series_member *)first)->generation,
                   ((const series_member *)second)->generation);
}

static cw_status observe_in_order(cw_evidence *evidence, const series_member series[], size_t count,
                                  const cw_rule *rule, cw_diags *diags)
{
    mpz_t steps;
    mpz_init(steps);
    cw_status status = CW_OK;
    for (size_t i = 1; status == CW_OK && i < count; i++) {
        const cw_place place = cw_in_file(series[i].loaded->pattern.origin);
        const char *earlier = series[i - 1].loaded->pattern.origin;
        mpz_sub(steps, series[i].generation, series[i - 1].generation);
        if (mpz_sgn(steps) > 0) {
            const uint64_t gap = mpz_sizeinbase(steps, 2) > 32 ? UINT32_MAX : mpz_get_ui(steps);
            status = observe_pair(evidence, series->loaded, series + i - 1, gap, rule, diags);
        } else {
            cw_error(diags, CW_DIAG_BAD_PATTERN, place, "this is the same generation as %s",
                     earlier);
            status = cw_remedy(diags, "give the files of one run; a suite can hold several runs");
        }
    }
    mpz_clear(steps);
    return status;
}

cw_status cw_observe_series(cw_evidence *evidence, cw_loaded patterns[], size_t count,
                            const cw_search *search, cw_diags *diags)
{
    series_member *series = calloc(count, sizeof *series);
    if (!series)
        return CW_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        series[i].loaded = &patterns[i];
        mpz_init(series[i].generation);
    }
    find_generations(series, count);
    qsort(series, count, sizeof *series, by_generation);
    cw_legend named;
    cw_status status = find_named_rule(search, series[count - 1].loaded, &named);
    if (status == CW_OK)
        status = observe_in_order(evidence, series, count, named.rule, diags);
    cw_legend_clear(&named);
    for (size_t i = 0; i < count; i++)
        mpz_clear(series[i].generation);
    free(series);
    return status;
}
