/* A census as JSON, and adding up such files. */
#include "base/array.h"
#include "behaviour/census/census.h"
#include "input/read.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAME_LENGTH = 4096 };
#define MOST_COUNTED (INT64_C(1) << 53)

static json_t *with_entries(json_t *whole, const cw_census_entry ranking[])
{
    json_t *counts = json_object();
    json_t *samples = json_object();
    json_t *speeds = json_object();
    for (const cw_census_entry *each = ranking; each->code; each++) {
        json_t *soups = json_array();
        for (size_t i = 0; i < each->samples.count; i++)
            soups = cw_json_append(soups, cw_json_text_or_null(each->samples.items[i]));
        counts = cw_json_put(counts, each->code, json_integer((json_int_t)each->count));
        samples = cw_json_put(samples, each->code, soups);
        speeds = each->speed.text[0]
                     ? cw_json_put(speeds, each->code, json_string(each->speed.text))
                     : speeds;
    }
    return cw_json_put(cw_json_put(cw_json_put(whole, "census", counts), "samples", samples),
                       "speeds", speeds);
}

json_t *cw_census_json(const cw_census *self)
{
    char fingerprint[17];
    sprintf(fingerprint, "%016" PRIx64, self->fingerprint);
    cw_census_entry *ranking = cw_census_ranking(self);
    json_t *whole =
        !ranking
            ? NULL
            : with_entries(json_pack("{so ss ss? sI sI}", "rule", cw_json_text_or_null(self->rule),
                                     "fingerprint", fingerprint, "symmetry",
                                     self->symmetry ? cw_soup_symmetry_name(self->symmetry) : NULL,
                                     "soups", (json_int_t)self->soups, "objects",
                                     (json_int_t)cw_census_objects(self)),
                           ranking);
    free(ranking);
    json_t *lives = json_array();
    for (const cw_long_life *each = self->longest;
         each < self->longest + CW_MOST_LONGEST && each->soup; each++)
        lives = cw_json_append(lives, json_pack("{so sI}", "soup", cw_json_text_or_null(each->soup),
                                                "lifespan", (json_int_t)each->lifespan));
    json_t *ranges = json_array();
    for (size_t i = 0; i < self->range_count; i++) {
        const cw_soup_range *range = &self->ranges[i];
        ranges = cw_json_append(
            ranges, json_pack("{so sI sI sI}", "seed", cw_json_text_or_null(range->seed), "first",
                              (json_int_t)range->first, "step", (json_int_t)range->step, "count",
                              (json_int_t)range->count));
    }
    whole = cw_json_put(cw_json_put(whole, "longest", lives), "searched", ranges);
    whole = self->mix ? cw_json_put(whole, "mix", cw_json_text_or_null(self->mix)) : whole;
    return self->most_steps
               ? cw_json_put(whole, "generations", json_integer((json_int_t)self->most_steps))
               : whole;
}

static bool is_count(json_int_t number)
{
    return number >= 0 && number <= MOST_COUNTED;
}

/* The readers below give CW_ERR_INPUT, with no diagnostic, for JSON that is not a census. */
static cw_status read_entry(const json_t *whole, const char *code, const json_t *count,
                            cw_census *census)
{
    const json_t *samples = json_object_get(json_object_get(whole, "samples"), code);
    const char *speed = json_string_value(json_object_get(json_object_get(whole, "speeds"), code));
    if (!json_is_integer(count) || !is_count(json_integer_value(count)) ||
        strlen(code) > MOST_NAME_LENGTH || strlen(code) < 3)
        return CW_ERR_INPUT;
    size_t number;
    CW_TRY(cw_census_entry_for(census, code, &number));
    cw_census_entry *entry = &census->entries[number];
    entry->count = (uint64_t)json_integer_value(count);
    snprintf(entry->speed.text, sizeof entry->speed.text, "%s", speed ? speed : "");
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const char *soup = json_string_value(json_array_get(samples, i));
        CW_TRY(soup ? cw_census_add_sample(entry, soup) : CW_ERR_INPUT);
    }
    return CW_OK;
}

