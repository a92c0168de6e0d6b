// Every event that can begin the pattern starts an attempt, and no attempt uses an event up. An attempt waits
// at each open place under a hash of the values that it wants there, so an event meets only those that it
// is likely to advance.
#include "engine/matcher.h"

#include "engine/attempt.h"

// Which of a place's terms have a wanted value. Any past the 64th are left to the attempt to compare.
typedef uint64_t TermSet;
typedef ARRAY(TermSet) TermSets;

typedef struct Wait {
    GList link; // in the queue of its hash; `data` is the attempt, or null while it does not wait here
    uint32_t hash;
} Wait;

typedef struct Attempt {
    GList link; // among all, oldest first
    uint64_t serial;
    int64_t due;
    Wait *waits; // for each place
    Filling *filled[];
} Attempt;

struct Matcher {
    Plan plan;
    Node *const *inputs;
    uint32_t source_count;
    const Closure *within_code;
    int64_t within;
    Probe *probe;

    GQueue attempts;
    uint64_t last_serial;
    GHashTable *waiting; // from a hash to a GQueue
    TermSets *sets;      // for each place, those that attempts have waited under
    ARRAY(Attempt *) candidates;

    ARRAY(Record *) matches; // of this wave, each with a row or null for every source
    uint32_t taken;
};

Matcher *matcher_new(const Select *select, Node *const *inputs, Compiler *compiler)
{
    Arena *arena = &compiler->machine->arena;
    Matcher *matcher = NEW(arena, Matcher);
    matcher->plan = plan_compile(select, compiler);
    matcher->inputs = inputs;
    matcher->source_count = select->sources.count;
    matcher->within_code = compile_expr(compiler, select->matching->within);
    matcher->probe = probe_new(compiler, select->matching->pos, PROBE_PATTERN);
    matcher->waiting = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    matcher->sets = NEW_MANY(arena, TermSets, matcher->plan.places.count);
    return matcher;
}

void matcher_start(Matcher *matcher)
{
    matcher->within = positive_amount(matcher->within_code, matcher->plan.machine);
}

static GQueue *queue_of(const Matcher *matcher, uint32_t hash)
{
    return g_hash_table_lookup(matcher->waiting, GUINT_TO_POINTER(hash));
}

static void stop_waiting(Matcher *matcher, Attempt *attempt)
{
    for (Wait *wait = attempt->waits; wait < attempt->waits + matcher->plan.places.count; wait++) {
        if (!wait->link.data)
            continue;
        GQueue *queue = queue_of(matcher, wait->hash);
        g_queue_unlink(queue, &wait->link);
        wait->link.data = NULL;
        if (!queue->length)
            g_hash_table_remove(matcher->waiting, GUINT_TO_POINTER(wait->hash));
    }
}

static void note_set(Matcher *matcher, const Part *place, TermSet set)
{
    FOR_EACH (known, matcher->sets[place->first])
        if (*known == set)
            return;
    ARRAY_PUSH(&matcher->plan.machine->arena, matcher->sets[place->first], set);
}

typedef struct Waiter {
    Matcher *matcher;
    Attempt *attempt;
} Waiter;

static bool wait_at(const Part *place, void *data)
{
    Matcher *matcher = ((Waiter *)data)->matcher;
    Attempt *attempt = ((Waiter *)data)->attempt;
    const Demands *demands = &matcher->plan.demands[place->source];
    uint32_t hash = place->first;
    TermSet set = 0;
    for (uint32_t i = 0; i < MIN(demands->terms.count, 64); i++) {
        const Value *wanted =
            attempt_wanted(&matcher->plan, attempt->filled, place, &demands->terms.items[i]);
        if (!wanted)
            continue;
        if (!value_equals(*wanted, *wanted)) // null or NaN, which no event can match
            return false;
        set |= UINT64_C(1) << i;
        hash = hash_combine(hash, value_hash(*wanted));
    }
    note_set(matcher, place, set);
    GQueue *queue = queue_of(matcher, hash);
    if (!queue)
        g_hash_table_insert(matcher->waiting, GUINT_TO_POINTER(hash), queue = g_new0(GQueue, 1));
    attempt->waits[place->first] = (Wait){{.data = attempt}, hash};
    g_queue_push_tail_link(queue, &attempt->waits[place->first].link);
    return false;
}

static Attempt *attempt_new(Matcher *matcher)
{
    const uint32_t places = matcher->plan.places.count;
    Attempt *attempt = g_malloc0(sizeof *attempt + places * (sizeof(Filling *) + sizeof(Wait)));
    attempt->link.data = attempt;
    attempt->serial = ++matcher->last_serial;
    attempt->due = time_after(matcher->plan.machine->now, matcher->within);
    attempt->waits = (Wait *)&attempt->filled[places];
    g_queue_push_tail_link(&matcher->attempts, &attempt->link);
    return attempt;
}

static void attempt_free(Matcher *matcher, Attempt *attempt)
{
    stop_waiting(matcher, attempt);
    g_queue_unlink(&matcher->attempts, &attempt->link);
    for (uint32_t i = 0; i < matcher->plan.places.count; i++)
        filling_release(attempt->filled[i]);
    g_free(attempt);
}

