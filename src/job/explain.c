/* The job of the command `explain`. */
#include "authoring/explain.h"
#include "job/job.h"

/* Clears the explanation, which is there only if `status` is CW_OK. */
static cw_status show(cw_context *context, cw_status status, cw_explanation *explanation)
{
    cw_output output;
    if (status == CW_OK && cw_setting(context, CW_SET_JSON)) {
        status = cw_write_json_results(context, cw_explanation_json(explanation));
    } else if (status == CW_OK && (status = cw_open_results(context, NULL, &output)) == CW_OK) {
        cw_explanation_write(explanation, "", output.stream);
        status = cw_close_results(context, &output, CW_OK);
    }
    cw_explanation_clear(explanation);
    return status;
}

static cw_status explain_cells(cw_context *context)
{
    cw_rule *rule;
    CW_TRY(cw_context_load_rule(context, context->operands.items[0], CW_READ_ALL, &context->diags,
                                &rule));
    cw_explanation found = {0};
    const cw_status status = show(
        context,
        cw_explain_text(rule, cw_slice_of(context->operands.items[1]), &context->diags, &found),
        &found);
    cw_rule_free(rule);
    return status;
}

/* One number is a feature of a map, counted from 1 as messages do. */
static cw_status find_cell(cw_context *context, cw_world *world, cw_point *cell)
{
    int64_t at[2] = {0};
    if (cw_slice_integer(cw_slice_of(cw_setting(context, CW_SET_AT)), &at[0]))
        return cw_pattern_locate_node(cw_world_pattern(world), at[0], 1, &context->diags, cell);
    CW_TRY(cw_coordinates_setting(context, CW_SET_AT, CW_COUNT(at), at));
    *cell = (cw_point){at[0], at[1], 0};
    return cw_world_check_cell(world, cell->x, cell->y, &context->diags);
}

static cw_status explain_running(cw_context *context, cw_world **world, mpz_t steps)
{
    CW_TRY(cw_number_setting(context, CW_SET_GENERATIONS, 0, steps));
    CW_TRY(
        cw_strings_add(&context->settings[CW_SET_RULE], cw_slice_of(context->operands.items[0])));
    CW_TRY(cw_context_open_world(context, cw_setting(context, CW_SET_PATTERN),
                                 (cw_world_options){0}, world));
    cw_point cell = {0};
    CW_TRY(find_cell(context, *world, &cell));
    CW_TRY(cw_world_advance(*world, steps, &context->diags));
    cw_explanation found = {0};
    return show(context, cw_explain_cell(*world, cell.x, cell.y, &context->diags, &found), &found);
}

static cw_status explain(cw_context *context)
{
    const bool has_pattern = cw_setting(context, CW_SET_PATTERN) != NULL;
    const bool has_place = cw_setting(context, CW_SET_AT) != NULL;
    const bool has_time =
        cw_setting(context, CW_SET_GENERATIONS) || cw_setting(context, CW_SET_GENERATION);
    if (context->operands.count == 2 && !has_pattern && !has_place)
        return has_time ? cw_usage_error(context, "-g and --generation go with --pattern and --at; "
                                                  "a neighbourhood is explained in generation 0")
                        : explain_cells(context);
    if (context->operands.count == 2 || !has_pattern || !has_place)
        return cw_usage_error(context, "explain needs either a neighbourhood, such as "
                                       "0,1,1,1,0,0,0,0,0, or --pattern and --at");
    cw_world *world = NULL;
    mpz_t steps;
    mpz_init(steps);
    const cw_status status = explain_running(context, &world, steps);
    mpz_clear(steps);
    cw_world_free(world);
    cw_strings_clear(&context->settings[CW_SET_RULE]); /* which the operand was put into */
    return status;
}

const cw_job cw_job_explain = {
    .name = "explain",
    .least_operands = 1,
    .most_operands = 2,
    .settings = {CW_FILE_SETTINGS, CW_START_SETTINGS, CW_SET_PATTERN, CW_SET_AT, CW_SET_GENERATIONS,
                 CW_SET_COLORS, CW_SET_SEED, CW_SET_JSON},
    .perform = explain,
};
