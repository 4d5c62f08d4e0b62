#include "pattern/transform.h"

#include "pattern/measure.h"
#include "pattern/rename.h"

cw_point cw_turned_point(cw_point point, cw_turn turn)
{
    const int64_t x = turn & CW_SWAP_AXES ? point.y : point.x;
    const int64_t y = turn & CW_SWAP_AXES ? point.x : point.y;
    return (cw_point){turn & CW_FLIP_X ? -x : x, turn & CW_FLIP_Y ? -y : y, point.state};
}

cw_rect cw_turned_rect(cw_rect rect, cw_turn turn)
{
    const cw_point first = cw_turned_point((cw_point){rect.x, rect.y, 0}, turn);
    const cw_point last =
        cw_turned_point((cw_point){rect.x + rect.width - 1, rect.y + rect.height - 1, 0}, turn);
    return cw_rect_union((cw_rect){first.x, first.y, 1, 1}, (cw_rect){last.x, last.y, 1, 1});
}

static cw_status turn_tree(cw_quadtree *tree, cw_turn turn)
{
    uint8_t from[CW_QUADRANTS];
    for (unsigned part = 0; part < CW_QUADRANTS; part++) {
        const cw_point to =
            cw_turned_point((cw_point){part % 2 ? 1 : -1, part / 2 ? 1 : -1, 0}, turn);
        from[2 * (to.y > 0) + (to.x > 0)] = (uint8_t)part;
    }
    const cw_renaming same = cw_renaming_identity();
    return cw_quadtree_rebuild(tree, from, same.to);
}

/* The cells go through a tree, which puts them back in reading order more cheaply than a sort. */
cw_status cw_cells_turn(const cw_cells *cells, cw_turn turn, cw_cells *turned)
{
    cw_quadtree *tree;
    CW_TRY(cw_quadtree_from_cells(cells, (cw_watcher){0}, &tree));
    cw_status status = turn_tree(tree, turn);
    if (status == CW_OK)
        status = cw_quadtree_flatten(tree, turned, (cw_watcher){0});
    cw_quadtree_free(tree);
    CW_TRY(status);
    const cw_rect wanted = cw_turned_rect(cw_cells_bounds(cells), turn);
    const cw_rect got = cw_cells_bounds(turned);
    return cw_cells_move(turned, wanted.x - got.x, wanted.y - got.y);
}

static cw_grid turned_grid(cw_grid grid, cw_turn turn)
{
    if (turn & CW_SWAP_AXES)
        grid = (cw_grid){grid.topology, grid.height, grid.width};
    if (grid.topology == CW_TORUS && !(turn & CW_FLIP_X) != !(turn & CW_FLIP_Y)) {
        grid.width.shift = -grid.width.shift;
        grid.height.shift = -grid.height.shift;
    }
    return grid;
}

static cw_status turn_in_place(cw_cells *cells, cw_turn turn)
{
    cw_cells turned = {0};
    const cw_status status = cells->strip_count > 0 ? cw_cells_turn(cells, turn, &turned) : CW_OK;
    cw_cells_replace(cells, &turned);
    return status;
}

/* How the cells of a new grid lie on the old one. */
typedef struct {
    cw_rect old_grid;
    cw_rect area; /* of the new grid, in the old coordinates after the turn */
    cw_turn turn;
} regridding;

static int64_t old_index(const void *context, int64_t column, int64_t row)
{
    const regridding *self = context;
    const cw_point flipped = cw_turned_point(
        (cw_point){self->area.x + column, self->area.y + row, 0}, self->turn & CW_TURN_180);
    const cw_point old = cw_turned_point(flipped, self->turn & CW_SWAP_AXES);
    const cw_rect grid = self->old_grid;
    return cw_rect_has(grid, old.x, old.y) ? (old.y - grid.y) * grid.width + old.x - grid.x : -1;
}

static cw_status regrid_layers(cw_space *space, cw_rect area, cw_turn turn)
{
    return cw_space_rearrange_layers(space, area.width, area.height, old_index,
                                     &(regridding){cw_grid_rect(&space->grid), area, turn});
}

static cw_status turn_flat(cw_pattern *pattern, cw_turn turn, cw_diags *diags)
{
    const bool on_grid = cw_grid_has_edges(&pattern->space.grid);
    const cw_rect box = on_grid           ? cw_grid_rect(&pattern->space.grid)
                        : pattern->framed ? pattern->frame
                                          : cw_cells_bounds(&pattern->cells);
    const cw_status status = cw_worse(turn_in_place(&pattern->cells, turn),
                                      turn_in_place(&pattern->space.outside, turn));
    CW_TRY(cw_cells_explain(status, cw_in_file(pattern->origin), diags));
    pattern->frame =
        pattern->framed ? cw_turned_rect(pattern->frame, turn) : cw_cells_bounds(&pattern->cells);
    const cw_rect from = cw_turned_rect(box, turn);
    CW_TRY(regrid_layers(&pattern->space, from, turn));
    pattern->space.grid = turned_grid(pattern->space.grid, turn);
    const cw_rect to = on_grid ? cw_grid_rect(&pattern->space.grid) : box;
    return cw_pattern_move(pattern, to.x - from.x, to.y - from.y, diags);
}

static cw_status turn_tree_in_place(cw_quadtree *tree, cw_turn turn)
{
    mpz_t before[4];
    mpz_t after[4];
    for (size_t i = 0; i < 4; i++)
        mpz_inits(before[i], after[i], NULL);
    cw_status status = cw_quadtree_bounds(tree, before);
    status = cw_worse(status, turn_tree(tree, turn));
    status = cw_worse(status, cw_quadtree_bounds(tree, after));
    mpz_sub(before[0], before[0], after[0]);
    mpz_sub(before[1], before[1], after[1]);
    if (status == CW_OK)
        status = cw_quadtree_move(tree, before[0], before[1]);
    for (size_t i = 0; i < 4; i++)
        mpz_clears(before[i], after[i], NULL);
    return status;
}

cw_status cw_pattern_turn(cw_pattern *pattern, cw_turn turn, cw_diags *diags)
{
    if (turn == 0)
        return CW_OK;
    cw_notes_turn(&pattern->notes, turn & CW_SWAP_AXES);
    if (pattern->tree && !cw_grid_has_edges(&pattern->space.grid))
        return turn_tree_in_place(pattern->tree, turn);
    CW_TRY(cw_pattern_flatten(pattern, diags));
    return turn_flat(pattern, turn, diags);
}

cw_status cw_pattern_crop(cw_pattern *pattern, cw_rect area, cw_diags *diags)
{
    CW_TRY(cw_pattern_keep_area(pattern, area));
    if (cw_grid_is_finite(&pattern->space.grid) && !cw_crop_shrinks_grid(pattern))
        return CW_OK; /* a grid that stays keeps its mask, and its place on the map */
    CW_TRY(cw_cells_crop(&pattern->space.outside, area));
    cw_notes_crop(&pattern->notes, pattern->frame, area);
    pattern->frame = area;
    if (!cw_crop_shrinks_grid(pattern))
        return CW_OK;
    CW_TRY(cw_pattern_flatten(pattern, diags));
    cw_grid grid;
    CW_TRY(cw_grid_of_size(CW_PLANE, area, diags, &grid));
    CW_TRY(regrid_layers(&pattern->space, area, 0));
    pattern->placed = false; /* the area is to fill the new grid */
    return cw_pattern_set_grid(pattern, &grid, diags);
}
