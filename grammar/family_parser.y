/* The notations of range rules, Margolus rules and MCell's games. The grammar records what was
 * written; src/rule/families gives it a meaning. Every character is a token, in upper case, and the
 * first token says which notation follows. */

%require "3.6"
%define api.pure full
%define api.prefix {cw_family_}
%define api.value.type union
%define api.location.type {cw_slice}
%define parse.error custom
%define parse.lac full
%locations
%param {cw_rule_fields *fields}

%code requires {
#include "rule/families/fields.h"
}

%code {
#include "base/array.h"

#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (count) ? cw_slice_between(YYRHSLOC(parts, 1).at, cw_slice_end(YYRHSLOC(parts, count))) \
                       : (cw_slice){cw_slice_end(YYRHSLOC(parts, 0)), 0})

#define LITERAL(value, text) ((cw_literal){(value), (value), (text)})
#define MUST(call) \
    if ((fields->status = (call)) != CW_OK) \
        YYABORT
#define ADD(literals, literal) MUST(cw_literals_add(&fields->literals, literal))
#define ADD_TO_LIST(literal) MUST(cw_literals_add(fields->list, literal))

/* More than any sum, and small enough to add up. */
#define TOO_LARGE INT64_C(100000000000)

static int cw_family_lex(CW_FAMILY_STYPE *token, cw_slice *text, cw_rule_fields *fields);

static void cw_family_error(const cw_slice *text, cw_rule_fields *fields, const char *message)
{
    (void)text, (void)fields, (void)message;
}
}

%token RANGE MARGOLUS WEIGHTED_LIFE WEIGHTED_GENERATIONS RULES_TABLE GENERAL_BINARY DIGITS CYCLIC
%token LINE_BINARY LINE_TOTALISTIC HEX_RANGE
%token STRAY
%token <int64_t> DIGIT "a digit"

%type <int64_t> digits signed_digits
%type <cw_literal> number weight span dots between run
%type <char> shape_letter
%type <unsigned> place

%%

rule: RANGE range
    | HEX_RANGE hex_range
    | HEX_RANGE 'G' number hex_range    { fields->states = $3; }
    | MARGOLUS margolus
    | WEIGHTED_LIFE weighted_life
    | WEIGHTED_GENERATIONS weighted_generations
    | RULES_TABLE entries
    | RULES_TABLE entries ','
    | GENERAL_BINARY general_binary
    | DIGITS digits                 { fields->digits = @2; }
    | CYCLIC cyclic
    | LINE_BINARY radius ',' 'W' hex    { fields->digits = @5; }
    | LINE_TOTALISTIC line_totalistic

/* Range rules: Larger than Life, HROT, Evans's notation, and Catagolue's. */

range: radius ',' states ',' middle ',' 'S' dots ',' 'B' dots ',' 'N' shape
                                    { ADD(survival, $8); ADD(birth, $11); }
    | radius ',' states ',' 'S' survivals 'B' births    { fields->has_lists = true; }
    | number ',' number ',' number ',' number ',' number
                                    { fields->range = $1;
                                      fields->middle = LITERAL(1, @$);
                                      ADD(birth, cw_literal_span($3, $5));
                                      ADD(survival, cw_literal_span($7, $9)); }
    | catagolue
    | 'G' number catagolue          { fields->states = $2; }

catagolue: radius 'B' between 'S' between
                                    { fields->middle = LITERAL(1, @$); ADD(birth, $3); ADD(survival, $5); }

hex_range: masks
    | masks 'Z'                     { ADD(survival, LITERAL(0, @2)); }

masks: radius 'B' hex 'S' hex       { fields->masks[0] = @3; fields->masks[1] = @5; fields->has_lists = true; }

survivals: ','
    | some_survivals

some_survivals: span ','            { ADD(survival, $1); }
    | some_survivals span ','       { ADD(survival, $2); }

