#include "cli/sink.h"

#include "format/matrix.h"

static cw_status choose_format(cli *call, const char *path, const cw_loaded *input, cli_sink *sink)
{
    const char *style = cli_value(call, OPT_STYLE);
    sink->format = path ? cw_format_of_path(path) : NULL;
    if (cli_value(call, OPT_TO))
        CW_TRY(cw_format_named(cli_value(call, OPT_TO), &call->diags, &sink->format));
    if (!sink->format)
        sink->format = style ? &cw_format_matrix : input->format;
    if (style && sink->format != &cw_format_matrix)
        return cli_usage_error(call, "--style is for matrices, and the output is %s",
                               sink->format->name);
    sink->style = input->pattern.style;
    if (path)
        cw_style_suit_path(&sink->style, path);
    return style ? cw_style_named(style, &call->diags, &sink->style) : CW_OK;
}

static cw_status choose_renaming(cli *call, cli_sink *sink)
{
    sink->renaming = cw_renaming_identity();
    for (size_t i = 0; i < call->given[OPT_MAP].count; i++)
        CW_TRY(cw_renaming_parse(cw_slice_of(call->given[OPT_MAP].items[i]), &call->diags,
                                 &sink->renaming));
    const unsigned highest =
        sink->style.required ? cw_style_highest_state(&sink->style) : sink->format->highest_state;
    for (unsigned state = 0; cli_value(call, OPT_LOSSY) && state < CW_MAX_STATES; state++)
        if (sink->renaming.to[state] > highest)
            sink->renaming.to[state] = 1;
    return CW_OK;
}

cw_status cli_sink_open(cli *call, const char *path, const cw_loaded *input, cli_sink *sink)
{
    *sink = (cli_sink){0};
    CW_TRY(choose_format(call, path, input, sink));
    CW_TRY(choose_renaming(call, sink));
    return cli_output_open(call, path, &sink->output);
}

static cw_status write_as_is(cli *call, cli_sink *sink, const cw_pattern *pattern)
{
    if (sink->written++ > 0 && !sink->format->one_line)
        fputc('\n', sink->output.stream);
    CW_TRY(cw_format_write(sink->format, pattern, sink->output.stream, &call->diags));
    return cw_output_check(&sink->output, &call->diags);
}

cw_status cli_sink_write(cli *call, cli_sink *sink, cw_pattern *pattern)
{
    pattern->style = sink->style;
    if (cw_renaming_is_identity(&sink->renaming))
        return write_as_is(call, sink, pattern);
    cw_pattern renamed;
    cw_pattern_init(&renamed);
    cw_status status = cw_pattern_copy(&renamed, pattern);
    if (status == CW_OK)
        status = cw_pattern_rename(&renamed, &sink->renaming, &call->diags);
    if (status == CW_OK)
        status = write_as_is(call, sink, &renamed);
    cw_pattern_clear(&renamed);
    return status;
}
