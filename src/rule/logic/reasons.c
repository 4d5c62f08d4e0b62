/* Why a line of a rule in words applied to a cell, and why the lines above it did not. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/json.h"
#include "rule/expression/faults.h"
#include "rule/logic/orientation.h"
#include "rule/logic/words.h"

static const char too_crowded[] = "more neighbours are alive than the base has places for";

/* One case, evaluated for the cell. It is too large for the stack. */
typedef struct {
    const cw_logic *logic;
    const cw_site *site;
    const cw_rule_case *tried;
    const cw_term *terms;
    double values[CW_MOST_TERMS_IN_A_CASE];
    cw_evaluation found; /* for the whole expression */

    /* The account of that case: as phrases, and as JSON. */
    cw_strings parts;
    json_t *variables, *told_values;
    cw_status status;
} trial;

static trial *new_trial(const cw_logic *logic, const cw_site *site)
{
    trial *self = calloc(1, sizeof *self);
    if (self) {
        self->logic = logic;
        self->site = site;
        cw_evaluate_site(&logic->program.expression, site, &self->found);
    }
    return self;
}

static void try_case(trial *self, const cw_rule_case *tried)
{
    const cw_expression *expression = &self->logic->program.expression;
    self->tried = tried;
    self->terms = expression->terms + tried->first_term;
    cw_evaluate_case(expression, tried, &(cw_situation){.site = self->site}, self->values);
}

/* One piece of text, such as "x in 1..2", can be lowered to several terms. */
static bool have_same_text(const cw_term *a, const cw_term *b)
{
    return a->text.at == b->text.at && a->text.length == b->text.length;
}

static bool is_test(const cw_term *term)
{
    return term->kind >= CW_TERM_EQUAL || term->kind == CW_TERM_LOOKUP;
}

/* Marks the parts of the condition that the author joined with `and`. */
static void mark_parts(const trial *self, bool is_part[])
{
    memset(is_part, false, self->tried->term_count);
    is_part[self->tried->condition] = true;
    for (size_t i = self->tried->term_count; i-- > 0;) {
        const cw_term *term = &self->terms[i];
        if (is_part[i] && term->kind == CW_TERM_AND &&
            !have_same_text(term, &self->terms[term->left])) {
            is_part[i] = false;
            is_part[term->left] = is_part[term->right] = true;
        }
    }
}

/* Higher for a case whose first false part comes later, and then for one with more true parts. */
static size_t nearness(const trial *self)
{
    bool is_part[CW_MOST_TERMS_IN_A_CASE];
    mark_parts(self, is_part);
    size_t leading = 0;
    size_t true_parts = 0;
    for (size_t i = 0, parts = 0; i < self->tried->term_count; parts += is_part[i++]) {
        const bool holds = is_part[i] && self->values[i] != 0;
        leading += holds && leading == parts;
        true_parts += holds;
    }
    return leading * CW_MOST_TERMS_IN_A_CASE + true_parts;
}

/* Takes the phrase over. */
static void say(trial *self, char *part)
{
    self->status = cw_worse(self->status, cw_strings_take(&self->parts, part));
}

static void add_value(trial *self, size_t number)
{
    const cw_term *term = &self->terms[number];
    const double value = self->values[number];
    const bool is_random = term->kind == CW_TERM_RANDOM;
    const cw_slice name =
        term->kind == CW_TERM_CELL ? self->logic->state_names[(int)value] : (cw_slice){0};
    char *part =
        is_random ? cw_sprintf("the draw is %s", cw_value_words(floor(value * 1e4) / 1e4).text)
        : term->kind == CW_TERM_DRAW
            ? cw_sprintf("%.*s is %s", CW_SHOW(term->text), value != 0 ? "true" : "false")
        : name.length ? cw_sprintf("%.*s is %.*s", CW_SHOW(term->text), CW_SHOW(name))
                      : cw_sprintf("%.*s is %s", CW_SHOW(term->text), cw_value_words(value).text);
    if (part && (cw_strings_has(&self->parts, part) || (is_random && !self->site->is_seeded))) {
        free(part);
        return;
    }
    if (!is_random)
        self->told_values = cw_json_set(self->told_values, term->text,
                                        isnan(value)    ? json_null()
                                        : term->is_real ? json_real(value)
                                                        : json_integer((json_int_t)value));
    say(self, part);
}

