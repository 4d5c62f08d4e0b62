/* The lines of a table of blocks or triangles. Its states and variables are those of any table. */
#include "rule/tiled/tiled.h"

/* A colon separates as a comma does. In a line that is only as long as it must be, each character
 * is an entry. Returns the number of entries, of which only the first `needed` are kept. */
static size_t split(const cw_syntax *syntax, const cw_line *line, size_t needed, cw_slice words[])
{
    size_t characters = 0;
    for (size_t i = 0; i < line->content.length; i++)
        characters += !strchr(" \t:", line->content.at[i]);
    const bool run_together = characters == needed && !cw_slice_has(line->content, ',');
    size_t count = 0;
    for (size_t i = 0; i < line->word_count; i++) {
        for (cw_slice rest = cw_line_words(syntax, line)[i]; rest.length > 0;) {
            const cw_slice word =
                run_together ? cw_take_character(&rest) : cw_take_until(&rest, ':');
            if (word.length > 0 && word.at[0] != ':' && count++ < needed)
                words[count - 1] = word;
        }
    }
    return count;
}

static cw_status read_line(cw_table_reader *reader, const cw_line *line)
{
    const cw_tiled_layout *layout = reader->table->layout;
    const size_t needed = layout->inputs + layout->outputs;
    cw_slice words[CW_MAX_INPUTS + 1];
    const size_t count = split(reader->syntax, line, needed, words);
    if (count != needed) {
        cw_error(reader->diags, count < needed ? CW_DIAG_TOO_FEW_ENTRIES : CW_DIAG_EXTRA_ENTRIES,
                 cw_table_place(reader, line->content),
                 "this line has %zu entries, and a %s transition has %u inputs and then %s", count,
                 layout->name, layout->inputs,
                 layout->outputs > 1 ? "as many outputs" : "its output");
        return CW_OK;
    }
    cw_entry read[CW_MAX_INPUTS + 1];
    for (size_t i = 0; i < needed; i++)
        cw_table_read_entry(reader, words[i], &read[i]);
    cw_transition transition = cw_table_bind(reader->table, line->content, read, needed);
    transition.is_dead = true; /* until a phase is found in which it decides */
    return cw_table_add_transition(reader->table, &transition);
}

static bool read_settings(cw_table_reader *reader)
{
    reader->table->input_count = reader->table->layout->inputs;
    cw_slice symmetry;
    return cw_table_read_tiled_settings(reader, &symmetry) &&
           cw_tiled_set_symmetry(reader->table, cw_table_place(reader, symmetry), reader->diags) ==
               CW_OK;
}

const cw_table_form cw_tiled_form = {read_settings, read_line};
