/* An engine holds the cells of one pattern in a form of its own, and takes them on by generations.
 *
 * Each describes itself in a cw_engine: what it needs of the rule and the space, and what a cell
 * costs it. simulation.h checks what is asked, and chooses among the engines by those descriptions;
 * an engine itself only creates, advances and reads. */
#ifndef CW_ENGINE_ENGINE_H
#define CW_ENGINE_ENGINE_H

#include "base/watcher.h"
#include "kernel/plan.h"
#include "pattern/pattern.h"

/* What is true of a rule in a space. Of the first four, at most one is. */
enum {
    CW_BLOCK_KERNEL = 1 << 0, /* a kernel for the 3x3 block gives the next states */
    CW_WIDE_KERNEL = 1 << 1,  /* `sums` or the general kernel gives them (kernel/area.h) */
    CW_ROW_BY_ROW = 1 << 2,   /* a generation writes one row from the row before */
    CW_GRAPH = 1 << 3,        /* the cells have lists of neighbours in place of a grid's */
    CW_EDGES = 1 << 4,
    CW_ODD_EDGES = 1 << 5, /* the grid has edges, and is neither a plane nor a finite plain torus */
    CW_FITS_ARRAY = 1 << 6, /* the grid is finite, and small enough to be stepped in full */
    CW_MASK = 1 << 7,
    CW_BACKGROUND_CHANGES = 1 << 8, /* empty space comes to life, so the grid must fit an array */
    CW_VARIES_IN_TIME = 1 << 9,     /* the same cells can have other futures at other times */
};

/* The first cell in reading order to which the rule gives no state. All zero is none. */
typedef struct {
    bool is_found;
    int64_t x, y;
} cw_first_fault;

static inline void cw_fault_note(cw_first_fault *fault, int64_t x, int64_t y)
{
    if (!fault->is_found || y < fault->y || (y == fault->y && x < fault->x))
        *fault = (cw_first_fault){true, x, y};
}

typedef struct {
    unsigned threads;    /* the most that were used */
    size_t memory;       /* the most bytes of cells and workspace that were held */
    double cell_updates; /* that were computed, not counting those that were known in advance */
    uint64_t collections;
    uint64_t ghosts;                       /* cells that sparse tiles followed across an edge */
    uint64_t squares_sought, squares_made; /* by hashing */
    uint64_t results;                      /* that it worked out for nodes */
    uint64_t squares_swept;                /* by its collections */
} cw_engine_usage;

/* What an engine is to run, and what it reports back. It outlives the engine. */
typedef struct {
    const cw_plan *plan;
    const cw_rule *rule; /* that is applied: the plan's stepped one or, on a graph, as written */
    unsigned traits;
    cw_grid grid;
    cw_cells outside;  /* the mask: in state 255, the cells that must stay in state 0 */
    int outside_state; /* that the rule sees there and beyond a plane, or CW_ABSENT */
    const cw_layer *layers[CW_MOST_LAYERS]; /* that the rule declares; they lie on `grid` */
    cw_general_program *general;            /* if that is the wide kernel; or else NULL */
    uint64_t seed;                          /* for a rule with chance */
    uint64_t generation; /* the low 64 bits of its number; `advance` counts it up */
    size_t bits_left;    /* in the number of steps that the run has yet to take */
    unsigned threads;    /* 0 leaves it to the engine */

    size_t memory_limit;    /* 0 until the default has been needed */
    size_t memory_held;     /* by the engine now */
    bool past_memory_limit; /* that is the cause of a CW_ERR_LIMIT */
    cw_watcher watcher;
    double unwatched; /* the picoseconds of work since the watcher was last asked */
    cw_diags *diags;  /* for an engine that has to refuse the pattern */
    cw_place place;
    cw_first_fault fault;  /* the cause of a CW_ERR_INPUT that has no diagnostic yet */
    cw_engine_usage usage; /* kept up to date by the engine */
} cw_engine_setup;

/* How an engine gets through a generation. A run may change between engines of different kinds. */
typedef enum {
    CW_STEPS_ACTIVE, /* it steps the cells near those that are alive, or that change */
    CW_STEPS_ALL,
    CW_LEAPS, /* it takes a power of two of steps at once */
    CW_ENGINE_KINDS
} cw_engine_kind;

