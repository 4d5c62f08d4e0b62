/* Writes the suite of a page's cases, and tells what was found and what was passed over. */
#include "verify/import/import.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "input/read.h"
#include "os/path.h"
#include "os/stream.h"
#include "verify/grid/json.h"
#include "verify/import/page.h"
#include "verify/suite/yaml_write.h"

typedef struct {
    const cw_page *page;
    FILE *stream;
    size_t cases; /* so far */
} writer;

static void begin_case(writer *self, const cw_page_grid *start)
{
    self->cases++;
    fputs("  - name: ", self->stream);
    if (start->title.at)
        cw_yaml_write_text(start->title, self->stream);
    else
        fprintf(self->stream, "case %zu", self->cases);
    fputs("\n    start: ", self->stream);
}

static void write_start(writer *self, const cw_page_grid *start)
{
    begin_case(self, start);
    cw_yaml_write_block(cw_slice_of(start->text ? start->text : "[0]"), 6, self->stream);
    fputs(self->page->is_cropped ? "    compare: shape\n" : "", self->stream);
    fputs("    expect:\n", self->stream);
}

static void write_result(const writer *self, const cw_page_grid *result)
{
    for (size_t i = 0; i < result->label.count; i++) {
        fprintf(self->stream, "      %" PRId64 ": ", result->label.numbers[i]);
        if (result->text)
            cw_yaml_write_block(cw_slice_of(result->text), 8, self->stream);
        else
            fputs("empty\n", self->stream);
    }
}

static void write_history(writer *self, const cw_page_grid *history)
{
    const cw_board board = history->board;
    begin_case(self, history);
    for (int64_t y = 0; y < board.height; y++) {
        if (y > 0)
            fprintf(self->stream, "      %" PRId64 ": ", y);
        for (int64_t x = 0; x < board.width; x++)
            fprintf(self->stream, "%s%u", x == 0 ? "\"[" : " ", board.cells[y * board.width + x]);
        fputs(y == 0 ? "]\"\n    expect:\n" : "]\"\n", self->stream);
    }
}

static cw_status write_suite(const cw_page *page, const cw_import_options *options, char **suite)
{
    const cw_suite_heading heading = {cw_path_name(page->source->name), options->rule,
                                      options->grid, options->symbols, &options->renaming};
    cw_text_builder builder;
    CW_TRY(cw_yaml_begin_suite(&heading, &builder));
    writer self = {page, builder.stream, 0};
    fputs("cases:\n", self.stream);
    for (size_t i = 0; i < page->count; i++) {
        if (page->grids[i].role == CW_ROLE_START)
            write_start(&self, &page->grids[i]);
        else if (page->grids[i].role == CW_ROLE_RESULT)
            write_result(&self, &page->grids[i]);
        else if (page->grids[i].role == CW_ROLE_HISTORY)
            write_history(&self, &page->grids[i]);
    }
    return cw_text_end(&builder, suite);
}

static bool begins_case(const cw_page_grid *grid)
{
    return grid->role == CW_ROLE_START || grid->role == CW_ROLE_HISTORY;
}

static void put_line_number(const cw_page *page, const cw_page_grid *grid, FILE *stream)
{
    if (grid->place.at)
        fprintf(stream, " (line %zu)", cw_source_locate(page->source, grid->place.at).line);
}

/* "a start of 5 by 3 (line 2), step 1 (line 7), 2 (line 12)" */
static void describe_case(const cw_page *page, const cw_page_grid *start, FILE *stream)
{
    enum { MOST_LISTED = 12 };
    if (start->role == CW_ROLE_HISTORY) {
        fprintf(stream, "a row of %" PRId64 " cells", start->board.width);
        put_line_number(page, start, stream);
        fprintf(stream, ", and the %" PRId64 " below it", start->board.height - 1);
        return;
    }
    fputs("a start", stream);
    if (start->board.cells)
        fprintf(stream, " of %" PRId64 " by %" PRId64, start->board.width, start->board.height);
    put_line_number(page, start, stream);
    size_t listed = 0;
    for (const cw_page_grid *each = start + 1;
         each < page->grids + page->count && !begins_case(each); each++) {
        for (size_t i = 0;
             each->role == CW_ROLE_RESULT && i < each->label.count && listed++ < MOST_LISTED; i++) {
            fprintf(stream, ", %s%" PRId64, listed == 1 ? "step " : "", each->label.numbers[i]);
            put_line_number(page, each, stream);
            fputs(each->has_assumed_step ? ", as no number of steps is given" : "", stream);
        }
    }
    fputs(listed > MOST_LISTED ? ", and more" : "", stream);
}

