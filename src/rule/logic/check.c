/* The warnings about the lines of @LOGIC. */
#include <stdlib.h>

#include "diagram/region.h"
#include "rule/expression/ranges.h"
#include "rule/expression/survey.h"
#include "rule/logic/orientation.h"
#include "rule/logic/words.h"

/* What is known of one line. */
typedef struct {
    bool applies, decides;
    size_t taker;    /* an earlier line that decides something that this one matches */
    char *ambiguity; /* an example, as a remedy */
} findings;

typedef struct {
    const cw_logic *logic;
    cw_diagram diagram;
    findings *lines;
    bool (*truths)[2]; /* for each test of a line's first variant: it can be false, and true */
    const cw_evaluator *evaluator;
    cw_node decided;   /* by the variants before the one in hand */
    cw_node by_copies; /* of that variant, so far */
} checker;

static void note_truths(checker *self, cw_origin origin, const cw_case_diagrams *diagrams)
{
    bool(*truths)[2] = self->truths + origin.clause->first_test;
    for (size_t i = 0; i < origin.clause->test_count; i++) {
        const cw_node value =
            diagrams->values[self->logic->tests[origin.variant->first_test + i].term];
        for (int truth = 0; truth < 2; truth++)
            truths[i][truth] =
                truths[i][truth] ||
                cw_where_truth_is(&self->diagram,
                                  cw_region_within(&self->diagram, value, diagrams->scope),
                                  truth) != CW_UNDEFINED;
    }
}

static cw_status note_taker(checker *self, cw_node matched, findings *found)
{
    cw_situation example;
    CW_TRY(cw_find_situation(self->evaluator, matched, &example, &(cw_node){0}));
    cw_evaluation first;
    cw_evaluate(self->evaluator->expression, &example, &first);
    found->taker = first.deciding->clause;
    return CW_OK;
}

static cw_status note_ambiguity(checker *self, const cw_rule_case *copy, cw_node clash,
                                findings *found)
{
    cw_situation example;
    cw_node other;
    CW_TRY(cw_find_situation(self->evaluator, clash, &example, &other));
    cw_evaluation first;
    cw_evaluate(self->evaluator->expression, &example, &first);
    char *cells = cw_situation_text(self->evaluator->expression, &example);
    const cw_orientation ways[] = {cw_origin_of(self->logic, first.deciding).orientation,
                                   cw_origin_of(self->logic, copy).orientation};
    if (cells)
        found->ambiguity = cw_sprintf("the line %s gives %u, and %s it gives %u, with %s\nsettle "
                                      "such cases with a line above this one",
                                      cw_orientation_words(self->logic, ways[0]).text, first.next,
                                      cw_orientation_words(self->logic, ways[1]).text,
                                      cw_leaf_value(other), cells);
    free(cells);
    return found->ambiguity ? CW_OK : CW_ERR_MEMORY;
}

static cw_status examine_case(checker *self, const cw_rule_case *copy)
{
    cw_diagram *diagram = &self->diagram;
    findings *found = &self->lines[copy->clause];
    cw_case_diagrams diagrams;
    const cw_node matched = cw_case_diagram(self->evaluator, copy, &diagrams);
    if (diagrams.scope == CW_UNDEFINED)
        return CW_OK;
    const cw_origin origin = cw_origin_of(self->logic, copy);
    if (origin.copy == 0) {
        self->decided = cw_diagram_first(diagram, self->decided, self->by_copies);
        self->by_copies = CW_UNDEFINED;
        note_truths(self, origin, &diagrams);
    }
    if (matched == CW_UNDEFINED)
        return CW_OK;
    const cw_node fresh = cw_region_without(diagram, matched, self->decided);
    const cw_node clash = cw_region_differing(
        diagram, cw_region_within(diagram, fresh, self->by_copies), self->by_copies);
    CW_TRY(diagram->status);
    CW_TRY(found->applies || fresh != CW_UNDEFINED ? CW_OK : note_taker(self, matched, found));
    CW_TRY(clash == CW_UNDEFINED || found->ambiguity ? CW_OK
                                                     : note_ambiguity(self, copy, clash, found));
    found->applies = true;
    found->decides |= fresh != CW_UNDEFINED;
    self->by_copies = cw_diagram_first(diagram, self->by_copies, fresh);
    return CW_OK;
}

static cw_status examine(void *context, const cw_evaluator *evaluator, int64_t sum)
{
    (void)sum;
    checker *self = context;
    self->evaluator = evaluator;
    self->decided = self->by_copies = CW_UNDEFINED;
    for (size_t i = 0; i < evaluator->expression->case_count; i++)
        CW_TRY(examine_case(self, &evaluator->expression->cases[i]));
    return CW_OK;
}

