/* Keeps the control characters in a file from reaching a terminal, which would obey them. */
#ifndef CW_CLI_SCREENING_H
#define CW_CLI_SCREENING_H

#include <stdio.h>

/* A stream that passes on what it is given, with '?' for those. Closing it leaves `terminal` open.
 * NULL without memory. */
FILE *cli_screened_stream(FILE *terminal);

#endif
