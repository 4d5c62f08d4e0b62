#include "rule/rule_file.h"

#include <stdlib.h>

#include "diagram/region.h"
#include "input/read.h"
#include "os/path.h"
#include "os/stream.h"
#include "rule/kinds.h"
#include "rule/model.h"
#include "rule/parameters.h"

/* The work that a diagram may take before the rule goes without: some tens of milliseconds. It is
 * counted rather than timed, so that a rule gets the same kernel on every machine. */
#define LOADING_BUDGET UINT64_C(8000000)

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

/* Whether a file without a @TABLE or @TREE line is the body of a table, of a tree, or neither. */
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

static void warn_if_golly_cannot_read(const cw_source *source, const cw_section *used,
                                      cw_diags *diags)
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
                    "this section is ignored: only the first of its kind counts");
}

static cw_status read_definition(cw_rule *rule, cw_diags *diags)
{
    const cw_section *section = defining_section(&rule->syntax);
    if (!section)
        return cw_error(diags, CW_DIAG_NO_TABLE, cw_in_file(rule->source->name),
                        "there is no @TABLE, @TREE or @LOGIC section in it");
    warn_if_golly_cannot_read(rule->source, section, diags);
    warn_of_repeats(&rule->syntax, section, diags);
    const cw_section *next = section + 1;
    if (next < rule->syntax.sections + rule->syntax.section_count && next->header.at[0] != '@' &&
        cw_section_is_exact(section))
        cw_warn(diags, CW_DIAG_GOLLY_REFUSES, cw_at(rule->source, next->header),
                "Golly takes an indented header for a line of the section above");
    if (cw_is_tiled_table(&rule->syntax, section))
        return rule->logic
                   ? cw_error(
                         diags, CW_DIAG_STALE_TABLE, cw_at(rule->source, section->header),
                         "a table of blocks or triangles cannot be the same as the file's @LOGIC")
                   : cw_tiled_define(rule, section, diags);
    return (section->kind == CW_SECTION_TABLE ? cw_table_define : cw_tree_define)(rule, section,
                                                                                  diags);
}

/* Drops the table or tree, and makes the rule the @LOGIC that was beside it. */
static void follow_logic(cw_rule *rule)
{
    cw_rule *words = rule->logic;
    cw_rule table = *rule;
    *rule = *words;
    rule->whole = NULL;
    rule->name = table.name;
    rule->source = table.source;
    rule->syntax = table.syntax;
    table.name = NULL;
    table.source = NULL;
    table.syntax = (cw_syntax){0};
    table.logic = NULL;
    *words = table;
    cw_rule_free(words);
}

static cw_status report_stale_table(cw_rule *rule, cw_rule_reading reading, const char *difference,
                                    cw_diags *diags)
{
    cw_slice parameters;
    cw_split_parameters(cw_slice_of(rule->name), &parameters);
    if (parameters.length > 0) { /* a table is for the file's own values, and need not fit others */
        follow_logic(rule);
        return CW_OK;
    }
    const cw_section *section = defining_section(&rule->syntax);
    const bool is_table = section->kind == CW_SECTION_TABLE;
    const bool follows = reading == CW_READ_LOGIC_IF_STALE;
    const cw_status refusal = cw_diags_add(
        diags, follows ? CW_WARNING : CW_ERROR, CW_DIAG_STALE_TABLE,
        cw_at(rule->source, section->header), "this %s differs from the file's @LOGIC in %s%s",
        is_table ? "table" : "tree", difference, follows ? "; the @LOGIC is followed" : "");
    cw_advise(diags, is_table ? CW_ADVICE_RENEW_TABLE : CW_ADVICE_RENEW_TREE, rule->source->name);
    if (!follows)
        return refusal;
    follow_logic(rule);
    return CW_OK;
}

