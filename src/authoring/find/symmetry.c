#include "authoring/find/symmetry.h"

#include "base/choices.h"

/* The eight symmetries of the square, in the order of `images`. */
enum {
    SAME = 1 << 0,
    HALF_TURN = 1 << 1,
    QUARTER_TURNS = 3 << 2,
    FLIP_Y = 1 << 4,
    FLIP_X = 1 << 5,
    MAIN_DIAGONAL = 1 << 6,
    OTHER_DIAGONAL = 1 << 7,
    FLIPS = HALF_TURN | FLIP_X | FLIP_Y,
    DIAGONALS = HALF_TURN | MAIN_DIAGONAL | OTHER_DIAGONAL,
};

static const cw_axes images[] = {
    {{1, 0, 0}, {0, 1, 0}},  {{-1, 0, 0}, {0, -1, 0}}, {{0, 1, 0}, {-1, 0, 0}},
    {{0, -1, 0}, {1, 0, 0}}, {{1, 0, 0}, {0, -1, 0}},  {{-1, 0, 0}, {0, 1, 0}},
    {{0, 1, 0}, {1, 0, 0}},  {{0, -1, 0}, {-1, 0, 0}},
};

/* Where the centre is along one axis. Twice its coordinate is even on a cell. */
typedef enum { ON_CELL, BETWEEN_CELLS, ANYWHERE } centring;

typedef struct {
    const char *name;
    unsigned members; /* other than SAME */
    centring x, y;
} named_group;

static const named_group named_groups[] = {
    {"C1", 0, ANYWHERE, ANYWHERE},
    {"C2_1", HALF_TURN, ON_CELL, ON_CELL},
    {"C2_2", HALF_TURN, BETWEEN_CELLS, ON_CELL},
    {"C2_4", HALF_TURN, BETWEEN_CELLS, BETWEEN_CELLS},
    {"C4_1", HALF_TURN | QUARTER_TURNS, ON_CELL, ON_CELL},
    {"C4_4", HALF_TURN | QUARTER_TURNS, BETWEEN_CELLS, BETWEEN_CELLS},
    {"D2_+1", FLIP_Y, ANYWHERE, ON_CELL},
    {"D2_+2", FLIP_Y, ANYWHERE, BETWEEN_CELLS},
    {"D2_x", MAIN_DIAGONAL, ANYWHERE, ANYWHERE},
    {"D4_+1", FLIPS, ON_CELL, ON_CELL},
    {"D4_+2", FLIPS, BETWEEN_CELLS, ON_CELL},
    {"D4_+4", FLIPS, BETWEEN_CELLS, BETWEEN_CELLS},
    {"D4_x1", DIAGONALS, ON_CELL, ON_CELL},
    {"D4_x4", DIAGONALS, BETWEEN_CELLS, BETWEEN_CELLS},
    {"D8_1", FLIPS | DIAGONALS | QUARTER_TURNS, ON_CELL, ON_CELL},
    {"D8_4", FLIPS | DIAGONALS | QUARTER_TURNS, BETWEEN_CELLS, BETWEEN_CELLS},
};

static int64_t twice_centre(int64_t first, int64_t length, centring where)
{
    const int64_t middle = 2 * first + length - 1;
    return where == ANYWHERE || (middle & 1) == (where == BETWEEN_CELLS) ? middle : middle - 1;
}

static cw_point_group place_group(named_group chosen, bool turned, cw_rect box)
{
    if (turned) {
        const unsigned members = chosen.members;
        chosen = (named_group){chosen.name,
                               members == FLIP_Y          ? FLIP_X
                               : members == MAIN_DIAGONAL ? OTHER_DIAGONAL
                                                          : members,
                               chosen.y, chosen.x};
    }
    cw_point_group placed = {.twice_x = twice_centre(box.x, box.width, chosen.x),
                             .twice_y = twice_centre(box.y, box.height, chosen.y)};
    /* A diagonal must pass through the centres of cells. The longer side has room to give way. */
    if (chosen.members & (MAIN_DIAGONAL | OTHER_DIAGONAL) && (placed.twice_x ^ placed.twice_y) & 1)
        --*(box.width > box.height ? &placed.twice_x : &placed.twice_y);
    for (size_t i = 0; i < CW_COUNT(images); i++)
        if ((chosen.members | SAME) >> i & 1)
            placed.images.items[placed.images.count++] = images[i];
    return placed;
}

cw_status cw_point_group_named(const char *name, bool turned, cw_rect box, cw_diags *diags,
                               cw_point_group *group)
{
    cw_choices choices = {.suggestion.typed = cw_slice_of(name ? name : named_groups[0].name)};
    for (size_t i = 0; i < CW_COUNT(named_groups); i++) {
        if (cw_choices_offer(&choices, named_groups[i].name)) {
            *group = place_group(named_groups[i], turned, box);
            return CW_OK;
        }
    }
    return cw_choices_refuse(&choices, "symmetry", CW_DIAG_USAGE, CW_NOWHERE, diags);
}

bool cw_symmetries_have(const cw_symmetries *symmetries, cw_axes axes)
{
    for (const cw_axes *each = symmetries->items; each < symmetries->items + symmetries->count;
         each++)
        if (each->east.dx == axes.east.dx && each->east.dy == axes.east.dy &&
            each->south.dx == axes.south.dx && each->south.dy == axes.south.dy)
            return true;
    return false;
}

bool cw_point_group_are_same(const cw_point_group *a, const cw_point_group *b)
{
    return a->twice_x == b->twice_x && a->twice_y == b->twice_y &&
           cw_symmetries_have(&a->images, b->images.items[b->images.count - 1]);
}

bool cw_symmetries_keep(const cw_symmetries *symmetries, int64_t dx, int64_t dy)
{
    for (size_t i = 0; i < symmetries->count; i++) {
        const cw_point image = cw_point_along((cw_point){dx, dy, 0}, symmetries->items[i]);
        if (image.x != dx || image.y != dy)
            return false;
    }
    return true;
}

cw_point cw_point_group_image(const cw_point_group *group, size_t number, cw_point cell)
{
    const cw_point from_centre = {2 * cell.x - group->twice_x, 2 * cell.y - group->twice_y, 0};
    const cw_point image = cw_point_along(from_centre, group->images.items[number]);
    return (cw_point){(image.x + group->twice_x) / 2, (image.y + group->twice_y) / 2, 0};
}

cw_sat_board cw_sat_board_of_symmetric(cw_formula *formula, const cw_space *space, cw_rect area,
                                       const cw_states *states, const cw_point_group *group)
{
    const cw_sat_board board = cw_sat_board_of_dead(formula, space, area);
    for (size_t i = 0; i < cw_rect_area(board.area); i++) {
        const cw_point cell = cw_nth_cell(area, i);
        cw_point first = cell;
        bool can_live = true;
        for (size_t number = 0; number < group->images.count; number++) {
            const cw_point image = cw_point_group_image(group, number, cell);
            can_live &=
                cw_rect_has(area, image.x, image.y) && !cw_is_off_map(space, image.x, image.y);
            if (image.y < first.y || (image.y == first.y && image.x < first.x))
                first = image;
        }
        if (can_live)
            board.cells[i] = first.x == cell.x && first.y == cell.y
                                 ? cw_unknown_among(formula, states)
                                 : cw_sat_board_at(&board, first.x, first.y);
        else if (!cw_states_has(states, 0) && !cw_is_off_map(space, cell.x, cell.y))
            cw_formula_end(formula); /* an empty clause, which cannot be true */
    }
    return board;
}
