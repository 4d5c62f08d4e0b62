/* The engines for rows and for graphs, and every engine under a mask, against the references. */
#include <stdlib.h>

#include "differential/differential.h"

#define FIRE \
    "@RULE Fire\n@LOGIC\nstates 3\n0 -> 1 if chance(0.3)\n1 -> 2 if count(2) > 0 or " \
    "chance(0.05)\n2 -> 0\n"

static void make_soup(chance *dice, cw_grid grid, const cw_rule *rule, cw_pattern *start)
{
    cw_pattern_init(start);
    start->space.grid = grid;
    start->placed = true;
    start->moment.seed = below(dice, 1000);
    mpz_set_ui(start->moment.generation, below(dice, 50));
    add_soup(dice, cw_grid_is_finite(&grid) ? cw_grid_rect(&grid) : (cw_rect){-20, -13, 40, 26},
             cw_rule_states(rule), &start->cells);
}

static const char *const row_rules[] = {
    "R1,W6E (MCell 1-D binary)", "R2,W1C2A4798 (MCell 1-D binary)", "R1,W1F (MCell 1-D binary)",
    "R3,C3,M1,S2,S4,B1,B3 (MCell 1-D totalistic)"};

START_TEST(rows_agree_with_the_reference)
{
    chance dice = chance_for(_i);
    cw_rule *rule = rule_of(row_rules[_i % CW_COUNT(row_rules)]);
    const cw_grid grid = {below(&dice, 2) ? CW_TORUS : CW_PLANE,
                          {.length = 1 + below(&dice, _i % 3 ? 40 : 4)},
                          {.length = 1 + below(&dice, 7)}};
    cw_pattern start;
    cw_pattern expected;
    make_soup(&dice, grid, rule, &start);
    const unsigned strides[] = {1 + below(&dice, 9), 1 + below(&dice, 9), 0};
    ck_assert(step_by(&(method){.engine = &cw_engine_reference}, rule, &start, strides, &expected));
    ck_assert(gives_cells(&(method){.engine = &cw_engine_rows}, rule, &start, strides, &expected));
    cw_pattern_clear(&start);
    cw_pattern_clear(&expected);
    cw_rule_free(rule);
}
END_TEST

static const struct {
    const char *rule;
    bool needs_edges;
} masked[] = {
    {"B3/S23", false},
    {"345/2/4", false},
    {"B2-a/S12", false},
    {"12/34/256", false},
    {"B3/S23|B36/S12", false},
    {"R2,C3,M1,S7..12,B6..10,NM", false},
    {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", false},
    {"B45/S34L", false},
    {"R1/T2/C5/NN (MCell Cyclic CA)", false},
    {"B013/S23", true},
    {"R2,W1C2A4798 (MCell 1-D binary)", true},
    {FIRE, true},
};

static void add_mask(chance *dice, cw_rect area, cw_cells *outside)
{
    for (int64_t y = area.y; y < area.y + area.height; y++)
        for (int64_t x = area.x; x < area.x + area.width; x++)
            if (below(dice, 5) == 0)
                ck_assert_int_eq(cw_cells_append(outside, x, y, &(uint8_t){1}, 1), CW_OK);
}

/* What a mask means: the reference takes each step without it, and the cells outside are cleared.
 */
static void step_and_clear(const cw_rule *rule, const cw_pattern *start, unsigned steps,
                           cw_pattern *now)
{
    const method reference = {.plan.literal_b0 = true, .engine = &cw_engine_reference};
    cw_pattern_init(now);
    ck_assert_int_eq(cw_pattern_copy(now, start), CW_OK);
    cw_cells_clear(&now->space.outside);
    for (;; steps--) {
        ck_assert_int_eq(cw_cells_erase(&now->cells, &start->space.outside, &(bool){false}), CW_OK);
        if (steps == 0)
            return;
        cw_pattern next;
        ck_assert(step_by(&reference, rule, now, (const unsigned[]){1, 0}, &next));
        cw_pattern_clear(now);
        *now = next;
    }
}

START_TEST(a_mask_holds_on_every_engine)
{
    const cw_engine *const engines[] = {&cw_engine_bands, &cw_engine_sweep,      &cw_engine_sparse,
                                        &cw_engine_wide,  &cw_engine_wide_sweep, &cw_engine_rows,
                                        &cw_engine_hash};
    chance dice = chance_for(_i);
    cw_rule *rule = rule_of(masked[_i / 3].rule);
    const cw_grid grid = {
        _i % 3 == 1 ? CW_TORUS : CW_PLANE, {.length = 48 + 2 * below(&dice, 12)}, {.length = 48}};
    cw_pattern start;
    cw_pattern expected;
    make_soup(&dice, _i % 3 < 2 || masked[_i / 3].needs_edges ? grid : (cw_grid){0}, rule, &start);
    add_mask(&dice, cw_grid_rect(&grid), &start.space.outside);
    const unsigned strides[] = {1, 4, 0};
    step_and_clear(rule, &start, 5, &expected);
    method how = {.plan.literal_b0 = true, .engine = &cw_engine_reference};
    ck_assert(gives_cells(&how, rule, &start, strides, &expected));
    for (const cw_instruction_set *const *set = cw_instruction_sets; *set; set++) {
        unsigned engines_run = 0;
        for (size_t i = 0; (*set)->available() && i < CW_COUNT(engines); i++) {
            how = (method){{NULL, (*set)->name, true}, engines[i], .threads = 1 + below(&dice, 2)};
            engines_run += gives_cells(&how, rule, &start, strides, &expected);
        }
        ck_assert(engines_run > 0 || !(*set)->available());
    }
    cw_pattern_clear(&start);
    cw_pattern_clear(&expected);
    cw_rule_free(rule);
}
END_TEST

static void add_polygon(cw_polygons *map, const cw_vertex corners[], size_t count)
{
    ck_assert_int_eq(CW_RESERVE(map->vertices, map->vertex_capacity, map->vertex_count + count),
                     CW_OK);
    ck_assert_int_eq(CW_RESERVE(map->rings, map->ring_capacity, map->ring_count + 1), CW_OK);
    memcpy(map->vertices + map->vertex_count, corners, count * sizeof *corners);
    map->vertex_count += count;
    map->rings[map->ring_count++] = (cw_ring){(uint32_t)map->count++, (uint32_t)map->vertex_count};
}

/* Squares with gaps between them. One in `split` is cut into two triangles, unless that is 0. */
static void make_map(chance *dice, unsigned split, const cw_rule *rule, cw_pattern *start)
{
    enum { SIDE = 12 };
    cw_polygons *map = calloc(1, sizeof *map);
    ck_assert_ptr_nonnull(map);
    for (unsigned place = 0; place < SIDE * SIDE; place++) {
        const unsigned row = place / SIDE;
        const double x = place % SIDE;
        const double y = row;
        const cw_vertex corners[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}, {x, y}};
        if (split > 0 && below(dice, split) == 0) {
            add_polygon(map, corners, 3);
            add_polygon(map, corners + 2, 3);
        } else if (place % 7 != 3) {
            add_polygon(map, corners, 4);
        }
    }
    cw_graph *graph;
    ck_assert_int_eq(cw_graph_of_polygons(map, false, &graph), CW_OK);
    make_soup(dice, (cw_grid){CW_PLANE, {.length = graph->width}, {.length = graph->height}}, rule,
              start);
    start->frame = cw_grid_rect(&start->space.grid);
    start->space.graph = graph;
}

