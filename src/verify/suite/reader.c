#include "verify/suite/reader.h"

#include "base/choices.h"
#include "input/read.h"

cw_status cw_suite_refuse(const cw_suite_reader *reader, const cw_yaml *node, const char *format,
                          ...)
{
    va_list arguments;
    va_start(arguments, format);
    const cw_status status =
        cw_verror(reader->diags, CW_DIAG_BAD_SUITE, cw_yaml_place(node), format, arguments);
    va_end(arguments);
    return status;
}

cw_status cw_suite_expect(const cw_suite_reader *reader, const cw_yaml *node, yaml_node_type_t type,
                          const char *what)
{
    static const char *const kinds[] = {
        [YAML_SCALAR_NODE] = "a single value",
        [YAML_SEQUENCE_NODE] = "a list",
        [YAML_MAPPING_NODE] = "keys with values",
    };
    if (node->type == type)
        return CW_OK;
    return cw_suite_refuse(reader, node, "%s must be %s, not %s", what, kinds[type],
                           kinds[node->type]);
}

cw_status cw_suite_expect_text(const cw_suite_reader *reader, const cw_yaml *node, const char *what)
{
    return cw_suite_expect(reader, node, YAML_SCALAR_NODE, what);
}

/* `seen` has a bit for each of the keys that came before. */
static cw_status check_key(const cw_suite_reader *reader, const cw_yaml *key,
                           const char *const keys[], uint32_t *seen)
{
    CW_TRY(cw_suite_expect_text(reader, key, "a key"));
    for (size_t i = 0; keys[i]; i++) {
        if (!cw_slice_is_any_case(key->text, keys[i]))
            continue;
        if (*seen >> i & 1)
            return cw_suite_refuse(reader, key, "'%s' is given twice", keys[i]);
        *seen |= 1U << i;
        return CW_OK;
    }
    cw_choices choices = {.suggestion.typed = key->text};
    for (size_t i = 0; keys[i]; i++)
        cw_choices_offer(&choices, keys[i]);
    return cw_choices_refuse(&choices, "key", CW_DIAG_BAD_SUITE, cw_yaml_place(key), reader->diags);
}

cw_status cw_suite_expect_keys(const cw_suite_reader *reader, const cw_yaml *mapping,
                               const char *what, const char *const keys[])
{
    cw_status status = cw_suite_expect(reader, mapping, YAML_MAPPING_NODE, what);
    uint32_t seen = 0;
    for (size_t i = 0; i < mapping->field_count; i++)
        status = cw_worse(status, check_key(reader, mapping->fields[i].key, keys, &seen));
    return status;
}

/* A YAML block starts on the line after its '|', and has lost its first line's indentation. */
static void locate_block(const cw_yaml *scalar, cw_source *inner)
{
    const cw_source *outer = scalar->source;
    const char *value = scalar->text.at;
    const size_t blank_lines = strspn(value, "\n");
    inner->lines_before++;
    if (inner->lines_before + blank_lines < outer->line_count) {
        const size_t spaces =
            strspn(outer->text + outer->line_starts[inner->lines_before + blank_lines], " ");
        inner->indent = spaces - CW_MIN(spaces, strspn(value + blank_lines, " "));
    }
}

cw_status cw_suite_inner_source(const cw_suite_reader *reader, const cw_yaml *scalar,
                                cw_source **out)
{
    *out = NULL;
    if (cw_slice_trim(scalar->text).length == 0 || cw_yaml_is_blank(scalar))
        return cw_suite_refuse(reader, scalar, "the pattern is missing");
    CW_TRY(cw_source_as_typed(scalar->source->name, scalar->text, reader->diags, out));
    const cw_location location =
        cw_source_locate(scalar->source, cw_yaml_spelling_of(scalar).value.at);
    (*out)->lines_before = location.line - 1;
    if (scalar->style == YAML_LITERAL_SCALAR_STYLE)
        locate_block(scalar, *out);
    else
        (*out)->indent = location.column - (scalar->style == YAML_PLAIN_SCALAR_STYLE);
    return CW_OK;
}

cw_status cw_suite_check_version(const cw_suite_reader *reader, const cw_yaml *mapping,
                                 const char *things, int known)
{
    const cw_yaml *node = cw_yaml_field(mapping, "version").value;
    int64_t version;
    if (!node || (cw_slice_integer(node->text, &version) && version == known))
        return CW_OK;
    CW_TRY(cw_suite_expect_text(reader, node, "'version'"));
    return cw_suite_refuse(reader, node, "this cellwright reads %s of version %d, not '%.*s'",
                           things, known, CW_SHOW(node->text));
}
