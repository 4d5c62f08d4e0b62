/* For each state of the cell, drafts the lines in several ways and keeps the shortest draft.
 *
 * A draft picks a usual result, which needs no criteria because it comes last. It joins the lines
 * of earlier states that are right for this one too. Then it takes the other results one by one,
 * and grows lines until each is covered; what a line decides is free for the lines below it. Last,
 * it goes back up the list and drops the lines that those below have made needless. */
#include "authoring/minimise/search.h"

#include <stdlib.h>

#include "base/array.h"
#include "diagram/region.h"

/* In the diagrams' units of work, about a hundred million to a second. The first budget is for the
 * first draft of every state, without which there is no answer. The second is for all the attempts
 * to do better. */
#define FIRST_DRAFTS_BUDGET UINT64_C(1500000000)
#define OTHER_DRAFTS_BUDGET UINT64_C(400000000)

#define MOST_LINES 100000
#define NEW_LINE SIZE_MAX

typedef struct {
    cw_cover_line line;
    size_t joined; /* the line's number in the cover, or NEW_LINE */
    cw_node open;  /* the function, where no line above decides */
} draft_line;

typedef struct {
    cw_node function, otherwise; /* what is asked for, and what holds where no line applies */
    unsigned ways;
    bool joins_lines, commonest_first;

    draft_line *lines;
    size_t count, capacity, new_count;
    cw_node open, needed; /* the function where no line decides yet, and where one has to */
} draft;

typedef struct {
    const cw_cover_task *task;
    cw_cover *cover;
    cw_diagram diagram;
    cw_node function, base;
    bool only_counts; /* the order of the neighbours never matters */
    /* Each state gets only its first draft, whose lines are as wide as they can be without help
     * from those above. That is worse for one state, but more states can share such lines. */
    bool only_wide_lines;
    uint8_t usual[CW_MAX_STATES];
    size_t most_lines;               /* a longer cover would be of no use */
    uint64_t first_work, other_work; /* what is left of the two budgets */
} minimiser;

static void add_line(cw_line_search *search, draft *self, const cw_cover_line *line, size_t joined)
{
    cw_diagram *diagram = &search->diagram;
    if (!cw_diagram_check(diagram, CW_RESERVE(self->lines, self->capacity, self->count + 1)))
        return;
    self->lines[self->count++] = (draft_line){*line, joined, self->open};
    self->new_count += joined == NEW_LINE;
    const cw_node decided = cw_line_function(search, line);
    self->open = cw_region_without(diagram, self->open, decided);
    self->needed = cw_region_without(diagram, self->needed, decided);
}

/* The part of the function that a new line must not contradict. Usually that leaves out what the
 * lines above decide. Changes must hold in any order, so for them it is the whole function. */
static cw_node must_agree_with(const minimiser *self, const draft *drafted)
{
    return self->task->base || self->only_wide_lines ? drafted->function : drafted->open;
}

static void join_earlier_lines(const minimiser *self, cw_line_search *search, draft *drafted)
{
    cw_diagram *diagram = &search->diagram;
    for (size_t i = 0; i < self->cover->count; i++) {
        const cw_cover_line *line = &self->cover->lines[i];
        const unsigned result = line->result.kind == CW_RESULT_CELL
                                    ? line->example[line->result.value]
                                    : line->result.value;
        const cw_node bound =
            cw_diagram_follow(diagram, must_agree_with(self, drafted), line->example);
        if (bound != cw_leaf(result) && bound != CW_UNDEFINED)
            continue;
        const cw_node region = cw_line_region(search, line, CW_MOST_CRITERIA);
        if (cw_region_within(diagram, drafted->needed, region) != CW_UNDEFINED &&
            cw_region_differing(diagram,
                                cw_region_within(diagram, must_agree_with(self, drafted), region),
                                cw_result_function(search, line->result)) == CW_UNDEFINED)
            add_line(search, drafted, line, i);
    }
}

