/* A label is read as a list of words, in any order. Only a few words have a meaning: "after",
 * "more", numbers, and the names of a start and a result. After "after 3" or "3 more", any noun is
 * taken to mean a step. */
#include "verify/import/label.h"

#include <string.h>
#include <strings.h>

#include "base/array.h"

/* Each list has a space before and after every word. */
static const char start_words[] =
    " input inputs start starts starting initial initially seed before given original begin "
    "beginning ";
static const char result_words[] =
    " output outputs expected expect expects result results resulting final end becomes gives "
    "yields returns after afterwards ";
/* These are too common in prose to count anywhere but in a heading of a word or two. */
static const char short_start_words[] = " in old current ";
static const char short_result_words[] = " out new next then want wanted ";
static const char step_words[] = " generation gen step iteration iter tick round turn time minute "
                                 "second hour day year cycle frame ";
static const char step_letters[] = " p t n g k ";
static const char grid_words[] = " state grid board matrix configuration pattern layout ";
/* With a number, these count cases or parts of the page, and never generations. */
static const char counting_words[] =
    " example case test sample answer figure fig part problem task level rule exercise solution "
    "question ";
/* A number after one of the first, or before one of the second, measures the grid. */
static const char size_words[] = " size rows cols columns width height m w h x id population ";
static const char unit_words[] = " x cell cells live alive rows columns ";
static const char filler_words[] = " a an the just only exactly ";
static const char cardinals[] =
    " zero one two three four five six seven eight nine ten eleven twelve "
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen ";
static const char tens[] = " twenty thirty forty fifty sixty seventy eighty ninety ";
static const char ordinals[] =
    " zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth ";

enum { MOST_WORDS = 96 };

/* Only the last words of a long text are kept. The items past `count` are empty, so code may look a
 * few words ahead without a check. */
typedef struct {
    cw_slice items[MOST_WORDS + 4];
    size_t count;
} words;

static bool is_word_character(char c)
{
    return cw_is_letter(c) || (unsigned char)c >= 0x80;
}

/* A number may have commas between its thousands. */
static size_t number_length(cw_slice text)
{
    size_t length = cw_slice_span(text, "0123456789");
    while (length > 0 && length < text.length && text.at[length] == ',' &&
           cw_slice_span(cw_slice_skip(text, length + 1), "0123456789") == 3)
        length += 4;
    return length;
}

/* A capital after a small letter starts a new word, as in "expectedBoard". */
static size_t word_length(cw_slice text)
{
    if (cw_slice_starts(text, "\u2265"))
        return strlen("\u2265");
    size_t length = 0;
    while (length < text.length && is_word_character(text.at[length]) &&
           (length == 0 || cw_lower(text.at[length]) == text.at[length] ||
            cw_lower(text.at[length - 1]) != text.at[length - 1]))
        length++;
    return length > 0 ? length : text.at[0] == '=' ? 1 : number_length(text);
}

/* The word's place in the list, from 0; or -1. */
static int place_among(cw_slice word, const char *list)
{
    cw_slice rest = cw_slice_of(list);
    cw_slice each;
    for (int place = 0; word.length > 0 && cw_take_word(&rest, &each); place++)
        if (each.length == word.length && strncasecmp(each.at, word.at, word.length) == 0)
            return place;
    return -1;
}

static bool is_among(cw_slice word, const char *list)
{
    return place_among(word, list) >= 0;
}

/* The value of a number in words, such as "two hundred forty-one"; or -1. */
static int64_t spelled_number(cw_slice text)
{
    int64_t number = text.length > 0 ? 0 : -1;
    while (text.length > 0) {
        const cw_slice word = {text.at, word_length(text)};
        if (is_among(word, " hundred thousand ") && number < 1000)
            number = CW_MAX(number, 1) * (is_among(word, " hundred ") ? 100 : 1000);
        else if (is_among(word, tens) && number % 100 == 0)
            number += 20 + 10 * place_among(word, tens);
        else if (is_among(word, cardinals) && number % 10 == 0)
            number += place_among(word, cardinals);
        else
            return -1;
        text = cw_slice_skip(text, CW_MIN(word.length + 1, text.length));
    }
    return number;
}

