/* Cells as a tree of squares in which equal squares are stored once, as macrocell files have them.
 * It can hold patterns that are far too large to list, so nothing here expands it but flattening.
 *
 * A node of level L is a square of side 2^L. As in Golly, the root's top-left cell is at
 * (-2^(L-1), -2^(L-1) + 1). */
#ifndef CW_PATTERN_QUADTREE_QUADTREE_H
#define CW_PATTERN_QUADTREE_QUADTREE_H

#include "base/intern.h"
#include "base/number.h"
#include "base/watcher.h"
#include "pattern/cells.h"

/* 0 is empty space, on any level. On level 0, which is a single cell, the number is the state.
 * A node's number is always higher than those of the nodes in it. */
typedef uint32_t cw_quad;

enum { CW_QUAD_NW, CW_QUAD_NE, CW_QUAD_SW, CW_QUAD_SE, CW_QUADRANTS };

typedef struct {
    cw_quad parts[CW_QUADRANTS];
    uint32_t level;
} cw_quad_node;

typedef struct {
    cw_interner nodes; /* node n is record n - 1 */
    cw_quad root;
    unsigned level;   /* at least 1 */
    cw_status status; /* after a failure, cw_quad_make gives only empty space */
} cw_quadtree;

enum { CW_NODES_BETWEEN_POLLS = 4096 }; /* of a watcher */

static inline size_t cw_quadtree_bytes(const cw_quadtree *tree)
{
    return tree->nodes.count * sizeof(cw_quad_node) +
           tree->nodes.slot_count * sizeof(cw_intern_slot);
}

/* An empty tree, or NULL without memory. */
cw_quadtree *cw_quadtree_create(void);
cw_quadtree *cw_quadtree_copy(const cw_quadtree *tree);
void cw_quadtree_free(cw_quadtree *tree);

/* The one node on `level` that has these parts; it is added if it is new. */
cw_quad cw_quad_make(cw_quadtree *tree, unsigned level, const cw_quad parts[CW_QUADRANTS]);

/* A copy, since making a node may move the others. */
static inline cw_quad_node cw_quad_get(const cw_quadtree *tree, cw_quad node)
{
    return node ? *(const cw_quad_node *)cw_interned(&tree->nodes, node - 1)
                : (cw_quad_node){{0}, 0};
}

/* Between a node on a low level and its cells, row by row. */
cw_quad cw_quad_from_cells(cw_quadtree *tree, unsigned level, const uint8_t *cells);
void cw_quad_to_cells(const cw_quadtree *tree, unsigned level, cw_quad node, uint8_t *cells);

/* A patch is the 8x8 cells of a node of level 3. */
enum { CW_PATCH_LEVEL = 3, CW_PATCH_SIDE = 8, CW_PATCH_CELLS = 64 };

/* Adds or removes empty space round the root, to bring the root as near to `level` as can be. */
void cw_quadtree_resize(cw_quadtree *tree, unsigned level);
/* The middle quarter of a node, a level down. */
cw_quad cw_quad_centre(cw_quadtree *tree, cw_quad node);

/* flat.c. Both can be stopped. Flattening fails as cw_cells_append does, and may take for ever
 * unless the population has been checked. */
cw_status cw_quadtree_from_cells(const cw_cells *cells, cw_watcher watcher, cw_quadtree **out);
cw_status cw_quadtree_flatten(cw_quadtree *tree, cw_cells *cells, cw_watcher watcher);

/* measure.c. `counts` and `bounds` are as in cw_summary; the first two calls need them set to 0. */
cw_status cw_quadtree_headcount(const cw_quadtree *tree, mpz_t counts[]);
cw_status cw_quadtree_bounds(const cw_quadtree *tree, mpz_t bounds[]);
cw_status cw_quadtree_digest(const cw_quadtree *tree, mpz_t bounds[], uint64_t *digest);
unsigned cw_quadtree_highest_state(const cw_quadtree *tree);

/* edit.c. These fail only for memory. */
cw_status cw_quadtree_move(cw_quadtree *tree, const mpz_t dx, const mpz_t dy);
cw_status cw_quadtree_crop(cw_quadtree *tree, cw_rect area);
/* Drops the nodes that the root does not lead to, and the empty space round it. */
cw_status cw_quadtree_tidy(cw_quadtree *tree);
/* Part i of every node becomes what part `from[i]` was, and state s becomes `states[s]`. */
cw_status cw_quadtree_rebuild(cw_quadtree *tree, const uint8_t from[CW_QUADRANTS],
                              const uint8_t states[CW_MAX_STATES]);

#endif
