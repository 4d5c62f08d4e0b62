/* The entry for libFuzzer. FUZZ_TARGET names the target. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("FUZZ_TARGET");
    const fuzz_target *target = fuzz_targets;
    while (name && target->name && strcmp(target->name, name) != 0)
        target++;
    const int file = memfd_create("input", 0);
    if (!name || !target->name || file < 0 || write(file, data, size) != (ssize_t)size) {
        fputs("FUZZ_TARGET must name a folder of tests/fuzz/corpus\n", stderr);
        exit(2);
    }
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    target->run(target, path);
    close(file);
    return 0;
}
