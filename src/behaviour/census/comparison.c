#include "behaviour/census/comparison.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "behaviour/table_row.h"
#include "os/stream.h"

enum { SOUPS, DIE, SETTLE, GROW, EXPLODE, UNSETTLED, LIFESPAN, LONGEST, DENSITY, OBJECTS, KINDS };

const cw_rule_figure cw_rule_figures[CW_RULE_FIGURES] = {
    {"soups", "the soups that were run"},
    {"die", "soups that leave nothing"},
    {"settle", "soups that leave objects which repeat and never meet"},
    {"grow", "soups that grow steadily for ever"},
    {"explode", "soups that keep filling the plane"},
    {"unsettled", "soups whose fate was still open at the limit on generations"},
    {"lifespan", "the mean lifespan of the soups that die or settle"},
    {"longest", "the longest lifespan"},
    {"density", "the share of live cells in the area of a soup, at its end"},
    {"objects", "the objects that all the soups left"},
    {"kinds", "the number of different objects"},
};

static bool is_object(const char *code)
{
    return strcmp(code, CW_EXPLOSIVE) != 0 && strcmp(code, CW_LINEAR) != 0 &&
           strcmp(code, CW_UNSETTLED) != 0;
}

/* Written with whole numbers, so that the decimal point is the same in every locale. */
static void put_ratio(char text[24], uint64_t part, uint64_t whole, int places)
{
    uint64_t scale = 1;
    for (int i = 0; i < places; i++)
        scale *= 10;
    const uint64_t scaled =
        whole ? (uint64_t)((double)part / (double)whole * (double)scale + 0.5) : 0;
    if (whole > 0)
        snprintf(text, 24, "%" PRIu64 ".%.*" PRIu64, scaled / scale, places, scaled % scale);
}

static cw_status sum_up(cw_compared_rule *row)
{
    const cw_census *census = &row->census;
    const cw_soup_measures *measures = &census->measures;
    cw_census_entry *ranking = cw_census_ranking(census);
    if (!ranking)
        return CW_ERR_MEMORY;
    uint64_t kinds = 0;
    for (const cw_census_entry *each = ranking; each->code; each++)
        if (is_object(each->code) && kinds++ < CW_COMMONEST_OBJECTS)
            row->commonest[kinds - 1] = *each;
    free(ranking);
    const uint64_t endless = cw_census_unsettled(census);
    const uint64_t counts[CW_RULE_FIGURES] = {
        [SOUPS] = census->soups,
        [DIE] = measures->died,
        [SETTLE] = census->soups - endless - measures->died,
        [GROW] = cw_census_count_of(census, CW_LINEAR),
        [EXPLODE] = cw_census_count_of(census, CW_EXPLOSIVE),
        [UNSETTLED] = cw_census_count_of(census, CW_UNSETTLED),
        [LONGEST] = census->longest[0].lifespan,
        [OBJECTS] = cw_census_objects(census) - endless,
        [KINDS] = kinds,
    };
    for (size_t i = 0; i < CW_RULE_FIGURES; i++)
        if (i != LIFESPAN && i != DENSITY && (i != LONGEST || measures->timed > 0))
            sprintf(row->figures[i], "%" PRIu64, counts[i]);
    put_ratio(row->figures[LIFESPAN], measures->lifespans, measures->timed, 1);
    put_ratio(row->figures[DENSITY], measures->alive, measures->area, 4);
    return CW_OK;
}

typedef struct {
    cw_watcher whole;
    const cw_rule_comparison *comparison;
    size_t rule_count;
} progress;

static bool go_on(void *context, double done)
{
    const progress *self = context;
    return cw_go_on(&self->whole,
                    ((double)self->comparison->count + done) / (double)self->rule_count);
}

/* Finds a rule that cannot be used before any time is spent, by taking a census of no soups under
 * each. Warnings are dropped, since the real census repeats them. */
static cw_status check_rules(const cw_search *search, const cw_strings *rules,
                             cw_census_options options, cw_diags *diags)
{
    options.soups = 0;
    options.threads = 1;
    options.seed = "";
    cw_status status = CW_OK;
    for (size_t i = 0; status == CW_OK && i < rules->count; i++) {
        cw_census none = {0};
        cw_diags said = {0};
        options.rule = rules->items[i];
        status = cw_go_on(&options.watcher, 0) ? cw_take_census(search, &options, &said, &none)
                                               : CW_ERR_STOPPED;
        if (status != CW_OK)
            cw_diags_move(diags, &said);
        cw_diags_clear(&said);
        cw_census_clear(&none);
    }
    return status;
}

