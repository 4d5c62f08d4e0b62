/* TIFF files of one band, in memory, through libtiff. This knows the tags of GeoTIFF only by their
 * numbers and types; format/raster/geotiff.c knows what they mean. The functions exist only if
 * LIBTIFF_SONAME is defined. */
#ifndef CW_OS_TIFF_H
#define CW_OS_TIFF_H

#include "base/diag.h"

typedef enum {
    CW_TIFF_PIXEL_SCALE,    /* doubles */
    CW_TIFF_TIEPOINTS,      /* doubles */
    CW_TIFF_TRANSFORMATION, /* doubles */
    CW_TIFF_KEYS,           /* 16-bit numbers */
    CW_TIFF_KEY_NUMBERS,    /* doubles */
    CW_TIFF_KEY_TEXT,
    CW_TIFF_GDAL_METADATA,
    CW_TIFF_GDAL_NODATA,
    CW_TIFF_TAGS
} cw_tiff_tag;

typedef struct {
    int64_t width, height;
    /* The bytes of each tag's values in the machine's order; empty if it is not there. The bytes of
     * a text are followed by a NUL. */
    cw_slice tags[CW_TIFF_TAGS];
    unsigned colors; /* in the palette; 0 if there is none */
    uint8_t palette[256][3];
    bool has_extras; /* overviews, or tags that describe it, such as its author; only when read */
} cw_tiff_image;

typedef struct cw_tiff cw_tiff;

/* The name and the bytes are borrowed, and the image's tags are valid, until `*out` is closed,
 * which is also needed after a failure. */
cw_status cw_tiff_open(const char *name, cw_slice bytes, cw_diags *diags, cw_tiff_image *image,
                       cw_tiff **out);
/* Rows are read in order. The cells of a block that a sparse file leaves out get `absent`. */
cw_status cw_tiff_read_row(cw_tiff *tiff, int64_t row, double absent, double values[]);
void cw_tiff_close(cw_tiff *tiff);

/* Fills in the values of a row, and marks with 1 the cells that have `other_value` instead. */
typedef void cw_tiff_row_source(void *context, int64_t row, uint8_t values[], uint8_t is_other[]);

/* Writes a compressed file in the narrowest type that holds 0 to 255 and `other_value`. */
cw_status cw_tiff_write(const cw_tiff_image *image, double other_value, cw_tiff_row_source *source,
                        void *context, FILE *stream, cw_diags *diags);

#endif