static cw_status compare_with_logic(cw_rule *rule, cw_rule_reading reading, cw_diagram *scratch,
                                    cw_node logic, cw_diags *diags)
{
    const cw_node differing =
        cw_region_differing(scratch, logic, cw_rule_build_diagram(rule, NULL, scratch));
    if (scratch->status == CW_ERR_LIMIT)
        return cw_error(diags, CW_DIAG_LIMIT, cw_in_file(rule->source->name),
                        "its table or tree is too large to be compared with its @LOGIC");
    CW_TRY(scratch->status);
    /* A table or tree cannot say what is outside the grid. */
    if (differing == CW_UNDEFINED &&
        (cw_slice_starts(defining_section(&rule->syntax)->body, CW_COMPILED_MARK) ||
         cw_rule_has_outside_line(rule)))
        follow_logic(rule);
    if (differing == CW_UNDEFINED)
        return rule->logic ? cw_rule_keep_diagram(rule, scratch, logic) : CW_OK;
    uint8_t cells[CW_CELLS];
    CW_TRY(cw_region_simplest(scratch, differing, cells));
    const bool logic_is_wider = rule->logic->neighborhood->size > rule->neighborhood->size;
    return report_stale_table(
        rule, reading,
        cw_block_inputs(logic_is_wider ? rule->logic->neighborhood : rule->neighborhood, cells)
            .text,
        diags);
}

static cw_status reconcile_table_and_logic(cw_rule *rule, cw_rule_reading reading, cw_diags *diags)
{
    const cw_rule *words = rule->logic;
    if (rule->n_states != words->n_states)
        return report_stale_table(rule, reading, "its number of states", diags);
    if (!words->neighborhood)
        return report_stale_table(rule, reading,
                                  words->chance              ? "having no chance"
                                  : words->stencil.reach > 1 ? "its range"
                                                             : "what it depends on",
                                  diags);
    cw_diagram scratch;
    cw_diagram_init(&scratch, words->n_states, 2 * CW_EXPRESSION_BUDGET);
    const cw_status status = compare_with_logic(
        rule, reading, &scratch, cw_rule_build_diagram(words, NULL, &scratch), diags);
    cw_diagram_clear(&scratch);
    return status;
}

/* An author's @NAMES and @COLORS come before those of @LOGIC. The ones that compile wrote may be
 * out of date. */
static void take_appearance(cw_rule *rule, const cw_logic *logic)
{
    const cw_syntax *syntax = &rule->syntax;
    const bool takes_names = cw_signed_section(syntax, CW_SECTION_NAMES) != NULL;
    const bool takes_colors = cw_syntax_section(syntax, CW_SECTION_COLORS) ==
                              cw_signed_section(syntax, CW_SECTION_COLORS);
    const cw_rule *base = logic->program.expression.base;
    for (unsigned state = 0; state < logic->n_states; state++) {
        if (takes_colors && base)
            rule->appearance.colors[state] = cw_rule_appearance(base)->colors[state];
        if (takes_names || rule->appearance.names[state].length == 0)
            rule->appearance.names[state] = logic->state_names[state];
        if (takes_colors && cw_states_has(&logic->coloured, state))
            rule->appearance.colors[state] = logic->colors[state];
    }
    rule->appearance.symbols = logic->symbols;
}

/* For compile, which cannot tell an author's names from unsigned ones that are out of date. */
static void note_other_names(const cw_rule *rule, const cw_logic *logic, cw_diags *diags)
{
    for (unsigned state = 0; state < logic->n_states; state++) {
        const cw_slice given = rule->appearance.names[state];
        if (logic->state_names[state].length == 0 ||
            cw_slice_same(given, logic->state_names[state]))
            continue;
        cw_note(diags, CW_DIAG_BAD_APPEARANCE, cw_at(rule->source, given),
                "@NAMES is kept, though @LOGIC calls state %u '%.*s'", state,
                CW_SHOW(logic->state_names[state]));
        cw_remedy(diags, "to have the names of @LOGIC, delete the section");
        return;
    }
}

