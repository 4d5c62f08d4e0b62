#include "verify/draft/cases.h"

#include <stdlib.h>

#include "authoring/pin/pin.h"
#include "input/read.h"
#include "verify/suite/yaml_write.h"

/* A pin that would not pass for its own rule is never written. */
static cw_status read_back(const cw_rule *rule, cw_pin_form form, const char *text,
                           cw_watcher watcher, cw_diags *diags)
{
    cw_diags ignored = {0};
    cw_source *source;
    cw_rule *pinned = NULL;
    bool differs = false;
    cw_status status = cw_source_as_typed("pin", cw_slice_of(text), &ignored, &source);
    if (status == CW_OK)
        status = cw_pin_read(form, cw_rule_states(rule), source, &ignored, &pinned);
    if (status == CW_OK)
        status = cw_pin_check(rule, pinned, watcher, NULL, &ignored, &differs);
    cw_rule_free(pinned);
    cw_diags_clear(&ignored);
    if (status == CW_ERR_MEMORY || status == CW_ERR_STOPPED || (status == CW_OK && !differs))
        return status;
    return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                    "%s cannot be pinned: its text alone does not say all that it does",
                    cw_rule_name(rule));
}

static const char *what_is_covered(const cw_rule *rule, cw_pin_form form)
{
    if (cw_rule_is_general(rule) && cw_rule_irregularity(rule))
        return "# The pin passes only while the rule has these lines and values. Names, comments\n"
               "# and layout may change.\n";
    if (cw_rule_traits_of(rule).has_chance)
        return "# The pin fails after any change to the rule's results, to its odds, or to which "
               "draw\n"
               "# decides what. So it passes only while every seed gives the same cells.\n";
    if (form == CW_PIN_DIAGRAM)
        return "# The pin fails after any change to what the rule does, and passes after any "
               "equal\n"
               "# rewrite.\n";
    return "# The pin passes only while the rule is proved equal to this copy. After a rewrite "
           "that is\n"
           "# too large for that proof, it says so, and does not pass.\n";
}

static cw_status write_pin(const cw_rule *rule, cw_watcher watcher, cw_diags *diags, FILE *stream)
{
    enum { INDENT = 4 };
    static const char *const keys[] = {CW_PIN_FORM_NAMES};
    cw_pin_form form;
    char *text;
    cw_status status = cw_pin_write(rule, &form, &text);
    if (status == CW_OK)
        status = read_back(rule, form, text, watcher, diags);
    if (status == CW_OK) {
        fprintf(stream, "%spin:\n  version: %d\n", what_is_covered(rule, form), CW_PIN_VERSION);
        if (form == CW_PIN_DIAGRAM)
            fprintf(stream, "  states: %u\n", cw_rule_states(rule));
        fprintf(stream, "  %s: ", keys[form]);
        cw_yaml_write_block(cw_slice_of(text), INDENT, stream);
    }
    free(text);
    return status;
}

cw_status cw_pinning_suite(const cw_rule *rule, const char *named, cw_watcher watcher,
                           cw_diags *diags, char **suite)
{
    *suite = NULL;
    const char *source = "made from the rule, so it holds what the rule does now, right or wrong";
    cw_text_builder builder;
    CW_TRY(cw_yaml_begin_suite(&(cw_suite_heading){source, .rule = named}, &builder));
    cw_status status = cw_write_example_cases(rule, watcher, builder.stream);
    if (status == CW_OK)
        status = write_pin(rule, watcher, diags, builder.stream);
    return cw_worse(status, cw_text_end(&builder, suite));
}
