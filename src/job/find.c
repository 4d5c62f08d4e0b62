/* The job of the command `find`. */
#include "authoring/find/find.h"

#include <stdlib.h>
#include <string.h>

#include "authoring/compile/embed.h"
#include "context/deadline.h"
#include "input/read.h"
#include "job/job.h"
#include "os/path.h"
#include "os/zip.h"
#include "verify/suite/wildcards.h"

typedef struct {
    cw_context *context;
    cw_loaded setting; /* the target, or an empty pattern; in the end, what was found */
    cw_cells wildcards;
    cw_states states;
    cw_find_request request;
    cw_find_answer answer;
} work;

static cw_status choose_goal(work *self)
{
    cw_context *context = self->context;
    const bool periodic = cw_setting(context, CW_SET_PERIOD) != NULL;
    const bool before = cw_setting(context, CW_SET_BEFORE) != NULL;
    const bool unlike = cw_setting(context, CW_SET_UNLIKE) != NULL;
    if (periodic + before + unlike != 1)
        return cw_usage_error(context, "find takes one of --period, --before and --unlike");
    if (periodic ? cw_setting(context, CW_SET_GENERATIONS) : cw_setting(context, CW_SET_MOVE))
        return cw_usage_error(context,
                              "--move goes with --period, and -g with --before or --unlike");
    if (!unlike && cw_setting(context, CW_SET_MAP))
        return cw_usage_error(context, "--map goes with --unlike");
    self->request.goal = periodic ? CW_FIND_PERIODIC : before ? CW_FIND_BEFORE : CW_FIND_UNLIKE;
    self->request.steps = 1;
    return cw_count_setting(context, periodic ? CW_SET_PERIOD : CW_SET_GENERATIONS, 1,
                            CW_MAX_SEARCHED_STEPS, &self->request.steps);
}

static cw_status read_settings(work *self)
{
    cw_context *context = self->context;
    cw_find_request *request = &self->request;
    CW_TRY(choose_goal(self));
    cw_rect size = {0};
    int64_t move[2] = {0, 0};
    cw_world_options tuning = {0};
    CW_TRY(cw_size_setting(context, &size));
    CW_TRY(cw_coordinates_setting(context, CW_SET_MOVE, CW_COUNT(move), move));
    CW_TRY(cw_world_settings(context, &tuning));
    CW_TRY(cw_shard_setting(context, &request->shard, &request->shards));
    if (request->shards > CW_MAX_SEARCH_SHARDS)
        return cw_usage_error(context, "a search has at most %d shards", CW_MAX_SEARCH_SHARDS);
    const char *states = cw_setting(context, CW_SET_STATES);
    if (states && !cw_states_parse(cw_slice_of(states), &self->states))
        return cw_usage_error(context, "--states takes a list such as 0,1 or 0-5, not '%s'",
                              states);
    request->states = states ? &self->states : NULL;
    request->width = size.width;
    request->height = size.height;
    request->dx = move[0];
    request->dy = move[1];
    request->threads = tuning.threads;
    request->memory = tuning.memory;
    request->symmetry = cw_setting(context, CW_SET_SYMMETRY);
    request->smallest = cw_setting(context, CW_SET_SMALLEST) != NULL;
    return CW_OK;
}

/* Takes the buffer over. The wildcards follow the cells to their place on the grid. */
static cw_status load_with_wildcards(work *self, const char *name, cw_buffer buffer)
{
    cw_context *context = self->context;
    cw_source *source;
    cw_load_options options;
    CW_TRY(cw_source_as_saved(cw_input_name(name), buffer, &context->diags, &source));
    self->setting.folder = cw_path_folder(name);
    cw_status status = self->setting.folder ? cw_load_settings(context, &options) : CW_ERR_MEMORY;
    options.legend = &context->legend;
    if (status == CW_OK)
        status = cw_load_with_wildcards(source, &options, &context->diags, &self->setting,
                                        &self->wildcards);
    cw_source_free(source);
    CW_TRY(status);
    const cw_rect frame = self->setting.pattern.frame;
    CW_TRY(cw_apply_overrides(context, &self->setting));
    return cw_cells_move(&self->wildcards, self->setting.pattern.frame.x - frame.x,
                         self->setting.pattern.frame.y - frame.y);
}

