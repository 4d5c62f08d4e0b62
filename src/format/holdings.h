/* Compares what a format can hold with what a pattern has. This one comparison gives the errors and
 * warnings of saving, the settings to resume with, and the verdict on writing in place. */
#ifndef CW_FORMAT_HOLDINGS_H
#define CW_FORMAT_HOLDINGS_H

#include "format/load.h"

/* Refuses cells that cannot be written at all. */
cw_status cw_check_holdings(const cw_format *format, const cw_pattern *pattern, cw_diags *diags);

/* Where a pattern is being written. */
typedef struct {
    const cw_format *format;
    const char *path;        /* NULL for a stream */
    const cw_search *search; /* or NULL */
} cw_destination;

/* Tells what a run that goes on from the file would lack, and which settings make up for that. The
 * pattern is flat unless the format takes a tree. It fails only for memory. */
cw_status cw_tell_of_losses(const cw_destination *destination, const cw_pattern *pattern,
                            cw_diags *diags);

/* The text format that holds the cells and their space as they are: geojson, mc or rle. */
const cw_format *cw_format_for_cells(const cw_pattern *pattern);
/* The format that also keeps what the input had, such as a place on the map or an embedded rule. */
const cw_format *cw_faithful_format(const cw_pattern *pattern);

/* Whether a file of the format would keep all that the pattern's own file has. */
bool cw_can_replace_input(const cw_format *format, const cw_loaded *loaded);

#endif