births: %empty
    | ',' 'N' shape
    | some_births
    | some_births ',' 'N' shape

some_births: span                   { ADD(birth, $1); }
    | some_births ',' span          { ADD(birth, $3); }

shape: shape_letter                 { fields->shape = $1; }
    | '@' hex tiling                { fields->shape = '@'; fields->digits = @2; }
    | 'W' hex tiling                { fields->shape = 'W'; fields->digits = @2; }
    | 'W' hex ',' hex tiling        { fields->shape = 'W'; fields->digits = @2; fields->worths = @4; }

shape_letter: 'M' { $$ = 'M'; } | 'N' { $$ = 'N'; } | 'C' { $$ = 'C'; } | 'B' { $$ = 'B'; }
    | 'D' { $$ = 'D'; } | '+' { $$ = '+'; } | 'X' { $$ = 'X'; } | '*' { $$ = '*'; }
    | '#' { $$ = '#'; } | 'H' { $$ = 'H'; } | 'A' { $$ = 'A'; } | 'G' { $$ = 'G'; }
    | 'L' { $$ = 'L'; }
    | DIGIT                         { $$ = (char)('0' + $1); fields->digits = @1; }

tiling: %empty
    | 'H'                           { fields->tiling = 'H'; }
    | 'L'                           { fields->tiling = 'L'; }

/* Margolus rules. */

margolus: 'M' entries
    | 'M' 'S' ',' 'D' entries

entries: number                     { ADD(entries, $1); }
    | entries ',' number            { ADD(entries, $3); }
    | entries ';' number            { ADD(entries, $3); }

/* MCell's games. */

weighted_life: life_field
    | weighted_life ',' life_field

life_field: %empty
    | place weight                  { fields->places[$1] = $2; }
    | 'H' 'I' number                { fields->states = $3; }
    | 'R' 'S' number                { ADD(survival, $3); }
    | 'R' 'B' number                { ADD(birth, $3); }

place: 'N' 'W' { $$ = 0; } | 'N' 'N' { $$ = 1; } | 'N' 'E' { $$ = 2; }
    | 'W' 'W' { $$ = 3; } | 'M' 'E' { $$ = 4; } | 'E' 'E' { $$ = 5; }
    | 'S' 'W' { $$ = 6; } | 'S' 'S' { $$ = 7; } | 'S' 'E' { $$ = 8; }

weighted_generations: 'W' 'E' 'I' 'G' 'H' 'T' 'E' 'D' 'G' 'E' 'N'
    | weighted_generations ',' generations_field

generations_field: %empty
    | states
    | 'S' 'W' { fields->list = &fields->state_weights; } list
    | 'P' 'W' { fields->list = &fields->entries; } list
    | 'R' 'S' { fields->list = &fields->survival; } list
    | 'R' 'B' { fields->list = &fields->birth; } list

list: item
    | list ';' item

item: %empty
    | weight                        { ADD_TO_LIST($1); }

general_binary: binary_field
    | general_binary ',' binary_field

binary_field: %empty
    | states
    | square_or_diamond
    | 'S' { fields->list = &fields->survival; } runs
    | 'B' { fields->list = &fields->birth; } runs

/* A run is kept as its length in `least`, and whether it says yes in `most`. */
runs: %empty
    | runs run 'A'                  { $2.most = 0; $2.text = cw_slice_between(@2.at, cw_slice_end(@3)); ADD_TO_LIST($2); }
    | runs run 'B'                  { $2.most = 1; $2.text = cw_slice_between(@2.at, cw_slice_end(@3)); ADD_TO_LIST($2); }

run: %empty                         { $$ = LITERAL(1, @$); }
    | number

cyclic: cyclic_field
    | cyclic '/' cyclic_field

cyclic_field: %empty
    | radius
    | states
    | square_or_diamond
    | 'T' number                    { fields->threshold = $2; }
    | 'G' 'H'                       { fields->is_excitable = true; }

