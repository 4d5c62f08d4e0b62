/* Features, criteria and lines as diagrams, and how much of a region each value takes. */
#include "authoring/minimise/search.h"

#include <stdlib.h>

#include "base/array.h"
#include "diagram/region.h"
#include "rule/string/letters.h"

/* The states that lead from a node to the same child as `state` does. */
static cw_states states_with_child(const cw_diagram *diagram, cw_node node, unsigned state)
{
    const cw_node *children = cw_diagram_record(diagram, node)->children;
    cw_states group = {{0}};
    for (unsigned other = state; other < diagram->n_states; other++)
        if (children[other] == children[state])
            cw_states_add(&group, other);
    return group;
}

cw_states cw_side_to_count(const cw_line_search *search, cw_states set)
{
    const cw_states all = cw_states_below(search->diagram.n_states);
    return cw_states_has(&set, 0) ? cw_states_without(&all, &set) : set;
}

static void vote_for(cw_line_search *search, cw_states set, cw_interner *sets, cw_map *votes)
{
    set = cw_side_to_count(search, set);
    uint32_t number = 0;
    uint32_t so_far = 0;
    cw_diagram_check(&search->diagram, cw_intern(sets, &set, &number));
    cw_map_get(votes, number, &so_far);
    cw_diagram_check(&search->diagram, cw_map_put(votes, number, so_far + 1));
}

static void keep_most_voted(cw_line_search *search, const cw_interner *sets, cw_map *votes)
{
    while (search->diagram.status == CW_OK &&
           search->counted_count < CW_MIN(sets->count, (size_t)CW_MOST_COUNTED_SETS)) {
        uint32_t best = 0;
        uint32_t most = 0;
        for (uint32_t number = 0, count; number < sets->count; number++) {
            if (cw_map_get(votes, number, &count) && count > most) {
                best = number;
                most = count;
            }
        }
        search->counted[search->counted_count++] = *(const cw_states *)cw_interned(sets, best);
        cw_diagram_check(&search->diagram, cw_map_put(votes, best, 0));
    }
}

void cw_find_state_sets(cw_line_search *search)
{
    cw_diagram *diagram = &search->diagram;
    cw_interner sets = {.record_size = sizeof(cw_states)};
    cw_map votes = {0};
    for (unsigned state = 0; state < diagram->n_states; state++)
        search->alike[state] = cw_states_below(diagram->n_states);
    vote_for(search, cw_states_only(0), &sets, &votes);
    for (cw_node node = 0; node < diagram->nodes.count; node++) {
        cw_states seen = {{0}};
        for (unsigned state = 0; state < diagram->n_states; state++) {
            if (cw_states_has(&seen, state) || !cw_diagram_spend(diagram, diagram->n_states))
                continue;
            const cw_states group = states_with_child(diagram, node, state);
            cw_states_unite(&seen, &group);
            vote_for(search, group, &sets, &votes);
            for (unsigned member = state; member < diagram->n_states; member++)
                if (cw_states_has(&group, member))
                    search->alike[member] = cw_states_common(&search->alike[member], &group);
        }
    }
    keep_most_voted(search, &sets, &votes);
    cw_interner_clear(&sets);
    cw_map_clear(&votes);
}

/* Results that were cached after the diagram ran out of work are wrong, so the caches are emptied.
 */
void cw_line_search_resume(cw_line_search *search, uint64_t work)
{
    if (search->diagram.status == CW_ERR_LIMIT) {
        search->diagram.status = CW_OK;
        cw_map_clear(&search->diagram.first_memo);
        cw_map_clear(&search->regions);
    }
    search->diagram.work_left = work;
}

void cw_line_search_clear(cw_line_search *search)
{
    cw_diagram_clear(&search->diagram);
    cw_interner_clear(&search->criteria);
    cw_map_clear(&search->regions);
    free(search->shares);
}

cw_states cw_feature_values(const cw_cover *cover, const cw_feature *feature)
{
    if (feature->kind != CW_FEATURE_SHAPE)
        return cw_states_below(feature->kind == CW_FEATURE_CELL ? cover->n_states
                                                                : cover->neighborhood->size);
    cw_letters letters;
    cw_letters_init(&letters, cover->neighborhood);
    cw_states values = {{0}};
    for (unsigned block = 0; block < CW_BINARY_BLOCKS; block++)
        cw_states_add(&values, cw_shape_value(letters.count[block], letters.letter[block]));
    return values;
}

