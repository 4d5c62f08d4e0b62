/* GeoTIFF: a TIFF of one band, with tags for its place on the map and for GDAL's NODATA value.
 *
 * The coordinate system is a directory of keys. Those of a file that was read are written back as
 * they came, and are looked at only for an EPSG code, or for the text of a .prj file. */
#include "format/raster/raster.h"

/* A binary source is known to be a raster, so the mark of the byte order is enough. */
static bool recognise(const cw_source *source)
{
    const cw_slice bytes = cw_source_text(source);
    return source->is_binary && (cw_slice_starts(bytes, "II") || cw_slice_starts(bytes, "MM"));
}

#ifdef LIBTIFF_SONAME

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/raster/georeference.h"
#include "os/tiff.h"

/* What GDAL and ArcGIS put before the text of a .prj file, in a key. */
#define PROJECTION_MARK "ESRI PE String = "

enum {
    KEY_MODEL = 1024,
    KEY_RASTER_TYPE = 1025,
    KEY_GEOGRAPHIC_SYSTEM = 2048,
    KEY_PROJECTED_SYSTEM = 3072,
    KEY_PROJECTED_CITATION = 3073,
    MODEL_PROJECTED = 1,
    MODEL_GEOGRAPHIC = 2,
    PIXEL_IS_AREA = 1,
    PIXEL_IS_POINT = 2,
    USER_DEFINED = 32767,
    KEY_TEXT_TAG = 34737,
    WGS_84 = 4326,
};

typedef struct {
    uint16_t id;
    uint16_t tag; /* that has the values; 0 if `value` is the one value itself */
    uint16_t count, value;
} geo_key;

/* 0 if there is no such key. The first entry of the directory is its header. */
static unsigned key_value(const cw_tiff_image *image, unsigned id)
{
    const cw_slice keys = image->tags[CW_TIFF_KEYS];
    for (size_t at = sizeof(geo_key); at + sizeof(geo_key) <= keys.length; at += sizeof(geo_key)) {
        geo_key key;
        memcpy(&key, keys.at + at, sizeof key);
        if (key.id == id && key.tag == 0)
            return key.value;
    }
    return 0;
}

/* The columns and rows from a raster's corner to the point that its tags locate. */
static double tiepoint_offset(const cw_tiff_image *image)
{
    return key_value(image, KEY_RASTER_TYPE) == PIXEL_IS_POINT ? 0.5 : 0;
}

static bool copy_numbers(cw_slice tag, double numbers[], size_t count)
{
    if (tag.length < count * sizeof *numbers)
        return false;
    memcpy(numbers, tag.at, count * sizeof *numbers);
    return true;
}

static cw_georeference georeference_of(const cw_tiff_image *image)
{
    cw_georeference place = {0};
    double scale[2];
    double tie[6]; /* a column, a row and a height, and their x, y and z */
    double matrix[16];
    if (copy_numbers(image->tags[CW_TIFF_PIXEL_SCALE], scale, CW_COUNT(scale)) &&
        copy_numbers(image->tags[CW_TIFF_TIEPOINTS], tie, CW_COUNT(tie)))
        place = cw_georeference_moved(
            (cw_georeference){true, tie[3], tie[4], .across_x = scale[0], .down_y = -scale[1]},
            -tie[0], -tie[1]);
    else if (copy_numbers(image->tags[CW_TIFF_TRANSFORMATION], matrix, CW_COUNT(matrix)))
        place = (cw_georeference){true,      matrix[3], matrix[7], matrix[0],
                                  matrix[4], matrix[1], matrix[5], 0};
    place = cw_georeference_moved(place, -tiepoint_offset(image), -tiepoint_offset(image));
    place.is_known &= isfinite(place.x + place.y) != 0;
    const unsigned code =
        key_value(image, key_value(image, KEY_MODEL) == MODEL_GEOGRAPHIC ? KEY_GEOGRAPHIC_SYSTEM
                                                                         : KEY_PROJECTED_SYSTEM);
    place.epsg = code < USER_DEFINED ? code : 0;
    return place;
}

