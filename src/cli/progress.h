/* A progress bar on standard error, if that is a terminal and the work takes a while. */
#ifndef CW_CLI_PROGRESS_H
#define CW_CLI_PROGRESS_H

#include "cli/cli.h"

typedef struct {
    const char *label;
    bool wanted, shown;
    double began, drawn; /* in seconds */
} cli_progress;

cli_progress cli_progress_begin(const cli *call, const char *label);
/* A cw_watcher's function, whose context is a cli_progress. It never asks to stop. */
bool cli_progress_show(void *context, double done);
/* Wipes the bar off. It comes back if there is more progress. */
void cli_progress_hide(cli_progress *progress);

#endif
