/* A page of published cases, as the list of the grids on the page. There are three passes: scan.c
 * or json_cases.c finds the grids by their shape, page.c reads each, and then order.c and pairing.c
 * use their labels to group them into cases. */
#ifndef CW_VERIFY_IMPORT_PAGE_H
#define CW_VERIFY_IMPORT_PAGE_H

#include "verify/grid/board.h"
#include "verify/import/label.h"

/* One line of prose above a grid may be a heading that was not understood. This many lines separate
 * the grid from the case before. */
enum { CW_PROSE_THAT_SEPARATES = 2 };

typedef enum {
    CW_ROLE_NONE,
    CW_ROLE_START,
    CW_ROLE_RESULT,  /* of the latest start; its label's numbers then count steps from there */
    CW_ROLE_HISTORY, /* a case by itself, with a generation in each row */
} cw_grid_role;

typedef struct {
    cw_label label;
    cw_slice place;   /* its first row on the page; `at` is NULL in JSON */
    cw_slice heading; /* the last words above it, if they are few */
    cw_slice title;   /* a name for the case that it may start; `at` is NULL if there is none */
    size_t prose;     /* lines of prose between this grid and the one before */
    int64_t n;        /* what "n = 4" beside or above it says; or 0 */
    bool is_in_batch; /* one of several starts in one input, whose results follow them all */
    bool is_missing;  /* this is a heading with no grid under it */

    char *text;           /* as a suite can hold it; NULL for "All dead" */
    cw_board board;       /* all zero if the grid has no size of its own, or cannot be read */
    bool is_faulty;       /* the text cannot be read as a pattern */
    bool is_picture;      /* its cells are symbols with nothing between them */
    bool has_blank_cells; /* its dead cells are spaces inside a frame */

    cw_grid_role role;
    bool has_assumed_step; /* a result for which the page gives no number of steps */
} cw_page_grid;

typedef struct {
    const cw_source *source;
    cw_diags *diags;
    cw_slice symbols;
    bool has_histories; /* each row is a generation */
    bool is_cropped; /* grids are on the open plane, so a result need not be of its start's size */
    cw_page_grid *grids;
    size_t count, capacity;
    uint64_t cells;
} cw_page;

/* page.c. Reads the grid's text and adds the grid to the page, which takes the text over, also on
 * failure. */
cw_status cw_page_add(cw_page *page, cw_page_grid grid);
/* Replaces the text of the grid by its board, in numbers. */
cw_status cw_rewrite_in_numbers(cw_page_grid *grid);
/* Reports why a faulty grid cannot be read. */
cw_status cw_page_report_fault(cw_page *page, cw_page_grid *grid);
cw_place cw_page_place(const cw_page *page, cw_slice text);
void cw_page_clear(cw_page *page);

/* markup.c. Takes out HTML tags, code fences and the marks of a quotation. Lines keep their
 * numbers. */
void cw_remove_markup(cw_source *source);

/* scan.c and json_cases.c. Each adds the grids in the order in which they are to be paired. The
 * page borrows from the JSON. */
cw_status cw_page_scan_text(cw_page *page);
cw_status cw_page_scan_json(cw_page *page, json_t *root);

/* order.c. Moves each result behind its start, where the page has them in another order. */
cw_status cw_page_put_in_order(cw_page *page);

/* pairing.c. Gives the grids their roles. A grid that stands among the cases but belongs to none is
 * an error. */
cw_status cw_page_pair(cw_page *page);

/* wide.c. Halves the cases' grids if the page draws each cell two characters wide, and refuses the
 * page if that is unclear. */
cw_status cw_page_halve_wide_cells(cw_page *page);

#endif
