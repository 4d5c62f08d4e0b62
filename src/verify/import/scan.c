/* Finds the grids of a page of text, and gives each the label of the words that lead up to it: a
 * heading of a few words, or the last sentence of a paragraph. */
#include <stdlib.h>
#include <string.h>

#include "verify/grid/json.h"
#include "verify/import/page.h"
#include "verify/import/shape.h"

enum { LONGEST_TITLE = 60, MOST_WORDS_IN_A_HEADING = 6, MOST_WORDS_IN_A_BARE_HEADING = 3 };

/* The members after `rest` describe the text since the last grid. */
typedef struct {
    cw_page *page;
    bool has_steps_last; /* "Steps: 3" stands below the result of its case */
    cw_slice rest;
    cw_label label;
    cw_label caption; /* a heading directly below the last grid */
    int64_t n;
    cw_slice heading;
    cw_slice paragraph; /* the latest, if no heading has come since */
    bool is_in_paragraph;
    bool has_both_headings; /* "Output" came straight after "Input", as at the top of a table */
    cw_slice title;
    size_t prose;               /* lines of prose; a long line counts as two */
    size_t prose_above_heading; /* how many of those came before `heading` */
} scanner;

static cw_slice last_sentence(cw_slice paragraph)
{
    const cw_slice words = cw_bare_words(paragraph);
    for (size_t i = words.length; i-- > 1;)
        if (strchr(".!?", words.at[i - 1]) && strchr(" \n", words.at[i]))
            return cw_slice_between(words.at + i, cw_slice_end(paragraph));
    return paragraph;
}

/* The label for the next grid. Several lines of prose may stand between "Input" and its grid, but
 * they cancel any other heading. */
static cw_label take_label(scanner *self)
{
    if (self->prose - self->prose_above_heading >= CW_PROSE_THAT_SEPARATES &&
        self->label.kind != CW_LABEL_START)
        self->label = CW_NO_LABEL;
    cw_label label = self->label;
    const cw_slice sentence = self->paragraph.at ? last_sentence(self->paragraph) : cw_slice_of("");
    if (cw_introduces_grid(sentence))
        label = cw_join_labels(label, cw_read_label(sentence));
    self->label = CW_NO_LABEL;
    return label;
}

/* Takes the text over. */
static cw_status add_grid(scanner *self, cw_label label, cw_slice place, char *text)
{
    const cw_slice title = self->title.length > 0 ? self->title : (cw_slice){0};
    cw_page_grid grid = {label, place, self->heading, title, .prose = self->prose, .n = self->n};
    grid.text = text;
    *self = (scanner){self->page, self->has_steps_last, self->rest, CW_NO_LABEL,
                      .title = label.kind == CW_LABEL_NONE ? title : (cw_slice){0}};
    return cw_page_add(self->page, grid);
}

/* Whether the latest grid has a label of that kind. */
static bool follows(const scanner *self, cw_label_kind kind)
{
    return self->page->count > 0 && self->page->grids[self->page->count - 1].label.kind == kind;
}

/* Records a number of steps for the latest start, even if its result has been found already. Two
 * different numbers make the steps unclear. */
static void set_steps(const scanner *self, int64_t steps)
{
    const cw_page *page = self->page;
    if (page->count == 0)
        return;
    cw_page_grid *grid = &page->grids[page->count - 1];
    grid -= grid->label.kind == CW_LABEL_RESULT && page->count > 1;
    grid->label.steps = cw_join_steps(grid->label.steps, steps);
}

/* Records a heading such as "Generation 3" that directly follows a grid but has no grid of its own.
 * "Steps: 3" below an "Output" is no such heading: it belongs to the next case. */
static cw_status note_missing_grid(scanner *self)
{
    if (self->label.kind != CW_LABEL_GENERATION || self->prose > 0 || self->page->count == 0 ||
        self->label.word_count > MOST_WORDS_IN_A_BARE_HEADING ||
        (self->label.is_amount && follows(self, CW_LABEL_RESULT)))
        return CW_OK;
    const cw_page_grid missing = {self->label, self->heading, .is_missing = true};
    self->label = CW_NO_LABEL;
    return cw_page_add(self->page, missing);
}

