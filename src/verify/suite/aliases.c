/* What aliases and "<<" add to a YAML document. */
#include <stdlib.h>

#include "base/array.h"
#include "base/dictionary.h"
#include "base/limits.h"
#include "verify/suite/document.h"

/* What a node and a merged key count for, so that the limit is the same on every machine. */
enum { NODE_BYTES = 64, MERGED_KEY_BYTES = 8 };

typedef struct {
    cw_diags *diags;
    uint64_t growth; /* in bytes; it is limited, so that a small file cannot stand for a huge one */
} expansion;

/* Walks the tree as if its aliases were written out, and fills in `uses`. */
static cw_status count_uses(expansion *self, cw_yaml *node, unsigned depth)
{
    if (node->uses > 0)
        self->growth += NODE_BYTES + node->text.length;
    node->uses = node->uses ? 2 : 1;
    if (depth > CW_MAX_YAML_DEPTH || self->growth > CW_MAX_ALIAS_GROWTH)
        return cw_error(self->diags, CW_DIAG_LIMIT, cw_yaml_place(node), "%s",
                        depth > CW_MAX_YAML_DEPTH
                            ? "this is nested too deeply, or is an alias of itself"
                            : "the aliases expand to more than 64 MB");
    for (size_t i = 0; i < node->item_count; i++)
        CW_TRY(count_uses(self, node->items[i], depth + 1));
    for (size_t i = 0; i < node->field_count; i++) {
        CW_TRY(count_uses(self, node->fields[i].key, depth + 1));
        CW_TRY(count_uses(self, node->fields[i].value, depth + 1));
    }
    return CW_OK;
}

/* A mapping that takes its fields from one supplier after another, of which it is itself the first.
 */
typedef struct {
    cw_yaml *mapping;
    size_t supplier;        /* the number of the present one */
    cw_dictionary supplied; /* that of each key, in lower case, since a suite's keys ignore case */
} merger;

/* Adds the field, unless an earlier supplier had its key. A key that one supplier repeats is added
 * again, so that the suite's reader can refuse it. */
static cw_status add_field(merger *into, cw_field field)
{
    cw_yaml *mapping = into->mapping;
    CW_TRY(CW_RESERVE(mapping->fields, mapping->field_capacity, mapping->field_count + 1));
    char *key = cw_slice_copy(field.key->text);
    if (!key)
        return CW_ERR_MEMORY;
    for (char *at = key; *at != '\0'; at++)
        *at = cw_lower(*at);
    size_t supplier = into->supplier;
    cw_dictionary_get(&into->supplied, cw_slice_of(key), &supplier);
    if (supplier == into->supplier)
        mapping->fields[mapping->field_count++] = field;
    const cw_status status = cw_dictionary_put(&into->supplied, cw_slice_of(key), supplier);
    free(key);
    return status;
}

static cw_status resolve_merges(expansion *self, cw_yaml *node);

static cw_status merge(expansion *self, merger *into, cw_yaml *from)
{
    if (from->type == YAML_SCALAR_NODE)
        return cw_error(self->diags, CW_DIAG_BAD_SUITE, cw_yaml_place(from),
                        "what is merged must be keys with values, not a single value");
    for (size_t i = 0; i < from->item_count; i++)
        CW_TRY(merge(self, into, from->items[i]));
    CW_TRY(resolve_merges(self, from));
    self->growth += from->field_count * MERGED_KEY_BYTES;
    if (self->growth > CW_MAX_ALIAS_GROWTH)
        return cw_error(self->diags, CW_DIAG_LIMIT, cw_yaml_place(from),
                        "the merged keys expand to more than 64 MB");
    into->supplier++;
    for (size_t i = 0; i < from->field_count; i++) {
        from->fields[i].value->uses = 2;
        CW_TRY(add_field(into, from->fields[i]));
    }
    return CW_OK;
}

/* A mapping's own keys outrank merged ones, and those merged earlier outrank later ones. The depth
 * of this recursion is within that of count_uses. */
static cw_status resolve_merges(expansion *self, cw_yaml *node)
{
    if (!cw_yaml_field(node, "<<").key)
        return CW_OK;
    cw_field *written = node->fields;
    const size_t count = node->field_count;
    node->fields = NULL;
    node->field_count = node->field_capacity = 0;
    merger into = {.mapping = node};
    cw_status status = CW_OK;
    for (size_t i = 0; status == CW_OK && i < count; i++)
        if (!cw_slice_is(written[i].key->text, "<<"))
            status = add_field(&into, written[i]);
    for (size_t i = 0; status == CW_OK && i < count; i++)
        if (cw_slice_is(written[i].key->text, "<<"))
            status = merge(self, &into, written[i].value);
    cw_dictionary_clear(&into.supplied);
    free(written);
    return status;
}

cw_status cw_document_resolve_aliases(cw_document *document, cw_diags *diags)
{
    if (document->count > 0)
        CW_TRY(count_uses(&(expansion){diags, 0}, document->nodes[0], 0));
    expansion by_merges = {diags, 0};
    for (size_t i = 0; i < document->count; i++)
        CW_TRY(resolve_merges(&by_merges, document->nodes[i]));
    return CW_OK;
}
