/* Splits a rule file into words exactly where Golly does, which differs from one kind of line to
 * the next. Headers and keywords are matched more loosely than there; the readers warn of that. */

%option reentrant bison-bridge 8bit nodefault never-interactive warn
%option noyywrap noinput nounput
%option prefix="cw_rule_file_" outfile="lex.yy.c"
%option extra-type="cw_scanning *"

%top{
#include "rule/scanning.h"
#include "rule_file_parser.h"
#define YYSTYPE CW_RULE_FILE_STYPE
}

%{
#define YY_USER_ACTION *yylval = cw_scanning_token(yyextra, yytext, yyleng);

/* `mode` is the kind of the section, and so decides how each of its lines starts. */
#define BEGIN_LINE() \
    BEGIN(yyextra->mode == CW_SECTION_TABLE  ? TABLE_LINE \
          : yyextra->mode == CW_SECTION_TREE ? TREE_LINE  \
                                             : INITIAL)
%}

%x TABLE_LINE TREE_LINE VALUE MEMBERS ENTRIES

blank      [ \t]
known      (?i:RULE|TABLE|TREE|COLORS|NAMES|ICONS|LOGIC)
table_key  (?i:n_states|neighbou?rhood|symmetries|symmetry)
tree_key   (?i:num_states|num_neighbou?rs|num_nodes)

%%

<*>^"@".*                                |
<*>^{blank}+"@"{known}.*                { yyextra->mode = (int)cw_section_kind_of(*yylval);
                                           return HEADER; }
<*>\n                                    { BEGIN_LINE(); return EOL; }

.+                                       { return TEXT; }

<TABLE_LINE,TREE_LINE,VALUE,MEMBERS,ENTRIES>"#".*  ;
<TABLE_LINE,TREE_LINE,VALUE>{blank}+     ;

<TABLE_LINE>{table_key}{blank}*[:=]      |
<TREE_LINE>{tree_key}{blank}*[:=]        { BEGIN(VALUE); return SETTING; }
<TABLE_LINE>(?i:var){blank}              { BEGIN(MEMBERS); return VAR; }
<TABLE_LINE,TREE_LINE>.                  { yyless(0); BEGIN(ENTRIES); }

<VALUE>[^ \t#\n][^#\n]*                  { return WORD; }

<MEMBERS>[ ={},]+                        ;
<MEMBERS>[^ ={},#\n]+                    { return WORD; }

<ENTRIES>[, \t]+                         ;
<ENTRIES>[^, \t#\n]+                     { return WORD; }

%%

static bool scan_and_parse(cw_scanning *scanning, yyscan_t yyscanner, cw_syntax *syntax)
{
    if (setjmp(scanning->escape) != 0)
        return false;
    struct yyguts_t *yyg = yyscanner; /* for BEGIN */
    yy_scan_buffer(scanning->copy, scanning->original.length + CW_SCANNING_PADDING, yyscanner);
    BEGIN_LINE();
    return cw_rule_file_parse(yyscanner, syntax) == 0;
}

cw_status cw_syntax_parse(const cw_source *source, cw_section_kind opening, cw_syntax *syntax)
{
    *syntax = (cw_syntax){.source = source};
    cw_scanning scanning = {.mode = (int)opening};
    yyscan_t scanner = NULL;
    const bool parsed = cw_scanning_begin(&scanning, cw_source_text(source)) &&
                        cw_syntax_begin_section(syntax, opening, (cw_slice){source->text, 0}) == CW_OK &&
                        yylex_init_extra(&scanning, &scanner) == 0 &&
                        scan_and_parse(&scanning, scanner, syntax);
    if (scanner)
        yylex_destroy(scanner);
    free(scanning.copy);
    return parsed ? CW_OK : CW_ERR_MEMORY;
}