/* A sentence between a start and its "Output" may say how far the start is run. */
static void take_steps_from_paragraph(const scanner *self)
{
    if (!self->paragraph.at || !follows(self, CW_LABEL_START))
        return;
    const cw_label label_read = cw_read_label(self->paragraph);
    if (label_read.count > 0 && (label_read.is_amount || label_read.kind == CW_LABEL_AFTER))
        set_steps(self, label_read.numbers[0]);
}

/* Whether the heading is one such as "Steps: 3", and the last grid is an "Output". */
static bool is_steps_below_result(const scanner *self, cw_label label)
{
    return label.kind == CW_LABEL_GENERATION && label.is_amount && label.count == 1 &&
           label.word_count <= MOST_WORDS_IN_A_BARE_HEADING && follows(self, CW_LABEL_RESULT);
}

static cw_status take_heading(scanner *self, cw_slice words, cw_label label)
{
    if (self->prose == 0 && self->caption.kind == CW_LABEL_NONE) {
        self->caption = label;
        if (self->has_steps_last && is_steps_below_result(self, label)) {
            set_steps(self, label.numbers[0]);
            return CW_OK;
        }
    }
    if (label.kind != CW_LABEL_RESULT)
        CW_TRY(note_missing_grid(self));
    else
        take_steps_from_paragraph(self);
    if (self->prose - self->prose_above_heading >= CW_PROSE_THAT_SEPARATES ||
        (label.kind == CW_LABEL_START && self->label.kind == CW_LABEL_AFTER &&
         cw_is_aside(self->heading)))
        self->label = CW_NO_LABEL;
    self->has_both_headings = self->label.kind == CW_LABEL_START && label.kind == CW_LABEL_RESULT &&
                              self->prose == self->prose_above_heading;
    self->label = cw_join_labels(self->label, label);
    self->heading = words;
    self->prose_above_heading = self->prose;
    self->paragraph = (cw_slice){0};
    self->is_in_paragraph = false;
    return CW_OK;
}

/* Takes a line that has no grid, or the words before a grid on its line. */
static cw_status take_words(scanner *self, cw_slice line, bool lead_to_grid)
{
    const cw_label label = cw_read_label(line);
    const cw_slice words = cw_bare_words(line);
    const bool goes_on = self->is_in_paragraph && line.length > 0 && line.at[0] >= 'a' &&
                         self->paragraph.length > LONGEST_TITLE;
    const int64_t steps = cw_read_steps_in_call(line);
    set_steps(self, steps);
    if (label.kind != CW_LABEL_NONE && steps == CW_STEPS_NOT_GIVEN &&
        (lead_to_grid || (label.word_count <= MOST_WORDS_IN_A_HEADING && !goes_on) ||
         cw_read_column_labels(line, (cw_label[CW_MOST_COLUMNS]){0}) > 0))
        return take_heading(self, line, label);
    if (label.word_count == 0)
        return CW_OK;
    if (self->label.kind == CW_LABEL_NONE)
        self->heading = label.word_count <= MOST_WORDS_IN_A_BARE_HEADING ? line : (cw_slice){0};
    if (lead_to_grid)
        return CW_OK;
    self->paragraph =
        cw_slice_between(self->is_in_paragraph ? self->paragraph.at : line.at, cw_slice_end(line));
    self->is_in_paragraph = true;
    self->title = words.length <= LONGEST_TITLE && !goes_on ? words : (cw_slice){0};
    self->prose += words.length <= LONGEST_TITLE ? 1 : CW_PROSE_THAT_SEPARATES;
    return CW_OK;
}

