/* Golly's macrocell format: a tree of squares, each line made of earlier ones. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/notes.h"
#include "pattern/quadtree/fold.h"
#include "rule/string/rulestring.h"

static cw_slice find_header(const cw_source *source)
{
    return cw_find_line(source, "[M2]", cw_is_title);
}

static bool recognise(const cw_source *source)
{
    return find_header(source).at != NULL;
}

typedef struct {
    const char *line;
    cw_quad node;
    uint16_t level;
    bool used;
} definition;

typedef struct {
    const cw_reading *reading;
    cw_quadtree *tree;
    definition *definitions;
    size_t count, capacity;
    bool has_timeline;
} reader;

static cw_status read_leaf(reader *self, cw_slice line, definition *leaf)
{
    uint8_t patch[CW_PATCH_CELLS] = {0};
    size_t x = 0;
    size_t y = 0;
    while (line.length > 0) {
        const cw_slice character = cw_take_character(&line);
        const char c = character.at[0];
        if (c != '.' && c != '*' && c != '$')
            return cw_reading_refuse(self->reading, character, "a leaf has only '.', '*' and '$'");
        if (y == CW_PATCH_SIDE || (c != '$' && x == CW_PATCH_SIDE))
            return cw_reading_refuse(self->reading, character, "a leaf is at most 8 by 8 cells");
        if (c != '$')
            patch[y * CW_PATCH_SIDE + x] = c == '*';
        x = c == '$' ? 0 : x + 1;
        y += c == '$';
    }
    leaf->node = cw_quad_from_cells(self->tree, CW_PATCH_LEVEL, patch);
    leaf->level = CW_PATCH_LEVEL;
    return CW_OK;
}

static cw_status read_part(reader *self, cw_slice word, int64_t level, cw_quad *part)
{
    const cw_reading *reading = self->reading;
    int64_t number;
    if (!cw_slice_integer(word, &number) || number < 0)
        return cw_reading_refuse(reading, word, "'%.*s' is not a number from 0 up", CW_SHOW(word));
    *part = (cw_quad)number;
    if (level == 1 && number >= CW_MAX_STATES)
        return cw_reading_refuse(reading, word, "%" PRId64 " is not a state from 0 to 255", number);
    if (level == 1 || number == 0)
        return CW_OK;
    if ((uint64_t)number > self->count)
        return cw_reading_refuse(reading, word,
                                 "node %" PRId64 " is not defined above; this line is node %zu",
                                 number, self->count + 1);
    definition *used = &self->definitions[number - 1];
    if (used->level != level - 1)
        return cw_reading_refuse(reading, word,
                                 "node %" PRId64 " is on level %u, and one on level %" PRId64
                                 " is needed",
                                 number, used->level, level - 1);
    used->used = true;
    *part = used->node;
    return CW_OK;
}

static cw_status read_node(reader *self, cw_slice line, definition *node)
{
    const cw_reading *reading = self->reading;
    cw_slice words[1 + CW_QUADRANTS + 1];
    size_t count = 0;
    for (cw_slice rest = line; count < CW_COUNT(words) && cw_take_word(&rest, &words[count]);)
        count++;
    int64_t level;
    if (count != 1 + CW_QUADRANTS || !cw_slice_integer(words[0], &level) || level < 1)
        return cw_reading_refuse(reading, line,
                                 "a node is five numbers: its level and its four parts");
    if (level > CW_MAX_TREE_LEVEL)
        return cw_error(reading->diags, CW_DIAG_LIMIT, cw_reading_place(reading, words[0]),
                        "level %" PRId64 " is past the limit of %d", level, CW_MAX_TREE_LEVEL);
    cw_quad parts[CW_QUADRANTS] = {0};
    for (size_t i = 0; i < CW_QUADRANTS; i++)
        CW_TRY(read_part(self, words[1 + i], level, &parts[i]));
    node->node = cw_quad_make(self->tree, (unsigned)level, parts);
    node->level = (uint16_t)level;
    reading->pattern->many_states |= level == 1;
    return CW_OK;
}

static cw_status read_hash_line(reader *self, cw_slice line)
{
    const cw_reading *reading = self->reading;
    cw_slice rest = line;
    if (cw_take_prefix(&rest, "#R "))
        return cw_pattern_set_rule(reading->pattern, rest, cw_reading_place(reading, line),
                                   reading->diags);
    if (cw_take_prefix(&rest, "#G "))
        return cw_number_parse(rest, reading->pattern->moment.generation)
                   ? CW_OK
                   : cw_reading_refuse(reading, line, "#G needs the number of a generation");
    if (!cw_slice_starts(line, "#FRAME"))
        return cw_notes_read_lettered(reading->pattern, line);
    if (!self->has_timeline)
        cw_warn(reading->diags, CW_DIAG_SEVERAL_INPUTS, cw_reading_place(reading, line),
                "this is a timeline; only its last node is read");
    self->has_timeline = true;
    return CW_OK;
}

static cw_status read_line(reader *self, cw_slice line)
{
    if (line.at[0] == '#')
        return read_hash_line(self, line);
    definition defined = {.line = line.at};
    CW_TRY(strchr(".*$", line.at[0]) ? read_leaf(self, line, &defined)
                                     : read_node(self, line, &defined));
    CW_TRY(CW_RESERVE(self->definitions, self->capacity, self->count + 1));
    self->definitions[self->count++] = defined;
    return self->tree->status;
}

/* The last node is the root. Nodes that it does not use may be spare ones that a script left, or a
 * sign that the file was cut short. Parts are written just before their whole, so in a file that
 * was cut short no unused node has a higher level than the one before it, or a lower one than the
 * last. */
