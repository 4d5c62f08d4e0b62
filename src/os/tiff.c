#include "os/tiff.h"

#ifdef LIBTIFF_SONAME

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

#include "base/array.h"
#include "base/limits.h"
#include "os/file.h"
#include "os/library.h"

#define FUNCTIONS(X) \
    X(TIFFOpenOptionsAlloc) \
    X(TIFFOpenOptionsFree) \
    X(TIFFOpenOptionsSetMaxSingleMemAlloc) \
    X(TIFFOpenOptionsSetErrorHandlerExtR) \
    X(TIFFOpenOptionsSetWarningHandlerExtR) \
    X(TIFFClientOpenExt) \
    X(TIFFClose) \
    X(TIFFFlush) \
    X(TIFFReadDirectory) \
    X(TIFFSetDirectory) \
    X(TIFFGetField) \
    X(TIFFGetFieldDefaulted) \
    X(TIFFSetField) \
    X(TIFFFindField) \
    X(TIFFFieldDataType) \
    X(TIFFFieldPassCount) \
    X(TIFFFieldReadCount) \
    X(TIFFMergeFieldInfo) \
    X(TIFFGetStrileByteCount) \
    X(TIFFReadScanline) \
    X(TIFFReadEncodedTile) \
    X(TIFFWriteScanline)

static const struct {
    ttag_t number;
    TIFFDataType type;
    size_t size; /* of a value */
} geo_tags[CW_TIFF_TAGS] = {
    [CW_TIFF_PIXEL_SCALE] = {33550, TIFF_DOUBLE, 8},
    [CW_TIFF_TIEPOINTS] = {33922, TIFF_DOUBLE, 8},
    [CW_TIFF_TRANSFORMATION] = {34264, TIFF_DOUBLE, 8},
    [CW_TIFF_KEYS] = {34735, TIFF_SHORT, 2},
    [CW_TIFF_KEY_NUMBERS] = {34736, TIFF_DOUBLE, 8},
    [CW_TIFF_KEY_TEXT] = {34737, TIFF_ASCII, 1},
    [CW_TIFF_GDAL_METADATA] = {42112, TIFF_ASCII, 1},
    [CW_TIFF_GDAL_NODATA] = {42113, TIFF_ASCII, 1},
};

typedef struct {
    uint16_t format, bits;
} sample_type;

/* Words are little-endian, so a narrow sample is the first bytes of this. Samples are copied as
 * whole words, for which each buffer has room at its end. */
typedef union {
    uint64_t bits;
    float single;
    double twice;
} sample;

struct cw_tiff {
    FUNCTIONS(CW_LIBRARY_MEMBER)
    TIFF *file;
    const char *name;
    cw_diags *diags;
    char message[120]; /* libtiff's first error */
    bool lacks_memory;

    cw_slice bytes; /* of the file; while it is written, those of `written` */
    cw_buffer written;
    uint64_t position;

    sample_type type;
    uint32_t width;
    bool is_tiled;
    uint32_t block_width, block_height; /* of a tile or a strip */
    uint8_t *decoded;                   /* a row of tiles, or one row of a strip */
};

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t wanted)
{
    cw_tiff *self = handle;
    if (self->position >= self->bytes.length)
        return 0;
    const size_t count = (size_t)CW_MIN((uint64_t)wanted, self->bytes.length - self->position);
    memcpy(bytes, self->bytes.at + self->position, count);
    self->position += count;
    return (tmsize_t)count;
}

static tmsize_t write_bytes(thandle_t handle, void *bytes, tmsize_t count)
{
    cw_tiff *self = handle;
    cw_buffer *file = &self->written;
    const size_t end = CW_MAX((size_t)self->position + (size_t)count, file->length);
    self->lacks_memory |= CW_RESERVE(file->bytes, file->capacity, end) != CW_OK;
    if (self->lacks_memory)
        return -1;
    memset(file->bytes + file->length, 0, end - file->length);
    memcpy(file->bytes + self->position, bytes, (size_t)count);
    file->length = end;
    self->bytes = cw_buffer_slice(file);
    self->position += (uint64_t)count;
    return count;
}

