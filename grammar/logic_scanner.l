/* The tokens of @LOGIC. A word processor's arrows and signs are taken for the plain ones. */

%option reentrant bison-bridge bison-locations 8bit nodefault never-interactive warn
%option noyywrap noinput nounput
%option prefix="cw_logic_" outfile="lex.yy.c"
%option extra-type="cw_scanning *"

%top{
#include "rule/scanning.h"
#include "logic_parser.h"
#define YYSTYPE CW_LOGIC_STYPE
#define YYLTYPE CW_LOGIC_LTYPE
}

%{
/* How many line ends lie between an opening bracket and the one that closes it. If an arrow or too
 * many lines come first, the bracket was left open by mistake, and its line ends as usual. */
static int breaks_within(cw_slice rest)
{
    enum { MOST_BREAKS = 200 };
    int breaks = 0;
    for (long depth = 0; rest.length > 0 && breaks <= MOST_BREAKS && !cw_slice_starts(rest, "->");) {
        const char c = rest.at[0];
        breaks += c == '\n';
        depth += (c == '(' || c == '{') - (c == ')' || c == '}');
        if (depth == 0)
            return breaks;
        rest = cw_slice_skip(rest, c == '#' ? strcspn(rest.at, "\n") : 1);
    }
    return 0;
}

/* The scanner's mode is the number of line ends to be passed over. Only the first bracket that is
 * still open at the end of a line is looked at, so that no text is gone through twice. */
static bool continues(cw_scanning *scanning, const char *line_end)
{
    if (scanning->mode > 0)
        return scanning->mode--;
    const char *at = line_end;
    while (at > scanning->original.at && at[-1] != '\n')
        at--;
    const char *open = NULL;
    for (long depth = 0; at < line_end && *at != '#'; at++) {
        open = depth == 0 ? at : open;
        depth += (*at == '(' || *at == '{') - (depth > 0 && (*at == ')' || *at == '}'));
        open = depth == 0 ? NULL : open;
    }
    const int breaks = open ? breaks_within(cw_slice_between(open, cw_slice_end(scanning->original))) : 0;
    scanning->mode = breaks > 0 ? breaks - 1 : 0;
    return breaks > 0;
}

#define YY_USER_ACTION *yylval = 0; *yylloc = cw_scanning_token(yyextra, yytext, yyleng);
%}

blank   [ \t]
exponent [eE][-+]?[0-9]+
/* Accented letters, Greek and Cyrillic take two bytes of UTF-8, and the scripts of Asia three. That
 * leaves out U+2000 to U+303F, which are signs and punctuation. */
more    [\x80-\xbf]
letter  [A-Za-z_]|[\xc3-\xdf]{more}|[\xe0\xe1\xe4-\xed]{more}{more}|\xe3[\x81-\xbf]{more}

%%

{blank}+|"#".*                      ;
\n                                  { if (!continues(yyextra, yylloc->at)) return EOL; }

(?i:states)({blank}*":")?           { return STATES; }
(?i:neighbou?rhood)({blank}*":")?   { return NEIGHBORHOOD; }
(?i:set)                            { return SET; }
(?i:if)                             { return IF; }
(?i:count)                          { return COUNT; }
(?i:or)                             { return OR; }
(?i:and)                            { return AND; }
(?i:not)                            { return NOT; }
(?i:in)                             { return IN; }
(?i:not){blank}+(?i:in)/[^A-Za-z0-9_\x80-\xff] { return NOT_IN; }

"->"|"→"                            { return ARROW; }
".."                                { return RANGE; }
"!="|"≠"                            { return UNEQUAL; }
"<="|"≤"                            { return AT_MOST; }
">="|"≥"                            { return AT_LEAST; }
"=="                                { return '='; }
[-+*/%^=<>(){},:]                   { return yytext[0]; }

[0-9]+                              { return NUMBER; }
[0-9]*"."[0-9]+{exponent}?|[0-9]+{exponent} { return DECIMAL; }
\"[^"\n]*\"                         { return STRING; }
{letter}({letter}|[0-9])*           { return NAME; }
.[\x80-\xbf]*                       { return STRAY; }

%%

static bool scan_and_parse(cw_scanning *scanning, yyscan_t scanner, cw_logic_reader *reader)
{
    if (setjmp(scanning->escape) != 0)
        return false;
    yy_scan_buffer(scanning->copy, scanning->original.length + CW_SCANNING_PADDING, scanner);
    return cw_logic_parse(scanner, reader) == 0 || reader->status != CW_OK;
}

/* What follows `base` is a rule's name or string, which is not made of this language's tokens. */
static bool hide_base_line(const cw_scanning *scanning, cw_slice line)
{
    if (line.at)
        memset(scanning->copy + (line.at - scanning->original.at), ' ', line.length);
    return true;
}

cw_status cw_logic_read(const cw_source *source, const cw_section *section, cw_slice parameters,
                        cw_diags *diags, cw_logic *logic)
{
    cw_logic_reader reader = {
        .source = source, .diags = diags, .logic = logic, .given_parameters = parameters};
    cw_logic_begin_section(&reader);
    cw_scanning scanning = {0};
    yyscan_t scanner = NULL;
    const bool parsed = cw_scanning_begin(&scanning, section->body) &&
                        hide_base_line(&scanning, logic->base_line) &&
                        yylex_init_extra(&scanning, &scanner) == 0 &&
                        scan_and_parse(&scanning, scanner, &reader);
    if (scanner)
        yylex_destroy(scanner);
    free(scanning.copy);
    if (parsed)
        cw_logic_end_section(&reader, section->header);
    for (cw_name_kind kind = 0; kind < CW_NAME_KINDS; kind++)
        cw_dictionary_clear(&reader.names[kind].numbers);
    free(reader.phrases);
    free(reader.terms);
    cw_map_clear(&reader.tables);
    free(reader.parameters);
    return parsed ? reader.status : CW_ERR_MEMORY;
}
