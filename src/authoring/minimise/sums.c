/* Lines for a rule that adds up its neighbours. No search is needed: each state of the cell has one
 * line for each of its results, which lists the sums that lead there. */
#include "authoring/minimise/words.h"

#include <stdlib.h>

#include "authoring/minimise/search.h"
#include "base/array.h"
#include "os/stream.h"
#include "rule/diagrammed.h"

typedef struct {
    const cw_sum_task *task;
    cw_cover *cover;
    cw_span all;   /* the sums that can occur */
    cw_span *runs; /* room for those of any one line */
} sum_coverer;

bool cw_is_worded_by_sums(const cw_rule *rule, const cw_sums *sums)
{
    return sums && !cw_rule_partial_stepping(rule) &&
           (!cw_rule_neighborhood(rule) || sums->chases || !cw_weighs_neighbors_alike(sums));
}

static void write_factor(int64_t factor, bool *is_first, FILE *stream)
{
    fputs(*is_first ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + "), stream);
    if (llabs(factor) != 1)
        fprintf(stream, "%lld * ", llabs(factor));
    *is_first = false;
}

/* With counts, the whole sum: "count(1) + 2 * count(2, 3)". Otherwise what one neighbour is worth:
 * "(it = 1) + 2 * (it in (2, 3))". */
static void write_worths(const sum_coverer *self, FILE *stream)
{
    const cw_sums *sums = self->task->sums;
    cw_states written = {{0}};
    bool is_first = true;
    for (unsigned state = 0; state < sums->n_states; state++) {
        if (sums->worth[state] == 0 || cw_states_has(&written, state))
            continue;
        cw_states set = {{0}};
        for (unsigned other = state; other < sums->n_states; other++)
            if (sums->worth[other] == sums->worth[state])
                cw_states_add(&set, other);
        cw_states_unite(&written, &set);
        const bool is_single = cw_states_count(&set) == 1;
        write_factor(sums->worth[state], &is_first, stream);
        fputs(self->task->by_count ? "count(" : is_single ? "(it = " : "(it in (", stream);
        cw_write_state_list(self->task->words, &set, stream);
        fputs(self->task->by_count || is_single ? ")" : "))", stream);
    }
    fputs(is_first ? "0" : "", stream);
}

static int32_t weight_at(const cw_sums *sums, size_t offset)
{
    return offset == sums->centre ? 0 : sums->offsets[offset].weight;
}

/* Writes "3 * (dy = -1 and dx in -1..1)" for the neighbours that have the row and the weight of the
 * offset `first`, unless an earlier offset has those too. */
static void write_weight(const sum_coverer *self, size_t first, bool *is_first, FILE *stream)
{
    const cw_sums *sums = self->task->sums;
    const int32_t weight = weight_at(sums, first);
    const int dy = sums->offsets[first].dy;
    size_t count = 0;
    for (size_t i = 0; weight != 0 && i < sums->size; i++) {
        const int dx = sums->offsets[i].dx;
        if (sums->offsets[i].dy != dy || weight_at(sums, i) != weight)
            continue;
        if (i < first)
            return;
        if (count == 0 || self->runs[count - 1].most != dx - 1)
            self->runs[count++].least = dx;
        self->runs[count - 1].most = dx;
    }
    if (count == 0)
        return;
    fputs(*is_first ? "\n    " : "\n ", stream);
    write_factor(weight, is_first, stream);
    fprintf(stream, "(dy = %d and dx", dy);
    cw_write_number_test(self->runs, count, (cw_span){INT64_MIN, INT64_MAX}, stream);
    fputc(')', stream);
}

static cw_status define_total(const sum_coverer *self)
{
    cw_text_builder builder;
    bool is_first = true;
    CW_TRY(cw_text_begin(&builder));
    fputs("let weight = (", builder.stream);
    for (size_t i = 0; i < self->task->sums->size; i++)
        write_weight(self, i, &is_first, builder.stream);
    fputs(is_first ? "0)\nlet worth = " : ")\nlet worth = ", builder.stream);
    write_worths(self, builder.stream);
    fputs("\nlet total = sum(weight * worth)\n", builder.stream);
    return cw_text_end(&builder, &self->cover->definitions);
}

static void write_sum(const sum_coverer *self, FILE *stream)
{
    if (self->task->sums->chases)
        fprintf(stream, "count((self + 1) %% %u)", self->task->sums->n_states);
    else if (self->task->by_count)
        write_worths(self, stream);
    else
        fputs("total", stream);
}

/* Lists the sums that give the result, and did not do so in the base. */
static size_t list_runs(const sum_coverer *self, unsigned own, unsigned result)
{
    const cw_sums *base = self->task->base;
    const cw_span all = self->all;
    size_t count = 0;
    for (cw_span run = all; run.least <= all.most; run = (cw_span){run.most + 1, all.most}) {
        const bool gives = cw_next_over_run(self->task->sums, own, &run) == result;
        const bool gave = base && cw_next_over_run(base, own, &run) == result;
        if (gives && !gave)
            self->runs[count++] = run;
    }
    return count;
}

static cw_status add_line(const sum_coverer *self, unsigned own, unsigned result, size_t run_count)
{
    cw_cover *cover = self->cover;
    cw_cover_line line = {.centres = cw_states_only(own), .result = {CW_RESULT_STATE, result}};
    for (size_t i = 0; i < run_count; i++)
        line.width += (double)(self->runs[i].most - self->runs[i].least + 1);
    CW_TRY(CW_RESERVE(cover->lines, cover->capacity, cover->count + 1));
    if (self->runs[0].least > self->all.least || self->runs[0].most < self->all.most) {
        cw_text_builder builder;
        char *phrase;
        CW_TRY(cw_text_begin(&builder));
        write_sum(self, builder.stream);
        cw_write_number_test(self->runs, run_count, self->all, builder.stream);
        CW_TRY(cw_text_end(&builder, &phrase));
        unsigned number = 0;
        while (number < cover->phrases.count && strcmp(cover->phrases.items[number], phrase) != 0)
            number++;
        if (number < cover->phrases.count)
            free(phrase);
        else
            CW_TRY(cw_strings_take(&cover->phrases, phrase));
        line.criteria[line.criterion_count++].feature =
            (cw_feature){.kind = CW_FEATURE_PHRASE, .cell = number};
    }
    cover->lines[cover->count++] = line;
    return CW_OK;
}

/* The usual result is the cell's own state if it can keep that, and else that of the highest sum.
 */
static cw_status cover_state(const sum_coverer *self, unsigned own, uint8_t *usual)
{
    const cw_sums *sums = self->task->sums;
    const bool is_change = self->task->base != NULL;
    const cw_ladder ladder = cw_sums_ladder(sums, own);
    cw_states results = {{0}};
    for (size_t i = 0; i < ladder.count; i++)
        cw_states_add(&results, ladder.rungs[i].next);
    const bool can_stay = is_change || list_runs(self, own, own) > 0;
    *usual = (uint8_t)(can_stay ? own : cw_next_at_sum(sums, own, self->all.most));
    for (unsigned result = 0; result < sums->n_states; result++) {
        const bool needs_line = cw_states_has(&results, result) && (is_change || result != *usual);
        const size_t run_count = needs_line ? list_runs(self, own, result) : 0;
        if (run_count > 0)
            CW_TRY(add_line(self, own, result, run_count));
    }
    return CW_OK;
}

cw_status cw_cover_sums(const cw_sum_task *task, cw_cover *cover)
{
    const cw_sums *sums = task->sums;
    *cover = (cw_cover){
        .n_states = sums->n_states, .neighborhood = &cw_moore, .symmetry = cw_moore.symmetries};
    const size_t room = sums->size + sums->rung_count + (task->base ? task->base->rung_count : 0);
    const sum_coverer self = {task, cover, cw_possible_sums(sums), calloc(room, sizeof(cw_span))};
    uint8_t usual[CW_MAX_STATES];
    cw_status status = self.runs ? CW_OK : CW_ERR_MEMORY;
    for (unsigned own = 0; status == CW_OK && own < sums->n_states; own++)
        status = cover_state(&self, own, &usual[own]);
    if (status == CW_OK && !task->by_count && !sums->chases && cover->phrases.count > 0)
        status = define_total(&self);
    free(self.runs);
    CW_TRY(status);
    CW_TRY(cw_merge_lines(cover, usual, true));
    if (task->base)
        cw_sort_widest_first(cover);
    return CW_OK;
}