static cw_status add_columns(scanner *self, const cw_label labels[], size_t columns, cw_slice rows)
{
    for (size_t i = 0; i < columns; i++) {
        char *text;
        CW_TRY(cw_copy_rows(rows, i, columns, &text));
        CW_TRY(add_grid(self, labels[i], cw_first_line(rows), text));
    }
    return CW_OK;
}

/* A number by itself below a start says how far the start is run. */
static bool is_lone_number(const scanner *self, cw_label label, cw_slice rows)
{
    rows = cw_slice_trim(rows);
    return label.kind == CW_LABEL_NONE && follows(self, CW_LABEL_START) &&
           cw_slice_only(rows, "0123456789") && rows.at[0] != '0';
}

static cw_status add_rows(scanner *self, cw_label label, cw_slice rows)
{
    int64_t steps = CW_STEPS_NOT_GIVEN;
    rows = self->page->has_histories ? rows : cw_without_sizes(rows, &steps);
    label.steps = steps == CW_STEPS_NOT_GIVEN ? label.steps : steps;
    return add_columns(self, &label, 1, rows);
}

static cw_status add_batch(scanner *self, cw_label label, cw_slice batch)
{
    for (cw_slice rows; (rows = cw_take_sized_grid(&batch)).at != NULL;) {
        CW_TRY(add_rows(self, label, rows));
        self->page->grids[self->page->count - 1].is_in_batch = true;
    }
    return CW_OK;
}

/* A table of samples that is copied as text has both its headings first, then the input, and then
 * the output, maybe with no blank line between the two. */
static cw_status add_table_of_samples(scanner *self, cw_slice rows)
{
    const cw_label start = {CW_LABEL_START, .steps = CW_STEPS_NOT_GIVEN};
    const cw_label result = {CW_LABEL_RESULT, .steps = CW_STEPS_NOT_GIVEN};
    cw_slice output = rows;
    const cw_slice input = cw_take_sized_grid(&output);
    const bool has_both = input.at && cw_slice_has(output, '\n');
    CW_TRY(add_rows(self, start, has_both ? input : rows));
    if (has_both)
        return add_rows(self, result, output);
    self->label = result;
    return CW_OK;
}

static cw_status take_rows(scanner *self, cw_slice first)
{
    const cw_slice rows = cw_take_rows(first, self->page->symbols, &self->rest);
    const cw_label label = take_label(self);
    if (is_lone_number(self, label, rows)) {
        set_steps(self, cw_read_steps(rows));
        return CW_OK;
    }
    cw_label labels[CW_MOST_COLUMNS];
    const size_t columns = self->heading.at ? cw_read_column_labels(self->heading, labels) : 0;
    const bool has_sizes = cw_take_sized_grid(&(cw_slice){rows.at, rows.length}).at != NULL;
    if (columns > 0 && !has_sizes && cw_has_columns(rows, columns))
        return add_columns(self, labels, columns, rows);
    if (self->has_both_headings ||
        (columns == 2 && labels[0].kind == CW_LABEL_START && labels[1].kind == CW_LABEL_RESULT))
        return add_table_of_samples(self, rows);
    if (cw_has_one_arrow(rows) && cw_has_columns(rows, 2)) {
        labels[0] = (cw_label){CW_LABEL_START, .steps = label.steps};
        labels[1] = label;
        labels[1].kind =
            label.count > 0 && label.kind != CW_LABEL_START ? label.kind : CW_LABEL_RESULT;
        return add_columns(self, labels, 2, rows);
    }
    const cw_slice batch = label.kind == CW_LABEL_START ? cw_find_batch(rows) : (cw_slice){0};
    return batch.at ? add_batch(self, label, batch) : add_rows(self, label, rows);
}

/* The list as text for the matrix reader; NULL for "[]". Only a list of strings needs rewriting. */
static cw_status text_of_list(cw_slice list, char **text)
{
    *text = NULL;
    if (cw_slice_only(list, "[]"))
        return CW_OK;
    json_t *value = NULL;
    if (cw_slice_has(list, '"') || cw_slice_has(list, '\''))
        CW_TRY(cw_parse_loose_json(list, &value));
    const cw_status status =
        cw_is_json_grid(value) ? cw_json_grid_rows(value, text) : cw_set_string(text, list);
    json_decref(value);
    return status;
}

