/* From the word that names a pattern to the pattern. */
#ifndef CW_FORMAT_LOAD_H
#define CW_FORMAT_LOAD_H

#include "format/format.h"
#include "rule/lookup.h"

/* All zero finds the format from the content. */
typedef struct {
    const cw_format *format;
    cw_reading_options reading;
} cw_load_options;

typedef struct {
    cw_pattern pattern;
    const cw_format *format;
    char *folder; /* that the file is in, where its rule may be too; or NULL */
} cw_loaded;

void cw_loaded_init(cw_loaded *loaded);
void cw_loaded_clear(cw_loaded *loaded);

/* Each fills in a cw_loaded that is as cw_loaded_init left it. */
cw_status cw_load_source(const cw_source *source, const cw_load_options *options, cw_diags *diags,
                         cw_loaded *loaded);
/* The path may go on into an archive: all.zip/guns/gosper.rle. */
cw_status cw_load_file(const char *path, const cw_load_options *options, cw_diags *diags,
                       cw_loaded *loaded);
/* Takes a path, "-", an apgcode, or the name of a shipped pattern. */
cw_status cw_load_named(const cw_search *search, const char *name, const cw_load_options *options,
                        cw_diags *diags, cw_loaded *loaded);

/* What a command line or a suite says, over what the pattern's own file does. */
typedef struct {
    cw_slice rule; /* with its grid suffix, if it has one; `at` is NULL if none is given */
    cw_place rule_place;
    const char *folder; /* of the suite that gives the rule; NULL for the command line */
    cw_grid_choice grid;
} cw_overrides;

/* How to find the rule that the pattern itself names. It borrows from `loaded`. */
cw_rule_request cw_loaded_own_rule(const cw_loaded *loaded);

/* Settles the grid and the name of the rule, and says how that rule is to be found. The request
 * borrows from both arguments. */
cw_status cw_loaded_override(cw_loaded *loaded, const cw_overrides *overrides, cw_diags *diags,
                             cw_rule_request *request);

/* Makes the rule's file a part of the pattern, to be written after its RLE. */
cw_status cw_embed_rule(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags);

/* The path of the shipped pattern of that name, for the caller to free; NULL if there is none. */
cw_status cw_find_shipped_pattern(const cw_search *search, const char *name, char **path);

/* Adds their names: those for Life, and maybe those in the folders of other rules. */
cw_status cw_list_shipped_patterns(const cw_search *search, bool with_folders, cw_strings *names);

#endif
