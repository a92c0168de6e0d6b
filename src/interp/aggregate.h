// Aggregate functions. Some keep a running state that a row can be taken back out of; the others are worked
// out from a group's rows each time.
#ifndef INTERP_AGGREGATE_H
#define INTERP_AGGREGATE_H

#include "interp/program.h"

// One call of an aggregate function.
struct Aggregate {
    const Expr *expr;
    const Closure *const *arguments; // evaluated for each row
    uint32_t count;
    const Closure *parameter; // evaluated once for the group: nth's index, exp_weighted_avg's period; or null
    uint32_t offset;          // of its arguments among a member's values
};

// A group's rows are a ring around a head, whose `next` is the oldest or the first in the group's order.
typedef struct Member {
    struct Member *next, *previous;
    const Value *values;
} Member;

static inline void member_append(Member *head, Member *member)
{
    *member = (Member){head, head->previous, member->values};
    head->previous = head->previous->next = member;
}

typedef struct Accumulator Accumulator;

// Null if the function has no running state.
Accumulator *accumulator_new(const Aggregate *aggregate);
void accumulator_free(Accumulator *accumulator);

// Neither can fail. What is removed must have been added.
void accumulator_add(Accumulator *accumulator, const Value *arguments);
void accumulator_remove(Accumulator *accumulator, const Value *arguments);

// Promises that nothing added so far will be removed, which lets min() and max() forget all but the best.
void accumulator_commit(Accumulator *accumulator);

// Whether its result can be a fault, as a sum of decimals can.
bool aggregate_may_fail(const Aggregate *aggregate);

// These give a borrowed value, or a fault.
Value accumulator_result(const Accumulator *accumulator, Machine *machine);
Value aggregate_fold(const Aggregate *aggregate, const Member *head, Machine *machine); // for any function

#endif