/* The steps that the text after a list gives: ", 3)" or "after 3 rounds". In a comment, a number
 * needs such a word. */
static int64_t steps_after_list(cw_slice text)
{
    const cw_label label_read = cw_read_label(text);
    if (label_read.count > 0 && label_read.kind != CW_LABEL_NUMBERED)
        return label_read.numbers[0];
    text.length = CW_MIN(strcspn(text.at, "#/\n"), text.length);
    return label_read.word_count <= MOST_WORDS_IN_A_HEADING ? cw_read_steps(text)
                                                            : CW_STEPS_NOT_GIVEN;
}

/* Whether the text between two lists makes the second the result of the first. A closing
 * parenthesis does, since the first is then given to a function: "assertEqual(step(A), B)". */
static bool leads_to_result(cw_slice between)
{
    return cw_read_label(between).kind == CW_LABEL_RESULT || cw_slice_has(between, ')') ||
           steps_after_list(between) != CW_STEPS_NOT_GIVEN ||
           cw_slice_find(between, cw_slice_of("=="));
}

/* The label of a list whose result follows on the same line. The number of steps may come before
 * the list, as in "2, A -> B" and "run(2, A) == B". */
static cw_label as_start(cw_label label, cw_slice before)
{
    const char *call = cw_slice_find_last(before, '(');
    if (call && (label.kind == CW_LABEL_FURTHER || label.kind == CW_LABEL_NUMBERED))
        label = CW_NO_LABEL; /* the words are a function's name, such as nextGeneration */
    if (label.kind == CW_LABEL_START || (label.count > 0 && !label.is_amount))
        return label;
    before = call ? cw_slice_between(call, cw_slice_end(before)) : before;
    const int64_t steps = label.count > 0                          ? label.numbers[0]
                          : cw_slice_only(before, "0123456789,( ") ? cw_read_steps(before)
                                                                   : CW_STEPS_NOT_GIVEN;
    return (cw_label){CW_LABEL_START, .steps = steps};
}

/* Takes "name(" off the end of the code, and returns the name. It is empty if there is none. */
static cw_slice take_last_call(cw_slice *code)
{
    *code = cw_slice_trim(*code);
    if (code->length == 0 || code->at[code->length - 1] != '(')
        return (cw_slice){0};
    const char *bracket = code->at + --code->length;
    while (code->length > 0 && !strchr("(,= \t", code->at[code->length - 1]))
        code->length--;
    return cw_slice_between(cw_slice_end(*code), bracket);
}

/* The steps of a start that follows "step(step(" or "step(step(array("; or CW_STEPS_NOT_GIVEN. */
static int64_t steps_of_nested_calls(cw_slice before)
{
    int64_t calls = 1;
    cw_slice inner = take_last_call(&before);
    for (cw_slice outer; (outer = take_last_call(&before)).length > 0; inner = outer)
        calls += cw_slice_same(inner, outer);
    return calls > 1 ? calls : CW_STEPS_NOT_GIVEN;
}

/* Whether a test gives what it expects before the call: "assertEquals(B, run(A, 2))". One function
 * may wrap both grids: "assert_equal(array(B), run(array(A)))". */
static bool expects_first(cw_slice before, cw_slice between)
{
    if (!cw_slice_find_any_case(before, "assert"))
        return false;
    const bool has_wrapper = cw_take_prefix(&between, "),");
    if (has_wrapper && !cw_slice_same(take_last_call(&before), take_last_call(&between)))
        return false;
    return cw_slice_has(between, '(') && !cw_slice_has(between, ')');
}

static cw_status add_list(scanner *self, cw_label label, cw_slice list)
{
    char *text;
    CW_TRY(text_of_list(list, &text));
    return add_grid(self, label, cw_take_until(&list, '\n'), text);
}

