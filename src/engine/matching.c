// A query with MATCHING: a row for each match.
#include "engine/matcher.h"
#include "engine/producers.h"
#include "engine/projection.h"

typedef struct MatchQuery {
    Producer base;
    Matcher *matcher;
    Projection projection;
} MatchQuery;

static void run(Producer *producer)
{
    const MatchQuery *query = (const MatchQuery *)producer;
    matcher_run(query->matcher);
    while (matcher_next(query->matcher))
        projection_add(&query->projection,
                       producer->node->relation.shape == SHAPE_WINDOW ? OPCODE_UPSERT : OPCODE_INSERT);
}

static void start(Producer *producer)
{
    matcher_start(((MatchQuery *)producer)->matcher);
}

static int64_t next_due(const Producer *producer)
{
    return matcher_next_due(((const MatchQuery *)producer)->matcher);
}

static void finish(Producer *producer)
{
    matcher_finish(((MatchQuery *)producer)->matcher);
}

void matching_new(Node *node, const Select *select, Node *const *inputs, Compiler *compiler)
{
    static const ProducerKind kind = {.run = run, .start = start, .next_due = next_due, .finish = finish};
    MatchQuery *query = producer_new(node, sizeof *query, &kind);
    query->matcher = matcher_new(select, inputs, compiler);
    query->projection = projection_compile(node, select, compiler);
}
