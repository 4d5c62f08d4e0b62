/* A rule as a function of a cell and of how many neighbours are in each class of states, which is
 * all that the nodes of a graph can run. */
#ifndef CW_KERNEL_COUNTING_H
#define CW_KERNEL_COUNTING_H

#include "kernel/layers.h"
#include "rule/rule.h"

typedef struct {
    const char *refusal; /* if the rule is no such function: what it does instead */
    cw_layers layers;    /* whose depth is the most neighbours that the rule knows */
} cw_counting_rule;

/* It fails only for memory. The layers are the caller's to clear in any case. */
cw_status cw_find_counting_rule(const cw_rule *rule, cw_counting_rule *found);

/* The next state, for a rule without chance. Neighbours that are not counted are in class 0, and
 * the counts of the other classes must not add up to more than the depth. */
unsigned cw_counting_next(const cw_layers *layers, uint8_t state, const uint32_t counts[]);

/* Lays a node and its neighbours, whose `count` states come in that order, round a cell of a grid.
 * If they are too many, those are left out which the rule treats like state 0, and then any others.
 */
void cw_counting_surroundings(const cw_layers *layers, const cw_stencil *stencil,
                              const uint8_t states[], size_t count, uint8_t surroundings[]);

#endif
