#include "base/choices.h"

#include <string.h>

bool cw_choices_offer(cw_choices *choices, const char *name)
{
    if (cw_slice_is_any_case(choices->suggestion.typed, name))
        return true;
    cw_suggest(&choices->suggestion, cw_slice_of(name));
    const size_t used = strlen(choices->listed);
    snprintf(choices->listed + used, sizeof choices->listed - used, "%s%s", used ? ", " : "", name);
    return false;
}

cw_status cw_choices_refuse(const cw_choices *choices, const char *kind, cw_code code,
                            cw_place place, cw_diags *diags)
{
    cw_error(diags, code, place, "there is no %s '%.*s'", kind, CW_SHOW(choices->suggestion.typed));
    if (choices->suggestion.nearest.at)
        return cw_did_you_mean(diags, &choices->suggestion);
    return cw_remedy(diags, "choose one of %s", choices->listed);
}