cw_status cw_compare_rules(const cw_search *search, const cw_strings *rules,
                           cw_census_options options, cw_diags *diags,
                           cw_rule_comparison *comparison)
{
    CW_TRY(check_rules(search, rules, options, diags));
    options.seed = comparison->seed =
        options.seed ? strdup(options.seed) : cw_choose_soup_seed(diags);
    comparison->rows = calloc(rules->count, sizeof *comparison->rows);
    if (!comparison->seed || !comparison->rows)
        return CW_ERR_MEMORY;
    progress shown = {options.watcher, comparison, rules->count};
    options.watcher = (cw_watcher){go_on, &shown};
    options.measures = true;
    for (; comparison->count < rules->count; comparison->count++) {
        cw_compared_rule *row = &comparison->rows[comparison->count];
        options.rule = row->name = rules->items[comparison->count];
        cw_status status = cw_take_census(search, &options, diags, &row->census);
        status = status == CW_OK ? sum_up(row) : status;
        if (status != CW_OK) {
            cw_census_clear(&row->census);
            return status;
        }
    }
    return CW_OK;
}

void cw_rule_comparison_clear(cw_rule_comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++)
        cw_census_clear(&comparison->rows[i].census);
    free(comparison->rows);
    free(comparison->seed);
}

enum { COLUMNS = CW_RULE_FIGURES + 2, NUMBER_COLUMNS = ((1 << CW_RULE_FIGURES) - 1) << 1 };

static void put_fields(const char *const fields[COLUMNS], int widths[COLUMNS], FILE *stream)
{
    if (widths)
        cw_put_text_row(fields, COLUMNS, NUMBER_COLUMNS, widths, stream);
    else
        cw_put_csv_row(fields, COLUMNS, stream);
}

/* "211 block, 173 blinker". An object with no common name goes by its code, which is cut off after
 * `longest` characters. */
static cw_status list_commonest(const cw_compared_rule *row, int longest, char **text)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    for (const cw_census_entry *each = row->commonest; each->code; each++) {
        const char *name = cw_census_facts(&row->census, each).name;
        name = name[0] ? name : each->code;
        fprintf(builder.stream, "%s%" PRIu64 " %.*s%s", each > row->commonest ? ", " : "",
                each->count, longest, name, strlen(name) > (size_t)longest ? "..." : "");
    }
    return cw_text_end(&builder, text);
}

/* As CSV if `widths` is NULL, and otherwise as text, with the arguments of cw_put_text_row. */
static cw_status put_table(const cw_rule_comparison *comparison, int widths[COLUMNS], FILE *stream)
{
    enum { LONGEST_IN_TEXT = 24 };
    const char *fields[COLUMNS] = {"rule", [COLUMNS - 1] = "commonest"};
    for (size_t i = 0; i < CW_RULE_FIGURES; i++)
        fields[1 + i] = cw_rule_figures[i].name;
    put_fields(fields, widths, stream);
    for (const cw_compared_rule *row = comparison->rows; row < comparison->rows + comparison->count;
         row++) {
        char *commonest;
        CW_TRY(list_commonest(row, widths ? LONGEST_IN_TEXT : INT_MAX, &commonest));
        fields[0] = row->name;
        for (size_t i = 0; i < CW_RULE_FIGURES; i++)
            fields[1 + i] = row->figures[i];
        fields[COLUMNS - 1] = commonest;
        put_fields(fields, widths, stream);
        free(commonest);
    }
    return CW_OK;
}

cw_status cw_comparison_write(const cw_rule_comparison *comparison, bool as_csv, FILE *stream)
{
    int widths[COLUMNS] = {0};
    CW_TRY(as_csv ? CW_OK : put_table(comparison, widths, NULL));
    return put_table(comparison, as_csv ? NULL : widths, stream);
}

static json_t *row_json(const cw_compared_rule *row)
{
    json_t *json = json_pack("{so}", "rule", cw_json_text(cw_slice_of(row->name)));
    for (size_t i = 0; i < CW_RULE_FIGURES; i++)
        json = cw_json_put(
            json, cw_rule_figures[i].name,
            json_loads(row->figures[i][0] ? row->figures[i] : "null", JSON_DECODE_ANY, NULL));
    return cw_json_put(json, "census", cw_census_json(&row->census));
}

json_t *cw_comparison_json(const cw_rule_comparison *comparison)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < comparison->count; i++)
        rows = cw_json_append(rows, row_json(&comparison->rows[i]));
    return json_pack("{so so}", "seed", cw_json_text_or_null(comparison->seed), "rules", rows);
}
