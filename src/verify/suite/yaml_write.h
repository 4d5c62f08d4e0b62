/* Single YAML values, for suites that are written as text with comments between. libyaml's emitter
 * writes only whole documents, and no comments. */
#ifndef CW_VERIFY_SUITE_YAML_WRITE_H
#define CW_VERIFY_SUITE_YAML_WRITE_H

#include "os/stream.h"
#include "verify/grid/board.h"

/* Writes text as one YAML value, in quotes unless it is safe without. */
void cw_yaml_write_text(cw_slice text, FILE *stream);
/* Writes the lines of the text as a block after '|', indented by that many spaces. */
void cw_yaml_write_block(cw_slice text, int indent, FILE *stream);
/* Writes the states that change, as "{2: 1, 3: 0}". */
void cw_yaml_write_renaming(const cw_renaming *renaming, FILE *stream);

/* Writes the board's numbers as such a block. */
void cw_yaml_write_board(cw_board board, int indent, FILE *stream);

/* The keys at the top of a suite. One that is NULL, empty or renames nothing is left out. */
typedef struct {
    const char *source, *rule, *grid;
    cw_slice symbols;
    const cw_renaming *renaming;
} cw_suite_heading;

/* Begins the builder, and writes the heading. */
cw_status cw_yaml_begin_suite(const cw_suite_heading *heading, cw_text_builder *builder);

#endif
