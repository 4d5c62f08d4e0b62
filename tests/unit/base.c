#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "authoring/pin/pin.h"
#include "cellwright.h"
#include "input/read.h"
#include "os/cgroup.h"
#include "pattern/random_fill.h"
#include "pattern/transform.h"
#include "unit/suites.h"

#define BYTES(text) \
    { \
        text, sizeof(text) - 1 \
    }

static const struct {
    cw_slice saved;
    const char *text;
} encodings[] = {
    {BYTES("a\r\nb\rc"), "a\nb\nc\n"},
    {BYTES("a\r\r\nb"), "a\nb\n"},
    {BYTES("\xef\xbb\xbfx"), "x\n"},
    {BYTES("\xff\xfex\0\xe9\0"), "xé\n"},
    {BYTES("\xfe\xff\0x\0\xe9"), "xé\n"},
    {BYTES("\xff\xfe\x3d\xd8\0\xde"), "\U0001f600\n"},
    {BYTES("\xff\xfe\0\0x\0\0\0\xe9\0\0\0"), "xé\n"},
    {BYTES("\0\0\xfe\xff\0\0\0x\0\0\0\xe9"), "xé\n"},
    {BYTES("Zo\xeb \x80"), "Zoë €\n"},
    {BYTES("Zo\xeb \x80\x81"), "Zoë €?\n"},
    {BYTES("x\xc3"), "xÃ\n"},
    {BYTES("x\xc2\xa0=\xe2\x80\x8b"), "x =\n"},
    {BYTES("x\n\x1a"), "x\n"},
    {BYTES("hi\n```\nx\n```\nbye"), "  \n   \nx\n   \n   \n"},
    {BYTES("[CODE]x[/code]"), "      x       \n"},
    {BYTES("> x\n> y"), "  x\n  y\n"},
    {BYTES("# c\u2028d\n"), "# c\u2028d\n"},
    {BYTES(">OOO"), " OOO\n"},
    {BYTES("@RULE A\n```\nx\n```"), "@RULE A\n```\nx\n```\n"},
};

START_TEST(text_is_made_uniform)
{
    cw_diags diags = {0};
    cw_source *source;
    must_succeed(cw_source_from_bytes("f", encodings[_i].saved, &diags, &source), &diags);
    ck_assert_str_eq(source->text, encodings[_i].text);
    cw_source_free(source);
}
END_TEST

static const char *const valid_texts[] = {
    "#c paste as [code]2o$2o![/code]\n3o!\n",
    "Paste as [code]2o$2o![/code]\nx = 3, y = 1\n3o!\n",
    "3o!\n```\n2o!\n```\n",
    "X = 3, Y = 1\n3o! or [code]2o![/code]\n",
    ">..>\n>.>.\n",
    ">..\n>..\n",
    "~~~\n~#~\n~~~\n",
    "# in [code] tags\nn_states:2\n",
    "Post it in [code]tags[/code].\n@RULE A\n@TABLE\n",
    "name: in [code] tags\ncases: []\n",
    "description: |\n  ```\n  x = 1, y = 1\n  ```\ncases: []\n",
};

START_TEST(a_valid_file_is_not_taken_for_markup)
{
    cw_source *source = source_of("f", valid_texts[_i]);
    ck_assert_str_eq(source->text, valid_texts[_i]);
    cw_source_free(source);
}
END_TEST

static const struct {
    cw_slice saved;
    const char *message;
} bad_texts[] = {
    {BYTES(""), "[empty-file]"},
    {BYTES(" \n\t\n"), "[empty-file]"},
    {BYTES("ab\ncd\0e"), "f:2:3: error: a NUL byte"},
    {BYTES("\xff\xfex\0y"), "[not-text]"},
    {BYTES("x\0y\0"), "UTF-16 with no byte-order mark"},
    {BYTES("\xff\xfe\x3d\xd8x\0"), "[not-text]"},
    {BYTES("```\na\n```\n```\nb\n```"), "f:4:1: error: a second code block"},
};

