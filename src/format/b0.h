/* The two ways to hold cells under B0. Golly's formats have them inverted while the background is
 * alive, which keeps a pattern finite. Matrices, rasters and maps have the true cells. The
 * pattern's traits must be known. */
#ifndef CW_FORMAT_B0_H
#define CW_FORMAT_B0_H

#include "format/format.h"

/* What a run is asked to do under B0. */
typedef enum {
    CW_B0_AS_HELD,     /* keep the pattern's convention where the grid allows */
    CW_B0_AS_WRITTEN,  /* take the cells for the true ones, whatever the pattern says */
    CW_B0_AS_IN_GOLLY, /* change true cells to Golly's convention */
} cw_b0_choice;

/* Puts the pattern into the convention in which it is to be run. */
cw_status cw_choose_b0_convention(cw_pattern *pattern, cw_b0_choice choice, cw_diags *diags);
/* The rule that steps cells as they are held at that moment. */
const cw_rule *cw_rule_for_cells(const cw_rule *rule, const cw_moment *moment);

/* Whether the pattern's cells are, in its present generation, the inverse of the true ones. */
bool cw_is_inverted(const cw_pattern *pattern);
/* The same for cells that the rule has taken that many steps on from the moment. */
bool cw_is_inverted_after(const cw_rule *rule, const cw_moment *moment, uint64_t steps);
/* The one that follows Golly's convention while the other has the true cells, or NULL. */
const cw_pattern *cw_alone_in_golly_convention(const cw_pattern *first, const cw_pattern *second);
/* Converts the cells to the true ones if `literal`, and otherwise to Golly's convention. On a grid
 * that is not finite, all beyond the frame is taken to be the background. */
cw_status cw_set_b0_convention(cw_pattern *pattern, bool literal, cw_diags *diags);
/* Copies an area as it truly is, whichever way the pattern holds its cells. */
cw_status cw_copy_true_cells(const cw_pattern *pattern, cw_rect area, uint8_t states[]);
/* Turns the true states of an area into those that the pattern would hold, or the other way. */
void cw_translate_area(const cw_pattern *pattern, cw_rect area, uint8_t states[]);

/* Readies a piece to be put into a pattern at that moment: in the same convention, and at the same
 * point of its rule's `period`. Under blocks that alternate, a piece that is one generation off can
 * be moved by 1,1 instead, and `*shifts` asks for that. Any other difference is refused. */
cw_status cw_match_moment(cw_pattern *piece, unsigned long period, const cw_moment *moment,
                          cw_diags *diags, bool *shifts);

/* If the rule is a string with B0, notes that a rule file which is equal to it still runs Golly's
 * formats in another way. */
void cw_note_b0_of_string(const cw_rule *rule, cw_diags *diags);

/* ---- Reading and writing. ---- */

/* Takes the cells, unchanged, to be in the convention of the format. */
void cw_adopt_convention_of(const cw_format *format, cw_pattern *pattern);
/* Whether saving needs the traits of the pattern's rule, which may be slow to find. */
bool cw_holdings_depend_on_rule(const cw_format *format, const cw_pattern *pattern);
/* A format may hold other cells than the pattern does. The second function changes them, in a copy
 * that is only to be written. */
bool cw_format_changes_cells(const cw_format *format, const cw_pattern *pattern);
cw_status cw_change_cells_for(const cw_format *format, cw_pattern *pattern, cw_diags *diags);
/* What a file must hold for a run to go on in the pattern's convention. */
cw_holdings cw_b0_needs(const cw_pattern *pattern);
/* The comment that tells true cells in one of Golly's formats; NULL if the pattern needs none. */
const char *cw_b0_remark(const cw_pattern *pattern);
/* Whether the comment is that one. If so, the cells are marked as the true ones. */
bool cw_read_b0_remark(cw_slice comment, cw_pattern *pattern);

#endif
