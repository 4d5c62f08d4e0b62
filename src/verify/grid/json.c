#include "verify/grid/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "format/notes.h"
#include "os/stream.h"

/* Respells Python's constants outside strings. Each has the length of JSON's word for it. A comma
 * after the last item of a list becomes a blank. */
static void respell_constants(char *text)
{
    static const char *const spellings[][2] = {
        {"True", "true"}, {"False", "false"}, {"None", "null"}};
    for (bool is_in_string = false; *text != '\0'; text++) {
        if (*text == '\\' && text[1] != '\0')
            text++;
        else if (*text == '"')
            is_in_string = !is_in_string;
        else if (!is_in_string && *text == ',' && text[1 + strspn(text + 1, " \t\r\n")] == ']')
            *text = ' ';
        for (size_t i = 0; !is_in_string && i < CW_COUNT(spellings); i++)
            if (strncmp(text, spellings[i][0], strlen(spellings[i][0])) == 0)
                memcpy(text, spellings[i][1], strlen(spellings[i][1]));
    }
}

/* Where the list or tuple of rows that opens at `open` closes; NULL if the text is anything else.
 * Pairs do not count as rows, since "[(0, 1), (1, 1)]" gives the coordinates of live cells. */
static char *end_of_tuples(char *open)
{
    static const char blanks[] = " \t\n";
    char *at = open + 1 + strspn(open + 1, blanks);
    const char *first_row = at;
    while (*at == '(') {
        const size_t length = strspn(++at, "0123456789TrueFals, \t\n");
        size_t commas = 0;
        for (size_t i = 0; i < length; i++)
            commas += at[i] == ',';
        if (at[length] != ')' || commas < 2)
            return NULL;
        at += length + 1;
        at += strspn(at, ", \t\n");
    }
    return at > first_row && *at == (*open == '(' ? ')' : ']') ? at : NULL;
}

void cw_respell_tuples(char *text)
{
    for (char *at = text; (at = strpbrk(at, "([")) != NULL; at++) {
        const bool is_call =
            *at == '(' && at > text && (cw_is_letter(at[-1]) || cw_is_digit(at[-1]));
        const char *end = is_call ? NULL : end_of_tuples(at);
        for (char *each = at; end && each <= end; each++)
            *each = (char)(*each == '(' ? '[' : *each == ')' ? ']' : *each);
    }
}

cw_status cw_parse_loose_json(cw_slice text, json_t **value)
{
    *value = NULL;
    text = cw_slice_trim(text);
    if (text.length == 0 || !strchr("[{(", *text.at))
        return CW_OK;
    char *copy = cw_slice_copy(text);
    if (!copy)
        return CW_ERR_MEMORY;
    const bool has_single_quotes = !cw_slice_has(text, '"');
    for (char *quote = copy; has_single_quotes && (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    respell_constants(copy);
    cw_respell_tuples(copy);
    /* jansson reports most failed allocations as faults of syntax, so errno has to tell. */
    errno = 0;
    if (!cw_json_too_deep(cw_slice_of(copy)))
        *value = json_loads(copy, 0, NULL);
    const bool lacks_memory = !*value && errno == ENOMEM;
    free(copy);
    return lacks_memory ? CW_ERR_MEMORY : CW_OK;
}

static cw_slice text_of(const json_t *string)
{
    return (cw_slice){json_string_value(string), json_string_length(string)};
}

static bool is_row(const json_t *row)
{
    for (size_t i = 0; i < json_array_size(row); i++) {
        const json_t *cell = json_array_get(row, i);
        if (!json_is_number(cell) && !json_is_boolean(cell) && !json_is_string(cell))
            return false;
    }
    return json_is_array(row) ||
           (json_is_string(row) && !cw_slice_has(cw_slice_trim(text_of(row)), '\n'));
}

/* Prose differs from a picture in having many different letters. */
static bool is_picture(const json_t *string)
{
    cw_slice rest = text_of(string);
    return !cw_is_title(cw_take_until(&rest, '\n')) ||
           cw_slice_only(text_of(string), "0123456789 ,\n");
}

bool cw_is_json_grid(const json_t *value)
{
    if (json_is_string(value))
        return cw_slice_has(cw_slice_trim(text_of(value)), '\n') && is_picture(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *row = json_array_get(value, i);
        if (!is_row(row) || (json_is_string(row) && !is_picture(row)))
            return false;
    }
    return json_is_array(value);
}

static void write_row(const json_t *row, FILE *stream)
{
    fputs(json_is_string(row) ? json_string_value(row) : "", stream);
    for (size_t i = 0; i < json_array_size(row); i++) {
        const json_t *cell = json_array_get(row, i);
        const char *text = json_string_value(cell);
        fputs(i > 0 && (!text || cw_is_digit(text[0])) ? " " : "", stream);
        if (text)
            fputs(text, stream);
        else
            cw_fprintf(stream, "%g", json_is_true(cell) ? 1 : json_number_value(cell));
    }
    fputc('\n', stream);
}

cw_status cw_json_grid_rows(const json_t *grid, char **rows)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    fputs(json_is_string(grid) ? json_string_value(grid) : "", builder.stream);
    for (size_t i = 0; i < json_array_size(grid); i++)
        write_row(json_array_get(grid, i), builder.stream);
    return cw_text_end(&builder, rows);
}

/* Counts the grids in a value and its objects; `*grid` is the last. */
static size_t count_grids(json_t *value, const json_t **grid) /* NOLINT(misc-no-recursion) */
{
    if (cw_is_json_grid(value) && (json_is_string(value) || json_array_size(value) > 0)) {
        *grid = value;
        return 1;
    }
    size_t count = 0;
    for (void *member = json_object_iter(value); member;
         member = json_object_iter_next(value, member))
        count += count_grids(json_object_iter_value(member), grid);
    return count;
}

cw_status cw_only_json_grid(cw_slice text, char **rows)
{
    json_t *value;
    const json_t *grid = NULL;
    *rows = NULL;
    CW_TRY(cw_parse_loose_json(text, &value));
    const bool is_geojson = json_object_get(value, "features") != NULL;
    const cw_status status =
        !is_geojson && count_grids(value, &grid) == 1 ? cw_json_grid_rows(grid, rows) : CW_OK;
    json_decref(value);
    return status;
}
