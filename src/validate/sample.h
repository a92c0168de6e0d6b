// Random values for a column.
#ifndef VALIDATE_SAMPLE_H
#define VALIDATE_SAMPLE_H

#include "interp/value.h"
#include "validate/hints.h"

// How values are drawn for a while. No one setting suits every model, so the generator keeps changing it.
typedef struct Mood {
    int domain; // how many plain values there are; few make keys collide and match
    int base;   // where those start; a new one gives fresh keys and groups
    double null_chance, hint_chance, odd_chance;
    bool is_tame; // numbers are mostly small and positive, so that they pass filters, and their products meet
} Mood;

typedef struct Sampler {
    GRand *random; // the same numbers on every platform
    const Hints *hints;
    Mood mood;
    int64_t now;
} Sampler;

static inline bool sampler_chance(const Sampler *sampler, double probability)
{
    return g_rand_double(sampler->random) < probability;
}

// From 0 up to, and without, `count`.
static inline uint32_t sampler_below(const Sampler *sampler, uint32_t count)
{
    return (uint32_t)g_rand_int_range(sampler->random, 0, (gint32)count);
}

#define SAMPLER_PICK(sampler, array) ((array).items[sampler_below(sampler, (array).count)])

#define SAMPLER_ONE_OF(sampler, ...)                                                                         \
    ((const double[]){                                                                                       \
        __VA_ARGS__}[sampler_below(sampler, sizeof(const double[]){__VA_ARGS__} / sizeof(double))])

// All give their caller one reference. A key is never null.
Value sample_value(const Sampler *sampler, const Column *column);
Value sample_beside(const Sampler *sampler, const Type *type, Value value); // a float in proportion to it
Value plain_value(const Type *type, int64_t number); // different numbers give different values

// Brings a number that could count a loop's rounds, or a function's calls, between 1 and this.
enum { LARGEST_BOUNDED = 100 };
void bound_number(Value *value, const Type *type);

#endif