/* A number in several words is kept together as one. */
static void add_word(words *all, cw_slice word)
{
    cw_slice *last = all->count > 0 ? &all->items[all->count - 1] : NULL;
    const cw_slice joined = last ? cw_slice_between(last->at, cw_slice_end(word)) : word;
    if (last && spelled_number(joined) > 0) {
        *last = joined;
        return;
    }
    if (all->count == MOST_WORDS)
        memmove(all->items, all->items + 1, --all->count * sizeof *all->items);
    all->items[all->count++] = word;
}

static words split(cw_slice text)
{
    words all = {0};
    while (text.length > 0) {
        const size_t length = word_length(text);
        if (length > 0)
            add_word(&all, (cw_slice){text.at, length});
        text = cw_slice_skip(text, CW_MAX(length, 1));
    }
    return all;
}

static bool is_plural_step(cw_slice word)
{
    return word.length > 1 && cw_lower(word.at[word.length - 1]) == 's' &&
           is_among((cw_slice){word.at, word.length - 1}, step_words);
}

static bool is_step(cw_slice word)
{
    return is_among(word, step_words) || is_plural_step(word);
}

static bool is_equals(cw_slice word)
{
    return is_among(word, " = \u2265 ");
}

/* A number in digits or in letters; or -1. */
static int64_t number_of(cw_slice word)
{
    enum { LONGEST_NUMBER = 18 };
    if (word.length == 0 || !cw_is_digit(word.at[0]))
        return is_among(word, " single ") ? 1 : spelled_number(word);
    int64_t number = 0;
    for (size_t i = 0; i < word.length && word.length <= LONGEST_NUMBER; i++)
        number = word.at[i] == ',' ? number : 10 * number + (word.at[i] - '0');
    return word.length <= LONGEST_NUMBER ? number : -1;
}

/* Takes "3", or "3, 4 and 5" with nothing after it. */
static bool take_numbers(const cw_slice word[], cw_label_kind kind, cw_label *label)
{
    if (number_of(word[0]) < 0)
        return false;
    label->kind = kind;
    label->count = 0;
    for (; word->length > 0 && label->count < CW_MOST_NUMBERS_IN_A_LABEL; word++) {
        if (label->count > 0 && strchr("/(", word->at[-1]))
            break; /* "Step 1/3", "Generation 2 (5)" */
        if (number_of(*word) >= 0)
            label->numbers[label->count++] = number_of(*word);
        else if (!is_among(*word, " and "))
            break;
    }
    if (word->length > 0 && !is_step(*word))
        label->count = 1;
    return true;
}

static bool set_number(int64_t number, cw_label_kind kind, cw_label *label)
{
    label->kind = kind;
    label->numbers[0] = number;
    label->count = 1;
    return true;
}

/* "two more rounds", "another 3 days", "5 steps later", "the next three steps", "the next state" */
static bool read_further(const cw_slice word[], cw_label *label)
{
    const int64_t number = number_of(word[0]);
    const bool says_later = is_among(word[2], " later more ") ||
                            (is_among(word[2], " after ") && is_among(word[3], " that "));
    if (number >= 0 &&
        ((is_among(word[1], " more further additional extra ") && word[2].length > 0) ||
         (is_step(word[1]) && says_later)))
        return set_number(number, CW_LABEL_FURTHER, label);
    if (!is_among(word[0], " next another further additional extra "))
        return false;
    if (number_of(word[1]) >= 0 && is_step(word[2]))
        return set_number(number_of(word[1]), CW_LABEL_FURTHER, label);
    return (is_among(word[1], step_words) ||
            (is_among(word[0], " next ") && is_among(word[1], grid_words))) &&
           set_number(1, CW_LABEL_FURTHER, label);
}

