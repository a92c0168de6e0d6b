// Each place takes the first suitable event. An event fills one place, or one in each alternative of an `or`.
// A negation is watched from when it is reached until the time is up, and later steps don't wait for it.
#include "engine/attempt.h"

// An event whose own terms of one class differ can agree with no other event on that class.
static void void_conflicts(Filling *filling, const Term *terms)
{
    for (uint32_t i = filling->count; i-- > 0;)
        for (uint32_t k = 0; k < i; k++)
            if (terms[k].class == terms[i].class && !value_equals(filling->values[k], filling->values[i]))
                value_store(&filling->values[k], NULL_VALUE);
}

Filling *filling_new(const Plan *plan, uint32_t source, const Record *event)
{
    const Demands *demands = &plan->demands[source];
    plan->machine->rows[source] = event;
    FOR_EACH (filter, demands->filters)
        if (!value_equals(evaluate(filter->left, plan->machine), evaluate(filter->right, plan->machine)))
            return NULL;
    Filling *filling = g_malloc(sizeof *filling + demands->terms.count * sizeof(Value));
    *filling = (Filling){record_retain(event), 1, demands->terms.count};
    for (uint32_t i = 0; i < filling->count; i++)
        filling->values[i] = value_retain(evaluate(demands->terms.items[i].code, plan->machine));
    void_conflicts(filling, demands->terms.items);
    return filling;
}

void filling_release(Filling *filling)
{
    if (!filling || --filling->references)
        return;
    for (uint32_t i = 0; i < filling->count; i++)
        value_release(filling->values[i]);
    record_release(filling->event);
    g_free(filling);
}

Outcome attempt_outcome(const Part *part, Fillings filled, bool is_time_up)
{
    if (part->kind == PATTERN_EVENT)
        return filled[part->first] ? OUTCOME_MATCHED : is_time_up ? OUTCOME_FAILED : OUTCOME_OPEN;
    Outcome worst = OUTCOME_MATCHED, best = OUTCOME_FAILED;
    FOR_EACH (inner, part->parts) {
        const Outcome outcome = attempt_outcome(*inner, filled, is_time_up);
        worst = MIN(worst, outcome);
        best = MAX(best, outcome);
    }
    return part->kind == PATTERN_NOT ? OUTCOME_MATCHED - best : part->kind == PATTERN_OR ? best : worst;
}

// Whether the next step of a sequence may begin.
static bool is_passed(const Part *part, Fillings filled)
{
    return attempt_outcome(part, filled, true) == OUTCOME_MATCHED;
}

static bool has_begun(const Part *part, Fillings filled)
{
    for (uint32_t i = 0; part->kind != PATTERN_NOT && i < part->parts.count; i++)
        if (has_begun(part->parts.items[i], filled))
            return true;
    return part->kind == PATTERN_EVENT && filled[part->first];
}

typedef struct Walk {
    Fillings filled;
    PlaceVisitor *visit;
    void *data;
} Walk;

// Goes through the open places in written order. In a step that a sequence has left behind, only negations
// are still open.
static bool walk_open(const Walk *walk, const Part *part, bool is_behind)
{
    if (attempt_outcome(part, walk->filled, false) != OUTCOME_OPEN)
        return false;
    if (part->kind == PATTERN_EVENT)
        return !is_behind && walk->visit(part, walk->data);
    const bool is_sequence = part->kind == PATTERN_SEQUENCE;
    uint32_t latest = 0;
    for (uint32_t i = 0; is_sequence && i < part->parts.count; i++)
        latest = has_begun(part->parts.items[i], walk->filled) ? i : latest;
    bool is_taken = false;
    for (uint32_t i = 0; i < part->parts.count && (!is_taken || part->kind == PATTERN_OR); i++) {
        const Part *inner = part->parts.items[i];
        is_taken |= walk_open(walk, inner, part->kind != PATTERN_NOT && (is_behind || i < latest));
        if (is_sequence && i >= latest && !is_passed(inner, walk->filled))
            break;
    }
    return is_taken;
}

static bool are_alternatives(const Part *place, uint32_t other)
{
    while (other < place->first || other >= place->end)
        place = place->parent;
    return place->kind == PATTERN_OR;
}

// Whether an event is in an alternative that has lost to another, or is a negated one that `place` is not
// negated with. Neither is part of a match, so neither sets conditions.
static bool is_void(const Part *other, const Part *place, Fillings filled)
{
    for (const Part *part = other; place->first < part->first || place->first >= part->end;
         part = part->parent)
        if (part->kind == PATTERN_NOT ||
            (part->parent->kind == PATTERN_OR && attempt_outcome(part, filled, false) != OUTCOME_MATCHED &&
             attempt_outcome(part->parent, filled, false) == OUTCOME_MATCHED))
            return true;
    return false;
}

const Value *attempt_wanted(const Plan *plan, Fillings filled, const Part *place, const Term *term)
{
    for (uint32_t i = 0; i < plan->places.count; i++) {
        const Part *other = plan->places.items[i];
        const Term *terms = plan->demands[other->source].terms.items;
        for (uint32_t k = 0; filled[i] && k < filled[i]->count; k++)
            if (terms[k].class == term->class && !are_alternatives(place, i) &&
                !is_void(other, place, filled))
                return &filled[i]->values[k];
    }
    return NULL;
}

typedef struct Offer {
    const Plan *plan;
    Fillings filled;
    Filling *const *by_source;
} Offer;

static bool take(const Part *place, void *data)
{
    const Offer *offer = data;
    Filling *filling = offer->by_source[place->source];
    if (!filling)
        return false;
    for (uint32_t i = 0; i < filling->count; i++) {
        const Term *term = &offer->plan->demands[place->source].terms.items[i];
        const Value *wanted = attempt_wanted(offer->plan, offer->filled, place, term);
        if (wanted && !value_equals(*wanted, filling->values[i]))
            return false;
    }
    filling->references++;
    offer->filled[place->first] = filling;
    return true;
}

bool attempt_offer(const Plan *plan, Fillings filled, Filling *const *by_source)
{
    return walk_open(&(Walk){filled, take, &(Offer){plan, filled, by_source}}, plan->root, false);
}

void attempt_visit_open(const Plan *plan, Fillings filled, PlaceVisitor *visit, void *data)
{
    walk_open(&(Walk){filled, visit, data}, plan->root, false);
}

bool attempt_has_begun(const Plan *plan, Fillings filled)
{
    return has_begun(plan->root, filled);
}

void attempt_collect(const Part *part, Fillings filled, bool is_time_up, Record **rows)
{
    if (part->kind == PATTERN_EVENT)
        rows[part->source] = filled[part->first]->event;
    for (uint32_t i = 0; part->kind != PATTERN_NOT && i < part->parts.count; i++) {
        if (attempt_outcome(part->parts.items[i], filled, is_time_up) != OUTCOME_MATCHED)
            continue;
        attempt_collect(part->parts.items[i], filled, is_time_up, rows);
        if (part->kind == PATTERN_OR)
            break;
    }
}
