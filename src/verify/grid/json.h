/* Grids as programs and files of cases hold them in JSON: a list of lists, a list of strings, or a
 * string of several lines. */
#ifndef CW_VERIFY_GRID_JSON_H
#define CW_VERIFY_GRID_JSON_H

#include "base/json.h"

/* Parses JSON, or the same as Python prints it, with single quotes. `*value` is NULL for any other
 * text, and nests no deeper than CW_MAX_JSON_DEPTH. */
cw_status cw_parse_loose_json(cw_slice text, json_t **value);

/* Turns the parentheses of each grid that is written in Python's tuples into square brackets. */
void cw_respell_tuples(char *text);

bool cw_is_json_grid(const json_t *value);
/* Such a grid with a row on each line, for the caller to free. */
cw_status cw_json_grid_rows(const json_t *grid, char **rows);

/* The rows of the grid that the text is, or that is the only one among the members of an object.
 * `*rows` is NULL if there is no such grid. */
cw_status cw_only_json_grid(cw_slice text, char **rows);

#endif
