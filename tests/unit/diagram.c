/* Diagrams, and the kernels that are chosen from them. */
#include "unit/suites.h"

#include "authoring/check.h"
#include "authoring/compile/compile.h"
#include "authoring/diff/diff.h"

#define WILDCARDS "var a={0,1}\nvar b=a\nvar c=a\nvar d=a\nvar e=a\nvar f=a\nvar g=a\nvar h=a\n"
#define TABLE(neighborhood, symmetry) \
    "@TABLE\nn_states:2\nneighborhood:" neighborhood "\nsymmetries:" symmetry "\n" WILDCARDS
#define LIFE_TABLE \
    TABLE("Moore", "permute") "a,1,1,1,0,0,0,0,0,1\n1,1,1,0,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0\n"
#define WEST_TREE \
    "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 " \
    "3\n4 4 5\n5 6 6\n"

static const struct {
    const char *first, *second;
    bool equal;
} pairs[] = {
    {LIFE_TABLE, "B3/S23", true},
    {LIFE_TABLE, "B36/S23", false},
    {"B3/S23",
     "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
     true},
    {WEST_TREE, TABLE("oneDimensional", "none") "a,b,c,b\n", true},
    {WEST_TREE, TABLE("oneDimensional", "none") "a,b,c,c\n", false},
    {TABLE("vonNeumann", "rotate4") "0,1,0,0,0,1\n", "B1/S01234V", true},
};

START_TEST(equal_rules_are_the_same_node)
{
    cw_rule *first = rule_of(pairs[_i].first);
    cw_rule *second = rule_of(pairs[_i].second);
    cw_diagram diagram;
    cw_diagram_init(&diagram, 2, CW_UNLIMITED_WORK);
    const cw_node node = cw_rule_build_diagram(first, NULL, &diagram);
    ck_assert((cw_rule_build_diagram(second, NULL, &diagram) == node) == pairs[_i].equal);
    cw_diagram_clear(&diagram);
    cw_rule_free(first);
    cw_rule_free(second);
}
END_TEST

static cw_rule *rule_with_all_states(const char *symmetry, const char *lines)
{
    char members[1024] = "0";
    for (unsigned state = 1; state < CW_MAX_STATES; state++)
        sprintf(members + strlen(members), ",%u", state);
    char *text = cw_sprintf("@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:%s\n"
                            "var a={%s}\nvar b=a\nvar c=a\nvar d=a\n%s",
                            symmetry, members, lines);
    cw_rule *rule = rule_of(text);
    free(text);
    return rule;
}

static void assert_kernel(const cw_rule *rule, const cw_kernel_kind *kind)
{
    cw_diags diags = {0};
    cw_plan *plan;
    must_succeed(cw_plan_create(rule, &(cw_plan_options){0}, &diags, &plan), &diags);
    ck_assert_str_eq(plan->kernels[0].kind->name, kind->name);
    cw_plan_free(plan);
}

START_TEST(a_table_past_the_budget_is_matched_on_demand)
{
    cw_rule *rule = rule_with_all_states("permute", "1,a,a,b,b,c,c,d,d,d\n");
    ck_assert(!rule->has_diagram);
    assert_kernel(rule, &cw_kernel_match);
    /* d sorts last, so it changes slowest and takes the lowest value that fits. */
    ck_assert_uint_eq(cw_block_next(rule, NULL, (uint8_t[]){1, 200, 9, 255, 77, 9, 200, 77, 255}),
                      9);
    ck_assert_uint_eq(cw_block_next(rule, NULL, (uint8_t[]){1, 200, 9, 255, 77, 9, 200, 77, 254}),
                      1);
    cw_rule_free(rule);
}
END_TEST

static const struct {
    const char *rule;
    const cw_kernel_kind *kind;
} choices[] = {
    {LIFE_TABLE, &cw_kernel_planes},
    {"345/2/4", &cw_kernel_planes},
    {"LifeHistory", &cw_kernel_planes},
    {"LifeSuper", &cw_kernel_walk},
};

START_TEST(the_kernel_follows_from_the_diagram)
{
    cw_rule *rule = rule_of(choices[_i].rule);
    assert_kernel(rule, choices[_i].kind);
    cw_rule_free(rule);
}
END_TEST

START_TEST(shuffles_are_chosen_only_where_the_processor_has_them)
{
    cw_rule *rule = rule_of(_i ? "B2-a/S12/3" : "B2-a/S12");
    ck_assert(cw_instruction_sets[0]->available());
    for (const cw_instruction_set *const *set = cw_instruction_sets; *set; set++) {
        if (!(*set)->available())
            continue;
        cw_diags diags = {0};
        cw_plan *plan;
        must_succeed(cw_plan_create(rule, &(cw_plan_options){.instruction_set = (*set)->name},
                                    &diags, &plan),
                     &diags);
        const char *shuffling = _i ? "shuffle" : "bit-shuffle";
        ck_assert_str_eq(plan->kernels[0].kind->name, (*set)->shuffle_lanes ? shuffling : "lookup");
        cw_plan_free(plan);
    }
    cw_rule_free(rule);
}
END_TEST

