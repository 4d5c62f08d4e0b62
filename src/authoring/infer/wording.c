/* Writes a rule in words that fits. What is known of the rule becomes a diagram that is undefined
 * elsewhere, and the minimiser finds few lines for it. */
#include <stdlib.h>

#include "authoring/infer/guess.h"
#include "authoring/minimise/words.h"
#include "input/read.h"
#include "os/stream.h"
#include "pattern/measure.h"
#include "rule/diagrammed.h"
#include "rule/rule_file.h"

static cw_node only_block(cw_diagram *diagram, const uint8_t block[CW_CELLS], unsigned next)
{
    cw_node node = cw_leaf(next);
    for (unsigned cell = CW_CELLS; cell-- > 0;) {
        const cw_states state = cw_states_only(block[cell]);
        node = cw_diagram_guard(diagram, cell, &state, node);
    }
    return node;
}

static cw_node diagram_of_blocks(const cw_evidence *evidence, cw_diagram *diagram)
{
    cw_merger merger = {0};
    for (size_t i = 0; i < evidence->blocks.count && diagram->status == CW_OK; i++)
        cw_merger_add(
            &merger, diagram,
            only_block(diagram, evidence->witnesses[i].block, evidence->witnesses[i].next));
    return cw_merger_finish(&merger, diagram);
}

/* Built from the last neighbour back, with a node for each view that the earlier ones can give. */
static cw_node diagram_of_state(const cw_guess *guess, bool only_forced, unsigned own,
                                cw_diagram *diagram)
{
    const cw_template *shape = &guess->shape;
    const cw_entry *entries = guess->entries + (size_t)own * shape->view_count;
    cw_node nodes[CW_MOST_VIEWS] = {0};
    for (unsigned view = 0; view < shape->view_count; view++) {
        const int alike = shape->class_of[view];
        const bool is_kept =
            alike >= 0 && (only_forced ? entries[alike].is_forced : entries[alike].is_used);
        nodes[view] = is_kept ? cw_leaf(entries[alike].next) : CW_UNDEFINED;
    }
    for (unsigned cell = CW_CELLS - 1; cell > CW_C; cell--) {
        for (unsigned view = 0; view < shape->view_count; view++) {
            cw_node children[CW_MAX_STATES];
            for (unsigned state = 0; state < shape->n_states; state++) {
                const unsigned then = view + cw_view_step(shape, cell, state);
                children[state] = then < shape->view_count ? nodes[then] : CW_UNDEFINED;
            }
            nodes[view] = cw_diagram_node(diagram, cell, children);
        }
    }
    return nodes[0];
}

static cw_node diagram_of_guess(const cw_guess *guess, bool only_forced, cw_diagram *diagram)
{
    cw_node children[CW_MAX_STATES];
    for (unsigned own = 0; own < guess->shape.n_states; own++)
        children[own] = diagram_of_state(guess, only_forced, own, diagram);
    return cw_diagram_node(diagram, CW_C, children);
}

/* Empty space is taken to stay empty if nothing says otherwise. */
static cw_status write_lines(const cw_evidence *evidence, const cw_guess *guess, bool only_forced,
                             cw_watcher watcher, FILE *stream)
{
    cw_diagram diagram;
    cw_diagram_init(&diagram, guess ? guess->shape.n_states : cw_states_shown(evidence),
                    CW_UNLIMITED_WORK);
    diagram.watcher = watcher;
    const cw_node known = guess ? diagram_of_guess(guess, only_forced, &diagram)
                                : diagram_of_blocks(evidence, &diagram);
    const cw_node function =
        cw_diagram_first(&diagram, known, only_block(&diagram, (const uint8_t[CW_CELLS]){0}, 0));
    const cw_cover_task task = {.diagram = &diagram,
                                .function = function,
                                .neighborhood = guess ? guess->shape.neighborhood : &cw_moore,
                                .watcher = watcher};
    const cw_status status =
        diagram.status == CW_OK ? cw_write_in_words(&task, stream) : diagram.status;
    cw_diagram_clear(&diagram);
    return status;
}

static void write_introduction(const cw_evidence *evidence, const cw_inference *inference,
                               FILE *stream)
{
    if (!inference->guess) {
        fprintf(stream,
                "This fits the %zu neighbourhoods that were seen, and is a guess at the others.\n",
                evidence->blocks.count);
        return;
    }
    const cw_template *shape = &inference->guess->shape;
    fprintf(stream, "This fits the cases, which leave %u of its %u entries open.\n",
            inference->free, inference->transitions);
    for (unsigned state = shape->shown; state < shape->n_states; state++)
        fprintf(stream, "State %u is hidden, and looks like state %u.\n", state,
                shape->looks.to[state]);
}

