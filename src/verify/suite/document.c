#include "verify/suite/document.h"

cw_field cw_yaml_field(const cw_yaml *mapping, const char *key)
{
    for (size_t i = 0; i < mapping->field_count; i++)
        if (cw_slice_is_any_case(mapping->fields[i].key->text, key))
            return mapping->fields[i];
    return (cw_field){0};
}

/* libyaml counts characters, not bytes, and may number lines differently from the source. */
cw_slice cw_yaml_extent(const cw_yaml *node)
{
    return cw_slice_between(cw_source_character(node->source, node->start.index),
                            cw_source_character(node->source, node->end.index));
}

cw_place cw_yaml_place(const cw_yaml *node)
{
    const cw_slice whole = cw_yaml_extent(node);
    return cw_at(node->source,
                 node->end.line == node->start.line ? whole : (cw_slice){whole.at, 0});
}

cw_yaml_spelling cw_yaml_spelling_of(const cw_yaml *node)
{
    const cw_slice whole = cw_yaml_extent(node);
    cw_yaml_spelling text = {{whole.at, 0}, whole};
    for (cw_slice *rest = &text.value; rest->length > 0 && strchr("&!#", *rest->at);) {
        const bool is_comment = *rest->at == '#';
        *rest = cw_slice_skip(*rest, strcspn(rest->at, is_comment ? "\n" : " \t\n,]}"));
        if (!is_comment)
            text.properties = cw_slice_between(whole.at, rest->at);
        *rest = cw_slice_skip(*rest, cw_slice_span(*rest, " \t\n"));
    }
    return text;
}

static bool is_plain(const cw_yaml *node, const char *text)
{
    return node->style == YAML_PLAIN_SCALAR_STYLE && cw_slice_is(node->text, text);
}

bool cw_yaml_says_null(const cw_yaml *node)
{
    return is_plain(node, "null") || is_plain(node, "Null") || is_plain(node, "NULL");
}

bool cw_yaml_is_blank(const cw_yaml *node)
{
    return is_plain(node, "") || is_plain(node, "~") || cw_yaml_says_null(node);
}

bool cw_is_yaml_separator(cw_slice character)
{
    return character.length > 1 &&
           (cw_slice_is(character, "\xc2\x85") || cw_slice_is(character, "\u2028") ||
            cw_slice_is(character, "\u2029"));
}