/* The rarest or the commonest of the values that occur. */
static unsigned extreme_value(const cw_histogram *histogram, bool commonest)
{
    unsigned best = 0;
    for (unsigned value = 1; value < CW_MAX_STATES; value++) {
        const double ratio =
            histogram->of[value] / (histogram->of[best] > 0 ? histogram->of[best] : 1);
        if (ratio > 0 &&
            (histogram->of[best] <= 0 || (commonest ? ratio > 1 + 1e-9 : ratio < 1 - 1e-9)))
            best = value;
    }
    return best;
}

/* Replaces the line by one that copies a neighbour, if that decides all the same and more. */
static void try_copying(const minimiser *self, cw_line_search *search, const draft *drafted,
                        cw_node wanted, cw_cover_line *line)
{
    cw_diagram *diagram = &search->diagram;
    const cw_node decided = cw_region_within(diagram, wanted, cw_line_function(search, line));
    for (unsigned input = 1; input < self->cover->neighborhood->size; input++) {
        cw_cover_line copying = {
            .result = {CW_RESULT_CELL, self->cover->neighborhood->cells[input]}};
        if (line->example[copying.result.value] != line->result.value)
            continue;
        memcpy(copying.example, line->example, CW_CELLS);
        const cw_node wrong = cw_region_differing(diagram, must_agree_with(self, drafted),
                                                  cw_result_function(search, copying.result));
        if (!cw_grow_line(search, drafted->ways, cw_region_without(diagram, drafted->needed, wrong),
                          wrong, &copying))
            continue;
        const cw_node copied =
            cw_region_within(diagram, drafted->needed, cw_line_function(search, &copying));
        if (cw_region_without(diagram, decided, copied) == CW_UNDEFINED &&
            cw_region_without(diagram, copied, wanted) != CW_UNDEFINED) {
            *line = copying;
            return;
        }
    }
}

/* False if the draft's ways cannot do it within `most` new lines. */
static bool cover_result(const minimiser *self, cw_line_search *search, draft *drafted,
                         unsigned result, size_t most)
{
    cw_diagram *diagram = &search->diagram;
    const cw_node wrong =
        cw_region_differing(diagram, must_agree_with(self, drafted), cw_leaf(result));
    cw_node wanted = cw_region_without(diagram, drafted->needed, wrong);
    while (wanted != CW_UNDEFINED) {
        cw_cover_line line = {.result = {CW_RESULT_STATE, result}};
        cw_region_member(diagram, wanted, line.example);
        if (drafted->new_count >= most ||
            !cw_grow_line(search, drafted->ways, wanted, wrong, &line))
            return false;
        if (drafted->ways & CW_GROW_COPIES)
            try_copying(self, search, drafted, wanted, &line);
        add_line(search, drafted, &line, NEW_LINE);
        wanted = cw_region_within(diagram, wanted, drafted->needed);
    }
    return true;
}

static void drop_needless_lines(const minimiser *self, cw_line_search *search, draft *drafted)
{
    cw_diagram *diagram = &search->diagram;
    cw_node below = drafted->otherwise;
    for (size_t i = drafted->count; i-- > 0;) {
        draft_line *each = &drafted->lines[i];
        const cw_node needed = cw_region_differing(
            diagram, cw_region_within(diagram, each->open, cw_line_function(search, &each->line)),
            below);
        if (needed == CW_UNDEFINED) {
            drafted->new_count -= each->joined == NEW_LINE;
            memmove(each, each + 1, (--drafted->count - i) * sizeof *each);
            continue;
        }
        if (each->joined == NEW_LINE && !self->only_wide_lines)
            cw_narrow_line(search, needed, self->task->base != NULL, &each->line);
        below = cw_diagram_first(diagram, cw_line_function(search, &each->line), below);
    }
}

