#include "engine/tiles/tile_map.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/map.h"

enum { FIRST_BUCKETS = 64, ROW_OVERRUN = CW_TILE_ALIGNMENT };

cw_status cw_tile_map_init(cw_tile_map *map, cw_engine_setup *setup, const cw_layout *layout)
{
    *map =
        (cw_tile_map){setup, .layout = layout, .shape = cw_tile_shape_for(&setup->plan->kernels[0]),
                      .grid = cw_grid_rect(&setup->grid)};
    map->plane_bytes = cw_round_up(map->shape->height * map->shape->row_bytes, CW_TILE_ALIGNMENT);
    map->buffer_bytes = layout->planes * map->plane_bytes;
    map->tile_bytes = sizeof(cw_tile) + 2 * map->buffer_bytes + ROW_OVERRUN;
    map->nothing = cw_allocate_lines(map->tile_bytes);
    map->buckets = calloc(FIRST_BUCKETS, sizeof(cw_tile *));
    map->bucket_count = map->buckets ? FIRST_BUCKETS : 0;
    return map->nothing && map->buckets ? CW_OK : CW_ERR_MEMORY;
}

void cw_tile_map_clear(cw_tile_map *map)
{
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (cw_tile *next, *tile = map->buckets[i]; tile; tile = next) {
            next = tile->next_in_bucket;
            free(tile);
        }
    }
    free(map->buckets);
    free(map->nothing);
    *map = (cw_tile_map){0};
}

static int64_t divide_down(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

cw_tile_place cw_tile_place_of(const cw_tile_map *map, int64_t x, int64_t y)
{
    return (cw_tile_place){divide_down(x, map->shape->width), divide_down(y, map->shape->height)};
}

cw_rect cw_tile_rect(const cw_tile_map *map, cw_tile_place place)
{
    const cw_tile_shape *shape = map->shape;
    return (cw_rect){place.column * shape->width, place.row * shape->height, shape->width,
                     shape->height};
}

cw_slices cw_tile_slice_of(const cw_tile_map *map, cw_tile_place place, int64_t y)
{
    return UINT64_C(2) << (unsigned)(y - place.row * map->shape->height) / map->shape->margin;
}

cw_rect cw_slice_rect(const cw_tile_map *map, cw_tile_place place, cw_slices slices)
{
    const int64_t rows = map->shape->margin;
    const cw_rect tile = cw_tile_rect(map, place);
    return (cw_rect){tile.x, tile.y + (__builtin_ctzll(slices) - 1) * rows, tile.width, rows};
}

/* The link to the tile at that place or, if there is none, the NULL link that ends its bucket. */
static cw_tile **link_to(const cw_tile_map *map, cw_tile_place place)
{
    const uint64_t hash =
        cw_hash_word(cw_hash_word(0, (uint64_t)place.column), (uint64_t)place.row);
    cw_tile **link = &map->buckets[hash & (map->bucket_count - 1)];
    while (*link && ((*link)->place.column != place.column || (*link)->place.row != place.row))
        link = &(*link)->next_in_bucket;
    return link;
}

cw_tile *cw_tile_map_find(const cw_tile_map *map, cw_tile_place place)
{
    cw_tile *tile = *link_to(map, place);
    return tile ? tile : map->nothing;
}

static cw_status grow(cw_tile_map *map)
{
    cw_tile **old = map->buckets;
    cw_tile **larger = calloc(2 * map->bucket_count, sizeof(cw_tile *));
    if (!larger)
        return CW_ERR_MEMORY;
    map->buckets = larger;
    map->bucket_count *= 2;
    for (size_t i = 0; i < map->bucket_count / 2; i++) {
        for (cw_tile *next, *tile = old[i]; tile; tile = next) {
            next = tile->next_in_bucket;
            tile->next_in_bucket = NULL;
            *link_to(map, tile->place) = tile;
        }
    }
    free(old);
    return CW_OK;
}

cw_status cw_tile_map_add(cw_tile_map *map, cw_tile_place place, cw_tile **out)
{
    if (map->tile_count >= map->bucket_count)
        CW_TRY(grow(map));
    cw_tile **link = link_to(map, place);
    *out = *link;
    if (*link)
        return CW_OK;
    CW_TRY(cw_engine_hold(map->setup, (map->tile_count + 1) * map->tile_bytes + map->other_memory));
    cw_tile *tile = cw_allocate_lines(map->tile_bytes);
    if (!tile)
        return CW_ERR_MEMORY;
    *out = *link = tile;
    map->tile_count++;
    tile->place = place;
    tile->on_border = !cw_rect_covers(map->grid, cw_rect_grown(cw_tile_rect(map, place), 1));
    for (int way = 0; way < CW_TILE_WAYS; way++) {
        tile->around[way] = cw_tile_map_find(
            map, (cw_tile_place){place.column + way % 3 - 1, place.row + way / 3 - 1});
        tile->around[way]->around[CW_TILE_SE - way] = tile;
    }
    return CW_OK;
}

cw_changes cw_tile_live_slices(const cw_tile_map *map, const cw_tile *tile)
{
    cw_changes live = {0};
    for (cw_slices left = tile->used; left; left &= left - 1) {
        const uint8_t *slice =
            tile->cells + (size_t)(__builtin_ctzll(left) - 1) * map->shape->slice_bytes;
        for (size_t plane = 0; plane < 2 * (size_t)map->layout->planes; plane++) {
            const uint32_t sides = map->shape->sides_of(slice + plane * map->plane_bytes);
            cw_changes_add(&live, left & -left, sides);
        }
    }
    return live;
}

void cw_tile_map_prune(cw_tile_map *map)
{
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (cw_tile *tile, **link = &map->buckets[i]; (tile = *link) != NULL;) {
            tile->used = cw_tile_live_slices(map, tile).any;
            if (tile->awake || tile->used) {
                link = &tile->next_in_bucket;
                continue;
            }
            for (int way = 0; way < CW_TILE_WAYS; way++)
                tile->around[way]->around[CW_TILE_SE - way] = map->nothing;
            *link = tile->next_in_bucket;
            map->tile_count--;
            free(tile);
        }
    }
}

