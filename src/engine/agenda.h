// A set of small numbers, from which the lowest is taken first.
#ifndef ENGINE_AGENDA_H
#define ENGINE_AGENDA_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct Agenda {
    uint64_t *words;     // a bit for each number
    uint32_t first, end; // the words outside this range are 0
} Agenda;

static inline Agenda agenda_new(Arena *arena, uint32_t size)
{
    return (Agenda){NEW_MANY(arena, uint64_t, size / 64 + 1), .first = UINT32_MAX};
}

static inline void agenda_add(Agenda *agenda, uint32_t number)
{
    agenda->words[number / 64] |= UINT64_C(1) << number % 64;
    agenda->first = MIN(agenda->first, number / 64);
    agenda->end = MAX(agenda->end, number / 64 + 1);
}

// False if there is none.
static inline bool agenda_take_first(Agenda *agenda, uint32_t *number)
{
    for (; agenda->first < agenda->end; agenda->first++) {
        const uint64_t word = agenda->words[agenda->first];
        if (word) {
            *number = agenda->first * 64 + (uint32_t)__builtin_ctzll(word);
            agenda->words[agenda->first] = word & (word - 1);
            return true;
        }
    }
    *agenda = (Agenda){agenda->words, .first = UINT32_MAX};
    return false;
}

#endif