START_TEST(what_is_not_text_is_refused)
{
    cw_diags diags = {0};
    cw_source *source;
    ck_assert_int_eq(cw_source_from_bytes("f", bad_texts[_i].saved, &diags, &source), CW_ERR_INPUT);
    char *messages = take_messages(&diags);
    assert_contains(messages, bad_texts[_i].message);
    free(messages);
}
END_TEST

START_TEST(a_diagnostic_points_at_its_token_and_tames_control_characters)
{
    cw_diags diags = {0};
    cw_source *source = source_of("f", "one\né\ttwo\033[2J\n");
    cw_error(&diags, CW_DIAG_BAD_PATTERN, cw_at(source, (cw_slice){strstr(source->text, "two"), 3}),
             "no");
    cw_remedy(&diags, "mend it");
    cw_source_free(source);
    char *messages = take_messages(&diags);
    ck_assert_str_eq(messages, "f:2:3: error: no [bad-pattern]\n"
                               "    é\ttwo?[2J\n"
                               "     \t^~~\n"
                               "  mend it\n");
    free(messages);
}
END_TEST

static const struct {
    const char *text, *value; /* NULL if it is no number */
} numbers[] = {
    {"0", "0"},
    {"1,000", "1000"},
    {"1e9", "1000000000"},
    {"2.5E3", "2500"},
    {"2^70", "1180591620717411303424"},
    {"", NULL},
    {"-1", NULL},
    {"1.5", NULL},
    {"1.25e1", NULL},
    {"1,5", NULL},
    {"2^", NULL},
    {"9^99999", NULL},
    {"1e-1", NULL},
};

START_TEST(numbers_of_generations)
{
    mpz_t value;
    mpz_init(value);
    ck_assert(cw_number_parse(cw_slice_of(numbers[_i].text), value) == (numbers[_i].value != NULL));
    char *text = cw_number_text(value);
    if (numbers[_i].value)
        ck_assert_str_eq(text, numbers[_i].value);
    free(text);
    mpz_clear(value);
}
END_TEST

/* Few machines have such a locale installed, so one is compiled into a temporary folder. */
static bool use_decimal_comma(void)
{
    char folder[] = "/tmp/cellwright-locale-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    setenv("LOCPATH", folder, 1);
    /* NOLINTBEGIN(cert-env33-c): the commands are fixed */
    const bool has_shell =
        system("printf 'LC_NUMERIC\\ndecimal_point \",\"\\nthousands_sep \"\"\\ngrouping -1\\n"
               "END LC_NUMERIC\\n' | localedef -c \"$LOCPATH/comma\" 2>/dev/null") != -1;
    const bool is_set = has_shell && setlocale(LC_NUMERIC, "comma");
    ck_assert_int_eq(system("rm -r \"$LOCPATH\""), 0);
    /* NOLINTEND(cert-env33-c) */
    unsetenv("LOCPATH");
    return is_set;
}

START_TEST(odds_do_not_follow_the_locale)
{
    cw_rule *rule = rule_of("@RULE r\n@LOGIC\nstates 2\n1 -> 0 if chance(0.125)\n");
    cw_rule *pinned = rule_of("@RULE r\n@LOGIC\nstates 2\n1 -> 0 if chance(0.5)\n");
    char text[400] = "";
    FILE *report = fmemopen(text, sizeof text, "w");
    cw_diags diags = {0};
    bool has_changed;
    use_decimal_comma();
    must_succeed(cw_pin_check(rule, pinned, (cw_watcher){0}, report, &diags, &has_changed), &diags);
    setlocale(LC_NUMERIC, "C");
    fclose(report);
    ck_assert_ptr_nonnull(strstr(text, "0 (12.5%)"));
    cw_rule_free(rule);
    cw_rule_free(pinned);
}
END_TEST

