/* Works out the edits that write a result into its suite. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/b0.h"
#include "format/rle/runs.h"
#include "os/stream.h"
#include "verify/run/attempt.h"
#include "verify/run/grid_text.h"

/* A larger matrix is recorded as RLE, and a larger population as figures. A list, or a matrix with
 * wildcards, may be larger, since it would lose something as RLE. */
enum { MOST_MATRIX_CELLS = 4096, MOST_RECORDED_CELLS = 5000, MOST_LISTED_CELLS = 1 << 20 };

typedef struct {
    cw_outcome *outcome;
    const cw_expectation *expectation;
    cw_compared *compared;
} recorder;

/* Takes the text over. */
static cw_status add_edit(const recorder *self, cw_slice old, char *text)
{
    cw_outcome *outcome = self->outcome;
    if (!text ||
        CW_RESERVE(outcome->edits, outcome->edit_capacity, outcome->edit_count + 1) != CW_OK) {
        free(text);
        return CW_ERR_MEMORY;
    }
    outcome->edits[outcome->edit_count++] = (cw_edit){old, text};
    return CW_OK;
}

static bool is_block_text(const cw_yaml *node)
{
    return node->style == YAML_LITERAL_SCALAR_STYLE;
}

/* The node's text, without its anchor and without the empty lines and comments that libyaml
 * includes at the end of a block. */
static cw_slice text_of(const cw_yaml *node)
{
    const cw_yaml *last = node;
    if (node->is_block && node->field_count > 0)
        last = node->fields[node->field_count - 1].value;
    while (last->is_block && last->item_count > 0)
        last = last->items[last->item_count - 1];
    const char *begin = cw_yaml_spelling_of(node).value.at;
    const char *end = cw_slice_end(cw_yaml_extent(last));
    while (end > begin && (end[-1] == '\n' || end[-1] == ' '))
        end--;
    return cw_slice_between(begin, end);
}

/* Whether an alias leads to the node or to a value in it. A result nests at most two deep. */
static bool is_shared(const cw_yaml *node) /* NOLINT(misc-no-recursion) */
{
    bool shared = node->uses > 1;
    for (size_t i = 0; !shared && i < node->item_count; i++)
        shared = is_shared(node->items[i]);
    for (size_t i = 0; !shared && i < node->field_count; i++)
        shared = is_shared(node->fields[i].value);
    return shared;
}

static bool has_comment_or_anchor(cw_slice text)
{
    char quote = '\0';
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.at[i];
        const bool starts_word = i == 0 || strchr(" \t\n[{,", text.at[i - 1]);
        if (quote == '\0' && starts_word && (c == '#' || c == '&'))
            return true;
        if (c == quote)
            quote = '\0';
        else if (quote == '\0' && starts_word && (c == '"' || c == '\''))
            quote = c;
    }
    return false;
}

/* A list or mapping is replaced whole, which must not take a comment, anchor or alias with it. */
static bool can_edit(cw_field field)
{
    /* A key that is an alias has its place where the anchor is. */
    if (is_shared(field.key) || is_shared(field.value))
        return false;
    return field.value->type == YAML_SCALAR_NODE || !has_comment_or_anchor(text_of(field.value));
}

/* The text that a new value on the key's line replaces. That is the old value or, if the old value
 * is missing or on later lines, everything from the key or the anchor to its end. The new value
 * must be preceded by `*lead`. */
static cw_slice room_for_value(cw_field field, const char **lead)
{
    const cw_slice properties = cw_yaml_spelling_of(field.value).properties;
    const char *kept = cw_slice_end(properties.length > 0 ? properties : cw_yaml_extent(field.key));
    const char *colon = kept + strspn(kept, " ");
    const cw_slice old = text_of(field.value);
    *lead = properties.length > 0 ? " " : ": ";
    if (old.length == 0)
        return cw_slice_between(kept, *colon == ':' ? colon + 1 : kept);
    const cw_slice gap = cw_slice_between(kept, old.at);
    if (cw_slice_has(gap, '\n') && !cw_slice_has(gap, '#'))
        return cw_slice_between(kept, cw_slice_end(old));
    *lead = cw_slice_has(gap, '\n') ? "  " : "";
    return old;
}

