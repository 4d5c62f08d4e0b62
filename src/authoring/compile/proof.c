/* Reads back what has been written, and proves it equal to the rule that it was written for. */
#include "authoring/compile/compile.h"
#include "authoring/compile/writers.h"
#include "input/read.h"
#include "rule/lookup.h"

cw_status cw_read_written(const cw_rule *base, const char *text, cw_diags *diags, cw_rule **rule)
{
    cw_source *source;
    CW_TRY(cw_source_from_bytes("<compiled>", cw_slice_of(text), diags, &source));
    return cw_rule_on_base(source, cw_slice_of("compiled"), CW_READ_ALL,
                           &(cw_base_finder){.lent = base}, diags, rule);
}

cw_status cw_read_edited(const cw_rule *rule, const char *text, cw_rule **again)
{
    cw_diags ignored = {0};
    cw_source *source;
    cw_status status =
        cw_source_from_bytes(cw_rule_source(rule)->name, cw_slice_of(text), &ignored, &source);
    if (status == CW_OK)
        status = cw_rule_from_edit(rule, source, CW_READ_ALL, &ignored, again);
    cw_diags_clear(&ignored);
    return status;
}

cw_status cw_prove_written(const cw_compilation *job, bool is_string, const char *text)
{
    cw_diags ignored = {0};
    cw_rule *written = NULL;
    cw_status status = is_string ? cw_rule_from_string(cw_slice_trim(cw_slice_of(text)), CW_NOWHERE,
                                                       &ignored, &written)
                                 : cw_read_written(job->base, text, &ignored, &written);
    if (status == CW_OK && !written)
        status = CW_ERR_INPUT;
    if (status == CW_OK && cw_rule_neighborhood(written))
        status = cw_rule_compile(written, CW_COMPILING_BUDGET, job->watcher);
    if (status == CW_OK)
        status = cw_prove_equal(job->rule, written, job->watcher);
    cw_rule_free(written);
    cw_diags_clear(&ignored);
    return status;
}
