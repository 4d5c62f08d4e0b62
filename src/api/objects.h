/* What is behind the opaque types of cellwright.h. This folder adds nothing of its own: each
 * function checks what a caller may have got wrong, and hands the work to a world or to the layer
 * that does it. */
#ifndef CW_API_OBJECTS_H
#define CW_API_OBJECTS_H

#include "context/inputs.h"

struct cellwright_rule {
    cw_automaton *automaton;
    const cw_rule *rule; /* the automaton's */
    cw_grid_choice grid; /* that followed its name */
};

struct cellwright_pattern {
    cw_loaded loaded;
    char *given_rule; /* the text that `loaded` borrows; a world's own pattern has no such member */
};

/* Ends a call. A failure that there was no memory to tell is one of memory. */
cellwright_status cw_api_end(cellwright_context *context, cw_status status);

/* Makes `*kept` a copy of the rule's name that a pattern borrows, and has it borrow that. */
cw_status cw_api_keep_given_rule(cw_loaded *loaded, char **kept);
/* Makes a world from the context's settings and the rule's grid. `options` has all else. */
cw_status cw_api_create_world(cellwright_context *context, const cellwright_rule *rule,
                              const cw_pattern *start, cw_world_options options, cw_world **world);

/* Takes over an owner's share of the automaton, also on failure. */
cw_status cw_api_wrap_rule(cw_automaton *automaton, cellwright_rule **rule);
/* Reports an area that is negative, too far away or too large. */
cw_status cw_api_check_area(cellwright_rect given, cw_diags *diags, cw_rect *area);
/* Copies a row of the caller's buffer into one state after another. */
void cw_api_read_row(const cellwright_layout *layout, const uint8_t *states, int64_t row,
                     uint8_t *into);

/* Writes an answer, which is the caller's if the status is CW_OK, and otherwise NULL. `length` may
 * be NULL. */
typedef cw_status cw_answer_writer(const void *question, cellwright_notation notation,
                                   cw_diags *diags, FILE *stream);
cw_status cw_api_answer(cw_answer_writer *write, const void *question, cellwright_notation notation,
                        cw_diags *diags, char **answer, size_t *length);
/* The question is a cw_explanation. */
cw_answer_writer cw_api_write_explanation;

#endif
