/* Decides which grids make cases. A grid that stands among the cases but fits none is an error,
 * since a case would be lost. Elsewhere on the page, drawings and code look like grids too, and are
 * skipped. A pairing that the page's words do not state gets a warning. */
#include <inttypes.h>

#include "verify/import/page.h"

typedef struct {
    cw_page *page;
    cw_page_grid *start; /* of the open case, which may have no result yet; or NULL */
    size_t results;
    int64_t last_steps; /* of its latest result */
    bool labels_starts; /* a case so far has had a label such as "Input" */
} pairer;

static cw_status refuse(const pairer *self, const cw_page_grid *grid, const char *message)
{
    const cw_place place = cw_page_place(self->page, grid->place);
    return grid->place.at || !grid->title.at
               ? cw_error(self->page->diags, CW_DIAG_BAD_IMPORT, place, "%s", message)
               : cw_error(self->page->diags, CW_DIAG_BAD_IMPORT, place, "in the case '%.*s', %s",
                          CW_SHOW(grid->title), message);
}

static cw_status refuse_unnumbered(const pairer *self, const cw_page_grid *grid)
{
    refuse(self, grid, "nothing says which generation this is");
    return cw_remedy(self->page->diags,
                     "put a line such as \"Input\" or \"Generation 2\" above it");
}

static bool has_same_size(const cw_page_grid *a, const cw_page_grid *b)
{
    return a->board.width == b->board.width && a->board.height == b->board.height;
}

/* Whether a labelled grid could be a later generation of the open case. */
static bool fits(const pairer *self, const cw_page_grid *grid)
{
    return self->page->is_cropped || !self->start->board.cells || !grid->board.cells ||
           has_same_size(self->start, grid);
}

/* Whether the grid comes straight after a part of the open case. */
static bool is_among_cases(const pairer *self, const cw_page_grid *grid)
{
    return self->start && grid->prose < CW_PROSE_THAT_SEPARATES &&
           (grid - 1 == self->start || grid[-1].role == CW_ROLE_RESULT || grid[-1].is_missing);
}

static bool is_unlabelled(const cw_page_grid *grid)
{
    return grid->label.kind == CW_LABEL_NONE && grid->role == CW_ROLE_NONE;
}

/* Whether the grid is like the one above it, with no word between the two. */
static bool continues_series(const pairer *self, const cw_page_grid *grid)
{
    return grid > self->page->grids && grid < self->page->grids + self->page->count &&
           is_unlabelled(grid) && grid->prose == 0 && grid->heading.length == 0 &&
           has_same_size(grid - 1, grid);
}

/* The nearest unlabelled grid above that could be the start of this one; or NULL. */
static cw_page_grid *unlabelled_start(const pairer *self, cw_page_grid *grid)
{
    enum { MOST_DRAWINGS_BETWEEN = 16 };
    for (cw_page_grid *each = grid; each > self->page->grids &&
                                    grid - each < MOST_DRAWINGS_BETWEEN &&
                                    is_unlabelled(each - 1);) {
        each--;
        if (each->is_faulty == grid->is_faulty && each->text &&
            (has_same_size(each, grid) || !grid->text || self->page->is_cropped))
            return each;
    }
    return NULL;
}

static cw_status open_case(pairer *self, cw_page_grid *start)
{
    cw_page_grid *unused = self->results == 0 ? self->start : NULL;
    *self = (pairer){self->page, start, .labels_starts = self->labels_starts};
    return unused && unused->is_faulty && unused->prose < CW_PROSE_THAT_SEPARATES
               ? cw_page_report_fault(self->page, unused)
               : CW_OK;
}

/* The numbers in the grid's label must already count steps from the start. */
static cw_status add_result(pairer *self, cw_page_grid *grid)
{
    cw_status status = CW_OK;
    if (self->results == 0 && self->start->is_faulty)
        status = cw_page_report_fault(self->page, self->start);
    else if (grid->is_faulty && !self->start->is_faulty)
        status = cw_page_report_fault(self->page, grid);
    for (size_t i = 0; i < grid->label.count; i++, self->results++) {
        if (self->results > 0 && grid->label.numbers[i] <= self->last_steps)
            return refuse(self, grid, "the generations of this grid are not in rising order");
        self->last_steps = grid->label.numbers[i];
    }
    self->labels_starts |= self->start->label.kind == CW_LABEL_START;
    self->start->role = CW_ROLE_START;
    grid->role = CW_ROLE_RESULT;
    return status;
}

static cw_status add_result_at(pairer *self, cw_page_grid *grid, int64_t steps)
{
    grid->label.numbers[0] = steps;
    grid->label.count = 1;
    return add_result(self, grid);
}

/* Whether the grid below is an "Output", which makes this one a start. */
static bool is_above_result(const pairer *self, const cw_page_grid *grid)
{
    return grid + 1 < self->page->grids + self->page->count &&
           grid[1].label.kind == CW_LABEL_RESULT;
}

/* How many grids stand under this grid's label. */
static int64_t series_length(const pairer *self, const cw_page_grid *grid)
{
    int64_t length = 1;
    while (continues_series(self, grid + length) && !is_above_result(self, grid + length))
        length++;
    return length;
}

