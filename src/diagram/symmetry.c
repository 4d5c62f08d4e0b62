#include "diagram/symmetry.h"

#include "diagram/region.h"

#define PROOF_BUDGET UINT64_C(100000000)

typedef struct {
    const cw_diagram *diagram;
    cw_node root;
    const cw_neighborhood *neighborhood;
    cw_watcher watcher;
    cw_status status;
} subject;

/* Picks a random block that leads deep into the diagram, where a sparse table's lines are. */
static void pick_block(const subject *self, uint64_t *random, uint8_t cells[CW_CELLS])
{
    enum { TRIES = 8 };
    cw_node node = self->root;
    for (unsigned cell = 0; cell < CW_CELLS; cell++) {
        cw_node child = node;
        for (int try = 0; try < TRIES && (try == 0 || cw_is_leaf(child)); try++) {
            *random = cw_hash_word(*random, 1);
            cells[cell] = (uint8_t)(*random % self->diagram->n_states);
            child = cw_diagram_child(self->diagram, node, cell, cells[cell]);
        }
        node = child;
    }
}

/* A proof rebuilds the diagram with its cells moved, which can be slow; so try examples first. */
static bool has_counter_example(const subject *self, const uint8_t moved_to[CW_CELLS])
{
    enum { SAMPLES = 1000 };
    uint64_t random = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        uint8_t cells[CW_CELLS];
        uint8_t moved[CW_CELLS];
        pick_block(self, &random, cells);
        for (unsigned cell = 0; cell < CW_CELLS; cell++)
            moved[moved_to[cell]] = cells[cell];
        if (cw_diagram_follow(self->diagram, self->root, cells) !=
            cw_diagram_follow(self->diagram, self->root, moved))
            return true;
    }
    return false;
}

static bool is_proved(subject *self, const uint8_t moved_to[CW_CELLS])
{
    cw_diagram scratch;
    cw_diagram_init(&scratch, self->diagram->n_states, PROOF_BUDGET);
    scratch.watcher = self->watcher;
    const cw_node plain =
        cw_diagram_translate(&scratch, self->diagram, self->root, &(cw_translation){0});
    const cw_node moved = cw_diagram_translate(&scratch, self->diagram, self->root,
                                               &(cw_translation){.cells = moved_to});
    if (scratch.status != CW_ERR_LIMIT)
        self->status = cw_worse(self->status, scratch.status);
    cw_diagram_clear(&scratch);
    return scratch.status == CW_OK && plain == moved;
}

bool cw_symmetry_moves_cells(const cw_symmetry *symmetry, const cw_neighborhood *neighborhood,
                             cw_symmetry_move kind, uint8_t moved_to[CW_CELLS])
{
    const uint8_t *ring = neighborhood->cells + 1;
    const unsigned size = neighborhood->size - 1;
    const unsigned shift = symmetry->permute ? 1 : symmetry->shift;
    for (unsigned cell = 0; cell < CW_CELLS; cell++)
        moved_to[cell] = (uint8_t)cell;
    for (unsigned i = 0; i < size; i++)
        moved_to[ring[i]] = ring[kind == CW_MOVE_TURN     ? (i + shift) % size
                                 : kind == CW_MOVE_MIRROR ? (size - i) % size
                                 : i < 2                  ? 1 - i
                                                          : i];
    return kind == CW_MOVE_TURN     ? shift > 0
           : kind == CW_MOVE_MIRROR ? symmetry->mirror
                                    : symmetry->permute;
}

static bool has_symmetry(subject *self, const cw_symmetry *symmetry)
{
    uint8_t moved_to[CW_CELLS];
    for (cw_symmetry_move kind = CW_MOVE_TURN; kind < CW_SYMMETRY_MOVES; kind++)
        if (cw_symmetry_moves_cells(symmetry, self->neighborhood, kind, moved_to) &&
            has_counter_example(self, moved_to))
            return false;
    for (cw_symmetry_move kind = CW_MOVE_TURN; kind < CW_SYMMETRY_MOVES; kind++)
        if (cw_symmetry_moves_cells(symmetry, self->neighborhood, kind, moved_to) &&
            !is_proved(self, moved_to))
            return false;
    return true;
}

cw_status cw_largest_symmetry(const cw_diagram *diagram, cw_node root,
                              const cw_neighborhood *neighborhood, cw_watcher watcher,
                              const cw_symmetry **largest)
{
    subject self = {diagram, root, neighborhood, watcher, CW_OK};
    *largest = neighborhood->symmetries;
    while ((*largest)[1].name)
        ++*largest;
    while (self.status == CW_OK && !has_symmetry(&self, *largest))
        --*largest;
    return self.status;
}
