// From a resolved project to the nodes that run it.
#ifndef ENGINE_BUILD_H
#define ENGINE_BUILD_H

#include "engine/node.h"

void build_nodes(Engine *engine, const Project *project);

#endif
