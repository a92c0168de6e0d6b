// The generator's state, which episode.c plans and generate.c acts on.
#ifndef VALIDATE_EPISODE_H
#define VALIDATE_EPISODE_H

#include "interp/table.h"
#include "validate/generate.h"
#include "validate/sample.h"

enum { RECENT_ROWS = 8 };

// The latest value in any column of one family and type.
typedef struct Echo {
    const Type *type;
    Value value;
} Echo;

// An input, and the rows that it is thought to hold.
typedef struct Publisher {
    const Element *element;
    RecordPool pool;
    Table rows;
    Echo **echoes; // one for each column
    EntryId recent[RECENT_ROWS];
    double weight; // in this episode, added to those of the publishers before it
    int64_t next_generated;
} Publisher;

typedef enum Theme {
    THEME_MIXED,
    THEME_ECHO,  // rows that nearly repeat each other, on the inputs of one scene, with its interval between
                 // them
    THEME_BURST, // one input fills, and the clock stands still
    THEME_FAN,   // rows of one input that differ in their key and in one more column
    THEME_PURGE, // one input is emptied
} Theme;

typedef struct Episode {
    Theme theme;
    uint32_t left;
    double clock_chance, change_chance, delete_chance, copy_chance, echo_chance, bad_chance, total_weight;
    const Echo *spread; // the family whose values all differ, so that one group gets deep; or null
    int64_t interval;   // that the clock steps by, or 0 for any
} Episode;

struct Generator {
    Arena arena;
    Sampler sampler;
    ARRAY(Publisher) publishers;
    Episode episode;
    uint32_t burst_count;
    int64_t long_bursts_left; // in events
    int64_t ticks_left, last_fresh_key;
    bool has_just_published;
};

static inline bool publisher_can_change(const Publisher *publisher)
{
    return !publisher->element->is_insert_only && publisher->element->shape != SHAPE_STREAM;
}

void generator_forget_echoes(Generator *generator);

// Chooses the next episode, the sampler's mood and the publishers' weights.
void generator_start_episode(Generator *generator);

#endif
