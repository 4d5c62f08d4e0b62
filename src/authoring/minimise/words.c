#include "authoring/minimise/words.h"

#include <stdlib.h>

#include "base/array.h"
#include "rule/string/rulestring.h"

static void write_run(cw_span run, bool is_first, FILE *stream)
{
    fprintf(stream, "%s%lld", is_first ? "" : ", ", (long long)run.least);
    if (run.most > run.least)
        fprintf(stream, "%s%lld", run.most > run.least + 1 ? ".." : ", ", (long long)run.most);
}

void cw_write_number_test(const cw_span runs[], size_t count, cw_span all, FILE *stream)
{
    const bool from_least = runs[0].least == all.least;
    const bool to_most = runs[count - 1].most == all.most;
    const bool is_negated = from_least && to_most && count > 1;
    const cw_span first = is_negated ? (cw_span){runs[0].most + 1, runs[1].least - 1} : runs[0];
    const size_t written = count - is_negated;
    if (written == 1 && first.least == first.most) {
        fprintf(stream, " %s %lld", is_negated ? "!=" : "=", (long long)first.least);
    } else if (count == 1 && (from_least || to_most)) {
        fprintf(stream, " %s %lld",
                to_most ? ">=" : "<=", (long long)(to_most ? first.least : first.most));
    } else if (written == 1) {
        fprintf(stream, " %sin %lld..%lld", is_negated ? "not " : "", (long long)first.least,
                (long long)first.most);
    } else {
        fputs(is_negated ? " not in (" : " in (", stream);
        for (size_t i = 0; i < written; i++)
            write_run(is_negated ? (cw_span){runs[i].most + 1, runs[i + 1].least - 1} : runs[i],
                      i == 0, stream);
        fputc(')', stream);
    }
}

static void write_count_test(const cw_cover *cover, const cw_states *counts, FILE *stream)
{
    cw_span runs[CW_CELLS] = {{0}};
    size_t count = 0;
    for (unsigned value = 0; value < CW_CELLS; value++) {
        if (!cw_states_has(counts, value))
            continue;
        if (value == 0 || !cw_states_has(counts, value - 1))
            runs[count++].least = value;
        runs[count - 1].most = value;
    }
    const unsigned most = cover->neighborhood->size - 1;
    const uint64_t even = UINT64_C(0x155) & ((UINT64_C(2) << most) - 1);
    if (count > 1 && most > 2 && (counts->words[0] == even || counts->words[0] == even >> 1))
        fprintf(stream, " %% 2 = %d", counts->words[0] != even);
    else
        cw_write_number_test(runs, count, (cw_span){0, most}, stream);
}

/* To get the letters of the shapes, it formats a rule string with those shapes for B and all others
 * for S, and takes the shorter part. */
static void write_shape_test(const cw_cover *cover, const cw_states *shapes, FILE *stream)
{
    cw_letters letters;
    cw_letters_init(&letters, cover->neighborhood);
    cw_rulestring rule = {
        .neighborhood = cover->neighborhood, .family = &cw_two_state, .n_states = 2};
    cw_states counts[2] = {0};
    for (unsigned block = 0; block < CW_BINARY_BLOCKS; block++) {
        const bool is_in =
            cw_states_has(shapes, cw_shape_value(letters.count[block], letters.letter[block]));
        rule.on[block] = is_in != block % 2;
        cw_states_add(&counts[is_in], letters.count[block]);
    }
    char text[CW_RULESTRING_SIZE];
    cw_rulestring_format(&rule, text);
    const char *in = text + 1;
    const char *out = strchr(text, '/') + 2;
    const int lengths[] = {(int)strcspn(in, "/"), (int)strcspn(out, "H")};
    if (!cw_states_meet(&counts[0], &counts[1]))
        write_count_test(cover, &counts[1], stream);
    else if (lengths[0] <= lengths[1])
        fprintf(stream, " in \"%.*s\"", lengths[0], in);
    else
        fprintf(stream, " not in \"%.*s\"", lengths[1], out);
}

void cw_write_state_set(const cw_vocabulary *words, const cw_states *set, FILE *stream)
{
    if (cw_set_name(words, set))
        fputs(cw_set_name(words, set), stream);
    else if (cw_states_count(set) == words->n_states)
        fputs("any", stream);
    else
        cw_write_state_list(words, set, stream);
}

static bool is_one_range(const cw_vocabulary *words, const cw_states *set)
{
    return cw_write_state_list(words, set, NULL) == 2 && cw_states_count(set) > 2;
}

void cw_write_cell_test(const cw_vocabulary *words, const cw_criterion *criterion, FILE *stream)
{
    const cw_states listed = cw_shorter_side(words, &criterion->values);
    const cw_states *set = &listed;
    const bool is_negated = !cw_states_same(set, &criterion->values);
    const bool is_single = cw_states_count(set) == 1;
    const bool is_list = !is_single && !cw_set_name(words, set) && !is_one_range(words, set);
    fprintf(stream, "%s %s %s", cw_directions[criterion->feature.cell].name,
            is_single ? (is_negated ? "!=" : "=") : (is_negated ? "not in" : "in"),
            is_list ? "(" : "");
    cw_write_state_set(words, set, stream);
    fputs(is_list ? ")" : "", stream);
}

