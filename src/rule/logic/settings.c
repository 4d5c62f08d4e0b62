/* The lines of @LOGIC that have only words: the states, the neighbourhood, and how they turn and
 * look. */
#include "base/array.h"
#include "base/choices.h"
#include "rule/logic/reader.h"
#include <string.h>

void cw_logic_begin_states(cw_logic_reader *reader, cw_slice keyword)
{
    cw_logic *logic = reader->logic;
    if (reader->has_own_states)
        cw_logic_refuse(reader, keyword, "the states are given twice");
    if (reader->line_failed)
        return;
    reader->has_own_states = true;
    logic->n_states = 0;
    cw_dictionary_clear(&reader->names[CW_STATE_NAME].numbers);
    memset(logic->state_names, 0, sizeof logic->state_names);
}

void cw_logic_name_state(cw_logic_reader *reader, cw_slice name)
{
    const cw_term *count = reader->logic->n_states == 0 ? cw_logic_parameter(reader, name) : NULL;
    if (count && count->kind == CW_TERM_CONSTANT && cw_is_index(count->number, CW_MAX_STATES + 1)) {
        reader->logic->n_states = (unsigned)count->number;
        return;
    }
    cw_logic_check_new_name(reader, name);
    if (reader->logic->n_states == CW_MAX_STATES)
        cw_logic_refuse(reader, name, "there can be at most %d states", CW_MAX_STATES);
    if (reader->line_failed)
        return;
    cw_logic_declare(reader, CW_STATE_NAME, name, reader->logic->n_states);
    reader->logic->state_names[reader->logic->n_states++] = name;
}

void cw_logic_count_states(cw_logic_reader *reader, cw_slice number)
{
    int64_t count = 0;
    if (cw_slice_integer(number, &count) && count <= CW_MAX_STATES && !reader->line_failed)
        reader->logic->n_states = (unsigned)count;
}

void cw_logic_end_states(cw_logic_reader *reader, cw_slice line)
{
    if (reader->logic->n_states < 2)
        cw_logic_refuse(reader, line, "there must be from 2 to %d states", CW_MAX_STATES);
    const cw_rule *base = reader->logic->program.expression.base;
    if (base && reader->logic->n_states != cw_rule_states(base)) {
        cw_logic_refuse(reader, line, "the base has %u states, and this rule must have as many",
                        cw_rule_states(base));
        reader->logic->n_states = cw_rule_states(base);
    }
    if (reader->line_failed || reader->has_states)
        return;
    for (unsigned i = 0; i < CW_ORIENTATION_TABLES; i++)
        cw_logic_add_states(reader, (cw_states){{0}});
    const uint32_t any = cw_logic_add_states(reader, cw_states_below(reader->logic->n_states));
    cw_logic_declare(reader, CW_SET_NAME, cw_slice_of("any"), any);
    reader->has_states = true;
}

/* A base's state may have a name that is no word of this language. That does no harm, since no line
 * can mention it. */
static void inherit_states(cw_logic_reader *reader, const cw_rule *base)
{
    cw_logic *logic = reader->logic;
    logic->n_states = cw_rule_states(base);
    logic->symbols = cw_rule_appearance(base)->symbols;
    for (unsigned state = 0; state < logic->n_states; state++) {
        const cw_slice name = logic->state_names[state] = cw_rule_appearance(base)->names[state];
        if (name.length > 0 && !cw_logic_find(reader, CW_STATE_NAME, name, NULL))
            cw_logic_declare(reader, CW_STATE_NAME, name, state);
    }
    cw_logic_end_states(reader, logic->base_line);
}

void cw_logic_begin_section(cw_logic_reader *reader)
{
    cw_logic *logic = reader->logic;
    if (logic->program.expression.base)
        inherit_states(reader, logic->program.expression.base);
    for (size_t i = 0; i < logic->layer_names.count; i++)
        cw_logic_declare(reader, CW_LAYER_NAME, cw_slice_of(logic->layer_names.items[i]), i);
}

