#include "behaviour/collection/catalogue.h"
#include "behaviour/identify/identify.h"
#include "format/archive.h"
#include "format/layers.h"
#include "os/path.h"
#include "os/pool.h"
#include "os/walk.h"
#include "pattern/summary.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static bool is_archive(const char *path)
{
    return cw_slice_is_any_case(cw_path_extension(path), ".zip");
}

static bool is_pattern_name(const char *path)
{
    return cw_format_of_path(path) || is_archive(path);
}

cw_status cw_find_patterns(const char *path, cw_diags *diags, cw_strings *paths)
{
    cw_strings files = {0};
    cw_status status = cw_find_files(path, is_pattern_name, diags, &files);
    if (status == CW_OK && files.count == 0)
        cw_warn(diags, CW_DIAG_EMPTY_FILE, cw_in_file(path),
                "no file in it has the extension of a pattern");
    for (size_t i = 0; status == CW_OK && i < files.count; i++)
        status = is_archive(files.items[i]) ? cw_archive_list(files.items[i], paths)
                                            : cw_strings_add(paths, cw_slice_of(files.items[i]));
    cw_strings_clear(&files);
    return status;
}

typedef struct {
    const cw_catalogue_options *options;
    double deadline;
    const cw_watcher *progress; /* NULL on any thread but the caller's */
    double share_before;        /* of the table */
    cw_diags diags;
    json_t *row;
    atomic_bool is_done;
} entry;

static bool is_in_time(void *context, double done)
{
    const entry *self = context;
    if (self->progress)
        cw_go_on(self->progress, self->share_before);
    return (self->options->timeout == 0 || cw_seconds() < self->deadline) &&
           cw_go_on(&self->options->stepping.watcher, done);
}

static void put_text(entry *self, const char *key, const char *text)
{
    if (text)
        self->row = cw_json_put(self->row, key, cw_json_text(cw_slice_of(text)));
}

static cw_status describe(entry *self, const cw_pattern *pattern)
{
    cw_summary summary;
    const cw_status status = cw_pattern_summarise(pattern, &summary);
    char *rule =
        cw_sprintf("%s%s", cw_pattern_rule(pattern),
                   pattern->space.grid_assumed ? "" : cw_grid_format(&pattern->space.grid).text);
    put_text(self, "name", pattern->notes.name);
    put_text(self, "author", pattern->notes.author);
    put_text(self, "rule", rule);
    self->row = cw_json_put(self->row, "width", cw_number_json(summary.bounds[2]));
    self->row = cw_json_put(self->row, "height", cw_number_json(summary.bounds[3]));
    self->row = cw_json_put(self->row, "population", cw_number_json(summary.population));
    cw_summary_clear(&summary);
    free(rule);
    return rule ? status : CW_ERR_MEMORY;
}

/* A pattern that takes too long keeps what was found in time, and still gets its key. */
static cw_status add_identity(entry *self, cw_world *world, const cw_pattern *pattern)
{
    cw_identity identity;
    cw_pattern_key key;
    const cw_status status = cw_identify(world, self->options->limit,
                                         &(cw_watcher){is_in_time, self}, &self->diags, &identity);
    json_t *found = identity.has_fate          ? cw_identity_json(&identity)
                    : status == CW_ERR_STOPPED ? json_pack("{ss}", "kind", "unknown")
                                               : json_object();
    if (status == CW_ERR_STOPPED)
        found = cw_json_put(found, "timed_out", json_true());
    free(identity.apgcode);
    if (json_object_update_new(self->row, found) != 0)
        return CW_ERR_MEMORY;
    const cw_runner runner = cw_runner_of(world, &self->diags);
    CW_TRY(cw_key_of(&runner, pattern, status == CW_OK ? identity.steps_to_return : 0, &key));
    put_text(self, "key", key.text);
    return status == CW_ERR_STOPPED ? CW_OK : status;
}

/* A rule that overrides the pattern's may give the symbols or colours in which its states are
 * written. */
static cw_status load(entry *self, const char *path, cw_loaded *loaded)
{
    const cw_catalogue_options *options = self->options;
    loaded->overrides = options->overrides;
    cw_legend legend = {.search = options->overrides.rule.length > 0 ? options->search : NULL,
                        .request = cw_loaded_rule_request(loaded)};
    cw_load_options loading = options->loading;
    loading.legend = &legend;
    const cw_status status = cw_open_pattern(options->search, path, &loading, &self->diags, loaded);
    cw_legend_clear(&legend);
    CW_TRY(status);
    CW_TRY(cw_loaded_override(loaded, &options->overrides, &self->diags));
    return cw_load_layers(&loaded->pattern, options->overrides.layers, &self->diags);
}

