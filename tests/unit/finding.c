/* `find` against brute force: every start in a tiny box is run, under rules of every family. */
#include "authoring/find/find.h"
#include "authoring/sat/solver.h"
#include "pattern/measure.h"
#include "rule/likeness.h"
#include "unit/suites.h"
#include "world/recurrence.h"

enum { MOST_PERIOD = 4, NONE = 1000 };

static const char *const families[] = {
    "B3/S23",
    "B2/S",
    "B2-a/S12",
    "B2/S34H",
    "B1/S1V",
    "B0123478/S01234678",
    "B017/S1",
    "12/34/3",
    "W110",
    "B2/S1|B3/S23",
    "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
    "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
    "B3/S12L",
    "R2,C0,M0,S2..4,B4..4,NM",
    "R2,C3,M1,S2..3,B3..3,NN",
    "@RULE Sum\n@LOGIC\nstates 3\nany -> (count(1) + 2 * count(2)) % 3 if count(1, 2) > 1\nany -> "
    "0\n",
};

static cw_automaton *automaton_for(int index, chance *dice)
{
    char *text = (size_t)index < CW_COUNT(families) ? strdup(families[index])
                 : index % 2                        ? random_rule_string(dice)
                             : random_table(dice, (table_wish){.kind = below(dice, TABLE_KINDS)});
    cw_diags diags = {0};
    cw_automaton *automaton;
    must_succeed(cw_automaton_create(rule_of(text), &(cw_world_options){0}, &diags, &automaton),
                 &diags);
    free(text);
    return automaton;
}

/* Goes through all starts in a box. */
typedef struct {
    cw_world *world;
    cw_pattern start;
    cw_rect box;
    unsigned states, count;
    cw_diags diags;
} census;

static void begin(census *self, cw_automaton *automaton, const char *grid)
{
    *self = (census){.states = CW_MIN(cw_rule_states(cw_automaton_rule(automaton)), 3), .count = 1};
    self->box = (cw_rect){0, 0, 3, self->states == 2 ? 3 : 2};
    for (uint64_t i = 0; i < cw_rect_area(self->box); i++)
        self->count *= self->states;
    cw_pattern_init(&self->start);
    self->start.placed = true;
    must_succeed(
        cw_grid_parse(cw_slice_of(grid), CW_NOWHERE, &self->diags, &self->start.space.grid),
        &self->diags);
    must_succeed(cw_world_create(automaton, &self->start,
                                 &(cw_world_options){.engine = "reference"}, &self->diags,
                                 &self->world),
                 &self->diags);
}

static void draw(const census *self, unsigned number, cw_cells *cells)
{
    cw_cells_clear(cells);
    for (int64_t i = 0; i < (int64_t)cw_rect_area(self->box); i++, number /= self->states)
        ck_assert(cw_cells_append(cells, self->box.x + i % self->box.width,
                                  self->box.y + i / self->box.width,
                                  &(uint8_t){number % self->states}, 1) == CW_OK);
}

static void restart(census *self, unsigned number)
{
    draw(self, number, &self->start.cells);
    must_succeed(cw_world_restart(self->world, &self->start, &self->diags), &self->diags);
}

static cw_cells *step(census *self)
{
    must_succeed(cw_world_step(self->world, 1, &self->diags), &self->diags);
    return &cw_world_pattern(self->world)->cells;
}

static void end(census *self)
{
    cw_world_free(self->world);
    cw_pattern_clear(&self->start);
    cw_diags_clear(&self->diags);
}

/* The population that is found, or NONE. */
static uint64_t population_found(const cw_find_request *request)
{
    cw_diags diags = {0};
    cw_find_answer answer;
    must_succeed(cw_find(request, &diags, &answer), &diags);
    cw_diags_clear(&diags);
    cw_pattern_clear(&answer.pattern);
    return answer.found ? answer.population : NONE;
}

