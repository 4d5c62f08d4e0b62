#include "authoring/check.h"

#include <stdlib.h>

#include "authoring/diff/diff.h"
#include "authoring/equal_string.h"
#include "authoring/margolus.h"
#include "diagram/symmetry.h"
#include "rule/kinds.h"

static cw_place whole_file(const cw_rule *rule)
{
    return cw_in_file(cw_rule_source(rule)->name);
}

static void check_background(const cw_rule *rule, cw_diags *diags)
{
    cw_place place;
    if (!cw_rule_changes_background(rule, &place))
        return;
    /* Golly cannot run such a rule at all. */
    if (!cw_rule_neighborhood(rule) && cw_rule_stencil(rule)->period.x == 1) {
        cw_note(diags, CW_DIAG_BACKGROUND_CHANGES, whole_file(rule),
                "empty space can come to life, so the rule needs a finite grid");
        return;
    }
    cw_warn(diags, CW_DIAG_BACKGROUND_CHANGES, place,
            "a dead cell among dead cells comes to life: Golly runs that wrongly, and cellwright "
            "only on a finite grid");
    cw_remedy(diags, "keep state 0 for empty space, with a first line that leaves it as it is");
}

static void gather_results(const cw_diagram *diagram, cw_node node, bool *visited,
                           cw_states *results)
{
    if (cw_is_leaf(node)) {
        cw_states_add(results, cw_leaf_value(node));
    } else if (!visited[node]) {
        visited[node] = true;
        for (unsigned state = 0; state < diagram->n_states; state++)
            gather_results(diagram, cw_diagram_record(diagram, node)->children[state], visited,
                           results);
    }
}

static cw_status note_unproduced(const cw_rule *rule, cw_diags *diags)
{
    const cw_diagram *diagram = cw_rule_diagram(rule);
    bool *visited = malloc(diagram->nodes.count + 1);
    if (!visited)
        return CW_ERR_MEMORY;
    cw_states unproduced = cw_states_below(cw_rule_states(rule));
    cw_states_remove(&unproduced, 0);
    for (unsigned centre = 0; centre < cw_rule_states(rule); centre++) {
        cw_states results = {{0}};
        memset(visited, false, diagram->nodes.count);
        gather_results(diagram, cw_diagram_child(diagram, cw_rule_root(rule), CW_C, centre),
                       visited, &results);
        cw_states_remove(&results, centre);
        unproduced = cw_states_without(&unproduced, &results);
    }
    free(visited);
    if (cw_states_count(&unproduced) > 0)
        cw_note(diags, CW_DIAG_UNPRODUCED_STATE, whole_file(rule),
                "no cell ever turns into state %s, so only a pattern can place it",
                cw_states_text(&unproduced).text);
    return CW_OK;
}

static cw_status note_symmetry(const cw_rule *rule, cw_watcher watcher, cw_diags *diags)
{
    const cw_symmetry *declared = cw_rule_symmetry(rule);
    const cw_symmetry *largest;
    CW_TRY(cw_largest_symmetry(cw_rule_diagram(rule), cw_rule_root(rule),
                               cw_rule_neighborhood(rule), watcher, &largest));
    /* Only two neighbours can be put in every order by one shift. */
    if (largest > declared && !(cw_rule_neighborhood(rule)->size == 3 && declared->shift))
        cw_note(diags, CW_DIAG_MORE_SYMMETRY, whole_file(rule), "the rule has the symmetry %s",
                largest->name);
    return CW_OK;
}

static cw_status note_rule_string(const cw_rule *rule, cw_diags *diags)
{
    cw_equal_string equal;
    CW_TRY(cw_find_equal_string(rule, false, &equal));
    /* Every two-state rule is some MAP, so that is no news. */
    if (equal.found && !cw_slice_starts(cw_slice_of(equal.text), "MAP"))
        cw_note(diags, CW_DIAG_EQUAL_RULE_STRING, whole_file(rule), "the rule is the same as %s",
                equal.text);
    return CW_OK;
}

static cw_status check_file(const cw_rule *rule, cw_watcher watcher, cw_diags *diags)
{
    check_background(rule, diags);
    cw_appearance_check(cw_rule_syntax(rule), cw_rule_states(rule), diags);
    CW_TRY(cw_check_logic_lines(rule, watcher, diags));
    CW_TRY(cw_check_table_lines(rule, watcher, diags));
    CW_TRY(cw_rule_check_kind(rule, diags));
    if (!cw_rule_neighborhood(rule))
        return CW_OK;
    if (!cw_rule_diagram(rule)) {
        cw_note(diags, CW_DIAG_UNDECIDED, whole_file(rule),
                "the rule is too large to look for its symmetry, its unproduced states or an equal "
                "rule string");
        return CW_OK;
    }
    /* The diagram is of cells that have all their neighbours, so it does not tell everything. */
    if (cw_rule_outside_as_seen(rule, cw_rule_minds_edges(rule)) != 0)
        return CW_OK;
    CW_TRY(note_unproduced(rule, diags));
    if (cw_rule_symmetry(rule))
        CW_TRY(note_symmetry(rule, watcher, diags));
    return note_rule_string(rule, diags);
}

cw_status cw_check_rule(const cw_rule *rule, cw_watcher watcher, cw_diags *diags)
{
    CW_TRY(cw_check_margolus(rule, diags));
    if (!cw_rule_source(rule))
        return cw_rule_check_kind(rule, diags);
    const cw_status status = check_file(rule, watcher, diags);
    cw_diags_tidy(diags, 0, cw_rule_source(rule));
    return status;
}