/* Each line of a @BASE section starts with this mark, so that none is taken for a header. */
#define COPY_MARK "|"

void cw_write_line_of_copy(const cw_rule *rule, cw_slice line, FILE *stream)
{
    const cw_rule *base = cw_rule_base(rule);
    const cw_slice base_line = base ? cw_slice_trim(cw_rule_logic(rule)->base_line) : (cw_slice){0};
    if (base && !cw_rule_source(base) && cw_slice_trim(line).at == base_line.at)
        fprintf(stream, "base %s", cw_rule_name(base));
    else
        cw_logic_write_text(cw_rule_logic(rule), line, stream);
    fputc('\n', stream);
}

static void write_marked(const cw_rule *rule, cw_slice text, unsigned marks, FILE *stream)
{
    for (cw_slice line; cw_take_line(&text, &line);) {
        for (unsigned i = 0; i < marks; i++)
            fputs(COPY_MARK, stream);
        cw_write_line_of_copy(rule, line, stream);
    }
}

void cw_write_base_section(const cw_rule *rule, FILE *stream)
{
    const cw_rule *base = cw_rule_base(rule);
    for (unsigned depth = 0; base && cw_rule_source(base); base = cw_rule_base(base), depth++) {
        write_marked(base, cw_slice_of("@BASE"), depth, stream);
        write_marked(base, cw_source_text(cw_rule_source(base)), depth + 1, stream);
        if (cw_syntax_section(cw_rule_syntax(base), CW_SECTION_BASE))
            break;
    }
}

typedef struct {
    const cw_section *section;
    unsigned depth; /* how many copies the file that has the section lies within */
} copied_base;

/* Reads a base from its @BASE section. A copy has no files to look in, so its own
 * base is in a section too, or is a rule string. */
static cw_status read_copy_of_base(const void *context, const cw_source *source, cw_slice name,
                                   cw_diags *diags, cw_rule **out)
{
    const copied_base *outer = context;
    const cw_section *section = outer->section;
    if (outer->depth == CW_MOST_BASES)
        return cw_error(diags, CW_DIAG_BAD_LOGIC, cw_at(source, name),
                        "this rule has more than %d bases below it", CW_MOST_BASES);
    if (!cw_slice_starts(cw_slice_trim(section->body), COPY_MARK))
        return cw_error(diags, CW_DIAG_BAD_LOGIC, cw_at(source, section->header),
                        "this section holds a copy of the base's file, with '%s' before each line",
                        COPY_MARK);
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    for (cw_slice line, rest = section->body; cw_take_line(&rest, &line);) {
        if (cw_take_prefix(&line, COPY_MARK))
            fprintf(builder.stream, "%.*s\n", (int)line.length, line.at);
    }
    char *text;
    CW_TRY(cw_text_end(&builder, &text));
    cw_source *copy;
    const cw_status status = cw_source_from_bytes(source->name, cw_slice_of(text), diags, &copy);
    free(text);
    CW_TRY(status);
    copy->lines_before = cw_source_locate(source, section->header.at).line;
    return cw_rule_on_base(copy, name, CW_READ_LOGIC_IF_STALE,
                           &(cw_base_finder){.depth = outer->depth + 1}, diags, out);
}

static cw_status read_logic(cw_rule *rule, const cw_section *section, cw_rule_reading reading,
                            const cw_base_finder *base, cw_diags *diags)
{
    warn_of_repeats(&rule->syntax, section, diags);
    cw_rule *words = rule;
    if (reading != CW_READ_LOGIC_FIRST && defining_section(&rule->syntax))
        words = rule->logic = calloc(1, sizeof *rule);
    const cw_status status =
        words ? cw_logic_define(words, rule, section, base, diags) : CW_ERR_MEMORY;
    CW_TRY(cw_worse(status, rule->logic ? read_definition(rule, diags) : CW_OK));
    if (rule->logic) {
        rule->logic->whole = rule;
        CW_TRY(reconcile_table_and_logic(rule, reading, diags));
    }
    const cw_logic *logic = cw_rule_logic(rule);
    cw_appearance_read(&rule->syntax, rule->n_states, &rule->appearance);
    take_appearance(rule, logic);
    if (reading == CW_READ_LOGIC_FIRST)
        note_other_names(rule, logic, diags);
    return CW_OK;
}

