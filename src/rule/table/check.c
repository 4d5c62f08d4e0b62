/* The warnings about the variables and lines of a table. */
#include <stdlib.h>

#include "base/array.h"
#include "rule/kinds.h"
#include "rule/table/inquiry.h"

typedef struct {
    cw_inquiry inquiry;
    const cw_rule *rule;
    const cw_table *table;
    cw_diags *diags;
} checker;

static cw_place place_of(const checker *self, cw_slice text)
{
    return cw_at(self->rule->source, text);
}

static cw_stencil_text picture_of(const checker *self, const cw_finding *finding)
{
    return cw_block_picture(self->rule->neighborhood, finding->cells);
}

static cw_status report_undecided(const checker *self, const cw_transition *line, cw_code question,
                                  cw_status status)
{
    if (status == CW_ERR_LIMIT)
        cw_warn(self->diags, CW_DIAG_UNDECIDED, place_of(self, line->text),
                "it would take too long to settle whether %s applies to this line",
                cw_code_name(question));
    return status == CW_ERR_LIMIT ? CW_OK : status;
}

static int by_address(const void *a, const void *b)
{
    const cw_transition *first = *(const cw_transition *const *)a;
    const cw_transition *second = *(const cw_transition *const *)b;
    return (first > second) - (first < second);
}

static bool fits_as_written(const cw_table *table, const cw_transition *line,
                            const uint8_t cells[CW_CELLS])
{
    const cw_cube cube = cw_transition_cube(table, line);
    for (unsigned cell = 0; cell < CW_CELLS; cell++)
        if (!cw_states_has(&cube.of[cell], cells[cell]))
            return false;
    return true;
}

static void report_shadowed(const checker *self, const cw_transition *line, cw_finding *finding)
{
    const size_t listed = CW_MIN(finding->covering_count, (size_t)CW_MOST_COVERING);
    const bool alone = finding->covering_count == 1;
    const bool turned =
        alone && !fits_as_written(self->table, finding->covering[0], finding->cells);
    qsort(finding->covering, listed, sizeof(const cw_transition *), by_address);
    char numbers[CW_MOST_COVERING * 24 + 40] = "";
    char *end = numbers;
    for (size_t i = 0; i < listed; i++)
        end += sprintf(end, "%s%zu",
                       i == 0                             ? ""
                       : i + 1 == finding->covering_count ? " and "
                                                          : ", ",
                       cw_rule_line_number(self->rule, finding->covering[i]->text));
    if (finding->covering_count > listed)
        sprintf(end, " and %zu others", finding->covering_count - listed);
    cw_warn(self->diags, CW_DIAG_SHADOWED_LINE, place_of(self, line->text),
            "this line never decides a cell: %s %s %s all that it matches%s%s",
            alone ? "line" : "lines", numbers, alone ? "takes" : "together take",
            turned ? ", through the symmetry " : "", turned ? self->table->symmetry->name : "");
    cw_match match;
    const unsigned next = cw_block_next(self->rule, NULL, finding->cells);
    if (cw_transition_match(self->table, line, finding->cells, &match) && match.next != next)
        cw_remedy(self->diags,
                  "this becomes %u, where the line says %u:\n%s\nmove the line up, or remove it",
                  next, match.next, picture_of(self, finding).text);
    else
        cw_remedy(self->diags, "remove it; the rule stays the same");
}

static cw_status check_order(checker *self, const cw_transition *line)
{
    cw_finding finding;
    const cw_status status = cw_find_ambiguous(&self->inquiry, line, &finding);
    if (finding.found) {
        cw_warn(self->diags, CW_DIAG_ORDER_DEPENDENT, place_of(self, line->output.text),
                "this line can match with more than one value of '%.*s', so the order of values "
                "and names decides",
                CW_SHOW(line->output.text));
        cw_remedy(self->diags,
                  "this becomes %u only because that value is tried first:\n%s\nsettle such cases "
                  "with a line above this one",
                  finding.outputs[0], picture_of(self, &finding).text);
    }
    return report_undecided(self, line, CW_DIAG_ORDER_DEPENDENT, status);
}

static cw_status check_binding(checker *self, const cw_transition *line, unsigned binding)
{
    const cw_table *table = self->table;
    if (line->output.binding == (int)binding || table->variables[line->bound[binding]].count == 1)
        return CW_OK;
    cw_finding finding;
    const cw_status status = cw_find_changed(&self->inquiry, line, binding, &finding);
    if (finding.found) {
        const cw_entry *repeat = &line->inputs[table->neighborhood->size - 1];
        while (repeat->binding != (int)binding)
            repeat--;
        cw_warn(self->diags, CW_DIAG_BOUND_VARIABLE, place_of(self, repeat->text),
                "'%.*s' is repeated, so the line matches only where those cells are equal",
                CW_SHOW(repeat->text));
        cw_remedy(
            self->diags,
            "this becomes %u, and with separate names would become %u:\n%s\n"
            "give each use its own name, or if they must be equal add: # allow bound-variable",
            finding.outputs[0], finding.outputs[1], picture_of(self, &finding).text);
    }
    return report_undecided(self, line, CW_DIAG_BOUND_VARIABLE, status);
}

static cw_status check_line(checker *self, const cw_transition *line)
{
    cw_finding finding;
    const cw_status status = cw_find_decided(&self->inquiry, line, &finding);
    CW_TRY(report_undecided(self, line, CW_DIAG_SHADOWED_LINE, status));
    if (status == CW_OK && !finding.found)
        report_shadowed(self, line, &finding);
    else
        CW_TRY(check_order(self, line));
    for (unsigned binding = 0; binding < line->bound_count; binding++)
        CW_TRY(check_binding(self, line, binding));
    return CW_OK;
}

static void check_variable(const checker *self, const cw_variable *variable)
{
    if (variable->used)
        return;
    cw_warn(self->diags, CW_DIAG_UNUSED_VARIABLE, place_of(self, variable->name),
            "'%.*s' is never used", CW_SHOW(variable->name));
    cw_remedy(self->diags, "remove it, or see whether a line has another name by mistake");
}

/* A line that is too long for every version of Golly has been warned of by the reader already. */
static void check_lengths(const checker *self)
{
    cw_slice line;
    cw_slice rest = cw_syntax_section(&self->rule->syntax, CW_SECTION_TABLE)->body;
    while (cw_take_line(&rest, &line))
        if (line.length > CW_OLD_GOLLYS_LONGEST_LINE && line.length <= CW_GOLLYS_LONGEST_LINE)
            cw_warn(self->diags, CW_DIAG_GOLLY_REFUSES, place_of(self, line),
                    "Golly 3.3 cuts this line in two after %d characters",
                    CW_OLD_GOLLYS_LONGEST_LINE);
}

cw_status cw_check_table_lines(const cw_rule *rule, cw_watcher watcher, cw_diags *diags)
{
    checker self = {.rule = rule, .table = cw_rule_table(rule), .diags = diags};
    if (!self.table)
        return CW_OK;
    check_lengths(&self);
    for (size_t i = 0; i < self.table->variable_count; i++)
        check_variable(&self, &self.table->variables[i]);
    cw_status status = cw_inquiry_begin(rule, &self.inquiry);
    self.inquiry.watcher = watcher;
    for (size_t i = 0; status == CW_OK && i < self.table->transition_count; i++)
        status = cw_go_on(&watcher, (double)i / (double)self.table->transition_count)
                     ? check_line(&self, &self.table->transitions[i])
                     : CW_ERR_STOPPED;
    cw_inquiry_end(&self.inquiry);
    return status;
}