/* The words after "after": "3 fortnights", "a second round", "a step", "epoch 3", "k = 3" */
static bool read_after(const cw_slice word[], cw_label *label)
{
    while (is_among(*word, filler_words))
        word++;
    if (read_further(word, label) || take_numbers(word, CW_LABEL_AFTER, label))
        return true;
    const bool is_ordinal =
        is_among(word[0], " second ") ? is_step(word[1]) : is_among(word[0], ordinals);
    if (is_ordinal)
        return set_number(place_among(word[0], ordinals), CW_LABEL_AFTER, label);
    return (!is_among(word[0], counting_words) &&
            take_numbers(word + 1 + is_equals(word[1]), CW_LABEL_AFTER, label)) ||
           (is_among(word[0], step_words) && set_number(1, CW_LABEL_AFTER, label));
}

/* "Generation 2", "steps = 3", "p = 1", "3 steps", "the third generation", "4th step", "steps to
 * run: 3" */
static bool read_generation(const cw_slice word[], cw_label *label)
{
    const bool has_equals = is_equals(word[1]);
    label->is_amount = has_equals || is_plural_step(word[0]);
    label->variable = (char)(has_equals ? cw_lower(word->at[0]) : 0);
    if ((is_step(word[0]) || (has_equals && is_among(word[0], step_letters))) &&
        take_numbers(word + 1 + has_equals, CW_LABEL_GENERATION, label))
        return true;
    if (is_plural_step(word[0]) && is_among(word[1], " to ") &&
        take_numbers(word + 3, CW_LABEL_GENERATION, label))
        return true;
    if (is_among(word[0], ordinals) && is_among(word[1], step_words) &&
        !is_among(word[1], " time "))
        return set_number(place_among(word[0], ordinals), CW_LABEL_GENERATION, label);
    if (number_of(word[0]) >= 0 && is_among(word[1], " st nd rd th ") && is_step(word[2]))
        return set_number(number_of(word[0]), CW_LABEL_GENERATION, label);
    const bool has_own_number = is_among(word[1], step_words) && number_of(word[2]) >= 0;
    label->is_amount = number_of(word[0]) >= 0 && is_step(word[1]) && !has_own_number;
    return label->is_amount && set_number(number_of(word[0]), CW_LABEL_AFTER, label);
}

static bool has_any_of(const words *all, const char *list)
{
    for (size_t i = 0; i < all->count; i++)
        if (is_among(all->items[i], list))
            return true;
    return false;
}

/* As in "m = 4, n = 5" and "n = 5, k = 2". */
static bool is_n_a_size(const words *all)
{
    for (const cw_slice *word = all->items; word->length > 0; word++)
        if (is_equals(word[1]) && (is_among(*word, " m p t g k ") || is_step(*word)))
            return true;
    return false;
}

/* A phrase with "after" outranks any other number in the text. The seconds of a contest's time
 * limit are no steps. */
static cw_label read_numbers(const words *all)
{
    cw_label label = CW_NO_LABEL;
    for (size_t i = 0; i < all->count; i++)
        if (is_among(all->items[i], " after ") && read_after(all->items + i + 1, &label))
            return label;
    if (has_any_of(all, " timeout ") || (has_any_of(all, " limit ") && has_any_of(all, " time ")))
        return label;
    for (const cw_slice *word = all->items; word->length > 0; word++)
        if (!(is_among(*word, " n ") && is_n_a_size(all)) &&
            (read_further(word, &label) || read_generation(word, &label)))
            return label;
    const cw_slice *word = all->items;
    if (all->count == 2 && cw_is_letter(word[0].at[0]) && !is_among(word[0], counting_words) &&
        !is_among(word[0], grid_words) && !is_among(word[0], start_words) &&
        !is_among(word[0], result_words) && cw_is_digit(word[1].at[0]))
        take_numbers(word + 1, CW_LABEL_NUMBERED, &label);
    return label;
}

/* Whether the words name a start or a result. The last word that does so counts. */
static cw_label read_role(const words *all)
{
    cw_label role = CW_NO_LABEL;
    const cw_slice *first = all->items + is_among(all->items[0], " and the ");
    if (first[1].length == 0 || (is_among(first[1], grid_words) && first[2].length == 0))
        role.kind = is_among(*first, short_start_words)    ? CW_LABEL_START
                    : is_among(*first, short_result_words) ? CW_LABEL_RESULT
                                                           : CW_LABEL_NONE;
    role.can_chain = role.kind == CW_LABEL_RESULT && is_among(*first, " next then ");
    for (const cw_slice *word = all->items; word->length > 0; word++)
        role.kind = is_among(*word, start_words)    ? CW_LABEL_START
                    : is_among(*word, result_words) ? CW_LABEL_RESULT
                                                    : role.kind;
    return role;
}

