/* What was found out about a pattern, in words and as JSON. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "behaviour/identify/identify.h"

const char *cw_fate_name(cw_fate fate)
{
    static const char *const names[] = {"unknown", "still-life", "oscillator", "spaceship",
                                        "gun",     "puffer",     "dies",       "settles"};
    return names[fate];
}

cw_speed cw_speed_of(cw_recurrence recurrence)
{
    assert(recurrence.period > 0);
    uint64_t most = (uint64_t)CW_MAX(llabs(recurrence.dx), llabs(recurrence.dy));
    uint64_t least = (uint64_t)CW_MIN(llabs(recurrence.dx), llabs(recurrence.dy));
    const uint64_t divisor = cw_common_divisor(recurrence.period, cw_common_divisor(most, least));
    const bool is_oblique = least != 0 && least != most;
    most /= divisor;
    least /= divisor;
    cw_speed speed;
    char *end = speed.text;
    if (is_oblique)
        end += sprintf(end, "(%" PRIu64 ",%" PRIu64 ")", most, least);
    else if (most > 1)
        end += sprintf(end, "%" PRIu64, most);
    *end++ = 'c';
    if (recurrence.period > divisor)
        end += sprintf(end, "/%" PRIu64, recurrence.period / divisor);
    sprintf(end, " %s", is_oblique ? "oblique" : least ? "diagonal" : "orthogonal");
    return speed;
}

static bool has_lifespan(const cw_identity *found)
{
    return found->fate == CW_DIES || found->fate == CW_SETTLES;
}

static json_t *fate_json(cw_fate fate, cw_recurrence back)
{
    json_t *answer = json_pack("{ss}", "kind", cw_fate_name(fate));
    if (back.period > 0)
        answer = cw_json_put(answer, "period", cw_integer_json((int64_t)back.period));
    if (fate == CW_SPACESHIP || fate == CW_PUFFER) {
        answer = cw_json_put(answer, "displacement",
                             json_pack("[oo]", cw_integer_json(back.dx), cw_integer_json(back.dy)));
        answer = cw_json_put(answer, "speed", json_string(cw_speed_of(back).text));
    }
    return answer;
}

json_t *cw_identity_json(const cw_identity *found)
{
    json_t *answer = fate_json(found->fate, found->recurrence);
    if (found->has_transient)
        answer = cw_json_put(answer, "transient", cw_integer_json((int64_t)found->transient));
    if (has_lifespan(found))
        answer = cw_json_put(answer, "lifespan", cw_integer_json((int64_t)found->lifespan));
    if (found->apgcode)
        answer = cw_json_put(answer, "apgcode", json_string(found->apgcode));
    if (found->is_explosive)
        answer = cw_json_put(answer, "growth", json_string("explosive"));
    if (found->fate == CW_UNKNOWN)
        answer = cw_json_put(answer, "generations", cw_integer_json((int64_t)found->steps));
    if (found->has_fate_on_plane)
        answer = cw_json_put(answer, "on_plane",
                             fate_json(found->fate_on_plane, found->recurrence_on_plane));
    return answer;
}

static void write_value(const json_t *value, FILE *stream)
{
    if (json_is_integer(value))
        fprintf(stream, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_string(value))
        fputs(json_string_value(value), stream);
    for (size_t i = 0; i < json_array_size(value); i++) {
        fputs(i ? "," : "", stream);
        write_value(json_array_get(value, i), stream);
    }
}

cw_status cw_identity_write(const cw_identity *found, FILE *stream)
{
    json_t *answer = cw_identity_json(found);
    if (!answer)
        return CW_ERR_MEMORY;
    json_object_del(answer, "on_plane"); /* a diagnostic has told of that */
    if (found->fate != CW_SETTLES)       /* the transient is then 0, or the lifespan */
        json_object_del(answer, "transient");
    for (void *each = json_object_iter(answer); each; each = json_object_iter_next(answer, each)) {
        fprintf(stream, "%s: ", json_object_iter_key(each));
        write_value(json_object_iter_value(each), stream);
        fputc('\n', stream);
    }
    if (found->has_transient && found->transient > found->lifespan)
        fprintf(stream,
                "note: the cells repeat only from generation %" PRIu64
                "; the lifespan is of the population alone\n",
                found->transient);
    json_decref(answer);
    return CW_OK;
}