static bool write_draft(const minimiser *self, cw_line_search *search, draft *drafted, size_t most)
{
    drafted->open = drafted->function;
    drafted->needed = cw_region_differing(&search->diagram, drafted->function, drafted->otherwise);
    if (drafted->joins_lines)
        join_earlier_lines(self, search, drafted);
    while (drafted->needed != CW_UNDEFINED && search->diagram.status == CW_OK) {
        const cw_histogram results = cw_histogram_of(search, drafted->needed, cw_leaf(0));
        if (!cover_result(self, search, drafted, extreme_value(&results, drafted->commonest_first),
                          most))
            return false;
    }
    drop_needless_lines(self, search, drafted);
    return search->diagram.status == CW_OK;
}

enum { LINE_COST = 1000 };

/* How hard a line is to read. Counts mixed with single neighbours, and results that copy one, are
 * often coincidences that explain nothing, so they must save lines to be worth it. */
static size_t line_cost(const cw_cover_line *line)
{
    enum {
        COUNT_COST = 80,
        CELL_COST = 90,
        FIRST_MIXED_COST = 200,
        MIXED_COST = 650,
        COPY_COST = 900
    };
    size_t counts = 0;
    for (unsigned i = 0; i < line->criterion_count; i++)
        counts += line->criteria[i].feature.kind == CW_FEATURE_COUNT;
    const size_t others = line->criterion_count - counts;
    const size_t counting = counts > 0 && others > 0 ? FIRST_MIXED_COST + (counts - 1) * MIXED_COST
                                                     : counts * COUNT_COST;
    return LINE_COST + others * CELL_COST + counting +
           (line->result.kind == CW_RESULT_CELL ? COPY_COST : 0);
}

/* A last line for the usual result costs less if another state shares it. Among changes, lines cost
 * less if they apply only where something has changed. */
static size_t cost_of(const minimiser *self, const cw_line_search *search, const draft *drafted)
{
    enum { SHARED_LAST_LINE = 400, INEXACT = 500 };
    size_t cost = 0;
    for (const draft_line *each = drafted->lines; each != CW_END(drafted->lines, drafted->count);
         each++)
        cost += each->joined == NEW_LINE ? line_cost(&each->line) : 0;
    if (self->task->base)
        return cost + (drafted->otherwise == cw_leaf(CW_UNCHANGED) ? 0 : INEXACT);
    const unsigned usual = cw_leaf_value(drafted->otherwise);
    bool is_shared = false;
    for (unsigned other = 0; other < search->centre; other++)
        is_shared |= self->usual[other] == usual && other != usual;
    return cost + (usual == search->centre ? 0 : is_shared ? SHARED_LAST_LINE : LINE_COST);
}

/* Whether each turn that leaves the cell's own state as it is does so with this state too. */
static bool turns_with_centre(const cw_line_search *search, unsigned state)
{
    unsigned centre = search->centre;
    unsigned turned = state;
    do {
        centre = search->cover->turned[centre];
        turned = search->cover->turned[turned];
    } while (centre != search->centre);
    return turned == state;
}

enum { MOST_STARTS = 3 };

/* Lists what may hold where no line applies, the likeliest to give few lines first. */
static size_t list_starts(const minimiser *self, cw_line_search *search, cw_node function,
                          cw_node base, draft starts[MOST_STARTS])
{
    cw_diagram *diagram = &search->diagram;
    if (self->task->base) {
        const cw_node unchanged = cw_region_within(diagram, cw_leaf(CW_UNCHANGED), function);
        starts[0] = (draft){.function = function, .otherwise = base};
        starts[1] = (draft){.function = cw_diagram_first(
                                diagram, cw_region_differing(diagram, function, base), unchanged),
                            .otherwise = cw_leaf(CW_UNCHANGED)};
        return 2;
    }
    cw_histogram results = cw_histogram_of(search, function, cw_leaf(0));
    size_t count = 0;
    bool has_own = false;
    for (int rank = 0; rank < MOST_STARTS - 1; rank++) {
        const unsigned usual = extreme_value(&results, true);
        if (results.of[usual] > 0 && turns_with_centre(search, usual)) {
            starts[count++] = (draft){.function = function, .otherwise = cw_leaf(usual)};
            has_own |= usual == search->centre;
        }
        results.of[usual] = 0;
    }
    if (!has_own)
        starts[count++] = (draft){.function = function, .otherwise = cw_leaf(search->centre)};
    return count;
}

