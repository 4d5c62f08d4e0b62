/* Between trees and flat cells. Both ways go a row of nodes at a time, in reading order. */
#include <stdlib.h>
#include <string.h>

#include "pattern/measure.h"
#include "pattern/quadtree/quadtree.h"

/* The largest tree whose every cell has an int64_t for its place. */
enum { WIDEST_LEVEL = 62 };

/* A node and its place, counted in nodes of its own level from the root's top-left. */
typedef struct {
    int64_t column, row;
    cw_quad node;
} placed;

typedef struct {
    placed *items;
    size_t count, capacity;
} placed_list;

static cw_status add(placed_list *list, placed item)
{
    if (item.node == 0)
        return CW_OK;
    CW_TRY(CW_RESERVE(list->items, list->capacity, list->count + 1));
    list->items[list->count++] = item;
    return CW_OK;
}

static cw_point corner_of(const cw_quadtree *tree)
{
    const int64_t half = (int64_t)1 << (tree->level - 1);
    return (cw_point){-half, -half + 1, 0};
}

typedef struct {
    cw_quadtree *tree;
    const cw_cells *cells;
    cw_watcher watcher;
    placed_list nodes;
} builder;

static cw_status add_patch(void *context, cw_rect used)
{
    builder *self = context;
    if (self->nodes.count % CW_NODES_BETWEEN_POLLS == 0 && !cw_go_on(&self->watcher, 0))
        return CW_ERR_STOPPED;
    const cw_point corner = corner_of(self->tree);
    const int64_t column = (used.x - corner.x) / CW_PATCH_SIDE;
    const int64_t row = (used.y - corner.y) / CW_PATCH_SIDE;
    uint8_t patch[CW_PATCH_CELLS];
    for (int64_t y = 0; y < CW_PATCH_SIDE; y++)
        cw_cells_row(self->cells, corner.x + column * CW_PATCH_SIDE,
                     corner.y + row * CW_PATCH_SIDE + y, CW_PATCH_SIDE, patch + y * CW_PATCH_SIDE);
    return add(&self->nodes,
               (placed){column, row, cw_quad_from_cells(self->tree, CW_PATCH_LEVEL, patch)});
}

static int by_parent_column(const void *first, const void *second)
{
    const placed *a = first;
    const placed *b = second;
    return (a->column / 2 > b->column / 2) - (a->column / 2 < b->column / 2);
}

/* Replaces the nodes by their parents, which are on `level`. Both are in reading order. */
static cw_status join_nodes(builder *self, unsigned level)
{
    placed *items = self->nodes.items;
    size_t parents = 0;
    for (size_t next = 0, end = 0; next < self->nodes.count;) {
        while (end < self->nodes.count && items[end].row / 2 == items[next].row / 2)
            end++;
        qsort(items + next, end - next, sizeof *items, by_parent_column);
        while (next < end) {
            const placed first = items[next];
            cw_quad parts[CW_QUADRANTS] = {0};
            for (; next < end && items[next].column / 2 == first.column / 2; next++)
                parts[items[next].row % 2 * 2 + items[next].column % 2] = items[next].node;
            items[parents++] =
                (placed){first.column / 2, first.row / 2, cw_quad_make(self->tree, level, parts)};
            if (parents % CW_NODES_BETWEEN_POLLS == 0 && !cw_go_on(&self->watcher, 0))
                return CW_ERR_STOPPED;
        }
    }
    self->nodes.count = parents;
    return CW_OK;
}

static cw_status build(builder *self)
{
    cw_quadtree *tree = self->tree;
    const cw_rect bounds = cw_cells_bounds(self->cells);
    for (tree->level = CW_PATCH_LEVEL; tree->level < WIDEST_LEVEL; tree->level++) {
        const cw_point corner = corner_of(tree);
        if (cw_rect_covers((cw_rect){corner.x, corner.y, -2 * corner.x, -2 * corner.x}, bounds))
            break;
    }
    const cw_rect first = {corner_of(tree).x, corner_of(tree).y, CW_PATCH_SIDE, CW_PATCH_SIDE};
    CW_TRY(cw_cells_visit_zones(self->cells, first, add_patch, self));
    for (unsigned level = CW_PATCH_LEVEL + 1; self->nodes.count > 0 && level <= tree->level;
         level++)
        CW_TRY(join_nodes(self, level));
    tree->root = self->nodes.count > 0 ? self->nodes.items[0].node : 0;
    return tree->status;
}