static cw_status set_root(const reader *self)
{
    if (self->count == 0)
        return CW_OK;
    const definition *last = &self->definitions[self->count - 1];
    size_t unused = 0;
    bool rises = false;
    unsigned level = CW_MAX_TREE_LEVEL;
    for (const definition *each = self->definitions; each < last && !self->has_timeline; each++) {
        if (each->used || each->node == 0)
            continue;
        unused = unused ? unused : (size_t)(each - self->definitions) + 1;
        rises |= each->level > level || each->level < last->level;
        level = each->level;
    }
    const cw_place place = cw_reading_place(self->reading, (cw_slice){last->line, 0});
    if (unused && !rises)
        return cw_error(self->reading->diags, CW_DIAG_CUT_SHORT, place,
                        "the last node is not the root: it does not lead to node %zu; is the "
                        "file cut short?",
                        unused);
    if (unused)
        cw_warn(self->reading->diags, CW_DIAG_SKIPPED_TEXT, place,
                "node %zu is left out, since this last node does not lead to it", unused);
    self->tree->root = last->node;
    self->tree->level = last->level;
    return self->has_timeline || unused ? cw_quadtree_tidy(self->tree) : CW_OK;
}

static cw_status read_lines(reader *self)
{
    const cw_slice header = find_header(self->reading->source);
    cw_slice rest;
    CW_TRY(cw_keep_titles_before(self->reading, header, &rest));
    for (cw_slice line; cw_take_nonblank_line(&rest, &line);)
        CW_TRY(line.at == header.at ? CW_OK : read_line(self, line));
    return set_root(self);
}

static cw_status read_macrocell(const cw_reading *reading)
{
    reader self = {.reading = reading, .tree = cw_quadtree_create()};
    reading->pattern->tree = self.tree;
    reading->pattern->placed = true;
    const cw_status status = self.tree ? read_lines(&self) : CW_ERR_MEMORY;
    free(self.definitions);
    return status;
}

typedef struct {
    const cw_quadtree *tree;
    uint32_t count; /* of the nodes written so far, which is the number of the last */
    FILE *stream;
} writer;

static uint32_t write_leaf(void *context, cw_quad node)
{
    writer *self = context;
    uint8_t patch[CW_PATCH_CELLS];
    cw_quad_to_cells(self->tree, CW_PATCH_LEVEL, node, patch);
    char text[CW_PATCH_CELLS + CW_PATCH_SIDE + 1];
    char *end = text;
    char *needed = text;
    for (size_t y = 0; y < CW_PATCH_SIDE; y++) {
        char *row_end = end;
        for (size_t x = 0; x < CW_PATCH_SIDE; x++) {
            end[x] = patch[y * CW_PATCH_SIDE + x] ? '*' : '.';
            row_end = end[x] == '*' ? end + x + 1 : row_end;
        }
        needed = row_end > end ? row_end + 1 : needed;
        *row_end = '$';
        end = row_end + 1;
    }
    *needed++ = '\n';
    fwrite(text, 1, (size_t)(needed - text), self->stream);
    return ++self->count;
}

static uint32_t state_itself(void *context, cw_quad state)
{
    (void)context;
    return state;
}

static uint32_t write_node(void *context, unsigned level, const uint32_t parts[CW_QUADRANTS])
{
    writer *self = context;
    fprintf(self->stream, "%u %u %u %u %u\n", level, parts[0], parts[1], parts[2], parts[3]);
    return ++self->count;
}

/* In Golly only HashLife reads 8x8 leaves, and it runs only two-state rule strings. */
static bool wants_two_state_leaves(const cw_pattern *pattern)
{
    cw_rulestring rule;
    return cw_pattern_highest_state(pattern) <= 1 &&
           cw_is_rulestring(cw_slice_of(cw_pattern_rule(pattern)), &rule) &&
           rule.family == &cw_two_state;
}

static cw_status write_tree(const cw_pattern *pattern, cw_quadtree *tree, FILE *stream)
{
    /* Older versions of Golly take a file that is one leaf for an empty one. */
    cw_quadtree_resize(tree, CW_MAX(tree->level, CW_PATCH_LEVEL + 1U));
    CW_TRY(tree->status);
    const bool has_leaves = wants_two_state_leaves(pattern);
    const cw_fold fold = {.tree = tree,
                          .bottom = has_leaves ? CW_PATCH_LEVEL : 0,
                          .bottom_value = has_leaves ? write_leaf : state_itself,
                          .join = write_node,
                          .context = &(writer){tree, 0, stream}};
    fprintf(stream, "[M2] (cellwright " PACKAGE_VERSION ")\n#R %s%s\n", cw_pattern_rule(pattern),
            cw_grid_format(&pattern->space.grid).text);
    if (mpz_sgn(pattern->moment.generation) != 0)
        gmp_fprintf(stream, "#G %Zd\n", pattern->moment.generation);
    cw_notes_write_lettered(pattern, stream);
    return cw_fold_tree(&fold, tree->level, tree->root, &(uint32_t){0});
}

static cw_status write_macrocell(const cw_pattern *pattern, FILE *stream, cw_diags *diags)
{
    (void)diags;
    if (pattern->tree)
        return write_tree(pattern, pattern->tree, stream);
    cw_quadtree *tree;
    CW_TRY(cw_quadtree_from_cells(&pattern->cells, (cw_watcher){0}, &tree));
    const cw_status status = write_tree(pattern, tree, stream);
    cw_quadtree_free(tree);
    return status;
}

const cw_format cw_format_macrocell = {
    .name = "mc",
    .summary = "Golly's macrocell, for huge regular patterns",
    .extensions = {".mc"},
    .highest_state = 255,
    .holds = CW_HOLDS_A_RUN,
    .takes_tree = true,
    .for_golly = true,
    .recognise = recognise,
    .read = read_macrocell,
    .write = write_macrocell,
};
