/* The public interface: settings, jobs, and the functions that read settings. */
#include <pthread.h>
#include <string.h>

#include "cellwright.h"
#include "unit/suites.h"

#define OK(call) ck_assert_int_eq(call, CELLWRIGHT_OK)

static cellwright_context *context;
static cellwright_answer answer;

static void set_up(void)
{
    OK(cellwright_context_new(&context));
    OK(cellwright_context_set_data_folder(context, getenv("SOURCE")));
}

static void tear_down(void)
{
    cellwright_text_free(answer.bytes);
    cellwright_context_free(context);
}

/* Names and values alternate, and NULL ends them. */
static void set_only(const char *const settings[])
{
    cellwright_context_reset(context);
    for (; *settings; settings += 2)
        OK(cellwright_context_add(context, settings[0], settings[1]));
}

#define SET_ONLY(...) set_only((const char *const[]){__VA_ARGS__, NULL})

static cellwright_status perform(cellwright_job job, const char *first, const char *second)
{
    cellwright_text_free(answer.bytes);
    return cellwright_perform(context, job, (const char *const[]){first, second},
                              (first != NULL) + (second != NULL), &answer);
}

static const cellwright_diagnostic *first_said(void)
{
    return cellwright_context_diagnostic(context, 0);
}

static void assert_written_as(const cellwright_pattern *pattern, const char *wanted)
{
    char *text;
    OK(cellwright_pattern_write(context, pattern, "rle", &text));
    assert_contains(text, wanted);
    cellwright_text_free(text);
}

START_TEST(a_job_gives_what_its_command_prints)
{
    SET_ONLY("generations", "1103", "to", "summary");
    OK(perform(CELLWRIGHT_RUN, "r-pentomino", NULL));
    assert_contains(answer.bytes, "\"population\": 116");
    ck_assert_uint_eq(answer.length, strlen(answer.bytes));
    ck_assert(!answer.is_no);
    SET_ONLY("json", "");
    OK(perform(CELLWRIGHT_CENSUS, "r-pentomino", NULL));
    assert_contains(answer.bytes, "\"xq4_153\": 6");
    OK(perform(CELLWRIGHT_DIFF, "Life", "HighLife"));
    ck_assert(answer.is_no);
}
END_TEST

START_TEST(a_request_that_makes_no_sense_is_refused)
{
    ck_assert_int_eq(cellwright_context_set(context, "gird", "T"), CELLWRIGHT_BAD_INPUT);
    assert_contains(cellwright_diagnostic_remedy(first_said()), "'grid'");
    ck_assert_int_eq(perform(CELLWRIGHT_RUN, NULL, NULL), CELLWRIGHT_BAD_INPUT);
    ck_assert_int_eq(perform((cellwright_job)1000, NULL, NULL), CELLWRIGHT_BAD_INPUT);
    SET_ONLY("soups", "5");
    ck_assert_int_eq(perform(CELLWRIGHT_RUN, "glider", NULL), CELLWRIGHT_BAD_INPUT);
    assert_contains(cellwright_diagnostic_message(first_said()), "'soups'");
    OK(cellwright_context_set(context, "soups", NULL));
    OK(perform(CELLWRIGHT_RUN, "glider", NULL));
}
END_TEST

START_TEST(a_remedy_names_its_settings)
{
    SET_ONLY("grid", "T2,2");
    ck_assert_int_eq(perform(CELLWRIGHT_RUN, "glider", NULL), CELLWRIGHT_BAD_INPUT);
    ck_assert_str_eq(cellwright_diagnostic_setting(first_said(), 0), "grid");
    ck_assert_ptr_null(cellwright_diagnostic_setting(first_said(), 1));
}
END_TEST

static bool cancel(void *data, double done)
{
    (void)data, (void)done;
    cellwright_context_cancel(context);
    return true;
}

START_TEST(a_cancelled_job_leaves_the_context_usable)
{
    cellwright_context_set_progress(context, cancel, NULL);
    SET_ONLY("generations", "1e15", "engine", "tiles");
    ck_assert_int_eq(perform(CELLWRIGHT_RUN, "gosper-glider-gun", NULL), CELLWRIGHT_CANCELLED);
    cellwright_context_set_progress(context, NULL, NULL);
    OK(cellwright_context_set(context, "generations", "4"));
    OK(perform(CELLWRIGHT_RUN, "glider", NULL));
}
END_TEST

START_TEST(questions_about_rules_can_be_cancelled)
{
    cellwright_rule *words;
    cellwright_rule *range;
    bool equal;
    char *text;
    OK(cellwright_rule_load(context, "Cyclic", &words));
    OK(cellwright_rule_load(context, "Bosco", &range));
    cellwright_context_set_progress(context, cancel, NULL);
    ck_assert_int_eq(cellwright_rule_check(context, words), CELLWRIGHT_CANCELLED);
    ck_assert_int_eq(cellwright_rule_compare(context, words, range, &equal, NULL),
                     CELLWRIGHT_CANCELLED);
    ck_assert_int_eq(
        cellwright_rule_diff(context, words, range, NULL, CELLWRIGHT_TEXT, &equal, &text),
        CELLWRIGHT_CANCELLED);
    ck_assert_ptr_null(text);
    ck_assert_int_eq(cellwright_rule_compile(context, range, "logic", &text, NULL),
                     CELLWRIGHT_CANCELLED);
    ck_assert_ptr_null(text);
    cellwright_context_set_progress(context, NULL, NULL);
    OK(cellwright_rule_compare(context, range, range, &equal, NULL));
    ck_assert(equal);
    cellwright_rule_free(words);
    cellwright_rule_free(range);
}
END_TEST

