/* Finds the cases of a JSON file. A case is an object with a start and its results, among its own
 * members or those of the objects in it. The keys that lead to a grid are its label. The functions
 * here recurse no deeper than CW_MAX_JSON_DEPTH. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "verify/grid/json.h"
#include "verify/import/page.h"
#include "verify/import/shape.h"

enum { LONGEST_PATH = 200 };

typedef struct {
    const json_t *value;
    cw_label label;
} member_grid;

/* The grids of one object, and the steps that it gives. */
typedef struct {
    member_grid *grids;
    size_t count, capacity;
    int64_t steps;
    int64_t n; /* the member of that name; or 0 */
} members;

/* The whole number that a value gives as 2, 2.0 or "2"; or -1. */
static int64_t count_in(const json_t *value)
{
    const double real = json_is_real(value) ? json_real_value(value) : -1;
    int64_t count = real >= 0 && real <= INT32_MAX && real == (int32_t)real ? (int32_t)real : -1;
    if (json_is_string(value) && !cw_slice_integer(cw_slice_of(json_string_value(value)), &count))
        return -1;
    return json_is_integer(value) ? json_integer_value(value) : count;
}

/* The number of steps that the object's own members give, as in "steps": 3. If the object also has
 * "m", then "n" is a size and not a number of steps. */
static int64_t own_steps(json_t *object)
{
    int64_t steps = CW_STEPS_NOT_GIVEN;
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        const char *key = json_object_iter_key(each);
        const int64_t count = count_in(json_object_iter_value(each));
        if (count < 0 || (strcmp(key, "n") == 0 && json_object_get(object, "m")))
            continue;
        char words[LONGEST_PATH];
        snprintf(words, sizeof words, "%.100s = %" PRId64, key, count);
        const cw_label label = cw_read_label(cw_slice_of(words));
        if (label.count > 0 && label.kind != CW_LABEL_START)
            steps = cw_join_steps(steps, label.numbers[0]);
    }
    return steps;
}

static cw_label generation(int64_t number)
{
    return (cw_label){CW_LABEL_GENERATION, .numbers = {number}, .count = 1,
                      .steps = CW_STEPS_NOT_GIVEN};
}

/* Below "expected", a key that is a number is a generation. */
static cw_label label_of(const char *path, const char *key)
{
    const cw_label label = cw_read_label(cw_slice_of(path));
    int64_t number;
    if (label.kind != CW_LABEL_START && cw_is_digit(key[0]) &&
        cw_slice_integer(cw_slice_of(key), &number))
        return generation(number);
    const cw_label own = cw_read_label(cw_slice_of(key));
    return label.kind == CW_LABEL_NONE || own.can_chain ? own : label;
}

static cw_status add_member(members *found, const json_t *grid, cw_label label)
{
    CW_TRY(CW_RESERVE(found->grids, found->capacity, found->count + 1));
    found->grids[found->count++] = (member_grid){grid, label};
    return CW_OK;
}

static size_t count_kind(const members *found, cw_label_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < found->count; i++)
        count += found->grids[i].label.kind == kind;
    return count;
}

static cw_status collect(json_t *object, const char *path, members *found);

/* An object in a list is a part of the enclosing case only if the object holds a single grid and
 * gives its generation, as in {"generation": 5, "grid": ...}. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static cw_status collect_item(json_t *item, cw_label label, members *found)
{
    if (cw_is_json_grid(item))
        return add_member(found, item, label);
    members own = {.steps = CW_STEPS_NOT_GIVEN};
    cw_status status = collect(item, "", &own);
    if (status == CW_OK && own.count == 1 && own.steps >= 0 &&
        own.grids[0].label.kind != CW_LABEL_START)
        status = add_member(found, own.grids[0].value, generation(own.steps));
    free(own.grids);
    return status;
}

/* A list holds either the arguments of a function, as [grid, 3] does, or consecutive generations.
 * Those start at generation 1 under a key such as "expected", and otherwise at 0. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static cw_status collect_list(json_t *list, const char *key, cw_label label, members *found)
{
    const bool is_result = label.kind == CW_LABEL_RESULT;
    const bool is_series = is_result || cw_names_series(cw_slice_of(key));
    const size_t count_before = found->count;
    int64_t steps = CW_STEPS_NOT_GIVEN;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (json_is_integer(item) && json_integer_value(item) >= 0)
            steps = cw_join_steps(steps, json_integer_value(item));
        CW_TRY(collect_item(item, is_series ? generation((int64_t)i + is_result) : label, found));
    }
    found->steps = found->count > count_before ? cw_join_steps(found->steps, steps) : found->steps;
    return CW_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static cw_status collect(json_t *object, const char *path, members *found)
{
    found->steps = cw_join_steps(found->steps, own_steps(object));
    found->n = CW_MAX(found->n, count_in(json_object_get(object, "n")));
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        const char *key = json_object_iter_key(each);
        json_t *value = json_object_iter_value(each);
        char longer[LONGEST_PATH];
        snprintf(longer, sizeof longer, "%.99s %.99s", path, key);
        const cw_label label = label_of(longer, key);
        if (!cw_is_json_grid(value))
            CW_TRY(json_is_array(value) ? collect_list(value, key, label, found)
                                        : collect(value, longer, found));
        else if (json_is_string(value) || json_array_size(value) > 0 || label.kind != CW_LABEL_NONE)
            CW_TRY(add_member(found, value, label));
    }
    return CW_OK;
}

static const char *name_of(const json_t *object)
{
    static const char *const keys[] = {"description", "name", "title"};
    for (size_t i = 0; i < CW_COUNT(keys); i++)
        if (json_is_string(json_object_get(object, keys[i])))
            return json_string_value(json_object_get(object, keys[i]));
    return NULL;
}

static cw_status add_grid(cw_page *page, const member_grid *member, const char *name, int64_t n)
{
    cw_page_grid grid = {.label = member->label, .title = name ? cw_slice_of(name) : (cw_slice){0}};
    grid.n = n;
    CW_TRY(cw_json_grid_rows(member->value, &grid.text));
    if (cw_slice_only(cw_slice_of(grid.text), "\n")) {
        free(grid.text);
        grid.text = NULL;
    } else if (json_is_string(member->value)) { /* it may be the input of a contest */
        int64_t steps;
        const cw_slice rows = cw_without_sizes(cw_slice_of(grid.text), &steps);
        memmove(grid.text, rows.at, rows.length);
        grid.text[rows.length] = '\0';
        grid.label.steps = cw_join_steps(grid.label.steps, steps);
    }
    return cw_page_add(page, grid);
}

