/* Compares two rules of the 3x3 block by their diagrams, within a cube: a set of states for each
 * cell. The first cube holds every neighbourhood, and one that is too much work is cut into smaller
 * ones. For two tables, a cube is skipped if only lines that they share can match in it. */
#include "authoring/diff/comparers.h"

#include "base/array.h"
#include "diagram/region.h"
#include "rule/diagrammed.h"
#include "rule/kinds.h"

/* About five seconds in all. */
#define CUBE_BUDGET UINT64_C(20000000)
#define TOTAL_BUDGET UINT64_C(450000000)

/* The lines of a table that the other does not have in the same place. */
typedef struct {
    const cw_table *table;
    size_t first, end;
} changed_lines;

typedef struct {
    const cw_diff_question *question;
    cw_watcher watcher;
    cw_diff *diff;
    const cw_neighborhood *neighborhood;
    bool by_lines; /* `changed` is all that tells the rules apart */
    changed_lines changed[2];
    uint64_t work_left;
} comparer;

static bool same_line(const cw_table *a, size_t in_a, const cw_table *b, size_t in_b)
{
    const cw_transition *first = &a->transitions[in_a];
    const cw_transition *second = &b->transitions[in_b];
    const cw_cube cubes[] = {cw_transition_cube(a, first), cw_transition_cube(b, second)};
    bool same = memcmp(&cubes[0], &cubes[1], sizeof *cubes) == 0 &&
                first->output.state == second->output.state &&
                first->output.binding == second->output.binding;
    for (unsigned input = 0; input < a->neighborhood->size; input++)
        same &= first->inputs[input].binding == second->inputs[input].binding;
    for (unsigned i = 0; same && i < first->bound_count; i++)
        same = memcmp(a->variables[first->bound[i]].values, b->variables[second->bound[i]].values,
                      CW_MAX_STATES) == 0;
    return same;
}

static void find_changed_lines(comparer *self)
{
    const cw_table *a = cw_rule_table(self->question->first);
    const cw_table *b = cw_rule_table(self->question->second);
    self->by_lines = a && b && a->symmetry == b->symmetry && a->n_states == b->n_states &&
                     cw_renaming_is_identity(&self->question->renaming);
    const size_t shorter = self->by_lines ? CW_MIN(a->transition_count, b->transition_count) : 0;
    size_t top = 0;
    while (top < shorter && same_line(a, top, b, top))
        top++;
    size_t bottom = 0;
    while (top + bottom < shorter &&
           same_line(a, a->transition_count - 1 - bottom, b, b->transition_count - 1 - bottom))
        bottom++;
    self->changed[0] = (changed_lines){a, top, a ? a->transition_count - bottom : 0};
    self->changed[1] = (changed_lines){b, top, b ? b->transition_count - bottom : 0};
}

static bool may_differ(const comparer *self, const cw_cube *cube)
{
    for (const changed_lines *lines = self->changed; self->by_lines && lines < self->changed + 2;
         lines++)
        for (size_t i = lines->first; i < lines->end; i++)
            if (cw_transition_may_meet(lines->table, &lines->table->transitions[i], cube))
                return true;
    return !self->by_lines;
}

static void offer_example(const comparer *self, const uint8_t block[CW_CELLS])
{
    cw_diff *diff = self->diff;
    const cw_block_surroundings offered = cw_surroundings_in(self->neighborhood, block);
    if (mpz_sgn(diff->differing) == 0 || cw_surroundings_complexity(diff, offered.states) <
                                             cw_surroundings_complexity(diff, diff->example))
        memcpy(diff->example, offered.states, diff->stencil.size);
}

/* The second rule, as a function of the first one's states. */
static cw_node second_in(const comparer *self, const cw_cube *cube, cw_diagram *diagram)
{
    const cw_rule *rule = self->question->second;
    const uint8_t *renamed = self->question->renaming.to;
    cw_cube own_cube = {0};
    for (unsigned cell = 0; cell < CW_CELLS; cell++)
        for (unsigned state = 0; state < diagram->n_states; state++)
            if (cw_states_has(&cube->of[cell], state) && renamed[state] < cw_rule_states(rule))
                cw_states_add(&own_cube.of[cell], renamed[state]);
    cw_diagram own;
    cw_diagram_init(&own, cw_rule_states(rule), diagram->work_left);
    own.watcher = self->watcher;
    const cw_node root = cw_rule_build_diagram(rule, &own_cube, &own);
    diagram->work_left = own.work_left;
    cw_diagram_check(diagram, own.status);
    const cw_node node = cw_diagram_translate(diagram, &own, root,
                                              &(cw_translation){.within = cube, .inputs = renamed});
    cw_diagram_clear(&own);
    return node;
}

static cw_node first_in(const comparer *self, const cw_cube *cube, cw_diagram *diagram)
{
    const cw_node root = cw_rule_build_diagram(self->question->first, cube, diagram);
    return cw_diagram_translate(diagram, diagram, root,
                                &(cw_translation){.outputs = self->question->renaming.to});
}

