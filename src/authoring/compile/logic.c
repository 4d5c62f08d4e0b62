/* A rule in words, as a file whose @LOGIC takes the place of any table or tree. */
#include <stdlib.h>

#include "authoring/compile/writers.h"
#include "os/stream.h"

/* The name of the shape whose cells the rule counts; NULL if it has weights, or another shape. */
static const char *shape_name(const cw_rule *rule)
{
    static const char letters[] = "MNHC2BD+X*#A3";
    static const char *const names[] = {
        "Moore", "vonNeumann", "hexagonal", "circular", "Euclidean", "checkerboard", "aligned",
        "cross", "saltire",    "star",      "hash",     "asterisk",  "tripod"};
    const char *letter =
        strchr(letters, cw_shape_letter(cw_rule_sums(rule), cw_rule_stencil(rule)));
    return letter ? names[letter - letters] : NULL;
}

/* NULL if the rule is left to the minimiser, or words cannot say its sum. */
static const cw_sums *sums_to_write(const cw_rule *rule)
{
    enum { MOST_WEIGHTS = 1024 };
    const cw_sums *sums = cw_rule_sums(rule);
    return cw_is_worded_by_sums(rule, sums) && (shape_name(rule) || sums->size <= MOST_WEIGHTS)
               ? sums
               : NULL;
}

bool cw_has_words(const cw_rule *rule)
{
    return cw_keeps_own_words(rule) || (!cw_rule_irregularity(rule) && !cw_rule_is_general(rule) &&
                                        (cw_rule_neighborhood(rule) || sums_to_write(rule)));
}

/* The colours and symbols that the file's other sections do not give. */
static void write_appearance(const cw_rule *rule, const cw_vocabulary *words, FILE *stream)
{
    const cw_appearance *own = cw_rule_appearance(rule);
    cw_appearance kept;
    cw_appearance_read(cw_rule_syntax(rule), words->n_states, &kept);
    for (unsigned state = 0; state < words->n_states; state++) {
        const cw_color color = own->colors[state];
        if (memcmp(&color, &kept.colors[state], sizeof color) != 0)
            fprintf(stream, "color %s %u %u %u\n", words->names[state], color.red, color.green,
                    color.blue);
    }
    if (own->symbols.length > 0)
        fprintf(stream, "symbols \"%.*s\"\n", (int)own->symbols.length, own->symbols.at);
}

static void write_settings(const cw_rule *rule, const cw_vocabulary *words, FILE *stream)
{
    const cw_neighborhood *neighborhood = cw_rule_neighborhood(rule);
    const char *shape = neighborhood ? neighborhood->name : shape_name(rule);
    fputs("@LOGIC\n", stream);
    cw_copy_opening_comments(rule, stream);
    cw_write_states_setting(words, stream);
    if (shape && strcmp(shape, cw_moore.name) != 0)
        fprintf(stream, "neighborhood %s\n", shape);
    if (!neighborhood)
        fprintf(stream, "range %d\n", (int)cw_rule_stencil(rule)->reach);
    const int outside = cw_rule_outside(rule, false);
    const cw_sums *sums = sums_to_write(rule);
    if (cw_rule_stencil(rule)->sees_itself_outside || outside == CW_ABSENT)
        fputs("outside none\n", stream);
    else if (outside > 0 || (sums && sums->worth[0] && !cw_rule_sees_absence(rule)) ||
             cw_rule_has_outside_line(rule))
        fprintf(stream, "outside %s\n", words->names[outside]);
    write_appearance(rule, words, stream);
}

/* Writes nothing, and gives CW_ERR_INPUT or CW_ERR_LIMIT, unless the lines are proved right. */
static cw_status try_own_lines(const cw_compilation *job, cw_vocabulary *words, FILE *stream)
{
    cw_text_builder builder;
    char *text;
    CW_TRY(cw_text_begin(&builder));
    fputs("@RULE own\n", builder.stream);
    write_settings(job->rule, words, builder.stream);
    cw_write_own_lines(cw_rule_table(job->rule), words, builder.stream);
    CW_TRY(cw_text_end(&builder, &text));
    const cw_status status = cw_prove_written(job, false, text);
    if (status == CW_OK)
        fputs(strchr(text, '\n') + 1, stream);
    free(text);
    return status;
}

static cw_status write_cover(const cw_compilation *job, cw_vocabulary *words, const cw_table *rival,
                             FILE *stream)
{
    const cw_rule *rule = job->rule;
    const cw_sums *sums = sums_to_write(rule);
    const cw_cover_task task = {.diagram = cw_rule_diagram(rule),
                                .function = sums ? CW_UNDEFINED : cw_rule_root(rule),
                                .neighborhood = cw_rule_neighborhood(rule),
                                .rival_lines = rival ? rival->transition_count : 0,
                                .watcher = job->watcher};
    cw_cover cover;
    const cw_sum_task by_sums = {
        .sums = sums, .by_count = sums && shape_name(rule), .words = words};
    cw_status status = sums ? cw_cover_sums(&by_sums, &cover) : cw_minimise(&task, &cover);
    if (status == CW_OK && rival && rival->transition_count < cover.count)
        status = CW_ERR_LIMIT;
    if (status == CW_OK) {
        write_settings(rule, words, stream);
        status = cw_write_cover(words, &cover, stream);
    }
    cw_cover_clear(&cover);
    return status;
}

/* Writes the minimiser's lines, unless the rule is a table whose own lines are fewer and are proved
 * right in words. */
cw_status cw_write_logic(const cw_compilation *job, FILE *stream)
{
    if (cw_keeps_own_words(job->rule)) {
        const cw_slice body =
            cw_slice_trim(cw_syntax_section(cw_rule_syntax(job->rule), CW_SECTION_LOGIC)->body);
        fputs("@LOGIC\n", stream);
        cw_logic_write_text(cw_rule_logic(job->rule), body, stream);
        fputc('\n', stream);
        return CW_OK;
    }
    const cw_table *table = cw_rule_table(job->rule);
    cw_vocabulary words;
    cw_vocabulary_init(&words, cw_rule_states(job->rule), cw_rule_appearance(job->rule));
    cw_status status = write_cover(job, &words, table, stream);
    if (table && status == CW_ERR_LIMIT)
        status = try_own_lines(job, &words, stream);
    words.set_count = 0;
    if (table && status == CW_ERR_INPUT)
        status = write_cover(job, &words, NULL, stream);
    return cw_compilation_check(job, status, "list of lines");
}