typedef struct {
    pthread_t caller;
    _Atomic unsigned calls, strays;
} audience;

static bool count_calls(void *data, double done)
{
    (void)done;
    audience *self = data;
    self->strays += !pthread_equal(pthread_self(), self->caller);
    return ++self->calls < 8;
}

START_TEST(a_census_reports_only_on_the_callers_thread)
{
    audience seen = {.caller = pthread_self()};
    cellwright_context_set_progress(context, count_calls, &seen);
    SET_ONLY("soups", "1e9", "seed", "a", "threads", "4");
    cellwright_perform(context, CELLWRIGHT_CENSUS, NULL, 0, &answer);
    ck_assert_str_eq(cellwright_diagnostic_code(first_said()), "interrupted");
    ck_assert_uint_eq(seen.strays, 0);
}
END_TEST

START_TEST(a_table_can_be_cancelled_within_a_row)
{
    cellwright_context_set_progress(context, cancel, NULL);
    SET_ONLY("timeout", "0", "threads", "1");
    perform(CELLWRIGHT_IDENTIFY, "acorn", NULL);
    ck_assert_ptr_null(strstr(answer.bytes, "acorn"));
    ck_assert_str_eq(cellwright_diagnostic_code(first_said()), "interrupted");
}
END_TEST

START_TEST(patterns_are_made_and_transformed)
{
    cellwright_pattern *pattern;
    SET_ONLY("size", "3x2", "random", "1", "rule", "HighLife");
    OK(cellwright_pattern_new(context, &pattern));
    SET_ONLY("rotate", "90");
    OK(cellwright_pattern_transform(context, pattern));
    assert_written_as(pattern, "x = 2, y = 3, rule = B36/S23\n2o$2o$2o!");
    SET_ONLY("crop", "1,2");
    ck_assert_int_eq(cellwright_pattern_transform(context, pattern), CELLWRIGHT_BAD_INPUT);
    assert_written_as(pattern, "2o$2o$2o!");
    cellwright_pattern_free(pattern);
}
END_TEST

/* Under the sanitizers this also shows that the world borrows nothing from the settings. */
START_TEST(a_world_outlives_the_settings_that_opened_it)
{
    cellwright_world *world;
    bool has_come;
    char *json;
    SET_ONLY("rule", "Life:T64,64", "engine", "reference");
    OK(cellwright_world_open(context, "diehard", &world));
    cellwright_context_reset(context);
    OK(cellwright_world_step(context, world, 20));
    OK(cellwright_world_rewind(context, world, 20));
    OK(cellwright_world_step_until(context, world, "empty", 129, &has_come));
    ck_assert(!has_come);
    OK(cellwright_world_step_until(context, world, "empty", 1000, &has_come));
    ck_assert(has_come);
    OK(cellwright_world_describe(context, world, &json));
    assert_contains(json, "\"generation\": 130, \"population\": 0");
    assert_contains(json, "\"area\": [-32, -32, 64, 64]");
    cellwright_text_free(json);
    cellwright_world_free(world);
}
END_TEST

START_TEST(a_grid_after_a_rules_name_is_applied)
{
    cellwright_rule *rule;
    cellwright_pattern *pattern;
    OK(cellwright_rule_load(context, "B3/S23:T8,8", &rule));
    OK(cellwright_pattern_load(context, "glider", &pattern));
    OK(cellwright_pattern_step(context, pattern, rule, 32));
    assert_written_as(pattern, "rule = B3/S23:T8,8\nbo$2bo$3o!");
    cellwright_pattern_free(pattern);
    cellwright_rule_free(rule);
}
END_TEST

Suite *api_jobs_suite(void)
{
    TCase *group;
    Suite *suite = new_suite("library jobs", &group);
    tcase_add_checked_fixture(group, set_up, tear_down);
    tcase_add_test(group, a_job_gives_what_its_command_prints);
    tcase_add_test(group, a_request_that_makes_no_sense_is_refused);
    tcase_add_test(group, a_remedy_names_its_settings);
    tcase_add_test(group, a_cancelled_job_leaves_the_context_usable);
    tcase_add_test(group, questions_about_rules_can_be_cancelled);
    tcase_add_test(group, a_census_reports_only_on_the_callers_thread);
    tcase_add_test(group, a_table_can_be_cancelled_within_a_row);
    tcase_add_test(group, patterns_are_made_and_transformed);
    tcase_add_test(group, a_world_outlives_the_settings_that_opened_it);
    tcase_add_test(group, a_grid_after_a_rules_name_is_applied);
    return suite;
}