static cw_status compare_whole_cube(comparer *self, const cw_cube *cube)
{
    cw_diff *diff = self->diff;
    const bool compiled =
        cw_rule_diagram(self->question->first) && cw_rule_diagram(self->question->second);
    const uint64_t budget = CW_MIN(self->work_left, compiled ? 5 * CUBE_BUDGET : CUBE_BUDGET);
    cw_diagram diagram;
    cw_diagram_init(&diagram, cw_rule_states(self->question->first), budget);
    diagram.watcher = self->watcher;
    const cw_node first = first_in(self, cube, &diagram);
    const cw_node anywhere = cw_region_differing(&diagram, first, second_in(self, cube, &diagram));
    const cw_node differing = cw_region_within(&diagram, anywhere, cw_region_of(&diagram, cube));
    self->work_left -= diagram.status == CW_OK ? budget - diagram.work_left : budget;
    cw_status status = diagram.status;
    if (status == CW_OK && differing != CW_UNDEFINED) {
        uint8_t cells[CW_CELLS];
        status = cw_region_simplest(&diagram, differing, cells);
        offer_example(self, cells);
        status = cw_worse(status, cw_region_count(&diagram, differing, self->neighborhood->size,
                                                  diff->differing));
    }
    cw_diagram_clear(&diagram);
    return status;
}

static cw_status compare_cube(comparer *self, const cw_cube *cube)
{
    const cw_status status = may_differ(self, cube) ? compare_whole_cube(self, cube) : CW_OK;
    if (status != CW_ERR_LIMIT)
        return status;
    const cw_neighborhood *neighborhood = self->neighborhood;
    unsigned input = 0;
    while (input < neighborhood->size &&
           cw_states_count(&cube->of[neighborhood->cells[input]]) == 1)
        input++;
    if (self->work_left == 0 || input == neighborhood->size) {
        cw_states_unite(&self->diff->undecided, &cube->of[CW_C]);
        return CW_OK;
    }
    /* The centre is cut into single states at once, since those rarely share any work. */
    const unsigned cell = neighborhood->cells[input];
    const unsigned size = cell == CW_C ? 1 : (cw_states_count(&cube->of[cell]) + 1) / 2;
    cw_cube part = *cube;
    for (cw_states left = cube->of[cell]; cw_states_count(&left) > 0;) {
        part.of[cell] = (cw_states){{0}};
        for (unsigned state = 0; state < CW_MAX_STATES && cw_states_count(&part.of[cell]) < size;
             state++) {
            if (cw_states_has(&left, state))
                cw_states_add(&part.of[cell], state);
            cw_states_remove(&left, state);
        }
        CW_TRY(compare_cube(self, &part));
    }
    return CW_OK;
}

static bool differs_at(const comparer *self, const cw_cube *cube, const uint8_t cells[CW_CELLS])
{
    const cw_diff_question *question = self->question;
    uint8_t renamed[CW_CELLS];
    for (unsigned cell = 0; cell < CW_CELLS; cell++) {
        if (!cw_states_has(&cube->of[cell], cells[cell]))
            return false;
        renamed[cell] = question->renaming.to[cells[cell]];
    }
    return question->renaming.to[cw_block_next(question->first, NULL, cells)] !=
           cw_block_next(question->second, NULL, renamed);
}

/* If the diagrams were too large, tries a few neighbourhoods from each changed line. One in which
 * the rules differ is proof enough. */
static cw_status try_lines(comparer *self, const cw_cube *cube)
{
    enum { TRIES = 8, MOST_LINES = 2000 };
    for (const changed_lines *lines = self->changed; lines < self->changed + 2; lines++) {
        for (size_t i = 0; i < CW_MIN(lines->end - lines->first, (size_t)MOST_LINES) * TRIES; i++) {
            CW_TRY(cw_go_on(&self->watcher, 1) ? CW_OK : CW_ERR_STOPPED);
            uint8_t cells[CW_CELLS];
            cw_transition_member(lines->table, &lines->table->transitions[lines->first + i / TRIES],
                                 i % TRIES, cells);
            if (differs_at(self, cube, cells)) {
                offer_example(self, cells);
                mpz_set_ui(self->diff->differing, 1);
            }
        }
    }
    return CW_OK;
}

cw_status cw_compare_blocks(const cw_comparison *comparison, cw_diff *diff)
{
    const cw_diff_question *question = &(cw_diff_question){
        diff->sides[0].phase, diff->sides[1].phase, comparison->question->renaming, NULL};
    const bool first_is_larger = diff->stencil.size > cw_rule_stencil(question->second)->size;
    const cw_rule *larger = first_is_larger ? question->first : question->second;
    comparer self = {question, comparison->watcher, diff, cw_rule_neighborhood(larger),
                     .work_left = TOTAL_BUDGET};
    cw_cube cube = cw_whole_cube(cw_rule_states(question->first));
    for (unsigned input = 0; input < diff->stencil.size; input++)
        cube.of[self.neighborhood->cells[input]] = comparison->shared;

    find_changed_lines(&self);
    CW_TRY(compare_cube(&self, &cube));
    if (cw_states_count(&diff->undecided) > 0 && mpz_sgn(diff->differing) == 0)
        CW_TRY(try_lines(&self, &cube));
    return CW_OK;
}