/* "After several steps" and "twice" give no number, but it is not one. */
static bool says_several_steps(const words *all)
{
    bool is_after = false;
    for (const cw_slice *word = all->items; word->length > 0; word++) {
        if (is_among(*word, " twice thrice ") || (is_after && is_plural_step(*word)))
            return true;
        is_after |= is_among(*word, " after ");
    }
    return false;
}

/* The number in "Output (dies after 9 steps)" need not be that of the grid below. */
static bool tells_fate_of_output(const words *all)
{
    return has_any_of(all, " output expected result ") &&
           has_any_of(all, " dies repeats settles stabilises stabilizes vanishes disappears ") &&
           read_numbers(all).count > 0;
}

cw_label cw_read_label(cw_slice text)
{
    const words all = split(cw_bare_words(text));
    if (tells_fate_of_output(&all))
        return (cw_label){CW_LABEL_RESULT, .steps = CW_STEPS_UNCLEAR, .word_count = all.count};
    cw_label role = read_role(&all);
    const cw_slice arrow = cw_find_arrow(text);
    if (arrow.at &&
        cw_bare_words(cw_slice_between(cw_slice_end(arrow), cw_slice_end(text))).length == 0)
        role = (cw_label){CW_LABEL_RESULT, .can_chain = true, .steps = CW_STEPS_NOT_GIVEN};
    cw_label label = cw_join_labels(role, read_numbers(&all));
    label.word_count = all.count;
    if (label.kind == CW_LABEL_RESULT && says_several_steps(&all))
        label.steps = CW_STEPS_UNCLEAR;
    return label;
}

cw_label cw_join_labels(cw_label earlier, cw_label later)
{
    if (later.kind == CW_LABEL_NONE ||
        (later.kind == CW_LABEL_NUMBERED && earlier.kind != CW_LABEL_NONE))
        return earlier;
    if (later.kind == CW_LABEL_RESULT && earlier.count > 0 && earlier.kind != CW_LABEL_START &&
        earlier.kind != CW_LABEL_NUMBERED)
        return earlier;
    if (earlier.kind != CW_LABEL_START && later.kind != CW_LABEL_START)
        return later;
    cw_label start = later.kind == CW_LABEL_START ? later : earlier;
    const cw_label other = later.kind == CW_LABEL_START ? earlier : later;
    if (other.is_amount && other.kind != CW_LABEL_START) {
        start.steps = other.numbers[0] > 0 ? other.numbers[0] : start.steps;
        start.variable = other.variable;
    } else if (later.kind == CW_LABEL_GENERATION) {
        set_number(later.numbers[0], CW_LABEL_START, &start);
    } else if (later.kind == CW_LABEL_START) {
        start.steps = start.steps == CW_STEPS_NOT_GIVEN ? earlier.steps : start.steps;
    } else {
        return later;
    }
    return start;
}

int64_t cw_join_steps(int64_t a, int64_t b)
{
    if (a == CW_STEPS_NOT_GIVEN || b == CW_STEPS_NOT_GIVEN)
        return a == CW_STEPS_NOT_GIVEN ? b : a;
    return a == b ? a : CW_STEPS_UNCLEAR;
}

size_t cw_read_column_labels(cw_slice line, cw_label labels[CW_MOST_COLUMNS])
{
    size_t count = 0;
    for (line = cw_slice_trim(line); line.length > 0; count++) {
        size_t length = 0;
        while (length < line.length && line.at[length] != '\t' &&
               !cw_slice_starts(cw_slice_skip(line, length), "  "))
            length++;
        if (count == CW_MOST_COLUMNS ||
            (labels[count] = cw_read_label((cw_slice){line.at, length})).kind == CW_LABEL_NONE)
            return 0;
        line = cw_slice_trim(cw_slice_skip(line, length));
    }
    return count > 1 ? count : 0;
}