/* Tells the inputs that a term is made from, and the numbers that its tests compare. */
static void add_values(trial *self, cw_term_number root, bool tells_cells)
{
    enum { UNUSED, USED, COMPARED };
    uint8_t uses[CW_MOST_TERMS_IN_A_CASE];
    memset(uses, UNUSED, root);
    uses[root] = USED;
    for (size_t i = root + 1; i-- > 0;) {
        const cw_term *term = &self->terms[i];
        const cw_term_number operands[] = {term->left, term->right};
        for (size_t side = 0; uses[i] && cw_term_has_operands(term) && side < 2; side++) {
            const cw_term *operand = &self->terms[operands[side]];
            const bool is_compared =
                is_test(term) && !is_test(operand) && !have_same_text(term, operand);
            uses[operands[side]] =
                is_compared || uses[operands[side]] == COMPARED ? COMPARED : USED;
        }
    }
    for (size_t i = 0; i <= root; i++) {
        const cw_term *term = &self->terms[i];
        const bool is_shapes = term->kind == CW_TERM_TOTAL &&
                               self->terms[i + (i < root)].kind == CW_TERM_LOOKUP &&
                               have_same_text(term, term + (i < root));
        const bool is_told = cw_term_is_operation(term) ? uses[i] == COMPARED
                             : term->kind == CW_TERM_CELL
                                 ? tells_cells
                                 : term->kind != CW_TERM_CONSTANT && !is_shapes;
        if (uses[i] && is_told && !term->per_neighbor && term->text.length > 0)
            add_value(self, i);
    }
}

/* Tries the case, and says which copy of its line it is, and for which value of each `for`. */
static cw_origin begin_account(trial *self, const cw_rule_case *told)
{
    const cw_logic *logic = self->logic;
    const cw_origin origin = cw_origin_of(logic, told);
    try_case(self, told);
    self->variables = json_object();
    self->told_values = json_object();
    if (cw_clause_copy_count(logic, origin.clause) > 1)
        say(self, strdup(cw_orientation_words(logic, origin.orientation).text));
    for (size_t i = 0; i < CW_MOST_LOOPS && origin.clause->loops[i].at; i++) {
        const cw_slice loop = origin.clause->loops[i];
        const int32_t value = origin.variant->values[i];
        const cw_slice name =
            (uint32_t)value < logic->n_states ? logic->state_names[value] : (cw_slice){0};
        self->variables = cw_json_set(self->variables, loop, json_integer(value));
        say(self, name.length
                      ? cw_sprintf("with %.*s = %d (%.*s)", CW_SHOW(loop), value, CW_SHOW(name))
                      : cw_sprintf("with %.*s = %d", CW_SHOW(loop), value));
    }
    return origin;
}

/* Gives the phrases as one, or NULL if there are none. The JSON is still the caller's to take. */
static char *end_account(trial *self)
{
    char *how = NULL;
    if (self->parts.count > 0 && !(how = cw_strings_join(&self->parts, ", ")))
        self->status = CW_ERR_MEMORY;
    cw_strings_clear(&self->parts);
    return how;
}

/* The first false part is told, after the values that make it so. */
static cw_status add_miss(const cw_rule *rule, trial *self, const cw_rule_case *missed,
                          cw_reasons *reasons)
{
    const cw_origin origin = begin_account(self, missed);
    bool is_part[CW_MOST_TERMS_IN_A_CASE];
    mark_parts(self, is_part);
    cw_term_number failed = 0;
    while (!is_part[failed] || self->values[failed] != 0)
        failed++;
    const cw_term *term = &self->terms[failed];
    const size_t before = self->parts.count;
    add_values(self, failed, true);
    if (term->kind == CW_TERM_CONSTANT || cw_term_is_operation(term))
        say(self, cw_sprintf("%s%.*s is false", self->parts.count > before ? "so " : "",
                             CW_SHOW(term->text)));
    json_t *facts = json_pack("{so so so}", "failed", cw_json_text(term->text), "variables",
                              self->variables, "values", self->told_values);
    CW_TRY(cw_reasons_add_miss(reasons, rule, origin.clause->text, end_account(self), facts));
    return self->status;
}

/* Of the copies and variants of each line that is for the cell's state, the nearest is told. */
static cw_status add_misses(const cw_rule *rule, trial *self, size_t end, cw_reasons *reasons)
{
    const cw_expression *expression = &self->logic->program.expression;
    const unsigned own = self->site->states[self->site->is_graph ? 0 : expression->centre];
    const cw_rule_case *each = expression->cases;
    for (size_t clause = 0; clause < end; clause++) {
        const cw_rule_case *nearest = NULL;
        size_t best = 0;
        for (; each < expression->cases + expression->case_count && each->clause == clause;
             each++) {
            if (!cw_states_has(&each->centres, own))
                continue;
            try_case(self, each);
            if (!nearest || nearness(self) > best)
                nearest = each, best = nearness(self);
        }
        CW_TRY(nearest ? add_miss(rule, self, nearest, reasons) : CW_OK);
    }
    return CW_OK;
}

