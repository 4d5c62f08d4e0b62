/* What differs between the two forms of a pattern's cells: flat, and as a tree. */
#include <string.h>

#include "pattern/measure.h"
#include "pattern/summary.h"

cw_status cw_pattern_copy_cells(cw_pattern *copy, const cw_pattern *pattern)
{
    if (!pattern->tree)
        return cw_cells_copy(&copy->cells, &pattern->cells);
    copy->tree = cw_quadtree_copy(pattern->tree);
    return copy->tree ? CW_OK : CW_ERR_MEMORY;
}

void cw_pattern_drop_cells(cw_pattern *pattern)
{
    cw_cells_clear(&pattern->cells);
    cw_quadtree_free(pattern->tree);
    pattern->tree = NULL;
}

unsigned cw_pattern_highest_state(const cw_pattern *pattern)
{
    return pattern->tree ? cw_quadtree_highest_state(pattern->tree)
                         : cw_cells_highest_state(&pattern->cells);
}

size_t cw_pattern_cell_bytes(const cw_pattern *pattern)
{
    return cw_cells_bytes(&pattern->cells) + (pattern->tree ? cw_quadtree_bytes(pattern->tree) : 0);
}

cw_status cw_pattern_count_unlisted(const cw_pattern *pattern, size_t *count)
{
    int64_t population = 0;
    CW_TRY(pattern->tree ? cw_pattern_population(pattern, &population) : CW_OK);
    *count = (size_t)population;
    return population > (int64_t)CW_MAX_EXPANDED_CELLS ? CW_ERR_LIMIT : CW_OK;
}

cw_status cw_pattern_make_flat(cw_pattern *pattern, cw_watcher watcher)
{
    if (!pattern->tree)
        return CW_OK;
    const cw_status status = cw_quadtree_flatten(pattern->tree, &pattern->cells, watcher);
    if (status != CW_OK) {
        cw_cells_clear(&pattern->cells);
        return status;
    }
    cw_quadtree_free(pattern->tree);
    pattern->tree = NULL;
    return CW_OK;
}

cw_status cw_pattern_make_tree(cw_pattern *pattern, cw_watcher watcher)
{
    CW_TRY(pattern->tree ? CW_OK
                         : cw_quadtree_from_cells(&pattern->cells, watcher, &pattern->tree));
    cw_cells_clear(&pattern->cells);
    return CW_OK;
}

cw_status cw_pattern_refuse_size(const cw_pattern *pattern, cw_diags *diags)
{
    cw_cells_explain(CW_ERR_LIMIT, cw_in_file(pattern->origin), diags);
    return pattern->tree ? cw_advise(diags, CW_ADVICE_KEEP_TREE, NULL) : CW_ERR_LIMIT;
}

static cw_status refuse_population(const cw_pattern *pattern, cw_diags *diags)
{
    cw_summary summary;
    cw_status status = cw_pattern_summarise(pattern, &summary);
    if (status == CW_OK) {
        cw_error(diags, CW_DIAG_LIMIT, cw_in_file(pattern->origin),
                 "the pattern has %.*s live cells, and at most %lu can be held one by one",
                 (int)strcspn(summary.digest, ":"), summary.digest, CW_MAX_EXPANDED_CELLS);
        status = cw_advise(diags, CW_ADVICE_KEEP_TREE, NULL);
    }
    cw_summary_clear(&summary);
    return status;
}

cw_status cw_pattern_flatten(cw_pattern *pattern, cw_diags *diags)
{
    const cw_status counted = cw_pattern_count_unlisted(pattern, &(size_t){0});
    CW_TRY(counted == CW_ERR_LIMIT ? refuse_population(pattern, diags) : counted);
    const cw_status status = cw_pattern_make_flat(pattern, (cw_watcher){0});
    return status == CW_ERR_LIMIT ? cw_pattern_refuse_size(pattern, diags) : status;
}

cw_status cw_pattern_move_cells(cw_pattern *pattern, int64_t dx, int64_t dy)
{
    if (!pattern->tree)
        return cw_cells_move(&pattern->cells, dx, dy);
    mpz_t across;
    mpz_t down;
    mpz_inits(across, down, NULL);
    cw_number_set_int64(across, dx);
    cw_number_set_int64(down, dy);
    const cw_status status = cw_quadtree_move(pattern->tree, across, down);
    mpz_clears(across, down, NULL);
    return status;
}

cw_status cw_pattern_keep_area(cw_pattern *pattern, cw_rect area)
{
    return pattern->tree ? cw_quadtree_crop(pattern->tree, area)
                         : cw_cells_crop(&pattern->cells, area);
}

cw_status cw_pattern_rename_live(cw_pattern *pattern, const uint8_t to[CW_MAX_STATES])
{
    static const uint8_t in_place[] = {CW_QUAD_NW, CW_QUAD_NE, CW_QUAD_SW, CW_QUAD_SE};
    return pattern->tree ? cw_quadtree_rebuild(pattern->tree, in_place, to)
                         : cw_cells_rename(&pattern->cells, to);
}
