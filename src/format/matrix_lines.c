/* Matrices with a row on each line: digits apart or run together, and CSV. */
#include <string.h>

#include "format/matrix_reader.h"

static cw_status read_delimited(cw_matrix_reader *reader, cw_slice row, const void *context)
{
    const char delimiter = *(const char *)context;
    for (bool more = true; more;) {
        more = cw_slice_has(row, delimiter);
        CW_TRY(cw_matrix_add_entry(reader, cw_take_until(&row, delimiter)));
    }
    return CW_OK;
}

static cw_status read_spaced(cw_matrix_reader *reader, cw_slice row, const void *context)
{
    (void)context;
    for (cw_slice entry; cw_take_word(&row, &entry);)
        CW_TRY(cw_matrix_add_entry(reader, entry));
    return CW_OK;
}

static cw_status read_together(cw_matrix_reader *reader, cw_slice row, const void *context)
{
    (void)context;
    return cw_matrix_add_digits(reader, cw_slice_trim(row));
}

static char delimiter_of(cw_slice text, cw_slice first_row)
{
    for (const char *each = ";,|"; *each != '\0'; each++)
        if (cw_slice_has(first_row, *each))
            return *each;
    /* Tabs delimit, so that an entry may be empty, unless they only indent rows or line them up. */
    cw_slice line;
    bool has_inner_tab = false;
    for (cw_slice rest = text; cw_take_line(&rest, &line);) {
        if (cw_slice_has(cw_slice_trim(line), ' '))
            return '\0';
        has_inner_tab |= cw_slice_has(cw_slice_trim(line), '\t');
    }
    return has_inner_tab || (cw_slice_has(text, '\t') && !cw_slice_has(text, '0')) ? '\t' : '\0';
}

cw_status cw_matrix_read_lines(cw_matrix_reader *reader, cw_slice text)
{
    cw_style *style = &reader->reading->pattern->style;
    cw_slice rest = text;
    const cw_slice first_row = cw_slice_trim(cw_take_until(&rest, '\n'));
    const char delimiter = delimiter_of(text, first_row);
    if (delimiter) {
        style->separator[0] = delimiter;
        return cw_matrix_read_rows(reader, text, read_delimited, &delimiter);
    }
    cw_slice first_entry = {0};
    rest = first_row;
    cw_take_word(&rest, &first_entry);
    const bool has_stray = !cw_matrix_is_entry(first_entry);
    if (rest.length == 0 && first_entry.length > 1 &&
        (has_stray || cw_slice_only(first_entry, "0123456789"))) {
        style->separator[0] = '\0';
        return cw_matrix_read_rows(reader, text, read_together, NULL);
    }
    memset(style->separator, ' ', CW_MIN(cw_slice_span(rest, " "), sizeof style->separator - 1));
    return cw_matrix_read_rows(reader, text, read_spaced, NULL);
}
