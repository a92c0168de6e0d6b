// Checking an element, and giving it its schema.
#include "sema/checker.h"

#include "base/limits.h"

static const Name *first_source_name(const Select *select)
{
    return select->sources.items[0].name;
}

// A union goes by position, so its inputs must agree column for column.
static void compare_branches(Checker *checker, const Element *element, const Select *select,
                             const Schema *schema)
{
    const Columns first = element->schema->columns, other = schema->columns;
    const char *first_name = first_source_name(&element->selects.items[0])->text,
               *name = first_source_name(select)->text;
    const Pos pos = select->sources.items[0].pos;
    if (first.count != other.count) {
        report(checker->context, DIAG_UNION_COLUMNS, pos, "'%s' has %u columns, and '%s' has %u", name,
               other.count, first_name, first.count);
        return;
    }
    for (uint32_t i = 0; i < first.count; i++) {
        const Column *a = &first.items[i], *b = &other.items[i];
        if (!type_equal(a->type, b->type) && a->type->kind != TYPE_ERROR && b->type->kind != TYPE_ERROR)
            report(checker->context, DIAG_UNION_COLUMNS, pos, "column %u is %s in '%s', and %s in '%s'",
                   i + 1, describe(checker, b->type), name, describe(checker, a->type), first_name);
        else if (a->is_key != b->is_key)
            report(checker->context, DIAG_UNION_COLUMNS, pos, "column %u is a key in '%s', and not in '%s'",
                   i + 1, a->is_key ? first_name : name, a->is_key ? name : first_name);
        else if (a->name != b->name)
            report(checker->context, DIAG_UNION_NAMES, pos,
                   "'%s.%s' goes into the column '%s', by its position", name, b->name->text, a->name->text);
    }
}

static void check_queries(Checker *checker, Element *element)
{
    FOR_EACH (select, element->selects) {
        const Schema *schema = check_select(checker, select);
        if (select == element->selects.items)
            element->schema = schema;
        else if (schema && element->schema && schema != element->schema)
            compare_branches(checker, element, select, schema);
    }
}

// What the element's inputs are, taken together.
typedef struct InputSummary {
    bool has_stream, has_retention, has_unknown;
} InputSummary;

static InputSummary summarize_inputs(const Element *element)
{
    InputSummary summary = {0};
    const Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++) {
        FOR_EACH (source, *sources) {
            summary.has_stream |= source->element && source->element->shape == SHAPE_STREAM && !source->keep;
            summary.has_retention |= source->keep != NULL;
            summary.has_unknown |= source->element && !source_schema(source);
        }
    }
    return summary;
}

// Whether the key is that of the query's one source, copied.
static bool keeps_key(const Select *select)
{
    const Schema *input = source_schema(&select->sources.items[0]);
    if (!input || select->copies_all)
        return true;
    uint32_t copied = 0;
    FOR_EACH (item, select->items) {
        if (item->is_key &&
            (item->expr->kind != EXPR_COLUMN || !input->columns.items[item->expr->column.index].is_key))
            return is_faulty(item->expr);
        copied += item->is_key;
    }
    return copied == input->key.count;
}

// A stream in a stateless store holds no rows, unless what it does can't be done without them.
static Shape shape_for_store(const Element *element, InputSummary inputs)
{
    const StreamKind kind = element->stream_kind;
    if (!element->store || element->store->kind != STORE_STATELESS || element->keep || element->aging ||
        kind == STREAM_AGGREGATE || kind == STREAM_JOIN)
        return SHAPE_WINDOW;
    if (kind == STREAM_SOURCE || element->flex || inputs.has_stream)
        return SHAPE_STREAM;
    return element->merges_keys || !keeps_key(&element->selects.items[0]) ? SHAPE_WINDOW : SHAPE_DELTA;
}

bool key_fits_limit(Checker *checker, const Element *element, uint32_t count)
{
    if (count > LIMIT_KEY_COLUMNS)
        report(checker->context, DIAG_LIMIT, element->base.pos,
               "the key or grouping has more than %d columns", LIMIT_KEY_COLUMNS);
    return count <= LIMIT_KEY_COLUMNS;
}

static void check_key(Checker *checker, const Element *element)
{
    const bool has_own_columns = element->declared || !element->selects.items[0].copies_all;
    if (!element->schema || !key_fits_limit(checker, element, element->schema->key.count) ||
        element->shape == SHAPE_STREAM)
        return;
    if (!element->schema->key.count && (has_own_columns || summarize_inputs(element).has_stream))
        report(checker->context, DIAG_NO_KEY, element->base.pos, "'%s' has no key column",
               element->base.name->text);
    else if (element->stream_kind == STREAM_COMPUTE && !element->permits_key_change &&
             !keeps_key(&element->selects.items[0]))
        report(checker->context, DIAG_KEY_CHANGE, element->base.pos,
               "the key of '%s' is not that of its input, and permitKeyChange is not set",
               element->base.name->text);
}

// The element's own declarations may hide the names of a Flex's inputs, so they have a scope inside those.
void check_code(Checker *checker, Element *element)
{
    const Scope outer = scope_enter(checker);
    if (element->flex) {
        declare_flex_names(checker, element);
        find_handlers_inputs(checker, element->flex);
    }
    const Scope inner = scope_enter(checker);
    declare_all(checker, element->locals, VARIABLE_ELEMENT);
    check_declared(checker, element->locals);
    if (checker_is_aleri(checker))
        check_queries(checker, element);
    else
        check_ccl_queries(checker, element);
    if (element->flex)
        check_handlers(checker, element->flex);
    scope_leave(checker, inner);
    scope_leave(checker, outer);
}

void check_element(Checker *checker, Element *element)
{
    checker->context->subject = element->base.name;
    element->schema = element->declared;
    ARRAY_PUSH(checker->arena, checker->project->elements, element);
    if (element->base.is_broken)
        return;
    if (element->declared)
        report_duplicate_columns(checker, element->declared);

    checker->element = element;
    const InputSummary inputs = summarize_inputs(element);
    if (element->declared)
        element->shape = shape_for_store(element, inputs); // its code needs it
    check_code(checker, element);
    element->shape = shape_for_store(element, inputs);
    check_key(checker, element);
    check_clauses(checker, element);
    checker->element = NULL;

    // The fault is reported where it is. This element only needs its TODO line.
    if (inputs.has_unknown)
        report(checker->context, DIAG_UNKNOWN_INPUT, element->base.pos,
               "'%s' reads a stream whose columns are unknown, so it could not be checked or repaired",
               element->base.name->text)
            ->is_echo = true;
}
