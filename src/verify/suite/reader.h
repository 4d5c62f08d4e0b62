/* Turns the nodes of a YAML document into a suite: suite.c reads its outline, and the other
 * files of this folder its values. Each reports a fault and goes on, so that one run finds them
 * all. */
#ifndef CW_VERIFY_SUITE_READER_H
#define CW_VERIFY_SUITE_READER_H

#include "rule/legend.h"
#include "verify/suite/suite.h"

typedef struct {
    const cw_suite *suite;
    cw_diags *diags;
    cw_legend *legend;       /* of the rule of the case that is being read */
    cw_load_options loading; /* for that case */
} cw_suite_reader;

cw_status cw_suite_refuse(const cw_suite_reader *reader, const cw_yaml *node, const char *format,
                          ...) CW_PRINTF(3, 4);

/* Each of these three refuses a node of the wrong kind; `what` names the node in the message. */
cw_status cw_suite_expect(const cw_suite_reader *reader, const cw_yaml *node, yaml_node_type_t type,
                          const char *what);
cw_status cw_suite_expect_text(const cw_suite_reader *reader, const cw_yaml *node,
                               const char *what);
/* Also refuses keys that are repeated, or are not among `keys`. NULL ends those. */
cw_status cw_suite_expect_keys(const cw_suite_reader *reader, const cw_yaml *mapping,
                               const char *what, const char *const keys[]);

/* Refuses a `version` other than the known one. It comes before the other keys are read, because a
 * later version may have keys that this one would refuse. `things` is a plural, for the message. */
cw_status cw_suite_check_version(const cw_suite_reader *reader, const cw_yaml *mapping,
                                 const char *things, int known);

/* A scalar as a source of its own, whose messages point into the suite. */
cw_status cw_suite_inner_source(const cw_suite_reader *reader, const cw_yaml *scalar,
                                cw_source **out);

/* The same for a grid that is written as a list. `*out` is NULL if it has no cells. */
cw_status cw_suite_list_source(const cw_suite_reader *reader, const cw_yaml *list, cw_source **out);

/* Reads a pattern that is written out, the name of a shipped one, or {file: PATH}. With NULL for
 * `wildcards`, `?` has no special meaning. */
cw_status cw_suite_read_pattern(const cw_suite_reader *reader, const cw_yaml *node,
                                cw_loaded *loaded, cw_cells *wildcards);
cw_status cw_suite_read_expectations(const cw_suite_reader *reader, const cw_yaml *mapping,
                                     cw_case *into);

cw_status cw_suite_read_pin(const cw_suite_reader *reader, const cw_yaml *node, cw_rule **pinned);

cw_status cw_suite_read_state(const cw_suite_reader *reader, const cw_yaml *node, uint8_t *state);

cw_status cw_suite_read_map(const cw_suite_reader *reader, const cw_yaml *node,
                            cw_renaming *renaming);
/* Reads a figure into the form that cw_figure_text gives. */
cw_status cw_suite_read_figure(const cw_suite_reader *reader, const cw_yaml *node, unsigned figure,
                               char **text);
cw_status cw_suite_read_window(const cw_suite_reader *reader, const cw_yaml *node, cw_rect *window);
/* Each reads its two keys from the mapping of a case, if the case has them. */
cw_status cw_suite_read_period(const cw_suite_reader *reader, const cw_yaml *mapping,
                               cw_expected_period *into);
cw_status cw_suite_read_transition(const cw_suite_reader *reader, const cw_yaml *mapping,
                                   cw_expected_transition *into);

#endif
