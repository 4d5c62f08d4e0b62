#include "rule/rule.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"

/* The work that a diagram may take before the rule goes without: some tens of milliseconds. It is
 * counted rather than timed, so that a rule gets the same kernel on every machine. */
#define LOADING_BUDGET UINT64_C(8000000)

cw_node cw_rule_build_diagram(const cw_rule *rule, cw_diagram *diagram)
{
    if (rule->kind == CW_RULE_TABLE)
        return cw_table_diagram(&rule->table, diagram);
    if (rule->kind == CW_RULE_TREE)
        return cw_tree_diagram(&rule->tree, diagram);
    return cw_rulestring_diagram(&rule->string, diagram);
}

unsigned cw_rule_next(const cw_rule *rule, const uint8_t cells[CW_CELLS])
{
    if (rule->kind == CW_RULE_TREE)
        return cw_tree_next(&rule->tree, cells);
    if (rule->kind == CW_RULE_STRING)
        return cw_rulestring_next(&rule->string, cells);
    cw_match match;
    return cw_table_match(&rule->table, cells, &match) ? match.next : cells[CW_C];
}

bool cw_rule_changes_background(const cw_rule *rule, cw_place *place)
{
    const uint8_t dead[CW_CELLS] = {0};
    cw_match match;
    *place = cw_in_file(rule->source ? rule->source->name : NULL);
    if (rule->kind == CW_RULE_TABLE && cw_table_match(&rule->table, dead, &match))
        *place = cw_at(rule->source, match.transition->text);
    if (rule->kind == CW_RULE_TREE)
        *place = cw_at(rule->source, rule->tree.background_line);
    return cw_rule_next(rule, dead) != 0;
}

/* Most nodes made on the way are of no use afterwards, so the result is copied out of them. */
static cw_status compile(cw_rule *rule)
{
    cw_appearance_read(&rule->syntax, rule->n_states, &rule->appearance);
    cw_diagram workshop;
    cw_diagram_init(&workshop, rule->n_states, LOADING_BUDGET);
    cw_diagram_init(&rule->diagram, rule->n_states, CW_UNLIMITED_WORK);
    const cw_node root = cw_rule_build_diagram(rule, &workshop);
    rule->has_diagram = workshop.status == CW_OK;
    if (rule->has_diagram)
        rule->root = cw_diagram_copy(&rule->diagram, &workshop, root);
    const cw_status status =
        workshop.status == CW_ERR_MEMORY ? CW_ERR_MEMORY : rule->diagram.status;
    cw_diagram_clear(&workshop);
    return status;
}

/* The first table or tree that Golly would see, or else the first at all. */
static const cw_section *defining_section(const cw_syntax *syntax)
{
    const cw_section *table = cw_syntax_section(syntax, CW_SECTION_TABLE);
    const cw_section *tree = cw_syntax_section(syntax, CW_SECTION_TREE);
    if (!table || !tree)
        return table ? table : tree;
    if (cw_section_is_exact(table) != cw_section_is_exact(tree))
        return cw_section_is_exact(table) ? table : tree;
    return table < tree ? table : tree;
}

/* What a file without a @TABLE or @TREE line is the body of. */
static cw_section_kind bare_kind(const cw_syntax *syntax)
{
    const cw_section *opening = &syntax->sections[0];
    for (size_t i = 0; i < opening->line_count; i++) {
        if (cw_slice_starts_any_case(syntax->lines[i].content, "n_states"))
            return CW_SECTION_TABLE;
        if (cw_slice_starts_any_case(syntax->lines[i].content, "num_states"))
            return CW_SECTION_TREE;
    }
    return CW_SECTION_OTHER;
}

static cw_status parse(cw_rule *rule)
{
    CW_TRY(cw_source_index_lines(rule->source));
    CW_TRY(cw_syntax_parse(rule->source, CW_SECTION_OTHER, &rule->syntax));
    const cw_section_kind bare = bare_kind(&rule->syntax);
    if (defining_section(&rule->syntax) || bare == CW_SECTION_OTHER)
        return CW_OK;
    cw_syntax_clear(&rule->syntax);
    return cw_syntax_parse(rule->source, bare, &rule->syntax);
}

static void warn_of_saving(const cw_source *source, const cw_section *used, cw_diags *diags)
{
    const cw_place header = cw_at(source, used->header);
    const bool at_top = used->header.at == source->text;
    if (source->repairs & CW_REPAIRED_ENCODING || (source->repairs & CW_REPAIRED_MARK && at_top)) {
        cw_warn(diags, CW_DIAG_GOLLY_REFUSES, header, "Golly will not read the file's encoding");
        cw_remedy(diags, "save it as UTF-8 without a byte-order mark");
    } else if (source->repairs & (CW_REPAIRED_SPACES | CW_REPAIRED_WRAPPER)) {
        cw_warn(diags, CW_DIAG_GOLLY_REFUSES, header,
                "the file has unusual spaces or pasted markup, which Golly may not take");
    } else if (used->header.length > 0 && !cw_section_is_exact(used)) {
        cw_warn(diags, CW_DIAG_GOLLY_REFUSES, header, "Golly will not see this section");
        cw_remedy(diags,
                  "write its name in capitals, with nothing else on the line, not even a space");
    } else if (used->header.length == 0 && cw_slice_is(cw_path_extension(source->name), ".rule")) {
        cw_warn(diags, CW_DIAG_GOLLY_REFUSES, header, "Golly wants a line '%s' at the top",
                used->kind == CW_SECTION_TABLE ? "@TABLE" : "@TREE");
    }
}