static void refuse_choice(cw_logic_reader *reader, const cw_choices *choices, const char *kind)
{
    if (!reader->line_failed)
        cw_logic_check(reader, cw_choices_refuse(choices, kind, CW_DIAG_BAD_LOGIC,
                                                 cw_at(reader->source, choices->suggestion.typed),
                                                 reader->diags));
}

static cw_slice unquoted(cw_slice word)
{
    return word.at[0] == '"' ? (cw_slice){word.at + 1, word.length - 2} : word;
}

static void need_no_lines(cw_logic_reader *reader, cw_slice text, const char *setting)
{
    const cw_logic *logic = reader->logic;
    if (logic->program.expression.base && logic->range > 0)
        cw_logic_refuse(reader, text, "over a base with a range, the %s cannot be changed",
                        setting);
    if (reader->logic->clause_count > 0 || reader->symmetry.name)
        cw_logic_refuse(reader, text, "the %s must come before %s", setting,
                        reader->logic->clause_count > 0 ? "the lines with '->'" : "the symmetry");
}

void cw_logic_set_neighborhood(cw_logic_reader *reader, cw_slice name)
{
    /* The first four are in the order of cw_neighborhoods. The letters are those of rule strings.
     */
    static const struct {
        const char *name;
        char letter;
    } shapes[] = {{"oneDimensional", '-'}, {"vonNeumann", 'N'}, {"hexagonal", 'H'},
                  {"Moore", 'M'},          {"circular", 'C'},   {"Euclidean", '2'},
                  {"checkerboard", 'B'},   {"aligned", 'D'},    {"cross", '+'},
                  {"saltire", 'X'},        {"star", '*'},       {"hash", '#'},
                  {"asterisk", 'A'},       {"tripod", '3'}};
    cw_logic *logic = reader->logic;
    const cw_slice word = unquoted(name);
    const bool is_letter = word.length == 1 || (word.length == 2 && word.at[0] == 'N');
    cw_choices choices = {.suggestion.typed = word};
    need_no_lines(reader, name, "neighborhood");
    for (size_t i = 0; i < CW_COUNT(shapes); i++) {
        if (!cw_choices_offer(&choices, shapes[i].name) &&
            !(is_letter && word.at[word.length - 1] == shapes[i].letter))
            continue;
        logic->neighborhood = i < CW_NEIGHBORHOODS ? cw_neighborhoods[i] : &cw_moore;
        logic->shape = shapes[i].letter;
        logic->range = CW_MAX(logic->range, i >= CW_NEIGHBORHOODS);
        if (logic->range > 0)
            need_no_lines(reader, name, "neighborhood");
        return;
    }
    refuse_choice(reader, &choices, "neighborhood");
}

void cw_logic_add_argument(cw_logic_reader *reader, cw_slice first, cw_slice last)
{
    if (reader->argument_count == CW_COUNT(reader->arguments))
        cw_logic_refuse(reader, first, "this line has too many words");
    else
        reader->arguments[reader->argument_count++] = (cw_argument){first, last};
}

/* `or_name` lets the name of a state stand for its number. */
static unsigned number_of(cw_logic_reader *reader, cw_slice word, bool or_name, int64_t least,
                          int64_t most)
{
    size_t state;
    int64_t number;
    if (or_name && cw_logic_find(reader, CW_STATE_NAME, word, &state))
        return (unsigned)state;
    const cw_term *parameter = cw_logic_parameter(reader, word);
    if (parameter && parameter->kind == CW_TERM_CONSTANT && !parameter->is_real &&
        parameter->number >= (double)least && parameter->number <= (double)most)
        return (unsigned)parameter->number;
    if (cw_slice_integer(word, &number) && number >= least && number <= most)
        return (unsigned)number;
    cw_logic_refuse(reader, word, "'%.*s' is not a %s from %d to %d", CW_SHOW(word),
                    or_name ? "state" : "number", (int)least, (int)most);
    return (unsigned)least;
}

