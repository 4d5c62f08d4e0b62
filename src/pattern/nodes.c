/* What differs when a pattern's cells are the nodes of a graph, such as the polygons of a map. */
#include <inttypes.h>

#include "pattern/pattern.h"

cw_status cw_pattern_set_graph(cw_pattern *pattern, cw_graph *graph, const uint8_t states[],
                               cw_diags *diags)
{
    cw_graph_release(pattern->space.graph);
    pattern->space.graph = graph;
    CW_TRY(cw_grid_of_size(CW_PLANE, (cw_rect){0, 0, graph->width, graph->height}, diags,
                           &pattern->space.grid));
    pattern->frame = cw_grid_rect(&pattern->space.grid);
    pattern->framed = true;
    pattern->space.grid_assumed = false;
    return cw_pattern_set_node_states(pattern, states, graph->count, diags);
}

cw_status cw_pattern_set_neighbor_lists(cw_pattern *pattern, const uint8_t states[], size_t count,
                                        const uint64_t starts[], const int64_t neighbors[],
                                        cw_diags *diags)
{
    cw_graph *graph;
    CW_TRY(cw_graph_of_lists(count, starts, neighbors, diags, &graph));
    CW_TRY(cw_pattern_set_graph(pattern, graph, states, diags));
    cw_pattern_frame_as_array(pattern, pattern->frame);
    return CW_OK;
}

size_t cw_pattern_node_states(const cw_pattern *pattern, uint8_t states[], size_t room)
{
    const cw_graph *graph = pattern->space.graph;
    if (graph && room >= graph->count)
        cw_graph_from_cells(graph, &pattern->cells, pattern->frame, states);
    return graph ? graph->count : 0;
}

cw_status cw_pattern_set_node_states(cw_pattern *pattern, const uint8_t states[], size_t count,
                                     cw_diags *diags)
{
    const cw_graph *graph = pattern->space.graph;
    if (count != graph->count)
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "the map has %zu features, and %zu states are given", graph->count, count);
    cw_cells_clear(&pattern->cells);
    return cw_graph_to_cells(graph, states, pattern->frame, &pattern->cells);
}

cw_status cw_pattern_locate_node(const cw_pattern *pattern, int64_t number, int64_t first,
                                 cw_diags *diags, cw_point *cell)
{
    const cw_graph *graph = pattern->space.graph;
    const cw_place place = cw_in_file(pattern->origin);
    if (!graph)
        return cw_error(diags, CW_DIAG_USAGE, place,
                        "one number names a feature of a map, but a cell of a grid needs x and y");
    if (number < first || (uint64_t)(number - first) >= graph->count)
        return cw_error(
            diags, CW_DIAG_OUTSIDE_GRID, place,
            "there is no %s %" PRId64 ": they are numbered from %" PRId64 " to %" PRId64,
            graph->polygons ? "feature" : "cell", number, first, first + (int64_t)graph->count - 1);
    const int64_t index = graph->places[number - first];
    *cell = (cw_point){pattern->frame.x + index % graph->width,
                       pattern->frame.y + index / graph->width, 0};
    return CW_OK;
}

cw_status cw_pattern_need_grid(const cw_pattern *pattern, const char *what, cw_diags *diags)
{
    if (cw_space_has_rows(&pattern->space))
        return CW_OK;
    if (!cw_space_outlines(&pattern->space))
        return cw_error(diags, CW_DIAG_UNSUITABLE, CW_NOWHERE,
                        "%s needs rows and columns, and a graph has none", what);
    cw_error(diags, CW_DIAG_UNSUITABLE, cw_in_file(pattern->origin),
             "%s needs rows and columns, and this map is not a full lattice of equal squares",
             what);
    return cw_remedy(diags,
                     "it can be run, rendered, and written as geojson, summary or populations");
}

const char *cw_pattern_kind_of_space(const cw_pattern *pattern)
{
    if (pattern->space.graph)
        return cw_space_is_map(&pattern->space) ? "map" : "graph";
    return pattern->notes.raster && pattern->notes.raster->georeference.is_known ? "raster"
                                                                                 : "grid";
}

cw_tiling cw_pattern_tiling(const cw_pattern *pattern, const cw_rule *rule)
{
    return cw_space_has_rows(&pattern->space) ? cw_rule_stencil(rule)->tiling : CW_SQUARES;
}

cw_cell_name cw_pattern_name_cell(const cw_pattern *pattern, int64_t x, int64_t y)
{
    cw_cell_name name;
    const int length = sprintf(name.text, "%" PRId64 ",%" PRId64, x, y);
    if (cw_space_outlines(&pattern->space))
        sprintf(name.text, "feature %" PRId64, x - pattern->frame.x + 1);
    else if (!cw_space_has_rows(&pattern->space))
        sprintf(name.text, "index %" PRId64, x - pattern->frame.x);
    else if (pattern->framed && cw_rect_has(pattern->frame, x, y))
        sprintf(name.text + length, " (row %" PRId64 ", column %" PRId64 ")",
                y - pattern->frame.y + 1, x - pattern->frame.x + 1);
    return name;
}