static cw_status read_range(json_t *range, cw_census *census)
{
    char *seed;
    json_int_t first;
    json_int_t step;
    json_int_t count;
    if (json_unpack(range, "{ss sI sI sI}", "seed", &seed, "first", &first, "step", &step, "count",
                    &count) != 0 ||
        !is_count(first) || step < 1 || step > INT32_MAX || count < 0 ||
        count > MOST_COUNTED / step)
        return CW_ERR_INPUT;
    census->soups += (uint64_t)count;
    return cw_census_add_range(
        census, (cw_soup_range){seed, (uint64_t)first, (uint64_t)step, (uint64_t)count});
}

static cw_status read_census(json_t *whole, cw_diags *diags, cw_census *census)
{
    const char *rule;
    const char *fingerprint;
    const char *symmetry;
    const char *mix = NULL;
    json_t *counts;
    json_t *lives;
    json_t *ranges;
    json_int_t most_steps = 0; /* release 1.1.0 did not write it */
    if (json_unpack(whole, "{ss ss ss so so so s?I s?s}", "rule", &rule, "fingerprint",
                    &fingerprint, "symmetry", &symmetry, "census", &counts, "longest", &lives,
                    "searched", &ranges, "generations", &most_steps, "mix", &mix) != 0 ||
        !is_count(most_steps) || json_array_size(ranges) == 0)
        return CW_ERR_INPUT;
    census->most_steps = (uint64_t)most_steps;
    census->fingerprint = strtoull(fingerprint, NULL, 16);
    CW_TRY(cw_set_string(&census->rule, cw_slice_of(rule)));
    CW_TRY(mix ? cw_set_string(&census->mix, cw_slice_of(mix)) : CW_OK);
    CW_TRY(cw_soup_symmetry_named(symmetry, diags, &census->symmetry));
    for (void *each = json_object_iter(counts); each; each = json_object_iter_next(counts, each))
        CW_TRY(read_entry(whole, json_object_iter_key(each), json_object_iter_value(each), census));
    for (size_t i = 0; i < json_array_size(lives); i++) {
        const char *soup;
        json_int_t lifespan;
        const bool is_life = json_unpack(json_array_get(lives, i), "{ss sI}", "soup", &soup,
                                         "lifespan", &lifespan) == 0 &&
                             is_count(lifespan);
        CW_TRY(is_life ? cw_census_add_lifespan(census, soup, (uint64_t)lifespan) : CW_ERR_INPUT);
    }
    for (size_t i = 0; i < json_array_size(ranges); i++)
        CW_TRY(read_range(json_array_get(ranges, i), census));
    return CW_OK;
}

static cw_status read_file(const char *path, cw_diags *diags, cw_census *census)
{
    cw_source *source;
    CW_TRY(cw_source_read(path, diags, &source));
    const size_t errors = diags->errors;
    json_t *whole = cw_json_too_deep(cw_source_text(source))
                        ? NULL
                        : json_loadb(source->text, source->length, 0, NULL);
    const cw_status status = whole ? read_census(whole, diags, census) : CW_ERR_INPUT;
    json_decref(whole);
    cw_source_free(source);
    if (status != CW_ERR_INPUT || diags->errors > errors)
        return status;
    cw_error(diags, CW_DIAG_BAD_CENSUS, cw_in_file(path),
             "this is not a census of soups, or part of it is missing");
    return cw_remedy(diags, "only a census that was saved as JSON can be merged");
}

/* Finds the number, under the seed of `a`, of a soup that `b` has too. The seed of `b` may be that
 * of `a` with digits after it: "s1" and 0 make the same soup as "s" and 10. */