/* Builds the diagram of a count or a shape, from the last cell up. What the earlier cells have
 * shown is a number: a count or, for a shape, a bit for each cell. `after[n]` is the function of
 * the later cells, given the number n. */
static cw_node build_count(cw_line_search *search, const cw_feature *feature)
{
    const bool is_shape = feature->kind == CW_FEATURE_SHAPE;
    const unsigned neighbors = cw_neighbor_bits(search->cover->neighborhood);
    cw_node after[CW_BINARY_BLOCKS];
    cw_letters letters;
    if (is_shape)
        cw_letters_init(&letters, search->cover->neighborhood);
    for (unsigned shown = 0; shown < CW_BINARY_BLOCKS; shown++)
        after[shown] =
            cw_leaf(is_shape ? cw_shape_value(letters.count[shown], letters.letter[shown]) : shown);
    for (unsigned cell = CW_CELLS - 1; cell > CW_C; cell--) {
        const unsigned step = is_shape ? 1U << cell : 1;
        for (unsigned shown = 0; neighbors >> cell & 1 && shown < (is_shape ? step : cell);
             shown += is_shape ? 2 : 1) {
            cw_node children[CW_MAX_STATES];
            for (unsigned state = 0; state < search->diagram.n_states; state++)
                children[state] = after[shown + step * cw_states_has(&feature->states, state)];
            after[shown] = cw_diagram_node(&search->diagram, cell, children);
        }
    }
    return after[0];
}

static bool settle_value(const void *values, cw_node node, cw_node unused, cw_node *result)
{
    (void)unused;
    if (cw_is_leaf(node))
        *result = node != CW_UNDEFINED && cw_states_has(values, cw_leaf_value(node)) ? cw_leaf(0)
                                                                                     : CW_UNDEFINED;
    return cw_is_leaf(node);
}

/* The region of a criterion or, if it has no values, the function of its feature. */
static cw_node cached_node(cw_line_search *search, const cw_criterion *criterion)
{
    cw_diagram *diagram = &search->diagram;
    uint32_t number;
    cw_node node = CW_UNDEFINED;
    if (!cw_diagram_check(diagram, cw_intern(&search->criteria, criterion, &number)) ||
        cw_map_get(&search->regions, number, &node))
        return node;
    if (cw_states_count(&criterion->values) == 0)
        node = build_count(search, &criterion->feature);
    else
        node = cw_diagram_apply(diagram, cw_feature_function(search, &criterion->feature),
                                CW_UNDEFINED, settle_value, &criterion->values);
    cw_diagram_check(diagram, cw_map_put(&search->regions, number, node));
    return node;
}

cw_node cw_feature_function(cw_line_search *search, const cw_feature *feature)
{
    return feature->kind == CW_FEATURE_CELL
               ? cw_diagram_state_of(&search->diagram, feature->cell)
               : cached_node(search, &(cw_criterion){.feature = *feature});
}

cw_node cw_criterion_region(cw_line_search *search, const cw_criterion *criterion)
{
    return criterion->feature.kind == CW_FEATURE_CELL
               ? cw_diagram_guard(&search->diagram, criterion->feature.cell, &criterion->values,
                                  cw_leaf(0))
               : cached_node(search, criterion);
}

static cw_cube cube_of(const cw_line_search *search, const cw_cover_line *line, unsigned left_out)
{
    cw_cube cube = cw_whole_cube(search->diagram.n_states);
    for (unsigned i = 0; i < line->criterion_count; i++)
        if (i != left_out && line->criteria[i].feature.kind == CW_FEATURE_CELL)
            cube.of[line->criteria[i].feature.cell] = line->criteria[i].values;
    return cube;
}

cw_node cw_line_region(cw_line_search *search, const cw_cover_line *line, unsigned left_out)
{
    const cw_cube cube = cube_of(search, line, left_out);
    cw_node region = cw_region_of(&search->diagram, &cube);
    for (unsigned i = 0; i < line->criterion_count; i++)
        if (i != left_out && line->criteria[i].feature.kind != CW_FEATURE_CELL)
            region = cw_region_within(&search->diagram, region,
                                      cw_criterion_region(search, &line->criteria[i]));
    return region;
}

