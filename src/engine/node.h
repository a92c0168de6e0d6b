// The parts of the engine. A node holds one element's rows; its producers turn its inputs' changes into
// operations on them.
#ifndef ENGINE_NODE_H
#define ENGINE_NODE_H

#include "engine/agenda.h"
#include "engine/engine.h"
#include "interp/recent_strings.h"

typedef struct Node Node;
typedef struct Producer Producer;
typedef struct Retention Retention;
typedef struct Ager Ager;

#define NEVER INT64_MAX

// All but `run` are optional.
typedef struct ProducerKind {
    void (*run)(Producer *producer);
    void (*settle)(Producer *producer, bool is_accepted); // after the node has taken or refused the block
    void (*start)(Producer *producer);                    // when the clock starts
    int64_t (*next_due)(const Producer *producer);        // when it wants to run without input, or NEVER
    void (*finish)(Producer *producer);
} ProducerKind;

// The first member of each kind of producer.
struct Producer {
    const ProducerKind *kind;
    Node *node;
};

typedef struct Operation {
    Opcode opcode;
    Record *row; // owned; for a delete from a window, only its key counts
} Operation;

typedef enum BlockOrder {
    ORDER_AS_GIVEN,
    ORDER_DELETES_FIRST, // so that a row can move between keys, or between a union's inputs
    ORDER_BY_KEY,        // and then by key, so that the order does not depend on how a join is written
} BlockOrder;

typedef struct CacheFeed {
    EventCache *cache;
    const Node *input;
} CacheFeed;

struct Node {
    Relation relation;
    Engine *engine;
    Machine *machine;
    RecordPool *pool;
    uint32_t number; // its place in dependency order
    BlockOrder order;
    bool is_entrance;      // events go in here
    bool has_empty_change; // a row has come and gone in this wave
    bool is_unseen;        // nobody looks at its rows until the engine settles
    bool is_lax, allows_null_keys;
    Actor actor;
    int64_t last_row_id, next_generated;
    const Closure *first_generated;        // or null, for 0
    ARRAY(Producer *) producers, settlers; // all, and those that have `settle`
    ARRAY(Operation) block;
    ARRAY(Node *) readers;
    ARRAY(Lookup) lookups;   // for prefetching
    uint32_t *string_misses; // of an entrance: for each column, as recent_strings_keep counts them
    ARRAY(const Routine *) declarations;
    ARRAY(CacheFeed) caches;
    GlobalUses global_uses;
    Retention *retention;
    Ager *ager;
};

struct Engine {
    Machine machine;
    EngineOptions options;
    ARRAY(Node *) nodes;
    ARRAY(Node *) timed;          // those that the clock can wake
    Agenda agenda;                // the numbers of those that must run in this wave
    ARRAY(Node *) changed;        // in this wave
    GHashTable *outputs, *inputs; // the project's own elements, to their nodes
    uint32_t load_count;          // of modules
    RecentStrings recent_strings; // from events
    Prefetcher prefetcher;
    bool is_started, has_stopped, stamps_rows;
};

// A query's input: one source, or several that are joined already.
typedef struct Feed {
    Node *node;
    uint32_t first, end; // the sources that it stands for; for several, each is a field at the row's end
} Feed;

// Makes a feed's row, or its absence, the current one for the query's expressions.
static inline void feed_bind(const Feed *feed, const Record *row, Machine *machine)
{
    if (feed->end - feed->first == 1) {
        machine->rows[feed->first] = row;
        return;
    }
    for (uint32_t source = feed->first; source < feed->end; source++)
        machine->rows[source] = row ? row->fields[feed->node->pool->width - feed->end + source].record : NULL;
}

// node.c

// Queues an operation, and takes over the caller's reference to the row.
static inline void node_queue(Node *node, Opcode opcode, Record *row)
{
    ARRAY_PUSH(&node->machine->arena, node->block, (Operation){opcode, row});
}

// Allocates a producer of `size` bytes, whose first member it fills in, and gives it to the node.
void *producer_new(Node *node, size_t size, const ProducerKind *kind);

// Evaluates what its clauses say, once the clock has started.
void node_start(Node *node);

static inline int64_t time_after(int64_t time, int64_t period)
{
    return __builtin_add_overflow(time, period, &time) ? NEVER : time;
}

// flex.c: a change as SPLASH sees it, with its opcode. It gives its caller one reference.
Record *change_as_event(const Change *change);

// Runs the producers, takes or refuses their block, and does what has fallen due.
void node_run(Node *node);

// For retention and ageing, which can't fail. The first takes over the caller's reference.
void node_replace_row(Node *node, EntryId id, Record *row);
void node_delete_row(Node *node, EntryId id);

// The change that an entry has had in this wave, or null.
static inline Change *node_change_of(const Node *node, EntryId id)
{
    const uint32_t number = node->relation.table.entries[id].mark & ~(uint32_t)TABLE_GONE;
    return number ? &node->relation.changes.items[number - 1] : NULL;
}

int64_t node_next_due(const Node *node);
void node_end_wave(Node *node);
void node_finish(Node *node);

// annotate.c: tells a node of a search that its rows' fields are likely to cause. False if it makes no use of
// that: only an entrance does, and only of its first few.
bool node_add_lookup(Node *node, Lookup lookup);

// engine.c: tells the client of the machine's fault, and clears it.
void engine_report_fault(Engine *engine, const Node *node);

#endif
