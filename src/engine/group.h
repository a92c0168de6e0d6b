// The groups of an aggregation, and what each row contributes to its group.
#ifndef ENGINE_GROUP_H
#define ENGINE_GROUP_H

#include "engine/node.h"
#include "interp/aggregate.h"

typedef struct Group {
    EntryId entry; // among the groups; its row holds the values of GROUP BY
    int64_t size;
    bool is_touched;
    Member head;                 // of its contributions, where those are kept
    Accumulator *accumulators[]; // one for each aggregate; null where it is worked out from the contributions
} Group;

// The values of a row: its group's key, then its aggregates' arguments, then its order in the group.
typedef struct Contribution {
    Member member;
    Group *group;
    Record *row;
    Value values[];
} Contribution;

typedef struct Groups {
    Machine *machine;
    ARRAY(Aggregate *) aggregates;
    ARRAY(const Closure *) inputs; // give a contribution's values
    Value *values, *results;       // room for those of one contribution, and of one group
    bool has_accumulators;
    Table table;
    RecordPool *key_pool;
    Annex by_entry;
    ARRAY(Group *) touched; // in this wave
} Groups;

// Takes the aggregates that the compiler has met, so all that reads their results must be compiled by now.
void groups_init(Groups *groups, const Grouping *grouping, Compiler *compiler);

// Each list has a value for each of the orderings.
int orderings_compare(const Ordering *orderings, uint32_t count, const Value *a, const Value *b);

// The group of a contribution's values, made if need be, and counted as touched.
Group *groups_touch(Groups *groups, const Value *values);

void group_add(const Groups *groups, Group *group, const Value *values);
void group_remove(const Groups *groups, Group *group, const Value *values);

// Promises that nothing added so far will be removed. Every aggregate must have a running state.
void group_commit(const Groups *groups, Group *group);

// Works out the group's aggregates, over the rows around `head` where they have no running state, and makes
// them the machine's current ones.
void group_results(const Groups *groups, const Group *group, const Member *head);

// Ends the wave: the groups that are empty go.
void groups_settle(Groups *groups);
void groups_finish(Groups *groups);

Contribution *contribution_new(const Groups *groups, Group *group, const Record *row, const Value *values);
void contribution_free(const Groups *groups, Contribution *contribution);

#endif