/* Takes the lists of a line, and the words between them: "[[1,1],[1,0]], 2 -> [[1,1],[1,1]]". */
static cw_status take_lists(scanner *self, cw_slice line, cw_slice list)
{
    const cw_slice page = cw_source_text(self->page->source);
    const cw_slice before = cw_slice_between(line.at, list.at);
    CW_TRY(take_words(self, before, true));
    cw_slice expected = {0};
    for (bool is_first = true; list.at; is_first = false) {
        if (cw_slice_end(list) > cw_slice_end(line)) {
            self->rest = cw_slice_between(cw_slice_end(list), cw_slice_end(page));
            cw_take_line(&self->rest, &line);
        }
        const cw_slice after = cw_slice_between(cw_slice_end(list), cw_slice_end(line));
        const cw_slice next = cw_find_bracketed_grid(after, page);
        const cw_slice between = next.at ? cw_slice_between(after.at, next.at) : after;
        if (is_first && next.at && expects_first(before, between)) {
            expected = list;
            list = next;
            self->label = (cw_label){CW_LABEL_START, .steps = cw_read_steps(between)};
            self->label.steps = cw_join_steps(self->label.steps, steps_of_nested_calls(between));
            continue;
        }
        const bool can_chain = cw_read_label(between).can_chain;
        const bool has_result =
            next.at ? leads_to_result(between) : can_chain || cw_slice_starts(before, ">>>");
        cw_label label = take_label(self);
        if (is_first && has_result) {
            label = as_start(label, before);
            label.steps = cw_join_steps(label.steps, steps_of_nested_calls(before));
        }
        CW_TRY(add_list(self, label, list));
        if (label.kind == CW_LABEL_NONE || label.kind == CW_LABEL_START ||
            label.kind == CW_LABEL_RESULT)
            set_steps(self, steps_after_list(between));
        self->label.kind = has_result ? CW_LABEL_RESULT : CW_LABEL_NONE;
        self->label.can_chain = can_chain;
        list = next;
    }
    const cw_label result = {CW_LABEL_RESULT, .steps = CW_STEPS_NOT_GIVEN};
    return expected.at ? add_list(self, result, expected) : CW_OK;
}

/* Splits "Generation 2: .##." and "p = 3 -> All dead" after their label. A number alone is a label
 * too: " 2: .##.". */
static bool split_labelled_row(const scanner *self, cw_slice line, cw_label *label, cw_slice *row)
{
    const cw_slice arrow = cw_find_arrow(line);
    const char *colon = cw_slice_find_last(line, ':');
    if (!colon && !arrow.at)
        return false;
    *row = cw_slice_trim(
        cw_slice_between(colon ? colon + 1 : cw_slice_end(arrow), cw_slice_end(line)));
    const cw_slice words = cw_slice_between(line.at, colon ? colon : arrow.at);
    *label = cw_read_label(words);
    if (colon && cw_slice_only(words, "0123456789 ") &&
        cw_slice_integer(words, &label->numbers[0])) {
        label->kind = CW_LABEL_GENERATION;
        label->count = 1;
    }
    return label->kind != CW_LABEL_NONE &&
           (cw_says_all_dead(*row) ||
            (row->length > 2 && cw_is_grid_row(*row, self->page->symbols)));
}

/* The last word of a line, if it is the first row of a grid: it follows "board =" or a lone
 * word such as "Input", or stands exactly above the next row. Else empty. */
static cw_slice row_after_words(const scanner *self, cw_slice whole_line)
{
    const cw_slice line = cw_slice_trim(whole_line);
    const char *blank = cw_slice_find_last(line, ' ');
    const cw_slice below = cw_first_line(self->rest);
    if (!blank || below.length < 3 || (size_t)(cw_slice_end(line) - blank) != below.length + 1)
        return (cw_slice){0};
    const cw_slice row = {blank + 1, below.length};
    const cw_slice words = cw_slice_trim(cw_slice_between(line.at, blank));
    const cw_label label = cw_read_label(words);
    const bool is_placed = words.at[words.length - 1] == '=' ||
                           (label.kind != CW_LABEL_NONE && label.word_count == 1) ||
                           row.at - whole_line.at == below.at - self->rest.at;
    const bool is_row = is_placed && cw_is_grid_row(row, self->page->symbols) &&
                        cw_is_grid_row(below, self->page->symbols) &&
                        cw_read_label(line).count == label.count;
    return is_row ? row : (cw_slice){0};
}

