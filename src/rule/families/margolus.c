/* Margolus rules. A block's value is a weighted sum of its cells, so each of its four corners has a
 * summing rule, which takes that corner's bit from the entry for the value. */
#include "rule/families/families.h"
#include "rule/model.h"

enum { CORNERS = 4, ENTRIES = 16 };

static cw_status add_corner(cw_sums *sums, const cw_literal entries[], unsigned corner)
{
    for (int cell = 0; cell < CORNERS; cell++)
        CW_TRY(cw_sums_add_offset(sums, cell % 2 - (int)corner % 2, cell / 2 - (int)corner / 2,
                                  1 << cell));
    for (unsigned own = 0; own < sums->n_states; own++) {
        sums->worth[own] = (uint8_t)(own < 2 ? own : ENTRIES);
        for (unsigned value = 0; own < 2 && value < ENTRIES; value++)
            CW_TRY(cw_sums_add_rung(sums, own, value, entries[value].least >> corner & 1));
        if (sums->n_states > 2)
            CW_TRY(cw_sums_add_rung(sums, own, ENTRIES, own));
    }
    return CW_OK;
}

static cw_status make_corner(const void *context, cw_phase_place at, cw_rule **out)
{
    static const char *const sum_names[] = {
        "the cell is the NW corner of a block whose value, NW + 2 NE + 4 SW + 8 SE,",
        "the cell is the NE corner of a block whose value, NW + 2 NE + 4 SW + 8 SE,",
        "the cell is the SW corner of a block whose value, NW + 2 NE + 4 SW + 8 SE,",
        "the cell is the SE corner of a block whose value, NW + 2 NE + 4 SW + 8 SE,",
    };
    const cw_rule_fields *fields = context;
    const unsigned corner = (at.x ^ at.time) + 2 * (at.y ^ at.time);
    const cw_sum_shape shape = {
        fields->name, {"a Margolus rule", sum_names[corner], {NULL}}, .reach = 1, .is_phase = true};
    cw_sums sums = {.n_states = fields->sums.n_states};
    cw_status status = add_corner(&sums, fields->entries.items, corner);
    if (status == CW_OK)
        status = cw_summing_rule(&sums, &shape, out);
    cw_sums_clear(&sums);
    return status;
}

cw_status cw_make_margolus_rule(cw_rule_fields *fields, cw_rule **out)
{
    const cw_literal *entries = fields->entries.items;
    const size_t count = fields->entries.count;
    if (count != ENTRIES)
        return cw_fields_refuse(fields,
                                count > ENTRIES
                                    ? entries[ENTRIES].text
                                    : cw_slice_skip(fields->parsed, fields->parsed.length),
                                "a Margolus rule has 16 entries, not %zu", count);
    char name[ENTRIES * sizeof "15,"];
    char *end = name;
    for (size_t i = 0; i < ENTRIES; i++) {
        CW_TRY(cw_fields_check(fields, entries[i], 0, ENTRIES - 1, "an entry"));
        end += sprintf(end, "%c%d", i ? ',' : 'M', (int)entries[i].least);
    }
    const bool is_game = fields->name != NULL;
    CW_TRY(is_game ? CW_OK : cw_copy_string(&fields->name, name));
    fields->sums.n_states = is_game ? CW_MAX_STATES : 2;
    CW_TRY(cw_rule_of_phases((cw_rule_period){2, 2, 2}, make_corner, fields, out));
    (*out)->block_states = is_game ? 3 : 2;
    const bool strobes = entries[0].least == ENTRIES - 1 && entries[ENTRIES - 1].least == 0;
    return strobes && !is_game ? cw_summing_rule_add_stored(*out) : CW_OK;
}
