/* A table of what each pattern of a collection is, and which of them are the same. */
#ifndef CW_BEHAVIOUR_COLLECTION_CATALOGUE_H
#define CW_BEHAVIOUR_COLLECTION_CATALOGUE_H

#include "base/json.h"
#include "behaviour/collection/key.h"
#include "format/load.h"
#include "os/stream.h"

/* Adds the patterns that a path stands for: those in and below a folder, each of those in a zip
 * archive that has several, or itself. */
cw_status cw_find_patterns(const char *path, cw_diags *diags, cw_strings *paths);

typedef enum { CW_TABLE_TEXT, CW_TABLE_CSV, CW_TABLE_JSON } cw_table_kind;

typedef struct {
    const cw_search *search;
    cw_load_options loading; /* without a legend */
    cw_overrides overrides;
    uint64_t limit; /* on the steps for each pattern */
    double timeout; /* in seconds for each pattern; 0 for none */
    /* For each pattern; but the threads, 0 for one on each processor, share the patterns out. The
     * watcher is asked by any thread. */
    cw_world_options stepping;
    cw_watcher progress; /* called on the caller's thread after each row; it cannot stop the work */
    cw_table_kind kind;
} cw_catalogue_options;

typedef struct {
    size_t rows, errors;
} cw_catalogue_totals;

/* Writes a row for each path, in their order. A pattern that cannot be read or run is a row with an
 * "error". The files that were read are noted in `diags`. After CW_ERR_STOPPED the first rows have
 * been written. */
cw_status cw_catalogue(const cw_strings *paths, const cw_catalogue_options *options, FILE *stream,
                       cw_diags *diags, cw_catalogue_totals *totals);

/* table.c */
typedef struct {
    cw_table_kind kind;
    int file_width; /* in text */
} cw_table_form;

void cw_catalogue_write_heading(cw_table_form form, FILE *stream);
cw_status cw_catalogue_write_row(json_t *row, cw_table_form form, FILE *stream);

#endif
