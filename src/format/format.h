/* The table of pattern formats. A new format is one file and one row in format.c. */
#ifndef CW_FORMAT_FORMAT_H
#define CW_FORMAT_FORMAT_H

#include "base/source.h"
#include "pattern/pattern.h"

/* What a file does not say itself. All zero is the usual. */
typedef struct {
    const char *alive;      /* the live symbol of a picture */
    const char *attribute;  /* the property that has a polygon's state */
    const char *contiguity; /* "queen" or "rook", over what a map says */
    bool states_optional;   /* a polygon with no state is dead */
} cw_reading_options;

/* What a reader works with. It fills in `pattern`, which starts empty, with the top-left of the
 * frame at (0, 0) or else `placed`. Putting it on its grid is done for it afterwards. */
typedef struct {
    const cw_source *source;
    const cw_reading_options *options;
    cw_diags *diags;
    cw_pattern *pattern;
} cw_reading;

typedef struct {
    const char *name;
    const char *summary;
    const char *extensions[4];
    unsigned highest_state;
    bool takes_tree; /* its writer needs no flat cells */
    bool takes_map;  /* nor rows and columns */
    bool one_line;   /* so that patterns in a row need no empty line between them */
    bool (*recognise)(const cw_source *source); /* NULL, as `read` is, if it is only written */
    cw_status (*read)(const cw_reading *reading);
    /* NULL if it is only read. Errors of the stream are left for its owner to find. */
    cw_status (*write)(const cw_pattern *pattern, FILE *stream, cw_diags *diags);
    /* Comes once, before the first of the patterns in a file. May be NULL. */
    void (*write_heading)(const cw_pattern *pattern, FILE *stream);
} cw_format;

extern const cw_format cw_format_macrocell, cw_format_rle, cw_format_mcell, cw_format_life105,
    cw_format_life106, cw_format_apgcode, cw_format_dblife, cw_format_plaintext, cw_format_matrix,
    cw_format_geojson, cw_format_summary, cw_format_populations;

/* In the order in which they are tried on a file. NULL ends the list. */
extern const cw_format *const cw_formats[];

/* Reports an unknown name. */
cw_status cw_format_named(const char *name, cw_diags *diags, const cw_format **format);
/* Also reports one that is only read. */
cw_status cw_format_for_writing(const char *name, cw_diags *diags, const cw_format **format);
/* By the extension, which ".gz" may follow; NULL if no format has it. */
const cw_format *cw_format_of_path(const char *path);

/* Refuses, before writing anything, a pattern that the format cannot hold. A tree is flattened if
 * the format needs that. */
cw_status cw_format_write(const cw_format *format, cw_pattern *pattern, FILE *stream,
                          cw_diags *diags);
/* The same for a pattern that comes after another in its file. */
cw_status cw_format_write_next(const cw_format *format, cw_pattern *pattern, FILE *stream,
                               cw_diags *diags);

/* Reports a state above `highest`, which `holder` (a format or a style) would lose. */
cw_status cw_format_check_states(const cw_pattern *pattern, unsigned highest, const char *holder,
                                 cw_diags *diags);

static inline cw_place cw_reading_place(const cw_reading *reading, cw_slice text)
{
    return cw_at(reading->source, text);
}

/* Reports what is not valid in the format. */
cw_status cw_reading_refuse(const cw_reading *reading, cw_slice text, const char *format, ...)
    CW_PRINTF(3, 4);

#endif
