/* The answer of a diff as text, as JSON and as a pattern. */
#include <stdlib.h>
#include <string.h>

#include "authoring/diff/changes.h"
#include "authoring/diff/comparers.h"
#include "authoring/explain.h"

static cw_status explain_side(const cw_diff_question *question, const cw_diff *diff, bool second,
                              cw_explanation *side)
{
    const cw_site site = cw_diff_site(question, diff, second, diff->example);
    return cw_explain_site(diff->sides[second].phase, &site, side);
}

static cw_status write_side(const cw_diff_question *question, const cw_diff *diff, bool second,
                            FILE *stream)
{
    cw_explanation side = {0};
    const cw_status status = explain_side(question, diff, second, &side);
    if (status == CW_OK) {
        if (strcmp(cw_rule_name(question->first), cw_rule_name(question->second)) == 0)
            fputs(second ? "the second " : "the first ", stream);
        cw_put_visible(cw_slice_of(cw_rule_name(second ? question->second : question->first)),
                       stream);
        if (side.reasons.decision.is_fault)
            fputs(" gives it no next state\n", stream);
        else
            fprintf(stream, " makes it %u\n", side.reasons.decision.next);
        if (cw_rule_is_in_clauses(side.rule) || cw_rule_sums(side.rule))
            cw_explanation_write_decision(&side, "  ", stream);
    }
    cw_explanation_clear(&side);
    return status;
}

static void write_count(const cw_diff *diff, bool exact, FILE *stream)
{
    enum { MOST_DIGITS_SHOWN = 40 };
    const size_t digits = mpz_sizeinbase(diff->differing, 10); /* or one too many */
    fprintf(stream, "the rules differ in %s",
            exact && digits <= MOST_DIGITS_SHOWN ? "" : "at least ");
    if (digits <= MOST_DIGITS_SHOWN)
        gmp_fprintf(stream, "%Zd", diff->differing);
    else
        fprintf(stream, "10^%zu", digits - 2);
    fputs(mpz_cmp_ui(diff->differing, 1) == 0 ? " neighbourhood" : " neighbourhoods", stream);
    if (diff->phases > 1)
        fprintf(stream, ", over their %u phases", diff->phases);
    if (diff->rows != CW_IN_ANY_ROW)
        fprintf(stream, ", in a row that the one-dimensional rule %s",
                diff->rows == CW_IN_WRITTEN_ROW ? "writes from the row above" : "does not write");
}

static void write_example(const cw_diff *diff, bool exact, FILE *stream)
{
    const cw_stencil *stencil = &diff->stencil;
    fputs(exact ? "; the simplest" : "; one", stream);
    if (diff->phases != 1)
        fprintf(stream, ", for the cell %u,%u in generation %u,", diff->place.x, diff->place.y,
                diff->place.generation);
    if (stencil->reach == 1)
        fprintf(stream, " is %s = %s", cw_stencil_order(stencil).text,
                cw_stencil_list(stencil, diff->example).text);
    fprintf(stream, "%s:\n%s\n", stencil->reach == 1 ? "" : " is",
            cw_stencil_picture(stencil, diff->example).text);
}

cw_status cw_diff_write_whole(const cw_diff_question *question, const cw_diff *diff,
                              const cw_changes *changes, size_t most_lines, FILE *stream)
{
    if (cw_diff_is_equal(diff)) {
        fputs("the rules are equal\n", stream);
        return CW_OK;
    }
    const bool exact = cw_states_count(&diff->undecided) == 0;
    if (diff->example_outside) {
        fprintf(stream, "the rules differ only %s; for example, with - for a cell outside:\n%s\n",
                diff->is_off_mask ? "at the edge of a mask" : "next to the outside of the grid",
                cw_stencil_picture_with_gaps(&diff->stencil, diff->example, diff->example_outside)
                    .text);
    } else {
        write_count(diff, exact, stream);
        write_example(diff, exact, stream);
    }
    if (diff->example_lacking)
        fprintf(stream, "only one rule has state %u\n", diff->example[diff->stencil.centre]);
    for (int second = 0; second < 2 && !diff->example_lacking; second++)
        CW_TRY(write_side(question, diff, second, stream));
    cw_changes_write(changes,
                     changes->from == question->first ? "to make the first rule into the second"
                                                      : "what has changed",
                     most_lines, stream);
    return CW_OK;
}

static json_t *side_json(const cw_diff_question *question, const cw_diff *diff, bool second)
{
    if (diff->example_lacking)
        return json_null();
    cw_explanation side = {0};
    json_t *json =
        explain_side(question, diff, second, &side) == CW_OK ? cw_explanation_json(&side) : NULL;
    cw_explanation_clear(&side);
    return json;
}

/* The positions in the example of the cells that are outside. */
static json_t *outside_json(const cw_diff *diff)
{
    json_t *list = json_array();
    for (size_t i = 0; i < diff->stencil.size; i++)
        if (diff->example_outside[i])
            list = cw_json_append(list, json_integer((json_int_t)i));
    return list;
}

json_t *cw_diff_json(const cw_diff_question *question, const cw_diff *diff)
{
    if (cw_diff_is_equal(diff))
        return json_pack("{sb}", "equal", true);
    json_t *answer = json_pack(
        "{sb so sb so so so}", "equal", false, "differing", cw_number_json(diff->differing),
        "exact", cw_states_count(&diff->undecided) == 0 && !diff->example_outside, "example",
        cw_states_json(diff->example, diff->stencil.size), "first",
        side_json(question, diff, false), "second", side_json(question, diff, true));
    if (diff->example_outside)
        answer = cw_json_put(answer, "outside", outside_json(diff));
    return diff->phases == 1 ? answer
                             : cw_json_put(answer, "place",
                                           json_pack("{si si si}", "x", (int)diff->place.x, "y",
                                                     (int)diff->place.y, "generation",
                                                     (int)diff->place.generation));
}

cw_status cw_diff_example(const cw_diff_question *question, const cw_diff *diff, cw_diags *diags,
                          cw_loaded *example)
{
    const cw_stencil *stencil = &diff->stencil;
    cw_pattern *pattern = &example->pattern;
    example->format = &cw_format_rle;
    cw_pattern_frame_as_array(
        pattern, cw_rect_grown((cw_rect){diff->place.x, diff->place.y, 1, 1}, stencil->reach));
    mpz_set_ui(pattern->moment.generation, diff->place.generation);
    pattern->placed = diff->phases != 1;
    cw_point *points = calloc(stencil->size, sizeof *points);
    for (size_t i = 0; points && i < stencil->size; i++)
        points[i] = (cw_point){(int64_t)diff->place.x + stencil->offsets[i].dx,
                               (int64_t)diff->place.y + stencil->offsets[i].dy, diff->example[i]};
    const cw_status status =
        points ? cw_cells_append_points(&pattern->cells, points, stencil->size) : CW_ERR_MEMORY;
    free(points);
    CW_TRY(status);
    CW_TRY(cw_name_rule(pattern, question->first));
    CW_TRY(cw_choose_b0_convention(pattern, CW_B0_AS_IN_GOLLY, diags));
    return cw_strings_take(&pattern->notes.comments,
                           cw_sprintf("The cell at %u,%u fares differently under %s.",
                                      diff->place.x, diff->place.y,
                                      cw_rule_name(question->second)));
}
