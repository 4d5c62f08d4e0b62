/* A pattern that is ready to be stepped under its rule, as the command line asks. */

#include "cli/cli.h"

void cli_session_init(cli_session *session)
{
    *session = (cli_session){0};
    cw_loaded_init(&session->loaded);
}

cw_status cli_session_open(cli *call, const char *pattern, cli_session *session)
{
    cw_simulation_options options;
    CW_TRY(cli_simulation_options(call, &options));
    cw_rule_request request;
    CW_TRY(cli_load_pattern(call, pattern, &session->loaded, &request));

    const double began = cw_seconds();
    const cw_plan_options plan_options = cli_plan_options(call);
    CW_TRY(cw_rule_find(&call->search, &request, &call->diags, &session->rule));
    CW_TRY(cw_plan_create(session->rule, &plan_options, &call->diags, &session->plan));
    session->compiling = cw_seconds() - began;
    return cw_simulation_create(session->plan, &session->loaded.pattern, &options, &call->diags,
                                &session->simulation);
}

void cli_session_clear(cli_session *session)
{
    cw_simulation_free(session->simulation);
    cw_plan_free(session->plan);
    cw_rule_free(session->rule);
    cw_loaded_clear(&session->loaded);
}
