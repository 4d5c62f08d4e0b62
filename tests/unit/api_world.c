/* The public interface: worlds, buffers, stencils, and the answers of the commands. */
#include <string.h>

#include "cellwright.h"
#include "unit/suites.h"

#define OK(call) ck_assert_int_eq(call, CELLWRIGHT_OK)

static cellwright_context *context;
static cellwright_world *world;
static char *answer;

/* The world alone keeps its rule and its start. */
static void set_up(void)
{
    static const char glider[] = "x = 3, y = 3\nbo$2bo$3o!";
    cellwright_pattern *start;
    cellwright_rule *life;
    OK(cellwright_context_new(&context));
    OK(cellwright_pattern_parse(context, "glider", glider, strlen(glider), &start));
    OK(cellwright_rule_load(context, "B3/S23", &life));
    OK(cellwright_world_new(context, start, life, &world));
    cellwright_rule_free(life);
    cellwright_pattern_free(start);
}

static void tear_down(void)
{
    cellwright_world_free(world);
    cellwright_context_free(context);
}

static void assert_answer_has(const char *wanted)
{
    assert_contains(answer, wanted);
    cellwright_text_free(answer);
}

static void assert_world_is(const char *rle)
{
    const cellwright_pattern *now;
    OK(cellwright_world_pattern(context, world, &now));
    OK(cellwright_pattern_write(context, now, NULL, &answer));
    assert_answer_has(rle);
}