static void write_criteria(const cw_vocabulary *words, const cw_cover *cover,
                           const cw_cover_line *line, FILE *stream)
{
    for (const cw_criterion *each = line->criteria; each < line->criteria + line->criterion_count;
         each++) {
        fputs(each > line->criteria ? " and " : "", stream);
        if (each->feature.kind == CW_FEATURE_CELL) {
            cw_write_cell_test(words, each, stream);
        } else if (each->feature.kind == CW_FEATURE_PHRASE) {
            fputs(cover->phrases.items[each->feature.cell], stream);
        } else {
            fputs("count(", stream);
            cw_write_state_set(words, &each->feature.states, stream);
            fputc(')', stream);
            (each->feature.kind == CW_FEATURE_COUNT ? write_count_test : write_shape_test)(
                cover, &each->values, stream);
        }
    }
}

static void write_shift(const cw_cover *cover, const cw_cover_line *line, FILE *stream)
{
    const unsigned shift = line->result.value;
    const cw_states unwrapped = cw_states_below(cover->n_states - shift);
    const cw_states wrapped = cw_states_without(&line->centres, &unwrapped);
    if (shift == 0)
        fputs("self", stream);
    else if (cw_states_count(&wrapped) == 0)
        fprintf(stream, "self + %u", shift);
    else if (cw_states_same(&wrapped, &line->centres))
        fprintf(stream, "self - %u", cover->n_states - shift);
    else
        fprintf(stream, "(self + %u) %% %u", shift, cover->n_states);
}

void cw_write_cover_line(const cw_vocabulary *words, const cw_cover *cover,
                         const cw_cover_line *line, FILE *stream)
{
    cw_write_state_set(words, &line->centres, stream);
    fputs(" -> ", stream);
    if (line->result.kind == CW_RESULT_SHIFT)
        write_shift(cover, line, stream);
    else if (line->result.kind == CW_RESULT_PHRASE)
        fputs(cover->phrases.items[line->result.value], stream);
    else
        fputs(line->result.kind == CW_RESULT_CELL ? cw_directions[line->result.value].name
                                                  : words->names[line->result.value],
              stream);
    fputs(line->criterion_count > 0 ? "  if " : "", stream);
    write_criteria(words, cover, line, stream);
}

static bool names_a_neighbor(const cw_cover_line *line)
{
    bool does = line->result.kind == CW_RESULT_CELL;
    for (unsigned i = 0; i < line->criterion_count; i++)
        does |= line->criteria[i].feature.kind == CW_FEATURE_CELL;
    return does;
}

const char *cw_cover_symmetry_name(const cw_cover *cover)
{
    bool is_needed = cover->states_turn;
    for (size_t i = 0; i < cover->count; i++)
        is_needed |= names_a_neighbor(&cover->lines[i]);
    return is_needed && cover->symmetry != cover->neighborhood->symmetries ? cover->symmetry->name
                                                                           : NULL;
}

static void write_turns(const cw_vocabulary *words, const cw_cover *cover, FILE *stream)
{
    cw_states written = {{0}};
    for (unsigned first = 0; cover->states_turn && first < cover->n_states; first++) {
        if (cover->turned[first] == first || cw_states_has(&written, first))
            continue;
        fputs("turn", stream);
        for (unsigned state = first; !cw_states_has(&written, state);
             state = cover->turned[state]) {
            cw_states_add(&written, state);
            fprintf(stream, " %s", words->names[state]);
        }
        fputc('\n', stream);
    }
}

/* Short conditions with the same effect read well with `or` between them. Where the result turns
 * with the line, joining two would change the order of their copies, which can matter. */
static size_t lines_to_join(const cw_cover *cover, size_t first)
{
    enum { MOST_JOINED_CRITERIA = 4 };
    const cw_cover_line *line = &cover->lines[first];
    unsigned criteria = line->criterion_count;
    size_t count = 1;
    for (;
         !cover->states_turn && line->result.kind != CW_RESULT_CELL && first + count < cover->count;
         count++) {
        criteria += line[count].criterion_count;
        if (criteria > MOST_JOINED_CRITERIA || line[count].criterion_count == 0 ||
            !cw_states_same(&line->centres, &line[count].centres) ||
            memcmp(&line->result, &line[count].result, sizeof line->result) != 0)
            break;
    }
    return count;
}

cw_status cw_write_cover(cw_vocabulary *words, const cw_cover *cover, FILE *stream)
{
    CW_TRY(cw_name_sets(words, cover));
    write_turns(words, cover, stream);
    cw_write_set_settings(words, stream);
    fputs(cover->definitions ? cover->definitions : "", stream);
    if (cw_cover_symmetry_name(cover))
        fprintf(stream, "symmetry %s\n", cw_cover_symmetry_name(cover));
    fputs(cover->count > 0 ? "\n" : "", stream);
    for (size_t i = 0; i < cover->count;) {
        const size_t end = i + lines_to_join(cover, i);
        cw_write_cover_line(words, cover, &cover->lines[i], stream);
        while (++i < end) {
            fputs(" or ", stream);
            write_criteria(words, cover, &cover->lines[i], stream);
        }
        fputc('\n', stream);
    }
    return CW_OK;
}

cw_status cw_write_in_words(const cw_cover_task *task, FILE *stream)
{
    cw_cover cover;
    cw_status status = cw_minimise(task, &cover);
    if (status == CW_OK) {
        cw_vocabulary words;
        cw_vocabulary_init(&words, cover.n_states, NULL);
        cw_write_states_setting(&words, stream);
        if (cover.neighborhood != &cw_moore)
            fprintf(stream, "neighborhood %s\n", cover.neighborhood->name);
        status = cw_write_cover(&words, &cover, stream);
    }
    cw_cover_clear(&cover);
    return status;
}
