// KEEP: which rows a window gives up, and when. An update makes a row the newest.
#ifndef ENGINE_RETENTION_H
#define ENGINE_RETENTION_H

#include "engine/node.h"

// Null for KEEP ALL.
Retention *retention_new(Node *node, const Keep *keep, Compiler *compiler);
void retention_start(Retention *retention);

// Takes note of the node's changes, and deletes the rows that must go.
void retention_run(Retention *retention);
int64_t retention_next_due(const Retention *retention);
void retention_finish(Retention *retention);

#endif