/* The key is taken from the pattern as it was loaded, since a world may choose a seed. */
static cw_status examine(entry *self, const char *path, cw_loaded *loaded)
{
    const cw_catalogue_options *options = self->options;
    cw_world_options stepping = options->stepping;
    stepping.threads = 1;
    cw_automaton *automaton;
    cw_world *world = NULL;
    CW_TRY(load(self, path, loaded));
    CW_TRY(describe(self, &loaded->pattern));
    CW_TRY(cw_choose_b0_convention(&loaded->pattern, stepping.b0, &self->diags));
    CW_TRY(cw_automaton_of(options->search, loaded, &stepping, &self->diags, &automaton));
    cw_status status =
        cw_world_create(automaton, &loaded->pattern, &stepping, &self->diags, &world);
    status = status == CW_OK ? add_identity(self, world, &loaded->pattern) : status;
    cw_world_free(world);
    cw_automaton_release(automaton);
    return status;
}

static void put_error(entry *self)
{
    const cw_diag *first = self->diags.items;
    while (first && first < self->diags.items + self->diags.count && first->severity != CW_ERROR)
        first++;
    const bool is_told = first && first < self->diags.items + self->diags.count;
    char *placed =
        is_told && first->line > 0 ? cw_sprintf("line %zu: %s", first->line, first->message) : NULL;
    put_text(self, "error", placed ? placed : is_told ? first->message : "out of memory");
    put_text(self, "code", cw_code_name(is_told ? first->code : CW_DIAG_LIMIT));
    free(placed);
}

static void fill_row(entry *self, const char *path)
{
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    self->deadline = cw_seconds() + self->options->timeout;
    self->row = json_object();
    put_text(self, "file", path);
    if (examine(self, path, &loaded) != CW_OK)
        put_error(self);
    cw_loaded_clear(&loaded);
}

typedef struct {
    const cw_strings *paths;
    const cw_catalogue_options *options;
    FILE *stream;
    cw_diags *diags;
    cw_catalogue_totals *totals;
    cw_table_form form;
    entry *entries;
    atomic_size_t taken;
    cw_status status;
    atomic_bool stops;
} cataloguer;

/* Writes the next rows, as far as they are ready. Only the caller's thread does. */
static void write_rows(cataloguer *self)
{
    cw_catalogue_totals *totals = self->totals;
    while (self->status == CW_OK && totals->rows < self->paths->count &&
           self->entries[totals->rows].is_done) {
        entry *each = &self->entries[totals->rows++];
        totals->errors += json_object_get(each->row, "error") != NULL;
        cw_diags_move_files(self->diags, &each->diags);
        cw_diags_clear(&each->diags);
        self->status =
            each->row ? cw_catalogue_write_row(each->row, self->form, self->stream) : CW_ERR_MEMORY;
        json_decref(each->row);
        self->stops = self->status != CW_OK;
        cw_go_on(&self->options->progress, (double)totals->rows / (double)self->paths->count);
    }
}

static void work(void *context, unsigned worker, unsigned workers)
{
    (void)workers;
    cataloguer *self = context;
    for (size_t index; !self->stops && (index = self->taken++) < self->paths->count;) {
        self->entries[index].options = self->options;
        if (worker == 0) {
            self->entries[index].progress = &self->options->progress;
            self->entries[index].share_before =
                (double)self->totals->rows / (double)self->paths->count;
        }
        fill_row(&self->entries[index], self->paths->items[index]);
        if (!cw_go_on(&self->options->stepping.watcher, 0))
            return;
        self->entries[index].is_done = true;
        if (worker == 0)
            write_rows(self);
    }
}

cw_status cw_catalogue(const cw_strings *paths, const cw_catalogue_options *options, FILE *stream,
                       cw_diags *diags, cw_catalogue_totals *totals)
{
    cataloguer self = {paths, options, stream,
                       diags, totals,  .form = {options->kind, (int)strlen("file")}};
    *totals = (cw_catalogue_totals){0};
    for (size_t i = 0; i < paths->count; i++)
        self.form.file_width = CW_MAX(self.form.file_width, (int)strlen(paths->items[i]));
    cw_catalogue_write_heading(self.form, stream);
    cw_pool *pool;
    const unsigned threads = options->stepping.threads;
    CW_TRY(cw_pool_create(threads ? threads : cw_processor_count(), &pool));
    self.entries = calloc(paths->count + 1, sizeof(entry));
    self.status = self.entries ? CW_OK : CW_ERR_MEMORY;
    if (self.entries)
        cw_pool_run(pool, work, &self);
    write_rows(&self);
    for (size_t i = totals->rows; self.entries && i < paths->count; i++) {
        cw_diags_clear(&self.entries[i].diags);
        json_decref(self.entries[i].row);
    }
    cw_pool_free(pool);
    free(self.entries);
    return self.status == CW_OK && totals->rows < paths->count ? CW_ERR_STOPPED : self.status;
}