static cw_status read_sections(cw_rule *rule, cw_rule_reading reading, const cw_base_finder *base,
                               cw_diags *diags)
{
    CW_TRY(parse(rule));
    const cw_section *logic = cw_syntax_section(&rule->syntax, CW_SECTION_LOGIC);
    const copied_base copy = {cw_syntax_section(&rule->syntax, CW_SECTION_BASE),
                              base ? base->depth : 0};
    const cw_base_finder from_copy = {read_copy_of_base, &copy, .lent = base ? base->lent : NULL};
    if (logic)
        return read_logic(rule, logic, reading, copy.section ? &from_copy : base, diags);
    cw_slice parameters;
    const cw_slice name = cw_split_parameters(cw_slice_of(rule->name), &parameters);
    if (parameters.length > 0 && defining_section(&rule->syntax))
        return cw_error(diags, CW_DIAG_BAD_PARAMETER, cw_in_file(rule->source->name),
                        "%.*s has no parameters; only a rule in words can have them",
                        CW_SHOW(name));
    CW_TRY(read_definition(rule, diags));
    cw_appearance_read(&rule->syntax, rule->n_states, &rule->appearance);
    return rule->neighborhood ? cw_rule_compile(rule, LOADING_BUDGET, (cw_watcher){0}) : CW_OK;
}

cw_status cw_rule_on_base(cw_source *source, cw_slice name, cw_rule_reading reading,
                          const cw_base_finder *base, cw_diags *diags, cw_rule **out)
{
    cw_rule *rule = calloc(1, sizeof *rule);
    if (!rule) {
        cw_source_free(source);
        return cw_rule_hand_over(NULL, CW_ERR_MEMORY, out);
    }
    rule->source = source;
    const size_t first_diagnostic = diags->count;
    cw_slice parameters;
    name = cw_split_parameters(name, &parameters);
    rule->name = cw_name_with_parameters(name, parameters);
    const cw_status status = rule->name ? read_sections(rule, reading, base, diags) : CW_ERR_MEMORY;
    cw_diags_tidy(diags, first_diagnostic, source);
    return cw_rule_hand_over(rule, status, out);
}

cw_status cw_rule_from_source(cw_source *source, cw_slice name, cw_rule_reading reading,
                              cw_diags *diags, cw_rule **out)
{
    return cw_rule_on_base(source, name, reading, NULL, diags, out);
}

cw_status cw_rule_from_edit(const cw_rule *original, cw_source *source, cw_rule_reading reading,
                            cw_diags *diags, cw_rule **out)
{
    const cw_base_finder base = {.lent = cw_rule_base(original)};
    return cw_rule_on_base(source, cw_slice_of(cw_rule_name(original)), reading, &base, diags, out);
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

cw_status cw_rule_from_file(const char *path, cw_slice parameters, cw_rule_reading reading,
                            const cw_base_finder *base, cw_diags *diags, cw_rule **out)
{
    *out = NULL;
    cw_source *source;
    CW_TRY(cw_source_read(path, diags, &source));
    char *name = cw_name_with_parameters(
        strcmp(path, "-") == 0 ? stated_name(source) : cw_path_stem(path), parameters);
    if (!name) {
        cw_source_free(source);
        return CW_ERR_MEMORY;
    }
    const cw_status status = cw_rule_on_base(source, cw_slice_of(name), reading, base, diags, out);
    free(name);
    return status;
}
