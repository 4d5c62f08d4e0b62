/* Reads a @TREE section. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/array.h"
#include "rule/tree/tree.h"

typedef enum { NUM_STATES, NUM_NEIGHBORS, NUM_NODES, SETTINGS } setting;

static const char *const setting_names[SETTINGS] = {"num_states", "num_neighbors", "num_nodes"};

typedef struct {
    const cw_syntax *syntax;
    cw_diags *diags;
    cw_tree *tree;
    const cw_line *setting_lines[SETTINGS];
    int64_t settings[SETTINGS];
    uint8_t *levels; /* of each node; 0 if its line was wrong */
    size_t level_capacity;
} reader;

static cw_place place_of(const reader *self, cw_slice text)
{
    return cw_at(self->syntax->source, text);
}

static void read_setting(reader *self, const cw_line *line)
{
    const setting which = cw_slice_starts_any_case(line->keyword, "num_s")    ? NUM_STATES
                          : cw_slice_starts_any_case(line->keyword, "num_ne") ? NUM_NEIGHBORS
                                                                              : NUM_NODES;
    static const char *const ranges[SETTINGS] = {"from 2 to 256", "4 or 8", "at least 1"};
    cw_slice value = line->word_count ? cw_line_words(self->syntax, line)[0] : (cw_slice){0};
    int64_t number = 0;
    cw_take_integer(&value, &number);
    const bool valid = which == NUM_STATES      ? number >= 2 && number <= CW_MAX_STATES
                       : which == NUM_NEIGHBORS ? number == 4 || number == 8
                                                : number >= 1;
    if (!valid)
        cw_error(self->diags, CW_DIAG_BAD_SETTING, place_of(self, line->content), "%s must be %s",
                 setting_names[which], ranges[which]);
    else if (!cw_slice_starts(line->keyword, setting_names[which]) ||
             !cw_slice_has(line->keyword, '='))
        cw_warn(self->diags, CW_DIAG_GOLLY_REFUSES, place_of(self, line->keyword),
                "Golly wants this spelt '%s='", setting_names[which]);
    self->setting_lines[which] = line;
    self->settings[which] = valid ? number : 0;
}

static bool read_settings(reader *self, const cw_section *section)
{
    for (size_t i = 0; i < section->line_count; i++)
        if (self->syntax->lines[section->first_line + i].kind == CW_LINE_SETTING)
            read_setting(self, &self->syntax->lines[section->first_line + i]);
    for (setting which = 0; which < SETTINGS; which++)
        if (!self->setting_lines[which])
            cw_error(self->diags, CW_DIAG_MISSING_SETTING, place_of(self, section->header),
                     "the tree has no '%s=' line", setting_names[which]);
    self->tree->n_states = (unsigned)self->settings[NUM_STATES];
    self->tree->neighborhood = self->settings[NUM_NEIGHBORS] == 4 ? &cw_von_neumann : &cw_moore;
    return self->settings[NUM_STATES] && self->settings[NUM_NEIGHBORS];
}

static bool check_value(const reader *self, cw_slice word, int64_t level, int64_t value)
{
    const cw_tree *tree = self->tree;
    const cw_place place = place_of(self, word);
    if (level == 1 && value >= tree->n_states)
        cw_error(self->diags, CW_DIAG_STATE_RANGE, place,
                 "state %" PRId64 " is out of range: states run from 0 to %u", value,
                 tree->n_states - 1);
    else if (level > 1 && (uint64_t)value >= tree->node_count)
        cw_error(self->diags, CW_DIAG_BAD_TREE, place,
                 "node %" PRId64 " is not defined above; this line is node %zu", value,
                 tree->node_count);
    else if (level > 1 && self->levels[value] != 0 && self->levels[value] != level - 1)
        cw_error(self->diags, CW_DIAG_BAD_TREE, place,
                 "node %" PRId64 " is on level %u, and one on level %" PRId64 " is needed", value,
                 self->levels[value], level - 1);
    else
        return true;
    return false;
}

static bool read_number(const reader *self, cw_slice word, int64_t *number)
{
    if (cw_slice_integer(word, number) && *number >= 0)
        return true;
    cw_error(self->diags, CW_DIAG_BAD_TREE, place_of(self, word),
             "a node holds only numbers from 0 up, not '%.*s'", CW_SHOW(word));
    return false;
}

