/* Exact questions about one line of a table, whether or not the whole table has a diagram.
 *
 * Every line has the table's symmetry, so a question is asked only of the line as written, within
 * the cube of its own inputs. Earlier lines come into it only as they are found to matter. */
#ifndef CW_RULE_TABLE_INQUIRY_H
#define CW_RULE_TABLE_INQUIRY_H

#include "rule/table/model.h"

typedef struct {
    const cw_rule *rule;
    void *index;
    uint64_t work_left; /* for all questions together */
    cw_watcher watcher; /* none, unless it is set after cw_inquiry_begin */
} cw_inquiry;

cw_status cw_inquiry_begin(const cw_rule *rule, cw_inquiry *inquiry);
void cw_inquiry_end(cw_inquiry *inquiry);

enum { CW_MOST_COVERING = 8 };

typedef struct {
    bool found;
    /* A simple example if one was found; otherwise a block that an earlier line takes. */
    uint8_t cells[CW_CELLS];
    uint8_t outputs[2];
    /* The earlier lines that took a part of what was looked through: the first few, and how many.
     */
    const cw_transition *covering[CW_MOST_COVERING];
    size_t covering_count;
} cw_finding;

/* Each fails with CW_ERR_LIMIT, and no diagnostic, if it cannot settle its question. */

/* A neighbourhood that the line decides. */
cw_status cw_find_decided(cw_inquiry *inquiry, const cw_transition *line, cw_finding *finding);
/* A neighbourhood that the line decides, and matches with two different outputs. */
cw_status cw_find_ambiguous(cw_inquiry *inquiry, const cw_transition *line, cw_finding *finding);
/* A neighbourhood whose next state would change if one of the line's bound variables, not the
 * output's, were not bound. The outputs are the present one and the new one. */
cw_status cw_find_changed(cw_inquiry *inquiry, const cw_transition *line, unsigned binding,
                          cw_finding *finding);

#endif
