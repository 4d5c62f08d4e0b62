/* The operations of a table's model (rule/model.h) that have a file to themselves. The rule's
 * `definition` is a cw_table. */
#ifndef CW_RULE_TABLE_MODEL_H
#define CW_RULE_TABLE_MODEL_H

#include "rule/kinds.h"
#include "rule/model.h"

/* sieve.c. The index is a sieve, which spares trying every line. */
void *cw_table_index(const cw_rule *rule);
cw_decision cw_table_decide(const cw_rule *rule, const void *index, const uint8_t cells[]);
/* explain.c */
cw_status cw_table_reasons(const cw_rule *rule, const uint8_t cells[], cw_reasons *reasons);
/* inquiry.c */
cw_status cw_table_prove_dead(const cw_rule *rule, bool dead[]);
/* mutant.c. Drops the line, changes its output, and takes a member out of each of its variables. */
cw_status cw_table_visit_mutants(const cw_rule *rule, size_t line, cw_mutant_visitor *visit,
                                 void *context);
/* model.c. These serve tables of blocks and triangles too. */
cw_slice cw_table_clause(const cw_rule *rule, size_t number);
void cw_table_clear(void *definition);

#endif