/* Makes the header that an ESRI grid in this place would have. There is none unless north is up. */
static void make_header(cw_raster_notes *notes)
{
    const cw_georeference place = notes->georeference;
    if (!place.is_known || place.across_y != 0 || place.down_x != 0 || place.across_x <= 0 ||
        place.down_y >= 0)
        return;
    const double south = place.y + (double)notes->window.height * place.down_y;
    const cw_decimal dx = cw_decimal_text(place.across_x, 15);
    const cw_decimal dy = cw_decimal_text(-place.down_y, 15);
    const int length = sprintf(notes->header, "ncols %d\nnrows %d\nxllcorner %s\nyllcorner %s\n",
                               (int)notes->window.width, (int)notes->window.height,
                               cw_decimal_text(place.x, 15).text, cw_decimal_text(south, 15).text);
    if (fabs(place.across_x + place.down_y) <= 1e-10 * place.across_x)
        sprintf(notes->header + length, "cellsize %s\n", dx.text);
    else
        sprintf(notes->header + length, "dx %s\ndy %s\n", dx.text, dy.text);
}

static cw_status keep_notes(const cw_reading *reading, const cw_tiff_image *image, double nodata)
{
    cw_raster_notes notes = {.georeference = georeference_of(image),
                             .window = {0, 0, image->width, image->height},
                             .colors = image->colors};
    make_header(&notes);
    const bool has_control_points =
        !notes.georeference.is_known && image->tags[CW_TIFF_TIEPOINTS].length > 0;
    notes.has_unkept_parts =
        has_control_points || image->has_extras || image->tags[CW_TIFF_GDAL_METADATA].length > 0;
    if (has_control_points)
        cw_warn(reading->diags, CW_DIAG_LOSSY, cw_in_file(reading->source->name),
                "ground control points are not kept, so the raster has no place on the map");
    if (image->tags[CW_TIFF_GDAL_NODATA].length > 0)
        sprintf(notes.nodata, "NODATA_value %s", cw_decimal_text(nodata, 17).text);
    for (unsigned i = 0; i < image->colors; i++)
        notes.palette[i] =
            (cw_color){image->palette[i][0], image->palette[i][1], image->palette[i][2]};
    size_t length = 0;
    for (size_t i = 0; i < CW_GEO_KEY_TAGS; i++)
        length += notes.geo_key_lengths[i] = image->tags[CW_TIFF_KEYS + i].length;
    CW_TRY(cw_raster_keep_notes(reading, &notes, length + 1));
    for (size_t i = 0; i < CW_GEO_KEY_TAGS; i++)
        if (notes.geo_key_lengths[i] > 0)
            cw_raster_add_metadata(reading, image->tags[CW_TIFF_KEYS + i]);
    cw_raster_add_metadata(reading, (cw_slice){"", 1}); /* the end of the keys' text */

    const cw_slice text = image->tags[CW_TIFF_KEY_TEXT];
    const char *mark = text.at ? strstr(text.at, PROJECTION_MARK) : NULL;
    if (!mark)
        return cw_set_projection(reading->pattern, notes.georeference.epsg);
    mark += strlen(PROJECTION_MARK);
    return cw_set_string(&reading->pattern->notes.projection, (cw_slice){mark, strcspn(mark, "|")});
}

typedef struct {
    const cw_reading *reading;
    cw_tiff *file;
    cw_tiff_image image;
    double nodata; /* NaN if none is declared */
    double scale, offset;
    double *values; /* of a row */
} reader;

/* GDAL keeps real numbers that were packed into integers as <Item role="scale">0.01</Item>. */
static double packing(const cw_tiff_image *image, const char *role, double otherwise)
{
    const char *metadata = image->tags[CW_TIFF_GDAL_METADATA].at;
    const char *item = metadata ? strstr(metadata, role) : NULL;
    cw_slice rest = cw_slice_of(item ? item : "");
    cw_take_until(&rest, '>');
    double value;
    return cw_decimal_parse(cw_take_until(&rest, '<'), &value) ? value : otherwise;
}

static cw_status read_row(void *context, int64_t row, cw_raster_row cells)
{
    const reader *self = context;
    const bool has_nodata = self->image.tags[CW_TIFF_GDAL_NODATA].length > 0;
    CW_TRY(cw_tiff_read_row(self->file, row, has_nodata ? self->nodata : 0, self->values));
    for (cw_point cell = {0, row, 0}; cell.x < self->image.width; cell.x++) {
        const double value = self->values[cell.x];
        cells.outside[cell.x] = cw_raster_is_nodata(value, self->nodata);
        if (!cells.outside[cell.x])
            CW_TRY(cw_raster_take_value(self->reading, value * self->scale + self->offset,
                                        (cw_slice){0}, cell, cells));
    }
    return CW_OK;
}