/* Asks for any pattern, for the smallest, and for that in shards on threads. */
static void assert_finds(cw_find_request request, const census *all, uint64_t least, chance *dice)
{
    const cw_states states = cw_states_below(all->states);
    request.width = all->box.width;
    request.height = all->box.height;
    request.states =
        all->states < cw_rule_states(cw_automaton_rule(request.automaton)) ? &states : NULL;
    ck_assert_msg((population_found(&request) == NONE) == (least == NONE), "seed %lu", dice->seed);
    request.smallest = true;
    request.shards = least == NONE ? 1 : 1 + below(dice, 3);
    request.threads = least == NONE ? 1 : 1 + below(dice, 2);
    uint64_t best = NONE;
    for (request.shard = 0; request.shard < request.shards; request.shard++) {
        const uint64_t found = population_found(&request);
        best = CW_MIN(best, found);
    }
    ck_assert_msg(best == least, "seed %lu: %lu cells, not %lu", dice->seed, best, least);
}

static bool is_mirrored(const cw_cells *cells, cw_rect box)
{
    for (int64_t i = 0; i < 9; i++)
        if (cw_cells_at(cells, box.x + i % 3, box.y + i / 3) !=
            cw_cells_at(cells, box.x + 2 - i % 3, box.y + 2 - i / 3))
            return false;
    return true;
}

/* The least populations by period and by move, from -1 to 1. */
typedef struct {
    uint64_t least[MOST_PERIOD + 1][3][3], least_turned[MOST_PERIOD + 1];
} periodic_patterns;

static void note_if_periodic(census *all, periodic_patterns *seen)
{
    const uint64_t population = cw_cells_population(&all->start.cells);
    bool is_still = !cw_world_is_inverted(all->world);
    for (unsigned steps = 1; steps <= MOST_PERIOD; steps++) {
        cw_cells *now = step(all);
        cw_recurrence back;
        is_still &= cw_cells_compare(&all->start.cells, now).count == 0;
        const unsigned period = is_still ? 1 : steps;
        if (now->strip_count == 0 || !cw_rect_covers(all->box, cw_cells_bounds(now)))
            return;
        if (!cw_is_moved_copy(&all->start.cells, now, &back) ||
            !cw_rule_allows_shift(cw_world_stepped_rule(all->world), back.dx, back.dy, steps))
            continue;
        if (llabs(back.dx) < 2 && llabs(back.dy) < 2) {
            uint64_t *least = &seen->least[period][back.dx + 1][back.dy + 1];
            *least = CW_MIN(*least, population);
        }
        if (!cw_recurrence_moves(back) && is_mirrored(&all->start.cells, all->box))
            seen->least_turned[period] = CW_MIN(seen->least_turned[period], population);
        return;
    }
}

START_TEST(periodic_patterns_are_those_of_brute_force)
{
    chance dice = chance_for(_i);
    cw_automaton *automaton = automaton_for(_i, &dice);
    census all;
    begin(&all, automaton, "T0,0");
    const cw_rule *rule = cw_world_stepped_rule(all.world);
    const unsigned alignments = cw_rule_stencil(rule)->period.x * cw_rule_stencil(rule)->period.y;
    periodic_patterns seen;
    for (unsigned i = 0; i < 9 * (MOST_PERIOD + 1); i++)
        seen.least[i / 9][i / 3 % 3][i % 3] = seen.least_turned[i / 9] = NONE;
    for (unsigned i = 0; i < all.count * alignments; i++) {
        all.box.x = i / all.count % 2;
        all.box.y = i / all.count / 2;
        restart(&all, i % all.count);
        note_if_periodic(&all, &seen);
    }
    cw_cells_clear(&all.start.cells);
    for (unsigned i = 9; i < 9 * (MOST_PERIOD + 1); i++) {
        cw_find_request request = {CW_FIND_PERIODIC,
                                   automaton,
                                   &all.start,
                                   .steps = i / 9,
                                   .dx = (int)(i / 3 % 3) - 1,
                                   .dy = (int)(i % 3) - 1};
        const uint64_t least = seen.least[i / 9][i / 3 % 3][i % 3];
        const bool is_still = request.steps == 1 && i % 9 == 4 && !cw_world_is_inverted(all.world);
        if ((!is_still && !cw_rule_allows_shift(rule, request.dx, request.dy, request.steps)) ||
            (least == NONE && i % 9 != 4 && below(&dice, 8) > 0))
            continue;
        assert_finds(request, &all, least, &dice);
        request.symmetry = "C2_1";
        if (i % 9 == 4 && all.states == 2)
            assert_finds(request, &all, seen.least_turned[i / 9], &dice);
    }
    end(&all);
    cw_automaton_release(automaton);
}
END_TEST

