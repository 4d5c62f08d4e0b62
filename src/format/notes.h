/* The lines of a pattern file that are not cells: notes, and titles that people paste above it.
 *
 * Notes follow one of two conventions: "lettered", with a letter after a hash ("#N Glider"), or
 * "keyed", with a key inside an ordinary comment ("!Name: Glider"). */
#ifndef CW_FORMAT_NOTES_H
#define CW_FORMAT_NOTES_H

#include "format/format.h"

cw_status cw_notes_add_comment(cw_pattern *pattern, cw_slice text);

/* Reads a whole "#N", "#O" or "#C" line. Any other line that starts with a hash is a comment. */
cw_status cw_notes_read_lettered(cw_pattern *pattern, cw_slice line);
void cw_notes_write_lettered(const cw_pattern *pattern, FILE *stream);

/* What a format keeps in keyed notes, for want of a syntax of its own. Name and author always
 * are. */
enum { CW_NOTE_RULE = 1, CW_NOTE_POSITION = 2, CW_NOTE_GENERATION = 4 };

typedef struct {
    unsigned keys; /* the CW_NOTE_ flags of the format */
    bool has_position;
    int64_t x, y; /* of the top-left cell of the data */
} cw_keyed_notes;

/* Reads one comment, without its mark, as a keyed note or else as plain text. */
cw_status cw_notes_read_keyed(const cw_reading *reading, cw_slice text, cw_keyed_notes *notes);
/* Moves the pattern to the position that was read, if there was one. */
cw_status cw_notes_place(const cw_reading *reading, const cw_keyed_notes *notes);
/* Returns whether it wrote anything. A comment that looks like a key is escaped with a space. */
bool cw_notes_write_keyed(const cw_pattern *pattern, const char *mark, const cw_keyed_notes *notes,
                          FILE *stream);

/* Whether a file without a position would put cells with these bounds where they are. */
bool cw_is_default_place(const cw_pattern *pattern, cw_rect bounds);

/* Whether the pattern is Life on the unbounded plane, which no format needs to be told. */
bool cw_names_default_rule(const cw_pattern *pattern);
/* Writes B36/S23 as 23/36, which is all that older programs know, and any other rule as it is. */
void cw_write_survival_first(const char *rule, FILE *stream);

/* Makes `text`, a part of the source that starts with an @RULE line, the pattern's own rule. */
cw_status cw_read_embedded_rule(const cw_reading *reading, cw_slice text);

/* Reads "x,y" or "x y". */
bool cw_read_position(cw_slice text, int64_t *x, int64_t *y);

/* Whether a line above a picture is words rather than cells. */
bool cw_is_title(cw_slice line);
/* Keeps a title as a comment, and says so in case it was meant as cells. */
cw_status cw_keep_title(const cw_reading *reading, cw_slice line);

/* As cw_take_line, but it trims the line and passes over blank ones. */
bool cw_take_nonblank_line(cw_slice *rest, cw_slice *line);
/* Removes the next word, whatever line it is on. It is empty if there is none. */
cw_slice cw_take_any_word(cw_slice *rest);

/* The first line that starts with `prefix`; or `at` is NULL if a line that `may_precede` rejects
 * comes before it. cw_find_header lets titles and '#' comments precede it. */
cw_slice cw_find_line(const cw_source *source, const char *prefix, bool (*may_precede)(cw_slice));
cw_slice cw_find_header(const cw_source *source, const char *prefix);
/* Keeps the lines before such a header as titles, and gives the text from the header on. */
cw_status cw_keep_titles_before(const cw_reading *reading, cw_slice header, cw_slice *rest);

/* A file has no more lines of title than this. */
enum { CW_MOST_TITLE_LINES = 40 };

#endif
