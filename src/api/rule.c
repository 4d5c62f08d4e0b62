#include <stdlib.h>
#include <string.h>

#include "api/objects.h"
#include "authoring/diff/diff.h"
#include "format/layers.h"
#include "input/read.h"

cw_status cw_api_wrap_rule(cw_automaton *automaton, cellwright_rule **rule)
{
    *rule = malloc(sizeof **rule);
    if (*rule)
        **rule = (cellwright_rule){.automaton = automaton, .rule = cw_automaton_rule(automaton)};
    else
        cw_automaton_release(automaton);
    return *rule ? CW_OK : CW_ERR_MEMORY;
}

cw_status cw_api_create_world(cellwright_context *context, const cellwright_rule *rule,
                              const cw_pattern *start, cw_world_options options, cw_world **world)
{
    *world = NULL;
    CW_TRY(cw_world_settings(context, &options));
    cw_warn_of_unused_layers(start, cw_automaton_rule(rule->automaton), &context->diags);
    if (!rule->grid.given)
        return cw_world_create(rule->automaton, start, &options, &context->diags, world);
    cw_pattern on_grid;
    cw_pattern_init(&on_grid);
    cw_status status = cw_pattern_copy(&on_grid, start);
    if (status == CW_OK)
        status = cw_pattern_choose_grid(&on_grid, &rule->grid, &context->diags);
    if (status == CW_OK)
        status = cw_world_create(rule->automaton, &on_grid, &options, &context->diags, world);
    cw_pattern_clear(&on_grid);
    return status;
}

/* Takes `found` over, which is NULL unless `status` is CW_OK. */
static cellwright_status hand_over(cellwright_context *context, cw_status status, cw_rule *found,
                                   cellwright_rule **out)
{
    *out = NULL;
    cw_automaton *automaton = NULL;
    const cw_world_options options = {.kernel = cw_setting(context, CW_SET_KERNEL),
                                      .instruction_set = cw_setting(context, CW_SET_ISA)};
    if (status == CW_OK)
        status = cw_automaton_create(found, &options, &context->diags, &automaton);
    return cw_api_end(context, status == CW_OK ? cw_api_wrap_rule(automaton, out) : status);
}

cellwright_status cellwright_rule_load(cellwright_context *context, const char *name,
                                       cellwright_rule **rule)
{
    cw_diags *diags = cw_context_begin(context);
    cw_slice suffix;
    cw_split_grid_suffix(cw_slice_of(name), &suffix);
    cw_rule *found = NULL;
    cw_grid_choice grid = {.given = suffix.at != NULL};
    cw_status status = cw_grid_parse(suffix, CW_NOWHERE, diags, &grid.grid);
    if (status == CW_OK)
        status = cw_context_load_rule(context, name, CW_READ_ALL, diags, &found);
    const cellwright_status outcome = hand_over(context, status, found, rule);
    if (*rule)
        (*rule)->grid = grid;
    return outcome;
}

cellwright_status cellwright_rule_parse(cellwright_context *context, const char *name,
                                        const void *bytes, size_t length, cellwright_rule **rule)
{
    cw_diags *diags = cw_context_begin(context);
    cw_source *source;
    cw_rule *found = NULL;
    cw_status status = cw_source_from_bytes(name, (cw_slice){bytes, length}, diags, &source);
    const cw_rule_request request = {cw_slice_of(name), .path_base = ".",
                                     .reading = CW_READ_LOGIC_IF_STALE};
    if (status == CW_OK)
        status = cw_rule_read(&context->search, &request, source, diags, &found);
    return hand_over(context, status, found, rule);
}

cellwright_status cellwright_rule_of_pattern(cellwright_context *context,
                                             const cellwright_pattern *pattern,
                                             cellwright_rule **rule)
{
    cw_rule *found;
    const cw_status status =
        cw_open_rule_of(&context->search, &pattern->loaded, cw_context_begin(context), &found);
    return hand_over(context, status, found, rule);
}

void cellwright_rule_free(cellwright_rule *rule)
{
    if (!rule)
        return;
    cw_automaton_release(rule->automaton);
    free(rule);
}

const char *cellwright_rule_name(const cellwright_rule *rule)
{
    return cw_rule_name(rule->rule);
}

const char *cellwright_rule_text(const cellwright_rule *rule)
{
    return cw_rule_source(rule->rule) ? cw_rule_source(rule->rule)->text : NULL;
}

const char *cellwright_rule_file(const cellwright_rule *rule)
{
    const cw_source *source = cw_rule_source(rule->rule);
    return source && cw_is_rule_path(cw_slice_of(source->name)) ? source->name : NULL;
}