/* Lists the states of the first `count` arguments, of which none may come twice. */
static size_t list_states(cw_logic_reader *reader, size_t count, cw_states *seen,
                          uint8_t states[CW_MAX_STATES])
{
    const int64_t highest = (int64_t)reader->logic->n_states - 1;
    size_t listed = 0;
    for (const cw_argument *each = reader->arguments; each != CW_END(reader->arguments, count);
         each++) {
        const unsigned last = number_of(reader, each->last, true, 0, highest);
        unsigned state = number_of(reader, each->first, true, 0, highest);
        if (state > last)
            cw_logic_refuse(reader, each->first,
                            "this range is empty; the lower state comes first");
        for (; state <= last && !reader->line_failed; cw_states_add(seen, state++)) {
            if (cw_states_has(seen, state))
                cw_logic_refuse(reader, each->first, "state %u is given twice", state);
            else
                states[listed++] = (uint8_t)state;
        }
    }
    return reader->line_failed ? 0 : listed;
}

static void set_turn(cw_logic_reader *reader, cw_slice line)
{
    uint8_t states[CW_MAX_STATES];
    const size_t count = list_states(reader, reader->argument_count, &reader->turning, states);
    for (size_t i = 0; i < count; i++)
        reader->logic->turned[states[i]] = states[(i + 1) % count];
    if (count > 0)
        reader->turn_lines[states[0]] = reader->turn_line = line;
}

static void set_mirror(cw_logic_reader *reader, cw_slice line)
{
    uint8_t *mirrored = reader->logic->mirrored;
    cw_states seen = {{0}};
    for (unsigned state = 0; state < CW_MAX_STATES; state++)
        if (mirrored[state] != state)
            cw_states_add(&seen, state);
    uint8_t states[CW_MAX_STATES];
    if (list_states(reader, reader->argument_count, &seen, states) != 2) {
        cw_logic_refuse(reader, line, "'mirror' takes the two states that are swapped");
        return;
    }
    mirrored[states[0]] = states[1];
    mirrored[states[1]] = states[0];
    reader->mirroring = line;
}

static void set_symmetry(cw_logic_reader *reader, cw_slice line)
{
    const cw_neighborhood *neighborhood = reader->logic->neighborhood;
    cw_choices choices = {.suggestion.typed = reader->arguments[0].first};
    const cw_symmetry *each = neighborhood->symmetries;
    while (!each->permute && !cw_choices_offer(&choices, each->name))
        each++;
    cw_symmetry found = *each;
    if (neighborhood == &cw_one_dimensional && found.shift) /* Golly's `reflect` */
        found = (cw_symmetry){found.name, .mirror = true};
    if (found.permute && cw_choices_offer(&choices, "rotate2"))
        found = (cw_symmetry){"rotate2", .shift = (neighborhood->size - 1) / 2};
    if (cw_slice_is_any_case(choices.suggestion.typed, "permute"))
        cw_logic_refuse(reader, line,
                        "'permute' is for tables; count() takes the neighbours in any order");
    else if (found.permute)
        refuse_choice(reader, &choices, "symmetry");
    else if (reader->logic->range > 0)
        cw_logic_refuse(reader, line, "a rule with 'range' cannot have a symmetry");
    if (reader->line_failed)
        return;
    reader->symmetry = found;
    reader->mirroring = found.mirror && !reader->mirroring.at ? line : reader->mirroring;
    reader->rotate8_line =
        neighborhood == &cw_moore && found.shift == 1 ? line : reader->rotate8_line;
}

static void set_range(cw_logic_reader *reader, cw_slice line)
{
    const unsigned range = number_of(reader, reader->arguments[0].first, false, 1, CW_MAX_REACH);
    if (range > 1 && !reader->line_failed)
        reader->logic->range = range;
    need_no_lines(reader, line, "range");
    if (reader->argument_count > 1)
        cw_logic_set_neighborhood(reader, reader->arguments[1].first);
}

