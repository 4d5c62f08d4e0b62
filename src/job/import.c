/* The job of the command `import`. */
#include "verify/import/import.h"

#include <stdlib.h>

#include "job/job.h"

static cw_status import(cw_context *context)
{
    const char *path = cw_setting(context, CW_SET_OUTPUT);
    cw_import_options options = {
        .grid = cw_setting(context, CW_SET_GRID),
        .by_rows = cw_setting(context, CW_SET_ROWS) != NULL,
        .lists_cases = cw_names_file(path), /* else the suite is on show */
    };
    CW_TRY(cw_renaming_setting(context, &context->legend, &context->legend, &options.renaming));
    CW_TRY(cw_symbols_setting(context, &options.symbols));
    if (options.symbols.length == 0 && cw_legend_appearance(&context->legend))
        options.symbols = context->legend.known->symbols;
    if (options.grid)
        CW_TRY(cw_grid_parse_choice(cw_slice_of(options.grid), CW_NOWHERE, &context->diags,
                                    &(cw_grid_choice){0}));
    char *rule = NULL;
    if (cw_setting(context, CW_SET_RULE))
        CW_TRY(cw_rule_seen_from_suite(cw_setting(context, CW_SET_RULE), path, &rule));
    options.rule = rule;
    char *suite;
    cw_status status = cw_import(context->operands.items[0], &options, &context->diags, &suite);
    if (status == CW_OK)
        status = cw_write_results(context, path, suite);
    else if (!options.by_rows && context->diags.count > 0 &&
             context->diags.items[context->diags.count - 1].code == CW_DIAG_NO_CASES)
        cw_remedy(&context->diags, "or give --rows, if each row is a generation");
    free(suite);
    free(rule);
    return status;
}

const cw_job cw_job_import = {
    .name = "import",
    .least_operands = 1,
    .most_operands = 1,
    .settings = {CW_SET_RULE, CW_SET_GRID, CW_SET_SEARCH, CW_SET_SYMBOLS, CW_SET_MAP, CW_SET_ROWS,
                 CW_SET_OUTPUT},
    .perform = import,
};