static cw_status set_value(const recorder *self, cw_field field, const char *value)
{
    const char *lead;
    const cw_slice room = room_for_value(field, &lead);
    return add_edit(self, room, cw_sprintf("%s%s", lead, value));
}

/* Gives the lines of `text` with `before` in front of each and `after` behind it; or NULL. */
static char *rejoin(const char *text, const char *before, int indent, const char *after)
{
    cw_text_builder builder;
    if (cw_text_begin(&builder) != CW_OK)
        return NULL;
    cw_slice line;
    for (cw_slice rest = cw_slice_of(text); cw_take_line(&rest, &line);)
        fprintf(builder.stream, "%s%*s%.*s%s", before, indent, "", (int)line.length, line.at,
                after);
    char *joined;
    cw_text_end(&builder, &joined);
    return joined;
}

static cw_status set_quoted(const recorder *self, cw_field field, const char *text)
{
    char *escaped = rejoin(text, "", 0, strchr(text, '\n')[1] ? "\\n" : "");
    char *quoted = escaped ? cw_sprintf("\"%s\"", escaped) : NULL;
    const cw_status status = quoted ? set_value(self, field, quoted) : CW_ERR_MEMORY;
    free(escaped);
    free(quoted);
    return status;
}

/* A comment after the '|', or after the old value, stays on its line. */
static cw_status set_block(const recorder *self, cw_field field, const char *text)
{
    const cw_slice old = text_of(field.value);
    const int below_key = (int)field.key->start.column + 2;
    if (is_block_text(field.value)) {
        const char *body = strchr(old.at, '\n');
        const int indent = (int)strspn(body + strspn(body, "\n"), " ");
        return add_edit(self, cw_slice_between(body, strchr(cw_slice_end(old), '\n')),
                        rejoin(text, "\n", indent, ""));
    }
    CW_TRY(set_value(self, field, "|"));
    const char *end = cw_slice_end(self->outcome->edits[self->outcome->edit_count - 1].old);
    return add_edit(self, (cw_slice){strchr(end, '\n'), 0}, rejoin(text, "\n", below_key, ""));
}

static bool takes_block(cw_field field)
{
    return field.value->parent->is_block &&
           (is_block_text(field.value) || field.value->style == YAML_PLAIN_SCALAR_STYLE);
}

/* Only a matrix can hold wildcards, or be written as a list. */
static bool needs_matrix(const recorder *self)
{
    return self->compared->wildcards.strip_count > 0 ||
           self->expectation->pattern_field.value->type == YAML_SEQUENCE_NODE;
}

/* The cells that the result would cover as a matrix; none if it is not to be written as one. */
static cw_rect matrix_frame(const recorder *self)
{
    const cw_pattern *start = &self->outcome->tested->start.pattern;
    const cw_rect bounds = cw_cells_bounds(&self->compared->actual.cells);
    const cw_rect window = self->expectation->window;
    const cw_pattern *old = &self->compared->expected;
    if (needs_matrix(self) && old->framed && cw_rect_covers(old->frame, bounds))
        return old->frame;
    const bool is_finite = cw_grid_is_finite(&start->space.grid);
    cw_rect frame = !cw_rect_is_empty(window) ? window
                    : is_finite               ? cw_grid_rect(&start->space.grid)
                                              : start->frame;
    /* A matrix on the open plane lies over the start's top-left cell, and may reach further. */
    if (needs_matrix(self) && !is_finite && bounds.x >= frame.x && bounds.y >= frame.y)
        frame = cw_rect_union(frame, bounds);
    const bool suits =
        needs_matrix(self) || (frame.width > 1 && (start->framed || !cw_rect_is_empty(window)));
    const uint64_t most_cells = needs_matrix(self) ? MOST_LISTED_CELLS : MOST_MATRIX_CELLS;
    const bool holds_all = cw_rect_covers(frame, bounds) &&
                           cw_rect_covers(frame, cw_cells_bounds(&self->compared->wildcards));
    return suits && holds_all && cw_rect_area(frame) <= most_cells ? frame : (cw_rect){0};
}

static void write_placed_rle(const cw_cells *cells, FILE *stream)
{
    const cw_rect bounds = cw_cells_bounds(cells);
    fprintf(stream, "#CXRLE Pos=%" PRId64 ",%" PRId64 "\nx = %" PRId64 ", y = %" PRId64 "\n",
            bounds.x, bounds.y, bounds.width, bounds.height);
    const unsigned highest = cw_cells_highest_state(cells);
    cw_runs_write(cells, bounds,
                  &(cw_run_style){highest <= 1, 'p', "", true, highest == CW_STATE_OF_O}, stream);
}

