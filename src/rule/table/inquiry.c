#include "rule/table/inquiry.h"

#include <stdlib.h>

#include "base/array.h"
#include "diagram/region.h"

/* About a quarter of a second for one question, and fifteen for all. */
#define QUESTION_BUDGET UINT64_C(30000000)
#define INQUIRY_BUDGET UINT64_C(1500000000)

cw_status cw_inquiry_begin(const cw_rule *rule, cw_inquiry *inquiry)
{
    *inquiry = (cw_inquiry){rule, .work_left = INQUIRY_BUDGET};
    return cw_rule_index(rule, &inquiry->index);
}

void cw_inquiry_end(cw_inquiry *inquiry)
{
    free(inquiry->index);
}

typedef struct {
    cw_inquiry *inquiry;
    const cw_table *table;
    const cw_transition *line;
    cw_cube cube;
    cw_diagram diagram;
    uint64_t budget;
    cw_finding *finding;
} question;

static question ask(cw_inquiry *inquiry, const cw_transition *line, cw_finding *finding)
{
    const cw_table *table = inquiry->rule->definition;
    question self = {inquiry,
                     table,
                     line,
                     cw_transition_cube(table, line),
                     .budget = CW_MIN(QUESTION_BUDGET, inquiry->work_left),
                     finding};
    cw_diagram_init(&self.diagram, table->n_states, self.budget);
    self.diagram.watcher = inquiry->watcher;
    *finding = (cw_finding){0};
    return self;
}

static cw_node matches_of(question *self, const cw_transition *line, const cw_states *outputs)
{
    return cw_transition_diagram(self->table, line, (cw_line_scope){&self->cube, outputs},
                                 &self->diagram);
}

static cw_decision decide_finding(const question *self)
{
    return cw_table_decide(self->inquiry->rule, self->inquiry->index, self->finding->cells);
}

/* The earlier line that takes the finding's cells, or NULL. */
static const cw_transition *taker_of(const question *self)
{
    const size_t taker = decide_finding(self).clause;
    const cw_transition *lines = self->table->transitions;
    return taker < (size_t)(self->line - lines) ? &lines[taker] : NULL;
}

/* Looks in a region for a neighbourhood that no earlier line takes, and ends the question. Each
 * line that takes a candidate is taken out of the region, so none is met twice. */
static cw_status answer(question *self, cw_node region)
{
    cw_finding *finding = self->finding;
    while (!finding->found && region != CW_UNDEFINED && self->diagram.status == CW_OK) {
        cw_region_member(&self->diagram, region, finding->cells);
        const cw_transition *taker = taker_of(self);
        finding->found = !taker;
        if (taker && finding->covering_count < CW_MOST_COVERING)
            finding->covering[finding->covering_count] = taker;
        finding->covering_count += taker != NULL;
        if (taker)
            region = cw_region_without(&self->diagram, region, matches_of(self, taker, NULL));
    }
    self->inquiry->work_left -= self->budget - self->diagram.work_left;
    cw_diagram_clear(&self->diagram);
    return finding->found ? CW_OK : self->diagram.status;
}

/* Most lines decide one of the first few neighbourhoods that are tried, and then no diagram is
 * needed. This is also the last resort for a line that has too many values for a diagram. */
static bool try_members(question *self, const cw_transition *line, unsigned tries,
                        bool (*suits)(question *, const cw_transition *))
{
    for (unsigned try = 0; try < tries && !self->finding->found; try++) {
        cw_transition_member(self->table, line, try, self->finding->cells);
        self->finding->found = !taker_of(self) && (!suits || suits(self, line));
    }
    return self->finding->found;
}

cw_status cw_find_decided(cw_inquiry *inquiry, const cw_transition *line, cw_finding *finding)
{
    enum { TRIES = 16 };
    question self = ask(inquiry, line, finding);
    return try_members(&self, line, TRIES, NULL) ? CW_OK
                                                 : answer(&self, matches_of(&self, line, NULL));
}

cw_status cw_find_ambiguous(cw_inquiry *inquiry, const cw_transition *line, cw_finding *finding)
{
    question self = ask(inquiry, line, finding);
    const int8_t binding = line->output.binding;
    /* An output that is constant, or is the cell's own state, is the same however the line matches.
     */
    if (binding == CW_NOT_BOUND || line->inputs[0].binding == binding ||
        self.table->symmetry == self.table->neighborhood->symmetries)
        return CW_OK;
    const cw_variable *variable = &self.table->variables[line->bound[binding]];
    cw_node forwards = CW_UNDEFINED;
    cw_node backwards = CW_UNDEFINED;
    for (unsigned i = 0; i < variable->count; i++) {
        const cw_states only = cw_states_only(variable->values[i]);
        const cw_node matches = matches_of(&self, line, &only);
        forwards = cw_diagram_first(&self.diagram, forwards, matches);
        backwards = cw_diagram_first(&self.diagram, matches, backwards);
    }
    CW_TRY(answer(&self, cw_region_differing(&self.diagram, forwards, backwards)));
    cw_match match;
    if (finding->found && cw_transition_match(self.table, line, finding->cells, &match))
        finding->outputs[0] = match.next;
    return CW_OK;
}

static bool changes_result(question *self, const cw_transition *wider)
{
    cw_finding *finding = self->finding;
    cw_match match;
    if (!cw_transition_match(self->table, wider, finding->cells, &match))
        return false;
    finding->outputs[0] = (uint8_t)decide_finding(self).next;
    finding->outputs[1] = match.next;
    return finding->outputs[0] != finding->outputs[1];
}

static void forget_binding(cw_entry *entry, int binding)
{
    entry->binding =
        (int8_t)(entry->binding == binding ? CW_NOT_BOUND
                                           : entry->binding - (entry->binding > binding));
}

static cw_transition without_binding(const cw_transition *transition, unsigned binding)
{
    cw_transition wider = *transition;
    for (unsigned input = 0; input < CW_CELLS; input++)
        forget_binding(&wider.inputs[input], (int)binding);
    forget_binding(&wider.output, (int)binding);
    wider.bound_count--;
    memmove(wider.bound + binding, wider.bound + binding + 1,
            (wider.bound_count - binding) * sizeof *wider.bound);
    return wider;
}

cw_status cw_find_changed(cw_inquiry *inquiry, const cw_transition *line, unsigned binding,
                          cw_finding *finding)
{
    enum { TRIES = 64 };
    const cw_transition wider = without_binding(line, binding);
    question self = ask(inquiry, line, finding);
    if (try_members(&self, &wider, TRIES, changes_result))
        return CW_OK;
    const cw_node present = cw_rule_build_diagram(inquiry->rule, &self.cube, &self.diagram);
    CW_TRY(answer(&self,
                  cw_region_differing(&self.diagram, matches_of(&self, &wider, NULL), present)));
    if (finding->found)
        changes_result(&self, &wider);
    return CW_OK;
}

cw_status cw_table_prove_dead(const cw_rule *rule, bool dead[])
{
    const cw_table *table = rule->definition;
    cw_inquiry inquiry;
    cw_status status = cw_inquiry_begin(rule, &inquiry);
    for (size_t i = 0; status != CW_ERR_MEMORY && i < table->transition_count; i++) {
        cw_finding finding;
        status = dead[i] ? cw_find_decided(&inquiry, &table->transitions[i], &finding) : CW_OK;
        dead[i] = dead[i] && status == CW_OK && !finding.found;
    }
    cw_inquiry_end(&inquiry);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}
