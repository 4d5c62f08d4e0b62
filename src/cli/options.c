#include "cli/options.h"

#include <stddef.h>

const cli_option cli_options[OPT_COUNT] = {
    [OPT_RULE] = {"rule", 'r', "RULE",
                  "a rule string, file or name, maybe with a grid: GoLF:T64,64"},
    [OPT_GENERATIONS] = {"generations", 'g', "N", "steps to take, such as 1000, 1e9 or 2^20"},
    [OPT_GRID] = {"grid", 0, "GRID", "such as T64,48; T or P for the frame's size; infinite"},
    [OPT_EVERY] = {"every", 0, "K", "also write the start and every Kth generation"},
    [OPT_LITERAL_B0] = {"literal-b0", 0, NULL, "run a B0 rule as written, on a finite grid"},
    [OPT_SEARCH] = {"search", 's', "DIR", "look for rules in DIR first; may be repeated"},
    [OPT_FROM] = {"from", 0, "FORMAT", "read this format, whatever the content looks like"},
    [OPT_ALIVE] = {"alive", 0, "SYMBOL", "the symbol for a live cell in a picture"},
    [OPT_OUTPUT] = {"output", 'o', "FILE", "write to FILE, not to standard output"},
    [OPT_TO] = {"to", 0, "FORMAT", "write this format; else the extension's or the input's"},
    [OPT_STYLE] = {"style", 0, "STYLE", "write a matrix in this style"},
    [OPT_MAP] = {"map", 0, "OLD=NEW,...", "rename states in the output"},
    [OPT_LOSSY] = {"lossy", 0, NULL, "write states that the format cannot hold as state 1"},
    [OPT_THREADS] = {"threads", 'j', "N", "threads to use; by default as many as pay"},
    [OPT_ENGINE] = {"engine", 0, "ENGINE", "auto, tiles or reference"},
    [OPT_KERNEL] = {"kernel", 0, "KERNEL", "auto, planes, lookup, walk or match"},
    [OPT_ISA] = {"isa", 0, "SET", "the highest instruction set to use: portable or avx2"},
    [OPT_STATS] = {"stats", 0, NULL, "tell the engine, kernel, memory and speed"},
    [OPT_FILTER] = {"filter", 0, "TEXT", "run only the cases with TEXT in their name"},
    [OPT_QUIET] = {"quiet", 'q', NULL, "no colour, warnings or notes"},
    [OPT_HELP] = {"help", 'h', NULL, "show this help"},
    [OPT_VERSION] = {"version", 0, NULL, "show the version"},
};