START_TEST(a_world_goes_on_and_back)
{
    for (int step = 0; step < 400; step++)
        OK(cellwright_world_step(context, world, 1));
    assert_world_is("Pos=100,100 Gen=400\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    OK(cellwright_world_step(context, world, UINT64_C(4000000000000)));
    OK(cellwright_world_rewind(context, world, 4));
    assert_world_is("Pos=1000000000099,1000000000099 Gen=4000000000396\n");
    OK(cellwright_world_rewind(context, world, UINT64_MAX));
    OK(cellwright_world_step(context, world, 4));
    assert_world_is("Pos=1,1 Gen=4\n");
}
END_TEST

static bool refuse(void *calls, double done)
{
    (void)done;
    return ++*(int *)calls < 3;
}

START_TEST(a_cancelled_world_can_go_on)
{
    int calls = 0;
    cellwright_context_set_progress(context, refuse, &calls);
    ck_assert_int_eq(cellwright_world_step(context, world, 4000), CELLWRIGHT_CANCELLED);
    cellwright_context_set_progress(context, NULL, NULL);
    const cellwright_pattern *now;
    int64_t generation;
    OK(cellwright_world_pattern(context, world, &now));
    OK(cellwright_pattern_generation(context, now, &generation));
    ck_assert(generation > 0 && generation < 4000);
    OK(cellwright_world_step(context, world, 4000 - generation));
    assert_world_is("Pos=1000,1000 Gen=4000\n");
}
END_TEST

START_TEST(buffers_may_be_transposed_and_reversed)
{
    const cellwright_pattern *now;
    uint8_t states[18] = {0};
    OK(cellwright_world_pattern(context, world, &now));
    OK(cellwright_pattern_to_buffer(context, now, (cellwright_layout){{0, 0, 3, 3}, 6, 2}, states));
    ck_assert_mem_eq(states, ((uint8_t[]){0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0}),
                     sizeof states);
    const cellwright_layout mirrored = {{0, 0, 3, 3}, -6, 2};
    OK(cellwright_world_from_buffer(context, world, mirrored, states + 12));
    assert_world_is("\nbo$o$3o!");

    cellwright_pattern *other;
    states[0] = 2;
    ck_assert_int_eq(cellwright_world_from_buffer(context, world, mirrored, states + 12),
                     CELLWRIGHT_BAD_INPUT);
    ck_assert_ptr_null(
        strstr(cellwright_diagnostic_remedy(cellwright_context_diagnostic(context, 0)), " -"));
    assert_world_is("\nbo$o$3o!");
    OK(cellwright_pattern_from_buffer(context, (cellwright_layout){{5, 5, 3, 1}, 6, 0}, states + 4,
                                      &other));
    OK(cellwright_world_restart(context, world, other));
    assert_world_is("Pos=5,5\nx = 3, y = 1, rule = B3/S23\n3o!");
    cellwright_pattern_free(other);
}
END_TEST

START_TEST(a_world_is_explained_identified_and_drawn)
{
    OK(cellwright_world_explain(context, world, 0, 1, CELLWRIGHT_TEXT, &answer));
    assert_answer_has("  0 0 1\n  0 0 0\n  0 1 1\n0 becomes 1\n");
    OK(cellwright_world_step(context, world, 1));
    OK(cellwright_world_identify(context, world, 100, CELLWRIGHT_JSON, &answer));
    assert_answer_has("\"speed\": \"c/4 diagonal\", \"apgcode\": \"xq4_153\"");
    size_t length;
    OK(cellwright_world_render(context, world, &(cellwright_picture){.format = "svg", .steps = 8},
                               &answer, &length));
    ck_assert_uint_eq(length, strlen(answer));
    assert_answer_has("</svg>");
    ck_assert_int_eq(cellwright_world_render(context, world, &(cellwright_picture){.format = "bmp"},
                                             &answer, &length),
                     CELLWRIGHT_BAD_INPUT);
    ck_assert_ptr_null(answer);
    assert_world_is(" Gen=1\n");
}
END_TEST

START_TEST(rules_are_checked_compared_and_compiled)
{
    static const char table[] =
        "@RULE T\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n"
        "0,1,0,1\n0,1,0,0\n@NAMES\n1 lit\n@COLORS\n1 1 2 3\n";
    cellwright_rule *rule;
    cellwright_rule *life;
    OK(cellwright_rule_parse(context, "T", table, strlen(table), &rule));
    OK(cellwright_world_rule(context, world, &life));
    OK(cellwright_rule_check(context, rule));
    const cellwright_diagnostic *last = NULL;
    for (size_t i = 0; cellwright_context_diagnostic(context, i); i++)
        last = cellwright_context_diagnostic(context, i);
    ck_assert_str_eq(cellwright_diagnostic_code(last), "shadowed-line");
    size_t length;
    ck_assert_mem_eq(cellwright_rule_state_name(rule, 1, &length), "lit", 3);
    ck_assert(length == 3 && !cellwright_rule_state_name(rule, 0, &length));
    ck_assert_uint_eq(cellwright_rule_state_color(rule, 1), 0x010203);

    bool equal;
    OK(cellwright_rule_diff(context, rule, life, NULL, CELLWRIGHT_JSON, &equal, &answer));
    ck_assert(!equal);
    assert_answer_has("\"equal\": false");
    OK(cellwright_rule_compile(context, rule, "lut", &answer, &length));
    ck_assert_uint_eq(length, 8);
    ck_assert_mem_eq(answer, "\0\0\1\0\1\1\1\1", 8);
    cellwright_text_free(answer);
    OK(cellwright_rule_explain(context, rule, (cellwright_place){0}, (uint8_t[]){0, 1, 0}, 3,
                               CELLWRIGHT_TEXT, &answer));
    assert_answer_has("T:6: 0,1,0,1");
    cellwright_rule_free(rule);
    cellwright_rule_free(life);
}
END_TEST

START_TEST(a_stencil_may_be_larger_than_the_block)
{
    const cellwright_place anywhere = {0};
    cellwright_rule *rule;
    OK(cellwright_rule_load(context, "R2,C0,M0,S7..12,B8..10,NM", &rule));
    cellwright_offset offsets[13];
    ck_assert_uint_eq(cellwright_rule_stencil(rule, anywhere, offsets, 13), 25);
    ck_assert_mem_eq(&offsets[1], (&(cellwright_offset){-1, -2, 1}), sizeof *offsets);
    ck_assert_mem_eq(&offsets[12], (&(cellwright_offset){0, 0, 0}), sizeof *offsets);
    const uint8_t states[25] = {1, 1, 1, 1, 1, 1, 1, 1};
    ck_assert_int_eq(cellwright_rule_decide(rule, anywhere, states, 25), 1);
    ck_assert_int_eq(cellwright_rule_decide(rule, anywhere, states, 9), -1);
    ck_assert_int_eq(cellwright_rule_next(rule, states), -1);
    cellwright_rule_free(rule);
}
END_TEST

START_TEST(an_explanation_is_of_the_place_that_is_given)
{
    static const char text[] = "@RULE Late\n@LOGIC\nstates 2\n0 -> 1 if x = 2 and generation = 5\n";
    const uint8_t states[9] = {0};
    cellwright_rule *rule;
    OK(cellwright_rule_parse(context, "Late", text, strlen(text), &rule));
    OK(cellwright_rule_explain(context, rule, (cellwright_place){2, 0, 5}, states, 9,
                               CELLWRIGHT_TEXT, &answer));
    assert_answer_has("0 becomes 1");
    cellwright_rule_free(rule);
}
END_TEST

START_TEST(the_true_cells_are_known_under_an_alias_for_b0)
{
    static const char text[] = "#CXRLE Pos=0,0\nx = 1, y = 1, rule = AntiLife\no!";
    cellwright_pattern *hole;
    uint8_t states[2];
    OK(cellwright_context_set_data_folder(context, getenv("SOURCE")));
    OK(cellwright_pattern_parse(context, "hole", text, strlen(text), &hole));
    OK(cellwright_pattern_cells(context, hole, (cellwright_rect){0, 0, 2, 1}, states));
    ck_assert_mem_eq(states, ((const uint8_t[]){0, 1}), sizeof states);
    cellwright_pattern_free(hole);
}
END_TEST

Suite *api_world_suite(void)
{
    TCase *group;
    Suite *suite = new_suite("library worlds", &group);
    tcase_add_checked_fixture(group, set_up, tear_down);
    tcase_add_test(group, a_world_goes_on_and_back);
    tcase_add_test(group, an_explanation_is_of_the_place_that_is_given);
    tcase_add_test(group, the_true_cells_are_known_under_an_alias_for_b0);
    tcase_add_test(group, a_cancelled_world_can_go_on);
    tcase_add_test(group, buffers_may_be_transposed_and_reversed);
    tcase_add_test(group, a_world_is_explained_identified_and_drawn);
    tcase_add_test(group, rules_are_checked_compared_and_compiled);
    tcase_add_test(group, a_stencil_may_be_larger_than_the_block);
    return suite;
}