static bool share_soup(const cw_soup_range *a, const cw_soup_range *b, uint64_t *number)
{
    enum { MOST_DIGITS = 16 };
    const char *digits = b->seed + CW_MIN(strlen(a->seed), strlen(b->seed));
    if (!cw_slice_starts(cw_slice_of(b->seed), a->seed) ||
        !cw_slice_only(cw_slice_of(digits), "0123456789") || digits[0] == '0' ||
        strlen(digits) > MOST_DIGITS)
        return false;
    /* The numbers of `b` are taken by their count of digits. Their remainders by the step of `a`
     * repeat after that many soups, so no more need be tried. */
    for (uint64_t least = 0, limit = 10; least < (uint64_t)MOST_COUNTED;
         least = limit, limit *= 10) {
        uint64_t offset;
        if (__builtin_mul_overflow(strtoull(digits, NULL, 10), limit, &offset) ||
            offset > (uint64_t)MOST_COUNTED)
            return false;
        const uint64_t from = CW_MAX(CW_MAX(least, b->first), a->first - CW_MIN(a->first, offset));
        const uint64_t first = (from - b->first + b->step - 1) / b->step;
        for (uint64_t i = first;
             i < b->count && i - first < a->step && b->first + i * b->step < limit; i++) {
            *number = offset + b->first + i * b->step;
            if ((*number - a->first) / a->step >= a->count)
                return false;
            if ((*number - a->first) % a->step == 0)
                return true;
            if (a->step == b->step)
                break;
        }
    }
    return false;
}

static const char *mix_of(const cw_census *census)
{
    return census->mix ? census->mix : "Catagolue's";
}

static cw_status check_fit(const cw_census *self, const cw_census *other, cw_place place,
                           cw_diags *diags)
{
    if (self->fingerprint != other->fingerprint)
        return cw_error(diags, CW_DIAG_BAD_CENSUS, place,
                        "its rule %s is not the same as %s, that of the first census", other->rule,
                        self->rule);
    if (self->symmetry != other->symmetry)
        return cw_error(diags, CW_DIAG_BAD_CENSUS, place,
                        "its symmetry is %s, and that of the first census is %s",
                        cw_soup_symmetry_name(other->symmetry),
                        cw_soup_symmetry_name(self->symmetry));
    if (strcmp(mix_of(self), mix_of(other)) != 0)
        return cw_error(diags, CW_DIAG_BAD_CENSUS, place,
                        "its soups are %s, and those of the first census are %s", mix_of(other),
                        mix_of(self));
    if (self->most_steps && other->most_steps && self->most_steps != other->most_steps)
        return cw_error(diags, CW_DIAG_BAD_CENSUS, place,
                        "its soups had %" PRIu64 " generations to settle, and those before it had "
                        "%" PRIu64 ", so their counts cannot be added",
                        other->most_steps, self->most_steps);
    for (size_t i = 0; i < self->range_count * other->range_count; i++) {
        const cw_soup_range *a = &self->ranges[i / other->range_count];
        const cw_soup_range *b = &other->ranges[i % other->range_count];
        const cw_soup_range *shorter = strlen(a->seed) <= strlen(b->seed) ? a : b;
        uint64_t number;
        if (share_soup(shorter, shorter == a ? b : a, &number))
            return cw_error(diags, CW_DIAG_BAD_CENSUS, place,
                            "the soup %s%" PRIu64 " would be counted twice", shorter->seed, number);
    }
    return CW_OK;
}

cw_status cw_census_merge(cw_census *self, const char *path, cw_diags *diags)
{
    cw_census other = {0};
    cw_status status = read_file(path, diags, &other);
    if (status == CW_OK && !self->rule) {
        *self = other;
        return CW_OK;
    }
    status = status == CW_OK ? check_fit(self, &other, cw_in_file(path), diags) : status;
    status = status == CW_OK ? cw_census_add_counts(self, &other) : status;
    self->most_steps = self->most_steps ? self->most_steps : other.most_steps;
    for (size_t i = 0; status == CW_OK && i < other.range_count; i++)
        status = cw_census_add_range(self, other.ranges[i]);
    cw_census_clear(&other);
    return status;
}
