#include "world/describe.h"

#include <stdlib.h>

#include "format/b0.h"
#include "os/path.h"
#include "pattern/summary.h"
#include "rule/colors.h"

json_t *cw_rect_json(cw_rect rect)
{
    return json_pack("[oooo]", cw_integer_json(rect.x), cw_integer_json(rect.y),
                     cw_integer_json(rect.width), cw_integer_json(rect.height));
}

static json_t *rule_text_json(const cw_rule *rule)
{
    char *text = NULL;
    json_t *value = !cw_rule_source(rule) ? json_null()
                    : cw_rule_file_text(rule, cw_rule_name(rule), &text) == CW_OK
                        ? cw_json_text(cw_slice_of(text))
                        : NULL;
    free(text);
    return value;
}

static json_t *bases_json(const cw_rule *rule)
{
    json_t *bases = json_object();
    for (const cw_rule *base = cw_rule_base(rule); base && cw_rule_source(base);
         base = cw_rule_base(base))
        bases = cw_json_put(bases, cw_path_name(cw_rule_source(base)->name),
                            cw_json_text_or_null(cw_rule_source(base)->text));
    return bases;
}

json_t *cw_rule_json(const cw_rule *rule, const cw_appearance *appearance)
{
    static const char *const tilings[] = {[CW_SQUARES] = "squares",
                                          [CW_HEXAGONS] = "hexagons",
                                          [CW_SINGLE_ROWS] = "squares",
                                          [CW_TRIANGLES] = "triangles"};
    static const char *const inversions[] = {[CW_NEVER_INVERTED] = "never",
                                             [CW_INVERTED_WHEN_ODD] = "odd",
                                             [CW_ALWAYS_INVERTED] = "always"};
    const cw_rule_traits traits = cw_rule_traits_of(rule);
    json_t *states = json_array();
    for (unsigned state = 0; state < cw_rule_states(rule); state++) {
        const cw_slice name = appearance->names[state];
        states = cw_json_append(
            states, json_pack("{so ss}", "name", name.length ? cw_json_text(name) : json_null(),
                              "color", cw_color_format(appearance->colors[state]).text));
    }
    json_t *layers = json_array();
    for (size_t i = 0; i < cw_rule_layer_count(rule); i++)
        layers = cw_json_append(layers, cw_json_text_or_null(cw_rule_layer_name(rule, i)));
    return json_pack("{so so so so so ss ss}", "name", cw_json_text_or_null(cw_rule_name(rule)),
                     "text", rule_text_json(rule), "states", states, "layers", layers, "bases",
                     bases_json(rule), "tiling", tilings[traits.tiling], "inversion",
                     inversions[traits.inversion]);
}

/* Takes `described` over. */
static json_t *with_notes(json_t *described, const cw_pattern *pattern)
{
    json_t *comments = json_array();
    for (size_t i = 0; i < pattern->notes.comments.count; i++)
        comments = cw_json_append(comments, cw_json_text_or_null(pattern->notes.comments.items[i]));
    json_t *more = json_pack(
        "{ss so so so so sb sb}", "space", cw_pattern_kind_of_space(pattern), "name",
        cw_json_text_or_null(pattern->notes.name), "author",
        cw_json_text_or_null(pattern->notes.author), "comments", comments, "seed",
        pattern->moment.has_seed ? cw_integer_json((int64_t)pattern->moment.seed) : json_null(),
        "true_cells", pattern->moment.literal_b0, "rows", cw_space_has_rows(&pattern->space));
    if (json_object_update_new(described, more) == 0)
        return described;
    json_decref(described);
    return NULL;
}

json_t *cw_world_json(cw_world *world)
{
    const cw_pattern *pattern = cw_world_pattern(world);
    const cw_rule *rule = cw_world_rule(world);
    const cw_source *source = cw_rule_source(rule);
    const bool has_file = source && cw_is_rule_path(cw_slice_of(source->name));
    const cw_grid *grid = &pattern->space.grid;
    cw_summary summary;
    json_t *described = NULL;
    if (cw_pattern_summarise(pattern, &summary) == CW_OK)
        described = json_pack(
            "{so so s[oooo] so so ss so so so sb sb sb}", "generation",
            cw_number_json(pattern->moment.generation), "population",
            cw_number_json(summary.population), "bounds", cw_number_json(summary.bounds[0]),
            cw_number_json(summary.bounds[1]), cw_number_json(summary.bounds[2]),
            cw_number_json(summary.bounds[3]), "rule",
            cw_json_text_or_null(cw_pattern_rule(pattern)), "rule_file",
            cw_json_text_or_null(has_file ? source->name : NULL), "grid", cw_grid_format(grid).text,
            "area", cw_rect_json(cw_grid_rect(grid)), "anchor", cw_rect_json(cw_grid_anchor(grid)),
            "frame", pattern->framed ? cw_rect_json(pattern->frame) : json_null(), "triangles",
            cw_rule_stencil(rule)->tiling == CW_TRIANGLES, "inverted", cw_is_inverted(pattern),
            "tree", cw_pattern_is_tree(pattern));
    cw_summary_clear(&summary);
    return with_notes(described, pattern);
}