static cw_status add_series(pairer *self, cw_page_grid *first, int64_t length)
{
    for (int64_t i = 0; i < length; i++)
        CW_TRY(add_result_at(self, first + i, self->last_steps + 1));
    return CW_OK;
}

/* Under "Output" stands either the last generation alone, or one grid for each step. */
static cw_status add_unnumbered_result(pairer *self, cw_page_grid *grid)
{
    const int64_t steps = self->start->label.steps;
    if (steps == CW_STEPS_UNCLEAR ||
        (steps == CW_STEPS_NOT_GIVEN && grid->label.steps == CW_STEPS_UNCLEAR))
        return refuse_unnumbered(self, grid);
    if (steps > 1 && (steps == self->start->n || steps == grid->n) &&
        steps == self->start->board.height && steps == self->start->board.width)
        cw_warn(self->page->diags, CW_DIAG_IMPORTED, cw_page_place(self->page, self->start->place),
                "n = %" PRId64 " is taken as the number of steps, but it is also the grid's size",
                steps);
    if (steps == series_length(self, grid))
        return add_series(self, grid, steps);
    grid->has_assumed_step = steps == CW_STEPS_NOT_GIVEN;
    return add_result_at(self, grid, grid->has_assumed_step ? 1 : steps);
}

/* "Three more rounds" stand above one grid, or above one for each round. */
static cw_status add_further(pairer *self, cw_page_grid *grid)
{
    const int64_t steps = grid->label.numbers[0];
    const int64_t shown = series_length(self, grid);
    if (self->results == 0 && shown == 1 && steps == 1 && self->start->label.steps >= 0)
        return add_unnumbered_result(self, grid);
    if (shown == 1 && steps <= INT64_MAX - self->last_steps)
        return add_result_at(self, grid, self->last_steps + steps);
    return shown == steps ? add_series(self, grid, shown) : refuse_unnumbered(self, grid);
}

/* "Generation 5" counts from the start's own generation, and "after 5 steps" from the start, unless
 * the start is itself after some steps. */
static int64_t first_generation(const cw_page_grid *start, const cw_page_grid *grid)
{
    const bool counts_from_start =
        grid->label.kind == CW_LABEL_AFTER && start->label.kind != CW_LABEL_AFTER;
    return counts_from_start || start->label.count == 0 ? 0 : start->label.numbers[0];
}

/* "Start, t = 1" would be run for one step, but a later "t = 2" shows that it is generation 1. */
static void date_start(const pairer *self, const cw_page_grid *grid)
{
    cw_label *start = self->start && self->results == 0 ? &self->start->label : NULL;
    if (start && start->kind == CW_LABEL_START && start->steps > 0 && start->variable &&
        grid->label.kind == CW_LABEL_GENERATION && grid->label.variable == start->variable &&
        grid->label.numbers[0] > start->steps)
        *start = (cw_label){CW_LABEL_START, .numbers = {start->steps}, .count = 1,
                            .steps = CW_STEPS_NOT_GIVEN};
}

static bool comes_later(const pairer *self, const cw_page_grid *grid)
{
    if (grid->label.kind == CW_LABEL_FURTHER)
        return true;
    if (grid->label.kind == CW_LABEL_RESULT)
        return self->results == 0;
    const int64_t steps = grid->label.numbers[0] - first_generation(self->start, grid);
    return steps > self->last_steps ||
           (steps == 0 && self->results == 0 && self->start->label.kind == CW_LABEL_START &&
            grid - 1 == self->start && grid->prose == 0);
}

static cw_status add_to_case(pairer *self, cw_page_grid *grid)
{
    if (grid->label.kind == CW_LABEL_RESULT)
        return add_unnumbered_result(self, grid);
    if (grid->label.kind == CW_LABEL_FURTHER)
        return add_further(self, grid);
    const int64_t first = first_generation(self->start, grid);
    for (size_t i = 0; i < grid->label.count; i++)
        grid->label.numbers[i] -= first;
    return add_result(self, grid);
}

static cw_status refuse_other_size(const pairer *self, const cw_page_grid *grid)
{
    refuse(self, grid, "this grid is not the size of its start");
    return cw_remedy(
        self->page->diags,
        "if the page shows only the box round the live cells, give the grid 'infinite'");
}

/* Where a page labels its starts, a word such as "gives" far below an unlabelled grid is part of a
 * discussion, and makes no case. */
static bool is_in_discussion(const pairer *self, const cw_page_grid *grid)
{
    return self->labels_starts && grid->label.kind == CW_LABEL_RESULT &&
           grid->prose >= CW_PROSE_THAT_SEPARATES;
}

/* Takes a grid that is labelled as a later generation. Its start is that of the open case, or an
 * unlabelled grid above. If either could be the start, the grid is skipped. */