START_TEST(decimals_do_not_follow_the_locale)
{
    if (use_decimal_comma())
        ck_assert_str_eq(localeconv()->decimal_point, ",");
    else
        fputs("# localedef is missing, so decimals are tried in the C locale only\n", stderr);
    const cw_size_phrase size = cw_size_text(1536);
    cw_diags diags = {0};
    cw_weights weights;
    must_succeed(cw_weights_parse(cw_slice_of("37.5%"), NULL, &diags, &weights), &diags);
    cw_loaded loaded;
    load_text("ncols 2\nnrows 1\nxllcorner 0.25\ncellsize 0.5\nNODATA_value -1.5\n1 -1.5", &loaded);
    cw_pattern *grid = &loaded.pattern;
    const cw_rect right = {grid->frame.x + 1, grid->frame.y, 1, 1};
    must_succeed(cw_pattern_crop(grid, right, &diags), &diags);
    grid->notes.raster->window = (cw_rect){1, 0, 1, 1};
    char text[100] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    must_succeed(cw_format_write(&cw_format_asc, grid, true, stream, &diags), &diags);
    fclose(stream);
    cw_loaded_clear(&loaded);
    setlocale(LC_NUMERIC, "C");
    ck_assert_str_eq(size.text, "1.5 KiB");
    ck_assert(weights.sums[0] == 0.375);
    ck_assert_str_eq(text,
                     "ncols 1\nnrows 1\nxllcorner 0.75\ncellsize 0.5\nNODATA_value -1.5\n-1.5\n");
}
END_TEST

static const struct {
    cellwright_job job;
    const char *pattern;
    const char *settings[4][2];
} jobs_with_decimals[] = {
    {CELLWRIGHT_RENDER, "glider", {{"to", "svg"}, {"rule", "B2/S34H"}, {"scale", "5"}}},
    {CELLWRIGHT_RENDER, "glider", {{"to", "svg"}, {"plot", ""}, {"generations", "7"}}},
    {CELLWRIGHT_CENSUS, NULL, {{"soups", "1"}, {"seed", "s"}, {"random", "0.25"}, {"json", ""}}},
};

START_TEST(results_do_not_follow_the_locale)
{
    cellwright_context *context;
    ck_assert_int_eq(cellwright_context_new(&context), CELLWRIGHT_OK);
    cellwright_context_set_data_folder(context, getenv("SOURCE"));
    const char *const(*settings)[2] = jobs_with_decimals[_i].settings;
    for (size_t i = 0; i < CW_COUNT(jobs_with_decimals[_i].settings) && settings[i][0]; i++)
        cellwright_context_set(context, settings[i][0], settings[i][1]);
    const char *const *pattern = &jobs_with_decimals[_i].pattern;
    cellwright_answer answers[2];
    for (size_t i = 0; i < CW_COUNT(answers); i++) {
        ck_assert_int_eq(cellwright_perform(context, jobs_with_decimals[_i].job, pattern,
                                            *pattern != NULL, &answers[i]),
                         CELLWRIGHT_OK);
        if (i == 0)
            use_decimal_comma();
    }
    setlocale(LC_NUMERIC, "C");
    ck_assert_str_eq(answers[1].bytes, answers[0].bytes);
    cellwright_text_free(answers[0].bytes);
    cellwright_text_free(answers[1].bytes);
    cellwright_context_free(context);
}
END_TEST

START_TEST(only_slips_get_a_suggestion)
{
    ck_assert(cw_is_near(cw_slice_of("vreify"), cw_slice_of("verify")));
    ck_assert(cw_is_near(cw_slice_of("golff"), cw_slice_of("GoLF")));
    ck_assert(!cw_is_near(cw_slice_of("run"), cw_slice_of("new")));
}
END_TEST

