#include "format/notes.h"

#include <inttypes.h>
#include <string.h>

#include "format/rle/header.h"

static cw_slice trim_end(cw_slice text)
{
    const cw_slice trimmed = cw_slice_trim(text);
    return trimmed.length ? cw_slice_between(text.at, cw_slice_end(trimmed)) : trimmed;
}

/* Only one blank after the mark is dropped, since comments hold pictures and tables. */
cw_status cw_notes_add_comment(cw_pattern *pattern, cw_slice text)
{
    const bool blank_first = text.length > 0 && cw_is_blank(text.at[0]);
    return cw_strings_add(&pattern->notes.comments, trim_end(cw_slice_skip(text, blank_first)));
}

cw_status cw_notes_read_lettered(cw_pattern *pattern, cw_slice line)
{
    const bool lettered = line.length == 2 || (line.length > 2 && cw_is_blank(line.at[2]));
    const char letter = (char)(lettered ? cw_lower(line.at[1]) : '\0');
    const cw_slice text = cw_slice_skip(line, 2);
    char **field = letter == 'n'   ? &pattern->notes.name
                   : letter == 'o' ? &pattern->notes.author
                                   : NULL;
    if (field && !*field && cw_slice_trim(text).length > 0)
        return cw_set_string(field, cw_slice_trim(text));
    return cw_notes_add_comment(
        pattern, field || letter == 'c' || letter == 'd' ? text : cw_slice_skip(line, 1));
}

/* As much of a note as Golly takes on a line: it reads what is past 10,000 bytes as cells. */
static cw_slice take_piece(cw_slice *note)
{
    enum { LONGEST = 9900, LONGEST_WORD = 80 };
    cw_slice piece = {note->at, CW_MIN(note->length, (size_t)LONGEST)};
    const char *blank = note->length > LONGEST ? cw_slice_find_last(piece, ' ') : NULL;
    const bool at_blank = blank && blank > cw_slice_end(piece) - LONGEST_WORD;
    if (at_blank)
        piece = cw_slice_between(piece.at, blank);
    while (piece.length < note->length && piece.length > 1 &&
           (piece.at[piece.length] & 0xc0) == 0x80)
        piece.length--;
    *note = cw_slice_skip(*note, piece.length + at_blank);
    return piece;
}

static void write_lettered(char letter, const char *note, FILE *stream)
{
    cw_slice rest = cw_slice_of(note);
    do {
        const cw_slice piece = take_piece(&rest);
        fprintf(stream, "#%c%s%.*s\n", letter, piece.length ? " " : "", (int)piece.length,
                piece.at);
        letter = 'C';
    } while (rest.length > 0);
}

void cw_notes_write_lettered(const cw_pattern *pattern, FILE *stream)
{
    if (pattern->notes.name)
        write_lettered('N', pattern->notes.name, stream);
    if (pattern->notes.author)
        write_lettered('O', pattern->notes.author, stream);
    for (size_t i = 0; i < pattern->notes.comments.count; i++)
        write_lettered('C', pattern->notes.comments.items[i], stream);
}

typedef enum { NAME, AUTHOR, RULE, POSITION, GENERATION, NO_KEY } key;

static const struct {
    const char *text;
    unsigned flag;
} keys[NO_KEY] = {
    [NAME] = {"Name:", 0},
    [AUTHOR] = {"Author:", 0},
    [RULE] = {"Rule:", CW_NOTE_RULE},
    [POSITION] = {"Position:", CW_NOTE_POSITION},
    [GENERATION] = {"Generation:", CW_NOTE_GENERATION},
};

static key key_of(cw_slice text, const cw_keyed_notes *notes)
{
    key found = NAME;
    while (found < NO_KEY &&
           (!cw_slice_starts(text, keys[found].text) || keys[found].flag & ~notes->keys))
        found++;
    return found;
}

cw_status cw_read_embedded_rule(const cw_reading *reading, cw_slice text)
{
    cw_pattern *pattern = reading->pattern;
    cw_slice rest = text;
    const cw_slice name =
        cw_slice_trim(cw_slice_skip(cw_slice_trim(cw_take_until(&rest, '\n')), strlen("@RULE")));
    cw_bundled_rule *rule;
    CW_TRY(cw_bundle_add(&pattern->rules, name, reading->source->name, text, &rule));
    rule->embedded = true;
    rule->lines_before = cw_source_locate(reading->source, text.at).line - 1;
    if (pattern->rule && cw_pattern_embedded_rule(pattern) != rule)
        cw_warn(reading->diags, CW_DIAG_SKIPPED_TEXT, cw_reading_place(reading, name),
                "this rule is not used: the pattern's rule is '%s'", pattern->rule);
    return pattern->rule ? CW_OK : cw_set_string(&pattern->rule, name);
}

