#include "verify/suite/yaml_write.h"

#include <string.h>

#include "base/text.h"
#include "verify/suite/document.h"

static void put_on_one_line(cw_slice text, FILE *stream)
{
    while (text.length > 0) {
        const cw_slice character = cw_take_character(&text);
        cw_put_visible(cw_is_yaml_separator(character) ? cw_slice_of(" ") : character, stream);
    }
}

static bool is_safe_plain(cw_slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        const bool is_inside = i > 0 && i + 1 < text.length;
        if (!cw_is_letter(text.at[i]) && !cw_is_digit(text.at[i]) &&
            !(is_inside && strchr(" ./_-", text.at[i])))
            return false;
    }
    return text.length > 0 && !cw_slice_is_any_case(text, "null");
}

void cw_yaml_write_text(cw_slice text, FILE *stream)
{
    const char *quote = is_safe_plain(text) ? "" : "\"";
    fputs(quote, stream);
    while (text.length > 0) {
        const cw_slice character = cw_take_character(&text);
        if (*character.at == '"' || *character.at == '\\' || *character.at == '\n')
            fprintf(stream, "\\%c", *character.at == '\n' ? 'n' : *character.at);
        else
            put_on_one_line(character, stream);
    }
    fputs(quote, stream);
}

void cw_yaml_write_block(cw_slice text, int indent, FILE *stream)
{
    fputs("|\n", stream);
    for (cw_slice line; cw_take_line(&text, &line);) {
        fprintf(stream, "%*s", indent, "");
        put_on_one_line(cw_slice_trim(line), stream);
        fputc('\n', stream);
    }
}

void cw_yaml_write_renaming(const cw_renaming *renaming, FILE *stream)
{
    fputc('{', stream);
    for (unsigned state = 0, renamed = 0; state < CW_MAX_STATES; state++)
        if (renaming->to[state] != state)
            fprintf(stream, "%s%u: %u", renamed++ ? ", " : "", state, renaming->to[state]);
    fputc('}', stream);
}

/* A single column is written as lists, since a lone "12" would read back as two cells. */
void cw_yaml_write_board(cw_board board, int indent, FILE *stream)
{
    if (board.width == 1) {
        for (int64_t row = 0; row < board.height; row++)
            fprintf(stream, "%s[%u]", row > 0 ? ", " : "[", board.cells[row]);
        fputs("]\n", stream);
        return;
    }
    fputs("|\n", stream);
    for (int64_t i = 0; i < board.width * board.height; i++)
        fprintf(stream, "%*s%u%s", i % board.width ? 1 : indent, "", board.cells[i],
                (i + 1) % board.width ? "" : "\n");
}

static void write_setting(const char *key, cw_slice value, FILE *stream)
{
    if (value.length == 0)
        return;
    fprintf(stream, "%s: ", key);
    cw_yaml_write_text(value, stream);
    fputc('\n', stream);
}

cw_status cw_yaml_begin_suite(const cw_suite_heading *heading, cw_text_builder *builder)
{
    CW_TRY(cw_text_begin(builder));
    FILE *stream = builder->stream;
    fputs("version: 1\n", stream);
    write_setting("source", cw_slice_of(heading->source), stream);
    write_setting("rule", cw_slice_of(heading->rule ? heading->rule : ""), stream);
    write_setting("grid", cw_slice_of(heading->grid ? heading->grid : ""), stream);
    write_setting("symbols", heading->symbols, stream);
    if (heading->renaming && !cw_renaming_is_identity(heading->renaming)) {
        fputs("map: ", stream);
        cw_yaml_write_renaming(heading->renaming, stream);
        fputc('\n', stream);
    }
    return CW_OK;
}
