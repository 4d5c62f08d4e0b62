/* Grows one line from one example, so that it decides as much as it can and nothing wrongly. */
#include "authoring/minimise/search.h"

#include <math.h>

#include "base/array.h"
#include "diagram/region.h"

typedef struct {
    cw_line_search *search;
    cw_node wanted, wrong;
} goal;

static void remove_criterion(cw_cover_line *line, unsigned number)
{
    memmove(&line->criteria[number], &line->criteria[number + 1],
            (--line->criterion_count - number) * sizeof *line->criteria);
}

/* The part of a region in which all the line's criteria but one hold. */
static cw_node part_without(const goal *self, cw_node region, const cw_cover_line *line,
                            unsigned number)
{
    return cw_region_within(&self->search->diagram, region,
                            cw_line_region(self->search, line, number));
}

typedef enum {
    DROP_ONLY,     /* remove the criteria that are not needed, and leave the others */
    WIDEN_TO_GAIN, /* add only the values that decide more of what is wanted */
    WIDEN_FULLY,
} widening;

static void widen(const goal *self, widening how, cw_cover_line *line)
{
    for (unsigned i = line->criterion_count; i-- > 0;) {
        cw_criterion *criterion = &line->criteria[i];
        const cw_node wrong = part_without(self, self->wrong, line, i);
        if (wrong == CW_UNDEFINED && how != WIDEN_TO_GAIN) {
            remove_criterion(line, i);
        } else if (how != DROP_ONLY) {
            const cw_states barred = cw_values_within(self->search, &criterion->feature, wrong);
            const cw_states offered =
                how == WIDEN_FULLY ? cw_feature_values(self->search->cover, &criterion->feature)
                                   : cw_values_within(self->search, &criterion->feature,
                                                      part_without(self, self->wanted, line, i));
            const cw_states added = cw_states_without(&offered, &barred);
            cw_states_unite(&criterion->values, &added);
        }
    }
}

enum { CUBE_ORDERS = 6 };

static cw_cover_line grown_cube(const goal *self, cw_cover_line line, unsigned order)
{
    static const widening first_steps[CUBE_ORDERS / 2] = {WIDEN_FULLY, DROP_ONLY, WIDEN_TO_GAIN};
    const cw_neighborhood *neighborhood = self->search->cover->neighborhood;
    for (unsigned input = 1; input < neighborhood->size; input++) {
        const unsigned cell = neighborhood->cells[order % 2 ? neighborhood->size - input : input];
        line.criteria[line.criterion_count++] = (cw_criterion){
            {.kind = CW_FEATURE_CELL, .cell = cell}, cw_states_only(line.example[cell])};
    }
    if (first_steps[order / 2] != WIDEN_FULLY)
        widen(self, first_steps[order / 2], &line);
    widen(self, WIDEN_FULLY, &line);
    return line;
}

typedef struct {
    cw_criterion criterion;
    double gain;
} offer;

/* Weighs the criteria that a feature allows. Each keeps the example's value, and the values whose
 * share of wanted neighbourhoods is above some bar. The gain is that of Quinlan's FOIL: what is
 * still wanted, times the information that the criterion adds. */
static void weigh_feature(const goal *self, const cw_feature *feature, const uint8_t example[],
                          offer *best)
{
    const cw_node function = cw_feature_function(self->search, feature);
    const cw_histogram wanted = cw_histogram_of(self->search, function, self->wanted);
    const cw_histogram wrong = cw_histogram_of(self->search, function, self->wrong);
    const unsigned own =
        cw_leaf_value(cw_diagram_follow(&self->search->diagram, function, example));
    if (self->search->diagram.status != CW_OK)
        return;
    const double before = log1p(cw_region_share(self->search, self->wrong) /
                                cw_region_share(self->search, self->wanted));
    const double most_wrong[] = {INFINITY, wrong.of[own] / wanted.of[own], 0};
    for (size_t bar = 0; bar < CW_COUNT(most_wrong); bar++) {
        offer made = {.criterion.feature = *feature};
        double kept_wanted = 0;
        double kept_wrong = 0;
        bool helps = false;
        for (unsigned value = 0; value < CW_MAX_STATES; value++) {
            if (value == own ||
                (wanted.of[value] > 0 && wrong.of[value] / wanted.of[value] <= most_wrong[bar])) {
                cw_states_add(&made.criterion.values, value);
                kept_wanted += wanted.of[value];
                kept_wrong += wrong.of[value];
            } else {
                helps |= wrong.of[value] > 0;
            }
        }
        made.gain = kept_wanted * (before - log1p(kept_wrong / kept_wanted));
        /* The margin keeps rounding from choosing among equals, so that the first one wins. */
        if (helps && made.gain - 1e-9 * fabs(made.gain) > best->gain)
            *best = made;
    }
}

