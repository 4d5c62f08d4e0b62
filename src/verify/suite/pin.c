/* The pin of a suite. */
#include "authoring/pin/pin.h"
#include "verify/suite/reader.h"

static cw_status read_state_count(const cw_suite_reader *reader, const cw_yaml *pin, int64_t *count)
{
    const cw_yaml *node = cw_yaml_field(pin, "states").value;
    if (!node)
        return cw_suite_refuse(reader, pin, "a pin with a 'diagram' needs 'states'");
    CW_TRY(cw_suite_expect_text(reader, node, "'states'"));
    if (!cw_slice_integer(node->text, count) || *count < 2 || *count > CW_MAX_STATES)
        return cw_suite_refuse(reader, node, "a rule has from 2 to %d states", CW_MAX_STATES);
    return CW_OK;
}

cw_status cw_suite_read_pin(const cw_suite_reader *reader, const cw_yaml *pin, cw_rule **pinned)
{
    static const char *const keys[] = {CW_PIN_FORM_NAMES, "version", "states", NULL};
    CW_TRY(cw_suite_check_version(reader, pin, "pins", CW_PIN_VERSION));
    CW_TRY(cw_suite_expect_keys(reader, pin, "'pin'", keys));
    unsigned forms = 0;
    cw_pin_form form = CW_PIN_DIAGRAM;
    for (cw_pin_form each = 0; each < CW_PIN_FORMS; each++) {
        if (cw_yaml_field(pin, keys[each]).value) {
            forms++;
            form = each;
        }
    }
    const cw_yaml *text = cw_yaml_field(pin, keys[form]).value;
    if (forms != 1 || !cw_yaml_field(pin, "version").value || cw_yaml_is_blank(text))
        return cw_suite_refuse(
            reader, pin, "a pin has a 'version', and one of 'diagram', 'string' and 'definition'");
    int64_t n_states = 0;
    if (form == CW_PIN_DIAGRAM)
        CW_TRY(read_state_count(reader, pin, &n_states));
    CW_TRY(cw_suite_expect_text(reader, text, "the text of a pin"));
    cw_source *source;
    CW_TRY(cw_suite_inner_source(reader, text, &source));
    return cw_pin_read(form, (unsigned)n_states, source, reader->diags, pinned);
}
