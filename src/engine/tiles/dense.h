/* A whole finite grid as an array, which is how every engine that steps all its cells holds them.
 * Such an engine says where the cells lie and how to step them, and the rest is done here. */
#ifndef CW_ENGINE_TILES_DENSE_H
#define CW_ENGINE_TILES_DENSE_H

#include "engine/threads.h"
#include "os/memory.h"

/* Within a plane. */
typedef struct {
    size_t byte;
    unsigned bit;
} cw_spot;

/* The first member of the engine's state. */
typedef struct cw_dense {
    cw_engine_setup *setup;
    const cw_layout *layout;
    cw_rect area;
    size_t width, height;

    /* A byte has `across` cells of a row. If that is 1 and cells are bits, each bit belongs to
     * another band of `band_rows` rows. Otherwise one band has all the rows. */
    size_t across, band_rows;
    size_t first_row, first_column; /* of the grid; ghost cells come before them */
    size_t row_bytes, plane_bytes;
    uint8_t *now, *next; /* the first plane of this generation, and of the one to come */
    uint8_t *mask;       /* one more plane, or NULL */
    cw_pages memory[2];

    /* For each ghost, its bit in a plane and that of the cell which it stands for. There are none
     * on a plane or a straight torus, which have a faster way. */
    size_t (*copies)[2];
    size_t copy_count;

    cw_threads team;
    cw_threads_job *step;                           /* writes `next` */
    size_t parts;                                   /* of that job */
    void (*join_ends)(const struct cw_dense *self); /* renews the ghosts that the job does not */
} cw_dense;

/* Sets the first five members, and gives the array one band, with no ghosts and no padding. */
void cw_dense_init(cw_dense *self, cw_engine_setup *setup, const cw_layout *layout);
/* For an array with a ring of ghosts: makes the buffers, the mask and the copies. Each buffer
 * starts `lead` bytes after a line of the cache. */
cw_status cw_dense_allocate(cw_dense *self, size_t lead);
cw_status cw_dense_load(const cw_dense *self, const cw_cells *cells);
cw_spot cw_dense_spot(const cw_dense *self, int64_t x, int64_t y);
/* Renews the ghosts of `now` that are left once its rows are finished. */
void cw_dense_join(const cw_dense *self);

static inline cw_workload cw_dense_workload(const cw_dense *self, uint64_t steps)
{
    return (cw_workload){self->parts, (double)cw_rect_area(self->area), steps};
}

/* Masks rows that have been stepped, and renews the ghosts at their ends on a plane or a straight
 * torus. The byte that holds the original is shifted onto the ghost, and its other cells land in
 * the padding. `across` is the array's own, and a constant where that saves time. */
static inline void cw_dense_finish_rows(const cw_dense *self, uint8_t *cells, size_t first_row,
                                        size_t rows, size_t across)
{
    const size_t row_bytes = self->row_bytes;
    const size_t east = across + self->width;
    const size_t last_byte = (east - 1) / across;
    const size_t east_byte = east / across;
    /* The shifts are done by multiplying, so that a factor of 0 gives a plane its dead ghosts. */
    const unsigned joined = self->setup->grid.topology == CW_TORUS;
    const unsigned to_west = joined << (across - 1 - (east - 1) % across);
    const unsigned to_east = joined << east % across;
    const unsigned in_grid = (1U << east % across) - 1;
    for (unsigned plane = 0; plane < self->layout->planes; plane++) {
        uint8_t *row = cells + plane * self->plane_bytes + first_row * row_bytes;
        if (self->mask)
            self->setup->plan->instruction_set->mask(row, self->mask + first_row * row_bytes,
                                                     rows * row_bytes);
        if (self->copies)
            continue;
        for (const uint8_t *end = row + rows * row_bytes; row < end; row += row_bytes) {
            row[0] = (uint8_t)(row[last_byte] * to_west);
            row[east_byte] = (uint8_t)((row[east_byte] & in_grid) | row[1] * to_east);
        }
    }
}

/* As cw_engine has them. */
cw_status cw_dense_advance(void *context, uint64_t steps);
cw_status cw_dense_read(void *context, cw_pattern *pattern);
void cw_dense_count(const void *context, uint64_t counts[CW_MAX_STATES]);
void cw_dense_clear(void *context);

#endif
