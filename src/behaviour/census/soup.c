#include "behaviour/census/soup.h"
#include "base/array.h"
#include "base/choices.h"
#include "os/stream.h"
#include <inttypes.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 16 };

/* A flip of an axis takes x to -x or, between two cells, to -1 - x. */
typedef enum { NO_FLIP, ON_CELL, BETWEEN_CELLS } flip;
/* Under DIAGONALS the soup fills two opposite quarters, and another soup the other two. */
typedef enum { MIRRORS, HALF_TURN, QUARTER_TURNS, DIAGONALS } images;

struct cw_soup_symmetry {
    const char *name;
    images kind;
    flip x, y;
    bool is_diagonal; /* the soup itself is symmetric about its main diagonal */
    int rows;
};

static const cw_soup_symmetry symmetries[] = {
    {"C1", MIRRORS, NO_FLIP, NO_FLIP, .rows = SIDE},
    {"C2_1", HALF_TURN, ON_CELL, ON_CELL, .rows = SIDE},
    {"C2_2", HALF_TURN, BETWEEN_CELLS, ON_CELL, .rows = SIDE},
    {"C2_4", HALF_TURN, BETWEEN_CELLS, BETWEEN_CELLS, .rows = SIDE},
    {"C4_1", QUARTER_TURNS, ON_CELL, ON_CELL, .rows = SIDE},
    {"C4_4", QUARTER_TURNS, BETWEEN_CELLS, BETWEEN_CELLS, .rows = SIDE},
    {"D2_+1", MIRRORS, NO_FLIP, ON_CELL, .rows = SIDE},
    {"D2_+2", MIRRORS, NO_FLIP, BETWEEN_CELLS, .rows = SIDE},
    {"D2_x", MIRRORS, NO_FLIP, NO_FLIP, true, SIDE},
    {"D4_+1", MIRRORS, ON_CELL, ON_CELL, .rows = SIDE},
    {"D4_+2", MIRRORS, BETWEEN_CELLS, ON_CELL, .rows = SIDE},
    {"D4_+4", MIRRORS, BETWEEN_CELLS, BETWEEN_CELLS, .rows = SIDE},
    {"D4_x1", DIAGONALS, ON_CELL, ON_CELL, true, SIDE},
    {"D4_x4", DIAGONALS, BETWEEN_CELLS, BETWEEN_CELLS, true, SIDE},
    {"D8_1", MIRRORS, ON_CELL, ON_CELL, true, SIDE},
    {"D8_4", MIRRORS, BETWEEN_CELLS, BETWEEN_CELLS, true, SIDE},
    {"8x32", .rows = 8},
    {"4x64", .rows = 4},
    {"2x128", .rows = 2},
    {"1x256", .rows = 1},
};

cw_status cw_soup_symmetry_named(const char *name, cw_diags *diags,
                                 const cw_soup_symmetry **symmetry)
{
    cw_choices choices = {.suggestion.typed = cw_slice_of(name ? name : symmetries[0].name)};
    for (size_t i = 0; i < CW_COUNT(symmetries); i++) {
        *symmetry = &symmetries[i];
        if (cw_choices_offer(&choices, symmetries[i].name))
            return CW_OK;
    }
    return cw_choices_refuse(&choices, "symmetry", CW_DIAG_USAGE, CW_NOWHERE, diags);
}

const char *cw_soup_symmetry_name(const cw_soup_symmetry *symmetry)
{
    return symmetry->name;
}

cw_status cw_read_soup_recipe(const cw_soup_request *request, cw_legend *legend, cw_diags *diags,
                              cw_soup_recipe *recipe)
{
    *recipe = (cw_soup_recipe){.width = request->width, .height = request->height};
    CW_TRY(cw_soup_symmetry_named(request->symmetry, diags, &recipe->symmetry));
    const cw_soup_symmetry *symmetry = recipe->symmetry;
    if (request->width == 0) {
        recipe->width = SIDE * SIDE / symmetry->rows;
        recipe->height = symmetry->rows;
    } else if (symmetry->rows < SIDE) {
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "the symmetry %s sets the size of its soups, so no other size can be given",
                        symmetry->name);
    } else if (symmetry != symmetries && request->width != request->height) {
        return cw_error(diags, CW_DIAG_USAGE, CW_NOWHERE,
                        "soups with the symmetry %s must be square", symmetry->name);
    } else if (CW_MAX(request->width, request->height) > CW_LONGEST_SOUP_SIDE) {
        return cw_error(diags, CW_DIAG_LIMIT, CW_NOWHERE,
                        "a side of a soup can have at most %d cells", CW_LONGEST_SOUP_SIDE);
    }
    if (!request->weights && request->width == 0)
        return CW_OK;
    return cw_weights_parse(cw_slice_of(request->weights ? request->weights : "0.5"), legend, diags,
                            &recipe->weights);
}