const char *cellwright_rule_layer_name(const cellwright_rule *rule, size_t index)
{
    return index < cw_rule_layer_count(rule->rule) ? cw_rule_layer_name(rule->rule, index) : NULL;
}

unsigned cellwright_rule_states(const cellwright_rule *rule)
{
    return cw_rule_states(rule->rule);
}

bool cellwright_rule_has_chance(const cellwright_rule *rule)
{
    return cw_rule_traits_of(rule->rule).has_chance;
}

bool cellwright_rule_uses_generation(const cellwright_rule *rule)
{
    return cw_rule_traits_of(rule->rule).depends_on_time;
}

const char *cellwright_rule_state_name(const cellwright_rule *rule, unsigned state, size_t *length)
{
    const cw_slice name = state < cw_rule_states(rule->rule)
                              ? cw_rule_appearance(rule->rule)->names[state]
                              : (cw_slice){0};
    *length = name.length;
    return name.length > 0 ? name.at : NULL;
}

uint32_t cellwright_rule_state_color(const cellwright_rule *rule, unsigned state)
{
    const cw_color color = state < cw_rule_states(rule->rule)
                               ? cw_rule_appearance(rule->rule)->colors[state]
                               : (cw_color){0};
    return (uint32_t)(color.red << 16 | color.green << 8 | color.blue);
}

size_t cellwright_rule_stencil(const cellwright_rule *rule, cellwright_place place,
                               cellwright_offset *offsets, size_t room)
{
    const cw_stencil *stencil =
        cw_rule_stencil(cw_rule_phase(rule->rule, place.x, place.y, place.generation));
    for (size_t i = 0; i < CW_MIN(room, stencil->size); i++)
        offsets[i] = (cellwright_offset){stencil->offsets[i].dx, stencil->offsets[i].dy,
                                         stencil->offsets[i].weight};
    return stencil->size;
}

int cellwright_rule_decide(const cellwright_rule *rule, cellwright_place place,
                           const uint8_t *states, size_t count)
{
    const cw_rule *phase = cw_rule_phase(rule->rule, place.x, place.y, place.generation);
    for (size_t i = 0; i < count; i++)
        if (states[i] >= cw_rule_states(phase))
            return -1;
    if (count != cw_rule_stencil(phase)->size || cw_rule_traits_of(phase).uses_layers)
        return -1;
    const cw_decision decision = cw_rule_decide_at(
        phase, NULL,
        &(cw_site){states, count, .x = place.x, .y = place.y, .generation = place.generation});
    return decision.is_fault ? -1 : (int)decision.next;
}

/* Where a stencil's offset stands among C, N, NE, E, SE, S, SW, W and NW. */
static unsigned place_in_block(cw_offset offset)
{
    static const uint8_t places[3][3] = {{8, 1, 2}, {7, 0, 3}, {6, 5, 4}};
    return places[offset.dy + 1][offset.dx + 1];
}

int cellwright_rule_next(const cellwright_rule *rule, const uint8_t cells[9])
{
    const cw_stencil *stencil = cw_rule_stencil(cw_rule_phase(rule->rule, 0, 0, 0));
    uint8_t surroundings[9];
    for (size_t i = 0; i < sizeof surroundings; i++)
        if (cells[i] >= cw_rule_states(rule->rule) || stencil->reach > 1)
            return -1;
    for (size_t i = 0; i < stencil->size; i++)
        surroundings[i] = cells[place_in_block(stencil->offsets[i])];
    return cellwright_rule_decide(rule, (cellwright_place){0}, surroundings, stencil->size);
}

cellwright_status cellwright_rule_compare(cellwright_context *context, const cellwright_rule *first,
                                          const cellwright_rule *second, bool *equal,
                                          uint8_t example[9])
{
    cw_diags *diags = cw_context_begin(context);
    cw_diff diff;
    cw_status status =
        cw_diff_rules(&(cw_diff_question){first->rule, second->rule, cw_renaming_identity(), NULL},
                      cw_context_watcher(context), diags, &diff);
    *equal = status == CW_OK && cw_diff_is_equal(&diff);
    if (status == CW_OK && !*equal && example && (diff.stencil.reach > 1 || diff.phases != 1))
        status =
            cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                     "the rules differ, but nine cells cannot show how; cellwright_rule_diff can");
    if (status == CW_OK && !*equal && example) {
        memset(example, 0, 9);
        for (size_t i = 0; i < diff.stencil.size; i++)
            example[place_in_block(diff.stencil.offsets[i])] = diff.example[i];
    }
    cw_diff_clear(&diff);
    return cw_api_end(context, status);
}
