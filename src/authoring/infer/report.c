/* Writes what has been inferred, for people and for programs. */
#include <inttypes.h>

#include "authoring/explain.h"
#include "authoring/infer/guess.h"
#include "rule/diagrammed.h"

static void write_conflict(const cw_evidence *evidence, const cw_inference *inference, FILE *stream)
{
    const cw_conflict *conflict = &inference->conflict;
    if (inference->hidden_tried > 0)
        fprintf(stream, "no rule that was tried fits, even with up to %u hidden state%s\n",
                inference->hidden_tried, inference->hidden_tried == 1 ? "" : "s");
    if (conflict->count == 0 && inference->hidden_tried == 0)
        fprintf(stream, "no %s fits across the gaps\n",
                evidence->highest_state < 2 ? "rule of the families that were tried"
                                            : "rule that counts its neighbours");
    if (evidence->conflict.count > 0)
        fprintf(stream,
                "no rule of %u states on the 3x3 block fits: two cells have the same surroundings "
                "and different fates\n",
                cw_states_shown(evidence));
    else if (conflict->count > 0)
        fprintf(stream, "no %s rule fits: it cannot %s\n", inference->family,
                conflict->count == 2 ? "tell these two cells apart" : "do this");
    for (unsigned i = 0; i < conflict->count; i++) {
        const cw_witness *cell = &conflict->cells[i];
        cw_put_visible(cw_slice_of(evidence->steps.items[cell->step]), stream);
        fprintf(stream, ": the cell at %" PRId64 ",%" PRId64 " becomes %u\n%s\n", cell->x, cell->y,
                cell->next, cw_block_picture(&cw_moore, cell->block).text);
    }
    if (evidence->conflict.count > 0 || conflict->count == 0)
        fprintf(stream, "%s may explain that; so may a longer range, or another grid\n",
                inference->hidden_tried ? "more hidden states"
                                        : "a hidden state, such as a cell's age,");
}

/* The open entries of a rule that has one count are few enough to list. */
static bool lists_open_entries(const cw_guess *guess)
{
    return guess && guess->shape.counter_count == 1;
}

static void write_guess(const cw_inference *inference, FILE *stream)
{
    const cw_template *shape = &inference->guess->shape;
    for (unsigned state = shape->shown; state < shape->n_states; state++)
        fprintf(stream, "hidden: state %u looks like state %u\n", state, shape->looks.to[state]);
    if (inference->least[0])
        fprintf(stream, "min: %s\nmax: %s\n", inference->least, inference->greatest);
    fprintf(stream, "free: %u of %u transitions are left open\n", inference->free,
            inference->transitions);
    for (unsigned own = 0; lists_open_entries(inference->guess) && own < shape->n_states; own++) {
        cw_states counts = {{0}};
        for (unsigned count = 0; count < shape->view_count; count++)
            if (!inference->guess->entries[own * shape->view_count + count].is_forced)
                cw_states_add(&counts, count);
        if (cw_states_count(&counts) > 0)
            fprintf(stream, "  state %u with a count of %s\n", own, cw_states_text(&counts).text);
    }
    fprintf(stream, "one rule that fits:\n%s",
            strstr(inference->text, "\n@LOGIC\n") + strlen("\n@LOGIC\n"));
}

void cw_inference_write(const cw_evidence *evidence, const cw_inference *inference, FILE *stream)
{
    if (!inference->fits) {
        write_conflict(evidence, inference, stream);
        return;
    }
    fprintf(stream, "family: %s\n", inference->family);
    if (inference->guess)
        write_guess(inference, stream);
    else if (inference->transitions > 0)
        fprintf(stream, "min: %s\nmax: %s\nfree: %u of %u transitions were never seen\n",
                inference->least, inference->greatest, inference->free, inference->transitions);
    else
        fprintf(stream, "seen: %zu of %u^9 neighbourhoods\n", evidence->blocks.count,
                cw_states_shown(evidence));
}

static json_t *open_json(const cw_guess *guess)
{
    const unsigned views = guess->shape.view_count;
    json_t *open = json_array();
    for (unsigned i = 0; i < cw_entry_count(&guess->shape); i++)
        if (!guess->entries[i].is_forced)
            open = cw_json_append(open, json_pack("[ii]", i / views, i % views));
    return open;
}

/* From each hidden state to the one that it looks like. */
static json_t *map_json(const cw_guess *guess)
{
    json_t *map = json_object();
    for (unsigned state = guess ? guess->shape.shown : 0; guess && state < guess->shape.n_states;
         state++) {
        char key[12];
        sprintf(key, "%u", state);
        map = cw_json_put(map, key, json_integer(guess->shape.looks.to[state]));
    }
    return map;
}

static json_t *conflict_json(const cw_evidence *evidence, const cw_conflict *conflict)
{
    json_t *cells = json_array();
    for (const cw_witness *cell = conflict->cells; cell < conflict->cells + conflict->count; cell++)
        cells = cw_json_append(
            cells, json_pack("{so s[oo] so si}", "source",
                             cw_json_text_or_null(evidence->steps.items[cell->step]), "at",
                             cw_integer_json(cell->x), cw_integer_json(cell->y), "cells",
                             cw_states_json(cell->block, CW_CELLS), "next", cell->next));
    return cells;
}

json_t *cw_inference_json(const cw_evidence *evidence, const cw_inference *inference)
{
    json_t *answer = json_pack("{sb ss sI}", "fits", inference->fits, "family", inference->family,
                               "seen", (json_int_t)evidence->blocks.count);
    if (inference->least[0]) {
        answer = cw_json_put(answer, "min", json_string(inference->least));
        answer = cw_json_put(answer, "max", json_string(inference->greatest));
    }
    if (inference->transitions > 0)
        answer = cw_json_put(answer, "free", json_integer(inference->free));
    if (!inference->fits)
        return cw_json_put(answer, "conflict", conflict_json(evidence, &inference->conflict));
    answer = cw_json_put(answer, "map", map_json(inference->guess));
    if (lists_open_entries(inference->guess))
        answer = cw_json_put(answer, "open", open_json(inference->guess));
    if (inference->guess)
        answer = cw_json_put(answer, "rule", cw_json_text_or_null(inference->text));
    return answer;
}
