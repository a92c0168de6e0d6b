// Streams, delta streams and windows: which clauses each takes, and what may feed what.
#include "rules/judge.h"

enum { MOST_PARTITIONS = 65535 };

static void check_key_clause(const Judge *judge, const Element *element)
{
    const bool has_key =
        element->key_pos || element->is_key_deduced || !element->schema || element->schema->key.count;
    if (element->shape == SHAPE_STREAM && element->key_pos)
        require_hana(judge, element->key_pos, "a key on a stream",
                     "Remove PRIMARY KEY, or make it a window or a delta stream.");
    else if (element->shape != SHAPE_STREAM && !has_key)
        judge_report(judge, DIAG_NO_KEY, element->base.pos,
                     element->selects.count ? "Add PRIMARY KEY DEDUCED, or PRIMARY KEY (columns)."
                                            : "Add PRIMARY KEY (columns).",
                     "the %s '%s' needs a primary key", shape_noun(element), name_text(element));
    if (element->key_pos && element->is_key_deduced && !element->selects.count)
        judge_report(judge, DIAG_KEY_FORM, element->key_pos, "Write PRIMARY KEY (columns).",
                     "'%s' has no query to deduce a key from", name_text(element));
}

static void require_window(const Judge *judge, const Element *element, Pos pos, const char *clause)
{
    if (element->shape != SHAPE_WINDOW)
        judge_report(judge, DIAG_CLAUSE, pos, "Remove the clause, or make this a window.",
                     "a %s holds no rows, so it takes no %s", shape_noun(element), clause);
}

static void check_window_clauses(const Judge *judge, const Element *element)
{
    if (element->store_name.name)
        require_window(judge, element, element->store_name.pos, "STORE");
    if (element->keep)
        require_window(judge, element, element->keep->pos, "KEEP");
    if (element->aging)
        require_window(judge, element, element->aging->pos, "AGES");
    if (element->clauses && element->clauses->guarantees_delivery && judge->project->target != TARGET_HANA)
        require_window(judge, element, element->base.pos, "GUARANTEE DELIVERY");
}

static void check_input(const Judge *judge, const Element *element)
{
    const char *advice = "Move the clause to a window that reads this one.";
    if (element->shape == SHAPE_DELTA)
        judge_report(judge, DIAG_CLAUSE, element->base.pos, "Make it an input window or an input stream.",
                     "a delta stream can't be an input");
    if (element->shape == SHAPE_WINDOW && element->filter)
        judge_report(judge, DIAG_CLAUSE, expr_start(element->filter), advice,
                     "an input window takes no WHERE");
    if (element->shape == SHAPE_WINDOW && element->aging)
        judge_report(judge, DIAG_CLAUSE, element->aging->pos, advice, "an input window takes no AGES");
}

static void check_generated_columns(const Judge *judge, const Element *element)
{
    const NameRefs *columns = &element->autogenerate->columns;
    if (element->visibility != VISIBILITY_INPUT || judge->module)
        judge_report(judge, DIAG_CLAUSE, columns->items[0].pos, "Select nextval() for the column instead.",
                     "AUTOGENERATE is only for %s", judge->module ? "inputs outside modules" : "inputs");
    NameMap seen = {0};
    FOR_EACH (column, *columns) {
        if (name_map_get(&seen, column->name))
            report(judge->context, DIAG_DUPLICATE, column->pos, "'%s' is generated twice",
                   column->name->text);
        name_map_set(judge->arena, &seen, column->name, column);
    }
    require_constant(judge, element->autogenerate->from, "the first number");
}

static void check_hashed_columns(const Judge *judge, const PartitionRule *rule, const Source *input)
{
    const Schema *schema = source_schema(input);
    FOR_EACH (column, rule->hashed)
        if (schema && schema_find(schema, column->name) == NOT_FOUND)
            report(judge->context, DIAG_UNKNOWN_COLUMN, column->pos, "'%s' has no column '%s'",
                   input->name->text, column->name->text);
}

void check_partitioning(const Judge *judge, const Partition *partition, const Sources *inputs)
{
    require_constant(judge, partition->count, "the number of partitions");
    if (is_outside(partition->count, 1, MOST_PARTITIONS))
        report(judge->context, DIAG_BAD_VALUE, expr_start(partition->count),
               "the number of partitions must be from 1 to %d", MOST_PARTITIONS);
    FOR_EACH (rule, partition->rules) {
        const Source *input = !rule->input.name && inputs->count == 1 ? inputs->items : NULL;
        FOR_EACH (source, *inputs)
            if (rule->input.name && (source->name == rule->input.name || source->alias == rule->input.name))
                input = source;
        if (input)
            check_hashed_columns(judge, rule, input);
        else if (rule->input.name)
            report(judge->context, DIAG_UNKNOWN_STREAM, rule->input.pos, "'%s' is not one of the inputs",
                   rule->input.name->text);
    }
}

