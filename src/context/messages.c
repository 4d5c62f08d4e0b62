/* What a job tells its caller while it works: diagnostics, progress and events. */
#include <stdlib.h>
#include <string.h>

#include "context/context.h"

/* A table may repeat one mistake on hundreds of lines, which would bury the result. */
enum { MOST_OF_A_KIND = 3 };

static cw_setting_id id_of(const char *setting)
{
    cw_slice rest = cw_slice_of(setting);
    return cw_setting_named(cw_take_until(&rest, '='));
}

static bool is_key_of_suite(cw_setting_id id)
{
    return id == CW_SET_RULE || id == CW_SET_GRID || id == CW_SET_SYMBOLS || id == CW_SET_MAP;
}

/* Advice to change a setting that the job does not take would only mislead, so it is left out. */
static void spell_remedy(const cw_job *job, cw_diag *diag)
{
    bool is_for_suite = job->reads_cases;
    bool can_be_followed = diag->settings.count == 0;
    for (size_t i = 0; i < diag->settings.count; i++) {
        is_for_suite &= is_key_of_suite(id_of(diag->settings.items[i]));
        can_be_followed |= cw_job_takes(job, id_of(diag->settings.items[i]));
    }
    if (can_be_followed || is_for_suite || diag->advice == CW_NO_ADVICE) {
        cw_diag_spell_settings(diag, is_for_suite ? CW_AS_KEYS : CW_AS_OPTIONS);
        return;
    }
    free(diag->remedy);
    diag->remedy = diag->advice == CW_ADVICE_NAME_FORMAT
                       ? strdup("'cellwright convert --from FORMAT' says what is wrong with a file")
                       : NULL;
    cw_strings_clear(&diag->settings);
    diag->is_spelled = true;
}

void cw_spell_remedies(const cw_context *context, cw_diags *diags)
{
    for (size_t i = 0; i < diags->count; i++) {
        if (context->job)
            spell_remedy(context->job, &diags->items[i]);
        else
            cw_diag_spell_settings(&diags->items[i],
                                   context->console.messages ? CW_AS_OPTIONS : CW_AS_KEYS);
    }
}

/* The list of files that were read stays, so that no output replaces one of them. */
static void forget_diagnostics(cw_context *context)
{
    cw_diags kept = {0};
    cw_diags_move_files(&kept, &context->diags);
    cw_diags_clear(&context->diags);
    context->diags = kept;
}

void cw_show_diagnostics(cw_context *context)
{
    FILE *stream = context->console.messages;
    if (!stream || context->diags.count + context->diags.dropped == 0)
        return;
    const bool quiet = cw_setting(context, CW_SET_QUIET) != NULL;
    size_t shown[CW_CODE_COUNT] = {0};
    size_t left_out = context->diags.dropped;
    cw_spell_remedies(context, &context->diags);
    cw_pause_progress(context);
    for (size_t i = 0; i < context->diags.count; i++) {
        const cw_diag *diag = &context->diags.items[i];
        const bool is_listing = diag->code == CW_DIAG_IMPORTED; /* each case is to be checked */
        if (diag->severity == CW_ERROR ||
            (!quiet && (is_listing || ++shown[diag->code] <= MOST_OF_A_KIND)))
            cw_diag_write(diag, context->console.colors_messages, stream);
        else
            left_out++;
    }
    if (left_out > 0 && !quiet)
        fprintf(stream, "cellwright: %zu more like these %s not shown\n", left_out,
                left_out == 1 ? "is" : "are");
    fflush(stream);
    forget_diagnostics(context);
}

FILE *cw_remarks(const cw_context *context)
{
    return cw_setting(context, CW_SET_QUIET) ? NULL : context->console.messages;
}

void cw_tell_listener(const cw_context *context, cellwright_event event, const char *text)
{
    if (context->console.listen)
        context->console.listen(context->console.data, event, text);
}

static bool is_not_cancelled(void *data, double done)
{
    (void)done;
    const cw_context *context = data;
    return !context->is_cancelled;
}

static bool report_progress(void *data, double done)
{
    cw_context *context = data;
    if (!cw_go_on(&context->progress, done))
        context->is_cancelled = true;
    return !context->is_cancelled;
}

cw_watcher cw_context_watcher(cw_context *context)
{
    return (cw_watcher){report_progress, context};
}

cw_watcher cw_begin_stage(cw_context *context, const char *label)
{
    cw_tell_listener(context, CELLWRIGHT_WORKING, label);
    return cw_context_watcher(context);
}

void cw_pause_progress(const cw_context *context)
{
    cw_tell_listener(context, CELLWRIGHT_WRITING, NULL);
}

cw_watcher cw_offer_rescue(cw_context *context)
{
    cw_tell_listener(context, CELLWRIGHT_CAN_RESCUE, NULL);
    return (cw_watcher){is_not_cancelled, context};
}
