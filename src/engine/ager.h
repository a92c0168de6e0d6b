// AGES: counting, in a column of each row, the periods for which the row has not changed.
#ifndef ENGINE_AGER_H
#define ENGINE_AGER_H

#include "engine/node.h"

Ager *ager_new(Node *node, const Aging *aging, Compiler *compiler);
void ager_start(Ager *ager);

// Sets the count of a row that is about to be stored.
void ager_reset(const Ager *ager, Record *row);

// Takes note of the node's changes, and updates the rows that are due.
void ager_run(Ager *ager);
int64_t ager_next_due(const Ager *ager);
void ager_finish(Ager *ager);

#endif