enum {
    MOST_SHAPED_SETS = 3,
    MOST_FEATURES = CW_MOST_COUNTED_SETS + MOST_SHAPED_SETS + 2 * CW_CELLS
};

/* The counts of the example's own states are listed too, since they tell it from all else. */
static size_t list_features(const cw_line_search *search, unsigned ways, const uint8_t example[],
                            cw_feature features[MOST_FEATURES])
{
    const cw_neighborhood *neighborhood = search->cover->neighborhood;
    size_t count = 0;
    for (size_t i = 0; i < search->counted_count + neighborhood->size - 1; i++) {
        cw_states set =
            i < search->counted_count
                ? search->counted[i]
                : search->alike[example[neighborhood->cells[1 + i - search->counted_count]]];
        set = cw_side_to_count(search, set);
        bool is_new = ways & CW_GROW_COUNTS && cw_states_count(&set) > 0;
        for (size_t k = 0; is_new && k < count; k++)
            is_new = !cw_states_same(&features[k].states, &set);
        if (is_new)
            features[count++] = (cw_feature){.kind = CW_FEATURE_COUNT, .states = set};
    }
    for (size_t i = 0;
         ways & CW_GROW_SHAPES && i < CW_MIN(search->counted_count, (size_t)MOST_SHAPED_SETS); i++)
        features[count++] = (cw_feature){.kind = CW_FEATURE_SHAPE, .states = search->counted[i]};
    for (unsigned input = 1; ways & CW_GROW_CELLS && input < neighborhood->size; input++)
        features[count++] =
            (cw_feature){.kind = CW_FEATURE_CELL, .cell = neighborhood->cells[input]};
    return count;
}

/* Adds the most telling criterion until nothing wrong is left. The latest comes first in the line,
 * so that the early ones, which later ones often make needless, are the first to be dropped. */
static bool grow_by_criteria(const goal *whole, unsigned ways, cw_cover_line *line)
{
    cw_diagram *diagram = &whole->search->diagram;
    cw_feature features[MOST_FEATURES];
    const size_t feature_count = list_features(whole->search, ways, line->example, features);
    for (goal left = *whole; left.wrong != CW_UNDEFINED;) {
        offer best = {.gain = -INFINITY};
        for (size_t i = 0; i < feature_count; i++)
            weigh_feature(&left, &features[i], line->example, &best);
        for (unsigned i = line->criterion_count; i-- > 0;)
            if (memcmp(&line->criteria[i].feature, &best.criterion.feature, sizeof *features) == 0)
                remove_criterion(line, i);
        if (isinf(best.gain) || line->criterion_count == CW_MOST_CRITERIA)
            return false;
        memmove(line->criteria + 1, line->criteria,
                line->criterion_count++ * sizeof *line->criteria);
        line->criteria[0] = best.criterion;
        const cw_node region = cw_criterion_region(whole->search, &best.criterion);
        left.wanted = cw_region_within(diagram, left.wanted, region);
        left.wrong = cw_region_within(diagram, left.wrong, region);
    }
    widen(whole, DROP_ONLY, line);
    widen(whole, WIDEN_TO_GAIN, line);
    widen(whole, WIDEN_FULLY, line);
    return true;
}

/* How much of what is wanted the line decides, less a trifle for each criterion. */
static double merit_of(const goal *self, const cw_cover_line *line)
{
    const cw_node decided = cw_region_within(&self->search->diagram, self->wanted,
                                             cw_line_function(self->search, line));
    return cw_region_share(self->search, decided) * (1 - 1e-6 * line->criterion_count);
}

