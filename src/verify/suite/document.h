/* A YAML file as a tree whose nodes know their place in the source. */
#ifndef CW_VERIFY_SUITE_DOCUMENT_H
#define CW_VERIFY_SUITE_DOCUMENT_H

#include <yaml.h>

#include "base/diag.h"

typedef struct cw_yaml cw_yaml;

/* A key of a mapping, with its value. All NULL if it is not given. */
typedef struct {
    cw_yaml *key, *value;
} cw_field;

/* A scalar, a list or a mapping. The members for the other two kinds are empty. */
struct cw_yaml {
    yaml_node_type_t type;
    yaml_scalar_style_t style;
    bool is_block; /* a list or a mapping that is laid out by indentation, not in brackets */
    unsigned uses; /* 1, or 2 if aliases or merges lead to it as well */
    const cw_source *source;
    yaml_mark_t start, end;
    cw_yaml *parent; /* in which it is written; NULL for the root */
    cw_yaml **items;
    size_t item_count, item_capacity;
    cw_field *fields;
    size_t field_count, field_capacity;
    cw_slice text; /* is in `characters`, and ends in a NUL */
    char characters[];
};

typedef struct {
    cw_source *source;
    cw_yaml **nodes; /* as they are written, so the first is the root */
    size_t count, capacity;
} cw_document;

/* A node as it is written. */
typedef struct {
    cw_slice properties; /* its anchor and its tag */
    cw_slice value;
} cw_yaml_spelling;

/* compose.c. Takes the source over. The document is the caller's to clear even after a failure. */
cw_status cw_document_parse(cw_source *source, cw_diags *diags, cw_document *document);
void cw_document_clear(cw_document *document);
/* aliases.c. The last step of parsing. It refuses aliases that expand too far, fills in `uses`, and
 * replaces each "<<" in a mapping by the fields that "<<" stands for. */
cw_status cw_document_resolve_aliases(cw_document *document, cw_diags *diags);

/* The first field of a mapping that has this key, in any case. */
cw_field cw_yaml_field(const cw_yaml *mapping, const char *key);
/* Where the node begins and ends in the source's text. */
cw_slice cw_yaml_extent(const cw_yaml *node);
cw_place cw_yaml_place(const cw_yaml *node);
cw_yaml_spelling cw_yaml_spelling_of(const cw_yaml *node);
/* Whether the node is the word null; and whether it is that, "~" or an empty value. */
bool cw_yaml_says_null(const cw_yaml *node);
bool cw_yaml_is_blank(const cw_yaml *node);
/* Whether the character is U+0085, U+2028 or U+2029, which end a line for some readers of YAML. */
bool cw_is_yaml_separator(cw_slice character);

#endif
