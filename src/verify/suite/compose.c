/* Builds a document's tree from libyaml's events. libyaml's own loader refuses an anchor that is
 * defined again, which YAML allows, and takes time that is quadratic in the anchors. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/dictionary.h"
#include "base/limits.h"
#include "os/stream.h"
#include "verify/suite/document.h"

/* Replaces a wildcard '?' while libyaml parses. It is U+FDD0, which Unicode sets aside for a
 * program's own use. */
static const char wildcard_stand_in[] = "\xef\xb7\x90";

typedef struct {
    cw_document *document;
    cw_diags *diags;
    cw_dictionary anchors; /* the number of the latest node of each name */
    cw_yaml *open;         /* the innermost list or mapping that has not ended; or NULL */
    size_t depth;
} composer;

static cw_place place_of(const composer *self, yaml_mark_t mark)
{
    const cw_source *source = self->document->source;
    return cw_at(source, (cw_slice){cw_source_character(source, mark.index), 0});
}

static cw_status report_syntax(const composer *self, const yaml_parser_t *parser)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return CW_ERR_MEMORY;
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR) /* which has only an offset in bytes */
        for (size_t i = mark.index = 0; i < parser->problem_offset; i++)
            mark.index += (parser->input.string.start[i] & 0xc0) != 0x80;
    const cw_place place = place_of(self, mark);
    const cw_status status = cw_error(
        self->diags, CW_DIAG_BAD_SUITE, place, "this is not valid YAML: %s%s%s", parser->problem,
        parser->context ? " " : "", parser->context ? parser->context : "");
    return *place.text.at == '\t' ? cw_remedy(self->diags, "indent with spaces, not with tabs")
                                  : status;
}

/* Makes the node the next item, key or value of a list or mapping. */
static cw_status attach(cw_yaml *parent, cw_yaml *node)
{
    if (!parent)
        return CW_OK;
    if (parent->type == YAML_SEQUENCE_NODE) {
        CW_TRY(CW_RESERVE(parent->items, parent->item_capacity, parent->item_count + 1));
        parent->items[parent->item_count++] = node;
    } else if (parent->field_count > 0 && !parent->fields[parent->field_count - 1].value) {
        parent->fields[parent->field_count - 1].value = node;
    } else {
        CW_TRY(CW_RESERVE(parent->fields, parent->field_capacity, parent->field_count + 1));
        parent->fields[parent->field_count++] = (cw_field){.key = node};
    }
    return CW_OK;
}

/* Gives the node the text of a scalar, with each '?' put back. */
static void copy_text(cw_yaml *node, const yaml_char_t *value, size_t length)
{
    const size_t size = sizeof wildcard_stand_in - 1;
    for (size_t i = 0; i < length;) {
        const bool found = length - i >= size && memcmp(value + i, wildcard_stand_in, size) == 0;
        node->characters[node->text.length++] = (char)(found ? '?' : value[i]);
        i += found ? size : 1;
    }
    node->characters[node->text.length] = '\0';
}

static cw_status add_node(composer *self, const yaml_event_t *event, const yaml_char_t *anchor,
                          yaml_node_type_t type, bool is_block)
{
    cw_document *document = self->document;
    const size_t length = type == YAML_SCALAR_NODE ? event->data.scalar.length : 0;
    CW_TRY(CW_RESERVE(document->nodes, document->capacity, document->count + 1));
    cw_yaml *node = malloc(sizeof *node + length + 1);
    if (!node)
        return CW_ERR_MEMORY;
    document->nodes[document->count++] = node;
    *node = (cw_yaml){.type = type,
                      .style = type == YAML_SCALAR_NODE ? event->data.scalar.style : 0,
                      .is_block = is_block,
                      .source = document->source,
                      .start = event->start_mark,
                      .end = event->end_mark,
                      .parent = self->open,
                      .text.at = node->characters};
    copy_text(node, event->data.scalar.value, length);
    if (!self->open && document->count > 1 && !cw_yaml_is_blank(node))
        return cw_error(self->diags, CW_DIAG_BAD_SUITE, cw_yaml_place(node),
                        "a second YAML document; a file holds one suite");
    if (anchor)
        CW_TRY(cw_dictionary_put(&self->anchors, cw_slice_of((const char *)anchor),
                                 document->count - 1));
    CW_TRY(attach(self->open, node));
    if (type == YAML_SCALAR_NODE)
        return CW_OK;
    if (self->depth++ == CW_MAX_YAML_DEPTH)
        return cw_error(self->diags, CW_DIAG_LIMIT, place_of(self, event->start_mark),
                        "lists and mappings are nested more than %d deep", CW_MAX_YAML_DEPTH);
    self->open = node;
    return CW_OK;
}