static int in_reading_order(const void *first, const void *second)
{
    const cw_tile_place a = (*(cw_tile *const *)first)->place;
    const cw_tile_place b = (*(cw_tile *const *)second)->place;
    if (a.row != b.row)
        return a.row < b.row ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

cw_status cw_tile_map_list(const cw_tile_map *map, cw_tile ***tiles)
{
    cw_tile **end = *tiles = calloc(map->tile_count + 1, sizeof(cw_tile *));
    for (size_t i = 0; end && i < map->bucket_count; i++)
        for (cw_tile *tile = map->buckets[i]; tile; tile = tile->next_in_bucket)
            *end++ = tile;
    if (end)
        qsort(*tiles, map->tile_count, sizeof(cw_tile *), in_reading_order);
    return end ? CW_OK : CW_ERR_MEMORY;
}

static cw_row row_of(const cw_tile_map *map, cw_tile *tile, unsigned buffer, int64_t y_in_tile)
{
    return (cw_row){tile->cells + buffer * map->buffer_bytes +
                        (size_t)y_in_tile * map->shape->row_bytes,
                    map->plane_bytes};
}

uint8_t cw_tile_map_state(const cw_tile_map *map, unsigned buffer, int64_t x, int64_t y)
{
    const cw_tile_place place = cw_tile_place_of(map, x, y);
    const cw_rect rect = cw_tile_rect(map, place);
    return cw_layout_state(map->layout,
                           row_of(map, cw_tile_map_find(map, place), buffer, y - rect.y),
                           (size_t)(x - rect.x) + map->shape->margin);
}

static cw_status write_strip(cw_tile_map *map, unsigned buffer, cw_rect strip,
                             const uint8_t *states)
{
    cw_tile *tile = map->nothing;
    for (cw_tile_place place = cw_tile_place_of(map, strip.x, strip.y);
         place.column * map->shape->width < strip.x + strip.width; place.column++) {
        const cw_rect rect = cw_tile_rect(map, place);
        const cw_rect part = cw_rect_overlap(rect, strip);
        tile = tile == map->nothing ? tile : tile->around[CW_TILE_E];
        CW_TRY(tile == map->nothing ? cw_tile_map_add(map, place, &tile) : CW_OK);
        tile->used |= cw_tile_slice_of(map, place, strip.y);
        cw_layout_put(map->layout, row_of(map, tile, buffer, part.y - rect.y),
                      (size_t)(part.x - rect.x) + map->shape->margin, states + (part.x - strip.x),
                      (size_t)part.width);
    }
    return CW_OK;
}

cw_status cw_tile_map_write(cw_tile_map *map, unsigned buffer, const cw_cells *cells)
{
    for (size_t i = 0; i < cells->strip_count; i++) {
        CW_TRY(cw_engine_poll_row(map->setup, cells->strips[i].length));
        CW_TRY(write_strip(map, buffer, cw_strip_rect(&cells->strips[i]),
                           cw_strip_states(cells, &cells->strips[i])));
    }
    return CW_OK;
}

static bool is_dead(const cw_tile_map *map, cw_row row)
{
    uint32_t any = 0;
    for (unsigned plane = 0; plane < map->layout->planes; plane++) {
        for (size_t at = 0; at < map->shape->row_bytes; at += sizeof any) {
            uint32_t cells;
            memcpy(&cells, row.start + plane * row.plane_bytes + at, sizeof cells);
            any |= cells;
        }
    }
    return any == 0;
}

/* Reads one row of tiles. */
static cw_status read_tiles(const cw_tile_map *map, unsigned buffer, cw_tile *const tiles[],
                            size_t count, cw_cells *cells)
{
    const cw_tile_shape *shape = map->shape;
    cw_slices in_any = 0;
    for (size_t i = 0; i < count; i++)
        in_any |= tiles[i]->used;
    for (; in_any; in_any &= in_any - 1) {
        const int64_t top = (__builtin_ctzll(in_any) - 1) * (int64_t)shape->margin;
        for (int64_t y = top; y < top + shape->margin; y++) {
            CW_TRY(cw_engine_poll_row(map->setup, count * shape->width));
            for (size_t i = 0; i < count; i++) {
                if (!(tiles[i]->used & in_any & -in_any) ||
                    is_dead(map, row_of(map, tiles[i], buffer, y)))
                    continue;
                uint8_t states[CW_WINDOW_WIDTH];
                const cw_rect rect = cw_tile_rect(map, tiles[i]->place);
                cw_layout_get(map->layout, row_of(map, tiles[i], buffer, y), shape->margin, states,
                              shape->width);
                CW_TRY(cw_cells_append(cells, rect.x, rect.y + y, states, shape->width));
            }
        }
    }
    return CW_OK;
}

cw_status cw_tile_map_read(const cw_tile_map *map, unsigned buffer, cw_cells *cells)
{
    cw_tile **tiles;
    CW_TRY(cw_tile_map_list(map, &tiles));
    cw_status status = CW_OK;
    for (size_t end = 0, first = 0; status == CW_OK && first < map->tile_count; first = end) {
        while (end < map->tile_count && tiles[end]->place.row == tiles[first]->place.row)
            end++;
        status = read_tiles(map, buffer, tiles + first, end - first, cells);
    }
    free(tiles);
    return status;
}

void cw_tile_map_count(const cw_tile_map *map, unsigned buffer, uint64_t counts[CW_MAX_STATES])
{
    const cw_tile_shape *shape = map->shape;
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (cw_tile *tile = map->buckets[i]; tile; tile = tile->next_in_bucket) {
            if (!tile->used)
                continue;
            const int64_t first = __builtin_ctzll(tile->used) - 1;
            const int64_t end = 63 - __builtin_clzll(tile->used);
            cw_layout_headcount(map->layout, row_of(map, tile, buffer, first * shape->margin),
                                (size_t)(end - first) * shape->slice_bytes, UINT8_MAX, counts);
        }
    }
}
