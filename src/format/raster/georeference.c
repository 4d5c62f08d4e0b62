#include "format/raster/georeference.h"

#include <math.h>
#include <stdlib.h>

#include "os/output.h"
#include "os/path.h"

enum { WGS_84 = 4326, UTM_NORTH = 32600, UTM_SOUTH = 32700, UTM_ZONES = 60 };

#define WGS_84_NAME "GEOGCS[\"GCS_WGS_1984\""
#define UTM_NAME "PROJCS[\"WGS_1984_UTM_Zone_"
#define WGS_84_TEXT \
    WGS_84_NAME ",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\",6378137.0,298.257223563]]," \
                "PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]]"

/* An area of the frame's own size keeps the frame's place on the map, even if the cells were
 * moved. */
bool cw_raster_window(const cw_pattern *pattern, cw_rect area, cw_rect *window)
{
    const cw_raster_notes *notes = pattern->notes.raster;
    const cw_rect frame = pattern->frame;
    *window = (cw_rect){notes->window.x, notes->window.y, area.width, area.height};
    if (area.width != frame.width || area.height != frame.height) {
        window->x += area.x - frame.x;
        window->y += area.y - frame.y;
    }
    return !notes->is_turned && frame.width == notes->window.width &&
           frame.height == notes->window.height;
}

cw_georeference cw_georeference_moved(cw_georeference place, double columns, double rows)
{
    place.x += columns * place.across_x + rows * place.down_x;
    place.y += columns * place.across_y + rows * place.down_y;
    return place;
}

cw_georeference cw_georeference_of(const cw_pattern *pattern, cw_rect area)
{
    cw_rect window;
    if (!pattern->notes.raster || !cw_raster_window(pattern, area, &window))
        return (cw_georeference){0};
    return cw_georeference_moved(pattern->notes.raster->georeference, (double)window.x,
                                 (double)window.y);
}

bool cw_georeferences_agree(cw_georeference a, cw_georeference b, int64_t width, int64_t height)
{
    const double slack =
        CW_MIN(fabs(a.across_x) + fabs(a.across_y), fabs(a.down_x) + fabs(a.down_y)) / 100;
    for (int corner = 0; corner < 4; corner++) {
        const double columns = corner % 2 ? (double)width : 0;
        const double rows = corner / 2 ? (double)height : 0;
        const cw_georeference one = cw_georeference_moved(a, columns, rows);
        const cw_georeference other = cw_georeference_moved(b, columns, rows);
        if (!(fabs(one.x - other.x) <= slack && fabs(one.y - other.y) <= slack))
            return false;
    }
    return true;
}

cw_status cw_set_projection(cw_pattern *pattern, unsigned epsg)
{
    const unsigned zone = epsg % 100;
    const bool is_south = epsg - zone == UTM_SOUTH;
    if (epsg == WGS_84)
        return cw_copy_string(&pattern->notes.projection, WGS_84_TEXT);
    if ((epsg - zone != UTM_NORTH && !is_south) || zone < 1 || zone > UTM_ZONES)
        return CW_OK;
    free(pattern->notes.projection);
    pattern->notes.projection = cw_sprintf(
        UTM_NAME "%u%c\"," WGS_84_TEXT ",PROJECTION[\"Transverse_Mercator\"],"
                 "PARAMETER[\"False_Easting\",500000.0],PARAMETER[\"False_Northing\",%d.0],"
                 "PARAMETER[\"Central_Meridian\",%d.0],PARAMETER[\"Scale_Factor\",0.9996],"
                 "PARAMETER[\"Latitude_Of_Origin\",0.0],UNIT[\"Meter\",1.0]]",
        zone, is_south ? 'S' : 'N', is_south ? 10000000 : 0, 6 * (int)zone - 183);
    return pattern->notes.projection ? CW_OK : CW_ERR_MEMORY;
}

/* The reverse of cw_set_projection, by the system's name; 0 for any other. */
static unsigned epsg_of(const char *projection)
{
    cw_slice rest = cw_slice_of(projection);
    int64_t zone;
    if (cw_take_prefix(&rest, WGS_84_NAME))
        return WGS_84;
    if (!cw_take_prefix(&rest, UTM_NAME) || !cw_take_integer(&rest, &zone) || zone < 1 ||
        zone > UTM_ZONES)
        return 0;
    return cw_slice_starts(rest, "N\"")   ? UTM_NORTH + (unsigned)zone
           : cw_slice_starts(rest, "S\"") ? UTM_SOUTH + (unsigned)zone
                                          : 0;
}

static void warn_of_lost_system(const cw_pattern *pattern, cw_diags *diags)
{
    const cw_raster_notes *notes = pattern->notes.raster;
    if (!notes || notes->geo_key_lengths[0] == 0 || notes->is_turned)
        return;
    cw_warn(diags, CW_DIAG_LOSSY, cw_in_file(pattern->origin),
            "the coordinate system is left behind: no .prj file is written for it");
    cw_remedy(diags, "write a GeoTIFF, and convert that with gdal_translate");
}

/* The extension is in the case of the grid's. NULL without memory. */
static char *path_beside(const char *grid)
{
    const cw_slice extension = cw_path_inner_extension(grid);
    return cw_sprintf("%.*s.%s", (int)(extension.at - grid), grid,
                      cw_slice_is(extension, ".ASC") ? "PRJ" : "prj");
}

cw_status cw_read_projection(const char *path, cw_pattern *pattern, cw_diags *diags)
{
    char *beside = path_beside(path);
    cw_buffer text = {0};
    cw_status status = beside ? CW_OK : CW_ERR_MEMORY;
    if (beside && cw_path_is_file(beside) && !cw_path_is_special(beside))
        status = cw_file_read(beside, diags, &text);
    if (status == CW_OK && text.length > 0)
        status = cw_set_string(&pattern->notes.projection, cw_buffer_slice(&text));
    if (status == CW_OK && text.length > 0)
        pattern->notes.raster->georeference.epsg = epsg_of(pattern->notes.projection);
    free(text.bytes);
    free(beside);
    return status;
}

cw_status cw_write_projection(const char *path, const cw_pattern *pattern, bool forced,
                              cw_diags *diags)
{
    char *beside = path_beside(path);
    if (!pattern->notes.projection) {
        warn_of_lost_system(pattern, diags);
        /* That file may also belong to a shapefile of the same name, so it is not removed. */
        if (beside && cw_path_is_file(beside))
            cw_warn(diags, CW_DIAG_LOSSY, cw_in_file(beside),
                    "this file was already there, and will be taken for the coordinate system of "
                    "the new grid, which has none");
        free(beside);
        return CW_OK;
    }
    cw_output output;
    const cw_status status = beside ? cw_output_open(beside, diags, &output) : CW_ERR_MEMORY;
    free(beside);
    CW_TRY(status);
    output.spares_other_content = !forced && !cw_path_is_file(path);
    fputs(pattern->notes.projection, output.stream);
    return cw_output_commit(&output, diags);
}
