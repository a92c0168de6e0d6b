// The kinds of producer, a file each. Each function compiles one, and gives it to the node.
#ifndef ENGINE_PRODUCERS_H
#define ENGINE_PRODUCERS_H

#include "engine/node.h"

// Filter, compute, copy, and one branch of a union.
void scan_new(Node *node, const Select *select, Feed feed, Compiler *compiler);

// The last step of a query's joins, or with no `select` an earlier one, whose node takes tuples.
// `unmerged_key` is what a full join's key was written as, if it has been merged.
void join_new(Node *node, const Join *join, Feed left, Feed right, const Select *select,
              const Expr *unmerged_key, Compiler *compiler);

// The columns of a node that holds the joined rows of two feeds: the keys of both, and then each source's
// row.
const Schema *join_tuple_schema(Arena *arena, Feed left, Feed right);

// Makes the node a window with a key of its own over a stream that has none.
void numbering_new(Node *node, const Node *input);

void aggregation_new(Node *node, const Select *select, Feed feed, Compiler *compiler);

// MATCHING. `inputs` has a node for each source, and must last.
void matching_new(Node *node, const Select *select, Node *const *inputs, Compiler *compiler);

// caching.c: gives one change to the node's event caches over that input; or makes a producer that gives
// them all of a wave's.
void feed_caches(const Node *node, const Node *input, const Change *change);
void cache_feeder_new(Node *node);

// `inputs` has a node for each of the Flex's.
void flex_new(Node *node, const Flex *flex, Node *const *inputs, Compiler *compiler);

#endif