/* Going through all situations (survey.h) proves nothing about cells that lack a neighbour. */
static bool can_be_surveyed(const cw_rule *rule)
{
    const cw_logic *logic = rule->definition;
    const cw_expression *expression = &logic->program.expression;
    bool can = !rule->is_general && !(logic->has_outside && logic->outside == CW_ABSENT);
    for (size_t i = 0; can && i < expression->term_count; i++)
        can = expression->terms[i].kind != CW_TERM_SUM ||
              !cw_slice_starts(expression->terms[i].text, "neighb");
    return can;
}

static void note_bounds(cw_interval range, bool truths[2])
{
    truths[0] |= range.least <= 0 && range.most >= 0;
    truths[1] |= range.least < 0 || range.most > 0;
}

/* Where not all situations can be tried, the bounds of the terms still show the plainest mistakes.
 */
static void examine_bounds(checker *self, cw_interval ranges[])
{
    const cw_logic *logic = self->logic;
    const cw_expression *expression = &logic->program.expression;
    cw_input_ranges inputs = cw_widest_input_ranges(expression);
    if (!(expression->reads & CW_READS_DIRECTIONS) && logic->range == 0) /* it may run on a map */
        inputs.neighbors.most = UINT16_MAX;
    const cw_rule_case *takers[CW_MAX_STATES] = {NULL}; /* that always apply to each state */
    for (size_t i = 0; i < expression->case_count; i++) {
        const cw_rule_case *each = &expression->cases[i];
        const cw_origin origin = cw_origin_of(logic, each);
        findings *found = &self->lines[each->clause];
        cw_case_ranges(expression, each, &inputs, ranges);
        for (size_t test = 0; test < origin.clause->test_count; test++)
            note_bounds(ranges[logic->tests[origin.variant->first_test + test].term],
                        self->truths[origin.clause->first_test + test]);
        bool truths[2] = {false, false};
        note_bounds(ranges[each->condition], truths);
        for (unsigned state = 0; truths[1] && state < logic->n_states; state++) {
            if (!cw_states_has(&each->centres, state))
                continue;
            found->applies = true;
            found->decides |= !takers[state];
            found->taker = takers[state] ? takers[state]->clause : found->taker;
            takers[state] = takers[state] || truths[0] ? takers[state] : each;
        }
    }
}

/* The checker is the caller's to end even after a failure. */
static cw_status examine_lines(const cw_rule *rule, cw_watcher watcher, checker *self)
{
    const cw_logic *logic = rule->definition;
    *self = (checker){logic, .lines = calloc(logic->clause_count + 1, sizeof(findings)),
                      calloc(logic->test_count + 1, sizeof(bool[2]))};
    cw_diagram_init(&self->diagram, logic->n_states, 4 * CW_EXPRESSION_BUDGET);
    self->diagram.watcher = watcher;
    if (!self->lines || !self->truths)
        return CW_ERR_MEMORY;
    if (can_be_surveyed(rule))
        return cw_survey(&logic->program.expression, &self->diagram, examine, self);
    cw_interval *ranges = cw_new_ranges();
    if (!ranges)
        return CW_ERR_MEMORY;
    examine_bounds(self, ranges);
    free(ranges);
    return CW_OK;
}

static void end_inquiry(checker *self)
{
    for (size_t i = 0; self->lines && i < self->logic->clause_count; i++)
        free(self->lines[i].ambiguity);
    free(self->truths);
    free(self->lines);
    cw_diagram_clear(&self->diagram);
}

cw_status cw_words_prove_dead(const cw_rule *rule, bool dead[])
{
    checker self;
    const cw_status status = examine_lines(rule, (cw_watcher){0}, &self);
    for (size_t i = 0; i < rule->clause_count; i++)
        dead[i] &= status == CW_OK && !self.lines[i].decides;
    end_inquiry(&self);
    return status == CW_ERR_LIMIT ? CW_OK : status;
}

/* The two usual mistakes end in a number: "in 23" and "= 2 or 3". */
static void suggest_meaning(const cw_test *test, cw_diags *diags)
{
    const cw_slice digits = test->last_number;
    if (digits.length == 0)
        return;
    const cw_slice lead = cw_slice_trim(cw_slice_between(test->text.at, digits.at));
    const cw_slice last_word = cw_slice_skip(lead, lead.length < 2 ? 0 : lead.length - 2);
    if (cw_slice_is_any_case(last_word, "or"))
        cw_remedy(diags,
                  "%.*s alone is always true; for one of several values, write: ... in (2, 3)",
                  CW_SHOW(digits));
    else if (!test->joins_tests && digits.length > 1 && digits.length < 10)
        cw_remedy(diags, "%.*s is one number; for each of its digits, write: ... in (%c, %c%s)",
                  CW_SHOW(digits), digits.at[0], digits.at[1], digits.length > 2 ? ", ..." : "");
}

