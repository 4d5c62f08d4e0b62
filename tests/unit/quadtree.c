/* Whatever is done to a tree gives what doing it to each cell does. */
#include "pattern/measure.h"
#include "pattern/rename.h"
#include "pattern/transform.h"
#include "support/bgolly.h"
#include "unit/suites.h"

typedef struct {
    cw_rect crop;
    cw_turn turn;
    int64_t dx, dy;
    cw_renaming renaming;
} edit;

static void edit_each_cell(const cw_cells *cells, const edit *how, cw_cells *edited)
{
    cw_point *points = calloc(cells->state_count + 1, sizeof *points);
    size_t count = 0;
    cw_rect before = {0};
    const cw_rect area = cw_rect_overlap(cw_cells_bounds(cells), how->crop);
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            const uint8_t state = how->renaming.to[cw_cells_at(cells, x, y)];
            if (state == 0)
                continue;
            points[count++] = cw_turned_point((cw_point){x, y, state}, how->turn);
            before = cw_rect_union(before, (cw_rect){x, y, 1, 1});
        }
    }
    ck_assert_int_eq(cw_cells_append_points(edited, points, count), CW_OK);
    const cw_rect after = cw_cells_bounds(edited);
    ck_assert_int_eq(
        cw_cells_move(edited, before.x - after.x + how->dx, before.y - after.y + how->dy), CW_OK);
    free(points);
}

static void edit_whole(cw_pattern *pattern, const edit *how)
{
    cw_diags diags = {0};
    must_succeed(cw_pattern_rename(pattern, &how->renaming, &diags), &diags);
    must_succeed(cw_pattern_crop(pattern, how->crop, &diags), &diags);
    must_succeed(cw_pattern_turn(pattern, how->turn, &diags), &diags);
    must_succeed(cw_pattern_move(pattern, how->dx, how->dy, &diags), &diags);
}

START_TEST(edits_of_trees_and_of_flat_cells_agree)
{
    chance dice = chance_for(_i);
    cw_pattern patterns[3]; /* flat, a tree, and what both should become */
    random_pattern(&dice, &(cw_grid){0}, 2 + below(&dice, 4), &patterns[0]);
    cw_pattern_init(&patterns[1]);
    cw_pattern_init(&patterns[2]);
    ck_assert_int_eq(cw_quadtree_from_cells(&patterns[0].cells, (cw_watcher){0}, &patterns[1].tree),
                     CW_OK);
    edit how = {cw_rect_grown(cw_cells_bounds(&patterns[0].cells), 1 - (int)below(&dice, 4)),
                _i % CW_TURNS, ((int64_t)below(&dice, 99) - 49) * (_i % 3 ? 1 : 123456789012345),
                (int64_t)below(&dice, 99) - 49, cw_renaming_identity()};
    how.renaming.to[2] = below(&dice, 4);
    edit_each_cell(&patterns[0].cells, &how, &patterns[2].cells);

    char *expected = written_as(&cw_format_summary, &patterns[2]);
    for (size_t i = 0; i < 2; i++) {
        edit_whole(&patterns[i], &how);
        char *summary = written_as(&cw_format_summary, &patterns[i]);
        ck_assert_str_eq(summary, expected);
        ck_assert((patterns[i].tree != NULL) == (i == 1));
        flatten(&patterns[i]);
        assert_same_cells(&patterns[2].cells, &patterns[i].cells, i ? "tree" : "flat");
        free(summary);
    }
    free(expected);
    for (size_t i = 0; i < CW_COUNT(patterns); i++)
        cw_pattern_clear(&patterns[i]);
}
END_TEST

Suite *quadtree_suite(void)
{
    TCase *group;
    Suite *suite = new_suite("quadtrees", &group);
    tcase_add_loop_test(group, edits_of_trees_and_of_flat_cells_agree, 0, 6 * CW_TURNS);
    return suite;
}