static cw_status load_target(work *self)
{
    cw_context *context = self->context;
    const char *name = cw_setting(context, CW_SET_BEFORE);
    const bool is_read_once = strcmp(name, "-") == 0 || cw_path_is_special(name);
    cw_buffer buffer = {0};
    const cw_status status = is_read_once || cw_path_is_file(name)
                                 ? cw_file_read(name, &context->diags, &buffer)
                                 : CW_OK;
    const cw_slice text = cw_buffer_slice(&buffer);
    if (status == CW_OK &&
        (is_read_once || (text.length > 0 && cw_slice_has(text, '?') && !cw_is_zip(text))))
        return load_with_wildcards(self, name, buffer);
    free(buffer.bytes);
    return status == CW_OK ? cw_context_load_pattern(context, name, &self->setting) : status;
}

static cw_status check_other_grid(const work *self)
{
    cw_slice suffix;
    cw_split_grid_suffix(cw_slice_of(cw_setting(self->context, CW_SET_UNLIKE)), &suffix);
    const cw_grid *grid = &self->setting.pattern.space.grid;
    if (!suffix.at ||
        (cw_grid_has_edges(grid) && cw_slice_is_any_case(suffix, cw_grid_format(grid).text + 1)))
        return CW_OK;
    return cw_usage_error(
        self->context,
        "both rules run on one grid, so give it with --grid, and not as ':%.*s' after --unlike",
        CW_SHOW(suffix));
}

static cw_status open_rules(work *self)
{
    cw_context *context = self->context;
    cw_find_request *request = &self->request;
    const cw_world_options usual = {0};
    CW_TRY(cw_automaton_of(&context->search, &self->setting, &usual, &context->diags,
                           &request->automaton));
    if (request->goal != CW_FIND_UNLIKE)
        return CW_OK;
    CW_TRY(check_other_grid(self));
    cw_rule *other;
    CW_TRY(cw_context_load_rule(context, cw_setting(context, CW_SET_UNLIKE), CW_READ_ALL,
                                &context->diags, &other));
    CW_TRY(cw_automaton_create(other, &usual, &context->diags, &request->other));
    return cw_renaming_setting(
        context, &(cw_legend){.known = cw_rule_appearance(cw_automaton_rule(request->automaton))},
        &(cw_legend){.known = cw_rule_appearance(other)}, &request->renaming);
}

static cw_status write_json(work *self, const char *verdict)
{
    cw_context *context = self->context;
    char *rle = NULL;
    if (self->answer.found)
        CW_TRY(cw_save_as_text(&self->setting, &(cw_save_options){.format = &cw_format_rle},
                               &context->diags, &rle));
    json_t *facts = cw_find_json(&self->request, &self->answer);
    facts = cw_json_put(facts, "verdict", json_string(verdict));
    if (rle)
        facts = cw_json_put(facts, "rle", cw_json_text(cw_slice_of(rle)));
    free(rle);
    return cw_write_json_results(context, facts);
}

static cw_status write_answer(work *self, const char *verdict, bool is_partial)
{
    cw_context *context = self->context;
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    const bool as_json = cw_setting(context, CW_SET_JSON) != NULL;
    if (!self->answer.found && !as_json) {
        cw_output output;
        CW_TRY(cw_open_results(context, NULL, &output));
        fprintf(output.stream, "%s\n", verdict);
        return cw_close_results(context, &output, CW_OK);
    }
    if (self->answer.found) {
        const cw_pattern asked = self->setting.pattern;
        self->setting.pattern = self->answer.pattern;
        self->answer.pattern = asked;
        self->setting.has_unkept_parts = true; /* so the start never replaces the target's file */
        if (cw_setting(context, CW_SET_EMBED_RULE))
            CW_TRY(cw_embed_for_golly(&self->setting.pattern,
                                      cw_automaton_rule(self->request.automaton), &context->diags));
        if (is_partial && cw_names_file(path) && !cw_path_is_special(path))
            CW_TRY(cw_rescue_pattern(context, path, &self->setting));
        else if (!as_json || cw_names_file(path))
            CW_TRY(cw_write_pattern(context, path, &self->setting, NULL));
    }
    if (!as_json && cw_remarks(context))
        fprintf(cw_remarks(context), "%s\n", verdict);
    return as_json ? write_json(self, verdict) : CW_OK;
}