cw_node cw_result_function(cw_line_search *search, cw_line_result result)
{
    return result.kind == CW_RESULT_CELL ? cw_diagram_state_of(&search->diagram, result.value)
                                         : cw_leaf(result.value);
}

/* Where the neighbours fit the cube's sets in any order. `placed[m]` is where the last neighbours
 * fit the sets that have a bit in m; of equal sets, the first is always taken first. */
static cw_node permuted_region(cw_line_search *search, const cw_cube *cube)
{
    const unsigned neighbors = cw_neighbor_bits(search->cover->neighborhood);
    unsigned cells[CW_CELLS];
    unsigned count = 0;
    for (unsigned cell = CW_CELLS - 1; cell > CW_C; cell--)
        if (neighbors >> cell & 1)
            cells[count++] = cell;
    cw_node placed[1 << (CW_CELLS - 1)];
    for (unsigned used = 0; used < 1U << count; used++)
        placed[used] = used ? CW_UNDEFINED : cw_leaf(0);
    for (unsigned used = 0; used < 1U << count; used++) {
        for (unsigned i = 0; placed[used] != CW_UNDEFINED && i < count; i++) {
            bool is_next = !(used >> i & 1);
            for (unsigned k = 0; is_next && k < i; k++)
                is_next =
                    used >> k & 1 || !cw_states_same(&cube->of[cells[k]], &cube->of[cells[i]]);
            if (is_next)
                placed[used | 1U << i] = cw_diagram_first(
                    &search->diagram, placed[used | 1U << i],
                    cw_diagram_guard(&search->diagram, cells[__builtin_popcount(used)],
                                     &cube->of[cells[i]], placed[used]));
        }
    }
    return placed[(1U << count) - 1];
}

static cw_states turned_set(const cw_cover *cover, const cw_states *set)
{
    cw_states turned = {{0}};
    for (unsigned state = 0; state < cover->n_states; state++)
        if (cw_states_has(set, state))
            cw_states_add(&turned, cover->turned[state]);
    return turned;
}

static void turn_states(const cw_cover *cover, cw_cover_line *line)
{
    for (cw_criterion *each = line->criteria; each < line->criteria + line->criterion_count;
         each++) {
        cw_states *set =
            each->feature.kind == CW_FEATURE_CELL ? &each->values : &each->feature.states;
        *set = turned_set(cover, set);
    }
    if (line->result.kind == CW_RESULT_STATE)
        line->result.value = cover->turned[line->result.value];
}

static cw_cover_line moved_line(const cw_cover *cover, const cw_cover_line *line,
                                const cw_image *image)
{
    uint8_t moved_to[CW_CELLS] = {0};
    for (unsigned input = 0; input < cover->neighborhood->size; input++)
        moved_to[cover->neighborhood->cells[input]] =
            cover->neighborhood->cells[image->input_of[input]];
    cw_cover_line moved = *line;
    for (unsigned i = 0; i < line->criterion_count; i++)
        moved.criteria[i].feature.cell = moved_to[line->criteria[i].feature.cell];
    if (line->result.kind == CW_RESULT_CELL)
        moved.result.value = moved_to[line->result.value];
    return moved;
}

static bool settle_images(const void *context, cw_node a, cw_node b, cw_node *result)
{
    (void)context;
    *result = a == CW_UNDEFINED ? b : b == CW_UNDEFINED || a == b ? a : cw_leaf(CW_IMAGES_DISAGREE);
    return a == CW_UNDEFINED || b == CW_UNDEFINED || a == b || (cw_is_leaf(a) && cw_is_leaf(b));
}

cw_node cw_line_function(cw_line_search *search, const cw_cover_line *line)
{
    const cw_cover *cover = search->cover;
    cw_diagram *diagram = &search->diagram;
    if (cover->symmetry->permute) {
        const cw_cube cube = cube_of(search, line, CW_MOST_CRITERIA);
        return cw_region_within(diagram, cw_leaf(line->result.value),
                                permuted_region(search, &cube));
    }
    cw_image images[CW_MAX_IMAGES];
    const unsigned image_count = cw_symmetry_images(cover->symmetry, cover->neighborhood, images);
    cw_cover_line turned = *line;
    cw_node function = CW_UNDEFINED;
    for (unsigned i = 0, centre = search->centre; i < image_count; i++) {
        const cw_cover_line image = moved_line(cover, &turned, &images[i]);
        if (centre == search->centre)
            function =
                cw_diagram_apply(diagram, function,
                                 cw_region_within(diagram, cw_result_function(search, image.result),
                                                  cw_line_region(search, &image, CW_MOST_CRITERIA)),
                                 settle_images, NULL);
        if (cover->states_turn) {
            turn_states(cover, &turned);
            centre = cover->turned[centre];
        }
    }
    return function;
}