START_TEST(searches_stay_within_the_slice)
{
    const char *text = "a.Zip.zip.";
    const cw_slice slice = {text, 8};
    ck_assert_ptr_eq(cw_slice_find(slice, cw_slice_of(".zi")), text + 5);
    ck_assert_ptr_null(cw_slice_find(slice, cw_slice_of(".zip")));
    ck_assert_ptr_eq(cw_slice_find_any_case(slice, ".zip"), text + 1);
    ck_assert_ptr_eq(cw_slice_find_last(slice, '.'), text + 5);
    ck_assert_ptr_null(cw_slice_find_last(slice, '/'));
}
END_TEST

/* Each path comes after its folder, and a folder has no text. */
static const char *const control_files[][2] = {
    {"proc"},
    {"proc/self"},
    {"sys"},
    {"sys/fs"},
    {"sys/fs/cgroup"},
    {"sys/fs/cgroup/a"},
    {"sys/fs/cgroup/a/cpu.max", "250000 100000\n"},
    {"sys/fs/cgroup/a/b"},
    {"sys/fs/cgroup/a/b/cpu.max", "max 100000\n"},
    {"sys/fs/cgroup/a/b/memory.max", "4096\n"},
    {"sys/fs/cgroup/cpu"},
    {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
    {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
    {"sys/fs/cgroup/cpu/c"},
    {"sys/fs/cgroup/cpu/c/cpu.cfs_quota_us", "100000\n"},
    {"sys/fs/cgroup/cpu/c/cpu.cfs_period_us", "50000\n"},
    {"proc/self/cgroup", ""},
};

static const struct {
    const char *groups;
    uint64_t processors, memory;
} memberships[] = {
    {"0::/a/b\n", 3, 4096},
    {"0::/\n", UINT64_MAX, UINT64_MAX},
    {"5:memory:/c\n4:cpu,cpuacct:/c\n", 2, UINT64_MAX},
    {"5:cpuset:/c\n4:cpu,cpuacct:/\n", UINT64_MAX, UINT64_MAX},
};

START_TEST(control_groups_set_limits)
{
    char root[] = "cgroup-XXXXXX";
    char paths[CW_COUNT(control_files)][100];
    ck_assert(mkdtemp(root));
    for (size_t i = 0; i < CW_COUNT(paths); i++) {
        const char *text = control_files[i][1];
        snprintf(paths[i], sizeof paths[i], "%s/%s", root, control_files[i][0]);
        FILE *file = text ? fopen(paths[i], "w") : NULL;
        ck_assert(file
                      ? fputs(*text ? text : memberships[_i].groups, file) >= 0 && fclose(file) == 0
                      : mkdir(paths[i], 0700) == 0);
    }
    const uint64_t processors = cw_cgroup_processors(root);
    const uint64_t memory = cw_cgroup_memory(root);
    for (size_t i = CW_COUNT(paths); i > 0; i--)
        remove(paths[i - 1]);
    remove(root);
    ck_assert_uint_eq(processors, memberships[_i].processors);
    ck_assert_uint_eq(memory, memberships[_i].memory);
}
END_TEST

Suite *base_suite(void)
{
    TCase *group;
    Suite *suite = new_suite("base", &group);
    ADD_TABLE_TEST(group, a_valid_file_is_not_taken_for_markup, valid_texts);
    ADD_TABLE_TEST(group, text_is_made_uniform, encodings);
    ADD_TABLE_TEST(group, what_is_not_text_is_refused, bad_texts);
    tcase_add_test(group, a_diagnostic_points_at_its_token_and_tames_control_characters);
    ADD_TABLE_TEST(group, numbers_of_generations, numbers);
    tcase_add_test(group, odds_do_not_follow_the_locale);
    tcase_add_test(group, decimals_do_not_follow_the_locale);
    ADD_TABLE_TEST(group, results_do_not_follow_the_locale, jobs_with_decimals);
    tcase_add_test(group, only_slips_get_a_suggestion);
    tcase_add_test(group, searches_stay_within_the_slice);
    ADD_TABLE_TEST(group, control_groups_set_limits, memberships);
    return suite;
}
