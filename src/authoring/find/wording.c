/* Says what a search has found or proved, and no more than that. */
#include <inttypes.h>

#include "authoring/find/find.h"
#include "os/stream.h"

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void write_subject(const cw_find_request *request, FILE *stream)
{
    const uint64_t steps = request->steps;
    if (request->goal == CW_FIND_BEFORE)
        fprintf(stream, "start that becomes the pattern in %" PRIu64 " generation%s", steps,
                plural(steps));
    else if (request->goal == CW_FIND_UNLIKE)
        fprintf(stream, "start on which the rules differ within %" PRIu64 " generation%s", steps,
                plural(steps));
    else if (request->dx != 0 || request->dy != 0)
        fprintf(stream, "spaceship of period %" PRIu64 " that moves by %" PRId64 ",%" PRId64, steps,
                request->dx, request->dy);
    else if (steps > 1)
        fprintf(stream, "oscillator of period %" PRIu64, steps);
    else
        fputs("still life", stream);
}

static void write_scope(const cw_find_request *request, const cw_find_answer *answer, FILE *stream)
{
    const cw_rect box = answer->box;
    const cw_grid *grid = &request->setting->space.grid;
    if (!cw_rect_covers(box, cw_grid_rect(grid)))
        fprintf(stream, " in a box of %" PRId64 "x%" PRId64, box.width, box.height);
    if (cw_grid_has_edges(grid))
        fprintf(stream, " on the grid %s", cw_grid_format(grid).text + 1);
    if (request->symmetry)
        fprintf(stream, ", with the symmetry %s about the centre", request->symmetry);
    /* Under --unlike, states that the second rule lacks are left out without being asked. */
    if (request->states || cw_states_count(&answer->start_states) <
                               cw_rule_states(cw_automaton_rule(request->automaton)))
        fprintf(stream, ", starting from the states %s",
                cw_states_text(&answer->start_states).text);
}

char *cw_find_verdict(const cw_find_request *request, const cw_find_answer *answer)
{
    cw_text_builder builder;
    if (cw_text_begin(&builder) != CW_OK)
        return NULL;
    FILE *stream = builder.stream;
    if (request->shards > 1)
        fprintf(stream, "in shard %u of %u, ", request->shard + 1, request->shards);
    const bool is_oscillator = request->goal == CW_FIND_PERIODIC && request->steps > 1 &&
                               request->dx == 0 && request->dy == 0;
    fputs(!answer->found        ? "there is no "
          : answer->is_smallest ? "found a smallest "
          : is_oscillator       ? "found an "
                                : "found a ",
          stream);
    write_subject(request, stream);
    write_scope(request, answer, stream);
    if (answer->found)
        fprintf(stream, "; it has %" PRIu64 " cell%s", answer->population,
                plural(answer->population));
    if (answer->differs_at > 0)
        fprintf(stream, ", and the rules differ in generation %" PRIu64, answer->differs_at);
    if (answer->found && request->smallest && !answer->is_smallest)
        fputs("; there may be a smaller one", stream);
    if (answer->is_garden_of_eden)
        fputs("; the pattern is a Garden of Eden, which nothing at all leads to", stream);
    if (!answer->found && request->shards > 1)
        fputs("; another shard may have one", stream);
    char *text = NULL;
    return cw_text_end(&builder, &text) == CW_OK ? text : NULL;
}

json_t *cw_find_json(const cw_find_request *request, const cw_find_answer *answer)
{
    json_t *facts = json_pack("{sb s[II]}", "found", answer->found, "size",
                              (json_int_t)answer->box.width, (json_int_t)answer->box.height);
    if (request->shards > 1)
        facts = cw_json_put(facts, "shard", json_pack("[ii]", request->shard + 1, request->shards));
    if (answer->found) {
        facts = cw_json_put(facts, "population", json_integer((json_int_t)answer->population));
        facts = cw_json_put(facts, "smallest", json_boolean(answer->is_smallest));
    }
    if (answer->differs_at > 0)
        facts = cw_json_put(facts, "differs_at", json_integer((json_int_t)answer->differs_at));
    if (answer->is_garden_of_eden)
        facts = cw_json_put(facts, "garden_of_eden", json_true());
    return facts;
}
