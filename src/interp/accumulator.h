// What the files of the running states share.
#ifndef INTERP_ACCUMULATOR_H
#define INTERP_ACCUMULATOR_H

#include "interp/aggregate.h"

// A state starts as `size` zero bytes.
typedef struct AccumulatorKind {
    size_t size;
    void (*change)(Accumulator *accumulator, const Value *arguments, int sign); // 1 adds a row, -1 removes it
    Value (*result)(const Accumulator *accumulator, Machine *machine);
    void (*finish)(Accumulator *accumulator); // optional
    void (*commit)(Accumulator *accumulator); // likewise
} AccumulatorKind;

// The first member of each state.
struct Accumulator {
    const AccumulatorKind *kind;
    const Expr *call;
};

extern const AccumulatorKind sum_accumulator, extreme_accumulator, moments_accumulator, sum_map_accumulator;

// aggregate_fold.c: the functions that have no running state.
Value fold_members(const Aggregate *aggregate, const Member *head, Machine *machine);

#endif
