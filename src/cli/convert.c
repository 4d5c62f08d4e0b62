/* cellwright convert */
#include "cli/sink.h"

static cw_status convert_one(cli *call, const char *name, const char *path, cw_loaded *loaded)
{
    CW_TRY(cli_load_pattern(call, name, loaded, &(cw_rule_request){0}));
    cli_sink sink;
    CW_TRY(cli_sink_open(call, path, loaded, &sink));
    return cli_output_close(call, &sink.output, cli_sink_write(call, &sink, &loaded->pattern));
}

static cw_status convert(cli *call)
{
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    const cw_status status =
        convert_one(call, call->operands.items[0], cli_value(call, OPT_OUTPUT), &loaded);
    cw_loaded_clear(&loaded);
    return status;
}

const cli_command cli_convert = {
    .name = "convert",
    .operands = "PATTERN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "write a pattern in another format",
    .description = "Name, author, comments, rule, position and generation are carried wherever the "
                   "target can\n"
                   "hold them. The rule need not be one that can be run.",
    .example = "cellwright convert glider -o glider.cells",
    .options = {OPT_RULE, OPT_GRID, OPT_FROM, OPT_ALIVE, OPT_OUTPUT, OPT_TO, OPT_STYLE, OPT_MAP,
                OPT_LOSSY},
    .run = convert,
};
