/* The key `layers`: for each name a file, or a matrix that is written out. They are read when a
 * case is run, since only then is its grid settled. */
#include <stdlib.h>

#include "format/layers.h"
#include "format/raster/raster.h"
#include "os/path.h"
#include "verify/suite/reader.h"

static cw_status read_file(const cw_suite_reader *reader, const cw_yaml *node, const char *name,
                           cw_pattern *start)
{
    CW_TRY(cw_suite_expect_text(reader, node, "a layer's file"));
    char *path = cw_path_join(reader->suite->folder, node->text.at);
    const cw_status status = path ? cw_load_layer(start, name, path, reader->diags) : CW_ERR_MEMORY;
    free(path);
    return status;
}

static cw_status read_row(const cw_suite_reader *reader, const cw_yaml *row, cw_layer *layer)
{
    if (row->item_count != (size_t)layer->width)
        return cw_suite_refuse(reader, row, "this row is not a list as long as the first");
    for (size_t x = 0; x < row->item_count; x++) {
        double value;
        CW_TRY(cw_suite_expect_text(reader, row->items[x], "a number"));
        if (!cw_raster_number(row->items[x]->text, &value))
            return cw_suite_refuse(reader, row->items[x], "this is not a number");
        CW_TRY(cw_layer_append(layer, &value, 1));
    }
    return CW_OK;
}

/* A list of rows, or one row. */
static cw_status read_list(const cw_suite_reader *reader, const cw_yaml *list, const char *name,
                           cw_pattern *start)
{
    const bool is_one_row = list->items[0]->item_count == 0;
    const size_t width = is_one_row ? list->item_count : list->items[0]->item_count;
    const size_t height = is_one_row ? 1 : list->item_count;
    cw_layer *layer = cw_layer_create(name, reader->suite->path, (int64_t)width, (int64_t)height);
    cw_status status = layer ? CW_OK : CW_ERR_MEMORY;
    for (size_t y = 0; status == CW_OK && y < height; y++)
        status = read_row(reader, is_one_row ? list : list->items[y], layer);
    if (status == CW_OK)
        return cw_add_layer(start, layer, reader->diags);
    cw_layer_release(layer);
    return status;
}

static cw_status read_layer(const cw_suite_reader *reader, const cw_yaml *node, const char *name,
                            cw_pattern *start)
{
    if (node->item_count > 0)
        return read_list(reader, node, name, start);
    CW_TRY(node->type == YAML_MAPPING_NODE
               ? cw_suite_expect_keys(reader, node, "a layer", (const char *[]){"file", NULL})
               : cw_suite_expect_text(reader, node, "a layer"));
    if (node->field_count > 0)
        return read_file(reader, node->fields[0].value, name, start);
    if (node->text.length == 0)
        return cw_suite_refuse(reader, node, "the layer has no numbers");
    if (!cw_slice_has(node->text, '\n') && !cw_slice_only(node->text, "0123456789eE+-.,; \t[]"))
        return read_file(reader, node, name, start);
    cw_source *source;
    CW_TRY(cw_suite_inner_source(reader, node, &source));
    const cw_status status = cw_read_layer(start, name, source, reader->diags);
    cw_source_free(source);
    return status;
}

/* Skips the layers that the start has already. */
static cw_status read_layers(const cw_suite_reader *reader, const cw_yaml *mapping,
                             cw_pattern *start)
{
    for (size_t i = 0; mapping && i < mapping->field_count; i++) {
        const cw_field field = mapping->fields[i];
        CW_TRY(cw_suite_expect_text(reader, field.key, "a layer's name"));
        if (!cw_space_layer(&start->space, field.key->text.at))
            CW_TRY(read_layer(reader, field.value, field.key->text.at, start));
    }
    return CW_OK;
}

cw_status cw_suite_give_layers(const cw_suite *suite, cw_case *tested, cw_diags *diags)
{
    const cw_suite_reader reader = {suite, .diags = diags};
    if (!tested->has_start)
        return CW_OK;
    CW_TRY(read_layers(&reader, tested->settings.layers, &tested->start.pattern));
    return read_layers(&reader, tested->settings.suite_layers, &tested->start.pattern);
}
