#include "support/support.h"

#include <stdlib.h>

#include "authoring/compile/compile.h"
#include "input/read.h"
#include "os/stream.h"
#include "pattern/measure.h"
#include "pattern/summary.h"

int run_suites(Suite *const suites[])
{
    SRunner *runner = srunner_create(NULL);
    for (; *suites; suites++)
        srunner_add_suite(runner, *suites);
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0;
}

Suite *new_suite(const char *name, TCase **group)
{
    Suite *suite = suite_create(name);
    *group = tcase_create(name);
    tcase_set_timeout(*group, 120);
    suite_add_tcase(suite, *group);
    return suite;
}

char *take_messages(cw_diags *diags)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    for (size_t i = 0; i < diags->count; i++)
        cw_diag_write(&diags->items[i], false, stream);
    fclose(stream);
    cw_diags_clear(diags);
    return text;
}

void must_succeed(cw_status status, cw_diags *diags)
{
    char *messages = take_messages(diags);
    ck_assert_msg(status == CW_OK, "status %d: %.1000s", status, messages);
    free(messages);
}

void assert_contains(const char *text, const char *wanted)
{
    ck_assert_msg(strstr(text, wanted), "'%s' is not in '%.1000s'", wanted, text);
}

cw_source *source_of(const char *name, const char *text)
{
    cw_diags diags = {0};
    cw_source *source;
    must_succeed(cw_source_from_bytes(name, cw_slice_of(text), &diags, &source), &diags);
    return source;
}

cw_rule *rule_of(const char *text)
{
    cw_diags diags = {0};
    cw_rule *rule;
    if (strchr(text, '\n'))
        must_succeed(cw_rule_from_source(source_of("T.rule", text), cw_slice_of("T"), CW_READ_ALL,
                                         &diags, &rule),
                     &diags);
    else
        must_succeed(cw_rule_find(&(cw_search){0}, &(cw_rule_request){.text = cw_slice_of(text)},
                                  &diags, &rule),
                     &diags);
    return rule;
}

void load_text(const char *text, cw_loaded *loaded)
{
    cw_diags diags = {0};
    cw_source *source = source_of("p", text);
    cw_loaded_init(loaded);
    must_succeed(cw_load_source(source, &(cw_load_options){0}, &diags, loaded), &diags);
    cw_source_free(source);
}

void flatten(cw_pattern *pattern)
{
    cw_diags diags = {0};
    must_succeed(cw_pattern_flatten(pattern, &diags), &diags);
}

char *written_as(const cw_format *format, cw_pattern *pattern)
{
    cw_diags diags = {0};
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    must_succeed(cw_format_write(format, pattern, true, stream, &diags), &diags);
    fclose(stream);
    return text;
}

char *digest_of(const cw_pattern *pattern)
{
    cw_summary summary;
    ck_assert_int_eq(cw_pattern_summarise(pattern, &summary), CW_OK);
    char *digest = strdup(summary.digest);
    cw_summary_clear(&summary);
    return digest;
}

void assert_same_cells(const cw_cells *expected, const cw_cells *actual, const char *context)
{
    const cw_difference difference = cw_cells_compare(expected, actual);
    ck_assert_msg(difference.count == 0, "%s: %llu cells differ, first at %lld,%lld", context,
                  (unsigned long long)difference.count, (long long)difference.first.x,
                  (long long)difference.first.y);
}

char *compiled_as(const char *form, cw_rule *rule)
{
    cw_diags diags = {0};
    const cw_form *wanted;
    must_succeed(cw_form_named(form, &diags, &wanted), &diags);
    cw_text_builder builder;
    ck_assert_int_eq(cw_text_begin(&builder), CW_OK);
    must_succeed(
        cw_compile(rule, wanted, cw_slice_of("T"), (cw_watcher){0}, &diags, builder.stream),
        &diags);
    char *text;
    ck_assert_int_eq(cw_text_end(&builder, &text), CW_OK);
    return text;
}
