/* Tells from its shape which family a rule's text belongs to, and has that family make the rule. */
#include <string.h>

#include "family_parser.h"
#include "rule/families/families.h"
#include "rule/kinds.h"
#include "rule/model.h"
#include "rule/notation.h"

static cw_status parse(cw_rule_fields *fields, cw_family_notation notation)
{
    fields->notation = notation;
    if (cw_family_parse(fields) == 0)
        return CW_OK;
    return fields->fault.at
               ? cw_fields_refuse(fields, fields->fault, "expected %s", fields->expected)
               : CW_ERR_MEMORY;
}

static cw_status read_game(cw_rule_fields *fields, const cw_mcell_game *game, cw_rule **out)
{
    CW_TRY(parse(fields, game->notation));
    fields->name = cw_sprintf(CW_MCELL_RULE_FORMAT, (int)fields->parsed.length, fields->parsed.at,
                              (int)strlen(game->name), game->name);
    CW_TRY(fields->name ? CW_OK : CW_ERR_MEMORY);
    fields->outline = (cw_sum_shape){fields->name, game->wording, .reach = 1};
    CW_TRY(game->add_sums ? game->add_sums(fields) : CW_OK);
    CW_TRY(game->add_sums ? cw_fields_make_rule(fields, out) : cw_make_margolus_rule(fields, out));
    (*out)->is_mcell_game = true;
    return CW_OK;
}

static bool take_part(cw_slice *rest, const char *letter, const char *digits)
{
    if (!cw_slice_starts_any_case(*rest, letter))
        return false;
    const size_t count = cw_slice_span(cw_slice_skip(*rest, 1), digits);
    *rest = cw_slice_skip(*rest, 1 + count);
    return count > 0;
}

/* As in r2b000060s0001d0z, or with g3 in front. */
static bool is_hex_range_rule(cw_slice rest)
{
    static const char decimal[] = "0123456789";
    static const char hex[] = "0123456789abcdefABCDEF";
    take_part(&rest, "g", decimal);
    return take_part(&rest, "r", decimal) && take_part(&rest, "b", hex) &&
           take_part(&rest, "s", hex) && (rest.length == 0 || cw_slice_is_any_case(rest, "z"));
}

/* Leaves `*out` NULL, with CW_OK, if the text is of no family. */
static cw_status read_any(cw_rule_fields *fields, cw_rule **out)
{
    cw_slice game;
    if (cw_is_mcell_rule(fields->text, &fields->parsed, &game) &&
        !cw_slice_is_any_case(game, "Larger than Life"))
        return cw_mcell_game_named(game) ? read_game(fields, cw_mcell_game_named(game), out)
                                         : CW_OK;
    const bool is_hex = is_hex_range_rule(fields->parsed);
    if (is_hex || cw_is_larger_than_life(fields->parsed)) {
        CW_TRY(parse(fields, is_hex ? CW_HEX_RANGE_NOTATION : CW_RANGE_NOTATION));
        return cw_make_range_rule(fields, out);
    }
    if (cw_is_margolus(fields->parsed)) {
        CW_TRY(parse(fields, CW_MARGOLUS_NOTATION));
        return cw_make_margolus_rule(fields, out);
    }
    cw_spelling spelling;
    const cw_status status = cw_spelling_parse(fields->parsed, &spelling);
    if (status == CW_OK && spelling.on_triangles)
        return cw_make_triangular_rule(fields, &spelling, out);
    return status == CW_ERR_INPUT ? CW_OK : status;
}

/* `whole` is the rule of which `text` is a part. */
static cw_status read_family(const cw_rule_fields *whole, cw_slice text, cw_rule **out)
{
    cw_rule_fields fields = {whole->text, text, whole->place, .diags = whole->diags};
    cw_rule *rule = NULL;
    const cw_status status = read_any(&fields, &rule);
    cw_fields_clear(&fields);
    return cw_rule_hand_over(rule, status, out);
}

static cw_status read_half(const cw_rule_fields *whole, cw_slice text, cw_rule **out)
{
    text = cw_slice_trim(text);
    CW_TRY(cw_rulestring_read(text, whole->place, whole->diags, out));
    CW_TRY(*out || text.length == 0 ? CW_OK : read_family(whole, text, out));
    if (!*out || (*out)->is_mcell_game)
        return cw_fields_refuse(
            whole, text, "each half of an alternating rule must be a rule string, such as B3/S23");
    if (cw_rule_changes_background(*out, &(cw_place){0}))
        return cw_fields_refuse(
            whole, text, "neither half of an alternating rule may bring empty space to life");
    return CW_OK;
}

static bool look_alike(const cw_rule *first, const cw_rule *second)
{
    const cw_stencil *a = &first->stencil;
    const cw_stencil *b = &second->stencil;
    return strcmp(cw_rule_noun(first), cw_rule_noun(second)) == 0 && a->size == b->size &&
           a->reach == b->reach && a->tiling == b->tiling &&
           memcmp(a->offsets, b->offsets, a->size * sizeof *a->offsets) == 0;
}

/* The halves are the caller's to free. */
static cw_status read_alternating(const cw_rule_fields *whole, cw_rule *halves[2], cw_rule **out)
{
    cw_slice second = whole->text;
    const cw_slice first = cw_take_until(&second, '|');
    const char *another = cw_slice_find(second, cw_slice_of("|"));
    if (another)
        return cw_fields_refuse(whole, (cw_slice){another, 1},
                                "an alternating rule has just two halves");
    second = cw_slice_skip(whole->text, first.length + 1);
    CW_TRY(read_half(whole, first, &halves[0]));
    CW_TRY(read_half(whole, second, &halves[1]));
    if (halves[0]->n_states != halves[1]->n_states)
        return cw_fields_refuse(whole, second, "one half has %u states, and the other %u",
                                halves[0]->n_states, halves[1]->n_states);
    if (!look_alike(halves[0], halves[1]))
        return cw_fields_refuse(whole, second,
                                "the halves must be of one family, with one neighbourhood");
    return cw_rule_alternating(halves, out);
}

cw_status cw_family_read(cw_slice text, cw_place place, cw_diags *diags, cw_rule **out)
{
    *out = NULL;
    text = cw_slice_trim(text);
    const cw_rule_fields whole = {text, text, place, .diags = diags};
    if (text.length == 0)
        return CW_OK;
    if (!cw_slice_has(text, '|'))
        return read_family(&whole, text, out);
    cw_rule *halves[2] = {NULL, NULL};
    const cw_status status = read_alternating(&whole, halves, out);
    cw_rule_free(halves[0]);
    cw_rule_free(halves[1]);
    return status;
}
