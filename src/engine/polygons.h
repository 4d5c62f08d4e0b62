/* The engine for maps whose polygons have any number of neighbours. A rule can run on one only if
 * it asks for no more than how many of them are in one class of states. */
#ifndef CW_ENGINE_POLYGONS_H
#define CW_ENGINE_POLYGONS_H

#include "engine/engine.h"

extern const cw_engine cw_engine_polygons;

/* False for no map, and for a lattice whose neighbours are those of the rule. */
bool cw_runs_on_polygons(const cw_pattern *pattern, const cw_rule *rule);

/* Says why, if the rule or the grid does not suit. */
cw_status cw_polygons_check(const cw_pattern *pattern, const cw_rule *rule, cw_diags *diags);

#endif