/* A tree after a table, or the reverse, is a common way to ship both, and gets no warning. */
static void warn_of_repeats(const cw_syntax *syntax, const cw_section *used, cw_diags *diags)
{
    for (const cw_section *other = used + 1; other < syntax->sections + syntax->section_count;
         other++)
        if (other->kind == used->kind)
            cw_warn(diags, CW_DIAG_IGNORED_SECTION, cw_at(syntax->source, other->header),
                    "this section is ignored: only the first table or tree of a file counts");
}

static cw_status read_definition(cw_rule *rule, cw_diags *diags)
{
    const cw_section *section = defining_section(&rule->syntax);
    if (!section)
        return cw_error(diags, CW_DIAG_NO_TABLE, cw_in_file(rule->source->name),
                        "there is no @TABLE or @TREE section in it");
    warn_of_saving(rule->source, section, diags);
    warn_of_repeats(&rule->syntax, section, diags);
    if (section->kind == CW_SECTION_TABLE) {
        rule->kind = CW_RULE_TABLE;
        CW_TRY(cw_table_read(&rule->syntax, section, diags, &rule->table));
        rule->n_states = rule->table.n_states;
        rule->neighborhood = rule->table.neighborhood;
    } else {
        rule->kind = CW_RULE_TREE;
        CW_TRY(cw_tree_read(&rule->syntax, section, diags, &rule->tree));
        rule->n_states = rule->tree.n_states;
        rule->neighborhood = rule->tree.neighborhood;
    }
    return CW_OK;
}

static cw_status hand_over(cw_rule *rule, cw_status status, cw_rule **out)
{
    if (status != CW_OK)
        cw_rule_free(rule);
    *out = status == CW_OK ? rule : NULL;
    return status;
}

static cw_status fill_from_source(cw_rule *rule, cw_slice name, cw_diags *diags)
{
    CW_TRY(cw_set_string(&rule->name, name));
    CW_TRY(parse(rule));
    const size_t first_diagnostic = diags->count;
    const cw_status status = read_definition(rule, diags);
    cw_diags_sort(diags, first_diagnostic);
    return status == CW_OK ? compile(rule) : status;
}

cw_status cw_rule_from_source(cw_source *source, cw_slice name, cw_diags *diags, cw_rule **out)
{
    cw_rule *rule = calloc(1, sizeof *rule);
    if (!rule) {
        cw_source_free(source);
        return hand_over(NULL, CW_ERR_MEMORY, out);
    }
    rule->source = source;
    return hand_over(rule, fill_from_source(rule, name, diags), out);
}

/* Standard input has no stem, so the name is the one on its @RULE line. */
static cw_slice stated_name(const cw_source *source)
{
    cw_slice line;
    cw_slice name = cw_slice_of("stdin");
    for (cw_slice rest = cw_source_text(source); cw_take_line(&rest, &line);)
        if (cw_take_prefix(&line, "@RULE") && cw_take_word(&line, &name))
            break;
    return name;
}

cw_status cw_rule_from_file(const char *path, cw_diags *diags, cw_rule **out)
{
    *out = NULL;
    cw_source *source;
    CW_TRY(cw_source_read(path, diags, &source));
    const cw_slice name = strcmp(path, "-") == 0 ? stated_name(source) : cw_path_stem(path);
    return cw_rule_from_source(source, name, diags, out);
}

static cw_status fill_from_string(cw_rule *rule, const cw_rulestring *string)
{
    rule->kind = CW_RULE_STRING;
    rule->string = *string;
    rule->n_states = string->n_states;
    rule->neighborhood = string->neighborhood;
    char name[CW_RULESTRING_SIZE];
    cw_rulestring_format(string, name);
    CW_TRY(cw_set_string(&rule->name, cw_slice_of(name)));
    for (unsigned parity = 0; string->on[0] && parity < 2; parity++) {
        const cw_rulestring step = cw_rulestring_stored_step(string, parity);
        CW_TRY(cw_rule_from_string(&step, &rule->stored_steps[parity]));
    }
    return compile(rule);
}

cw_status cw_rule_from_string(const cw_rulestring *string, cw_rule **out)
{
    cw_rule *rule = calloc(1, sizeof *rule);
    return hand_over(rule, rule ? fill_from_string(rule, string) : CW_ERR_MEMORY, out);
}

void cw_rule_free(cw_rule *rule)
{
    if (!rule)
        return;
    cw_rule_free(rule->stored_steps[0]);
    cw_rule_free(rule->stored_steps[1]);
    cw_diagram_clear(&rule->diagram);
    cw_table_clear(&rule->table);
    cw_tree_clear(&rule->tree);
    cw_syntax_clear(&rule->syntax);
    cw_source_free(rule->source);
    free(rule->name);
    free(rule);
}
