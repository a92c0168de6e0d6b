// What a project's text tells about the data that would exercise it.
#ifndef VALIDATE_HINTS_H
#define VALIDATE_HINTS_H

#include "ir/project.h"

typedef struct Constants {
    ARRAY(double) numbers;
    ARRAY(int64_t) wholes; // beside the numbers, since a double can't hold every long
    ARRAY(const char *) strings;
} Constants;

typedef ARRAY(int64_t) Amounts; // positive, and all different

// An element where inputs meet or time counts, with its own intervals.
typedef struct Scene {
    const Element *element;
    Amounts intervals;
} Scene;

// Set `arena`, and leave the rest zero.
typedef struct Hints {
    Arena *arena;
    NameMap families; // names whose values flow into each other, or are compared
    Constants all;
    Amounts intervals;      // in microseconds: of retention, ageing, timers, patterns and caches
    Amounts counts;         // of rows that retention and caches keep
    ARRAY(Scene) scenes;    // one with a pattern comes again for each event that it needs
    int64_t shortest_timer; // or 0
} Hints;

void hints_gather(Hints *hints, const Project *project);

// The constants that values under this name, or under one of its family, are compared with.
const Constants *hints_for(const Hints *hints, const Name *column);

// The same name for all of a family.
const Name *hints_family_name(const Hints *hints, const Name *column);

#endif