/* Whether the line has its level and a value for each state. */
static bool check_length(const reader *self, const cw_line *line)
{
    const size_t values = line->word_count - 1;
    const unsigned needed = self->tree->n_states;
    const cw_place place = place_of(self, line->content);
    const bool space_at_end =
        *cw_slice_end(line->content) == ' ' && !cw_slice_has(line->whole, '#');
    if (values + 1 == needed && space_at_end) {
        cw_warn(self->diags, CW_DIAG_TRAILING_SPACE, place,
                "this line is one value short, and the space at its end is read as a 0");
        cw_remedy(self->diags, "write the last value out");
    } else if (values != needed) {
        cw_error(self->diags, CW_DIAG_BAD_TREE, place,
                 "this line has %zu numbers, and a node needs %u: its level and a value per state",
                 line->word_count, needed + 1);
        return false;
    } else if (line->content.length != line->whole.length || cw_slice_has(line->content, ',')) {
        cw_warn(self->diags, CW_DIAG_GOLLY_REFUSES, place,
                "Golly takes nothing on a node's line but numbers with blanks between them");
    }
    return true;
}

/* Returns the node's level, or 0 if the line is wrong. */
static unsigned read_values(const reader *self, const cw_line *line, uint32_t *values)
{
    const cw_slice *words = cw_line_words(self->syntax, line);
    int64_t level;
    if (!read_number(self, words[0], &level) || !check_length(self, line))
        return 0;
    if (level < 1 || level > self->tree->neighborhood->size) {
        cw_error(self->diags, CW_DIAG_BAD_TREE, place_of(self, words[0]),
                 "the level must be from 1 to %u", self->tree->neighborhood->size);
        return 0;
    }
    for (unsigned state = 0; state < self->tree->n_states; state++) {
        const bool written = state + 1 < line->word_count;
        const cw_slice word = written ? words[state + 1] : line->content;
        int64_t value = 0;
        if ((written && !read_number(self, word, &value)) || !check_value(self, word, level, value))
            return 0;
        values[state] = (uint32_t)value;
    }
    return (unsigned)level;
}

static cw_status read_node(reader *self, const cw_line *line)
{
    cw_tree *tree = self->tree;
    uint32_t values[CW_MAX_STATES];
    const unsigned level = read_values(self, line, values);
    CW_TRY(CW_RESERVE(self->levels, self->level_capacity, tree->node_count + 1));
    /* Values are kept only while all is well, so that short lines cannot ask for much memory. */
    if (level != 0 && tree->value_capacity >= tree->node_count * tree->n_states) {
        const size_t first = tree->node_count * tree->n_states;
        CW_TRY(CW_RESERVE(tree->values, tree->value_capacity, first + tree->n_states));
        memcpy(tree->values + first, values, tree->n_states * sizeof *values);
    }
    self->levels[tree->node_count++] = (uint8_t)level;
    return CW_OK;
}

static void check_root(const reader *self, const cw_line *last)
{
    const cw_tree *tree = self->tree;
    if (self->settings[NUM_NODES] == 0)
        return;
    if ((uint64_t)self->settings[NUM_NODES] != tree->node_count) {
        cw_error(
            self->diags, CW_DIAG_BAD_TREE, place_of(self, self->setting_lines[NUM_NODES]->content),
            "the tree has %zu nodes, not %" PRId64, tree->node_count, self->settings[NUM_NODES]);
        return;
    }
    const unsigned level = last ? self->levels[tree->node_count - 1] : 0;
    if (level != 0 && level != tree->neighborhood->size)
        cw_error(self->diags, CW_DIAG_BAD_TREE, place_of(self, last->content),
                 "the last node is the root, and must be on level %u", tree->neighborhood->size);
}

static cw_slice background_line(const cw_syntax *syntax, const cw_section *section,
                                const cw_tree *tree)
{
    size_t node = tree->node_count - 1;
    for (unsigned level = tree->neighborhood->size; level > 1; level--)
        node = tree->values[node * tree->n_states];
    const cw_line *line = &syntax->lines[section->first_line];
    while (line->kind != CW_LINE_ENTRIES || node-- > 0)
        line++;
    return line->content;
}

cw_status cw_tree_read(const cw_syntax *syntax, const cw_section *section, cw_diags *diags,
                       cw_tree *tree)
{
    reader self = {.syntax = syntax, .diags = diags, .tree = tree};
    const size_t errors_before = diags->errors;
    if (!read_settings(&self, section))
        return CW_ERR_INPUT;
    cw_status status = CW_OK;
    const cw_line *last = NULL;
    for (size_t i = 0; status == CW_OK && i < section->line_count; i++) {
        const cw_line *line = &syntax->lines[section->first_line + i];
        if (line->kind == CW_LINE_ENTRIES)
            status = read_node(&self, last = line);
    }
    if (status == CW_OK)
        check_root(&self, last);
    free(self.levels);
    CW_TRY(cw_worse(status, diags->errors > errors_before ? CW_ERR_INPUT : CW_OK));
    tree->background_line = background_line(syntax, section, tree);
    return CW_OK;
}