/* The ways of growing lines to try, ended by 0. The first is quick and never fails. */
static const unsigned *list_ways(const minimiser *self)
{
    enum { MIXED = CW_GROW_COUNTS | CW_GROW_CELLS };
    static const unsigned table[] = {CW_GROW_CUBE, CW_GROW_CUBES, CW_GROW_CUBES | CW_GROW_CELLS, 0};
    static const unsigned counts[] = {CW_GROW_COUNTS | CW_GROW_CUBE, 0};
    static const unsigned plain[] = {CW_GROW_CUBE,
                                     CW_GROW_COUNTS,
                                     CW_GROW_CUBE | CW_GROW_COPIES,
                                     CW_GROW_CUBES,
                                     MIXED | CW_GROW_CUBES,
                                     MIXED | CW_GROW_COPIES,
                                     0};
    static const unsigned isotropic[] = {CW_GROW_CUBE,
                                         CW_GROW_COUNTS,
                                         CW_GROW_COUNTS | CW_GROW_SHAPES,
                                         CW_GROW_CUBE | CW_GROW_COPIES,
                                         CW_GROW_CUBES,
                                         MIXED | CW_GROW_CUBES,
                                         0};
    const cw_cover *cover = self->cover;
    const bool has_letters =
        cover->neighborhood == &cw_moore || cover->neighborhood == &cw_hexagonal;
    if (self->task->for_table)
        return table;
    if (self->only_counts)
        return counts;
    return has_letters && cover->symmetry->mirror && cover->symmetry->shift ? isotropic : plain;
}

/* Keeps the better of the two drafts in `best`. No attempt may use up all the work that is left. */
static void try_draft(const minimiser *self, cw_line_search *search, draft tried, uint64_t *work,
                      draft *best)
{
    const uint64_t allowed = *work / 2;
    cw_line_search_resume(search, allowed);
    const bool is_written =
        write_draft(self, search, &tried, best->new_count + best->new_count / 4 + 2);
    *work -= search->diagram.status == CW_OK ? allowed - search->diagram.work_left : allowed;
    if (is_written && cost_of(self, search, &tried) < cost_of(self, search, best)) {
        free(best->lines);
        *best = tried;
    } else {
        free(tried.lines);
    }
}

static void improve(minimiser *self, cw_line_search *search, const draft starts[],
                    size_t start_count, draft *best)
{
    const unsigned states_left = self->cover->n_states - search->centre;
    const uint64_t allowed = self->other_work / (1 + states_left / 3);
    uint64_t work = allowed;
    const unsigned *ways = list_ways(self);
    for (size_t i = 1; ways[i / start_count]; i++) {
        draft tried = starts[i % start_count];
        tried.ways = ways[i / start_count];
        tried.joins_lines = true;
        try_draft(self, search, tried, &work, best);
    }
    for (unsigned variant = 1; variant < 4 && best->new_count > 1; variant++)
        try_draft(self, search,
                  (draft){.function = best->function,
                          .otherwise = best->otherwise,
                          .ways = best->ways,
                          .joins_lines = variant < 2,
                          .commonest_first = variant % 2},
                  &work, best);
    self->other_work -= allowed - work;
}

static int by_feature(const void *first, const void *second)
{
    const cw_feature *a = first;
    const cw_feature *b = second;
    if (a->kind != b->kind || a->cell != b->cell)
        return a->kind != b->kind ? (int)a->kind - (int)b->kind : (int)a->cell - (int)b->cell;
    unsigned state = 0;
    while (state < CW_MAX_STATES - 1 &&
           cw_states_has(&a->states, state) == cw_states_has(&b->states, state))
        state++;
    return cw_states_has(&b->states, state) - cw_states_has(&a->states, state);
}

