/* Writes a compiled rule file, with the comments and other sections of the one that it is made
 * from. */
#include "authoring/compile/writers.h"

static bool is_definition(const cw_section *section)
{
    return section->kind == CW_SECTION_TABLE || section->kind == CW_SECTION_TREE;
}

/* One empty line ends each section, so that compiling a file again changes nothing. */
static void copy_section(const cw_rule *rule, const cw_section *section, FILE *stream)
{
    const cw_slice header = cw_slice_trim(section->header);
    const cw_slice body = cw_slice_trim(section->body);
    if (header.length > 0 && section->kind != CW_SECTION_RULE)
        fprintf(stream, "%.*s\n", (int)header.length, header.at);
    if (body.length > 0)
        cw_logic_write_text(cw_rule_logic(rule),
                            cw_slice_between(section->body.at, cw_slice_end(body)), stream);
    fputs(body.length > 0 ? "\n\n" : section->header.length > 0 ? "\n" : "", stream);
}

/* A comment at the end of a line may mean nothing alone, so that whole line is kept as a comment.
 */
static void copy_comments(cw_slice text, FILE *stream)
{
    for (cw_slice line; cw_take_line(&text, &line);) {
        line = cw_slice_trim(line);
        if (cw_slice_has(line, '#') && !cw_slice_is(line, CW_COMPILED_MARK))
            fprintf(stream, "%s%.*s\n", line.at[0] == '#' ? "" : "# ", (int)line.length, line.at);
    }
}

/* The body of `kept`, which may be NULL, is left to the caller. */
static void write_header(const cw_compilation *job, const char *header, const cw_section *kept,
                         FILE *stream)
{
    const cw_syntax *syntax = cw_rule_syntax(job->rule);
    fprintf(stream, "%s\n%s", header,
            cw_rule_logic(job->rule) && !kept ? CW_COMPILED_MARK "\n" : "");
    for (size_t i = 0; i < syntax->section_count; i++) {
        const cw_section *section = &syntax->sections[i];
        if (is_definition(section) || section->kind == CW_SECTION_RULE)
            copy_comments(section->header, stream);
        if (is_definition(section) && section != kept)
            copy_comments(section->body, stream);
    }
}

void cw_begin_definition(const cw_compilation *job, const char *header, FILE *stream)
{
    write_header(job, header, NULL, stream);
}

void cw_copy_own_table(const cw_compilation *job, FILE *stream)
{
    const cw_section *table = cw_syntax_section(cw_rule_syntax(job->rule), CW_SECTION_TABLE);
    const cw_slice body = cw_slice_trim(table->body);
    write_header(job, "@TABLE", table, stream);
    fprintf(stream, "%.*s\n", (int)body.length, body.at);
}

/* The opening comments often name the rule's author and source. Those further down are about lines
 * that the words do not have. */
void cw_copy_opening_comments(const cw_rule *rule, FILE *stream)
{
    const cw_syntax *syntax = cw_rule_syntax(rule);
    for (size_t i = 0; i < syntax->section_count; i++) {
        const cw_section *section = &syntax->sections[i];
        cw_slice opening = section->body;
        if (section->line_count > 0)
            opening.length = (size_t)(syntax->lines[section->first_line].whole.at - opening.at);
        if (is_definition(section) || section->kind == CW_SECTION_LOGIC)
            copy_comments(opening, stream);
    }
}

/* Writes @NAMES or @COLORS from the rule's @LOGIC, if that gives any. */
static void write_appearance(const cw_rule *rule, cw_section_kind kind, FILE *stream)
{
    const cw_logic *logic = cw_rule_logic(rule);
    if (!logic || (kind == CW_SECTION_NAMES ? logic->state_names[0].length
                                            : cw_states_count(&logic->coloured)) == 0)
        return;
    cw_appearance_write(cw_rule_appearance(rule), cw_rule_states(rule), kind, stream);
    fputc('\n', stream);
}

bool cw_keeps_own_words(const cw_rule *rule)
{
    return cw_rule_logic(rule) &&
           (!cw_rule_base(rule) || cw_rule_outside_as_seen(rule, true) == CW_ABSENT);
}

/* The new section takes the place of the old one, or else comes last. */
cw_status cw_write_rule_file(const cw_compilation *job, cw_form_writer *write, bool in_words,
                             FILE *stream)
{
    const cw_syntax *syntax = cw_rule_syntax(job->rule);

    fprintf(stream, "@RULE %s\n", job->name);
    if (!cw_rule_source(job->rule))
        fprintf(stream, "\nThe rule %s.\n\n", cw_rule_name(job->rule));
    bool is_written = false;
    for (size_t i = 0; i <= syntax->section_count; i++) {
        const cw_section *section = i < syntax->section_count ? &syntax->sections[i] : NULL;
        if (section && cw_rule_logic(job->rule) && !in_words &&
            section == cw_signed_section(syntax, section->kind)) {
            write_appearance(job->rule, section->kind, stream);
        } else if (section && !is_definition(section) &&
                   !(in_words && section->kind == CW_SECTION_LOGIC)) {
            copy_section(job->rule, section, stream);
        } else if (!is_written) {
            CW_TRY(write(job, stream));
            fputc('\n', stream);
            is_written = true;
        }
    }
    for (cw_section_kind kind = CW_SECTION_COLORS; kind <= CW_SECTION_NAMES; kind++)
        if (!in_words && !cw_syntax_section(syntax, kind))
            write_appearance(job->rule, kind, stream);
    if (in_words && cw_keeps_own_words(job->rule) && !cw_syntax_section(syntax, CW_SECTION_BASE))
        cw_write_base_section(job->rule, stream);
    return CW_OK;
}
