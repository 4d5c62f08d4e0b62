/* The jobs of cellwright_perform. Each reads its operands and settings from the context, has the
 * layers below do the work, and writes the results. */
#ifndef CW_JOB_JOB_H
#define CW_JOB_JOB_H

#include "behaviour/census/soup.h"
#include "context/rescue.h"

extern const cw_job cw_job_run, cw_job_convert, cw_job_new, cw_job_list, cw_job_check,
    cw_job_explain, cw_job_diff, cw_job_compile, cw_job_infer, cw_job_verify, cw_job_import,
    cw_job_cases, cw_job_identify, cw_job_census, cw_job_render, cw_job_find;

/* Groups for a job's list of settings: how a pattern's file is read, and all that a run from the
 * pattern depends on and its file may not hold, but for the rule and the seed. */
#define CW_FILE_SETTINGS CW_SET_SEARCH, CW_SET_FROM, CW_SET_ALIVE, CW_SET_SYMBOLS
#define CW_START_SETTINGS \
    CW_SET_GRID, CW_SET_LAYER, CW_SET_POSITION, CW_SET_GENERATION, CW_SET_GOLLY_B0, \
        CW_SET_LITERAL_B0, CW_SET_ATTRIBUTE, CW_SET_CONTIGUITY

/* What `new` and `convert` do before they write. The first fills in a cw_loaded that is as
 * cw_loaded_init left it, with its cells as that format holds them. The
 * second leaves the renaming of states to its caller. */
cw_status cw_make_pattern(cw_context *context, const cw_format *format, cw_loaded *loaded);
cw_status cw_transform_as_set(cw_context *context, cw_loaded *loaded, cw_renaming *renaming);

/* Reads the settings that shape soups, for `new` and `census`. */
cw_status cw_soup_settings(cw_context *context, cw_soup_request *request);

#endif
