#include "context/rescue.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "format/holdings.h"
#include "os/path.h"

/* NAME.TAG.EXTENSION. It never replaces a file, which could be an earlier rescue, or the input. */
static char *unused_name(const char *target, const char *tag, const char *extension)
{
    const char *name = cw_path_name(target);
    const int length = (int)(name - target) + (int)strcspn(name + 1, ".") + 1;
    extension = extension ? extension : target + length;
    char *path = cw_sprintf("%.*s.%s%s", length, target, tag, extension);
    for (unsigned number = 2; path && lstat(path, &(struct stat){0}) == 0; number++) {
        free(path);
        path = cw_sprintf("%.*s.%s-%u%s", length, target, tag, number, extension);
    }
    return path;
}

/* `*path` is the caller's to free, even after a failure. */
static cw_status save(cw_context *context, cw_world *world, const char *target, char **path)
{
    CW_TRY(cw_world_sync(world, &context->diags));
    cw_loaded *loaded = cw_world_loaded(world);
    const cw_save_options options = {.format = cw_faithful_format(&loaded->pattern),
                                     .search = &context->search};
    *path = unused_name(target, "stopped", options.format->extensions[0]);
    if (!*path)
        return CW_ERR_MEMORY;
    cw_saver saver;
    CW_TRY(cw_saver_init(&saver, loaded, *path, &options, &context->diags));
    return cw_save_to_target(context, *path, &saver, loaded);
}

static cw_status rescue(cw_context *context, cw_world *world, const char *target, const mpz_t goal,
                        cw_code code, const char *cause)
{
    char *path = NULL;
    cw_status status = save(context, world, target, &path);
    mpz_t left;
    mpz_init(left);
    mpz_sub(left, goal, cw_world_pattern(world)->moment.generation);
    char *reached = cw_number_text(cw_world_pattern(world)->moment.generation);
    char *steps = cw_number_text(left);
    if (status == CW_OK && (!reached || !steps))
        status = CW_ERR_MEMORY;
    if (status == CW_OK) {
        cw_error(&context->diags, code, CW_NOWHERE, "%s; generation %s is saved in %s", cause,
                 reached, path);
        status = mpz_sgn(left) == 0
                     ? cw_remedy(&context->diags,
                                 "'cellwright convert' writes that file in another format")
                     : cw_remedy(&context->diags, "to go on, run that file with -g %s", steps);
    }
    free(reached);
    free(steps);
    free(path);
    mpz_clear(left);
    return status;
}

cw_status cw_rescue_interrupted(cw_context *context, cw_world *world, const char *target,
                                const mpz_t goal)
{
    return rescue(context, world, target, goal, CW_DIAG_INTERRUPTED, "interrupted");
}

cw_status cw_rescue_unwritten(cw_context *context, cw_world *world, const char *target,
                              const mpz_t goal)
{
    return rescue(context, world, target, goal, CW_DIAG_CANNOT_WRITE,
                  "the result was not written as asked");
}

cw_status cw_rescue_partial(cw_context *context, cw_output *output)
{
    char *path = unused_name(output->target, "partial", NULL);
    cw_status status = path ? cw_set_string(&output->target, cw_slice_of(path)) : CW_ERR_MEMORY;
    status = cw_close_results(context, output, status);
    if (status == CW_OK)
        cw_note(&context->diags, CW_DIAG_CUT_SHORT, CW_NOWHERE, "the series so far is saved in %s",
                path);
    free(path);
    return status;
}

cw_status cw_rescue_pattern(cw_context *context, const char *target, cw_loaded *loaded)
{
    char *path = unused_name(target, "partial", NULL);
    const cw_status status = path ? cw_write_pattern(context, path, loaded, NULL) : CW_ERR_MEMORY;
    if (status == CW_OK)
        cw_note(&context->diags, CW_DIAG_CUT_SHORT, CW_NOWHERE,
                "the best pattern so far is saved in %s", path);
    free(path);
    return status;
}

cw_status cw_close_or_rescue(cw_context *context, const char *path, cw_output *output,
                             cw_status status)
{
    const bool is_partial = status == CW_ERR_STOPPED;
    if (status == CW_OK || is_partial)
        status = cw_guard_inputs(context, &(cw_target){path, NULL}, 1);
    return status == CW_OK && is_partial && output->aside
               ? cw_rescue_partial(context, output)
               : cw_close_results(context, output, status);
}