static toff_t size_of_file(thandle_t handle)
{
    return ((const cw_tiff *)handle)->bytes.length;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence)
{
    cw_tiff *self = handle;
    const toff_t base = whence == SEEK_CUR   ? self->position
                        : whence == SEEK_END ? self->bytes.length
                                             : 0;
    return self->position = base + offset;
}

static int keep_open(thandle_t handle)
{
    (void)handle;
    return 0;
}

CW_PRINTF(4, 0)
static int note_error(TIFF *file, void *context, const char *module, const char *format,
                      va_list arguments)
{
    (void)file, (void)module;
    cw_tiff *self = context;
    if (self) {
        self->lacks_memory |= errno == ENOMEM;
        if (!self->message[0])
            vsnprintf(self->message, sizeof self->message, format, arguments);
    }
    return 1; /* which keeps libtiff from printing it */
}

static cw_status failure(const cw_tiff *self)
{
    return self->lacks_memory
               ? CW_ERR_MEMORY
               : cw_error(self->diags, CW_DIAG_BAD_PATTERN, cw_in_file(self->name),
                          "the TIFF is damaged or cut short: %s",
                          self->message[0] ? self->message : "libtiff gives no reason");
}

static cw_status open_file(cw_tiff *self, const char *mode)
{
    const cw_library_function functions[] = {FUNCTIONS(CW_LIBRARY_ENTRY){0}};
    CW_TRY(
        cw_load_library(LIBTIFF_SONAME, functions, "GeoTIFF", cw_in_file(self->name), self->diags));
    TIFFOpenOptions *options = self->TIFFOpenOptionsAlloc();
    if (!options)
        return CW_ERR_MEMORY;
    self->TIFFOpenOptionsSetMaxSingleMemAlloc(options, (tmsize_t)CW_MAX_SOURCE_BYTES);
    self->TIFFOpenOptionsSetErrorHandlerExtR(options, note_error, self);
    self->TIFFOpenOptionsSetWarningHandlerExtR(options, note_error, NULL);
    errno = 0;
    self->file = self->TIFFClientOpenExt("TIFF", mode, self, read_bytes, write_bytes, seek,
                                         keep_open, size_of_file, NULL, NULL, options);
    self->TIFFOpenOptionsFree(options);
    return self->file ? CW_OK : failure(self);
}

static cw_status refuse(const cw_tiff *self, const char *fault, const char *options)
{
    cw_error(self->diags, CW_DIAG_BAD_PATTERN, cw_in_file(self->name), "the TIFF has %s", fault);
    return cw_remedy(self->diags, "convert it with 'gdal_translate -%s IN.tif OUT.tif'", options);
}

/* Smaller copies of the image may follow it, as in a cloud-optimised GeoTIFF. */
static cw_status check_other_images(const cw_tiff *self, bool *has_overviews)
{
    enum { MOST_IMAGES = 64 };
    for (unsigned i = 0; i < MOST_IMAGES && self->TIFFReadDirectory(self->file); i++) {
        uint32_t kind = 0;
        self->TIFFGetField(self->file, TIFFTAG_SUBFILETYPE, &kind);
        if (kind & FILETYPE_MASK) {
            cw_error(self->diags, CW_DIAG_BAD_PATTERN, cw_in_file(self->name),
                     "the TIFF has a mask band in place of a NODATA value");
            return cw_remedy(self->diags,
                             "convert it with 'gdalwarp -dstnodata 255 IN.tif OUT.tif'");
        }
        if (!(kind & FILETYPE_REDUCEDIMAGE))
            return refuse(self, "several images, and only one can be read", "of GTiff");
        *has_overviews = true;
    }
    return self->TIFFSetDirectory(self->file, 0) ? CW_OK : failure(self);
}

