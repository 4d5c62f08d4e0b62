/* In every family of rule strings, states 0 and 1 by themselves follow a two-state rule. That rule
 * is read off the diagram and written in each notation and family. A string is kept if, read back,
 * it has the same diagram. */
#include "authoring/equal_string.h"

#include "base/array.h"
#include "diagram/region.h"

static void read_base_rule(const cw_rule *rule, cw_rulestring *string)
{
    for (unsigned block = 0; block < CW_BINARY_BLOCKS; block++) {
        uint8_t cells[CW_CELLS];
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            cells[cell] = block >> cell & 1;
        string->on[block] =
            cw_diagram_follow(cw_rule_diagram(rule), cw_rule_root(rule), cells) == cw_leaf(1);
    }
}

static cw_status compare(const cw_rule *rule, const cw_rulestring *string, cw_equal_string *tried)
{
    cw_diagram scratch;
    cw_diagram_init(&scratch, cw_rule_states(rule), CW_UNLIMITED_WORK);
    const cw_node own = cw_rule_build_diagram(rule, NULL, &scratch);
    const cw_node differing =
        cw_region_differing(&scratch, own, cw_rulestring_diagram(string, &scratch));
    tried->found = differing == CW_UNDEFINED;
    const cw_status status =
        tried->found ? scratch.status : cw_region_simplest(&scratch, differing, tried->miss);
    cw_diagram_clear(&scratch);
    return status;
}

static cw_status try_notation(const cw_rule *rule, const cw_rulestring *guess,
                              cw_equal_string *best)
{
    cw_equal_string tried = {0};
    cw_rulestring_format(guess, tried.text);
    cw_rulestring read;
    if ((best->found && strlen(tried.text) >= strlen(best->text)) ||
        !cw_is_rulestring(cw_slice_of(tried.text), &read) ||
        read.n_states != cw_rule_states(rule) || memcmp(read.on, guess->on, sizeof read.on) != 0)
        return CW_OK;
    CW_TRY(compare(rule, &read, &tried));
    if (tried.found || best->text[0] == '\0')
        *best = tried;
    return CW_OK;
}

cw_status cw_find_equal_string(const cw_rule *rule, bool only_map, cw_equal_string *equal)
{
    static const cw_family *const families[] = {&cw_two_state, &cw_generations, &cw_history,
                                                &cw_super, &cw_investigator};
    /* No hexagonal MAP: Golly's algorithms disagree about what one means. */
    static const struct {
        cw_notation notation;
        const cw_neighborhood *neighborhood;
    } notations[] = {
        {CW_NOTATION_COUNTS, &cw_moore},     {CW_NOTATION_COUNTS, &cw_von_neumann},
        {CW_NOTATION_COUNTS, &cw_hexagonal}, {CW_NOTATION_WOLFRAM, &cw_moore},
        {CW_NOTATION_MAP, &cw_von_neumann},  {CW_NOTATION_MAP, &cw_moore},
    };
    *equal = (cw_equal_string){0};
    cw_rulestring guess = {.n_states = cw_rule_states(rule)};
    read_base_rule(rule, &guess);
    for (size_t i = 0; i < CW_COUNT(notations); i++) {
        const bool is_map = notations[i].notation == CW_NOTATION_MAP;
        /* Wolfram's rules mean something else on a grid of one row. */
        const bool is_last_resort = is_map || (notations[i].notation == CW_NOTATION_WOLFRAM &&
                                               cw_rule_in_one_row(rule) == rule);
        if (only_map ? !is_map : is_last_resort && equal->found)
            continue;
        guess.notation = notations[i].notation;
        guess.neighborhood = notations[i].neighborhood;
        for (size_t j = 0; j < CW_COUNT(families); j++) {
            guess.family = families[j];
            CW_TRY(try_notation(rule, &guess, equal));
        }
    }
    return CW_OK;
}
