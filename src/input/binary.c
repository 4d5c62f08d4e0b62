#include "input/binary.h"

#include <string.h>

#include "base/array.h"

#define MAGIC(text) \
    { \
        text, sizeof(text) - 1 \
    }
#define BY_GDAL "convert it with 'gdal_translate IN OUT.tif', or read it into an array in Python"
#define BY_OGR \
    "convert it with 'ogr2ogr OUT.geojson IN', or open it with GeoPandas and the Python package"
#define AS_PNG "save it as PNG"

static const struct {
    cw_slice magic;
    const char *noun, *remedy; /* no remedy for a format that is read as a pattern */
} kinds[] = {
    {MAGIC("\x93NUMPY"), "a NumPy array", NULL},
    {MAGIC("\x89PNG"), "a PNG picture", NULL},
    {MAGIC("II*\0"), "a TIFF or GeoTIFF", NULL},
    {MAGIC("MM\0*"), "a TIFF or GeoTIFF", NULL},
    {MAGIC("II+\0"), "a TIFF or GeoTIFF", NULL},
    {MAGIC("MM\0+"), "a TIFF or GeoTIFF", NULL},
    {MAGIC("\x89HDF"), "HDF5 or NetCDF", BY_GDAL},
    {MAGIC("CDF\1"), "NetCDF", BY_GDAL},
    {MAGIC("CDF\2"), "NetCDF", BY_GDAL},
    {MAGIC("SQLite format 3\0"), "a GeoPackage, or another SQLite database", BY_OGR},
    {MAGIC("\0\0\x27\x0a\0\0\0\0"), "a shapefile", BY_OGR},
    {MAGIC("\xff\xd8\xff"), "a JPEG picture", AS_PNG},
    {MAGIC("GIF87a"), "a GIF picture", AS_PNG},
    {MAGIC("GIF89a"), "a GIF picture", AS_PNG},
    {MAGIC("P6\n"), "a Netpbm picture in colour", AS_PNG},
};

static size_t kind_of(cw_slice bytes)
{
    size_t kind = 0;
    while (kind < CW_COUNT(kinds) &&
           (bytes.length < kinds[kind].magic.length ||
            memcmp(bytes.at, kinds[kind].magic.at, kinds[kind].magic.length) != 0))
        kind++;
    return kind;
}

/* "P4" might also be the title of a picture, so a width and a height must follow it. Comments may
 * stand anywhere among them. */
static bool is_raw_netpbm(cw_slice bytes)
{
    if (!cw_slice_starts(bytes, "P4") && !cw_slice_starts(bytes, "P5"))
        return false;
    unsigned numbers = 0;
    bool in_comment = false;
    for (size_t i = 2; i < bytes.length && numbers < 2; i++) {
        const char c = bytes.at[i];
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (in_comment || cw_slice_has(cw_slice_of(" \t\r\n\v\f"), c))
            continue;
        const bool starts_number = !cw_is_digit(bytes.at[i - 1]);
        if (!cw_is_digit(c) || i == 2 || (starts_number && numbers == 0 && c == '0'))
            return false;
        numbers += starts_number;
    }
    return numbers == 2;
}

bool cw_is_binary_raster(cw_slice bytes)
{
    const size_t kind = kind_of(bytes);
    return kind < CW_COUNT(kinds) ? !kinds[kind].remedy : is_raw_netpbm(bytes);
}

cw_status cw_refuse_known_binary(cw_slice bytes, const char *name, cw_diags *diags)
{
    const size_t kind = kind_of(bytes);
    if (kind == CW_COUNT(kinds))
        return CW_OK;
    const char *remedy = kinds[kind].remedy;
    const cw_status status =
        cw_error(diags, CW_DIAG_NOT_TEXT, cw_in_file(name), "this is %s, %s", kinds[kind].noun,
                 remedy ? "which cellwright does not read" : "and text is needed here");
    return remedy ? cw_remedy(diags, "%s", remedy) : status;
}