static cw_status take_later(pairer *self, cw_page_grid *grid)
{
    date_start(self, grid);
    const cw_label_kind kind = grid->label.kind;
    const bool is_next = self->start && comes_later(self, grid);
    const bool continues = is_next && fits(self, grid);
    cw_page_grid *other = unlabelled_start(self, grid);
    const bool names_generation = kind == CW_LABEL_GENERATION || kind == CW_LABEL_NUMBERED;
    if (other && names_generation && !continues &&
        (other != grid - 1 || grid->prose > 0 || grid->label.numbers[0] == 0))
        other = NULL;
    if (continues && !other)
        return add_to_case(self, grid);
    if (other) {
        const bool is_clear =
            !is_in_discussion(self, grid) &&
            (!continues_series(self, other) || other[-1].role == CW_ROLE_RESULT) &&
            (!continues || (self->results == 0 && other->prose >= CW_PROSE_THAT_SEPARATES));
        CW_TRY(open_case(self, is_clear ? other : NULL));
        return is_clear && comes_later(self, grid) ? add_to_case(self, grid) : CW_OK;
    }
    if (is_among_cases(self, grid) && (is_next || kind == CW_LABEL_RESULT))
        return is_next ? refuse_other_size(self, grid) : refuse_unnumbered(self, grid);
    return grid->label.count == 1 && kind != CW_LABEL_FURTHER ? open_case(self, grid) : CW_OK;
}

static void warn_of_guess(const pairer *self, const cw_page_grid *grid)
{
    cw_warn(self->page->diags, CW_DIAG_IMPORTED, cw_page_place(self->page, grid->place),
            "no known word says what this grid is; it is taken to be the result of the grid above");
}

/* Directly below a start, a heading in unknown words is taken to mean "Output". */
static cw_status take_unlabelled(pairer *self, cw_page_grid *grid)
{
    if (!is_among_cases(self, grid) || !has_same_size(self->start, grid))
        return CW_OK;
    if (self->results > 0)
        return is_above_result(self, grid) ? CW_OK : refuse_unnumbered(self, grid);
    if (grid->heading.length == 0 || continues_series(self, grid + 1))
        return CW_OK;
    warn_of_guess(self, grid);
    return add_unnumbered_result(self, grid);
}

/* Whether the number after an unknown word, as in "Epoch 3", is a generation. It is if it is 0, or
 * if the grid continues the open case. */
static bool is_generation_number(const pairer *self, const cw_page_grid *grid)
{
    return grid->label.numbers[0] == 0 ||
           (is_among_cases(self, grid) && comes_later(self, grid) && fits(self, grid));
}

static cw_status take_grid(pairer *self, cw_page_grid *grid)
{
    if (grid->role != CW_ROLE_NONE)
        return CW_OK;
    if (grid->is_missing)
        return self->results > 0 && grid[-1].prose < CW_PROSE_THAT_SEPARATES
                   ? refuse(self, grid, "no grid follows this heading")
                   : CW_OK;
    if (self->page->has_histories && grid->board.height > 1) {
        grid->role = CW_ROLE_HISTORY;
        return open_case(self, NULL);
    }
    if (grid->label.can_chain && is_among_cases(self, grid) && grid[-1].has_assumed_step &&
        fits(self, grid)) {
        grid->has_assumed_step = true;
        return add_series(self, grid, 1);
    }
    if (grid->label.kind == CW_LABEL_NUMBERED && !is_generation_number(self, grid))
        grid->label = CW_NO_LABEL;
    if (grid->label.kind == CW_LABEL_NUMBERED && grid->label.numbers[0] > 0 && self->results == 0)
        warn_of_guess(self, grid);
    return grid->label.kind == CW_LABEL_START  ? open_case(self, grid)
           : grid->label.kind == CW_LABEL_NONE ? take_unlabelled(self, grid)
                                               : take_later(self, grid);
}

/* A page in another language has no known labels. Its grids are taken as alternate starts and
 * results if there are only two, or if two headings alternate. */
static bool has_only_pairs(const cw_page *page)
{
    const cw_page_grid *grids = page->grids;
    for (size_t i = 0; i < page->count; i++)
        if (!is_unlabelled(&grids[i]) || !grids[i].board.cells ||
            !has_same_size(&grids[i], &grids[i - i % 2]) ||
            (page->count > 2 && (grids[i].heading.length == 0 ||
                                 !cw_slice_same(grids[i].heading, grids[i % 2].heading))))
            return false;
    return page->count == 2 || (page->count > 2 && page->count % 2 == 0 &&
                                !cw_slice_same(grids[0].heading, grids[1].heading));
}

cw_status cw_page_pair(cw_page *page)
{
    pairer self = {.page = page};
    cw_status status = CW_OK;
    const bool alternates = !page->has_histories && has_only_pairs(page);
    if (alternates)
        warn_of_guess(&self, &page->grids[1]);
    for (size_t i = 0; status != CW_ERR_MEMORY && i < page->count; i++) {
        if (alternates)
            page->grids[i].label.kind = i % 2 == 0 ? CW_LABEL_START : CW_LABEL_RESULT;
        status = cw_worse(status, take_grid(&self, &page->grids[i]));
    }
    return cw_worse(status, open_case(&self, NULL));
}