START_TEST(predecessors_are_those_of_brute_force)
{
    static const char *const grids[] = {"P4,4", "T4,4", "K4*,4", "C4,4", "S4", "T4+1,4", "T0,4"};
    chance dice = chance_for(_i);
    cw_automaton *automaton = automaton_for(_i, &dice);
    const cw_stencil *stencil = cw_rule_stencil(cw_automaton_rule(automaton));
    census all;
    begin(&all, automaton,
          grids[below(&dice, stencil->reach > 1 || stencil->period.x > 1 ? 2 : CW_COUNT(grids))]);
    all.box.x = all.box.y = -2;
    const uint64_t steps = 1 + below(&dice, 2);
    restart(&all, below(&dice, all.count));
    for (uint64_t i = below(&dice, 2); i < steps; i++)
        step(&all);
    cw_pattern target;
    cw_pattern_init(&target);
    ck_assert(cw_pattern_copy(&target, cw_world_pattern(all.world)) == CW_OK);
    mpz_set_ui(target.moment.generation, 0);
    target.frame = all.box;
    cw_find_answer where;
    cw_find_request request = {CW_FIND_BEFORE, automaton,      &target,
                               all.box.width,  all.box.height, .steps = steps};
    must_succeed(cw_find(&request, &all.diags, &where), &all.diags);
    all.box = where.box;
    uint64_t least = NONE;
    for (unsigned i = 0; i < all.count; i++) {
        restart(&all, i);
        if (steps > 1)
            step(&all);
        if (cw_cells_compare(step(&all), &target.cells).count == 0)
            least = CW_MIN(least, cw_cells_population(&all.start.cells));
    }
    ck_assert(!where.is_garden_of_eden || least == NONE);
    assert_finds(request, &all, least, &dice);
    cw_pattern_clear(&where.pattern);
    cw_pattern_clear(&target);
    end(&all);
    cw_automaton_release(automaton);
}
END_TEST

/* The second rule has one more birth or survival than the first. */
START_TEST(differences_are_those_of_brute_force)
{
    chance dice = chance_for(_i);
    const unsigned birth = 2 + below(&dice, 2);
    const unsigned more = 4 + below(&dice, 5);
    char *names[2] = {cw_sprintf("B%u/S23", birth), _i % 2 ? cw_sprintf("B%u%u/S23", birth, more)
                                                           : cw_sprintf("B%u/S23%u", birth, more)};
    cw_automaton *rules[2];
    census all[2];
    cw_diags diags = {0};
    for (int i = 0; i < 2; i++) {
        must_succeed(
            cw_automaton_create(rule_of(names[i]), &(cw_world_options){0}, &diags, &rules[i]),
            &diags);
        begin(&all[i], rules[i], "T0,0");
    }
    uint64_t least = NONE;
    for (unsigned i = 0; i < all->count; i++) {
        restart(&all[0], i);
        restart(&all[1], i);
        for (int time = 0; time < 2; time++)
            if (cw_cells_compare(step(&all[0]), step(&all[1])).count > 0)
                least = CW_MIN(least, cw_cells_population(&all->start.cells));
    }
    cw_cells_clear(&all->start.cells);
    assert_finds((cw_find_request){CW_FIND_UNLIKE, rules[0], &all->start, .steps = 2,
                                   .other = rules[1], .renaming = cw_renaming_identity()},
                 all, least, &dice);
    for (int i = 0; i < 2; i++) {
        end(&all[i]);
        cw_automaton_release(rules[i]);
        free(names[i]);
    }
}
END_TEST

Suite *finding_suite(void)
{
    enum { RANDOM_RULES = 14 };
    TCase *group;
    Suite *suite = new_suite("finding", &group);
    const int rules = cw_has_solver() ? CW_COUNT(families) + RANDOM_RULES : 0;
    tcase_add_loop_test(group, periodic_patterns_are_those_of_brute_force, 0, rules);
    tcase_add_loop_test(group, predecessors_are_those_of_brute_force, 0, rules);
    tcase_add_loop_test(group, differences_are_those_of_brute_force, 0, CW_MIN(rules, 4));
    return suite;
}
