/* Counted work at fixed prices. It is given in seconds of a typical processor, but never comes from
 * the clock, so a choice that rests on it is the same in every run. */
#ifndef CW_ENGINE_WORK_H
#define CW_ENGINE_WORK_H

#include "engine/engine.h"

/* What the engine has done since its usage was `before`, in a stride of `steps` generations. */
double cw_work_since(const cw_engine_setup *setup, const cw_engine *engine,
                     const cw_engine_usage *before, double steps);
/* One cell update on that engine. */
double cw_work_of_cell(const cw_engine_setup *setup, const cw_engine *engine);
/* One generation of the whole grid. */
double cw_work_of_grid(const cw_engine_setup *setup, const cw_engine *engine);
/* Putting that many cells into tiles, or taking them out. */
double cw_work_of_loading(double cells);
/* Finding the size of a pattern, for which the hash engine visits that many nodes. */
double cw_work_of_measuring(double nodes);

#endif
