/* What the cells of a pattern see through a rule's stencil, found in the plainest way. */
#ifndef CW_ENGINE_SURROUNDINGS_H
#define CW_ENGINE_SURROUNDINGS_H

#include "engine/engine.h"
#include "rule/chance.h"

typedef struct {
    cw_engine_setup *setup;
    const cw_cells *cells;
    mpz_srcptr generation;
} cw_scene;

/* What one cell sees. */
typedef struct {
    int64_t x, y;
    const cw_rule *phase; /* the rule for that cell */
    cw_site site;
} cw_sight;

typedef cw_status cw_surroundings_visitor(void *context, const cw_sight *cell);

/* Visits the cell `only`. If that is NULL, it visits in reading order every cell within reach of a
 * live one or, if `whole`, the finite grid. Cells that are outside the map are left out. */
cw_status cw_visit_surroundings(const cw_scene *scene, const cw_point *only, bool whole,
                                cw_surroundings_visitor *visit, void *context);

/* graph.c. Visits the node of the pattern's graph that is at `only` or, if that is NULL, all. */
cw_status cw_visit_nodes(const cw_scene *scene, const cw_pattern *pattern, const cw_point *only,
                         cw_surroundings_visitor *visit, void *context);

#endif
