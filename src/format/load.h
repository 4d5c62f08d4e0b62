/* From the word that names a pattern to the pattern. */
#ifndef CW_FORMAT_LOAD_H
#define CW_FORMAT_LOAD_H

#include "format/format.h"
#include "rule/legend.h"
#include "rule/lookup.h"

/* All zero finds the format from the content. */
typedef struct {
    const cw_format *format;
    cw_reading_options reading;
    cw_legend *legend; /* has the symbols, if `reading` has none; may be NULL */
    const char *layer; /* as in cw_reading */
} cw_load_options;

/* What a command line or a suite says, over what the pattern's own file does. */
typedef struct {
    cw_slice rule; /* with its grid suffix, if it has one; `at` is NULL if none is given */
    cw_place rule_place;
    const char *folder;    /* of the suite, where a rule is looked for by name; or NULL */
    const char *path_base; /* the folder that a rule's path starts in; NULL for the current one */
    cw_grid_choice grid;
    const cw_strings *layers; /* for cw_load_layers, once the grid is settled; or NULL */
} cw_overrides;

/* A pattern, and where it came from. */
typedef struct {
    cw_pattern pattern;
    const cw_format *format;
    char *folder;           /* that the file is in, where its rule may be too; or NULL */
    cw_overrides overrides; /* borrowed, as cw_loaded_override was last given them */
    bool has_unkept_parts;  /* the file has more than its format would write back */
    char rule_spelling[64]; /* the file's rule before it was made canonical; empty if too long */
} cw_loaded;

void cw_loaded_init(cw_loaded *loaded);
void cw_loaded_clear(cw_loaded *loaded);

/* By the content; NULL if no format knows it. */
const cw_format *cw_recognise_format(const cw_source *source);

/* Each fills in a cw_loaded that is as cw_loaded_init left it. */
cw_status cw_load_source(const cw_source *source, const cw_load_options *options, cw_diags *diags,
                         cw_loaded *loaded);
/* The same for a source that is as it was saved, and may be a pasted post. */
cw_status cw_load_saved(cw_source *source, const cw_load_options *options, cw_diags *diags,
                        cw_loaded *loaded);
/* The path may go on into an archive: all.zip/guns/gosper.rle. */
cw_status cw_load_file(const char *path, const cw_load_options *options, cw_diags *diags,
                       cw_loaded *loaded);
/* Takes a path, "-", an apgcode, or the name of a shipped pattern. */
cw_status cw_load_named(const cw_search *search, const char *name, const cw_load_options *options,
                        cw_diags *diags, cw_loaded *loaded);

typedef enum { CW_NAMES_EITHER, CW_NAMES_RULE, CW_NAMES_PATTERN } cw_operand_kind;

/* Tells whether an operand names a rule or a pattern, by the content of its file. A pipe can be
 * read only once, so it is not looked at, and may be either. */
cw_status cw_classify_operand(const cw_search *search, const char *name, cw_operand_kind *kind);

/* Settles the grid and the name of the rule. */
cw_status cw_loaded_override(cw_loaded *loaded, const cw_overrides *overrides, cw_diags *diags);
/* How the pattern's rule is to be found. The request borrows from `loaded`. */
cw_rule_request cw_loaded_rule_request(const cw_loaded *loaded);

/* The text of a rule that has a file, as a .rule file of that name, for the caller to free. */
cw_status cw_rule_file_text(const cw_rule *rule, const char *name, char **text);
/* Makes the pattern name that rule. */
cw_status cw_name_rule(cw_pattern *pattern, const cw_rule *rule);
/* The same, and makes the rule's file a part of the pattern, to be written after its RLE. */
cw_status cw_embed_rule(cw_pattern *pattern, const cw_rule *rule, cw_diags *diags);
/* The same for a rule that has a file, under another name. `file_text`, unless it is NULL, takes
 * the place of that file, and starts with a @RULE line. */
cw_status cw_embed_rule_as(cw_pattern *pattern, const cw_rule *rule, const char *name,
                           const char *file_text);

/* The path of the shipped pattern of that name, for the caller to free; NULL if there is none. */
cw_status cw_find_shipped_pattern(const cw_search *search, const char *name, char **path);

/* Adds their names: those for Life, and maybe those in the folders of other rules. */
cw_status cw_list_shipped_patterns(const cw_search *search, bool with_folders, cw_strings *names);

#endif