bool cw_grow_line(cw_line_search *search, unsigned ways, cw_node wanted, cw_node wrong,
                  cw_cover_line *line)
{
    const goal self = {search, wanted, wrong};
    const cw_cover_line bare = *line;
    const bool adds = ways & (CW_GROW_COUNTS | CW_GROW_CELLS);
    const unsigned orders = ways & CW_GROW_CUBES ? CUBE_ORDERS : ways & CW_GROW_CUBE ? 1 : 0;
    const bool is_grown = adds && grow_by_criteria(&self, ways, line);
    if (!is_grown && orders == 1) {
        *line = grown_cube(&self, bare, 0);
        return true;
    }
    if (orders < CUBE_ORDERS)
        return is_grown;
    double best = is_grown ? merit_of(&self, line) : -1;
    for (unsigned order = 0; order < orders; order++) {
        const cw_cover_line cube = grown_cube(&self, bare, order);
        const double merit = merit_of(&self, &cube);
        if (merit > best) {
            best = merit;
            *line = cube;
        }
    }
    return true;
}

/* Roughly how many numbers it takes to list the values, or to list all the others if that is
 * shorter. */
static unsigned length_of(const cw_states *values, const cw_states *all, bool is_count)
{
    unsigned lengths[2] = {0};
    unsigned run = 0;
    unsigned runs = 0;
    for (unsigned value = 0; value < CW_MAX_STATES; value++) {
        const bool has = cw_states_has(values, value);
        if (!cw_states_has(all, value))
            continue;
        run = value > 0 && has == cw_states_has(values, value - 1) ? run + 1 : 1;
        runs += run == 1;
        lengths[has] += run <= 2;
    }
    return is_count && runs == 2 ? 1 : CW_MIN(lengths[0], lengths[1]);
}

/* Whether the line, without one criterion, applies only within the region. */
static bool applies_only_within(cw_line_search *search, const cw_cover_line *line,
                                unsigned left_out, cw_node region)
{
    return cw_region_without(&search->diagram, cw_line_region(search, line, left_out), region) ==
           CW_UNDEFINED;
}

/* Counts are found by what they rule out, which can be a roundabout way to say "two of these and
 * one of those". This tries the counts of the states that the example has. */
static void restate_counts(cw_line_search *search, cw_node needed, cw_node allowed,
                           cw_cover_line *line)
{
    const cw_neighborhood *neighborhood = search->cover->neighborhood;
    cw_cover_line plain = *line;
    cw_states counted = {{0}};
    plain.criterion_count = 0;
    for (unsigned input = neighborhood->size - 1; input > 0; input--) {
        const unsigned state = line->example[neighborhood->cells[input]];
        const cw_feature feature = {.kind = CW_FEATURE_COUNT,
                                    .states = cw_side_to_count(search, search->alike[state])};
        if (!cw_states_has(&counted, state))
            plain.criteria[plain.criterion_count++] =
                (cw_criterion){feature, cw_values_within(search, &feature, needed)};
        cw_states_unite(&counted, &search->alike[state]);
    }
    if (!applies_only_within(search, &plain, CW_MOST_CRITERIA, allowed))
        return;
    for (unsigned i = plain.criterion_count; i-- > 0;)
        if (applies_only_within(search, &plain, i, allowed))
            remove_criterion(&plain, i);
    if (plain.criterion_count < line->criterion_count + (line->criterion_count > 2))
        *line = plain;
}

void cw_narrow_line(cw_line_search *search, cw_node needed, bool always, cw_cover_line *line)
{
    const cw_node own =
        cw_region_within(&search->diagram, needed, cw_line_region(search, line, CW_MOST_CRITERIA));
    if (own == CW_UNDEFINED)
        return;
    cw_region_member(&search->diagram, own, line->example);
    const cw_node wide = cw_line_region(search, line, CW_MOST_CRITERIA);
    bool only_counts = true;
    for (cw_criterion *each = line->criteria; each < line->criteria + line->criterion_count;
         each++) {
        const cw_states all = cw_feature_values(search->cover, &each->feature);
        const cw_states narrow = cw_values_within(search, &each->feature, own);
        const bool is_count = each->feature.kind == CW_FEATURE_COUNT;
        if (always ||
            length_of(&narrow, &all, is_count) <= length_of(&each->values, &all, is_count))
            each->values = narrow;
        only_counts &= is_count;
    }
    const cw_node region = cw_line_region(search, line, CW_MOST_CRITERIA);
    for (unsigned i = line->criterion_count; i-- > 0;)
        if (cw_line_region(search, line, i) == region) /* the others now imply it */
            remove_criterion(line, i);
    if (only_counts && line->criterion_count > 1)
        restate_counts(search, own, always ? region : wide, line);
}
