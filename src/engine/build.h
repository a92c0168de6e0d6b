// From a resolved project to the nodes that run it.
#ifndef ENGINE_BUILD_H
#define ENGINE_BUILD_H

#include "engine/node.h"

void build_nodes(Engine *engine, const Project *project);

// leave_out.c: gives each node that depends on one with an obstacle that obstacle too.
void leave_out_dependents(Engine *engine);

#endif
