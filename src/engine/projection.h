// WHERE and the select list: from the current rows of a query's sources to an operation on its node.
#ifndef ENGINE_PROJECTION_H
#define ENGINE_PROJECTION_H

#include "engine/node.h"

typedef struct Projection {
    Node *node;
    const Closure *where;
    const Closure **items; // null where the one source's row is passed on as it is
    bool drops_null_keys;  // singly, as a join does, where the node would refuse the whole block
} Projection;

Projection projection_compile(Node *node, const Select *select, Compiler *compiler);

// Queues the row that the sources give. Returns whether there was one.
bool projection_add(const Projection *projection, Opcode opcode);

// Queues the removal of the row that the sources gave. A fault here means that they gave none.
void projection_remove(const Projection *projection, bool tests_where);

#endif