static cw_status tell_decision(trial *self, cw_reasons *reasons)
{
    const cw_logic *logic = self->logic;
    const cw_origin origin = begin_account(self, self->found.deciding);
    add_values(self, self->tried->condition, logic->range > 0);
    add_values(self, self->tried->result, logic->range > 0);
    if (self->found.fault.term)
        say(self, cw_fault_text(&logic->program.expression, &self->found));
    reasons->how = end_account(self);
    reasons->facts =
        json_pack("{so so}", "variables", self->variables, "values", self->told_values);
    if (cw_clause_copy_count(logic, origin.clause) > 1)
        reasons->facts = cw_json_put(
            reasons->facts, "orientation",
            json_pack("{si sb}", "degrees",
                      360 * origin.orientation.places / (int)(logic->neighborhood->size - 1),
                      "mirrored", origin.orientation.mirrored));
    return reasons->facts ? self->status : CW_ERR_MEMORY;
}

/* The base's reasons become this rule's, and its misses come after this rule's own. */
static cw_status tell_base(const cw_logic *logic, const cw_site *site, cw_reasons *reasons)
{
    cw_base_view view;
    cw_words_view_for_base(logic, site, &view);
    if (view.is_too_crowded)
        return cw_set_string(&reasons->how, cw_slice_of(too_crowded));
    cw_reasons own;
    cw_status status = cw_rule_reasons(view.phase, &view.site, &own);
    reasons->decision = own.decision;
    reasons->decider = own.decider;
    reasons->how = own.how;
    reasons->facts = own.facts;
    own.how = NULL;
    own.facts = NULL;
    for (cw_miss *miss = own.misses; miss < CW_END(own.misses, own.miss_count); miss++)
        status = cw_worse(
            status, cw_reasons_add_miss(reasons, miss->rule, miss->line, miss->how, miss->facts));
    own.miss_count = 0;
    cw_reasons_clear(&own);
    return status;
}

cw_status cw_words_reasons(const cw_rule *rule, const cw_site *site, cw_reasons *reasons)
{
    const cw_logic *logic = rule->definition;
    trial *self = new_trial(logic, site);
    if (!self)
        return CW_ERR_MEMORY;
    const cw_rule_case *deciding = self->found.deciding;
    cw_status status =
        add_misses(rule, self, deciding ? deciding->clause : logic->clause_count, reasons);
    if (status == CW_OK && deciding)
        status = tell_decision(self, reasons);
    else if (status == CW_OK && logic->program.expression.base)
        status = tell_base(logic, site, reasons);
    free(self);
    return status;
}

static cw_status report_at(const cw_site *site, cw_code code, cw_place place, const char *fault,
                           cw_diags *diags)
{
    char where[80] = "";
    if (site->is_graph && site->y == 0)
        sprintf(where, " (feature %" PRId64 ")", site->x + 1);
    else if (site->x != site->draw_x || site->y != site->draw_y)
        sprintf(where, " (row %" PRId64 ", column %" PRId64 ")", site->y + 1, site->x + 1);
    return cw_error(diags, code, place,
                    "at the cell %" PRId64 ",%" PRId64 "%s in generation %" PRIu64 ", %s",
                    site->draw_x, site->draw_y, where, site->generation, fault);
}

static cw_status report_fault_of_base(const cw_rule *rule, const cw_site *site, cw_diags *diags)
{
    const cw_logic *logic = rule->definition;
    cw_base_view view;
    cw_words_view_for_base(logic, site, &view);
    return view.is_too_crowded
               ? report_at(site, CW_DIAG_COUNT_TOO_HIGH,
                           cw_at(cw_rule_source(rule), logic->base_line), too_crowded, diags)
               : cw_rule_report_fault(view.phase, &view.site, diags);
}

cw_status cw_rule_report_fault(const cw_rule *rule, const cw_site *site, cw_diags *diags)
{
    const cw_logic *logic = rule->definition;
    trial *self = new_trial(logic, site);
    if (!self)
        return CW_ERR_MEMORY;
    const cw_fault fault = self->found.fault;
    char *text = fault.term ? cw_fault_text(&logic->program.expression, &self->found) : NULL;
    free(self);
    if (!fault.term)
        return report_fault_of_base(rule, site, diags);
    const cw_status status =
        text ? report_at(site, cw_fault_code(fault), cw_at(cw_rule_source(rule), fault.term->text),
                         text, diags)
             : CW_ERR_MEMORY;
    free(text);
    return status;
}
