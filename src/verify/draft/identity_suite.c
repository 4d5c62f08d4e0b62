#include "verify/draft/identity_suite.h"

#include <inttypes.h>
#include <stdlib.h>

#include "os/path.h"
#include "verify/draft/naming.h"
#include "verify/suite/yaml_write.h"
#include "world/save.h"

static void write_assertions(const cw_identity *identity, FILE *stream)
{
    if (cw_fate_is_periodic(identity->fate))
        fprintf(stream, "    period: %" PRIu64 "\n    displacement: [%" PRId64 ", %" PRId64 "]\n",
                identity->steps_to_return, identity->recurrence.dx, identity->recurrence.dy);
    else
        fputs("    expect:\n", stream);
    for (unsigned i = 0; i < identity->landmark_count; i++)
        fprintf(stream, "      %" PRIu64 ": {population: %" PRIu64 "}\n",
                identity->landmarks[i].steps, identity->landmarks[i].population);
}

static cw_status write_case(const cw_loaded *start, const cw_identity *identity, cw_diags *diags,
                            FILE *stream)
{
    enum { INDENT = 6 };
    char *rle;
    CW_TRY(cw_save_as_text(start, &(cw_save_options){.format = &cw_format_rle}, diags, &rle));
    const cw_slice subject = start->pattern.notes.name ? cw_slice_of(start->pattern.notes.name)
                                                       : cw_path_stem(start->pattern.origin);
    char name[128];
    snprintf(name, sizeof name, "%.*s (%s)", CW_SHOW(subject), cw_fate_name(identity->fate));
    fputs("cases:\n  - name: ", stream);
    cw_yaml_write_text(cw_slice_of(name), stream);
    fputs("\n    start: ", stream);
    cw_yaml_write_block(cw_slice_of(rle), INDENT, stream);
    write_assertions(identity, stream);
    free(rle);
    return CW_OK;
}

cw_status cw_identity_suite(const cw_search *search, cw_world *world, const cw_identity *identity,
                            const char *path, cw_diags *diags, char **suite)
{
    *suite = NULL;
    if (identity->fate == CW_UNKNOWN || cw_world_is_map(world))
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE, "no suite is written for %s",
                        identity->fate == CW_UNKNOWN ? "an unknown pattern" : "a map");
    const cw_rule *rule = cw_world_rule(world);
    char *named;
    CW_TRY(cw_name_rule_for_suite(search, rule, NULL, path, NULL, &named));
    /* A rule that has no file of its own is embedded in the case's start. */
    CW_TRY(named ? CW_OK : cw_embed_rule(cw_world_pattern(world), rule, diags));
    const cw_suite_heading heading = {"found by cellwright identify",
                                      .rule = named ? named : cw_rule_name(rule)};
    cw_text_builder builder;
    cw_status status = cw_yaml_begin_suite(&heading, &builder);
    if (status == CW_OK) {
        status = write_case(cw_world_loaded(world), identity, diags, builder.stream);
        status = cw_worse(status, cw_text_end(&builder, suite));
    }
    free(named);
    return status;
}
