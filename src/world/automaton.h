/* Where rules are found and made ready to run. An automaton is a rule with its kernels planned. It
 * never changes, so any number of worlds and threads may share it. */
#ifndef CW_WORLD_AUTOMATON_H
#define CW_WORLD_AUTOMATON_H

#include "base/watcher.h"
#include "format/b0.h"
#include "format/load.h"

/* How a world is to be stepped. All zero leaves every choice open. */
typedef struct {
    const char *kernel, *instruction_set; /* by name; of instruction sets, the highest to use */
    /* The two above are used when an automaton is made, and those below when a world is. */
    cw_b0_choice b0;
    const char *engine; /* auto, tiles, hash or reference */
    unsigned threads;
    size_t memory; /* the most bytes that the engine may hold */
    cw_watcher watcher;
    bool has_seed;     /* else a rule with chance takes the pattern's, or a new one */
    uint64_t seed;     /* below 2^63 */
    bool step_by_step; /* every generation will be looked at, so neither hashing nor threads pay */
    bool rewinds;      /* the start is kept, to go back to */
    bool watches_edge; /* a note comes when life reaches the edge of a frame that had no grid */
} cw_world_options;

/* The names of kernels and of instruction sets, by index; NULL past the last. */
const char *cw_kernel_name(size_t index);
const char *cw_instruction_set_name(size_t index);

/* Finds a rule by itself. A name is looked for in the folder `beside` too, unless that is NULL, and
 * a grid suffix is passed over. */
cw_status cw_open_rule(const cw_search *search, const char *name, const char *beside,
                       cw_rule_reading reading, cw_diags *diags, cw_rule **out);
/* Finds the rule that a pattern is under. */
cw_status cw_open_rule_of(const cw_search *search, const cw_loaded *loaded, cw_diags *diags,
                          cw_rule **out);
/* The same, but if the rule is missing or faulty, `*out` is NULL and nothing is reported. */
cw_status cw_try_rule_of(const cw_search *search, const cw_loaded *loaded, cw_diags *diags,
                         cw_rule **out);
/* Gives the pattern the traits of its rule, if that rule can be loaded. */
cw_status cw_learn_rule_of(const cw_search *search, cw_loaded *loaded, cw_diags *diags);
/* If only one of the patterns has the true cells under B0, this gives them to the other too. */
cw_status cw_make_comparable(const cw_search *search, cw_loaded *first, cw_loaded *second,
                             cw_diags *diags);
/* As cw_load_named, but a comment that only looks as if it named the rule stays a comment. */
cw_status cw_open_pattern(const cw_search *search, const char *name, const cw_load_options *options,
                          cw_diags *diags, cw_loaded *loaded);

typedef struct cw_automaton cw_automaton;

/* Takes the rule over, also on failure. */
cw_status cw_automaton_create(cw_rule *rule, const cw_world_options *options, cw_diags *diags,
                              cw_automaton **out);
/* Borrows the rule, for as long as the automaton has an owner. */
cw_status cw_automaton_borrow(const cw_rule *rule, const cw_world_options *options, cw_diags *diags,
                              cw_automaton **out);
/* Finds the rule that a pattern is under, and makes its automaton. */
cw_status cw_automaton_of(const cw_search *search, const cw_loaded *loaded,
                          const cw_world_options *options, cw_diags *diags, cw_automaton **out);
/* Automata count their owners. Releasing NULL is harmless. */
cw_automaton *cw_automaton_share(cw_automaton *automaton);
void cw_automaton_release(cw_automaton *automaton);

const cw_rule *cw_automaton_rule(const cw_automaton *automaton);
/* The rule that is applied to the cells as they are stored, which may differ under B0. */
const cw_rule *cw_automaton_stepped_rule(const cw_automaton *automaton);

/* Takes one step of an array of that size without making a world, if the rule allows that.
 * `*is_done` is false if it does not, or if a state is not the rule's. */
cw_status cw_automaton_step_array(const cw_automaton *automaton, cw_rect area, bool wraps,
                                  const uint8_t *states, uint8_t *next, bool *is_done);

#endif
