#include "support/bgolly.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/support.h"

/* posix_spawnp wants its arguments writable, so they come as one string with a '|' after each. */
static bool run_quietly(char *command)
{
    char *arguments[20] = {0};
    for (size_t count = 0; *command != '\0'; count++)
        arguments[count] = strsep(&command, "|");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    const bool started = posix_spawnp(&child, "bgolly", &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started && waitpid(child, NULL, 0) == child;
}

bool bgolly_is_installed(void)
{
    return run_quietly((char[]){"bgolly|"});
}

static void save(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void bgolly_run(const bgolly_job *job, cw_loaded *result)
{
    char folder[] = "/tmp/cellwright-test-XXXXXX";
    ck_assert(mkdtemp(folder));
    char *paths[] = {cw_sprintf("%s/T.rule", folder), cw_sprintf("%s/in", folder),
                     cw_sprintf("%s/out.rle", folder)};
    save(paths[0], job->rule_file ? job->rule_file : "");
    save(paths[1], job->pattern);
    char *command = cw_sprintf("bgolly|-q|-q|-a|%s|-s|%s/|-m|%u|-o|%s|%s|", job->algorithm, folder,
                               job->generation, paths[2], paths[1]);
    ck_assert(run_quietly(command));
    free(command);

    cw_diags diags = {0};
    cw_loaded_init(result);
    const cw_status status = cw_load_file(paths[2], &(cw_load_options){0}, &diags, result);
    for (size_t i = 0; i < CW_COUNT(paths); i++) {
        unlink(paths[i]);
        free(paths[i]);
    }
    rmdir(folder);
    must_succeed(status, &diags);
}

void assert_same_shape(const cw_pattern *expected, const cw_pattern *actual, const char *context)
{
    char *wanted = digest_of(expected);
    char *got = digest_of(actual);
    ck_assert_msg(strcmp(wanted, got) == 0, "%s: the digest is %s, not %s", context, got, wanted);
    free(wanted);
    free(got);
}