/* The start comes first, and then the results by their generations. */
static int in_order_of_time(const void *first, const void *second)
{
    const cw_label *a = &((const member_grid *)first)->label;
    const cw_label *b = &((const member_grid *)second)->label;
    const int64_t a_time = a->kind == CW_LABEL_START ? -1 : a->numbers[0];
    const int64_t b_time = b->kind == CW_LABEL_START ? -1 : b->numbers[0];
    return (a_time > b_time) - (a_time < b_time);
}

/* A key such as "board" or "answer" does not say what its grid is. This labels such a grid as the
 * start or the result, whichever the case lacks. False if the grids make no case. */
static bool complete_labels(members *found)
{
    const size_t starts = count_kind(found, CW_LABEL_START);
    const size_t unlabelled = count_kind(found, CW_LABEL_NONE);
    const bool lacks_result = found->count == 2 && starts == 1;
    if (found->count < 2 || (starts + unlabelled != 1 && !lacks_result &&
                             count_kind(found, CW_LABEL_GENERATION) < found->count))
        return false;
    for (size_t i = 0; i < found->count; i++)
        if (found->grids[i].label.kind == CW_LABEL_NONE)
            found->grids[i].label.kind = lacks_result ? CW_LABEL_RESULT : CW_LABEL_START;
    return true;
}

static void warn_of_guess(const cw_page *page, const char *name)
{
    cw_warn(page->diags, CW_DIAG_IMPORTED, cw_in_file(page->source->name),
            "no known key says which grid of '%.*s' is the result; it is taken to be the one that "
            "is not the start",
            CW_SHOW(cw_slice_of(name ? name : "a case")));
}

/* If the value is a case, this adds its grids to the page. A list such as [start, 3, result] counts
 * as a case only if it is itself an item of a list. */
static cw_status try_case(cw_page *page, json_t *value, bool is_in_list, const char *name,
                          int64_t shared_steps)
{
    members found = {.steps = CW_STEPS_NOT_GIVEN};
    const bool has_no_keys = is_in_list && json_is_array(value);
    cw_status status =
        has_no_keys ? collect_list(value, "", CW_NO_LABEL, &found) : collect(value, "", &found);
    if (has_no_keys && found.count == 2)
        found.grids[0].label.kind = CW_LABEL_START;
    if (found.count == 2 && count_kind(&found, CW_LABEL_START) == 1 &&
        count_kind(&found, CW_LABEL_NONE) == 1)
        warn_of_guess(page, name);
    if (status == CW_OK && complete_labels(&found)) {
        qsort(found.grids, found.count, sizeof *found.grids, in_order_of_time);
        found.grids[0].label.kind = CW_LABEL_START;
        found.grids[0].label.steps = found.steps == CW_STEPS_NOT_GIVEN ? shared_steps : found.steps;
        for (size_t i = 0; status == CW_OK && i < found.count; i++)
            status = add_grid(page, &found.grids[i], name, found.n);
    }
    free(found.grids);
    return status;
}

/* Searches the value for cases. `steps` is the number that an enclosing object gives for all its
 * cases. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static cw_status visit(cw_page *page, json_t *value, bool is_in_list, const char *name,
                       int64_t steps)
{
    name = name_of(value) ? name_of(value) : name;
    if (cw_is_json_grid(value)) {
        if (json_is_string(value) || json_array_size(value) > 0)
            cw_warn(page->diags, CW_DIAG_SKIPPED_TEXT, cw_in_file(page->source->name),
                    "a grid in '%.*s' is passed over: no key says that it is the start or the "
                    "result of a case",
                    CW_SHOW(cw_slice_of(name ? name : page->source->name)));
        return CW_OK;
    }
    const size_t count_before = page->count;
    CW_TRY(try_case(page, value, is_in_list, name, steps));
    if (page->count > count_before)
        return CW_OK;
    steps = own_steps(value) == CW_STEPS_NOT_GIVEN ? steps : own_steps(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        CW_TRY(visit(page, json_array_get(value, i), true, NULL, steps));
    for (void *each = json_object_iter(value); each; each = json_object_iter_next(value, each))
        CW_TRY(visit(page, json_object_iter_value(each), false,
                     name_of(value) ? name : json_object_iter_key(each), steps));
    return CW_OK;
}

cw_status cw_page_scan_json(cw_page *page, json_t *root)
{
    return visit(page, root, false, NULL, CW_STEPS_NOT_GIVEN);
}