/* The best pattern so far is written even if the search for a smaller one fails. */
static cw_status search_and_write(work *self)
{
    cw_context *context = self->context;
    cw_deadline deadline;
    CW_TRY(cw_begin_timed_stage(context, "searching", &deadline, &self->request.watcher));
    if (self->request.smallest)
        cw_offer_rescue(context);
    cw_status status = cw_find(&self->request, &context->diags, &self->answer);
    status = cw_end_timed_stage(context, &deadline, status);
    if (status == CW_OK || self->answer.found) {
        char *verdict = cw_find_verdict(&self->request, &self->answer);
        context->answer_is_no = !self->answer.found;
        status = cw_worse(status, verdict ? write_answer(self, verdict, status == CW_ERR_STOPPED)
                                          : CW_ERR_MEMORY);
        free(verdict);
    } else if (status == CW_ERR_STOPPED && cw_remarks(context)) {
        fputs("stopped before a pattern was found; there may still be one\n", cw_remarks(context));
    }
    cw_pattern_clear(&self->answer.pattern);
    return status;
}

static cw_status perform(work *self)
{
    cw_context *context = self->context;
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    CW_TRY(read_settings(self));
    if (self->request.goal == CW_FIND_BEFORE) {
        CW_TRY(load_target(self));
        CW_TRY(cw_pattern_flatten(&self->setting.pattern, &context->diags));
    } else {
        self->setting.format = &cw_format_rle;
        /* A grid that is given only by its letter has the size of the box. */
        self->setting.pattern.frame = (cw_rect){0, 0, self->request.width, self->request.height};
        CW_TRY(cw_apply_overrides(context, &self->setting));
    }
    CW_TRY(open_rules(self));
    /* A long search should not end in a file that was never going to be written. */
    CW_TRY(cw_save_settings(context, path, self->setting.format, &(cw_save_options){0}));
    CW_TRY(cw_guard_inputs(context, &(cw_target){.path = path}, 1));
    self->request.setting = &self->setting.pattern;
    self->request.wildcards = &self->wildcards;
    return search_and_write(self);
}

static cw_status find(cw_context *context)
{
    work self = {.context = context};
    cw_loaded_init(&self.setting);
    const cw_status status = perform(&self);
    cw_automaton_release(self.request.automaton);
    cw_automaton_release(self.request.other);
    cw_cells_clear(&self.wildcards);
    cw_loaded_clear(&self.setting);
    return status;
}

const cw_job cw_job_find = {
    .name = "find",
    .settings = {CW_FILE_SETTINGS,   CW_SET_RULE,   CW_SET_SIZE,     CW_SET_PERIOD,
                 CW_SET_MOVE,        CW_SET_BEFORE, CW_SET_UNLIKE,   CW_SET_MAP,
                 CW_SET_GENERATIONS, CW_SET_STATES, CW_SET_SYMMETRY, CW_SET_SMALLEST,
                 CW_SET_GRID,        CW_SET_OUTPUT, CW_SET_TO,       CW_SET_STYLE,
                 CW_SET_EMBED_RULE,  CW_SET_JSON,   CW_SET_TIMEOUT,  CW_SET_COLORS,
                 CW_SET_THREADS,     CW_SET_MEMORY, CW_SET_SHARD},
    .perform = find,
};