/* A table takes no more than eight neighbours, so it gets rook contiguity. */
static const struct {
    const char *rule;
    bool rook;
} on_graphs[] = {{"B3/S23", false},
                 {"B2/S012345678", false},
                 {"B013/S23", false},
                 {"345/2/4", false},
                 {"B12/S13V", true},
                 {"LifeHistory", true},
                 {FIRE, false},
                 {"@RULE R\n@LOGIC\nstates 2\nany -> count(0) in 2..4 or count(1) > 8\n", false}};

START_TEST(graphs_agree_with_the_reference)
{
    chance dice = chance_for(_i);
    cw_rule *rule = rule_of(on_graphs[_i / 3].rule);
    cw_pattern start;
    cw_pattern expected;
    make_map(&dice, 1 + _i % 3, rule, &start);
    start.space.graph->rook = on_graphs[_i / 3].rook;
    const unsigned strides[] = {1, 1 + below(&dice, 4), 0};
    method how = {.plan.literal_b0 = true, .engine = &cw_engine_graph_reference};
    ck_assert(step_by(&how, rule, &start, strides, &expected));
    how.engine = &cw_engine_graph;
    ck_assert(gives_cells(&how, rule, &start, strides, &expected));
    cw_pattern_clear(&start);
    cw_pattern_clear(&expected);
    cw_rule_free(rule);
}
END_TEST

/* This holds the neighbours that are found from geometry against those of a grid. */
START_TEST(a_part_of_a_lattice_runs_alike_as_a_mask_and_as_a_graph)
{
    chance dice = chance_for(_i);
    const char *const rules[] = {
        "B3/S23", "345/2/4", "@RULE R\n@LOGIC\nstates 2\nany -> count(0) in 2..4\n",
        "@RULE R\n@LOGIC\nstates 9\nany -> (sum(it * self + 1) + generation) / neighbors % 9\n"};
    cw_rule *rule = rule_of(rules[_i % CW_COUNT(rules)]);
    cw_pattern start;
    cw_pattern expected;
    make_map(&dice, 0, rule, &start);
    const unsigned strides[] = {2, 3, 0};
    ck_assert(step_by(&(method){.engine = &cw_engine_reference}, rule, &start, strides, &expected));
    const cw_engine *sweep = cw_rule_source(rule) ? &cw_engine_wide_sweep : &cw_engine_sweep;
    ck_assert(gives_cells(&(method){.engine = sweep}, rule, &start, strides, &expected));
    free(start.space.graph->squares);
    start.space.graph->squares = NULL;
    ck_assert(gives_cells(&(method){.engine = &cw_engine_graph, .threads = 2}, rule, &start,
                          strides, &expected));
    cw_pattern_clear(&start);
    cw_pattern_clear(&expected);
    cw_rule_free(rule);
}
END_TEST

Suite *space_suite(void)
{
    TCase *group;
    Suite *suite = new_suite("spaces", &group);
    tcase_add_loop_test(group, rows_agree_with_the_reference, 0, 6 * CW_COUNT(row_rules));
    tcase_add_loop_test(group, a_mask_holds_on_every_engine, 0, 3 * CW_COUNT(masked));
    tcase_add_loop_test(group, graphs_agree_with_the_reference, 0, 3 * CW_COUNT(on_graphs));
    tcase_add_loop_test(group, a_part_of_a_lattice_runs_alike_as_a_mask_and_as_a_graph, 0, 8);
    return suite;
}
