/* Reads a @TABLE, line by line. */
#include "rule/table/reader.h"

cw_status cw_table_read(cw_rule *rule, const cw_section *section, const cw_table_form *form,
                        cw_diags *diags)
{
    cw_table_reader reader = {&rule->syntax, section, diags, .table = rule->definition};
    const size_t errors_before = diags->errors;
    const bool has_settings = form->read_settings(&reader);
    cw_status status = CW_OK;
    for (size_t i = 0; has_settings && status == CW_OK && i < section->line_count; i++) {
        const cw_line *line = &rule->syntax.lines[section->first_line + i];
        if (line->kind == CW_LINE_VARIABLE)
            status = cw_table_read_variable(&reader, line);
        else if (line->kind == CW_LINE_ENTRIES)
            status = form->read_transition(&reader, line);
        else if (reader.table->neighborhood)
            cw_table_pass_setting(&reader, line);
    }
    cw_dictionary_clear(&reader.variables.numbers);
    cw_dictionary_clear(&reader.without_tabs);
    rule->n_states = reader.table->n_states;
    rule->clause_count = reader.table->transition_count;
    return status == CW_OK && diags->errors > errors_before ? CW_ERR_INPUT : status;
}
