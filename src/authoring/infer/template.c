/* Lists the kinds of rule that are tried when some generations or states are not seen. */
#include "authoring/infer/guess.h"
#include "rule/string/letters.h"

static void add_counter(cw_template *shape, unsigned neighbors, cw_states shown)
{
    shape->counters[shape->counter_count++] = (cw_counter){neighbors, shown, shape->view_count};
    shape->view_count *= (unsigned)__builtin_popcount(neighbors) + 1;
}

/* A table counts one state, or all live ones together, or each of a few. */
static bool add_table_counters(cw_template *shape, unsigned number)
{
    static const cw_neighborhood *const neighborhoods[] = {&cw_moore, &cw_von_neumann,
                                                           &cw_hexagonal};
    enum { MOST_COUNTED_APART = 3 };
    const unsigned live = shape->shown - 1;
    const unsigned way = number / CW_COUNT(neighborhoods);
    shape->neighborhood = neighborhoods[number % CW_COUNT(neighborhoods)];
    const unsigned neighbors = cw_neighbor_bits(shape->neighborhood);
    cw_states all_live = cw_states_below(shape->shown);
    cw_states_remove(&all_live, 0);
    if (way == 0)
        add_counter(shape, neighbors, all_live);
    else if (live > 1 && way <= live)
        add_counter(shape, neighbors, cw_states_only(way));
    else if (live > 1 && live <= MOST_COUNTED_APART && way == live + 1)
        for (unsigned state = 1; state <= live; state++)
            add_counter(shape, neighbors, cw_states_only(state));
    return shape->counter_count > 0;
}

static bool add_counters(cw_template *shape, unsigned number)
{
    if (shape->family == CW_TABLE)
        return add_table_counters(shape, number);
    if (shape->family == CW_ISOTROPIC || shape->family == CW_MAP)
        for (unsigned cell = CW_N; cell < CW_CELLS; cell++)
            add_counter(shape, 1U << cell, cw_states_only(1));
    else
        add_counter(shape, cw_neighbor_bits(&cw_moore), cw_states_only(1));
    return number == 0;
}

static void find_classes(cw_template *shape)
{
    cw_letters letters;
    cw_letters_init(&letters, &cw_moore);
    for (unsigned view = 0; view < shape->view_count; view++) {
        unsigned total = 0;
        for (unsigned i = 0; i < shape->counter_count; i++)
            total += cw_counter_value(&shape->counters[i], view);
        /* With a counter for each neighbour, twice the view is a block whose centre is dead. */
        size_t first = shape->family == CW_ISOTROPIC ? 0 : view;
        while (first < view && (letters.count[2 * first] != total ||
                                letters.letter[2 * first] != letters.letter[2 * (size_t)view]))
            first++;
        shape->class_of[view] = (int16_t)(total < shape->neighborhood->size ? (int)first : -1);
    }
}

/* Sets the shown state that each hidden state looks like, to the choice of that number. The suite's
 * `map` comes first. Then come all lists of shown states that never ascend, from the highest down,
 * since the order of the hidden states does not matter. Returns false past the last choice. */
static bool choose_looks(const cw_evidence *evidence, unsigned number, cw_template *shape)
{
    uint8_t *looks = shape->looks.to;
    bool is_given = shape->n_states > shape->shown && evidence->has_map;
    for (unsigned state = shape->shown; state < shape->n_states; state++)
        is_given = is_given && evidence->map.to[state] < shape->shown;
    for (unsigned state = shape->shown; state < shape->n_states; state++)
        looks[state] =
            is_given && number == 0 ? evidence->map.to[state] : (uint8_t)(shape->shown - 1);
    for (unsigned skipped = is_given; skipped < number; skipped++) {
        unsigned end = shape->n_states;
        while (end > shape->shown && looks[end - 1] == 0)
            end--;
        if (end == shape->shown)
            return false;
        memset(looks + end - 1, looks[end - 1] - 1, shape->n_states - end + 1);
    }
    return true;
}

bool cw_make_template(const cw_evidence *evidence, cw_rule_family family, unsigned hidden,
                      unsigned number, cw_template *shape)
{
    const unsigned shown = cw_states_shown(evidence);
    const cw_template plain = {
        family, &cw_moore, shown, shown + hidden, cw_renaming_identity(), .view_count = 1};
    unsigned ways_to_count = 0;
    for (*shape = plain; add_counters(shape, ways_to_count); *shape = plain)
        ways_to_count++;
    *shape = plain;
    if (shape->n_states > CW_MAX_STATES || (family == CW_GENERATIONS && hidden > 0) ||
        !choose_looks(evidence, number / CW_MAX(ways_to_count, 1), shape))
        return false;
    add_counters(shape, number % CW_MAX(ways_to_count, 1));
    find_classes(shape);
    return true;
}

unsigned cw_view_step(const cw_template *shape, unsigned cell, unsigned state)
{
    for (const cw_counter *each = shape->counters; each < shape->counters + shape->counter_count;
         each++)
        if (each->neighbors >> cell & 1 && cw_states_has(&each->shown, shape->looks.to[state]))
            return each->stride;
    return 0;
}

size_t cw_entry_of(const cw_template *shape, const uint8_t block[CW_CELLS])
{
    unsigned view = 0;
    for (unsigned cell = CW_N; cell < CW_CELLS; cell++)
        view += cw_view_step(shape, cell, block[cell]);
    return (size_t)block[CW_C] * shape->view_count + (size_t)shape->class_of[view];
}

cw_states cw_generations_results(unsigned n_states, unsigned own, bool has_live_neighbor)
{
    cw_states results = cw_states_only(own ? (own + 1) % n_states : 0);
    if (own == 1 || (own == 0 && (has_live_neighbor || n_states == 2)))
        cw_states_add(&results, 1);
    return results;
}
