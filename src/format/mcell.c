/* Mirek Wojtowicz's MCell format: keyword lines, with run-length data after "#L". */
#include "format/mcell.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/notes.h"
#include "format/rle/runs.h"
#include "pattern/measure.h"
#include "pattern/rename.h"
#include "rule/notation.h"
#include "rule/string/rulestring.h"

#define CELL_CHARACTERS "0123456789.$ABCDEFGHIJKLMNOPQRSTUVWXabcdefghij"

enum { NOTES = CW_NOTE_POSITION | CW_NOTE_GENERATION };

static bool recognise(const cw_source *source)
{
    return cw_find_header(source, "#MCell").at || cw_find_header(source, "#GAME ").at;
}

typedef struct {
    const cw_reading *reading;
    cw_keyed_notes notes;
    cw_run_reader runs;
    cw_slice game, golly_rule;
    cw_strings rule_lines;
    cw_rect board;
    bool wraps;
    bool describing; /* the last keyword was #D, whose text may run on over further lines */
} reader;

static cw_status read_board(reader *self, cw_slice text)
{
    cw_slice rest = text;
    if (cw_take_integer(&rest, &self->board.width) && cw_take_prefix(&rest, "x") &&
        cw_slice_integer(rest, &self->board.height) && self->board.width >= 0 &&
        self->board.height >= 0)
        return CW_OK;
    return cw_reading_refuse(self->reading, text, "#BOARD needs a size, such as 100x80");
}

static cw_status read_line(reader *self, cw_slice line)
{
    const cw_reading *reading = self->reading;
    cw_slice text = line;
    cw_slice keyword = {0};
    cw_take_word(&text, &keyword);
    const cw_slice value = cw_slice_trim(text);
    const bool is_cells = cw_slice_has(line, '$') && cw_slice_only(line, CELL_CHARACTERS);
    if (self->describing && line.at[0] != '#' && !is_cells)
        return cw_notes_add_comment(reading->pattern, line);
    self->describing = cw_slice_is_any_case(keyword, "#D");
    cw_slice data = line;
    if (cw_take_prefix(&data, "#L") && cw_slice_only(cw_slice_skip(keyword, 2), CELL_CHARACTERS))
        return cw_run_reader_feed(&self->runs, &data);
    if (self->describing)
        return cw_notes_read_keyed(reading, cw_slice_skip(text, 1), &self->notes);
    if (cw_slice_is_any_case(keyword, "#RULE"))
        return cw_strings_add(&self->rule_lines, value);
    if (cw_slice_is_any_case(keyword, "#BOARD"))
        return read_board(self, value);
    if (cw_slice_is_any_case(keyword, "#DIV"))
        cw_warn(reading->diags, CW_DIAG_SKIPPED_TEXT, cw_reading_place(reading, line),
                "MCell's diversities are kept as a comment, and have no effect");
    if (cw_slice_is_any_case(keyword, "#GAME"))
        self->game = value;
    else if (cw_slice_is_any_case(keyword, "#GOLLY"))
        self->golly_rule = value;
    else if (cw_slice_is_any_case(keyword, "#WRAP"))
        self->wraps = !cw_slice_only(value, "0");
    else if (line.at[0] != '#')
        return cw_reading_refuse(reading, line,
                                 "every line of an MCell file starts with a keyword, such as #L");
    else if (!cw_slice_starts_any_case(keyword, "#MCell"))
        return cw_notes_read_lettered(reading->pattern, line);
    return CW_OK;
}

/* The games whose rules MCell spells as Golly does. */
static bool is_shared_game(cw_slice game)
{
    return game.length == 0 || cw_slice_is_any_case(game, "Life") ||
           cw_slice_is_any_case(game, "Generations") ||
           cw_slice_is_any_case(game, "Larger than Life");
}

/* Golly goes by the rule's text, whatever the game. No notation of MCell's is a bare name or a rule
 * string with a slash; the name of a DLL is one, but means nothing here. */
static bool is_golly_rule(cw_slice text, cw_slice game)
{
    if (cw_slice_has(text, '/'))
        return cw_is_rulestring(text, &(cw_rulestring){0});
    return text.length > 0 && cw_is_letter(text.at[0]) && !cw_slice_has(text, ',') &&
           !cw_slice_is_any_case(game, "User DLL");
}

/* Two of MCell's rule tables, which are Life and Life with a trace of where cells have been. */
#define LIFE_TABLE "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
#define HISTORY_TABLE "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"