static cw_status run_leg(cw_world *world, const cw_leg *leg, const cw_renaming *looks,
                         cw_diags *diags, bool *holds)
{
    cw_pattern shown;
    cw_pattern_init(&shown);
    cw_status status = cw_world_step(world, leg->steps, diags);
    status = status == CW_OK ? cw_pattern_copy(&shown, cw_world_pattern(world)) : status;
    status = status == CW_OK ? cw_pattern_rename(&shown, looks, diags) : status;
    *holds = cw_cells_compare(&shown.cells, &leg->after).count == 0;
    cw_pattern_clear(&shown);
    return status;
}

static cw_status start_leg(cw_automaton *automaton, const cw_leg *leg, cw_watcher watcher,
                           cw_diags *diags, cw_world **world)
{
    const cw_world_options options = {
        .engine = "reference", .watcher = watcher, .step_by_step = true};
    cw_pattern start;
    cw_pattern_init(&start);
    start.placed = true;
    cw_world_free(*world);
    *world = NULL;
    cw_status status = cw_space_copy(&start.space, &leg->space);
    if (status == CW_OK)
        status = cw_cells_append_area(&start.cells, &leg->before, cw_rect_everywhere());
    status = status == CW_OK ? cw_world_create(automaton, &start, &options, diags, world) : status;
    cw_pattern_clear(&start);
    return status;
}

/* Reads the text back, and runs the cases under it on the reference engine. */
static cw_status confirm(const cw_evidence *evidence, const cw_guess *guess, const char *text,
                         cw_watcher watcher, cw_diags *diags, bool *holds)
{
    cw_source *source;
    cw_rule *rule;
    cw_automaton *automaton;
    CW_TRY(cw_source_from_bytes("<inferred>", cw_slice_of(text), diags, &source));
    CW_TRY(cw_rule_from_source(source, cw_slice_of("Inferred"), CW_READ_ALL, diags, &rule));
    CW_TRY(cw_automaton_create(rule, &(cw_world_options){0}, diags, &automaton));
    cw_world *world = NULL;
    cw_status status = CW_OK;
    *holds = true;
    for (size_t i = 0; i < evidence->blocks.count && *holds; i++) {
        const cw_witness *cell = &evidence->witnesses[i];
        const bool has_hidden = guess->shape.n_states > guess->shape.shown;
        const unsigned next = cw_block_next(rule, NULL, cell->block);
        *holds = !has_hidden
                     ? next == cell->next
                     : !cell->given_alone || guess->shape.looks.to[next] + 1U == cell->given_alone;
    }
    for (size_t i = 0; status == CW_OK && *holds && i < evidence->leg_count; i++) {
        const cw_leg *leg = &evidence->legs[i];
        status = leg->continues ? CW_OK : start_leg(automaton, leg, watcher, diags, &world);
        status = status == CW_OK ? run_leg(world, leg, &guess->shape.looks, diags, holds) : status;
    }
    cw_world_free(world);
    cw_automaton_release(automaton);
    return status;
}

static cw_status write_text(const cw_evidence *evidence, const cw_infer_options *options,
                            bool only_forced, cw_diags *diags, cw_inference *inference)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    fprintf(builder.stream, "@RULE %.*s\n\n", (int)options->name.length, options->name.at);
    write_introduction(evidence, inference, builder.stream);
    fputs("\n@LOGIC\n", builder.stream);
    cw_status status = CW_OK;
    const char *least = inference->least;
    const char *slash = least[0] == 'B' && !inference->guess ? strchr(least, '/') : NULL;
    if (slash)
        fprintf(builder.stream,
                "states 2\n0 -> 1  if count(1) in \"%.*s\"\n1 -> 0  if count(1) not in \"%s\"\n",
                (int)(slash - least - 1), least + 1, slash + 2);
    else
        status =
            write_lines(evidence, inference->guess, only_forced, options->watcher, builder.stream);
    status = cw_worse(status, cw_text_end(&builder, &inference->text));
    if (status == CW_ERR_LIMIT)
        return cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE,
                        "a table fits, but it is too irregular to be written in words");
    return status;
}

/* The forced entries alone give the plainest rule. That may not fit, since open entries can depend
 * on each other; the second try then keeps every entry that the solution used. */
cw_status cw_word_inference(const cw_evidence *evidence, const cw_infer_options *options,
                            cw_diags *diags, cw_inference *inference)
{
    if (evidence->has_inverted_cells && options->wants_words)
        cw_note(diags, CW_DIAG_BACKGROUND_CHANGES, CW_NOWHERE,
                "the rule that is written fits the true cells, as a matrix has them; only a rule "
                "string keeps them inverted under B0, as these files do");
    for (int only_forced = true; only_forced >= 0; only_forced--) {
        bool holds = true;
        free(inference->text);
        inference->text = NULL;
        CW_TRY(write_text(evidence, options, only_forced, diags, inference));
        if (inference->guess)
            CW_TRY(confirm(evidence, inference->guess, inference->text, options->watcher, diags,
                           &holds));
        if (holds)
            return CW_OK;
    }
    return cw_refuse_unconfirmed(diags);
}