static bool has_doubt(const cw_logic *logic, cw_slice text)
{
    for (size_t i = 0; i < logic->doubt_count; i++)
        if (logic->doubts[i].text.at >= text.at && logic->doubts[i].text.at < cw_slice_end(text))
            return true;
    return false;
}

/* Reports the innermost test of the line that has only one answer. */
static bool report_constant(const cw_rule *rule, const cw_clause *clause, bool (*truths)[2],
                            cw_diags *diags)
{
    const cw_logic *logic = rule->definition;
    for (size_t i = clause->first_test; i < clause->first_test + clause->test_count; i++) {
        const cw_test *test = &logic->tests[i];
        if (truths[i][0] == truths[i][1])
            continue;
        if (has_doubt(logic, test->text))
            return true;
        cw_warn(diags, CW_DIAG_CONSTANT_CONDITION, cw_at(cw_rule_source(rule), test->text),
                "this is %s true for the cells of this line", truths[i][1] ? "always" : "never");
        suggest_meaning(test, diags);
        return true;
    }
    return false;
}

/* A line that is always or never true may be neither for other values of its parameters. */
static void report_line(const cw_rule *rule, const checker *self, size_t number, cw_diags *diags)
{
    const cw_logic *logic = self->logic;
    const cw_clause *clause = &logic->clauses[number];
    const findings *found = &self->lines[number];
    const cw_place place = cw_at(cw_rule_source(rule), clause->text);
    if (!clause->has_parameter && !report_constant(rule, clause, self->truths, diags) &&
        !found->applies)
        cw_warn(diags, CW_DIAG_CONSTANT_CONDITION, place,
                "the condition of this line is never true");
    if (found->applies && !found->decides && !clause->has_parameter &&
        !logic->clauses[found->taker].has_parameter) {
        cw_warn(diags, CW_DIAG_SHADOWED_LINE, place,
                "this line never decides a cell: earlier lines, such as line %zu, take all that it "
                "matches",
                cw_rule_line_number(rule, cw_rule_clause(rule, found->taker)));
        cw_remedy(diags, "the first line that applies decides; move this one up, or remove it");
    }
    if (found->ambiguity) {
        cw_warn(diags, CW_DIAG_ORDER_DEPENDENT, place,
                "two copies of this line disagree, so their order decides, and the rule lacks the "
                "symmetry");
        cw_remedy(diags, "%s", found->ambiguity);
    }
}

/* Every declared layer has to be given for a run. */
static void warn_of_unused_layers(const cw_logic *logic, cw_diags *diags)
{
    const cw_expression *expression = &logic->program.expression;
    bool is_read[CW_MOST_LAYERS] = {false};
    for (size_t i = 0; i < expression->term_count; i++)
        if (expression->terms[i].kind == CW_TERM_LAYER)
            is_read[expression->terms[i].table] = true;
    for (size_t layer = expression->base ? cw_rule_layer_count(expression->base) : 0;
         layer < logic->layer_names.count; layer++)
        if (!is_read[layer])
            cw_warn(diags, CW_DIAG_UNUSED_VARIABLE, logic->layer_places[layer],
                    "no line reads the layer %s, yet every run has to give it",
                    logic->layer_names.items[layer]);
}

cw_status cw_words_check(const cw_rule *rule, cw_watcher watcher, cw_diags *diags)
{
    const cw_logic *logic = rule->definition;
    const cw_source *source = cw_rule_source(rule);
    for (size_t i = 0; i < logic->doubt_count; i++) {
        cw_warn(diags, CW_DIAG_DOUBTFUL_WORDING, cw_at(source, logic->doubts[i].text), "%s",
                logic->doubts[i].finding);
        cw_remedy(diags, "%s", logic->doubts[i].remedy);
    }
    warn_of_unused_layers(logic, diags);
    checker self;
    const cw_status status = examine_lines(rule, watcher, &self);
    for (size_t i = 0; status == CW_OK && i < logic->clause_count; i++)
        report_line(rule, &self, i, diags);
    end_inquiry(&self);
    if (status == CW_ERR_LIMIT)
        cw_note(diags, CW_DIAG_UNDECIDED, cw_in_file(source->name),
                "its @LOGIC is too large to look for lines that never decide");
    const cw_syntax *syntax = cw_rule_syntax(rule);
    if (rule->neighborhood && !rule->whole && !cw_syntax_section(syntax, CW_SECTION_TABLE) &&
        !cw_syntax_section(syntax, CW_SECTION_TREE)) {
        cw_note(diags, CW_DIAG_GOLLY_REFUSES, cw_in_file(source->name), "Golly needs a table too");
        cw_advise(diags, CW_ADVICE_ADD_TABLE, NULL);
    }
    return status == CW_ERR_LIMIT ? CW_OK : status;
}