static cw_status take_line(scanner *self, cw_slice whole_line)
{
    cw_slice line = cw_slice_trim(whole_line);
    self->is_in_paragraph &= line.length > 0;
    cw_slice from_here =
        cw_slice_between(whole_line.at, cw_slice_end(cw_source_text(self->page->source)));
    cw_framed_grid framed;
    CW_TRY(cw_take_framed_grid(&from_here, self->page->symbols, &framed));
    if (framed.rows) {
        self->rest = from_here;
        CW_TRY(add_grid(self, take_label(self), line, framed.rows));
        self->page->grids[self->page->count - 1].has_blank_cells = framed.has_blank_cells;
        return CW_OK;
    }
    if (cw_starts_grid(line, self->rest, self->page->symbols))
        return take_rows(self, whole_line);
    const cw_slice list = cw_find_bracketed_grid(line, cw_source_text(self->page->source));
    self->n = CW_MAX(self->n, cw_read_n(line));
    if (list.at)
        return take_lists(self, line, list);
    cw_label label;
    cw_slice row = row_after_words(self, whole_line);
    if (row.length > 0) {
        CW_TRY(take_words(self, cw_slice_between(line.at, row.at), true));
        return take_rows(self, row);
    }
    if (split_labelled_row(self, line, &label, &row)) {
        CW_TRY(take_heading(self, cw_slice_between(line.at, row.at), label));
        if (!cw_says_all_dead(row))
            return take_rows(self, row);
        line = row;
    }
    return cw_says_all_dead(line) ? add_grid(self, take_label(self), line, NULL)
                                  : take_words(self, line, false);
}

static cw_status scan(scanner *self, cw_page *page, bool has_steps_last)
{
    *self = (scanner){page, has_steps_last, cw_source_text(page->source), CW_NO_LABEL, .n = 0};
    for (cw_slice line; cw_take_line(&self->rest, &line);)
        CW_TRY(take_line(self, line));
    return CW_OK;
}

/* Whether each label stands below its grid. Then the first grid has none, the second has that of a
 * start, and one is left over at the end. */
static bool has_captions(const scanner *self)
{
    const cw_page_grid *grids = self->page->grids;
    for (size_t i = 1; i < self->page->count; i++)
        if (grids[i].label.kind == CW_LABEL_NONE || grids[i].prose > 0 || !grids[i].board.cells ||
            grids[i].board.width != grids[0].board.width ||
            grids[i].board.height != grids[0].board.height)
            return false;
    return self->page->count > 1 && self->caption.kind != CW_LABEL_NONE &&
           grids[0].label.kind == CW_LABEL_NONE &&
           (grids[1].label.kind == CW_LABEL_START ||
            (grids[1].label.count == 1 && grids[1].label.numbers[0] == 0));
}

/* Only the end of a page shows whether its words belong to the grids above them. */
cw_status cw_page_scan_text(cw_page *page)
{
    scanner self;
    CW_TRY(scan(&self, page, false));
    if (has_captions(&self)) {
        for (size_t i = 0; i < page->count; i++)
            page->grids[i].label = i + 1 < page->count ? page->grids[i + 1].label : self.caption;
        return CW_OK;
    }
    if (is_steps_below_result(&self, self.caption) &&
        page->grids[0].label.steps == CW_STEPS_NOT_GIVEN) {
        cw_page_clear(page);
        CW_TRY(scan(&self, page, true));
    }
    return note_missing_grid(&self);
}