static cw_status read_layout(cw_tiff *self, cw_tiff_image *image)
{
    uint16_t bands = 1;
    uint32_t height = 0;
    self->TIFFGetField(self->file, TIFFTAG_IMAGEWIDTH, &self->width);
    self->TIFFGetField(self->file, TIFFTAG_IMAGELENGTH, &height);
    self->TIFFGetFieldDefaulted(self->file, TIFFTAG_SAMPLESPERPIXEL, &bands);
    self->TIFFGetFieldDefaulted(self->file, TIFFTAG_BITSPERSAMPLE, &self->type.bits);
    self->TIFFGetFieldDefaulted(self->file, TIFFTAG_SAMPLEFORMAT, &self->type.format);
    self->block_width = self->width;
    self->is_tiled = self->TIFFGetField(self->file, TIFFTAG_TILEWIDTH, &self->block_width);
    self->TIFFGetFieldDefaulted(self->file,
                                self->is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                                &self->block_height);
    *image = (cw_tiff_image){.width = self->width, .height = height};
    if (bands != 1)
        return refuse(self, "several bands, and only one can be read", "b 1");
    const unsigned bits = self->type.bits;
    const bool is_whole =
        self->type.format == SAMPLEFORMAT_UINT || self->type.format == SAMPLEFORMAT_INT;
    if (!((is_whole && bits >= 1 && bits <= 16) ||
          ((is_whole || self->type.format == SAMPLEFORMAT_IEEEFP) && (bits == 32 || bits == 64))))
        return refuse(self, "values that are neither integers nor floats of a usual size",
                      "ot Float64");
    return self->block_width > 0 && self->block_height > 0 ? CW_OK : failure(self);
}

