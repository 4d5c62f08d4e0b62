/* Makes plain text of a page that was saved as HTML, as Markdown or as a quotation. */
#include <stdlib.h>
#include <string.h>

#include "verify/import/page.h"

/* The length of the entity at the front of the text, or 0. One that stands for a character beyond
 * ASCII is left as it is, except for the space that does not break. */
static size_t entity_length(const char *text, char *meaning)
{
    enum { NO_BREAK_SPACE = 160 };
    static const struct {
        const char *name;
        char meaning;
    } known[] = {{"&gt;", '>'}, {"&lt;", '<'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&nbsp;", ' '}};
    for (size_t i = 0; i < CW_COUNT(known); i++) {
        if (strncmp(text, known[i].name, strlen(known[i].name)) == 0) {
            *meaning = known[i].meaning;
            return strlen(known[i].name);
        }
    }
    if (text[1] != '#')
        return 0;
    const bool is_hexadecimal = cw_lower(text[2]) == 'x';
    char *end;
    const long code = strtol(text + 2 + is_hexadecimal, &end, is_hexadecimal ? 16 : 10);
    if (*end != ';' || ((code < ' ' || code > '~') && code != NO_BREAK_SPACE))
        return 0;
    *meaning = (char)(code == NO_BREAK_SPACE ? ' ' : code);
    return (size_t)(end + 1 - text);
}

/* The tag at the front of the text; empty if there is none. */
static cw_slice tag_at(const char *text)
{
    const size_t length =
        text[0] == '<' && cw_is_letter(text[1 + (text[1] == '/')]) ? strcspn(text + 1, "<>\n") : 0;
    return (cw_slice){text, length > 0 && text[length + 1] == '>' ? length + 2 : 0};
}

static bool breaks_line(cw_slice tag)
{
    static const char *const starts[] = {"<pre", "</pre", "</p>", "</div",
                                         "</h",  "</li",  "</tr", "</th"};
    for (size_t i = 0; i < CW_COUNT(starts); i++)
        if (cw_slice_starts_any_case(tag, starts[i]))
            return true;
    return false;
}

/* A <br>, or the edge of a block in the middle of a line, starts a new line. Later lines then have
 * other numbers than in the file. */
static void remove_html(cw_source *source)
{
    char *to = source->text;
    bool needs_break = false;
    for (const char *from = source->text; *from;) {
        const cw_slice tag = tag_at(from);
        char meaning = *from;
        const size_t length = *from == '&' ? entity_length(from, &meaning) : tag.length;
        from += CW_MAX(length, 1);
        if (cw_slice_starts_any_case(tag, "<br") && *from != '\n') {
            meaning = '\n';
        } else if (tag.length > 0) {
            needs_break |= breaks_line(tag) && to > source->text && to[-1] != '\n';
            continue;
        }
        if (needs_break && meaning != '\n')
            *to++ = '\n';
        needs_break = false;
        *to++ = meaning;
    }
    *to = '\0';
    source->length = (size_t)(to - source->text);
}

static bool is_html(cw_slice text)
{
    static const char *const signs[] = {"<pre", "<code", "&gt;", "<br>", "<br/", "<br /", "</p>"};
    for (size_t i = 0; i < CW_COUNT(signs); i++)
        if (cw_slice_find_any_case(text, signs[i]))
            return true;
    return false;
}

/* Whether every line starts with the mark. The rows of a picture may all start with '>' too, so the
 * text must also have words, which are recognised by English's commonest letters. */
static bool is_quoted_by(cw_slice text, const char *mark)
{
    bool has_words = false;
    for (cw_slice line; cw_take_line(&text, &line);) {
        if (cw_slice_trim(line).length > 0 && !cw_take_prefix(&line, mark))
            return false;
        has_words |= cw_slice_has(line, 'e') || cw_slice_has(line, 't');
    }
    return has_words;
}

/* The length of the mark that opens or closes code or a string of several lines; or 0.
 * `lone_quote` is the line's only quotation mark, or NULL. */
static size_t code_mark_length(cw_slice text, const char *lone_quote)
{
    static const char *const marks[] = {"[code]", "[/code]", "\"\"\"", "'''", "`"};
    size_t length = text.at == lone_quote;
    for (size_t i = 0; i < CW_COUNT(marks); i++)
        length = cw_slice_starts_any_case(text, marks[i]) ? strlen(marks[i]) : length;
    const bool ends_statement = length > 0 && cw_slice_only(cw_slice_skip(text, length), ");,");
    return ends_statement ? text.length : length;
}

void cw_remove_markup(cw_source *source)
{
    if (is_html(cw_source_text(source)))
        remove_html(source);
    cw_slice rest = cw_source_text(source);
    const size_t mark = is_quoted_by(rest, ">") ? 1 : is_quoted_by(rest, "//") ? 2 : 0;
    for (cw_slice line; cw_take_line(&rest, &line);) {
        line = cw_slice_trim(line);
        char *text = source->text + (line.at - source->text);
        memset(text, ' ', CW_MIN(mark, line.length));
        const cw_slice inside = cw_slice_trim(line);
        if (cw_slice_starts(inside, "```") || cw_slice_starts(inside, "~~~"))
            memset(text, ' ', line.length);
        const char *quote = cw_slice_find_last(line, '"');
        quote = quote == memchr(line.at, '"', line.length) ? quote : NULL;
        for (size_t i = 0; i < line.length; i++)
            memset(text + i, ' ', code_mark_length(cw_slice_skip(line, i), quote));
    }
}
