// ESP refuses data that leaves a log store, passes through another, and comes back to the first.
#ifndef SEMA_STORE_LOOPS_H
#define SEMA_STORE_LOOPS_H

#include "ir/project.h"

typedef enum StoreLoop {
    STORE_LOOP_NONE,
    STORE_LOOP_THROUGH_MEMORY, // whether ESP refuses this is not known
    STORE_LOOP_THROUGH_LOG,
} StoreLoop;

// What is known of the elements added so far. Set `arena`, and leave the rest zero.
typedef struct StoreTrails {
    Arena *arena;
    NameMap by_element;
    NameMap numbers; // of the log stores met
} StoreTrails;

// The loop that an element closes, given that its inputs have been added.
StoreLoop store_trails_test(StoreTrails *trails, const Element *element);
void store_trails_add(StoreTrails *trails, const Element *element);

#endif