/* Whether a "Rule:" line of several words is only a comment. It is if the pattern has a rule
 * already, or if what follows a colon is no grid. */
static bool is_remark_on_rule(const cw_pattern *pattern, cw_slice value)
{
    if (!cw_slice_has(cw_slice_trim(cw_take_until(&value, ':')), ' '))
        return false;
    cw_diags ignored = {0};
    const cw_status status = cw_grid_parse(value, CW_NOWHERE, &ignored, &(cw_grid){0});
    cw_diags_clear(&ignored);
    return pattern->rule || status == CW_ERR_INPUT;
}

bool cw_read_position(cw_slice text, int64_t *x, int64_t *y)
{
    if (!cw_take_integer(&text, x))
        return false;
    cw_take_prefix(&text, ",");
    return cw_slice_integer(text, y);
}

cw_status cw_notes_read_keyed(const cw_reading *reading, cw_slice text, cw_keyed_notes *notes)
{
    cw_pattern *pattern = reading->pattern;
    const key found = key_of(text, notes);
    const cw_slice value =
        found == NO_KEY ? text : cw_slice_trim(cw_slice_skip(text, strlen(keys[found].text)));
    char **field = found == NAME     ? &pattern->notes.name
                   : found == AUTHOR ? &pattern->notes.author
                                     : NULL;
    if (field && !*field && value.length > 0)
        return cw_set_string(field, value);
    if (found == RULE && !is_remark_on_rule(pattern, value))
        return cw_pattern_set_rule(pattern, value, cw_reading_place(reading, value),
                                   reading->diags);
    if (found == POSITION && cw_read_position(value, &notes->x, &notes->y)) {
        notes->has_position = true;
        return CW_OK;
    }
    if (found == GENERATION && cw_number_parse(value, pattern->moment.generation))
        return CW_OK;
    if (found == GENERATION)
        mpz_set_ui(pattern->moment.generation, 0);
    const bool escaped = found == NO_KEY && key_of(cw_slice_trim(text), notes) != NO_KEY;
    return cw_strings_add(&pattern->notes.comments, trim_end(cw_slice_skip(text, escaped)));
}

cw_status cw_notes_place(const cw_reading *reading, const cw_keyed_notes *notes)
{
    if (!notes->has_position)
        return CW_OK;
    reading->pattern->placed = true;
    return cw_pattern_move(reading->pattern, notes->x, notes->y, reading->diags);
}

bool cw_names_default_rule(const cw_pattern *pattern)
{
    return !cw_grid_has_edges(&pattern->space.grid) &&
           (!pattern->rule || strcmp(pattern->rule, CW_DEFAULT_RULE) == 0);
}

/* `label` is a key with its blank, or NULL for a comment. */
static void write_keyed(const char *mark, const char *label, const char *note,
                        const cw_keyed_notes *notes, FILE *stream)
{
    cw_slice rest = cw_slice_of(note);
    do {
        const cw_slice piece = take_piece(&rest);
        const char *escape = key_of(cw_slice_trim(piece), notes) != NO_KEY ? " " : "";
        fprintf(stream, "%s%s%.*s\n", mark, label ? label : escape, (int)piece.length, piece.at);
        label = NULL;
    } while (rest.length > 0);
}

bool cw_notes_write_keyed(const cw_pattern *pattern, const char *mark, const cw_keyed_notes *notes,
                          FILE *stream)
{
    const bool has_rule = notes->keys & CW_NOTE_RULE && !cw_names_default_rule(pattern);
    const bool has_position = notes->keys & CW_NOTE_POSITION && notes->has_position;
    const bool has_generation =
        notes->keys & CW_NOTE_GENERATION && mpz_sgn(pattern->moment.generation);
    if (pattern->notes.name)
        write_keyed(mark, "Name: ", pattern->notes.name, notes, stream);
    if (pattern->notes.author)
        write_keyed(mark, "Author: ", pattern->notes.author, notes, stream);
    if (has_rule)
        fprintf(stream, "%sRule: %s%s\n", mark, cw_pattern_rule(pattern),
                cw_grid_format(&pattern->space.grid).text);
    if (has_position)
        fprintf(stream, "%sPosition: %" PRId64 ",%" PRId64 "\n", mark, notes->x, notes->y);
    if (has_generation)
        gmp_fprintf(stream, "%sGeneration: %Zd\n", mark, pattern->moment.generation);
    for (size_t i = 0; i < pattern->notes.comments.count; i++)
        write_keyed(mark, NULL, pattern->notes.comments.items[i], notes, stream);
    return pattern->notes.name || pattern->notes.author || has_rule || has_position ||
           has_generation || pattern->notes.comments.count > 0;
}

