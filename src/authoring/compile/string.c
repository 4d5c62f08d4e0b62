/* A rule as a rule string. A string for more than the 3x3 block is only a candidate, read off the
 * rule's sums or blocks; the proof that every string undergoes says whether it is right. */
#include <stdlib.h>

#include "authoring/compile/writers.h"
#include "authoring/equal_string.h"
#include "authoring/margolus.h"
#include "base/array.h"
#include "rule/families/families.h"

cw_status cw_refuse_rule_string(const cw_compilation *job)
{
    return cw_error(job->diags, CW_DIAG_NOT_EXPRESSIBLE, cw_compilation_place(job),
                    "no rule string is the same as %s", cw_rule_name(job->rule));
}

static void note_b0(const cw_compilation *job)
{
    if (cw_rule_source(job->rule) && cw_rule_changes_background(job->rule, &(cw_place){0})) {
        cw_note(job->diags, CW_DIAG_BACKGROUND_CHANGES, cw_compilation_place(job),
                "the string has B0");
        cw_advise(job->diags, CW_ADVICE_LITERAL_B0, NULL);
    }
}

static cw_status write_block_string(const cw_compilation *job, bool only_map, FILE *stream)
{
    const cw_rule *rule = job->rule;
    cw_equal_string equal;
    CW_TRY(cw_find_equal_string(rule, only_map, &equal));
    if (equal.found) {
        fprintf(stream, "%s\n", equal.text);
        note_b0(job);
        if (equal.text[0] == 'W' && cw_rule_in_one_row(rule) == rule)
            cw_note(job->diags, CW_DIAG_LOSSY, cw_compilation_place(job),
                    "unlike the rule, %s steps a grid of one row in place", equal.text);
        return CW_OK;
    }
    cw_refuse_rule_string(job);
    if (equal.text[0] == '\0')
        return cw_remedy(
            job->diags,
            "it has more than two states and brings empty space to life, which no family allows");
    return cw_remedy(job->diags,
                     "the nearest is %s, but unlike the rule it does not give state %u here:\n%s",
                     equal.text, cw_block_next(rule, NULL, equal.miss),
                     cw_block_picture(cw_rule_neighborhood(rule), equal.miss).text);
}

cw_status cw_write_map(const cw_compilation *job, FILE *stream)
{
    return write_block_string(job, true, stream);
}

static bool has_shape(const cw_sums *sums, char letter, int64_t range)
{
    const int64_t width = letter == 'L' ? 2 * range : range;
    size_t count = 1;
    for (int64_t dy = -range; dy <= range; dy++) {
        for (int64_t dx = -width; dx <= width; dx++) {
            const bool is_in = (dx != 0 || dy != 0) && cw_is_in_shape(letter, dx, dy, range);
            if (cw_neighbor_weight(sums, dx, dy) != is_in)
                return false;
            count += is_in;
        }
    }
    return count == sums->size;
}

char cw_shape_letter(const cw_sums *sums, const cw_stencil *stencil)
{
    const char *letter = stencil->tiling == CW_TRIANGLES ? "L" : "MNC2BD+X*#HA3";
    while (*letter && !has_shape(sums, *letter, stencil->reach / (*letter == 'L' ? 2 : 1)))
        letter++;
    return (char)(*letter ? *letter : 'W');
}

static void write_weights(const cw_sums *sums, const cw_stencil *stencil, FILE *stream)
{
    bool is_wide = false;
    for (size_t i = 0; i < sums->size; i++)
        is_wide |= abs(sums->offsets[i].weight) > 7;
    for (int64_t dy = -stencil->reach; dy <= stencil->reach; dy++) {
        for (int64_t dx = -stencil->reach; dx <= stencil->reach; dx++) {
            const int32_t weight = cw_neighbor_weight(sums, dx, dy);
            const unsigned sign = weight >= 0 ? 0 : is_wide ? 0x80 : 0x8;
            fprintf(stream, "%0*X", 1 + is_wide, sign | (unsigned)abs(weight));
        }
    }
    for (unsigned state = 0; !cw_counts_state_one(sums) && state < sums->n_states; state++)
        fprintf(stream, "%s%X", state ? "" : ",", sums->worth[state]);
    fputs(stencil->tiling == CW_TRIANGLES  ? "L"
          : stencil->tiling == CW_HEXAGONS ? "H"
                                           : "",
          stream);
}

/* Writes the sums of the neighbours at which a cell in state `own` is in state 1 next. */
static void write_living(const cw_sums *sums, unsigned own, FILE *stream)
{
    const int64_t most = cw_possible_sums(sums).most;
    const char *separator = "";
    for (cw_span run = {0, most}; run.least <= most; run = (cw_span){run.most + 1, most}) {
        if (cw_next_over_run(sums, own, &run) != 1)
            continue;
        fprintf(stream, "%s%lld", separator, (long long)run.least);
        if (run.most > run.least)
            fprintf(stream, "-%lld", (long long)run.most);
        separator = ",";
    }
}

static void write_range(const cw_sums *sums, const cw_stencil *stencil, FILE *stream)
{
    const char shape = (char)(cw_counts_state_one(sums) ? cw_shape_letter(sums, stencil) : 'W');
    fprintf(stream, "R%d,C%u,S", (int)stencil->reach / (shape == 'L' ? 2 : 1),
            sums->n_states > 2 ? sums->n_states : 0);
    write_living(sums, 1, stream);
    fputs(",B", stream);
    write_living(sums, 0, stream);
    if (shape != 'M')
        fprintf(stream, ",N%c", shape);
    if (shape == 'W')
        write_weights(sums, stencil, stream);
}

cw_status cw_write_rule_string(const cw_compilation *job, FILE *stream)
{
    const cw_rule *rule = job->rule;
    if (cw_rule_neighborhood(rule))
        return write_block_string(job, false, stream);
    const cw_sums *sums = cw_rule_sums(cw_rule_phase(rule, 0, 0, 0));
    const cw_stencil *stencil = cw_rule_stencil(rule);
    if (!cw_rule_source(rule))
        fputs(cw_rule_name(rule), stream);
    else if (sums && (stencil->period.x == 1 || stencil->tiling == CW_TRIANGLES))
        write_range(sums, stencil, stream);
    else if (!cw_write_string_if_margolus(rule, stream))
        return cw_refuse_rule_string(job);
    note_b0(job);
    return CW_OK;
}