cw_status cw_describe_soups(const cw_soup_recipe *recipe, char **text)
{
    const cw_weights *weights = &recipe->weights;
    cw_text_builder builder;
    *text = NULL;
    if (weights->count == 0)
        return CW_OK;
    CW_TRY(cw_text_begin(&builder));
    fprintf(builder.stream, "%" PRId64 "x%" PRId64 " of ", recipe->width, recipe->height);
    for (unsigned i = 0; i < weights->count; i++)
        cw_fprintf(builder.stream, "%s%u=%.12g", i ? "," : "", weights->states[i],
                   weights->sums[i] - (i ? weights->sums[i - 1] : 0));
    return cw_text_end(&builder, text);
}

static int64_t flipped(int64_t place, flip how)
{
    return how == NO_FLIP ? place : how == ON_CELL ? -place : -1 - place;
}

cw_rect cw_soup_area(const cw_soup_recipe *recipe)
{
    const int64_t x = CW_MIN(flipped(recipe->width - 1, recipe->symmetry->x), 0);
    const int64_t y = CW_MIN(flipped(recipe->height - 1, recipe->symmetry->y), 0);
    return (cw_rect){x, y, recipe->width - x, recipe->height - y};
}

typedef struct {
    const cw_soup_recipe *recipe;
    cw_rect area;
    uint8_t *drawn;  /* the random states, for the recipe's width and height */
    uint8_t *states; /* of the whole area */
} soup;

/* Where images overlap, on an axis, the highest state wins. */
static void set_cell(const soup *self, int64_t x, int64_t y, uint8_t state)
{
    uint8_t *cell = &self->states[(y - self->area.y) * self->area.width + x - self->area.x];
    *cell = CW_MAX(*cell, state);
}

/* Sets the cell x,y of the south-east quarter, and its images in the other three. */
static void set_images(const soup *self, int64_t x, int64_t y)
{
    const cw_soup_symmetry *symmetry = self->recipe->symmetry;
    const int64_t width = self->recipe->width;
    const int64_t other_x = flipped(x, symmetry->x);
    const int64_t other_y = flipped(y, symmetry->y);
    const uint8_t state =
        self->drawn[symmetry->is_diagonal ? CW_MIN(x, y) * width + CW_MAX(x, y) : y * width + x];
    set_cell(self, x, y, state);
    set_cell(self, other_x, other_y, state);
    if (symmetry->kind == QUARTER_TURNS) {
        set_cell(self, other_y, x, state);
        set_cell(self, y, other_x, state);
    } else if (symmetry->kind != HALF_TURN) {
        const uint8_t beside =
            symmetry->kind == DIAGONALS ? self->drawn[CW_MAX(x, y) * width + CW_MIN(x, y)] : state;
        set_cell(self, other_x, y, beside);
        set_cell(self, x, other_y, beside);
    }
}

/* Catagolue's cells are the bits of the digest. Any others are drawn with the digest as the seed.
 */
static void draw_states(const char *text, const cw_weights *weights, uint8_t states[], size_t count)
{
    SHA2_CTX hashing;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Init(&hashing);
    SHA256Update(&hashing, (const uint8_t *)text, strlen(text));
    SHA256Final(digest, &hashing);
    if (weights->count == 0) {
        for (size_t i = 0; i < count; i++)
            states[i] = digest[i / 8] >> (7 - i % 8) & 1;
        return;
    }
    mpz_t seed;
    mpz_init(seed);
    mpz_import(seed, sizeof digest, 1, 1, 0, 0, digest);
    cw_twister twister;
    cw_twister_seed(&twister, seed);
    mpz_clear(seed);
    cw_weights_choose(weights, &twister, states, count);
}

cw_status cw_make_soup(const char *text, const cw_soup_recipe *recipe, cw_cells *cells)
{
    const cw_rect area = cw_soup_area(recipe);
    const size_t count = (size_t)(recipe->width * recipe->height);
    uint8_t *drawn = calloc(count + (size_t)(area.width * area.height), 1);
    if (!drawn)
        return CW_ERR_MEMORY;
    const soup self = {recipe, area, drawn, drawn + count};
    draw_states(text, &recipe->weights, drawn, count);
    for (int64_t y = 0; y < recipe->height; y++)
        for (int64_t x = 0; x < recipe->width; x++)
            set_images(&self, x, y);
    cw_status status = CW_OK;
    for (int64_t row = 0; status == CW_OK && row < area.height; row++)
        status = cw_cells_append(cells, area.x, area.y + row, self.states + row * area.width,
                                 (size_t)area.width);
    free(drawn);
    return status;
}
