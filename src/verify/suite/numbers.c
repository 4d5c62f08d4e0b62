/* The numbers of a suite: states, figures and periods. */
#include <stdlib.h>

#include "diagram/states.h"
#include "verify/suite/reader.h"

cw_status cw_suite_read_state(const cw_suite_reader *reader, const cw_yaml *node, uint8_t *state)
{
    CW_TRY(cw_suite_expect_text(reader, node, "a state"));
    if (!cw_legend_state(reader->legend, node->text, state))
        return cw_suite_refuse(reader, node,
                               "'%.*s' is not a state from 0 to 255, or its name in the 'rule'",
                               CW_SHOW(node->text));
    return CW_OK;
}

/* Refuses anything but a list of that length. `form` shows the user what the list holds. */
static cw_status expect_list(const cw_suite_reader *reader, const cw_yaml *node, size_t length,
                             const char *form)
{
    return node->item_count == length
               ? CW_OK
               : cw_suite_refuse(reader, node, "this must be a list: %s", form);
}

static cw_status read_number(const cw_suite_reader *reader, const cw_yaml *node,
                             bool may_be_negative, mpz_t number)
{
    CW_TRY(cw_suite_expect_text(reader, node, "a number"));
    cw_slice digits = node->text;
    const bool negative = may_be_negative && cw_take_prefix(&digits, "-");
    cw_take_prefix(&digits, "+");
    if (!cw_number_parse(digits, number))
        return cw_suite_refuse(reader, node, "'%.*s' is not a whole number%s", CW_SHOW(node->text),
                               may_be_negative ? "" : " from 0 up");
    if (negative)
        mpz_neg(number, number);
    return CW_OK;
}

/* Reads the key of a mapping from states. `seen` has the keys before it. */
static cw_status read_state_key(const cw_suite_reader *reader, const cw_yaml *key, cw_states *seen,
                                uint8_t *state)
{
    CW_TRY(cw_suite_read_state(reader, key, state));
    if (cw_states_has(seen, *state))
        return cw_suite_refuse(reader, key, "this state is given twice");
    cw_states_add(seen, *state);
    return CW_OK;
}

cw_status cw_suite_read_map(const cw_suite_reader *reader, const cw_yaml *node,
                            cw_renaming *renaming)
{
    *renaming = cw_renaming_identity();
    CW_TRY(cw_yaml_is_blank(node) ? CW_OK
                                  : cw_suite_expect(reader, node, YAML_MAPPING_NODE, "'map'"));
    cw_states seen = {{0}};
    for (size_t i = 0; i < node->field_count; i++) {
        const cw_field field = node->fields[i];
        uint8_t from = 0;
        CW_TRY(read_state_key(reader, field.key, &seen, &from));
        CW_TRY(cw_suite_read_state(reader, field.value, &renaming->to[from]));
    }
    return CW_OK;
}

static cw_status read_state_counts(const cw_suite_reader *reader, const cw_yaml *node,
                                   cw_summary *summary)
{
    CW_TRY(cw_suite_expect(reader, node, YAML_MAPPING_NODE, "'states'"));
    cw_states seen = {{0}};
    for (size_t i = 0; i < node->field_count; i++) {
        const cw_field field = node->fields[i];
        uint8_t state = 0;
        CW_TRY(read_state_key(reader, field.key, &seen, &state));
        if (state == 0)
            return cw_suite_refuse(reader, field.key, "only live states are counted");
        CW_TRY(read_number(reader, field.value, false, summary->states[state]));
    }
    return CW_OK;
}

static cw_status read_bounds(const cw_suite_reader *reader, const cw_yaml *node,
                             cw_summary *summary)
{
    if (cw_slice_is_any_case(node->text, "null"))
        return CW_OK;
    CW_TRY(expect_list(reader, node, 4, "[x, y, width, height]"));
    for (size_t i = 0; i < 4; i++)
        CW_TRY(read_number(reader, node->items[i], i < 2, summary->bounds[i]));
    return CW_OK;
}

static cw_status read_digest(const cw_suite_reader *reader, const cw_yaml *node,
                             cw_summary *summary)
{
    CW_TRY(cw_suite_expect_text(reader, node, "'digest'"));
    cw_slice sum = node->text;
    const cw_slice population = cw_take_until(&sum, ':');
    if (population.length == 0 || !cw_slice_only(population, "0123456789") || sum.length == 0 ||
        !cw_slice_only(sum, "0123456789abcdef")) {
        cw_suite_refuse(reader, node, "'%.*s' is not a digest", CW_SHOW(node->text));
        return cw_advise(reader->diags, CW_ADVICE_TAKE_DIGEST, NULL);
    }
    return cw_set_string(&summary->digest, node->text);
}

cw_status cw_suite_read_figure(const cw_suite_reader *reader, const cw_yaml *node, unsigned figure,
                               char **text)
{
    cw_summary summary;
    cw_summary_init(&summary);
    cw_status status = figure == CW_POPULATION
                           ? read_number(reader, node, false, summary.population)
                       : figure == CW_STATE_COUNTS ? read_state_counts(reader, node, &summary)
                       : figure == CW_BOUNDS       ? read_bounds(reader, node, &summary)
                                                   : read_digest(reader, node, &summary);
    if (status == CW_OK)
        status = cw_figure_text(&summary, figure, text);
    cw_summary_clear(&summary);
    return status;
}

static cw_status read_integer(const cw_suite_reader *reader, const cw_yaml *node, int64_t least,
                              int64_t *value)
{
    mpz_t number;
    mpz_init(number);
    const cw_status status = read_number(reader, node, least < 0, number);
    const bool fits =
        cw_number_get_int64(number, value) && *value >= least && cw_is_coordinate(*value);
    mpz_clear(number);
    if (status != CW_OK || fits)
        return status;
    return cw_suite_refuse(reader, node, "this must be from %s to 2^60", least < 0 ? "-2^60" : "1");
}

cw_status cw_suite_read_period(const cw_suite_reader *reader, const cw_yaml *mapping,
                               cw_expected_period *into)
{
    const cw_yaml *period = cw_yaml_field(mapping, "period").value;
    const cw_yaml *displacement = cw_yaml_field(mapping, "displacement").value;
    if (period || displacement)
        into->place = cw_yaml_place(period ? period : displacement);
    int64_t steps = 0;
    if (period)
        CW_TRY(read_integer(reader, period, 1, &steps));
    into->period = (uint64_t)steps;
    into->has_displacement = displacement != NULL;
    CW_TRY(displacement ? expect_list(reader, displacement, 2, "[east, south]") : CW_OK);
    for (size_t i = 0; displacement && i < 2; i++)
        CW_TRY(read_integer(reader, displacement->items[i], -CW_MAX_COORDINATE,
                            &into->displacement[i]));
    return CW_OK;
}

cw_status cw_suite_read_window(const cw_suite_reader *reader, const cw_yaml *node, cw_rect *window)
{
    int64_t *const fields[] = {&window->x, &window->y, &window->width, &window->height};
    CW_TRY(expect_list(reader, node, 4, "[x, y, width, height]"));
    for (size_t i = 0; i < 4; i++)
        CW_TRY(read_integer(reader, node->items[i], i < 2 ? -CW_MAX_COORDINATE : 1, fields[i]));
    return CW_OK;
}