cw_status cw_quadtree_from_cells(const cw_cells *cells, cw_watcher watcher, cw_quadtree **out)
{
    cw_quadtree *tree = cw_quadtree_create();
    builder self = {tree, cells, .watcher = watcher};
    const cw_status status = tree ? build(&self) : CW_ERR_MEMORY;
    free(self.nodes.items);
    if (status != CW_OK)
        cw_quadtree_free(tree);
    *out = status == CW_OK ? tree : NULL;
    return status;
}

typedef struct {
    const cw_quadtree *tree;
    cw_cells *cells;
    cw_watcher watcher;
    size_t unwatched;                   /* patches since it was asked */
    placed_list rows[WIDEST_LEVEL + 1]; /* the row of nodes in hand on each level */
    uint8_t *patches;
    size_t patch_capacity;
} flattener;

static cw_status append_patches(flattener *self)
{
    const placed_list *row = &self->rows[CW_PATCH_LEVEL];
    const cw_point corner = corner_of(self->tree);
    self->unwatched += row->count;
    if (self->unwatched >= CW_NODES_BETWEEN_POLLS) {
        self->unwatched = 0;
        if (!cw_go_on(&self->watcher, 0))
            return CW_ERR_STOPPED;
    }
    CW_TRY(CW_RESERVE(self->patches, self->patch_capacity, row->count * CW_PATCH_CELLS));
    for (size_t i = 0; i < row->count; i++)
        cw_quad_to_cells(self->tree, CW_PATCH_LEVEL, row->items[i].node,
                         self->patches + i * CW_PATCH_CELLS);
    for (int64_t y = 0; y < CW_PATCH_SIDE; y++)
        for (size_t i = 0; i < row->count; i++)
            CW_TRY(cw_cells_append(self->cells, corner.x + row->items[i].column * CW_PATCH_SIDE,
                                   corner.y + row->items[i].row * CW_PATCH_SIDE + y,
                                   self->patches + i * CW_PATCH_CELLS + y * CW_PATCH_SIDE,
                                   CW_PATCH_SIDE));
    return CW_OK;
}

static cw_status append_row(flattener *self, unsigned level)
{
    const placed_list *row = &self->rows[level];
    if (row->count == 0 || level == CW_PATCH_LEVEL)
        return row->count ? append_patches(self) : CW_OK;
    placed_list *halves = &self->rows[level - 1];
    for (int64_t down = 0; down < 2; down++) {
        halves->count = 0;
        for (size_t i = 0; i < row->count; i++) {
            const placed whole = row->items[i];
            const cw_quad_node record = cw_quad_get(self->tree, whole.node);
            for (int64_t across = 0; across < 2; across++)
                CW_TRY(add(halves, (placed){2 * whole.column + across, 2 * whole.row + down,
                                            record.parts[2 * down + across]}));
        }
        CW_TRY(append_row(self, level - 1));
    }
    return CW_OK;
}

cw_status cw_quadtree_flatten(cw_quadtree *tree, cw_cells *cells, cw_watcher watcher)
{
    cw_quadtree_resize(tree, CW_PATCH_LEVEL);
    CW_TRY(tree->status);
    if (tree->level > WIDEST_LEVEL)
        return CW_ERR_LIMIT;
    flattener self = {.tree = tree, .cells = cells, .watcher = watcher};
    cw_status status = add(&self.rows[tree->level], (placed){0, 0, tree->root});
    if (status == CW_OK)
        status = append_row(&self, tree->level);
    for (size_t level = 0; level < CW_COUNT(self.rows); level++)
        free(self.rows[level].items);
    free(self.patches);
    return status;
}