static cw_status accept_draft(minimiser *self, cw_line_search *search, const draft *best)
{
    cw_cover *cover = self->cover;
    cw_diagram *diagram = &search->diagram;
    cw_line_search_resume(search, CW_UNLIMITED_WORK);
    CW_TRY(CW_RESERVE(cover->lines, cover->capacity, cover->count + best->new_count + 1));
    const cw_node changed = self->task->base
                                ? cw_region_differing(diagram, best->function, best->otherwise)
                                : CW_UNDEFINED;
    for (const draft_line *each = best->lines; each != CW_END(best->lines, best->count); each++) {
        cw_cover_line *line =
            &cover->lines[each->joined == NEW_LINE ? cover->count++ : each->joined];
        if (each->joined == NEW_LINE)
            *line = each->line;
        qsort(line->criteria, line->criterion_count, sizeof *line->criteria, by_feature);
        cw_states_add(&line->centres, search->centre);
        if (changed != CW_UNDEFINED)
            line->width += cw_region_share(
                search, cw_region_within(diagram, changed, cw_line_function(search, line)));
    }
    if (!self->task->base)
        self->usual[search->centre] = (uint8_t)cw_leaf_value(best->otherwise);
    return diagram->status;
}

static cw_node copy_part(const minimiser *self, cw_line_search *search, cw_node function)
{
    return cw_diagram_translate(&search->diagram, &self->diagram,
                                cw_diagram_child(&self->diagram, function, CW_C, search->centre),
                                &(cw_translation){0});
}

static cw_status cover_centre(minimiser *self, unsigned centre)
{
    cw_line_search search = {
        .cover = self->cover, .centre = centre, .criteria.record_size = sizeof(cw_criterion)};
    cw_diagram_init(&search.diagram, self->cover->n_states, self->first_work);
    search.diagram.watcher = self->task->watcher;
    const cw_node function = copy_part(self, &search, self->function);
    const cw_node base = copy_part(self, &search, self->base);
    cw_find_state_sets(&search);
    draft starts[MOST_STARTS];
    const size_t start_count = list_starts(self, &search, function, base, starts);
    draft best = starts[0];
    best.ways = list_ways(self)[0];
    best.joins_lines = true;
    /* Giving up must allow for what may yet be saved: later drafts can be MOST_GAIN times shorter
     * than the first, and merging can save a line for each state. */
    enum { MOST_GAIN = 16 };
    const size_t most = self->most_lines + self->cover->n_states;
    if (self->cover->count > most || !write_draft(self, &search, &best, MOST_GAIN * most))
        cw_diagram_check(&search.diagram, CW_ERR_LIMIT);
    self->first_work = search.diagram.work_left;
    cw_status status = search.diagram.status;
    if (status == CW_OK && !self->only_wide_lines &&
        (best.count > 0 || (!cw_is_leaf(function) && !self->task->base)))
        improve(self, &search, starts, start_count, &best);
    if (status == CW_OK)
        status = accept_draft(self, &search, &best);
    free(best.lines);
    cw_line_search_clear(&search);
    return status;
}

/* Of the states that turn into each other, lines are written for the lowest. */
static bool is_turned_copy(const cw_cover *cover, unsigned state)
{
    unsigned turned = cover->turned[state];
    while (turned > state)
        turned = cover->turned[turned];
    return turned < state;
}

/* If the base has `turn` lines, any symmetry of the changes turns the states too. So the changes
 * get rotate4 if it holds with those turns, and otherwise no symmetry. */
static void follow_base_turns(minimiser *self)
{
    cw_cover *cover = self->cover;
    const uint8_t *turned = self->task->base_turns;
    cover->symmetry = cover->neighborhood->symmetries;
    cover->states_turn =
        !self->only_counts &&
        (cover->neighborhood == &cw_moore || cover->neighborhood == &cw_von_neumann) &&
        cw_turns_hold(&self->diagram, self->function, turned) &&
        cw_turns_hold(&self->diagram, self->base, turned);
    if (cover->states_turn)
        memcpy(cover->turned, turned, cover->n_states);
    while (cover->states_turn && !cover->symmetry->shift)
        cover->symmetry++;
}

