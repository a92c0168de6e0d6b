// A pattern as a tree of places, and one attempt to fill them.
#ifndef ENGINE_ATTEMPT_H
#define ENGINE_ATTEMPT_H

#include "engine/node.h"

typedef struct Part {
    PatternKind kind;
    uint32_t first, end; // its places; an event has one
    uint32_t source;     // of an event
    const struct Part *parent;
    ARRAY(const struct Part *) parts;
} Part;

// A column or opcode that must equal those of other events. Terms that ON links, directly or through others,
// have one class.
typedef struct Term {
    const Closure *code;
    uint32_t class;
} Term;

typedef struct Filter {
    const Closure *left, *right;
} Filter;

// What ON asks of the events of one source.
typedef struct Demands {
    ARRAY(Filter) filters;
    ARRAY(Term) terms;
} Demands;

typedef struct Plan {
    Machine *machine;
    const Part *root;
    ARRAY(const Part *) places;
    Demands *demands; // for each source
    bool has_negation;
} Plan;

// An event, with the values of one source's terms. It owns both.
typedef struct Filling {
    Record *event;
    uint32_t references, count;
    Value values[];
} Filling;

// The fillings of an attempt, one for each place, null where it is empty.
typedef Filling **Fillings;

// plan.c
Plan plan_compile(const Select *select, Compiler *compiler);

// Null if the event fails the source's own tests.
Filling *filling_new(const Plan *plan, uint32_t source, const Record *event);
void filling_release(Filling *filling);

// Offers an event, as each source sees it. Returns whether some place took it.
bool attempt_offer(const Plan *plan, Fillings filled, Filling *const *by_source);

// Whether it has an event that is not negated.
bool attempt_has_begun(const Plan *plan, Fillings filled);

// Calls `visit` for each place that could take an event now. It returns whether the place has taken one.
typedef bool PlaceVisitor(const Part *place, void *data);
void attempt_visit_open(const Plan *plan, Fillings filled, PlaceVisitor *visit, void *data);

// The value that a term of an empty place must have, or null if it is still free.
const Value *attempt_wanted(const Plan *plan, Fillings filled, const Part *place, const Term *term);

typedef enum Outcome { OUTCOME_FAILED, OUTCOME_OPEN, OUTCOME_MATCHED } Outcome;
Outcome attempt_outcome(const Part *part, Fillings filled, bool is_time_up);

// Gives each source of a match its event, and leaves the others' rows as they are.
void attempt_collect(const Part *part, Fillings filled, bool is_time_up, Record **rows);

#endif
