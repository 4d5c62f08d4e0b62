/* The grammar of a rule file. It only gives the text its shape (see rule/syntax.h): every text
 * parses, and the readers of the sections then report all that is wrong in one run. */

%require "3.6"
%define api.pure full
%define api.prefix {cw_rule_file_}
%define api.value.type {cw_slice}
%param {void *scanner}
%parse-param {cw_syntax *syntax}

%code requires {
#include "rule/syntax.h"
}

%code {
int cw_rule_file_lex(cw_slice *token, void *scanner);

static void cw_rule_file_error(void *scanner, cw_syntax *syntax, const char *message)
{
    (void)scanner, (void)syntax, (void)message;
}

#define KEEP(call) do { if ((call) != CW_OK) YYABORT; } while (0)
}

%token HEADER   /* @TABLE, with the rest of its line */
%token SETTING  /* n_states: */
%token VAR      /* var and one blank */
%token WORD
%token TEXT     /* a whole line of a section that has no finer structure */
%token EOL

%%

file: lines sections

sections: %empty | sections header lines

header: HEADER EOL      { KEEP(cw_syntax_begin_section(syntax, cw_section_kind_of($1), $1)); }

lines: %empty | lines line

line: EOL
    | SETTING words EOL { KEEP(cw_syntax_end_line(syntax, CW_LINE_SETTING, $1, $3)); }
    | VAR words EOL     { KEEP(cw_syntax_end_line(syntax, CW_LINE_VARIABLE, $1, $3)); }
    | word words EOL    { KEEP(cw_syntax_end_line(syntax, CW_LINE_ENTRIES, $1, $3)); }
    | TEXT EOL          { KEEP(cw_syntax_end_line(syntax, CW_LINE_TEXT, $1, $2)); }

words: %empty { $$ = (cw_slice){0}; } | words word

word: WORD              { KEEP(cw_syntax_add_word(syntax, $1)); $$ = $1; }