/* A longer form of the table adds marked cells, which LifeHistory numbers otherwise. */
static cw_status set_history_rule(const cw_reading *reading, bool has_marks)
{
    cw_renaming renaming = cw_renaming_identity();
    renaming.to[3] = 5;
    renaming.to[5] = 3;
    renaming.to[8] = 4;
    CW_TRY(has_marks ? cw_pattern_rename(reading->pattern, &renaming, reading->diags) : CW_OK);
    return cw_set_string(&reading->pattern->rule, cw_slice_of("LifeHistory"));
}

static cw_status set_rule(const reader *self)
{
    const cw_reading *reading = self->reading;
    const cw_place place = cw_in_file(reading->source->name);
    if (self->golly_rule.length > 0)
        return cw_pattern_set_rule(reading->pattern, self->golly_rule, place, reading->diags);
    char *text = cw_strings_join(&self->rule_lines, "");
    if (!text)
        return CW_ERR_MEMORY;
    cw_status status = CW_OK;
    if (strcmp(text, LIFE_TABLE) == 0) {
        status = cw_set_string(&reading->pattern->rule, cw_slice_of(CW_DEFAULT_RULE));
    } else if (cw_slice_starts(cw_slice_of(text), HISTORY_TABLE)) {
        status = set_history_rule(reading, strlen(text) > strlen(HISTORY_TABLE));
    } else if (is_shared_game(self->game) || is_golly_rule(cw_slice_of(text), self->game)) {
        status = cw_pattern_set_rule(reading->pattern, cw_slice_of(text), place, reading->diags);
    } else {
        reading->pattern->rule = cw_sprintf(CW_MCELL_RULE_FORMAT, (int)strlen(text), text,
                                            (int)self->game.length, self->game.at);
        status = reading->pattern->rule ? CW_OK : CW_ERR_MEMORY;
    }
    free(text);
    return status;
}

/* MCell saves a cell's age as its state when it colours by age. */
static cw_status drop_colours(const cw_reading *reading)
{
    cw_rulestring rule;
    if (!cw_is_rulestring(cw_slice_of(cw_pattern_rule(reading->pattern)), &rule) ||
        cw_pattern_highest_state(reading->pattern) < rule.n_states)
        return CW_OK;
    cw_note(reading->diags, CW_DIAG_STATE_RANGE, cw_in_file(reading->source->name),
            "states above %u are taken as MCell's colours for live cells, and read as 1",
            rule.n_states - 1);
    cw_renaming renaming = cw_renaming_identity();
    memset(renaming.to + rule.n_states, 1, CW_MAX_STATES - rule.n_states);
    return cw_pattern_rename(reading->pattern, &renaming, reading->diags);
}

static int64_t half_rounded_down(int64_t value)
{
    return (value - (value < 0)) / 2;
}

/* Where the top-left of the data goes when no comment says: centred on a board, as in Golly, but in
 * the top row for a 1-D game. */
static cw_point default_place(const cw_pattern *pattern, cw_rect bounds)
{
    if (!cw_grid_is_finite(&pattern->space.grid))
        return (cw_point){0};
    const cw_rect board = cw_grid_rect(&pattern->space.grid);
    const int64_t down = cw_pattern_placement(pattern) == CW_IN_TOP_ROW
                             ? 0
                             : half_rounded_down(board.height + 1 - bounds.height);
    return (cw_point){board.x + half_rounded_down(board.width + 1 - bounds.width), board.y + down,
                      0};
}

static cw_status place_on_board(reader *self)
{
    const cw_reading *reading = self->reading;
    cw_pattern *pattern = reading->pattern;
    pattern->frame = cw_cells_bounds(&pattern->cells);
    if (!cw_rect_is_empty(self->board) && !cw_grid_has_edges(&pattern->space.grid))
        CW_TRY(cw_grid_of_size(self->wraps ? CW_TORUS : CW_PLANE, self->board, reading->diags,
                               &pattern->space.grid));
    if (!self->notes.has_position && cw_grid_has_edges(&pattern->space.grid)) {
        const cw_point place = default_place(pattern, pattern->frame);
        self->notes = (cw_keyed_notes){.has_position = true, .x = place.x, .y = place.y};
    }
    return cw_notes_place(reading, &self->notes);
}

static cw_status read_all(reader *self)
{
    cw_slice rest;
    CW_TRY(cw_keep_titles_before(self->reading, cw_find_header(self->reading->source, "#MCell"),
                                 &rest));
    for (cw_slice line; cw_take_nonblank_line(&rest, &line);)
        CW_TRY(read_line(self, line));
    CW_TRY(cw_run_reader_finish(&self->runs));
    CW_TRY(set_rule(self));
    CW_TRY(drop_colours(self->reading));
    self->reading->pattern->has_colours = true;
    self->reading->pattern->many_states = false; /* MCell uses letters even for two states */
    return place_on_board(self);
}