static unsigned next_in(const cw_rule *rule, uint8_t cells[5][5])
{
    const cw_stencil *stencil = cw_rule_stencil(rule);
    uint8_t surroundings[25];
    for (size_t i = 0; i < stencil->size; i++)
        surroundings[i] = cells[2 + stencil->offsets[i].dy][2 + stencil->offsets[i].dx];
    return cw_rule_next(rule, surroundings);
}

/* Sets the cells of the stencil to the digits of a number, and says whether the rules disagree. */
static bool disagree_on(cw_rule *const rules[2], const cw_stencil *stencil, unsigned number)
{
    uint8_t cells[5][5] = {{0}};
    for (size_t i = 0; i < stencil->size; i++, number /= cw_rule_states(rules[0]))
        cells[2 + stencil->offsets[i].dy][2 + stencil->offsets[i].dx] =
            number % cw_rule_states(rules[0]);
    return next_in(rules[0], cells) != next_in(rules[1], cells);
}

static const char *const across_families[][2] = {
    {"B2-a3/S12k4", "R2,C0,S1-3,B2,5,N+"},
    {"R2,C0,M1,S2..4,B1..2,NX", "B2o/S34H"},
    {"12/2/3V", "R2,C3,S1,3,B2,N+"},
    {"R2,C3,S0-2,B3,NW0090000100120100030000000,021", "034/13/3V"},
};

START_TEST(a_diagram_and_a_sum_differ_where_brute_force_says)
{
    cw_rule *rules[] = {rule_of(across_families[_i][0]), rule_of(across_families[_i][1])};
    cw_diff diff;
    const cw_diff_question question = {rules[0], rules[1], cw_renaming_identity(), NULL};
    ck_assert_int_eq(cw_diff_rules(&question, (cw_watcher){0}, &(cw_diags){0}, &diff), CW_OK);
    unsigned all = 1;
    unsigned example = 0;
    for (size_t i = 0; i < diff.stencil.size; i++, all *= cw_rule_states(rules[0]))
        example += all * diff.example[i];
    unsigned differing = 0;
    for (unsigned number = 0; number < all; number++)
        differing += disagree_on(rules, &diff.stencil, number);
    ck_assert_uint_eq(mpz_get_ui(diff.differing), differing);
    ck_assert(disagree_on(rules, &diff.stencil, example));
    cw_diff_clear(&diff);
    cw_rule_free(rules[0]);
    cw_rule_free(rules[1]);
}
END_TEST

static bool never_go_on(void *context, double done)
{
    (void)context, (void)done;
    return false;
}

START_TEST(diff_check_and_compile_can_be_stopped)
{
    const cw_watcher watcher = {never_go_on, NULL};
    cw_rule *rule =
        rule_of(_i ? "@LOGIC\nstates 2\nrange 3\n0 -> 1 if count(1) = 3\n" : LIFE_TABLE);
    cw_rule *other = rule_of("R5,C0,S33-57,B34-45");
    cw_diags diags = {0};
    cw_diff diff;
    const cw_diff_question question = {rule, other, cw_renaming_identity(), NULL};
    ck_assert_int_eq(cw_diff_rules(&question, watcher, &diags, &diff), CW_ERR_STOPPED);
    ck_assert_int_eq(cw_check_rule(rule, watcher, &diags), CW_ERR_STOPPED);
    const cw_form *form;
    must_succeed(cw_form_named("rulestring", &diags, &form), &diags);
    ck_assert_int_eq(cw_compile(other, form, cw_slice_of("T"), watcher, &diags, stderr),
                     CW_ERR_STOPPED);
    cw_rule *life = rule_of("B3/S23");
    must_succeed(cw_form_named("lut", &diags, &form), &diags);
    ck_assert_int_eq(cw_compile(life, form, cw_slice_of("T"), watcher, &diags, stderr),
                     CW_ERR_STOPPED);
    cw_rule_free(life);
    ck_assert_uint_eq(diags.errors, 0);
    cw_diags_clear(&diags);
    cw_diff_clear(&diff);
    cw_rule_free(rule);
    cw_rule_free(other);
}
END_TEST

START_TEST(building_a_diagram_can_be_stopped)
{
    cw_diagram diagram;
    cw_diagram_init(&diagram, 2, CW_UNLIMITED_WORK);
    diagram.watcher = (cw_watcher){never_go_on, NULL};
    for (int i = 0; i < 100000; i++)
        cw_diagram_state_of(&diagram, CW_N);
    ck_assert_int_eq(diagram.status, CW_ERR_STOPPED);
    cw_diagram_clear(&diagram);
}
END_TEST

Suite *diagram_suite(void)
{
    TCase *group;
    Suite *suite = new_suite("diagrams", &group);
    ADD_TABLE_TEST(group, equal_rules_are_the_same_node, pairs);
    tcase_add_test(group, a_table_past_the_budget_is_matched_on_demand);
    ADD_TABLE_TEST(group, the_kernel_follows_from_the_diagram, choices);
    tcase_add_loop_test(group, shuffles_are_chosen_only_where_the_processor_has_them, 0, 2);
    ADD_TABLE_TEST(group, a_diagram_and_a_sum_differ_where_brute_force_says, across_families);
    tcase_add_loop_test(group, diff_check_and_compile_can_be_stopped, 0, 2);
    tcase_add_test(group, building_a_diagram_can_be_stopped);
    return suite;
}
