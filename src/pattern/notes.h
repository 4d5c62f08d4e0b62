/* What a file says beyond its cells. No run depends on any of it: it is kept to be written back. */
#ifndef CW_PATTERN_NOTES_H
#define CW_PATTERN_NOTES_H

#include "base/number.h"
#include "base/rect.h"
#include "base/text.h"
#include "rule/appearance.h"

typedef enum {
    CW_NESTING_LINES,   /* a row on each line */
    CW_NESTING_MATLAB,  /* [0 1; 1 0] */
    CW_NESTING_LISTS,   /* [[0,1],[1,0]] */
    CW_NESTING_BRACES,  /* {{0,1},{1,0}} */
    CW_NESTING_STACKED, /* lists, with a row on each line, as numpy prints them */
} cw_nesting;

/* How a matrix is written out. */
typedef struct {
    cw_nesting nesting;
    char separator[8];
    char dead[8], alive[8]; /* empty for numbers */
    char symbols[4 * CW_MAX_STATES +
                 1]; /* a character for each state, in place of those two; or empty */
    bool required;   /* the user chose it, so states that it cannot show are an error */
} cw_style;

/* Where a raster lies on the map: its top-left corner, and the steps of one column and one row. */
typedef struct {
    bool is_known;
    double x, y;
    double across_x, across_y, down_x, down_y;
    unsigned epsg; /* the code of the coordinate system; 0 if it has none, or that is not known */
} cw_georeference;

enum { CW_GEO_KEY_TAGS = 3 };

/* What a raster's file says beyond its cells, kept so that it can be written back. */
typedef struct {
    /* An ESRI grid or a GeoTIFF. */
    cw_georeference georeference; /* of the whole file */
    char header[1024]; /* of an ESRI grid in the same place, without its NODATA line; or empty */
    char nodata[CW_LONGEST_DECIMAL + 64]; /* that line, or empty */
    cw_rect window;    /* the columns and rows of the file that the pattern's frame stands for */
    bool is_turned;    /* or flipped, so the cells are no longer where the header puts them */
    bool axes_swapped; /* by that turn */

    /* A GeoTIFF: the bytes of the tags that give its coordinate system, in `metadata`. */
    size_t geo_key_lengths[CW_GEO_KEY_TAGS];

    /* Netpbm. */
    unsigned largest; /* the maxval; 0 for a file of another format */
    bool is_raw, is_bitmap;

    bool is_png; /* so `metadata` has its chunks */

    /* A PNG or a TIFF with a palette, or a Netpbm file that was read by its colours. */
    unsigned colors; /* in the palette */
    cw_color palette[CW_MAX_STATES];
    uint8_t transparency[CW_MAX_STATES]; /* 0 is opaque */
    bool by_color;                       /* the user gave a state for each colour */

    /* The file has more than can be written back: shades that share a state, or a TIFF's metadata.
     */
    bool has_unkept_parts;

    size_t metadata_length;
    char metadata[]; /* Netpbm's comment lines, a PNG's ancillary chunks, or a GeoTIFF's keys */
} cw_raster_notes;

typedef struct {
    char *name, *author;
    cw_strings comments;
    cw_strings state_names; /* for the headings of a table; or empty */
    cw_style style;
    cw_raster_notes *raster; /* or NULL */
    char *projection;        /* the coordinate system, as a .prj file has it; or NULL */
    char *attribute;         /* the property that has a polygon's state; NULL for the usual one */
} cw_notes;

void cw_notes_init(cw_notes *notes);
void cw_notes_clear(cw_notes *notes);
/* `copy` must be as cw_notes_init left it, and is the caller's to clear even after a failure. */
cw_status cw_notes_copy(cw_notes *copy, const cw_notes *notes);

/* These keep a georeference true. Call the first when a pattern's frame changes from `frame` to
 * `area` while its cells stay in place, and the second when the cells are turned or flipped. */
void cw_notes_crop(cw_notes *notes, cw_rect frame, cw_rect area);
void cw_notes_turn(cw_notes *notes, bool swaps_axes);

#endif