bool cw_is_default_place(const cw_pattern *pattern, cw_rect bounds)
{
    const cw_rect place = cw_grid_place(&pattern->space.grid, bounds.width, bounds.height);
    const cw_rect by_rule = cw_pattern_default_place(pattern, bounds.width, bounds.height);
    /* Both must agree, since a rule file may have a name that reads as a string of some family. */
    return cw_rect_is_empty(bounds) ||
           (cw_rect_covers(place, bounds) && cw_rect_covers(by_rule, bounds));
}

bool cw_is_title(cw_slice line)
{
    /* A row with a typo or a remark in it must still count as a row, so that the fault is
     * reported. */
    cw_slice first = {0};
    cw_take_word(&(cw_slice){line.at, line.length}, &first);
    if (first.length > 1 && ((cw_slice_has(first, '.') && cw_slice_only(first, ".Oo*")) ||
                             (cw_slice_has(first, '$') && cw_is_digit(first.at[0]))))
        return false;
    bool seen[256] = {false};
    unsigned different = 0;
    for (size_t i = 0; i < line.length; i++) {
        const unsigned char c = (unsigned char)cw_lower(line.at[i]);
        different += !seen[c] && (cw_is_letter((char)c) || cw_is_digit((char)c));
        seen[c] = true;
    }
    return different >= 3 || (different > 0 && (seen[':'] || seen['=']));
}

cw_status cw_keep_title(const cw_reading *reading, cw_slice line)
{
    line = cw_slice_trim(line);
    if (cw_slice_starts(line, "#"))
        return cw_notes_read_lettered(reading->pattern, line);
    cw_note(reading->diags, CW_DIAG_SKIPPED_TEXT, cw_reading_place(reading, line),
            "this line is taken as a title, not as cells");
    return cw_notes_add_comment(reading->pattern, line);
}

void cw_write_survival_first(const char *rule, FILE *stream)
{
    cw_slice survival = cw_slice_of(rule);
    cw_slice birth = cw_take_until(&survival, '/');
    if (cw_take_prefix(&birth, "B") && cw_take_prefix(&survival, "S") &&
        cw_slice_only(birth, "012345678") && cw_slice_only(survival, "012345678"))
        fprintf(stream, "%.*s/%.*s", CW_SHOW(survival), CW_SHOW(birth));
    else
        fputs(rule, stream);
}

bool cw_take_nonblank_line(cw_slice *rest, cw_slice *line)
{
    while (cw_take_line(rest, line)) {
        *line = cw_slice_trim(*line);
        if (line->length > 0)
            return true;
    }
    return false;
}

cw_slice cw_take_any_word(cw_slice *rest)
{
    const char *end = cw_slice_end(*rest);
    const char *from = rest->at;
    while (from < end && (cw_is_blank(*from) || *from == '\n'))
        from++;
    const char *to = from;
    while (to < end && !cw_is_blank(*to) && *to != '\n')
        to++;
    *rest = cw_slice_between(to, end);
    return cw_slice_between(from, to);
}

cw_slice cw_find_line(const cw_source *source, const char *prefix, bool (*may_precede)(cw_slice))
{
    cw_slice rest = cw_source_text(source);
    cw_slice line;
    for (int seen = 0; seen < CW_MOST_TITLE_LINES && cw_take_nonblank_line(&rest, &line); seen++) {
        if (cw_slice_starts_any_case(line, prefix))
            return line;
        if (cw_rle_is_header(line) || !may_precede(line))
            break;
    }
    return (cw_slice){0};
}

static bool is_title_or_comment(cw_slice line)
{
    return line.at[0] == '#' || (line.at[0] != '!' && cw_is_title(line));
}

cw_slice cw_find_header(const cw_source *source, const char *prefix)
{
    return cw_find_line(source, prefix, is_title_or_comment);
}

cw_status cw_keep_titles_before(const cw_reading *reading, cw_slice header, cw_slice *rest)
{
    const cw_slice text = cw_source_text(reading->source);
    *rest = header.at ? cw_slice_between(header.at, cw_slice_end(text)) : text;
    cw_slice titles = cw_slice_between(text.at, rest->at);
    for (cw_slice line; cw_take_nonblank_line(&titles, &line);)
        CW_TRY(cw_keep_title(reading, line));
    return CW_OK;
}
