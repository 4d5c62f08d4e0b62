#include "verify/draft/naming.h"

#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "os/path.h"
#include "rule/parameters.h"
#include "world/automaton.h"

/* Whether the rule is a shipped one, and no file beside the suite has its name. */
static cw_status is_found_by_name(const cw_search *search, const cw_rule *rule, const char *folder,
                                  bool *is_found)
{
    const char *file = cw_rule_source(rule)->name;
    char *shipped =
        cw_sprintf("%s/rules/%s", search->shipped ? search->shipped : "", cw_path_name(file));
    cw_status status = shipped ? CW_OK : CW_ERR_MEMORY;
    *is_found = shipped && search->shipped && cw_is_same_file(file, shipped);
    free(shipped);
    if (!*is_found)
        return status;
    cw_loaded in_suite;
    cw_loaded_init(&in_suite);
    cw_diags ignored = {0};
    cw_rule *found = NULL;
    status = cw_loaded_override(
        &in_suite,
        &(cw_overrides){cw_slice_of(cw_rule_name(rule)), .folder = folder, .path_base = folder},
        &ignored);
    if (status == CW_OK)
        status =
            cw_try_rule_of(&(cw_search){.shipped = search->shipped}, &in_suite, &ignored, &found);
    *is_found =
        found && cw_rule_source(found) && cw_is_same_file(cw_rule_source(found)->name, file);
    cw_rule_free(found);
    cw_diags_clear(&ignored);
    cw_loaded_clear(&in_suite);
    return status == CW_ERR_MEMORY ? status : CW_OK;
}

/* The path from the folder to the rule's file. It gets "./" in front if it would otherwise be taken
 * for a rule's name. */
static char *path_to(const cw_rule *rule, const char *folder, const char *suffix)
{
    const char *file = cw_rule_source(rule)->name;
    const char *parameters =
        cw_slice_end(cw_split_parameters(cw_slice_of(cw_rule_name(rule)), NULL));
    char *way = file[0] == '/' ? strdup(file) : cw_path_seen_from(folder, file);
    const bool is_plain_path = way && (cw_is_rule_path(cw_slice_of(way)) || strchr(way, '/'));
    char *named =
        way ? cw_sprintf("%s%s%s%s", is_plain_path ? "" : "./", way, parameters, suffix) : NULL;
    free(way);
    return named;
}

cw_status cw_name_rule_for_suite(const cw_search *search, const cw_rule *rule, const char *asked,
                                 const char *suite_path, cw_diags *diags, char **named)
{
    *named = NULL;
    const cw_source *source = cw_rule_source(rule);
    if (source && (!cw_path_is_file(source->name) || cw_path_is_special(source->name) ||
                   source->lines_before > 0)) {
        if (!diags)
            return CW_OK;
        cw_error(diags, CW_DIAG_UNSUITABLE, cw_in_file(source->name),
                 "a suite could not find this rule again, as it has no file of its own");
        return cw_remedy(diags, "save the rule as a .rule file first");
    }
    cw_slice grid;
    cw_split_grid_suffix(cw_slice_of(asked ? asked : ""), &grid);
    const char *suffix = grid.at ? grid.at - 1 : "";
    char *folder = cw_path_folder(suite_path ? suite_path : "");
    bool by_name = !source;
    cw_status status = folder ? CW_OK : CW_ERR_MEMORY;
    if (status == CW_OK && source)
        status = is_found_by_name(search, rule, folder, &by_name);
    if (status == CW_OK)
        *named = by_name ? cw_sprintf("%s%s", cw_rule_name(rule), suffix)
                         : path_to(rule, folder, suffix);
    free(folder);
    return *named ? CW_OK : CW_ERR_MEMORY;
}