/* The size of a pattern that may be too large to list. */
typedef struct {
    double cells;   /* in those small squares that are not empty */
    unsigned level; /* the pattern is at most two to this power across */
    size_t nodes;   /* that were visited to find this out */
} cw_pattern_size;

/* The functions that return a status ask the setup's watcher, and give CW_ERR_STOPPED if it says
 * so; the engine can then go on. After CW_ERR_LIMIT its cells can still be read. In both cases they
 * are those of a whole generation. */
typedef struct {
    const char *name;
    cw_engine_kind kind;
    bool is_reference;      /* it decides each cell from the rule's text, and is there for tests */
    unsigned needs, cannot; /* traits that must all hold, and traits of which none may */
    /* A rough time for one cell update in picoseconds; 0 if the engine does not suit after all. */
    double (*estimate)(const cw_engine_setup *setup);

    size_t size; /* of its state, `self`, which starts as all zero */
    /* The cells are in the grid and in the rule's states. They are flat unless the engine leaps,
     * and such an engine may change their form. The state is for `clear` even after a failure. */
    cw_status (*create)(void *self, cw_engine_setup *setup, cw_pattern *pattern);
    /* Takes up to 2^60 steps or, if the engine leaps, two to the power of that many. A leap is
     * taken whole or not at all, and leaves the setup's generation to the caller. */
    cw_status (*advance)(void *self, uint64_t steps);
    /* Gives its cells to a pattern that has none. */
    cw_status (*read)(void *self, cw_pattern *pattern);
    /* Adds the cells in each live state to `counts`, for less than reading costs. May be NULL. */
    void (*count)(const void *self, uint64_t counts[CW_MAX_STATES]);
    void (*clear)(void *self);

    /* Only for an engine that leaps: whether a pattern's cells are in the form that it gives them,
     * and how large its own are. */
    bool (*has_its_form)(const cw_pattern *pattern);
    cw_status (*measure)(const void *self, cw_pattern_size *size);
} cw_engine;

extern const cw_engine cw_engine_bands, cw_engine_sweep, cw_engine_sparse, cw_engine_wide,
    cw_engine_wide_sweep, cw_engine_hash, cw_engine_rows, cw_engine_graph, cw_engine_reference,
    cw_engine_graph_reference;

bool cw_engine_suits(const cw_engine *engine, const cw_engine_setup *setup);
/* The name of the kernel that the engine runs, or NULL. */
const char *cw_engine_kernel(const cw_engine *engine, const cw_engine_setup *setup);
/* The `estimate` of an engine that looks at each neighbour of each cell in turn. */
double cw_estimate_without_kernel(const cw_engine_setup *setup);

/* Picoseconds, for putting a cell into an engine or taking it out. */
enum { CW_COST_OF_LOADING = 500 };

/* Counts work that is about to be done, and asks the watcher after about each millisecond of it. */
static inline cw_status cw_engine_poll(cw_engine_setup *setup, double picoseconds)
{
    const double millisecond = 1e9;
    setup->unwatched += picoseconds;
    if (setup->unwatched < millisecond)
        return CW_OK;
    setup->unwatched = 0;
    return cw_go_on(&setup->watcher, 0) ? CW_OK : CW_ERR_STOPPED;
}

/* The same for a part of a row that is loaded or read. */
static inline cw_status cw_engine_poll_row(cw_engine_setup *setup, size_t cells)
{
    enum { COST_OF_A_ROW = 100 * CW_COST_OF_LOADING };
    return cw_engine_poll(setup, COST_OF_A_ROW + CW_COST_OF_LOADING * (double)cells);
}

size_t cw_default_memory_limit(void);
/* The limit, for an engine that wants that many bytes in all. Finding the default takes reading
 * files, so a small want is taken to be within it. */
size_t cw_engine_memory_limit(cw_engine_setup *setup, size_t wanted);
/* Records that the engine holds that many bytes, or is about to; CW_ERR_LIMIT if it may not. */
cw_status cw_engine_hold(cw_engine_setup *setup, size_t bytes);
/* Zeroed memory that starts on a cache line, for free(); or NULL. */
void *cw_allocate_lines(size_t size);

static inline uint8_t *cw_first_cache_line(void *memory)
{
    return (uint8_t *)memory + -(uintptr_t)memory % CW_CACHE_LINE;
}

#endif
