/* One line of JSON about a pattern. It can be written, but not read. */
#include "pattern/summary.h"
#include "base/json.h"
#include "format/format.h"

static json_t *bounds_json(const cw_summary *summary)
{
    if (mpz_sgn(summary->population) == 0)
        return json_null();
    return json_pack("[oooo]", cw_number_json(summary->bounds[0]),
                     cw_number_json(summary->bounds[1]), cw_number_json(summary->bounds[2]),
                     cw_number_json(summary->bounds[3]));
}

static json_t *states_json(const cw_summary *summary)
{
    json_t *states = json_object();
    for (unsigned state = 1; states && state < CW_MAX_STATES; state++) {
        if (mpz_sgn(summary->states[state]) == 0)
            continue;
        char key[4];
        sprintf(key, "%u", state);
        states = cw_json_put(states, key, cw_number_json(summary->states[state]));
    }
    return states;
}

static cw_status write_summary(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    (void)diags;
    cw_summary summary;
    json_t *line = NULL;
    if (cw_pattern_summarise(pattern, &summary) == CW_OK)
        line = json_pack("{so so so so ss}", "generation",
                         cw_number_json(pattern->moment.generation), "population",
                         cw_number_json(summary.population), "bounds", bounds_json(&summary),
                         "states", states_json(&summary), "digest", summary.digest);
    cw_summary_clear(&summary);
    return cw_json_write_line(line, stream);
}

const cw_format cw_format_summary = {
    .name = "summary",
    .summary = "one line of JSON: generation, population, bounds, states, digest",
    .highest_state = 255,
    .holds = CW_HOLDS_COUNTS,
    .takes_tree = true,
    .one_line = true,
    .write = write_summary,
};
