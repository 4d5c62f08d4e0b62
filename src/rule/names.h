/* The names that a section of a rule file defines, each with a number. */
#ifndef CW_RULE_NAMES_H
#define CW_RULE_NAMES_H

#include "base/dictionary.h"
#include "base/suggest.h"

typedef struct {
    cw_dictionary numbers;
    size_t compared; /* for suggestions, so far */
} cw_names;

/* Offers every name. A generated file may have thousands of names and as many mistakes, so only
 * its first mistakes get a suggestion. */
static inline void cw_names_suggest(cw_names *names, cw_suggestion *suggestion)
{
    enum { MOST_COMPARED = 50000 };
    const cw_strings *keys = &names->numbers.keys;
    if (names->compared >= MOST_COMPARED)
        return;
    names->compared += keys->count;
    for (size_t i = 0; i < keys->count; i++)
        cw_suggest(suggestion, cw_slice_of(keys->items[i]));
}

#endif
