/* The neighbourhoods of blocks and triangles, and their symmetries. */
#include "base/array.h"
#include "base/choices.h"
#include "rule/kinds.h"
#include "rule/tiled/tiled.h"

const cw_tiled_layout *cw_tiled_layout_named(cw_slice name)
{
    static const cw_tiled_layout layouts[] = {
        {"Margolus", CW_CORNERS, CW_CORNERS, 2, {0, 3}},
        {"square4_figure8v", CW_CORNERS, CW_CORNERS, 4, {0, 3, 2, 1}},
        {"square4_figure8h", CW_CORNERS, CW_CORNERS, 4, {0, 3, 1, 2}},
        {"square4_cyclic", CW_CORNERS, CW_CORNERS, 4, {0, 2, 3, 1}},
        {"triangularVonNeumann", 4, 1, 1, {0}},
        {"triangularMoore", CW_MAX_INPUTS, 1, 1, {0}},
    };
    for (size_t i = 0; i < CW_COUNT(layouts); i++)
        if (cw_slice_resembles(name, layouts[i].name))
            return &layouts[i];
    return NULL;
}

cw_offset cw_tiled_offset(const cw_tiled_layout *layout, unsigned role, unsigned input)
{
    static const int16_t pointing_up[CW_MAX_INPUTS][2] = {
        {0, 0},  {1, 0},  {0, 1},  {-1, 0},  {2, 0},  {2, 1}, {1, 1},
        {-1, 1}, {-2, 1}, {-2, 0}, {-1, -1}, {0, -1}, {1, -1}};
    if (layout->outputs == CW_CORNERS)
        return (cw_offset){(int16_t)((int)input % 2 - (int)role % 2),
                           (int16_t)((int)input / 2 - (int)role / 2), 1};
    const int sign = role ? 1 : -1;
    return (cw_offset){(int16_t)(sign * pointing_up[input][0]),
                       (int16_t)(sign * pointing_up[input][1]), 1};
}

/* The matcher asks a symmetry only whether it permutes; all else is in the images. */
static const cw_symmetry by_images = {.name = "listed"};
static const cw_symmetry by_any_order = {"permute", .permute = true};

/* Each image says which entry lands on each corner. Their order matters, since they move the
 * outputs too. */
static void set_block_symmetry(cw_table *table, cw_choices *choices)
{
    static const struct {
        const char *name, *images;
    } symmetries[] = {
        {"none", "0123"},
        {"reflect_horizontal", "0123 1032"},
        {"reflect_vertical", "0123 2301"},
        {"rotate4", "0123 2031 3210 1302"},
        {"rotate4reflect", "0123 2031 3210 1302 1032 0213 2301 3120"},
        {"permute", "0123 0132 0213 0231 0312 0321 1023 1032 1203 1230 1302 1320 "
                    "2013 2031 2103 2130 2301 2310 3012 3021 3102 3120 3201 3210"},
    };
    table->symmetry = &by_images;
    table->lacks_centre = true;
    for (size_t i = 0; i < CW_COUNT(symmetries); i++) {
        if (!cw_choices_offer(choices, symmetries[i].name))
            continue;
        cw_slice image;
        for (cw_slice rest = cw_slice_of(symmetries[i].images); cw_take_word(&rest, &image);
             table->image_count++)
            for (unsigned place = 0; place < CW_CORNERS; place++)
                table->images[table->image_count].input_of[image.at[place] - '0'] = (uint8_t)place;
    }
}

/* A rotation moves the three neighbours at the edges by one place, and the nine at the corners by
 * three. */
static void set_triangle_symmetry(cw_table *table, cw_choices *choices)
{
    enum { EDGES = 3, CORNERS = 9 };
    const bool is_plain = cw_choices_offer(choices, "none");
    const bool rotates = cw_choices_offer(choices, "rotate");
    const bool reflects = cw_choices_offer(choices, "rotate_reflect");
    const bool permutes = cw_choices_offer(choices, "permute");
    table->symmetry = permutes ? &by_any_order : &by_images;
    table->image_count = reflects ? 2 * EDGES : rotates ? EDGES : is_plain || permutes;
    for (unsigned image = 0; image < table->image_count; image++) {
        const bool mirrors = image >= EDGES;
        uint8_t *input_of = table->images[image].input_of;
        for (unsigned i = 0; i < EDGES; i++)
            input_of[1 + ((mirrors ? EDGES - i : i) + image) % EDGES] = (uint8_t)(1 + i);
        for (unsigned i = 0; i < CORNERS; i++)
            input_of[1 + EDGES + ((mirrors ? CORNERS - 1 - i : i) + EDGES * image) % CORNERS] =
                (uint8_t)(1 + EDGES + i);
    }
}

cw_status cw_tiled_set_symmetry(cw_table *table, cw_place name, cw_diags *diags)
{
    cw_choices choices = {.suggestion.typed = cw_slice_trim(name.text)};
    (table->layout->outputs == CW_CORNERS ? set_block_symmetry : set_triangle_symmetry)(table,
                                                                                        &choices);
    return table->image_count > 0
               ? CW_OK
               : cw_choices_refuse(&choices, "symmetry", CW_DIAG_BAD_SETTING, name, diags);
}

cw_offset cw_triangle_table_offset(unsigned input)
{
    return cw_tiled_offset(cw_tiled_layout_named(cw_slice_of("triangularMoore")), 0, input);
}