static void set_symbols(cw_logic_reader *reader, cw_slice line)
{
    const cw_slice symbols = unquoted(reader->arguments[0].first);
    const char *fault = cw_symbols_fault(symbols);
    size_t count = 0;
    for (cw_slice rest = symbols; rest.length > 0; count++)
        cw_take_character(&rest);
    if (fault)
        cw_logic_refuse(reader, line, "%s", fault);
    else if (count != reader->logic->n_states)
        cw_logic_refuse(reader, line, "there are %zu symbols for %u states", count,
                        reader->logic->n_states);
    reader->logic->symbols = symbols;
}

static void set_color(cw_logic_reader *reader, cw_slice line)
{
    (void)line;
    uint8_t parts[3];
    for (size_t i = 0; i < CW_COUNT(parts); i++)
        parts[i] = (uint8_t)number_of(
            reader, reader->arguments[reader->argument_count - 3 + i].first, false, 0, UINT8_MAX);
    uint8_t states[CW_MAX_STATES];
    const size_t count =
        list_states(reader, reader->argument_count - 3, &reader->logic->coloured, states);
    for (size_t i = 0; i < count; i++)
        reader->logic->colors[states[i]] = (cw_color){parts[0], parts[1], parts[2]};
}

static void declare_layers(cw_logic_reader *reader, cw_slice line)
{
    cw_logic *logic = reader->logic;
    for (size_t i = 0; i < reader->argument_count && !reader->line_failed; i++) {
        const cw_slice name = reader->arguments[i].first;
        const size_t number = logic->layer_names.count;
        if (name.at != reader->arguments[i].last.at || cw_is_digit(name.at[0]) || name.at[0] == '"')
            cw_logic_refuse(reader, line, "such a line looks like: layer slope");
        if (number == CW_MOST_LAYERS)
            cw_logic_refuse(reader, name, "there can be at most %d layers", CW_MOST_LAYERS);
        cw_logic_check_new_name(reader, name);
        if (reader->line_failed ||
            !cw_logic_check(reader, cw_strings_add(&logic->layer_names, name)))
            return;
        logic->layer_places[number] = cw_at(reader->source, name);
        cw_logic_declare(reader, CW_LAYER_NAME, name, number);
    }
}

static void set_outside(cw_logic_reader *reader, cw_slice line)
{
    (void)line;
    cw_logic *logic = reader->logic;
    const cw_slice word = reader->arguments[0].first;
    const bool is_none =
        cw_slice_is_any_case(word, "none") && !cw_logic_find(reader, CW_STATE_NAME, word, NULL);
    logic->has_outside = true;
    logic->outside =
        is_none ? CW_ABSENT : (int)number_of(reader, word, true, 0, logic->n_states - 1);
}

/* The one `base` line that is in its place has been taken out of the text before it is parsed. */
static void refuse_base(cw_logic_reader *reader, cw_slice line)
{
    cw_logic_refuse(
        reader, line,
        "a rule can have only one 'base' line, and it must be above the lines with '->'");
}

