// What the files that build nodes share. An element may take several nodes, of which the last has its rows.
#ifndef ENGINE_BUILDER_H
#define ENGINE_BUILDER_H

#include "engine/build.h"
#include "ir/ccl.h"

// A project, or one loading of a module.
typedef struct Instance {
    Engine *engine;
    Globals globals;
    GHashTable *nodes;      // for each element, the one that has its rows
    struct Instance *outer; // null for the project
    const Load *load;
    uint32_t depth;
} Instance;

// One element on its way to being nodes.
typedef struct Builder {
    Instance *instance;
    const Element *element;
    Compiler compiler;
} Builder;

static inline Arena *builder_arena(const Builder *builder)
{
    return &builder->instance->engine->machine.arena;
}

// build.c. Nodes run in the order in which they are enlisted, so each must follow its inputs.
Node *builder_node_new(const Builder *builder, const Schema *schema, Shape shape);
void node_enlist(Node *node);
void node_connect(Node *input, Node *reader);

// build_query.c: each gives the node a producer. The filter may be null.
void build_copy(Builder *builder, Node *node, Node *input, Expr *filter);
void build_query(Builder *builder, Node *node, const Select *written);
void build_flex(Builder *builder, Node *node, const Flex *flex);

// leave_out.c: gives each node that depends on one with an obstacle that obstacle too.
void leave_out_dependents(Engine *engine);

// annotate.c
void annotate_nodes(Engine *engine);

#endif