// After an attempt has taken an event or run out of time.
static void review(Matcher *matcher, Attempt *attempt, bool is_time_up)
{
    const Plan *plan = &matcher->plan;
    const Outcome outcome = attempt_outcome(plan->root, attempt->filled, is_time_up);
    if (outcome == OUTCOME_OPEN) {
        stop_waiting(matcher, attempt);
        attempt_visit_open(plan, attempt->filled, wait_at, &(Waiter){matcher, attempt});
        return;
    }
    if (outcome == OUTCOME_MATCHED) {
        Record *rows[LIMIT_JOIN_SOURCES] = {0};
        attempt_collect(plan->root, attempt->filled, is_time_up, rows);
        for (uint32_t source = 0; source < matcher->source_count; source++)
            ARRAY_PUSH(&plan->machine->arena, matcher->matches, record_retain(rows[source]));
        if (matcher->probe)
            matcher->probe->was_true = true;
    }
    attempt_free(matcher, attempt);
}

static void add_candidates(Matcher *matcher, const Part *place, const Filling *filling)
{
    FOR_EACH (set, matcher->sets[place->first]) {
        uint32_t hash = place->first;
        for (TermSet rest = *set; rest; rest &= rest - 1)
            hash = hash_combine(hash, value_hash(filling->values[__builtin_ctzll(rest)]));
        const GQueue *queue = queue_of(matcher, hash);
        for (const GList *link = queue ? queue->head : NULL; link; link = link->next)
            ARRAY_PUSH(&matcher->plan.machine->arena, matcher->candidates, link->data);
    }
}

static int compare_ages(const void *left, const void *right)
{
    const uint64_t a = (*(Attempt *const *)left)->serial, b = (*(Attempt *const *)right)->serial;
    return (a > b) - (a < b);
}

static void advance_attempts(Matcher *matcher, Filling *const *by_source)
{
    matcher->candidates.count = 0;
    FOR_EACH (place, matcher->plan.places)
        if (by_source[(*place)->source])
            add_candidates(matcher, *place, by_source[(*place)->source]);
    Attempt **candidates = matcher->candidates.items;
    const uint32_t count = matcher->candidates.count;
    if (count > 1)
        qsort(candidates, count, sizeof(Attempt *), compare_ages);
    for (uint32_t i = 0; i < count; i++)
        if ((i + 1 == count || candidates[i] != candidates[i + 1]) &&
            attempt_offer(&matcher->plan, candidates[i]->filled, by_source))
            review(matcher, candidates[i], false);
}

static void start_attempt(Matcher *matcher, Filling *const *by_source)
{
    Attempt *attempt = attempt_new(matcher);
    if (attempt_offer(&matcher->plan, attempt->filled, by_source) &&
        attempt_has_begun(&matcher->plan, attempt->filled))
        review(matcher, attempt, false);
    else
        attempt_free(matcher, attempt);
    if (matcher->attempts.length > LIMIT_OPEN_MATCHES)
        machine_abort(matcher->plan.machine, matcher->within_code->expr->pos,
                      "this pattern has more than %d matches open at once", LIMIT_OPEN_MATCHES);
}

static void take_change(Matcher *matcher, const Node *input, const Change *change)
{
    Machine *machine = matcher->plan.machine;
    const uint32_t mark = machine->held.count;
    Filling *by_source[LIMIT_JOIN_SOURCES];
    Record *event = change_as_event(change);
    for (uint32_t source = 0; source < matcher->source_count; source++)
        by_source[source] =
            matcher->inputs[source] == input ? filling_new(&matcher->plan, source, event) : NULL;
    advance_attempts(matcher, by_source);
    start_attempt(matcher, by_source);
    for (uint32_t source = 0; source < matcher->source_count; source++)
        filling_release(by_source[source]);
    record_release(event);
    machine_release(machine, mark);
}

static Attempt *oldest(const Matcher *matcher)
{
    return matcher->attempts.head ? matcher->attempts.head->data : NULL;
}

static bool is_first_use(const Matcher *matcher, uint32_t source)
{
    for (uint32_t earlier = 0; earlier < source; earlier++)
        if (matcher->inputs[earlier] == matcher->inputs[source])
            return false;
    return true;
}

void matcher_run(Matcher *matcher)
{
    while (oldest(matcher) && oldest(matcher)->due <= matcher->plan.machine->now)
        review(matcher, oldest(matcher), true);
    for (uint32_t source = 0; source < matcher->source_count; source++)
        if (is_first_use(matcher, source))
            FOR_EACH (change, matcher->inputs[source]->relation.changes)
                take_change(matcher, matcher->inputs[source], change);
}

static void drop_matches(Matcher *matcher)
{
    FOR_EACH (row, matcher->matches)
        record_release(*row);
    matcher->matches.count = matcher->taken = 0;
}

bool matcher_next(Matcher *matcher)
{
    if (matcher->taken == matcher->matches.count) {
        drop_matches(matcher);
        return false;
    }
    for (uint32_t source = 0; source < matcher->source_count; source++)
        matcher->plan.machine->rows[source] = matcher->matches.items[matcher->taken++];
    return true;
}

// Without a negation nothing comes of a time-out, so it can wait for the next event.
int64_t matcher_next_due(const Matcher *matcher)
{
    return matcher->plan.has_negation && oldest(matcher) ? oldest(matcher)->due : NEVER;
}

void matcher_finish(Matcher *matcher)
{
    while (oldest(matcher))
        attempt_free(matcher, oldest(matcher));
    drop_matches(matcher);
    g_hash_table_unref(matcher->waiting);
}