static cw_status note_case(const cw_page *page, const cw_page_grid *start, size_t number)
{
    cw_text_builder builder;
    char *description;
    CW_TRY(cw_text_begin(&builder));
    describe_case(page, start, builder.stream);
    CW_TRY(cw_text_end(&builder, &description));
    cw_note(page->diags, CW_DIAG_IMPORTED, cw_in_file(page->source->name), "case %zu: %s", number,
            description);
    free(description);
    return CW_OK;
}

/* Notes each case, and reports each run of grids that make no case, once for the whole run. */
static cw_status tell_findings(const cw_page *page, bool lists_cases)
{
    size_t cases = 0;
    const cw_page_grid *skipped = NULL;
    for (size_t i = 0; i < page->count; i++) {
        const cw_page_grid *grid = &page->grids[i];
        if (grid->role == CW_ROLE_NONE) {
            skipped = skipped || grid->is_missing ? skipped : grid;
            continue;
        }
        if (skipped)
            cw_warn(page->diags, CW_DIAG_SKIPPED_TEXT, cw_page_place(page, skipped->place),
                    "this grid is not part of a case, so the page is skipped up to the next input "
                    "or result");
        skipped = NULL;
        cases += begins_case(grid);
        CW_TRY(lists_cases && begins_case(grid) ? note_case(page, grid, cases) : CW_OK);
    }
    if (skipped)
        cw_note(
            page->diags, CW_DIAG_SKIPPED_TEXT, cw_page_place(page, skipped->place),
            "this grid is not part of a case, so the rest of the page is skipped; %zu %s before it",
            cases, cases == 1 ? "case comes" : "cases come");
    return CW_OK;
}

/* Fails if the page has no case. The likeliest cause is then the largest grid that cannot be read,
 * so its fault is reported too. */
static cw_status need_case(cw_page *page)
{
    cw_page_grid *faulty = NULL;
    for (size_t i = 0; i < page->count; i++) {
        cw_page_grid *grid = &page->grids[i];
        if (begins_case(grid))
            return CW_OK;
        if (grid->is_faulty && (!faulty || strlen(grid->text) > strlen(faulty->text)))
            faulty = grid;
    }
    const cw_status status = faulty ? cw_page_report_fault(page, faulty) : CW_OK;
    cw_error(page->diags, CW_DIAG_NO_CASES, cw_in_file(page->source->name), "%s",
             page->count == 0
                 ? "there is no case in this file: no grid was found"
                 : "nothing in this file says which grid is a start and which is a result");
    return cw_worse(status,
                    cw_remedy(page->diags,
                              "put lines such as \"Input\" and \"After 2 steps\" above the grids"));
}

/* A file that is just one JSON grid is scanned as text, and not as a JSON file of cases. */
static cw_status find_cases(cw_source *source, json_t *root, cw_page *page)
{
    const bool is_json = root && !cw_is_json_grid(root);
    if (!is_json) {
        cw_remove_markup(source);
        cw_respell_tuples(source->text);
    }
    CW_TRY(cw_source_index_lines(source));
    CW_TRY(is_json ? cw_page_scan_json(page, root) : cw_page_scan_text(page));
    CW_TRY(cw_page_put_in_order(page));
    CW_TRY(cw_page_pair(page));
    CW_TRY(need_case(page));
    return cw_page_halve_wide_cells(page);
}

cw_status cw_import(const char *path, const cw_import_options *options, cw_diags *diags,
                    char **suite)
{
    *suite = NULL;
    cw_source *source;
    CW_TRY(cw_source_read_page(path, diags, &source));
    cw_page page = {source, diags, options->symbols, options->by_rows,
                    .is_cropped = options->grid &&
                                  cw_slice_is_any_case(cw_slice_of(options->grid), "infinite")};
    json_t *root;
    cw_status status = cw_parse_loose_json(cw_source_text(source), &root);
    status = status == CW_OK ? find_cases(source, root, &page) : status;
    status = status == CW_OK ? tell_findings(&page, options->lists_cases) : status;
    status = status == CW_OK ? write_suite(&page, options, suite) : status;
    cw_page_clear(&page);
    json_decref(root);
    cw_source_free(source);
    return status;
}
