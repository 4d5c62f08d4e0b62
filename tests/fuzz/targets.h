/* What is done to a file of each kind by the fuzzer, and by the replay of its corpus. A target may
 * refuse its input, but must say why; where it breaks a promise, it aborts. */
#ifndef CW_TESTS_FUZZ_TARGETS_H
#define CW_TESTS_FUZZ_TARGETS_H

typedef struct fuzz_target {
    const char *name;   /* also that of its folder in corpus/ */
    const char *format; /* for patterns: the one reader to use, or NULL to find it */
    void (*run)(const struct fuzz_target *target, const char *path);
} fuzz_target;

/* A NULL name ends the list. */
extern const fuzz_target fuzz_targets[];

#endif