static cw_status read_image(reader *self)
{
    const cw_reading *reading = self->reading;
    const cw_tiff_image *image = &self->image;
    CW_TRY(cw_tiff_open(reading->source->name, cw_source_text(reading->source), reading->diags,
                        &self->image, &self->file));
    CW_TRY(cw_raster_check_size(reading, image->width, image->height, UINT64_MAX));
    const cw_slice nodata = image->tags[CW_TIFF_GDAL_NODATA];
    if (nodata.length > 0 && !cw_raster_number(cw_slice_trim(nodata), &self->nodata))
        return cw_reading_fail(reading, CW_DIAG_BAD_PATTERN, "its NODATA value is not a number");
    self->scale = packing(image, "role=\"scale\"", 1);
    self->offset = packing(image, "role=\"offset\"", 0);
    self->values = calloc((size_t)image->width, sizeof *self->values);
    CW_TRY(self->values ? cw_raster_read(reading, image->width, image->height, read_row, self)
                        : CW_ERR_MEMORY);
    return keep_notes(reading, image, self->nodata);
}

static cw_status read_geotiff(const cw_reading *reading)
{
    reader self = {reading, .nodata = NAN};
    const cw_status status = read_image(&self);
    cw_tiff_close(self.file);
    free(self.values);
    return status;
}

typedef struct {
    const cw_pattern *pattern;
    cw_rect area;
    cw_tiff_image image;
    double nodata;

    /* The values of the image's tags. */
    geo_key keys[4];
    char *key_text;
    double numbers[16];
    cw_decimal nodata_text;
} writer;

/* The keys of the GeoTIFF that was read, or else keys made from a .prj file. */
static cw_status describe_system(writer *self, unsigned epsg)
{
    const cw_raster_notes *notes = self->pattern->notes.raster;
    const char *projection = self->pattern->notes.projection;
    const char *kept = notes->metadata;
    for (size_t i = 0; i < CW_GEO_KEY_TAGS; kept += notes->geo_key_lengths[i++])
        self->image.tags[CW_TIFF_KEYS + i] = (cw_slice){kept, notes->geo_key_lengths[i]};
    if (notes->geo_key_lengths[0] > 0 || !projection)
        return CW_OK;
    const uint16_t model = !epsg            ? USER_DEFINED
                           : epsg == WGS_84 ? MODEL_GEOGRAPHIC
                                            : MODEL_PROJECTED;
    self->keys[0] = (geo_key){1, 1, 0, CW_COUNT(self->keys) - 1};
    self->keys[1] = (geo_key){KEY_MODEL, 0, 1, model};
    self->keys[2] = (geo_key){KEY_RASTER_TYPE, 0, 1, PIXEL_IS_AREA};
    self->keys[3] = (geo_key){epsg == WGS_84 ? KEY_GEOGRAPHIC_SYSTEM : KEY_PROJECTED_SYSTEM, 0, 1,
                              (uint16_t)epsg};
    self->image.tags[CW_TIFF_KEYS] = (cw_slice){(const char *)self->keys, sizeof self->keys};
    if (epsg)
        return CW_OK;
    const cw_slice text = cw_slice_trim(cw_slice_of(projection));
    self->key_text =
        cw_sprintf(PROJECTION_MARK "%.*s|", (int)CW_MIN(text.length, (size_t)INT16_MAX), text.at);
    if (!self->key_text)
        return CW_ERR_MEMORY;
    self->image.tags[CW_TIFF_KEY_TEXT] = cw_slice_of(self->key_text);
    self->keys[3] =
        (geo_key){KEY_PROJECTED_CITATION, KEY_TEXT_TAG, (uint16_t)strlen(self->key_text), 0};
    return CW_OK;
}

static void set_numbers(writer *self, cw_tiff_tag tag, size_t first, size_t count)
{
    self->image.tags[tag] = (cw_slice){(const char *)&self->numbers[first], count * sizeof(double)};
}