/* How libtiff hands a tag over depends on whether GDAL, in the same process, has declared it. */
static cw_slice read_tag(const cw_tiff *self, cw_tiff_tag tag)
{
    const ttag_t number = geo_tags[tag].number;
    const TIFFField *field = self->TIFFFindField(self->file, number, TIFF_ANY);
    const char *values = NULL;
    uint32_t count = 0;
    uint16_t short_count = 0;
    if (!field || self->TIFFFieldDataType(field) != geo_tags[tag].type)
        return (cw_slice){0};
    if (!self->TIFFFieldPassCount(field))
        self->TIFFGetField(self->file, number, &values);
    else if (self->TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        self->TIFFGetField(self->file, number, &count, &values);
    else
        self->TIFFGetField(self->file, number, &short_count, &values);
    const size_t size = (count + short_count) * geo_tags[tag].size;
    if (!values || geo_tags[tag].type != TIFF_ASCII)
        return (cw_slice){values, values ? size : 0};
    const bool has_end = !self->TIFFFieldPassCount(field) || memchr(values, '\0', size);
    return has_end ? cw_slice_of(values) : (cw_slice){0};
}

static void read_palette(const cw_tiff *self, cw_tiff_image *image)
{
    uint16_t *channels[3];
    if (self->type.bits > 16 ||
        !self->TIFFGetField(self->file, TIFFTAG_COLORMAP, &channels[0], &channels[1], &channels[2]))
        return;
    image->colors = CW_MIN(1U << self->type.bits, (unsigned)CW_COUNT(image->palette));
    for (unsigned i = 0; i < 3 * image->colors; i++)
        image->palette[i / 3][i % 3] = (uint8_t)(channels[i % 3][i / 3] >> 8);
}

static bool has_description(const cw_tiff *self)
{
    static const ttag_t texts[] = {TIFFTAG_ARTIST, TIFFTAG_COPYRIGHT, TIFFTAG_DOCUMENTNAME,
                                   TIFFTAG_IMAGEDESCRIPTION};
    const char *text = NULL;
    for (size_t i = 0; !text && i < CW_COUNT(texts); i++)
        self->TIFFGetField(self->file, texts[i], &text);
    return text != NULL;
}

cw_status cw_tiff_open(const char *name, cw_slice bytes, cw_diags *diags, cw_tiff_image *image,
                       cw_tiff **out)
{
    cw_tiff *self = *out = malloc(sizeof *self);
    if (!self)
        return CW_ERR_MEMORY;
    *self = (cw_tiff){.name = name, .diags = diags, .bytes = bytes};
    CW_TRY(open_file(self, "rm"));
    bool has_overviews = false;
    CW_TRY(check_other_images(self, &has_overviews));
    CW_TRY(read_layout(self, image));
    for (cw_tiff_tag tag = 0; tag < CW_TIFF_TAGS; tag++)
        image->tags[tag] = read_tag(self, tag);
    read_palette(self, image);
    image->has_extras = has_overviews || has_description(self);
    /* libtiff goes on without a tag for which it had no memory. */
    return self->lacks_memory || errno == ENOMEM ? CW_ERR_MEMORY : CW_OK;
}

static double value_at(sample_type type, const uint8_t *row, size_t column)
{
    sample value = {0};
    if (type.bits % 8 == 0)
        memcpy(&value, row + column * (type.bits / 8), sizeof value);
    else
        for (size_t bit = column * type.bits; bit < (column + 1) * type.bits; bit++)
            value.bits = value.bits << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    if (type.format == SAMPLEFORMAT_IEEEFP)
        return type.bits == 32 ? value.single : value.twice;
    const unsigned unused = 64U - type.bits;
    return type.format == SAMPLEFORMAT_INT ? (double)((int64_t)(value.bits << unused) >> unused)
                                           : (double)(value.bits << unused >> unused);
}

static cw_status allocate_blocks(cw_tiff *self, uint32_t across, uint64_t row_bytes)
{
    const uint64_t rows = self->is_tiled ? (uint64_t)across * self->block_height : 1;
    if (rows > CW_MAX_SOURCE_BYTES / row_bytes)
        return cw_error(self->diags, CW_DIAG_LIMIT, cw_in_file(self->name),
                        "a row of the TIFF's tiles takes more than 1 GiB, the limit");
    self->decoded = calloc((size_t)(rows * row_bytes) + sizeof(sample), 1);
    return self->decoded ? CW_OK : CW_ERR_MEMORY;
}

cw_status cw_tiff_read_row(cw_tiff *self, int64_t row, double absent, double values[])
{
    const uint32_t across = (self->width - 1) / self->block_width + 1;
    const uint64_t row_bytes = ((uint64_t)self->block_width * self->type.bits + 7) / 8;
    CW_TRY(self->decoded ? CW_OK : allocate_blocks(self, across, row_bytes));
    const size_t rows = self->is_tiled ? self->block_height : 1;
    for (uint32_t i = 0; i < across; i++) {
        const uint32_t block = (uint32_t)row / self->block_height * across + i;
        const bool is_there = self->TIFFGetStrileByteCount(self->file, block) > 0;
        uint8_t *decoded = self->decoded + i * rows * row_bytes;
        if (is_there && (size_t)row % rows == 0 &&
            (self->is_tiled ? self->TIFFReadEncodedTile(self->file, block, decoded,
                                                        (tmsize_t)(rows * row_bytes))
                            : self->TIFFReadScanline(self->file, decoded, (uint32_t)row, 0)) < 0)
            return failure(self);
        const size_t first = (size_t)i * self->block_width;
        const uint8_t *samples = decoded + (size_t)row % rows * row_bytes;
        for (size_t x = 0; x < CW_MIN(self->block_width, self->width - first); x++)
            values[first + x] = is_there ? value_at(self->type, samples, x) : absent;
    }
    return self->message[0] ? failure(self) : CW_OK;
}

static void release(cw_tiff *self)
{
    if (self->file)
        self->TIFFClose(self->file);
    free(self->written.bytes);
    free(self->decoded);
}

void cw_tiff_close(cw_tiff *self)
{
    if (self)
        release(self);
    free(self);
}

static sample_type type_that_holds(double value)
{
    if (value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value) {
        if (value >= 0 && value <= UINT8_MAX)
            return (sample_type){SAMPLEFORMAT_UINT, 8};
        return (sample_type){SAMPLEFORMAT_INT, value >= INT16_MIN && value <= INT16_MAX ? 16 : 32};
    }
    const bool is_single = !isfinite(value) || (fabs(value) <= FLT_MAX && value == (float)value);
    return (sample_type){SAMPLEFORMAT_IEEEFP, is_single ? 32 : 64};
}

static sample sample_of(sample_type type, double value)
{
    if (type.format == SAMPLEFORMAT_IEEEFP)
        return type.bits == 32 ? (sample){.single = (float)value} : (sample){.twice = value};
    return (sample){.bits = (uint64_t)(int64_t)value};
}

static bool write_tag(const cw_tiff *self, cw_tiff_tag tag, cw_slice values)
{
    const ttag_t number = geo_tags[tag].number;
    const TIFFDataType type = geo_tags[tag].type;
    /* libtiff keeps the name and never writes to it, though its type is not const. */
    const union {
        const char *text;
        char *for_libtiff;
    } name = {"GeoTIFF"};
    const TIFFFieldInfo about = {number,       TIFF_VARIABLE, TIFF_VARIABLE,      type,
                                 FIELD_CUSTOM, true,          type != TIFF_ASCII, name.for_libtiff};
    if (self->TIFFMergeFieldInfo(self->file, &about, 1) != 0)
        return false;
    return type == TIFF_ASCII
               ? self->TIFFSetField(self->file, number, values.at)
               : self->TIFFSetField(self->file, number, (int)(values.length / geo_tags[tag].size),
                                    values.at);
}

static bool write_header(const cw_tiff *self, const cw_tiff_image *image)
{
    enum { CELLS_IN_A_STRIP = 1 << 18 };
    const bool has_palette = image->colors > 0 && self->type.bits == 8;
    const uint32_t fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, (uint32_t)image->width},
        {TIFFTAG_IMAGELENGTH, (uint32_t)image->height},
        {TIFFTAG_SAMPLESPERPIXEL, 1},
        {TIFFTAG_BITSPERSAMPLE, self->type.bits},
        {TIFFTAG_SAMPLEFORMAT, self->type.format},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_PHOTOMETRIC, has_palette ? PHOTOMETRIC_PALETTE : PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_ROWSPERSTRIP, (uint32_t)(CELLS_IN_A_STRIP / image->width + 1)},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_ZIPQUALITY, 1},
    };
    bool is_done = true;
    for (size_t i = 0; is_done && i < CW_COUNT(fields); i++)
        is_done = self->TIFFSetField(self->file, fields[i][0], fields[i][1]);
    for (cw_tiff_tag tag = 0; is_done && tag < CW_TIFF_TAGS; tag++)
        is_done = image->tags[tag].length == 0 || write_tag(self, tag, image->tags[tag]);
    uint16_t channels[3][CW_COUNT(image->palette)] = {{0}};
    for (unsigned i = 0; i < 3 * image->colors; i++)
        channels[i % 3][i / 3] = (uint16_t)(image->palette[i / 3][i % 3] * 257);
    return is_done && (!has_palette || self->TIFFSetField(self->file, TIFFTAG_COLORMAP, channels[0],
                                                          channels[1], channels[2]));
}

