/* A space says which cells exist, and who neighbours whom: a grid, a grid with a mask, or a graph.
 * It also has the layers of numbers that a rule may read. */
#ifndef CW_PATTERN_SPACE_H
#define CW_PATTERN_SPACE_H

#include "pattern/cells.h"
#include "pattern/graph.h"
#include "pattern/grid.h"
#include "pattern/layer.h"

/* All zero is the unbounded plane. */
typedef struct {
    cw_grid grid;
    bool grid_assumed; /* the file named no grid, so this is its format's default */
    cw_cells outside;  /* the mask: in state 1, the cells that are off the map and stay 0 */
    cw_graph *graph;   /* whose nodes the cells are; or NULL */
    /* Each lies on the cells of the grid. A world checks that before it reads one, since the grid
     * may have been changed. */
    cw_layer **layers;
    size_t layer_count, layer_capacity;
} cw_space;

void cw_space_clear(cw_space *space);
/* `copy` must be all zero, and is the caller's to clear even after a failure. */
cw_status cw_space_copy(cw_space *copy, const cw_space *space);

static inline bool cw_space_has_mask(const cw_space *space)
{
    return space->outside.strip_count > 0;
}

/* Whether the cells form rows and columns, as those of a grid or of a full lattice of polygons
 * do. */
static inline bool cw_space_has_rows(const cw_space *space)
{
    return !space->graph || space->graph->is_lattice;
}

/* The squares of a clipped lattice are held in one row, however many they lie in. */
static inline bool cw_space_is_one_row(const cw_space *space)
{
    return (cw_space_has_rows(space) ? space->grid.height.length : space->graph->rows) == 1;
}

/* The cells of a finite grid that are on the map. */
uint64_t cw_space_area(const cw_space *space);

/* Whether the cells are a map's polygons, with or without rows. */
static inline bool cw_space_is_map(const cw_space *space)
{
    return space->graph && space->graph->polygons;
}

/* The text of that map's file; empty for any other space. */
static inline const char *cw_space_map_text(const cw_space *space)
{
    return cw_space_is_map(space) ? space->graph->polygons->text : "";
}

/* The polygons that a picture has to draw in place of a grid's cells, or NULL. */
static inline const cw_polygons *cw_space_outlines(const cw_space *space)
{
    return cw_space_has_rows(space) ? NULL : space->graph->polygons;
}

/* NULL if the space has no layer of that name. */
const cw_layer *cw_space_layer(const cw_space *space, const char *name);
/* Takes the layer over, also on failure. It replaces any other of its name. */
cw_status cw_space_put_layer(cw_space *space, cw_layer *layer);

static inline bool cw_space_fits_layer(const cw_space *space, const cw_layer *layer)
{
    return layer->width == space->grid.width.length && layer->height == space->grid.height.length;
}

/* Rearranges each layer for a grid of that size. Call it before the grid itself is changed. A layer
 * that does not fit the old grid is dropped, lest it fit the new one by chance. */
cw_status cw_space_rearrange_layers(cw_space *space, int64_t width, int64_t height,
                                    cw_layer_mapping *source_of, const void *context);

#endif
