#include "cli/progress.h"

cli_progress cli_progress_begin(const cli *call, const char *label)
{
    return (cli_progress){label, cli_wants_colour(call, stderr), false, cw_seconds(), 0};
}

bool cli_progress_show(void *context, double done)
{
    static const char full[] = "##############################";
    const double first_after = 0.5;
    const double every = 0.1;
    cli_progress *self = context;
    const double now = self->wanted ? cw_seconds() : 0;
    if (now < self->began + first_after || now < self->drawn + every)
        return true;
    const int width = (int)sizeof full - 1;
    fprintf(stderr, "\r%s [%-*.*s] %3d%%  %.0f s\033[K", self->label, width, (int)(done * width),
            full, (int)(100 * done), now - self->began);
    fflush(stderr);
    self->shown = true;
    self->drawn = now;
    return true;
}

void cli_progress_hide(cli_progress *progress)
{
    if (progress->shown)
        fputs("\r\033[K", stderr);
    fflush(stderr);
    progress->shown = false;
}
