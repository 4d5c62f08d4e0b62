/* A page is a copy of workbench.html, and after that the work that it opens with. `Work` in
 * src/browser/shared.js says what that holds. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "format/holdings.h"
#include "os/gzip.h"
#include "os/path.h"
#include "os/stream.h"
#include "picture/framing.h"
#include "picture/page/page.h"
#include "world/describe.h"
#include "world/save.h"

enum { MOST_WORK_BYTES = 1 << 26 };
/* The page's coordinates are doubles, with bits to spare for places inside a cell. */
#define FURTHEST (INT64_C(1) << 40)

static cw_status read_workbench(const cw_render_options *options, cw_diags *diags,
                                cw_buffer *workbench)
{
    char *path = options->workbench ? strdup(options->workbench)
                                    : cw_path_join(options->data_folder, "workbench.html");
    if (!path)
        return CW_ERR_MEMORY;
    const bool is_built = cw_path_is_file(path);
    const cw_status status =
        is_built ? cw_file_read(path, diags, workbench)
                 : cw_error(diags, CW_DIAG_NOT_BUILT_IN, cw_in_file(path),
                            "cellwright was built without this file, so it writes only pictures");
    free(path);
    return is_built
               ? status
               : cw_remedy(diags, "'make' builds it if clang, lld, wasi-libc and CodeMirror are "
                                  "installed; './quickstart' installs them");
}

static json_t *layer_json(const cw_layer *layer)
{
    cw_text_builder builder;
    if (cw_text_begin(&builder) != CW_OK)
        return NULL;
    for (size_t i = 0; i < layer->count; i++)
        cw_fprintf(builder.stream, "%.17g%c", cw_layer_value(layer, i),
                   (i + 1) % (size_t)layer->width == 0 ? '\n' : ',');
    char *text;
    json_t *matrix = cw_text_end(&builder, &text) == CW_OK ? json_string(text) : NULL;
    free(text);
    return matrix;
}

static json_t *layers_json(const cw_space *space)
{
    json_t *layers = json_object();
    for (size_t i = 0; i < space->layer_count; i++)
        layers = cw_json_put(layers, space->layers[i]->name, layer_json(space->layers[i]));
    return layers;
}

/* In a format that holds the whole run. What that format would warn of is in the page beside it. */
static cw_status write_pattern(cw_world *world, cw_diags *diags, char **text)
{
    const cw_pattern *pattern = cw_world_pattern(world);
    const cw_save_options options = {.format = cw_format_for_cells(pattern)};
    cw_diags said = {0};
    const cw_status status = cw_save_as_text(cw_world_loaded(world), &options, &said, text);
    if (status != CW_OK)
        cw_diags_move(diags, &said);
    cw_diags_clear(&said);
    return status;
}

static cw_status choose_view(cw_pattern *pattern, const cw_render_options *options, cw_diags *diags,
                             cw_rect *view)
{
    *view = options->crop;
    CW_TRY(options->busy ? cw_pattern_flatten(pattern, diags) : CW_OK);
    CW_TRY(options->busy ? cw_busy_bounds(&pattern->cells, view) : CW_OK);
    if (cw_rect_is_empty(*view) ||
        cw_rect_covers((cw_rect){-FURTHEST, -FURTHEST, 2 * FURTHEST, 2 * FURTHEST}, *view))
        return CW_OK;
    return cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE, "a page shows no cell further out than 2^40");
}

static cw_status describe_work(cw_world *world, const char *origin,
                               const cw_render_options *options, cw_diags *diags, char **work)
{
    cw_pattern *pattern = cw_world_pattern(world);
    const cw_rule *rule = cw_world_rule(world);
    cw_appearance appearance;
    cw_rect view;
    char *cells;
    CW_TRY(cw_render_appearance(rule, options, diags, &appearance));
    CW_TRY(choose_view(pattern, options, diags, &view));
    CW_TRY(write_pattern(world, diags, &cells));
    *work = cw_json_dump(
        json_pack("{so so so so so so sf}", "file",
                  cw_json_text(cw_slice_of(origin && origin[0] != '<' ? cw_path_name(origin) : "")),
                  "pattern", cw_json_text(cw_slice_of(cells)), "attribute",
                  cw_json_text_or_null(pattern->notes.attribute), "rule",
                  cw_rule_json(rule, &appearance), "layers", layers_json(&pattern->space), "view",
                  cw_rect_is_empty(view) ? json_null() : cw_rect_json(view), "speed",
                  1000 * CW_MIN(mpz_get_d(options->every), 1e9) / CW_MAX(options->delay, 1)));
    free(cells);
    if (*work && strlen(*work) > MOST_WORK_BYTES)
        return cw_error(diags, CW_DIAG_LIMIT, cw_in_file(origin),
                        "with its rule and layers this is more than %d MiB of text, the limit of a "
                        "page",
                        MOST_WORK_BYTES >> 20);
    return *work ? CW_OK : CW_ERR_MEMORY;
}

static void put_base64(cw_slice bytes, FILE *stream)
{
    for (size_t at = 0; at < bytes.length; at += 3) {
        const size_t count = CW_MIN(bytes.length - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(uint8_t)bytes.at[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            fputc(i <= count ? cw_base64_digits[group >> (18 - 6 * i) & 63] : '=', stream);
    }
}

/* As base64, no text of the user's can be taken for markup. */
static cw_status write_page(cw_slice workbench, const char *work, FILE *stream)
{
    cw_buffer packed = {0};
    CW_TRY(cw_deflate(cw_slice_of(work), &packed));
    fwrite(workbench.at, 1, workbench.length, stream);
    fputs("<script type=\"text/plain\" id=\"work\">", stream);
    put_base64(cw_buffer_slice(&packed), stream);
    fputs("</script>\n", stream);
    free(packed.bytes);
    return CW_OK;
}

cw_status cw_write_workbench(cw_world *start, const cw_render_options *options, cw_diags *diags,
                             FILE *stream)
{
    cw_buffer workbench = {0};
    cw_world *world = NULL;
    char *work = NULL;
    const cw_pattern *pattern = cw_world_pattern(start);
    cw_status status = read_workbench(options, diags, &workbench);
    status = status == CW_OK ? cw_world_sync(start, diags) : status;
    if (status == CW_OK)
        status =
            cw_world_create(cw_world_automaton(start), pattern, &options->stepping, diags, &world);
    status = status == CW_OK ? cw_world_reach(world, options->steps, diags) : status;
    status =
        status == CW_OK ? describe_work(world, pattern->origin, options, diags, &work) : status;
    status = status == CW_OK ? write_page(cw_buffer_slice(&workbench), work, stream) : status;
    free(work);
    cw_world_free(world);
    free(workbench.bytes);
    return status;
}