static cw_status read_mcell(const cw_reading *reading)
{
    reader self = {.reading = reading, .notes.keys = NOTES};
    cw_run_reader_init(&self.runs, reading, 'a');
    const cw_status status = read_all(&self);
    cw_strings_clear(&self.rule_lines);
    return status;
}

static bool is_board(const cw_grid *grid)
{
    return cw_grid_is_finite(grid) && grid->topology <= CW_TORUS && grid->width.shift == 0 &&
           grid->height.shift == 0;
}

/* Without a board Golly starts the data at the origin, so dead cells can lead up to a pattern that
 * is south-east of it. */
static bool starts_at_origin(const cw_grid *grid, cw_rect bounds)
{
    return cw_grid_has_edges(grid) && !is_board(grid) && bounds.x >= 0 && bounds.y >= 0;
}

static bool is_off_centre(const cw_pattern *pattern, cw_rect bounds)
{
    const cw_point place = default_place(pattern, bounds);
    return !cw_rect_is_empty(bounds) && (place.x != bounds.x || place.y != bounds.y);
}

bool cw_mcell_is_misplaced(const cw_pattern *pattern)
{
    const cw_grid *grid = &pattern->space.grid;
    const cw_rect bounds = cw_cells_bounds(&pattern->cells);
    if (is_board(grid))
        return grid->topology == CW_PLANE && is_off_centre(pattern, bounds);
    return cw_grid_has_edges(grid) && !starts_at_origin(grid, bounds);
}

/* Writes the rule as one of MCell's own games. False, with nothing written, if it is none. */
static bool write_game(const cw_pattern *pattern, FILE *stream)
{
    const cw_slice name = cw_slice_of(cw_pattern_rule(pattern));
    cw_slice text = name;
    cw_slice game = cw_slice_of("Larger than Life");
    cw_rulestring rule;
    if (cw_is_rulestring(name, &rule) && cw_slice_only(name, "BS/0123456789")) {
        fprintf(stream, "#GAME %s\n#RULE ",
                rule.family == &cw_generations ? "Generations" : "Life");
        cw_write_survival_first(name.at, stream);
        fputc('\n', stream);
        return true;
    }
    /* Golly gives the game Larger than Life a tiny grid if there is no board, and drops cells. */
    if (!cw_is_mcell_rule(name, &text, &game) &&
        !(cw_is_larger_than_life(name) && is_board(&pattern->space.grid)))
        return false;
    fprintf(stream, "#GAME %.*s\n#RULE %.*s\n", (int)game.length, game.at, (int)text.length,
            text.at);
    return true;
}

static cw_status write_mcell(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    const cw_grid *grid = &pattern->space.grid;
    cw_rulestring rule;
    /* A state beyond the rule's would be read back as a colour. */
    if (cw_is_rulestring(cw_slice_of(cw_pattern_rule(pattern)), &rule))
        CW_TRY(cw_format_check_states(pattern, rule.n_states - 1, "MCell under this rule", diags));
    fputs("#MCell 4.20\n", stream);
    if (cw_grid_has_edges(grid) && !is_board(grid))
        fprintf(stream, "#GOLLY %s%s\n", cw_pattern_rule(pattern), cw_grid_format(grid).text);
    else if (!write_game(pattern, stream))
        fprintf(stream, "#GOLLY %s\n", cw_pattern_rule(pattern));
    if (is_board(grid))
        fprintf(stream, "#BOARD %" PRId64 "x%" PRId64 "\n#WRAP %d\n", grid->width.length,
                grid->height.length, grid->topology == CW_TORUS);
    cw_rect bounds = cw_cells_bounds(&pattern->cells);
    const bool padded = starts_at_origin(grid, bounds) && !cw_rect_is_empty(bounds);
    const bool elsewhere = padded || is_off_centre(pattern, bounds);
    if (padded)
        bounds = cw_rect_union(bounds, (cw_rect){0, 0, 1, 1});
    cw_notes_write_keyed(pattern, "#D ", &(cw_keyed_notes){NOTES, elsewhere, bounds.x, bounds.y},
                         stream);
    cw_runs_write(&pattern->cells, bounds,
                  &(cw_run_style){.first_prefix = 'a', .line_start = "#L "}, stream);
    return CW_OK;
}

const cw_format cw_format_mcell = {
    .name = "mcell",
    .summary = "MCell",
    .extensions = {".mcl"},
    .highest_state = 255,
    .holds = CW_HOLDS_A_RUN,
    .for_golly = true,
    .recognise = recognise,
    .read = read_mcell,
    .write = write_mcell,
};
