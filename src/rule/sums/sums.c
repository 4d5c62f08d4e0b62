#include "rule/sums/sums.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

cw_status cw_spans_add(cw_spans *spans, int64_t least, int64_t most)
{
    CW_TRY(CW_RESERVE(spans->items, spans->capacity, spans->count + 1));
    spans->items[spans->count++] = (cw_span){least, most};
    return CW_OK;
}

static int by_least(const void *first, const void *second)
{
    const cw_span *a = first;
    const cw_span *b = second;
    return (a->least > b->least) - (a->least < b->least);
}

void cw_spans_tidy(cw_spans *spans)
{
    if (spans->count == 0)
        return;
    qsort(spans->items, spans->count, sizeof *spans->items, by_least);
    cw_span *last = spans->items;
    for (const cw_span *next = last + 1; next < spans->items + spans->count; next++) {
        if (next->least <= last->most + 1)
            last->most = CW_MAX(last->most, next->most);
        else
            *++last = *next;
    }
    spans->count = (size_t)(last + 1 - spans->items);
}

char *cw_spans_format(const cw_spans *spans, const char *prefix)
{
    char *text = malloc(strlen(prefix) + spans->count * 2 * sizeof "-9223372036854775808" + 1);
    char *end = text ? stpcpy(text, prefix) : NULL;
    for (size_t i = 0; text && i < spans->count; i++) {
        end += sprintf(end, "%s%" PRId64, i ? "," : "", spans->items[i].least);
        if (spans->items[i].most != spans->items[i].least)
            end += sprintf(end, "-%" PRId64, spans->items[i].most);
    }
    return text;
}

cw_status cw_sums_add_offset(cw_sums *sums, int64_t dx, int64_t dy, int64_t weight)
{
    if (dx == 0 && dy == 0)
        sums->centre = sums->size;
    else if (weight == 0)
        return CW_OK;
    CW_TRY(CW_RESERVE(sums->offsets, sums->capacity, sums->size + 1));
    sums->offsets[sums->size++] = (cw_offset){(int16_t)dx, (int16_t)dy, (int32_t)weight};
    return CW_OK;
}

cw_status cw_sums_add_rung(cw_sums *sums, unsigned own, int64_t least, unsigned next)
{
    const bool is_first = sums->ladder_end[own] == 0;
    if (!is_first && sums->rungs[sums->rung_count - 1].next == next)
        return CW_OK;
    CW_TRY(CW_RESERVE(sums->rungs, sums->rung_capacity, sums->rung_count + 1));
    sums->rungs[sums->rung_count++] = (cw_rung){is_first ? INT64_MIN : least, (uint8_t)next};
    sums->ladder_end[own] = sums->rung_count;
    return CW_OK;
}

cw_status cw_sums_add_decay(cw_sums *sums, const cw_spans living[2])
{
    for (unsigned own = 0; own < sums->n_states; own++) {
        const unsigned otherwise = own ? (own + 1) % sums->n_states : 0;
        CW_TRY(cw_sums_add_rung(sums, own, INT64_MIN, otherwise));
        for (size_t i = 0; own < 2 && i < living[own].count; i++) {
            CW_TRY(cw_sums_add_rung(sums, own, living[own].items[i].least, 1));
            CW_TRY(cw_sums_add_rung(sums, own, living[own].items[i].most + 1, otherwise));
        }
    }
    return CW_OK;
}

void cw_sums_clear(cw_sums *sums)
{
    free(sums->offsets);
    free(sums->rungs);
    *sums = (cw_sums){0};
}

unsigned cw_ladder_next(cw_ladder ladder, int64_t sum)
{
    while (ladder.count > 1) {
        const size_t half = ladder.count / 2;
        ladder = sum >= ladder.rungs[half].least
                     ? (cw_ladder){ladder.rungs + half, ladder.count - half}
                     : (cw_ladder){ladder.rungs, half};
    }
    return ladder.rungs[0].next;
}

int64_t cw_sums_total_weight(const cw_sums *sums)
{
    int64_t total = 0;
    for (size_t i = 0; i < sums->size; i++)
        total += sums->offsets[i].weight;
    return total;
}

static cw_status copy_offsets(cw_sums *copy, const cw_sums *sums, bool upside_down)
{
    copy->n_states = sums->n_states;
    copy->chases = sums->chases;
    copy->skips_outside = sums->skips_outside;
    memcpy(copy->worth, sums->worth, sizeof copy->worth);
    for (size_t first, end = sums->size; end > 0; end = first) {
        first = upside_down ? end - 1 : 0;
        while (first > 0 && sums->offsets[first - 1].dy == sums->offsets[first].dy)
            first--;
        for (const cw_offset *at = sums->offsets + first; at < sums->offsets + end; at++)
            CW_TRY(cw_sums_add_offset(copy, at->dx, upside_down ? -at->dy : at->dy, at->weight));
    }
    return CW_OK;
}

/* The sum of inverted cells is what the true sum lacks of the full one, so ladders turn over. */
cw_status cw_sums_copy(cw_sums *copy, const cw_sums *sums, const cw_sum_shape *shape)
{
    CW_TRY(copy_offsets(copy, sums, shape->upside_down));
    const bool before = shape->inverted_before;
    const int64_t full = cw_sums_total_weight(sums) * sums->worth[1];
    for (unsigned own = 0; own < sums->n_states; own++) {
        const cw_ladder ladder = cw_sums_ladder(sums, own ^ before);
        for (size_t i = 0; i < ladder.count; i++) {
            const cw_rung *rung = &ladder.rungs[before ? ladder.count - 1 - i : i];
            const int64_t least = before && i > 0 ? full + 1 - rung[1].least : rung->least;
            CW_TRY(cw_sums_add_rung(copy, own, least, rung->next ^ shape->inverted_after));
        }
    }
    return CW_OK;
}

bool cw_sums_are_symmetric(const cw_sums *sums, cw_offset east, cw_offset south)
{
    for (const cw_offset *at = sums->offsets; at < sums->offsets + sums->size; at++) {
        const cw_offset turned = {(int16_t)(at->dx * east.dx + at->dy * south.dx),
                                  (int16_t)(at->dx * east.dy + at->dy * south.dy), 0};
        const cw_offset *image =
            bsearch(&turned, sums->offsets, sums->size, sizeof turned, cw_offsets_in_reading_order);
        if (!image || image->weight != at->weight)
            return false;
    }
    return true;
}