/* Whether the words beside a number say that it counts something else, as in "size = 5". */
static bool counts_no_steps(const words *all, size_t i)
{
    const size_t name_end = i - (i > 0 && is_equals(all->items[i - 1]));
    const cw_slice name = name_end > 0 ? all->items[name_end - 1] : (cw_slice){0};
    return is_among(name, size_words) || is_among(name, counting_words) ||
           (is_among(name, " n ") && is_n_a_size(all)) ||
           (is_among(all->items[i + 1], unit_words) && !is_equals(all->items[i + 2]));
}

int64_t cw_read_steps(cw_slice text)
{
    const words all = split(text);
    int64_t steps = CW_STEPS_NOT_GIVEN;
    for (size_t i = 0; i < all.count; i++) {
        const bool is_count = cw_is_digit(all.items[i].at[0]) && !counts_no_steps(&all, i);
        const int64_t number = is_count ? number_of(all.items[i]) : -1;
        if (number >= 0 && steps != CW_STEPS_NOT_GIVEN)
            return CW_STEPS_UNCLEAR;
        steps = number >= 0 ? number : steps;
    }
    return steps;
}

int64_t cw_read_steps_in_call(cw_slice line)
{
    const words all = split(line);
    const bool is_test = has_any_of(&all, " assert expect ");
    for (const cw_slice *word = all.items; word < all.items + all.count; word++) {
        const bool is_named =
            number_of(word[1]) < 0 && is_equals(word[2]) && !is_among(word[1], size_words);
        const cw_slice steps = word[is_named ? 3 : 1];
        if (word->at > line.at && word->at[-1] == '(' &&
            (is_among(*word, start_words) || (is_test && is_among(*word, grid_words))) &&
            steps.at && number_of(steps) >= 0 && steps.at[steps.length] == ')')
            return number_of(steps);
    }
    return CW_STEPS_NOT_GIVEN;
}

int64_t cw_read_n(cw_slice line)
{
    const words all = split(line);
    for (const cw_slice *word = all.items; word->length > 0; word++)
        if (is_among(word[0], " n ") && is_equals(word[1]))
            return CW_MAX(number_of(word[2]), 0);
    return 0;
}

bool cw_is_aside(cw_slice heading)
{
    const words all = split(heading);
    return has_any_of(&all, " ago in second seconds minute minutes hour hours times ") &&
           !has_any_of(&all, " for run ");
}

bool cw_names_series(cw_slice key)
{
    return is_plural_step(key) || is_among(key, " history states sequence evolution ");
}

bool cw_introduces_grid(cw_slice sentence)
{
    const words all = split(sentence);
    if (has_any_of(&all, " below follows following here looks "))
        return true;
    const cw_slice bare = cw_bare_words(sentence);
    return cw_slice_has(cw_slice_between(cw_slice_end(bare), cw_slice_end(sentence)), ':');
}

bool cw_says_all_dead(cw_slice line)
{
    static const char *const sayings[] = {
        "all dead",           "all cells dead", "all cells are dead",
        "everything is dead", "dead",           "empty",
        "all zero",           "all zeros",      "extinct"};
    for (size_t i = 0; i < CW_COUNT(sayings); i++)
        if (cw_slice_resembles(line, sayings[i]))
            return true;
    return false;
}

cw_slice cw_find_arrow(cw_slice text)
{
    static const char *const arrows[] = {"-->",    "==>",    "->",     "=>",     "\u2192", "\u21d2",
                                         "\u2193", "\u2794", "\u279c", "\u279e", "\u27f6"};
    for (size_t i = 0; i < CW_COUNT(arrows); i++) {
        const char *at = cw_slice_find(text, cw_slice_of(arrows[i]));
        if (at)
            return (cw_slice){at, strlen(arrows[i])};
    }
    return (cw_slice){0};
}

cw_slice cw_bare_words(cw_slice line)
{
    static const char decoration[] = "#*_>-=:.()\"' \t\n";
    line = cw_slice_skip(line, cw_slice_span(line, decoration));
    while (line.length > 0 && strchr(decoration, line.at[line.length - 1]))
        line.length--;
    return line;
}
