/* How each kind of rule is made. The kinds that a file defines are read from one of its sections,
 * into a rule that has only its source, its syntax and its name. Each reports every fault that it
 * finds. */
#ifndef CW_RULE_KINDS_H
#define CW_RULE_KINDS_H

#include "rule/logic/logic.h"
#include "rule/rule_file.h"
#include "rule/string/rulestring.h"
#include "rule/table/table.h"

cw_status cw_table_define(cw_rule *rule, const cw_section *section, cw_diags *diags);
cw_status cw_tree_define(cw_rule *rule, const cw_section *section, cw_diags *diags);
/* For a @TABLE whose neighbourhood is of blocks or triangles. */
bool cw_is_tiled_table(const cw_syntax *syntax, const cw_section *section);
cw_status cw_tiled_define(cw_rule *rule, const cw_section *section, cw_diags *diags);
/* For a phase of such a table, fills in surroundings that one of its lines matches; false for any
 * other rule. Successive numbers go through the lines again and again, each time with other values
 * for their variables. */
bool cw_tiled_line_example(const cw_rule *phase, uint64_t number, uint8_t surroundings[]);
/* Where an input of a line lies, seen from a triangle that points down. */
cw_offset cw_triangle_table_offset(unsigned input);
/* `file` has the source and the name. It is the rule itself, unless the logic stands beside a table
 * and so is in a rule of its own. `base` may be NULL. */
cw_status cw_logic_define(cw_rule *rule, const cw_rule *file, const cw_section *section,
                          const cw_base_finder *base, cw_diags *diags);

/* The kinds that a string defines. If the text is not shaped like theirs, `*out` is NULL with
 * CW_OK. */
typedef cw_status cw_notation_reader(cw_slice text, cw_place place, cw_diags *diags, cw_rule **out);
cw_notation_reader cw_rulestring_read, cw_family_read;
/* Wolfram's W0 to W255, as the rule for a grid of one row. On any other grid such a rule grows
 * downwards, as in Golly, which only an even number can do; cw_rulestring_read reads that form. */
cw_status cw_elementary_read(cw_slice text, cw_rule **out);

/* The rule's table, for code that works on its lines directly; NULL if the rule is no table. */
const cw_table *cw_rule_table(const cw_rule *rule);

/* The file's @LOGIC, alone or beside a table or tree; NULL if it has none. */
const cw_logic *cw_rule_logic(const cw_rule *rule);

/* The warnings about the lines of the rule's table, and of its @LOGIC. They can take many seconds
 * to find, so unlike those of cw_rule_check_kind they have a watcher. A rule without such lines
 * gets none. */
cw_status cw_check_table_lines(const cw_rule *rule, cw_watcher watcher, cw_diags *diags);
cw_status cw_check_logic_lines(const cw_rule *rule, cw_watcher watcher, cw_diags *diags);

/* A table or tree that starts with this comment was compiled from the @LOGIC beside it. It is then
 * only compared with that, and the rule's lines are the author's own. */
#define CW_COMPILED_MARK "# Compiled from @LOGIC; edit that, and compile again."

#endif