static cw_status describe_place(writer *self, cw_diags *diags)
{
    const cw_raster_notes *notes = self->pattern->notes.raster;
    cw_georeference at = cw_georeference_of(self->pattern, self->area);
    if (!at.is_known) {
        if (notes && notes->georeference.is_known)
            cw_warn(
                diags, CW_DIAG_LOSSY, cw_in_file(self->pattern->origin),
                "the grid was turned, flipped or resized, so it has no place on the map any more");
        return CW_OK;
    }
    CW_TRY(describe_system(self, at.epsg));
    at = cw_georeference_moved(at, tiepoint_offset(&self->image), tiepoint_offset(&self->image));
    if (at.across_y == 0 && at.down_x == 0 && at.down_y < 0) {
        const double scale_and_tie[] = {at.across_x, -at.down_y, 0, 0, 0, 0, at.x, at.y, 0};
        memcpy(self->numbers, scale_and_tie, sizeof scale_and_tie);
        set_numbers(self, CW_TIFF_PIXEL_SCALE, 0, 3);
        set_numbers(self, CW_TIFF_TIEPOINTS, 3, 6);
    } else {
        const double matrix[4][4] = {{at.across_x, at.down_x, 0, at.x},
                                     {at.across_y, at.down_y, 0, at.y},
                                     {0},
                                     {0, 0, 0, 1}};
        memcpy(self->numbers, matrix, sizeof matrix);
        set_numbers(self, CW_TIFF_TRANSFORMATION, 0, 16);
    }
    return CW_OK;
}

static void describe_values(writer *self, cw_diags *diags)
{
    const cw_pattern *pattern = self->pattern;
    const cw_raster_notes *notes = pattern->notes.raster;
    const bool needs_nodata = cw_space_has_mask(&pattern->space) || (notes && notes->nodata[0]);
    if (!cw_raster_own_nodata(pattern, self->area, diags, &self->nodata))
        self->nodata = needs_nodata ? CW_USUAL_NODATA : 0;
    self->nodata_text = cw_decimal_text(self->nodata, 17);
    if (needs_nodata)
        self->image.tags[CW_TIFF_GDAL_NODATA] = cw_slice_of(self->nodata_text.text);
    for (; notes && self->image.colors < notes->colors; self->image.colors++) {
        const cw_color color = notes->palette[self->image.colors];
        memcpy(self->image.palette[self->image.colors],
               (uint8_t[]){color.red, color.green, color.blue}, 3);
    }
}

static void supply_row(void *context, int64_t row, uint8_t states[], uint8_t outside[])
{
    const writer *self = context;
    const cw_rect area = self->area;
    cw_cells_row(&self->pattern->cells, area.x, area.y + row, (size_t)area.width, states);
    cw_cells_row(&self->pattern->space.outside, area.x, area.y + row, (size_t)area.width, outside);
}

static cw_status write_geotiff(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    cw_rect area;
    CW_TRY(cw_raster_area(pattern, diags, &area));
    writer self = {pattern, area, .image = {.width = area.width, .height = area.height}};
    describe_values(&self, diags);
    cw_status status = describe_place(&self, diags);
    if (status == CW_OK)
        status = cw_tiff_write(&self.image, self.nodata, supply_row, &self, stream, diags);
    free(self.key_text);
    return status;
}

#else

#define NOT_BUILT_IN "this cellwright was built without libtiff, which GeoTIFF needs"

static cw_status read_geotiff(const cw_reading *reading)
{
    return cw_reading_fail(reading, CW_DIAG_NOT_BUILT_IN, NOT_BUILT_IN);
}

static cw_status write_geotiff(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    (void)pattern, (void)stream;
    return cw_error(diags, CW_DIAG_NOT_BUILT_IN, CW_NOWHERE, NOT_BUILT_IN);
}

#endif

const cw_format cw_format_geotiff = {
    .name = "geotiff",
    .summary = "a GeoTIFF of one band, whose NODATA cells are outside the map",
    .extensions = {".tif", ".tiff"},
    .highest_state = 255,
    .holds = CW_HOLDS_MASK,
    .is_binary = true,
    .reads_binary = true,
    .one_line = true,
    .recognise = recognise,
    .read = read_geotiff,
    .write = write_geotiff,
};
