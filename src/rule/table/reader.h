/* Reading a @TABLE, in three parts: its settings, its variables and its transitions.
 * Each reports what is wrong with a line and goes on, so that one run finds every fault. */
#ifndef CW_RULE_TABLE_READER_H
#define CW_RULE_TABLE_READER_H

#include "rule/names.h"
#include "rule/table/model.h"

typedef struct {
    const cw_syntax *syntax;
    const cw_section *section;
    cw_diags *diags;
    cw_table *table;
    unsigned states_in_force;   /* set by the last n_states above the line being read */
    cw_names variables;         /* each with the index of its latest definition */
    cw_dictionary without_tabs; /* the same, with the names trimmed */
} cw_table_reader;

/* What differs between a table for the 3x3 block and one for blocks or triangles. */
typedef struct {
    bool (*read_settings)(cw_table_reader *reader); /* false if the other lines cannot be read */
    cw_status (*read_transition)(cw_table_reader *reader, const cw_line *line);
} cw_table_form;

/* Reads the section into the table that is the rule's definition. */
cw_status cw_table_read(cw_rule *rule, const cw_section *section, const cw_table_form *form,
                        cw_diags *diags);

static inline cw_place cw_table_place(const cw_table_reader *reader, cw_slice text)
{
    return cw_at(reader->syntax->source, text);
}

/* Reads n_states, neighborhood and symmetries. */
bool cw_table_read_settings(cw_table_reader *reader);
/* The same for a table of blocks or triangles, whose symmetry is left to the caller. */
bool cw_table_read_tiled_settings(cw_table_reader *reader, cw_slice *symmetry);
/* The value of the section's last neighborhood line; empty if there is none. */
cw_slice cw_table_neighborhood_name(const cw_syntax *syntax, const cw_section *section);
/* Updates `states_in_force` when a setting is met among the variables and transitions. */
void cw_table_pass_setting(cw_table_reader *reader, const cw_line *line);

/* These two report a faulty line and return CW_OK; they fail only for lack of memory. */
cw_status cw_table_read_variable(cw_table_reader *reader, const cw_line *line);
cw_status cw_table_read_transition(cw_table_reader *reader, const cw_line *line);

/* Makes a line of `count` entries, the inputs first, and binds each variable of an input that
 * occurs again. */
cw_transition cw_table_bind(const cw_table *table, cw_slice text, cw_entry read[], size_t count);
cw_status cw_table_add_transition(cw_table *table, const cw_transition *transition);

/* Reads a word as a variable if there is one of that name, and as a state otherwise. */
bool cw_table_read_entry(cw_table_reader *reader, cw_slice word, cw_entry *entry);
/* Reads a word as a state, the way Golly does. */
bool cw_table_read_state(cw_table_reader *reader, cw_slice word, uint8_t *state);

#endif