static cw_status prepare(minimiser *self)
{
    const cw_cover_task *task = self->task;
    cw_cover *cover = self->cover;
    cw_diagram *diagram = &self->diagram;
    self->function =
        cw_diagram_translate(diagram, task->diagram, task->function, &(cw_translation){0});
    self->base = cw_diagram_translate(
        diagram, task->diagram, task->base ? *task->base : CW_UNDEFINED, &(cw_translation){0});
    if (task->base) {
        /* The symmetry must hold for what has changed, and also for what it has changed to. */
        const cw_node changed =
            cw_diagram_tag(diagram, cw_region_differing(diagram, self->function, self->base), 1);
        cw_node marked =
            cw_diagram_first(diagram, changed,
                             cw_diagram_first(diagram, self->function, cw_leaf(2 * CW_MAX_STATES)));
        CW_TRY(cw_choose_symmetry(diagram, &marked, false, cover));
    } else {
        CW_TRY(cw_choose_symmetry(diagram, &self->function, !task->for_table, cover));
    }
    /* Words have no `permute`, so any line that does not count gets the next largest symmetry. */
    self->only_counts = cover->symmetry->permute && !task->for_table;
    cover->symmetry -= self->only_counts;
    if (task->base_turns)
        follow_base_turns(self);
    return CW_OK;
}

static cw_status cover_centres(minimiser *self)
{
    cw_cover *cover = self->cover;
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        self->usual[state] = (uint8_t)state;
    for (unsigned centre = 0; centre < cover->n_states; centre++)
        if (!is_turned_copy(cover, centre))
            CW_TRY(cover_centre(self, centre));
    return cw_merge_lines(cover, self->usual, !self->task->for_table);
}

/* Covers the function again with `only_wide_lines`, and keeps that cover if it has fewer lines. */
static cw_status try_wide_lines(minimiser *self)
{
    cw_cover *cover = self->cover;
    cw_cover plain = *cover;
    plain.lines = NULL;
    plain.count = plain.capacity = 0;
    self->cover = &plain;
    self->only_wide_lines = true;
    self->most_lines = cover->count;
    self->first_work = OTHER_DRAFTS_BUDGET / 2;
    const cw_status status = cover_centres(self);
    self->cover = cover;
    const bool is_better = status == CW_OK && plain.count < cover->count;
    free(is_better ? cover->lines : plain.lines);
    if (is_better)
        *cover = plain;
    return status == CW_ERR_LIMIT ? CW_OK : status;
}

static cw_status find_cover(minimiser *self)
{
    const cw_cover_task *task = self->task;
    cw_cover *cover = self->cover;
    CW_TRY(prepare(self));
    const bool counts_two_states = self->only_counts && cover->n_states == 2;
    if (!task->for_table && !task->base && !counts_two_states &&
        cw_cover_linear(&self->diagram, self->function, cover))
        return CW_OK;
    CW_TRY(self->diagram.status);
    CW_TRY(cover_centres(self));
    if (task->base)
        cw_sort_widest_first(cover);
    return task->base || self->only_counts ? CW_OK : try_wide_lines(self);
}

cw_status cw_minimise(const cw_cover_task *task, cw_cover *cover)
{
    *cover = (cw_cover){.n_states = task->diagram->n_states, .neighborhood = task->neighborhood};
    minimiser self = {.task = task,
                      .cover = cover,
                      .most_lines = task->rival_lines ? task->rival_lines : MOST_LINES,
                      .first_work = FIRST_DRAFTS_BUDGET,
                      .other_work = OTHER_DRAFTS_BUDGET};
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        cover->turned[state] = (uint8_t)state;
    cw_diagram_init(&self.diagram, cover->n_states, FIRST_DRAFTS_BUDGET);
    self.diagram.watcher = task->watcher;
    const cw_status status = find_cover(&self);
    cw_diagram_clear(&self.diagram);
    return status;
}

void cw_cover_clear(cw_cover *cover)
{
    free(cover->lines);
    free(cover->definitions);
    cw_strings_clear(&cover->phrases);
}