/* The result keeps the symbols of the pattern that it replaces, or else takes the start's. */
static cw_result_grid result_grid(const recorder *self)
{
    const cw_compared *compared = self->compared;
    const cw_pattern *model =
        compared->expected.framed ? &compared->expected : &self->outcome->tested->start.pattern;
    return (cw_result_grid){&compared->actual.cells, &compared->wildcards, matrix_frame(self),
                            &model->notes.style, cw_is_inverted(&compared->actual)};
}

/* Records the cells with their position: a matrix implies one, and the RLE has a #CXRLE line. */
static cw_status record_cells(const recorder *self)
{
    const cw_field field = self->expectation->pattern_field;
    CW_TRY(cw_pattern_flatten(&self->compared->actual, &self->outcome->diags));
    /* The file may be another case's start, so it is left alone, and this case gets an inline
     * pattern instead. */
    if (self->expectation->from_file)
        CW_TRY(add_edit(self, text_of(field.key), strdup("pattern")));
    const cw_result_grid grid = result_grid(self);
    if (grid.cells->strip_count == 0 && !is_block_text(field.value) && !needs_matrix(self))
        return set_value(self, field, "empty");
    const bool as_list = field.value->type == YAML_SEQUENCE_NODE && !cw_rect_is_empty(grid.frame);
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    if (cw_rect_is_empty(grid.frame))
        write_placed_rle(grid.cells, builder.stream);
    else if (as_list)
        cw_write_grid_as_list(&grid, field.value, builder.stream);
    else
        (takes_block(field) ? cw_write_grid_lines : cw_write_grid_in_brackets)(&grid,
                                                                               builder.stream);
    char *text;
    CW_TRY(cw_text_end(&builder, &text));
    if (as_list)
        return add_edit(self, text_of(field.value), text);
    const cw_status status =
        takes_block(field) ? set_block(self, field, text) : set_quoted(self, field, text);
    free(text);
    return status;
}

static cw_status record_as_figures(const recorder *self, const cw_summary *summary)
{
    char *bounds = NULL;
    char *digest = NULL;
    cw_status status = cw_worse(cw_figure_text(summary, CW_BOUNDS, &bounds),
                                cw_figure_text(summary, CW_DIGEST, &digest));
    char *value = status == CW_OK ? cw_sprintf("{bounds: %s, digest: %s}", bounds, digest) : NULL;
    status = value ? set_value(self, self->expectation->pattern_field, value) : CW_ERR_MEMORY;
    free(bounds);
    free(digest);
    free(value);
    return status;
}

static cw_status record_pattern(const recorder *self)
{
    cw_summary summary;
    cw_status status = cw_pattern_summarise(&self->compared->actual, &summary);
    const bool as_figures = self->expectation->stands_alone && !needs_matrix(self) &&
                            !is_block_text(self->expectation->pattern_field.value) &&
                            mpz_cmp_ui(summary.population, MOST_RECORDED_CELLS) > 0;
    if (status == CW_OK)
        status = as_figures ? record_as_figures(self, &summary) : record_cells(self);
    cw_summary_clear(&summary);
    return status;
}

cw_status cw_record(cw_outcome *outcome, const cw_expectation *expectation, cw_compared *compared,
                    bool *done)
{
    const recorder self = {outcome, expectation, compared};
    *done = compared->pattern_holds ||
            (can_edit(expectation->pattern_field) &&
             (compared->wildcards.strip_count == 0 || !cw_rect_is_empty(matrix_frame(&self))));
    for (unsigned figure = 0; figure < CW_FIGURES; figure++)
        *done &= compared->figure_holds[figure] || can_edit(expectation->figure_fields[figure]);
    if (!*done)
        return CW_OK;
    outcome->recorded++;
    for (unsigned figure = 0; figure < CW_FIGURES; figure++)
        if (!compared->figure_holds[figure])
            CW_TRY(set_value(&self, expectation->figure_fields[figure], compared->figures[figure]));
    return compared->pattern_holds ? CW_OK : record_pattern(&self);
}