static cw_status add_alias(composer *self, const yaml_event_t *event)
{
    const cw_slice name = cw_slice_of((const char *)event->data.alias.anchor);
    size_t number;
    if (cw_dictionary_get(&self->anchors, name, &number))
        return attach(self->open, self->document->nodes[number]);
    return cw_error(self->diags, CW_DIAG_BAD_SUITE, place_of(self, event->start_mark),
                    "this is not valid YAML: no anchor '&%.*s' comes before this alias",
                    CW_SHOW(name));
}

static cw_status take_event(composer *self, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_node(self, event, event->data.scalar.anchor, YAML_SCALAR_NODE, false);
    case YAML_SEQUENCE_START_EVENT:
        return add_node(self, event, event->data.sequence_start.anchor, YAML_SEQUENCE_NODE,
                        event->data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE);
    case YAML_MAPPING_START_EVENT:
        return add_node(self, event, event->data.mapping_start.anchor, YAML_MAPPING_NODE,
                        event->data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): libyaml ends only what it began. */
        self->open->end = event->end_mark;
        self->open = self->open->parent;
        self->depth--;
        return CW_OK;
    case YAML_ALIAS_EVENT:
        return add_alias(self, event);
    default:
        return CW_OK;
    }
}

static cw_status take_events(composer *self, yaml_parser_t *parser)
{
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return report_syntax(self, parser);
        ended = event.type == YAML_STREAM_END_EVENT;
        const cw_status status = take_event(self, &event);
        yaml_event_delete(&event);
        CW_TRY(status);
    }
    return CW_OK;
}

/* Whether the '?' at that place is a cell of a grid in a list, as in [0, ?, 1]. YAML would take it
 * for the mark of a key. */
static bool is_wildcard(const char *text, const char *at)
{
    const char *before = at;
    while (before > text && cw_is_blank(before[-1]))
        before--;
    const char after = at[1 + strspn(at + 1, " \t0123456789")];
    const bool starts_item = before > text && strchr("[,-", before[-1]);
    return after == ',' || after == ']' ||
           (starts_item && !cw_is_letter(after) && !strchr(":\"'", after));
}

/* The text that libyaml is given: `separator` for each of Unicode's other line ends, and a stand-in
 * for each wildcard. Characters keep their numbers. */
static char *text_for_parser(cw_slice text, char separator)
{
    cw_text_builder builder;
    if (cw_text_begin(&builder) != CW_OK)
        return NULL;
    for (cw_slice rest = text; rest.length > 0;) {
        const cw_slice plain = {rest.at, strcspn(rest.at, "?\xc2\xe2")};
        fwrite(plain.at, 1, plain.length, builder.stream);
        rest = cw_slice_skip(rest, plain.length);
        cw_slice character = rest.length > 0 ? cw_take_character(&rest) : rest;
        if (cw_is_yaml_separator(character))
            character = (cw_slice){&separator, 1};
        else if (*character.at == '?' && is_wildcard(text.at, character.at))
            character = cw_slice_of(wildcard_stand_in);
        fwrite(character.at, 1, character.length, builder.stream);
    }
    char *copy;
    cw_text_end(&builder, &copy);
    return copy;
}

static void drop_nodes(cw_document *document)
{
    while (document->count > 0) {
        cw_yaml *node = document->nodes[--document->count];
        free(node->items);
        free(node->fields);
        free(node);
    }
}

static cw_status compose(cw_document *document, char separator, cw_diags *diags)
{
    drop_nodes(document);
    char *text = text_for_parser(cw_source_text(document->source), separator);
    yaml_parser_t parser;
    cw_status status = CW_ERR_MEMORY;
    if (text && yaml_parser_initialize(&parser)) {
        yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
        composer self = {.document = document, .diags = diags};
        status = take_events(&self, &parser);
        cw_dictionary_clear(&self.anchors);
        yaml_parser_delete(&parser);
    }
    free(text);
    return status;
}

/* U+0085, U+2028 and U+2029 end a line in YAML 1.1, but not in 1.2. The file is parsed with them as
 * line ends and, if that fails, with them as spaces. */
cw_status cw_document_parse(cw_source *source, cw_diags *diags, cw_document *document)
{
    *document = (cw_document){.source = source};
    CW_TRY(cw_source_index_lines(source));
    cw_diags ignored = {0};
    const cw_status status = compose(document, '\n', &ignored);
    cw_diags_clear(&ignored);
    CW_TRY(status == CW_OK || status == CW_ERR_MEMORY ? status : compose(document, ' ', diags));
    return cw_document_resolve_aliases(document, diags);
}

void cw_document_clear(cw_document *document)
{
    drop_nodes(document);
    free(document->nodes);
    cw_source_free(document->source);
}