square_or_diamond: 'N' 'M'          { fields->shape = 'M'; }
    | 'N' 'N'                       { fields->shape = 'N'; }

line_totalistic: line_field
    | line_totalistic ',' line_field

line_field: %empty
    | radius
    | states
    | middle
    | 'S' number                    { ADD(survival, $2); }
    | 'B' number                    { ADD(birth, $2); }

/* What the notations share. */

radius: 'R' number                  { fields->range = $2; }
states: 'C' number                  { fields->states = $2; }
middle: 'M' number                  { fields->middle = $2; }

dots: number '.' '.' number         { $$ = cw_literal_span($1, $4); }
between: number 'T' number          { $$ = cw_literal_span($1, $3); }
span: number
    | number '-' number             { $$ = cw_literal_span($1, $3); }

number: digits                      { $$ = LITERAL($1, @1); }
weight: signed_digits               { $$ = LITERAL($1, @1); }

signed_digits: digits
    | '-' digits                    { $$ = -$2; }

digits: DIGIT
    | digits DIGIT                  { $$ = CW_MIN(10 * $1 + $2, TOO_LARGE); }

hex: hex_digit
    | hex hex_digit

hex_digit: DIGIT { (void)$1; } | 'A' | 'B' | 'C' | 'D' | 'E' | 'F'

%%

static bool is_separator(char character)
{
    return character == ',' || character == ';' || character == '/';
}

static int cw_family_lex(CW_FAMILY_STYPE *token, cw_slice *text, cw_rule_fields *fields)
{
    static const int first_tokens[] = {
        [CW_RANGE_NOTATION] = RANGE,
        [CW_HEX_RANGE_NOTATION] = HEX_RANGE,
        [CW_MARGOLUS_NOTATION] = MARGOLUS,
        [CW_WEIGHTED_LIFE_NOTATION] = WEIGHTED_LIFE,
        [CW_WEIGHTED_GENERATIONS_NOTATION] = WEIGHTED_GENERATIONS,
        [CW_RULES_TABLE_NOTATION] = RULES_TABLE,
        [CW_GENERAL_BINARY_NOTATION] = GENERAL_BINARY,
        [CW_DIGITS_NOTATION] = DIGITS,
        [CW_CYCLIC_NOTATION] = CYCLIC,
        [CW_LINE_BINARY_NOTATION] = LINE_BINARY,
        [CW_LINE_TOTALISTIC_NOTATION] = LINE_TOTALISTIC,
    };
    if (!fields->unread.at) {
        fields->unread = fields->parsed;
        *text = (cw_slice){fields->parsed.at, 0};
        return first_tokens[fields->notation];
    }
    /* Blanks beside a separator make no difference. */
    const cw_slice after_blanks = cw_slice_trim(fields->unread);
    if (after_blanks.length > 0 && after_blanks.at > fields->parsed.at &&
        (is_separator(after_blanks.at[0]) || is_separator(fields->unread.at[-1])))
        fields->unread = after_blanks;
    *text = (cw_slice){fields->unread.at, fields->unread.length > 0};
    if (text->length == 0)
        return CW_FAMILY_EOF;
    fields->unread = cw_slice_skip(fields->unread, 1);
    const char character = text->at[0];
    token->DIGIT = character - '0';
    if (character >= '0' && character <= '9')
        return DIGIT;
    if (character >= 'a' && character <= 'z')
        return character - 'a' + 'A';
    return character > ' ' && character <= '~' ? character : STRAY;
}

static int yyreport_syntax_error(const yypcontext_t *context, cw_rule_fields *fields)
{
    yysymbol_kind_t expected[YYNTOKENS];
    const int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    char *end = fields->expected;
    for (int i = 0; i < count; i++)
        end += sprintf(end, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ",
                       expected[i] == YYSYMBOL_YYEOF ? "the end" : yysymbol_name(expected[i]));
    fields->fault = *yypcontext_location(context);
    return 0;
}