static cw_status write_image(cw_tiff *self, const cw_tiff_image *image, double other_value,
                             cw_tiff_row_source *source, void *context)
{
    const size_t size = self->type.bits / 8;
    const size_t width = (size_t)image->width;
    uint8_t *samples = self->decoded = calloc(width + sizeof(sample), size + 2);
    if (!samples)
        return CW_ERR_MEMORY;
    uint8_t *values = samples + width * size + sizeof(sample);
    uint8_t *is_other = values + width;
    bool is_done = write_header(self, image);
    for (uint32_t row = 0; is_done && row < image->height; row++) {
        source(context, row, values, is_other);
        for (size_t x = 0; x < width; x++) {
            const sample packed = sample_of(self->type, is_other[x] ? other_value : values[x]);
            memcpy(samples + x * size, &packed, sizeof packed);
        }
        is_done = self->TIFFWriteScanline(self->file, samples, row, 0) > 0;
    }
    return is_done && self->TIFFFlush(self->file) && !self->message[0] ? CW_OK : failure(self);
}

cw_status cw_tiff_write(const cw_tiff_image *image, double other_value, cw_tiff_row_source *source,
                        void *context, FILE *stream, cw_diags *diags)
{
    cw_tiff self = {.diags = diags, .type = type_that_holds(other_value)};
    cw_status status = open_file(&self, "wl");
    if (status == CW_OK)
        status = write_image(&self, image, other_value, source, context);
    if (status == CW_OK)
        fwrite(self.written.bytes, 1, self.written.length, stream);
    release(&self);
    return status;
}

#endif