static double known_share(const cw_line_search *search, cw_node node)
{
    return cw_is_leaf(node) ? node != CW_UNDEFINED : search->shares[node];
}

/* A node is made after its children, so the shares can be filled in from the first node up. */
double cw_region_share(cw_line_search *search, cw_node region)
{
    cw_diagram *diagram = &search->diagram;
    if (cw_is_leaf(region) || region < search->share_count)
        return known_share(search, region);
    if (!cw_diagram_check(diagram, CW_RESERVE(search->shares, search->share_capacity, region + 1U)))
        return 0;
    for (; search->share_count <= region; search->share_count++) {
        const cw_node *children =
            cw_diagram_record(diagram, (cw_node)search->share_count)->children;
        double sum = 0;
        for (unsigned state = 0; state < diagram->n_states; state++)
            sum += known_share(search, children[state]);
        search->shares[search->share_count] = sum / diagram->n_states;
    }
    return search->shares[region];
}

/* A node of the function and one of the region, and the share of neighbourhoods that reach both. */
typedef struct {
    cw_node function, region;
    double share;
} node_pair;

typedef struct {
    cw_line_search *search;
    cw_histogram histogram;
    node_pair *pairs;
    size_t count, capacity;
    cw_map numbers;
} histogram_walk;

static void reach(histogram_walk *self, node_pair reached)
{
    enum { PAIR_WORK = 8 };
    cw_diagram *diagram = &self->search->diagram;
    const uint64_t key = cw_pair(reached.function, reached.region);
    uint32_t number;
    if (reached.region == CW_UNDEFINED || reached.function == CW_UNDEFINED)
        return;
    if (cw_is_leaf(reached.function))
        self->histogram.of[cw_leaf_value(reached.function)] +=
            reached.share * cw_region_share(self->search, reached.region);
    else if (self->pairs && cw_map_get(&self->numbers, key, &number))
        self->pairs[number].share += reached.share;
    else if (cw_diagram_spend(diagram, diagram->n_states + PAIR_WORK) &&
             cw_diagram_check(diagram, CW_RESERVE(self->pairs, self->capacity, self->count + 1)) &&
             cw_diagram_check(diagram, cw_map_put(&self->numbers, key, (uint32_t)self->count)))
        self->pairs[self->count++] = reached;
}

static void reach_children(histogram_walk *self, node_pair from, unsigned cell)
{
    const cw_diagram *diagram = &self->search->diagram;
    /* Neighbouring states often lead the same way. */
    node_pair run = {CW_UNDEFINED, CW_UNDEFINED, 0};
    for (unsigned state = 0; state < diagram->n_states; state++) {
        const node_pair next = {cw_diagram_child(diagram, from.function, cell, state),
                                cw_diagram_child(diagram, from.region, cell, state), 0};
        if (next.function != run.function || next.region != run.region) {
            reach(self, run);
            run = next;
        }
        run.share += from.share / diagram->n_states;
    }
    reach(self, run);
}

cw_histogram cw_histogram_of(cw_line_search *search, cw_node function, cw_node region)
{
    histogram_walk self = {.search = search};
    reach(&self, (node_pair){function, region, 1});
    for (unsigned cell = CW_N; cell < CW_CELLS; cell++)
        for (size_t i = 0; i < self.count; i++)
            if (cell == CW_MIN(cw_diagram_cell(&search->diagram, self.pairs[i].function),
                               cw_diagram_cell(&search->diagram, self.pairs[i].region)))
                reach_children(&self, self.pairs[i], cell);
    free(self.pairs);
    cw_map_clear(&self.numbers);
    return self.histogram;
}

cw_states cw_values_within(cw_line_search *search, const cw_feature *feature, cw_node region)
{
    const cw_histogram histogram =
        cw_histogram_of(search, cw_feature_function(search, feature), region);
    cw_states values = {{0}};
    for (unsigned value = 0; value < CW_MAX_STATES; value++)
        if (histogram.of[value] > 0)
            cw_states_add(&values, value);
    return values;
}
