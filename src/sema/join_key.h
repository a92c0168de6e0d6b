// ESP's rules for the key of a join: the cardinality of each step, and the keys that the result may have.
#ifndef SEMA_JOIN_KEY_H
#define SEMA_JOIN_KEY_H

#include "ir/project.h"

// A set of a query's sources, a bit each.
typedef uint64_t SourceSet;

static inline SourceSet source_bit(uint32_t source)
{
    return (SourceSet)1 << source;
}

static inline SourceSet source_range(uint32_t first, uint32_t end)
{
    return (~(SourceSet)0 >> (64 - (end - first))) << first;
}

// One column of a legal key.
typedef struct KeyPart {
    Expr *expr;             // its usual form: a column, or after a full join firstnonnull(left, right)
    Exprs columns;          // the columns that may stand in it
    ARRAY(SourceSet) sides; // it must name a column from each; there are several only after a full join
} KeyPart;
typedef ARRAY(KeyPart) JoinKey;
typedef ARRAY(JoinKey) JoinKeys;

typedef struct JoinStep {
    bool is_left_one, is_right_one; // the condition covers that side's whole key
    bool is_refused;                // ESP allows no key for this kind and cardinality
    bool pairs_keys_only;           // the condition pairs key with key, and does no more
    JoinKeys keys;                  // any of these is legal; none if it is refused or a side has no key
} JoinStep;

// The key of one source, or none if it has none.
JoinKeys join_keys_of_source(Arena *arena, const Select *select, uint32_t source);

// One step for each of the query's joins, whose sources and conditions must be free of faults.
JoinStep *join_analyze(Arena *arena, const Select *select);

// Whether the query's joins can be analysed.
bool join_is_sound(const Select *select);

// Such as "many-to-one".
const char *join_cardinality(const JoinStep *step);

// Reports the first step that ESP refuses whatever the key, and returns whether there is one.
bool join_report_refusal(Context *context, const Select *select, const JoinStep *steps);

typedef enum KeyFit {
    FIT_NONE,
    FIT_BARE,       // a plain column where a full join needs firstnonnull
    FIT_ONE_SIDED,  // firstnonnull that leaves a side out
    FIT_OTHER_FORM, // names every side, but through ifnull or coalesce
    FIT_EXACT,
} KeyFit;

KeyFit key_part_fit(const KeyPart *part, const Expr *expr);

// The best fit among the step's keys. `parts`, if given, receives the part of each key item at that item's
// index.
KeyFit join_best_fit(Arena *arena, const JoinStep *step, const Items *items, const KeyPart **parts);

// Lists a part's columns for a message: "A.id", or "firstnonnull(A.id, B.id)".
const char *key_part_describe(Arena *arena, const Select *select, const KeyPart *part);

// Makes an Aleri full outer join keep the rows that lack the side its key is taken from: such a key
// column, and the condition of a later full join on it, then take whichever side is there. Returns the
// first item changed, or null if the key is not of that kind; `select` gets lists of its own.
const Item *join_merge_keys(Arena *arena, Select *select, const JoinStep *steps);

#endif
