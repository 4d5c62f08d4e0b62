/* convert --out-dir */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/path.h"
#include "cli/convert.h"

typedef struct {
    const char *input;
    char *output; /* the file's name, without the folder */
} naming;

static const char *extension_for(const cli *call, const cw_format *format)
{
    const cw_slice style =
        cw_slice_of(cli_value(call, OPT_STYLE) ? cli_value(call, OPT_STYLE) : "");
    if (cw_slice_is_any_case(style, "csv") || cw_slice_is_any_case(style, "semicolons"))
        return ".csv";
    if (cw_slice_is_any_case(style, "json") || cw_slice_is_any_case(style, "booleans") ||
        format == &cw_format_summary)
        return ".json";
    return format == &cw_format_populations ? ".csv" : format->extensions[0];
}

/* With no format asked for, a file keeps its name, unless that is not one of a pattern. */
static char *output_name(const cli *call, const char *input, const cw_format *format)
{
    const char *name = cw_path_name(input);
    if (!format && cw_format_of_path(input))
        return strdup(name);
    return cw_sprintf("%.*s%s%s", (int)(cw_path_inner_extension(input).at - name), name,
                      extension_for(call, format ? format : &cw_format_rle),
                      cli_wants_gzip(call, NULL) ? ".gz" : "");
}

static int by_output(const void *a, const void *b)
{
    return strcmp(((const naming *)a)->output, ((const naming *)b)->output);
}

static cw_status name_outputs(cli *call, naming *names)
{
    const size_t count = call->operands.count;
    const cw_format *format;
    CW_TRY(cli_output_format(call, NULL, NULL, &format));
    for (size_t i = 0; i < count; i++) {
        const char *input = call->operands.items[i];
        if (strcmp(input, "-") == 0)
            return cli_usage_error(call, "standard input has no name to write under; use -o");
        names[i] = (naming){input, output_name(call, input, format)};
        if (!names[i].output)
            return CW_ERR_MEMORY;
    }
    qsort(names, count, sizeof *names, by_output);
    cw_status status = CW_OK;
    for (size_t i = 1; i < count; i++)
        if (by_output(&names[i - 1], &names[i]) == 0)
            status = cli_usage_error(call, "'%s' and '%s' would both be written as '%s'",
                                     names[i - 1].input, names[i].input, names[i].output);
    return status == CW_OK ? CW_OK
                           : cw_remedy(&call->diags,
                                       "nothing was written; convert them into different folders");
}

static cw_status make_folder(const char *folder, cw_diags *diags)
{
    if (cw_path_is_folder(folder))
        return CW_OK;
    char *parent = cw_path_folder(folder);
    cw_status status = parent ? CW_OK : CW_ERR_MEMORY;
    if (parent && strcmp(parent, folder) != 0)
        status = make_folder(parent, diags);
    free(parent);
    if (status == CW_OK && mkdir(folder, 0777) != 0 &&
        !(errno == EEXIST && cw_path_is_folder(folder)))
        return cw_error(diags, CW_DIAG_CANNOT_WRITE, cw_in_file(folder),
                        "cannot make this folder: %s", strerror(errno));
    return status;
}

static cw_status convert_named(const cli_conversion *conversion, const char *folder,
                               const naming *names)
{
    cw_loaded loaded;
    cw_loaded_init(&loaded);
    cw_rule_request request;
    char *path = cw_path_join(folder, names->output);
    cw_status status =
        path ? cli_load_pattern(conversion->call, names->input, &loaded, &request) : CW_ERR_MEMORY;
    if (status == CW_OK)
        status = cli_convert_loaded(conversion, &loaded, &request, path);
    free(path);
    cw_loaded_clear(&loaded);
    return status;
}

static cw_status convert_all(const cli_conversion *conversion, const char *folder, naming *names)
{
    cli *call = conversion->call;
    const size_t count = call->operands.count;
    CW_TRY(name_outputs(call, names));
    CW_TRY(make_folder(folder, &call->diags));
    cw_status worst = CW_OK;
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        const cw_status status = convert_named(conversion, folder, &names[i]);
        worst = cw_worse(worst, status);
        failed += status != CW_OK;
        cli_show_diagnostics(call);
    }
    if (failed > 0 || !cli_value(call, OPT_QUIET))
        fprintf(stderr, "cellwright: %zu of %zu converted, %zu failed\n", count - failed, count,
                failed);
    return worst;
}

cw_status cli_convert_into(const cli_conversion *conversion, const char *folder)
{
    const size_t count = conversion->call->operands.count;
    naming *names = calloc(count, sizeof *names);
    if (!names)
        return CW_ERR_MEMORY;
    const cw_status status = convert_all(conversion, folder, names);
    for (size_t i = 0; i < count; i++)
        free(names[i].output);
    free(names);
    return status;
}