// A migrated column has been renamed already.
static void check_column_names(const Judge *judge, const Element *element)
{
    for (HiddenColumn hidden = 0; !element->base.origin && hidden < HIDDEN_COLUMN_COUNT; hidden++) {
        const Name *name = name_table_find(&judge->context->names, hidden_column_name(hidden));
        const uint32_t index = name && element->declared ? schema_find(element->declared, name) : NOT_FOUND;
        if (index != NOT_FOUND)
            judge_report(judge, DIAG_DOUBTFUL, element->declared->columns.items[index].pos,
                         "Rename the column.", "every row has a hidden column called %s already", name->text);
    }
}

void check_kind(const Judge *judge, const Element *element)
{
    check_key_clause(judge, element);
    check_window_clauses(judge, element);
    check_column_names(judge, element);
    if (element->visibility == VISIBILITY_INPUT)
        check_input(judge, element);
    if (element->autogenerate)
        check_generated_columns(judge, element);
    const Partition *partition = element->clauses ? element->clauses->partition : NULL;
    if (partition && (element->visibility == VISIBILITY_INPUT || element->selects.count > 1))
        judge_report(judge, DIAG_CLAUSE, partition->pos, "Partition an element that reads this one.",
                     "%s can't be partitioned", element->selects.count ? "a union" : "an input");
    else if (partition && element_sources(element, 0))
        check_partitioning(judge, partition, element_sources(element, 0));
}

static bool is_counter(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return expr_is_call_of(expr, FN_NEXTVAL);
}

static bool has_counted_key(const Select *select)
{
    FOR_EACH (item, select->items)
        if (item->is_key && expr_find(item->expr, is_counter, NULL))
            return true;
    return false;
}

static void check_stream_source(const Judge *judge, const Element *element, const Select *select,
                                const Source *stream)
{
    // Where the key is missing or misspelt, it may be meant to be a counter.
    const bool is_key_known = element->is_key_deduced || (element->schema && element->schema->key.count);
    if (element->shape == SHAPE_DELTA)
        judge_report(judge, DIAG_STREAM_SOURCE, stream->pos, "Make this a stream, or its source a window.",
                     "a delta stream can't read the stream '%s'", stream->name->text);
    else if (element->shape == SHAPE_WINDOW && !is_aggregation(select) && is_key_known &&
             !has_counted_key(select))
        report(judge->context, DIAG_STREAM_SOURCE, stream->pos,
               "a window can read the stream '%s' only with GROUP BY, or with a key from nextval()",
               stream->name->text);
}

static bool is_volatile(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return expr->kind == EXPR_BUILTIN && expr->builtin->role == BUILTIN_VOLATILE && !expr->count;
}

static void report_volatile(const Judge *judge, const Expr *expr)
{
    const Expr *call = expr && !expr->is_portable ? expr_find(expr, is_volatile, NULL) : NULL;
    if (call)
        report(judge->context, DIAG_NONDETERMINISTIC, call->pos,
               "%s() gives another value when a delta stream works out a row's update or delete",
               call->builtin->name);
}

void check_determinism(const Judge *judge, const Select *select)
{
    report_volatile(judge, select->where);
    FOR_EACH (item, select->items)
        report_volatile(judge, item->expr);
}

static void check_delta_key(const Judge *judge, const Element *element, const Select *select)
{
    const Schema *input = source_schema(select->sources.items);
    if (!input || !input->key.count || !element->schema || element->is_key_deduced)
        return;
    FOR_EACH (index, element->schema->key) {
        const Expr *value = select->copies_all ? NULL : expr_as_written(select->items.items[*index].expr);
        if (value && value->type->kind == TYPE_ERROR)
            return;
        const uint32_t copied = !value                       ? *index
                                : value->kind == EXPR_COLUMN ? value->column.index
                                                             : NOT_FOUND;
        if (copied == NOT_FOUND || !input->columns.items[copied].is_key ||
            element->schema->key.count != input->key.count) {
            judge_report(judge, DIAG_DOUBTFUL, key_position(element),
                         "Select the source's key unchanged, or make this a window.",
                         "a delta stream is thought to need the key of its source, (%s)",
                         schema_list_columns(judge->arena, input, input->key));
            return;
        }
    }
}

// An input that numbers its own rows, or that Aleri held to inserts, is taken to get nothing else.
static bool may_change_rows(const Source *source)
{
    const Element *element = source->element;
    return discards_rows(source->keep) || discards_rows(element->keep) ||
           !(element->autogenerate || element->is_insert_only);
}

void check_feeding(const Judge *judge, const Element *element, const Select *select)
{
    const Source *stream = NULL;
    FOR_EACH (source, select->sources) {
        if (!sound_source(source))
            return;
        // KEEP makes a window of a stream, in the releases that allow it.
        if (!stream && is_keyless(source->element) && !(source->keep && select->joins.count))
            stream = source;
    }
    if (select->matching)
        return;
    const Source *first = select->sources.items;
    if (stream) {
        check_stream_source(judge, element, select, stream);
    } else if (element->shape == SHAPE_DELTA && !select->joins.count && !select->grouping) {
        check_delta_key(judge, element, select);
        check_determinism(judge, select);
    } else if (is_keyless(element) && !select->joins.count && !select->grouping && may_change_rows(first)) {
        report(judge->context, DIAG_SWALLOWED_UPDATES, first->pos,
               "the stream '%s' takes the updates of '%s' as inserts, and drops its deletes",
               name_text(element), first->name->text);
    }
}