void cw_logic_apply_setting(cw_logic_reader *reader, cw_slice keyword, cw_slice line)
{
    static const struct {
        const char *name;
        size_t least, most;
        const char *example;
        void (*apply)(cw_logic_reader *reader, cw_slice line);
    } settings[] = {
        {"symmetry", 1, 1, "symmetry rotate4", set_symmetry},
        {"turn", 1, CW_MAX_STATES, "turn up right down left", set_turn},
        {"mirror", 1, 2, "mirror left right", set_mirror},
        {"range", 1, 2, "range 5", set_range},
        {"symbols", 1, 1, "symbols \".L#\"", set_symbols},
        {"color", 4, CW_MAX_STATES, "color young 255 0 0", set_color},
        {"layer", 1, CW_MOST_LAYERS, "layer slope", declare_layers},
        {"outside", 1, 1, "outside none", set_outside},
        {"base", 1, CW_MAX_STATES, "base B3/S23", refuse_base},
    };
    cw_choices choices = {
        .suggestion.typed = cw_slice_is_any_case(keyword, "colour")       ? cw_slice_of("color")
                            : cw_slice_is_any_case(keyword, "symmetries") ? cw_slice_of("symmetry")
                                                                          : keyword};
    for (size_t i = 0; i < CW_COUNT(settings); i++) {
        if (!cw_choices_offer(&choices, settings[i].name))
            continue;
        if (reader->argument_count < settings[i].least || reader->argument_count > settings[i].most)
            cw_logic_refuse(reader, line, "such a line looks like: %s", settings[i].example);
        else if (reader->logic->n_states == 0 && settings[i].apply != set_range &&
                 settings[i].apply != declare_layers)
            cw_logic_refuse(reader, keyword, "the 'states' line must come first");
        else
            settings[i].apply(reader, line);
        return;
    }
    if (cw_logic_refuse(reader, keyword, "this line has no '->', and '%.*s' is no setting",
                        CW_SHOW(keyword)))
        cw_did_you_mean(reader->diags, &choices.suggestion);
}

/* Finishes what had to wait for the last `turn` and `mirror` line. */
static void finish_expression(cw_logic_reader *reader)
{
    cw_logic *logic = reader->logic;
    cw_expression *expression = &logic->program.expression;
    expression->n_states = logic->n_states;
    cw_fill_orientation_tables(logic);
    for (size_t i = 0; i < expression->term_count; i++) {
        cw_term *term = &expression->terms[i];
        if (term->kind != CW_TERM_SUM || term->index == 0)
            continue;
        cw_state_table turned = {{0}};
        for (unsigned state = 0; state < logic->n_states; state++)
            turned.of[state] =
                expression->tables[term->table].of[expression->tables[term->index].of[state]];
        term->table = cw_logic_share_table(reader, &turned);
        term->index = 0;
    }
    for (size_t i = 0; i < expression->case_count; i++) {
        cw_rule_case *each = &expression->cases[i];
        const cw_states written = each->centres;
        each->centres = (cw_states){{0}};
        for (unsigned state = 0; state < logic->n_states; state++)
            if (cw_states_has(&written, state))
                cw_states_add(&each->centres, expression->tables[each->result_table].of[state]);
    }
}

void cw_logic_end_section(cw_logic_reader *reader, cw_slice header)
{
    const cw_logic *logic = reader->logic;
    const unsigned whole = cw_logic_whole_turn(logic);
    if (logic->n_states == 0 && reader->status == CW_OK)
        cw_logic_refuse(reader, header, "the section has no 'states' line");
    if (reader->rotate8_line.at && reader->turn_line.at)
        cw_logic_refuse(reader, reader->rotate8_line,
                        "a rule with 'turn' cannot have the symmetry rotate8, since states turn "
                        "only by quarters");
    for (unsigned state = 0; state < logic->n_states; state++) {
        unsigned length = 1;
        for (unsigned at = logic->turned[state]; at != state; at = logic->turned[at])
            length++;
        if (reader->turn_lines[state].at && whole % length != 0)
            cw_logic_refuse(reader, reader->turn_lines[state],
                            "%u turns must bring each state back to itself, so a 'turn' line "
                            "cannot list %u states",
                            whole, length);
    }
    for (unsigned state = 0; reader->mirroring.at && state < logic->n_states; state++)
        if (logic->turned[logic->mirrored[logic->turned[logic->mirrored[state]]]] != state &&
            cw_logic_refuse(
                reader, reader->mirroring,
                "mirror, turn, mirror, turn must change nothing, but it changes state %u", state))
            cw_remedy(reader->diags, "a 'mirror' line must swap each state that faces east with "
                                     "the one that faces west");
    cw_logic_refuse_unknown_parameters(reader);
    if (reader->status == CW_OK)
        finish_expression(reader);
}
