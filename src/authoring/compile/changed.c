/* The difference between two rules as a rule of its own, on the first as its base. */
#include "authoring/compile/compile.h"

#include <stdlib.h>

#include "authoring/compile/writers.h"
#include "format/b0.h"
#include "os/path.h"
#include "os/stream.h"

static cw_status make_text(const cw_changed_rule *asked, char **text)
{
    const cw_slice name = cw_path_stem(asked->path);
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    fprintf(builder.stream, "@RULE %.*s\n\nThe rule %s, as changes to %s.\n\n", (int)name.length,
            name.at, cw_rule_name(asked->changes->to), cw_rule_name(asked->changes->from));
    cw_changes_write_logic(asked->changes, asked->base, builder.stream);
    return cw_text_end(&builder, text);
}

static cw_status write_whole(const cw_changed_rule *asked, const char *reason, cw_diags *diags,
                             FILE *stream)
{
    const cw_form *form;
    CW_TRY(cw_form_named("logic", diags, &form));
    CW_TRY(cw_compile(asked->changes->to, form, cw_path_stem(asked->path), asked->watcher, diags,
                      stream));
    cw_note(diags, CW_DIAG_NOT_EXPRESSIBLE, cw_in_file(asked->path),
            "this is the whole of %s with no base, since %s", cw_rule_name(asked->changes->to),
            reason);
    return CW_OK;
}

/* The changes are those of cells that have all their neighbours, and a base gives its `outside`. */
static bool changes_miss_edges(const cw_rule *from, const cw_rule *to)
{
    const int outside = cw_rule_outside_as_seen(to, true);
    return (cw_rule_minds_edges(from) || cw_rule_minds_edges(to)) &&
           (outside == CW_ABSENT || outside != cw_rule_outside(from, true));
}

static void note_other_grids(const cw_changed_rule *asked, cw_diags *diags)
{
    const cw_rule *from = asked->changes->from;
    const cw_rule *to = asked->changes->to;
    if (cw_rule_outside_as_seen(from, true) == CW_ABSENT ||
        cw_rule_outside_as_seen(to, true) == CW_ABSENT)
        cw_note(diags, CW_DIAG_LOSSY, cw_in_file(asked->path),
                "this can still differ from %s next to a mask or on a map", cw_rule_name(to));
    if (cw_rule_in_one_row(from) != from || cw_rule_in_one_row(to) != to)
        cw_note(diags, CW_DIAG_LOSSY, cw_in_file(asked->path),
                "this can still differ from %s on a grid of one row", cw_rule_name(to));
    cw_note_b0_of_string(to, diags);
}

cw_status cw_write_changed_rule(const cw_changed_rule *asked, cw_diags *diags, FILE *stream)
{
    const cw_changes *changes = asked->changes;
    if (cw_rule_states(changes->from) != cw_rule_states(changes->to))
        return write_whole(asked, "a rule has as many states as its base", diags, stream);
    if (!asked->base)
        return write_whole(asked, "the first rule is in no file that could be named", diags,
                           stream);
    if (cw_rule_traits_of(changes->from).needs_one_row)
        return write_whole(asked, "the first rule runs only on a grid of one row", diags, stream);
    if (cw_rule_stencil(changes->from)->sees_itself_outside ||
        cw_rule_stencil(changes->to)->sees_itself_outside)
        return write_whole(asked, "a base would count the cells beyond a bounded plane", diags,
                           stream);
    if (changes_miss_edges(changes->from, changes->to))
        return write_whole(asked, "the changes leave out the cells next to an edge or a mask",
                           diags, stream);
    if (changes->obstacle)
        return write_whole(asked, "the changes cannot be put in words", diags, stream);
    char *text;
    CW_TRY(make_text(asked, &text));
    const cw_compilation job = {
        .rule = changes->to, .watcher = asked->watcher, .base = changes->from};
    const cw_status status = cw_prove_written(&job, false, text);
    if (status == CW_OK) {
        fputs(text, stream);
        note_other_grids(asked, diags);
    }
    free(text);
    return status == CW_OK || status >= CW_ERR_STOPPED
               ? status
               : write_whole(asked, "the changes could not be proved to give that rule", diags,
                             stream);
}
